//! Glyphs, each drawn to a picture at the size in use.
//!
//! Most get a picture in their own space, which any number of them can show wherever they lie. In perspective or under
//! a bevel that is only close, so there a glyph that is at rest gets a picture of the very pixels that it covers.

use std::{
    f32::consts::TAU,
    hash::{Hash, Hasher},
};

use glam::{Mat3, Vec2, Vec3, Vec4};

use super::{
    glyph_shading::{EDGE_HARD, GlyphShader, gradient_color, has_light, light_on, toward_light},
    shading::{bake, pixel_at, sample, unpack},
    tessellator::{Patch, Source, Span, Tessellator},
    textures::{Exact, Key, stepped},
};
use crate::{
    bounds::{Bounds, is_axis_aligned},
    gpu::Spec,
    plain::{Vertex, vertex::Shape},
};

/// A field's picture lies anywhere between pixels, so it gets up to this many texels for each, to stay as sharp.
const MOST_OVERSAMPLING: f32 = 4.0;
/// Texels a side past which a picture gets fewer of those, and the most that it may have.
const OVERSAMPLED_SIDE: f32 = 160.0;
const LARGEST_PICTURE: f32 = 768.0;
/// The directions that a bevel's light is rounded to: around the glyph, and up from its plane.
const LIGHT_TURNS: f32 = 32.0;
const LIGHT_HEIGHTS: f32 = 16.0;

/// A bevel under a light that is far away. Its highlight is white, so the text's colours are part of its picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bevel {
    direction: [Exact; 3],
    ambient: Exact,
    /// The text's at the top and the bottom of its gradient, and the light's.
    colors: [[u8; 4]; 3],
    gradient: [Exact; 2],
}

impl Bevel {
    /// The light is rounded upward, since a vertex's colour can only darken a picture.
    fn of(shared: &Vertex, size: Vec2) -> Self {
        let nearest = Vec2::new(shared.source[0], shared.source[1]).max(Vec2::ZERO).min(size);
        let height = ((toward_light(shared, nearest).z * LIGHT_HEIGHTS).ceil() / LIGHT_HEIGHTS).min(1.0);
        let turn =
            Exact::rounded(toward_light(shared, size / 2.0).truncate().to_angle(), TAU / LIGHT_TURNS).get();
        let has_gradient = shared.colors[0] != shared.colors[1];
        Self {
            direction: (Vec2::from_angle(turn) * (1.0 - height * height).sqrt())
                .extend(height)
                .to_array()
                .map(Exact::new),
            ambient: Exact::new(shared.size[2]),
            colors: shared.colors,
            gradient: [0, 1]
                .map(|end| Exact::rounded(if has_gradient { shared.shape[end] } else { 0.0 }, 0.25)),
        }
    }

    fn direction(&self) -> Vec3 {
        self.direction.map(Exact::get).into()
    }
}

/// What tells the pictures of a glyph apart. Lengths are in the shape's units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphPicture {
    serial: u64,
    size: [Exact; 2],
    pixel: [Exact; 2],
    texels: [u32; 2],
    /// The band and the bevel's width, and the kind of edge and of distance.
    effects: ([Exact; 4], [Exact; 2]),
    bevel: Option<Bevel>,
}

