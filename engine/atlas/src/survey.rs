//! How well a page is used. The figures come from geometry alone, so they mean the same for the live
//! pool and for any packer.

use std::collections::BTreeMap;

use quoin_formats::Region;

use crate::GUTTER;

/// A rectangle of texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// The top left corner.
    pub origin: [u32; 2],
    /// Width and height.
    pub size: [u32; 2],
}

impl Area {
    /// How many texels it covers.
    pub fn texels(self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// Whether it covers a texel.
    pub fn contains(self, texel: [u32; 2]) -> bool {
        (0..2).all(|axis| (self.origin[axis]..self.end(axis)).contains(&texel[axis]))
    }

    pub(crate) fn end(self, axis: usize) -> u32 {
        self.origin[axis] + self.size[axis]
    }

    pub(crate) fn between(origin: [u32; 2], end: [u32; 2]) -> Self {
        Self { origin, size: [end[0] - origin[0], end[1] - origin[1]] }
    }

    pub(crate) fn grown(self, by: u32, page: [u32; 2]) -> Self {
        Self::between(self.origin, [0, 1].map(|axis| (self.end(axis) + by).min(page[axis])))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        if self.texels() == 0 {
            return other;
        }
        let origin = [0, 1].map(|axis| self.origin[axis].min(other.origin[axis]));
        Self::between(origin, [0, 1].map(|axis| self.end(axis).max(other.end(axis))))
    }
}

impl From<Region> for Area {
    fn from(region: Region) -> Self {
        Self { origin: region.origin, size: region.size }
    }
}

/// The use of one page. Every texel is used, a gutter or free.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// The page's width and height.
    pub size: [u32; 2],
    /// How many entries it holds.
    pub entries: usize,
    /// Texels that entries cover.
    pub used: u64,
    /// Texels that keep entries apart.
    pub gutters: u64,
    /// All other texels.
    pub free: u64,
    /// The free texels, cut into rectangles that do not overlap.
    pub free_areas: Vec<Area>,
    /// For each of those, the share of the page's entries that would fit there, counting the free texels above and below it.
    pub usability: Vec<f32>,
    /// The free texels in scraps whose usability is under [`Self::WASTE_BELOW`].
    pub waste: u64,
    /// The largest rectangle of free texels. It may span several of `free_areas`.
    pub largest_free: Area,
}

/// Entries whose sizes stand for those of all.
const SAMPLED_SIZES: usize = 64;

impl Survey {
    /// Free space that would take less than this share of a page's entries is waste.
    pub const WASTE_BELOW: f32 = 0.25;

    /// Measures a page of `size` with these entries on it.
    pub fn new(size: [u32; 2], entries: impl IntoIterator<Item = Area>) -> Self {
        let mut survey = Self { size, ..Self::default() };
        let mut taken = Vec::new();
        for entry in entries {
            survey.entries += 1;
            survey.used += entry.texels();
            taken.push(entry.grown(GUTTER, size));
        }
        survey.sweep(&taken);
        survey.rate_free_areas(&taken);
        survey.free = survey.free_areas.iter().map(|area| area.texels()).sum();
        survey.gutters = (Area { origin: [0; 2], size }.texels() - survey.free).saturating_sub(survey.used);
        survey
    }

