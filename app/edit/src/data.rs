//! The fields of the sample data, and the bindings to them.

use std::sync::Arc;

use quoin_formats::{
    Action, Element, Project, Text,
    internal::{TreeName, if_set},
};
use serde_json::{Map, Value, json};

use crate::{Document, Edit, EditError, data_sets, draft::change_where};

/// How far into the data a menu looks.
const DEPTH: usize = 4;

/// The items that stand for a list in a file, and how many it has.
pub fn as_list(value: &Value) -> Option<(&[Value], usize)> {
    match value {
        Value::Array(items) => Some((items, items.len())),
        _ => Some((value["of"].as_array()?, value["$repeat"].as_f64()? as usize)),
    }
}

fn is_word(step: &str) -> bool {
    !step.is_empty() && step.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

fn gather(path: &str, value: &Value, depth: usize, found: &mut Vec<(String, Value)>) {
    match value {
        Value::Object(fields) if !fields.contains_key("key") || depth == 0 => {
            if depth == DEPTH {
                return;
            }
            for (name, value) in fields {
                let inner = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                gather(&inner, value, depth + 1, found);
            }
        }
        Value::Array(items) => {
            found.push((path.to_owned(), json!([])));
            found.push((format!("{path}.length"), items.len().into()));
        }
        _ => found.push((path.to_owned(), value.clone())),
    }
}

/// The paths that an element could be bound to, with their values. Those of its row's item come first.
pub fn fields(document: &Document, id: &str) -> Vec<(String, Value)> {
    let mut global = Vec::new();
    if let Some(data) = document.engine.data("") {
        gather("", data, 0, &mut global);
    }
    let mut found = Vec::new();
    if let Some(item) = list_around(document, id).and_then(|list| document.engine.data(&format!("{list}.0")))
    {
        gather("item", item, 1, &mut found);
    }
    // A component's `item` stands in for a row's, and is among the data.
    found.retain(|(path, _)| !global.iter().any(|(other, _)| other == path));
    found.extend(global);
    found.sort_by_key(|(path, _)| path != "item" && !path.starts_with("item."));
    found
}

/// The whole path of the list whose items an element shows. Inside another list's row, that leads through its first item.
fn list_around(document: &Document, id: &str) -> Option<String> {
    let outline = document.outline();
    let mut lists: Vec<_> =
        outline.lineage(id).skip(1).filter_map(|row| outline.element(&row.id)?.bind.get("items")).collect();
    lists.reverse();
    let outermost = match document.tree() {
        Some(TreeName::Component(name)) => list_for(document.project(), name, document.engine.data("")?),
        _ => None,
    };
    lists.into_iter().fold(outermost, |outer, list| match (outer, list.trim().strip_prefix("item.")) {
        (Some(outer), Some(inner)) => Some(format!("{outer}.0.{inner}")),
        _ => Some(list.trim().to_owned()),
    })
}

/// The list in whose rows a component is used, as an instance, a tooltip or a ghost, or else the first in the data.
fn list_for(project: &Project, component: &str, data: &Value) -> Option<String> {
    let uses_it = |element: &Element| {
        let of = element.instance.as_ref().map(|instance| instance.of.as_str());
        [of, element.tooltip_component.as_deref(), element.drag.ghost.as_deref()].contains(&Some(component))
    };
    let mut lists = project.elements().filter_map(|element| Some((element, element.bind.get("items")?)));
    let used_in = lists
        .find(|(list, _)| list.descendants().skip(1).any(uses_it))
        .map(|(_, path)| path.trim().to_owned());
    used_in.or_else(|| {
        let mut all = Vec::new();
        gather("", data, 0, &mut all);
        all.into_iter()
            .find(|(path, value)| value.is_array() && !path.starts_with("item."))
            .map(|(path, _)| path)
    })
}

/// The first item of that list which is not an empty slot.
pub(crate) fn first_item_for(project: &Project, component: &str, data: &Value) -> Option<Value> {
    let list =
        list_for(project, component, data)?.split('.').try_fold(data, |holder, step| holder.get(step))?;
    list.as_array()?.iter().find(|item| !item.is_null()).cloned()
}

/// The edit that gives the sample data a field for an element to be bound to. In a row, `item.icon` is made in each item.
pub fn new_field(document: &Document, id: &str, path: &str, value: Value) -> Edit {
    let in_item = path.strip_prefix("item.").zip(list_around(document, id));
    let path = in_item.map_or_else(|| path.to_owned(), |(field, list)| format!("{list}.0.{field}"));
    Edit::AddField { path, value }
}

/// Whether a binding's source is one plain path, and no formula.
pub fn is_path(source: &str) -> bool {
    source.split('.').all(is_word) && source.starts_with(|letter: char| !letter.is_ascii_digit())
}

/// Gives each item that some names lead to a field, unless it has that.
fn add_to_items(holder: &mut Value, names: &[String], value: &Value) {
    each_object(holder, &mut |fields| match names {
        [] => {}
        [last] => _ = fields.entry(last).or_insert_with(|| value.clone()),
        [name, rest @ ..] => add_to_items(fields.entry(name).or_insert_with(|| json!({})), rest, value),
    });
}

/// The start values ship, so they are left alone.
fn add_to_list(
    project: &mut Project,
    list: &[String],
    inside: &[String],
    value: &Value,
) -> Result<(), EditError> {
    let names: Vec<_> = inside.iter().filter(|step| step.parse::<usize>().is_err()).cloned().collect();
    if names == ["length"] {
        return Ok(());
    }
    let has_own =
        |set: &&String| !data_sets::is_built_in(set) && data_sets::own_value(project, set, list).is_some();
    let sets: Vec<_> =
        project.data.keys().filter(has_own).cloned().chain([Project::SAMPLE_DATA.to_owned()]).collect();
    for set in sets {
        let shown = Value::Object(data_sets::merged(project, &set));
        let Some(before) = list.iter().try_fold(&shown, |holder, step| holder.get(step)) else { continue };
        let mut after = before.clone();
        add_to_items(&mut after, &names, value);
        if after != *before {
            *place(project, &set, list)? = after;
            data_sets::check(project, &set)?;
        }
    }
    Ok(())
}

/// A test such as `hull < 20` names no field that could be added. A path through an item leads to every item.
pub(crate) fn add_field(project: &mut Project, path: &str, value: Value) -> Result<(), EditError> {
    let steps: Vec<_> = path.split('.').map(str::to_owned).collect();
    if !steps.iter().all(|step| is_word(step)) || steps[0] == "item" {
        return Ok(());
    }
    let sample = Value::Object(data_sets::merged(project, Project::SAMPLE_DATA));
    let mut holder = &sample;
    for (depth, step) in steps.iter().enumerate() {
        if as_list(holder).is_some() {
            return add_to_list(project, &steps[..depth], &steps[depth..], &value);
        }
        let fields = holder.as_object().ok_or_else(|| EditError::NoRoom(path.to_owned()))?;
        let Some(field) = fields.get(step) else {
            data_sets::put(project, Project::SAMPLE_DATA, &steps, value);
            return data_sets::check(project, Project::SAMPLE_DATA);
        };
        holder = field;
    }
    Ok(())
}

/// The value at a path through a set's own file, which takes over what it inherits there.
fn place<'a>(project: &'a mut Project, set: &str, path: &[String]) -> Result<&'a mut Value, EditError> {
    data_sets::require_known(project, set)?;
    data_sets::inherit(project, set, path);
    let found = path.iter().try_fold(data_sets::file_mut(project, set), |holder, step| match holder {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        other => other.get_mut(step),
    });
    found.ok_or_else(|| EditError::NoField(path.join(".")))
}

