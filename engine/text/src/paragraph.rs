//! Shaped text, before it is given a size or a width.

use std::{
    hash::BuildHasher,
    ops::Range,
    sync::{Arc, OnceLock},
};

use icu_segmenter::{LineSegmenter, options::LineBreakOptions};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use unicode_script::Script;

use crate::{
    Chain,
    font::shaping::Engine,
    internal::{Face, chain_faces},
    itemize::{Item, itemize, missing_characters},
    run::{BLANK, Request},
};

/// Glyphs that the cache takes in before it forgets what has not been asked for since the last time.
const GLYPHS_PER_GENERATION: usize = 1 << 15;

/// What changes which glyphs a string becomes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Shaping {
    /// A language tag such as `ja`, which selects local letter forms.
    pub language: Option<Arc<str>>,
    /// Whether the text will be letter-spaced, which turns optional ligatures off.
    pub letter_spaced: bool,
    /// Whether a line with any right-to-left letter reads that way, whatever it starts with.
    pub leans_right: bool,
    pub(crate) features: Vec<([u8; 4], u32)>,
    /// The size in pixels, where the advances depend on it.
    pub(crate) strike: u16,
}

impl Shaping {
    /// Sets an OpenType feature: 0 is off, 1 is on, and more picks an alternate. A tag that is not four
    /// letters is ignored, as one that the font lacks is.
    pub fn set_feature(&mut self, tag: &str, value: u32) {
        self.features.extend(tag.as_bytes().try_into().map(|tag| (tag, value)));
    }

    /// Says at what size in pixels the text will be drawn. That matters only to bitmap strikes, so other
    /// chains go on sharing one paragraph among all sizes.
    pub fn set_size(&mut self, chain: &Chain, size: f32) {
        self.strike =
            if chain_faces(chain).iter().any(Face::has_only_strikes) { size.round() as u16 } else { 0 };
    }
}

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
    /// Makes it one blank of this width and height, in its own ems, for the caller to draw in.
    pub object: Option<[f32; 2]>,
}

impl Span {
    /// How far above the baseline the middle of an object lies, in ems.
    pub const OBJECT_MIDDLE: f32 = 0.35;
    /// The most that a paragraph has. The last of them takes the rest of the text.
    pub const MOST: usize = 1024;

