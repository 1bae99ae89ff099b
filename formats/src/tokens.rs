//! Design tokens. A file says `"fill": "$accent"`. In memory the field holds the token's value outside any theme, and
//! `bind` says which token it came from, so that all else can read plain typed values.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    Element, FileError, Manifest, Project,
    internal::{NoSuch, no_such},
    json, kit, limits,
    property::{Property, PropertyError, ValueKind, descend, set_property, takes_tokens, unbind},
    validate::{Checked, Mistake, Validator},
};

/// How many tokens may stand for one another in a row.
const LONGEST_CHAIN: usize = 16;

/// Why a token has no value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TokenError {
    /// No token has the name.
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    /// The token of this name is one of a chain that does not end.
    #[error("the token {0:?} stands for itself, or for too many others")]
    Endless(String),
    /// One token brings in more values than it may.
    #[error("with the token {name:?} it comes to {count} values; the limit is {}", limits::TOKEN_VALUES)]
    TooLarge {
        /// The token.
        name: String,
        /// The values so far.
        count: usize,
    },
    /// All the tokens of a file bring in more values than they may.
    #[error("its tokens add more than {} values, which is the limit", limits::REPEATED_VALUES)]
    TooMany,
}

/// Why some JSON is not a document.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReadError {
    /// A value is of the wrong type, or is a token that has none.
    #[error("{}{cause}", if place == "." { String::new() } else { format!("{place}: ") })]
    Value {
        /// The element or section, and the field, or "." for the whole.
        place: String,
        /// What is wrong there.
        cause: PropertyError,
    },
    /// It holds what a file could not.
    #[error(transparent)]
    Invalid(#[from] Mistake),
}

impl ReadError {
    fn in_file(self, file: &str) -> FileError {
        match self {
            Self::Value { place, cause } => FileError::new(file, cause).at(place),
            Self::Invalid(mistake) => FileError::new(file, mistake),
        }
    }
}

/// A project's tokens as one theme has them.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a> {
    theme: Option<&'a BTreeMap<String, Value>>,
    own: &'a BTreeMap<String, Value>,
}

/// A manifest with each text style as a theme has it.
pub fn themed_manifest(manifest: &Manifest, theme: Option<&str>) -> Result<Manifest, ReadError> {
    themed(manifest, Tokens::of(manifest, theme))
}

impl<'a> Tokens<'a> {
    /// The tokens of a theme, over the project's own, over the widget kit's.
    pub fn of(manifest: &'a Manifest, theme: Option<&str>) -> Self {
        Self { theme: theme.and_then(|name| manifest.themes.get(name)), own: &manifest.tokens }
    }

