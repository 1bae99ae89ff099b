//! Makes text fit its box, by shrinking it and by ending it early.

use std::sync::Arc;

use quoin_formats::Overflow;
use quoin_text::{
    graphemes,
    internal::{Paragraph, Span, face_for},
};

use crate::{paint::Context, resources::TextLook};

/// Text in the very box that it measured must not be cut over rounding.
const SLACK: f32 = 0.02;

impl Context<'_> {
    /// Fills the scratch lines with as much of a text as fits. Returns the paragraph that they are of, and its size.
    pub(super) fn fit(
        &mut self,
        whole: Arc<Paragraph>,
        look: &TextLook<'_>,
        room: [f32; 2],
    ) -> (Arc<Paragraph>, f32) {
        let gives_way = look.overflow != Overflow::Visible || look.max_lines.is_some();
        if (self.fits(&whole, look, room) && look.overflow != Overflow::Shrink) || !gives_way {
            return (whole, look.size);
        }
        let mut look = *look;
        if look.overflow == Overflow::Shrink {
            look.size = self.largest_size(&whole, &look, room);
            if self.fits(&whole, &look, room) {
                return (whole, look.size);
            }
        }

        // No more fits than the lines that have room hold, and a part of the next word.
        let lines =
            self.resources.lines.lines.iter().take(look.max_lines.map_or(usize::MAX, usize::from).max(1));
        let kept =
            lines.enumerate().take_while(|(index, line)| *index == 0 || line.extent[1] <= room[1] + SLACK);
        let most =
            self.resources.lines.lines.get(kept.count()).map_or(whole.text().len(), |next| next.text.end);
        let ends: Vec<_> = graphemes(&whole.text()[..most]).collect();
        let count = ends.partition_point(|end| {
            self.cut(&whole, *end, &look).is_some_and(|cut| self.fits(&cut, &look, room))
        });
        let paragraph = self.cut(&whole, ends[count.saturating_sub(1)], &look).unwrap_or(whole);
        self.fits(&paragraph, &look, room);
        (paragraph, look.size)
    }

    /// Fills the scratch lines. One line is never too high, since nothing would be left.
    fn fits(&mut self, paragraph: &Paragraph, look: &TextLook<'_>, room: [f32; 2]) -> bool {
        let lines = &mut self.resources.lines;
        self.resources.shaper.break_lines(paragraph, &look.setting(room[0]), lines);
        let is_short = lines.size[1] <= room[1] + SLACK
            && look.max_lines.is_none_or(|most| lines.lines.len() <= most.into());
        lines.size[0] <= room[0] + SLACK && (lines.lines.len() == 1 || is_short)
    }

    /// The size at which a text fits with no word split. It goes down by whole units, so that few glyphs are made.
    fn largest_size(&mut self, paragraph: &Paragraph, look: &TextLook<'_>, room: [f32; 2]) -> f32 {
        let least = look.min_size.unwrap_or(look.size / 2.0).min(look.size);
        let sizes: Vec<_> =
            (0..(look.size - least).ceil() as u16).map(|step| look.size - f32::from(step)).collect();
        let mut is_too_large = |size: &f32| {
            let look = TextLook { size: *size, ..*look };
            !self.fits(paragraph, &look, room)
                || self.resources.lines.size[1] > room[1] + SLACK
                || paragraph.widest_word(&look.setting(room[0])) > room[0] + SLACK
        };
        if !is_too_large(&look.size) {
            return look.size;
        }
        sizes.get(sizes.partition_point(is_too_large)).copied().unwrap_or(least)
    }

    /// The text up to a byte, and an ellipsis.
    fn cut(&mut self, whole: &Paragraph, end: usize, look: &TextLook<'_>) -> Option<Arc<Paragraph>> {
        let (kept, chain) = (whole.text()[..end].trim_end(), whole.chain());
        let text = format!("{kept}{}", if face_for(chain, '…').is_some() { "…" } else { "..." });
        let shaping = self.shaping(look, chain);
        let last = whole.spans().iter().position(|span| span.end >= kept.len())?;
        if whole.spans().len() == 1 && whole.spans()[0] == Span::new(whole.text().len(), chain.clone()) {
            return Some(self.resources.shaper.shape(&text, chain, &shaping));
        }
        // The ellipsis takes the look of the last letters, or of what follows an image.
        let is_object = whole.spans()[last].object.is_some() && !kept.is_empty();
        let mut spans: Vec<_> =
            whole.spans().iter().take(last + 1 + usize::from(is_object)).cloned().collect();
        spans.last_mut().into_iter().for_each(|span| (span.end, span.object) = (text.len(), None));
        self.resources.shaper.shape_spans(&text, &spans, &shaping)
    }
}