    /// Text at the paragraph's own size.
    pub fn new(end: usize, chain: Chain) -> Self {
        Self { end, chain, scale: 1.0, object: None }
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        (self.end, self.scale, self.object) == (other.end, other.scale, other.object)
            && self.chain.is(&other.chain)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapedGlyph {
    pub id: u16,
    /// Whether a line that starts here would be shaped differently.
    pub unsafe_to_break: bool,
    /// Whether letter spacing is added to its advance.
    pub spaced: bool,
    /// Where its cluster starts in the text.
    pub cluster: u32,
    pub advance: f32,
    pub offset: [f32; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub text: Range<u32>,
    pub glyphs: Range<u32>,
    pub span: u16,
    pub face: u16,
    pub level: u8,
    pub script: Script,
}

/// The text between two hard line breaks.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub text: Range<u32>,
    pub glyphs: Range<u32>,
    pub right_to_left: bool,
}

type Blocks = SmallVec<[Block; 1]>;

pub(crate) fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// Nearly every paragraph has one span, and saves an allocation.
#[derive(Debug)]
enum Spans {
    One([Span; 1]),
    Many(Box<[Span]>),
}

/// A shaped string. It is measured in ems, so one serves every size and width.
#[derive(Debug)]
pub struct Paragraph {
    pub(crate) text: Box<str>,
    spans: Spans,
    pub(crate) shaping: Shaping,
    /// In logical order, so clusters never decrease.
    pub(crate) glyphs: Box<[ShapedGlyph]>,
    pub(crate) runs: SmallVec<[Run; 1]>,
    pub(crate) blocks: Blocks,
    breaks: OnceLock<Box<[u32]>>,
}

impl Paragraph {
    /// The string.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it was shaped with.
    pub fn shaping(&self) -> &Shaping {
        &self.shaping
    }

    /// Whether shaping this would give the same paragraph.
    pub fn matches(&self, text: &str, chain: &Chain, shaping: &Shaping) -> bool {
        let is_plain = matches!(&self.spans, Spans::One([span]) if span.chain.is(chain));
        is_plain && &*self.text == text && self.shaping == *shaping
    }

    /// The same for a text with spans.
    pub fn matches_spans(&self, text: &str, spans: &[Span], shaping: &Shaping) -> bool {
        &*self.text == text && self.spans() == spans && self.shaping == *shaping
    }

    /// Its spans. There is at least one.
    pub fn spans(&self) -> &[Span] {
        match &self.spans {
            Spans::One(one) => one,
            Spans::Many(many) => many,
        }
    }

    /// The face that [`Glyph::span`](crate::Glyph::span) and [`Glyph::face`](crate::Glyph::face) stand for.
    pub fn face(&self, span: u16, face: u16) -> &Face {
        &chain_faces(&self.spans()[usize::from(span)].chain)[usize::from(face)]
    }

    /// The faces of its first span.
    pub fn chain(&self) -> &Chain {
        &self.spans()[0].chain
    }

    /// The characters that no face has, which are drawn as boxes.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        self.runs.iter().flat_map(move |run| {
            let clusters = self.glyphs[span(&run.glyphs)].chunk_by(|a, b| a.cluster == b.cluster);
            let boxes = clusters.filter_map(|glyphs| glyphs.iter().find(|glyph| glyph.id == 0));
            let face = self.face(run.span, run.face);
            boxes.flat_map(move |glyph| missing_characters(&self.text[glyph.cluster as usize..], face))
        })
    }

    /// The glyphs before which a line may start. Most labels fit their box and never need them.
    pub(crate) fn breaks(&self) -> &[u32] {
        self.breaks.get_or_init(|| {
            #[cfg(feature = "dictionaries")]
            let segmenter = LineSegmenter::new_auto(LineBreakOptions::default());
            #[cfg(not(feature = "dictionaries"))]
            let segmenter = LineSegmenter::new_for_non_complex_scripts(LineBreakOptions::default());
            let offsets = segmenter.segment_str(&self.text);
            let glyphs = offsets.filter_map(|offset| {
                let index = self.glyphs.partition_point(|glyph| (glyph.cluster as usize) < offset);
                (self.glyphs.get(index)?.cluster as usize == offset).then_some(index as u32)
            });
            glyphs.collect()
        })
    }
}

/// Shapes and breaks text, keeping its caches and scratch memory between calls.
#[derive(Default)]
pub struct Shaper {
    pub(crate) engine: Engine,
    pub(crate) glyphs: Vec<ShapedGlyph>,
    pub(crate) runs: Vec<Run>,
    items: Vec<Item>,
    recent: FxHashMap<u64, Arc<Paragraph>>,
    older: FxHashMap<u64, Arc<Paragraph>>,
    recent_glyphs: usize,
    pub(crate) runs_shaped: u64,
}

impl Shaper {
    /// Shapes a string, or returns the paragraph that it gave lately.
    pub fn shape(&mut self, text: &str, chain: &Chain, shaping: &Shaping) -> Arc<Paragraph> {
        let key = FxBuildHasher.hash_one((text, chain_faces(chain)[0].id(), shaping));
        let fits = |found: &Arc<Paragraph>| found.matches(text, chain, shaping);
        if let Some(found) = self.recent.get(&key).filter(|found| fits(found)) {
            return found.clone();
        }
        let kept = self.older.remove(&key).filter(fits);
        let paragraph = kept.unwrap_or_else(|| {
            let spans = [Span::new(text.len(), chain.clone())];
            let blocks = self.shape_blocks(text, &spans, shaping);
            self.paragraph(text, Spans::One(spans), shaping, blocks)
        });
        if self.recent_glyphs > GLYPHS_PER_GENERATION {
            std::mem::swap(&mut self.recent, &mut self.older);
            self.recent.clear();
            self.recent_glyphs = 0;
        }
        self.recent_glyphs += paragraph.glyphs.len() + 1;
        self.recent.insert(key, paragraph.clone());
        paragraph
    }

