//! The ids by which elements refer to one another, in a file's JSON.
//!
//! A merge driver is given one file, and cannot read that as elements without the tokens of `quoin.json`.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value};

use crate::tree::Tree;

/// Where an element holds an id. A star stands for each field or item. A test holds this to the model.
const REFERENCES: [&str; 14] = [
    "layout.anchors.*.to",
    "focus.up",
    "focus.down",
    "focus.left",
    "focus.right",
    "widget.page",
    "on.*.*.show",
    "on.*.*.hide",
    "on.*.*.focus",
    "on.*.*.skip",
    "on.*.*.burst",
    "animations.*.tracks.*.element",
    "exposes.properties.*.*.element",
    "exposes.slots.*",
];

fn visit_at(value: &mut Value, path: &str, visit: &mut dyn FnMut(&mut String)) {
    let (step, rest) = path.split_once('.').unwrap_or((path, ""));
    match (step, value) {
        ("", Value::String(id)) => visit(id),
        ("*", Value::Object(fields)) => fields.values_mut().for_each(|field| visit_at(field, rest, visit)),
        ("*", Value::Array(items)) => items.iter_mut().for_each(|item| visit_at(item, rest, visit)),
        (name, Value::Object(fields)) => {
            fields.get_mut(name).into_iter().for_each(|field| visit_at(field, rest, visit))
        }
        _ => {}
    }
}

/// An id such as `card/title` leads into the instance `card`.
pub(crate) fn first_step(id: &str) -> &str {
    id.split('/').next().unwrap_or(id)
}

/// Each reference of an element, as where it stands and the element that it names.
pub(crate) fn references(fields: &Map<String, Value>) -> HashSet<(&'static str, String)> {
    let mut element = Value::Object(fields.clone());
    let mut found = HashSet::new();
    for path in REFERENCES {
        visit_at(&mut element, path, &mut |id| _ = found.insert((path, first_step(id).to_owned())));
    }
    found
}

/// The elements that a side has given a new anchor, action, track or the like to.
pub(crate) fn newly_referred_to(base: &Tree<'_>, side: &Tree<'_>) -> HashSet<String> {
    let mut ids = HashSet::new();
    for (id, node) in &side.nodes {
        let old = base.nodes.get(id).map(|node| &node.fields);
        if old != Some(&node.fields) {
            let old = old.map(references).unwrap_or_default();
            ids.extend(references(&node.fields).difference(&old).map(|(_, id)| id.clone()));
        }
    }
    ids
}

/// Gives elements new ids, which references follow. Each keeps the name that people and scripts know it by.
pub(crate) fn rename(element: &mut Value, new_ids: &BTreeMap<String, String>) {
    if new_ids.is_empty() {
        return;
    }
    let mut follow = |id: &mut String| {
        if let Some(new) = new_ids.get(first_step(id)) {
            id.replace_range(..first_step(id).len(), new);
        }
    };
    let old_id = element["id"].clone();
    REFERENCES.iter().chain(&["id"]).for_each(|path| visit_at(element, path, &mut follow));
    let Value::Object(fields) = element else { return };
    if fields["id"] != old_id {
        match fields.get("name") {
            None => _ = fields.shift_insert(1, "name".into(), old_id),
            Some(name) if *name == fields["id"] => _ = fields.shift_remove("name"),
            Some(_) => {}
        }
    }
    for child in fields.get_mut("children").and_then(Value::as_array_mut).into_iter().flatten() {
        rename(child, new_ids);
    }
}

#[cfg(test)]
mod tests {
    use quoin_formats::{Element, internal::retarget};
    use serde_json::json;

    use super::*;

    #[test]
    fn a_rename_reaches_each_id_that_the_model_knows_of() {
        let track = json!({ "element": "old/inner", "property": "opacity", "keys": [] });
        let actions = ["show", "hide", "focus", "skip", "burst"].map(|action| json!({ action: "old" }));
        let mut written = json!({
            "id": "root",
            "layout": { "anchors": { "left": { "to": "old" }, "center_y": { "to": "old" } } },
            "focus": { "up": "old", "down": "old", "left": "old", "right": "old" },
            "widget": { "page": "old" },
            "on": { "click": actions },
            "animations": { "fade": { "tracks": [track] } },
            "exposes": { "properties": { "label": [{ "element": "old", "property": "text" }] }, "slots": ["old"] },
        });
        assert_eq!(references(written.as_object().unwrap()).len(), REFERENCES.len());
        let mut expected: Element = serde_json::from_value(written.clone()).unwrap();
        retarget(&mut expected, &mut |id| *id = id.replace("old", "new"));
        rename(&mut written, &[("old".into(), "new".into())].into());
        assert_eq!(serde_json::from_value::<Element>(written).unwrap(), expected);
    }
}
