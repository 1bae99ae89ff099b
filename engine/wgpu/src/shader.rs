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
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("quoin"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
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
