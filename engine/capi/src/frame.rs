//! What to draw, as plain triangles.

use std::{
    ffi::{CStr, CString, c_char},
    ptr,
};

use quoin_draw::internal::{PageFormat, frame_of, update_without_vertices, vertex_tables};
use quoin_ui::{
    DrawList,
    formats::Blend,
    plain::{self, Data, Texture, Triangles},
};

use crate::{
    QuoinUi,
    guard::{c_string, with},
};

/// Texels in a row of the integer textures, as the supplied shaders read them.
#[expect(dead_code, reason = "only the header has a use for it")]
pub const QUOIN_DATA_WIDTH: u32 = 1024;

/// Colour is premultiplied. The factors are those of the source and of the target: ONE, ONE_MINUS_SRC_ALPHA.
pub const QUOIN_BLEND_NORMAL: u32 = 0;
/// DST_COLOR, ONE_MINUS_SRC_ALPHA, keeping the target's alpha.
pub const QUOIN_BLEND_MULTIPLY: u32 = 1;
/// ONE, ONE_MINUS_SRC_COLOR, with alpha as in NORMAL.
pub const QUOIN_BLEND_SCREEN: u32 = 2;
/// The target less the source, keeping the target's alpha.
pub const QUOIN_BLEND_SUBTRACT: u32 = 3;
/// ZERO, ONE_MINUS_SRC_ALPHA.
pub const QUOIN_BLEND_ERASE: u32 = 4;

pub const QUOIN_SHADER_QUAD_VERTEX: u32 = 0;
pub const QUOIN_SHADER_QUAD_FRAGMENT: u32 = 1;
pub const QUOIN_SHADER_BLUR_VERTEX: u32 = 2;
pub const QUOIN_SHADER_BLUR_FRAGMENT: u32 = 3;
/// QUOIN_SHADER_QUAD_FRAGMENT with one more sampler, `block_pages`, for a game that calls quoin_set_bc7.
pub const QUOIN_SHADER_QUAD_FRAGMENT_BC7: u32 = 4;
/// In place of QUOIN_SHADER_QUAD_VERTEX, for a game that calls quoin_set_tables. It has no attributes.
pub const QUOIN_SHADER_TABLE_VERTEX: u32 = 5;

/// The fields are the vertex shader's attributes 0 to 8. `kinds` and `colors` stay integers, and `tint` is normalised.
#[repr(C)]
pub struct QuoinVertex {
    pub position: [f32; 3],
    pub point: [f32; 2],
    pub size: [f32; 3],
    pub kinds: [u32; 4],
    pub colors: [u32; 3],
    pub tint: [u8; 4],
    pub radius: [f32; 4],
    pub shape: [f32; 4],
    pub source: [f32; 4],
}

const _: () = assert!(size_of::<QuoinVertex>() == size_of::<plain::Vertex>());

/// In bytes.
#[repr(C)]
pub struct QuoinRange {
    pub offset: usize,
    pub size: usize,
}

/// A whole buffer, and the parts of it that have changed since the frame before.
#[repr(C)]
pub struct QuoinBuffer {
    pub bytes: *const u8,
    pub size: usize,
    pub changes: *const QuoinRange,
    pub change_count: usize,
}

/// A rectangle to copy into a layer of the R8 array, if it has one channel, or else of the RGBA8 array.
#[repr(C)]
pub struct QuoinUpload {
    pub channels: u32,
    pub layer: u32,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// Texels from one of its rows to the next.
    pub stride: u32,
    /// Its top left texel.
    pub texels: *const u8,
}

/// One draw call.
#[repr(C)]
pub struct QuoinBatch {
    pub first_index: u32,
    pub index_count: u32,
    /// One of QUOIN_BLEND_*.
    pub blend: u32,
    /// The earlier pass whose sheet it samples, or -1.
    pub sheet: i32,
    /// The name of the game's texture that it samples, or NULL.
    pub slot: *const c_char,
    /// The name of the game's shader that it asks for, or NULL.
    pub material: *const c_char,
}

/// A Gaussian blur of a rectangle of a sheet.
#[repr(C)]
pub struct QuoinBlur {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub deviation: f32,
}

/// Batches and then blurs. The last pass draws into the target, and any other into a transparent RGBA8 sheet of at least its size.
#[repr(C)]
pub struct QuoinPass {
    pub width: u32,
    pub height: u32,
    pub batches: *const QuoinBatch,
    pub batch_count: usize,
    pub blurs: *const QuoinBlur,
    pub blur_count: usize,
}

