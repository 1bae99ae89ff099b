//! Makes the header from this crate and the GLSL from `quoin-wgpu`'s shaders, and holds the files to that.
//! With `QUOIN_ACCEPT=1` it writes them.

use std::{fs, path::Path};

use naga::{ShaderStage, back::glsl};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const RULES: &str = "/* Quoin's runtime. This file is generated from engine/capi/src.
 *
 * - Strings are UTF-8, and end in a zero.
 * - A function that fails returns false or NULL, and quoin_error says why. NULL for a UI or a string is such a failure.
 * - What a function returns belongs to the UI, and lasts until the next call on that, unless it says otherwise.
 * - A QuoinElement or a QuoinPath belongs to the UI that gave it, and 0 is none. An element's handle fails once the element
 *   has gone, and never comes to mean another. A path's lasts as long as the UI.
 * - A UI stays on the thread that loaded it.
 */";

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

fn hold(file: &str, made: &str) {
    let path = Path::new(ROOT).join(file);
    if std::env::var_os("QUOIN_ACCEPT").is_some() {
        fs::write(&path, made).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(made.lines()),
        "{file} is out of date; run this test with QUOIN_ACCEPT=1"
    );
}

#[test]
fn the_header_is_that_of_the_source() {
    let mut config = cbindgen::Config::default();
    (config.language, config.style, config.documentation_style) =
        (cbindgen::Language::C, cbindgen::Style::Both, cbindgen::DocumentationStyle::C99);
    (config.header, config.include_guard) = (Some(RULES.into()), Some("QUOIN_H".into()));
    (config.cpp_compat, config.usize_is_size_t, config.no_includes, config.line_length) =
        (true, true, true, 120);
    config.sys_includes = ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into();
    config.export.include = vec!["QuoinVertex".into()];
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(Path::new(ROOT).join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut header);
    hold("include/quoin.h", &String::from_utf8(header).unwrap());
}

fn wgsl(names: &[&str]) -> String {
    let read = |name: &&str| fs::read_to_string(format!("{ROOT}/../wgpu/src/shaders/{name}.wgsl")).unwrap();
    // Uniforms become private here, and plain uniforms in the GLSL, which need no buffers.
    let plain = |line: &str| {
        line.split_once("var<uniform>").map_or(line.to_owned(), |(_, rest)| format!("var<private>{rest}"))
            + "\n"
    };
    names.iter().map(read).collect::<String>().lines().map(plain).collect()
}

fn translate(wgsl: &str, shader_stage: ShaderStage, entry_point: &str) -> String {
    let mut module = naga::front::wgsl::parse_str(wgsl).unwrap();
    module.entry_points.retain(|entry| entry.name == entry_point);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let info =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::all())
            .validate(&module)
            .unwrap();
    let options = glsl::Options {
        version: glsl::Version::Desktop(330),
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
    let (version, body) = code.split_once('\n').unwrap();
    let body: String = body.lines().map(uniform).collect();
    let body = match shader_stage {
        ShaderStage::Vertex => body.replace("void main()", "void place()") + VERTEX_MAIN,
        _ => {
            FRAGMENT_HELPERS.to_owned()
                + &body.replace("gl_FragCoord", "pixel_from_top()").replace("dFdy(", "step_down(")
        }
    };
    format!(
        "{version}\n// Generated from engine/wgpu/src/shaders, which has the comments.\n{FLIPPING}{}\n",
        body.trim_end()
    )
}

#[test]
fn the_glsl_is_that_of_the_wgpu_renderer() {
    let plain = "fn surface_color(in: Varyings, across: vec2f, down: vec2f) -> vec4f { return base_color(in, across, down); }";
    let no_blocks = "fn block_texel(texel: vec2f, layer: u32) -> vec4f { return vec4f(0.0); }";
    let shared = wgsl(&["common", "glyph", "fragment", "data_textures", "plain"]) + plain;
    let (quad, blur) = (shared.clone() + no_blocks, wgsl(&["blur"]));
    hold(
        "glsl/quad_bc7.frag",
        &translate(&(shared + &wgsl(&["blocks"])), ShaderStage::Fragment, "fragment_gamma"),
    );
    hold("glsl/quad.vert", &translate(&quad, ShaderStage::Vertex, "vertex_ordered"));
    let tables = wgsl(&["common", "data_textures", "table_textures", "tables"]);
    hold("glsl/table.vert", &translate(&tables, ShaderStage::Vertex, "vertex_ordered"));
    hold("glsl/quad.frag", &translate(&quad, ShaderStage::Fragment, "fragment_gamma"));
    hold("glsl/blur.vert", &translate(&blur, ShaderStage::Vertex, "vertex"));
    hold("glsl/blur.frag", &translate(&blur, ShaderStage::Fragment, "fragment"));
}
