//! The bar under a text that is being edited, which styles the selected letters.

use std::ops::Range;

use egui::{Align2, Popup, Rect, RichText as Words, Ui, vec2};
use quoin_edit::{Document, rich_text::RichText};
use quoin_formats::{Color, internal::Tokens};

use crate::{
    theme::{self, Palette},
    widgets::{self, Number, Picker, icon},
};

const MORE_TAGS: [(&str, &str); 5] = [
    ("highlight", "Highlight"),
    ("sup", "Superscript"),
    ("sub", "Subscript"),
    ("caps", "Capitals"),
    ("smallcaps", "Small capitals"),
];

/// Changes the tags of some bytes of the plain text. Returns whether the pointer or a popup is busy with the bar.
pub fn show(
    ui: &Ui,
    around: Rect,
    stage: Rect,
    document: &Document,
    text: &mut RichText,
    bytes: &Range<usize>,
) -> bool {
    let area = egui::Area::new(egui::Id::unique("text bar")).order(egui::Order::Middle).constrain_to(stage);
    let bar = area.pivot(Align2::CENTER_TOP).fixed_pos(around.center_bottom() + vec2(0.0, theme::GAP)).show(
        ui,
        |ui| {
            egui::Frame::popup(ui.style()).inner_margin(theme::TIGHT).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 2.0;
                    if bytes.is_empty() {
                        ui.weak(" Select letters to style them ");
                    } else {
                        controls(ui, document, text, bytes);
                    }
                })
            })
        },
    );
    let is_pressed = ui.input(|input| {
        let pointer = &input.pointer;
        let at = pointer.press_origin().or(pointer.latest_pos().filter(|_| pointer.any_released()));
        at.is_some_and(|at| bar.response.rect.contains(at))
    });
    let has_focus = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    is_pressed
        || has_focus.is_some_and(|focused| focused.layer_id == bar.response.layer_id)
        || Popup::is_any_open(ui)
        || widgets::eyedropper::is_on(ui)
}

fn controls(ui: &mut Ui, document: &Document, text: &mut RichText, bytes: &Range<usize>) {
    let value_of = |text: &RichText, name| Some(text.shared_tag(bytes, name)?.split_once('=')?.1.to_owned());
    let toggle = |ui: &mut Ui, text: &mut RichText, tag: &str, face: Words, name: &str| {
        let is_on = text.shared_tag(bytes, tag).is_some();
        let button = ui.selectable_label(is_on, face).on_hover_text(name);
        button.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_on, name));
        match button.clicked() {
            true if is_on => text.remove_tags(bytes, |name| name == tag),
            true => text.add_tag(bytes, tag),
            false => {}
        }
    };
    toggle(ui, text, "b", Words::new("B").font(theme::strong(12.5)), "Bold");
    toggle(ui, text, "i", Words::new("I").italics(), "Italic");
    toggle(ui, text, "u", Words::new("U").underline(), "Underline");
    toggle(ui, text, "s", Words::new("S").strikethrough(), "Strikethrough");

    let tokens = Tokens::of(&document.project().manifest, document.engine.theme());
    let color = value_of(text, "color").and_then(|value| match value.strip_prefix('$') {
        Some(name) => widgets::color_of(&tokens.get(name).ok()?),
        None => value.parse::<Color>().ok(),
    });
    let well = ui.selectable_label(false, "A").on_hover_text("Text colour");
    well.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Colour of the letters"));
    let line = well.rect.shrink2(vec2(7.0, 0.0));
    ui.painter().hline(
        line.x_range(),
        line.bottom() - 4.0,
        (3.0, color.map_or(Palette::of(ui).weak, widgets::paint)),
    );
    if let Some(swatch) = widgets::color_well(ui, &well, color) {
        text.add_tag(bytes, &format!("color={}", swatch.spelled()));
    }

    let size = value_of(text, "size").and_then(|size| size.parse().ok());
    let number = Number::new("Size").range(1.0..=1024.0).absent("–", 24.0);
    match ui.allocate_ui(vec2(72.0, theme::ROW), |ui| number.show_optional(ui, size)).inner {
        Some(Some(size)) => text.add_tag(bytes, &format!("size={}", widgets::number_text(size))),
        Some(None) => text.remove_tags(bytes, |name| name == "size"),
        None => {}
    }

    let styles = &document.project().manifest.text_styles;
    if !styles.is_empty() {
        let current = value_of(text, "text");
        let shown = current.as_deref().unwrap_or("Text style");
        let picker = Picker {
            shown,
            name: "Text style of the letters",
            is_implied: current.is_none(),
            ..Picker::default()
        };
        let named = styles.keys().map(|name| (Some(name.clone()), name.clone()));
        let choices = || [(None, "None".to_owned())].into_iter().chain(named).collect();
        match ui
            .allocate_ui(vec2(104.0, theme::ROW), |ui| picker.show(ui, Some(&current), choices, |_, _, _| {}))
            .inner
        {
            Some(Some(name)) => text.add_tag(bytes, &format!("text={name}")),
            Some(None) => text.remove_tags(bytes, |name| name == "text"),
            None => {}
        }
    }
    toggle(ui, text, "wave", Words::new("Wave"), "Wave");
    toggle(ui, text, "shake", Words::new("Shake"), "Shake");
    Popup::menu(&widgets::icon_button(ui, icon::MORE, "More styles", false)).show(|ui| {
        widgets::style_menu(ui);
        for (tag, name) in MORE_TAGS {
            toggle(ui, text, tag, Words::new(name), name);
        }
    });
    if widgets::icon_button(ui, icon::RESET, "Clear formatting", false).clicked() {
        text.remove_tags(bytes, |name| name != "link");
    }
}