    /// Shapes a string whose parts differ in font or size. Letters join, and lines are ordered, across spans.
    /// Nothing is cached. With no spans there is no paragraph.
    pub fn shape_spans(&mut self, text: &str, spans: &[Span], shaping: &Shaping) -> Option<Arc<Paragraph>> {
        let spans = &spans[..spans.len().min(Span::MOST)];
        spans.first()?;
        let blocks = self.shape_blocks(text, spans, shaping);
        Some(self.paragraph(text, Spans::Many(spans.into()), shaping, blocks))
    }

    /// How many runs have gone through the shaper, as opposed to coming from a cache.
    pub fn runs_shaped(&self) -> u64 {
        self.runs_shaped
    }

    /// How many shape plans have been built. Each serves one face, script, direction and [`Shaping`].
    pub fn plans_built(&self) -> u64 {
        self.engine.plans_built
    }

    fn shape_blocks(&mut self, text: &str, spans: &[Span], shaping: &Shaping) -> Blocks {
        self.glyphs.clear();
        self.runs.clear();
        let mut blocks = Blocks::new();
        for block in hard_lines(text) {
            let right_to_left =
                itemize(&text[block.clone()], block.start, spans, shaping.leans_right, &mut self.items);
            let block_start = self.glyphs.len() as u32;
            for index in 0..self.items.len() {
                let Item { range, level, script, span, face } = self.items[index].clone();
                let range = (block.start + range.start) as u32..(block.start + range.end) as u32;
                let run = Run { text: range, glyphs: 0..0, span, face, level, script };
                self.add_run(run, text, block.clone(), spans, shaping);
            }
            let text = block.start as u32..block.end as u32;
            blocks.push(Block { text, glyphs: block_start..self.glyphs.len() as u32, right_to_left });
        }
        blocks
    }

    /// Shapes a run into the scratch lists, in ems of the paragraph.
    pub(crate) fn add_run(
        &mut self,
        run: Run,
        text: &str,
        context: Range<usize>,
        spans: &[Span],
        shaping: &Shaping,
    ) {
        let (Span { chain, scale, object, .. }, start) = (&spans[usize::from(run.span)], self.glyphs.len());
        if let Some([advance, _]) = *object {
            let (id, cluster) = (BLANK.0, run.text.start);
            self.glyphs.push(ShapedGlyph {
                id,
                unsafe_to_break: false,
                spaced: true,
                cluster,
                advance,
                offset: [0.0; 2],
            });
        } else {
            let (face, range) = (&chain_faces(chain)[usize::from(run.face)], span(&run.text));
            let (script, right_to_left) = (run.script, run.level % 2 == 1);
            self.shape_run(&Request { chain, face, text, range, context, script, right_to_left, shaping });
        }
        for glyph in self.glyphs[start..].iter_mut().filter(|_| *scale != 1.0) {
            (glyph.advance, glyph.offset) =
                (glyph.advance * scale, glyph.offset.map(|offset| offset * scale));
        }
        self.runs.push(Run { glyphs: start as u32..self.glyphs.len() as u32, ..run });
    }

    fn paragraph(&self, text: &str, spans: Spans, shaping: &Shaping, blocks: Blocks) -> Arc<Paragraph> {
        Arc::new(Paragraph {
            text: text.into(),
            spans,
            shaping: shaping.clone(),
            glyphs: self.glyphs.as_slice().into(),
            runs: self.runs.as_slice().into(),
            blocks,
            breaks: OnceLock::new(),
        })
    }
}

/// The ranges between line terminators. There is always one.
fn hard_lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let terminator = text[start..].match_indices(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']).next();
        let end = terminator.map_or(text.len(), |(at, _)| start + at);
        next =
            terminator.map(|(_, found)| end + if text[end..].starts_with("\r\n") { 2 } else { found.len() });
        Some(start..end)
    })
}
