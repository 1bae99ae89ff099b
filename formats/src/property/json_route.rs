//! Reads and writes a property by spelling its whole field as JSON. That is slow, and reaches every place.

use serde_json::{Map, Value, json};

use super::{Property, PropertyError, PropertyValue, normalize_numbers, path::unknown};
use crate::{
    Element, Part, json,
    validate::{Checked, Mistake, Validator},
};

/// The row for a field of an element, or for the one that is like a field of a style's part.
fn row_like(path: &str) -> Option<&'static Property> {
    Property::named(match path {
        "offset" => "shadow.offset",
        "inset" => "radius",
        path => path,
    })
}

fn default_at(path: &str) -> Value {
    row_like(path).map(Property::default_json).unwrap_or_default()
}

/// The place that a path leads to, where `value` is the field that the path starts with. What files leave out is
/// filled in on the way.
pub(crate) fn descend<'a>(mut value: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    for (dot, _) in path.match_indices('.') {
        let step = path[dot + 1..].split('.').next().unwrap_or_default();
        if step.is_empty() {
            continue;
        }
        if value.is_null() {
            *value = default_at(&path[..dot]);
        }
        let index = step.parse::<usize>().ok();
        let components = row_like(&path[..dot]).map_or(0, |row| row.kind.components());
        match value {
            Value::Null if components > 0 => *value = vec![0; components].into(),
            Value::Null => *value = Map::new().into(),
            // One number stands for all four sides.
            Value::Number(_) if index.is_some() => *value = vec![value.clone(); 4].into(),
            _ => {}
        }
        value = match value {
            Value::Object(fields) => fields.entry(step).or_insert(Value::Null),
            Value::Array(items) => items.get_mut(index?)?,
            _ => return None,
        };
    }
    Some(value)
}

fn field_json(element: &Element, field: &Property) -> Value {
    (field.field)(element).map(|field| field.to_json()).unwrap_or_default()
}

/// [`Element::get`], with a typed error.
pub fn read_property(element: &Element, path: &str) -> Result<Value, PropertyError> {
    let (property, _) = Property::containing(path).ok_or_else(|| unknown(path))?;
    let mut field = field_json(element, property.top());
    let value = descend(&mut field, path).map(Value::take).unwrap_or_default();
    Ok(if value.is_null() { default_at(path) } else { value })
}

/// Puts a value at a path, where `field` is the one that the path starts with.
fn patch(field: &mut Value, path: &str, value: Value) -> Result<(), PropertyError> {
    let Some(place) = descend(field, path) else {
        let (field, part) = path.split_once('.').unwrap_or((path, ""));
        return Err(PropertyError::NoPart { field: field.to_owned(), part: part.to_owned() });
    };
    *place = value;
    Ok(())
}

/// Fails for a value that a file could not hold, and for a path through a field that Quoin does not know.
fn check(path: &str, check: impl FnOnce(&mut Validator) -> Checked) -> Result<(), PropertyError> {
    let mut validator = Validator::default();
    check(&mut validator).map_err(|invalid| invalid.mistake)?;
    for invalid in validator.warnings {
        if matches!(&invalid.mistake, Mistake::UnknownField { name, .. } if path.split('.').any(|step| step == name))
        {
            return Err(invalid.mistake.into());
        }
    }
    Ok(())
}

/// Returns whether that was a change. `field` is the row that the path starts with.
pub(super) fn write(
    element: &mut Element,
    field: &'static Property,
    path: &str,
    value: Value,
) -> Result<bool, PropertyError> {
    let mut whole = field_json(element, field);
    patch(&mut whole, path, value)?;
    // The new value is tried on an element of its own, so that a wrong one changes nothing.
    let mut trial = Element::default();
    if let Some(place) = (field.field_mut)(&mut trial) {
        place.set_json(&whole)?;
    }
    // The table knows every step up to the deepest row.
    let past_table = Property::containing(path).map_or(path, |(_, rest)| rest);
    check(past_table, |validator| validator.element(&trial))?;
    let is_change = field.differs(&trial, element);
    field.copy(&trial, element);
    Ok(is_change)
}

/// Sets a property of a style's part, such as `color` or `border.width`, to a value that is spelled as in a file.
pub fn set_part_property(part: &mut Part, path: &str, value: &Value) -> Result<(), PropertyError> {
    let mut value = match row_like(path) {
        Some(row) if row.kind.components() == 2 => PropertyValue::from_json(value, row.kind).to_json(),
        _ => value.clone(),
    };
    normalize_numbers(&mut value);
    let mut fields = json::to_value(part)[part.kind()].take();
    patch(&mut fields[path.split('.').next().unwrap_or(path)], path, value)?;
    let trial: Part =
        crate::json::from_value(&json!({ part.kind(): fields })).map_err(|error| error.into_inner())?;
    check(path, |validator| validator.part(&trial))?;
    *part = trial;
    Ok(())
}
