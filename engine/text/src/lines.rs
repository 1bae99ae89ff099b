//! Breaks a paragraph into lines and puts their glyphs in visual order.

use std::ops::Range;

use quoin_formats::TextAlign;
use unicode_bidi::{BidiInfo, Level};

use crate::{
    internal::{Face, Paragraph, Ruby, Shaper, Span, chain_faces, face_for},
    paragraph::{Block, Run, ShapedGlyph, span},
};

/// Text given exactly the width that it measured must not wrap over rounding.
const SLACK: f32 = 0.01;

/// The size and spacing that a paragraph is set in. Lengths are pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setting<'a> {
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
    /// Where tabs end, from the start of the line. Past the last, they end at multiples of four spaces.
    pub tab_stops: &'a [f32],
}

impl Setting<'_> {
    /// Text at `size` pixels per em that breaks only where it says so.
    pub fn new(size: f32) -> Self {
        Self {
            size,
            stretch: 1.0,
            width: f32::INFINITY,
            line_height: None,
            letter_spacing: 0.0,
            tab_stops: &[],
        }
    }

    /// The same, with lines no longer than `width`.
    #[must_use]
    pub fn within(self, width: f32) -> Self {
        Self { width, ..self }
    }

    fn advance(&self, glyph: &ShapedGlyph) -> f32 {
        glyph.advance * self.size * self.stretch + if glyph.spaced { self.letter_spacing } else { 0.0 }
    }

    /// From the pen to the next stop, for a tab whose own width is the distance between the usual stops.
    fn tab_advance(&self, tab: &ShapedGlyph, pen: f32) -> f32 {
        let interval = (tab.advance * self.size * self.stretch).max(SLACK);
        let set = self.tab_stops.iter().copied().filter(|stop| *stop > pen + SLACK).reduce(f32::min);
        // A gap of less than half a space would not be seen.
        set.unwrap_or_else(|| ((pen / interval + 0.125).floor() + 1.0) * interval) - pen
    }

    fn advances(&self, glyphs: &[ShapedGlyph]) -> f32 {
        glyphs.iter().map(|glyph| self.advance(glyph)).sum()
    }
}

