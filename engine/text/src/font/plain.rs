//! Sets plain ASCII from what the shaper has answered for each character and each pair.
//!
//! Most labels need nothing but a glyph for each character, and kerning. A font's ligatures and contextual rules are
//! read once, as patterns of characters, and a text that matches one goes to the shaper whole.

use rustybuzz::ttf_parser::{self, GlyphId, gdef::GlyphClass};

use super::patterns::{Set, patterns};
use crate::paragraph::ShapedGlyph;

const ASCII: usize = 128;

/// What the shaper made of two characters.
#[derive(Clone, Copy)]
enum Pair {
    Unknown,
    /// The same two glyphs, of which the first has this advance.
    Kerned {
        advance: f32,
        unsafe_to_break: bool,
    },
    Other,
}

pub(super) struct PlainText {
    /// Each character's glyph and advance, if it has its own glyph when it stands alone.
    alone: [Option<(u16, f32)>; ASCII],
    pairs: Vec<Pair>,
    /// The characters that a rule needs, one after another.
    patterns: Vec<Vec<Set>>,
    /// For each character, those after it with which a pattern may start.
    openings: [Set; ASCII],
}

impl PlainText {
    /// `None` for a font whose rules cannot be followed so. `shape` is the shaper, with these `features` turned on.
    pub(super) fn new(
        face: &ttf_parser::Face<'_>,
        features: &[[u8; 4]],
        mut shape: impl FnMut(&[u8]) -> Vec<ShapedGlyph>,
    ) -> Option<Self> {
        let tables = face.tables();
        let (mut alone, mut glyphs) = ([None; ASCII], Vec::new());
        for byte in b' '..=b'~' {
            // A rule may skip marks and ligatures.
            let is_base = |id: &GlyphId| {
                tables
                    .gdef
                    .and_then(|gdef| gdef.glyph_class(*id))
                    .is_none_or(|class| class == GlyphClass::Base)
            };
            if let (Some(id), [glyph]) = (face.glyph_index(byte.into()).filter(is_base), &shape(&[byte])[..])
                && (glyph.id, glyph.offset) == (id.0, [0.0; 2])
            {
                alone[usize::from(byte)] = Some((glyph.id, glyph.advance));
                glyphs.push((id, 1 << byte));
            }
        }
        let patterns = patterns(face, features, glyphs)?;
        let mut openings = [0; ASCII];
        for (pattern, byte) in patterns.iter().flat_map(|pattern| (0..ASCII).map(move |byte| (pattern, byte)))
        {
            match pattern[..] {
                [first, ..] if first >> byte & 1 == 0 => {}
                [_, second, ..] => openings[byte] |= second,
                _ => alone[byte] = None,
            }
        }
        Some(Self { alone, pairs: vec![Pair::Unknown; ASCII * ASCII], patterns, openings })
    }

    /// Appends the glyphs of a text whose first byte is at `start`. `None` if it needs the shaper, and some may then
    /// have been appended.
    pub(super) fn set(
        &mut self,
        text: &[u8],
        start: usize,
        glyphs: &mut Vec<ShapedGlyph>,
        mut shape: impl FnMut(&[u8]) -> Vec<ShapedGlyph>,
    ) -> Option<()> {
        let mut follows_kerning = false;
        for (index, &byte) in text.iter().enumerate() {
            let (id, advance) = (*self.alone.get(usize::from(byte))?)?;
            let mut glyph = ShapedGlyph::new(id, (start + index) as u32, advance);
            glyph.unsafe_to_break = follows_kerning;
            if let Some(&next) = text.get(index + 1) {
                let second = (*self.alone.get(usize::from(next))?)?;
                if self.openings[usize::from(byte)] >> next & 1 == 1 && self.has_pattern_at(&text[index..]) {
                    return None;
                }
                let pair = &mut self.pairs[usize::from(byte) * ASCII + usize::from(next)];
                if matches!(pair, Pair::Unknown) {
                    *pair = match shape(&[byte, next])[..] {
                        [a, b]
                            if (a.id, (b.id, b.advance), [a.offset, b.offset])
                                == (id, second, [[0.0; 2]; 2]) =>
                        {
                            Pair::Kerned { advance: a.advance, unsafe_to_break: b.unsafe_to_break }
                        }
                        _ => Pair::Other,
                    };
                }
                let Pair::Kerned { advance, unsafe_to_break } = *pair else { return None };
                (glyph.advance, follows_kerning) = (advance, unsafe_to_break);
            }
            glyphs.push(glyph);
        }
        Some(())
    }

    fn has_pattern_at(&self, text: &[u8]) -> bool {
        let fits =
            |(set, byte): (&Set, &u8)| set.checked_shr((*byte).into()).is_some_and(|rest| rest & 1 == 1);
        self.patterns.iter().any(|pattern| pattern.len() <= text.len() && pattern.iter().zip(text).all(fits))
    }
}
