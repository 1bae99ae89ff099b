//! An element's own fill: a colour or a gradient.

use egui::Ui;
use quoin_formats::{Color, Element, Gradient, GradientShape, Paint};
use serde_json::{Value, json};

use crate::{
    command::Command,
    form::Form,
    tool::Tool,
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
    let ramp = widgets::ramp(ui, gradient, |cell, color, path| match path {
        Some(path) if ["from", "to"].contains(&path.as_str()) || form.ids().len() == 1 => {
            form.color(cell, format!("fill.{path}"));
            None
        }
        _ => widgets::color(cell, Some(color), "").flatten(),
    });
    if let Some(new) = ramp.changed {
        form.set_each("fill", |_, element| {
            let Some(Paint::Gradient(own)) = &element.fill else { return None };
            Some(json!(widgets::Stops::of(&new).applied_to(own)))
        });
    }
    form.actions.extend(ramp.was_pressed.then_some(Command::Use(Tool::Gradient)));
    let [mut shape, mut angle] = widgets::row(ui, "Shape");
    form.control(&mut shape, "fill.shape", "");
    direction(&mut angle, form, gradient);
    true
}

/// An angle takes the place of the handles, which a radial gradient can only reset.
fn direction(cell: &mut Ui, form: &mut Form<'_>, gradient: &Gradient) {
    let reset = [("fill.start", Value::Null), ("fill.end", Value::Null)];
    let Some((start, end)) = gradient.start.zip(gradient.end) else {
        if gradient.shape != GradientShape::Radial {
            form.number(cell, Number::new(""), "fill.angle");
        }
        return;
    };
    if gradient.shape == GradientShape::Radial {
        if widgets::wide_button(cell, "Centre").clicked() {
            form.set_many(reset);
        }
        return;
    }
    let way =
        (egui::Vec2::from(end) - start.into()) * egui::Vec2::from(form.document.rect(&form.first.id).size);
    if let Some(degrees) = Number::new("").unit("°").show(cell, Some(way.angle().to_degrees().round())) {
        form.set_many(reset.into_iter().chain([("fill.angle", json!(degrees))]));
    }
}

/// A colour becomes a gradient that fades it out, and a gradient its first colour.
fn kind(ui: &mut Ui, form: &mut Form<'_>) {
    let [mut cell] = widgets::row(ui, "Fill type");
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
    form.actions.push(Command::Use(if wants_gradient { Tool::Gradient } else { Tool::Select }));
}
