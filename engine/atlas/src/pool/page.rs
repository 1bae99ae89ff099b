use guillotiere::{AllocId, AtlasAllocator, size2};
use quoin_formats::{Channels, Picture, internal::paste};

use crate::{Area, GUTTER};

/// Uploading this many unchanged texels costs about as much as starting another upload.
const BRIDGED_TEXELS: u64 = 4096;
/// Past this many separate changes, nobody is taking them or they are everywhere.
const MOST_CHANGES: usize = 256;

/// One layer of the texture array for its channels, with a copy of its texels.
pub struct Page {
    pub(super) picture: Picture,
    pub(super) layer: u32,
    allocator: AtlasAllocator,
    pub(super) changes: Vec<Area>,
    written: Area,
    /// Whether its entries are moving to other pages, so that it takes no new one.
    pub(super) is_draining: bool,
}

impl Page {
    pub(super) fn new(side: u32, channels: Channels, layer: u32) -> Self {
        // The page's own edge serves as the last gutter.
        let room = (side + GUTTER) as i32;
        Self {
            picture: Picture::blank([side; 2], channels),
            layer,
            allocator: AtlasAllocator::new(size2(room, room)),
            changes: Vec::new(),
            written: Area::default(),
            is_draining: false,
        }
    }

    /// The texels.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Its layer in the array. No other page with the same channels has that, but some layers may have no page.
    pub fn layer(&self) -> u32 {
        self.layer
    }

    /// What was written since [`Pool::forget_changes`](super::Pool::forget_changes).
    pub fn changes(&self) -> &[Area] {
        &self.changes
    }

    /// The bounds of all that was ever written.
    pub fn written(&self) -> Area {
        self.written
    }

    pub(super) fn is_empty(&self) -> bool {
        self.allocator.is_empty()
    }

    pub(super) fn place(&mut self, picture: &Picture) -> Option<([u32; 2], AllocId)> {
        if self.is_draining || self.picture.channels() != picture.channels() {
            return None;
        }
        let [width, height] = picture.size().map(|side| (side + GUTTER) as i32);
        let allocation = self.allocator.allocate(size2(width, height))?;
        let origin = allocation.rectangle.min.to_u32().to_array();
        paste(&mut self.picture, origin, picture);
        self.note(Area { origin, size: picture.size() }.grown(GUTTER, self.picture.size()));
        Some((origin, allocation.id))
    }

    /// The GPU's copy keeps the old texels, which nothing samples.
    pub(super) fn free(&mut self, area: Area, allocation: AllocId) {
        self.picture.fill(area.origin, area.size, [0; 4]);
        self.allocator.deallocate(allocation);
    }

    fn note(&mut self, changed: Area) {
        self.written = self.written.union(changed);
        let is_near = |known: &&mut Area| {
            known.union(changed).texels() <= known.texels() + changed.texels() + BRIDGED_TEXELS
        };
        match self.changes.iter_mut().rev().find(is_near) {
            Some(near) => *near = near.union(changed),
            None => self.changes.push(changed),
        }
        if self.changes.len() > MOST_CHANGES {
            let bounds = self.changes.drain(..).fold(changed, Area::union);
            self.changes.push(bounds);
        }
    }
}
