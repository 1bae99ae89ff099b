//! Error correction for fields of three channels.
//!
//! Between two texels whose channels come from different edges, the median of the blended channels can
//! be far from any true distance. Making a texel's channels equal cures that, and rounds any corner
//! that it was holding. So near the outline, each such change is drawn as a GPU would draw it, compared
//! with the true shape, and kept only if fewer samples come out wrong.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use super::{crossings, multi::Texel};
use crate::polygons::{Point, Polygons};

/// A cell, the square between four texels' centres, is judged at this many samples a side.
const SAMPLES: usize = 8;
/// Wrong samples in a cell that are put down to curvature, and left.
const TOLERATED: u32 = 1;
/// Texels nearer the outline than this are left to the comparison with the true shape.
const NEAR: f32 = 1.0;

fn median([red, green, blue, _]: Texel) -> f32 {
    red.min(green).max(red.max(green).min(blue))
}

pub(super) fn repair(texels: &mut [Texel], [width, height]: [usize; 2], reach: f32, polygons: &Polygons) {
    for texel in texels.iter_mut() {
        // A sound median has the true sign, and is no farther than the true distance.
        let (median, exact) = (median(*texel), texel[3]);
        if median * exact < 0.0 || median.abs() > exact.abs() + 0.05 {
            *texel = [exact; 4];
        }
    }
    if width > 1 && height > 1 {
        flatten_far_clashes(texels, [width, height]);
        let mut field = Field { truth: truth(polygons, [width, height]), texels, width, height, reach };
        dispatch!(Level::new(), simd => field.improve(simd));
    }
}

/// Away from the outline nothing has to stay sharp, but outlines and glows read the median there too.
fn flatten_far_clashes(texels: &mut [Texel], [width, height]: [usize; 2]) {
    for at in (0..height - 1).flat_map(|y| y * width..(y + 1) * width - 1) {
        for (a, b, length) in
            [(at, at + 1, 1.0), (at, at + width, 1.0), (at, at + width + 1, 1.42), (at + 1, at + width, 1.42)]
        {
            let (first, second) = (texels[a], texels[b]);
            let between = median(std::array::from_fn(|channel| first[channel] + second[channel]));
            // A distance changes no faster than the place does.
            if (between - median(first) - median(second)).abs() > 1.02 * length {
                let far = if first[3].abs() > second[3].abs() { a } else { b };
                if texels[far][3].abs() > NEAR {
                    texels[far] = [texels[far][3]; 4];
                }
            }
        }
    }
}

/// For each cell, by its top left texel, a bit for each sample that is inside the polygons.
fn truth(polygons: &Polygons, [width, height]: [usize; 2]) -> Vec<u64> {
    const LAST_COLUMN: u64 = 0x8080_8080_8080_8080;
    let mut cells = vec![0_u64; width * height];
    let first = Point::splat(0.5 + 0.5 / SAMPLES as f32);
    crossings(polygons, first, SAMPLES as f32, SAMPLES * height, |x, y| {
        if x / SAMPLES < width {
            cells[y / SAMPLES * width + x / SAMPLES] ^=
                u64::from(0xff_u8 << (x % SAMPLES)) << (y % SAMPLES * SAMPLES);
        }
    });
    for row in cells.chunks_exact_mut(width) {
        (1..width).for_each(|x| row[x] ^= ((row[x - 1] & LAST_COLUMN) >> 7) * 0xff);
    }
    cells
}

struct Field<'a> {
    texels: &'a mut [Texel],
    truth: Vec<u64>,
    width: usize,
    height: usize,
    /// The greatest distance that a texel holds.
    reach: f32,
}

