//! Evaluates expressions for one element, and notes which paths that read.

use std::{borrow::Cow, sync::Arc};

use quoin_formats::internal::{nearest_name, whole_number};
use serde_json::Value;
use smallvec::SmallVec;

use super::{
    DataError, DataStore, Expression, Item, child, is_truthy,
    operators::{Function, Operator},
    steps, whole_path,
};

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
        self.evaluate(&*self.data.parse(source)?)
    }

    #[inline]
    pub(crate) fn evaluate(&mut self, expression: &Expression) -> Result<Cow<'a, Value>, DataError> {
        match expression {
            Expression::Path(path) => self.look_up(path),
            Expression::InItem(path) => {
                let path = self.in_item(path);
                self.look_up(&path)
            }
            formula => self.work_out(formula),
        }
    }

    fn work_out(&mut self, expression: &Expression) -> Result<Cow<'a, Value>, DataError> {
        Ok(Cow::Owned(match expression {
            Expression::Path(_) | Expression::InItem(_) => return self.evaluate(expression),
            Expression::Constant(value) => Value::clone(value),
            Expression::Index(first) => {
                let item = self.item.ok_or(DataError::OutsideRow(["@index", "@number"][*first]))?;
                (item.index + first).into()
            }
            Expression::Locale => self.locale.into(),
            Expression::Theme => self.theme.into(),
            Expression::Not(inner) => (!is_truthy(&*self.evaluate(inner)?)).into(),
            Expression::Binary(operator, sides) => return self.binary(*operator, sides),
            Expression::Choice(parts) => {
                let holds = is_truthy(&*self.evaluate(&parts[0])?);
                return self.evaluate(&parts[if holds { 1 } else { 2 }]);
            }
            Expression::Call(Function::Has, values) => self.has(&values[0]).into(),
            Expression::Call(function, values) => {
                function.apply(self.each(values)?.iter().map(|value| &**value))?
            }
            Expression::List(values) => self.each(values)?.into_iter().map(Cow::into_owned).collect(),
            Expression::Either(either) if either.names.iter().all(|name| self.has(name)) => {
                return self.evaluate(&either.by_name);
            }
            Expression::Either(either) => {
                return self.evaluate(either.formula.as_ref().map_err(Clone::clone)?);
            }
        }))
    }

    fn each(&mut self, expressions: &[Expression]) -> Result<SmallVec<[Cow<'a, Value>; 3]>, DataError> {
        expressions.iter().map(|expression| self.evaluate(expression)).collect()
    }

    fn binary(
        &mut self,
        operator: Operator,
        [left, right]: &[Expression; 2],
    ) -> Result<Cow<'a, Value>, DataError> {
        let left = self.evaluate(left)?;
        if (operator == Operator::Or && is_truthy(&left)) || (operator == Operator::And && !is_truthy(&left))
        {
            return Ok(left);
        }
        let may_be_text =
            matches!((operator, right), (Operator::Equal | Operator::Unequal, Expression::Path(_)));
        let right = self.evaluate(right).map_err(|error| match may_be_text {
            true => DataError::Unquoted(Box::new(error)),
            false => error,
        })?;
        operator.apply(&left, &right).map(Cow::Owned)
    }

    /// Whether the data has what an expression reads.
    fn has(&mut self, expression: &Expression) -> bool {
        let path = match expression {
            Expression::Path(path) => path.clone(),
            Expression::InItem(path) => self.in_item(path),
            other => return self.evaluate(other).is_ok(),
        };
        self.find(&path).is_some()
    }

    /// The whole path for one that starts with `item`. It is usually the next of those that were read before.
    fn in_item(&self, path: &Arc<str>) -> Arc<str> {
        let Some(item) = self.item else { return path.clone() };
        let is_it = |before: &&Arc<str>| before.strip_prefix(item.path.as_str()) == path.strip_prefix("item");
        self.before
            .get(self.repeated)
            .filter(is_it)
            .map_or_else(|| whole_path(self.item, path).into(), Arc::clone)
    }

    #[inline]
    fn look_up(&mut self, path: &Arc<str>) -> Result<Cow<'a, Value>, DataError> {
        self.find(path).ok_or_else(|| self.absent(path))
    }

    #[inline]
    fn find(&mut self, path: &Arc<str>) -> Option<Cow<'a, Value>> {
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
                Some(Cow::Owned(whole.into()))
            }
            Some(value) if !path.is_empty() => Some(Cow::Borrowed(value)),
            _ => Some(Cow::Owned(self.data.get(list?)?.as_array()?.len().into())),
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
        let nearest = match missing.split_once('-') {
            _ if path.starts_with('@') => {
                let settings = self.data.settings.keys().map(String::as_str);
                nearest_name(path, settings.chain(["@locale", "@theme", "@index", "@number"]))
                    .map(str::to_owned)
            }
            Some((first, _)) if child(holder, first).is_some_and(Value::is_number) => {
                Some(path.replace('-', " - "))
            }
            _ => nearest_name(missing, known).map(str::to_owned),
        };
        DataError::Absent { path: path.to_owned(), nearest, is_in_null: holder.is_null() }
    }
}
