//! What happens to an element after layout.

use egui::Ui;
use quoin_formats::Transform;
use serde_json::json;

use crate::{
    form::{Form, section},
    widgets::{self, Number, icon},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let id = ui.scope_id().with("open");
    let is_open =
        *form.first.transform != Transform::default() || ui.data(|data| data.get_temp(id)) == Some(true);
    let (icon, tooltip) =
        if is_open { (icon::MINUS, "Remove transform") } else { (icon::PLUS, "Add transform") };
    section(ui, "Transform", |ui| {
        if widgets::icon_button(ui, icon, tooltip, false).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
            if is_open {
                form.actions.push(form.target().set("transform", json!({})).named("Remove transform"));
            }
        }
    });
    if !is_open {
        return false;
    }
    for path in
        ["transform.rotate", "transform.scale", "transform.translate", "transform.pivot", "transform.tilt"]
    {
        form.row(ui, path);
    }
    let [mut cell, _] = widgets::row(ui, "Perspective");
    form.optional_number(
        &mut cell,
        Number::new("").step(10.0).absent("None", 800.0),
        "transform.perspective",
    );
    true
}
