//! A number for each sample of a glyph.

use crate::{
    font::outlines::coverage_within,
    polygons::{Point, Polygons},
};

#[derive(Clone)]
pub(super) struct Mask {
    width: usize,
    values: Vec<f32>,
}

impl Mask {
    pub(super) fn new(size: [u32; 2], values: Vec<f32>) -> Self {
        Self { width: size[0] as usize, values }
    }

    /// How much of each sample some polygons cover.
    pub(super) fn of(shape: Polygons, size: [u32; 2]) -> Self {
        Self::new(
            size,
            coverage_within(shape, size).pixels().iter().map(|covered| f32::from(*covered) / 255.0).collect(),
        )
    }

    /// Row by row.
    pub(super) fn values(&self) -> &[f32] {
        &self.values
    }

    pub(super) fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }

    pub(super) fn zip(mut self, other: &Self, join: impl Fn(f32, f32) -> f32) -> Self {
        self.values.iter_mut().zip(&other.values).for_each(|(own, other)| *own = join(*own, *other));
        self
    }

    /// How steeply the values rise in a direction.
    pub(super) fn slopes_along(&self, direction: Point) -> Self {
        let at = |index: usize, step: isize| {
            index
                .checked_add_signed(step)
                .and_then(|other| self.values.get(other))
                .unwrap_or(&self.values[index])
        };
        let slope = |index| {
            let [across, down] =
                [1, self.width as isize].map(|step| (at(index, step) - at(index, -step)) / 2.0);
            direction.dot(Point::new(across, down))
        };
        Self { width: self.width, values: (0..self.values.len()).map(slope).collect() }
    }

    /// With edges that fade over `blur` each way. Three box filters on each axis come close to a Gaussian whose
    /// deviation is half that.
    pub(super) fn blurred(mut self, blur: f32) -> Self {
        if blur < 0.25 {
            return self;
        }
        let half_box = (blur * blur + 1.0).sqrt() / 2.0;
        for _ in 0..2 {
            let mut sums = vec![0.0; self.width + 1];
            for row in self.values.chunks_exact_mut(self.width) {
                (0..3).for_each(|_| box_filter(row, half_box, &mut sums));
            }
            self = self.transposed();
        }
        self
    }

    fn transposed(&self) -> Self {
        let columns = (0..self.width).flat_map(|x| self.values[x..].iter().step_by(self.width));
        Self { width: self.values.len() / self.width, values: columns.copied().collect() }
    }
}

/// Averages over `half` each way, which need not be whole. `sums` is scratch, one longer than the row.
fn box_filter(row: &mut [f32], half: f32, sums: &mut [f32]) {
    for (index, value) in row.iter().enumerate() {
        sums[index + 1] = sums[index] + value;
    }
    let length = row.len();
    let sum_to = |at: f32| {
        let at = at.clamp(0.0, length as f32);
        let whole = (at as usize).min(length - 1);
        sums[whole] + (sums[whole + 1] - sums[whole]) * (at - whole as f32)
    };
    for (index, value) in row.iter_mut().enumerate() {
        let centre = index as f32 + 0.5;
        *value = (sum_to(centre + half) - sum_to(centre - half)) / (2.0 * half);
    }
}
