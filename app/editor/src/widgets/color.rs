//! A colour: a swatch that opens a picker, and its hex code.

use egui::{
    Color32, Popup, PopupCloseBehavior, Rect, RectAlign, Sense, Ui,
    ecolor::{Hsva, HsvaGamma},
    vec2,
};
use quoin_formats::Color;

use super::{Entry, Number, Swatch, checkerboard, eyedropper, icon, icon_button, labelled, split, swatches};
use crate::theme::{self, Palette};

/// With no colour it shows `hint`. Clearing the code gives `Some(None)`.
pub fn color(ui: &mut Ui, value: Option<Color>, hint: &str) -> Option<Option<Color>> {
    color_or_token(ui, value, hint).map(|new| new.map(|swatch| swatch.color))
}

/// The same for a field that can follow a token.
pub fn color_or_token(ui: &mut Ui, value: Option<Color>, hint: &str) -> Option<Option<Swatch>> {
    let code = value.map(|color| color.to_string()[1..].to_uppercase()).unwrap_or_default();
    let entry = Entry { margins: [theme::ROW + 2.0, 0.0], ..Entry::new(&code, hint) }.show(ui);
    let swatch =
        Rect::from_center_size(entry.rect.left_center() + vec2(theme::ROW / 2.0, 0.0), vec2(16.0, 16.0));
    checkerboard(ui.painter(), swatch, 4.0);
    let fill = paint(value.unwrap_or_default());
    ui.painter().rect(
        swatch,
        1,
        fill,
        (1.0, Palette::of(ui).weak.gamma_multiply(0.4)),
        egui::StrokeKind::Outside,
    );

    let picked = color_well(
        ui,
        &ui.interact(swatch.expand(4.0), entry.response.id.with("swatch"), Sense::CLICK),
        value,
    );
    picked.map(Some).or_else(|| match entry.committed?.trim() {
        "" => Some(None),
        typed => parse(typed).map(|color| Some(color.into())),
    })
}

/// Opens the picker from a button, and returns what was picked.
pub fn color_well(ui: &Ui, button: &egui::Response, value: Option<Color>) -> Option<Swatch> {
    button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ColorWell, ui.is_enabled(), "Colour picker"));
    let is_in_right_panel = button.rect.left() > ui.content_rect().right() - 300.0;
    let popup = Popup::from_toggle_button_response(button)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .align(if is_in_right_panel { RectAlign::LEFT_START } else { RectAlign::BOTTOM_START })
        .gap(if is_in_right_panel { 110.0 } else { theme::GAP });
    let shown = popup.show(|ui| {
        let mixed = pick(ui, button.id, value.unwrap_or(Color::WHITE));
        swatches::show(ui).or(mixed.map(Swatch::from))
    });
    // What is under the pointer is opaque, and the field keeps its own alpha unless that would hide it.
    let alpha = value.map(|color| color.0[3]).filter(|alpha| *alpha > 0).unwrap_or(u8::MAX);
    let dropped = eyedropper::take(ui, button.id)
        .map(|Color([red, green, blue, _])| Color([red, green, blue, alpha]).into());
    shown.and_then(|shown| shown.inner).or(dropped).inspect(|swatch| swatches::note_picked(ui, swatch.color))
}

