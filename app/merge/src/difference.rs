//! What changed from one version of a project to another, by element and property.

use std::{collections::HashSet, fmt};

use quoin_formats::{
    Bytes, FileError, Project, Strings,
    internal::{changed_files, read_json},
};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    Place,
    fields::WHOLE,
    file::Format,
    order,
    report::quoted,
    strings,
    tree::{TOP, Tree},
};

/// What became of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A file, an element or a row of strings is new.
    Added,
    /// One of those is gone.
    Removed,
    /// A value or a file is different.
    Changed,
    /// An element has another parent.
    Moved,
    /// An element's children are in another order.
    Reordered,
}

/// One thing that changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Where.
    pub place: Place,
    /// What became of it.
    pub kind: Kind,
    /// Its value before, as a file spells it. Null is a value that is not set.
    pub old: Value,
    /// Its value now.
    pub new: Value,
}

impl Difference {
    /// What happened, without where.
    pub fn summary(&self) -> String {
        let shown = |value: &Value| if value.is_null() { "not set".to_owned() } else { quoted(value) };
        match self.kind {
            Kind::Added => "added".into(),
            Kind::Removed => "removed".into(),
            Kind::Changed if self.place.property.is_empty() => "changed".into(),
            _ => format!("{} → {}", shown(&self.old), shown(&self.new)),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.summary())
    }
}

/// Every difference between two projects, in the order of their files. How a file is laid out makes none.
pub fn differences(old: &Project, new: &Project) -> Result<Vec<Difference>, FileError> {
    let old_files = changed_files(old, Some(new));
    let mut found = Found(Vec::new());
    for (path, new_file) in changed_files(new, Some(old)) {
        let place = Place::of_file(&path);
        let format = Format::of(&path);
        let is_readable = |files: [&Bytes; 2]| files.iter().all(|bytes| format.check(&path, bytes).is_ok());
        match (old_files.get(&path).and_then(Option::as_ref), new_file.as_ref(), format) {
            (old, new, _) if old == new => {}
            (.., Format::Strings) => found.strings(&place, &old.strings, &new.strings),
            (Some(old), Some(new), Format::Tree) => {
                let [old, new]: [Value; 2] = [read_json(&path, old)?, read_json(&path, new)?];
                found.trees(&place, &Tree::new(&path, &old)?, &Tree::new(&path, &new)?);
            }
            // An import's record repeats the design, whose changes are listed where they show.
            (Some(old), Some(new), Format::Json)
                if !path.starts_with("imports/") && is_readable([old, new]) =>
            {
                found.values(&place, &read_json(&path, old)?, &read_json(&path, new)?);
            }
            (old, new, _) => {
                let [old, new] =
                    [old, new].map(|file| file.map_or(Value::Null, |bytes| json!({ "bytes": bytes.len() })));
                found.whole(place, old, new);
            }
        }
    }
    Ok(found.0)
}

struct Found(Vec<Difference>);

impl Found {
    fn push(&mut self, place: Place, kind: Kind, old: Value, new: Value) {
        self.0.push(Difference { place, kind, old, new });
    }

    /// Something that is null where it is absent.
    fn whole(&mut self, place: Place, old: Value, new: Value) {
        let kind = match (&old, &new) {
            (Value::Null, _) => Kind::Added,
            (_, Value::Null) => Kind::Removed,
            _ => Kind::Changed,
        };
        self.push(place, kind, old, new);
    }

    fn values(&mut self, place: &Place, old: &Value, new: &Value) {
        let empty = Map::new();
        let fields = |value| match value {
            &Value::Null => Some(&empty),
            other => other.as_object(),
        };
        let is_whole = place.element.is_some() && WHOLE.contains(&place.property.as_str());
        match (old, new, fields(old).zip(fields(new))) {
            _ if old == new => {}
            (.., Some((old, new))) if !is_whole && old != new => self.fields(place, old, new),
            (Value::Array(old), Value::Array(new), _)
                if old.len() == new.len() && old.iter().any(Value::is_object) =>
            {
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    self.values(&place.field(&index.to_string()), old, new);
                }
            }
            _ => self.push(place.clone(), Kind::Changed, old.clone(), new.clone()),
        }
    }

    fn fields(&mut self, place: &Place, old: &Map<String, Value>, new: &Map<String, Value>) {
        for name in new.keys().chain(old.keys().filter(|name| !new.contains_key(*name))) {
            let [old, new] = [old, new].map(|fields| fields.get(name).unwrap_or(&Value::Null));
            if old != new {
                self.values(&place.field(name), old, new);
            }
        }
    }

    fn trees(&mut self, file: &Place, old: &Tree<'_>, new: &Tree<'_>) {
        for id in order::interleave(&new.ids, &old.ids) {
            let name = new.name(id).or(old.name(id)).unwrap_or(id);
            let place = Place { element: Some((id.to_owned(), name.to_owned())), ..file.clone() };
            let nodes = [old, new].map(|tree| tree.nodes.get(id));
            let [Some(before), Some(after)] = nodes else {
                let [old, new] =
                    nodes.map(|node| node.map_or(Value::Null, |node| node.fields.clone().into()));
                self.whole(place, old, new);
                continue;
            };
            if before.parent != after.parent {
                let [old, new] = [before, after].map(|node| json!(Some(node.parent).filter(|id| *id != TOP)));
                self.push(place.field("parent"), Kind::Moved, old, new);
            }
            self.fields(&place, &before.fields, &after.fields);
            let [old_order, new_order] = [[before, after], [after, before]].map(|[own, other]| {
                let others: HashSet<_> = other.children.iter().collect();
                Vec::from_iter(own.children.iter().filter(|child| others.contains(child)))
            });
            if old_order != new_order {
                self.push(place.field("children"), Kind::Reordered, json!(old_order), json!(new_order));
            }
        }
    }

    fn strings(&mut self, file: &Place, old: &Strings, new: &Strings) {
        for key in new.keys().chain(old.keys().filter(|key| !new.contains(key))) {
            match [old, new].map(|table| strings::row(table, key)) {
                [old, new] if old == new => {}
                [Some(old), Some(new)] => self.values(&file.field(key), &json!(old), &json!(new)),
                [old, new] => self.whole(file.field(key), json!(old), json!(new)),
            }
        }
    }
}
