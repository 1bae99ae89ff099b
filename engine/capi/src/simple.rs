//! What to draw, as simple triangles.

use std::{
    ffi::{CString, c_char},
    ptr,
};

use quoin_ui::simple::{self, Mesh, Texture, Upload};

use crate::{
    QuoinUi,
    frame::{QuoinBuffer, QuoinRange, blend_number, buffer},
    guard::{c_string, with},
};

/// A corner of a simple triangle, laid out as SDL2's SDL_Vertex. What is drawn is its colour times the texture.
#[repr(C)]
pub struct QuoinSimpleVertex {
    /// Pixels from the target's top left corner.
    pub x: f32,
    pub y: f32,
    /// Red, green, blue and alpha, premultiplied.
    pub color: [u8; 4],
    /// From 0 to 1, with the texture's first row at 0.
    pub u: f32,
    pub v: f32,
}

const _: () = assert!(size_of::<QuoinSimpleVertex>() == size_of::<simple::Vertex>());

/// A rectangle of premultiplied RGBA to copy into a texture.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuoinSimpleUpload {
    /// The texture's number. They count up from 0: make one when it is first named. Its size and filter never change.
    pub texture: u32,
    /// Its width and height.
    pub side: u32,
    /// Whether it holds pixel art, and takes the nearest filter in place of the linear one.
    pub is_nearest: bool,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// Bytes from one row of the rectangle to the next.
    pub pitch: u32,
    /// Its top left pixel.
    pub pixels: *const u8,
}

/// One draw call. Its triangles wind both ways.
#[repr(C)]
pub struct QuoinSimpleCall {
    pub first_index: u32,
    pub index_count: u32,
    /// The texture that it samples, unless it has a slot.
    pub texture: u32,
    /// One of QUOIN_BLEND_*.
    pub blend: u32,
    /// The left, top, width and height outside which it must not draw.
    pub scissor: [u32; 4],
    /// The name of the game's own texture that it samples, or NULL.
    pub slot: *const c_char,
}

/// Later versions may add fields at the end.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuoinSimpleFrame {
    /// Of QuoinSimpleVertex, and of 32-bit indices.
    pub vertices: QuoinBuffer,
    pub indices: QuoinBuffer,
    pub uploads: *const QuoinSimpleUpload,
    pub upload_count: usize,
    pub calls: *const QuoinSimpleCall,
    pub call_count: usize,
    /// Whether anything differs from the frame before. If nothing does, only a slot can change the picture.
    pub is_changed: bool,
}

/// A frame's calls, and the names that they point to.
#[derive(Default)]
pub(crate) struct Calls {
    names: Vec<CString>,
    calls: Vec<QuoinSimpleCall>,
}

/// All that the last frame points to.
#[derive(Default)]
pub(crate) struct Buffers {
    mesh: Mesh,
    changes: [Vec<QuoinRange>; 2],
    uploads: Vec<QuoinSimpleUpload>,
    pub calls: Calls,
    frame: Option<QuoinSimpleFrame>,
    /// Counts the frames since one in which everything had changed.
    pub sequence: u64,
}

fn upload(upload: Upload<'_>) -> QuoinSimpleUpload {
    let Upload { texture, picture, is_nearest, origin: [x, y], size: [width, height], .. } = upload;
    let side = picture.size()[0];
    let pixels = picture.pixels()[4 * (y * side + x) as usize..].as_ptr();
    QuoinSimpleUpload { texture, side, is_nearest, x, y, width, height, pitch: 4 * side, pixels }
}

impl Calls {
    fn follow(&mut self, mesh: &Mesh) {
        self.names.clear();
        self.calls.clear();
        for call in mesh.calls() {
            let (texture, slot) = match &call.texture {
                Texture::Slot(name) => (0, self.names.push_mut(c_string(name)).as_ptr()),
                Texture::Pooled(texture) => (*texture, ptr::null()),
                _ => continue,
            };
            self.calls.push(QuoinSimpleCall {
                first_index: call.indices.start,
                index_count: call.indices.len() as u32,
                texture,
                blend: blend_number(call.blend),
                scissor: call.scissor,
                slot,
            });
        }
    }
}

impl QuoinUi {
    pub(crate) fn next_simple_frame(&mut self, everything: bool) -> &QuoinSimpleFrame {
        if everything {
            self.simple = Buffers::default();
        }
        let (Buffers { mesh, changes: [vertices, indices], uploads, calls, frame, sequence }, mut textures) =
            (&mut self.simple, self.family.textures.borrow_mut());
        let is_changed = mesh.update(self.ui.draw_list(), &mut textures);
        uploads.clear();
        uploads.extend(textures.take_uploads(everything).into_iter().map(upload));
        calls.follow(mesh);
        *sequence += 1;
        frame.insert(QuoinSimpleFrame {
            vertices: buffer(mesh.vertex_data(), vertices),
            indices: buffer(mesh.index_data(), indices),
            uploads: uploads.as_ptr(),
            upload_count: uploads.len(),
            calls: calls.calls.as_ptr(),
            call_count: calls.calls.len(),
            is_changed: is_changed || !uploads.is_empty(),
        })
    }
}

/// What to draw, as of the last update, for an engine with no shader of Quoin's. Take the uploads of every frame that
/// you ask for. With `everything`, as after a lost context, all of it counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_simple_frame(ui: *mut QuoinUi, everything: bool) -> *const QuoinSimpleFrame {
    unsafe { with(ui, |own| Ok(ptr::from_ref(own.next_simple_frame(everything)))) }.unwrap_or_default()
}
