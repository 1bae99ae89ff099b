//! A glyph's colour at any point. `glyph.wgsl` in `quoin-wgpu` is its twin, and says what a vertex's fields mean.

use glam::{Vec2, Vec3, Vec4};
use quoin_formats::Picture;

use super::shading::{sample, saturate, unpack};
use crate::{gpu::Spec, plain::Vertex};

pub(super) const EDGE_HARD: f32 = 1.0;
const EDGE_RAW: f32 = 2.0;
const BEVEL_STEP: f32 = 0.75;

pub(super) fn gradient_color(shared: &Vertex, point: Vec2) -> Vec4 {
    let [from, to, ..] = shared.shape;
    unpack(shared.colors[0])
        .lerp(unpack(shared.colors[1]), saturate((point.y - from) / (to - from).max(1e-6)))
}

pub(super) fn has_light(shared: &Vertex) -> bool {
    shared.source[2] > 0.0
}

pub(super) fn toward_light(shared: &Vertex, point: Vec2) -> Vec3 {
    let [x, y, height, _] = shared.source;
    (Vec2::new(x, y) - point).extend(height).normalize()
}

/// What the colour of a surface is multiplied by.
pub(super) fn light_on(shared: &Vertex, normal: Vec3, direction: Vec3) -> Vec4 {
    let (ambient, strength) = (shared.size[2], saturate(normal.dot(direction)) * direction.z);
    (ambient + (1.0 - ambient) * strength * unpack(shared.colors[2]).truncate()).extend(1.0)
}

/// How much lies inside an edge that fades over `blur` each way, or else over a pixel.
fn edge_coverage(distance: f32, blur: f32, pixel: f32) -> f32 {
    let share = saturate(distance / pixel.max(2.0 * blur) + 0.5);
    if 2.0 * blur > pixel { share * share * (3.0 - 2.0 * share) } else { share }
}

pub(super) struct GlyphShader<'a> {
    shared: &'a Vertex,
    spec: &'a Spec,
    source: Picture,
    source_size: Vec2,
    /// A texel's width and height in the shape's units.
    texel: Vec2,
}

impl<'a> GlyphShader<'a> {
    pub(super) fn new(shared: &'a Vertex, spec: &'a Spec, source: Picture) -> Self {
        let source_size = Vec2::from(spec.size.map(f32::from));
        Self {
            shared,
            spec,
            source,
            source_size,
            texel: Vec2::new(shared.size[0], shared.size[1]) / source_size,
        }
    }

    /// As if the glyph were surrounded by empty ones.
    #[inline]
    fn value(&self, point: Vec2) -> Vec4 {
        let at = point / self.texel;
        let past = (at - at.max(Vec2::splat(0.5)).min(self.source_size - 0.5)).abs();
        sample(&self.source, at) * (1.0 - past).max(Vec2::ZERO).element_product()
    }

    /// How far inside the outline a point is.
    #[inline]
    fn distance(&self, point: Vec2) -> f32 {
        let value = self.value(point);
        let median = value.x.min(value.y).max(value.x.max(value.y).min(value.z));
        let is_true = self.spec.kind == Spec::MTSDF && self.shared.shape[3] != 0.0;
        (if is_true { value.w } else { median } - 0.5) * self.spec.range * self.texel.y
    }

    /// `steps` lead to the next pixels across and down.
    pub(super) fn ink(&self, point: Vec2, steps: [Vec2; 2]) -> Vec4 {
        let (is_field, is_hard) = (self.spec.kind >= Spec::SDF, self.shared.shape[2] == EDGE_HARD);
        if !is_field || self.shared.shape[2] == EDGE_RAW {
            let value = self.value(point);
            return match (is_field, is_hard) {
                (true, _) => value.with_w(value.truncate().max_element()),
                (false, true) => value * f32::from(value.w >= 0.5) / value.w.max(0.5),
                (false, false) => value,
            };
        }
        let ([grow, thickness, blur, _], lengths) = (self.shared.radius, Vec2::from(steps.map(Vec2::length)));
        let is_spread = !is_hard && lengths.max_element() >= 1.5 * self.texel.y;
        let widest = (self.spec.range * self.texel.y - 2.0 * grow).max(0.1 * self.texel.y);
        let pixel = if is_hard {
            1e-6
        } else {
            (lengths.element_sum() / if is_spread { 4.0 } else { 2.0 }).min(widest)
        };
        let band = |[across, down]: [f32; 2]| {
            let inside = self.distance(point + across * steps[0] + down * steps[1]) + grow;
            let inner = if thickness > 0.0 { edge_coverage(inside - thickness, blur, pixel) } else { 0.0 };
            edge_coverage(inside, blur, pixel) - inner
        };
        let turned_grid = [[0.125, 0.375], [-0.375, 0.125], [-0.125, -0.375], [0.375, -0.125]];
        let coverage =
            if is_spread { turned_grid.into_iter().map(band).sum::<f32>() / 4.0 } else { band([0.0; 2]) };
        Vec4::splat(if is_hard { f32::from(coverage >= 0.5) } else { coverage })
    }

    /// The colour under a light from this direction, which a bevel turns toward or away from.
    pub(super) fn lit_color(&self, point: Vec2, direction: Vec3) -> Vec4 {
        let ([grow, _, _, bevel], step) = (self.shared.radius, BEVEL_STEP * self.texel.y);
        let mut normal = Vec3::Z;
        if bevel > 0.0 {
            let around =
                [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|side| self.distance(point + side * step));
            let depth = saturate((around.iter().sum::<f32>() / 4.0 + grow) / bevel);
            let slope =
                Vec2::new(around[2] - around[0], around[3] - around[1]) / (2.0 * step) * 1.5 * (1.0 - depth);
            normal = slope.extend(1.0).normalize();
        }
        let highlight =
            saturate(normal.dot((direction + Vec3::Z).normalize())).powi(40) * normal.truncate().length();
        let color = gradient_color(self.shared, point) * light_on(self.shared, normal, direction);
        (color + highlight * direction.z * color.w).min(Vec4::splat(color.w))
    }
}