    fn tables(self) -> impl Iterator<Item = &'a BTreeMap<String, Value>> {
        self.theme.into_iter().chain([self.own, kit::tokens()])
    }

    /// Every name, perhaps more than once.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.tables().flat_map(|table| table.keys().map(String::as_str))
    }

    /// The value of a token, named without its `$`.
    pub fn get(self, name: &str) -> Result<Value, TokenError> {
        let mut value = Value::from(format!("${name}"));
        self.substitute(&mut value).map(|()| value)
    }

    /// Replaces each `$name` in a value.
    pub fn substitute(self, value: &mut Value) -> Result<(), TokenError> {
        self.substitute_counting(value, &mut 0)
    }

    /// The same, adding to the count of values that tokens have brought into one file.
    pub(crate) fn substitute_counting(self, value: &mut Value, added: &mut usize) -> Result<(), TokenError> {
        match value {
            Value::Array(items) => {
                items.iter_mut().try_for_each(|item| self.substitute_counting(item, added))
            }
            Value::Object(fields) => {
                fields.values_mut().try_for_each(|item| self.substitute_counting(item, added))
            }
            _ => {
                let mut count = 0;
                self.substitute_within(value, 0, &mut count)?;
                *added += count.saturating_sub(1);
                if *added > limits::REPEATED_VALUES { Err(TokenError::TooMany) } else { Ok(()) }
            }
        }
    }

    /// The same, if the value is for a property of an element that takes tokens.
    pub fn substitute_for(self, property: &str, value: &mut Value) -> Result<(), TokenError> {
        if takes_tokens(property) { self.substitute(value) } else { Ok(()) }
    }

    fn substitute_within(self, value: &mut Value, depth: usize, count: &mut usize) -> Result<(), TokenError> {
        match value {
            Value::Array(items) => {
                items.iter_mut().try_for_each(|item| self.substitute_within(item, depth, count))
            }
            Value::Object(fields) => {
                fields.values_mut().try_for_each(|item| self.substitute_within(item, depth, count))
            }
            Value::String(text) => {
                let Some(name) = text.strip_prefix('$') else { return Ok(()) };
                if depth == LONGEST_CHAIN {
                    return Err(TokenError::Endless(name.to_owned()));
                }
                let found = self.tables().find_map(|table| table.get(name));
                let found = found.ok_or_else(|| no_such("token", name, self.names()))?;
                // What it brings takes the place of its own name.
                *count += json::weight(found) - usize::from(depth > 0);
                if *count > limits::TOKEN_VALUES {
                    return Err(TokenError::TooLarge { name: name.to_owned(), count: *count });
                }
                *value = found.clone();
                self.substitute_within(value, depth + 1, count)
            }
            _ => Ok(()),
        }
    }

    /// Replaces each `$name` under `path`, and notes where it was.
    fn extract(
        self,
        value: &mut Value,
        path: &str,
        found: &mut Vec<(String, String)>,
        added: &mut usize,
    ) -> Result<(), (String, TokenError)> {
        match value {
            Value::Array(items) => (items.iter_mut().enumerate())
                .try_for_each(|(index, item)| self.extract(item, &format!("{path}.{index}"), found, added)),
            Value::Object(fields) => {
                (fields.iter_mut().filter(|(name, _)| !is_element_id(&format!("{path}.{name}"))))
                    .try_for_each(|(name, item)| self.extract(item, &format!("{path}.{name}"), found, added))
            }
            Value::String(text) if text.starts_with('$') => {
                found.push((path.to_owned(), text.clone()));
                self.substitute_counting(value, added).map_err(|cause| (path.to_owned(), cause))
            }
            _ => Ok(()),
        }
    }
}

/// An id may start with `$`, and is no token.
fn is_element_id(path: &str) -> bool {
    Property::named(path).is_some_and(|property| property.kind == ValueKind::ElementId)
}

/// Reads a tree that is spelled as in a file, and checks it as one.
pub fn element_from_json(value: Value, tokens: Tokens<'_>) -> Result<Element, ReadError> {
    strictly(value, tokens, Validator::tree)
}

/// Lets go of each token whose value its field no longer has. Otherwise a save would write the token back.
pub fn release_tokens(element: &mut Element, tokens: Tokens<'_>) {
    let holds = |path: &str, token: &str| {
        let mut probe = element.clone();
        tokens.get(token).is_ok_and(|value| probe.set(path, &value).is_ok()) && probe == *element
    };
    let is_stale = |(path, source): &(&String, &String)| {
        source.strip_prefix('$').is_some_and(|token| !holds(path, token))
    };
    let stale: Vec<_> = element.bind.iter().filter(is_stale).map(|(path, _)| path.clone()).collect();
    stale.iter().for_each(|path| _ = element.bind.remove(path));
}

/// Sets a property for good: what was bound to it no longer is, and tokens in the value are.
pub fn assign(
    element: &mut Element,
    path: &str,
    value: &Value,
    tokens: Tokens<'_>,
) -> Result<(), PropertyError> {
    let mut value = value.clone();
    let mut bindings = Vec::new();
    if takes_tokens(path) {
        tokens.extract(&mut value, path, &mut bindings, &mut 0).map_err(|(_, error)| error)?;
    }
    match (path.strip_prefix("bind."), &value) {
        (Some(bound), Value::String(source)) => bindings.push((bound.to_owned(), source.clone())),
        (Some(bound), Value::Null) => unbind(element, bound),
        _ => {
            set_property(element, path, &value)?;
            unbind(element, path);
        }
    }
    for (path, source) in bindings {
        element.bind.insert(path, source);
    }
    Ok(())
}

/// An object that has a `bind`, the words that name it, and which of its fields take tokens.
pub(crate) type Visitor<'a> = dyn FnMut(&mut Map<String, Value>, &str, fn(&str) -> bool) + 'a;

