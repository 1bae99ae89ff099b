//! Breaks a paragraph into lines and puts their glyphs in visual order.

use std::ops::Range;

use quoin_formats::TextAlign;
use unicode_bidi::{BidiInfo, Level};

use crate::{
    Face, Paragraph, Shaper,
    paragraph::{Block, Run, ShapedGlyph, span},
    run::Request,
};

/// Text given exactly the width that it measured must not wrap over rounding.
const SLACK: f32 = 0.01;

/// The size and spacing that a paragraph is set in. Lengths are pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting {
    /// Pixels per em.
    pub size: f32,
    /// What horizontal lengths in ems are multiplied by, besides the size.
    pub stretch: f32,
    /// The width at which lines break; infinite for none.
    pub width: f32,
    /// The distance between baselines in ems. With none, each line is as high as its faces ask.
    pub line_height: Option<f32>,
    /// Added between letters that do not join.
    pub letter_spacing: f32,
}

impl Setting {
    /// Text at `size` pixels per em that breaks only where it says so.
    pub fn new(size: f32) -> Self {
        Self { size, stretch: 1.0, width: f32::INFINITY, line_height: None, letter_spacing: 0.0 }
    }

    /// The same, with lines no longer than `width`.
    #[must_use]
    pub fn within(self, width: f32) -> Self {
        Self { width, ..self }
    }

    fn advance(&self, glyph: &ShapedGlyph) -> f32 {
        glyph.advance * self.size * self.stretch + if glyph.spaced { self.letter_spacing } else { 0.0 }
    }

    fn advances(&self, glyphs: &[ShapedGlyph]) -> f32 {
        glyphs.iter().map(|glyph| self.advance(glyph)).sum()
    }
}

/// A glyph in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// An index into the paragraph's chain.
    pub face: u16,
    /// Its id in that face.
    pub id: u16,
    /// Where its cluster starts in the text, in bytes.
    pub cluster: u32,
    /// Its pen position from the paragraph's top left corner, y down.
    pub position: [f32; 2],
}

/// One line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its bytes, with any spaces that hang past a wrap and without its terminator.
    pub text: Range<usize>,
    /// Its part of [`Lines::glyphs`].
    pub glyphs: Range<usize>,
    /// Where it starts, from the paragraph's left.
    pub left: f32,
    /// Its width, less hanging spaces.
    pub width: f32,
    /// From the paragraph's top down to its baseline.
    pub baseline: f32,
    /// Whether it starts at the right.
    pub right_to_left: bool,
}

/// A paragraph broken into lines, each starting at x = 0 until it is aligned.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lines {
    /// Top to bottom.
    pub lines: Vec<Line>,
    /// Line by line, left to right.
    pub glyphs: Vec<Glyph>,
    /// The widest line's width, and the height of them all.
    pub size: [f32; 2],
}

impl Lines {
    /// Moves each line to its place in a box of this width. Call it once.
    pub fn align(&mut self, align: TextAlign, width: f32) {
        for line in &mut self.lines {
            let fraction = match (align, line.right_to_left) {
                (TextAlign::Left, _) | (TextAlign::Start, false) | (TextAlign::End, true) => continue,
                (TextAlign::Center, _) => 0.5,
                _ => 1.0,
            };
            line.left = (width - line.width) * fraction;
            self.glyphs[line.glyphs.clone()].iter_mut().for_each(|glyph| glyph.position[0] += line.left);
        }
    }
}

impl Paragraph {
    /// The width below which a word would have to be split.
    pub fn widest_word(&self, setting: &Setting) -> f32 {
        let ends = self.breaks().iter().map(|end| *end as usize).chain([self.glyphs.len()]);
        let words = ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end));
        words.map(|word| setting.advances(&self.glyphs[self.trimmed(word)])).fold(0.0, f32::max)
    }

    /// A range of glyphs less the spaces at its end.
    fn trimmed(&self, glyphs: Range<usize>) -> Range<usize> {
        let is_space =
            |glyph: &&ShapedGlyph| self.text[glyph.cluster as usize..].starts_with([' ', '\t', '\u{3000}']);
        glyphs.start..glyphs.end - self.glyphs[glyphs].iter().rev().take_while(is_space).count()
    }

    /// Where a line that starts at the first of these glyphs ends.
    fn line_end(&self, Range { start, end }: Range<usize>, setting: &Setting) -> usize {
        let room = setting.width + SLACK;
        let mut used = -setting.letter_spacing.max(0.0);
        let overflow = (start..end).find(|&index| {
            used += setting.advance(&self.glyphs[index]);
            used > room && !self.trimmed(index..index + 1).is_empty()
        });
        let Some(overflow) = overflow else { return end };
        let breaks = self.breaks();
        match breaks[..breaks.partition_point(|at| *at as usize <= overflow)].last() {
            Some(&at) if at as usize > start => at as usize,
            // A word wider than the line is split between clusters, and at least one cluster stays.
            _ => {
                let starts_cluster =
                    |index: &usize| self.glyphs[*index].cluster != self.glyphs[index - 1].cluster;
                let before = (start + 1..=overflow).rev().find(starts_cluster);
                let is_ink = |index: &usize| !self.trimmed(*index..index + 1).is_empty();
                before.or_else(|| (overflow + 1..end).filter(starts_cluster).find(is_ink)).unwrap_or(end)
            }
        }
    }
}

