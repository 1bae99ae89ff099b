//! The value of a property, and how one turns into another during an animation.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::ValueKind;
use crate::Color;

/// Beyond this, a float no longer tells each whole number from the next with room to spare.
const LARGEST_WHOLE: f64 = 1e15;

/// A property's value. The common kinds take no allocation, so that a frame can write thousands.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyValue {
    /// Absent, as null says in a file.
    Unset,
    /// True or false.
    Bool(bool),
    /// One number.
    Number(f64),
    /// Two numbers.
    Pair([f32; 2]),
    /// Four numbers.
    Four([f32; 4]),
    /// A colour.
    Color(Color),
    /// A text, a name or a choice.
    Text(Arc<str>),
    /// Anything else, as a file spells it.
    Json(Arc<Value>),
}

impl PropertyValue {
    /// Reads JSON as a kind of value. What is not of that kind stays JSON, and is refused when it is written.
    pub fn from_json(value: &Value, kind: ValueKind) -> Self {
        let typed = match (value, kind) {
            (Value::Null, _) => Some(Self::Unset),
            (Value::Bool(is_on), _) => Some(Self::Bool(*is_on)),
            (Value::Number(number), _) => match (number.as_f64(), kind) {
                (Some(both), ValueKind::Scale(_)) => Some(Self::Pair([both as f32; 2])),
                (Some(all), ValueKind::Sides(_)) => Some(Self::Four([all as f32; 4])),
                (Some(float), _) if float.abs() < LARGEST_WHOLE => Some(Self::Number(float)),
                _ => None,
            },
            (Value::String(text), ValueKind::Color | ValueKind::Fill) => text.parse().ok().map(Self::Color),
            (Value::String(text), _) => Some(Self::Text(text.as_str().into())),
            (Value::Array(_), _) if kind.components() == 2 => {
                Deserialize::deserialize(value).ok().map(Self::Pair)
            }
            (Value::Array(_), _) if kind.components() == 4 => {
                Deserialize::deserialize(value).ok().map(Self::Four)
            }
            _ => None,
        };
        typed.unwrap_or_else(|| Self::Json(Arc::new(normalized(value))))
    }

    /// The value as a file spells it.
    pub fn to_json(&self) -> Value {
        match self {
            Self::Unset => Value::Null,
            Self::Bool(is_on) => (*is_on).into(),
            Self::Number(number) => whole_number(*number).map_or_else(|| (*number).into(), Value::from),
            Self::Pair(numbers) => numbers.as_slice().into(),
            Self::Four(numbers) => numbers.as_slice().into(),
            Self::Color(color) => color.to_string().into(),
            Self::Text(text) => Value::from(&**text),
            Self::Json(value) => Value::clone(value),
        }
    }

    /// The value at a share of the way to another. An easing that overshoots stops at the end of the kind's range.
    #[inline]
    pub fn blended(&self, to: &Self, share: f32, kind: ValueKind) -> Self {
        let between = |from: f64, to: f64| {
            let number = from + (to - from) * f64::from(share);
            kind.range().map_or(number, |range| number.max(range.min).min(range.max))
        };
        let each = |from: f32, to: f32| between(from.into(), to.into()) as f32;
        match (self, to) {
            (Self::Number(from), Self::Number(to)) if matches!(kind, ValueKind::Integer(_)) => {
                Self::Number(between(*from, *to).round())
            }
            (Self::Number(from), Self::Number(to)) => Self::Number(between(*from, *to)),
            (Self::Pair(from), Self::Pair(to)) => Self::Pair([each(from[0], to[0]), each(from[1], to[1])]),
            (Self::Four(from), Self::Four(to)) => {
                Self::Four(std::array::from_fn(|side| each(from[side], to[side])))
            }
            (Self::Color(from), Self::Color(to)) => Self::Color(from.mixed(*to, share)),
            _ if kind.blends() && self != to => {
                Self::from_json(&blend_json(&self.to_json(), &to.to_json(), share), kind)
            }
            _ => self.clone(),
        }
    }
}

/// Numbers and colours blend, also inside lists and objects. Other values wait for their key.
fn blend_json(from: &Value, to: &Value, share: f32) -> Value {
    match (from, to) {
        (Value::Number(_), Value::Array(items)) => {
            items.iter().map(|to| blend_json(from, to, share)).collect()
        }
        (Value::Array(items), Value::Number(_)) => {
            items.iter().map(|from| blend_json(from, to, share)).collect()
        }
        (Value::Array(from), Value::Array(to)) if from.len() == to.len() => {
            from.iter().zip(to).map(|(from, to)| blend_json(from, to, share)).collect()
        }
        (Value::Object(from), Value::Object(to)) => to
            .iter()
            .map(|(name, to)| (name.clone(), blend_json(from.get(name).unwrap_or(to), to, share)))
            .collect(),
        _ if from == to => to.clone(),
        _ if let (Some(from), Some(to)) = (from.as_f64(), to.as_f64()) => {
            (from + (to - from) * f64::from(share)).into()
        }
        _ if let (Ok(from), Ok(to)) = (Color::deserialize(from), Color::deserialize(to)) => {
            from.mixed(to, share).to_string().into()
        }
        _ => from.clone(),
    }
}

/// The whole number that a float stands for, if it has no fraction. C and Lua often have only floats.
#[inline]
pub fn whole_number(number: f64) -> Option<i64> {
    let whole = number as i64;
    (whole as f64 == number && number.abs() < LARGEST_WHOLE).then_some(whole)
}

/// Turns each float that has no fraction into the whole number that it stands for.
pub fn normalize_numbers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(whole) = number.as_f64().and_then(whole_number) {
                *value = whole.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(normalize_numbers),
        Value::Object(fields) => fields.values_mut().for_each(normalize_numbers),
        _ => {}
    }
}

fn normalized(value: &Value) -> Value {
    let mut value = value.clone();
    normalize_numbers(&mut value);
    value
}

/// A number at its shortest spelling, without the tail that widening to `f64` would give it.
pub fn number_value(number: f32) -> Value {
    number.to_string().parse().unwrap_or_default()
}
