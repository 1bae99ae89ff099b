//! What the operators and the functions of a formula do.

use std::ops::RangeInclusive;

use quoin_formats::internal::{no_such, whole_number};
use serde_json::Value;

use super::{DataError, same_value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// A whole number counts as one. What is not finite, as a division by zero is not, gives 0.
pub(super) fn number_value(number: f64) -> Value {
    let number = if number.is_finite() { number } else { 0.0 };
    whole_number(number).map_or_else(|| number.into(), Value::from)
}

fn number(value: &Value) -> Result<f64, DataError> {
    value.as_f64().ok_or_else(|| DataError::NotANumber(format!("{:.40}", value.to_string())))
}

impl Operator {
    pub(super) fn comparing(sign: &str) -> Option<Self> {
        Some(match sign {
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "<" => Self::Less,
            "<=" => Self::AtMost,
            ">" => Self::Greater,
            ">=" => Self::AtLeast,
            _ => return None,
        })
    }

    pub(super) fn spelled(sign: &str) -> Option<Self> {
        Some(match sign {
            "or" | "||" => Self::Or,
            "and" | "&&" => Self::And,
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            _ => return Self::comparing(sign),
        })
    }

    /// `and` and `or` come here only if their left side has not decided them.
    pub(super) fn apply(self, left: &Value, right: &Value) -> Result<Value, DataError> {
        // Only numbers have an order.
        let order = || left.as_f64()?.partial_cmp(&right.as_f64()?);
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Ok(match self {
            Self::Or | Self::And => right.clone(),
            Self::Equal => same_value(left, right).into(),
            Self::Unequal => (!same_value(left, right)).into(),
            Self::Less => order().is_some_and(|order| order.is_lt()).into(),
            Self::AtMost => order().is_some_and(|order| order.is_le()).into(),
            Self::Greater => order().is_some_and(|order| order.is_gt()).into(),
            Self::AtLeast => order().is_some_and(|order| order.is_ge()).into(),
            Self::Add if left.is_string() || right.is_string() => (text(left) + &text(right)).into(),
            Self::Add => number_value(number(left)? + number(right)?),
            Self::Subtract => number_value(number(left)? - number(right)?),
            Self::Multiply => number_value(number(left)? * number(right)?),
            Self::Divide => number_value(number(left)? / number(right)?),
            Self::Remainder => number_value(number(left)?.rem_euclid(number(right)?)),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Min,
    Max,
    Clamp,
    Abs,
    Round,
    Floor,
    Ceil,
    Lerp,
    /// Whether the data has a path. The reader answers that.
    Has,
}

/// Each with its name, the numbers of values that it takes, and an example.
const FUNCTIONS: [(Function, &str, RangeInclusive<usize>, &str); 9] = [
    (Function::Min, "min", 2..=usize::MAX, "min(a, b)"),
    (Function::Max, "max", 2..=usize::MAX, "max(a, b)"),
    (Function::Clamp, "clamp", 3..=3, "clamp(value, least, greatest)"),
    (Function::Abs, "abs", 1..=1, "abs(value)"),
    (Function::Round, "round", 1..=2, "round(value) or round(value, places)"),
    (Function::Floor, "floor", 1..=1, "floor(value)"),
    (Function::Ceil, "ceil", 1..=1, "ceil(value)"),
    (Function::Lerp, "lerp", 3..=3, "lerp(from, to, share)"),
    (Function::Has, "has", 1..=1, "has(path)"),
];

impl Function {
    pub(super) fn named(name: &str, values: usize) -> Result<Self, DataError> {
        match FUNCTIONS.iter().find(|(_, known, ..)| *known == name) {
            Some((function, _, takes, _)) if takes.contains(&values) => Ok(*function),
            Some((.., example)) => Err(DataError::Arguments(example)),
            None => Err(DataError::Function(no_such("function", name, FUNCTIONS.map(|(_, name, ..)| name)))),
        }
    }

    /// There are as many values as it takes.
    pub(super) fn apply<'a>(self, values: impl Iterator<Item = &'a Value>) -> Result<Value, DataError> {
        let numbers = values.map(number).collect::<Result<smallvec::SmallVec<[f64; 3]>, _>>()?;
        let first = numbers[0];
        Ok(number_value(match self {
            Self::Min => numbers.into_iter().fold(first, f64::min),
            Self::Max => numbers.into_iter().fold(first, f64::max),
            Self::Clamp => first.min(numbers[2]).max(numbers[1]),
            Self::Abs => first.abs(),
            Self::Round => {
                let scale = numbers.get(1).map_or(1.0, |places| 10_f64.powf(places.round()));
                (first * scale).round() / scale
            }
            Self::Floor => first.floor(),
            Self::Ceil => first.ceil(),
            Self::Lerp => first + (numbers[1] - first) * numbers[2],
            Self::Has => return Ok(true.into()),
        }))
    }
}
