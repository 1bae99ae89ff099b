//! The fragment stage on the CPU, for making pictures. `fragment.wgsl` in `quoin-wgpu` is its twin.

use glam::{Mat3, Vec2, Vec4};
use quoin_formats::{Channels, Picture};

use super::textures::BORDER;

pub(super) fn saturate(value: f32) -> f32 {
    value.clamp(0.0, 1.0)
}

pub(super) fn unpack(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from)) * (1.0 / 255.0)
}

pub(super) fn pack(color: Vec4) -> [u8; 4] {
    (color * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}

/// A picture of this size inside its border. `shade` is given each texel's centre, from the corner inside the border.
pub(super) fn bake(size: [u32; 2], shade: impl Fn(Vec2) -> Vec4) -> Picture {
    let [width, height] = size.map(|side| side + 2 * BORDER);
    let mut picture = Picture::blank([width, height], Channels::Four);
    for (y, row) in picture.pixels_mut().as_chunks_mut::<4>().0.chunks_mut(width as usize).enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            *texel = pack(shade(Vec2::new(x as f32, y as f32) + 0.5 - BORDER as f32));
        }
    }
    picture
}

/// Filters a picture at a place in texels. Its edge stands in for all beyond, and one channel fills all four.
#[inline]
pub(super) fn sample(picture: &Picture, at: Vec2) -> Vec4 {
    let [width, height] = picture.size().map(|side| side as usize);
    let last = Vec2::new(width as f32, height as f32) - 1.0;
    let at = (at - 0.5).max(Vec2::ZERO).min(last);
    let (left, top) = (at.x as usize, at.y as usize);
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
    let texel = |x: usize, y: usize| match picture.channels() {
        Channels::One => Vec4::splat(picture.pixels()[y * width + x].into()),
        Channels::Four => Vec4::from(picture.pixels().as_chunks::<4>().0[y * width + x].map(f32::from)),
    };
    let row = |y| texel(left, y).lerp(texel(right, y), at.x - left as f32);
    row(top).lerp(row(bottom), at.y - top as f32) * (1.0 / 255.0)
}

/// How long a pixel is along each axis of a shape, at a point of that.
pub(super) fn pixel_at(target_from_shape: &Mat3, point: Vec2) -> Vec2 {
    let at = *target_from_shape * point.extend(1.0);
    let step = |axis: glam::Vec3| (axis.truncate() * at.z - at.truncate() * axis.z) / (at.z * at.z);
    let (across, down) = (step(target_from_shape.x_axis), step(target_from_shape.y_axis));
    let pixel = Vec2::new(down.length(), across.length()) / across.perp_dot(down).abs();
    // This also stands in for what is not a number, as for a shape that is seen edge on.
    pixel.min(Vec2::splat(1e4)).max(Vec2::splat(1e-3))
}

/// Radii run clockwise from the top left.
fn corner_radius(from_centre: Vec2, radius: [f32; 4]) -> f32 {
    radius[[[0, 1], [3, 2]][usize::from(from_centre.y > 0.0)][usize::from(from_centre.x > 0.0)]]
}

/// How much of a pixel a rounded box covers.
pub(super) fn box_coverage(point: Vec2, size: Vec2, radius: [f32; 4], pixel: Vec2) -> f32 {
    let from_centre = point - size / 2.0;
    let bend = corner_radius(from_centre, radius);
    let past = from_centre.abs() - size / 2.0 + bend;
    if bend > 0.0 && past.min_element() > 0.0 {
        let reach = past.length();
        return saturate((bend - reach) * reach / (past * pixel).length().max(1e-9) + 0.5);
    }
    let edges = (size / 2.0 - from_centre.abs()) / pixel + 0.5;
    edges.min(size / pixel).map(saturate).element_product()
}

/// The share of a normal distribution that lies below so many standard deviations.
fn normal_below(deviations: f32) -> f32 {
    let t = deviations.clamp(-5.0, 5.0);
    1.0 / (1.0 + (-t * (1.5976 + 0.070_566 * t * t)).exp())
}

pub(super) fn shadow_coverage(point: Vec2, size: Vec2, radius: [f32; 4], deviation: f32) -> f32 {
    let below = |length: f32| normal_below(length / deviation);
    let half = size / 2.0;
    let from_centre = (point - half).abs();
    let whole = ((half - from_centre).map(below) - (-half - from_centre).map(below)).element_product();
    let bend = corner_radius(point - half, radius);
    let past = (from_centre - half + bend).max(Vec2::ZERO);
    let square = below(bend - past.x) * below(bend - past.y);
    whole * saturate(below(bend - past.length()) / square.max(1e-5))
}
