//! Which letters of a text have appeared, and how its `wave` and `shake` tags move them.
//!
//! The text is shaped and broken into lines as a whole, so none of this changes a letter's form or its line.

use std::f64::consts::TAU;

use crate::{
    messages::{Cue, CueKind},
    paint::Canvas,
    resources::TextLook,
};

/// Ems that letters move by.
const WAVE_HEIGHT: f32 = 0.12;
const SHAKE_REACH: f32 = 0.05;
/// Waves and jolts in a second, and the share of a wave by which each letter is behind the one before.
const WAVES: f64 = 1.2;
const JOLTS: f64 = 24.0;
const LAG: f64 = 0.09;

pub(super) struct LetterMotion {
    /// The bytes that have appeared.
    pub shown: usize,
    /// From each of these bytes on, letters are moved by this much.
    offsets: Vec<(usize, [f32; 2])>,
}

/// Whether a character is of a script whose letters touch: Arabic, Syriac, N'Ko, those of India that hang from a line,
/// or Mongolian.
fn joins(character: char) -> bool {
    matches!(character, '\u{600}'..='\u{77f}' | '\u{7c0}'..='\u{7ff}' | '\u{840}'..='\u{a7f}' | '\u{1800}'..='\u{18af}' | '\u{200c}'..='\u{200d}' | '\u{fb50}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// A number from -1 to 1 that looks random.
fn noise(seed: u64) -> f32 {
    let mixed = (seed ^ seed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    ((mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb) >> 40) as f32 / (1 << 23) as f32 - 1.0
}

impl LetterMotion {
    /// How far the glyph for the characters at a byte is moved, unless it has yet to appear.
    pub(super) fn offset(&self, cluster: usize) -> Option<[f32; 2]> {
        let index = self.offsets.partition_point(|(start, _)| *start <= cluster).checked_sub(1);
        (cluster < self.shown).then(|| index.map_or([0.0; 2], |index| self.offsets[index].1))
    }
}

impl Canvas<'_> {
    /// `None` for a text that is all there, and at rest.
    #[inline]
    pub(super) fn letter_motion(&mut self, text: &str, look: &TextLook<'_>) -> Option<LetterMotion> {
        let cues = look.formatted.map_or(&[][..], |formatted| &formatted.cues);
        if (cues.is_empty() && self.subject.typed.is_none()) || self.text() != Some(text) {
            return None;
        }
        let moves =
            cues.iter().any(|cue| cue.kind != CueKind::Pause) && !self.is_still() && !self.reduces_motion();
        let offsets = if moves { offsets(text, cues, look.size, self.seconds()) } else { Vec::new() };
        Some(LetterMotion { shown: self.subject.typed.unwrap_or(usize::MAX), offsets })
    }
}

/// A word of joined letters moves as one.
fn offsets(text: &str, cues: &[Cue], em: f32, seconds: f64) -> Vec<(usize, [f32; 2])> {
    let is_joined = |at: usize| text[at..].starts_with(joins) && text[..at].ends_with(joins);
    let starts = quoin_text::graphemes(text).filter(|at| *at < text.len() && !is_joined(*at));
    let moved = |(index, start): (u64, usize)| {
        let mut offset = [0.0; 2];
        for cue in cues.iter().filter(|cue| cue.bytes.contains(&start)) {
            if cue.kind == CueKind::Wave {
                let phase = (seconds * WAVES - index as f64 * LAG) * TAU;
                offset[1] += phase.sin() as f32 * WAVE_HEIGHT * em * cue.amount;
            } else {
                let seed = ((seconds * JOLTS) as u64) << 24 | index << 1;
                offset = [0, 1]
                    .map(|axis| offset[axis] + noise(seed | axis as u64) * SHAKE_REACH * em * cue.amount);
            }
        }
        (start, offset)
    };
    (0..).zip(starts).map(moved).collect()
}
