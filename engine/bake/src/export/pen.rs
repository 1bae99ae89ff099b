//! A way in which text is drawn, and the glyphs that any text would take in it.

use std::{collections::BTreeSet, sync::Arc};

use quoin_text::{
    Chain, graphemes,
    internal::{Face, Lines, Setting, Shaper, Shaping, chain_faces, face_for},
};
use quoin_ui::internal::EffectLayer;
use serde::{Deserialize, Serialize};

use super::{Cause, Reason, needs::Glyphs};
use crate::faces::ChainName;

/// Letters on either side of a cut that may change with it.
const AROUND_A_CUT: usize = 4;

/// A pen, by the names of its fonts.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct PenRecord {
    pub fonts: ChainName,
    pub shaping: Shaping,
    pub layers: Vec<EffectLayer>,
    /// The first element that has it.
    pub reason: Arc<Reason>,
    /// Whether any that has it shows what the game or the player supplies.
    pub is_dynamic: bool,
}

/// Adds a pen to a list, unless its like is there. Returns where it is.
pub(super) fn add_pen(pens: &mut Vec<PenRecord>, pen: PenRecord) -> usize {
    let is_same = |known: &PenRecord| {
        (&known.layers, &known.shaping, &known.fonts) == (&pen.layers, &pen.shaping, &pen.fonts)
    };
    let Some(index) = pens.iter().position(is_same) else {
        pens.push(pen);
        return pens.len() - 1;
    };
    pens[index].is_dynamic |= pen.is_dynamic;
    index
}

pub(super) struct Pen<'a> {
    pub chain: &'a Chain,
    pub shaping: &'a Shaping,
    pub layers: &'a [EffectLayer],
    pub reason: &'a Reason,
}

impl Pen<'_> {
    pub(super) fn because(&self, cause: Cause, key: Option<&str>) -> Arc<Reason> {
        Arc::new(Reason { cause, key: key.map(str::to_owned), ..self.reason.clone() })
    }

    pub(super) fn add(&self, face: &Face, glyph: u16, reason: &Arc<Reason>, needs: &mut Glyphs) {
        for recipe in self.layers.iter().flat_map(|layer| layer.recipes(face, glyph)) {
            needs.add(face, glyph, recipe, reason);
        }
    }

    /// The glyphs of a text, each with the index of its face, and the characters that have none.
    pub(super) fn shape(&self, shaper: &mut Shaper, text: &str) -> (BTreeSet<(u16, u16)>, BTreeSet<char>) {
        let (paragraph, mut lines) = (shaper.shape(text, self.chain, self.shaping), Lines::default());
        shaper.break_lines(&paragraph, &Setting::new(1.0), &mut lines);
        (
            lines.glyphs.iter().filter(|glyph| glyph.id != 0).map(|glyph| (glyph.face, glyph.id)).collect(),
            paragraph.missing().collect(),
        )
    }

    /// Returns the characters that it lacks.
    pub(super) fn write(
        &self,
        shaper: &mut Shaper,
        text: &str,
        reason: &Arc<Reason>,
        needs: &mut Glyphs,
    ) -> BTreeSet<char> {
        let (glyphs, missing) = self.shape(shaper, text);
        glyphs.into_iter().for_each(|(face, glyph)| {
            self.add(&chain_faces(self.chain)[usize::from(face)], glyph, reason, needs)
        });
        missing
    }

    /// What a text shows if it ends, or starts a line, at any of its letters.
    pub(super) fn write_cuts(
        &self,
        shaper: &mut Shaper,
        text: &str,
        gives_way: bool,
        reason: &Arc<Reason>,
        needs: &mut Glyphs,
    ) {
        let (ends, ellipsis) = (
            graphemes(text).collect::<Vec<_>>(),
            if face_for(self.chain, '…').is_some() { "…" } else { "..." },
        );
        let mut glyphs = BTreeSet::new();
        for index in 1..ends.len().saturating_sub(1) {
            let (at, from, to) = (
                ends[index],
                ends[index.saturating_sub(AROUND_A_CUT)],
                ends[(index + AROUND_A_CUT).min(ends.len() - 1)],
            );
            let word_end = text[at..to].find(' ').map_or(to, |space| at + space);
            let word = text[from..at].trim_end().rsplit(' ').next().unwrap_or_default();
            let before = format!("{word}{}", if gives_way { ellipsis } else { "" });
            // A narrow line is cut at both ends.
            let short = ends[index..].iter().skip(1).take(2).map(|end| &text[at..word_end.min(*end)]);
            [&before, &text[at..word_end]]
                .into_iter()
                .chain(short)
                .for_each(|part| glyphs.extend(self.shape(shaper, part).0));
        }
        if text.contains('\u{ad}') {
            glyphs.extend(self.shape(shaper, "-").0);
        }
        let whole = self.shape(shaper, text).0;
        glyphs.difference(&whole).for_each(|(face, glyph)| {
            self.add(&chain_faces(self.chain)[usize::from(*face)], *glyph, reason, needs)
        });
    }
}
