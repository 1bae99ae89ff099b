//! Buttons, segments and check boxes.

use egui::{Align2, Color32, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::{Icon, control, icon, text_in};
use crate::theme::{self, Palette};

pub fn icon_button(ui: &mut Ui, icon: Icon, tooltip: &str, is_on: bool) -> Response {
    let response = ui.allocate_response(vec2(theme::ROW, theme::ROW), Sense::CLICK);
    let palette = Palette::of(ui);
    let (fill, ink) = match (is_on, response.hovered()) {
        (true, _) => (palette.accent, Color32::WHITE),
        (false, true) => (palette.hover, palette.text),
        (false, false) => (Color32::TRANSPARENT, palette.weak),
    };
    ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    icon.paint(ui.painter(), response.rect.center(), ink);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, tooltip));
    response.on_hover_text(tooltip)
}

/// A switch with its name beside its icon.
pub fn labelled_button(ui: &mut Ui, icon: Icon, label: &str, is_on: bool) -> Response {
    let (palette, text) =
        (Palette::of(ui), ui.painter().layout_no_wrap(label.into(), theme::body(), Color32::PLACEHOLDER));
    let response = ui.allocate_response(vec2(text.size().x + 36.0, theme::ROW), Sense::CLICK);
    let (fill, ink) = match (is_on, response.hovered()) {
        (true, _) => (palette.selected, palette.text),
        (false, true) => (palette.hover, palette.text),
        (false, false) => (Color32::TRANSPARENT, palette.weak),
    };
    ui.painter().rect_filled(response.rect, theme::RADIUS, fill);
    icon.paint(ui.painter(), response.rect.left_center() + vec2(15.0, 0.0), ink);
    ui.painter().galley(response.rect.left_center() + vec2(28.0, -text.size().y / 2.0), text, ink);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, label));
    response
}

pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let text = egui::RichText::new(label).font(theme::strong(12.5)).color(Color32::WHITE);
    let response =
        ui.add(egui::Button::new(text).fill(Palette::of(ui).accent).min_size(vec2(72.0, theme::ROW)));
    if response.hovered() {
        ui.painter().rect_filled(response.rect, theme::RADIUS, Color32::from_white_alpha(20));
    }
    response
}

pub fn wide_button(ui: &mut Ui, label: &str) -> Response {
    ui.add_sized(vec2(ui.available_width(), theme::ROW), egui::Button::new(label).truncate())
}

/// What a segment shows.
#[derive(Clone, Copy)]
pub enum Face {
    Text(&'static str),
    /// With its tooltip.
    Icon(Icon, &'static str),
}

/// A few choices side by side.
pub fn segments<T: Clone + PartialEq>(ui: &mut Ui, current: Option<&T>, choices: &[(T, Face)]) -> Option<T> {
    let (whole, palette) = (control(ui, Sense::hover()), Palette::of(ui));
    ui.painter().rect_filled(whole.rect, theme::RADIUS, palette.field);
    let size = vec2(whole.rect.width() / choices.len() as f32, whole.rect.height());
    let mut chosen = None;
    for (index, (value, face)) in choices.iter().enumerate() {
        let rect = Rect::from_min_size(whole.rect.min + vec2(size.x * index as f32, 0.0), size);
        let (response, is_current) =
            (ui.interact(rect, whole.id.with(index), Sense::CLICK), current == Some(value));
        if is_current {
            ui.painter().rect_filled(rect.shrink(2.0), theme::RADIUS - 1, palette.selected);
        }
        let ink = if is_current || response.hovered() { palette.text } else { palette.weak };
        let (Face::Text(label) | Face::Icon(_, label)) = *face;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), is_current, label));
        chosen = chosen.or((response.clicked() && !is_current).then(|| value.clone()));
        match face {
            Face::Text(_) => {
                _ = ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, theme::body(), ink)
            }
            Face::Icon(icon, _) => {
                icon.paint(ui.painter(), rect.center(), ink);
                response.on_hover_text(label);
            }
        }
    }
    chosen
}

pub fn check(ui: &mut Ui, label: &str, is_on: bool) -> Option<bool> {
    let (response, palette) = (control(ui, Sense::click()), Palette::of(ui));
    paint_focus(ui, &response);
    let mark = Rect::from_center_size(response.rect.left_center() + vec2(8.0, 0.0), vec2(16.0, 16.0));
    let fill = if is_on {
        palette.accent
    } else if response.hovered() {
        palette.hover
    } else {
        palette.field
    };
    let edge = if is_on { fill } else { palette.weak.gamma_multiply(0.4) };
    ui.painter().rect(mark, 4, fill, (1.0, edge), egui::StrokeKind::Inside);
    if is_on {
        icon::CHECK.paint(ui.painter(), mark.center(), Color32::WHITE);
    }
    text_in(ui.painter(), response.rect.with_min_x(mark.right() + 6.0), label, theme::body(), palette.text);
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), is_on, label));
    response.clicked().then_some(!is_on)
}

/// Shows where the keyboard is.
fn paint_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            theme::RADIUS,
            (1.0, Palette::of(ui).accent),
            egui::StrokeKind::Inside,
        );
    }
}
