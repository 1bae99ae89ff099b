//! How well a page is used. The figures come from geometry alone, so they mean the same for the live
//! pool and for any packer.

use std::collections::BTreeMap;

use quoin_formats::internal::Region;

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

    /// Where it ends along an axis.
    pub fn end(self, axis: usize) -> u32 {
        self.origin[axis] + self.size[axis]
    }

    /// The one from a corner to the opposite one.
    pub fn between(origin: [u32; 2], end: [u32; 2]) -> Self {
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
    /// The free texels, cut into rectangles that do not overlap, each with how usable it is: 0, 1/4, 1/2, 3/4 or 1. An entry
    /// as wide and as high as that share of the page's own could be placed over any texel of it.
    pub free_areas: Vec<(Area, f32)>,
    /// The free texels that are not usable at all.
    pub waste: u64,
    /// The largest rectangle of free texels. It may span several of `free_areas`.
    pub largest_free: Area,
}

impl Survey {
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
        survey.free_areas = crate::usability::grade(size, &taken);
        for (area, usability) in &survey.free_areas {
            survey.free += area.texels();
            survey.waste += if *usability == 0.0 { area.texels() } else { 0 };
        }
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

    /// Finds the largest free rectangle. It walks down the page in bands between horizontal edges, over columns between vertical ones.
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
                let covering: Vec<_> = survey.free_areas.iter().filter(|(area, _)| area.contains(texel)).map(|(_, usability)| *usability == 1.0).collect();
                let largest = [0, 1].map(|axis| entries.iter().map(|entry| entry.grown(GUTTER, [SIDE; 2]).size[axis]).max().unwrap_or(1));
                let mut places = texels(page).map(|origin| Area { origin, size: largest });
                let takes_any = places.any(|place| place.contains(texel) && texels(place).all(|at| page.contains(at) && is_free(at)));
                prop_assert_eq!(covering, Vec::from_iter(is_free(texel).then_some(takes_any)));
            }
        }
    }

    #[test]
    fn a_thin_strip_is_waste_only_if_it_is_shut_in() {
        let square = |x, y| Area { origin: [x, y], size: [19, 19] };
        let open = Survey::new([160, 42], [square(0, 0), square(0, 22)]);
        let shut = Survey::new([20, 42], [square(0, 0), square(0, 22)]);
        let stepped = Survey::new([200, 60], [square(0, 0), square(20, 2)]);
        assert_eq!([open.waste, shut.waste, stepped.waste], [40, 40, 40]);
    }

    #[test]
    fn a_wall_down_the_middle_strands_half_the_free_space() {
        let survey = Survey::new([100, 10], [Area { origin: [45, 0], size: [9, 10] }]);
        assert_eq!((survey.used, survey.gutters, survey.free), (90, 10, 900));
        assert_eq!((survey.occupancy(), survey.fragmentation()), (0.09, 0.5));
    }
}
