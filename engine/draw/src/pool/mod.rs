//! What is in the pool, who uses it, and the spec table that tells the GPU where it is.

mod shelf;
mod upkeep;

use std::sync::Arc;

use quoin_atlas::{EntryId, Pool, TooLarge};
use quoin_formats::{
    Channels, FileError, Picture, Raster,
    internal::{BakedGlyph, GlyphRecipe, Region},
};
use quoin_text::internal::Face;
use rustc_hash::FxHashMap;

use self::shelf::Shelf;
use crate::{gpu::Spec, table::Table};

const RECENT: usize = 1024;
const DEFAULT_BUDGET: u64 = 64 << 20;

/// Why something is not in the pool.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PoolError {
    /// The picture or glyph of this name does not fit on a page.
    #[error("{0} {1}")]
    TooLarge(String, TooLarge),
    /// A font, an image or a bundle's page is broken.
    #[error(transparent)]
    File(#[from] FileError),
    /// A painter's picture of this name has no size.
    #[error("the picture {0:?} has no pixels")]
    Empty(String),
}

/// What a pool entry holds.
#[derive(Clone, Debug)]
pub enum EntryContent {
    /// A glyph.
    Glyph {
        /// Its face.
        face: Face,
        /// Its id, recipe and offset. The region is left out.
        glyph: BakedGlyph,
    },
    /// An image, or a copy of one at another size.
    Image {
        /// Its path in the project.
        file: Arc<str>,
        /// The size that the file gives it.
        own_size: [u32; 2],
    },
    /// The colours of a gradient with stops.
    Gradient {
        /// Those colours and where they lie, in words.
        stops: Arc<str>,
    },
    /// A picture that a painter made.
    Painted {
        /// What the painter calls it.
        name: Arc<str>,
    },
}

/// One entry of the live pool.
#[derive(Clone, Debug)]
pub struct PoolEntry<'a> {
    /// No other entry has this number while this one is in the pool.
    pub id: u32,
    /// Where it is.
    pub region: Region,
    /// What it holds.
    pub content: &'a EntryContent,
    /// How many quads draw it. With none, it stays only until its space is needed.
    pub users: u32,
    /// Updates that did work since it was made.
    pub age: u32,
    /// The same since it was last drawn.
    pub idle: u32,
}

/// Which kind of content, its name, and an image's size in the pool.
pub type PictureKey = (u8, Arc<str>, [u32; 2]);

impl EntryContent {
    pub fn key(&self, size: [u32; 2]) -> Option<PictureKey> {
        match self {
            Self::Glyph { .. } => None,
            Self::Image { file, .. } => Some((0, file.clone(), size)),
            Self::Gradient { stops } => Some((1, stops.clone(), [0; 2])),
            Self::Painted { name } => Some((2, name.clone(), [0; 2])),
        }
    }
}

/// A face's id, a glyph's, and its recipe.
type GlyphKey = (u32, u16, GlyphRecipe);

/// A glyph, and where it is if it has ink.
type Lookup = (GlyphKey, Option<PooledGlyph>);

/// A glyph with ink, in texels from its pen.
#[derive(Clone, Copy)]
pub struct PooledGlyph {
    pub entry: EntryId,
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

struct Held {
    pub content: EntryContent,
    pub users: u32,
    /// Part of a bundle's page, which cannot be given back.
    pub baked: bool,
    is_opaque: bool,
    made_at: u32,
    pub used_at: u32,
}

pub struct Entries {
    pool: Pool,
    /// An entry's spec is at its index plus one.
    specs: Table<Spec>,
    held: Vec<Option<Held>>,
    glyphs: FxHashMap<GlyphKey, Option<PooledGlyph>>,
    /// The last glyph found for each of a few cheap hashes, which spares most lookups the hashing of a recipe.
    recent: Box<[Option<Lookup>]>,
    /// The glyphs that turned out to have no ink, and their faces.
    blanks: Vec<(Face, BakedGlyph)>,
    /// For faces that cannot draw, every way in which each glyph was baked.
    baked: FxHashMap<(u32, u16), Vec<GlyphRecipe>>,
    shelf: Shelf,
    pictures: FxHashMap<PictureKey, EntryId>,
    /// Whether an entry has lost its last user, or a page has opened, since the pool last tried to shrink.
    has_news: bool,
    /// For colour and for single pages, the texels in use below which shrinking is worth a try.
    shrinks_below: [u64; 2],
    /// In bytes.
    pub budget: u64,
    pub tick: u32,
    pub glyphs_rasterised: u64,
    pub evicted: u64,
}

impl Entries {
    pub fn new(page_size: u32) -> Self {
        let mut specs = Table::default();
        specs.resize(1);
        Self {
            pool: Pool::new(page_size),
            specs,
            held: Vec::new(),
            glyphs: FxHashMap::default(),
            recent: vec![None; RECENT].into(),
            blanks: Vec::new(),
            baked: FxHashMap::default(),
            shelf: Shelf::default(),
            pictures: FxHashMap::default(),
            has_news: false,
            shrinks_below: [u64::MAX; 2],
            budget: DEFAULT_BUDGET,
            tick: 0,
            glyphs_rasterised: 0,
            evicted: 0,
        }
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn tables(&mut self) -> (&mut Table<Spec>, &mut Pool) {
        (&mut self.specs, &mut self.pool)
    }

    pub fn list(&self) -> impl Iterator<Item = PoolEntry<'_>> {
        self.pool.entries().filter_map(|(id, region)| {
            let Held { ref content, users, made_at, used_at, .. } = *self.held[id.index()].as_ref()?;
            let (age, idle) = (self.tick - made_at, if users > 0 { 0 } else { self.tick - used_at });
            Some(PoolEntry { id: id.index() as u32 + 1, region, content, users, age, idle })
        })
    }

