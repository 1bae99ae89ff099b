//! What fills a box or a triangle: a colour, a gradient, an image, a nine-slice or a game's texture.

use std::{f32::consts::TAU, sync::Arc};

use glam::{Vec2, Vec4};
use quoin_formats::{Channels, Picture};
use smallvec::{SmallVec, smallvec};

use super::{
    polygon::{Corner, Polygon, add_box_edges},
    shading::{bake, pixel_at, sample, saturate, unpack},
    tessellator::{Patch, Source, Span, Tessellator},
    textures::{BORDER, Exact, Key, Placed, stepped},
};
use crate::{
    gpu::{Brush, Spec},
    plain::{
        Vertex,
        vertex::{JOINTS, Shape},
    },
};

const LINEAR: f32 = 0.0;
const RADIAL: f32 = 1.0;
/// Texels a side of the largest picture of a radial or a conic gradient.
const LARGEST_GRADIENT: f32 = 512.0;
/// A tile is repeated within its picture until that has about this many texels a side, which saves triangles.
const REPEATED_SIDE: u32 = 128;
/// Along one axis, within view.
const MOST_REPEATS: usize = 512;

/// A part of an image, perhaps several times over.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ImagePicture {
    serial: u64,
    origin: [u32; 2],
    size: [u32; 2],
    copies: [u32; 2],
    /// Whether its border comes from the opposite edge.
    wraps: bool,
    /// Whether each channel is the image's alpha.
    is_alpha: bool,
}

impl ImagePicture {
    fn make(&self, image: &Picture) -> Picture {
        let [columns, rows] = [0, 1].map(|axis| {
            let (size, length) = (i64::from(self.size[axis]), i64::from(self.size[axis] * self.copies[axis]));
            let within = |at: i64| if self.wraps { at } else { at.clamp(0, length - 1) }.rem_euclid(size);
            let border = i64::from(BORDER);
            (-border..length + border)
                .map(|at| self.origin[axis] as usize + within(at) as usize)
                .collect::<Vec<_>>()
        });
        let mut picture = Picture::blank([columns.len() as u32, rows.len() as u32], Channels::Four);
        let (texels, width) = (image.pixels().as_chunks::<4>().0, image.size()[0] as usize);
        for (row, y) in picture.pixels_mut().as_chunks_mut::<4>().0.chunks_mut(columns.len()).zip(rows) {
            for (texel, x) in row.iter_mut().zip(&columns) {
                let own = texels[y * width + x];
                *texel = if self.is_alpha { [own[3]; 4] } else { own };
            }
        }
        picture
    }
}

/// A radial or a conic gradient.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GradientPicture {
    /// The serial number of its stops, or 0.
    ramp: u64,
    colors: [[u8; 4]; 2],
    /// A conic one's direction, and its width over its height.
    turn: Option<[Exact; 3]>,
    texels: [u32; 2],
}

impl GradientPicture {
    fn make(&self, ramp: Option<&Picture>) -> Picture {
        let [from, to] = self.colors.map(unpack);
        bake(self.texels, |texel| {
            let from_centre = texel / Vec2::from(self.texels.map(|side| side as f32)) - 0.5;
            let share = saturate(self.turn.map_or(2.0 * from_centre.length(), |turn| {
                let [x, y, aspect] = turn.map(Exact::get);
                (Vec2::new(x, y).angle_to(from_centre * Vec2::new(aspect, 1.0)) / TAU).rem_euclid(1.0)
            }));
            ramp.map_or(from.lerp(to, share), |ramp| {
                from * sample(ramp, ramp_texel(share, ramp.size()[0] as f32))
            })
        })
    }
}

fn ramp_texel(share: f32, width: f32) -> Vec2 {
    Vec2::new(share * (width - 1.0) + 0.5, 0.5)
}

fn size_of(shared: &Vertex) -> Vec2 {
    Vec2::new(shared.size[0], shared.size[1])
}

/// How far along a linear gradient a point lies.
fn linear_share(shared: &Vertex) -> impl Fn(Vec2) -> f32 + use<> {
    let (size, direction) = (size_of(shared), Vec2::new(shared.shape[0], shared.shape[1]));
    let step = direction / size.dot(direction.abs()).max(1e-6);
    move |point| saturate((point - size / 2.0).dot(step) + 0.5)
}

/// One axis of a tile or of a nine-slice's part: a stretch of the shape, and the texels that repeat along it.
#[derive(Clone, Copy)]
struct Band {
    points: [f32; 2],
    texels: [f32; 2],
    repeats: f32,
}

impl Band {
    /// The first texel of its picture, how many that takes, and how often.
    fn crop(&self, image_side: u32) -> (u32, u32, u32) {
        let first = ((self.texels[0] + 1e-3) as u32).min(image_side - 1);
        let count = ((self.texels[1] - 1e-3).ceil() as u32).clamp(first + 1, image_side) - first;
        (first, count, if self.repeats > 2.0 { (REPEATED_SIDE / count).max(1) } else { 1 })
    }

