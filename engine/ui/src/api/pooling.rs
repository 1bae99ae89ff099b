//! A running UI's texture pool: what is in it, and how it is kept in shape.

use crate::ui::Ui;

impl Ui {
    /// Sets the bytes that the pool's texture arrays may take on the GPU, at first 64 MiB. At that, the entries that were used least
    /// recently make way. What is on screen never does, so the pool passes the budget while that needs more.
    pub fn set_pool_budget(&mut self, bytes: u64) {
        self.graphics.resources.entries.budget = bytes;
        self.tree.pending.order = true;
    }

    /// That budget.
    pub fn pool_budget(&self) -> u64 {
        self.graphics.resources.entries.budget
    }

    /// The bytes that the pool's texture arrays take on the GPU now.
    pub fn pool_bytes(&self) -> u64 {
        self.graphics.resources.entries.pool().bytes()
    }

    /// Says whether the renderer draws BC7, as `Renderer::draws_bc7` tells. Images that a bundle holds compressed then
    /// stay so. At first they are decoded, which any renderer can draw.
    pub fn set_bc7(&mut self, is_drawn: bool) {
        let images = &mut self.graphics.resources.images;
        if images.takes_blocks() != is_drawn {
            images.set_takes_blocks(is_drawn);
            self.tree.request_paint_of_all();
        }
    }

    /// Frees every entry that no element draws, and every page that this empties.
    pub fn free_unused_entries(&mut self) {
        self.graphics.resources.entries.free_unused();
    }

    /// Repacks the pool now. No element is painted again, and no geometry is uploaded.
    pub fn defragment_pool(&mut self) {
        self.graphics.resources.entries.start_defragmenting();
        self.graphics.resources.entries.defragment(u64::MAX);
    }

    /// Repacks the pool over the next updates, each of which moves this many texels, and at most one entry
    /// more. That takes a spare page until it is done.
    pub fn defragment_pool_gradually(&mut self, texels_per_update: u64) {
        self.graphics.texels_per_update = texels_per_update.max(1);
        self.graphics.resources.entries.start_defragmenting();
    }

    /// Over the budget, elements that are hidden or out of view give up their entries.
    pub(crate) fn keep_to_budget(&mut self) {
        let entries = &mut self.graphics.resources.entries;
        if entries.could_shrink(std::mem::take(&mut self.graphics.scene.has_departures)) {
            for node in self.tree.walk().map(|id| &self.tree[id]) {
                if !node.shown || !self.graphics.scene.is_in_view(node.scene_ids.item) {
                    self.graphics.scene.drop_drawing(node.scene_ids.item, entries);
                }
            }
            entries.shrink();
        }
    }
}