pub(crate) fn set(project: &mut Project, set: &str, path: &[String], value: Value) -> Result<(), EditError> {
    let (last, holder) = path.split_last().ok_or_else(|| EditError::NoField(String::new()))?;
    match (place(project, set, holder)?, last.parse::<usize>()) {
        (Value::Object(fields), _) => _ = fields.insert(last.clone(), value),
        (Value::Array(items), Ok(index)) if index < items.len() => items[index] = value,
        (Value::Array(items), Ok(index)) if index == items.len() => items.push(value),
        _ => return Err(EditError::NoRoom(path.join("."))),
    }
    data_sets::check(project, set)
}

pub(crate) fn remove(project: &mut Project, set: &str, path: &[String]) -> Result<(), EditError> {
    let (last, holder) = path.split_last().ok_or_else(|| EditError::NoField(String::new()))?;
    match (place(project, set, holder)?, last.parse::<usize>()) {
        (Value::Object(fields), _) => _ = fields.shift_remove(last),
        (Value::Array(items), Ok(index)) if index < items.len() => _ = items.remove(index),
        _ => return Err(EditError::NoField(path.join("."))),
    }
    data_sets::check(project, set)
}

/// Lets `change` at an object, or at each item of a list.
pub fn each_object(holder: &mut Value, change: &mut dyn FnMut(&mut Map<String, Value>)) {
    match holder {
        Value::Array(items) => items.iter_mut().filter_map(Value::as_object_mut).for_each(change),
        Value::Object(fields) if fields.contains_key("$repeat") => {
            if let Some(items) = fields.get_mut("of") {
                each_object(items, change);
            }
        }
        Value::Object(fields) => change(fields),
        _ => {}
    }
}

