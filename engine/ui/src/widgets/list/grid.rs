//! How a list deals its items into lines, and where a row goes across one.

use std::ops::Range;

use quoin_formats::{Align, Flow, Layout, Length, Visibility};

use crate::{ElementId, Error, Rect, Ui};

/// Items fill lines, and lines follow one another along `axis`.
pub(super) struct Grid {
    pub count: usize,
    pub axis: usize,
    pub per_line: usize,
    pub frame: Rect,
    gaps: [f32; 2],
    /// The room of one item across its line, with the gap after it.
    pitch: f32,
    /// Whether rows keep their own widths, and a line has as many as fit.
    wraps: bool,
}

/// A row's margins along an axis, both together.
fn margins(layout: &Layout, axis: usize) -> f32 {
    layout.margin.0[1 - axis] + layout.margin.0[3 - axis]
}

/// The room that a row which has been laid out takes, unless it is collapsed.
pub(super) fn room_of(ui: &Ui, row: ElementId) -> Result<Option<[f32; 2]>, Error> {
    let (element, size) = (ui.element(row)?, ui.local_rect(row)?.size);
    let is_collapsed = element.visibility == Visibility::Collapsed && size == [0.0; 2];
    Ok((!is_collapsed).then(|| [0, 1].map(|axis| size[axis] + margins(&element.layout, axis))))
}

impl Grid {
    /// `widest` is the room that the widest row takes.
    pub(super) fn new(ui: &Ui, id: ElementId, widest: f32) -> Result<Self, Error> {
        let (element, frame) = (ui.element(id)?, ui.inner_rect(id)?);
        let layout = &element.layout;
        let axis = usize::from(layout.flow != Flow::Row || layout.wrap);
        let wraps = layout.flow == Flow::Row && layout.wrap;
        let has_columns = wraps || layout.flow == Flow::Grid;
        let gaps = [layout.gap, layout.line_gap.filter(|_| has_columns).unwrap_or(layout.gap)];
        let across = frame.size[1 - axis] + gaps[1 - axis];
        let (per_line, pitch) = if wraps {
            let pitch = (widest + gaps[0]).max(1.0);
            (if widest > 0.0 { ((across + 0.01) / pitch) as usize } else { 1 }.max(1), pitch)
        } else {
            let per_line = if has_columns { layout.columns.count().max(1) } else { 1 };
            (per_line, across / per_line as f32)
        };
        let count = if element.children.is_empty() { 0 } else { ui.items(id).len() };
        Ok(Self { count, axis, per_line, frame, gaps, pitch, wraps })
    }

    pub(super) fn lines(&self) -> usize {
        self.count.div_ceil(self.per_line)
    }

    /// The gap between lines.
    pub(super) fn gap(&self) -> f64 {
        self.gaps[self.axis].into()
    }

    /// The length of the view.
    pub(super) fn view(&self) -> f64 {
        self.frame.size[self.axis].into()
    }

    /// The items of some lines, and of one more at each end for the focus to move to.
    pub(super) fn around(&self, lines: Range<usize>) -> Range<usize> {
        let item = |line: usize| line.saturating_mul(self.per_line).min(self.count);
        item(lines.start.saturating_sub(1))..item(lines.end.saturating_add(1))
    }

    /// Puts the row of an item at this distance along the list, in the terms of layout.
    pub(super) fn put(&self, ui: &mut Ui, row: ElementId, index: usize, along: f32) -> Result<(), Error> {
        let (axis, across) = (self.axis, 1 - self.axis);
        let Some(layout) = ui.pattern_of(row).map(|pattern| &pattern.layout) else { return Ok(()) };
        let (lengths, cell) = ([layout.width, layout.height], self.pitch - self.gaps[across]);
        let (mut origin, mut size) = (self.frame.origin, [None; 2]);
        origin[axis] += along;
        origin[across] += (index % self.per_line) as f32 * self.pitch;
        // Layout would take a percentage of the list with its padding.
        for (side, length) in lengths.into_iter().enumerate() {
            if let Length::Percent(percent) = length {
                size[side] = Some(self.frame.size[side] * percent / 100.0);
            }
        }
        if lengths[axis] == Length::Fill {
            size[axis] = Some((self.frame.size[axis] - margins(layout, axis)).max(0.0));
        }
        match layout.align_self {
            Some(align) if lengths[across] != Length::Fill => {
                let spare = cell - ui.local_rect(row)?.size[across] - margins(layout, across);
                origin[across] += spare
                    * match align {
                        Align::Center => 0.5,
                        Align::End => 1.0,
                        _ => 0.0,
                    };
            }
            _ if self.wraps || matches!(lengths[across], Length::Pixels(_)) => {}
            _ => size[across] = Some((cell - margins(layout, across)).max(0.0)),
        }
        ui.put(row, origin, size)
    }
}
