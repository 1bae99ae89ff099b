//! The quad table, shared out in slots, and the brushes that quads refer to.

use rustc_hash::FxHashMap;

use super::{Bounds, Table};
use crate::{
    gpu::{Brush, Quad},
    pool::Entries,
};

/// The quad that spare ranks of the order list name. It has no area.
pub(super) const EMPTY_QUAD: u32 = 0;

/// What a painter has drawn, in its element's space.
#[derive(Default)]
pub struct Drawing {
    pub quads: Vec<Quad>,
    /// Whether some pairs of those are triangles.
    pub has_triangles: bool,
    /// Around all that it may colour.
    pub ink: Bounds,
    /// The largest rectangle that it covers with opaque colour.
    pub solid: Bounds,
    /// The slot that it shows, as [`Scene::intern`](super::Scene::intern) numbers it.
    pub texture: u16,
    /// The placements of the parts that have a transform of their own.
    pub parts: Vec<u32>,
    /// Specs that are held only until the painting ends.
    pub borrowed: Vec<u32>,
    /// Whether the painter asked where the element is.
    pub reads_place: bool,
    pub reads_time: bool,
    /// Whether it drew an image at a size that suits its transform.
    pub reads_scale: bool,
    /// Whether it drew text in layers, which would show through one another if each were faded.
    pub has_layered_text: bool,
}

impl Drawing {
    pub fn clear(&mut self) {
        self.quads.clear();
        self.parts.clear();
        (self.has_triangles, self.has_layered_text) = (false, false);
        (self.ink, self.solid, self.texture, self.reads_place, self.reads_time, self.reads_scale) =
            Default::default();
    }
}

/// An element's part of the quad table. Quads past `used` have no area.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub start: u32,
    pub used: u32,
    pub capacity: u32,
}

/// Rounds up to one of a few sizes, which leaves text room to change and lets slots be reused.
pub(crate) fn capacity_for(quads: u32) -> u32 {
    if quads <= 2 { quads } else { quads.next_multiple_of((quads.next_power_of_two() / 8).max(4)) }
}

pub struct Geometry {
    pub(super) quads: Table<Quad>,
    vacant_slots: FxHashMap<u32, Vec<u32>>,
    pub(super) brushes: Table<Brush>,
    brush_users: Vec<u32>,
    brush_by_value: FxHashMap<[u32; 16], u32>,
    vacant_brushes: Vec<u32>,
}

impl Default for Geometry {
    fn default() -> Self {
        let mut brushes = Table::default();
        // Index 0 stands for "none".
        brushes.resize(1);
        let mut quads = Table::default();
        quads.resize(EMPTY_QUAD as usize + 1);
        Self {
            quads,
            vacant_slots: FxHashMap::default(),
            brushes,
            brush_users: vec![0],
            brush_by_value: FxHashMap::default(),
            vacant_brushes: Vec::new(),
        }
    }
}

impl Geometry {
    /// The index of a brush, held for this many quads until they are replaced.
    pub fn hold_brush(&mut self, brush: Brush, quads: u32) -> u32 {
        let index = *self.brush_by_value.entry(bytemuck::cast(brush)).or_insert_with(|| {
            let index = self.vacant_brushes.pop().unwrap_or(self.brushes.len() as u32);
            self.brushes.set(index as usize, brush);
            self.brush_users.resize(self.brushes.len(), 0);
            index
        });
        self.brush_users[index as usize] += quads;
        index
    }

    /// Puts `quads` in a slot, and lets go of the brushes and pool entries of those that were there. Returns
    /// whether that took another slot.
    pub(super) fn fill(&mut self, slot: &mut Slot, quads: &[Quad], entries: &mut Entries) -> bool {
        let old = &self.quads[slot.start as usize..][..slot.used as usize];
        for old in old.iter().filter(|old| old.placement != Quad::TAIL) {
            entries.release(old.spec);
            if old.brush != 0 {
                self.brush_users[old.brush as usize] -= 1;
                if self.brush_users[old.brush as usize] == 0 {
                    self.brush_by_value
                        .remove(&bytemuck::cast::<_, [u32; 16]>(self.brushes[old.brush as usize]));
                    self.vacant_brushes.push(old.brush);
                }
            }
        }

        let used = quads.len() as u32;
        let is_moved = used > slot.capacity || used * 4 < slot.capacity;
        let mut stale = slot.used;
        if is_moved {
            if slot.capacity > 0 {
                self.vacant_slots.entry(slot.capacity).or_default().push(slot.start);
            }
            slot.capacity = capacity_for(used);
            let reused = self.vacant_slots.get_mut(&slot.capacity).and_then(Vec::pop);
            slot.start = reused.unwrap_or(self.quads.len() as u32);
            self.quads.resize(self.quads.len().max((slot.start + slot.capacity) as usize));
            stale = if reused.is_some() { slot.capacity } else { 0 };
        }
        slot.used = used;
        self.quads.write(slot.start as usize, quads);
        (used..stale).for_each(|index| _ = self.quads.set((slot.start + index) as usize, Quad::default()));
        is_moved
    }
}
