use std::ops::Deref;

use crate::{bounds::Bounds, gpu::Clip, pool::Entries, table::Table};

/// The clip table, with the part of the target that each record leaves visible. Record 0 is the target itself.
pub struct Clips {
    pub(super) table: Table<Clip>,
    visible: Vec<Bounds>,
    vacant: Vec<u32>,
    /// The masks of records that were freed.
    released: Vec<u32>,
}

impl Default for Clips {
    fn default() -> Self {
        let mut table = Table::default();
        table.resize(1);
        Self { table, visible: vec![Bounds::NOTHING], vacant: Vec::new(), released: Vec::new() }
    }
}

impl Deref for Clips {
    type Target = [Clip];

    fn deref(&self) -> &[Clip] {
        &self.table
    }
}

impl Clips {
    pub(super) fn set_target(&mut self, target: Bounds) {
        self.visible[0] = target;
    }

    pub fn visible(&self, index: u32) -> Bounds {
        self.visible[index as usize]
    }

    /// Takes a record if `index` is 0, and says what it leaves visible.
    pub fn reserve(&mut self, index: &mut u32, visible: Bounds) {
        if *index == 0 {
            *index = self.vacant.pop().unwrap_or(self.table.len() as u32);
            self.table.set(*index as usize, Clip::default());
            self.visible.resize(self.table.len(), visible);
        }
        self.visible[*index as usize] = visible;
    }

    /// Writes a record that shows no more than `bounds`, keeping its mask. Returns whether it changed.
    pub fn set(&mut self, index: &mut u32, clip: Clip, bounds: Bounds) -> bool {
        self.reserve(index, bounds.intersection(self.visible(clip.parent)));
        self.table.set(*index as usize, Clip { mask: self.table[*index as usize].mask, ..clip })
    }

    /// Gives a record a spec that is already held for it.
    pub fn set_mask(&mut self, index: u32, mask: u32) {
        let old = self.table[index as usize];
        self.released.push(old.mask);
        self.table.set(index as usize, Clip { mask, ..old });
    }

    pub fn free(&mut self, index: &mut u32) {
        if *index != 0 {
            self.released.push(self.table[*index as usize].mask);
            self.vacant.push(std::mem::take(index));
        }
    }

    pub(super) fn free_all(&mut self) {
        self.vacant.sort_unstable();
        let in_use = (1..self.table.len() as u32).filter(|index| self.vacant.binary_search(index).is_err());
        for mut index in in_use.collect::<Vec<_>>() {
            self.free(&mut index);
        }
    }

    pub fn release_masks(&mut self, entries: &mut Entries) {
        self.released.drain(..).for_each(|mask| entries.release(mask));
    }

    /// A record, then each around it.
    pub fn chain(&self, first: u32) -> impl Iterator<Item = &Clip> {
        let record = |index: u32| (index != 0).then(|| &self.table[index as usize]);
        std::iter::successors(record(first), move |clip| record(clip.parent))
    }
}
