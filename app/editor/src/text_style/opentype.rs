//! A variable font's axes, and OpenType features.

use egui::Ui;
use quoin_text::internal::chain_faces;

use super::{bare, chain, look};
use crate::{
    form::{Form, section},
    theme,
    widgets::{self, Chip, Number, icon},
};

/// Features that are a designer's choice, and whether shaping applies each unless told not to.
const FEATURES: &[(&str, &str, bool)] = &[
    ("kern", "Kerning", true),
    ("liga", "Ligatures", true),
    ("clig", "Contextual ligatures", true),
    ("calt", "Contextual alternates", true),
    ("dlig", "Discretionary ligatures", false),
    ("hlig", "Historical ligatures", false),
    ("hist", "Historical forms", false),
    ("smcp", "Small capitals", false),
    ("c2sc", "Capitals to small capitals", false),
    ("case", "Case-sensitive forms", false),
    ("cpsp", "Capital spacing", false),
    ("titl", "Titling", false),
    ("swsh", "Swashes", false),
    ("salt", "Alternates", false),
    ("tnum", "Tabular figures, for scores and timers", false),
    ("pnum", "Proportional figures", false),
    ("lnum", "Lining figures", false),
    ("onum", "Old-style figures", false),
    ("zero", "Slashed zero", false),
    ("frac", "Fractions", false),
    ("ordn", "Ordinals", false),
    ("sups", "Superscripts", false),
    ("subs", "Subscripts", false),
    ("palt", "Proportional CJK spacing", false),
    ("halt", "Half-width CJK punctuation", false),
    ("hwid", "Half widths", false),
    ("fwid", "Full widths", false),
];

pub fn variations(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let look = look(form.document, form.first);
    let Some(chain) =
        chain(form.document, &look).filter(|chain| !chain_faces(chain)[0].info().axes.is_empty())
    else {
        return false;
    };
    section(ui, "Axes", |ui| {
        if !form.first.font.axes.is_empty()
            && widgets::icon_button(ui, icon::RESET, "Reset to the style's values", false).clicked()
        {
            form.set("font.axes", serde_json::json!({}));
        }
    });
    for axis in &chain_faces(&chain)[0].info().axes {
        let (range, step) = (axis.min..=axis.max, if axis.max - axis.min > 20.0 { 1.0 } else { 0.1 });
        let [mut cell] = widgets::row(ui, &axis.name);
        let (mut track, mut field) = widgets::split(&mut cell, 52.0);
        let dragged = widgets::slider(&mut track, &axis.name, axis.value, range.clone(), step);
        if let Some(value) =
            Number::new("").range(range).step(step).show(&mut field, Some(axis.value)).or(dragged)
        {
            let mut axes = look.axes.cloned().unwrap_or_default();
            axes.insert(axis.tag.clone(), (value * 1000.0).round() / 1000.0);
            form.set("font.axes", axes);
        }
    }
    true
}

/// What a feature is called, and whether it is on by default, if it is one to choose.
fn describe(tag: &str) -> Option<(String, bool)> {
    let numbered = |start: &str, name: &str| {
        Some((format!("{name} {}", tag.strip_prefix(start)?.parse::<u8>().ok()?), false))
    };
    let listed = FEATURES
        .iter()
        .find(|(known, ..)| *known == tag)
        .map(|(_, name, is_on)| ((*name).to_owned(), *is_on));
    listed.or_else(|| numbered("ss", "Stylistic set")).or_else(|| numbered("cv", "Character variant"))
}

/// It starts folded, since a font may have dozens.
pub fn features(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let bare = bare(form.first);
    let (own, inherits) = (look(form.document, form.first), look(form.document, &bare).features.is_some());
    let tags = chain(form.document, &own).map(|chain| chain_faces(&chain)[0].features()).unwrap_or_default();
    let offered: Vec<_> = tags.iter().filter_map(|tag| Some((tag, describe(tag)?))).collect();
    if offered.is_empty() {
        return false;
    }
    let (id, mut features) = (egui::Id::unique("features"), own.features.cloned().unwrap_or_default());
    let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let heading = egui::Rect::from_min_size(
        ui.cursor().min,
        egui::vec2(ui.available_width(), theme::BAR - theme::TIGHT),
    );
    let is_clicked = ui.interact(heading, ui.scope_id().with("heading"), egui::Sense::CLICK).clicked();
    section(ui, "Features", |ui| {
        let (icon, tooltip) =
            if is_open { (icon::DOWN, "Hide features") } else { (icon::RIGHT, "Show features") };
        if widgets::icon_button(ui, icon, tooltip, false).clicked() || is_clicked {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
        }
        ui.weak(if features.is_empty() { String::new() } else { format!("{} changed ", features.len()) });
    });
    let chips: Vec<_> = offered
        .iter()
        .map(|(tag, (name, is_default))| Chip {
            label: tag,
            tooltip: Some(name.clone()),
            is_on: features.get(*tag).map_or(*is_default, |value| *value > 0),
        })
        .collect();
    if let Some(index) = is_open.then(|| widgets::chips(ui, &chips)).flatten() {
        let ((tag, (_, is_default)), is_on) = (&offered[index], !chips[index].is_on);
        // An empty list would bring the inherited one back.
        _ = if is_on == *is_default && !inherits {
            features.remove(*tag)
        } else {
            features.insert((*tag).clone(), is_on.into())
        };
        form.set("font.features", features);
    }
    is_open
}