impl Shaper {
    /// Replaces `lines` with the paragraph set as asked.
    ///
    /// Only a run that is cut where the shaper says that matters is shaped again.
    pub fn break_lines(&mut self, paragraph: &Paragraph, setting: &Setting, lines: &mut Lines) {
        lines.lines.clear();
        lines.glyphs.clear();
        lines.size = [0.0; 2];
        for block in &paragraph.blocks {
            let Range { mut start, end } = span(&block.glyphs);
            loop {
                let line_end = paragraph.line_end(start..end, setting);
                self.add_line(paragraph, block, start..line_end, setting, lines);
                start = line_end;
                if start == end {
                    break;
                }
            }
        }
    }

    fn add_line(
        &mut self,
        paragraph: &Paragraph,
        block: &Block,
        all: Range<usize>,
        setting: &Setting,
        out: &mut Lines,
    ) {
        let offset_of = |glyph: usize| match glyph as u32 {
            index if index == block.glyphs.end => block.text.end,
            _ => paragraph.glyphs[glyph].cluster,
        };
        let text_start =
            if all.start as u32 == block.glyphs.start { block.text.start } else { offset_of(all.start) };
        let shown =
            if all.end as u32 == block.glyphs.end { all.clone() } else { paragraph.trimmed(all.clone()) };
        self.gather(paragraph, &shown, text_start..offset_of(shown.end));
        if self.runs.len() > 1 && self.runs.iter().any(|run| run.level > 0) {
            let levels: Vec<_> = self.runs.iter().map(|run| Level::from(run.level)).collect();
            self.runs =
                BidiInfo::reorder_visual(&levels).into_iter().map(|index| self.runs[index].clone()).collect();
        }

        let faces = paragraph.chain.faces();
        let used = self.runs.iter().map(|run| &faces[usize::from(run.face)]);
        let [above, below] = line_box(&faces[0], used, setting);
        let baseline = out.size[1] + above;
        let first = out.glyphs.len();
        let (mut pen, mut last_spacing) = (0.0, 0.0);
        for run in &self.runs {
            let glyphs = &mut self.glyphs[span(&run.glyphs)];
            if run.level % 2 == 1 {
                glyphs.reverse();
            }
            for glyph in glyphs {
                let position = [
                    pen + glyph.offset[0] * setting.size * setting.stretch,
                    baseline + glyph.offset[1] * setting.size,
                ];
                out.glyphs.push(Glyph { face: run.face, id: glyph.id, cluster: glyph.cluster, position });
                pen += setting.advance(glyph);
                last_spacing = if glyph.spaced { setting.letter_spacing } else { 0.0 };
            }
        }
        let width = (pen - last_spacing).max(0.0);
        out.size = [out.size[0].max(width), baseline + below];
        out.lines.push(Line {
            text: span(&(text_start..offset_of(all.end))),
            glyphs: first..out.glyphs.len(),
            left: 0.0,
            width,
            baseline,
            right_to_left: block.right_to_left,
        });
    }

    /// Fills the scratch runs and glyphs with one line, in logical order.
    fn gather(&mut self, paragraph: &Paragraph, glyphs: &Range<usize>, text: Range<u32>) {
        self.runs.clear();
        self.glyphs.clear();
        let first = paragraph.runs.partition_point(|run| run.glyphs.end as usize <= glyphs.start);
        for run in paragraph.runs[first..].iter().take_while(|run| (run.glyphs.start as usize) < glyphs.end) {
            let whole = span(&run.glyphs);
            let piece = whole.start.max(glyphs.start)..whole.end.min(glyphs.end);
            let cut_matters =
                |at: usize| at > whole.start && at < whole.end && paragraph.glyphs[at].unsafe_to_break;
            let text_piece = run.text.start.max(text.start)..run.text.end.min(text.end);
            let start = self.glyphs.len() as u32;
            if !piece.is_empty() && (cut_matters(piece.start) || cut_matters(piece.end)) {
                let request = Request {
                    chain: &paragraph.chain,
                    face: &paragraph.chain.faces()[usize::from(run.face)],
                    text: &paragraph.text,
                    range: span(&text_piece),
                    context: span(&text),
                    script: run.script,
                    right_to_left: run.level % 2 == 1,
                    shaping: &paragraph.shaping,
                };
                self.shape_run(&request);
            } else {
                self.glyphs.extend_from_slice(&paragraph.glyphs[piece]);
            }
            self.runs.push(Run { text: text_piece, glyphs: start..self.glyphs.len() as u32, ..*run });
        }
    }
}

/// The room above and below a line's baseline. A set line height follows the first face alone, so that
/// a fallback cannot move the baseline.
fn line_box<'a>(first: &Face, used: impl Iterator<Item = &'a Face>, setting: &Setting) -> [f32; 2] {
    let room = |face: &Face| {
        let metrics = face.metrics();
        let gap =
            setting.line_height.map_or(metrics.line_gap, |height| height - metrics.ascent - metrics.descent);
        [metrics.ascent, metrics.descent].map(|side| (side + gap / 2.0) * setting.size)
    };
    let others = used.filter(|_| setting.line_height.is_none()).map(room);
    others.fold(room(first), |most, other| [most[0].max(other[0]), most[1].max(other[1])])
}