    /// Those of its repeats that reach into a stretch of the shape.
    fn spans(&self, image_side: u32, [seen_from, seen_to]: [f32; 2]) -> SmallVec<[Span; 2]> {
        let (first, count, copies) = self.crop(image_side);
        let [from, to] = self.points;
        let texels =
            if copies > 1 { [0.0, (count * copies) as f32] } else { self.texels.map(|at| at - first as f32) };
        let step = (to - from) / self.repeats * copies as f32;
        let skipped = ((seen_from - from) / step).floor().max(0.0);
        let starts = (0..MOST_REPEATS).map(|index| from + (skipped + index as f32) * step);
        let span = |start: f32| {
            let end = (start + step).min(to);
            Span {
                points: [start, end],
                texels: [texels[0], texels[0] + (texels[1] - texels[0]) * (end - start) / step],
            }
        };
        starts.take_while(|start| *start < to.min(seen_to) - 1e-3).map(span).collect()
    }
}

fn bands(shared: &Vertex, kind: u32, axis: usize, texels: f32) -> SmallVec<[Band; 3]> {
    let length = shared.size[axis];
    if kind == Brush::TILED {
        return smallvec![Band { points: [0.0, length], texels: [0.0, texels], repeats: shared.shape[axis] }];
    }
    let first = shared.shape[axis].min(length);
    let points = [0.0, first, (length - shared.shape[axis + 2]).max(first), length];
    let cuts = [0.0, shared.source[axis], 1.0 - shared.source[axis + 2], 1.0].map(|share| share * texels);
    let repeats = u16::from_le_bytes([shared.colors[1][2 * axis], shared.colors[1][2 * axis + 1]]);
    let band = |part: usize| Band {
        points: [points[part], points[part + 1]],
        texels: [cuts[part], cuts[part + 1]],
        repeats: if part == 1 { repeats.max(1).into() } else { 1.0 },
    };
    (0..3).map(band).filter(|band| band.points[1] > band.points[0]).collect()
}

/// A picture, and the texel of it for each point of a shape.
enum Mapping {
    /// From the texel at the top left corner to that at the bottom right.
    Stretched(Vec2, Vec2),
    /// Along a linear gradient with this many texels.
    Ramp(f32),
}

impl Mapping {
    fn texel(&self, shared: &Vertex, point: Vec2) -> Vec2 {
        match *self {
            Self::Stretched(from, to) => from + (to - from) * point / size_of(shared),
            Self::Ramp(width) => ramp_texel(linear_share(shared)(point), width),
        }
    }
}

