//! Error correction for fields of three channels.
//!
//! Between two texels whose channels come from different edges, the median of the blended channels can
//! be far from any true distance. Making a texel's channels equal cures that, and rounds any corner
//! that it was holding. So near the outline, each such change is drawn as a GPU would draw it, compared
//! with the true shape, and kept only if fewer samples come out wrong.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch, f32x4, f32x16, prelude::*};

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

/// No channel is ever NaN, which `f32::min` would take time to allow for.
#[inline(always)]
fn median([red, green, blue, _]: Texel) -> f32 {
    let [low, high] = if red < green { [red, green] } else { [green, red] };
    let capped = if high < blue { high } else { blue };
    if low < capped { capped } else { low }
}

/// Returns the cost of the cells that are still flawed: 0 if none is.
pub(super) fn repair(
    texels: &mut [Texel],
    [width, height]: [usize; 2],
    reach: f32,
    polygons: &Polygons,
) -> u32 {
    dispatch!(Level::new(), simd => {
        for texel in texels.iter_mut() {
            // A sound median has the true sign, and is no farther than the true distance.
            let (median, exact) = (median(*texel), texel[3]);
            if (median * exact < 0.0) & ((median - exact).abs() > 0.05) | (median.abs() > exact.abs() + 0.05) {
                *texel = [exact; 4];
            }
        }
        if width < 2 || height < 2 {
            return 0;
        }
        flatten_far_clashes(simd, texels, [width, height]);
        let truth = truth(polygons, [width, height]);
        let [clear, far] = clear_of_the_edge(&truth, width);
        Field { clear, far, truth, texels, width, height, reach }.improve(simd)
    })
}

/// Away from the outline nothing has to stay sharp, but outlines and glows read the median there too.
#[inline(always)]
fn flatten_far_clashes<S: Simd>(simd: S, texels: &mut [Texel], [width, height]: [usize; 2]) {
    for y in 0..height - 1 {
        for at in y * width..(y + 1) * width - 1 {
            let corners = [at, at + 1, at + width, at + width + 1];
            let [a, b, c, d] =
                [texels[corners[0]], texels[corners[1]], texels[corners[2]], texels[corners[3]]];
            let (a, b, c, d) = (
                f32x4::from_slice(simd, &a),
                f32x4::from_slice(simd, &b),
                f32x4::from_slice(simd, &c),
                f32x4::from_slice(simd, &d),
            );
            // Where no channel changes faster than a distance does, nor does their median.
            let is_steep = (a - d).abs().max((b - c).abs()).simd_gt(1.42)
                | (a - b).abs().max((a - c).abs()).simd_gt(1.02);
            let has_far = a.abs().max(b.abs()).max(c.abs().max(d.abs())).simd_gt(NEAR);
            if (is_steep.to_bitmask() & 0b0111 == 0) | (has_far.to_bitmask() & 0b1000 == 0) {
                continue;
            }
            for (a, b, length) in [(0, 1, 1.0), (0, 2, 1.0), (0, 3, 1.42), (1, 2, 1.42)] {
                let (a, b) = (corners[a], corners[b]);
                let (first, second) = (texels[a], texels[b]);
                let between = median([first[0] + second[0], first[1] + second[1], first[2] + second[2], 0.0]);
                let far = if first[3].abs() > second[3].abs() { a } else { b };
                if ((between - median(first) - median(second)).abs() > 1.02 * length)
                    & (texels[far][3].abs() > NEAR)
                {
                    texels[far] = [texels[far][3]; 4];
                }
            }
        }
    }
}

/// For each cell, by its top left texel, a bit for each sample that is inside the polygons.
#[inline(always)]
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
#[inline(always)]
fn clear_of_the_edge(truth: &[u64], width: usize) -> [Vec<u64>; 2] {
    let mut touching = grown(&inverse(truth.to_vec()), width);
    touching.iter_mut().zip(grown(truth, width)).for_each(|(outside, inside)| *outside &= inside);
    let near = grown(&touching, width);
    let far = inverse(grown(&near, width));
    [inverse(near), far]
}

#[inline(always)]
fn inverse(mut cells: Vec<u64>) -> Vec<u64> {
    cells.iter_mut().for_each(|cell| *cell = !*cell);
    cells
}

/// With the samples beside, above and below each.
#[inline(always)]
fn grown(cells: &[u64], width: usize) -> Vec<u64> {
    let mut grown = cells.to_vec();
    grown
        .iter_mut()
        .for_each(|own| *own |= *own << 1 & !FIRST_COLUMN | *own >> 1 & !LAST_COLUMN | *own << 8 | *own >> 8);
    grown[1..].iter_mut().zip(cells).for_each(|(own, left)| *own |= left >> 7 & FIRST_COLUMN);
    grown.iter_mut().zip(&cells[1..]).for_each(|(own, right)| *own |= right << 7 & LAST_COLUMN);
    grown[width..].iter_mut().zip(cells).for_each(|(own, above)| *own |= above >> 56);
    grown.iter_mut().zip(&cells[width..]).for_each(|(own, below)| *own |= below << 56);
    grown
}

/// The texels to look at, each once.
struct Queue {
    texels: VecDeque<usize>,
    is_waiting: Vec<bool>,
    width: usize,
}

