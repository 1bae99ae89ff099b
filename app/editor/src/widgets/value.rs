//! A control for any value that a file can hold, chosen by what the value is.

use egui::{Rect, Ui, UiBuilder, vec2};
use quoin_formats::{
    Color, Sides,
    internal::{is_image, number_value, split_name},
};
use serde_json::{Value, json};

use super::{Entry, Number, check, color, icon, icon_button, row};
use crate::theme;

pub fn color_of(value: &Value) -> Option<Color> {
    value.as_str().filter(|text| text.starts_with('#'))?.parse().ok()
}

/// Whether two could stand in the same place.
pub fn is_alike(a: &Value, b: &Value) -> bool {
    let sort = |value: &Value| {
        let is_image = value.as_str().is_some_and(|name| is_image(split_name(name).0));
        (std::mem::discriminant(value), color_of(value).is_some(), is_image)
    };
    sort(a) == sort(b)
}

/// Cells of equal width.
pub fn columns(ui: &mut Ui, count: usize) -> Vec<Ui> {
    let (whole, step) = (ui.max_rect(), (ui.max_rect().width() + theme::TIGHT) / count as f32);
    let cell = |index| {
        Rect::from_min_size(
            whole.min + vec2((step * index as f32).round(), 0.0),
            vec2((step - theme::TIGHT).round(), whole.height()),
        )
    };
    let label = super::label_of(ui);
    let cells = (0..count).map(|index| ui.new_child(UiBuilder::new().id_salt(index).max_rect(cell(index))));
    cells.zip(1..).map(|(cell, number)| super::labelled(cell, format!("{label} {number}"))).collect()
}

/// One number for all four, and a button that shows each with its name. Also returns the cell of that one number.
pub fn sides<'a>(
    ui: &mut Ui,
    label: &str,
    names: [&'a str; 4],
    value: Option<Sides>,
    number: fn(&'a str) -> Number<'a>,
) -> (Option<Sides>, Ui) {
    let (id, uniform) = (ui.scope_id().with(label), value.and_then(Sides::uniform));
    let is_split = ui.data(|data| data.get_temp(id)).unwrap_or(value.is_some() && uniform.is_none());
    let [mut all, mut split] = row(ui, label);
    let mut new = number("").or_mixed().show(&mut all, uniform).map(Sides::all);
    if icon_button(&mut split, icon::CORNERS, "Independent sides", is_split).clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_split));
    }
    for pair in [[0, 1], [3, 2]].into_iter().filter(|_| is_split) {
        for (cell, side) in row::<2>(ui, "").into_iter().zip(pair) {
            if let Some(number) = number(names[side])
                .show(&mut super::labelled(cell, label.into()), value.map(|sides| sides.0[side]))
            {
                new.insert(value.unwrap_or_default()).0[side] = number;
            }
        }
    }
    (new, all)
}

pub fn value(ui: &mut Ui, value: &Value) -> Option<Value> {
    let number = |ui: &mut Ui, value: &Value| {
        let value = value.as_f64()? as f32;
        let step = if value.fract() == 0.0 && value.abs() > 1.0 { 1.0 } else { 0.05 };
        Number::new("").range(-1e9..=1e9).step(step).show(ui, Some(value)).map(number_value)
    };
    match value {
        Value::Bool(is_on) => check(ui, if *is_on { "Yes" } else { "No" }, *is_on).map(Value::from),
        Value::Number(_) => number(ui, value),
        _ if let Some(own) = color_of(value) => color(ui, Some(own), "").flatten().map(|color| json!(color)),
        Value::Array(items) if (1..=4).contains(&items.len()) && items.iter().all(Value::is_number) => {
            let new: Vec<_> = columns(ui, items.len())
                .iter_mut()
                .zip(items)
                .map(|(cell, item)| number(cell, item))
                .collect();
            new.iter().any(Option::is_some).then(|| {
                new.into_iter().zip(items).map(|(new, old)| new.unwrap_or_else(|| old.clone())).collect()
            })
        }
        _ => {
            let typed = Entry::new(&value.as_str().map_or_else(|| spell(value), str::to_owned), "Empty")
                .show(ui)
                .committed?;
            Some(
                Some(read(&typed))
                    .filter(|new| !value.is_string() || new.is_object())
                    .unwrap_or(typed.into()),
            )
        }
    }
}

/// Words need no quotes, and `key: play` is a row of strings.csv.
pub fn read(typed: &str) -> Value {
    match typed.trim().strip_prefix("key:") {
        _ if typed.trim().is_empty() => Value::Null,
        Some(key) => json!({ "key": key.trim() }),
        None => serde_json::from_str(typed).unwrap_or_else(|_| typed.into()),
    }
}

pub fn spell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.is_empty() => String::new(),
        Value::String(text) if read(text) == *value => text.clone(),
        Value::Object(fields) if let (1, Some(key)) = (fields.len(), value["key"].as_str()) => {
            format!("key: {key}")
        }
        // Most numbers were single precision, whose tail means nothing.
        Value::Number(number)
            if let Some(number) = number.as_f64().filter(|number| f64::from(*number as f32) == *number) =>
        {
            (number as f32).to_string()
        }
        Value::Array(items) if items.iter().all(Value::is_number) => {
            format!("[{}]", items.iter().map(spell).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_spelled_reads_back_the_same() {
        for value in [
            json!("Play"),
            json!("12"),
            json!("key: no"),
            json!({ "key": "play" }),
            json!([0, 1.5]),
            json!(true),
            json!(0.1),
            Value::Null,
        ] {
            assert_eq!(read(&spell(&value)), value);
        }
    }
}
