//! Design tokens. A file says `"fill": "$accent"`. In memory the field holds the token's value outside any theme, and
//! `bind` says which token it came from, so that all else can read plain typed values.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{
    Element, FileError, Manifest, Project, json, kit, limits, no_such, property::descend, validate::Validator,
};

/// How many tokens may stand for one another in a row.
const LONGEST_CHAIN: usize = 16;
/// The fields of an element in which `$` starts a token. In the others, such as `text`, it is a dollar sign.
const TOKEN_FIELDS: [&str; 20] = [
    "layout",
    "transform",
    "opacity",
    "blur",
    "sweep",
    "material",
    "mask",
    "style",
    "shadow",
    "fill",
    "radius",
    "border",
    "image",
    "slice",
    "tint",
    "text_style",
    "font",
    "color",
    "align",
    "vertical_align",
];

/// A project's tokens as one theme has them.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a> {
    theme: Option<&'a BTreeMap<String, Value>>,
    own: &'a BTreeMap<String, Value>,
}

impl Manifest {
    /// The tokens of a theme, over the project's own, over the widget kit's.
    #[doc(hidden)]
    pub fn tokens_in(&self, theme: Option<&str>) -> Tokens<'_> {
        Tokens { theme: theme.and_then(|name| self.themes.get(name)), own: &self.tokens }
    }

    /// The same with each text style as a theme has it.
    #[doc(hidden)]
    pub fn themed(&self, theme: Option<&str>) -> Result<Self, String> {
        themed(self, self.tokens_in(theme))
    }
}

impl<'a> Tokens<'a> {
    fn tables(self) -> impl Iterator<Item = &'a BTreeMap<String, Value>> {
        self.theme.into_iter().chain([self.own, kit::tokens()])
    }

    /// Every name, perhaps more than once.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.tables().flat_map(|table| table.keys().map(String::as_str))
    }

    /// The value of a token, named without its `$`.
    pub fn get(self, name: &str) -> Result<Value, String> {
        let mut value = Value::from(format!("${name}"));
        self.substitute(&mut value).map(|()| value)
    }

    /// Replaces each `$name` in a value.
    pub fn substitute(self, value: &mut Value) -> Result<(), String> {
        self.substitute_counting(value, &mut 0)
    }

    /// The same, adding to the count of values that tokens have brought into one file.
    pub(crate) fn substitute_counting(self, value: &mut Value, added: &mut usize) -> Result<(), String> {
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
                let too_many = || {
                    format!("its tokens add more than {} values, which is the limit", limits::REPEATED_VALUES)
                };
                (*added <= limits::REPEATED_VALUES).then_some(()).ok_or_else(too_many)
            }
        }
    }

    /// The same, if the value is for a property of an element that takes tokens.
    pub fn substitute_for(self, property: &str, value: &mut Value) -> Result<(), String> {
        if Element::takes_tokens(property) { self.substitute(value) } else { Ok(()) }
    }

    fn substitute_within(self, value: &mut Value, depth: usize, count: &mut usize) -> Result<(), String> {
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
                    return Err(format!("the token {name:?} stands for itself, or for too many others"));
                }
                let found = self.tables().find_map(|table| table.get(name));
                let found = found.ok_or_else(|| no_such("token", name, self.names()))?;
                // What it brings takes the place of its own name.
                *count += json::weight(found) - usize::from(depth > 0);
                if *count > limits::TOKEN_VALUES {
                    let most = limits::TOKEN_VALUES;
                    return Err(format!(
                        "with the token {name:?} it comes to {count} values; the limit is {most}"
                    ));
                }
                *value = found.clone();
                self.substitute_within(value, depth + 1, count)
            }
            _ => Ok(()),
        }
    }

    /// Replaces each `$name` under `path`, and notes where it was.
    fn lift(
        self,
        value: &mut Value,
        path: &str,
        found: &mut Vec<(String, String)>,
        added: &mut usize,
    ) -> Result<(), (String, String)> {
        match value {
            Value::Array(items) => (items.iter_mut().enumerate())
                .try_for_each(|(index, item)| self.lift(item, &format!("{path}.{index}"), found, added)),
            Value::Object(fields) => {
                (fields.iter_mut().filter(|(name, _)| !path.starts_with("layout.anchors") || *name != "to"))
                    .try_for_each(|(name, item)| self.lift(item, &format!("{path}.{name}"), found, added))
            }
            Value::String(text) if text.starts_with('$') => {
                found.push((path.to_owned(), text.clone()));
                self.substitute_counting(value, added).map_err(|cause| (path.to_owned(), cause))
            }
            _ => Ok(()),
        }
    }
}

