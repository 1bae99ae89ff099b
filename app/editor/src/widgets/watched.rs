//! A scrolling panel of rows that keeps the row under the pointer in its place, and marks those that a search finds.

use egui::{Id, Rect, Ui};

use super::matches;
use crate::theme::{self, Palette};

/// What the rows of the panel that is being drawn are asked, and what they answer.
#[derive(Clone, Default)]
struct Watch {
    words: String,
    pointer_y: Option<f32>,
    anchor: Option<Id>,
    /// Where the anchor is now, and the last row that starts above the pointer.
    anchor_top: Option<f32>,
    hovered: Option<(Id, f32)>,
}

fn id() -> Id {
    Id::unique("watched rows")
}

/// Rows and headings call it with their label.
pub(super) fn note(ui: &Ui, label: &str, rect: Rect) {
    if label.is_empty() {
        return;
    }
    let row = ui.scope_id().with(label);
    let is_found = ui.data_mut(|data| {
        let watch = data.get_temp_mut_or_default::<Option<Watch>>(id()).as_mut()?;
        if watch.anchor == Some(row) {
            watch.anchor_top.get_or_insert(rect.top());
        }
        if watch.pointer_y.is_some_and(|y| rect.top() <= y)
            && watch.hovered.is_none_or(|(last, _)| last != row)
        {
            watch.hovered = Some((row, rect.top()));
        }
        Some(!watch.words.is_empty() && watch.words.split_whitespace().any(|word| matches(word, label)))
    });
    if is_found == Some(true) {
        ui.painter().rect_filled(
            rect.shrink2(egui::vec2(theme::TIGHT, -1.0)),
            theme::RADIUS,
            Palette::of(ui).selected,
        );
    }
}

#[derive(Default)]
pub struct SteadyScroll {
    /// The row under the pointer, and how far down the contents it was.
    anchor: Option<(Id, f32)>,
    /// Empty room at the top, in place of rows that have gone from above the pointer.
    slack: f32,
    offset: Option<f32>,
}

impl SteadyScroll {
    pub fn scroll_to_top(&mut self) {
        *self = Self { offset: Some(0.0), ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, words: &str, contents: impl FnOnce(&mut Ui)) {
        let room = ui.available_rect_before_wrap();
        let is_held = self.anchor.is_some()
            && (ui.input(|input| input.pointer.any_down()) || egui::Popup::is_any_open(ui));
        let pointer = ui.pointer_latest_pos().filter(|pointer| room.contains(*pointer));
        if pointer.is_none() && !is_held {
            (self.anchor, self.slack) = (None, 0.0);
        }
        let (pointer_y, anchor) = (pointer.map(|pointer| pointer.y), self.anchor.map(|(row, _)| row));
        let watch = Watch { words: words.trim().to_owned(), pointer_y, anchor, ..Watch::default() };
        ui.data_mut(|data| data.insert_temp(id(), Some(watch)));
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(offset) = self.offset.take() {
            area = area.vertical_scroll_offset(offset);
        }
        let shown = area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(self.slack);
            let top = ui.cursor().top();
            contents(ui);
            // Without room to scroll into, rows that go from the end would pull the others down.
            ui.add_space(room.height() / 2.0);
            top
        });
        let watch = ui
            .data_mut(|data| data.get_temp_mut_or_default::<Option<Watch>>(id()).take())
            .unwrap_or_default();
        let top = shown.inner;
        match self.anchor.as_mut().zip(watch.anchor_top) {
            Some(((_, was), now)) if (now - top - *was).abs() > 0.5 => {
                let offset = shown.state.clamped_offset().y + now - top - std::mem::replace(was, now - top);
                self.slack += (-offset).max(0.0);
                self.offset = Some(offset.max(0.0));
                ui.request_discard("rows came or went above the pointer");
                ui.request_repaint();
            }
            Some(_) if is_held => {}
            _ => self.anchor = watch.hovered.map(|(row, row_top)| (row, row_top - top)),
        }
    }
}
