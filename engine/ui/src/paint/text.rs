//! Measuring and drawing text.

use std::sync::Arc;

use quoin_formats::TextPart;
use quoin_text::{Paragraph, Shaping};

use crate::{Canvas, Context, Rect, Rule, TextLook, problem::no_such};

/// Distinct missing characters that one message lists.
const LISTED_CHARACTERS: usize = 8;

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
