//! Merges JSON field by field. A list is one value.

use serde_json::{Map, Value};

use crate::{Judge, Place, Version};

/// Objects that mean nothing by halves: a text is words or a key, and a gradient's stops go with its ends.
const WHOLE: [&str; 2] = ["text", "fill"];
/// Objects that a file leaves out when they are empty, and in which any fields may stand together.
const OPEN: [&str; 22] = [
    "access",
    "anchors",
    "animations",
    "bind",
    "effects",
    "exposes",
    "focus",
    "font",
    "fonts",
    "images",
    "layout",
    "motion",
    "on",
    "overrides",
    "pointer",
    "properties",
    "text_styles",
    "themes",
    "tokens",
    "transform",
    "variant",
    "when",
];
/// Each member of these is open too.
const OF_OPEN_MEMBERS: [&str; 3] = ["overrides", "themes", "when"];

/// `None` stands for a field that is absent.
pub(crate) fn merge(place: &Place, versions: [Option<&Value>; 3], judge: &mut Judge<'_>) -> Option<Value> {
    merge_value(place, versions, Holder::Document, judge)
}

/// What a value lies in.
#[derive(Clone, Copy)]
enum Holder<'a> {
    Document,
    /// The value's own name, and that of the object around it.
    Field(&'a str, &'a str),
}

fn merge_value(
    place: &Place,
    versions: [Option<&Value>; 3],
    holder: Holder<'_>,
    judge: &mut Judge<'_>,
) -> Option<Value> {
    let [base, ours, theirs] = versions;
    if theirs == base || theirs == ours {
        return ours.cloned();
    }
    let (name, is_open) = match holder {
        Holder::Document => ("", true),
        Holder::Field(name, outer) => (name, OPEN.contains(&name) || OF_OPEN_MEMBERS.contains(&outer)),
    };
    let empty = Map::new();
    let objects = versions.map(|version| version.map_or(is_open.then_some(&empty), Value::as_object));
    match objects {
        [Some(base), Some(ours), Some(theirs)] if !WHOLE.contains(&name) => {
            let merged = merge_objects(place, name, [base, ours, theirs], judge);
            let is_left_out = merged.is_empty() && is_open && !name.is_empty();
            (!is_left_out).then(|| merged.into())
        }
        _ => judge
            .pick(place, versions, |version| version.cloned().map_or(Version::Removed, Version::Value))
            .cloned(),
    }
}

/// `name` is the objects' own.
pub(crate) fn merge_objects(
    place: &Place,
    name: &str,
    versions: [&Map<String, Value>; 3],
    judge: &mut Judge<'_>,
) -> Map<String, Value> {
    let [_, ours, theirs] = versions;
    let mut merged = Map::new();
    for field in ours.keys().chain(theirs.keys().filter(|field| !ours.contains_key(*field))) {
        let values = versions.map(|object| object.get(field));
        let value = merge_value(&place.field(field), values, Holder::Field(field, name), judge);
        merged.extend(value.map(|value| (field.clone(), value)));
    }
    merged
}
