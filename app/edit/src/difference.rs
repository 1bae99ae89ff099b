//! What sets one version of an element apart from another, as properties.

use quoin_formats::{
    Element,
    internal::{Property, ValueKind, differing_properties, number_value},
};
use serde_json::Value;

/// The smallest properties that turn `before` into `after`, with their values. Bindings are left out.
pub(crate) fn values(before: &Element, after: &Element) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for property in differing_properties(before, after) {
        if property.kind != ValueKind::Sources {
            add_changes(
                property.path,
                &stored(before, property),
                stored(after, property),
                property.kind,
                &mut found,
            );
        }
    }
    found
}

/// A property's value, or null if it is absent, and not what that implies.
pub(crate) fn stored(element: &Element, property: &Property) -> Value {
    tidied(property.read(element).to_json())
}

/// Of a table such as `on` or `data`, an override takes only the entries that differ.
fn add_changes(path: &str, old: &Value, new: Value, kind: ValueKind, found: &mut Vec<(String, Value)>) {
    let is_table = matches!(kind, ValueKind::Actions | ValueKind::Animations | ValueKind::Any);
    match (old, new) {
        (Value::Object(old), Value::Object(new))
            if is_table
                && old.keys().all(|name| new.contains_key(name))
                && new.keys().all(|name| !name.contains('.')) =>
        {
            let changed = new.into_iter().filter(|(name, value)| old.get(name) != Some(value));
            found.extend(changed.map(|(name, value)| (format!("{path}.{name}"), value)));
        }
        (_, new) => found.push((path.to_owned(), new)),
    }
}

/// Without the tails that single precision leaves on numbers.
pub(crate) fn tidied(value: Value) -> Value {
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
pub(crate) fn bindings(before: &Element, after: &Element) -> Vec<(String, Option<String>)> {
    let paths = after.bind.keys().chain(before.bind.keys().filter(|path| !after.bind.contains_key(*path)));
    let changed = paths.filter(|path| before.bind.get(*path) != after.bind.get(*path));
    changed.map(|path| (path.clone(), after.bind.get(path).cloned())).collect()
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
        let styled = element(
            json!({ "clip": true, "border": { "width": 2, "color": "#ff0000" }, "opacity": 0.5,
            "layout": { "width": 40, "gap": 3, "anchors": { "left": { "offset": 4 } } }, "font": { "size": 30 } }),
        );
        for (before, after) in [(&plain, &styled), (&styled, &plain)] {
            let mut probe = before.clone();
            let changes = values(before, after);
            for (path, value) in changes {
                probe.set(&path, &value).unwrap();
            }
            assert_eq!(probe, *after);
        }
        let mut wider = styled.clone();
        wider.set("border.width", &json!(5)).unwrap();
        assert_eq!(values(&styled, &wider), [("border.width".into(), json!(5))]);
    }
}
