//! A designer's changes to a group's glyphs: icons, offsets, advances and kerning.

use std::collections::BTreeMap;

use quoin_formats::{FileError, Spacing, internal::kerning_pairs};

use crate::{
    FaceInfo,
    face::Backend,
    internal::{Face, same_name},
    sprite_face::{Icon, SpriteFace},
};

const ICONS: &str = "Icons";

/// The changes of one font group.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub(crate) icons: Option<Face>,
    everywhere: Adjustments,
    /// For each style that has some of its own, by its full name, those over the group's.
    styles: Vec<(String, Adjustments)>,
}

/// The changes to where the glyphs of one face stand. Lengths are ems.
#[derive(Clone, Debug, Default)]
pub struct Adjustments {
    offsets: BTreeMap<char, [f32; 2]>,
    advances: BTreeMap<char, f32>,
    bearings: BTreeMap<char, [f32; 2]>,
    kerning: BTreeMap<[char; 2], f32>,
}

/// What a style is called among a group's `spacing`. Its images keep one name, whatever the group is called.
pub fn full_name(face: &Face) -> String {
    let FaceInfo { family, style, nearest_style, .. } = face.info();
    format!("{} {}", if face.is_icons() { ICONS } else { family }, nearest_style.as_ref().unwrap_or(style))
}

impl Overrides {
    /// `name` stands for the icons' face in errors and bundles, and `load` reads an image.
    pub fn new(
        name: &str,
        group: &quoin_formats::FontGroup,
        load: impl Fn(&str) -> Result<Icon, FileError>,
    ) -> Result<Self, FileError> {
        let mut icons = Vec::new();
        for (character, glyph) in &group.glyphs {
            if let Some(image) = &glyph.image {
                icons.push((*character, load(image)?, glyph.height.unwrap_or(1.0), glyph.tinted));
            }
        }
        let pair =
            |(text, ems): (&String, &f32)| Some((text.chars().collect::<Vec<_>>().try_into().ok()?, *ems));
        let everywhere = Adjustments {
            offsets: group.glyphs.iter().map(|(character, glyph)| (*character, glyph.offset)).collect(),
            advances: group
                .glyphs
                .iter()
                .filter_map(|(character, glyph)| Some((*character, glyph.advance?)))
                .collect(),
            bearings: BTreeMap::new(),
            kerning: group.kerning.iter().filter_map(pair).collect(),
        };
        let with = |spacing: &Spacing| {
            let mut own = Adjustments { bearings: spacing.bearings.clone(), ..everywhere.clone() };
            own.kerning.extend(kerning_pairs(&spacing.kerning));
            own
        };
        // Images that are a whole font are named after their group.
        let family = name.strip_prefix("@icons/").filter(|_| group.files.is_empty()).unwrap_or(ICONS);
        Ok(Self {
            icons: (!icons.is_empty()).then(|| {
                Face::new(name, &FaceInfo::plain(family), Backend::Sprites(SpriteFace::from_icons(icons)))
            }),
            styles: group.spacing.iter().map(|(style, spacing)| (style.clone(), with(spacing))).collect(),
            everywhere,
        })
    }

    /// The face that holds the images which stand for characters.
    pub fn icons(&self) -> Option<&Face> {
        self.icons.as_ref()
    }

    /// The changes that apply to a face.
    pub fn of(&self, face: &Face) -> &Adjustments {
        let own = self.styles.iter().find(|(style, _)| same_name(style, &full_name(face)));
        own.map_or(&self.everywhere, |(_, own)| own)
    }
}

impl Adjustments {
    /// A character's shift to the right and down.
    pub fn offset(&self, character: char) -> [f32; 2] {
        let [right, down] = self.offsets.get(&character).copied().unwrap_or_default();
        [right + self.bearings.get(&character).map_or(0.0, |[left, _]| *left), down]
    }

    /// The advance of a character whose glyph has the advance `own`.
    pub fn advance(&self, character: char, own: f32) -> f32 {
        let room = self.bearings.get(&character).map_or(0.0, |[left, right]| left + right);
        self.advances.get(&character).copied().unwrap_or(own) + room
    }

    /// What goes between two characters in place of the font's kerning.
    pub fn kerning(&self) -> &BTreeMap<[char; 2], f32> {
        &self.kerning
    }

    pub(crate) fn move_nothing(&self) -> bool {
        self.offsets.is_empty() && self.bearings.is_empty() && self.kerning.is_empty()
    }
}
