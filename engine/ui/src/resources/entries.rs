//! What is in the pool, who uses it, and the spec table that tells the GPU where it is.

use std::sync::Arc;

use quoin_atlas::{EntryId, Pool, TooLarge};
use quoin_formats::{BakedGlyph, FileError, GlyphKind, Picture, Region};
use quoin_text::Face;
use rustc_hash::FxHashMap;

use crate::draw::{Table, gpu::Spec};

/// What a pool entry holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Content {
    /// A glyph.
    #[non_exhaustive]
    Glyph {
        /// Its face.
        face: Face,
        /// Its id, kind, size and offset. The region is left out.
        glyph: BakedGlyph,
    },
    /// An image, or a reduced copy of one.
    #[non_exhaustive]
    Image {
        /// Its path in the project.
        file: Arc<str>,
        /// How many times it was halved.
        halvings: u8,
    },
}

/// One entry of the live pool.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PoolEntry<'a> {
    /// Where it is.
    pub region: Region,
    /// What it holds.
    pub content: &'a Content,
    /// How many quads draw it. With none, it stays only until its space is needed.
    pub users: u32,
}

/// All that decides a glyph's texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    face: u32,
    size_bits: u32,
    id: u16,
    kind: GlyphKind,
    phase: u8,
    range: u8,
}

impl GlyphKey {
    pub(crate) fn bitmap(face: &Face, id: u16, size: f32, phase: u8) -> Self {
        Self { face: face.id(), size_bits: size.to_bits(), id, kind: GlyphKind::Bitmap, phase, range: 0 }
    }

    pub(crate) fn field(face: &Face, id: u16, size: f32, range: u8) -> Self {
        Self { face: face.id(), size_bits: size.to_bits(), id, kind: GlyphKind::Sdf, phase: 0, range }
    }

    fn of(face: &Face, glyph: &BakedGlyph) -> Self {
        let BakedGlyph { id, kind, size, phase, range, .. } = *glyph;
        Self { face: face.id(), size_bits: size.to_bits(), id, kind, phase, range }
    }

    fn baked(self, offset: [i32; 2]) -> BakedGlyph {
        let Self { size_bits, id, kind, phase, range, .. } = self;
        BakedGlyph { id, kind, size: f32::from_bits(size_bits), phase, range, offset, region: None }
    }
}

/// A glyph with ink, in texels from its pen.
#[derive(Clone, Copy)]
pub(crate) struct PooledGlyph {
    pub entry: EntryId,
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

struct Held {
    content: Content,
    users: u32,
    /// Part of a bundle's page, which cannot be given back.
    baked: bool,
}

pub(crate) struct Entries {
    pool: Pool,
    /// An entry's spec is at its index plus one.
    specs: Table<Spec>,
    held: Vec<Option<Held>>,
    glyphs: FxHashMap<GlyphKey, Option<PooledGlyph>>,
    /// The glyphs that turned out to have no ink, and their faces.
    blanks: Vec<(Face, GlyphKey)>,
    images: FxHashMap<(Arc<str>, u8), EntryId>,
    /// Whether some entry may have lost its last user since the last eviction.
    has_unused: bool,
    pub glyphs_rasterised: u64,
}

impl Entries {
    pub(crate) fn new(page_size: u32) -> Self {
        let mut specs = Table::default();
        specs.resize(1);
        Self {
            pool: Pool::new(page_size),
            specs,
            held: Vec::new(),
            glyphs: FxHashMap::default(),
            blanks: Vec::new(),
            images: FxHashMap::default(),
            has_unused: false,
            glyphs_rasterised: 0,
        }
    }

    pub(crate) fn pool(&self) -> &Pool {
        &self.pool
    }

    pub(crate) fn tables(&mut self) -> (&mut Table<Spec>, &mut Pool) {
        (&mut self.specs, &mut self.pool)
    }

    pub(crate) fn list(&self) -> impl Iterator<Item = PoolEntry<'_>> {
        self.pool.entries().filter_map(|(id, region)| {
            let held = self.held[id.index()].as_ref()?;
            Some(PoolEntry { region, content: &held.content, users: held.users })
        })
    }

    pub(crate) fn blanks(&self) -> impl Iterator<Item = Content> {
        self.blanks.iter().map(|(face, key)| Content::Glyph { face: face.clone(), glyph: key.baked([0, 0]) })
    }

    /// Keeps an entry for one more quad, and returns its spec.
    pub(crate) fn hold(&mut self, entry: EntryId) -> u32 {
        self.held[entry.index()].iter_mut().for_each(|held| held.users += 1);
        entry.index() as u32 + 1
    }

    pub(crate) fn release(&mut self, spec: u32) {
        if let Some(held) = spec.checked_sub(1).and_then(|index| self.held[index as usize].as_mut()) {
            held.users -= 1;
            self.has_unused |= held.users == 0;
        }
    }

