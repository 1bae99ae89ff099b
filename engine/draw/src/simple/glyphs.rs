//! Glyphs, each drawn to a picture at the size in use. `glyph.wgsl` in `quoin-wgpu` is the twin of the shading here.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use quoin_formats::Picture;

use super::{
    shading::{bake, pixel_at, sample, saturate, unpack},
    tessellator::{Patch, Source, Span, Tessellator},
    textures::{Exact, Key, stepped},
};
use crate::{
    bounds::is_axis_aligned,
    gpu::Spec,
    plain::{Vertex, vertex::Shape},
};

const EDGE_HARD: u8 = 1;
const EDGE_RAW: u8 = 2;
const BEVEL_STEP: f32 = 0.75;
/// A field's picture lies anywhere between pixels, so it gets up to this many texels for each, to stay as sharp.
const MOST_OVERSAMPLING: f32 = 4.0;
/// Texels a side past which a picture gets fewer of those, and the most that it may have.
const OVERSAMPLED_SIDE: f32 = 160.0;
const LARGEST_PICTURE: f32 = 768.0;
/// The directions that a bevel's light is rounded to: around the glyph, and up from its plane.
const LIGHT_TURNS: f32 = 48.0;
const LIGHT_HEIGHTS: f32 = 24.0;

/// A bevel under a light that is far away. Its highlight is white, so the text's colours are part of its picture.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bevel {
    width: Exact,
    direction: [Exact; 3],
    ambient: Exact,
    /// The text's at the top and the bottom of its gradient, and the light's.
    colors: [[u8; 4]; 3],
    gradient: [Exact; 2],
}

/// Lengths are in the shape's units.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphPicture {
    serial: u64,
    size: [Exact; 2],
    pixel: [Exact; 2],
    texels: [u32; 2],
    /// How far outside the outline it starts, its thickness or 0, and its blur.
    band: [Exact; 3],
    edge: u8,
    prefers_true_distance: bool,
    bevel: Option<Bevel>,
}

/// What the colour of a flat surface is multiplied by.
fn flat_light(ambient: f32, light: [u8; 4], direction: Vec3) -> Vec4 {
    (ambient + (1.0 - ambient) * direction.z * direction.z * unpack(light).truncate()).extend(1.0)
}

fn gradient_color(colors: &[[u8; 4]; 3], [from, to]: [f32; 2], y: f32) -> Vec4 {
    unpack(colors[0]).lerp(unpack(colors[1]), saturate((y - from) / (to - from).max(1e-6)))
}

/// How much lies inside an edge that fades over `blur` each way, or else over a pixel.
fn edge_coverage(distance: f32, blur: f32, pixel: f32) -> f32 {
    let share = saturate(distance / pixel.max(2.0 * blur) + 0.5);
    if 2.0 * blur > pixel { share * share * (3.0 - 2.0 * share) } else { share }
}

struct GlyphShader<'a> {
    key: &'a GlyphPicture,
    spec: &'a Spec,
    source: Picture,
    source_size: Vec2,
    size: Vec2,
}

