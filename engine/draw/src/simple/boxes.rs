//! Boxes, borders and shadows: a small white picture of the corners, stretched in the middle and coloured by its vertices.

use glam::{Vec2, Vec4};

use super::{
    shading::{bake, box_coverage, pixel_at, shadow_coverage, unpack},
    tessellator::{Patch, Source, Span, Tessellator},
    textures::{Exact, Key, stepped},
};
use crate::{
    gpu::Brush,
    plain::vertex::{JOINTS, Shape},
};

/// Texels a side past which a picture is made coarser than it is drawn.
const LARGEST_PICTURE: f32 = 640.0;
/// Pixels up to which a corner costs little however finely it is drawn.
const SMALL_CORNER: f32 = 12.0;
/// Standard deviations past which a shadow leaves nothing.
pub(super) const SHADOW_REACH: f32 = 3.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layer {
    /// It leaves room for a border with this alpha, as the element's opacity has it, both in sixteenths.
    Fill {
        border_alpha: u8,
        opacity: u8,
    },
    Border,
    /// Both, in their own colours. Off the pixel grid, a seam would show between two pictures.
    Both {
        fill: [u8; 4],
        border: [u8; 4],
    },
    /// With where its box lies from it, if it stays out of that.
    Shadow {
        hole: Option<[Exact; 2]>,
    },
}

/// Lengths are in the shape's units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BoxPicture {
    layer: Layer,
    /// With the middle taken out.
    size: [Exact; 2],
    radius: [Exact; 4],
    /// The border's, or the shadow's standard deviation.
    width: Exact,
    pixel: [Exact; 2],
    texel: [Exact; 2],
}

fn vector(pair: [Exact; 2]) -> Vec2 {
    pair.map(Exact::get).into()
}

impl BoxPicture {
    fn color(&self, point: Vec2) -> Vec4 {
        let (size, pixel) = (vector(self.size), vector(self.pixel));
        let (radius, width) = (self.radius.map(Exact::get), self.width.get());
        let outer = |point| box_coverage(point, size, radius, pixel);
        let ring = || {
            let inner_radius = radius.map(|radius| (radius - width).max(0.0));
            let inner =
                box_coverage(point - width, (size - 2.0 * width).max(Vec2::ZERO), inner_radius, pixel);
            (outer(point) - inner).max(0.0)
        };
        Vec4::splat(match self.layer {
            Layer::Both { fill, border } => {
                return unpack(border) * ring() + unpack(fill) * (outer(point) - unpack(border).w * ring());
            }
            Layer::Fill { border_alpha: 0, .. } => outer(point),
            Layer::Fill { border_alpha, opacity } => {
                // The border is drawn over this, and will hide its own share again.
                let hidden = ring() * f32::from(border_alpha) / 16.0;
                (outer(point) - hidden) / (1.0 - hidden * f32::from(opacity) / 16.0).max(1e-3)
            }
            Layer::Border => ring(),
            Layer::Shadow { hole } => {
                let hidden = hole.map_or(0.0, |hole| outer(point - vector(hole)));
                shadow_coverage(point, size, radius, width.max(0.3 * pixel.x)) * (1.0 - hidden)
            }
        })
    }
}

/// The spans along one axis of a shape whose picture is `shortened` long, and reaches `margin` past that.
fn spans(
    length: f32,
    shortened: f32,
    reach: f32,
    margin: f32,
    texel: f32,
) -> impl Iterator<Item = Span> + Clone {
    let stops = [
        (-margin, -margin),
        (reach, reach),
        (length - reach, shortened - reach),
        (length + margin, shortened + margin),
    ];
    // One that is not shortened differs only by rounding.
    let pairs: &[(usize, usize)] =
        if shortened < length - texel / 4.0 { &[(0, 1), (1, 2), (2, 3)] } else { &[(0, 3)] };
    pairs.iter().map(move |(from, to)| Span {
        points: [stops[*from].0, stops[*to].0],
        texels: [stops[*from].1, stops[*to].1].map(|along| (along + margin) / texel),
    })
}

