//! Gives each drawn item its ranks: its places in the order list, and so in the buffer of plain vertices.
//!
//! A vertex takes 112 bytes, so a label that grows by a letter must not shift all that is drawn after it. The list
//! therefore has spare ranks, which draw nothing. Items keep their ranks for as long as they can, and one that grows
//! pushes its neighbours only as far as the spare ranks that make up for it.

use super::{Item, Scene, geometry::EMPTY_QUAD};
use crate::gpu::Command;

/// A fresh list has a spare rank for each this many quads.
const QUADS_PER_SPARE: u32 = 8;
/// After this many pushed quads the spare ranks have run out, so the items that follow get new ones.
const LONGEST_PUSH: u32 = 512;
/// Spare ranks that are allowed in any list, beside one for every two quads.
const FREE_SPARES: u32 = 256;

/// Lists the first rank of each item, and then the length of the list.
fn choose_ranks<'a>(items: impl Iterator<Item = &'a Item>, keeps_ranks: bool, ranks: &mut Vec<u32>) {
    ranks.clear();
    // The first rank that the next item may take, and the one that it takes if it has none to keep.
    let mut needed_end = 0;
    let mut wanted_end = 0;
    let mut pushed = 0;
    let mut quads_without_spare = 0;
    for item in items {
        let has_ranks = keeps_ranks && item.ranks > 0;
        let keeps_first = has_ranks && item.first_rank >= needed_end;
        pushed = if keeps_first { 0 } else { pushed + item.slot.used };
        let is_squeezed = has_ranks && pushed <= LONGEST_PUSH;
        let first = match (keeps_first, is_squeezed) {
            (true, _) => item.first_rank,
            (false, true) => needed_end,
            (false, false) => wanted_end,
        };
        ranks.push(first);

        let slot_spares = item.slot.capacity - item.slot.used;
        quads_without_spare =
            (quads_without_spare + item.slot.used).saturating_sub(slot_spares * QUADS_PER_SPARE);
        wanted_end = first + item.slot.capacity + quads_without_spare / QUADS_PER_SPARE;
        quads_without_spare %= QUADS_PER_SPARE;
        // One that has just grown is likely to grow again.
        needed_end = first + if item.slot.used > item.ranks { item.slot.capacity } else { item.slot.used };
    }
    ranks.push(wanted_end);
}

impl Scene {
    /// Writes the order list, the commands and each batch's indices, for the items that are drawn.
    pub(super) fn write_order(&mut self, ranks: &mut Vec<u32>) {
        let arrangement = &mut self.arrangement;
        let drawn = || arrangement.drawn.iter().map(|id| &self.items[*id as usize]);
        choose_ranks(drawn(), true, ranks);
        let quads: u32 = drawn().map(|item| item.slot.capacity).sum();
        if ranks[ranks.len() - 1] > quads + quads / 2 + FREE_SPARES {
            choose_ranks(drawn(), false, ranks);
        }
        // The ranks of items that have gone from the start lie before every batch, and are not drawn.
        let old_length = arrangement.order.len() as u32;
        for (index, id) in arrangement.drawn.iter().enumerate() {
            let item = &mut self.items[*id as usize];
            let (first, end) = (ranks[index], ranks[index + 1]);
            (item.first_rank, item.ranks) = (first, end - first);
            let old_end = arrangement.commands.get(index + 1).map_or(old_length, |next| next.rank);
            let slot = item.slot;
            let command = Command {
                indices: slot.capacity * 6,
                instances: 1,
                first_index: slot.start * 6,
                base_vertex: 0,
                rank: first,
            };
            if arrangement.commands.set(index, command) || old_end != end {
                let quad_at =
                    |offset: u32| if offset < slot.capacity { slot.start + offset } else { EMPTY_QUAD };
                arrangement.order.overwrite(first as usize, (0..end - first).map(quad_at));
            }
        }
        arrangement.order.resize(ranks[ranks.len() - 1] as usize);
        arrangement.commands.resize(arrangement.drawn.len());
        for batch in &mut arrangement.batches {
            batch.indices = ranks[batch.commands.start as usize] * 6..ranks[batch.commands.end as usize] * 6;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Rect,
        gpu::{Placement, Quad},
        pool::Entries,
        scene::{Drawing, Pipeline},
    };

    #[test]
    fn the_order_list_names_each_drawn_quad_once_and_in_turn_whatever_came_before() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut scene = Scene::default();
        let mut entries = Entries::new(256);
        scene.set_target([100, 100]);
        let items: Vec<_> = (0..60).map(|owner| scene.add_item(owner)).collect();
        let mut sequence = items.clone();
        for _ in 0..400 {
            if random.u8(..4) == 0 {
                sequence = items.iter().copied().filter(|_| random.u8(..8) > 0).collect();
                sequence.swap(0, random.usize(..4));
            }
            for id in random.choose_multiple(items.iter().copied(), 3) {
                let quad = Quad { rect: [0.0, 0.0, 1.0, 1.0], placement: id, ..Quad::default() };
                let ink = Rect::new(0.0, 0.0, 1.0, 1.0).into();
                let mut drawing =
                    Drawing { quads: vec![quad; random.usize(..70)], ink, ..Drawing::default() };
                let target_from_local = glam::Mat3::IDENTITY.to_cols_array();
                let placement = Placement { target_from_local, tint: [255; 4], ..Placement::default() };
                scene.place(id, placement, Pipeline::default());
                scene.set_drawing(id, &mut drawing, &mut entries);
            }
            if scene.sequence != sequence {
                scene.set_sequence(sequence.iter().copied());
            }
            scene.arrange(&mut entries);

            let ranks = scene
                .arrangement
                .batches
                .iter()
                .flat_map(|batch| batch.indices.start / 6..batch.indices.end / 6);
            let quads =
                ranks.map(|rank| scene.geometry.quads[scene.arrangement.order[rank as usize] as usize]);
            let drawn: Vec<_> = quads.filter(|quad| quad.rect[2] > 0.0).map(|quad| quad.placement).collect();
            let expected =
                sequence.iter().flat_map(|id| vec![*id; scene.items[*id as usize].slot.used as usize]);
            assert_eq!(drawn, expected.collect::<Vec<_>>());
        }
    }
}
