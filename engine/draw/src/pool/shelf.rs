//! A bundle's glyphs, each of which is copied from its page when it is wanted.

use std::sync::Arc;

use quoin_formats::{
    FileError, Picture,
    internal::{Atlas, BakedFace, Fingerprint, GlyphRecipe, Region, cropped},
};
use quoin_text::internal::{Face, Lettering, draw_glyph};
use rustc_hash::FxHashMap;

use super::{Decoded, DecodedFiles, GlyphKey};

/// A glyph that is ready for the pool.
pub struct GlyphTexels {
    pub picture: Picture,
    /// From the pen to the top left corner.
    pub offset: [f32; 2],
}

#[derive(Default)]
struct Index {
    /// Holding a face keeps its id for the text that asks for it later.
    faces: Vec<Face>,
    /// Each glyph's offset, and its region if it has ink.
    glyphs: FxHashMap<GlyphKey, ([f32; 2], Option<Region>)>,
    /// For faces that cannot draw, every way in which each glyph was baked.
    recipes: FxHashMap<(u32, u16), Vec<GlyphRecipe>>,
}

#[derive(Default)]
pub struct Shelf {
    atlas: Arc<Atlas>,
    index: Arc<Index>,
    pub pages: DecodedFiles<Fingerprint>,
}

impl Shelf {
    /// `face_of` finds the face that some glyphs were baked from.
    pub fn new(
        atlas: &Arc<Atlas>,
        face_of: impl Fn(&BakedFace) -> Result<Face, FileError>,
    ) -> Result<Self, FileError> {
        let mut index = Index::default();
        index.glyphs.reserve(atlas.faces.iter().map(|face| face.glyphs.len()).sum());
        for baked in &atlas.faces {
            let face = index.faces.push_mut(face_of(baked)?);
            for glyph in &baked.glyphs {
                index.glyphs.insert((face.id(), glyph.id, glyph.recipe), (glyph.offset, glyph.region));
                if face.is_shaping_only() {
                    index.recipes.entry((face.id(), glyph.id)).or_default().push(glyph.recipe);
                }
            }
        }
        Ok(Self { atlas: atlas.clone(), index: Arc::new(index), pages: DecodedFiles::default() })
    }

    /// One with the same glyphs, for another thread.
    #[must_use]
    pub fn fork(&self) -> Self {
        Self { atlas: self.atlas.clone(), index: self.index.clone(), pages: DecodedFiles::default() }
    }

    pub(super) fn has(&self, key: &GlyphKey) -> bool {
        self.index.glyphs.contains_key(key)
    }

    pub(super) fn recipes(&self, face: &Face, id: u16) -> &[GlyphRecipe] {
        self.index.recipes.get(&(face.id(), id)).map_or(&[], Vec::as_slice)
    }

    /// A glyph from its page, or else from its font. `None` if it has no ink.
    pub fn glyph(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
        letterings: &[Lettering],
    ) -> Result<Option<GlyphTexels>, FileError> {
        let Some(&(offset, region)) = self.index.glyphs.get(&(face.id(), id, recipe)) else {
            let drawn = draw_glyph(face, id, &recipe, letterings)?;
            return Ok(drawn.map(|image| GlyphTexels { picture: image.picture, offset: image.offset }));
        };
        let Some(Region { page, origin, size }) = region else { return Ok(None) };
        let page = &self.atlas.pages[page as usize];
        match &*self.pages.get(page.fingerprint(), || Ok(Decoded::Pictures(vec![page.picture()?])))? {
            Decoded::Pictures(pictures) => {
                Ok(Some(GlyphTexels { picture: cropped(&pictures[0], origin, size), offset }))
            }
            Decoded::Blocks(_) => unreachable!("a page of glyphs is decoded to a picture"),
        }
    }
}
