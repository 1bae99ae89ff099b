mod defragment;
mod page;

use guillotiere::AllocId;
use quoin_formats::{
    Channels, Picture,
    internal::{Region, cropped},
};

pub use self::page::Page;
use crate::{Area, Survey, TooLarge};

/// Names an entry for as long as it is in the pool. Ids are small and are reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(u32);

impl EntryId {
    /// The id as an index, for tables that run beside the pool.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Own(AllocId),
    /// A page that came packed. It moves as one, and is never given back.
    Block(AllocId),
    Part(EntryId),
}

#[derive(Clone, Copy)]
struct Entry {
    region: Region,
    space: Space,
}

/// Square pages shared by glyphs and images. A full page opens another.
pub struct Pool {
    page_size: u32,
    pages: Vec<Page>,
    entries: Vec<Option<Entry>>,
    vacant: Vec<EntryId>,
    /// What has yet to leave the page that is being drained, last first.
    waiting: Vec<EntryId>,
}

impl Pool {
    /// A pool with no pages yet.
    pub fn new(page_size: u32) -> Self {
        Self { page_size, pages: Vec::new(), entries: Vec::new(), vacant: Vec::new(), waiting: Vec::new() }
    }

    /// Texels along the side of a page.
    pub fn page_size(&self) -> u32 {
        self.page_size
    }

    /// The pages, which [`Region::page`] counts. When one closes, those after it move up.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// How many pages have these channels.
    pub fn page_count(&self, channels: Channels) -> usize {
        self.pages.iter().filter(|page| page.picture.channels() == channels).count()
    }

    /// The memory that the pages take.
    pub fn bytes(&self) -> u64 {
        self.pages.iter().map(|page| page.picture.pixels().len() as u64).sum()
    }

    /// Copies a picture onto a page that is already open, if one has room.
    pub fn insert_without_growing(&mut self, picture: &Picture) -> Option<EntryId> {
        let (region, allocation) = self.place(picture)?;
        Some(self.add(region, Space::Own(allocation)))
    }

    /// Copies a picture in, opening a page if need be.
    pub fn insert(&mut self, picture: &Picture) -> Result<EntryId, TooLarge> {
        let (region, allocation) = self.place_or_grow(picture)?;
        Ok(self.add(region, Space::Own(allocation)))
    }

    /// Copies in a page that is already packed, for good. [`Self::insert_part`] names what is on it.
    pub fn insert_block(&mut self, picture: &Picture) -> Result<EntryId, TooLarge> {
        let (region, allocation) = self.place_or_grow(picture)?;
        Ok(self.add(region, Space::Block(allocation)))
    }

    /// Makes an entry of a rectangle inside a block.
    pub fn insert_part(&mut self, block: EntryId, part: Area) -> EntryId {
        let Region { page, origin, .. } = self.region(block);
        let origin = [0, 1].map(|axis| origin[axis] + part.origin[axis]);
        self.add(Region { page, origin, size: part.size }, Space::Part(block))
    }

    /// Frees an entry's space and id. A block and its parts stay.
    pub fn remove(&mut self, id: EntryId) {
        let is_own = |entry: &mut Entry| matches!(entry.space, Space::Own(_));
        if let Some(entry) = self.entries.get_mut(id.index()).and_then(|entry| entry.take_if(is_own)) {
            self.free(entry);
            self.vacant.push(id);
        }
    }

    /// Gives back the memory of the pages that hold nothing.
    pub fn close_empty_pages(&mut self) {
        while let Some(index) = self.pages.iter().rposition(Page::is_empty) {
            self.close_page(index);
        }
    }

    /// Where an entry is.
    ///
    /// # Panics
    /// If it was removed.
    pub fn region(&self, id: EntryId) -> Region {
        self.entry(id).expect("the entry is in the pool").region
    }

    /// A copy of an entry's texels.
    pub fn picture(&self, id: EntryId) -> Picture {
        let region = self.region(id);
        cropped(&self.pages[region.page as usize].picture, region.origin, region.size)
    }

