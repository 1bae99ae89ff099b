//! Sample data, and bindings to it.

use std::sync::Arc;

use quoin_formats::{Action, Element, Project, Text};
use serde_json::{Map, Value, json};

use super::{Edit, Outcome, change_where, data_sets};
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

/// Gives the sample data a field that a binding names, unless there is one.
pub fn ensure(path: String, value: Value) -> Edit {
    Edit::new("Change sample data", move |draft| {
        if !is_path(&path)
            || path.split('.').next() == Some("item")
            || draft.before.engine.data(&path).is_some()
        {
            return Ok(());
        }
        let project = &mut draft.state.project;
        let steps: Vec<_> = path.split('.').map(str::to_owned).collect();
        // The set on show may hide a field that the others have.
        let mut usual = Value::Object(data_sets::merged(project, Project::SAMPLE_DATA));
        let place = steps.iter().try_fold(&mut usual, |holder, step| {
            Some(holder.as_object_mut()?.entry(step).or_insert(json!({})))
        });
        if place
            .ok_or_else(|| format!("The data has no room for {path:?}"))?
            .as_object()
            .is_some_and(Map::is_empty)
        {
            data_sets::put(project, Project::SAMPLE_DATA, &steps, value);
        }
        Ok(())
    })
}

/// Changes the value at a path through a set's file. A field that the set inherits becomes its own.
pub fn change(
    set: &str,
    path: &[String],
    change: impl FnOnce(&mut Value) -> Outcome + Send + 'static,
) -> Edit {
    let (set, path) = (set.to_owned(), path.to_vec());
    Edit::project("Change sample data", move |project| {
        data_sets::inherit(project, &set, &path);
        let own = data_sets::file_mut(project, &set);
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
