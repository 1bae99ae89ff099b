//! Reads the source of a binding: a path, perhaps negated or compared with a value.

use std::{borrow::Cow, cmp::Ordering, sync::Arc};

use serde_json::Value;

use super::{Store, child, steps};
use crate::tree::Item;

/// How the fault starts when a binding's path is absent.
pub(crate) const NO_SUCH_PATH: &str = "the data has no";
const OPERATORS: [char; 4] = ['<', '>', '=', '!'];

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

impl Item {
    /// A path with a leading `item` replaced by this item's own.
    pub(crate) fn resolve<'a>(item: Option<&Self>, path: &'a str) -> Cow<'a, str> {
        let rest = path.strip_prefix("item").filter(|rest| rest.is_empty() || rest.starts_with('.'));
        item.zip(rest).map_or(path.into(), |(item, rest)| format!("{}{rest}", item.path).into())
    }
}

/// The data as one element sees it. It notes what was read.
pub(crate) struct Reader<'a> {
    pub store: &'a Store,
    /// The item of the row that the element lies in.
    pub item: Option<&'a Item>,
    pub locale: &'a str,
    pub theme: &'a str,
    pub watched: Vec<Arc<str>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn evaluate(&mut self, source: &str) -> Result<Cow<'a, Value>, String> {
        let source = source.trim();
        if let Some(sign) = ["&&", "||", " + ", " - ", " * ", " / "]
            .iter()
            .find(|sign| source.split('\'').next().is_some_and(|start| start.contains(*sign)))
        {
            return Err(format!(
                "a binding has one comparison at most, and no {}; work that out in the game or a script",
                sign.trim()
            ));
        }
        let plain = source.trim_start_matches('!');
        let value = match plain.find(OPERATORS) {
            Some(at) => Cow::Owned(self.compare(&plain[..at], &plain[at..])?.into()),
            None => self.read(plain.trim())?,
        };
        let negations = source.len() - plain.len();
        Ok(if negations == 0 {
            value
        } else {
            Cow::Owned((is_truthy(&value) == negations.is_multiple_of(2)).into())
        })
    }

    /// The right side is JSON, a text in single quotes, or another path.
    fn compare(&mut self, left: &str, test: &str) -> Result<bool, String> {
        let right = test.trim_start_matches(OPERATORS);
        let (operator, right, left) =
            (&test[..test.len() - right.len()], right.trim(), self.read(left.trim())?);
        let quoted = right.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).map(Value::from);
        let right = match quoted.or_else(|| serde_json::from_str(right).ok()) {
            Some(literal) => Cow::Owned(literal),
            None => self.read(right).map_err(|cause| format!("{cause}; a text goes in single quotes"))?,
        };
        let order = left.as_f64().zip(right.as_f64()).and_then(|(left, right)| left.partial_cmp(&right));
        Ok(match operator {
            "==" => same_value(&left, &right),
            "!=" => !same_value(&left, &right),
            "<" => order.is_some_and(Ordering::is_lt),
            "<=" => order.is_some_and(Ordering::is_le),
            ">" => order.is_some_and(Ordering::is_gt),
            ">=" => order.is_some_and(Ordering::is_ge),
            _ => return Err(format!("{operator:?} is none of == != < <= > >=")),
        })
    }

    fn read(&mut self, path: &str) -> Result<Cow<'a, Value>, String> {
        let row = || self.item.ok_or_else(|| format!("{path} has a value only in a row of a list"));
        let special: Value = match path {
            "@locale" => self.locale.into(),
            "@theme" => self.theme.into(),
            "@index" => row()?.index.into(),
            "@number" => (row()?.index + 1).into(),
            _ => return self.look_up(&Item::resolve(self.item, path)),
        };
        Ok(Cow::Owned(special))
    }

    fn look_up(&mut self, path: &str) -> Result<Cow<'a, Value>, String> {
        let list = path.strip_suffix(".length");
        self.watched.push(list.unwrap_or(path).into());
        let length = || Some(Cow::Owned(self.store.get(list?)?.as_array()?.len().into()));
        self.store.get(path).filter(|_| !path.is_empty()).map(Cow::Borrowed).or_else(length).ok_or_else(
            || {
                let mut holder = &self.store.root;
                let missing =
                    steps(path).find(|step| child(holder, step).map(|next| holder = next).is_none());
                let known =
                    holder.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
                let hint = quoin_formats::nearest_name(missing.unwrap_or_default(), known);
                format!(
                    "{NO_SUCH_PATH} {path:?}{}",
                    hint.map(|name| format!("; did you mean {name:?}?")).unwrap_or_default()
                )
            },
        )
    }
}