/// Later versions may add fields at the end.
#[repr(C)]
pub struct QuoinFrame {
    /// Of QuoinVertex, and of 32-bit indices.
    pub vertices: QuoinBuffer,
    pub indices: QuoinBuffer,
    /// Texels of four unsigned 32-bit channels, for two textures that are QUOIN_DATA_WIDTH wide.
    pub specs: QuoinBuffer,
    pub clips: QuoinBuffer,
    /// The side of the two texture arrays, and the layers of each. When one of these changes, `uploads` has every page.
    pub page_size: u32,
    pub single_layers: u32,
    pub color_layers: u32,
    pub uploads: *const QuoinUpload,
    pub upload_count: usize,
    pub passes: *const QuoinPass,
    pub pass_count: usize,
    /// After quoin_set_bc7: the layers of a third array, in BC7, whose side is `page_size` rounded down to a multiple of 4.
    pub bc7_layers: u32,
    /// What to copy into that. Each has 0 channels, and its `texels` are blocks, in rows of `4 * stride` bytes.
    pub bc7_uploads: *const QuoinUpload,
    pub bc7_upload_count: usize,
    /// After quoin_set_tables, these take the place of `vertices`. They are texels for textures that are QUOIN_DATA_WIDTH
    /// wide: R32UI for `order`, RG32UI for `placements`, and RGBA32UI for the others. Only this version's shader can read them.
    pub order: QuoinBuffer,
    pub quads: QuoinBuffer,
    pub brushes: QuoinBuffer,
    pub placements: QuoinBuffer,
}

/// All that the last frame points to.
#[derive(Default)]
pub(crate) struct Buffers {
    triangles: Triangles,
    gives_tables: bool,
    changes: [Vec<QuoinRange>; 8],
    layers: [u32; 3],
    uploads: Vec<QuoinUpload>,
    bc7_uploads: Vec<QuoinUpload>,
    names: Vec<CString>,
    batches: Vec<QuoinBatch>,
    blurs: Vec<QuoinBlur>,
    passes: Vec<QuoinPass>,
    frame: Option<QuoinFrame>,
}

fn buffer(data: Data<'_>, changes: &mut Vec<QuoinRange>) -> QuoinBuffer {
    changes.clear();
    changes.extend(data.changes.iter().map(|range| QuoinRange { offset: range.start, size: range.len() }));
    QuoinBuffer {
        bytes: data.bytes.as_ptr(),
        size: data.bytes.len(),
        changes: changes.as_ptr(),
        change_count: changes.len(),
    }
}

impl Buffers {
    fn follow_pages(&mut self, list: DrawList<'_>) {
        let layers = PageFormat::ALL.map(|format| frame_of(&list).pool.layer_count(format));
        let layers = [layers[0].max(1), layers[1].max(1), layers[2]];
        let before = std::mem::replace(&mut self.layers, layers);
        let has_new_arrays = before[..2] != layers[..2];
        self.bc7_uploads.clear();
        self.bc7_uploads.extend(self.triangles.block_updates(list, before[2] != layers[2]).map(|update| {
            let ([x, y], [width, height], texels) = (update.origin, update.size, update.blocks.as_ptr());
            QuoinUpload { channels: 0, layer: update.layer, x, y, width, height, stride: update.side, texels }
        }));
        let updates =
            self.triangles.page_updates(list, has_new_arrays).filter(|update| !update.size.contains(&0));
        self.uploads.clear();
        self.uploads.extend(updates.map(|update| {
            let ([x, y], [width, height], page) = (update.origin, update.size, update.page);
            let (channels, stride) = (page.channels() as u32, page.size()[0]);
            let texels =
                page.pixels()[(y as usize * stride as usize + x as usize) * channels as usize..].as_ptr();
            QuoinUpload { channels, layer: update.layer, x, y, width, height, stride, texels }
        }));
    }

