//! The lowest gap of a skyline takes the tallest rectangle that fits it.

use std::collections::BTreeMap;

use super::Packing;
use crate::GUTTER;

/// What is still to be placed: for each height and width with its gutter, the indices, last first.
struct Waiting(BTreeMap<[u32; 2], Vec<usize>>);

impl Waiting {
    fn new(sizes: &[[u32; 2]]) -> Self {
        let mut waiting = BTreeMap::<_, Vec<_>>::new();
        for (index, [width, height]) in sizes.iter().enumerate().rev() {
            waiting.entry([height + GUTTER, width + GUTTER]).or_default().push(index);
        }
        Self(waiting)
    }

    /// The tallest that fits, and of those the widest.
    fn take(&mut self, [width, mut height]: [u32; 2]) -> Option<usize> {
        loop {
            let (&key, indices) = self.0.range_mut(..=[height, width]).next_back()?;
            if key[1] <= width {
                let index = indices.pop();
                if indices.is_empty() {
                    self.0.remove(&key);
                }
                return index;
            }
            height = key[0];
        }
    }
}

/// The top of what is packed so far: steps from left to right, each a left edge and a height. The first
/// and the last are the page's walls.
struct Skyline {
    steps: Vec<[u32; 2]>,
    height: u32,
}

impl Skyline {
    fn new([width, height]: [u32; 2]) -> Self {
        Self { steps: vec![[0, u32::MAX], [0, 0], [width, u32::MAX]], height }
    }

    /// Fills a part of the lowest gap, giving up on gaps that nothing fits. Returns what went where.
    fn place(&mut self, waiting: &mut Waiting, sizes: &[[u32; 2]]) -> Option<(usize, [u32; 2])> {
        loop {
            let lowest =
                self.steps.iter().map(|step| step[1]).min().filter(|lowest| *lowest < self.height)?;
            let at = self.steps.iter().position(|step| step[1] == lowest)?;
            let ([_, before], [left, _], [right, after]) =
                (self.steps[at - 1], self.steps[at], self.steps[at + 1]);
            let Some(index) = waiting.take([right - left, self.height - lowest]) else {
                self.steps[at][1] = before.min(after).min(self.height);
                self.level(at);
                continue;
            };
            // It goes against the taller neighbour, which leaves the rest of the gap beside the lower one.
            let [width, height] = sizes[index].map(|side| side + GUTTER);
            let (x, top) = (if before >= after { left } else { right - width }, lowest + height);
            if width < right - left {
                self.steps.insert(at + 1, [if x == left { left + width } else { x }, lowest]);
            }
            let own = at + usize::from(x > left);
            self.steps[own][1] = top;
            self.level(own);
            return Some((index, [x, lowest]));
        }
    }

    /// Joins a step with neighbours of the same height.
    fn level(&mut self, at: usize) {
        for later in [at + 1, at] {
            if self.steps[later][1] == self.steps[later - 1][1] {
                self.steps.remove(later);
            }
        }
    }
}

pub(super) fn fill_pages(sizes: &[[u32; 2]], page: [u32; 2]) -> Packing {
    let (mut packing, mut waiting) = (Packing::blank(sizes), Waiting::new(sizes));
    while !waiting.0.is_empty() {
        let (mut skyline, number) = (Skyline::new(page), packing.extents.len());
        while let Some((index, origin)) = skyline.place(&mut waiting, sizes) {
            packing.put(index, number, origin);
        }
    }
    packing
}
