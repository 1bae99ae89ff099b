mod defragment;
mod layout;
mod page;
mod texels;

use guillotiere::AllocId;
use quoin_formats::internal::Region;

use self::layout::array_bytes;
pub use self::{
    layout::{Layout, array_layers},
    page::Page,
    texels::{PageFormat, Texels},
};
use crate::{Area, Survey, TooLarge};

/// Names an entry for as long as it is in the pool. Ids are small and are reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(u32);

impl EntryId {
    /// The id with this index.
    pub fn from_index(index: u32) -> Self {
        Self(index)
    }

    /// The id as an index, for tables that run beside the pool.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Entry {
    region: Region,
    allocation: AllocId,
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

    /// How many pages have this format.
    pub fn page_count(&self, format: PageFormat) -> usize {
        self.pages.iter().filter(|page| page.format() == format).count()
    }

    /// How many layers an array needs, to have that of each page of this format.
    pub fn layer_count(&self, format: PageFormat) -> u32 {
        self.pages.iter().filter(|page| page.format() == format).map(|page| page.layer + 1).max().unwrap_or(0)
    }

    /// The bytes of the array for this many pages of a format.
    pub fn array_bytes(&self, format: PageFormat, pages: u32) -> u64 {
        array_bytes(format, self.page_size, pages)
    }

    /// The bytes that a renderer allocates for its pages.
    pub fn bytes(&self) -> u64 {
        PageFormat::ALL.into_iter().map(|format| self.array_bytes(format, self.layer_count(format))).sum()
    }

    /// What another page of a format would add to that. It may go on a layer that is there already.
    pub fn cost_of_page(&self, format: PageFormat) -> u64 {
        let layers = self.layer_count(format);
        self.array_bytes(format, layers.max(self.vacant_layer(format) + 1)) - self.array_bytes(format, layers)
    }

    /// Copies texels onto a page that is already open, if one has room.
    pub fn insert_without_growing(&mut self, texels: &Texels) -> Option<EntryId> {
        self.place(texels).map(|entry| self.add(entry))
    }

    /// Copies texels in, opening a page if need be.
    pub fn insert(&mut self, texels: &Texels) -> Result<EntryId, TooLarge> {
        self.place_or_grow(texels).map(|entry| self.add(entry))
    }

