//! Words and figures that are only read.

use egui::{Align, Align2, Color32, Layout, Rect, Response, Sense, Ui, UiBuilder, vec2};

use super::{inset, meter, row, text_in};
use crate::theme::{self, Palette};

/// Quiet words at the right of a heading.
pub fn aside(ui: &mut Ui, text: &str) {
    ui.add_space(theme::TIGHT);
    ui.weak(text);
}

/// A value that is only read.
pub fn fact(ui: &mut Ui, label: &str, value: &str) {
    let [cell] = row(ui, label);
    text_in(cell.painter(), cell.max_rect(), value, theme::body(), Palette::of(ui).text);
}

/// Gives a cell a tooltip.
pub fn explain(cell: &Ui, text: &str) {
    cell.interact(cell.max_rect(), cell.scope_id().with("tooltip"), egui::Sense::hover()).on_hover_text(text);
}

/// Quiet words across the panel.
pub fn note(ui: &mut Ui, text: impl Into<String>) {
    inset(ui, |ui| ui.weak(text.into()));
}

pub fn progress(ui: &mut Ui, progress: &quoin_bake::Progress) {
    let (rect, _) = ui.allocate_exact_size(vec2(140.0, theme::TIGHT), Sense::hover());
    meter(ui.painter(), rect, progress.fraction(), Palette::of(ui).accent);
    ui.request_repaint_after_secs(0.05);
}

/// Says, in the middle of an empty place, what would fill it.
pub fn empty_state(ui: &mut Ui, title: &str, help: &str, button: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let rect =
        Rect::from_center_size(room.center(), vec2((room.width() - 2.0 * theme::MARGIN).min(380.0), 110.0));
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(title).max_rect(rect).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = theme::GAP;
    ui.heading(title);
    ui.weak(help);
    button(&mut ui);
}

/// A label, perhaps after a colour, and a value at the right.
pub fn figure(ui: &mut Ui, key: Option<Color32>, label: &str, value: impl ToString) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW), Sense::hover());
    let (palette, mut rect) = (Palette::of(ui), rect.shrink2(vec2(theme::MARGIN, 0.0)));
    if let Some(color) = key {
        ui.painter().rect_filled(
            Rect::from_center_size(rect.left_center() + vec2(5.0, 0.0), vec2(10.0, 10.0)),
            2,
            color,
        );
        rect.min.x += 18.0;
    }
    let value =
        ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, value, theme::body(), palette.text);
    text_in(ui.painter(), rect.with_max_x(value.left() - theme::GAP), label, theme::body(), palette.weak);
    response
}

/// A colour and what it stands for, in a row that runs from the right.
pub fn swatch(ui: &mut Ui, color: Color32, meaning: String) {
    ui.label(meaning);
    ui.add_space(theme::TIGHT);
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, color);
    ui.add_space(theme::MARGIN);
}