/// A glyph in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glyph {
    /// An index into the paragraph's spans.
    pub span: u16,
    /// An index into that span's chain.
    pub face: u16,
    /// Its id in that face.
    pub id: u16,
    /// Where its cluster starts in the text, in bytes.
    pub cluster: u32,
    /// Its pen position from the paragraph's top left corner, y down.
    pub position: [f32; 2],
    /// How far it moves the pen, with any spacing.
    pub advance: f32,
    /// Whether its run reads right to left.
    pub right_to_left: bool,
    /// Whether it ends a cluster of letters that do not join.
    pub(crate) is_spaced: bool,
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
    /// From the paragraph's top down to its own top and bottom.
    pub extent: [f32; 2],
    /// Whether it starts at the right.
    pub right_to_left: bool,
    /// Whether it ends for want of room.
    pub is_wrapped: bool,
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
    /// Spreads each wrapped line over this width: at its spaces, or if it has none between its letters.
    pub fn justify(&mut self, paragraph: &Paragraph, width: f32) {
        for line in self.lines.iter_mut().filter(|line| line.is_wrapped && line.width < width) {
            let glyphs = &mut self.glyphs[line.glyphs.clone()];
            let is_space =
                |glyph: &Glyph| paragraph.text[glyph.cluster as usize..].starts_with([' ', '\u{a0}']);
            let (has_spaces, last) = (glyphs.iter().any(is_space), glyphs.len().saturating_sub(1));
            let grows = |glyph: &Glyph| if has_spaces { is_space(glyph) } else { glyph.is_spaced };
            let gaps = glyphs[..last].iter().filter(|glyph| grows(glyph)).count();
            let (extra, mut shift) = ((width - line.width) / gaps.max(1) as f32, 0.0);
            for (index, glyph) in glyphs.iter_mut().enumerate() {
                glyph.position[0] += shift;
                if index < last && grows(glyph) {
                    glyph.advance += extra;
                    shift += extra;
                }
            }
            line.width += shift;
            self.size[0] = self.size[0].max(line.width);
        }
    }

    /// Moves each line to its place in a box of this width. Call it once.
    pub fn align(&mut self, align: TextAlign, width: f32) {
        for line in &mut self.lines {
            let fraction = match (align, line.right_to_left) {
                (TextAlign::Left, _)
                | (TextAlign::Start | TextAlign::Justify, false)
                | (TextAlign::End, true) => continue,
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
        let hyphen = |end: usize| self.hyphen_before(end).map_or(0.0, |(_, hyphen)| setting.advance(&hyphen));
        words
            .map(|word| hyphen(word.end) + setting.advances(&self.glyphs[self.trimmed(word)]))
            .fold(0.0, f32::max)
    }

    fn is_tab(&self, glyph: &ShapedGlyph) -> bool {
        self.has_tabs && self.text[glyph.cluster as usize..].starts_with('\t')
    }

    fn advance_at(&self, glyph: &ShapedGlyph, pen: f32, setting: &Setting) -> f32 {
        if self.is_tab(glyph) { setting.tab_advance(glyph, pen) } else { setting.advance(glyph) }
    }

    /// The hyphen that ends a line which breaks before a glyph, if a soft hyphen lies there, and a run for it.
    fn hyphen_before(&self, glyph: usize) -> Option<(Run, ShapedGlyph)> {
        let end = self.glyphs.get(glyph)?.cluster;
        let start = self.text[..end as usize].strip_suffix('\u{ad}')?.len() as u32;
        let run = self.runs.get(self.runs.partition_point(|run| run.text.end <= start))?;
        let Span { chain, scale, rise, .. } = &self.spans()[usize::from(run.span)];
        let own = self.face(run.span, run.face).glyph('-').map(|id| (usize::from(run.face), id));
        let (face, id) = own.or_else(|| face_for(chain, '-'))?;
        let advance = chain_faces(chain)[face].advance(id, f32::from(self.shaping.strike)) * scale;
        let hyphen =
            ShapedGlyph { spaced: true, offset: [0.0, -rise], ..ShapedGlyph::new(id, start, advance) };
        Some((Run { text: start..end, face: face as u16, ..run.clone() }, hyphen))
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
            used += self.advance_at(&self.glyphs[index], used + setting.letter_spacing.max(0.0), setting);
            used > room && !self.trimmed(index..index + 1).is_empty()
        });
        let Some(overflow) = overflow else { return end };
        let breaks = self.breaks();
        let earlier = breaks[..breaks.partition_point(|at| *at as usize <= overflow)].iter().rev();
        let has_room = |at: &usize| {
            self.hyphen_before(*at).is_none_or(|(_, hyphen)| {
                let glyphs = self.glyphs[start..*at].iter().chain([&hyphen]);
                glyphs.fold(0.0, |pen, glyph| pen + self.advance_at(glyph, pen, setting))
                    - setting.letter_spacing
                    <= room
            })
        };
        match earlier.map(|at| *at as usize).take_while(|at| *at > start).find(has_room) {
            Some(at) => at,
            // A word wider than the line is split between clusters, and at least one cluster stays.
            None => {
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
        if all.end as u32 != block.glyphs.end
            && let Some((run, hyphen)) = paragraph.hyphen_before(all.end)
        {
            let index = self.glyphs.len() as u32;
            self.runs.push(Run { glyphs: index..index + 1, ..run });
            self.glyphs.push(hyphen);
        }
        if paragraph.has_tabs {
            self.stretch_tabs(paragraph, setting);
        }
        if self.runs.len() > 1 && self.runs.iter().any(|run| run.level > 0) {
            let levels: Vec<_> = self.runs.iter().map(|run| Level::from(run.level)).collect();
            self.runs =
                BidiInfo::reorder_visual(&levels).into_iter().map(|index| self.runs[index].clone()).collect();
        }

        let [above, below] = line_box(paragraph, &self.runs, setting);
        let (top, baseline) = (out.size[1], out.size[1] + above);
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
                let later = paragraph.spans()[usize::from(run.span)..].windows(2);
                let span =
                    run.span + later.take_while(|pair| pair[0].end <= glyph.cluster as usize).count() as u16;
                let advance = setting.advance(glyph);
                out.glyphs.push(Glyph {
                    span,
                    face: run.face,
                    id: glyph.id,
                    cluster: glyph.cluster,
                    position,
                    advance,
                    right_to_left: run.level % 2 == 1,
                    is_spaced: glyph.spaced,
                });
                pen += advance;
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
            extent: [top, baseline + below],
            right_to_left: block.right_to_left,
            is_wrapped: all.end as u32 != block.glyphs.end,
        });
    }

    /// Makes each tab of the scratch line reach its stop, counted from where the line starts.
    fn stretch_tabs(&mut self, paragraph: &Paragraph, setting: &Setting) {
        let mut pen = 0.0;
        for glyph in &mut self.glyphs {
            if paragraph.is_tab(glyph) {
                glyph.advance = setting.tab_advance(glyph, pen) / (setting.size * setting.stretch);
                glyph.spaced = false;
            }
            pen += setting.advance(glyph);
        }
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
            let (start, run) = (self.glyphs.len() as u32, Run { text: text_piece, glyphs: 0..0, ..*run });
            if !piece.is_empty() && (cut_matters(piece.start) || cut_matters(piece.end)) {
                self.add_run(run, &paragraph.text, span(&text), paragraph.spans(), &paragraph.shaping);
            } else {
                self.glyphs.extend_from_slice(&paragraph.glyphs[piece]);
                self.runs.push(Run { glyphs: start..self.glyphs.len() as u32, ..run });
            }
        }
    }
}

/// The room above and below a line's baseline. A set line height follows each span's first face alone, so that
/// a fallback cannot move the baseline.
fn line_box(paragraph: &Paragraph, runs: &[Run], setting: &Setting) -> [f32; 2] {
    let room = |face: &Face| {
        let metrics = face.metrics();
        let gap =
            setting.line_height.map_or(metrics.line_gap, |height| height - metrics.ascent - metrics.descent);
        [metrics.ascent, metrics.descent].map(|side| side + gap / 2.0)
    };
    let most = |a: [f32; 2], b: [f32; 2]| [a[0].max(b[0]), a[1].max(b[1])];
    let of_run = |run: &Run| {
        let Span { chain, scale, object, rise, ruby, .. } = &paragraph.spans()[usize::from(run.span)];
        let first = room(&chain_faces(chain)[0]);
        let own = match object {
            Some([_, height]) => [height / 2.0 + Span::OBJECT_MIDDLE, height / 2.0 - Span::OBJECT_MIDDLE],
            None if run.face == 0 || setting.line_height.is_some() => first,
            None => room(paragraph.face(run.span, run.face)),
        };
        let [above, below] = most(first, own).map(|side| side * scale);
        let with_ruby = ruby.as_ref().map_or(0.0, |ruby| Ruby::BOTTOM * scale + ruby.size[1]);
        // Raised and lowered letters are small enough to stay within the room of those around them.
        let around = if *rise == 0.0 { [0.0; 2] } else { first };
        most([above.max(with_ruby), below], around)
    };
    let ems = runs.iter().map(of_run).reduce(most).unwrap_or_else(|| room(paragraph.face(0, 0)));
    ems.map(|side| side * setting.size)
}
