//! Where items lie in the vertex buffer, and the order in which the calls draw them.

use quoin_formats::Blend;
use rustc_hash::FxHashMap;

use super::{Call, Texture, Vertex, tessellator::Need};
use crate::{
    DrawList,
    bounds::Bounds,
    scene::{
        Pipeline,
        batch::{Batcher, Candidate},
        capacity_for,
    },
    table::Table,
};

/// An item's part of the vertex buffer, in quads. Those past `used` have no area.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    pub start: u32,
    pub used: u32,
    pub capacity: u32,
}

#[derive(Default)]
pub(super) struct Vertices {
    pub table: Table<[Vertex; 4]>,
    vacant: FxHashMap<u32, Vec<u32>>,
}

impl Vertices {
    /// Returns whether the quads took another slot.
    pub(super) fn fill(&mut self, slot: &mut Slot, quads: &[[Vertex; 4]]) -> bool {
        let used = quads.len() as u32;
        let is_moved = used > slot.capacity || used * 4 < slot.capacity;
        let mut stale = slot.used;
        if is_moved {
            if slot.capacity > 0 {
                self.vacant.entry(slot.capacity).or_default().push(slot.start);
            }
            // What has grown once is likely to grow again, and each move shifts the indices after it.
            slot.capacity = capacity_for(if slot.capacity > 0 { used + used / 2 } else { used });
            slot.start =
                self.vacant.get_mut(&slot.capacity).and_then(Vec::pop).unwrap_or(self.table.len() as u32);
            self.table.resize(self.table.len().max((slot.start + slot.capacity) as usize));
            stale = slot.capacity;
        }
        slot.used = used;
        self.table.write(slot.start as usize, quads);
        for index in used..stale {
            self.table.set((slot.start + index) as usize, Default::default());
        }
        is_moved
    }
}

/// Quads that follow one another, and can be in one call.
pub(super) struct Run {
    pub quads: std::ops::Range<u32>,
    pub need: Need,
    pub blend: Blend,
    pub bounds: Bounds,
}

impl Run {
    /// A slot takes the place of a material, which keeps plain colour out of its calls.
    fn candidate(&self) -> Candidate {
        let (material, texture) = match self.need {
            Need::AnyTexture => (0, 0),
            Need::Texture(texture) => (0, texture + 1),
            Need::Slot(slot) => (slot, 0),
        };
        Candidate { bounds: self.bounds, pipeline: Pipeline { material, blend: self.blend }, texture }
    }
}

#[derive(Default)]
pub(super) struct Order {
    pub indices: Table<[u32; 6]>,
    pub calls: Vec<Call>,
    /// Whether the order depends on where items are.
    pub is_mixed: bool,
    batcher: Batcher,
}

impl Order {
    /// `runs` come back to front.
    pub(super) fn arrange(&mut self, runs: &[Run], list: DrawList<'_>) {
        let candidates: Vec<_> = runs.iter().map(Run::candidate).collect();
        let texture = candidates.iter().map(|candidate| candidate.texture).max().unwrap_or(0);
        let suits_first =
            |own: &Candidate| own.pipeline == candidates[0].pipeline && [0, texture].contains(&own.texture);
        self.is_mixed = !candidates.iter().all(suits_first);

        let mut sorted: Vec<_> = runs.iter().map(|run| (0, run)).collect();
        let mut kinds = Vec::from_iter(candidates.first().map(|first| (first.pipeline, texture)));
        if self.is_mixed {
            self.batcher.run(&candidates);
            sorted.iter_mut().zip(&self.batcher.chosen).for_each(|((call, _), chosen)| *call = *chosen);
            sorted.sort_by_key(|(call, _)| *call);
            kinds = self.batcher.batches.iter().map(|batch| (batch.pipeline, batch.texture)).collect();
        }

        self.calls.clear();
        let ([width, height], mut written) = (list.target_size(), 0);
        for (members, (pipeline, texture)) in sorted.chunk_by(|a, b| a.0 == b.0).zip(kinds) {
            let first = written;
            for quad in members.iter().flat_map(|(_, run)| run.quads.clone()) {
                self.indices.set(written as usize, [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner));
                written += 1;
            }
            let slot = list.scene.slot_name(pipeline.material);
            self.calls.push(Call {
                indices: first * 6..written * 6,
                texture: slot.map_or(Texture::Pooled(texture.saturating_sub(1)), Texture::Slot),
                blend: pipeline.blend,
                scissor: [0, 0, width, height],
            });
        }
        self.indices.resize(written as usize);
    }
}
