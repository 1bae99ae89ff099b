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
    report::{cut_short, quoted},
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
        let [old, new] = quoted_apart([&self.old, &self.new]);
        match self.kind {
            Kind::Added => "added".into(),
            Kind::Removed => "removed".into(),
            Kind::Changed if self.place.property.is_empty() => "changed".into(),
            _ => format!("{old} → {new}"),
        }
    }
}

/// Two values as JSON. Long ones that begin alike are quoted from shortly before where they differ.
fn quoted_apart(values: [&Value; 2]) -> [String; 2] {
    const LEAD_IN: usize = 20;
    let quotes = values.map(|value| if value.is_null() { "not set".to_owned() } else { quoted(value) });
    if quotes[0] != quotes[1] {
        return quotes;
    }
    let [old, new] = values.map(Value::to_string);
    let alike = old.chars().zip(new.chars()).take_while(|(old, new)| old == new).count();
    [old, new].map(|text| {
        format!("…{}", cut_short(&String::from_iter(text.chars().skip(alike.saturating_sub(LEAD_IN)))))
    })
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
            (Value::Array(old), Value::Array(new), _) if old.iter().chain(new).any(Value::is_object) => {
                self.items(place, old, new);
            }
            _ => self.push(place.clone(), Kind::Changed, old.clone(), new.clone()),
        }
    }

    /// An item that is gone has the index that it had. Any other has the one that it has now.
    fn items(&mut self, place: &Place, old: &[Value], new: &[Value]) {
        let [old_lines, new_lines] =
            [old, new].map(|items| String::from_iter(items.iter().map(|item| format!("{item}\n"))));
        let patch = diffy::DiffOptions::new().set_context_len(0).create_patch(&old_lines, &new_lines);
        for hunk in patch.hunks() {
            // A hunk's lines count from 1.
            let [before, after] =
                [hunk.old_range(), hunk.new_range()].map(|lines| lines.range().map(|line| line - 1));
            let at = |index: usize| place.field(&index.to_string());
            if before.len() == after.len() {
                before.zip(after).for_each(|(was, is)| self.values(&at(is), &old[was], &new[is]));
            } else {
                before.for_each(|was| self.push(at(was), Kind::Changed, old[was].clone(), Value::Null));
                after.for_each(|is| self.push(at(is), Kind::Changed, Value::Null, new[is].clone()));
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(old: Value, new: Value) -> Vec<String> {
        let mut found = Found(Vec::new());
        found.values(&Place::of_file("f").field("x"), &old, &new);
        found.0.iter().map(Difference::to_string).collect()
    }

    #[test]
    fn a_list_s_items_are_compared_one_by_one() {
        let steps = |ids: &str| Value::from_iter(ids.chars().map(|id| json!({ "click": id })));
        let expected = [
            r#"f: x.0: {"click":"a"} → not set"#,
            r#"f: x.1.click: "c" → "z""#,
            r#"f: x.3: not set → {"click":"e"}"#,
        ];
        assert_eq!(listed(steps("abcd"), steps("bzde")), expected);
    }

    #[test]
    fn long_values_are_quoted_where_they_differ() {
        let [old, new] = ["cat", "dog"].map(|end| json!("é".repeat(100) + end));
        let lead_in = "é".repeat(20);
        assert_eq!(listed(old, new), [format!("f: x: …{lead_in}cat\" → …{lead_in}dog\"")]);
    }
}
