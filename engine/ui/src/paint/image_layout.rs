//! How an image is spread over a rectangle.

use quoin_draw::{
    Rect,
    internal::{Area, Brush},
};
use quoin_formats::{Color, Fit, Flip, Sides};

use crate::resources::Piece;

/// Repeats along one axis, past which an image that is larger than a page is no longer repeated.
const MOST_REPEATS: f32 = 32.0;

/// How an image is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLook {
    /// Texels at each side that keep their size while the middle stretches. With none, a region's own count.
    pub slice: Sides,
    /// How the image meets a rectangle of another shape.
    pub fit: Fit,
    /// Multiplies its colours.
    pub tint: Color,
    /// The corners' radii.
    pub radius: Sides,
    /// The axes along which it is turned over.
    pub flip: Flip,
}

impl Default for ImageLook {
    fn default() -> Self {
        let none = Sides::default();
        Self { slice: none, fit: Fit::default(), tint: Color::WHITE, radius: none, flip: Flip::None }
    }
}

/// An image as one quad would draw it.
pub(super) struct Arranged {
    pub rect: Rect,
    pub brush: Brush,
    /// The length that a texel comes to along each axis; in a nine-slice, one of a corner.
    pub scale: [f32; 2],
}

/// A stretch of an image's texels along one axis, and where that goes in fractions of the rectangle.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub texels: [u32; 2],
    /// The end lies before the start where the image is flipped.
    pub shares: [f32; 2],
}

impl Arranged {
    /// `density` is texels for each unit of the rectangle, at the image's own size.
    pub(super) fn new(rect: Rect, texels: [u32; 2], density: f32, look: &ImageLook) -> Self {
        let size = texels.map(|side| side as f32 / density);
        if look.slice != Sides::default() {
            let brush =
                sliced(rect, size, Sides(look.slice.0.map(|side| side / density)), look.fit.repeats());
            return Self { rect, brush, scale: [density.recip(); 2] };
        }
        let scales = [0, 1].map(|axis| rect.size[axis] / size[axis]);
        let (least, most) = (scales[0].min(scales[1]), scales[0].max(scales[1]));
        let showing = |cropped: [f32; 2]| {
            let [x, y] =
                [0, 1].map(|axis| if look.flip.axes()[axis] { 1.0 - cropped[axis] } else { cropped[axis] });
            Brush { kind: Brush::IMAGE, source: [x, y, 1.0 - x, 1.0 - y], ..Brush::default() }
        };
        let (rect, brush, scale) = match look.fit {
            Fit::Cover => (rect, showing(scales.map(|scale| (1.0 - scale / most) / 2.0)), [most; 2]),
            Fit::Contain => {
                let [x, y] = [0, 1].map(|axis| (rect.size[axis] - size[axis] * least) / 2.0);
                (rect.inset(Sides([y, x, y, x])), showing([0.0; 2]), [least; 2])
            }
            Fit::Tile | Fit::TileX | Fit::TileY => {
                let repeats = look.fit.repeats();
                let [across, down] = [0, 1].map(|axis| if repeats[axis] { scales[axis] } else { 1.0 });
                let brush = Brush { kind: Brush::TILED, shape: [across, down, 0.0, 0.0], ..Brush::default() };
                (rect, brush, [0, 1].map(|axis| if repeats[axis] { 1.0 } else { scales[axis] }))
            }
            _ => (rect, showing([0.0; 2]), scales),
        };
        Self { rect, brush, scale: scale.map(|scale| scale / density) }
    }

    /// The texels at the left, top, right and bottom of a nine-slice, in a copy of this size.
    pub(super) fn sides_in(&self, size: [u32; 2]) -> [u32; 4] {
        let side = |index: usize| (self.brush.source[index] * size[index % 2] as f32).round() as u32;
        let [left, top] = [0, 1].map(|axis| side(axis).min(size[axis]));
        [left, top, side(2).min(size[0] - left), side(3).min(size[1] - top)]
    }

    /// How often a nine-slice's middle repeats along an axis, and the length that each repeat has.
    pub(super) fn middle(&self, axis: usize) -> (u16, f32) {
        let repeats = bytemuck::cast::<_, [u16; 2]>(self.brush.gradient_end)[axis];
        (
            repeats,
            (self.rect.size[axis] - self.brush.shape[axis] - self.brush.shape[axis + 2]) / f32::from(repeats),
        )
    }