    pub(super) fn hold_image(&mut self, file: &Arc<str>, halvings: u8) -> Option<u32> {
        let entry = *self.images.get(&(file.clone(), halvings))?;
        Some(self.hold(entry))
    }

    pub(super) fn forget_image(&mut self, file: &str) {
        self.images.retain(|(known, _), _| &**known != file);
    }

    /// Finds a glyph, or makes it. `None` if it has no ink.
    pub(crate) fn glyph(&mut self, face: &Face, key: GlyphKey) -> Result<Option<PooledGlyph>, String> {
        if let Some(known) = self.glyphs.get(&key) {
            return Ok(*known);
        }
        self.glyphs_rasterised += 1;
        let size = f32::from_bits(key.size_bits);
        let image = match key.kind {
            GlyphKind::Bitmap => face.bitmap(key.id, size, f32::from(key.phase) / 4.0),
            GlyphKind::Sdf => face.field(key.id, size, key.range.into()),
        };
        match image.map_err(|error| error.to_string())? {
            None => self.add_blank(face, key),
            Some(image) => {
                let content = Content::Glyph { face: face.clone(), glyph: key.baked(image.offset) };
                self.add(&image.picture, content)
                    .map_err(|error| format!("{} {error}", face.describe(key.id)))?;
            }
        }
        Ok(self.glyphs[&key])
    }

    fn add_blank(&mut self, face: &Face, key: GlyphKey) {
        self.glyphs.insert(key, None);
        self.blanks.push((face.clone(), key));
    }

    /// Copies a picture into the pool. What nothing draws makes way before a new page is opened.
    pub(super) fn add(&mut self, picture: &Picture, content: Content) -> Result<EntryId, TooLarge> {
        let entry = match self.pool.insert_without_growing(picture) {
            Some(entry) => entry,
            None => {
                if self.pool.pages().iter().any(|page| page.picture().channels() == picture.channels()) {
                    self.evict_unused();
                }
                self.pool.insert(picture)?
            }
        };
        self.register(entry, content, false);
        Ok(entry)
    }

    fn evict_unused(&mut self) {
        if !std::mem::take(&mut self.has_unused) {
            return;
        }
        for id in self.pool.entries().map(|(id, _)| id).collect::<Vec<_>>() {
            if self.held[id.index()].take_if(|held| held.users == 0 && !held.baked).is_some() {
                self.pool.remove(id);
            }
        }
        self.glyphs.retain(|_, glyph| glyph.is_none_or(|glyph| self.held[glyph.entry.index()].is_some()));
        self.images.retain(|_, entry| self.held[entry.index()].is_some());
        for (_, key) in self.blanks.drain(..) {
            self.glyphs.remove(&key);
        }
    }

    pub(super) fn add_blocks(&mut self, pages: &[Picture]) -> Result<Vec<Region>, FileError> {
        let blocks = pages.iter().enumerate().map(|(index, page)| {
            self.pool.insert_block(page).map_err(|error| FileError::new(format!("pages/{index}.png"), error))
        });
        blocks.collect()
    }

    pub(super) fn add_baked(&mut self, blocks: &[Region], region: Region, content: Content) -> EntryId {
        let entry = self.pool.insert_part(blocks[region.page as usize], region.into());
        self.register(entry, content, true);
        entry
    }

    pub(super) fn add_baked_glyph(&mut self, blocks: &[Region], face: &Face, glyph: &BakedGlyph) {
        let key = GlyphKey::of(face, glyph);
        let content = Content::Glyph { face: face.clone(), glyph: key.baked(glyph.offset) };
        match glyph.region {
            Some(region) => _ = self.add_baked(blocks, region, content),
            None => self.add_blank(face, key),
        }
    }

    fn register(&mut self, entry: EntryId, content: Content, baked: bool) {
        let region = self.pool.region(entry);
        let (kind, range) = match &content {
            Content::Image { file, halvings } => {
                self.images.insert((file.clone(), *halvings), entry);
                (Spec::IMAGE, 0)
            }
            Content::Glyph { face, glyph } => {
                let (offset, size) =
                    (glyph.offset.map(|texels| texels as f32), region.size.map(|texels| texels as f32));
                self.glyphs.insert(GlyphKey::of(face, glyph), Some(PooledGlyph { entry, offset, size }));
                (if glyph.kind == GlyphKind::Bitmap { Spec::COVERAGE } else { Spec::FIELD }, glyph.range)
            }
        };
        let spec = Spec {
            origin: region.origin.map(|texels| texels as u16),
            size: region.size.map(|texels| texels as u16),
            layer: self.pool.pages()[region.page as usize].layer() as u16,
            kind,
            range: range.into(),
        };
        self.specs.set(entry.index() + 1, spec);
        self.held.resize_with(self.held.len().max(entry.index() + 1), || None);
        self.held[entry.index()] = Some(Held { content, users: 0, baked });
    }
}
