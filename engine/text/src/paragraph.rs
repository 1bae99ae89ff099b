//! Shaped text, before it is given a size or a width.

use std::{
    hash::BuildHasher,
    ops::Range,
    sync::{Arc, OnceLock},
};

use icu_segmenter::{LineSegmenter, options::LineBreakOptions};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use unicode_script::{Script, UnicodeScript};

use crate::{
    Chain,
    font::shaping::Engine,
    internal::{Face, Span, chain_faces},
    itemize::{Item, graphemes, itemize, missing_characters},
    run::{BLANK, Request},
};

/// Glyphs that are set before the cache forgets what has not been asked for since the last time.
const GLYPHS_PER_GENERATION: usize = 1 << 15;
const SIGHTINGS: usize = 1 << 12;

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

impl ShapedGlyph {
    pub(crate) fn new(id: u16, cluster: u32, advance: f32) -> Self {
        Self { id, unsafe_to_break: false, spaced: false, cluster, advance, offset: [0.0; 2] }
    }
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
    pub(crate) has_tabs: bool,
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

    /// Whether it has letters of a script in which they touch one another.
    pub fn has_joined_letters(&self) -> bool {
        use Script::{Arabic, Bengali, Devanagari, Gurmukhi, Mongolian, Nko, Syriac};
        self.runs.iter().any(|run| {
            matches!(run.script, Arabic | Bengali | Devanagari | Gurmukhi | Mongolian | Nko | Syriac)
        })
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

    /// Each face that was passed over for some characters, or draws nothing of them, with why and those characters.
    pub fn undrawable(&self) -> Vec<(&Face, &'static str, Vec<char>)> {
        let mut found: Vec<(&Face, _, Vec<char>)> = Vec::new();
        for run in &self.runs {
            let tried = &chain_faces(&self.spans()[usize::from(run.span)].chain)[..=usize::from(run.face)];
            for face in tried.iter().filter(|face| face.has_undrawable()) {
                let text = &self.text[span(&run.text)];
                let ends: Vec<_> = graphemes(text).collect();
                for character in ends.windows(2).filter_map(|pair| text[pair[0]..pair[1]].parse().ok()) {
                    let Some(why) = face.why_undrawable(character) else { continue };
                    match found.iter_mut().find(|known| known.0.id() == face.id() && known.1 == why) {
                        Some((.., characters)) if characters.contains(&character) => {}
                        Some((.., characters)) => characters.push(character),
                        None => found.push((face, why, vec![character])),
                    }
                }
            }
        }
        found
    }

    /// Whether a place where Unicode lets a line break lies inside a Korean word, or under ruby.
    fn keeps_together(&self, offset: usize) -> bool {
        let around = [self.text[..offset].chars().next_back(), self.text[offset..].chars().next()];
        let is_in_korean = around.iter().all(|side| side.is_some_and(char::is_alphanumeric))
            && around.iter().flatten().any(|side| side.script() == Script::Hangul);
        let spans = self.spans();
        let ruby =
            spans.get(spans.partition_point(|span| span.end <= offset)).and_then(|span| span.ruby.as_ref());
        is_in_korean || ruby.is_some_and(|ruby| ruby.base.start < offset)
    }

    /// The glyphs before which a line may start. Most labels fit their box and never need them.
    pub(crate) fn breaks(&self) -> &[u32] {
        self.breaks.get_or_init(|| {
            #[cfg(feature = "dictionaries")]
            let segmenter = LineSegmenter::new_auto(LineBreakOptions::default());
            #[cfg(not(feature = "dictionaries"))]
            let segmenter = LineSegmenter::new_for_non_complex_scripts(LineBreakOptions::default());
            let offsets = segmenter.segment_str(&self.text).filter(|offset| !self.keeps_together(*offset));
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
    /// Part of the key of each text that was lately set and not kept.
    sighted: Vec<u32>,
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
        let (kept, asked) = (self.older.remove(&key).filter(fits), self.engine.runs_asked);
        let was_kept = kept.is_some();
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
        if was_kept || self.engine.runs_asked > asked || !self.is_first_sight(key) {
            self.recent.insert(key, paragraph.clone());
        }
        paragraph
    }

    /// Keeping a text that was cheap to set costs more than it saves, unless it comes again. Counters and timers do not.
    fn is_first_sight(&mut self, key: u64) -> bool {
        self.sighted.resize(SIGHTINGS, 0);
        std::mem::replace(&mut self.sighted[(key >> 32) as usize % SIGHTINGS], key as u32) != key as u32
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
            make_room_for_ruby(&mut self.glyphs[block_start as usize..], spans);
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
        let (own, start) = (&spans[usize::from(run.span)], self.glyphs.len());
        if let Some([advance, _]) = own.object {
            self.glyphs
                .push(ShapedGlyph { spaced: true, ..ShapedGlyph::new(BLANK.0, run.text.start, advance) });
        } else {
            let changed = (own.small_capitals || own.letter_spacing != 0.0).then(|| {
                let mut shaping = shaping.clone();
                shaping.letter_spaced |= own.letter_spacing != 0.0;
                shaping.features.extend(own.small_capitals.then_some((*b"c2sc", 1)));
                shaping
            });
            let mut request = Request {
                chain: &own.chain,
                face: &chain_faces(&own.chain)[usize::from(run.face)],
                text,
                range: span(&run.text),
                context,
                script: run.script,
                right_to_left: run.level % 2 == 1,
                shaping: changed.as_ref().unwrap_or(shaping),
            };
            self.shape_run(&request);
            let cuts =
                ends_inside_ligatures(&spans[usize::from(run.span)..], &request, &self.glyphs[start..]);
            if !cuts.is_empty() {
                self.glyphs.truncate(start);
                request.range.end = request.range.start;
                for end in cuts.into_iter().chain([run.text.end as usize]) {
                    request.range = request.range.end..end;
                    self.shape_run(&request);
                }
            }
        }
        if (own.scale, own.rise, own.letter_spacing) != (1.0, 0.0, 0.0) {
            for glyph in &mut self.glyphs[start..] {
                glyph.advance =
                    glyph.advance * own.scale + if glyph.spaced { own.letter_spacing } else { 0.0 };
                glyph.offset = [glyph.offset[0] * own.scale, glyph.offset[1] * own.scale - own.rise];
            }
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
            has_tabs: text.contains('\t'),
            breaks: OnceLock::new(),
        })
    }
}

/// Where a span ends between two letters that became one glyph, which could have only one colour.
fn ends_inside_ligatures(spans: &[Span], request: &Request<'_>, glyphs: &[ShapedGlyph]) -> Vec<usize> {
    let Range { start, end } = request.range;
    let ends = spans.iter().map(|span| span.end).take_while(|at| *at < end).filter(|at| *at > start);
    let mut hidden: Vec<_> =
        ends.filter(|at| glyphs.binary_search_by_key(at, |glyph| glyph.cluster as usize).is_err()).collect();
    if !hidden.is_empty() {
        let letters: Vec<_> = graphemes(&request.text[start..end]).collect();
        hidden.retain(|at| letters.binary_search(&(at - start)).is_ok());
    }
    hidden
}

/// Centres letters under a reading that is wider than they are.
fn make_room_for_ruby(glyphs: &mut [ShapedGlyph], spans: &[Span]) {
    for ruby in spans.iter().filter_map(|span| span.ruby.as_ref().filter(|ruby| ruby.base.end == span.end)) {
        let [first, end] = [ruby.base.start, ruby.base.end]
            .map(|at| glyphs.partition_point(|glyph| (glyph.cluster as usize) < at));
        let base = &mut glyphs[first..end];
        let spare = ruby.size[0] - base.iter().map(|glyph| glyph.advance).sum::<f32>();
        let share = spare.max(0.0) / base.iter().filter(|glyph| glyph.spaced).count().max(1) as f32;
        for glyph in base {
            glyph.offset[0] += share / 2.0;
            glyph.advance += if glyph.spaced { share } else { 0.0 };
        }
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
