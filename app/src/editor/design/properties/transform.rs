//! What happens to an element after layout.

use egui::Ui;
use quoin_formats::{Transform, limits};

use crate::editor::form::{Field, Form, field, section};
use crate::editor::widgets::{self, Number, icon};

const AXES: [&str; 2] = ["X", "Y"];

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let id = ui.scope_id().with("open");
    let is_open =
        *form.first.transform != Transform::default() || ui.data(|data| data.get_temp(id)) == Some(true);
    let (icon, tooltip) =
        if is_open { (icon::MINUS, "Remove transform") } else { (icon::PLUS, "Add transform") };
    section(ui, "Transform", |ui| {
        if widgets::icon_button(ui, icon, tooltip, false).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_open));
            is_open
                .then(|| form.change("Remove transform", |element| element.transform = Default::default()));
        }
    });
    if !is_open {
        return false;
    }
    let [mut cell, _] = widgets::row(ui, "Rotate");
    form.number(&mut cell, Number::new("").unit("°"), field!("Rotate", transform.rotate));
    for (axis, mut cell) in widgets::row::<2>(ui, "Scale").into_iter().enumerate() {
        form.number(
            &mut cell,
            Number::new(AXES[axis]).unit("%"),
            percent("Scale", axis, 1.0, |transform| &mut transform.scale),
        );
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Shift").into_iter().enumerate() {
        form.number(&mut cell, Number::new(AXES[axis]), field!("Shift", transform.translate[axis]));
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Pivot").into_iter().enumerate() {
        form.number(
            &mut cell,
            Number::new(AXES[axis]).unit("%"),
            percent("Move pivot", axis, 0.5, |transform| &mut transform.pivot),
        );
    }
    for (axis, mut cell) in widgets::row::<2>(ui, "Tilt").into_iter().enumerate() {
        form.number(&mut cell, Number::new(AXES[axis]).unit("°"), field!("Tilt", transform.tilt[axis]));
    }
    let [mut cell, _] = widgets::row(ui, "Eye");
    let distance = Number::new("").range(1.0..=limits::COORDINATE).step(10.0).absent("Far", 800.0);
    form.optional_number(&mut cell, distance, field!("Change perspective", transform.perspective));
    true
}

/// One axis of a pair that is absent while both are `usual`.
fn percent(
    label: &'static str,
    axis: usize,
    usual: f32,
    place: fn(&mut Transform) -> &mut Option<[f32; 2]>,
) -> Field<f32> {
    Field::new(
        label,
        move |element| 100.0 * place(&mut element.transform.clone()).map_or(usual, |pair| pair[axis]),
        move |element, percent| {
            let pair = place(&mut element.transform);
            pair.get_or_insert([usual; 2])[axis] = percent / 100.0;
            pair.take_if(|pair| *pair == [usual; 2]);
        },
    )
}
