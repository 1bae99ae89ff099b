//! The glyphs that a bundle is to hold, and why.

use std::{collections::BTreeSet, fmt, sync::Arc};

use quoin_formats::internal::GlyphRecipe;
use quoin_text::internal::Face;
use quoin_ui::Problem;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::faces::FaceName;

/// Reasons that are kept for one glyph in one locale.
const MOST_REASONS: usize = 4;

/// Why a glyph is in a bundle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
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

impl Reason {
    /// Whether two would read much the same.
    fn is_like(&self, other: &Self) -> bool {
        (self.cause, &self.key) == (other.cause, &other.key)
            && (self.key.is_some() || self.cause == Cause::Declared || self.element == other.element)
    }
}

/// Adds one to those of a glyph in one locale, unless they are enough or have its like.
fn add_reason(known: &mut Reasons, new: u32, all: &[Arc<Reason>]) {
    let is_like = |old: &u32| *old == new || all[*old as usize].is_like(&all[new as usize]);
    if known.len() < MOST_REASONS && !known.iter().any(is_like) {
        known.push(new);
    }
}

/// Indices of reasons.
type Reasons = SmallVec<[u32; MOST_REASONS]>;

type GlyphWithReasons = (u16, Vec<u32>);

/// What was found in one locale: by one screen, or by all.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Needs {
    /// The glyphs of each face and recipe, each with its reasons.
    runs: Vec<(FaceName, GlyphRecipe, Vec<GlyphWithReasons>)>,
    reasons: Vec<Arc<Reason>>,
    /// Kept only where fonts are cut or stripped.
    pub texts: BTreeSet<String>,
    pub problems: BTreeSet<Problem>,
    /// Those that never fail an export.
    pub warnings: BTreeSet<Problem>,
}

impl Needs {
    /// Takes over all of another's but the glyphs.
    pub(super) fn take_over(&mut self, other: Self) {
        self.texts.extend(other.texts);
        self.problems.extend(other.problems);
        self.warnings.extend(other.warnings);
    }
}

/// The glyphs of one locale, as they are found.
#[derive(Default)]
pub(super) struct Glyphs {
    runs: Vec<(FaceName, GlyphRecipe, FxHashMap<u16, Reasons>)>,
    run_of: FxHashMap<(u32, GlyphRecipe), usize>,
    /// Holding a face keeps its id its own.
    faces: Vec<Face>,
    reasons: Vec<Arc<Reason>>,
}

impl Glyphs {
    fn run_named(&mut self, face: &FaceName, recipe: GlyphRecipe) -> usize {
        self.runs.iter().position(|run| run.1 == recipe && run.0 == *face).unwrap_or_else(|| {
            self.runs.push((face.clone(), recipe, FxHashMap::default()));
            self.runs.len() - 1
        })
    }

    pub(super) fn add(&mut self, face: &Face, id: u16, recipe: GlyphRecipe, reason: &Arc<Reason>) {
        let run = self.run_of.get(&(face.id(), recipe)).copied().unwrap_or_else(|| {
            let run = self.run_named(&FaceName::of(face), recipe);
            self.run_of.insert((face.id(), recipe), run);
            self.faces.push(face.clone());
            run
        });
        let known = self.runs[run].2.entry(id).or_default();
        if known.len() == MOST_REASONS || known.iter().any(|old| self.reasons[*old as usize].is_like(reason))
        {
            return;
        }
        if !self.reasons.last().is_some_and(|last| Arc::ptr_eq(last, reason)) {
            self.reasons.push(reason.clone());
        }
        known.push(self.reasons.len() as u32 - 1);
    }

    /// Takes over the glyphs of some needs.
    pub(super) fn add_all(&mut self, needs: &mut Needs) {
        let first = self.reasons.len() as u32;
        self.reasons.append(&mut needs.reasons);
        for (face, recipe, glyphs) in needs.runs.drain(..) {
            let run = self.run_named(&face, recipe);
            for (id, reasons) in glyphs {
                let known = self.runs[run].2.entry(id).or_default();
                reasons.into_iter().for_each(|reason| add_reason(known, first + reason, &self.reasons));
            }
        }
    }

    /// Puts them into some needs that have none.
    pub(super) fn put_into(self, needs: &mut Needs) {
        let listed = |glyphs: FxHashMap<u16, Reasons>| {
            glyphs.into_iter().map(|(id, reasons)| (id, reasons.to_vec())).collect()
        };
        needs.runs =
            self.runs.into_iter().map(|(face, recipe, glyphs)| (face, recipe, listed(glyphs))).collect();
        needs.reasons = self.reasons;
    }

    /// Each face and recipe with its glyphs, and each of those with its reasons.
    pub(super) fn runs(
        &self,
    ) -> impl Iterator<
        Item = (&FaceName, GlyphRecipe, impl Iterator<Item = (u16, impl Iterator<Item = &Arc<Reason>>)>),
    > {
        self.runs.iter().map(|(face, recipe, glyphs)| {
            let glyphs =
                glyphs.iter().map(|(id, own)| (*id, own.iter().map(|index| &self.reasons[*index as usize])));
            (face, *recipe, glyphs)
        })
    }
}
