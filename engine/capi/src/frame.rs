//! What to draw, as plain triangles.

use std::{
    ffi::{CString, c_char},
    ptr,
};

use quoin_draw::internal::{
    Area, Cursor, News, Page, PageFormat, Texels, frame_of, update_without_vertices, vertex_tables,
};
use quoin_ui::{
    DrawList,
    formats::Blend,
    plain::{self, Data, Texture, Triangles},
};

use crate::{
    QuoinUi,
    guard::{act, c_string, with},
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
#[derive(Clone, Copy)]
pub struct QuoinRange {
    pub offset: usize,
    pub size: usize,
}

/// A whole buffer, and the parts of it that have changed since the frame before.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct QuoinBuffer {
    pub bytes: *const u8,
    pub size: usize,
    pub changes: *const QuoinRange,
    pub change_count: usize,
}

/// A rectangle to copy into a layer of the R8 array, if it has one channel, or else of the RGBA8 array.
#[repr(C)]
#[derive(Clone, Copy)]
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
#[derive(Clone, Copy)]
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
    /// Whether anything differs from the frame before. If nothing does, only a slot or a material can change the picture.
    pub is_changed: bool,
    /// The UI's clock, for materials.
    pub seconds: f32,
}

/// What the game's texture arrays hold.
#[derive(Default)]
pub(crate) struct HostPages {
    cursor: Cursor,
    layers: [u32; 3],
}

/// A frame's passes, and all that they point to.
#[derive(Default)]
pub(crate) struct Passes {
    names: Vec<CString>,
    batches: Vec<QuoinBatch>,
    blurs: Vec<QuoinBlur>,
    passes: Vec<QuoinPass>,
}

/// All that the last frame points to.
#[derive(Default)]
pub(crate) struct Buffers {
    triangles: Triangles,
    gives_tables: bool,
    cursor: Cursor,
    target: [u32; 2],
    changes: [Vec<QuoinRange>; 8],
    /// For the two plain arrays, and for that in BC7.
    uploads: [Vec<QuoinUpload>; 2],
    pub passes: Passes,
    frame: Option<QuoinFrame>,
    /// Counts the frames since one in which everything had changed.
    pub sequence: u64,
}

pub(crate) fn buffer(data: Data<'_>, changes: &mut Vec<QuoinRange>) -> QuoinBuffer {
    changes.clear();
    changes.extend(data.changes.iter().map(|range| QuoinRange { offset: range.start, size: range.len() }));
    QuoinBuffer {
        bytes: data.bytes.as_ptr(),
        size: data.bytes.len(),
        changes: changes.as_ptr(),
        change_count: changes.len(),
    }
}

pub(crate) fn blend_number(blend: Blend) -> u32 {
    match blend {
        Blend::Multiply => QUOIN_BLEND_MULTIPLY,
        Blend::Screen => QUOIN_BLEND_SCREEN,
        Blend::Subtract => QUOIN_BLEND_SUBTRACT,
        Blend::Erase => QUOIN_BLEND_ERASE,
        _ => QUOIN_BLEND_NORMAL,
    }
}

fn upload((page, Area { origin: [x, y], size: [width, height] }): (&Page, Area)) -> QuoinUpload {
    let stride = page.texels().size()[0];
    let (channels, start) = match page.texels() {
        Texels::Plain(picture) => {
            (picture.channels() as u32, (y * stride + x) as usize * picture.channels() as usize)
        }
        Texels::Compressed(..) => (0, (y * stride + 4 * x) as usize),
    };
    let texels = page.texels().bytes()[start..].as_ptr();
    QuoinUpload { channels, layer: page.layer(), x, y, width, height, stride, texels }
}

