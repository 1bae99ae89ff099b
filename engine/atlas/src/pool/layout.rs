//! Where entries go on pages, and what the pages cost a GPU. Nothing here holds texels.

use guillotiere::{AllocId, AtlasAllocator, size2};

use super::PageFormat;

/// The layers that a renderer gives an array whose pages need this many. OpenGL would take one layer for a plain
/// texture, and a multiple of six for a cube map.
pub fn array_layers(needed: u32) -> u32 {
    match needed {
        0 => 0,
        1 => 2,
        _ => needed + u32::from(needed.is_multiple_of(6)),
    }
}

pub(super) fn array_bytes(format: PageFormat, page_size: u32, needed_layers: u32) -> u64 {
    u64::from(format.side(page_size)).pow(2) * format.texel_bytes() * u64::from(array_layers(needed_layers))
}

/// The room on one page.
pub(super) struct Allocator {
    pub format: PageFormat,
    rectangles: AtlasAllocator,
}

impl Allocator {
    pub(super) fn new(format: PageFormat, page_size: u32) -> Self {
        // The page's own edge serves as the last gutter.
        let [width, height] = format.room([format.side(page_size); 2]).map(|side| side as i32);
        Self { format, rectangles: AtlasAllocator::new(size2(width, height)) }
    }

    pub(super) fn allocate(&mut self, format: PageFormat, size: [u32; 2]) -> Option<([u32; 2], AllocId)> {
        let [width, height] = format.room(size).map(|side| side as i32);
        let allocation =
            (format == self.format).then(|| self.rectangles.allocate(size2(width, height)))??;
        Some((allocation.rectangle.min.to_u32().to_array(), allocation.id))
    }

    pub(super) fn free(&mut self, allocation: AllocId) {
        self.rectangles.deallocate(allocation);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rectangles.is_empty()
    }
}

/// Places entries as a new [`Pool`](super::Pool) would, to find what they cost.
pub struct Layout {
    page_size: u32,
    pages: Vec<Allocator>,
}

impl Layout {
    /// One with no pages yet.
    pub fn new(page_size: u32) -> Self {
        Self { page_size, pages: Vec::new() }
    }

    /// Finds room for an entry, opening a page if need be.
    pub fn insert(&mut self, format: PageFormat, size: [u32; 2]) {
        if self.pages.iter_mut().all(|page| page.allocate(format, size).is_none()) {
            self.pages.push_mut(Allocator::new(format, self.page_size)).allocate(format, size);
        }
    }

    /// The bytes of the texture arrays that hold its pages.
    pub fn bytes(&self) -> u64 {
        let pages = |format| self.pages.iter().filter(|page| page.format == format).count() as u32;
        PageFormat::ALL.into_iter().map(|format| array_bytes(format, self.page_size, pages(format))).sum()
    }
}
