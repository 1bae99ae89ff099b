//! The parts of a paragraph that differ in font, size or spacing.

use std::ops::Range;

use crate::Chain;

/// A stretch of a paragraph with a font or size of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Span {
    /// Where it ends in the text, in bytes. It starts where the one before it ends.
    pub end: usize,
    /// Its faces.
    pub chain: Chain,
    /// Its size, in ems of the paragraph.
    pub scale: f32,
    /// How far above the baseline it stands, in ems of the paragraph.
    pub rise: f32,
    /// What is added between its letters, besides the paragraph's spacing, in ems of the paragraph.
    pub letter_spacing: f32,
    /// Whether its capitals become the font's small ones.
    pub small_capitals: bool,
    /// Makes it one blank of this width and height, in its own ems, for the caller to draw in.
    pub object: Option<[f32; 2]>,
    /// Room above it, for the caller to draw in.
    pub ruby: Option<Ruby>,
}

/// The room for a reading above some letters, which stay on one line.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruby {
    /// The bytes of those letters. They may lie in several spans.
    pub base: Range<usize>,
    /// The reading's width and height, in ems of the paragraph.
    pub size: [f32; 2],
}

impl Ruby {
    /// How far above the baseline the room starts, in ems of its span: the top of an ideograph.
    pub const BOTTOM: f32 = 0.9;
}

impl Span {
    /// How far above the baseline the middle of an object lies, in ems.
    pub const OBJECT_MIDDLE: f32 = 0.35;
    /// The most that a paragraph has. The last of them takes the rest of the text.
    pub const MOST: usize = 1024;

    /// Text at the paragraph's own size.
    pub fn new(end: usize, chain: Chain) -> Self {
        Self {
            end,
            chain,
            scale: 1.0,
            rise: 0.0,
            letter_spacing: 0.0,
            small_capitals: false,
            object: None,
            ruby: None,
        }
    }

    fn has_same_letters(&self, other: &Self) -> bool {
        let manner = |span: &Self| (span.scale, span.rise, span.letter_spacing, span.small_capitals);
        self.chain.is(&other.chain) && manner(self) == manner(other) && self.ruby == other.ruby
    }

    /// Whether two neighbours can go through the shaper as one.
    pub(crate) fn is_shaped_like(&self, other: &Self) -> bool {
        self.has_same_letters(other) && self.object.or(other.object).is_none()
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        (self.end, self.object) == (other.end, other.object) && self.has_same_letters(other)
    }
}
