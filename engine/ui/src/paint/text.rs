//! Measuring and drawing text.

use std::sync::Arc;

use quoin_draw::Rect;
use quoin_formats::{Color, Overflow, Text, TextAlign, TextPart, VerticalAlign, internal::no_such};
use quoin_text::{
    Cell, Chain,
    internal::{Paragraph, Shaping},
};

use super::{glyphs::Wanted, inserts::MarkedLines};
use crate::{
    paint::{Canvas, Context},
    problem::Cause,
    resources::TextLook,
};

/// Text that is set and measured, from its top left corner. Change its glyphs at will before
/// [`Canvas::draw_glyphs`] draws them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TextLayout {
    /// The widest line's width, and the height of all lines.
    pub size: [f32; 2],
    /// The room that the first font asks for above the baseline.
    pub ascent: f32,
    /// The same below it.
    pub descent: f32,
    /// The same between one line's descent and the next one's ascent.
    pub line_gap: f32,
    /// Line by line, left to right.
    pub glyphs: Vec<GlyphBox>,
    pub(super) paragraph: Option<Arc<Paragraph>>,
}

/// A glyph of a [`TextLayout`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlyphBox {
    /// Where its characters start in the text, in bytes.
    pub cluster: usize,
    /// Which line it is on.
    pub line: usize,
    /// Where it stands on its baseline.
    pub pen: [f32; 2],
    /// Around its ink, from the pen, to within a pixel. A space's is empty.
    pub ink: Rect,
    /// Multiplies its colours.
    pub tint: Color,
    /// Degrees clockwise about the centre of its ink.
    pub rotate: f32,
    /// What its size is multiplied by, about the same point.
    pub scale: f32,
    pub(super) span: u16,
    pub(super) face: u16,
    pub(super) id: u16,
    pub(super) line_left: f32,
}

