//! What rich text draws besides its letters: highlights, lines, images and ruby.

use quoin_draw::Rect;
use quoin_formats::{Color, Paint, Sides};
use quoin_text::internal::{Line, Lines, Paragraph, Ruby, Span, chain_faces};

use super::spans::ruby_look;
use crate::{
    messages::Marked,
    paint::{Canvas, ImageLook},
    resources::TextLook,
};

/// In ems: the depth of an underline, and the thickness of that and of a strikethrough.
const UNDERLINE_DEPTH: f32 = 0.13;
const THICKNESS: f32 = 0.06;
/// How far below its baseline a reading ends, in its own ems.
const RUBY_DEPTH: f32 = 0.16;

/// Text that is set and about to be drawn.
pub(super) struct MarkedLines<'a> {
    /// Its top left corner.
    pub corner: [f32; 2],
    pub paragraph: &'a Paragraph,
    pub lines: &'a Lines,
    /// One for each span, or none if it is plain.
    pub looks: &'a [TextLook<'a>],
    /// How many of its bytes have appeared.
    pub shown: usize,
}

/// The part of a span that lies on one line.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    marked: &'a Marked,
    span: &'a Span,
    look: &'a TextLook<'a>,
    left: f32,
    width: f32,
    baseline: f32,
    /// The top and bottom of its line.
    extent: [f32; 2],
}

impl<'a> MarkedLines<'a> {
    /// Those that have appeared, line by line and from left to right.
    fn stretches(&self) -> Vec<Stretch<'a>> {
        let Some(formatted) = self.looks.first().and_then(|look| look.formatted) else { return Vec::new() };
        let is_shown = |cluster: u32| (cluster as usize) < self.shown;
        let mut all = Vec::new();
        for Line { glyphs, left, baseline, extent, .. } in &self.lines.lines {
            let mut left = self.corner[0] + left;
            for glyphs in self.lines.glyphs[glyphs.clone()]
                .chunk_by(|a, b| a.span == b.span && is_shown(a.cluster) == is_shown(b.cluster))
            {
                let index = usize::from(glyphs[0].span);
                let (span, look) = (&self.paragraph.spans()[index], &self.looks[index]);
                let width = glyphs.iter().map(|glyph| glyph.advance).sum();
                if is_shown(glyphs[0].cluster) {
                    let baseline = self.corner[1] + baseline - span.rise / span.scale * look.em()[1];
                    let extent = extent.map(|side| self.corner[1] + side);
                    all.push(Stretch {
                        marked: &formatted.spans[index],
                        span,
                        look,
                        left,
                        width,
                        baseline,
                        extent,
                    });
                }
                left += width;
            }
        }
        all
    }
}

impl Stretch<'_> {
    fn rect(&self) -> Rect {
        Rect::new(self.left, self.extent[0], self.width, self.extent[1] - self.extent[0])
    }
}

/// Neighbours on one line as one, with the look of the first.
fn joined<'a>(stretches: &[Stretch<'a>]) -> Stretch<'a> {
    Stretch { width: stretches.iter().map(|stretch| stretch.width).sum(), ..stretches[0] }
}

impl Canvas<'_> {
    /// Draws what lies behind the letters.
    pub(super) fn draw_highlights(&mut self, text: &MarkedLines<'_>) {
        for alike in
            text.stretches().chunk_by(|a, b| a.extent == b.extent && a.marked.highlight == b.marked.highlight)
        {
            if let Some(color) = alike[0].marked.highlight {
                self.fill(
                    joined(alike).rect(),
                    &Paint::Solid(color),
                    Sides::default(),
                    None,
                    alike[0].look.tint,
                );
            }
        }
    }

    /// Draws what lies over the letters, and notes where the links are.
    pub(super) fn draw_inserts(&mut self, text: &MarkedLines<'_>) {
        let stretches = text.stretches();
        for stretch in &stretches {
            let Stretch { marked, span, look, left, baseline, .. } = *stretch;
            let [em_width, em] = look.em();
            if let Some((file, [wide, high])) = marked.image.as_ref().zip(span.object) {
                let rect = Rect::new(
                    left,
                    baseline - (Span::OBJECT_MIDDLE + high / 2.0) * em,
                    wide * em_width,
                    high * em,
                );
                let tint = marked.color.unwrap_or(Color::WHITE).tinted(look.tint);
                self.image(rect, file, &ImageLook { tint, ..ImageLook::default() });
            }
            if marked.is_underlined {
                self.draw_rule(stretch, UNDERLINE_DEPTH);
            }
            if marked.is_struck {
                self.draw_rule(stretch, -(chain_faces(&span.chain)[0].metrics().x_height + THICKNESS) / 2.0);
            }
            self.links.extend(marked.link.clone().map(|link| (stretch.rect(), link)));
        }
        for base in stretches.chunk_by(|a, b| a.extent == b.extent && a.marked.reading == b.marked.reading) {
            self.draw_ruby(&joined(base));
        }
    }

    /// Draws a line whose top is this many ems below the baseline.
    fn draw_rule(&mut self, &Stretch { look, left, width, baseline, .. }: &Stretch<'_>, depth: f32) {
        let em = look.em()[1];
        let rect =
            Rect::new(left, baseline + depth * em, width, (THICKNESS * em).max(self.pixel_ratio().recip()));
        self.fill(rect, &Paint::Solid(look.color), Sides::default(), None, look.tint);
    }

    fn draw_ruby(&mut self, base: &Stretch<'_>) {
        let (Some(reading), look) = (&base.marked.reading, ruby_look(base.look)) else { return };
        let Some(paragraph) = self.set_reading(&reading.text, &look) else { return };
        self.report_missing(&paragraph);
        let lines = std::mem::take(&mut self.resources.lines);
        let baseline = base.baseline - Ruby::BOTTOM * base.look.em()[1] - RUBY_DEPTH * look.em()[1];
        let top = baseline - lines.lines.first().map_or(0.0, |line| line.baseline);
        self.draw_lines(
            [base.left + (base.width - lines.size[0]) / 2.0, top],
            &paragraph,
            &lines,
            &[look],
            None,
        );
        self.resources.lines = lines;
    }
}
