//! Sample data, and bindings to it.

use std::sync::Arc;

use quoin_formats::{Action, Element, Project, Text};
use serde_json::{Map, Value, json};

use super::{Edit, Outcome, change_where, screens::check_file_name, unused_name};
use crate::editor::document::Document;

/// How far into the data a menu looks.
const DEPTH: usize = 4;

/// The items that stand for a list in a file, and how many it has.
pub fn as_list(value: &Value) -> Option<(&[Value], usize)> {
    match value {
        Value::Array(items) => Some((items, items.len())),
        _ => Some((value["of"].as_array()?, value["$repeat"].as_f64()? as usize)),
    }
}

fn is_path(source: &str) -> bool {
    source
        .split('.')
        .all(|step| !step.is_empty() && step.chars().all(|letter| letter.is_alphanumeric() || letter == '_'))
}

fn gather(prefix: &str, value: &Value, depth: usize, found: &mut Vec<(String, Value)>) {
    match value {
        Value::Object(fields) if !fields.contains_key("key") || depth == 0 => {
            let path =
                |name: &str| if prefix.is_empty() { name.to_owned() } else { format!("{prefix}.{name}") };
            fields
                .iter()
                .filter(|_| depth < DEPTH)
                .for_each(|(name, value)| gather(&path(name), value, depth + 1, found));
        }
        Value::Array(items) => {
            found.extend([(prefix.to_owned(), json!([])), (format!("{prefix}.length"), items.len().into())])
        }
        _ => found.push((prefix.to_owned(), value.clone())),
    }
}

/// The paths that an element could be bound to, with their values. A component may lie in the rows of any list.
pub fn fields(document: &Document, id: &str) -> Vec<(String, Value)> {
    let (mut all, mut found, outline) = (Vec::new(), Vec::new(), document.outline());
    document.engine.data("").into_iter().for_each(|data| gather("", data, 0, &mut all));
    let around = outline.lineage(id).skip(1).find_map(|row| outline.element(&row.id)?.bind.get("items"));
    let lists =
        all.iter().filter(|(_, value)| value.is_array() && document.is_component()).map(|(path, _)| path);
    for item in around.into_iter().chain(lists).filter_map(|list| document.engine.data(&format!("{list}.0")))
    {
        gather("item", item, 1, &mut found);
    }
    found.extend(all);
    found
}

pub fn bind(ids: &[String], path: &str, source: Option<String>) -> Edit {
    let path = path.to_owned();
    Edit::elements("Change binding", ids, move |element| {
        element.bind.remove(&path);
        element
            .bind
            .extend(source.clone().filter(|source| !source.is_empty()).map(|source| (path.clone(), source)));
    })
}

/// Gives the default set a field that a binding names, unless it has that.
pub fn ensure(path: String, value: Value) -> Edit {
    Edit::new("Change sample data", move |draft| {
        if !is_path(&path)
            || path.split('.').next() == Some("item")
            || draft.before.engine.data(&path).is_some()
        {
            return Ok(());
        }
        let set = draft
            .state
            .project
            .data
            .entry(Project::DEFAULT_DATA.into())
            .or_insert_with(|| Arc::new(json!({})));
        let place = path.split('.').try_fold(Arc::make_mut(set), |holder, step| {
            Some(holder.as_object_mut()?.entry(step).or_insert(json!({})))
        });
        let place = place.ok_or_else(|| format!("The data has no room for {path:?}"))?;
        // The set on show may hide a field that the default one has.
        if place.as_object().is_some_and(Map::is_empty) {
            *place = value;
        }
        Ok(())
    })
}

/// A set's own top fields, over those of the default set.
pub fn merged(project: &Project, set: &str) -> Map<String, Value> {
    [Project::DEFAULT_DATA, set]
        .into_iter()
        .filter_map(|name| project.data.get(name)?.as_object().cloned())
        .flatten()
        .collect()
}

