//! The tables as the shader reads them. Their layout is private among Quoin's own crates,
//! and may change in any version.

use bytemuck::{Pod, Zeroable};
use glam::Mat3;
use quoin_atlas::{Area, Page, Pool};
use quoin_formats::Color;

use crate::{cursor::News, plain::Data};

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

impl Quad {
    /// Set in `placement` if this record and the next are a triangle. The next has all its bits set there.
    pub const TRIANGLE: u32 = 1 << 31;
    pub const TAIL: u32 = u32::MAX;
    /// The most pixels by which a corner of a plain triangle can be nudged.
    pub const NUDGE_RANGE: f32 = 2.0;

    #[inline]
    pub fn is_triangle(&self) -> bool {
        self.placement & Self::TRIANGLE != 0
    }

    /// Packs a triangle. `extras` are two fractions of the spec for each corner, or with no spec its nudge.
    pub fn triangle(head: Self, points: [[f32; 2]; 3], colors: [[u8; 4]; 3], extras: [u32; 3]) -> [Self; 2] {
        let [[x0, y0], [x1, y1], [x2, y2]] = points;
        [
            Self {
                rect: [x0, y0, x1, y1],
                color: colors[0],
                placement: head.placement | Self::TRIANGLE,
                ..head
            },
            Self {
                rect: [x2, y2, f32::from_bits(extras[0]), f32::from_bits(extras[1])],
                color: colors[1],
                spec: u32::from_le_bytes(colors[2]),
                brush: extras[2],
                placement: Self::TAIL,
            },
        ]
    }

    /// The point, colour and extra of one corner of a triangle.
    pub fn triangle_corner(&self, tail: &Self, corner: usize) -> ([f32; 2], [u8; 4], u32) {
        match corner {
            0 => ([self.rect[0], self.rect[1]], self.color, tail.rect[2].to_bits()),
            1 => ([self.rect[2], self.rect[3]], tail.color, tail.rect[3].to_bits()),
            _ => ([tail.rect[0], tail.rect[1]], tail.spec.to_le_bytes(), tail.brush),
        }
    }
}

/// Where a pooled item's texels are.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Spec {
    pub origin: [u16; 2],
    pub size: [u16; 2],
    pub layer: u16,
    pub kind: u16,
    /// A field's whole width in texels. For an image, the sum of [`Self::NEAREST`] and [`Self::COMPRESSED`] where they hold.
    pub range: f32,
}

impl Spec {
    pub const IMAGE: u16 = 1;
    pub const COVERAGE: u16 = 2;
    pub const COLOR_GLYPH: u16 = 3;
    pub const SDF: u16 = 4;
    pub const MSDF: u16 = 5;
    pub const MTSDF: u16 = 6;
    /// Its texels keep hard edges.
    pub const NEAREST: f32 = 1.0;
    /// It lies in the array of BC7 pages.
    pub const COMPRESSED: f32 = 2.0;
}

/// The rest of a quad's look. Equal brushes share one record, which keeps quads small.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Brush {
    /// Clockwise from the top left.
    pub radius: [f32; 4],
    /// A gradient's direction and shape, how often a tile repeats, or a nine-slice's left, top, right and bottom.
    /// For an image, if it is not all zeros: the corners of the part of the quad that is drawn, in fractions of that.
    /// For a shadow: where its box lies from it, and 1 if the shadow stays out of that box.
    pub shape: [f32; 4],
    /// In fractions of the image: the corners of the part shown, or a nine-slice's sides. Or else a group's corner
    /// on its sheet, or the box of a triangle's gradient.
    pub source: [f32; 4],
    pub kind: u32,
    /// Or how often a nine-slice's middle repeats along each axis.
    pub gradient_end: [u8; 4],
    /// Or the start of a triangle's gradient.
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
    pub const TILED: u32 = 6;
    /// The texture of the batch: a game's, or a sheet of groups.
    pub const TEXTURE: u32 = 7;
    pub const SHEET: u32 = 8;
    /// Text with effects. The shader's `glyph.wgsl` says what the fields then mean.
    pub const GLYPH: u32 = 9;
}

/// Where and how an element is drawn.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Placement {
    /// Column by column, to pixels of the target, or to the space of `base`.
    pub target_from_local: [f32; 9],
    /// 0 for none.
    pub clip: u32,
    /// Premultiplied.
    pub tint: [u8; 4],
    pub flags: u32,
    /// The placement that this one rides on, and takes its clip and group from; 0 for none.
    pub base: u32,
    /// The clip record of the group that it is drawn into; 0 for the target.
    pub group: u32,
}