impl GlyphShader<'_> {
    /// As if the glyph were surrounded by empty ones.
    fn texel(&self, point: Vec2) -> Vec4 {
        let at = point / self.size * self.source_size;
        let past = (at - at.max(Vec2::splat(0.5)).min(self.source_size - 0.5)).abs();
        sample(&self.source, at) * (1.0 - past).max(Vec2::ZERO).element_product()
    }

    fn texel_length(&self) -> f32 {
        self.size.y / self.source_size.y
    }

    /// How far inside the outline a point is.
    fn distance(&self, point: Vec2) -> f32 {
        let texel = self.texel(point);
        let median = texel.x.min(texel.y).max(texel.x.max(texel.y).min(texel.z));
        let value =
            if self.spec.kind == Spec::MTSDF && self.key.prefers_true_distance { texel.w } else { median };
        (value - 0.5) * self.spec.range * self.texel_length()
    }

    fn ink(&self, point: Vec2) -> Vec4 {
        let (is_field, is_hard) = (self.spec.kind >= Spec::SDF, self.key.edge == EDGE_HARD);
        if !is_field || self.key.edge == EDGE_RAW {
            let texel = self.texel(point);
            return match (is_field, is_hard) {
                (true, _) => texel.with_w(texel.truncate().max_element()),
                (false, true) => texel * f32::from(texel.w >= 0.5) / texel.w.max(0.5),
                (false, false) => texel,
            };
        }
        let ([grow, thickness, blur], steps) =
            (self.key.band.map(Exact::get), Vec2::from(self.key.pixel.map(Exact::get)));
        let is_spread = !is_hard && steps.max_element() >= 1.5 * self.texel_length();
        let widest = (self.spec.range * self.texel_length() - 2.0 * grow).max(0.1 * self.texel_length());
        let pixel = if is_hard {
            1e-6
        } else {
            (steps.element_sum() / if is_spread { 4.0 } else { 2.0 }).min(widest)
        };
        let band = |shift: Vec2| {
            let inside = self.distance(point + shift * steps) + grow;
            let inner = if thickness > 0.0 { edge_coverage(inside - thickness, blur, pixel) } else { 0.0 };
            edge_coverage(inside, blur, pixel) - inner
        };
        let turned_grid =
            [[0.125, 0.375], [-0.375, 0.125], [-0.125, -0.375], [0.375, -0.125]].map(Vec2::from);
        let coverage =
            if is_spread { turned_grid.into_iter().map(band).sum::<f32>() / 4.0 } else { band(Vec2::ZERO) };
        Vec4::splat(if is_hard { f32::from(coverage >= 0.5) } else { coverage })
    }

    fn lit_color(&self, bevel: &Bevel, point: Vec2) -> Vec4 {
        let step = BEVEL_STEP * self.texel_length();
        let around = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|side| self.distance(point + side * step));
        let depth = saturate((around.iter().sum::<f32>() / 4.0 + self.key.band[0].get()) / bevel.width.get());
        let slope =
            Vec2::new(around[2] - around[0], around[3] - around[1]) / (2.0 * step) * 1.5 * (1.0 - depth);
        let (normal, direction) =
            (slope.extend(1.0).normalize(), Vec3::from(bevel.direction.map(Exact::get)));
        let strength = saturate(normal.dot(direction)) * direction.z;
        let highlight =
            saturate(normal.dot((direction + Vec3::Z).normalize())).powi(40) * normal.truncate().length();
        let light =
            bevel.ambient.get() + (1.0 - bevel.ambient.get()) * strength * unpack(bevel.colors[2]).truncate();
        let color = gradient_color(&bevel.colors, bevel.gradient.map(Exact::get), point.y);
        (color.truncate() * light + highlight * direction.z * color.w)
            .min(Vec3::splat(color.w))
            .extend(color.w)
    }

    fn picture(&self) -> Picture {
        let texel = self.size / Vec2::from(self.key.texels.map(|side| side as f32));
        bake(self.key.texels, |at| {
            let ink = self.ink(at * texel);
            match &self.key.bevel {
                Some(bevel) if ink.w > 0.0 => ink * self.lit_color(bevel, at * texel),
                _ => ink,
            }
        })
    }
}

fn toward_light(shared: &Vertex, point: Vec2) -> Vec3 {
    let [x, y, height, _] = shared.source;
    (Vec2::new(x, y) - point).extend(height).normalize()
}

/// The light is rounded upward, since a vertex's colour can only darken a picture.
fn bevel_of(shared: &Vertex, size: Vec2) -> Bevel {
    let nearest = Vec2::new(shared.source[0], shared.source[1]).max(Vec2::ZERO).min(size);
    let height = ((toward_light(shared, nearest).z * LIGHT_HEIGHTS).ceil() / LIGHT_HEIGHTS).min(1.0);
    let turn =
        Exact::rounded(toward_light(shared, size / 2.0).truncate().to_angle(), TAU / LIGHT_TURNS).get();
    Bevel {
        width: Exact::new(shared.radius[3]),
        direction: (Vec2::from_angle(turn) * (1.0 - height * height).sqrt())
            .extend(height)
            .to_array()
            .map(Exact::new),
        ambient: Exact::new(shared.size[2]),
        colors: shared.colors,
        gradient: if shared.colors[0] == shared.colors[1] {
            Default::default()
        } else {
            [0, 1].map(|end| Exact::rounded(shared.shape[end], 0.25))
        },
    }
}