/// Changes the value at a path through a set's file. A field that the set inherits becomes its own.
pub fn change(
    set: &str,
    path: &[String],
    change: impl FnOnce(&mut Value) -> Outcome + Send + 'static,
) -> Edit {
    let (set, path) = (set.to_owned(), path.to_vec());
    Edit::project("Change sample data", move |project| {
        let inherited = path.first().and_then(|top| merged(project, &set).remove_entry(top));
        let own = Arc::make_mut(project.data.entry(set.clone()).or_insert_with(|| Arc::new(json!({}))));
        own.as_object_mut()
            .into_iter()
            .zip(inherited)
            .for_each(|(fields, (name, value))| _ = fields.insert(name, value));
        let place = path.iter().try_fold(own, |holder, step| match holder {
            Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
            other => other.get_mut(step),
        });
        change(place.ok_or("That field is gone")?)?;
        project.sample_data(&set).map(drop).map_err(|error| error.cause)
    })
}

/// Lets `change` at an object, or at each item of a list.
pub fn each_object(holder: &mut Value, change: &mut dyn FnMut(&mut Map<String, Value>)) {
    match holder {
        Value::Array(items) => items.iter_mut().filter_map(Value::as_object_mut).for_each(change),
        Value::Object(fields) if fields.contains_key("$repeat") => {
            fields.get_mut("of").into_iter().for_each(|items| each_object(items, change))
        }
        Value::Object(fields) => change(fields),
        _ => {}
    }
}

/// Lets `change` at every object that some names lead to, through lists.
fn each_holder(holder: &mut Value, names: &[String], change: &mut dyn FnMut(&mut Map<String, Value>)) {
    each_object(holder, &mut |fields| match names.split_first() {
        None => change(fields),
        Some((name, rest)) => {
            fields.get_mut(name).into_iter().for_each(|inner| each_holder(inner, rest, change))
        }
    });
}

/// Renames a field in every set and every binding, or with no name deletes it from every set. `names` lead to it, and
/// those from `in_item` on lie inside an item of a list.
pub fn rename(names: Vec<String>, in_item: Option<usize>, new: Option<String>) -> Edit {
    Edit::project(if new.is_some() { "Rename field" } else { "Delete field" }, move |project| {
        let (Some((old, holders)), mut is_taken) = (names.split_last(), false) else { return Ok(()) };
        for set in project.data.values_mut() {
            let mut copy = Value::clone(set);
            each_holder(&mut copy, holders, &mut |fields| {
                is_taken |= new.as_ref().is_some_and(|new| fields.contains_key(new));
                let (index, value) = (fields.keys().position(|name| name == old), fields.shift_remove(old));
                index
                    .zip(new.clone())
                    .zip(value)
                    .map(|((index, name), value)| fields.shift_insert(index, name, value));
            });
            (copy != **set).then(|| *set = Arc::new(copy));
        }
        let Some(new) = new else { return Ok(()) };
        if is_taken || new.contains('.') || !is_path(&new) {
            return Err(format!("{new:?} is taken, or is not one word"));
        }
        let spelled = |last: &String| {
            in_item
                .map(|_| "item")
                .into_iter()
                .chain(holders[in_item.unwrap_or(0)..].iter().chain([last]).map(String::as_str))
                .collect::<Vec<_>>()
                .join(".")
        };
        let (old, new, list) = (spelled(old), spelled(&new), in_item.map(|at| holders[..at].join(".")));
        for root in project.screens.values_mut().chain(project.components.values_mut()) {
            // A component does not say which list it is a row of.
            let lists: Vec<_> = root.descendants().filter_map(|element| element.bind.get("items")).collect();
            if list.as_ref().is_none_or(|list| lists.is_empty() || lists.contains(&list)) {
                change_where(root, &|element| follow(&mut element.clone(), &old, &new), &mut |element| {
                    _ = follow(element, &old, &new)
                });
            }
        }
        Ok(())
    })
}

