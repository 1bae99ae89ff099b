//! Signed distance fields.
//!
//! Each edge touches only the texels within range of it, eight at a time, and one pass along the rows
//! gives the sign. Testing every texel against every edge gives the same field far more slowly.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use quoin_formats::{Channels, Picture};

use crate::outline::{Point, Polygons};

const LANES: usize = 8;

/// A field whose values span `range` texels, a half at the edge. The polygons must not overlap.
pub(crate) fn signed_distance(polygons: &Polygons, size: [u32; 2], range: f32) -> Picture {
    let [width, height] = size.map(|side| side as usize);
    let (reach, stride) = (range / 2.0, width + LANES);
    let mut squared = vec![reach * reach; stride * height];
    dispatch!(Level::new(), simd => {
        for edge in polygons.edges() {
            approach(simd, edge, reach, [width, height], &mut squared);
        }
    });

    let inside = inside(polygons, [width, height]);
    let mut picture = Picture::blank(size, Channels::One);
    let rows = picture.pixels_mut().chunks_exact_mut(width).zip(inside.chunks_exact(width));
    for ((texels, inside), squared) in rows.zip(squared.chunks_exact(stride)) {
        for ((texel, inside), squared) in texels.iter_mut().zip(inside).zip(squared) {
            let distance = if *inside { squared.sqrt() } else { -squared.sqrt() };
            *texel = (distance * (255.0 / range) + 128.0) as u8;
        }
    }
    picture
}

/// Lowers the squared distance of each texel near one edge.
#[inline(always)]
fn approach<S: Simd>(
    simd: S,
    [from, to]: [Point; 2],
    reach: f32,
    [width, height]: [usize; 2],
    squared: &mut [f32],
) {
    let along = to - from;
    let inverse = along.length_squared().max(1e-12).recip();
    let (low, high) = (from.min(to) - reach + 0.5, from.max(to) + reach + 0.5);
    let centres = f32x8::from_fn(simd, |lane| lane as f32 + 0.5 - from.x);
    for y in low.y as usize..(high.y as usize).min(height) {
        let row = &mut squared[y * (width + LANES)..][..width + LANES];
        let down = y as f32 + 0.5 - from.y;
        for x in (low.x as usize..(high.x as usize).min(width)).step_by(LANES) {
            let right = centres + x as f32;
            let t = ((right * along.x + down * along.y) * inverse).max(0.0).min(1.0);
            let (gap_x, gap_y) = (right - t * along.x, t * along.y - down);
            let texels = &mut row[x..x + LANES];
            (gap_x * gap_x + gap_y * gap_y).min(f32x8::from_slice(simd, texels)).store_slice(texels);
        }
    }
}

/// Whether each texel's centre has a winding other than zero.
fn inside(polygons: &Polygons, [width, height]: [usize; 2]) -> Vec<bool> {
    let mut steps = vec![0_i16; width * height];
    for [from, to] in polygons.edges() {
        let (direction, top, bottom) = if from.y < to.y { (1, from, to) } else { (-1, to, from) };
        let first_below = |y: f32| (y - 0.5).ceil() as usize;
        for y in first_below(top.y)..first_below(bottom.y).min(height) {
            let x = top.x + (bottom.x - top.x) * (y as f32 + 0.5 - top.y) / (bottom.y - top.y);
            if let Some(step) = steps[y * width..][..width].get_mut((x + 0.5) as usize) {
                *step = step.wrapping_add(direction);
            }
        }
    }
    let rows = steps.chunks_exact(width).flat_map(|row| {
        row.iter().scan(0_i16, |winding, step| {
            *winding = winding.wrapping_add(*step);
            Some(*winding != 0)
        })
    });
    rows.collect()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    fn slow_distance(original: &Polygons, merged: &Polygons, at: Point) -> f32 {
        let gaps = merged.edges().map(|[from, to]| {
            let t = ((at - from).dot(to - from) / (to - from).length_squared()).clamp(0.0, 1.0);
            at.distance(from.lerp(to, t))
        });
        let turns: f32 = original.edges().map(|[from, to]| (from - at).angle_to(to - at)).sum();
        gaps.fold(f32::INFINITY, f32::min) * if turns.abs() > 3.0 { 1.0 } else { -1.0 }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn matches_testing_every_texel_against_every_edge(
            contours in vec(vec((0.0_f32..21.0, 0.0_f32..17.0), 3..7), 1..4),
        ) {
            let polygons = Polygons::from_contours(&contours);
            let merged = polygons.merged();
            let field = signed_distance(&merged, [21, 17], 6.0);
            for (x, y) in (0..21).flat_map(|x| (0..17).map(move |y| (x, y))) {
                let exact = slow_distance(&polygons, &merged, Point::new(x as f32, y as f32) + 0.5);
                let stored = (f32::from(field.pixel(x, y)[0]) / 255.0 - 0.5) * 6.0;
                prop_assert!((stored - exact.clamp(-3.0, 3.0)).abs() < 0.02, "{x}, {y}: {stored} for {exact}");
            }
        }
    }

    #[test]
    fn overlapping_contours_leave_no_seam() {
        let square = |left: f32| vec![(left, 1.0), (left + 10.0, 1.0), (left + 10.0, 11.0), (left, 11.0)];
        let field =
            signed_distance(&Polygons::from_contours(&[square(1.0), square(8.0)]).merged(), [20, 12], 4.0);
        assert!((4..15).all(|x| field.pixel(x, 6) == [255]));
    }
}
