//! Packs a known set of rectangles, tallest first, each as low on a skyline as it goes.

use std::cmp::Reverse;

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

/// The top of what is packed so far: steps from left to right, each a left edge and a height.
struct Skyline {
    steps: Vec<[u32; 2]>,
    size: [u32; 2],
}

impl Skyline {
    fn place(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let mut best: Option<(u32, usize)> = None;
        for (index, &[left, floor]) in self.steps.iter().enumerate() {
            if left + width > self.size[0] {
                break;
            }
            if best.is_some_and(|(lowest, _)| floor >= lowest) {
                continue;
            }
            let under = self.steps[index..].iter().take_while(|step| step[0] < left + width);
            let top = under.map(|step| step[1]).max().unwrap_or(floor);
            if top + height <= self.size[1] && best.is_none_or(|(lowest, _)| top < lowest) {
                best = Some((top, index));
            }
        }
        let (top, first) = best?;
        let left = self.steps[first][0];
        let end = self.steps.partition_point(|step| step[0] <= left + width);
        let rest = [left + width, self.steps[end - 1][1]];
        self.steps.splice(first..end, [[left, top + height], rest]);
        self.steps.dedup_by_key(|step| step[1]);
        Some([left, top])
    }
}

/// Packs onto as many square pages as it takes. The result depends on the sizes alone.
pub fn pack(sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    Ok(fill_pages(sizes, tallest_first(sizes, page_size)?, [page_size; 2]))
}

fn tallest_first(sizes: &[[u32; 2]], page_size: u32) -> Result<Vec<usize>, TooLarge> {
    if let Some(index) = sizes.iter().position(|size| size[0].max(size[1]) > page_size) {
        return Err(TooLarge { index, size: sizes[index], page_size });
    }
    let mut order: Vec<_> = (0..sizes.len()).collect();
    order.sort_by_key(|index| Reverse((sizes[*index][1], sizes[*index][0])));

    Ok(order)
}

fn fill_pages(sizes: &[[u32; 2]], mut order: Vec<usize>, page: [u32; 2]) -> Packing {
    let mut packing = Packing { regions: vec![Region::default(); sizes.len()], extents: Vec::new() };
    while !order.is_empty() {
        // The page's own edge serves as the last gutter.
        let mut skyline = Skyline { steps: vec![[0, 0]], size: page.map(|side| side + GUTTER) };
        let (page, mut extent) = (packing.extents.len() as u32, [0, 0]);
        // A skyline only rises, so a size that failed once fails again.
        let mut failed = [u32::MAX; 2];
        order.retain(|&index| {
            let size = sizes[index];
            if size[0] >= failed[0] && size[1] >= failed[1] {
                return true;
            }
            let Some(origin) = skyline.place(size.map(|side| side + GUTTER)) else {
                failed = size;
                return true;
            };
            packing.regions[index] = Region { page, origin, size };
            extent = [0, 1].map(|axis| extent[axis].max(origin[axis] + size[axis]));
            false
        });
        packing.extents.push(extent);
    }
    packing
}

/// Packs onto one page of little area that is roughly square, or like [`pack`] if none of `page_size` would do.
pub fn pack_tightly(sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    let order = tallest_first(sizes, page_size)?;
    let area: u64 = sizes.iter().map(|size| u64::from(size[0] + GUTTER) * u64::from(size[1] + GUTTER)).sum();
    let (side, widest) = (area.isqrt() as u32, sizes.iter().map(|size| size[0]).max().unwrap_or(0));
    // With few rectangles, how the last row comes out matters, and trying again is cheap.
    let tries = (TRIED_PLACEMENTS / sizes.len().max(1)).clamp(1, 64) as u32;
    let widths = (0..tries)
        .map(|step| (side + (side / 256).max(1) * step).saturating_sub(GUTTER).clamp(widest, page_size));
    let packings = widths
        .map(|width| fill_pages(sizes, order.clone(), [width, page_size]))
        .filter(|packing| packing.extents.len() <= 1);
    let best = packings.min_by_key(|packing| packing.extents.first().map(|[width, height]| width * height));
    Ok(best.unwrap_or_else(|| fill_pages(sizes, order, [page_size; 2])))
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
