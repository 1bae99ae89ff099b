//! The value and the settings of a widget.

use egui::Ui;
use quoin_formats::{Choice, Text};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::editor::{
    form::{Form, section},
    widgets::{self, read, spell},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let kind = form.first.kind();
    if ![
        "checkbox",
        "switch",
        "radio",
        "tab",
        "slider",
        "progress",
        "radial",
        "dropdown",
        "text_field",
        "list",
    ]
    .contains(&kind)
    {
        return false;
    }
    section(ui, "Widget", |_| {});
    match kind {
        "checkbox" | "switch" => form.flag(&mut widgets::row::<1>(ui, "Value")[0], "On", "value"),
        "radio" | "tab" => {
            form.flag(&mut widgets::row::<1>(ui, "Value")[0], "Checked at first", "value");
            form.typed_row(ui, "Stands for", "widget.option", "Its name");
            if kind == "tab" {
                form.reference(&mut widgets::row::<1>(ui, "Shows")[0], "widget.page", "Nothing");
            }
        }
        "dropdown" => {
            form.typed_row(ui, "Value", "value", "None");
            form.typed_row(ui, "If empty", "widget.placeholder", "Words, or key: name");
            options(ui, form);
        }
        "text_field" => {
            form.typed_row(ui, "Value", "value", "Empty");
            form.typed_row(ui, "If empty", "widget.placeholder", "Words, or key: name");
            form.typed_row(ui, "Longest", "widget.max_length", "Any number of letters");
            let [mut secret, mut lines] = widgets::row(ui, "");
            form.flag(&mut secret, "Password", "widget.password");
            form.flag(&mut lines, "Multiline", "widget.multiline");
        }
        "list" => {
            let [mut cell] = widgets::row(ui, "Items");
            form.typed(&mut cell, "bind.items", "A list in the data");
            form.link(&mut cell, "items", true);
            form.typed_row(ui, "Item key", "widget.key", "A field, such as id");
        }
        _ => {
            form.typed_row(ui, "Value", "value", "The least");
            let [mut min, mut max] = widgets::row(ui, "Range");
            form.typed_or(&mut min, "widget.min", "0", 0.into());
            form.typed(&mut max, "widget.max", "1");
            if kind == "slider" {
                form.typed_row(ui, "Step", "widget.step", "Any value");
            }
            if kind != "radial" {
                form.flag(&mut widgets::row::<1>(ui, "")[0], "Vertical", "widget.vertical");
            }
        }
    }
    true
}

fn options(ui: &mut Ui, form: &mut Form<'_>) {
    let rows =
        form.first.widget.options.iter().map(|choice| (spell(&choice.value), spell(&json!(choice.text))));
    widgets::subheading(ui, "Options");
    let Some(change) = widgets::pairs(ui, rows, ["Value", "Words, or key: name"]) else { return };
    form.change("Change options", move |element| {
        let options = &mut element.widget.options;
        let index = options.iter().position(|choice| Some(spell(&choice.value)) == change.old);
        let new = change.new.as_ref().map(|(value, words)| {
            let text = Text::deserialize(read(words)).unwrap_or_else(|_| Text::Literal(words.clone()));
            let parsed = Some(read(value)).filter(|value| *value != Value::Null);
            Choice::new(parsed.unwrap_or_else(|| value.as_str().into()), text)
        });
        options.splice(index.map_or(options.len()..options.len(), |index| index..index + 1), new);
    });
}