impl Passes {
    fn follow(&mut self, list: DrawList<'_>) {
        let Self { names, batches, blurs, passes } = self;
        names.clear();
        let mut name =
            |name: Option<&str>| name.map_or(ptr::null(), |name| names.push_mut(c_string(name)).as_ptr());
        batches.clear();
        batches.extend(list.batches().iter().map(|batch| QuoinBatch {
            first_index: batch.indices.start,
            index_count: batch.indices.len() as u32,
            blend: blend_number(batch.blend),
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
            let [width, height] = pass.sheet.unwrap_or(list.target_size());
            let (batches, blurs) = (&batches[pass.batches.clone()], &blurs[pass.blurs.clone()]);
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
}

impl Buffers {
    fn follow_pages(&mut self, list: DrawList<'_>, host: &mut HostPages) {
        let frame = frame_of(&list);
        let [single, color, blocks] = PageFormat::ALL.map(|format| frame.pool.layer_count(format));
        let before = std::mem::replace(&mut host.layers, [single.max(1), color.max(1), blocks]);
        let news = host.cursor.advance(frame.pool_identity, frame.pool_revision);
        let has_new_arrays = [before[..2] != host.layers[..2], before[2] != blocks];
        for ((uploads, is_new), is_bc7) in self.uploads.iter_mut().zip(has_new_arrays).zip([false, true]) {
            let changes = frame.page_changes(if is_new { News::Everything } else { news });
            let own = changes
                .filter(|(page, area)| (page.format() == PageFormat::Blocks) == is_bc7 && area.texels() > 0);
            uploads.clear();
            uploads.extend(own.map(upload));
        }
    }

    fn follow(&mut self, list: DrawList<'_>, host: &mut HostPages) -> &QuoinFrame {
        if self.gives_tables {
            update_without_vertices(&mut self.triangles, list);
        } else {
            self.triangles.update(list);
        }
        self.follow_pages(list, host);
        self.passes.follow(list);
        let frame = frame_of(&list);
        let news = self.cursor.advance(frame.identity, frame.revision);
        let is_resized = std::mem::replace(&mut self.target, list.target_size()) != list.target_size();
        self.sequence += 1;

        let (triangles, [uploads, bc7_uploads]) = (&self.triangles, &self.uploads);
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
            page_size: frame.pool.page_size(),
            single_layers: host.layers[0],
            color_layers: host.layers[1],
            uploads: uploads.as_ptr(),
            upload_count: uploads.len(),
            passes: self.passes.passes.as_ptr(),
            pass_count: self.passes.passes.len(),
            bc7_layers: host.layers[2],
            bc7_uploads: bc7_uploads.as_ptr(),
            bc7_upload_count: bc7_uploads.len(),
            order,
            quads,
            brushes,
            placements,
            is_changed: news != News::Nothing || is_resized || uploads.len() + bc7_uploads.len() > 0,
            seconds: list.seconds(),
        })
    }
}

impl QuoinUi {
    pub(crate) fn next_frame(&mut self, everything: bool) -> &QuoinFrame {
        if everything {
            self.restart_frames(self.frame.gives_tables);
        }
        self.frame.follow(self.ui.draw_list(), &mut self.family.pages.borrow_mut())
    }

    fn restart_frames(&mut self, gives_tables: bool) {
        self.frame = Buffers { gives_tables, ..Buffers::default() };
        self.family.pages.take();
    }
}

/// What to draw, as of the last update. With `everything`, as after a lost context, all of it counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_frame(ui: *mut QuoinUi, everything: bool) -> *const QuoinFrame {
    unsafe { with(ui, |own| Ok(ptr::from_ref(own.next_frame(everything)))) }.unwrap_or_default()
}

/// Says whether the game draws with QUOIN_SHADER_TABLE_VERTEX. A frame then has tables in place of vertices, and an element
/// that moves changes 56 bytes of them, however much it holds. After a change, all of the next frame counts as changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_tables(ui: *mut QuoinUi, gives_tables: bool) -> bool {
    let set = |own: &mut QuoinUi| {
        if own.frame.gives_tables != gives_tables {
            own.restart_frames(gives_tables);
        }
    };
    unsafe { act(ui, set) }
}
