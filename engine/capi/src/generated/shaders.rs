use std::fs;

use naga::{ShaderStage, back::glsl};

use super::{ROOT, hold};

const NOTE: &str = "// Generated from engine/wgpu/src/shaders, which has the comments.\n";
const FLIPPING: &str = "
// The target's height if its first row is at the bottom, as a window's is, or else 0, as for a sheet.
uniform float upright_height;
";
const FRAGMENT_HELPERS: &str = "
vec4 pixel_from_top() {
    return vec4(gl_FragCoord.x, abs(upright_height - gl_FragCoord.y), gl_FragCoord.zw);
}

vec2 step_down(vec2 value) {
    return dFdy(value) * (upright_height > 0.0 ? -1.0 : 1.0);
}
";
const VERTEX_MAIN: &str = "void main() {
    place();
    gl_Position.y *= upright_height > 0.0 ? 1.0 : -1.0;
}
";

const NO_MATERIAL: &str = "fn surface_color(in: Varyings, across: vec2f, down: vec2f) -> vec4f { return base_color(in, across, down); }";
const NO_BLOCKS: &str = "fn block_texel(texel: vec2f, layer: u32) -> vec4f { return vec4f(0.0); }";
/// It keeps all that a material may call, and gives way to the game's own.
const ANY_MATERIAL: &str =
    "fn material_v1(surface: Surface) -> vec4f { return shifted_color(surface.pixel); }";
/// What a material may name. All else gets a prefix, so that no name of a game's can clash.
const PUBLIC: [&str; 3] = ["Surface", "shifted_color", "material_v1"];

fn wgsl(names: &[&str]) -> String {
    let read = |name: &&str| fs::read_to_string(format!("{ROOT}/../wgpu/src/shaders/{name}.wgsl")).unwrap();
    // Uniforms become private here, and plain uniforms in the GLSL, which need no buffers.
    let plain = |line: &str| {
        line.split_once("var<uniform>").map_or(line.to_owned(), |(_, rest)| format!("var<private>{rest}"))
            + "\n"
    };
    names.iter().map(read).collect::<String>().lines().map(plain).collect()
}

/// The GLSL of an entry point, without its first line.
fn translate(wgsl: &str, shader_stage: ShaderStage, entry_point: &str, prefix: &str, version: u16) -> String {
    let mut module = naga::front::wgsl::parse_str(wgsl).unwrap();
    module.entry_points.retain(|entry| entry.name == entry_point);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let rename = |name: &mut Option<String>| {
        name.iter_mut()
            .filter(|name| !PUBLIC.contains(&name.as_str()))
            .for_each(|name| name.insert_str(0, prefix));
    };
    module.functions.iter_mut().for_each(|(_, function)| rename(&mut function.name));
    module.constants.iter_mut().for_each(|(_, constant)| rename(&mut constant.name));
    let info =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all())
            .validate(&module)
            .unwrap();
    let options = glsl::Options {
        version: glsl::Version::Desktop(version),
        writer_flags: glsl::WriterFlags::empty(),
        ..Default::default()
    };
    let (mut code, pipeline) = (
        String::new(),
        glsl::PipelineOptions { shader_stage, entry_point: entry_point.into(), multiview: None },
    );
    let written = glsl::Writer::new(&mut code, &module, &info, &options, &pipeline, Default::default())
        .unwrap()
        .write()
        .unwrap();
    for (name, mapping) in written.texture_mapping {
        code = code.replace(&name, module.global_variables[mapping.texture].name.as_ref().unwrap());
    }
    let uniform = |line: &str| match line.split_once(" = ") {
        Some((own @ ("View this_view" | "BatchValues this_batch"), _)) => format!("uniform {own};\n"),
        _ => format!("{line}\n"),
    };
    code.lines().skip(1).map(uniform).collect()
}