/// Lets `change` at every object that some names lead to, through lists.
fn each_holder(holder: &mut Value, names: &[String], change: &mut dyn FnMut(&mut Map<String, Value>)) {
    each_object(holder, &mut |fields| {
        let Some((name, rest)) = names.split_first() else { return change(fields) };
        if let Some(inner) = fields.get_mut(name) {
            each_holder(inner, rest, change);
        }
    });
}

pub(crate) fn rename_field(
    project: &mut Project,
    names: &[String],
    in_item: Option<usize>,
    new: Option<&str>,
) -> Result<(), EditError> {
    let Some((old, holders)) = names.split_last().filter(|(_, holders)| in_item <= Some(holders.len()))
    else {
        return Err(EditError::NoField(names.join(".")));
    };
    if let Some(new) = new.filter(|new| !is_word(new)) {
        return Err(EditError::BadName {
            name: new.to_owned(),
            what: "a field",
            rule: "use one word".into(),
        });
    }
    let mut is_taken = false;
    for set in project.data.values_mut() {
        let mut copy = Value::clone(set);
        each_holder(&mut copy, holders, &mut |fields| {
            is_taken |= new.is_some_and(|new| fields.contains_key(new));
            let index = fields.keys().position(|name| name == old);
            if let (Some(index), Some(value), Some(new), false) =
                (index, fields.shift_remove(old), new, is_taken)
            {
                fields.shift_insert(index, new.to_owned(), value);
            }
        });
        if copy != **set {
            *set = Arc::new(copy);
        }
    }
    let Some(new) = new else { return Ok(()) };
    if is_taken {
        return Err(EditError::NameTaken(new.to_owned()));
    }
    let (list, inside) = holders.split_at(in_item.unwrap_or(0));
    let path_to = |last: &str| {
        let steps =
            in_item.map(|_| "item").into_iter().chain(inside.iter().map(String::as_str)).chain([last]);
        steps.collect::<Vec<_>>().join(".")
    };
    follow_everywhere(project, in_item.map(|_| list.join(".")), &path_to(old), &path_to(new));
    Ok(())
}

/// Makes what reads the path `old` read `new`. `list` is the one whose items have the field, if any does.
fn follow_everywhere(project: &mut Project, list: Option<String>, old: &str, new: &str) {
    for root in project.screens.values_mut().chain(project.components.values_mut()) {
        let lists: Vec<_> = root.descendants().filter_map(|element| element.bind.get("items")).collect();
        // A component does not say which list it is a row of.
        if list.as_ref().is_none_or(|list| lists.is_empty() || lists.contains(&list)) {
            change_where(root, &|element| follow(&mut element.clone(), old, new), &mut |element| {
                _ = follow(element, old, new)
            });
        }
    }
}

/// Returns whether the element named the old path.
fn follow(element: &mut Element, old: &str, new: &str) -> bool {
    let mut sources: Vec<&mut String> =
        if_set(&mut element.bind).into_iter().flat_map(|bind| bind.values_mut()).collect();
    sources.extend(if_set(&mut element.drag).and_then(|drag| drag.path.as_mut()));
    if let Some(Text::Key(key)) = &mut element.text {
        sources.extend(if_set(&mut key.values).into_iter().flat_map(|values| values.values_mut()));
    }
    for action in if_set(&mut element.on).into_iter().flat_map(|on| on.values_mut().flatten()) {
        if let Action::Set { path, .. } = action {
            sources.push(path);
        }
    }
    for (path, value) in
        element.instance.iter_mut().flat_map(|instance| instance.overrides.values_mut().flatten())
    {
        if let (true, Value::String(source)) = (path.starts_with("bind."), value) {
            sources.push(source);
        }
    }
    let mut has_changed = false;
    for source in sources {
        has_changed |= replace_path(source, old, new);
    }
    has_changed
}

/// Replaces a path wherever it stands whole in a binding's source, and returns whether it did.
fn replace_path(source: &mut String, old: &str, new: &str) -> bool {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_.$'".contains(letter);
    let is_whole = |at: &usize| {
        let before = &source[..*at];
        let after = &source[at + old.len()..];
        // In a text with placeholders, only those are paths.
        !before.ends_with(is_in_path)
            && (after.starts_with('.') || !after.starts_with(is_in_path))
            && (!source.contains('{') || before.trim_end().ends_with('{'))
    };
    let places: Vec<_> = source.rmatch_indices(old).map(|(at, _)| at).filter(is_whole).collect();
    for at in &places {
        source.replace_range(*at..at + old.len(), new);
    }
    !places.is_empty()
}