impl Tessellator<'_> {
    pub(super) fn glyph(&mut self, shape: &Shape, has_brush: bool) {
        let (shared, size, entries) = (&shape.shared, shape.end - shape.start, self.list.entries);
        let (index, spec) = (shared.kinds[0], &self.tables.specs[shared.kinds[0] as usize]);
        if !has_brush && shape.is_snapped && size == Vec2::from(spec.size.map(f32::from)) {
            let picture = self.textures.get(Key::PlainGlyph(entries.serial(index)), false, |_| {
                let source = entries.picture(index);
                bake(source.size(), |at| sample(&source, at))
            });
            let [across, down] =
                size.to_array().map(|length| Span { points: [0.0, length], texels: [0.0, length] });
            let (matrix, source, color) =
                (&shape.target_from_point(), &Source::Picture(picture), unpack(shared.colors[0]));
            return self.patch(&Patch { matrix, across, down, source, color: &|_| color, edges: &[] });
        }
        // With no brush, the second colour is not set.
        let colors = if has_brush { shared.colors } else { [shared.colors[0]; 3] };
        let shape = &Shape { shared: Vertex { colors, ..*shared }, ..*shape };
        let is_field = spec.kind >= Spec::SDF;
        let has_bevel = is_field && has_light(shared) && shared.radius[3] > 0.0;
        if has_bevel || (is_field && shape.matrix.row(2) != Vec3::Z) {
            if self.is_moving {
                self.mark_as_draft();
            } else if self.glyph_in_pixels(shape, spec) {
                return;
            }
        }
        self.glyph_in_own_space(shape, spec, has_bevel.then(|| Bevel::of(&shape.shared, size)));
    }

    /// Returns false if the glyph is too large for that.
    fn glyph_in_pixels(&mut self, shape: &Shape, spec: &Spec) -> bool {
        let (shared, entries) = (&shape.shared, self.list.entries);
        let bounds = Bounds { min: shape.start, max: shape.end }.transformed(&shape.matrix);
        let (origin, size) = (bounds.min.floor(), bounds.max.ceil() - bounds.min.floor());
        if !(1.0..=LARGEST_PICTURE).contains(&size.max_element()) || size.min_element() < 1.0 {
            return false;
        }
        let pixel_from_point = Mat3::from_translation(-origin) * shape.target_from_point();
        // The default hasher, since two pictures with one digest would be taken for each other.
        let mut hasher = std::hash::DefaultHasher::new();
        let look = Vertex { kinds: [0; 4], tint: [0; 4], ..*shared };
        (
            entries.serial(shared.kinds[0]),
            bytemuck::bytes_of(&look),
            pixel_from_point.to_cols_array().map(Exact::new),
        )
            .hash(&mut hasher);

        let picture = self.textures.get(Key::Pixels(hasher.finish()), false, |_| {
            let (shader, point_from_pixel) = (
                GlyphShader::new(shared, spec, entries.picture(shared.kinds[0])),
                pixel_from_point.inverse(),
            );
            bake(size.to_array().map(|side| side as u32), |pixel| {
                let at = point_from_pixel * pixel.extend(1.0);
                let point = at.truncate() / at.z;
                let steps = [point_from_pixel.x_axis, point_from_pixel.y_axis]
                    .map(|axis| (axis.truncate() - point * axis.z) / at.z);
                let ink = shader.ink(point, steps);
                let is_lit = ink.w > 0.0 && has_light(shared);
                ink * if is_lit {
                    shader.lit_color(point, toward_light(shared, point))
                } else {
                    gradient_color(shared, point)
                }
            })
        });
        let [across, down] =
            size.to_array().map(|length| Span { points: [0.0, length], texels: [0.0, length] });
        let (matrix, source) = (&Mat3::from_translation(origin), &Source::Picture(picture));
        self.patch(&Patch { matrix, across, down, source, color: &|_| Vec4::ONE, edges: &[] });
        self.forbid_shifting();
        true
    }

    /// A pixel's size in the shape, and the texels of the picture.
    fn resolution(shape: &Shape, spec: &Spec, size: Vec2, has_bevel: bool) -> (Vec2, Vec2) {
        if shape.is_snapped {
            return (Vec2::ONE, size);
        }
        if spec.kind < Spec::SDF && shape.shared.shape[2] != EDGE_HARD {
            return (Vec2::ONE, spec.size.map(f32::from).into());
        }
        // Text that turns or recedes needs new pictures all the time, so those are fewer and smaller.
        let is_upright = is_axis_aligned(&shape.matrix);
        let pixel = pixel_at(&shape.target_from_point(), size / 2.0);
        let pixel = pixel.map(|side| stepped(side, if is_upright { 16.0 } else { 4.0 }));
        let (pixels, blur) = (size / pixel, shape.shared.radius[2] / pixel.max_element());
        let most = if is_upright && !has_bevel { MOST_OVERSAMPLING } else { MOST_OVERSAMPLING / 2.0 };
        (pixel, pixels * (OVERSAMPLED_SIDE / pixels.max_element()).ceil().min(most).min(3.0 / blur))
    }

    fn glyph_in_own_space(&mut self, shape: &Shape, spec: &Spec, bevel: Option<Bevel>) {
        let (shared, size, entries) = (&shape.shared, shape.end - shape.start, self.list.entries);
        let rounded_size = size.to_array().map(|side| Exact::rounded(side.max(1.0 / 64.0), 1.0 / 64.0));
        let (pixel, texels) =
            Self::resolution(shape, spec, rounded_size.map(Exact::get).into(), bevel.is_some());
        let texels = texels.ceil().min(Vec2::splat(LARGEST_PICTURE)).max(Vec2::ONE);
        let key = GlyphPicture {
            serial: entries.serial(shared.kinds[0]),
            size: rounded_size,
            pixel: pixel.to_array().map(Exact::new),
            texels: texels.to_array().map(|side| side as u32),
            effects: (shared.radius.map(Exact::new), [shared.shape[2], shared.shape[3]].map(Exact::new)),
            bevel,
        };
        let source = &Source::Picture(self.textures.get(Key::Glyph(key), false, |_| {
            let shader = GlyphShader::new(shared, spec, entries.picture(shared.kinds[0]));
            bake(key.texels, |at| {
                let point = at / texels * size;
                let ink = shader.ink(point, [Vec2::X * pixel, Vec2::Y * pixel]);
                bevel
                    .filter(|_| ink.w > 0.0)
                    .map_or(ink, |bevel| ink * shader.lit_color(point, bevel.direction()))
            })
        }));

        let flat_light = |direction| light_on(shared, Vec3::Z, direction);
        let color = &|point: Vec2| {
            let light = if has_light(shared) { flat_light(toward_light(shared, point)) } else { Vec4::ONE };
            match bevel {
                Some(bevel) => (light / flat_light(bevel.direction()).max(Vec4::splat(1e-3))).min(Vec4::ONE),
                None => gradient_color(shared, point) * light,
            }
        };
        let margin = if shape.is_snapped { Vec2::ZERO } else { 0.5 * size / texels };
        let span = |axis: usize, points: [f32; 2]| Span {
            points,
            texels: points.map(|along| along * texels[axis] / size[axis]),
        };
        let (matrix, across) = (&shape.target_from_point(), span(0, [-margin.x, size.x + margin.x]));
        let (mut top, bottom) = (-margin.y, size.y + margin.y);
        // The colour bends where its gradient starts and ends.
        let bends =
            if bevel.is_none() && shared.colors[0] != shared.colors[1] { &shared.shape[..2] } else { &[] };
        for end in bends.iter().map(|bend| bend.min(bottom)).chain([bottom]) {
            if end > top {
                self.patch(&Patch { matrix, across, down: span(1, [top, end]), source, color, edges: &[] });
                top = end;
            }
        }
    }
}
