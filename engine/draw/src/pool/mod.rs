//! What is in the pool, who uses it, and the spec table that tells the GPU where it is.

mod decoded;
mod shelf;
mod upkeep;

use std::sync::Arc;

use quoin_atlas::{Area, EntryId, PageFormat, Pool, Texels, TooLarge};
use quoin_formats::{
    FileError, Picture, Raster,
    internal::{BakedGlyph, GlyphRecipe, Region, cropped, is_opaque},
};
use quoin_text::internal::{Face, Lettering};
use rustc_hash::FxHashMap;

pub use self::{
    decoded::{Decoded, DecodedFiles},
    shelf::{GlyphTexels, Shelf},
};
use crate::{cursor::new_identity, gpu::Spec, table::Table};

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
    /// An image, a copy of one at another size, or a tile of either.
    Image {
        /// Its path in the project.
        file: Arc<str>,
        /// Which piece of which copy it is.
        piece: ImagePiece,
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

/// One of the entries that an image is drawn from.
#[derive(Clone, Copy, Debug)]
pub struct ImagePiece {
    /// No other piece of any image has this one.
    pub serial: u64,
    /// Whether its texels keep hard edges.
    pub is_nearest: bool,
    /// Whether it comes in BC7, from a bundle and on a device that has that.
    pub is_compressible: bool,
    /// Its width and height. Its entry has those, unless the UI only measures images.
    pub size: [u32; 2],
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

/// What a picture is found by.
#[derive(Clone, PartialEq, Eq, Hash)]
enum PictureKey {
    Image(u64),
    Gradient(Arc<str>),
    Painted(Arc<str>),
}

impl EntryContent {
    fn key(&self) -> Option<PictureKey> {
        match self {
            Self::Glyph { .. } => None,
            Self::Image { piece, .. } => Some(PictureKey::Image(piece.serial)),
            Self::Gradient { stops } => Some(PictureKey::Gradient(stops.clone())),
            Self::Painted { name } => Some(PictureKey::Painted(name.clone())),
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Glyph { face, glyph } => face.describe(glyph.id),
            Self::Image { file: name, .. } | Self::Gradient { stops: name } | Self::Painted { name } => {
                name.to_string()
            }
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
    /// No other entry of any pool ever has this one.
    serial: u64,
    pub content: EntryContent,
    pub users: u32,
    format: PageFormat,
    is_opaque: bool,
    made_at: u32,
    pub used_at: u32,
}

pub struct Entries {
    identity: u64,
    revision: u64,
    /// As of the last revision.
    page_count: usize,
    page_changes: Vec<(usize, Area)>,
    pool: Pool,
    /// An entry's spec is at its index plus one.
    specs: Table<Spec>,
    held: Vec<Option<Held>>,
    glyphs: FxHashMap<GlyphKey, Option<PooledGlyph>>,
    /// The last glyph found for each of a few cheap hashes, which spares most lookups the hashing of a recipe.
    recent: Box<[Option<Lookup>]>,
    pub shelf: Shelf,
    pictures: FxHashMap<PictureKey, EntryId>,
    /// Whether an entry has lost its last user, or a page has opened, since the pool last tried to shrink.
    has_news: bool,
    /// For each format of page, the texels in use below which shrinking is worth a try.
    shrinks_below: [u64; 3],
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
            identity: new_identity(),
            revision: 0,
            page_count: 0,
            page_changes: Vec::new(),
            pool: Pool::new(page_size),
            specs,
            held: Vec::new(),
            glyphs: FxHashMap::default(),
            recent: vec![None; RECENT].into(),
            shelf: Shelf::default(),
            pictures: FxHashMap::default(),
            has_news: false,
            shrinks_below: [u64::MAX; 3],
            budget: DEFAULT_BUDGET,
            tick: 0,
            glyphs_rasterised: 0,
            evicted: 0,
        }
    }

    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    pub fn identity(&self) -> u64 {
        self.identity
    }

    /// Makes a revision of the changes so far, if there are any. Each scene that draws from the pool calls this.
    pub(crate) fn publish(&mut self) -> u64 {
        let pages = self.pool.pages();
        let has_closed_pages = std::mem::replace(&mut self.page_count, pages.len()) > pages.len();
        if has_closed_pages || self.specs.has_changes() || pages.iter().any(|page| !page.changes().is_empty())
        {
            self.revision += 1;
            self.specs.publish();
            self.page_changes.clear();
            for (index, page) in pages.iter().enumerate() {
                self.page_changes.extend(page.changes().iter().map(|area| (index, *area)));
            }
            self.pool.forget_changes();
        }
        self.revision
    }

    /// The specs, and the parts of the pages that the last revision changed.
    pub(crate) fn published(&self) -> (&Table<Spec>, &[(usize, Area)]) {
        (&self.specs, &self.page_changes)
    }

    /// What tells a spec's entry from those that had its number before; 0 for none.
    pub(crate) fn serial(&self, spec: u32) -> u64 {
        let held = spec.checked_sub(1).and_then(|index| self.held[index as usize].as_ref());
        held.map_or(0, |held| held.serial)
    }

    /// The texels of a spec's entry, as a GPU would sample them.
    pub(crate) fn picture(&self, spec: u32) -> Picture {
        match self.pool.texels(EntryId::from_index(spec - 1)) {
            Texels::Plain(picture) => picture,
            Texels::Compressed(blocks, wanted) => cropped(&blocks.decode(), wanted.origin, wanted.size),
        }
    }

    pub fn list(&self) -> impl Iterator<Item = PoolEntry<'_>> {
        self.pool.entries().filter_map(|(id, region)| {
            let Held { ref content, users, made_at, used_at, .. } = *self.held[id.index()].as_ref()?;
            let (age, idle) = (self.tick - made_at, if users > 0 { 0 } else { self.tick - used_at });
            Some(PoolEntry { id: id.index() as u32 + 1, region, content, users, age, idle })
        })
    }

    /// Lets go of most of the pages that were decoded.
    pub fn end_update(&mut self) {
        self.shelf.pages.end_update();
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

    /// The format and the size that an entry would have in a game that draws BC7.
    pub fn footprint(&self, spec: u32) -> Option<(PageFormat, [u32; 2])> {
        let held = self.held.get(spec.checked_sub(1)? as usize)?.as_ref()?;
        Some(match held.content {
            EntryContent::Image { piece, .. } if piece.is_compressible => (PageFormat::Blocks, piece.size),
            EntryContent::Image { piece, .. } => (held.format, piece.size),
            _ => (held.format, self.size(spec)),
        })
    }

    /// The spec of a picture, held for one quad. `make` is called if it is not in the pool.
    pub fn hold_picture<T: Into<Texels>>(
        &mut self,
        content: EntryContent,
        make: impl FnOnce() -> Result<T, PoolError>,
    ) -> Result<u32, PoolError> {
        let key = content.key().expect("glyphs are found by their recipes");
        let entry = match self.pictures.get(&key) {
            Some(entry) => *entry,
            None => self.add(&make()?.into(), content)?,
        };
        Ok(self.hold(entry))
    }

    /// Whether the piece of an image with this serial number is in the pool.
    pub fn has_piece(&self, serial: u64) -> bool {
        self.pictures.contains_key(&PictureKey::Image(serial))
    }

    /// Whether a glyph is in the pool, or is known to have no ink.
    pub fn has_glyph(&self, face: &Face, id: u16, recipe: GlyphRecipe) -> bool {
        self.glyphs.contains_key(&(face.id(), id, recipe))
    }

    /// Finds a glyph, or makes it. `None` if it has no ink.
    #[inline]
    pub fn glyph(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
        letterings: &[Lettering],
    ) -> Result<Option<PooledGlyph>, PoolError> {
        let slot = (usize::from(id) * 4
            + usize::from(recipe.phase)
            + (recipe.size[1].to_bits() >> 12) as usize * 83)
            % RECENT;
        match &self.recent[slot] {
            Some((key, found)) if *key == (face.id(), id, recipe) => Ok(*found),
            _ => {
                let found = self.find_or_make(face, id, recipe, letterings)?;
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
        letterings: &[Lettering],
    ) -> Result<Option<PooledGlyph>, PoolError> {
        let key = (face.id(), id, recipe);
        if let Some(known) = self.glyphs.get(&key) {
            return Ok(*known);
        }
        self.glyphs_rasterised += u64::from(!self.shelf.has(&key));
        let image = self.shelf.glyph(face, id, recipe, letterings)?;
        self.add_glyph(face, id, recipe, image).map(|()| self.glyphs[&key])
    }

    /// Puts in a glyph that is not there yet. One with no image has no ink.
    pub fn add_glyph(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
        image: Option<GlyphTexels>,
    ) -> Result<(), PoolError> {
        match image {
            Some(GlyphTexels { picture, offset }) => {
                let glyph = BakedGlyph { id, recipe, offset, region: None };
                self.add(&picture.into(), EntryContent::Glyph { face: face.clone(), glyph })?;
            }
            None => _ = self.glyphs.insert((face.id(), id, recipe), None),
        }
        Ok(())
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
                + f32::from(baked.lightness.abs_diff(wanted.lightness))
                + f32::from((baked.hinting, baked.palette) != (wanted.hinting, wanted.palette))
                + f32::from(baked.text_color != wanted.text_color);
            let lettering = f32::from(baked.lettering != wanted.lettering);
            100.0 * (band + lettering)
                + size
                + 0.01 * rest
                + if baked.kind == wanted.kind { 0.0 } else { 4.0 }
        };
        self.shelf.recipes(face, id).iter().copied().min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
    }

    fn add(&mut self, texels: &Texels, content: EntryContent) -> Result<EntryId, PoolError> {
        let entry = self.make_room_for(texels).map_err(|error| PoolError::TooLarge(content.name(), error))?;
        self.register(entry, texels, content);
        Ok(entry)
    }

    fn register(&mut self, entry: EntryId, texels: &Texels, content: EntryContent) {
        let region = self.pool.region(entry);
        let (kind, range) = match &content {
            EntryContent::Glyph { face, glyph } => {
                let (offset, size) = (glyph.offset, region.size.map(|texels| texels as f32));
                self.glyphs
                    .insert((face.id(), glyph.id, glyph.recipe), Some(PooledGlyph { entry, offset, size }));
                let kind = match (glyph.recipe.kind, texels.format()) {
                    (Raster::Sdf, _) => Spec::SDF,
                    (Raster::Msdf, _) => Spec::MSDF,
                    (Raster::Mtsdf, _) => Spec::MTSDF,
                    (_, PageFormat::Single) => Spec::COVERAGE,
                    _ => Spec::COLOR_GLYPH,
                };
                (kind, glyph.recipe.range)
            }
            _ => {
                self.pictures.extend(content.key().map(|key| (key, entry)));
                let is_nearest = matches!(&content, EntryContent::Image { piece, .. } if piece.is_nearest);
                let is_compressed = texels.format() == PageFormat::Blocks;
                (
                    Spec::IMAGE,
                    Spec::NEAREST * f32::from(is_nearest) + Spec::COMPRESSED * f32::from(is_compressed),
                )
            }
        };
        let is_opaque = kind == Spec::IMAGE && matches!(texels, Texels::Plain(picture) if is_opaque(picture));
        self.specs
            .set(entry.index() + 1, located(&self.pool, entry, Spec { kind, range, ..Spec::default() }));
        self.held.resize_with(self.held.len().max(entry.index() + 1), || None);
        self.held[entry.index()] = Some(Held {
            serial: new_identity(),
            content,
            users: 0,
            format: texels.format(),
            is_opaque,
            made_at: self.tick,
            used_at: self.tick,
        });
    }
}

/// A spec, with where its entry is now.
fn located(pool: &Pool, entry: EntryId, spec: Spec) -> Spec {
    let Region { page, origin, size } = pool.region(entry);
    let [origin, size] = [origin, size].map(|pair| pair.map(|texels| texels as u16));
    Spec { origin, size, layer: pool.pages()[page as usize].layer() as u16, ..spec }
}
