//! A running UI's texture pool: what is in it, and how it is kept in shape.

use quoin_atlas::Pool;

use crate::{Content, ElementId, PoolEntry, Ui};

impl Ui {
    /// The live pool's pages.
    #[doc(hidden)]
    pub fn pool(&self) -> &Pool {
        self.resources.entries.pool()
    }

    /// What is on them.
    #[doc(hidden)]
    pub fn pool_entries(&self) -> impl Iterator<Item = PoolEntry<'_>> {
        self.resources.entries.list()
    }

    /// The [`PoolEntry::id`] of each entry that an element draws, perhaps more than once.
    #[doc(hidden)]
    pub fn pool_entries_of(&self, id: ElementId) -> impl Iterator<Item = u32> {
        let records = self.tree.resolve(id).map(|node| self.tree[node].records).unwrap_or_default();
        self.scene
            .specs_of(records.item)
            .chain([self.scene.clips[records.cut as usize].mask])
            .filter(|spec| *spec != 0)
    }

    /// The glyphs that were asked for and have no ink, so that a bundle can say so.
    #[doc(hidden)]
    pub fn blank_glyphs(&self) -> impl Iterator<Item = Content> {
        self.resources.entries.blanks()
    }

    /// Sets the bytes that the pool's pages may take, at first 64 MiB. At that, the entries that were used least
    /// recently make way. What is on screen never does, so the pool passes the budget while that needs more.
    pub fn set_pool_budget(&mut self, bytes: u64) {
        self.resources.entries.budget = bytes;
        self.tree.pending.order = true;
    }

    /// Frees every entry that no element draws, and every page that this empties.
    pub fn free_unused_entries(&mut self) {
        self.resources.entries.free_unused();
    }

    /// Repacks the pool now. No element is painted again, and no geometry is uploaded.
    pub fn defragment_pool(&mut self) {
        self.resources.entries.start_defragmenting();
        self.resources.entries.defragment(u64::MAX);
    }

    /// Repacks the pool over the next updates, each of which moves this many texels, and at most one entry
    /// more. That takes a spare page until [`Pool::is_defragmenting`] turns false.
    pub fn defragment_pool_gradually(&mut self, texels_per_update: u64) {
        self.texels_per_update = texels_per_update.max(1);
        self.resources.entries.start_defragmenting();
    }

    /// Over the budget, elements that are hidden or out of view give up their entries.
    pub(crate) fn keep_to_budget(&mut self) {
        let entries = &mut self.resources.entries;
        if entries.could_shrink(std::mem::take(&mut self.scene.has_departures)) {
            for node in self.tree.walk().map(|id| &self.tree[id]) {
                if !node.shown || !self.scene.is_in_view(node.records.item) {
                    self.scene.drop_drawing(node.records.item, entries);
                }
            }
            entries.shrink();
        }
    }
}