    /// The share of the page that entries cover, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        self.used as f64 / (f64::from(self.size[0]) * f64::from(self.size[1])).max(1.0)
    }

    /// The share of free texels outside the largest free rectangle: 0 when free space is one
    /// rectangle, and near 1 when it is scattered in scraps.
    pub fn fragmentation(&self) -> f64 {
        (self.free - self.largest_free.texels()) as f64 / self.free.max(1) as f64
    }

    fn rate_free_areas(&mut self, taken: &[Area]) {
        let flipped = |area: &Area| Area { origin: [area.origin[0], self.size[1] - area.end(1)], ..*area };
        let (below, above) =
            (depths(&self.free_areas), depths(&self.free_areas.iter().map(flipped).collect::<Vec<_>>()));
        let sizes: Vec<_> =
            taken.iter().step_by(taken.len().div_ceil(SAMPLED_SIZES).max(1)).map(|area| area.size).collect();
        for (index, area) in self.free_areas.iter().enumerate() {
            let height = below[index] + above[index] - area.size[1];
            let fitting = sizes.iter().filter(|size| size[0] <= area.size[0] && size[1] <= height).count();
            let usability = if sizes.is_empty() { 1.0 } else { fitting as f32 / sizes.len() as f32 };
            self.usability.push(usability);
            self.waste += if usability < Self::WASTE_BELOW { area.texels() } else { 0 };
        }
    }

    /// Walks down the page in bands between horizontal edges, over columns between vertical ones.
    fn sweep(&mut self, taken: &[Area]) {
        let mut columns: Vec<_> = taken.iter().flat_map(|area| [area.origin[0], area.end(0)]).collect();
        columns.extend([0, self.size[0]]);
        columns.sort_unstable();
        columns.dedup();
        let mut edges: BTreeMap<u32, Vec<(&Area, i32)>> =
            BTreeMap::from([(0, vec![]), (self.size[1], vec![])]);
        for area in taken {
            edges.entry(area.origin[1]).or_default().push((area, 1));
            edges.entry(area.end(1)).or_default().push((area, -1));
        }

        let count = columns.len() - 1;
        let (mut covering, mut free_height) = (vec![0; count], vec![0; count]);
        let mut open: BTreeMap<[u32; 2], usize> = BTreeMap::new();
        for ((&top, changes), &bottom) in edges.iter().zip(edges.keys().skip(1)) {
            for (area, change) in changes {
                let [from, to] =
                    [area.origin[0], area.end(0)].map(|x| columns.partition_point(|column| *column < x));
                covering[from..to].iter_mut().for_each(|depth| *depth += change);
            }
            for (height, depth) in free_height.iter_mut().zip(&covering) {
                *height = if *depth == 0 { *height + bottom - top } else { 0 };
            }
            self.find_largest(&columns, &free_height, bottom);

            // A free span continues the rectangle above it if both have the same ends.
            let above = std::mem::take(&mut open);
            let mut column = 0;
            for cells in covering.chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                let ends = [columns[column], columns[column + cells.len()]];
                column += cells.len();
                if cells[0] == 0 {
                    let index = above.get(&ends).copied().unwrap_or_else(|| {
                        self.free_areas.push(Area::between([ends[0], top], [ends[1], top]));
                        self.free_areas.len() - 1
                    });
                    self.free_areas[index].size[1] += bottom - top;
                    open.insert(ends, index);
                }
            }
        }
    }

    /// The largest rectangle under a histogram that hangs up from `bottom`.
    fn find_largest(&mut self, columns: &[u32], heights: &[u32], bottom: u32) {
        let mut rising: Vec<[u32; 2]> = Vec::new();
        for (&x, &height) in columns.iter().zip(heights.iter().chain([&0])) {
            let mut left = x;
            while let Some([start, taller]) = rising.pop_if(|bar| bar[1] >= height) {
                let candidate = Area::between([start, bottom - taller], [x, bottom]);
                if candidate.texels() > self.largest_free.texels() {
                    self.largest_free = candidate;
                }
                left = start;
            }
            rising.push([left, height]);
        }
    }
}

/// How far down from its top each area's whole width stays free. The areas are as wide as they can be.
fn depths(areas: &[Area]) -> Vec<u32> {
    let by_corner: BTreeMap<_, _> =
        areas.iter().enumerate().map(|(index, area)| ([area.origin[1], area.origin[0]], index)).collect();
    let mut depths = vec![0; areas.len()];
    for (&[top, left], &index) in by_corner.iter().rev() {
        let mut bottom = areas[index].end(1);

        let spanning = |bottom: u32| {
            let (_, below) = by_corner.range([bottom, 0]..=[bottom, left]).next_back()?;
            Some(*below).filter(|below| areas[*below].end(0) >= areas[index].end(0))
        };
        while let Some(below) = spanning(bottom) {
            bottom = areas[below].end(1);
        }
        depths[index] = bottom - top;
    }
    depths
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    const SIDE: u32 = 12;

    fn texels(area: Area) -> impl Iterator<Item = [u32; 2]> {
        (area.origin[0]..area.end(0)).flat_map(move |x| (area.origin[1]..area.end(1)).map(move |y| [x, y]))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn matches_trying_every_rectangle(boxes in vec(([0_u32..9, 0_u32..9], [1_u32..4, 1_u32..4]), 0..7)) {
            let entries: Vec<_> = boxes.into_iter().map(|(origin, size)| Area { origin, size }).collect();
            let is_free = |texel| !entries.iter().any(|entry| entry.grown(GUTTER, [SIDE; 2]).contains(texel));
            let page = Area { origin: [0; 2], size: [SIDE; 2] };
            let rectangles = texels(page).flat_map(|origin| {
                texels(Area::between(origin, [SIDE; 2])).map(move |last| Area::between(origin, last.map(|at| at + 1)))
            });
            let largest = rectangles.filter(|area| texels(*area).all(is_free)).map(Area::texels).max();

            let survey = Survey::new([SIDE; 2], entries.clone());
            prop_assert_eq!(survey.largest_free.texels(), largest.unwrap_or(0));
            for texel in texels(page) {
                let covering = survey.free_areas.iter().filter(|area| area.contains(texel)).count();
                prop_assert_eq!(covering, usize::from(is_free(texel)));
            }
        }
    }

    #[test]
    fn a_thin_strip_is_waste_only_if_it_is_shut_in() {
        let square = |x, y| Area { origin: [x, y], size: [19, 19] };
        let open = Survey::new([60, 42], [square(0, 0), square(0, 22)]);
        let shut = Survey::new([20, 42], [square(0, 0), square(0, 22)]);
        let stepped = Survey::new([60, 60], [square(0, 0), square(20, 2)]);
        assert_eq!([open.waste, shut.waste, stepped.waste], [120, 40, 80]);
    }

    #[test]
    fn a_wall_down_the_middle_strands_half_the_free_space() {
        let survey = Survey::new([100, 10], [Area { origin: [45, 0], size: [9, 10] }]);
        assert_eq!((survey.used, survey.gutters, survey.free), (90, 10, 900));
        assert_eq!((survey.occupancy(), survey.fragmentation()), (0.09, 0.5));
    }
}
