//! Sets of data: the values that a game starts with, and made-up ones to design with.

use serde_json::{Map, Value};

use crate::{FileError, Project, internal::no_such, json, limits};

impl Project {
    /// The name of the data set that every UI starts with.
    pub const DEFAULT_DATA: &str = "default";

    /// The name of the set of made-up values that tools lay over the default one. It does not ship.
    pub const SAMPLE_DATA: &str = "sample";

    /// The data that the editor and the commands show, for [`DEFAULT_DATA`](Self::DEFAULT_DATA) the start values
    /// alone. Otherwise the sample values lie over those, field by field, and then the top fields of `set`.
    pub fn preview_data(&self, set: Option<&str>) -> Result<Value, FileError> {
        let mut data = Value::Object(Map::new());
        let layers: &[_] = if set == Some(Self::DEFAULT_DATA) {
            &[Self::DEFAULT_DATA]
        } else {
            &[Self::DEFAULT_DATA, Self::SAMPLE_DATA]
        };
        for layer in layers.iter().filter(|layer| self.data.contains_key(**layer)) {
            lay_over(&mut data, self.sample_data(layer)?);
        }
        if let Some(set) = set.filter(|set| !layers.contains(set))
            && let (Value::Object(fields), Value::Object(own)) = (&mut data, self.sample_data(set)?)
        {
            fields.extend(own);
        }
        Ok(data)
    }

    /// One set of data by itself, with its repeats written out.
    pub fn sample_data(&self, name: &str) -> Result<Value, FileError> {
        let file = format!("data/{name}.json");
        let missing =
            || FileError::new(&file, no_such("data set", name, self.data.keys().map(String::as_str)));
        written_out(&file, self.data.get(name).ok_or_else(missing)?)
    }
}

/// The paths of the start values that are plainly made up, each with what shows that.
pub fn samples_among_start_values(project: &Project) -> Vec<(String, &'static str)> {
    let mut found = Vec::new();
    if let Some(start) = project.data.get(Project::DEFAULT_DATA) {
        find_samples("", start, &mut found);
    }
    found
}

/// Objects are merged at every depth, and any other value replaces what is beneath it.
pub fn lay_over(beneath: &mut Value, over: Value) {
    match (beneath, over) {
        (Value::Object(beneath), Value::Object(over)) if !is_one_value(beneath) && !is_one_value(&over) => {
            for (name, value) in over {
                lay_over(beneath.entry(name).or_insert(Value::Null), value);
            }
        }
        (beneath, over) => *beneath = over,
    }
}

/// Whether [`lay_over`] merges it field by field.
pub fn is_group_of_fields(value: &Value) -> bool {
    value.as_object().is_some_and(|fields| !is_one_value(fields))
}

/// A repeat is a list, and a reference to a string is a text.
fn is_one_value(fields: &Map<String, Value>) -> bool {
    let is_string = fields.contains_key("key") && fields.keys().all(|name| name == "key" || name == "values");
    is_string || fields.contains_key("$repeat")
}

fn find_samples(path: &str, value: &Value, found: &mut Vec<(String, &'static str)>) {
    match value {
        Value::Object(fields) if !is_one_value(fields) => {
            for (name, field) in fields {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                if name.eq_ignore_ascii_case("password")
                    && field.as_str().is_some_and(|text| !text.is_empty())
                {
                    found.push((path, "a password"));
                } else {
                    find_samples(&path, field, found);
                }
            }
        }
        _ => found.extend(sign_of_sample(value).map(|sign| (path.to_owned(), sign))),
    }
}

fn sign_of_sample(value: &Value) -> Option<&'static str> {
    match value {
        Value::Object(fields) if fields.contains_key("$repeat") => Some("a $repeat"),
        Value::Object(fields) => fields.values().find_map(sign_of_sample),
        Value::Array(items) => items.iter().find_map(sign_of_sample),
        Value::String(text) => text.to_lowercase().contains("lorem ipsum").then_some("filler text"),
        _ => None,
    }
}

/// Reads a set of sample data from outside any project.
pub fn read_sample_data(file: &str, bytes: &[u8]) -> Result<Value, FileError> {
    written_out(file, &json::read(file, bytes)?)
}

pub(crate) fn written_out(file: &str, data: &Value) -> Result<Value, FileError> {
    if !data.is_object() || data.get("$repeat").is_some() {
        return Err(FileError::new(
            file,
            "a data set is an object, such as { \"player\": { \"health\": 80 } }",
        ));
    }
    copy(data, 0, &mut 0).map_err(|cause| FileError::new(file, cause))
}

/// `{ "$repeat": 5000, "of": [a, b] }` is a list of that length, in which `"$number"` counts from 1.
fn copy(value: &Value, number: usize, repeated: &mut usize) -> Result<Value, String> {
    *repeated += if number > 0 { json::own_weight(value) } else { 0 };
    if *repeated > limits::REPEATED_VALUES {
        return Err(format!(
            "its repeats come to more than {} values, which is the limit",
            limits::REPEATED_VALUES
        ));
    }
    match value {
        Value::String(text) if text == "$number" && number > 0 => Ok(number.into()),
        Value::Array(items) => items.iter().map(|item| copy(item, number, repeated)).collect(),
        Value::Object(fields) if fields.contains_key("$repeat") => {
            let items = value["of"].as_array().filter(|items| !items.is_empty());
            let (count, items) =
                (value["$repeat"].as_f64().filter(|count| *count >= 0.0 && count.fract() == 0.0).zip(items))
                    .ok_or("a repeat reads like { \"$repeat\": 100, \"of\": [one or more items] }")?;
            (1..=count as usize)
                .zip(items.iter().cycle())
                .map(|(number, item)| copy(item, number, repeated))
                .collect()
        }
        Value::Object(fields) => {
            fields.iter().map(|(name, field)| Ok((name.clone(), copy(field, number, repeated)?))).collect()
        }
        other => Ok(other.clone()),
    }
}
