use guillotiere::{AllocId, AtlasAllocator, size2};
use quoin_formats::{Channels, Picture, Region};

use crate::{Area, GUTTER, Survey, TooLarge};

/// Past this many separate changes, one upload of their bounds costs less than one for each.
const MAX_CHANGES: usize = 24;

/// Names an entry for as long as it is in the pool. Ids are small and are reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(u32);

impl EntryId {
    /// The id as an index, for tables that run beside the pool.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Entry {
    region: Region,
    /// Absent for a part of a block, whose space is never given back.
    allocation: Option<AllocId>,
}

/// One layer of the texture array for its channels, with a copy of its texels.
pub struct Page {
    picture: Picture,
    layer: u32,
    allocator: AtlasAllocator,
    changes: Vec<Area>,
    written: Area,
}

impl Page {
    /// The texels.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Its index among the pages with the same channels.
    pub fn layer(&self) -> u32 {
        self.layer
    }

    /// What was written since [`Pool::forget_changes`].
    pub fn changes(&self) -> &[Area] {
        &self.changes
    }

    /// The bounds of all that was ever written.
    pub fn written(&self) -> Area {
        self.written
    }

    fn place(&mut self, picture: &Picture) -> Option<([u32; 2], AllocId)> {
        let [width, height] = picture.size().map(|side| (side + GUTTER) as i32);
        let allocation = self.allocator.allocate(size2(width, height))?;
        let origin = allocation.rectangle.min.to_u32().to_array();
        self.picture.paste(origin, picture);
        let changed = Area { origin, size: picture.size() }.grown(GUTTER, self.picture.size());
        self.written = self.written.union(changed);
        self.changes.push(changed);
        if self.changes.len() > MAX_CHANGES {
            let bounds = self.changes.drain(..).fold(changed, Area::union);
            self.changes.push(bounds);
        }
        Some((origin, allocation.id))
    }
}

/// Square pages shared by glyphs and images. A full page opens another.
pub struct Pool {
    page_size: u32,
    pages: Vec<Page>,
    entries: Vec<Option<Entry>>,
    vacant: Vec<EntryId>,
}

impl Pool {
    /// A pool with no pages yet.
    pub fn new(page_size: u32) -> Self {
        Self { page_size, pages: Vec::new(), entries: Vec::new(), vacant: Vec::new() }
    }

    /// Texels along the side of a page.
    pub fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The pages, which [`Region::page`] counts.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Copies a picture onto a page that is already open, if one has room.
    pub fn insert_without_growing(&mut self, picture: &Picture) -> Option<EntryId> {
        let entry = self.place(picture)?;
        Some(self.add(entry))
    }

    /// Copies a picture in, opening a page if need be.
    pub fn insert(&mut self, picture: &Picture) -> Result<EntryId, TooLarge> {
        let entry = self.place_or_grow(picture)?;
        Ok(self.add(entry))
    }

    /// Copies in a page that is already packed, for good. [`Self::insert_part`] names what is on it.
    pub fn insert_block(&mut self, picture: &Picture) -> Result<Region, TooLarge> {
        Ok(self.place_or_grow(picture)?.region)
    }

    /// Makes an entry of a rectangle inside a block.
    pub fn insert_part(&mut self, block: Region, part: Area) -> EntryId {
        let origin = [0, 1].map(|axis| block.origin[axis] + part.origin[axis]);
        self.add(Entry { region: Region { page: block.page, origin, size: part.size }, allocation: None })
    }

    /// Frees an entry's space and id.
    pub fn remove(&mut self, id: EntryId) {
        let Some(Entry { region, allocation }) = self.entries.get_mut(id.index()).and_then(Option::take)
        else {
            return;
        };
        let page = &mut self.pages[region.page as usize];
        page.picture.fill(region.origin, region.size, [0; 4]);
        allocation.into_iter().for_each(|allocation| page.allocator.deallocate(allocation));
        self.vacant.push(id);
    }