/// A kind of file that may hold tokens.
pub(crate) trait Document: Serialize + DeserializeOwned {
    fn visit(value: &mut Value, visitor: &mut Visitor<'_>);
}

fn members<'a>(
    value: &'a mut Value,
    field: &str,
) -> impl Iterator<Item = (&'a String, &'a mut Value)> + use<'a> {
    value.get_mut(field).and_then(Value::as_object_mut).into_iter().flatten()
}

fn items(value: Option<&mut Value>) -> impl Iterator<Item = &mut Value> {
    value.and_then(Value::as_array_mut).into_iter().flatten()
}

impl Document for Element {
    fn visit(value: &mut Value, visitor: &mut Visitor<'_>) {
        if let Some(fields) = value.as_object_mut() {
            visitor(fields, &format!("element {}", fields.get("id").unwrap_or(&Value::Null)), takes_tokens);
        }
        items(value.get_mut("children")).for_each(|child| Self::visit(child, visitor));
    }
}

impl Document for Manifest {
    fn visit(value: &mut Value, visitor: &mut Visitor<'_>) {
        for (name, style) in members(value, "text_styles") {
            let place = format!("text style {name:?}");
            style.as_object_mut().into_iter().for_each(|fields| visitor(fields, &place, takes_tokens));
        }
    }
}

impl Document for crate::Style {
    fn visit(value: &mut Value, visitor: &mut Visitor<'_>) {
        for (name, parts) in members(value, "sections") {
            let parts = items(Some(parts)).filter_map(Value::as_object_mut).flat_map(Map::values_mut);
            for fields in parts.filter_map(Value::as_object_mut) {
                visitor(fields, &format!("section {name:?}"), |field| field != "bind");
            }
        }
        for (name, state) in members(value, "states") {
            let place = format!("state {name:?}");
            let mut tinted = |value: &mut Value| {
                value.as_object_mut().into_iter().for_each(|fields| visitor(fields, &place, takes_tokens));
            };
            tinted(state);
            items(Some(state)).for_each(&mut tinted);
            items(state.get_mut("layers")).for_each(&mut tinted);
            items(state.get_mut("add")).for_each(&mut tinted);
        }
    }
}

const PARTICLES: &str = "widget.particles";

/// Moves the tokens of a file's JSON into `bind`. An error comes with its place.
fn extract_tokens<T: Document>(value: &mut Value, tokens: Tokens<'_>) -> Result<(), ReadError> {
    let (mut outcome, mut added) = (Ok(()), 0);
    T::visit(value, &mut |fields, place, takes| {
        let mut found = Vec::new();
        for (name, field) in fields.iter_mut() {
            // Of a widget's settings only the particles take tokens. The rest are the designer's words.
            let (name, field) = match field {
                Value::Object(widget) if name == "widget" => (PARTICLES, widget.get_mut("particles")),
                field => (name.as_str(), Some(field)),
            };
            if let Some(field) = field.filter(|_| outcome.is_ok() && takes(name)) {
                let extracted = tokens.extract(field, name, &mut found, &mut added);
                outcome = extracted.map_err(|(path, error)| ReadError::Value {
                    place: format!("{place}, {path}"),
                    cause: error.into(),
                });
            }
        }
        for (path, token) in found {
            if let Value::Object(bind) = fields.entry("bind").or_insert_with(|| Map::new().into()) {
                bind.entry(path).or_insert(token.into());
            }
        }
    });
    outcome
}

/// The JSON of a file, with each token back in its field.
pub(crate) fn restore_tokens<T: Document>(document: &T) -> Value {
    let mut value = json::to_value(document);
    T::visit(&mut value, &mut |fields, _, takes| {
        let Some(Value::Object(mut bind)) = fields.get_mut("bind").map(Value::take) else { return };
        bind.retain(|path, source| {
            let name = path.split('.').next().unwrap_or(path);
            if !source.as_str().is_some_and(|source| source.starts_with('$')) || !(takes(name) || takes(path))
            {
                return true;
            }
            if !fields.contains_key(name) {
                let position = fields.keys().position(|key| key == "bind").unwrap_or(0);
                fields.shift_insert(position, name.to_owned(), Value::Null);
            }
            descend(&mut fields[name], path).map(|place| *place = source.clone()).is_none()
        });
        if bind.is_empty() {
            fields.shift_remove("bind");
        } else {
            fields["bind"] = bind.into();
        }
    });
    value
}

