//! The data that elements are bound to: one JSON object, and who has read which part of it.

mod expression;
mod operators;
mod parser;
mod reader;
mod unread;
mod watchers;

use std::{borrow::Cow, cell::RefCell, sync::Arc};

use quoin_formats::internal::{NoSuch, limits};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

pub(crate) use self::{
    expression::{Expression, is_truthy, same_value},
    reader::{ReadPaths, Reader},
    unread::Usage,
    watchers::{Watcher, Watchers},
};

/// Up to this many fields, looking through an object is quicker than hashing a name.
const FEW_FIELDS: usize = 8;
/// Sources that are kept parsed. A script can make up any number.
const MOST_PARSED: usize = 65_536;

/// Why the data could not be read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum DataError {
    #[error("the data has no {path:?}{}", did_you_mean(nearest))]
    Absent { path: String, nearest: Option<String>, is_in_null: bool },
    /// The right side of a comparison is absent, and may have been meant as a text.
    #[error("{0}; a text goes in single quotes")]
    Unquoted(Box<Self>),
    #[error("{0} has a value only in a row of a list")]
    OutsideRow(&'static str),
    #[error("its formula needs {wanted} {}", found.as_ref().map_or("at its end".into(), |found| format!("where it has {found:?}")))]
    Syntax { wanted: &'static str, found: Option<String> },
    #[error("its formula has more than {} values and signs, which is the limit", limits::FORMULA_PARTS)]
    LongFormula,
    #[error(transparent)]
    Function(NoSuch),
    #[error("a function has too few or too many values; write {0}")]
    Arguments(&'static str),
    #[error("its formula reckons with {0}, which is no number")]
    NotANumber(String),
    #[error("{0:?} is not a list")]
    NotAList(String),
    #[error("{0:?} is none of == != < <= > >=")]
    Operator(String),
    #[error("{0:?} is not a path into the data, such as player.health or items.3.count")]
    NotAPath(String),
    #[error("{path:?}: a list of {length} has no item {step:?}")]
    NoItem { path: String, length: usize, step: String },
    #[error("{path:?}: {value} has no field {step:?}")]
    NoField { path: String, value: String, step: String },
}

impl DataError {
    /// Whether the path may just have no value yet.
    pub(crate) fn is_absent(&self) -> bool {
        matches!(self, Self::Absent { .. } | Self::Unquoted(_))
    }
}

/// The end of a message about a name that is not there.
pub(crate) fn did_you_mean(nearest: &Option<String>) -> String {
    nearest.as_ref().map_or(String::new(), |name| format!("; did you mean {name:?}?"))
}

/// The item of a list that a row shows.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// Its whole path in the data.
    pub path: String,
    /// For one that is gone, that of the item which its row stands before.
    pub index: usize,
    /// What tells it from the list's other items, or null.
    pub key: Value,
    /// Which of the list's children its row is a copy of.
    pub pattern: usize,
    /// Whether it has left its list, and its row is on the way out.
    pub is_gone: bool,
}

impl Item {
    /// The path of its list.
    pub(crate) fn list(&self) -> &str {
        self.path.rsplit_once('.').map_or("", |(list, _)| list)
    }
}

/// The key of an item, in a form that is equal for 1 and 1.0. It is null if the item has no such field.
pub(crate) fn key_of(item: &Value, field: &str) -> Value {
    let mut key = item.get(field).or_else(|| steps(field).try_fold(item, child)).cloned().unwrap_or_default();
    quoin_formats::internal::normalize_numbers(&mut key);
    key
}

/// A path with a leading `item` replaced by the path of the row's item.
pub(crate) fn whole_path<'a>(item: Option<&Item>, path: &'a str) -> Cow<'a, str> {
    match (item, path.strip_prefix("item")) {
        (Some(item), Some(rest)) if rest.is_empty() || rest.starts_with('.') => {
            format!("{}{rest}", item.path).into()
        }
        _ => path.into(),
    }
}

pub(crate) struct DataStore {
    pub root: Value,
    /// What paths such as `@device` read.
    pub settings: Map<String, Value>,
    parsed: RefCell<FxHashMap<Box<str>, Arc<Expression>>>,
    pub watchers: Watchers,
    pub usage: Usage,
}

impl Default for DataStore {
    fn default() -> Self {
        Self {
            root: Map::new().into(),
            settings: Map::new(),
            parsed: RefCell::default(),
            watchers: Watchers::default(),
            usage: Usage::default(),
        }
    }
}