fn pick(ui: &mut Ui, id: egui::Id, color: Color) -> Option<Color> {
    // Grey has no hue to be read back from it, so the picker keeps its own.
    let kept = ui.data(|data| data.get_temp::<HsvaGamma>(id)).filter(|kept| to_color(*kept) == color);
    let mut now = kept.unwrap_or_else(|| Hsva::from_srgba_unmultiplied(color.0).into());
    let (opaque, pure) = (HsvaGamma { a: 1.0, ..now }, HsvaGamma { h: 0.0, s: 1.0, v: 1.0, a: 1.0 });
    ui.spacing_mut().item_spacing.y = theme::GAP;
    let shade = plane(ui, 150.0, [now.s, 1.0 - now.v], |[s, y]| HsvaGamma { s, v: 1.0 - y, ..opaque });
    let hue = plane(ui, 14.0, [now.h, 0.5], |[h, _]| HsvaGamma { h, ..pure });
    let alpha = plane(ui, 14.0, [now.a, 0.5], |[a, _]| HsvaGamma { a, ..opaque });
    shade.iter().for_each(|[x, y]| (now.s, now.v) = (*x, 1.0 - y));
    hue.iter().for_each(|[x, _]| now.h = *x);
    alpha.iter().for_each(|[x, _]| now.a = *x);
    ui.data_mut(|data| data.insert_temp(id, now));
    let (row, _) = ui.allocate_exact_size(vec2(220.0, theme::ROW), Sense::hover());
    let (mut fields, mut dropper) = split(
        &mut labelled(ui.new_child(egui::UiBuilder::new().max_rect(row)), "Picked colour".into()),
        theme::ROW,
    );
    let (mut code, mut opacity) = split(&mut fields, 84.0);
    if icon_button(&mut dropper, icon::EYEDROPPER, "Eyedropper", false).clicked() {
        eyedropper::start(ui, id);
        ui.close();
    }
    let (hex, [red, green, blue, own]) = (color.to_string()[1..7].to_uppercase(), color.0);
    let typed = Entry::new(&hex, "Hex").show(&mut code).committed.and_then(|typed| {
        let has_alpha = [4, 8].contains(&typed.trim().trim_start_matches('#').len());
        parse(typed.trim()).map(|Color([red, green, blue, alpha])| {
            Color([red, green, blue, if has_alpha { alpha } else { own }])
        })
    });
    let percent = Number::new("A")
        .range(0.0..=100.0)
        .unit("%")
        .show(&mut opacity, Some((f32::from(own) / 2.55).round()));
    let faded = percent.map(|percent| Color([red, green, blue, (percent * 2.55).round() as u8]));
    shade.or(hue).or(alpha).map(|_| to_color(now)).or(typed).or(faded)
}

fn to_color(color: HsvaGamma) -> Color {
    Color(Hsva::from(color).to_srgba_unmultiplied())
}

/// A field of colours with a ring at `at`. Places run from 0 to 1, and it returns the one under a press.
fn plane(
    ui: &mut Ui,
    height: f32,
    at: [f32; 2],
    color_at: impl Fn([f32; 2]) -> HsvaGamma,
) -> Option<[f32; 2]> {
    const STEPS: u32 = 24;
    let (rect, response) = ui.allocate_exact_size(vec2(220.0, height), Sense::CLICK | Sense::DRAG);
    let mut mesh = egui::Mesh::default();
    for (row, column) in (0..=STEPS).flat_map(|row| (0..=STEPS).map(move |column| (row, column))) {
        let place = [column, row].map(|step| step as f32 / STEPS as f32);
        mesh.colored_vertex(rect.lerp_inside(place), paint(to_color(color_at(place))));
        if row > 0 && column > 0 {
            let (corner, above) = (row * (STEPS + 1) + column, (row - 1) * (STEPS + 1) + column);
            mesh.indices.extend([above - 1, above, corner, above - 1, corner, corner - 1]);
        }
    }
    checkerboard(ui.painter(), rect, 7.0);
    ui.painter().add(mesh);
    ui.painter().circle_stroke(rect.lerp_inside(at), 6.5, (1.0, Color32::BLACK));
    ui.painter().circle_stroke(rect.lerp_inside(at), 5.0, (2.0, Color32::WHITE));
    response.interact_pointer_pos().map(|pointer| ((rect.clamp(pointer) - rect.min) / rect.size()).into())
}

pub fn paint(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// As in files, but the `#` may be left out, and three digits stand for six.
fn parse(typed: &str) -> Option<Color> {
    let digits = typed.trim_start_matches('#');
    let copies = if digits.len() <= 4 { 2 } else { 1 };
    let long = digits.chars().flat_map(|digit| std::iter::repeat_n(digit, copies));
    std::iter::once('#').chain(long).collect::<String>().parse().ok()
}
