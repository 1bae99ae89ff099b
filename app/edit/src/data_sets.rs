//! The sets of data: the start values, the sample values that lie over them, and other sets over both.

use std::sync::Arc;

use quoin_formats::{
    Project,
    internal::{is_group_of_fields, is_image, lay_over, no_such, samples_among_start_values},
};
use serde_json::{Map, Value, json};

use crate::{
    EditError,
    data::as_list,
    names::{check_file_name, check_free, unused_name},
};

/// How many items a list has at its worst.
const WORST_LENGTH: usize = 5000;

/// Whether it is one of the two that every project has, with or without a file.
pub fn is_built_in(set: &str) -> bool {
    [Project::DEFAULT_DATA, Project::SAMPLE_DATA].contains(&set)
}

pub(crate) fn require_known(project: &Project, set: &str) -> Result<(), EditError> {
    if is_built_in(set) || project.data.contains_key(set) {
        return Ok(());
    }
    Err(no_such("set of data", set, project.data.keys().map(String::as_str)).into())
}

/// Fails if a set could not be read from its file.
pub(crate) fn check(project: &Project, set: &str) -> Result<(), EditError> {
    project.sample_data(set)?;
    Ok(())
}

pub(crate) fn file_mut<'a>(project: &'a mut Project, set: &str) -> &'a mut Value {
    Arc::make_mut(project.data.entry(set.to_owned()).or_insert_with(|| Arc::new(json!({}))))
}

/// What a set's own file has at a path.
pub fn own_value<'a>(project: &'a Project, set: &str, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(&**project.data.get(set)?, |holder, step| holder.get(step))
}

/// The fields that a set shows, with repeats as their files have them.
pub fn merged(project: &Project, set: &str) -> Map<String, Value> {
    let file = |set| own_value(project, set, &[]).cloned().unwrap_or(json!({}));
    let fields = |value| if let Value::Object(fields) = value { fields } else { Map::new() };
    let mut usual = file(Project::DEFAULT_DATA);
    if set != Project::DEFAULT_DATA {
        lay_over(&mut usual, file(Project::SAMPLE_DATA));
    }
    let mut merged = fields(usual);
    if !is_built_in(set) {
        merged.extend(fields(file(set)));
    }
    merged
}

/// Gives a set its own copy of as little as it needs to change what lies at a path.
pub(crate) fn inherit(project: &mut Project, set: &str, path: &[String]) {
    let shown = Value::Object(merged(project, set));
    let mut value = &shown;
    for (depth, step) in path.iter().enumerate() {
        let Some(field) = value.get(step) else { return };
        value = field;
        // Only the built-in sets are merged below the top.
        if !is_built_in(set) || !is_group_of_fields(value) {
            return put(project, set, &path[..=depth], value.clone());
        }
    }
    put(project, set, path, json!({}));
}

/// Lays a value over what a set's file has at a path.
pub(crate) fn put(project: &mut Project, set: &str, path: &[String], value: Value) {
    let nested = path.iter().rev().fold(value, |inner, step| json!({ step: inner }));
    lay_over(file_mut(project, set), nested);
}

/// Removes a field, and the groups that held nothing else.
fn take(holder: &mut Value, path: &[String]) -> Option<Value> {
    let fields = holder.as_object_mut()?;
    let (step, rest) = path.split_first()?;
    if rest.is_empty() {
        return fields.shift_remove(step);
    }
    let taken = take(fields.get_mut(step)?, rest)?;
    if fields[step].as_object().is_some_and(Map::is_empty) {
        fields.shift_remove(step);
    }
    Some(taken)
}

fn take_from(project: &mut Project, set: &str, path: &[String]) -> Result<Value, EditError> {
    take(file_mut(project, set), path).ok_or_else(|| EditError::NoField(path.join(".")))
}

pub(crate) fn move_field(
    project: &mut Project,
    path: &[String],
    to_start_values: bool,
) -> Result<(), EditError> {
    let [from, to] = match to_start_values {
        true => [Project::SAMPLE_DATA, Project::DEFAULT_DATA],
        false => [Project::DEFAULT_DATA, Project::SAMPLE_DATA],
    };
    let value = take_from(project, from, path)?;
    put(project, to, path, value);
    check(project, to)
}

/// A sample value that lies over one of them stays.
pub(crate) fn move_plain_samples(project: &mut Project) -> Result<(), EditError> {
    for (path, _) in samples_among_start_values(project) {
        let path: Vec<_> = path.split('.').map(str::to_owned).collect();
        let value = take_from(project, Project::DEFAULT_DATA, &path)?;
        if own_value(project, Project::SAMPLE_DATA, &path).is_none() {
            put(project, Project::SAMPLE_DATA, &path, value);
        }
    }
    Ok(())
}

/// What a new set starts as.
#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    /// As the sample data.
    Typical,
    /// With no words and no items.
    Empty,
    /// With long words and long lists.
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
            (_, Value::String(text)) if text.starts_with(['#', '$']) || is_image(text) => value.clone(),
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
    is_built_in(&set.to_lowercase()) || project.data.keys().any(|known| known.eq_ignore_ascii_case(set))
}

/// A name and the contents for a new set.
pub fn new_set(project: &Project, case: Case) -> (String, Value) {
    let name = unused_name(["typical", "empty", "worst"][case as usize], |name| is_taken(project, name));
    let data = match case {
        Case::Typical => json!({}),
        Case::Empty | Case::Worst => case.of(&merged(project, Project::SAMPLE_DATA).into(), WORST_LENGTH),
    };
    (name, data)
}

pub(crate) fn add(project: &mut Project, name: String, data: Value) -> Result<(), EditError> {
    check_file_name(&name)?;
    check_free(&name, project.data.keys().any(|known| known.eq_ignore_ascii_case(&name)))?;
    project.data.insert(name.clone(), Arc::new(data));
    check(project, &name)
}

pub(crate) fn rename(project: &mut Project, old: &str, new: Option<String>) -> Result<(), EditError> {
    require_known(project, old)?;
    if let (Some(set), Some(new)) = (project.data.remove(old), new) {
        check_file_name(&new)?;
        check_free(&new, is_taken(project, &new))?;
        crate::play_tests::follow_data_set(project, old, &new);
        project.data.insert(new, set);
    }
    Ok(())
}