    /// Frees an entry's space and id.
    pub fn remove(&mut self, id: EntryId) {
        if let Some(entry) = self.entries.get_mut(id.index()).and_then(Option::take) {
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
    pub fn texels(&self, id: EntryId) -> Texels {
        let region = self.region(id);
        self.pages[region.page as usize].texels.cropped(region.into())
    }

    /// The most entries that it has had at once.
    pub fn entry_capacity(&self) -> usize {
        self.entries.len()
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

    fn entry(&self, id: EntryId) -> Option<Entry> {
        *self.entries.get(id.index())?
    }

    fn free(&mut self, Entry { region, allocation }: Entry) {
        self.pages[region.page as usize].free(region.into(), allocation);
    }

    fn place(&mut self, texels: &Texels) -> Option<Entry> {
        (0..).zip(&mut self.pages).find_map(|(index, page)| {
            let (Area { origin, size }, allocation) = page.place(texels)?;
            Some(Entry { region: Region { page: index, origin, size }, allocation })
        })
    }

    fn place_or_grow(&mut self, texels: &Texels) -> Result<Entry, TooLarge> {
        let too_large = TooLarge { index: 0, size: texels.size(), page_size: self.page_size };
        if texels.size().iter().any(|side| *side > self.page_size || *side == 0) {
            return Err(too_large);
        }
        if let Some(entry) = self.place(texels) {
            return Ok(entry);
        }
        let format = texels.format();
        self.pages.push(Page::new(self.page_size, format, self.vacant_layer(format)));
        self.place(texels).ok_or(too_large)
    }

    fn vacant_layer(&self, format: PageFormat) -> u32 {
        let is_vacant =
            |layer: &u32| !self.pages.iter().any(|page| (page.format(), page.layer) == (format, *layer));
        (0..u32::MAX).find(is_vacant).unwrap_or_default()
    }

    fn close_page(&mut self, index: usize) {
        self.pages.remove(index);
        let regions = self.entries.iter_mut().flatten().map(|entry| &mut entry.region);
        regions.filter(|region| region.page as usize > index).for_each(|region| region.page -= 1);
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

    use quoin_formats::{Channels, Picture, internal::Blocks};

    use super::*;

    fn marked(size: [u32; 2], channels: Channels, mark: u8) -> Texels {
        let mut picture = Picture::blank(size, channels);
        picture.pixels_mut().fill(mark);
        picture.into()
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
                    0 => pool.start_defragmenting(PageFormat::Single), 2 => pool.start_defragmenting(PageFormat::Color),
                    1 => pool.close_empty_pages(),
                    _ => pool.defragment(tidying * 100, |_, _| {}),
                }
            }
            for (index, (id, picture)) in live.iter().enumerate() {
                prop_assert_eq!(&pool.texels(*id), picture);
                let a = pool.region(*id);
                for b in live[..index].iter().map(|(id, _)| pool.region(*id)).filter(|b| b.page == a.page) {
                    let before = |a: Region, b: Region, axis: usize| a.origin[axis] + a.size[axis] < b.origin[axis];
                    prop_assert!((0..2).any(|axis| before(a, b, axis) || before(b, a, axis)), "{a:?} meets {b:?}");
                }
            }
            live.iter().for_each(|(id, _)| pool.remove(*id));
            prop_assert!(pool.pages.iter().all(|page| page.texels.bytes().iter().all(|value| *value == 0)));
            pool.close_empty_pages();
            prop_assert_eq!((pool.bytes(), pool.vacant.len()), (0, pool.entries.len()));
        }
    }

    #[test]
    fn defragmenting_gathers_scattered_entries() {
        let mut pool = Pool::new(64);
        let ids: Vec<_> =
            (0..80).map(|mark| pool.insert(&marked([15, 15], Channels::One, mark)).unwrap()).collect();
        ids.iter().filter(|id| id.index() % 16 != 5).for_each(|id| pool.remove(*id));
        assert_eq!(pool.pages().len(), 5);

        let mut moved = Vec::new();
        pool.start_defragmenting(PageFormat::Single);
        pool.defragment(300, |_, id| moved.push(id));
        assert_eq!(moved.len(), 2);
        pool.defragment(u64::MAX, |_, id| moved.push(id));
        assert!(!pool.is_defragmenting() && moved.contains(&ids[21]));
        assert_eq!((pool.pages().len(), pool.pages()[0].layer()), (1, 0));
        assert_eq!(pool.texels(ids[21]).bytes()[0], 21);
    }

    #[test]
    fn blocks_stay_on_their_grid_when_they_move() {
        let mut picture = Picture::blank([24, 24], Channels::Four);
        picture.pixels_mut().iter_mut().zip((0..=250).cycle()).for_each(|(value, next)| *value = next);
        let (blocks, mut pool) = (Blocks::encode(&picture), Pool::new(62));
        let parts: Vec<_> = (1..12)
            .map(|at| Texels::blocks_around(&blocks, Area { origin: [at, 2], size: [at + 2, 19] }))
            .collect();
        let ids: Vec<_> = parts.iter().map(|part| pool.insert(part).unwrap()).collect();
        pool.start_defragmenting(PageFormat::Blocks);
        pool.defragment(u64::MAX, |_, _| {});
        assert_eq!(ids.iter().map(|id| pool.texels(*id)).collect::<Vec<_>>(), parts);
    }

    #[test]
    fn the_bytes_are_those_of_a_renderers_arrays() {
        let (mut pool, mut layout) = (Pool::new(64), Layout::new(64));
        let layers = (0..7).map(|_| {
            pool.insert(&marked([64, 64], Channels::Four, 1)).unwrap();
            layout.insert(PageFormat::Color, [64, 64]);
            assert_eq!(layout.bytes(), pool.bytes());
            pool.bytes() / (64 * 64 * 4)
        });
        assert_eq!(layers.collect::<Vec<_>>(), [2, 2, 3, 4, 5, 7, 7]);
    }

    #[test]
    fn a_picture_may_fill_a_page_but_not_exceed_it() {
        let mut pool = Pool::new(64);
        assert!(pool.insert(&marked([64, 64], Channels::One, 0)).is_ok());
        let error = pool.insert(&marked([65, 2], Channels::One, 0)).unwrap_err();
        assert_eq!(error.to_string(), "is 65 x 2 texels, larger than a page of 64");
        assert_eq!(pool.pages().len(), 1);
    }
}
