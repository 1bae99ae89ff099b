//! Defragmenting drains each page in turn into fresh ones, tallest entry first, and closes it. Every step
//! leaves the pool whole, so the work can be spread over any number of frames, at the price of one spare page.

use quoin_formats::Channels;

use super::{EntryId, Pool, Space};

impl Pool {
    /// Sets the pages with these channels to be repacked by [`Self::defragment`].
    pub fn start_defragmenting(&mut self, channels: Channels) {
        self.pages.iter_mut().for_each(|page| page.is_draining |= page.picture.channels() == channels);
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
    /// by at most one entry or block.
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
                    let own = self.all().filter(|(_, entry)| entry.region.page as usize == page);
                    let mut own: Vec<_> = own
                        .filter(|(_, entry)| !matches!(entry.space, Space::Part(_)))
                        .map(|(id, entry)| (entry.region.size[1], entry.region.size[0], id))
                        .collect();
                    own.sort_unstable();
                    self.waiting.extend(own.into_iter().map(|(.., id)| id));
                }
            }
        }
    }

    /// A renderer's arrays have 2, 4, 8... layers, so a page left on a high one would keep an array large.
    fn drain_stray_layers(&mut self) {
        if self.is_defragmenting() {
            return;
        }
        for channels in [Channels::One, Channels::Four] {
            let layers = (self.page_count(channels) as u32).next_power_of_two().max(2);
            let own = self.pages.iter_mut().filter(|page| page.picture.channels() == channels);
            own.for_each(|page| page.is_draining = page.layer >= layers);
        }
    }

    /// Returns how many texels that copied.
    fn relocate(&mut self, id: EntryId, moved: &mut impl FnMut(&Self, EntryId)) -> u64 {
        let (picture, Some(old)) = (self.picture(id), self.entry(id)) else { return 0 };
        let (region, allocation) = self.place_or_grow(&picture).expect("it came from a page of this size");
        self.free(old);
        let is_block = matches!(old.space, Space::Block(_));
        let space = if is_block { Space::Block(allocation) } else { Space::Own(allocation) };
        self.entries[id.index()] = Some(super::Entry { region, space });
        if is_block {
            for index in 0..self.entries.len() {
                if let Some(part) = self.entries[index].as_mut().filter(|part| part.space == Space::Part(id))
                {
                    part.region.page = region.page;
                    part.region.origin = [0, 1]
                        .map(|axis| part.region.origin[axis] - old.region.origin[axis] + region.origin[axis]);
                    moved(self, EntryId(index as u32));
                }
            }
        } else {
            moved(self, id);
        }
        crate::Area::from(region).texels()
    }
}
