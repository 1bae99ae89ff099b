//! What a binding or a placeholder reads: a path, or a formula of paths and values.

use std::sync::Arc;

use quoin_formats::internal::formula::is_name;
use serde_json::Value;

use super::{
    DataError,
    operators::{Function, Operator},
    parser,
};

const COMPARING: [char; 4] = ['<', '>', '=', '!'];
/// No name has these in it.
const SPACED_SIGNS: [&str; 6] = ["&&", "||", " + ", " - ", " * ", " / "];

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

/// A source such as `ship.hull`, `!muted` or `hull / most < 0.2`, parsed. It holds for any row.
pub(crate) enum Expression {
    Constant(Box<Value>),
    /// From the top of the data.
    Path(Arc<str>),
    /// A path that starts with `item`.
    InItem(Arc<str>),
    /// `@index`, or with 1 `@number`.
    Index(usize),
    Locale,
    Theme,
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// A condition, and the values for when it holds and when it does not.
    Choice(Box<[Self; 3]>),
    Call(Function, Box<[Self]>),
    List(Box<[Self]>),
    Either(Box<Either>),
}

/// A source such as `salt and pepper` or `km/h`, which may be a field's name or a formula. A field that is there wins.
pub(crate) struct Either {
    /// The names with spaces or signs in them that `by_name` reads.
    pub names: Vec<Expression>,
    pub by_name: Expression,
    pub formula: Result<Expression, DataError>,
}

impl Expression {
    pub(crate) fn parse(source: &str) -> Result<Self, DataError> {
        let source = source.trim();
        if is_plain(source) {
            return Ok(Self::named(source));
        }
        let formula = parser::parse(source);
        let unquoted = source.split('\'').next().unwrap_or(source);
        let has_several_texts = source.matches('\'').count() > 2 && formula.is_ok();
        if has_several_texts || SPACED_SIGNS.iter().any(|sign| unquoted.contains(sign)) {
            return formula;
        }
        let mut names = Vec::new();
        let by_name = match Self::comparison(source, &mut names) {
            Ok(by_name) => by_name,
            Err(error) => return formula.map_err(|_| error),
        };
        let looks_like_formula = formula.is_ok()
            || source.contains(['+', '*', '/', '%', '?', '(', ')'])
            || source.matches(['<', '>']).count() > 1
            || source.split(' ').any(|word| ["and", "or", "-"].contains(&word));
        if names.is_empty() || !looks_like_formula {
            return Ok(by_name);
        }
        Ok(Self::Either(Box::new(Either { names, by_name, formula })))
    }

    /// What a path stands for, whatever characters it has.
    pub(crate) fn named(path: &str) -> Self {
        match path {
            "@locale" => Self::Locale,
            "@theme" => Self::Theme,
            "@index" => Self::Index(0),
            "@number" => Self::Index(1),
            _ if path == "item" || path.starts_with("item.") => Self::InItem(path.into()),
            _ => Self::Path(path.into()),
        }
    }

    /// Reads a source as a name, perhaps negated, and perhaps compared with JSON, a text in single quotes or another
    /// name. The names that a formula would read otherwise are added to `odd_names`.
    fn comparison(source: &str, odd_names: &mut Vec<Self>) -> Result<Self, DataError> {
        let mut named = |name: &str| {
            if !is_plain(name) {
                odd_names.push(Self::named(name));
            }
            Self::named(name)
        };
        let plain = source.trim_start_matches('!');
        let (left, test) = plain.split_at(plain.find(COMPARING).unwrap_or(plain.len()));
        let mut expression = named(left.trim());
        if !test.is_empty() {
            let right = test.trim_start_matches(COMPARING);
            let sign = &test[..test.len() - right.len()];
            let operator = Operator::comparing(sign).ok_or_else(|| DataError::Operator(sign.to_owned()))?;
            let right = right.trim();
            let quoted = right.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).map(Value::from);
            let right = match quoted.or_else(|| serde_json::from_str(right).ok()) {
                Some(constant) => Self::Constant(Box::new(constant)),
                None => named(right),
            };
            expression = Self::Binary(operator, Box::new([expression, right]));
        }
        let negations = source.len() - plain.len();
        // Two make any value true or false, and more add nothing.
        for _ in 0..negations.min(2 - negations % 2) {
            expression = Self::Not(Box::new(expression));
        }
        Ok(expression)
    }

    /// Shows `visit` this and each expression inside it.
    pub(crate) fn for_each(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        let inner: &[Self] = match self {
            Self::Not(inner) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &**sides,
            Self::Choice(parts) => &**parts,
            Self::Call(_, values) | Self::List(values) => values,
            Self::Either(either) => {
                either.by_name.for_each(visit);
                either.formula.as_ref().map_or(&[], std::slice::from_ref)
            }
            _ => &[],
        };
        for expression in inner {
            expression.for_each(visit);
        }
    }

    /// Whether its value depends on the row that it is read in.
    pub(crate) fn reads_item(&self) -> bool {
        let mut does = false;
        self.for_each(&mut |inner| does |= matches!(inner, Self::InItem(_) | Self::Index(_)));
        does
    }
}

fn is_plain(name: &str) -> bool {
    is_name(name) && !["true", "false", "null"].contains(&name)
}