impl Field<'_> {
    #[inline(always)]
    fn improve<S: Simd>(&mut self, simd: S) {
        let mut costs = vec![0; self.texels.len()];
        for y in 0..self.height - 1 {
            for cell in y * self.width..(y + 1) * self.width - 1 {
                costs[cell] = self.cost(simd, cell);
            }
        }
        let mut suspects: Vec<_> =
            (0..costs.len()).filter(|cell| costs[*cell] > TOLERATED * TOLERATED).collect();
        // Every change lowers the total cost, so this ends.
        while let Some(cell) = suspects.pop() {
            for at in [cell, cell + 1, cell + self.width, cell + self.width + 1] {
                if costs[cell] > TOLERATED * TOLERATED && self.improve_texel(simd, at, &mut costs) {
                    suspects.extend(self.cells_around(at).into_iter().flatten());
                }
            }
        }
    }

    #[inline(always)]
    fn cells_around(&self, at: usize) -> [Option<usize>; 4] {
        let (x, y) = (at % self.width, at / self.width);
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[left, up]| {
            let (x, y) = (x.checked_sub(left)?, y.checked_sub(up)?);
            (x + 1 < self.width && y + 1 < self.height).then_some(y * self.width + x)
        })
    }

    /// Tries other values for the channels that are not the median, and returns whether any was better.
    #[inline(always)]
    fn improve_texel<S: Simd>(&mut self, simd: S, at: usize, costs: &mut [u32]) -> bool {
        let (original, cells) = (self.texels[at], self.cells_around(at));
        let (middle, exact) = (median(original), original[3]);
        let mut candidates = [original; 11];
        (candidates[0], candidates[1]) = ([exact; 4], [middle, middle, middle, exact]);
        for channel in 0..3 {
            let gap = original[channel] - middle;
            for (index, share) in [0.0, 0.5, 2.0].into_iter().enumerate() {
                candidates[2 + 3 * channel + index][channel] =
                    (middle + gap * share).clamp(-self.reach, self.reach);
            }
        }
        let mut best = (cells.iter().flatten().map(|cell| costs[*cell]).sum::<u32>(), original);
        for candidate in candidates {
            if candidate != original {
                self.texels[at] = candidate;
                let mut total = 0;
                for cell in cells.into_iter().flatten() {
                    total += if total < best.0 { self.cost(simd, cell) } else { 0 };
                }
                best = if total < best.0 { (total, candidate) } else { best };
            }
        }
        self.texels[at] = best.1;
        for cell in cells.into_iter().flatten().filter(|_| best.1 != original) {
            costs[cell] = self.cost(simd, cell);
        }
        best.1 != original
    }

    /// Grows faster than the count of wrong samples, since one blot shows more than a thin, even error.
    #[inline(always)]
    fn cost<S: Simd>(&self, simd: S, cell: usize) -> u32 {
        let wrong = (self.drawn(simd, cell) ^ self.truth[cell]).count_ones();
        // A speck that touches no edge shows most of all.
        wrong * wrong * if self.truth[cell] == 0 || self.truth[cell] == u64::MAX { 8 } else { 1 }
    }

    /// A bit for each sample of a cell where the median of the blended channels is inside.
    #[inline(always)]
    fn drawn<S: Simd>(&self, simd: S, cell: usize) -> u64 {
        let corners = [cell, cell + 1, cell + self.width, cell + self.width + 1].map(|at| self.texels[at]);
        let shares = f32x8::from_fn(simd, |lane| (lane as f32 + 0.5) / SAMPLES as f32);
        let mut inside = [0_u64; 3];
        for (channel, inside) in inside.iter_mut().enumerate() {
            let [a, b, c, d] = corners.map(|texel| texel[channel]);
            if a.min(b).min(c.min(d)) > 0.0 {
                *inside = u64::MAX;
            } else if a.max(b).max(c.max(d)) > 0.0 {
                let top = shares * (b - a) + a;
                let change = shares * (d - c) + c - top;
                for row in 0..SAMPLES {
                    *inside |=
                        (change * ((row as f32 + 0.5) / SAMPLES as f32) + top).simd_gt(0.0).to_bitmask()
                            << (row * SAMPLES);
                }
            }
        }
        inside[0] & inside[1] | inside[2] & (inside[0] | inside[1])
    }
}