impl Element {
    /// Whether `$` starts a token in a property's value.
    #[doc(hidden)]
    pub fn takes_tokens(property: &str) -> bool {
        TOKEN_FIELDS.contains(&property.split('.').next().unwrap_or_default())
    }

    /// Reads a tree that is spelled as in a file, and checks it as one.
    #[doc(hidden)]
    pub fn from_json(value: Value, tokens: Tokens<'_>) -> Result<Self, String> {
        strictly(value, tokens, |validator, root| validator.screen(root))
    }

    /// Lets go of each token whose value its field no longer has. Otherwise a save would write the token back.
    #[doc(hidden)]
    pub fn release_tokens(&mut self, tokens: Tokens<'_>) {
        let holds = |path: &str, token: &str| {
            let mut probe = self.clone();
            tokens.get(token).is_ok_and(|value| probe.set(path, &value).is_ok()) && probe == *self
        };
        let is_stale = |(path, source): &(&String, &String)| {
            source.strip_prefix('$').is_some_and(|token| !holds(path, token))
        };
        let stale: Vec<_> = self.bind.iter().filter(is_stale).map(|(path, _)| path.clone()).collect();
        stale.iter().for_each(|path| _ = self.bind.remove(path));
    }

    /// Sets a property for good: what was bound to it no longer is, and tokens in the value are.
    #[doc(hidden)]
    pub fn assign(&mut self, path: &str, value: &Value, tokens: Tokens<'_>) -> Result<(), String> {
        let (mut value, mut found) = (value.clone(), Vec::new());
        if Element::takes_tokens(path) {
            tokens.lift(&mut value, path, &mut found, &mut 0).map_err(|(_, cause)| cause)?;
        }
        match (path.strip_prefix("bind."), &value) {
            (Some(bound), Value::String(source)) => found.push((bound.to_owned(), source.clone())),
            (Some(bound), Value::Null) => self.unbind(bound),
            _ => self.set(path, &value).map(|()| self.unbind(path))?,
        }
        found.into_iter().for_each(|(path, source)| _ = self.bind.insert(path, source));
        Ok(())
    }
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
            visitor(
                fields,
                &format!("element {}", fields.get("id").unwrap_or(&Value::Null)),
                Element::takes_tokens,
            );
        }
        items(value.get_mut("children")).for_each(|child| Self::visit(child, visitor));
    }
}

impl Document for Manifest {
    fn visit(value: &mut Value, visitor: &mut Visitor<'_>) {
        for (name, style) in members(value, "text_styles") {
            let place = format!("text style {name:?}");
            style
                .as_object_mut()
                .into_iter()
                .for_each(|fields| visitor(fields, &place, Element::takes_tokens));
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
                value
                    .as_object_mut()
                    .into_iter()
                    .for_each(|fields| visitor(fields, &place, Element::takes_tokens));
            };
            tinted(state);
            items(Some(state)).for_each(&mut tinted);
            items(state.get_mut("layers")).for_each(&mut tinted);
            items(state.get_mut("add")).for_each(&mut tinted);
        }
    }
}

