//! Puts the shader together from its files and a game's material.

use std::collections::HashSet;

use crate::Submission;

const SHARED: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/blocks.wgsl"),
    include_str!("shaders/glyph.wgsl"),
    include_str!("shaders/fragment.wgsl")
);
const NO_MATERIAL: &str = "fn surface_color(in: Varyings, across: vec2f, down: vec2f) -> vec4f { return base_color(in, across, down); }\n";

/// What one of our own declarations is called in a module.
pub(crate) fn renamed(name: &str) -> String {
    format!("quoin_{name}")
}

pub(crate) fn module(
    device: &wgpu::Device,
    submission: Submission,
    material: Option<&str>,
) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("quoin"),
        source: wgpu::ShaderSource::Wgsl(source(submission, material).into()),
    })
}

fn source(submission: Submission, material: Option<&str>) -> String {
    let vertex = match submission {
        Submission::Triangles => {
            concat!(include_str!("shaders/data_textures.wgsl"), include_str!("shaders/plain.wgsl"))
        }
        _ => concat!(include_str!("shaders/storage.wgsl"), include_str!("shaders/tables.wgsl")),
    };
    let (shading, public) = match material {
        Some(_) => (include_str!("shaders/shading.wgsl"), include_str!("shaders/material.wgsl")),
        None => (NO_MATERIAL, ""),
    };
    let private = [SHARED, vertex, shading].concat();
    let declared: HashSet<_> = private.lines().filter_map(declared_name).collect();
    // The material comes first, so that an error's line number is that of the game's own text.
    let mut source = format!("{}\n", material.unwrap_or_default());
    for piece in [private.as_str(), public].into_iter().flat_map(|text| text.split_inclusive(is_separator)) {
        source += &if declared.contains(piece.trim_end_matches(is_separator)) {
            renamed(piece)
        } else {
            piece.to_owned()
        };
    }
    source
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}

/// Our files start each declaration of the module on a line of its own.
fn declared_name(line: &str) -> Option<&str> {
    let mut words = line.split(is_separator).filter(|word| !word.is_empty());
    if line.starts_with([' ', '/']) {
        return None;
    }
    words.find(|word| ["fn", "const", "struct", "var"].contains(word))?;
    words.find(|word| !["storage", "uniform", "private"].contains(word))
}

#[cfg(test)]
mod tests {
    use naga::{back, valid};

    use super::*;

    /// Translates each entry point as wgpu's DirectX 12, Metal and Vulkan back ends would, and returns how many there are.
    fn translate(name: &str, wgsl: &str) -> usize {
        let module = naga::front::wgsl::parse_str(wgsl)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
        let capabilities = valid::Capabilities::default() | valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32;
        let info =
            valid::Validator::new(valid::ValidationFlags::all(), capabilities).validate(&module).unwrap();

        // The oldest of each that wgpu supports.
        let options =
            back::hlsl::Options { shader_model: back::hlsl::ShaderModel::V5_1, ..Default::default() };
        let mut hlsl = String::new();
        let written =
            back::hlsl::Writer::new(&mut hlsl, &options, &Default::default()).write(&module, &info, None);
        for entry_point in written.unwrap_or_else(|error| panic!("{name} in HLSL: {error}")).entry_point_names
        {
            assert!(hlsl.contains(&entry_point.unwrap()), "{name}");
        }

        let options = back::msl::Options { lang_version: (2, 1), ..Default::default() };
        let written = back::msl::write_string(&module, &info, &options, &Default::default());
        let (msl, translation) = written.unwrap_or_else(|error| panic!("{name} in MSL: {error}"));
        for entry_point in translation.entry_point_names {
            assert!(msl.contains(&entry_point.unwrap()), "{name}");
        }

        for entry in &module.entry_points {
            let options = back::spv::Options { lang_version: (1, 0), ..Default::default() };
            let pipeline =
                back::spv::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone() };
            let words = back::spv::write_vec(&module, &info, &options, Some(&pipeline));
            assert_eq!(words.unwrap_or_else(|error| panic!("{name} in SPIR-V: {error}"))[0], 0x0723_0203);
        }
        module.entry_points.len()
    }

    #[test]
    fn every_variant_translates_to_hlsl_msl_and_spir_v() {
        let material =
            "fn material_v1(surface: Surface) -> vec4f { return shifted_color(vec2f(1.0)) * surface.color; }";
        for submission in [Submission::Tables, Submission::Indirect, Submission::Triangles] {
            for material in [None, Some(material)] {
                let name = format!("{submission:?} with {material:?}");
                assert!(translate(&name, &source(submission, material)) >= 2, "{name}");
            }
        }
        let alone = [
            ("blur", include_str!("shaders/blur.wgsl")),
            ("layer", include_str!("shaders/layer.wgsl")),
            ("simple", include_str!("shaders/simple.wgsl")),
        ];
        for (name, wgsl) in alone {
            assert!(translate(name, wgsl) >= 2, "{name}");
        }
    }
}