/// Reads a file's JSON once it is parsed.
pub(crate) fn typed<T: Document>(mut value: Value, tokens: Tokens<'_>) -> Result<T, ReadError> {
    extract_tokens::<T>(&mut value, tokens)?;
    deserialize(&value)
}

fn deserialize<T: Document>(value: &Value) -> Result<T, ReadError> {
    json::from_value(value).map_err(|error| ReadError::Value {
        place: error.path().to_string(),
        cause: error.into_inner().into(),
    })
}

pub(crate) fn themed<T: Document>(document: &T, tokens: Tokens<'_>) -> Result<T, ReadError> {
    typed(restore_tokens(document), tokens)
}

pub(crate) fn read<T: Document>(file: &str, bytes: &[u8], tokens: Tokens<'_>) -> Result<T, FileError> {
    let text = crate::source::decode_text(file, bytes)?;
    if !text.contains("\"$") {
        return json::parse(file, &text);
    }
    let mut value = json::parse(file, &text)?;
    extract_tokens::<T>(&mut value, tokens).map_err(|error| error.in_file(file))?;
    deserialize(&value).map_err(|error| {
        let error = error.in_file(file);
        // Parsed JSON has no lines. The text, with its tokens written out, fails in the same way and has them.
        let mut written_out = String::new();
        for (index, piece) in text.split("\"$").enumerate() {
            let token = piece.split_once('"').and_then(|(name, rest)| Some((tokens.get(name).ok()?, rest)));
            written_out += &match token {
                _ if index == 0 => piece.to_owned(),
                Some((value, rest)) if written_out.len() as u64 <= limits::FILE_BYTES => {
                    format!("{value}{rest}")
                }
                _ => format!("\"${piece}"),
            };
        }
        let with_line = json::parse::<T>(file, &written_out).err().filter(|other| other.cause == error.cause);
        with_line.unwrap_or(error)
    })
}

/// Reads a tree that is spelled as in a file, and checks it as one. As in a file, unknown fields are kept.
pub fn element_keeping_unknown(value: Value, tokens: Tokens<'_>) -> Result<Element, ReadError> {
    let element = typed(value, tokens)?;
    Validator::default().tree(&element).map_err(|invalid| invalid.mistake)?;
    Ok(element)
}

/// A style in which each field that is bound to a token has that token's value, checked as its file would be.
pub fn refreshed_style(style: &crate::Style, tokens: Tokens<'_>) -> Result<crate::Style, ReadError> {
    let style = themed(style, tokens)?;
    Validator::default().style(&style).map_err(|invalid| invalid.mistake)?;
    Ok(style)
}

/// Outside a file, an unknown field is a mistake that has nowhere to be kept.
fn strictly<T: Document>(
    value: Value,
    tokens: Tokens<'_>,
    check: fn(&mut Validator, &T) -> Checked,
) -> Result<T, ReadError> {
    let document = typed(value, tokens)?;
    let mut validator = Validator::default();
    check(&mut validator, &document).map_err(|invalid| invalid.mistake)?;
    match validator.warnings.pop() {
        Some(unknown) => Err(unknown.mistake.into()),
        None => Ok(document),
    }
}

/// Gives each field that came from a token that token's value again. Call it after changing `tokens`. It fails
/// if one that is in use is gone, or no longer suits its field.
pub fn refresh_tokens(project: &mut Project) -> Result<(), FileError> {
    fn refresh<T: Document + PartialEq>(
        file: &str,
        document: &mut Arc<T>,
        tokens: Tokens<'_>,
    ) -> Result<(), FileError> {
        let fresh = themed(&**document, tokens).map_err(|cause| FileError::new(file, cause))?;
        if fresh != **document {
            *document = Arc::new(fresh);
        }
        Ok(())
    }
    let manifest = project.manifest.clone();
    let tokens = Tokens::of(&manifest, None);
    refresh(crate::project::MANIFEST, &mut project.manifest, tokens)?;
    for (folder, trees) in [("screens", &mut project.screens), ("components", &mut project.components)] {
        trees
            .iter_mut()
            .try_for_each(|(name, root)| refresh(&format!("{folder}/{name}.json"), root, tokens))?;
    }
    project
        .styles
        .iter_mut()
        .try_for_each(|(name, style)| refresh(&format!("styles/{name}.json"), style, tokens))
}