/// Returns whether the element named the old path.
fn follow(element: &mut Element, old: &str, new: &str) -> bool {
    let mut sources: Vec<&mut String> =
        element.bind.if_set().into_iter().flat_map(|bind| bind.values_mut()).collect();
    if let Some(Text::Key(key)) = &mut element.text {
        sources.extend(key.values.if_set().into_iter().flat_map(|values| values.values_mut()));
    }
    let actions = element.on.if_set().into_iter().flat_map(|on| on.values_mut().flatten());
    sources.extend(
        actions.filter_map(|action| if let Action::Set { path, .. } = action { Some(path) } else { None }),
    );
    let overrides =
        element.instance.iter_mut().flat_map(|instance| instance.overrides.values_mut().flatten());
    sources.extend(
        overrides
            .filter(|(path, _)| path.starts_with("bind."))
            .filter_map(|(_, value)| if let Value::String(source) = value { Some(source) } else { None }),
    );
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_.$'".contains(letter);
    sources.into_iter().fold(false, |has_changed, source| {
        // In a text with placeholders, only those are paths.
        let is_whole = |at: usize| {
            let (before, after) = (&source[..at], &source[at + old.len()..]);
            !before.ends_with(is_in_path)
                && (after.starts_with('.') || !after.starts_with(is_in_path))
                && (!source.contains('{') || before.trim_end().ends_with('{'))
        };
        let places: Vec<_> =
            source.rmatch_indices(old).map(|(at, _)| at).filter(|at| is_whole(*at)).collect();
        places.iter().for_each(|at| source.replace_range(*at..at + old.len(), new));
        has_changed || !places.is_empty()
    })
}

/// What a new set starts as.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Typical,
    Empty,
    Worst,
}

impl Case {
    /// At its worst a list has at least `longest` items. Those inside it keep their lengths, which would multiply.
    fn of(self, value: &Value, longest: usize) -> Value {
        match (self, value) {
            (_, list) if let Some((items, count)) = as_list(list).filter(|(items, _)| !items.is_empty()) => {
                let items: Vec<_> = items
                    .iter()
                    .map(|item| if self == Self::Worst { self.of(item, 0) } else { item.clone() })
                    .collect();
                json!({ "$repeat": if self == Self::Worst { count.max(longest) } else { 0 }, "of": items })
            }
            (_, Value::Object(fields)) if !fields.contains_key("key") => {
                fields.iter().map(|(name, value)| (name.clone(), self.of(value, longest))).collect()
            }
            // Colours, paths and counters are not words.
            (_, Value::String(text)) if text.starts_with(['#', '$']) || Project::is_image(text) => {
                value.clone()
            }
            (Self::Empty, Value::String(_)) => json!(""),
            (Self::Empty, Value::Number(_)) => json!(0),
            (Self::Empty, Value::Bool(_)) => json!(false),
            (Self::Worst, Value::String(text)) => json!(format!("{text} WWWWWWWW MMMMMMMM")),
            (Self::Worst, Value::Number(number)) => {
                json!(if number.as_f64().is_some_and(|number| number.abs() <= 1.0) { 1 } else { 999_999 })
            }
            _ => value.clone(),
        }
    }
}

/// Some file systems ignore case.
fn is_taken(project: &Project, set: &str) -> bool {
    project.data.keys().any(|known| known.eq_ignore_ascii_case(set))
}

/// Returns the new set's name too.
pub fn add_set(project: &Project, case: Case) -> (String, Edit) {
    let name = unused_name(["typical", "empty", "worst"][case as usize], |name| is_taken(project, name));
    let default = project.data.get(Project::DEFAULT_DATA).filter(|_| case != Case::Typical);
    let (own, set) = (name.clone(), default.map_or(json!({}), |default| case.of(default, 5000)));
    let edit = Edit::project("Add sample data", move |project| {
        project.data.insert(own.clone(), Arc::new(set));
        project.sample_data(&own).map(drop).map_err(|error| error.cause)
    });
    (name, edit)
}

/// With no name it deletes the set.
pub fn rename_set(old: String, new: Option<String>) -> Edit {
    Edit::project("Change sample data", move |project| {
        let set = project.data.remove(&old).ok_or("The set is gone")?;
        let Some(new) = new else { return Ok(()) };
        check_file_name(&new)?;
        if is_taken(project, &new) {
            return Err(format!("The name {new:?} is taken"));
        }
        project.data.insert(new, set);
        Ok(())
    })
}
