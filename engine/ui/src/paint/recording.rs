//! Notes how each text was drawn, while a tool asks for that.

use std::sync::Arc;

use quoin_draw::Rect;
use quoin_formats::Overflow;
use quoin_text::internal::{Lines, Paragraph};

use crate::{
    paint::Canvas,
    resources::{SpanRecord, TextLook, TextRecord},
};

/// Ems that letters reach above and below their baseline, near enough to say whether they are cut off.
const REACH: [f32; 2] = [0.76, 0.2];

impl Canvas<'_> {
    /// For a text with no box to fit.
    pub(super) fn record(
        &mut self,
        paragraph: &Arc<Paragraph>,
        looks: &[TextLook<'_>],
    ) -> Option<&mut TextRecord> {
        self.resources.text_records.as_ref()?;
        let manifest = &*self.context.project.manifest;
        let span = |look: &TextLook<'_>| SpanRecord {
            group: look
                .group
                .or(manifest.fonts.keys().next().map(String::as_str))
                .unwrap_or_default()
                .to_owned(),
            size: look.em()[1],
            color: look.color.tinted(look.tint),
            layers: self
                .passes(look, paragraph.has_joined_letters())
                .iter()
                .map(|pass| pass.effect)
                .collect(),
        };
        let record = TextRecord {
            paragraph: paragraph.clone(),
            spans: looks.iter().map(span).collect(),
            bounds: Rect::default(),
            excess: [0.0; 2],
            split: 0.0,
            is_cut: false,
            gives_way: false,
        };
        let all = self.context.resources.text_records.as_mut()?;
        all.push(record);
        all.last_mut()
    }

    /// `lines` are those that were drawn in `rect`, from `corner`, and `look` has the size that they came to.
    pub(super) fn record_fit(
        &mut self,
        [whole, drawn]: [&Arc<Paragraph>; 2],
        lines: &Lines,
        (rect, corner): (Rect, [f32; 2]),
        look: &TextLook<'_>,
        looks: &[TextLook<'_>],
    ) {
        let (setting, em, mut uncut) = (look.setting(rect.size[0]), look.em()[1], Lines::default());
        self.resources.shaper.break_lines(whole, &setting, &mut uncut);
        let span = |lines: &Lines| {
            let [first, last] =
                [lines.lines.first(), lines.lines.last()].map(|line| line.map_or(0.0, |line| line.baseline));
            [first - REACH[0] * em, last + REACH[1] * em]
        };
        let ([top, bottom], [from, to]) = (span(lines), span(&uncut));
        let left = lines.lines.iter().map(|line| line.left).reduce(f32::min).unwrap_or(0.0);
        let is_cut = !Arc::ptr_eq(whole, drawn);
        // Leading that reaches out of the box is not seen, and nor are letters that a tight line height lets out.
        let height =
            if is_cut { uncut.size[1] - lines.size[1] } else { uncut.size[1].min(to - from) - rect.size[1] };
        let excess = [uncut.size[0] - rect.size[0], height].map(|length| length.max(0.0));
        let split =
            if uncut.lines.len() > 1 && look.wrap { whole.widest_word(&setting) - rect.size[0] } else { 0.0 };
        if let Some(record) = self.record(whole, looks) {
            record.bounds = Rect::new(corner[0] + left, corner[1] + top, lines.size[0], bottom - top);
            (record.excess, record.split, record.is_cut) = (excess, split.max(0.0), is_cut);
            record.gives_way = look.overflow != Overflow::Visible || look.max_lines.is_some();
        }
    }
}
