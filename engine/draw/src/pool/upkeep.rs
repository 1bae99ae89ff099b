//! Keeps the pool within its budget: eviction, shrinking and defragmenting.

use quoin_atlas::{Area, EntryId, PageFormat, Texels, TooLarge};

use super::{Entries, EntryContent, located};

/// One search for the oldest evicts at least this share of a page, so that searches are rare.
const EVICTED_SHARE: u64 = 16;
/// A page that is emptier than this, and yet has no gap for an entry, is worth repacking.
const SPARSE_SHARE: f64 = 0.6;
/// How full repacked pages can be trusted to get.
const PACKED_SHARE: f64 = 0.7;

impl Entries {
    /// Copies texels into the pool. Within the budget that opens a page, and at it the oldest entries go first.
    pub(super) fn make_room_for(&mut self, texels: &Texels) -> Result<EntryId, TooLarge> {
        if let Some(entry) = self.pool.insert_without_growing(texels) {
            return Ok(entry);
        }
        let (format, page) = (texels.format(), self.page_texels());
        let fits = texels.size().iter().all(|side| *side <= self.pool.page_size());
        // Defragmenting has its spare page whatever the budget.
        let cost = self.pool.cost_of_page(format);
        if fits && cost > 0 && self.pool.bytes() + cost > self.budget && !self.pool.is_defragmenting() {
            let (mut unused, mut may_repack) = (self.unused(format), true);
            loop {
                // Where room is only scattered, evicting until a gap opens could empty the whole pool.
                match may_repack.then(|| self.sparse_page(texels)).flatten() {
                    Some(sparse) => {
                        self.pool.start_draining(sparse);
                        self.defragment(u64::MAX);
                        may_repack = false;
                    }
                    None if unused.is_empty() => break,
                    None => self.evict_oldest(&mut unused, page / EVICTED_SHARE),
                }
                if let Some(entry) = self.pool.insert_without_growing(texels) {
                    return Ok(entry);
                }
            }
        }
        self.has_news = true;
        self.pool.insert(texels)
    }

    /// The emptiest page of their format, if that should take some texels once it is repacked.
    fn sparse_page(&self, texels: &Texels) -> Option<usize> {
        let is_own = |page: &quoin_atlas::Page| page.format() == texels.format();
        let mut used: Vec<_> = self.pool.pages().iter().map(|page| is_own(page).then_some(0)).collect();
        for (_, region) in self.pool.entries() {
            used[region.page as usize].iter_mut().for_each(|used| *used += Area::from(region).texels());
        }
        let (used, page) =
            used.into_iter().enumerate().filter_map(|(page, used)| Some((used?, page))).min()?;
        let wanted = Area { origin: [0; 2], size: texels.size() }.texels();
        ((used + wanted) as f64 <= self.page_texels() as f64 * SPARSE_SHARE).then_some(page)
    }

    fn page_texels(&self) -> u64 {
        u64::from(self.pool.page_size()).pow(2)
    }

    /// The entries on pages of this format, and the texels of each.
    fn with_format(&self, format: PageFormat) -> impl Iterator<Item = (EntryId, u64)> {
        let own = self
            .pool
            .entries()
            .filter(move |(_, region)| self.pool.pages()[region.page as usize].format() == format);
        own.map(|(id, region)| (id, Area::from(region).texels()))
    }

    /// Those that may be evicted, the most recently used first.
    fn unused(&self, format: PageFormat) -> Vec<(u32, EntryId, u64)> {
        let mut unused: Vec<_> = self
            .with_format(format)
            .filter_map(|(id, texels)| {
                let held = self.held[id.index()].as_ref().filter(|held| held.users == 0)?;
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
            if let Some(key) = held.content.key() {
                self.pictures.remove(&key);
            }
            self.pool.remove(id);
            self.evicted += 1;
        }
        self.glyphs.retain(|_, pooled| pooled.is_some());
    }

    pub fn free_unused(&mut self) {
        for format in PageFormat::ALL {
            self.evict_oldest(&mut self.unused(format), u64::MAX);
        }
        self.close_empty_pages();
    }

    /// The same for images alone.
    pub fn free_unused_images(&mut self) {
        let is_image = |id: &EntryId| matches!(&self.held[id.index()], Some(held) if matches!(held.content, EntryContent::Image { .. }));
        let mut unused = self.unused(PageFormat::Color);
        unused.retain(|(_, id, _)| is_image(id));
        self.evict_oldest(&mut unused, u64::MAX);
        self.close_empty_pages();
    }

    /// Pages on the layers above an empty one move down, so that the array can shrink.
    fn close_empty_pages(&mut self) {
        self.pool.close_empty_pages();
        if !self.pool.is_defragmenting() {
            self.pool.drain_stray_layers();
            self.defragment(u64::MAX);
        }
    }

    /// Whether the pool is over its budget, and something has changed since it last tried to shrink.
    pub fn could_shrink(&self, has_departures: bool) -> bool {
        (self.has_news || has_departures) && self.pool.bytes() > self.budget && !self.pool.is_defragmenting()
    }

    /// Closes as many pages as the budget asks and the entries in use allow.
    pub fn shrink(&mut self) {
        let room = (self.page_texels() as f64 * PACKED_SHARE) as u64;
        for format in [PageFormat::Color, PageFormat::Blocks, PageFormat::Single] {
            let (index, mut unused) = (format as usize, self.unused(format));
            let pages = self.pool.layer_count(format);
            let all: u64 = self.with_format(format).map(|(_, texels)| texels).sum();
            let in_use = all - unused.iter().map(|(.., texels)| texels).sum::<u64>();
            let others = self.pool.bytes() - self.pool.array_bytes(format, pages);
            let is_affordable = |pages: &u32| others + self.pool.array_bytes(format, *pages) <= self.budget;
            let kept = (0..=pages).rfind(is_affordable).unwrap_or(0).max(in_use.div_ceil(room) as u32);
            let saves = self.pool.array_bytes(format, kept) < self.pool.array_bytes(format, pages);
            if saves && in_use < self.shrinks_below[index] {
                self.evict_oldest(&mut unused, all.saturating_sub(u64::from(kept) * room));
                self.close_empty_pages();
                if self.pool.layer_count(format) > kept {
                    self.pool.start_defragmenting(format);
                    self.defragment(u64::MAX);
                }
                // Large entries may not pack as tightly as hoped. Until they are fewer, trying again is futile.
                let has_shrunk = self.pool.layer_count(format) < pages;
                self.shrinks_below[index] = if has_shrunk { u64::MAX } else { in_use * 3 / 4 };
            }
        }
        self.has_news = false;
    }

    pub fn start_defragmenting(&mut self) {
        PageFormat::ALL.into_iter().for_each(|format| self.pool.start_defragmenting(format));
    }

    /// Goes on with any defragmenting that has started.
    pub fn defragment(&mut self, texels: u64) {
        let specs = &mut self.specs;
        self.pool.defragment(texels, |pool, id| {
            _ = specs.set(id.index() + 1, located(pool, id, specs[id.index() + 1]))
        });
    }
}
