//! Sample data: what bindings show until a game gives its own.

use serde_json::Value;

use crate::{FileError, Project, json, limits, no_such};

impl Project {
    /// The name of the data set that every UI starts with.
    pub const DEFAULT_DATA: &str = "default";

    /// A set of sample data, with its repeats written out.
    pub fn sample_data(&self, name: &str) -> Result<Value, FileError> {
        let file = format!("data/{name}.json");
        let missing =
            || FileError::new(&file, no_such("data set", name, self.data.keys().map(String::as_str)));
        written_out(&file, self.data.get(name).ok_or_else(missing)?)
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