impl Queue {
    fn add_corners(&mut self, cell: usize) {
        let corners = [cell, cell + 1, cell + self.width, cell + self.width + 1];
        self.texels
            .extend(corners.into_iter().filter(|at| !std::mem::replace(&mut self.is_waiting[*at], true)));
    }

    fn next(&mut self) -> Option<usize> {
        self.texels.pop_front().inspect(|at| self.is_waiting[*at] = false)
    }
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
        let is_suspect = |cost: u32| cost > TOLERATED * TOLERATED;
        let mut costs = vec![0; self.texels.len()];
        let mut waiting =
            Queue { texels: VecDeque::new(), is_waiting: vec![false; costs.len()], width: self.width };
        for cell in self.doubtful_cells(simd) {
            costs[cell] = self.cost(simd, cell);
            if is_suspect(costs[cell]) {
                waiting.add_corners(cell);
            }
        }
        // Every change lowers the total cost, so this ends.
        while let Some(at) = waiting.next() {
            let cells = self.cells_around(at);
            let worst = cells.into_iter().flatten().max_by_key(|cell| costs[*cell]);
            let Some(worst) = worst.filter(|cell| is_suspect(costs[*cell])) else { continue };
            if self.try_texels(simd, at, worst, &self.with_the_same_median(at), &mut costs)
                || costs[worst] >= BLOT
                    && self.errors(simd, worst)[1] != 0
                    && self.try_texels(simd, at, worst, &self.nudged(at), &mut costs)
            {
                cells
                    .into_iter()
                    .flatten()
                    .filter(|cell| is_suspect(costs[*cell]))
                    .for_each(|cell| waiting.add_corners(cell));
            }
        }
        costs.into_iter().filter(|cost| *cost > FLAW).sum()
    }

    /// All but those that lie wholly on one side of the edge, with two channels well on that side at every corner.
    #[inline(always)]
    fn doubtful_cells<S: Simd>(&self, simd: S) -> Vec<usize> {
        let (mut cells, mut count) = (vec![0; self.texels.len()], 0);
        let mut sides = vec![0; self.texels.len()];
        for (sides, texel) in sides.iter_mut().zip(&*self.texels) {
            let texel = f32x4::from_slice(simd, texel);
            *sides = (texel.simd_gt(MARGIN).to_bitmask() | texel.simd_lt(-MARGIN).to_bitmask() << 4) as u8;
        }
        for y in 0..self.height - 1 {
            for cell in y * self.width..(y + 1) * self.width - 1 {
                let shared =
                    sides[cell] & sides[cell + 1] & sides[cell + self.width] & sides[cell + self.width + 1];
                let wanted = (u8::from(self.truth[cell] == u64::MAX) * 0x07)
                    | (u8::from(self.truth[cell] == 0) * 0x70);
                cells[count] = cell;
                count += usize::from((shared & wanted).count_ones() < 2);
            }
        }
        cells.truncate(count);
        cells
    }

    #[inline(always)]
    fn cells_around(&self, at: usize) -> [Option<usize>; 4] {
        let (x, y) = (at % self.width, at / self.width);
        let [left, above, right, below] = [x > 0, y > 0, x + 1 < self.width, y + 1 < self.height];
        [
            (right && below).then_some(at),
            (left && below).then(|| at - 1),
            (right && above).then(|| at - self.width),
            (left && above).then(|| at - self.width - 1),
        ]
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
        let original = self.texels[at];
        let (mut candidates, most) =
            ([original; 3 * NUDGES.len()], BEND.max((median(original) - original[3]).abs()));
        for (index, candidate) in candidates.iter_mut().enumerate() {
            let mut texel = original;
            texel[index % 3] = (texel[index % 3] + NUDGES[index / 3]).clamp(-self.reach, self.reach);
            *candidate = if (median(texel) - texel[3]).abs() <= most { texel } else { original };
        }
        candidates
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
        // Two rows of samples at a time.
        let across = f32x16::from_fn(simd, |lane| ((lane % SAMPLES) as f32 + 0.5) / SAMPLES as f32);
        let down = f32x16::from_fn(simd, |lane| ((lane / SAMPLES) as f32 + 0.5) / SAMPLES as f32);
        let (mut rows, mut steps) = ([across; 3], [across; 3]);
        for channel in 0..3 {
            let top = across * (b[channel] - a[channel]) + a[channel];
            let change = across * (d[channel] - c[channel]) + c[channel] - top;
            (rows[channel], steps[channel]) = (top + change * down, change * (2.0 / SAMPLES as f32));
        }
        let (mut inside, mut unsure) = (0, 0);
        for row in 0..SAMPLES / 2 {
            let [red, green, blue] = rows;
            let median = red.min(green).max(red.max(green).min(blue));
            inside |= median.simd_gt(0.0).to_bitmask() << (2 * row * SAMPLES);
            unsure |= median.abs().simd_lt(MARGIN).to_bitmask() << (2 * row * SAMPLES);
            rows = [red + steps[0], green + steps[1], blue + steps[2]];
        }
        let wrong = inside ^ truth;
        [wrong, wrong & self.clear[cell] | unsure & self.far[cell]]
    }
}