    pub fn blanks(&self) -> impl Iterator<Item = EntryContent> {
        self.blanks
            .iter()
            .map(|(face, glyph)| EntryContent::Glyph { face: face.clone(), glyph: glyph.clone() })
    }

    /// Keeps an entry for one more quad, and returns its spec.
    #[inline]
    pub fn hold(&mut self, entry: EntryId) -> u32 {
        self.hold_more(entry.index() as u32 + 1, 1)
    }

    /// Keeps a spec, unless it is 0, for this many more quads.
    #[inline]
    pub fn hold_more(&mut self, spec: u32, quads: u32) -> u32 {
        self.by_spec(spec).into_iter().for_each(|held| held.users += quads);
        spec
    }

    pub fn release(&mut self, spec: u32) {
        let tick = self.tick;
        if let Some(held) = self.by_spec(spec) {
            (held.users, held.used_at) = (held.users - 1, tick);
            self.has_news |= held.users == 0;
        }
    }

    fn by_spec(&mut self, spec: u32) -> Option<&mut Held> {
        self.held[spec.checked_sub(1)? as usize].as_mut()
    }

    pub fn is_opaque(&mut self, spec: u32) -> bool {
        self.by_spec(spec).is_some_and(|held| held.is_opaque)
    }

    pub fn size(&self, spec: u32) -> [u32; 2] {
        self.specs[spec as usize].size.map(u32::from)
    }

    /// The spec of a picture, held for one quad. `make` is called if it is not in the pool.
    pub fn hold_picture(
        &mut self,
        content: EntryContent,
        size: [u32; 2],
        make: impl FnOnce(&Pool) -> Result<Picture, PoolError>,
    ) -> Result<u32, PoolError> {
        let key = content.key(size).expect("glyphs are found by their recipes");
        let entry = match self.pictures.get(&key) {
            Some(entry) => *entry,
            None => self
                .add(&make(&self.pool)?, content)
                .map_err(|error| PoolError::TooLarge(key.1.to_string(), error))?,
        };
        Ok(self.hold(entry))
    }

    pub fn forget_image(&mut self, file: &str) {
        self.pictures.retain(|(_, known, _), _| &**known != file);
    }

    /// Finds a glyph, or makes it. `None` if it has no ink.
    #[inline]
    pub fn glyph(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
    ) -> Result<Option<PooledGlyph>, PoolError> {
        let slot = (usize::from(id) * 4
            + usize::from(recipe.phase)
            + (recipe.size[1].to_bits() >> 12) as usize * 83)
            % RECENT;
        match &self.recent[slot] {
            Some((key, found)) if *key == (face.id(), id, recipe) => Ok(*found),
            _ => {
                let found = self.find_or_make(face, id, recipe)?;
                self.recent[slot] = Some(((face.id(), id, recipe), found));
                Ok(found)
            }
        }
    }

    fn find_or_make(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
    ) -> Result<Option<PooledGlyph>, PoolError> {
        let key = (face.id(), id, recipe);
        self.unshelve(&key)?;
        if let Some(known) = self.glyphs.get(&key) {
            return Ok(*known);
        }
        self.glyphs_rasterised += 1;
        let glyph = |offset| BakedGlyph { id, recipe, offset, region: None };
        match face.draw(id, &recipe)? {
            None => self.add_blank(face, glyph([0.0; 2])),
            Some(image) => {
                let content = EntryContent::Glyph { face: face.clone(), glyph: glyph(image.offset) };
                self.add(&image.picture, content)
                    .map_err(|error| PoolError::TooLarge(face.describe(id), error))?;
            }
        }
        Ok(self.glyphs[&key])
    }

    /// Of the ways in which a glyph of a shaping-only face was baked, the one most like `wanted`.
    pub fn nearest_baked(&self, face: &Face, id: u16, wanted: GlyphRecipe) -> Option<GlyphRecipe> {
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

    fn add(&mut self, picture: &Picture, content: EntryContent) -> Result<EntryId, TooLarge> {
        let entry = self.make_room_for(picture)?;
        self.register(entry, content, false);
        Ok(entry)
    }

    fn register(&mut self, entry: EntryId, content: EntryContent, baked: bool) {
        let region = self.pool.region(entry);
        let (kind, range) = match &content {
            EntryContent::Glyph { face, glyph } => {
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
            _ => {
                self.pictures.extend(content.key(region.size).map(|key| (key, entry)));
                (Spec::IMAGE, 0.0)
            }
        };
        let page = self.pool.pages()[region.page as usize].picture();
        let is_opaque = kind == Spec::IMAGE
            && (0..region.size[1]).all(|y| {
                (0..region.size[0]).all(|x| page.pixel(region.origin[0] + x, region.origin[1] + y)[3] == 255)
            });
        self.specs
            .set(entry.index() + 1, located(&self.pool, entry, Spec { kind, range, ..Spec::default() }));
        self.held.resize_with(self.held.len().max(entry.index() + 1), || None);
        self.held[entry.index()] =
            Some(Held { content, users: 0, baked, is_opaque, made_at: self.tick, used_at: self.tick });
    }
}

/// A spec, with where its entry is now.
fn located(pool: &Pool, entry: EntryId, spec: Spec) -> Spec {
    let Region { page, origin, size } = pool.region(entry);
    let [origin, size] = [origin, size].map(|pair| pair.map(|texels| texels as u16));
    Spec { origin, size, layer: pool.pages()[page as usize].layer() as u16, ..spec }
}
