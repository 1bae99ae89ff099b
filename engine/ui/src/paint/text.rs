//! Measuring and drawing text.

use std::sync::Arc;

use quoin_formats::{Color, Element, Font, Raster, TextAlign, TextPart, VerticalAlign};
use quoin_text::{Face, Paragraph, Setting, Shaping};

use crate::{Canvas, Context, Rect, Rule, draw::gpu::Quad, resources::GlyphKey};

/// Texels per em and whole range of a field.
const FIELD: (f32, u8) = (48.0, 6);
/// Bitmaps larger than this, in real pixels per em, would crowd the pool, so a finer field stands in.
const LARGEST_BITMAP: f32 = 256.0;
const LARGE_FIELD: (f32, u8) = (192.0, 6);
/// Distinct missing characters that one message lists.
const LISTED_CHARACTERS: usize = 8;

/// How text is set and drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextLook<'a> {
    /// A font group; the first by name if absent.
    pub group: Option<&'a str>,
    /// The family to try first.
    pub family: Option<&'a str>,
    /// A style name; the most regular one if absent.
    pub style: Option<&'a str>,
    /// Units per em.
    pub size: f32,
    /// How glyphs are stored.
    pub raster: Raster,
    /// The distance between baselines in ems; the fonts' own if absent.
    pub line_height: Option<f32>,
    /// Added between letters.
    pub letter_spacing: f32,
    /// The colour.
    pub color: Color,
    /// Where lines sit horizontally; at their start if absent.
    pub align: Option<TextAlign>,
    /// Where the paragraph sits vertically; at the top if absent.
    pub vertical_align: Option<VerticalAlign>,
    /// Whether long lines break.
    pub wrap: bool,
}

impl<'a> TextLook<'a> {
    /// What an element sets, over what a text part of its style sets.
    pub fn of(element: &'a Element, part: Option<&'a TextPart>) -> Self {
        let fonts = || [Some(&element.font), part.map(|part| &part.font)].into_iter().flatten();
        Self {
            group: fonts().find_map(|font| font.group.as_deref()),
            family: fonts().find_map(|font| font.family.as_deref()),
            style: fonts().find_map(|font| font.style.as_deref()),
            size: fonts().find_map(|font| font.size).unwrap_or(Font::DEFAULT_SIZE),
            raster: fonts().find_map(|font| font.raster).unwrap_or_default(),
            line_height: fonts().find_map(|font| font.line_height),
            letter_spacing: fonts().find_map(|font| font.letter_spacing).unwrap_or(0.0),
            color: element.color.or(part.and_then(|part| part.color)).unwrap_or(Color::WHITE),
            align: element.align.or(part.and_then(|part| part.align)),
            vertical_align: element.vertical_align.or(part.and_then(|part| part.vertical_align)),
            wrap: element.wrap.unwrap_or(true),
        }
    }

    fn setting(&self, width: f32) -> Setting {
        let mut setting = Setting::new(self.size).within(if self.wrap { width } else { f32::INFINITY });
        (setting.line_height, setting.letter_spacing) = (self.line_height, self.letter_spacing);
        setting
    }
}

impl Context<'_> {
    /// The size of text whose lines are at most `width` long. A width of 0 gives the longest word's.
    pub fn measure_text(&mut self, text: &str, look: &TextLook<'_>, width: f32) -> [f32; 2] {
        let Some(paragraph) = self.shape(text, look) else { return [0.0; 2] };
        let width = if width > 0.0 { width } else { paragraph.widest_word(&look.setting(width)) };
        self.resources.shaper.break_lines(&paragraph, &look.setting(width), &mut self.resources.lines);
        self.resources.lines.size
    }

    fn shape(&mut self, text: &str, look: &TextLook<'_>) -> Option<Arc<Paragraph>> {
        let (chain, fault) = self.resources.fonts.chain(look);
        fault.into_iter().for_each(|cause| self.report(Rule::Font, cause));
        let chain = chain?;
        let mut shaping = Shaping::default();
        shaping.language = Some(self.resources.locale.clone());
        shaping.letter_spaced = look.letter_spacing != 0.0;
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

        let ratio = self.pixel_ratio();
        // Sizes an eighth of a pixel apart look the same, and share their glyphs.
        let real_size = ((look.size * ratio * 8.0).round() / 8.0).max(0.125);
        let field = match look.raster {
            Raster::Sdf => Some(FIELD),
            Raster::Bitmap => (real_size > LARGEST_BITMAP).then_some(LARGE_FIELD),
        };
        // Small text needs positions between pixels to keep its spacing even.
        let phases = if real_size <= 16.0 {
            4.0
        } else if real_size <= 20.0 {
            2.0
        } else {
            1.0
        };
        let color = look.color.premultiplied();
        for line in &lines.lines {
            // A line starts on a whole pixel, so the glyphs that it needs do not depend on its alignment.
            let line_start = ((rect.origin[0] + line.left) * ratio).round();
            for glyph in &lines.glyphs[line.glyphs.clone()] {
                let face = &paragraph.chain().faces()[usize::from(glyph.face)];
                let [x, y] = glyph.position;
                if let Some((size, range)) = field {
                    let key = GlyphKey::field(face, glyph.id, size, range);
                    self.push_glyph(face, key, [rect.origin[0] + x, top + y], look.size / size, color);
                } else {
                    let along = ((x - line.left) * ratio * phases + 0.501).floor() / phases;
                    let key =
                        GlyphKey::bitmap(face, glyph.id, real_size, ((along - along.floor()) * 4.0) as u8);
                    let pen = [line_start + along.floor(), ((top + y) * ratio).round()];
                    self.push_glyph(face, key, pen.map(|pixels| pixels / ratio), ratio.recip(), color);
                }
            }
        }
        self.resources.lines = lines;
    }

    /// `scale` is the size of a texel in the element's space.
    fn push_glyph(&mut self, face: &Face, key: GlyphKey, pen: [f32; 2], scale: f32, color: [u8; 4]) {
        let entries = &mut self.context.resources.entries;
        match entries.glyph(face, key) {
            Ok(Some(glyph)) => {
                let [left, top] = [0, 1].map(|axis| pen[axis] + glyph.offset[axis] * scale);
                let rect = [left, top, left + glyph.size[0] * scale, top + glyph.size[1] * scale];
                self.quads.push(Quad {
                    rect,
                    color,
                    spec: entries.hold(glyph.entry),
                    brush: 0,
                    placement: self.node.0,
                });
            }
            Ok(None) => {}
            Err(cause) => self.report(Rule::Font, cause),
        }
    }
}
