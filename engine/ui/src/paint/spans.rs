//! Rich text: each span's font and look, and the images, underlines and links among the letters.

use quoin_draw::Rect;
use quoin_formats::{Color, Paint, Sides, internal::no_such};
use quoin_text::{
    Chain,
    internal::{Lines, Paragraph, Span},
};

use crate::{
    messages::{Marked, Size},
    paint::{Canvas, Context, ImageLook},
    problem::Cause,
    resources::TextLook,
};

/// In ems: an image's height, and an underline's depth and thickness.
const IMAGE_HEIGHT: f32 = 1.15;
const UNDERLINE: [f32; 2] = [0.13, 0.06];

fn marks<'a>(text: &str, look: &TextLook<'a>) -> &'a [Marked] {
    look.formatted
        .filter(|formatted| !formatted.spans.is_empty() && formatted.text == text)
        .map_or(&[], |formatted| &formatted.spans)
}

impl<'a> Context<'a> {
    fn span_look<'b>(&mut self, marked: &'b Marked, outer: &TextLook<'b>) -> TextLook<'b>
    where
        'a: 'b,
    {
        let (mut look, styles) = (*outer, &self.project.manifest.text_styles);
        if let Some(name) = &marked.text_style {
            match styles.get(name) {
                Some(style) => {
                    let font = &style.font;
                    let face @ [group, family, style_name] = crate::resources::face_among([font]);
                    if face != [None; 3] {
                        look.group = group.or(look.group);
                        (look.family, look.style, look.axes) = (family, style_name, Some(&font.axes));
                    }
                    (look.size, look.raster) =
                        (font.size.unwrap_or(look.size), font.raster.unwrap_or(look.raster));
                    (look.color, look.effects) =
                        (style.color.unwrap_or(look.color), font.effects.as_deref().or(look.effects));
                }
                None => self.report(Cause::MarkupStyle(no_such(
                    "text style",
                    name,
                    styles.keys().map(String::as_str),
                ))),
            }
        }
        if marked.is_bold {
            look.style = Some(self.resources.fonts.bold(&look));
        }
        (look.style, look.color) =
            (marked.style.as_deref().or(look.style), marked.color.unwrap_or(look.color));
        look.size = match marked.size {
            Some(Size::Pixels(pixels)) => pixels,
            Some(Size::Share(share)) => (look.size * share).min(quoin_formats::internal::limits::FONT_SIZE),
            None => look.size,
        };
        look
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
        let span = |marked: &Marked| {
            let own = self.span_look(marked, look);
            let mut span = Span::new(marked.end, self.chain(&own).unwrap_or_else(|| plain.clone()));
            span.scale = own.size / look.size;
            span.object = marked.image.as_ref().map(|file| {
                let [width, height] = self.image_size(file).unwrap_or([1.0; 2]);
                [IMAGE_HEIGHT * width / height, IMAGE_HEIGHT]
            });
            span
        };
        Some(marks.iter().map(span).collect())
    }
}

impl Canvas<'_> {
    /// Draws the images and underlines of lines whose top left corner is at `corner`, and notes where the links lie.
    /// Only the first `shown` bytes have appeared.
    pub(super) fn draw_inserts(
        &mut self,
        corner: [f32; 2],
        paragraph: &Paragraph,
        lines: &Lines,
        looks: &[TextLook<'_>],
        shown: usize,
    ) {
        let marks = looks[0].formatted.map_or(&[][..], |formatted| &formatted.spans);
        let is_shown = |cluster: u32| (cluster as usize) < shown;
        for line in &lines.lines {
            let (mut left, baseline) = (corner[0] + line.left, corner[1] + line.baseline);
            for glyphs in lines.glyphs[line.glyphs.clone()]
                .chunk_by(|a, b| a.span == b.span && is_shown(a.cluster) == is_shown(b.cluster))
            {
                let (span, width) =
                    (usize::from(glyphs[0].span), glyphs.iter().map(|glyph| glyph.advance).sum::<f32>());
                if !is_shown(glyphs[0].cluster) {
                    left += width;
                    continue;
                }
                let (marked, look, [_, em]) = (&marks[span], &looks[span], looks[span].em());
                if let Some((file, [wide, high])) = marked.image.as_ref().zip(paragraph.spans()[span].object)
                {
                    let rect = Rect::new(
                        left,
                        baseline - (Span::OBJECT_MIDDLE + high / 2.0) * em,
                        wide * look.em()[0],
                        high * em,
                    );
                    let tint = marked.color.unwrap_or(Color::WHITE).tinted(look.tint);
                    self.image(rect, file, &ImageLook { tint, ..ImageLook::default() });
                }
                if marked.is_underlined {
                    let rect = Rect::new(
                        left,
                        baseline + UNDERLINE[0] * em,
                        width,
                        (UNDERLINE[1] * em).max(self.pixel_ratio().recip()),
                    );
                    self.fill(rect, &Paint::Solid(look.color), Sides::default(), None, look.tint);
                }
                let [top, bottom] = line.extent;
                self.links.extend(
                    marked
                        .link
                        .clone()
                        .map(|link| (Rect::new(left, corner[1] + top, width, bottom - top), link)),
                );
                left += width;
            }
        }
    }
}
