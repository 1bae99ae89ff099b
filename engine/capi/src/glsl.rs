//! The shaders that a frame is drawn with.

#![expect(dead_code, reason = "only the header has a use for the shaders' numbers")]

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    sync::OnceLock,
};

use crate::guard::{c_string, guarded, text};

pub const QUOIN_SHADER_QUAD_VERTEX: u32 = 0;
pub const QUOIN_SHADER_QUAD_FRAGMENT: u32 = 1;
pub const QUOIN_SHADER_BLUR_VERTEX: u32 = 2;
pub const QUOIN_SHADER_BLUR_FRAGMENT: u32 = 3;
/// QUOIN_SHADER_QUAD_FRAGMENT with one more sampler, `block_pages`, for a game that calls quoin_set_bc7.
pub const QUOIN_SHADER_QUAD_FRAGMENT_BC7: u32 = 4;
/// In place of QUOIN_SHADER_QUAD_VERTEX, for a game that calls quoin_set_tables. It has no attributes.
pub const QUOIN_SHADER_TABLE_VERTEX: u32 = 5;

const SHADERS: [&str; 6] = [
    include_str!("../glsl/quad.vert"),
    include_str!("../glsl/quad.frag"),
    include_str!("../glsl/blur.vert"),
    include_str!("../glsl/blur.frag"),
    include_str!("../glsl/quad_bc7.frag"),
    include_str!("../glsl/table.vert"),
];
const MATERIAL: &str = include_str!("../glsl/material.frag");

/// Both versions take the same text after their first lines.
const ES_START: &str = "#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
precision highp usampler2D;";

fn in_version(shader: &str, is_es: bool) -> String {
    if is_es { shader.replacen("#version 330 core", ES_START, 1) } else { shader.to_owned() }
}

fn kept(shader: u32, is_es: bool) -> *const c_char {
    static MADE: [[OnceLock<CString>; 2]; SHADERS.len()] =
        [const { [const { OnceLock::new() }; 2] }; SHADERS.len()];
    let find = || {
        let source = SHADERS.get(shader as usize).ok_or_else(|| format!("there is no shader {shader}"))?;
        Ok(MADE[shader as usize][usize::from(is_es)]
            .get_or_init(|| c_string(&in_version(source, is_es)))
            .as_ptr())
    };
    guarded(find).unwrap_or_default()
}

/// One of QUOIN_SHADER_* in GLSL 3.30, or NULL for any other number. It lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_glsl(shader: u32) -> *const c_char {
    kept(shader, false)
}

/// The same in GLSL ES 3.00, for OpenGL ES 3 and WebGL2.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_glsl_es(shader: u32) -> *const c_char {
    kept(shader, true)
}

/// The fragment shader for a batch that names a material. `material` is GLSL that defines
/// `vec4 material_v1(Surface surface)`, and a compiler's line numbers are its own. The shader has the uniforms of
/// QUOIN_SHADER_QUAD_FRAGMENT_BC7, and `this_view.seconds`. It lasts until this thread calls this again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_glsl_material(material: *const c_char, is_es: bool) -> *const c_char {
    thread_local! {
        static LAST: RefCell<CString> = RefCell::default();
    }
    let join = || {
        LAST.set(c_string(&format!("{}#line 1\n{}\n", in_version(MATERIAL, is_es), unsafe {
            text(material)
        }?)));
        Ok(LAST.with_borrow(|last| last.as_ptr()))
    };
    guarded(join).unwrap_or_default()
}
