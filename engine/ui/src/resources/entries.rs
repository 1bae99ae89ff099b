//! What is in the pool, who uses it, and the spec table that tells the GPU where it is.

use std::sync::Arc;

use quoin_atlas::{EntryId, Pool, TooLarge};
use quoin_formats::{BakedGlyph, Channels, FileError, GlyphRecipe, Picture, Raster, Region};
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
        /// Its id, recipe and offset. The region is left out.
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

/// A face's id, a glyph's, and its recipe.
type GlyphKey = (u32, u16, GlyphRecipe);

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
    blanks: Vec<(Face, BakedGlyph)>,
    /// For faces that cannot draw, every way in which each glyph was baked.
    baked: FxHashMap<(u32, u16), Vec<GlyphRecipe>>,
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
            baked: FxHashMap::default(),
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
        self.blanks.iter().map(|(face, glyph)| Content::Glyph { face: face.clone(), glyph: glyph.clone() })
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
    pub(crate) fn glyph(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
    ) -> Result<Option<PooledGlyph>, String> {
        let key = (face.id(), id, recipe);
        if let Some(known) = self.glyphs.get(&key) {
            return Ok(*known);
        }
        self.glyphs_rasterised += 1;
        let glyph = |offset| BakedGlyph { id, recipe, offset, region: None };
        match face.draw(id, &recipe).map_err(|error| error.to_string())? {
            None => self.add_blank(face, glyph([0.0; 2])),
            Some(image) => {
                let content = Content::Glyph { face: face.clone(), glyph: glyph(image.offset) };
                self.add(&image.picture, content)
                    .map_err(|error| format!("{} {error}", face.describe(id)))?;
            }
        }
        Ok(self.glyphs[&key])
    }

    /// Of the ways in which a glyph of a shaping-only face was baked, the one most like `wanted`.
    pub(crate) fn nearest_baked(&self, face: &Face, id: u16, wanted: GlyphRecipe) -> Option<GlyphRecipe> {
        let unlikeness = |baked: &GlyphRecipe| {
            // The same layer of the same effects matters most, and a reduced glyph looks better than an enlarged one.
            let band: f32 = (0..3)
                .map(|part| (baked.band[part] / baked.size[1] - wanted.band[part] / wanted.size[1]).abs())
                .sum();
            let size: f32 = (0..2)
                .map(|axis| (baked.size[axis] / wanted.size[axis]).ln())
                .map(|ratio| ratio.max(-1.5 * ratio))
                .sum();
            let rest = (baked.range - wanted.range).abs()
                + f32::from(baked.phase.abs_diff(wanted.phase))
                + f32::from(baked.text_color != wanted.text_color);
            100.0 * band + size + 0.01 * rest + if baked.kind == wanted.kind { 0.0 } else { 4.0 }
        };
        self.baked
            .get(&(face.id(), id))?
            .iter()
            .copied()
            .min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
    }

    fn add_blank(&mut self, face: &Face, glyph: BakedGlyph) {
        self.glyphs.insert((face.id(), glyph.id, glyph.recipe), None);
        self.blanks.push((face.clone(), glyph));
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
        for (face, glyph) in self.blanks.drain(..) {
            self.glyphs.remove(&(face.id(), glyph.id, glyph.recipe));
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
        let content =
            Content::Glyph { face: face.clone(), glyph: BakedGlyph { region: None, ..glyph.clone() } };
        if face.is_shaping_only() {
            self.baked.entry((face.id(), glyph.id)).or_default().push(glyph.recipe);
        }
        match glyph.region {
            Some(region) => _ = self.add_baked(blocks, region, content),
            None => self.add_blank(face, glyph.clone()),
        }
    }

    fn register(&mut self, entry: EntryId, content: Content, baked: bool) {
        let region = self.pool.region(entry);
        let (kind, range) = match &content {
            Content::Image { file, halvings } => {
                self.images.insert((file.clone(), *halvings), entry);
                (Spec::IMAGE, 0.0)
            }
            Content::Glyph { face, glyph } => {
                let (offset, size) = (glyph.offset, region.size.map(|texels| texels as f32));
                self.glyphs
                    .insert((face.id(), glyph.id, glyph.recipe), Some(PooledGlyph { entry, offset, size }));
                let kind =
                    match (glyph.recipe.kind, self.pool.pages()[region.page as usize].picture().channels()) {
                        (Raster::Sdf, _) => Spec::SDF,
                        (Raster::Msdf, _) => Spec::MSDF,
                        (Raster::Mtsdf, _) => Spec::MTSDF,
                        (_, Channels::One) => Spec::COVERAGE,
                        (_, Channels::Four) => Spec::COLOR_GLYPH,
                    };
                (kind, glyph.recipe.range)
            }
        };
        let spec = Spec {
            origin: region.origin.map(|texels| texels as u16),
            size: region.size.map(|texels| texels as u16),
            layer: self.pool.pages()[region.page as usize].layer() as u16,
            kind,
            range,
        };
        self.specs.set(entry.index() + 1, spec);
        self.held.resize_with(self.held.len().max(entry.index() + 1), || None);
        self.held[entry.index()] = Some(Held { content, users: 0, baked });
    }
}
