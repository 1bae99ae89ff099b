//! Small switches that flow over as many lines as they need.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use super::inset;
use crate::theme::{self, Palette};

pub struct Chip<'a> {
    pub label: &'a str,
    pub tooltip: Option<String>,
    pub is_on: bool,
}

/// Returns the index of the one that was clicked.
pub fn chips(ui: &mut Ui, chips: &[Chip<'_>]) -> Option<usize> {
    let flow = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = vec2(theme::TIGHT, theme::TIGHT);
        (0..chips.len()).filter(|index| chip(ui, &chips[*index])).last()
    };
    inset(ui, |ui| {
        ui.spacing_mut().interact_size.y = theme::ROW - theme::TIGHT;
        ui.horizontal_wrapped(flow).inner
    })
}

fn chip(ui: &mut Ui, chip: &Chip<'_>) -> bool {
    let palette = Palette::of(ui);
    let ink = if chip.is_on { palette.text } else { palette.weak };
    let label = ui.painter().layout_no_wrap(chip.label.into(), theme::small(), ink);
    let response = ui
        .allocate_response(vec2(label.size().x + 2.0 * theme::GAP, theme::ROW - theme::TIGHT), Sense::CLICK);
    let fill = match (chip.is_on, response.hovered()) {
        (true, _) => palette.selected,
        (false, true) => palette.hover,
        (false, false) => palette.field,
    };
    ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    ui.painter().galley(response.rect.center() - label.size() / 2.0, label, ink);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), chip.is_on, chip.label));
    chip.tooltip.iter().fold(response, |response, tooltip| response.on_hover_text(tooltip)).clicked()
}