impl Tessellator<'_> {
    pub(super) fn shadow(&mut self, shape: &Shape) {
        let [x, y, has_hole, _] = shape.shared.shape;
        let hole = (has_hole > 0.0).then(|| [x, y].map(|along| Exact::rounded(along, 1.0 / 16.0)));
        let color = unpack(shape.shared.colors[0]);
        self.stretched(shape, Layer::Shadow { hole }, &|_| color);
    }

    /// Any quad but a glyph or a shadow.
    pub(super) fn filled_box(&mut self, shape: &Shape, brush: &Brush) {
        let ([_, _, width], border) = (shape.shared.size, shape.shared.colors[2]);
        let has_border = width > 0.0 && border != [0; 4];
        let is_plain = !has_border && shape.shared.radius == [0.0; 4];
        match self.vertex_colors(&shape.shared, brush) {
            Some(_) if shape.shared.colors[..2] == [[0; 4]; 2] => {}
            Some(_) if has_border && !shape.is_snapped && brush.kind != Brush::GRADIENT => {
                return self
                    .stretched(shape, Layer::Both { fill: shape.shared.colors[0], border }, &|_| Vec4::ONE);
            }
            Some(color) if !is_plain && shape.shared.kinds[1] >> JOINTS == 0 => {
                let sixteenths = |share: f32| if has_border { (share * 16.0).round() as u8 } else { 0 };
                let layer = Layer::Fill {
                    border_alpha: sixteenths(unpack(border).w),
                    opacity: sixteenths(self.opacity()),
                };
                self.stretched(shape, layer, &color);
            }
            _ => self.cut_fill(shape, brush),
        }
        if has_border {
            self.stretched(shape, Layer::Border, &|_| unpack(border));
        }
    }

    fn stretched(&mut self, shape: &Shape, layer: Layer, color: &dyn Fn(Vec2) -> Vec4) {
        let (size, matrix) = (shape.end - shape.start, shape.target_from_point());
        let pixel = if shape.is_snapped {
            Vec2::ONE
        } else {
            pixel_at(&matrix, size / 2.0).map(|side| stepped(side, 16.0))
        };
        let exact = |length: f32| Exact::rounded(length, pixel.min_element() / 32.0);
        let (radius, width) = (shape.shared.radius.map(exact), exact(shape.shared.size[2]));
        let bend = radius.map(Exact::get).into_iter().fold(0.0, f32::max);

        // Off the pixel grid, edges are filtered once more, so they are drawn finer.
        let is_small = bend.max(width.get()) <= SMALL_CORNER * pixel.min_element()
            && !matches!(layer, Layer::Shadow { .. });
        let mut texel = if shape.is_snapped { pixel } else { pixel / if is_small { 4.0 } else { 2.0 } };
        let (reach, margin) = match layer {
            Layer::Shadow { hole } => {
                let fade = SHADOW_REACH * width.get();
                if hole.is_none() {
                    texel = texel.max(Vec2::splat((width.get() / 4.0).floor()));
                }
                (bend + fade + hole.map_or(Vec2::ZERO, |hole| vector(hole).abs()) + pixel, fade + pixel)
            }
            _ => (bend.max(width.get()) + pixel, if shape.is_snapped { Vec2::ZERO } else { pixel }),
        };
        texel *= ((size.min(2.0 * reach) + 2.0 * margin) / texel / LARGEST_PICTURE).ceil().max(Vec2::ONE);
        let [reach, margin] = [reach + texel, margin].map(|length| (length / texel).ceil() * texel);
        let shortened = size.map(|side| exact(side).get()).min(2.0 * (reach + texel));

        let pair = |vector: Vec2| vector.to_array().map(Exact::new);
        let key = BoxPicture {
            layer,
            size: pair(shortened),
            radius,
            width,
            pixel: pair(pixel),
            texel: pair(texel),
        };
        let texels = ((shortened + 2.0 * margin) / texel).ceil().to_array().map(|side| side as u32);
        let source = Source::Picture(
            self.textures.get(Key::Box(key), false, |_| bake(texels, |at| key.color(at * texel - margin))),
        );

        let is_hollow = matches!(layer, Layer::Border | Layer::Shadow { hole: Some(_) });
        let [columns, rows] =
            [0, 1].map(|axis| spans(size[axis], shortened[axis], reach[axis], margin[axis], texel[axis]));
        for (row, down) in rows.enumerate() {
            for (column, across) in columns.clone().enumerate() {
                if !(is_hollow && row == 1 && column == 1) {
                    self.patch(&Patch { matrix: &matrix, across, down, source: &source, color, edges: &[] });
                }
            }
        }
    }
}
