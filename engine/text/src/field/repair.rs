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

/// What a wrong sample that is clear of the edge costs, where one beside it costs 1.
const BLOT: u32 = 128;
/// A cell that costs more than a row of wrong samples is a flaw that can be seen.
const FLAW: u32 = (SAMPLES * SAMPLES) as u32;
/// Far from the edge, a median this near zero may hide a speck between the samples.
const MARGIN: f32 = 0.12;
/// What is added to channels, in texels, to be rid of such a sample.
const NUDGES: [f32; 10] = [-2.4, -1.2, -0.6, -0.25, -0.08, 0.08, 0.25, 0.6, 1.2, 2.4];
/// How far from the true distance that may take the median.
const BEND: f32 = 0.5;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

fn median([red, green, blue, _]: Texel) -> f32 {
    red.min(green).max(red.max(green).min(blue))
}

/// Returns the cost of the cells that are still flawed: 0 if none is.
pub(super) fn repair(
    texels: &mut [Texel],
    [width, height]: [usize; 2],
    reach: f32,
    polygons: &Polygons,
) -> u32 {
    for texel in texels.iter_mut() {
        // A sound median has the true sign, and is no farther than the true distance.
        let (median, exact) = (median(*texel), texel[3]);
        if median * exact < 0.0 && (median - exact).abs() > 0.05 || median.abs() > exact.abs() + 0.05 {
            *texel = [exact; 4];
        }
    }
    if width < 2 || height < 2 {
        return 0;
    }
    flatten_far_clashes(texels, [width, height]);
    let truth = truth(polygons, [width, height]);
    let [clear, far] = clear_of_the_edge(&truth, width);
    let mut field = Field { clear, far, truth, texels, width, height, reach };
    dispatch!(Level::new(), simd => field.improve(simd))
}

