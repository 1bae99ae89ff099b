//! Composes the accented letters that a font has the parts of.

use icu_normalizer::DecomposingNormalizerBorrowed;
use quoin_formats::internal::{PixelFont, PixelGlyph};

/// The marks that European languages and Vietnamese need, each with its name.
pub const MARKS: [(char, &str); 17] = [
    ('\u{300}', "grave"),
    ('\u{301}', "acute"),
    ('\u{302}', "circumflex"),
    ('\u{303}', "tilde"),
    ('\u{304}', "macron"),
    ('\u{306}', "breve"),
    ('\u{307}', "dot above"),
    ('\u{308}', "diaeresis"),
    ('\u{309}', "hook above"),
    ('\u{30a}', "ring"),
    ('\u{30b}', "double acute"),
    ('\u{30c}', "caron"),
    ('\u{31b}', "horn"),
    ('\u{323}', "dot below"),
    ('\u{326}', "comma below"),
    ('\u{327}', "cedilla"),
    ('\u{328}', "ogonek"),
];

/// Whether a character is an accent, which goes on a letter and has no advance.
pub fn is_mark(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

/// Whether a character is a letter with an accent.
pub fn is_accented(character: char) -> bool {
    !DecomposingNormalizerBorrowed::new_nfd().is_normalized(character.encode_utf8(&mut [0; 4]))
}

/// Adds each Latin, Greek or Cyrillic letter that the font lacks and has drawn all the parts of. Returns those.
pub fn compose_accents(font: &mut PixelFont) -> Vec<char> {
    let (decomposer, mut added) = (DecomposingNormalizerBorrowed::new_nfd(), Vec::new());
    for letter in ('À'..='ț').chain('Ά'..='ӹ').chain('Ạ'..='ỹ').filter(|letter| letter.is_alphabetic())
    {
        let parts: String = decomposer.normalize_iter([letter].into_iter()).collect();
        let is_drawn = |part: char| font.glyphs.get(&part).is_some_and(|glyph| !glyph.pixels.is_empty());
        if parts.chars().count() > 1 && parts.chars().all(is_drawn) && !font.glyphs.contains_key(&letter) {
            font.glyphs.insert(letter, PixelGlyph { parts, ..PixelGlyph::default() });
            added.push(letter);
        }
    }
    added
}
