//! An element's own fill: a colour or a gradient.

use egui::Ui;
use quoin_formats::{Color, Element, GradientShape, GradientStop, Paint, make};
use serde_json::json;

use crate::{
    form::Form,
    widgets::{self, Face, Number},
};

fn is_gradient(element: &Element) -> bool {
    matches!(element.fill, Some(Paint::Gradient(_)))
}

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    if !form.optional_section(ui, "Fill", "fill", || json!("#788296")) {
        return false;
    }
    kind(ui, form);
    let Some(Paint::Gradient(gradient)) = &form.first.fill else {
        form.color(&mut widgets::row::<1>(ui, "Colour")[0], "fill");
        return true;
    };
    form.color(&mut widgets::row::<1>(ui, "From")[0], "fill.from");
    let has_same_stops = |element: &Element| matches!(&element.fill, Some(Paint::Gradient(other)) if other.stops == gradient.stops);
    if form.shared(has_same_stops).is_some()
        && let Some(stops) = stops(ui, gradient.stops.clone())
    {
        form.set("fill.stops", stops);
    }
    form.color(&mut widgets::row::<1>(ui, "To")[0], "fill.to");
    let [mut shape, mut angle] = widgets::row(ui, "Shape");
    form.control(&mut shape, "fill.shape", "");
    if gradient.shape != GradientShape::Radial {
        form.number(&mut angle, Number::new(""), "fill.angle");
    }
    true
}

/// A colour becomes a gradient that fades it out, and a gradient its first colour.
fn kind(ui: &mut Ui, form: &mut Form<'_>) {
    let [mut cell] = widgets::row(ui, "Kind");
    let kinds = [(false, Face::Text("Solid")), (true, Face::Text("Gradient"))];
    let Some(wants_gradient) = widgets::segments(&mut cell, form.shared(is_gradient).as_ref(), &kinds) else {
        return;
    };
    form.set_each("fill", |_, element| match (&element.fill, wants_gradient) {
        (Some(Paint::Solid(from @ Color([red, green, blue, _]))), true) => {
            Some(json!({ "from": from, "to": Color([*red, *green, *blue, 0]), "angle": 90 }))
        }
        (Some(Paint::Gradient(gradient)), false) => Some(json!(gradient.from)),
        _ => None,
    });
}

/// Two rows for each stop, and a button for one more.
fn stops(ui: &mut Ui, old: Vec<GradientStop>) -> Option<Vec<GradientStop>> {
    let mut new = old.clone();
    let mut number = 0;
    new.retain_mut(|stop| {
        number += 1;
        let [mut cell] = widgets::row(ui, &format!("Stop {number}"));
        stop.color = widgets::color(&mut cell, Some(stop.color), "").flatten().unwrap_or(stop.color);
        let [mut at, mut remove] = widgets::row(ui, "");
        stop.at = Number::new("At")
            .range(0.0..=100.0)
            .unit("%")
            .show(&mut at, Some(100.0 * stop.at))
            .map_or(stop.at, |percent| percent / 100.0);
        !widgets::icon_button(&mut remove, widgets::icon::MINUS, "Remove stop", false).clicked()
    });
    let [mut cell] = widgets::row(ui, "");
    if widgets::wide_button(&mut cell, "Add a stop").clicked() {
        let at = (1.0 + old.last().map_or(0.0, |last| last.at)) / 2.0;
        new.push(make!(GradientStop { at, color: Color::WHITE, ..GradientStop::default() }));
    }
    (new != old).then_some(new)
}