/// Away from the outline nothing has to stay sharp, but outlines and glows read the median there too.
fn flatten_far_clashes(texels: &mut [Texel], [width, height]: [usize; 2]) {
    for at in (0..height - 1).flat_map(|y| y * width..(y + 1) * width - 1) {
        let corners = [at, at + 1, at + width, at + width + 1];
        // Where no channel changes faster than a distance does, nor does their median.
        let [a, b, c, d] = [texels[at], texels[at + 1], texels[at + width], texels[at + width + 1]];
        let spread = |channel: usize| (a[channel] - d[channel]).abs().max((b[channel] - c[channel]).abs());
        if spread(0).max(spread(1)).max(spread(2)) <= 1.42
            && (0..3).all(|channel| {
                (a[channel] - b[channel]).abs() <= 1.02 && (a[channel] - c[channel]).abs() <= 1.02
            })
        {
            continue;
        }
        for (a, b, length) in [(0, 1, 1.0), (0, 2, 1.0), (0, 3, 1.42), (1, 2, 1.42)] {
            let (a, b) = (corners[a], corners[b]);
            let (first, second) = (texels[a], texels[b]);
            let between = median(std::array::from_fn(|channel| first[channel] + second[channel]));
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

/// The samples that are more than two steps from any on the other side of the edge, and more than three.
fn clear_of_the_edge(truth: &[u64], width: usize) -> [Vec<u64>; 2] {
    let grow = |cells: &[u64]| {
        let mut grown: Vec<_> = cells
            .iter()
            .map(|cell| cell | cell << 1 & !FIRST_COLUMN | cell >> 1 & !LAST_COLUMN | cell << 8 | cell >> 8)
            .collect();
        grown[1..].iter_mut().zip(cells).for_each(|(own, left)| *own |= left >> 7 & FIRST_COLUMN);
        grown.iter_mut().zip(&cells[1..]).for_each(|(own, right)| *own |= right << 7 & LAST_COLUMN);
        grown[width..].iter_mut().zip(cells).for_each(|(own, above)| *own |= above >> 56);
        grown.iter_mut().zip(&cells[width..]).for_each(|(own, below)| *own |= below << 56);
        grown
    };
    let inverse = |cells: &[u64]| cells.iter().map(|cell| !cell).collect::<Vec<_>>();
    let touching: Vec<_> = grow(truth)
        .into_iter()
        .zip(grow(&inverse(truth)))
        .map(|(inside, outside)| inside & outside)
        .collect();
    let near = grow(&touching);
    [inverse(&near), inverse(&grow(&near))]
}

struct Field<'a> {
    texels: &'a mut [Texel],
    truth: Vec<u64>,
    clear: Vec<u64>,
    far: Vec<u64>,
    width: usize,
    height: usize,
    /// The greatest distance that a texel holds.
    reach: f32,
}

impl Field<'_> {
    #[inline(always)]
    fn improve<S: Simd>(&mut self, simd: S) -> u32 {
        let mut costs = vec![0; self.texels.len()];
        for (y, row) in costs.chunks_exact_mut(self.width).enumerate().take(self.height - 1) {
            for (x, cost) in row[..self.width - 1].iter_mut().enumerate() {
                *cost = self.cost(simd, y * self.width + x);
            }
        }
        let is_suspect = |cost: u32| cost > TOLERATED * TOLERATED;
        let (mut waiting, mut is_waiting) = (Vec::new(), vec![false; costs.len()]);
        let mut suspects: Vec<_> = (0..costs.len()).filter(|cell| is_suspect(costs[*cell])).collect();
        // Every change lowers the total cost, so this ends.
        while !suspects.is_empty() {
            let corners = suspects
                .drain(..)
                .flat_map(|cell| [cell, cell + 1, cell + self.width, cell + self.width + 1]);
            waiting.extend(corners.filter(|at| !std::mem::replace(&mut is_waiting[*at], true)));
            for at in waiting.drain(..) {
                is_waiting[at] = false;
                let cells = self.cells_around(at);
                let Some(worst) = cells
                    .into_iter()
                    .flatten()
                    .max_by_key(|cell| costs[*cell])
                    .filter(|cell| is_suspect(costs[*cell]))
                else {
                    continue;
                };
                if self.try_texels(simd, at, worst, &self.with_the_same_median(at), &mut costs)
                    || costs[worst] >= BLOT
                        && self.errors(simd, worst)[1] != 0
                        && self.try_texels(simd, at, worst, &self.nudged(at), &mut costs)
                {
                    suspects.extend(cells.into_iter().flatten().filter(|cell| is_suspect(costs[*cell])));
                }
            }
        }
        costs.into_iter().filter(|cost| *cost > FLAW).sum()
    }

    #[inline(always)]
    fn cells_around(&self, at: usize) -> [Option<usize>; 4] {
        let (x, y) = (at % self.width, at / self.width);
        [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[left, up]| {
            let (x, y) = (x.checked_sub(left)?, y.checked_sub(up)?);
            (x + 1 < self.width && y + 1 < self.height).then_some(y * self.width + x)
        })
    }

    /// Other values for the channels that are not the median, which leave the distance as it is.
    #[inline(always)]
    fn with_the_same_median(&self, at: usize) -> [Texel; 11] {
        let original = self.texels[at];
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
        candidates
    }

    /// A gap or stroke thinner than a texel may show only if the distance around it is bent a little.
    #[inline(always)]
    fn nudged(&self, at: usize) -> [Texel; 3 * NUDGES.len()] {
        std::array::from_fn(|index| {
            let mut texel = self.texels[at];
            texel[index % 3] = (texel[index % 3] + NUDGES[index / 3]).clamp(-self.reach, self.reach);
            if (median(texel) - texel[3]).abs() <= BEND.max((median(self.texels[at]) - texel[3]).abs()) {
                texel
            } else {
                self.texels[at]
            }
        })
    }

    /// Puts the best of the candidates in a texel, and returns whether any was better than what it held.
    /// One that does nothing for the `worst` cell is not looked at further.
    #[inline(always)]
    fn try_texels<S: Simd>(
        &mut self,
        simd: S,
        at: usize,
        worst: usize,
        candidates: &[Texel],
        costs: &mut [u32],
    ) -> bool {
        let (original, cells) = (self.texels[at], self.cells_around(at));
        let mut best = (cells.iter().flatten().map(|cell| costs[*cell]).sum::<u32>(), original);
        for candidate in candidates.iter().filter(|candidate| **candidate != original) {
            self.texels[at] = *candidate;
            let mut total = self.cost(simd, worst);
            if total < costs[worst] {
                for cell in cells.into_iter().flatten().filter(|cell| *cell != worst) {
                    total += if total < best.0 { self.cost(simd, cell) } else { 0 };
                }
                best = if total < best.0 { (total, *candidate) } else { best };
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
        let [wrong, blots] = self.errors(simd, cell);
        wrong.count_ones().pow(2) + BLOT * (blots.count_ones() + 6 * (blots & self.far[cell]).count_ones())
    }

    /// A bit for each sample of a cell that is drawn wrongly, and for each that is clear of the edge and
    /// wrong or nearly so.
    #[inline(always)]
    fn errors<S: Simd>(&self, simd: S, cell: usize) -> [u64; 2] {
        let (above, below) =
            (&self.texels[cell..cell + 2], &self.texels[cell + self.width..cell + self.width + 2]);
        let (truth, [a, b, c, d]) = (self.truth[cell], [above[0], above[1], below[0], below[1]]);
        if truth == 0 || truth == u64::MAX {
            let sign = if truth == 0 { -1.0 } else { 1.0 };
            let is_sure = |channel: usize| {
                (a[channel] * sign > MARGIN)
                    & (b[channel] * sign > MARGIN)
                    & (c[channel] * sign > MARGIN)
                    & (d[channel] * sign > MARGIN)
            };
            if u8::from(is_sure(0)) + u8::from(is_sure(1)) + u8::from(is_sure(2)) >= 2 {
                return [0; 2];
            }
        }
        let shares = f32x8::from_fn(simd, |lane| (lane as f32 + 0.5) / SAMPLES as f32);
        let (mut rows, mut steps) = ([shares; 3], [shares; 3]);
        for channel in 0..3 {
            let top = shares * (b[channel] - a[channel]) + a[channel];
            steps[channel] = (shares * (d[channel] - c[channel]) + c[channel] - top) * (1.0 / SAMPLES as f32);
            rows[channel] = top + steps[channel] * 0.5;
        }
        let (mut inside, mut unsure) = (0, 0);
        for row in 0..SAMPLES {
            let [red, green, blue] = rows;
            let median = red.min(green).max(red.max(green).min(blue));
            inside |= median.simd_gt(0.0).to_bitmask() << (row * SAMPLES);
            unsure |= median.abs().simd_lt(MARGIN).to_bitmask() << (row * SAMPLES);
            rows = [red + steps[0], green + steps[1], blue + steps[2]];
        }
        let wrong = inside ^ truth;
        [wrong, wrong & self.clear[cell] | unsure & self.far[cell]]
    }
}
