//! Grades each free texel by the largest of a few sizes that could be placed over it.

use crate::Area;

/// The shares of a page's entries whose width and height the grades above 0 stand for.
const GRADES: [f32; 4] = [0.25, 0.5, 0.75, 1.0];

/// A bit for each texel, row by row.
#[derive(Clone)]
struct Mask {
    words: Vec<u64>,
    stride: usize,
}

impl Mask {
    fn free([width, height]: [u32; 2], taken: &[Area]) -> Self {
        // A spare bit ends every run.
        let stride = width as usize / 64 + 1;
        let mut mask = Self { words: vec![u64::MAX; stride * height as usize], stride };
        let beyond = Area { origin: [width, 0], size: [stride as u32 * 64 - width, height] };
        for area in taken.iter().chain([&beyond]) {
            for word in area.origin[0] / 64..area.end(0).div_ceil(64) {
                let below =
                    |x: u32| 1_u64.checked_shl(x.saturating_sub(word * 64)).map_or(u64::MAX, |bit| bit - 1);
                let kept = !below(area.end(0)) | below(area.origin[0]);
                (area.origin[1]..area.end(1))
                    .for_each(|y| mask.words[y as usize * stride + word as usize] &= kept);
            }
        }
        mask
    }

    /// The texels that some rectangle of this size covers while lying wholly in the mask.
    fn covered_by(mut self, [width, height]: [u32; 2]) -> Self {
        // First the places where its top left corner can go, and then all that it covers from those. The rows
        // are shifted as one long run of bits, which their spare bits keep apart.
        let steps = |length: u32| {
            (0..32)
                .map(move |power| length.saturating_sub(1 << power).min(1 << power) as usize)
                .filter(|step| *step > 0)
        };
        let shifts: Vec<_> = steps(width).chain(steps(height).map(|rows| rows * self.stride * 64)).collect();
        let words = &mut self.words;
        for (skip, bits) in shifts.iter().map(|shift| (shift / 64, shift % 64)) {
            for index in 0..words.len() {
                let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
                words[index] &= ((word(index + skip + 1) << 64 | word(index + skip)) >> bits) as u64;
            }
        }
        for (skip, bits) in shifts.iter().map(|shift| (shift / 64, shift % 64)) {
            for index in (skip..words.len()).rev() {
                let lower = (index - skip).checked_sub(1).map_or(0, |lower| words[lower]);
                words[index] |=
                    ((u128::from(words[index - skip]) << 64 | u128::from(lower)) << bits >> 64) as u64;
            }
        }
        self
    }

    /// Cuts what is in this mask and not in `other` into rectangles.
    fn areas_outside(&self, other: Option<&Self>, mut found: impl FnMut(Area)) {
        let (mut above, mut here, mut edges) = (Vec::<Area>::new(), Vec::new(), Vec::new());
        for (y, start) in (0..).zip((0..self.words.len()).step_by(self.stride)) {
            let mut carry = 0;
            for (left, index) in (0..).step_by(64).zip(start..start + self.stride) {
                let word = self.words[index] & !other.map_or(0, |other| other.words[index]);
                let mut changes = word ^ (word << 1 | std::mem::replace(&mut carry, word >> 63));
                while changes != 0 {
                    edges.push(left + changes.trailing_zeros());
                    changes &= changes - 1;
                }
            }
            // A run continues the rectangle above it if both have the same ends.
            let mut open = above.drain(..).peekable();
            for &[left, right] in edges.as_chunks().0 {
                std::iter::from_fn(|| open.next_if(|area| [area.origin[0], area.end(0)] < [left, right]))
                    .for_each(&mut found);
                let top = open
                    .next_if(|area| [area.origin[0], area.end(0)] == [left, right])
                    .map_or(y, |area| area.origin[1]);
                here.push(Area::between([left, top], [right, y + 1]));
            }
            open.for_each(&mut found);
            edges.clear();
            std::mem::swap(&mut above, &mut here);
        }
        above.into_iter().for_each(found);
    }
}

/// The free texels as rectangles that do not overlap, each with its grade. `taken` includes the gutters.
pub(crate) fn grade(size: [u32; 2], taken: &[Area]) -> Vec<(Area, f32)> {
    let sorted = [0, 1].map(|axis| {
        let mut sides: Vec<_> = taken.iter().map(|area| area.size[axis]).collect();
        sides.sort_unstable();
        sides
    });
    let (mut mask, mut grade, mut areas) = (Mask::free(size, taken), 0.0, Vec::new());
    for share in GRADES {
        let rank = ((taken.len() as f32 * share).ceil() as usize).saturating_sub(1);
        let roomier =
            mask.clone().covered_by(sorted.each_ref().map(|sides| sides.get(rank).copied().unwrap_or(1)));
        mask.areas_outside(Some(&roomier), |area| areas.push((area, grade)));
        (mask, grade) = (roomier, share);
    }
    mask.areas_outside(None, |area| areas.push((area, grade)));
    areas
}
