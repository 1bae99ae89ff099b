//! What a binding or a placeholder reads: a path, perhaps negated or compared with a value.

use std::{cmp::Ordering, sync::Arc};

use serde_json::Value;

use super::{DataError, Item, whole_path};

const OPERATORS: [char; 4] = ['<', '>', '=', '!'];
const ARITHMETIC: [&str; 6] = ["&&", "||", " + ", " - ", " * ", " / "];

/// Whether a source is a plain path, which a widget can write to as well.
pub(crate) fn is_path(source: &str) -> bool {
    !source.contains(OPERATORS) && !source.contains(['{', '$'])
}

/// Nothing, zero and what is empty count as false.
pub(crate) fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is_true) => *is_true,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(_) => true,
    }
}

/// Equality in which 1 is 1.0.
pub(crate) fn same_value(a: &Value, b: &Value) -> bool {
    a == b || (a.is_number() && (a.is_f64() || b.is_f64()) && a.as_f64() == b.as_f64())
}

/// A source such as `!muted` or `ship.hull < 20`, parsed for one element.
pub(crate) struct Expression {
    pub(super) operand: Operand,
    pub(super) test: Option<Box<(Comparison, Operand)>>,
    /// How many `!` stand before it.
    pub(super) negations: usize,
}

pub(super) enum Operand {
    /// From the top of the data, with no `item` left in it.
    Path(Arc<str>),
    Constant(Box<Value>),
    Locale,
    Theme,
}

#[derive(Clone, Copy)]
pub(super) enum Comparison {
    Equal,
    Unequal,
    /// Numbers in an order that this accepts.
    Order(fn(Ordering) -> bool),
}

impl Comparison {
    fn parse(operator: &str) -> Result<Self, DataError> {
        Ok(match operator {
            "==" => Self::Equal,
            "!=" => Self::Unequal,
            "<" => Self::Order(Ordering::is_lt),
            "<=" => Self::Order(Ordering::is_le),
            ">" => Self::Order(Ordering::is_gt),
            ">=" => Self::Order(Ordering::is_ge),
            _ => return Err(DataError::Operator(operator.to_owned())),
        })
    }

    pub(super) fn holds(self, left: &Value, right: &Value) -> bool {
        match (self, left.as_f64(), right.as_f64()) {
            (Self::Equal, ..) => same_value(left, right),
            (Self::Unequal, ..) => !same_value(left, right),
            (Self::Order(accepts), Some(left), Some(right)) => left.partial_cmp(&right).is_some_and(accepts),
            (Self::Order(_), ..) => false,
        }
    }
}

impl Operand {
    fn parse(path: &str, item: Option<&Item>) -> Result<Self, DataError> {
        let index = |name| item.map(|item| item.index).ok_or(DataError::OutsideRow(name));
        Ok(match path {
            "@locale" => Self::Locale,
            "@theme" => Self::Theme,
            "@index" => Self::Constant(Box::new(index("@index")?.into())),
            "@number" => Self::Constant(Box::new((index("@number")? + 1).into())),
            _ => Self::Path(whole_path(item, path).into()),
        })
    }

    /// The right side of a comparison is JSON, a text in single quotes, or another path.
    fn parse_right(text: &str, item: Option<&Item>) -> Result<Self, DataError> {
        let quoted = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).map(Value::from);
        match quoted.or_else(|| serde_json::from_str(text).ok()) {
            Some(constant) => Ok(Self::Constant(Box::new(constant))),
            None => Self::parse(text, item),
        }
    }
}

impl Expression {
    /// `item` is that of the row which the element lies in.
    pub(crate) fn parse(source: &str, item: Option<&Item>) -> Result<Self, DataError> {
        let source = source.trim();
        let unquoted = source.split('\'').next().unwrap_or(source);
        if unquoted.contains([' ', '&', '|'])
            && let Some(sign) = ARITHMETIC.iter().find(|sign| unquoted.contains(**sign))
        {
            return Err(DataError::Arithmetic(sign.trim()));
        }
        let plain = source.trim_start_matches('!');
        let (left, test) = plain.split_at(plain.find(OPERATORS).unwrap_or(plain.len()));
        let mut expression = Self {
            operand: Operand::parse(left.trim(), item)?,
            test: None,
            negations: source.len() - plain.len(),
        };
        if !test.is_empty() {
            let right = test.trim_start_matches(OPERATORS);
            let comparison = Comparison::parse(&test[..test.len() - right.len()])?;
            expression.test = Some(Box::new((comparison, Operand::parse_right(right.trim(), item)?)));
        }
        Ok(expression)
    }
}