/// The parts of a path between its dots. Steps are short, and a plain loop finds them sooner than `str::split`.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    let mut rest = (!path.is_empty()).then_some(path);
    std::iter::from_fn(move || {
        let text = rest?;
        let dot = text.bytes().position(|byte| byte == b'.');
        rest = dot.map(|dot| &text[dot + 1..]);
        Some(&text[..dot.unwrap_or(text.len())])
    })
}

fn child<'a>(value: &'a Value, step: &str) -> Option<&'a Value> {
    match value {
        Value::Array(items) => items.get(step.parse::<usize>().ok()?),
        Value::Object(fields) if fields.len() <= FEW_FIELDS => {
            Some(fields.iter().find(|(name, _)| *name == step)?.1)
        }
        other => other.get(step),
    }
}

fn child_mut<'a>(value: &'a mut Value, step: &str) -> Option<&'a mut Value> {
    match value {
        Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
        Value::Object(fields) => {
            if fields.len() > FEW_FIELDS {
                return fields.get_mut(step);
            }
            Some(fields.iter_mut().find(|(name, _)| *name == step)?.1)
        }
        _ => None,
    }
}

impl DataStore {
    pub(crate) fn get(&self, path: &str) -> Option<&Value> {
        steps(path).try_fold(&self.root, child).or_else(|| self.settings.get(path))
    }

    /// A source is parsed once, however many rows and texts have it.
    pub(crate) fn parse(&self, source: &str) -> Result<Arc<Expression>, DataError> {
        let mut parsed = self.parsed.borrow_mut();
        if let Some(known) = parsed.get(source) {
            return Ok(known.clone());
        }
        if parsed.len() == MOST_PARSED {
            parsed.clear();
        }
        let expression = Arc::new(Expression::parse(source)?);
        parsed.insert(source.into(), expression.clone());
        Ok(expression)
    }

    /// The whole path that a source names, if it is no formula and so can be written to.
    pub(crate) fn writable_path(&self, source: &str, item: Option<&Item>) -> Option<String> {
        if source.contains(['{', '$']) {
            return None;
        }
        let path = whole_path(item, source.trim());
        let is_writable = match Expression::parse(source).ok()? {
            Expression::Path(_) | Expression::InItem(_) | Expression::Locale | Expression::Theme => true,
            Expression::Either(_) => self.get(&path).is_some(),
            _ => false,
        };
        is_writable.then(|| path.into_owned())
    }

    /// The list at a path, to change.
    pub(crate) fn list_mut(&mut self, path: &str) -> Result<&mut Vec<Value>, DataError> {
        if steps(path).count() >= limits::NESTING {
            return Err(DataError::NotAPath(path.into()));
        }
        let list = steps(path).try_fold(&mut self.root, child_mut).and_then(Value::as_array_mut);
        list.ok_or_else(|| DataError::NotAList(path.into()))
    }

    /// Sets the value at a path, and returns whether that was a change.
    pub(crate) fn set(&mut self, path: &str, value: Value) -> Result<bool, DataError> {
        match steps(path).try_fold(&mut self.root, child_mut) {
            // Games set numbers by the thousand, and this spares comparing and dropping a whole `Value`.
            Some(Value::Number(old)) if let Value::Number(new) = &value => {
                return Ok(std::mem::replace(old, new.clone()) != *new);
            }
            Some(old) if *old == value => return Ok(false),
            Some(old) => *old = value,
            None => *self.make_place(path)? = value,
        }
        Ok(true)
    }

    /// The place that a path names. Objects are made on the way, and a list grows by one.
    pub(crate) fn make_place(&mut self, path: &str) -> Result<&mut Value, DataError> {
        if steps(path).any(str::is_empty) || steps(path).count() > limits::NESTING || path.starts_with('@') {
            return Err(DataError::NotAPath(path.into()));
        }
        steps(path).try_fold(&mut self.root, |value, step| {
            if value.is_null() {
                *value = Map::new().into();
            }
            match value {
                Value::Object(fields) => Ok(fields.entry(step).or_insert(Value::Null)),
                Value::Array(items) => {
                    let length = items.len();
                    let Some(index) = step.parse::<usize>().ok().filter(|index| *index <= length) else {
                        return Err(DataError::NoItem { path: path.into(), length, step: step.into() });
                    };
                    items.resize(length.max(index + 1), Value::Null);
                    Ok(&mut items[index])
                }
                other => {
                    Err(DataError::NoField { path: path.into(), value: other.to_string(), step: step.into() })
                }
            }
        })
    }
}
