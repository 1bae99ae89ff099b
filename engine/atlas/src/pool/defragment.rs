//! Defragmenting drains each page in turn into fresh ones, tallest entry first, and closes it. Every step
//! leaves the pool whole, so the work can be spread over any number of frames, at the price of one spare page.

use super::{EntryId, PageFormat, Pool, array_layers};

impl Pool {
    /// Sets the pages of this format to be repacked by [`Self::defragment`].
    pub fn start_defragmenting(&mut self, format: PageFormat) {
        self.pages.iter_mut().for_each(|page| page.is_draining |= page.format() == format);
        self.waiting.clear();
    }

    /// The same for one page.
    pub fn start_draining(&mut self, page: usize) {
        self.pages[page].is_draining = true;
        self.waiting.clear();
    }

    /// Whether [`Self::defragment`] has work left.
    pub fn is_defragmenting(&self) -> bool {
        self.pages.iter().any(|page| page.is_draining)
    }

    /// Moves entries until it has copied this many texels, and tells `moved` of each. It passes that number
    /// by at most one entry.
    pub fn defragment(&mut self, texels: u64, mut moved: impl FnMut(&Self, EntryId)) {
        let mut copied = 0;
        while let Some(page) = self.pages.iter().position(|page| page.is_draining).filter(|_| copied < texels)
        {
            match self.waiting.pop() {
                Some(id) if self.entry(id).is_some_and(|entry| entry.region.page as usize == page) => {
                    copied += self.relocate(id, &mut moved);
                }
                Some(_) => {}
                None if self.pages[page].is_empty() => {
                    self.close_page(page);
                    self.drain_stray_layers();
                }
                None => {
                    let own = self.entries().filter(|(_, region)| region.page as usize == page);
                    let mut own: Vec<_> =
                        own.map(|(id, region)| (region.size[1], region.size[0], id)).collect();
                    own.sort_unstable();
                    self.waiting.extend(own.into_iter().map(|(.., id)| id));
                }
            }
        }
    }

    /// Sets the pages to be moved that keep a renderer's array larger than their number needs.
    pub fn drain_stray_layers(&mut self) {
        if self.is_defragmenting() {
            return;
        }
        for format in PageFormat::ALL {
            let layers = array_layers(self.page_count(format) as u32);
            let own = self.pages.iter_mut().filter(|page| page.format() == format);
            own.for_each(|page| page.is_draining = page.layer >= layers);
        }
        self.waiting.clear();
    }

    /// Returns how many texels that copied.
    fn relocate(&mut self, id: EntryId, moved: &mut impl FnMut(&Self, EntryId)) -> u64 {
        let (texels, Some(old)) = (self.texels(id), self.entry(id)) else { return 0 };
        let new = self.place_or_grow(&texels).expect("it came from a page of this size");
        self.free(old);
        self.entries[id.index()] = Some(new);
        moved(self, id);
        crate::Area::from(new.region).texels()
    }
}
