//! The glyphs that a bundle is to hold, and why.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    sync::Arc,
};

use quoin_formats::{
    FileError, Picture,
    internal::{BakedGlyph, GlyphRecipe},
};
use quoin_text::internal::Face;
use quoin_ui::Problem;
use rayon::prelude::*;

/// Reasons that are kept for one glyph in one locale.
const MOST_REASONS: usize = 4;

/// Why a glyph is in a bundle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Reason {
    /// What calls for it.
    pub cause: Cause,
    /// The locale that needs it.
    pub locale: String,
    /// The screen of the element whose look it is baked in, unless that is a component on its own.
    pub screen: Option<String>,
    /// That element's id.
    pub element: String,
    /// The key of the string that has it, if one does.
    pub key: Option<String>,
}

/// What calls for a glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cause {
    /// The element draws it.
    Drawn,
    /// Another case of the element's string has it, or a number may.
    Variant,
    /// The element would draw it after a split word or an ellipsis.
    Cut,
    /// It is in a string that only data or a script can show.
    Unplaced,
    /// The font group declares it for text that the game supplies.
    Declared,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { locale, element, .. } = self;
        let text = self
            .key
            .as_ref()
            .map_or_else(|| format!("the text of {element}"), |key| format!("the string {key}"));
        match self.cause {
            Cause::Drawn => write!(formatter, "In {text}, in {locale}"),
            Cause::Variant => write!(formatter, "In a number or another case of {text}, in {locale}"),
            Cause::Cut => write!(formatter, "In {text} when that is cut or split, in {locale}"),
            Cause::Unplaced => write!(formatter, "In {text}, which the game may show in {locale}"),
            Cause::Declared => write!(formatter, "Among its group's characters for the game's text"),
        }
    }
}

/// A face's file, index and axis values.
pub(super) type FaceKey = (String, u32, Vec<(String, u32)>);
/// A glyph's recipe and id.
type GlyphKey = ([u32; 8], u16);

pub(super) struct Need {
    pub glyph: BakedGlyph,
    /// Once it is drawn: its picture, if it has ink.
    pub picture: Option<Option<Picture>>,
    /// At least one for each locale that needs it.
    pub reasons: Vec<Arc<Reason>>,
}

/// In an order that does not depend on when things were found.
#[derive(Default)]
pub(super) struct Needs {
    pub glyphs: BTreeMap<FaceKey, (Face, BTreeMap<GlyphKey, Need>)>,
    pub texts: BTreeSet<String>,
    pub problems: BTreeSet<Problem>,
    /// Those that never fail an export.
    pub warnings: BTreeSet<Problem>,
}

impl Needs {
    /// Returns where to put the glyph, for one who has it drawn already.
    pub(super) fn add(
        &mut self,
        face: &Face,
        id: u16,
        recipe: GlyphRecipe,
        reason: &Arc<Reason>,
    ) -> &mut Need {
        let axes = face.info().axes.iter().map(|axis| (axis.tag.clone(), axis.value.to_bits())).collect();
        let own = self.glyphs.entry((face.file().to_owned(), face.info().index, axes));
        let need = own
            .or_insert_with(|| (face.clone(), BTreeMap::new()))
            .1
            .entry((recipe.key(), id))
            .or_insert_with(|| Need {
                glyph: BakedGlyph { id, recipe, offset: [0.0; 2], region: None },
                picture: None,
                reasons: Vec::new(),
            });
        let is_alike = |known: &Arc<Reason>| {
            (known.cause, &known.key) == (reason.cause, &reason.key)
                && (known.key.is_some() || known.cause == Cause::Declared || known.element == reason.element)
        };
        if need.reasons.len() < MOST_REASONS && !need.reasons.iter().any(is_alike) {
            need.reasons.push(reason.clone());
        }
        need
    }

    pub(super) fn merged(mut self, other: Self) -> Self {
        for (key, (face, glyphs)) in other.glyphs {
            let own = &mut self.glyphs.entry(key).or_insert((face, BTreeMap::new())).1;
            for (key, mut need) in glyphs {
                if let Some(mut known) = own.remove(&key) {
                    if known.picture.is_some() {
                        (need.glyph, need.picture) = (known.glyph, known.picture);
                    }
                    known.reasons.append(&mut need.reasons);
                    need.reasons = known.reasons;
                }
                own.insert(key, need);
            }
        }
        self.texts.extend(other.texts);
        self.problems.extend(other.problems);
        self.warnings.extend(other.warnings);
        self
    }

    pub(super) fn faces(&self) -> Vec<Face> {
        self.glyphs.values().map(|(face, _)| face.clone()).collect()
    }

    /// Draws the glyphs that no screen has.
    pub(super) fn draw_the_rest(&mut self) -> Result<(), FileError> {
        let all = self
            .glyphs
            .values_mut()
            .flat_map(|(face, glyphs)| glyphs.values_mut().map(|need| (&*face, need)));
        let undrawn: Vec<_> = all.filter(|(_, need)| need.picture.is_none()).collect();
        undrawn.into_par_iter().try_for_each(|(face, need)| {
            let image = face
                .draw(need.glyph.id, &need.glyph.recipe)
                .map_err(|error| FileError::new(face.file(), error))?;
            need.glyph.offset = image.as_ref().map_or([0.0; 2], |image| image.offset);
            need.picture = Some(image.map(|image| image.picture));
            Ok(())
        })
    }
}
