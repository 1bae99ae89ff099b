//! Panels, headings, and the rows and cells that controls are put in.

use egui::{Align, Layout, Rect, Response, Sense, Ui, UiBuilder, vec2};

use super::{text_in, watched};
use crate::theme::{self, Palette};

const LABEL_WIDTH: f32 = 88.0;

pub fn panel(ui: &mut Ui, panel: egui::Panel, contents: impl FnOnce(&mut Ui)) {
    panel.frame(egui::Frame::NONE.fill(Palette::of(ui).panel)).show(ui, |ui| {
        ui.take_available_space();
        contents(ui);
    });
}

/// A title, with buttons at its right.
pub fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), theme::BAR - theme::TIGHT), Sense::hover());
    watched::note(ui, title, rect);
    let inner = rect.with_min_x(rect.left() + theme::MARGIN).with_max_x(rect.right() - theme::GAP);
    let mut right = ui.new_child(
        UiBuilder::new().id_salt(title).max_rect(inner).layout(Layout::right_to_left(Align::Center)),
    );
    right.spacing_mut().item_spacing.x = 0.0;
    buttons(&mut right);
    let room = inner.with_max_x(right.min_rect().left());
    text_in(ui.painter(), room, title, theme::strong(12.5), Palette::of(ui).text);
}

/// A line across the panel.
pub fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
    ui.painter().rect_filled(rect, 0, Palette::of(ui).line);
}

/// Indents by the panel's margin.
pub fn inset<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    egui::Frame::NONE.inner_margin(vec2(theme::MARGIN, 0.0)).show(ui, contents).inner
}

/// A part of a panel of properties. `contents` returns whether it has rows, which get a margin below.
pub fn rows(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> bool) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let has_rows = ui.push_id(name, |ui| {
        ui.spacing_mut().item_spacing.y = theme::TIGHT;
        contents(ui)
    });
    ui.add_space(if has_rows.inner { theme::MARGIN } else { 0.0 });
}

/// A property's label, and `N` cells of equal width that line up with those of other rows.
pub fn row<const N: usize>(ui: &mut Ui, label: &str) -> [Ui; N] {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    watched::note(ui, label, rect);
    let rect = rect.shrink2(vec2(theme::MARGIN, 0.0));
    let (name, cells) = rect.split_left_right_at_x(rect.left() + LABEL_WIDTH);
    text_in(ui.painter(), name.with_max_x(name.right() - 2.0), label, theme::body(), Palette::of(ui).weak);
    let step = (cells.width() + theme::TIGHT) / N as f32;
    std::array::from_fn(|index| {
        let [left, next] = [index, index + 1].map(|index| (cells.left() + step * index as f32).round());
        let cell = Rect::from_x_y_ranges(left..=next - theme::TIGHT, cells.y_range());
        let cell = ui.new_child(UiBuilder::new().id_salt((response.id, index)).max_rect(cell));
        if index == 0 {
            // A number with no label of its own is scrubbed by the row's.
            ui.data_mut(|data| data.insert_temp(cell.scope_id(), name));
        }
        labelled(cell, label.to_owned())
    })
}

/// Gives the controls in a cell a name for screen readers.
pub fn labelled(cell: Ui, label: String) -> Ui {
    cell.data_mut(|data| data.insert_temp(cell.scope_id(), Label(label)));
    cell
}

#[derive(Clone)]
struct Label(String);

pub fn label_of(cell: &Ui) -> String {
    cell.data(|data| data.get_temp::<Label>(cell.scope_id())).map(|label| label.0).unwrap_or_default()
}

/// A row across a panel, with no label.
pub fn full_row(ui: &mut Ui, name: &str) -> Ui {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    labelled(
        ui.new_child(UiBuilder::new().id_salt(response.id).max_rect(rect.shrink2(vec2(theme::MARGIN, 0.0)))),
        name.to_owned(),
    )
}

/// Cuts `width` off the right of a cell.
pub fn split(cell: &mut Ui, width: f32) -> (Ui, Ui) {
    let (left, right) = cell.max_rect().split_left_right_at_x(cell.max_rect().right() - width);
    let label = label_of(cell);
    let mut part =
        |name, rect| labelled(cell.new_child(UiBuilder::new().id_salt(name).max_rect(rect)), label.clone());
    (part("left", left.with_max_x(left.right() - theme::TIGHT)), part("right", right))
}

/// Takes a row's height and the whole width.
pub(super) fn control(ui: &mut Ui, sense: Sense) -> Response {
    ui.allocate_response(vec2(ui.available_width(), theme::ROW), sense)
}

pub fn style_menu(ui: &mut Ui) {
    ui.set_min_width(200.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding) =
        (vec2(theme::GAP, 0.0), vec2(theme::MARGIN + theme::GAP, theme::TIGHT));
}