impl Tessellator<'_> {
    /// How a glyph's picture is made for where it is now.
    fn glyph_picture(&self, shape: &Shape, spec: &Spec) -> GlyphPicture {
        let (shared, size) = (&shape.shared, shape.end - shape.start);
        let (is_field, edge) = (spec.kind >= Spec::SDF, shared.shape[2] as u8);
        let bevel =
            (is_field && shared.source[2] > 0.0 && shared.radius[3] > 0.0).then(|| bevel_of(shared, size));
        let size = size.to_array().map(|side| Exact::rounded(side.max(1.0 / 64.0), 1.0 / 64.0));
        let rounded_size = Vec2::from(size.map(Exact::get));
        let (pixel, texels) = if shape.is_snapped {
            (Vec2::ONE, rounded_size)
        } else if !is_field && edge != EDGE_HARD {
            (Vec2::ONE, spec.size.map(f32::from).into())
        } else {
            // Text that turns or recedes needs new pictures all the time, so those are fewer and smaller.
            let is_upright = is_axis_aligned(&shape.matrix);
            let pixel = pixel_at(&shape.target_from_point(), rounded_size / 2.0);
            let pixel = pixel.map(|side| stepped(side, if is_upright { 16.0 } else { 4.0 }));
            let (pixels, blur) = (rounded_size / pixel, shared.radius[2] / pixel.max_element());
            let most =
                if is_upright && bevel.is_none() { MOST_OVERSAMPLING } else { MOST_OVERSAMPLING / 2.0 };
            let oversampling = (OVERSAMPLED_SIDE / pixels.max_element()).ceil().min(most).min(3.0 / blur);
            (pixel, pixels * oversampling)
        };
        GlyphPicture {
            serial: self.list.entries.serial(shared.kinds[0]),
            size,
            pixel: pixel.to_array().map(Exact::new),
            texels: texels.to_array().map(|side| side.ceil().min(LARGEST_PICTURE).max(1.0) as u32),
            band: [0, 1, 2].map(|part| Exact::new(shared.radius[part])),
            edge,
            prefers_true_distance: shared.shape[3] != 0.0,
            bevel,
        }
    }

    pub(super) fn glyph(&mut self, shape: &Shape, has_brush: bool) {
        let (shared, size, entries) = (&shape.shared, shape.end - shape.start, self.list.entries);
        let (index, spec) = (shared.kinds[0], &self.tables.specs[shared.kinds[0] as usize]);
        let source_size = Vec2::from(spec.size.map(f32::from));
        let (picture, bevel) = if !has_brush && shape.is_snapped && size == source_size {
            let make = |_: &_| {
                let source = entries.picture(index);
                bake(source.size(), |at| sample(&source, at))
            };
            (self.textures.get(Key::PlainGlyph(entries.serial(index)), false, make), None)
        } else {
            let key = &self.glyph_picture(shape, spec);
            let size = key.size.map(Exact::get).into();
            let make = |_: &_| {
                GlyphShader { key, spec, source: entries.picture(index), source_size, size }.picture()
            };
            (self.textures.get(Key::Glyph(*key), false, make), key.bevel)
        };

        let gradient = [shared.shape[0], shared.shape[1]];
        let color = |point: Vec2| {
            if !has_brush {
                return unpack(shared.colors[0]);
            }
            let light = |direction| flat_light(shared.size[2], shared.colors[2], direction);
            let here = if shared.source[2] > 0.0 { light(toward_light(shared, point)) } else { Vec4::ONE };
            match bevel {
                Some(bevel) => (here / light(bevel.direction.map(Exact::get).into()).max(Vec4::splat(1e-3)))
                    .min(Vec4::ONE),
                None => gradient_color(&shared.colors, gradient, point.y) * here,
            }
        };
        let (texels, matrix) = (picture.size, shape.target_from_point());
        let margin = if shape.is_snapped { Vec2::ZERO } else { 0.5 * size / texels };
        let span = |axis: usize, points: [f32; 2]| Span {
            points,
            texels: points.map(|along| along * texels[axis] / size[axis]),
        };
        let (across, source) = (span(0, [-margin.x, size.x + margin.x]), Source::Picture(picture));
        let (mut top, bottom) = (-margin.y, size.y + margin.y);
        // The colour bends where its gradient starts and ends.
        let has_gradient = has_brush && bevel.is_none() && shared.colors[0] != shared.colors[1];
        let bends = if has_gradient { &gradient[..] } else { &[] };
        for end in bends.iter().map(|bend| bend.min(bottom)).chain([bottom]) {
            if end > top {
                self.patch(&Patch {
                    matrix: &matrix,
                    across,
                    down: span(1, [top, end]),
                    source: &source,
                    color: &color,
                    edges: &[],
                });
                top = end;
            }
        }
    }
}
