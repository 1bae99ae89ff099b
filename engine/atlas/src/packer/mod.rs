//! Packs a known set of rectangles, each with its gutter.

mod max_rects;
mod shelf;
mod skyline;

use quoin_formats::{Packer, internal::Region};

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

impl Packing {
    fn new(packer: Packer, sizes: &[[u32; 2]], page: [u32; 2]) -> Self {
        // The page's own edge serves as the last gutter.
        let page = page.map(|side| side + GUTTER);
        match packer {
            Packer::MaxRects => max_rects::fill_pages(sizes, page),
            Packer::Shelf => shelf::fill_pages(sizes, page),
            _ => skyline::fill_pages(sizes, page),
        }
    }

    fn blank(sizes: &[[u32; 2]]) -> Self {
        Self {
            regions: sizes.iter().map(|size| Region { size: *size, ..Region::default() }).collect(),
            extents: Vec::new(),
        }
    }

    fn put(&mut self, index: usize, page: usize, origin: [u32; 2]) {
        let region = &mut self.regions[index];
        (region.page, region.origin) = (page as u32, origin);
        self.extents.resize(self.extents.len().max(page + 1), [0; 2]);
        self.extents[page] =
            [0, 1].map(|axis| self.extents[page][axis].max(origin[axis] + region.size[axis]));
    }
}

fn check_sizes(sizes: &[[u32; 2]], page_size: u32) -> Result<(), TooLarge> {
    let index = sizes.iter().position(|size| size[0].max(size[1]) > page_size);
    index.map_or(Ok(()), |index| Err(TooLarge { index, size: sizes[index], page_size }))
}

/// Each index with its size and gutter, tallest first and then widest.
fn tallest_first(sizes: &[[u32; 2]]) -> Vec<(usize, [u32; 2])> {
    let mut sorted: Vec<_> = sizes.iter().map(|size| size.map(|side| side + GUTTER)).enumerate().collect();
    sorted.sort_by_key(|(_, [width, height])| std::cmp::Reverse([*height, *width]));
    sorted
}

/// Packs onto as many square pages as it takes. The result depends on the sizes alone.
pub fn pack(sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    check_sizes(sizes, page_size).map(|()| Packing::new(Packer::Skyline, sizes, [page_size; 2]))
}

/// Packs onto one page of little area that is roughly square, or like [`pack`] if none of `page_size` would do.
pub fn pack_tightly(sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    pack_with(Packer::Skyline, sizes, page_size)
}

/// As [`pack_tightly`], with a choice of packer.
pub fn pack_with(packer: Packer, sizes: &[[u32; 2]], page_size: u32) -> Result<Packing, TooLarge> {
    check_sizes(sizes, page_size)?;
    let area: u64 = sizes.iter().map(|size| u64::from(size[0] + GUTTER) * u64::from(size[1] + GUTTER)).sum();
    let (side, widest) = (area.isqrt() as u32, sizes.iter().map(|size| size[0]).max().unwrap_or(0));
    // With few rectangles, how the last row comes out matters, and trying again is cheap.
    let tries = (TRIED_PLACEMENTS / sizes.len().max(1)).clamp(1, 64) as u32;
    let widths = (0..tries)
        .map(|step| (side + (side / 256).max(1) * step).saturating_sub(GUTTER).clamp(widest, page_size));
    let packings = widths
        .map(|width| Packing::new(packer, sizes, [width, page_size]))
        .filter(|packing| packing.extents.len() <= 1);
    let best = packings.min_by_key(|packing| packing.extents.first().map(|[width, height]| width * height));
    Ok(best.unwrap_or_else(|| Packing::new(packer, sizes, [page_size; 2])))
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn everything_is_placed_once_with_a_gutter(sizes in vec([1_u32..50, 1_u32..50], 0..80), side in 50_u32..300, packer in 0..3_usize) {
            let packing = pack_with(Packer::ALL[packer], &sizes, side)?;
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
