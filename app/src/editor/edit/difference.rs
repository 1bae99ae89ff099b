//! What sets one version of an element apart from another, as properties.

use quoin_formats::{Element, make};
use quoin_ui::Value;

use crate::editor::widgets::number_value;

/// The smallest properties that turn `before` into `after`, with their values. Bindings are left out.
pub fn values(before: &Element, after: &Element) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    before.differences(after, |field| {
        let gives_after = |changes: &Vec<(String, Value)>| {
            let mut probe = make!(Element { children: Vec::new(), ..before.clone() });
            let mut is_same = changes.iter().all(|(path, value)| probe.set(path, value).is_ok());
            probe.differences(after, |other| is_same &= other != field);
            is_same
        };
        // A value that files leave out has no spelling of its own, so what holds it is set instead.
        let finest = (0..4).rev().map(|depth| parts(before, after, field, depth));
        let cleared = vec![(field.to_owned(), Value::Null)];
        found.extend(
            finest.chain([cleared]).find(gives_after).filter(|_| field != "bind").unwrap_or_default(),
        );
    });
    found
}

fn parts(before: &Element, after: &Element, path: &str, depth: usize) -> Vec<(String, Value)> {
    match [before, after].map(|element| element.get(path).unwrap_or_default()) {
        [old, new] if old == new => Vec::new(),
        [Value::Object(old), Value::Object(new)] if depth > 0 => {
            let names = new.keys().chain(old.keys().filter(|name| !new.contains_key(*name)));
            names.flat_map(|name| parts(before, after, &format!("{path}.{name}"), depth - 1)).collect()
        }
        [_, new] => vec![(path.to_owned(), tidied(new))],
    }
}

/// Without the tails that single precision leaves on numbers.
pub fn tidied(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(tidied).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, value)| (name, tidied(value))).collect(),
        _ => value
            .as_f64()
            .filter(|number| f64::from(*number as f32) == *number)
            .map_or(value, |number| number_value(number as f32)),
    }
}

/// The bindings that were added, changed or removed.
pub fn bindings(before: &Element, after: &Element) -> Vec<(String, Option<String>)> {
    let paths = after.bind.keys().chain(before.bind.keys().filter(|path| !after.bind.contains_key(*path)));
    let changed = paths.filter(|path| before.bind.get(*path) != after.bind.get(*path));
    changed.map(|path| (path.clone(), after.bind.get(path).cloned())).collect()
}

/// The path of the one value that differs, down to an item of a pair.
pub fn only_path(before: &Element, after: &Element) -> Option<String> {
    let [(path, value)] = &values(before, after)[..] else { return None };
    let old = before.get(path).ok()?;
    let items = old.as_array().zip(value.as_array()).into_iter().flat_map(|(old, new)| old.iter().zip(new));
    let differing: Vec<_> =
        items.enumerate().filter(|(_, (old, new))| old.as_f64() != new.as_f64()).collect();
    Some(if let [(index, _)] = differing[..] { format!("{path}.{index}") } else { path.clone() })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn differences_are_small_and_lead_from_one_element_to_the_other() {
        let element = |mut fields: Value| {
            fields["id"] = "a".into();
            serde_json::from_value::<Element>(fields).unwrap()
        };
        let plain = element(json!({}));
        let dressed = element(
            json!({ "clip": true, "border": { "width": 2, "color": "#ff0000" }, "opacity": 0.5,
            "layout": { "width": 40, "gap": 3, "anchors": { "left": { "offset": 4 } } }, "font": { "size": 30 } }),
        );
        for (before, after) in [(&plain, &dressed), (&dressed, &plain)] {
            let mut probe = before.clone();
            values(before, after).iter().for_each(|(path, value)| probe.set(path, value).unwrap());
            assert_eq!(probe, *after);
        }
        let mut wider = dressed.clone();
        wider.set("border.width", &json!(5)).unwrap();
        assert_eq!(values(&dressed, &wider), [("border.width".into(), json!(5))]);
    }
}