    fn follow_passes(&mut self, list: DrawList<'_>) {
        let Self { names, batches, blurs, passes, .. } = self;
        names.clear();
        let mut name =
            |name: Option<&str>| name.map_or(ptr::null(), |name| names.push_mut(c_string(name)).as_ptr());
        batches.clear();
        batches.extend(list.batches().iter().map(|batch| QuoinBatch {
            first_index: batch.indices.start,
            index_count: batch.indices.len() as u32,
            blend: match batch.blend {
                Blend::Multiply => QUOIN_BLEND_MULTIPLY,
                Blend::Screen => QUOIN_BLEND_SCREEN,
                Blend::Subtract => QUOIN_BLEND_SUBTRACT,
                Blend::Erase => QUOIN_BLEND_ERASE,
                _ => QUOIN_BLEND_NORMAL,
            },
            sheet: if let Some(Texture::Sheet(pass)) = batch.texture { pass as i32 } else { -1 },
            slot: name(if let Some(Texture::Slot(slot)) = &batch.texture { Some(slot) } else { None }),
            material: name(batch.material.as_deref()),
        }));
        blurs.clear();
        blurs.extend(list.blurs().iter().map(
            |&plain::Blur { origin: [x, y], size: [width, height], deviation, .. }| QuoinBlur {
                x,
                y,
                width,
                height,
                deviation,
            },
        ));
        passes.clear();
        passes.extend(list.passes().iter().map(|pass| {
            let ([width, height], batches, blurs) = (
                pass.sheet.unwrap_or(list.target_size()),
                &batches[pass.batches.clone()],
                &blurs[pass.blurs.clone()],
            );
            QuoinPass {
                width,
                height,
                batches: batches.as_ptr(),
                batch_count: batches.len(),
                blurs: blurs.as_ptr(),
                blur_count: blurs.len(),
            }
        }));
    }

    fn follow(&mut self, list: DrawList<'_>) -> &QuoinFrame {
        if self.gives_tables {
            update_without_vertices(&mut self.triangles, list);
        } else {
            self.triangles.update(list);
        }
        self.follow_pages(list);
        self.follow_passes(list);
        let triangles = &self.triangles;
        let [vertices, indices, specs, clips, table_changes @ ..] = &mut self.changes;
        let mut tables = vertex_tables(triangles, list);
        if !self.gives_tables {
            for table in &mut tables {
                (table.bytes, table.changes) = (&[], &[]);
            }
        }
        let [order, quads, brushes, placements] =
            std::array::from_fn(|index| buffer(tables[index], &mut table_changes[index]));
        self.frame.insert(QuoinFrame {
            vertices: buffer(triangles.vertices(), vertices),
            indices: buffer(triangles.indices(), indices),
            specs: buffer(triangles.specs(list), specs),
            clips: buffer(triangles.clips(list), clips),
            page_size: frame_of(&list).pool.page_size(),
            single_layers: self.layers[0],
            color_layers: self.layers[1],
            uploads: self.uploads.as_ptr(),
            upload_count: self.uploads.len(),
            passes: self.passes.as_ptr(),
            pass_count: self.passes.len(),
            bc7_layers: self.layers[2],
            bc7_uploads: self.bc7_uploads.as_ptr(),
            bc7_upload_count: self.bc7_uploads.len(),
            order,
            quads,
            brushes,
            placements,
        })
    }
}

/// What to draw, as of the last update. With `everything`, as after a lost context, all of it counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_frame(ui: *mut QuoinUi, everything: bool) -> *const QuoinFrame {
    let make = |own: &mut QuoinUi| {
        if everything {
            own.frame = Buffers { gives_tables: own.frame.gives_tables, ..Buffers::default() };
        }
        Ok(ptr::from_ref(own.frame.follow(own.ui.draw_list())))
    };
    unsafe { with(ui, make) }.unwrap_or_default()
}

/// Says whether the game draws with QUOIN_SHADER_TABLE_VERTEX. A frame then has tables in place of vertices, and an element
/// that moves changes 56 bytes of them, however much it holds. After a change, all of the next frame counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_tables(ui: *mut QuoinUi, gives_tables: bool) -> bool {
    let set = |own: &mut QuoinUi| {
        if own.frame.gives_tables != gives_tables {
            own.frame = Buffers { gives_tables, ..Buffers::default() };
        }
        Ok(())
    };
    unsafe { with(ui, set) }.is_some()
}

/// One of QUOIN_SHADER_* in GLSL 3.30, or NULL for any other number. It lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_glsl(shader: u32) -> *const c_char {
    let source = match shader {
        QUOIN_SHADER_QUAD_VERTEX => concat!(include_str!("../glsl/quad.vert"), "\0"),
        QUOIN_SHADER_QUAD_FRAGMENT => concat!(include_str!("../glsl/quad.frag"), "\0"),
        QUOIN_SHADER_QUAD_FRAGMENT_BC7 => concat!(include_str!("../glsl/quad_bc7.frag"), "\0"),
        QUOIN_SHADER_TABLE_VERTEX => concat!(include_str!("../glsl/table.vert"), "\0"),
        QUOIN_SHADER_BLUR_VERTEX => concat!(include_str!("../glsl/blur.vert"), "\0"),
        QUOIN_SHADER_BLUR_FRAGMENT => concat!(include_str!("../glsl/blur.frag"), "\0"),
        _ => "",
    };
    CStr::from_bytes_with_nul(source.as_bytes()).map_or(ptr::null(), CStr::as_ptr)
}
