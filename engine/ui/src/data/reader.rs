//! Evaluates expressions for one element, and notes which paths that read.

use std::{borrow::Cow, sync::Arc};

use quoin_formats::internal::{nearest_name, whole_number};
use serde_json::Value;

use super::{DataError, DataStore, Expression, Item, child, expression::Operand, is_truthy, steps};

/// The paths that an element has read, in order.
pub(crate) type ReadPaths = Vec<Arc<str>>;

/// The data as one element sees it.
pub(crate) struct Reader<'a> {
    data: &'a DataStore,
    /// The item of the row that the element lies in.
    item: Option<&'a Item>,
    locale: &'a str,
    theme: &'a str,
    /// What the element read the last time. It usually reads the same again, and then no list is made.
    before: &'a [Arc<str>],
    /// How many of those it has read again, and what it has read after that.
    repeated: usize,
    others: ReadPaths,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        data: &'a DataStore,
        item: Option<&'a Item>,
        (locale, theme): (&'a str, &'a str),
        before: &'a [Arc<str>],
    ) -> Self {
        Self { data, item, locale, theme, before, repeated: 0, others: Vec::new() }
    }

    /// The paths that were read, unless they are the same as before.
    pub(crate) fn new_paths(self) -> Option<ReadPaths> {
        if self.repeated == self.before.len() && self.others.is_empty() {
            return None;
        }
        Some(self.before[..self.repeated].iter().cloned().chain(self.others).collect())
    }

    /// Parses a source and evaluates it.
    pub(crate) fn read(&mut self, source: &str) -> Result<Cow<'a, Value>, DataError> {
        self.evaluate(&Expression::parse(source, self.item)?)
    }

    pub(crate) fn evaluate(&mut self, expression: &Expression) -> Result<Cow<'a, Value>, DataError> {
        let mut value = self.operand(&expression.operand)?;
        if let Some((comparison, right)) = expression.test.as_deref() {
            let right = self.operand(right).map_err(|error| DataError::Unquoted(Box::new(error)))?;
            value = Cow::Owned(comparison.holds(&value, &right).into());
        }
        if expression.negations > 0 {
            value = Cow::Owned((is_truthy(&value) == expression.negations.is_multiple_of(2)).into());
        }
        Ok(value)
    }

    fn operand(&mut self, operand: &Operand) -> Result<Cow<'a, Value>, DataError> {
        match operand {
            Operand::Path(path) => self.look_up(path),
            Operand::Constant(value) => Ok(Cow::Owned(Value::clone(value))),
            Operand::Locale => Ok(Cow::Owned(self.locale.into())),
            Operand::Theme => Ok(Cow::Owned(self.theme.into())),
        }
    }

    fn look_up(&mut self, path: &Arc<str>) -> Result<Cow<'a, Value>, DataError> {
        let list = path.strip_suffix(".length");
        let watched = list.unwrap_or(path);
        let is_same = |before: &Arc<str>| std::ptr::eq(&**before, watched) || **before == *watched;
        if self.others.is_empty() && self.before.get(self.repeated).is_some_and(is_same) {
            self.repeated += 1;
        } else {
            self.others.push(list.map_or_else(|| path.clone(), Arc::from));
        }

        match self.data.get(path) {
            Some(Value::Number(number))
                if number.is_f64()
                    && let Some(whole) = number.as_f64().and_then(whole_number) =>
            {
                Ok(Cow::Owned(whole.into()))
            }
            Some(value) if !path.is_empty() => Ok(Cow::Borrowed(value)),
            _ => match list.and_then(|list| self.data.get(list)?.as_array()) {
                Some(items) => Ok(Cow::Owned(items.len().into())),
                None => Err(self.absent(path)),
            },
        }
    }

    #[cold]
    fn absent(&self, path: &str) -> DataError {
        let mut holder = &self.data.root;
        let mut missing = "";
        for step in steps(path) {
            let Some(next) = child(holder, step) else {
                missing = step;
                break;
            };
            holder = next;
        }
        let known = holder.as_object().into_iter().flat_map(|fields| fields.keys().map(String::as_str));
        DataError::Absent { path: path.to_owned(), nearest: nearest_name(missing, known).map(str::to_owned) }
    }
}
