//! The tables as the shader reads them. Their layout is private between this crate and `quoin-wgpu`,
//! and may change in any version.

#![allow(missing_docs, reason = "hidden from the public surface")]

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
pub use quoin_atlas::{Area, Pool};

/// A rectangle in its element's space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Quad {
    /// Left, top, right and bottom.
    pub rect: [f32; 4],
    /// Premultiplied.
    pub color: [u8; 4],
    /// 0 for none.
    pub spec: u32,
    /// 0 for a plain one.
    pub brush: u32,
    pub placement: u32,
}

/// Where a pooled item's texels are.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Spec {
    pub origin: [u16; 2],
    pub size: [u16; 2],
    pub layer: u16,
    pub kind: u16,
    /// A field's whole width in texels.
    pub range: f32,
}

impl Spec {
    pub const IMAGE: u16 = 1;
    pub const COVERAGE: u16 = 2;
    pub const COLOR_GLYPH: u16 = 3;
    pub const SDF: u16 = 4;
    pub const MSDF: u16 = 5;
    pub const MTSDF: u16 = 6;
}

/// The rest of a quad's look. Equal brushes share one record, which keeps quads small.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Brush {
    /// Clockwise from the top left.
    pub radius: [f32; 4],
    /// A gradient's direction, or a nine-slice's left, top, right and bottom in the quad's units.
    pub shape: [f32; 4],
    /// In fractions of the image: the corners of the part shown, or a nine-slice's sides.
    pub source: [f32; 4],
    pub kind: u32,
    pub gradient_end: [u8; 4],
    pub border_color: [u8; 4],
    /// A border's width, or a shadow's standard deviation.
    pub width: f32,
}

impl Brush {
    pub const BOX: u32 = 1;
    pub const GRADIENT: u32 = 2;
    pub const SHADOW: u32 = 3;
    pub const IMAGE: u32 = 4;
    pub const SLICED: u32 = 5;
    /// Text with effects. The shader's `glyph.wgsl` says what the fields then mean.
    pub const GLYPH: u32 = 6;
}

/// Where and how an element is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Placement {
    /// Column by column, to pixels of the target.
    pub target_from_local: [f32; 9],
    /// 0 for none.
    pub clip: u32,
    /// Premultiplied.
    pub tint: [u8; 4],
    pub flags: u32,
}

impl Placement {
    /// Corners land on whole pixels.
    pub const SNAPS: u32 = 1;
    /// The clip is the element's own, which cuts its text but not its box or shadow.
    pub const OWNS_CLIP: u32 = 2;
    /// Added before rounding down. It is a little over a half, since layouts often land on halves.
    pub const SNAP_BIAS: f32 = 0.503;
}

/// A rounded box outside which nothing is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Clip {
    pub radius: [f32; 4],
    pub size: [f32; 2],
    /// The clip around this one, or 0.
    pub parent: u32,
    pub local_from_target: [f32; 9],
}

/// One table's bytes, and which of them changed with the latest revision.
#[derive(Clone, Copy)]
pub struct TableView<'a> {
    pub bytes: &'a [u8],
    pub changes: &'a [Range<usize>],
}

/// All that a renderer needs.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Differs between lists that have nothing to do with each other.
    pub identity: u64,
    /// A renderer that holds the revision before this one needs only the changes.
    pub revision: u64,
    pub target: [u32; 2],
    /// The order list, quads, specs, brushes, placements and clips.
    pub tables: [TableView<'a>; 6],
    pub pool: &'a Pool,
    /// Pages, and the area of each that changed.
    pub page_changes: &'a [(usize, Area)],
}
