//! Packs a known set of rectangles: the lowest gap of a skyline takes the tallest one that fits it.

use std::collections::BTreeMap;

use quoin_formats::Region;

use crate::{GUTTER, TooLarge};

/// How many placements a search for the best width may spend.
const TRIED_PLACEMENTS: usize = 5_000;

/// Where a packer put things.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Packing {
    /// A region for each size, in the order given.
    pub regions: Vec<Region>,
    /// For each page, the width and height that hold all that is on it.
    pub extents: Vec<[u32; 2]>,
}

/// What is still to be placed: for each height and width with its gutter, the indices, last first.
#[derive(Clone)]
struct Waiting(BTreeMap<[u32; 2], Vec<usize>>);

impl Waiting {
    fn new(sizes: &[[u32; 2]], page_size: u32) -> Result<Self, TooLarge> {
        if let Some(index) = sizes.iter().position(|size| size[0].max(size[1]) > page_size) {
            return Err(TooLarge { index, size: sizes[index], page_size });
        }
        let mut waiting = BTreeMap::<_, Vec<_>>::new();
        for (index, [width, height]) in sizes.iter().enumerate().rev() {
            waiting.entry([height + GUTTER, width + GUTTER]).or_default().push(index);
        }
        Ok(Self(waiting))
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

/// Packs onto as many square pages as it takes. The result depends on the sizes alone.
pub fn pack(sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    Ok(fill_pages(sizes, Waiting::new(sizes, page_size)?, [page_size; 2]))
}

fn fill_pages(sizes: &[[u32; 2]], mut waiting: Waiting, page: [u32; 2]) -> Packing {
    let mut packing = Packing { regions: vec![Region::default(); sizes.len()], extents: Vec::new() };
    while !waiting.0.is_empty() {
        // The page's own edge serves as the last gutter.
        let mut skyline = Skyline::new(page.map(|side| side + GUTTER));
        let (page, mut extent) = (packing.extents.len() as u32, [0, 0]);
        while let Some((index, origin)) = skyline.place(&mut waiting, sizes) {
            packing.regions[index] = Region { page, origin, size: sizes[index] };
            extent = [0, 1].map(|axis| extent[axis].max(origin[axis] + sizes[index][axis]));
        }
        packing.extents.push(extent);
    }
    packing
}

/// Packs onto one page of little area that is roughly square, or like [`pack`] if none of `page_size` would do.
pub fn pack_tightly(sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    let waiting = Waiting::new(sizes, page_size)?;
    let area: u64 = sizes.iter().map(|size| u64::from(size[0] + GUTTER) * u64::from(size[1] + GUTTER)).sum();
    let (side, widest) = (area.isqrt() as u32, sizes.iter().map(|size| size[0]).max().unwrap_or(0));
    // With few rectangles, how the last row comes out matters, and trying again is cheap.
    let tries = (TRIED_PLACEMENTS / sizes.len().max(1)).clamp(1, 64) as u32;
    let widths = (0..tries)
        .map(|step| (side + (side / 256).max(1) * step).saturating_sub(GUTTER).clamp(widest, page_size));
    let packings = widths
        .map(|width| fill_pages(sizes, waiting.clone(), [width, page_size]))
        .filter(|packing| packing.extents.len() <= 1);
    let best = packings.min_by_key(|packing| packing.extents.first().map(|[width, height]| width * height));
    Ok(best.unwrap_or_else(|| fill_pages(sizes, waiting, [page_size; 2])))
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn everything_is_placed_once_with_a_gutter(sizes in vec([1_u32..50, 1_u32..50], 0..80), side in 50_u32..300) {
            let packing = pack_tightly(&sizes, side)?;
            for (index, a) in packing.regions.iter().enumerate() {
                prop_assert_eq!(a.size, sizes[index]);
                let extent = packing.extents[a.page as usize];
                prop_assert!((0..2).all(|axis| a.origin[axis] + a.size[axis] <= extent[axis] && extent[axis] <= side));
                for b in packing.regions[..index].iter().filter(|b| b.page == a.page) {
                    let before = |a: &Region, b: &Region, axis: usize| a.origin[axis] + a.size[axis] < b.origin[axis];
                    prop_assert!((0..2).any(|axis| before(a, b, axis) || before(b, a, axis)), "{a:?} meets {b:?}");
                }
            }
        }
    }

    #[test]
    fn equal_squares_waste_nothing() {
        assert_eq!(pack_tightly(&[[15, 15]; 64], 2048).unwrap().extents, [[127, 127]]);
        assert_eq!(pack(&[[15, 15]; 65], 127).unwrap().extents, [[127, 127], [15, 15]]);
    }

    #[test]
    fn what_is_too_large_is_named() {
        assert_eq!(pack_tightly(&[[4, 4], [300, 4]], 256).unwrap_err().index, 1);
    }
}
