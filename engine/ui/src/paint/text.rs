//! Measuring and drawing text.

use std::sync::Arc;

use quoin_formats::{Color, TextPart};
use quoin_text::{Chain, Paragraph, Shaping};

use super::glyphs::Wanted;

use crate::{Canvas, Context, Rect, Rule, TextLook, problem::no_such};

/// Distinct missing characters that one message lists.
const LISTED_CHARACTERS: usize = 8;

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
    pub(super) chain: Option<Chain>,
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
            self.report(
                Rule::Style,
                no_such("text style", name, manifest.text_styles.keys().map(String::as_str)),
            );
        }
        TextLook::of(manifest, element, part)
    }

    /// The size of text whose lines are at most `width` long. A width of 0 gives the longest word's.
    pub fn measure_text(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> [f32; 2] {
        let Some(paragraph) = self.shape(text, look) else { return [0.0; 2] };
        let width = if width > 0.0 { width } else { paragraph.widest_word(&look.setting(width)) };
        self.resources.shaper.break_lines(&paragraph, &look.setting(width), &mut self.resources.lines);
        self.resources.lines.size
    }

    /// Sets text in lines that are at most `width` long, and finds each glyph. Lines are aligned in that width,
    /// or among themselves if it is infinite.
    pub fn lay_out(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> TextLayout {
        let Some(paragraph) = self.shape(text, look) else { return TextLayout::default() };
        self.report_missing(&paragraph);
        let (mut lines, chain) = (std::mem::take(&mut self.resources.lines), paragraph.chain());
        self.resources.shaper.break_lines(&paragraph, &look.setting(width), &mut lines);
        lines.align(look.align.unwrap_or_default(), if width.is_finite() { width } else { lines.size[0] });
        let mut glyphs = Vec::with_capacity(lines.glyphs.len());
        for (number, line) in lines.lines.iter().enumerate() {
            for glyph in &lines.glyphs[line.glyphs.clone()] {
                let (face, id, pen, left) = (glyph.face, glyph.id, glyph.position, line.left);
                let ink = self.ink_of(
                    Wanted {
                        face: &chain.faces()[usize::from(face)],
                        id,
                        pen,
                        left,
                        baseline: line.baseline,
                    },
                    look,
                );
                let cluster = glyph.cluster as usize;
                glyphs.push(GlyphBox {
                    cluster,
                    line: number,
                    pen,
                    ink,
                    tint: Color::WHITE,
                    rotate: 0.0,
                    scale: 1.0,
                    face,
                    id,
                    line_left: left,
                });
            }
        }
        let (metrics, size) = (chain.faces()[0].metrics(), lines.size);
        let [ascent, descent, line_gap] =
            [metrics.ascent, metrics.descent, metrics.line_gap].map(|ems| ems * look.em()[1]);
        self.resources.lines = lines;
        TextLayout { size, ascent, descent, line_gap, glyphs, chain: Some(chain.clone()) }
    }

    fn shape(&mut self, text: &str, look: &TextLook<'_>) -> Option<Arc<Paragraph>> {
        let (chain, fault) = self.resources.fonts.chain(look);
        fault.into_iter().for_each(|cause| self.report(Rule::Font, cause));
        let chain = chain?;
        let mut shaping = Shaping::default();
        shaping.language = Some(self.resources.locale.clone());
        shaping.letter_spaced = look.letter_spacing != 0.0;
        look.features.into_iter().flatten().for_each(|(tag, value)| shaping.set_feature(tag, *value));
        shaping.set_size(&chain, look.em()[1]);
        if !self.paragraph.as_ref().is_some_and(|kept| kept.matches(text, &chain, &shaping)) {
            *self.paragraph = Some(self.resources.shaper.shape(text, &chain, &shaping));
        }
        self.paragraph.clone()
    }

    fn report_missing(&mut self, paragraph: &Paragraph) {
        let mut missing: Vec<_> = paragraph.missing().collect();
        missing.sort_unstable();
        missing.dedup();
        let named =
            missing.iter().take(LISTED_CHARACTERS).map(|found| format!("{found} (U+{:04X})", *found as u32));
        let mut list = named.collect::<Vec<_>>().join(", ");
        if missing.len() > LISTED_CHARACTERS {
            list += &format!(" and {} more", missing.len() - LISTED_CHARACTERS);
        }
        if !missing.is_empty() {
            self.report(Rule::MissingGlyph, format!("no font of its group has {list}; add a fallback"));
        }
    }
}

impl Canvas<'_> {
    /// Draws text in a rectangle.
    pub fn draw_text(&mut self, rect: Rect, text: &str, look: &TextLook<'_>) {
        let Some(paragraph) = self.shape(text, look) else { return };
        self.report_missing(&paragraph);
        let mut lines = std::mem::take(&mut self.resources.lines);
        self.context.resources.shaper.break_lines(&paragraph, &look.setting(rect.size[0]), &mut lines);
        lines.align(look.align.unwrap_or_default(), rect.size[0]);
        let spare = rect.size[1] - lines.size[1];
        let top = rect.origin[1] + spare * [0.0, 0.5, 1.0][look.vertical_align.unwrap_or_default() as usize];

        self.draw_lines([rect.origin[0], top], paragraph.chain(), &lines, look);
        self.resources.lines = lines;
    }
}
