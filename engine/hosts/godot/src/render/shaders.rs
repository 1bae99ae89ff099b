//! Godot's shaders for each blend mode and material.

use std::collections::HashMap;

use godot::{classes::Shader, prelude::*};
use quoin_ui::formats::Blend;

const FUNCTIONS: &str = concat!(
    include_str!("../../shaders/inputs.gdshaderinc"),
    include_str!("../../shaders/functions.gdshaderinc")
);
const SURFACE: &str = include_str!("../../shaders/surface.gdshaderinc");
const STAGES: &str = include_str!("../../shaders/quad.gdshaderinc");
const BLUR: &str = include_str!("../../shaders/blur.gdshader");

/// One of Godot's blend modes, and what it has to be given for a premultiplied `color`.
pub(super) type Step = (&'static str, &'static str);

/// Godot has few modes, so some of Quoin's take two draws. Its adding and subtracting multiply by alpha first.
pub(super) fn steps(blend: Blend) -> &'static [Step] {
    match blend {
        Blend::Multiply => &[("blend_mul", "vec4(color.rgb + 1.0 - color.a, 1.0)")],
        Blend::Screen => &[
            ("blend_mul", "1.0 - color"),
            ("blend_add", "vec4(color.rgb / max(sqrt(color.a), 0.0001), sqrt(color.a))"),
        ],
        // The second gives back the alpha that the first has taken.
        Blend::Subtract => &[
            ("blend_sub", "vec4(color.rgb / max(color.a, 0.0001), color.a)"),
            ("blend_add", "vec4(vec3(0.0), color.a)"),
        ],
        Blend::Erase => &[("blend_mul", "vec4(1.0 - color.a)")],
        _ => &[("blend_premul_alpha", "color")],
    }
}

fn compiled(code: &str) -> Gd<Shader> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    shader
}

fn quad_shader((mode, output): Step, material: Option<&str>) -> Gd<Shader> {
    let (material, color) = match material {
        Some(code) => (format!("{SURFACE}{code}\n"), "material_v1(quoin_surface(shaded, across, down))"),
        None => (String::new(), "quoin_base_color(shaded, across, down)"),
    };
    let stages = STAGES.replace("QUOIN_SURFACE_COLOR", color).replace("QUOIN_OUTPUT", output);
    compiled(&format!(
        "shader_type canvas_item;\nrender_mode unshaded, {mode};\n{FUNCTIONS}{material}{stages}"
    ))
}

#[derive(Default)]
pub(super) struct Shaders {
    /// The code of each material.
    materials: HashMap<String, String>,
    made: HashMap<(Option<String>, Step), Gd<Shader>>,
    blur: Option<Gd<Shader>>,
}

impl Shaders {
    /// Returns false, and keeps any that had the name, if Godot cannot compile it.
    pub(super) fn register_material(&mut self, name: &str, code: &str) -> bool {
        let step = steps(Blend::Normal)[0];
        let shader = quad_shader(step, Some(code));
        // One that has failed has no uniforms.
        if shader.get_shader_uniform_list().is_empty() {
            return false;
        }
        self.materials.insert(name.to_owned(), code.to_owned());
        self.made.retain(|(material, _), _| material.as_deref() != Some(name));
        self.made.insert((Some(name.to_owned()), step), shader);
        true
    }

    /// A material that is not registered draws as none does.
    pub(super) fn quad(&mut self, step: Step, material: Option<&str>) -> Gd<Shader> {
        let (name, code) = material.and_then(|name| self.materials.get_key_value(name)).unzip();
        self.made
            .entry((name.cloned(), step))
            .or_insert_with(|| quad_shader(step, code.map(String::as_str)))
            .clone()
    }

    pub(super) fn blur(&mut self) -> Gd<Shader> {
        self.blur.get_or_insert_with(|| compiled(BLUR)).clone()
    }
}
