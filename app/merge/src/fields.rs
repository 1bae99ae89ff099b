//! Merges JSON field by field.

use quoin_formats::internal::{Property, ValueKind};
use serde_json::{Map, Value};

use crate::{Judge, Place, Sides, Version, lists};

/// Objects that mean nothing by halves: a text is words or a key, and a gradient's stops go with its ends.
pub(crate) const WHOLE: [&str; 2] = ["text", "fill"];
/// Objects that a file leaves out when they are empty, and in which any fields may stand together.
const OPEN: &[&str] = &[
    "access",
    "anchors",
    "animations",
    "axes",
    "bake",
    "bind",
    "checks",
    "data",
    "drag",
    "effects",
    "element",
    "exposes",
    "features",
    "focus",
    "follow",
    "font",
    "fonts",
    "glyphs",
    "images",
    "kerning",
    "layout",
    "locales",
    "motion",
    "on",
    "overrides",
    "pointer",
    "properties",
    "sections",
    "set",
    "silenced",
    "states",
    "text_styles",
    "themes",
    "tokens",
    "transform",
    "variant",
    "variants",
    "when",
    "widget",
];
/// Each member of these is open too.
const OF_OPEN_MEMBERS: [&str; 4] = ["overrides", "set", "themes", "when"];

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
    if theirs == ours || judge.is_unchanged(base, theirs) {
        return ours.cloned();
    }
    let (name, is_open) = match holder {
        Holder::Document => ("", true),
        Holder::Field(name, outer) => (name, OPEN.contains(&name) || OF_OPEN_MEMBERS.contains(&outer)),
    };
    let empty = Map::new();
    let mut objects = versions.map(|version| version.map_or(is_open.then_some(&empty), Value::as_object));
    if base.is_none() && (judge.sides == Sides::Unrelated || is_group_of_properties(place)) {
        objects[0] = Some(&empty);
    }
    if let [Some(base), Some(ours), Some(theirs)] = objects
        && !WHOLE.contains(&name)
    {
        let merged = merge_objects(place, name, [base, ours, theirs], judge);
        let is_left_out = merged.is_empty() && is_open && !name.is_empty();
        return (!is_left_out).then(|| merged.into());
    }
    if let Holder::Field(name, outer) = holder
        && ours != base
        && judge.sides != Sides::Unrelated
        && let Some(items) = lists::merge(place, [name, outer], versions, judge)
    {
        return (!items.is_empty() || (ours.is_some() && theirs.is_some())).then(|| items.into());
    }
    judge.pick(place, versions, |version| version.cloned().map_or(Version::Removed, Version::Value)).cloned()
}

/// Such as `border`, of which one side may have set the width and the other the colour.
fn is_group_of_properties(place: &Place) -> bool {
    let property = Property::named(&place.property).filter(|_| place.element.is_some());
    property.is_some_and(|property| property.kind == ValueKind::Group)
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
    for field in fields_in_order(place, ours, theirs) {
        let values = versions.map(|object| object.get(field));
        let value = merge_value(&place.field(field), values, Holder::Field(field, name), judge);
        merged.extend(value.map(|value| (field.to_owned(), value)));
    }
    merged
}

/// The fields of both objects, in the order that a save would give them, so that the next save moves none.
fn fields_in_order<'a>(
    place: &Place,
    ours: &'a Map<String, Value>,
    theirs: &'a Map<String, Value>,
) -> Vec<&'a str> {
    let [our_fields, their_fields] =
        [ours, theirs].map(|object| Vec::from_iter(object.keys().map(String::as_str)));
    if their_fields.iter().all(|field| ours.contains_key(*field)) {
        return our_fields;
    }
    let mut fields = crate::order::interleave(&our_fields, &their_fields);
    let row_of = |field: &str| {
        let path = place.field(field).property;
        Property::all().iter().position(|property| place.element.is_some() && property.path == path)
    };
    if fields.iter().all(|field| *field == "id" || row_of(field).is_some()) {
        fields.sort_by_cached_key(|field| row_of(field));
    } else if our_fields.is_sorted() && their_fields.is_sorted() {
        fields.sort_unstable();
    }
    fields
}
