//! A bundle's pages, each of which enters the pool when something on it is first wanted.

use quoin_atlas::EntryId;
use quoin_formats::{
    FileError,
    internal::{AtlasPage, BakedGlyph, Region},
};
use quoin_text::internal::Face;
use rustc_hash::FxHashMap;

use super::{Entries, EntryContent, GlyphKey};

#[derive(Default)]
pub(super) struct Shelf {
    /// Each with its block in the pool, or the reason why it has none, once it has been tried.
    pages: Vec<(AtlasPage, Option<Result<EntryId, FileError>>)>,
    /// The glyphs that have no entry yet.
    glyphs: FxHashMap<GlyphKey, (Face, BakedGlyph, Region)>,
}

impl Entries {
    pub fn shelve(&mut self, pages: &[AtlasPage]) {
        self.shelf.pages = pages.iter().map(|page| (page.clone(), None)).collect();
    }

    pub fn add_baked(&mut self, region: Region, content: EntryContent) -> Result<EntryId, FileError> {
        let ((page, block), pool) = (&mut self.shelf.pages[region.page as usize], &mut self.pool);
        let load = || pool.insert_block(&page.picture()?).map_err(|error| FileError::new(page.file(), error));
        let block = block.get_or_insert_with(load).clone()?;
        let entry = self.pool.insert_part(block, region.into());
        self.register(entry, content, true);
        Ok(entry)
    }

    pub fn add_baked_glyph(&mut self, face: &Face, glyph: &BakedGlyph) {
        let key = (face.id(), glyph.id, glyph.recipe);
        if face.is_shaping_only() {
            self.baked.entry((face.id(), glyph.id)).or_default().push(glyph.recipe);
        }
        match glyph.region {
            Some(region) => {
                _ = self
                    .shelf
                    .glyphs
                    .insert(key, (face.clone(), BakedGlyph { region: None, ..*glyph }, region))
            }
            // It is not listed with the blanks, which eviction forgets.
            None => _ = self.glyphs.insert(key, None),
        }
    }

    /// Gives a glyph its entry, if the bundle has it and it has none yet.
    pub(super) fn unshelve(&mut self, key: &GlyphKey) -> Result<(), FileError> {
        let Some((face, glyph, region)) = self.shelf.glyphs.get(key).cloned() else { return Ok(()) };
        self.add_baked(region, EntryContent::Glyph { face, glyph })?;
        self.shelf.glyphs.remove(key);
        Ok(())
    }
}
