//! The value and the settings of a widget.

use egui::Ui;
use quoin_formats::{
    Choice, Text,
    internal::{Property, ValueKind},
};
use quoin_ui::Setting;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    form::{Form, section, titled},
    widgets::{self, read, spell},
};

pub fn show(ui: &mut Ui, form: &mut Form<'_>) -> bool {
    let settings = quoin_edit::kinds::info(form.first.kind()).settings;
    // Any element may repeat its children, and only then needs these.
    const OF_ROWS: &[Setting] =
        &[Setting::new("widget.key").or("id"), Setting::new("widget.row_kind").or("Always the first child")];
    let is_repeating = settings.is_empty() && form.first.bind.contains_key("items");
    let (title, settings) = if is_repeating { ("Rows", OF_ROWS) } else { ("Widget", settings) };
    if settings.is_empty() {
        return false;
    }
    section(ui, title, |_| {});
    for setting in settings {
        row(ui, form, setting);
    }
    true
}

fn row(ui: &mut Ui, form: &mut Form<'_>, setting: &Setting) {
    let Some((property, rest)) = Property::containing(setting.path) else { return };
    match (property.kind, setting.switch) {
        (_, Some(label)) => form.flag(&mut widgets::row::<1>(ui, property.label)[0], label, setting.path),
        (ValueKind::Switch, _) => form.row(ui, setting.path),
        (ValueKind::Group, _) => {
            let is_inside = |inner: &&Property| inner.parent() == Some(property);
            Property::all().iter().filter(is_inside).for_each(|inner| form.row(ui, inner.path));
        }
        (ValueKind::Options, _) => options(ui, form),
        (ValueKind::Sources, _) => {
            let [mut cell] = widgets::row(ui, &titled(rest));
            form.typed(&mut cell, setting.path, setting.hint);
            form.link(&mut cell, rest, true);
        }
        _ => form.control(&mut widgets::row::<1>(ui, property.label)[0], setting.path, setting.hint),
    }
}

fn options(ui: &mut Ui, form: &mut Form<'_>) {
    let rows =
        form.first.widget.options.iter().map(|choice| (spell(&choice.value), spell(&json!(choice.text))));
    widgets::subheading(ui, "Options");
    let Some(change) = widgets::pairs(ui, rows, ["Value", "Text, or key: name"]) else { return };
    let new = change.new.map(|(value, words)| {
        let text = Text::deserialize(read(&words)).unwrap_or(Text::Literal(words));
        let parsed = read(&value);
        Choice::new(if parsed.is_null() { Value::from(value) } else { parsed }, text)
    });
    form.set_each("widget.options", |_, element| {
        let mut options = element.widget.options.clone();
        let index = options.iter().position(|choice| Some(spell(&choice.value)) == change.old);
        options.splice(index.map_or(options.len()..options.len(), |index| index..index + 1), new.clone());
        Some(json!(options))
    });
}