impl<'a> Context<'a> {
    /// How the element's text is set, over a text part of its style.
    pub fn text_look(&mut self, part: Option<&'a TextPart>) -> TextLook<'a> {
        let (manifest, element) = (&*self.project.manifest, self.element());
        let names = element.text_style.iter().chain(part.and_then(|part| part.text_style.as_ref()));
        for name in names.filter(|name| !manifest.text_styles.contains_key(*name)) {
            let unknown = no_such("text style", name, manifest.text_styles.keys().map(String::as_str));
            self.report(Cause::NoStyle(unknown.into()));
        }
        let mut look =
            TextLook { formatted: self.subject.formatted, ..TextLook::of(manifest, element, part) };
        if self.centers_text {
            look.align.get_or_insert(TextAlign::Center);
            look.vertical_align.get_or_insert(VerticalAlign::Center);
        }
        look
    }

    /// The size of text whose lines are at most `width` long. A width of 0 gives the longest word's.
    pub fn measure_text(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> [f32; 2] {
        let Some(paragraph) = self.shape_own(text, look) else { return [0.0; 2] };
        let is_least = width <= 0.0;
        let width = if is_least { paragraph.widest_word(&look.setting(width)) } else { width };
        self.fit(paragraph, look, [width, f32::INFINITY]);
        let [width, height] = self.resources.lines.size;
        // Text that gives way needs room for little more than its ellipsis.
        [if is_least && look.overflow != Overflow::Visible { width.min(look.size) } else { width }, height]
    }

    /// Sets text in lines that are at most `width` long, and finds each glyph. Lines are aligned in that width,
    /// or among themselves if it is infinite.
    pub fn lay_out(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> TextLayout {
        let Some(paragraph) = self.set_whole(text, look, width) else { return TextLayout::default() };
        self.report_missing(&paragraph);
        let (lines, looks) = (std::mem::take(&mut self.resources.lines), self.span_looks(&paragraph, look));
        let mut glyphs = Vec::with_capacity(lines.glyphs.len());
        for (number, line) in lines.lines.iter().enumerate() {
            for glyph in &lines.glyphs[line.glyphs.clone()] {
                let (span, face, id, pen, left) =
                    (glyph.span, glyph.face, glyph.id, glyph.position, line.left);
                let wanted =
                    Wanted { face: paragraph.face(span, face), id, pen, left, baseline: line.baseline };
                let ink = self.ink_of(wanted, looks.get(usize::from(span)).unwrap_or(look));
                let (cluster, tint) = (glyph.cluster as usize, Color::WHITE);
                glyphs.push(GlyphBox {
                    cluster,
                    line: number,
                    pen,
                    ink,
                    tint,
                    rotate: 0.0,
                    scale: 1.0,
                    span,
                    face,
                    id,
                    line_left: left,
                });
            }
        }
        let (metrics, size) = (paragraph.face(0, 0).metrics(), lines.size);
        let [ascent, descent, line_gap] =
            [metrics.ascent, metrics.descent, metrics.line_gap].map(|ems| ems * look.em()[1]);
        self.resources.lines = lines;
        TextLayout { size, ascent, descent, line_gap, glyphs, paragraph: Some(paragraph) }
    }

    /// Where each letter of the same layout lies, for a caret or a selection.
    pub fn cells(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> Vec<Cell> {
        self.set_whole(text, look, width)
            .map(|paragraph| self.resources.lines.cells(&paragraph))
            .unwrap_or_default()
    }

    /// Fills the scratch lines, and cuts nothing off.
    fn set_whole(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> Option<Arc<Paragraph>> {
        let paragraph = self.shape_own(text, look)?;
        self.resources.shaper.break_lines(&paragraph, &look.setting(width), &mut self.resources.lines);
        self.align(&paragraph, look, if width.is_finite() { width } else { self.resources.lines.size[0] });
        Some(paragraph)
    }

    /// Where the layout is mirrored, a line starts at the right whatever its language.
    fn align(&mut self, paragraph: &Paragraph, look: &TextLook<'_>, width: f32) {
        let align = look.align.unwrap_or_default();
        if align == TextAlign::Justify {
            self.resources.lines.justify(paragraph, width);
        }
        let align = match (align, self.is_mirrored()) {
            (TextAlign::Start | TextAlign::Justify, true) => TextAlign::Right,
            (TextAlign::End, true) => TextAlign::Left,
            (align, _) => align,
        };
        self.resources.lines.align(align, width);
    }

    pub(super) fn chain(&mut self, look: &TextLook<'_>) -> Option<Chain> {
        let (chain, error) = self.resources.fonts.chain(look);
        if let Some(error) = error {
            self.report(error.into());
        }
        chain
    }

    pub(super) fn shaping(&self, look: &TextLook<'_>, chain: &Chain) -> Shaping {
        let mut shaping = Shaping::default();
        shaping.language = Some(self.resources.locale.clone());
        (shaping.letter_spaced, shaping.leans_right) = (look.letter_spacing != 0.0, self.is_mirrored());
        look.features.into_iter().flatten().for_each(|(tag, value)| shaping.set_feature(tag, *value));
        shaping.set_size(chain, look.em()[1]);
        shaping
    }

    /// Shapes a text, which the element keeps for the next time.
    fn shape_own(&mut self, text: &str, look: &TextLook<'_>) -> Option<Arc<Paragraph>> {
        let chain = self.chain(look)?;
        let shaping = self.shaping(look, &chain);
        if let Some(spans) = self.spans(text, look, &chain) {
            if !self.subject.paragraph.as_ref().is_some_and(|kept| kept.matches_spans(text, &spans, &shaping))
            {
                *self.subject.paragraph = self.resources.shaper.shape_spans(text, &spans, &shaping);
            }
        } else if !self.subject.paragraph.as_ref().is_some_and(|kept| kept.matches(text, &chain, &shaping)) {
            *self.subject.paragraph = Some(self.resources.shaper.shape(text, &chain, &shaping));
        }
        self.subject.paragraph.clone()
    }

    pub(super) fn report_missing(&mut self, paragraph: &Paragraph) {
        for (face, why, characters) in paragraph.undrawable() {
            self.report(Cause::Undrawable { characters, file: face.file().to_owned(), why });
        }
        let mut characters: Vec<_> = paragraph.missing().collect();
        if characters.is_empty() {
            return;
        }
        characters.sort_unstable();
        characters.dedup();
        let string = match &self.element().text {
            Some(Text::Key(key)) => Some((key.key.clone(), self.resources.locale.to_string())),
            _ => None,
        };
        self.report(Cause::MissingGlyphs { characters, string });
    }
}

impl Canvas<'_> {
    /// Draws text in a rectangle.
    pub fn draw_text(&mut self, rect: Rect, text: &str, look: &TextLook<'_>) {
        // A box with no width only marks where its text stands.
        let is_point = rect.size[0] <= 0.0 && look.overflow == Overflow::Visible && look.max_lines.is_none();
        let look = &TextLook { wrap: look.wrap && !is_point, ..*look };
        let Some(whole) = self.shape_own(text, look) else { return };
        // The spans are those of the whole text, of which an ellipsis may leave out the last.
        let mut looks = self.span_looks(&whole, look);
        let (paragraph, shrunk) = self.fit(whole.clone(), look, rect.size);
        self.report_missing(&whole);
        self.align(&paragraph, look, rect.size[0]);
        let lines = std::mem::take(&mut self.resources.lines);
        let spare = rect.size[1] - lines.size[1];
        let top = rect.origin[1] + spare * [0.0, 0.5, 1.0][look.vertical_align.unwrap_or_default() as usize];
        let corner = [rect.origin[0], top];
        let own = [TextLook { size: shrunk, ..*look }];
        looks.iter_mut().for_each(|own| own.size *= shrunk / look.size);
        let each = if looks.is_empty() { &own[..] } else { &looks };
        let motion = self.letter_motion(text, look);
        let shown = motion.as_ref().map_or(usize::MAX, |motion| motion.shown);
        let marked = MarkedLines { corner, paragraph: &paragraph, lines: &lines, looks: &looks, shown };
        self.draw_highlights(&marked);
        self.draw_lines(corner, &paragraph, &lines, each, motion.as_ref());
        self.draw_inserts(&marked);
        if self.resources.text_records.is_some() {
            self.record_fit([&whole, &paragraph], &lines, (rect, corner), &own[0], each);
        }
        self.resources.lines = lines;
    }
}