fn for_opengl(wgsl: &str, stage: ShaderStage, entry_point: &str, prefix: &str) -> String {
    let body = translate(wgsl, stage, entry_point, prefix, 330);
    let body = match stage {
        ShaderStage::Vertex => body.replace("void main()", "void place()") + VERTEX_MAIN,
        _ => {
            FRAGMENT_HELPERS.to_owned()
                + &body.replace("gl_FragCoord", "pixel_from_top()").replace("dFdy(", "step_down(")
        }
    };
    format!("#version 330 core\n{NOTE}{FLIPPING}{}\n", body.trim_end())
}

/// Takes a function out of some GLSL, and puts other text in its place.
fn replace_function(code: &str, start: &str, new: &str) -> String {
    let (before, rest) = code.split_once(start).unwrap();
    format!("{before}{new}{}", rest.split_once("\n}\n").unwrap().1)
}

#[test]
fn the_glsl_is_that_of_the_wgpu_renderer() {
    let vertex = |wgsl: &str, entry_point| for_opengl(wgsl, ShaderStage::Vertex, entry_point, "");
    let fragment = |wgsl: &str, entry_point| for_opengl(wgsl, ShaderStage::Fragment, entry_point, "");
    let shared = wgsl(&["common", "glyph", "fragment", "data_textures", "plain"]);
    let (quad, blocks, blur) =
        (format!("{shared}{NO_MATERIAL}{NO_BLOCKS}"), wgsl(&["blocks"]), wgsl(&["blur"]));
    hold("glsl/quad.vert", &vertex(&quad, "vertex_ordered"));
    hold(
        "glsl/table.vert",
        &vertex(&wgsl(&["common", "data_textures", "table_textures", "tables"]), "vertex_ordered"),
    );
    hold("glsl/quad.frag", &fragment(&quad, "fragment_gamma"));
    hold("glsl/quad_bc7.frag", &fragment(&format!("{shared}{NO_MATERIAL}{blocks}"), "fragment_gamma"));
    hold("glsl/blur.vert", &vertex(&blur, "vertex"));
    hold("glsl/blur.frag", &fragment(&blur, "fragment"));

    let material = format!("{shared}{blocks}{}{ANY_MATERIAL}", wgsl(&["shading", "material"]));
    let code = for_opengl(&material, ShaderStage::Fragment, "fragment_gamma", "quoin_");
    let code = replace_function(&code, "vec4 material_v1_(", "vec4 material_v1(Surface surface);\n");
    hold("glsl/material.frag", &code.replace("material_v1_(", "material_v1("));
}

/// Godot's shading language is GLSL with no inputs, outputs or variables outside functions.
#[test]
fn godots_functions_are_those_of_the_wgpu_renderer() {
    let own = fs::read_to_string(format!("{ROOT}/../hosts/godot/shaders/tables.wgsl")).unwrap();
    let shared = wgsl(&["common", "glyph", "fragment", "tables", "blocks"]);
    let code =
        translate(&format!("{shared}{NO_MATERIAL}{own}"), ShaderStage::Fragment, "everything", "quoin_", 430);
    let is_kept = |line: &&str| {
        let is_uniform = line.starts_with("uniform ") || line.starts_with("Tables ");
        !is_uniform && !line.starts_with("layout(") && !line.trim().is_empty()
    };
    let code: String = replace_function(&code, "void main()", "")
        .lines()
        .filter(is_kept)
        .map(|line| format!("{line}\n"))
        .collect();
    let renamed = [
        ("mat3x3", "mat3"),
        ("unpackSnorm2x16", "quoin_signed_halves"),
        ("_pages, vec3(", "_pages, quoin_in_layer("),
        ("table_words, ivec3(", "table_words, quoin_texel_in_layer("),
        ("this_view.size", "vec2(2.0)"),
        ("this_batch.is_linear", "0.0"),
        ("textureLod(batch_texture,", "batch_sample("),
        ("tables.starts.", "table_starts."),
        ("tables.more_starts.", "more_table_starts."),
    ];
    let code = renamed.into_iter().fold(code, |code, (old, new)| code.replace(old, new));
    hold("../hosts/godot/shaders/functions.gdshaderinc", &format!("{NOTE}{code}"));
}
