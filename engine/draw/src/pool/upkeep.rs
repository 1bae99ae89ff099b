//! Keeps the pool within its budget: eviction, shrinking and defragmenting.

use quoin_atlas::{Area, EntryId, TooLarge};
use quoin_formats::{Channels, Picture};

use super::{Entries, EntryContent, located};

/// One search for the oldest evicts at least this share of a page, so that searches are rare.
const EVICTED_SHARE: u64 = 16;
/// A page that is emptier than this, and yet has no gap for an entry, is worth repacking.
const SPARSE_SHARE: f64 = 0.6;
/// How full repacked pages can be trusted to get.
const PACKED_SHARE: f64 = 0.7;

impl Entries {
    /// Copies a picture into the pool. Within the budget that opens a page, and at it the oldest entries go first.
    pub(super) fn make_room_for(&mut self, picture: &Picture) -> Result<EntryId, TooLarge> {
        if let Some(entry) = self.pool.insert_without_growing(picture) {
            return Ok(entry);
        }
        let (channels, page) = (picture.channels(), self.page_texels());
        let fits = picture.size().iter().all(|side| *side <= self.pool.page_size());
        // Defragmenting has its spare page whatever the budget.
        if fits && self.pool.bytes() + page * channels as u64 > self.budget && !self.pool.is_defragmenting() {
            let (mut unused, mut may_repack) = (self.unused(channels), true);
            loop {
                // Where room is only scattered, evicting until a gap opens could empty the whole pool.
                match may_repack.then(|| self.sparse_page(picture)).flatten() {
                    Some(sparse) => {
                        self.pool.start_draining(sparse);
                        self.defragment(u64::MAX);
                        may_repack = false;
                    }
                    None if unused.is_empty() => break,
                    None => self.evict_oldest(&mut unused, page / EVICTED_SHARE),
                }
                if let Some(entry) = self.pool.insert_without_growing(picture) {
                    return Ok(entry);
                }
            }
        }
        self.has_news = true;
        self.pool.insert(picture)
    }

    /// The emptiest page of a picture's channels, if that should take the picture once it is repacked.
    fn sparse_page(&self, picture: &Picture) -> Option<usize> {
        let is_own = |page: &quoin_atlas::Page| page.picture().channels() == picture.channels();
        let mut used: Vec<_> = self.pool.pages().iter().map(|page| is_own(page).then_some(0)).collect();
        for (_, region) in self.pool.entries() {
            used[region.page as usize].iter_mut().for_each(|texels| *texels += Area::from(region).texels());
        }
        let (texels, page) =
            used.into_iter().enumerate().filter_map(|(page, texels)| Some((texels?, page))).min()?;
        let wanted = Area { origin: [0; 2], size: picture.size() }.texels();
        ((texels + wanted) as f64 <= self.page_texels() as f64 * SPARSE_SHARE).then_some(page)
    }

    fn page_texels(&self) -> u64 {
        u64::from(self.pool.page_size()).pow(2)
    }

    /// The entries on pages with these channels, and the texels of each.
    fn with_channels(&self, channels: Channels) -> impl Iterator<Item = (EntryId, u64)> {
        let own = self.pool.entries().filter(move |(_, region)| {
            self.pool.pages()[region.page as usize].picture().channels() == channels
        });
        own.map(|(id, region)| (id, Area::from(region).texels()))
    }

    /// Those that may be evicted, the most recently used first.
    fn unused(&self, channels: Channels) -> Vec<(u32, EntryId, u64)> {
        let mut unused: Vec<_> = self
            .with_channels(channels)
            .filter_map(|(id, texels)| {
                let held = self.held[id.index()].as_ref().filter(|held| held.users == 0 && !held.baked)?;
                Some((held.used_at, id, texels))
            })
            .collect();
        unused.sort_unstable_by(|a, b| b.cmp(a));
        unused
    }

    fn evict_oldest(&mut self, unused: &mut Vec<(u32, EntryId, u64)>, mut texels: u64) {
        self.recent.fill(None);
        while let Some((_, id, freed)) = unused.pop_if(|_| texels > 0) {
            texels = texels.saturating_sub(freed);
            let Some(held) = self.held[id.index()].take() else { continue };
            if let EntryContent::Glyph { face, glyph } = &held.content {
                self.glyphs.remove(&(face.id(), glyph.id, glyph.recipe));
            }
            // The key of an image whose file has changed names its successor.
            if let Some(key) =
                held.content.key(self.pool.region(id).size).filter(|key| self.pictures.get(key) == Some(&id))
            {
                self.pictures.remove(&key);
            }
            self.pool.remove(id);
            self.evicted += 1;
        }
        for (face, glyph) in self.blanks.drain(..) {
            self.glyphs.remove(&(face.id(), glyph.id, glyph.recipe));
        }
    }

    pub fn free_unused(&mut self) {
        for channels in [Channels::One, Channels::Four] {
            self.evict_oldest(&mut self.unused(channels), u64::MAX);
        }
        self.pool.close_empty_pages();
    }

    /// Whether the pool is over its budget, and something has changed since it last tried to shrink.
    pub fn could_shrink(&self, has_departures: bool) -> bool {
        (self.has_news || has_departures) && self.pool.bytes() > self.budget && !self.pool.is_defragmenting()
    }

    /// Closes as many pages as the budget asks and the entries in use allow.
    pub fn shrink(&mut self) {
        let room = (self.page_texels() as f64 * PACKED_SHARE) as u64;
        for (index, channels) in [Channels::Four, Channels::One].into_iter().enumerate() {
            let (mut unused, pages) = (self.unused(channels), self.pool.page_count(channels));
            let all: u64 = self.with_channels(channels).map(|(_, texels)| texels).sum();
            let in_use = all - unused.iter().map(|(.., texels)| texels).sum::<u64>();
            let surplus =
                self.pool.bytes().saturating_sub(self.budget).div_ceil(self.page_texels() * channels as u64);
            let kept = (pages as u64).saturating_sub(surplus).max(in_use.div_ceil(room));
            if kept < pages as u64 && in_use < self.shrinks_below[index] {
                self.evict_oldest(&mut unused, all.saturating_sub(kept * room));
                self.pool.close_empty_pages();
                if self.pool.page_count(channels) as u64 > kept {
                    self.pool.start_defragmenting(channels);
                    self.defragment(u64::MAX);
                }
                // Large entries may not pack as tightly as hoped. Until they are fewer, trying again is futile.
                let has_shrunk = self.pool.page_count(channels) < pages;
                self.shrinks_below[index] = if has_shrunk { u64::MAX } else { in_use * 3 / 4 };
            }
        }
        self.has_news = false;
    }

    pub fn start_defragmenting(&mut self) {
        [Channels::One, Channels::Four]
            .into_iter()
            .for_each(|channels| self.pool.start_defragmenting(channels));
    }

    /// Goes on with any defragmenting that has started.
    pub fn defragment(&mut self, texels: u64) {
        let specs = &mut self.specs;
        self.pool.defragment(texels, |pool, id| {
            _ = specs.set(id.index() + 1, located(pool, id, specs[id.index() + 1]))
        });
    }
}