impl Placement {
    /// Corners land on whole pixels.
    pub const SNAPS: u32 = 1;
    /// The clip is the element's own, which cuts its text but not its box or shadow.
    pub const OWNS_CLIP: u32 = 2;
    /// Colours are added to those behind.
    pub const ADDS: u32 = 4;
    /// What rides on it may snap.
    pub const UPRIGHT: u32 = 8;
    /// A part of the element that it rides on, whose flags it takes.
    pub const PART: u32 = 16;
    /// From this bit up, two for each of the left, top, right and bottom sides say how that meets a neighbour.
    pub const FIRST_JOINT_BIT: u32 = 8;
    /// Added before rounding down. It is a little over a half, since layouts often land on halves.
    pub const SNAP_BIAS: f32 = 0.503;

    #[inline]
    pub fn matrix(&self) -> Mat3 {
        Mat3::from_cols_array(&self.target_from_local)
    }

    /// With all that it rides on multiplied in. The shader has its twin.
    pub fn resolved(mut self, placements: &[Self]) -> Self {
        while self.base != 0 {
            let base = placements[self.base as usize];
            let flags = if self.flags & Self::PART != 0 {
                base.flags & (self.flags | !Self::SNAPS)
            } else if base.flags & Self::UPRIGHT != 0 {
                self.flags
            } else {
                self.flags & !Self::SNAPS
            };
            let target_from_local = (base.matrix() * self.matrix()).to_cols_array();
            self =
                Self { target_from_local, tint: Color(self.tint).tinted(Color(base.tint)).0, flags, ..base };
        }
        self
    }
}

/// An element's box, which may cut what is drawn inside it. It is five texels of four words each.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Clip {
    /// Or, unless it cuts to its box, the values of the element's material.
    pub radius: [f32; 4],
    pub size: [f32; 2],
    /// A wedge's middle, in radians clockwise from the top, and half its angle. Or a group's shift onto its sheet.
    pub sweep: [f32; 2],
    pub local_from_x: [f32; 3],
    /// The clip around this one, or 0.
    pub parent: u32,
    pub local_from_y: [f32; 3],
    /// The spec whose alpha cuts, or 0.
    pub mask: u32,
    pub local_from_one: [f32; 3],
    pub flags: u32,
}

impl Clip {
    pub const BOX: u32 = 1;
    pub const SWEEP: u32 = 2;

    pub fn new(local_from_target: Mat3, size: [f32; 2], parent: u32, flags: u32) -> Self {
        let [local_from_x, local_from_y, local_from_one] = local_from_target.to_cols_array_2d();
        Self { local_from_x, local_from_y, local_from_one, size, parent, flags, ..Self::default() }
    }

    pub fn local_from_target(&self) -> Mat3 {
        Mat3::from_cols_array_2d(&[self.local_from_x, self.local_from_y, self.local_from_one])
    }
}

/// One element's slot of quads, as the arguments of an indexed indirect draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Command {
    pub indices: u32,
    pub instances: u32,
    pub first_index: u32,
    pub base_vertex: u32,
    /// Where its first quad stands in the order list. It travels as the first instance.
    pub rank: u32,
}

/// A rectangle of the target that hides all before it in the order list.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Occluder {
    pub rect: [f32; 4],
    pub rank: u32,
}

/// All that a renderer needs beside the public parts of the list.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Differs between lists that have nothing to do with each other.
    pub identity: u64,
    /// A renderer that holds the revision before this one needs only the changes.
    pub revision: u64,
    /// Changes only if some group has to be drawn again.
    pub sheet_revision: u64,
    pub order: Data<'a>,
    pub commands: Data<'a>,
    pub quads: Data<'a>,
    pub specs: Data<'a>,
    pub brushes: Data<'a>,
    pub placements: Data<'a>,
    pub clips: Data<'a>,
    pub pool: &'a Pool,
    /// The pool counts its own revisions, since several scenes may draw from it.
    pub pool_identity: u64,
    pub pool_revision: u64,
    /// Pages, and the area of each that changed.
    pub page_changes: &'a [(usize, Area)],
}

impl<'a> Frame<'a> {
    /// What a copy of the pages has to take over.
    pub fn page_changes(self, news: News) -> impl Iterator<Item = (&'a Page, Area)> + use<'a> {
        let pages = self.pool.pages();
        let whole = if news == News::Everything { pages } else { &[] };
        let changes = if news == News::Changes { self.page_changes } else { &[] };
        let changed = changes.iter().map(move |(index, area)| (&pages[*index], *area));
        whole.iter().map(|page| (page, page.written())).chain(changed)
    }
}