/// Moves the tokens of a file's JSON into `bind`. An error comes with its place.
fn lift<T: Document>(value: &mut Value, tokens: Tokens<'_>) -> Result<(), (String, String)> {
    let (mut outcome, mut added) = (Ok(()), 0);
    T::visit(value, &mut |fields, place, takes| {
        let mut found = Vec::new();
        for (name, field) in fields.iter_mut().filter(|(name, _)| takes(name)) {
            if outcome.is_ok() {
                let lifted = tokens.lift(field, name, &mut found, &mut added);
                outcome = lifted.map_err(|(path, cause)| (format!("{place}, {path}"), cause));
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
pub(crate) fn lowered<T: Document>(document: &T) -> Value {
    let mut value = json::to_value(document);
    T::visit(&mut value, &mut |fields, _, takes| {
        let Some(Value::Object(mut bind)) = fields.get_mut("bind").map(Value::take) else { return };
        bind.retain(|path, source| {
            let (name, rest) = path.split_once('.').unwrap_or((path, ""));
            if !source.as_str().is_some_and(|source| source.starts_with('$')) || !takes(name) {
                return true;
            }
            if !fields.contains_key(name) {
                let position = fields.keys().position(|key| key == "bind").unwrap_or(0);
                fields.shift_insert(position, name.to_owned(), Value::Null);
            }
            descend(&mut fields[name], name, rest).map(|place| *place = source.clone()).is_none()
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
pub(crate) fn typed<T: Document>(mut value: Value, tokens: Tokens<'_>) -> Result<T, (String, String)> {
    lift::<T>(&mut value, tokens)?;
    from_lifted(&value)
}

fn from_lifted<T: Document>(value: &Value) -> Result<T, (String, String)> {
    serde_path_to_error::deserialize(value)
        .map_err(|error| (error.path().to_string(), error.inner().to_string()))
}

pub(crate) fn themed<T: Document>(document: &T, tokens: Tokens<'_>) -> Result<T, String> {
    typed(lowered(document), tokens).map_err(|(place, cause)| format!("{place}: {cause}"))
}

pub(crate) fn read<T: Document>(file: &str, bytes: &[u8], tokens: Tokens<'_>) -> Result<T, FileError> {
    let text = crate::decode_text(file, bytes)?;
    if !text.contains("\"$") {
        return json::parse(file, &text);
    }
    let mut value = json::parse(file, &text)?;
    lift::<T>(&mut value, tokens).map_err(|(place, cause)| FileError::new(file, cause).at(place))?;
    from_lifted(&value).map_err(|(place, cause)| {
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
        let with_line = json::parse::<T>(file, &written_out).err().filter(|error| error.cause == cause);
        with_line.unwrap_or_else(|| FileError::new(file, cause).at(place))
    })
}

impl crate::Style {
    /// Reads a style that is spelled as in a file, and checks it as one.
    #[doc(hidden)]
    pub fn from_json(value: Value, tokens: Tokens<'_>) -> Result<Self, String> {
        strictly(value, tokens, |validator, style| validator.style(style))
    }

    /// The style as its file spells it.
    #[doc(hidden)]
    pub fn to_json(&self) -> Value {
        lowered(self)
    }
}

/// Outside a file, an unknown field is a mistake that has nowhere to be kept.
fn strictly<T: Document>(
    value: Value,
    tokens: Tokens<'_>,
    check: fn(&mut Validator<'_>, &T) -> Result<(), FileError>,
) -> Result<T, String> {
    let (document, mut warnings) =
        (typed(value, tokens).map_err(|(place, cause)| format!("{place}: {cause}"))?, Vec::new());
    check(&mut Validator::new("", &mut warnings), &document).map_err(|error| error.cause)?;
    warnings
        .pop()
        .map_or(Ok(document), |unknown| Err(unknown.cause.replace(" is kept but has no effect", "")))
}

impl Project {
    /// Gives each field that came from a token that token's value again. Call it after changing `tokens`. It fails
    /// if one that is in use is gone, or no longer suits its field.
    #[doc(hidden)]
    pub fn refresh_tokens(&mut self) -> Result<(), FileError> {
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
        let manifest = self.manifest.clone();
        let tokens = manifest.tokens_in(None);
        refresh(crate::project::MANIFEST, &mut self.manifest, tokens)?;
        for (folder, trees) in [("screens", &mut self.screens), ("components", &mut self.components)] {
            trees
                .iter_mut()
                .try_for_each(|(name, root)| refresh(&format!("{folder}/{name}.json"), root, tokens))?;
        }
        self.styles
            .iter_mut()
            .try_for_each(|(name, style)| refresh(&format!("styles/{name}.json"), style, tokens))
    }
}
