//! Shapes one stretch of text in one face, script and direction.

use std::ops::Range;

use unicode_bidi_mirroring::get_mirrored;
use unicode_script::Script;

use crate::{
    Chain, arabic,
    face::Backend,
    font::guard::guarded,
    internal::{Adjustments, Face, Shaper, Shaping, chain_overrides},
    itemize::is_invisible,
    paragraph::ShapedGlyph,
    sprite_face::SpriteFace,
};

const SPACES_IN_A_TAB: f32 = 4.0;
/// The id and advance of a space in a face that has none. No face has a glyph with this id.
pub(crate) const BLANK: (u16, f32) = (u16::MAX, 0.25);

pub(crate) struct Request<'a> {
    pub chain: &'a Chain,
    pub face: &'a Face,
    pub text: &'a str,
    pub range: Range<usize>,
    /// The text that letters may join with: the line, or the block before it is broken.
    pub context: Range<usize>,
    pub script: Script,
    pub right_to_left: bool,
    pub shaping: &'a Shaping,
}

impl Request<'_> {
    /// The characters to shape, each with its place in the text.
    pub(crate) fn characters(&self) -> impl DoubleEndedIterator<Item = (u32, char)> {
        let characters = self.text[self.range.clone()].char_indices();
        let characters = characters.map(|(offset, character)| {
            ((self.range.start + offset) as u32, if character == '\t' { ' ' } else { character })
        });
        characters.filter(|(_, character)| !character.is_control())
    }

    /// Whether letters join, so that spacing them would tear words apart.
    pub(crate) fn is_cursive(&self) -> bool {
        matches!(
            self.script,
            Script::Arabic | Script::Syriac | Script::Mongolian | Script::Nko | Script::Mandaic
        )
    }
}

impl Shaper {
    /// Appends the glyphs to the scratch list in logical order, measured in ems.
    pub(crate) fn shape_run(&mut self, request: &Request<'_>) {
        self.runs_shaped += 1;
        let start = self.glyphs.len();
        match request.face.backend() {
            Backend::Font(font) => {
                if guarded(|| self.engine.shape(font.shaping(), request, &mut self.glyphs)).is_none() {
                    // The run becomes the glyph for what is missing, and drawing that reports the damage.
                    request.face.mark_damaged();
                    self.glyphs.truncate(start);
                    look_up(&SpriteFace::default(), request, &mut self.glyphs);
                }
            }
            Backend::Sprites(face) => look_up(face, request, &mut self.glyphs),
        }
        let (added, size) = (&mut self.glyphs[start..], f32::from(request.shaping.strike));
        let has_only_strikes = request.face.has_only_strikes();
        let is_font = request.face.font().is_some();
        let emboldening = if is_font { request.face.emboldening(size) } else { 0.0 };
        for glyph in added.iter_mut() {
            let rest = &request.text[glyph.cluster as usize..];
            if has_only_strikes {
                glyph.advance = request.face.advance(glyph.id, size);
            } else if glyph.advance > 0.0 {
                glyph.advance += emboldening;
            }
            if glyph.id == 0 && rest.starts_with(char::is_whitespace) {
                (glyph.id, glyph.advance) = BLANK;
            }
            glyph.advance *= if rest.starts_with('\t') { SPACES_IN_A_TAB } else { 1.0 };
        }
        if !request.is_cursive() {
            // Spacing follows a cluster's rightmost glyph, so that marks stay on their base.
            for cluster in added.chunk_by_mut(|a, b| a.cluster == b.cluster) {
                cluster[cluster.len() - 1].spaced = true;
            }
        }
        if request.right_to_left {
            added.reverse();
        }
        let adjustments = chain_overrides(request.chain).of(request.face);
        if !adjustments.move_nothing() {
            adjust(request, adjustments, added, size);
        }
    }
}

/// An atlas has a glyph for each character, and kerning, and nothing else. Appends left to right.
fn look_up(face: &SpriteFace, request: &Request<'_>, glyphs: &mut Vec<ShapedGlyph>) {
    let start = glyphs.len();
    let mut add = |(cluster, character): (u32, char)| {
        if !is_invisible(character) {
            let mirrored = request.right_to_left.then(|| face.id(get_mirrored(character)?)).flatten();
            let id = mirrored.or_else(|| face.id(character)).unwrap_or(0);
            glyphs.push(ShapedGlyph::new(id, cluster, request.face.advance(id, 0.0)));
        }
    };
    if request.script == Script::Arabic {
        let (mut characters, Request { text, range, context, .. }) =
            (request.characters().collect(), request);
        let around = [&text[context.start..range.start], &text[range.end..context.end]];
        arabic::join(&mut characters, around, |form| face.id(form).is_some());
        characters.into_iter().for_each(&mut add);
        glyphs[start..].iter_mut().for_each(|glyph| glyph.unsafe_to_break = true);
    } else {
        request.characters().for_each(add);
    }
    if request.right_to_left {
        glyphs[start..].reverse();
    }
    for index in start + 1..glyphs.len() {
        if let Some(amount) = face.kerning.get(&[glyphs[index - 1].id, glyphs[index].id]) {
            glyphs[index - 1].advance += amount;
            glyphs[index - usize::from(request.right_to_left)].unsafe_to_break = true;
        }
    }
}

/// A ligature, or a letter with marks, is no longer the character that the designer changed.
fn adjust(request: &Request<'_>, adjustments: &Adjustments, glyphs: &mut [ShapedGlyph], size: f32) {
    let mut previous = None;
    for index in 0..glyphs.len() {
        let end = glyphs.get(index + 1).map_or(request.range.end, |next| next.cluster as usize);
        let character = request
            .text
            .get(glyphs[index].cluster as usize..end)
            .and_then(|cluster| cluster.parse::<char>().ok());
        let own_advance = |glyph: &ShapedGlyph| request.face.advance(glyph.id, size);
        if let Some(character) = character {
            let (glyph, [x, y]) = (&mut glyphs[index], adjustments.offset(character));
            glyph.offset = [glyph.offset[0] + x, glyph.offset[1] + y];
            glyph.advance += adjustments.advance(character, own_advance(glyph)) - own_advance(glyph);
        }
        let pair = std::mem::replace(&mut previous, character).zip(character).map(<[char; 2]>::from);
        if let Some((pair, amount)) = pair.and_then(|pair| adjustments.kerning().get_key_value(&pair)) {
            glyphs[index].unsafe_to_break = true;
            let left = &mut glyphs[index - 1 + usize::from(request.right_to_left)];
            left.advance =
                adjustments.advance(pair[usize::from(request.right_to_left)], own_advance(left)) + amount;
        }
    }
}
