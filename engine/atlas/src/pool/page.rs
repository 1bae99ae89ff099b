use guillotiere::AllocId;

use super::{PageFormat, Texels, layout::Allocator};
use crate::{Area, GUTTER};

/// Uploading this many unchanged texels costs about as much as starting another upload.
const BRIDGED_TEXELS: u64 = 4096;
/// Past this many separate changes, nobody is taking them or they are everywhere.
const MOST_CHANGES: usize = 256;

/// One layer of the texture array for its format, with a copy of its texels.
pub struct Page {
    pub(super) texels: Texels,
    pub(super) layer: u32,
    allocator: Allocator,
    pub(super) changes: Vec<Area>,
    written: Area,
    /// Whether its entries are moving to other pages, so that it takes no new one.
    pub(super) is_draining: bool,
}

impl Page {
    pub(super) fn new(side: u32, format: PageFormat, layer: u32) -> Self {
        Self {
            texels: Texels::blank(format, side),
            layer,
            allocator: Allocator::new(format, side),
            changes: Vec::new(),
            written: Area::default(),
            is_draining: false,
        }
    }

    /// The texels.
    pub fn texels(&self) -> &Texels {
        &self.texels
    }

    /// Their format.
    pub fn format(&self) -> PageFormat {
        self.allocator.format
    }

    /// Its layer in the array. No other page with the same format has that, but some layers may have no page.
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

    /// Returns where the wanted texels came to lie.
    pub(super) fn place(&mut self, texels: &Texels) -> Option<(Area, AllocId)> {
        if self.is_draining {
            return None;
        }
        let (origin, allocation) = self.allocator.allocate(texels.format(), texels.size())?;
        self.texels.paste(origin, texels);
        let gutter = if self.format() == PageFormat::Blocks { 0 } else { GUTTER };
        self.note(Area { origin, size: texels.size() }.grown(gutter, self.texels.size()));
        let wanted = texels.wanted();
        Some((Area { origin: [0, 1].map(|axis| origin[axis] + wanted.origin[axis]), ..wanted }, allocation))
    }

    /// The GPU's copy keeps the old texels, which nothing samples.
    pub(super) fn free(&mut self, area: Area, allocation: AllocId) {
        if let Texels::Plain(picture) = &mut self.texels {
            picture.fill(area.origin, area.size, [0; 4]);
        }
        self.allocator.free(allocation);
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
