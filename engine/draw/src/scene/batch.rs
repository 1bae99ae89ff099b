//! Out-of-order batching: an item joins the first batch that suits it at or after every earlier item that it overlaps.
//!
//! Overlaps are found in a tree whose leaves are the items in Morton order. Each node knows the bounds and the
//! latest batch of the items under it so far, so a search skips all that is elsewhere or cannot raise its answer.
//! Items on one spot are then as quick as items far apart.

use glam::{Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::{Bounds, Pipeline};

const FAN: usize = 8;

/// A texture, in the batcher's own numbers. With 0, an item suits any batch of its pipeline.
pub(crate) type TextureKey = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub bounds: Bounds,
    pub pipeline: Pipeline,
    pub texture: TextureKey,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Opened {
    pub pipeline: Pipeline,
    pub texture: TextureKey,
    /// The candidate that opened it.
    pub first: u32,
    /// The one which kept that from joining an earlier batch of its kind, if any did.
    pub over: Option<u32>,
}

/// Siblings in the tree.
#[derive(Clone, Copy)]
struct Family {
    /// Left and top, then right and bottom negated, so that one comparison tests all four.
    edges: [Vec4; FAN],
    /// The latest batch in the upper half, and the candidate that is in it in the lower.
    latest: [u64; FAN],
}

impl Family {
    const EMPTY: Self = Self { edges: [Vec4::MAX; FAN], latest: [0; FAN] };
}

#[derive(Default)]
pub(crate) struct Batcher {
    /// The batch of each candidate.
    pub chosen: Vec<u32>,
    pub batches: Vec<Opened>,
    by_pipeline: FxHashMap<Pipeline, Vec<u32>>,
    /// From the leaves up to one family.
    levels: Vec<Vec<Family>>,
    leaves: Vec<u32>,
    sorted: Vec<u64>,
}

impl Batcher {
    /// Shares out candidates, given back to front.
    pub(crate) fn run(&mut self, candidates: &[Candidate]) {
        self.chosen.clear();
        self.batches.clear();
        self.by_pipeline.values_mut().for_each(Vec::clear);
        self.plant(candidates);
        for (index, &Candidate { bounds, pipeline, texture }) in (0..).zip(candidates) {
            // Everything comes at or after the first batch anyway.
            let (mut latest, Bounds { min, max }) = (u64::from(u32::MAX), bounds);
            self.search(self.levels.len() - 1, 0, Vec4::from((max, -min)), &mut latest);
            let (floor, over) = ((latest >> 32) as u32, latest as u32);
            let own = self.by_pipeline.entry(pipeline).or_default();
            let suits = |batch: &&u32| {
                let bound = self.batches[**batch as usize].texture;
                texture == 0 || bound == 0 || bound == texture
            };
            let (earlier, later) = own.split_at(own.partition_point(|batch| *batch < floor));
            let batch = later
                .iter()
                .find(suits)
                .copied()
                .ok_or_else(|| earlier.iter().rev().take(FAN).any(|batch| suits(&batch)));
            let batch = batch.unwrap_or_else(|is_kept_out| {
                own.push(self.batches.len() as u32);
                self.batches.push(Opened {
                    pipeline,
                    texture,
                    first: index,
                    over: is_kept_out.then_some(over),
                });
                self.batches.len() as u32 - 1
            });
            let bound = &mut self.batches[batch as usize].texture;
            *bound = texture.max(*bound);
            self.chosen.push(batch);
            if batch > 0 {
                self.insert(index, batch, Vec4::from((min, -max)));
            }
        }
    }

    fn plant(&mut self, candidates: &[Candidate]) {
        let centre = |candidate: &Candidate| (candidate.bounds.min + candidate.bounds.max) / 2.0;
        let spread = Bounds::around(candidates.iter().map(centre));
        let scale = 65_535.0 / spread.size().max_element().max(1.0);
        self.sorted.clear();
        self.sorted.extend((0_u64..).zip(candidates).map(|(index, candidate)| {
            u64::from(morton((centre(candidate) - spread.min) * scale)) << 32 | index
        }));
        self.sorted.sort_unstable();
        self.leaves.resize(candidates.len(), 0);
        (0..).zip(&self.sorted).for_each(|(leaf, key)| self.leaves[*key as u32 as usize] = leaf);

        let (mut count, mut height) = (candidates.len().max(1), 0);
        loop {
            self.levels.resize_with(self.levels.len().max(height + 1), Vec::new);
            self.levels[height].clear();
            self.levels[height].resize(count.div_ceil(FAN), Family::EMPTY);
            (count, height) = (count.div_ceil(FAN), height + 1);
            if count == 1 {
                break self.levels.truncate(height);
            }
        }
    }

    fn insert(&mut self, candidate: u32, batch: u32, edges: Vec4) {
        let mut index = self.leaves[candidate as usize] as usize;
        for level in &mut self.levels {
            let (family, own) = (&mut level[index / FAN], index % FAN);
            family.edges[own] = family.edges[own].min(edges);
            family.latest[own] = family.latest[own].max(u64::from(batch) << 32 | u64::from(candidate));
            index /= FAN;
        }
    }

    /// Raises `latest` to the latest item under a family whose edges are all below `limits`.
    fn search(&self, height: usize, family: usize, limits: Vec4, latest: &mut u64) {
        let Family { edges, latest: under } = &self.levels[height][family];
        let mut open =
            (0..FAN).fold(0_u32, |bits, index| bits | u32::from(edges[index].cmplt(limits).all()) << index);
        // The latest goes first, and a hit there rules out the rest.
        while open != 0 {
            let (mut best, mut rest) = (open.trailing_zeros() as usize, open & (open - 1));
            while rest != 0 {
                best = std::cmp::max_by_key(best, rest.trailing_zeros() as usize, |index| under[*index]);
                rest &= rest - 1;
            }
            open &= !(1 << best);
            match height {
                _ if under[best] >> 32 <= *latest >> 32 => return,
                0 => *latest = under[best],
                _ => self.search(height - 1, family * FAN + best, limits, latest),
            }
        }
    }
}

/// Interleaves the bits of two coordinates under 65,536.
fn morton(point: Vec2) -> u32 {
    let spread = |value: f32| {
        [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
            .into_iter()
            .fold(u32::from(value as u16), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(point.x) | spread(point.y) << 1
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::Rect;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn matches_comparing_every_pair(items in vec(([0_u8..200, 0_u8..200, 1_u8..40, 1_u8..40], 0_u16..3, 0_u32..3), 0..300)) {
            let candidates: Vec<_> = items.into_iter().map(|(rect, material, texture)| {
                let [x, y, width, height] = rect.map(f32::from);
                Candidate { bounds: Rect::new(x, y, width, height).into(), pipeline: Pipeline { material, ..Pipeline::default() }, texture }
            }).collect();
            let (mut chosen, mut batches) = (Vec::<u32>::new(), Vec::<(Pipeline, u32)>::new());
            for item in &candidates {
                let under = candidates.iter().zip(&chosen).filter(|(earlier, _)| earlier.bounds.overlaps(item.bounds));
                let floor = under.map(|(_, batch)| *batch as usize).max().unwrap_or(0);
                let suits = |(pipeline, texture): (Pipeline, u32)| pipeline == item.pipeline && (texture * item.texture == 0 || texture == item.texture);
                let batch = (floor..batches.len()).find(|batch| suits(batches[*batch])).unwrap_or(batches.len());
                batches.resize(batches.len().max(batch + 1), (item.pipeline, 0));
                batches[batch].1 = batches[batch].1.max(item.texture);
                chosen.push(batch as u32);
            }
            let mut batcher = Batcher::default();
            batcher.run(&candidates);
            prop_assert_eq!(batcher.chosen, chosen);
        }
    }
}
