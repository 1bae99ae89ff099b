//! A colour: a swatch that opens a picker, and its hex code.

use egui::{
    Color32, Popup, PopupCloseBehavior, Rect, RectAlign, Sense, Ui, color_picker, ecolor::Hsva, vec2,
};
use quoin_formats::Color;

use super::{Entry, checkerboard};
use crate::editor::theme::{self, Palette};

/// With no colour it shows `hint`. Clearing the code gives `Some(None)`.
pub fn color(ui: &mut Ui, value: Option<Color>, hint: &str) -> Option<Option<Color>> {
    let code = value.map(|color| color.to_string()[1..].to_uppercase()).unwrap_or_default();
    let entry = Entry { margins: [theme::ROW + 2.0, 0.0], ..Entry::new(&code, hint) }.show(ui);
    let swatch =
        Rect::from_center_size(entry.rect.left_center() + vec2(theme::ROW / 2.0, 0.0), vec2(16.0, 16.0));
    checkerboard(ui.painter(), swatch, 4.0);
    let [red, green, blue, alpha] = value.unwrap_or_default().0;
    let fill = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
    ui.painter().rect(
        swatch,
        1,
        fill,
        (1.0, Palette::of(ui).weak.gamma_multiply(0.4)),
        egui::StrokeKind::Outside,
    );

    let button = ui.interact(swatch.expand(4.0), entry.response.id.with("swatch"), Sense::CLICK);
    let popup = Popup::from_toggle_button_response(&button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .align(RectAlign::LEFT_START)
        .gap(90.0);
    let picked =
        popup.show(|ui| pick(ui, button.id, value.unwrap_or(Color::WHITE))).and_then(|shown| shown.inner);
    picked.map(Some).or_else(|| match entry.committed?.trim() {
        "" => Some(None),
        typed => parse(typed).map(Some),
    })
}

fn pick(ui: &mut Ui, id: egui::Id, color: Color) -> Option<Color> {
    // Grey has no hue to be read back from it, so the picker keeps its own.
    let kept =
        ui.data(|data| data.get_temp::<Hsva>(id)).filter(|kept| kept.to_srgba_unmultiplied() == color.0);
    let mut hsva = kept.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(color.0));
    ui.spacing_mut().slider_width = 260.0;
    ui.spacing_mut().interact_size.y = 18.0;
    let changed = color_picker::color_picker_hsva_2d(ui, &mut hsva, color_picker::Alpha::OnlyBlend);
    ui.data_mut(|data| data.insert_temp(id, hsva));
    changed.then(|| Color(hsva.to_srgba_unmultiplied()))
}

/// As in files, but the `#` may be left out, and three digits stand for six.
fn parse(typed: &str) -> Option<Color> {
    let digits = typed.trim_start_matches('#');
    let copies = if digits.len() <= 4 { 2 } else { 1 };
    let long = digits.chars().flat_map(|digit| std::iter::repeat_n(digit, copies));
    std::iter::once('#').chain(long).collect::<String>().parse().ok()
}
