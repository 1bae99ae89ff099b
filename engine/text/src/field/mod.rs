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

/// A coordinate rounded down, or 0 if it is negative. A cast straight to `usize` takes several times as long.
#[inline(always)]
fn whole(coordinate: f32) -> usize {
    coordinate as u32 as usize
}

#[inline(always)]
fn quantise(distance: f32, range: f32) -> u8 {
    // Adding this leaves the nearest whole number in the low bits, which unlike a cast is done for many at once.
    const SHIFT: f32 = (1 << 23) as f32;
    ((distance * (255.0 / range) + 127.5).clamp(0.0, 255.0) + SHIFT).to_bits() as u8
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
        let (left, right) = (whole(low.x), whole(high.x).min(self.width));
        // A long slanting edge is near only a band of its bounds.
        let band = (right.saturating_sub(left) > 2 * LANES && unit.y.abs() > 0.05)
            .then(|| (unit.x / unit.y, reach / unit.y.abs()));
        for y in whole(low.y)..whole(high.y).min(self.height) {
            let down = y as i32 as f32 + 0.5 - from.y;
            let (mut x, end) = band.map_or((left, right), |(slope, half)| {
                let middle = from.x + down * slope + 0.5;
                (left.max(whole(middle - half)), right.min(whole(middle + half)))
            });
            while x < end {
                let across = centres + x as i32 as f32;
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
        const ONES: u64 = 0x0101_0101_0101_0101;
        let mut flips = vec![0_u8; self.len().next_multiple_of(LANES)];
        crossings(polygons, Point::splat(0.5), 1.0, self.height, |x, y| {
            flips[y * self.stride + x.min(self.width)] ^= 1
        });
        // Every row is crossed an even number of times, so one pass serves them all. It sums eight texels at once.
        let mut carried = 0;
        for eight in flips.as_chunks_mut().0 {
            let inside = (u64::from_le_bytes(*eight).wrapping_mul(ONES) ^ carried) & ONES;
            carried = (inside >> 56) * ONES;
            *eight = (!(inside * 0xfe)).to_le_bytes();
        }
        flips.into_iter().map(u8::cast_signed).collect()
    }
}

/// For samples at `first` and every `1 / density` from it, gives `cross` the column and row of the
/// first sample past each edge that a row meets.
#[inline(always)]
fn crossings(
    polygons: &Polygons,
    first: Point,
    density: f32,
    rows: usize,
    mut cross: impl FnMut(usize, usize),
) {
    // Truncation stands in for `ceil`, which is a call where SSE4 is not assumed.
    let after = |coordinate: f32| whole(coordinate + 1.0);
    for (points, _) in polygons.contours() {
        let mut from = (points[points.len() - 1] - first) * density;
        let mut from_row = after(from.y).min(rows);
        for point in points {
            let to = (*point - first) * density;
            let to_row = after(to.y).min(rows);
            let (slope, left, right) =
                ((to.x - from.x) / (to.y - from.y), from.x.min(to.x), from.x.max(to.x));
            for row in from_row.min(to_row)..from_row.max(to_row) {
                cross(after((from.x + (row as i32 as f32 - from.y) * slope).max(left).min(right)), row);
            }
            (from, from_row) = (to, to_row);
        }
    }
}