    /// Where an entry is.
    ///
    /// # Panics
    /// If it was removed.
    pub fn region(&self, id: EntryId) -> Region {
        self.entries[id.index()].expect("the entry is in the pool").region
    }

    /// A copy of an entry's texels.
    pub fn picture(&self, id: EntryId) -> Picture {
        let region = self.region(id);
        self.pages[region.page as usize].picture.crop(region.origin, region.size)
    }

    /// Every entry.
    pub fn entries(&self) -> impl Iterator<Item = (EntryId, Region)> {
        (0..).zip(&self.entries).filter_map(|(index, entry)| Some((EntryId(index), entry.as_ref()?.region)))
    }

    /// Measures the use of one page.
    pub fn survey(&self, page: u32) -> Survey {
        let regions = self.entries().map(|(_, region)| region).filter(|region| region.page == page);
        Survey::new([self.page_size; 2], regions.map(Area::from))
    }

    /// Empties every page's [`Page::changes`].
    pub fn forget_changes(&mut self) {
        self.pages.iter_mut().for_each(|page| page.changes.clear());
    }

    fn place(&mut self, picture: &Picture) -> Option<Entry> {
        let mut pages =
            (0..).zip(&mut self.pages).filter(|(_, page)| page.picture.channels() == picture.channels());
        pages.find_map(|(index, page)| {
            let (origin, allocation) = page.place(picture)?;
            Some(Entry {
                region: Region { page: index, origin, size: picture.size() },
                allocation: Some(allocation),
            })
        })
    }

    fn place_or_grow(&mut self, picture: &Picture) -> Result<Entry, TooLarge> {
        let too_large = TooLarge { index: 0, size: picture.size(), page_size: self.page_size };
        if picture.size().iter().any(|side| *side > self.page_size) {
            return Err(too_large);
        }
        self.place(picture).or_else(|| self.open_page(picture.channels()).place(picture)).ok_or(too_large)
    }

    fn open_page(&mut self, channels: Channels) -> &mut Self {
        // The page's own edge serves as the last gutter.
        let side = (self.page_size + GUTTER) as i32;
        self.pages.push(Page {
            picture: Picture::blank([self.page_size; 2], channels),
            layer: self.pages.iter().filter(|page| page.picture.channels() == channels).count() as u32,
            allocator: AtlasAllocator::new(size2(side, side)),
            changes: Vec::new(),
            written: Area::default(),
        });
        self
    }

    fn add(&mut self, entry: Entry) -> EntryId {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            EntryId(self.entries.len() as u32 - 1)
        });
        self.entries[id.index()] = Some(entry);
        id
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn random_use_keeps_every_entry_whole_and_leaks_nothing(
            steps in vec((1_u32..40, 1_u32..40, any::<bool>(), 0_usize..90), 1..120),
        ) {
            let mut pool = Pool::new(64);
            let mut live = Vec::new();
            for (mark, (width, height, color, victim)) in (1..=255).zip(steps) {
                let mut picture = Picture::blank([width, height], if color { Channels::Four } else { Channels::One });
                picture.pixels_mut().fill(mark);
                live.push((pool.insert(&picture)?, picture));
                if victim < live.len() {
                    pool.remove(live.swap_remove(victim).0);
                }
            }
            for (id, picture) in &live {
                prop_assert_eq!(&pool.picture(*id), picture);
            }
            live.iter().for_each(|(id, _)| pool.remove(*id));
            prop_assert!(pool.pages.iter().all(|page| page.allocator.is_empty()));
            prop_assert!(pool.pages.iter().all(|page| page.picture.pixels().iter().all(|value| *value == 0)));
        }
    }

    #[test]
    fn a_picture_may_fill_a_page_but_not_exceed_it() {
        let mut pool = Pool::new(64);
        assert!(pool.insert(&Picture::blank([64, 64], Channels::One)).is_ok());
        let error = pool.insert(&Picture::blank([65, 2], Channels::One)).unwrap_err();
        assert_eq!(error.to_string(), "is 65 x 2 texels, larger than a page of 64");
        assert_eq!(pool.pages().len(), 1);
    }
}
