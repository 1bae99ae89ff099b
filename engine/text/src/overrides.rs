//! A designer's changes to a group's glyphs: icons, offsets, advances and kerning.

use std::collections::BTreeMap;

use quoin_formats::{FileError, Picture};

use crate::{FaceInfo, face::Backend, internal::Face, sprite_face::SpriteFace};

/// The changes of one font group. Lengths are ems.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub(crate) icons: Option<Face>,
    offsets: BTreeMap<char, [f32; 2]>,
    advances: BTreeMap<char, f32>,
    kerning: BTreeMap<[char; 2], f32>,
}

impl Overrides {
    /// `name` stands for the icons' face in errors and bundles, and `load` reads an image, and says whether that
    /// keeps hard texels.
    pub fn new(
        name: &str,
        group: &quoin_formats::FontGroup,
        load: impl Fn(&str) -> Result<(Picture, bool), FileError>,
    ) -> Result<Self, FileError> {
        let icons =
            group.glyphs.iter().filter_map(|(character, glyph)| {
                Some(load(glyph.image.as_ref()?).map(|(picture, is_nearest)| {
                    (*character, picture, glyph.height.unwrap_or(1.0), is_nearest)
                }))
            });
        let icons = Some(icons.collect::<Result<Vec<_>, _>>()?).filter(|icons| !icons.is_empty());
        let pair =
            |(text, ems): (&String, &f32)| Some((text.chars().collect::<Vec<_>>().try_into().ok()?, *ems));
        Ok(Self {
            icons: icons.map(|icons| {
                Face::new(name, &FaceInfo::plain("Icons"), Backend::Sprites(SpriteFace::from_icons(icons)))
            }),
            offsets: group.glyphs.iter().map(|(character, glyph)| (*character, glyph.offset)).collect(),
            advances: group
                .glyphs
                .iter()
                .filter_map(|(character, glyph)| Some((*character, glyph.advance?)))
                .collect(),
            kerning: group.kerning.iter().filter_map(pair).collect(),
        })
    }

    /// The face that holds the images which stand for characters.
    pub fn icons(&self) -> Option<&Face> {
        self.icons.as_ref()
    }

    /// A character's shift to the right and down.
    pub fn offset(&self, character: char) -> [f32; 2] {
        self.offsets.get(&character).copied().unwrap_or_default()
    }

    /// A character's advance, if it was changed.
    pub fn advance(&self, character: char) -> Option<f32> {
        self.advances.get(&character).copied()
    }

    /// What goes between two characters in place of the font's kerning.
    pub fn kerning(&self) -> &BTreeMap<[char; 2], f32> {
        &self.kerning
    }

    pub(crate) fn moves_nothing(&self) -> bool {
        self.offsets.is_empty() && self.kerning.is_empty()
    }
}