    /// A nine-slice or a tiling along one axis, as stretches that can be drawn one by one.
    pub(super) fn spans(&self, axis: usize, size: [u32; 2], flips: bool) -> Vec<Span> {
        let (length, texels) = (self.rect.size[axis], size[axis]);
        let span = |texels: [u32; 2], shares: [f32; 2]| Span { texels, shares };
        if self.brush.kind == Brush::TILED {
            let repeats = self.brush.shape[axis];
            let repeat = |index: u32| {
                let [from, to] = [index, index + 1].map(|end| end as f32 / repeats);
                span([0, texels], if flips { [to, from] } else { [from, to] })
            };
            return (0..repeats.ceil().min(MOST_REPEATS) as u32).map(repeat).collect();
        }
        let sides = self.sides_in(size);
        let inner = [sides[axis], texels - sides[axis + 2]];
        let [start, end] = [self.brush.shape[axis] / length, 1.0 - self.brush.shape[axis + 2] / length];
        let repeats = f32::from(self.middle(axis).0).min(MOST_REPEATS);
        let joint = |index: u32| {
            if index == repeats as u32 { end } else { start + (end - start) * index as f32 / repeats }
        };
        let middle = (0..repeats as u32).map(|index| span(inner, [joint(index), joint(index + 1)]));
        let all = [span([0, inner[0]], [0.0, start])]
            .into_iter()
            .chain(middle)
            .chain([span([inner[1], texels], [end, 1.0])]);
        all.filter(|span| span.texels[0] < span.texels[1] && span.shares[0] < span.shares[1])
            .map(
                |span| {
                    if flips { Span { shares: span.shares.map(|share| 1.0 - share), ..span } } else { span }
                },
            )
            .collect()
    }
}

/// The brush that draws one piece of a copy of an image, in a quad of the whole shape. Along each axis, `shares` has
/// where the copy's first and last edges lie, in fractions of the quad. `None` if the piece falls outside.
///
/// Every piece has the whole shape's corners and edges, and only its geometry is cut down to the piece. So rounding
/// and smoothing come out as for one quad, with any shader that draws plain images.
pub(super) fn piece_brush(piece: Piece, copy: [u32; 2], shares: [[f32; 2]; 2]) -> Option<Brush> {
    let mut brush = Brush { kind: Brush::IMAGE, ..Brush::default() };
    for (axis, [first, last]) in shares.into_iter().enumerate() {
        let texels = copy[axis] as f32;
        let share_at = |texel: u32| {
            if texel == copy[axis] { last } else { first + (last - first) * texel as f32 / texels }
        };
        let Area { origin, size } = piece.area;
        let source_at = |share: f32| {
            ((share - first) / (last - first) * texels - origin[axis] as f32) / size[axis] as f32
        };
        let [from, to] =
            [piece.drawn.origin[axis], piece.drawn.end(axis)].map(|texel| share_at(texel).clamp(0.0, 1.0));
        (from != to).then_some(())?;
        (brush.shape[axis], brush.shape[axis + 2]) = (from.min(to), from.max(to));
        (brush.source[axis], brush.source[axis + 2]) = (source_at(0.0), source_at(1.0));
    }
    Some(brush)
}

fn sliced(rect: Rect, size: [f32; 2], Sides([top, right, bottom, left]): Sides, tiles: [bool; 2]) -> Brush {
    let sides = [left, top, right, bottom];
    let both = |axis: usize| sides[axis] + sides[axis + 2];
    // Opposite sides that would overlap, in the image or in the rectangle, shrink together.
    let squeeze = |room: [f32; 2], axis: usize| (room[axis] / both(axis)).min(1.0);
    let on_screen = (0..2).map(|axis| squeeze(rect.size, axis)).fold(1.0, f32::min);
    let repeats =
        |axis: usize| ((rect.size[axis] - both(axis)) / (size[axis] - both(axis)).max(1.0)).round() as u16;
    Brush {
        kind: Brush::SLICED,
        shape: sides.map(|side| side * on_screen),
        source: std::array::from_fn(|side| sides[side] * squeeze(size, side % 2) / size[side % 2]),
        gradient_end: bytemuck::cast([0, 1].map(|axis| if tiles[axis] { repeats(axis).max(1) } else { 1 })),
        ..Brush::default()
    }
}