impl Tessellator<'_> {
    /// The colour at each point of a fill that needs no picture.
    pub(super) fn vertex_colors(
        &self,
        shared: &Vertex,
        brush: &Brush,
    ) -> Option<impl Fn(Vec2) -> Vec4 + use<>> {
        let is_gradient = brush.kind == Brush::GRADIENT;
        let has_picture = shared.kinds[0] != 0
            || brush.kind == Brush::TEXTURE
            || (is_gradient && shared.shape[2] != LINEAR);
        let (from, to, share) = (unpack(shared.colors[0]), unpack(shared.colors[1]), linear_share(shared));
        (!has_picture).then_some(move |point| if is_gradient { from.lerp(to, share(point)) } else { from })
    }

    pub(super) fn alpha_picture(&mut self, spec: u32) -> Arc<Placed> {
        self.image_picture(spec, ImagePicture { is_alpha: true, ..self.whole_image(spec) })
    }

    fn whole_image(&self, spec: u32) -> ImagePicture {
        let (serial, size) = (self.list.entries.serial(spec), self.list.entries.size(spec));
        ImagePicture { serial, origin: [0; 2], size, copies: [1; 2], wraps: false, is_alpha: false }
    }

    fn image_picture(&mut self, spec: u32, key: ImagePicture) -> Arc<Placed> {
        let is_nearest = self.tables.specs[spec as usize].range as u32 & Spec::NEAREST as u32 != 0;
        self.textures.get(Key::Image(key), is_nearest, |_| key.make(&self.list.entries.picture(spec)))
    }

    /// For a fill that is one picture, or none. Also gives what that is multiplied by. `pixel` is a pixel's size.
    fn mapping(&mut self, shared: &Vertex, brush: &Brush, pixel: Vec2) -> (Source, Mapping, Vec4) {
        let (spec, color) = (shared.kinds[0], unpack(shared.colors[0]));
        if brush.kind == Brush::GRADIENT && shared.shape[2] != LINEAR {
            let size = size_of(shared);
            #[expect(clippy::manual_clamp, reason = "clamp would let NaN through")]
            let texels = (size / pixel).map(|side| stepped(side, 2.0).min(LARGEST_GRADIENT).max(16.0).ceil());
            let turn = [shared.shape[0], shared.shape[1], size.x / size.y]
                .map(|number| Exact::rounded(number, 1.0 / 512.0));
            let key = GradientPicture {
                ramp: self.list.entries.serial(spec),
                colors: [shared.colors[0], shared.colors[1]],
                turn: (shared.shape[2] != RADIAL).then_some(turn),
                texels: texels.to_array().map(|side| side as u32),
            };
            let ramp = || (spec != 0).then(|| self.list.entries.picture(spec));
            let picture = self.textures.get(Key::Gradient(key), false, |_| key.make(ramp().as_ref()));
            return (Source::Picture(picture), Mapping::Stretched(Vec2::ZERO, texels), Vec4::ONE);
        }
        if spec == 0 {
            let source = if brush.kind == Brush::TEXTURE { Source::Slot } else { Source::White };
            return (source, Mapping::Stretched(Vec2::ZERO, Vec2::ONE), color);
        }
        let picture = self.image_picture(spec, self.whole_image(spec));
        let [left, top, right, bottom] = shared.source;
        let mapping = match brush.kind {
            Brush::GRADIENT => Mapping::Ramp(picture.size.x),
            _ => Mapping::Stretched(
                Vec2::new(left, top) * picture.size,
                Vec2::new(right, bottom) * picture.size,
            ),
        };
        (Source::Picture(picture), mapping, color)
    }

    pub(super) fn triangle(&mut self, corners: &[Vertex; 3], brush: &Brush, pixel: Vec2) {
        let shared = &corners[0];
        let colors = self.vertex_colors(shared, brush);
        let (source, mapping, color) = self.mapping(shared, brush, pixel);
        let corner = |vertex: &Vertex| Corner {
            position: vertex.position.into(),
            texel: mapping.texel(shared, vertex.point.into()),
            color: colors.as_ref().map_or(color, |color| color(vertex.point.into())) * unpack(vertex.tint),
        };
        self.polygon(corners.iter().map(corner).collect(), &source, &[]);
    }

    /// Draws a box's fill as polygons that are cut to its outline.
    pub(super) fn cut_fill(&mut self, shape: &Shape, brush: &Brush) {
        let (shared, matrix, size) = (&shape.shared, shape.target_from_point(), shape.end - shape.start);
        let pixel = if shape.is_snapped { Vec2::ONE } else { pixel_at(&matrix, size / 2.0) };
        let mut edges = Vec::new();
        if !shape.is_snapped || shared.radius != [0.0; 4] {
            add_box_edges(&mut edges, &matrix.inverse(), size, shared.radius, pixel);
            // Smoothing both of two sides that touch would let the background through.
            for (side, edge) in edges[..4].iter_mut().enumerate() {
                edge.is_hard |= shared.kinds[1] >> JOINTS >> (2 * side) & 3 != 0;
            }
        }
        // The strips of two sides meet in a box that is thinner than a pixel, and would overstate it.
        let thinness =
            (size / pixel).map(|pixels| (2.0 * pixels / (1.0 + pixels)).min(1.0)).element_product();
        let outside = if shape.is_snapped { Vec2::ZERO } else { pixel / 2.0 };

        if matches!(brush.kind, Brush::SLICED | Brush::TILED) && shared.kinds[0] != 0 {
            let (spec, color) = (shared.kinds[0], unpack(shared.colors[0]) * thinness);
            let (whole, seen) = (self.whole_image(spec), self.visible_part(&matrix));
            let [columns, rows] = [0, 1].map(|axis| bands(shared, brush.kind, axis, whole.size[axis] as f32));
            for pair in rows.iter().flat_map(|row| columns.iter().map(move |column| [column, row])) {
                let [(x, width, across), (y, height, down)] =
                    [0, 1].map(|axis| pair[axis].crop(whole.size[axis]));
                let wraps = brush.kind == Brush::TILED;
                let key = ImagePicture {
                    origin: [x, y],
                    size: [width, height],
                    copies: [across, down],
                    wraps,
                    ..whole
                };
                let source = Source::Picture(self.image_picture(spec, key));
                let [columns, rows] = [0, 1].map(|axis| {
                    let mut spans = pair[axis].spans(whole.size[axis], [seen.min[axis], seen.max[axis]]);
                    spans.iter_mut().for_each(|span| span.reach_past(size[axis], outside[axis]));
                    spans
                });
                for (across, down) in
                    rows.iter().flat_map(|row| columns.iter().map(move |column| (*column, *row)))
                {
                    self.patch(&Patch {
                        matrix: &matrix,
                        across,
                        down,
                        source: &source,
                        color: &|_| color,
                        edges: &edges,
                    });
                }
            }
            return;
        }

        let colors = self.vertex_colors(shared, brush);
        let (source, mapping, color) = self.mapping(shared, brush, pixel);
        // A tile of a large image draws a window of the whole.
        let has_window = brush.kind == Brush::IMAGE && brush.shape[2] > 0.0;
        let [left, top, right, bottom] = if has_window { brush.shape } else { [0.0, 0.0, 1.0, 1.0] };
        let corner = |share: [f32; 2]| {
            let outward = Vec2::from(share.map(|share| f32::from(share >= 1.0) - f32::from(share <= 0.0)));
            let point = Vec2::from(share) * size + outward * outside;
            Corner {
                position: matrix * point.extend(1.0),
                texel: mapping.texel(shared, point),
                color: colors.as_ref().map_or(color, |color| color(point)) * thinness,
            }
        };
        let polygon: Polygon =
            [[left, top], [right, top], [right, bottom], [left, bottom]].into_iter().map(corner).collect();
        self.polygon(polygon, &source, &edges);
    }
}
