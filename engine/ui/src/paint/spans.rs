//! Rich text: each span's font and look.

use quoin_formats::internal::{limits, no_such};
use quoin_text::{
    Chain,
    internal::{Paragraph, Ruby, Span, chain_faces},
};

use crate::{
    messages::{Capitals, Marked, Size},
    paint::Context,
    problem::Cause,
    resources::TextLook,
};

/// An image's height, in ems.
const IMAGE_HEIGHT: f32 = 1.15;
/// What the size is multiplied by for ruby, and for small capitals in a font that has none.
const RUBY_SIZE: f32 = 0.5;
const SMALL_CAPITAL_SIZE: f32 = 0.78;

fn marks<'a>(text: &str, look: &TextLook<'a>) -> &'a [Marked] {
    look.formatted
        .filter(|formatted| !formatted.spans.is_empty() && formatted.text == text)
        .map_or(&[], |formatted| &formatted.spans)
}

/// How a reading is set above letters with this look.
pub(super) fn ruby_look<'a>(base: &TextLook<'a>) -> TextLook<'a> {
    TextLook {
        size: base.size * RUBY_SIZE,
        letter_spacing: 0.0,
        line_height: None,
        wrap: false,
        formatted: None,
        ..*base
    }
}

impl<'a> Context<'a> {
    fn span_look<'b>(&mut self, marked: &'b Marked, outer: &TextLook<'b>) -> TextLook<'b>
    where
        'a: 'b,
    {
        let (mut look, styles) = (*outer, &self.project.manifest.text_styles);
        if let Some(name) = &marked.text_style {
            match styles.get(name) {
                Some(style) => look.take_style(name, style),
                None => self.report(Cause::MarkupStyle(no_such(
                    "text style",
                    name,
                    styles.keys().map(String::as_str),
                ))),
            }
        }
        look.emphasis = marked.emphasis;
        look.style = marked.style.as_deref().or(look.style);
        look.color = marked.color.unwrap_or(look.color);
        look.size = match marked.size {
            Some(Size::Pixels(pixels)) => pixels,
            Some(Size::Share(share)) => (look.size * share).min(limits::FONT_SIZE),
            None => look.size,
        } * marked.script_scale();
        if marked.capitals == Capitals::Small && !self.has_small_capitals(&look) {
            look.size *= SMALL_CAPITAL_SIZE;
        }
        look
    }

    fn has_small_capitals(&mut self, look: &TextLook<'_>) -> bool {
        self.chain(look).is_some_and(|chain| chain_faces(&chain)[0].has_small_capitals())
    }

    /// The look of each span of a paragraph, or none if it is plain.
    pub(super) fn span_looks<'b>(&mut self, paragraph: &Paragraph, look: &TextLook<'b>) -> Vec<TextLook<'b>>
    where
        'a: 'b,
    {
        marks(paragraph.text(), look).iter().map(|marked| self.span_look(marked, look)).collect()
    }

    /// What the shaper needs to know of a text's spans, if it has any.
    pub(super) fn spans(&mut self, text: &str, look: &TextLook<'_>, plain: &Chain) -> Option<Vec<Span>> {
        let marks = Some(marks(text, look)).filter(|marks| !marks.is_empty())?;
        let mut spans = Vec::with_capacity(marks.len());
        for alike in marks.chunk_by(|a, b| a.reading == b.reading) {
            let ruby = self.ruby(alike, look);
            for marked in alike {
                let own = self.span_look(marked, look);
                let mut span = Span::new(marked.end, self.chain(&own).unwrap_or_else(|| plain.clone()));
                span.scale = own.size / look.size;
                span.rise = marked.rise * span.scale / marked.script_scale();
                span.letter_spacing = marked.spacing / look.em()[0];
                span.small_capitals = marked.capitals == Capitals::Small && self.has_small_capitals(&own);
                span.object = marked.image.as_ref().map(|file| {
                    let [width, height] = self.image_size(file).unwrap_or([1.0; 2]);
                    [IMAGE_HEIGHT * width / height, IMAGE_HEIGHT]
                });
                span.ruby.clone_from(&ruby);
                spans.push(span);
            }
        }
        Some(spans)
    }

    /// The room for the reading that some neighbouring spans share, if they have one.
    fn ruby(&mut self, base: &[Marked], outer: &TextLook<'_>) -> Option<Ruby> {
        let reading = base[0].reading.as_ref()?;
        let look = ruby_look(&self.span_look(&base[0], outer));
        self.set_reading(&reading.text, &look)?;
        let size = [self.resources.lines.size[0] / outer.em()[0], look.size / outer.size];
        Some(Ruby { base: reading.start..base.last()?.end, size })
    }

    /// Fills the scratch lines with a reading.
    pub(super) fn set_reading(
        &mut self,
        text: &str,
        look: &TextLook<'_>,
    ) -> Option<std::sync::Arc<Paragraph>> {
        let chain = self.chain(look)?;
        let shaping = self.shaping(look, &chain);
        let paragraph = self.resources.shaper.shape(text, &chain, &shaping);
        self.resources.shaper.break_lines(
            &paragraph,
            &look.setting(f32::INFINITY),
            &mut self.resources.lines,
        );
        Some(paragraph)
    }
}
