//! Blending, groups, masks and sweeps, and what a game supplies: materials, textures and its own kinds' data.

use egui::Ui;
use quoin_formats::{
    Element,
    internal::{data_fields, number_value},
};
use serde_json::Value;

use crate::{
    command::{Command, Workspace},
    form::{Form, section},
    widgets::{self, Entry, Number},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Compositing", |_| {});
    let [mut blend, mut blur] = widgets::row(ui, "Blend");
    form.control(&mut blend, "blend", "");
    form.number(&mut blur, Number::new("Blur"), "blur");
    form.row(ui, "mask");
    sweep(ui, form);

    let [mut flatten, mut as_one] = widgets::row(ui, "Render");
    // A blur flattens too.
    let is_flat = form.shared(Element::is_group) == Some(true);
    match widgets::check(&mut flatten, "Flatten", is_flat) {
        Some(true) => form.set("group", true),
        Some(false) => form.set_many([("group", false.into()), ("blur", 0.into())]),
        None => {}
    }
    form.link(&mut flatten, "group", false);
    form.check(&mut as_one, "Virtual", "virtual");
    true
}

fn sweep(ui: &mut Ui, form: &mut Form<'_>) {
    let [mut amount, mut start] = widgets::row(ui, "Sweep");
    let number = Number::new("").range(-100.0..=100.0).unit("%").absent("None", 100.0);
    let new = match form.shared(|element| element.sweep.as_ref().map(|sweep| 100.0 * sweep.amount)) {
        Some(percent) => number.show_optional(&mut amount, percent),
        None => number.or_mixed().show_optional(&mut amount, None),
    };
    match new {
        Some(Some(percent)) => form.set("sweep.amount", number_value(percent / 100.0)),
        Some(None) => form.set("sweep", Value::Null),
        None => {}
    }
    form.link(&mut amount, "sweep.amount", true);
    if form.first.sweep.is_some() {
        form.number(&mut start, Number::new("From"), "sweep.start");
        form.control(&mut widgets::row::<1>(ui, "Sweep shape")[0], "sweep.shape", "");
    }
}

pub fn from_the_game(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "From the game", |_| {});
    form.row(ui, "texture");
    let [mut cell] = widgets::row(ui, "Material");
    let name = form.shared(|element| element.material.as_ref().map(|material| material.name.clone()));
    let hint = if name.is_some() { "None" } else { "Mixed" };
    if let Some(typed) = Entry::new(&name.flatten().unwrap_or_default(), hint).show(&mut cell).committed {
        match typed.trim() {
            "" => form.set("material", Value::Null),
            name => form.set("material.name", name),
        }
    }
    if form.first.material.is_some() {
        form.row(ui, "material.values");
    }
    for (name, value) in data_fields(&form.first.data) {
        widgets::fact(ui, name, &value);
    }
    true
}

/// The points of an ellipse, a polygon or a line are edited on the canvas.
pub fn points(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !Command::EditPoints.is_available(form.document, Workspace::Design) {
        return false;
    }
    section(ui, "Path", |_| {});
    let [mut edit, mut closed] = widgets::row(ui, "Points");
    form.actions
        .extend(widgets::wide_button(&mut edit, "Edit points").clicked().then_some(Command::EditPoints));
    if form.first.points.len() > 2
        && let Some(is_closed) = widgets::check(&mut closed, "Closed", form.first.kind() == "polygon")
    {
        // A line is drawn with its stroke alone.
        let stroke = form
            .those(|element| !is_closed && element.border.is_none())
            .set("border", super::look::first_border());
        form.actions.push(form.target().set("kind", if is_closed { "polygon" } else { "line" }).and(stroke));
    }
    true
}