    /// Every entry but the blocks.
    pub fn entries(&self) -> impl Iterator<Item = (EntryId, Region)> {
        self.all()
            .filter(|(_, entry)| !matches!(entry.space, Space::Block(_)))
            .map(|(id, entry)| (id, entry.region))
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

    fn entry(&self, id: EntryId) -> Option<Entry> {
        *self.entries.get(id.index())?
    }

    fn all(&self) -> impl Iterator<Item = (EntryId, Entry)> {
        (0..).zip(&self.entries).filter_map(|(index, entry)| Some((EntryId(index), (*entry)?)))
    }

    fn free(&mut self, Entry { region, space }: Entry) {
        if let Space::Own(allocation) | Space::Block(allocation) = space {
            self.pages[region.page as usize].free(region.into(), allocation);
        }
    }

    fn place(&mut self, picture: &Picture) -> Option<(Region, AllocId)> {
        (0..).zip(&mut self.pages).find_map(|(index, page)| {
            let (origin, allocation) = page.place(picture)?;
            Some((Region { page: index, origin, size: picture.size() }, allocation))
        })
    }

    fn place_or_grow(&mut self, picture: &Picture) -> Result<(Region, AllocId), TooLarge> {
        let too_large = TooLarge { index: 0, size: picture.size(), page_size: self.page_size };
        if picture.size().iter().any(|side| *side > self.page_size || *side == 0) {
            return Err(too_large);
        }
        self.place(picture).or_else(|| self.open_page(picture.channels()).place(picture)).ok_or(too_large)
    }

    fn open_page(&mut self, channels: Channels) -> &mut Self {
        let is_vacant = |layer: &u32| {
            !self.pages.iter().any(|page| (page.picture.channels(), page.layer) == (channels, *layer))
        };
        let layer = (0..u32::MAX).find(is_vacant).unwrap_or_default();
        self.pages.push(Page::new(self.page_size, channels, layer));
        self
    }

    fn close_page(&mut self, index: usize) {
        self.pages.remove(index);
        let regions = self.entries.iter_mut().flatten().map(|entry| &mut entry.region);
        regions.filter(|region| region.page as usize > index).for_each(|region| region.page -= 1);
    }

    fn add(&mut self, region: Region, space: Space) -> EntryId {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            EntryId(self.entries.len() as u32 - 1)
        });
        self.entries[id.index()] = Some(Entry { region, space });
        id
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;

    fn marked(size: [u32; 2], channels: Channels, mark: u8) -> Picture {
        let mut picture = Picture::blank(size, channels);
        picture.pixels_mut().fill(mark);
        picture
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn random_use_keeps_every_entry_whole_and_apart_and_leaks_nothing(
            steps in vec(([1_u32..40, 1_u32..40], any::<bool>(), 0_usize..90, 0_u64..30), 1..120),
        ) {
            let mut pool = Pool::new(64);
            let mut live = Vec::new();
            for (mark, (size, color, victim, tidying)) in (1..=255).zip(steps) {
                let picture = marked(size, if color { Channels::Four } else { Channels::One }, mark);
                live.push((pool.insert(&picture)?, picture));
                if victim < live.len() {
                    pool.remove(live.swap_remove(victim).0);
                }
                match tidying {
                    0 => pool.start_defragmenting(Channels::One), 2 => pool.start_defragmenting(Channels::Four),
                    1 => pool.close_empty_pages(),
                    _ => pool.defragment(tidying * 100, |_, _| {}),
                }
            }
            for (index, (id, picture)) in live.iter().enumerate() {
                prop_assert_eq!(&pool.picture(*id), picture);
                let a = pool.region(*id);
                for b in live[..index].iter().map(|(id, _)| pool.region(*id)).filter(|b| b.page == a.page) {
                    let before = |a: Region, b: Region, axis: usize| a.origin[axis] + a.size[axis] < b.origin[axis];
                    prop_assert!((0..2).any(|axis| before(a, b, axis) || before(b, a, axis)), "{a:?} meets {b:?}");
                }
            }
            live.iter().for_each(|(id, _)| pool.remove(*id));
            prop_assert!(pool.pages.iter().all(|page| page.picture.pixels().iter().all(|value| *value == 0)));
            pool.close_empty_pages();
            prop_assert_eq!((pool.bytes(), pool.vacant.len()), (0, pool.entries.len()));
        }
    }

    #[test]
    fn defragmenting_gathers_scattered_entries_and_moves_a_block_with_its_parts() {
        let mut pool = Pool::new(64);
        let ids: Vec<_> =
            (0..80).map(|mark| pool.insert(&marked([15, 15], Channels::One, mark)).unwrap()).collect();
        let block = pool.insert_block(&marked([20, 9], Channels::One, 200)).unwrap();
        let part = pool.insert_part(block, Area { origin: [5, 5], size: [4, 4] });
        ids.iter().filter(|id| id.index() % 16 != 5).for_each(|id| pool.remove(*id));
        assert_eq!(pool.pages().len(), 6);

        let mut moved = Vec::new();
        pool.start_defragmenting(Channels::One);
        pool.defragment(300, |_, id| moved.push(id));
        assert_eq!(moved.len(), 2);
        pool.defragment(u64::MAX, |_, id| moved.push(id));
        assert!(!pool.is_defragmenting() && moved.contains(&part));
        assert_eq!((pool.pages().len(), pool.pages()[0].layer()), (1, 0));
        assert_eq!((pool.picture(part).pixel(0, 0)[0], pool.picture(ids[21]).pixel(0, 0)[0]), (200, 21));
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
