//! Signed distance fields, of polygons that have been merged.
//!
//! Each edge touches only the texels within range of it, eight at a time, and one pass along the rows
//! gives the sign. Testing every texel against every edge gives the same field far more slowly.

mod coloring;
mod multi;
mod repair;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use quoin_formats::{Channels, Picture};

pub(crate) use self::multi::multichannel;
use crate::polygons::{Point, Polygons};

const LANES: usize = 8;

/// A field whose values span `range` texels, a half at the edge.
pub(crate) fn single(polygons: &Polygons, size: [u32; 2], range: f32) -> Picture {
    shaded(polygons, size, range / 2.0, |distance| quantise(distance, range))
}

/// A picture of what `shade` makes of each texel's distance, which is exact as far as `reach`.
pub(crate) fn shaded(polygons: &Polygons, size: [u32; 2], reach: f32, shade: impl Fn(f32) -> u8) -> Picture {
    let grid = Grid::new(size);
    let distances = grid.distances(polygons, reach);
    let mut picture = Picture::blank(size, Channels::One);
    dispatch!(Level::new(), _simd => {
        for (texels, distances) in picture.pixels_mut().chunks_exact_mut(grid.width).zip(distances.chunks_exact(grid.stride)) {
            texels.iter_mut().zip(distances).for_each(|(texel, distance)| *texel = shade(*distance));
        }
    });
    picture
}

/// How far inside each texel is, row by row, exact as far as `reach`.
pub(crate) fn distances(polygons: &Polygons, size: [u32; 2], reach: f32) -> Vec<f32> {
    let grid = Grid::new(size);
    grid.distances(polygons, reach)
        .chunks_exact(grid.stride)
        .flat_map(|row| &row[..grid.width])
        .copied()
        .collect()
}

#[inline(always)]
fn quantise(distance: f32, range: f32) -> u8 {
    (distance * (255.0 / range) + 128.0) as u8
}

/// Texels in rows that are padded, so that eight can be taken from anywhere.
#[derive(Clone, Copy)]
struct Grid {
    width: usize,
    height: usize,
    stride: usize,
}

impl Grid {
    fn new([width, height]: [u32; 2]) -> Self {
        Self { width: width as usize, height: height as usize, stride: width as usize + LANES }
    }

    fn len(self) -> usize {
        self.stride * self.height
    }

    fn distances(self, polygons: &Polygons, reach: f32) -> Vec<f32> {
        let mut squared = vec![reach * reach; self.len()];
        let signs = self.signs(polygons);
        dispatch!(Level::new(), simd => {
            for edge in polygons.edges() {
                self.visit(simd, edge, reach, #[inline(always)] |at, gap, _| {
                    gap.min(f32x8::from_slice(simd, &squared[at.clone()])).store_slice(&mut squared[at]);
                });
            }
            squared.iter_mut().zip(&signs).for_each(|(squared, sign)| *squared = squared.sqrt() * f32::from(*sign));
        });
        squared
    }

    /// Gives `take` the texels near an edge, eight at a time, with their squared distance from the edge
    /// and their signed distance from its line.
    #[inline(always)]
    fn visit<S: Simd>(
        self,
        simd: S,
        [from, to]: [Point; 2],
        reach: f32,
        mut take: impl FnMut(Range<usize>, f32x8<S>, f32x8<S>),
    ) {
        let length = from.distance(to);
        if length < 1e-6 {
            return;
        }
        let unit = (to - from) / length;
        let (low, high) = (from.min(to) - reach + 0.5, from.max(to) + reach + 0.5);
        let centres = f32x8::from_fn(simd, |lane| lane as f32 + 0.5 - from.x);
        let (left, right) = (low.x as usize, (high.x as usize).min(self.width));
        // A long slanting edge is near only a band of its bounds.
        let band = (right.saturating_sub(left) > 2 * LANES && unit.y.abs() > 0.05)
            .then(|| (unit.x / unit.y, reach / unit.y.abs()));
        for y in low.y as usize..(high.y as usize).min(self.height) {
            let down = y as f32 + 0.5 - from.y;
            let (mut x, end) = band.map_or((left, right), |(slope, half)| {
                let middle = from.x + down * slope + 0.5;
                (left.max((middle - half) as usize), right.min((middle + half) as usize))
            });
            while x < end {
                let across = centres + x as f32;
                let (along, side) = (across * unit.x + down * unit.y, across * -unit.y + down * unit.x);
                let past = along - along.max(0.0).min(length);
                let at = y * self.stride + x;
                take(at..at + LANES, side * side + past * past, side);
                x += LANES;
            }
        }
    }

    /// 1 for each texel whose centre is inside, and -1 for the others.
    fn signs(self, polygons: &Polygons) -> Vec<i8> {
        let mut signs = vec![1_i8; self.len()];
        crossings(polygons, Point::splat(0.5), 1.0, self.height, |x, y| {
            signs[y * self.stride + x.min(self.width)] *= -1
        });
        for row in signs.chunks_exact_mut(self.stride) {
            let mut sign = -1;
            for flip in &mut row[..self.width] {
                sign *= *flip;
                *flip = sign;
            }
        }
        signs
    }
}

/// For samples at `first` and every `1 / density` from it, gives `cross` the column and row of the
/// first sample past each edge that a row meets.
fn crossings(
    polygons: &Polygons,
    first: Point,
    density: f32,
    rows: usize,
    mut cross: impl FnMut(usize, usize),
) {
    // Truncation stands in for `ceil`, which is a call where SSE4 is not assumed.
    let after = |coordinate: f32| (coordinate + 1.0) as usize;
    for edge in polygons.edges() {
        let [from, to] = edge.map(|point| (point - first) * density);
        for row in after(from.y.min(to.y))..after(from.y.max(to.y)).min(rows) {
            let share = ((row as f32 - from.y) / (to.y - from.y)).clamp(0.0, 1.0);
            cross(after(from.x + (to.x - from.x) * share), row);
        }
    }
}
