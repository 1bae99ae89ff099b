//! Blending, groups, masks and sweeps, and what a game supplies: materials, textures and its own kinds' data.

use egui::Ui;
use quoin_formats::{
    Element, SweepShape,
    internal::{data_fields, number_value},
};
use serde_json::{Value, json};

use crate::{
    command::{Command, Workspace},
    form::{Form, section},
    widgets::{self, Entry, Face, Number},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Compositing", |_| {});
    let [mut blend, mut blur] = widgets::row(ui, "Blend");
    form.control(&mut blend, "blend", "");
    form.number(&mut blur, Number::new("Blur"), "blur");
    form.row(ui, "mask");
    let [mut flatten, mut as_one] = widgets::row(ui, "Render");
    // A blur flattens too.
    let is_flat = form.shared(Element::is_group) == Some(true);
    match widgets::check(&mut flatten, "Isolate", is_flat) {
        Some(true) => form.set("group", true),
        Some(false) => form.set_many([("group", false.into()), ("blur", 0.into())]),
        None => {}
    }
    form.link(&mut flatten, "group", false);
    form.check(&mut as_one, "Virtual", "virtual");
    widgets::explain(
        &flatten,
        "Draws it and its children as one picture, which then fades and blends as a whole",
    );
    widgets::explain(&as_one, "Makes moving or fading a large panel cost the same however much it holds");
    true
}

/// Shows a share of an element, for orbs, bars and cooldowns.
pub fn sweep(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    section(ui, "Progress fill", |_| {});
    let shapes = [
        (None, Face::Text("Off")),
        (Some(SweepShape::Wedge), Face::Text("Radial")),
        (Some(SweepShape::Level), Face::Text("Linear")),
    ];
    let current = form.shared(|element| element.sweep.as_ref().map(|sweep| sweep.shape));
    match widgets::segments(&mut widgets::row::<1>(ui, "Fill method")[0], current.as_ref(), &shapes) {
        Some(None) => form.set("sweep", Value::Null),
        Some(Some(shape)) => form.set_each("sweep", |_, element| {
            let mut sweep = element.sweep.as_ref().map_or(json!({ "amount": 0.75 }), |sweep| json!(sweep));
            sweep["shape"] = json!(shape);
            Some(sweep)
        }),
        None => {}
    }
    let [mut amount, mut start] = widgets::row(ui, "Fill amount");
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
    }
    true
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
