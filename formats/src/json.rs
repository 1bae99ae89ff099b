//! Reads JSON with errors that say where, and writes it in one canonical form.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{FileError, limits, source::decode_text};

/// An element takes two levels, its object and its `children`; the rest is room for its fields.
const MAX_DEPTH: usize = 2 * limits::NESTING + 16;
const LINE_WIDTH: usize = 110;

/// Reads a file of JSON. An error has its line.
pub fn read<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T, FileError> {
    parse(file, &decode_text(file, bytes)?)
}

pub(crate) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, FileError> {
    if let Some(line) = line_past_depth(text) {
        let cause = format!("nested too deeply: the limit is {} levels of elements", limits::NESTING);
        return Err(FileError::new(file, cause).at(format!("line {line}")));
    }
    if cfg!(feature = "projects") {
        return parse_text(file, text);
    }
    // Each way to read the model is a third of a megabyte of code, so a game has only the one that it needs anyway.
    from_value(&parse_text(file, text)?)
        .map_err(|error| FileError::new(file, error.inner()).at(error.path().to_string()))
}

pub(crate) fn from_value<T: DeserializeOwned>(
    value: &Value,
) -> Result<T, serde_path_to_error::Error<serde_json::Error>> {
    serde_path_to_error::deserialize(value)
}

fn parse_text<T: DeserializeOwned>(file: &str, text: &str) -> Result<T, FileError> {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| located(file, text, error.inner(), &error.path().to_string()))?;
    reader.end().map_err(|error| located(file, text, &error, "."))?;
    Ok(value)
}

/// A file's format number is checked first, since the rest of a newer file may not parse.
pub(crate) fn check_format(file: &str, bytes: &[u8], highest: u32) -> Result<(), FileError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object with a \"format\" number")]
    struct Header {
        #[serde(deserialize_with = "crate::model::whole_numbers")]
        format: u32,
    }
    match read::<Header>(file, bytes)?.format {
        0 => Err(FileError::new(file, "there is no format 0; the first is 1").at("format")),
        known if known <= highest => Ok(()),
        newer => {
            let cause = format!(
                "format {newer} is newer than format {highest}, which this Quoin reads; update Quoin"
            );
            Err(FileError::new(file, cause).at("format"))
        }
    }
}

fn located(file: &str, text: &str, error: &serde_json::Error, path: &str) -> FileError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let is_comment =
        error.is_syntax() && line.as_bytes().get(error.column().saturating_sub(1)) == Some(&b'/');
    let cause = if is_comment { "JSON has no comments; take this one out" } else { cause };
    let mut place = format!("line {}, column {}", error.line(), error.column());
    if error.is_data() && path != "." {
        place += &format!(" ({path})");
    }
    FileError::new(file, cause).at(place)
}

/// serde_json's own limit of 128 is too low for 64 levels of elements and cannot be set, so depth is
/// bounded here instead.
fn line_past_depth(text: &str) -> Option<usize> {
    let (mut depth, mut line, mut in_string) = (0_usize, 1, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'\n', _) => line += 1,
            (b'\\', true) => _ = bytes.next(),
            (b'"', _) => in_string = !in_string,
            (b'{' | b'[', false) if depth == MAX_DEPTH => return Some(line),
            (b'{' | b'[', false) => depth += 1,
            (b'}' | b']', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

pub(crate) fn to_value(value: &impl Serialize) -> Value {
    // Going through text keeps an `f32` at its shortest spelling, which `serde_json::to_value` would widen.
    let compact = serde_json::to_string(value).expect("documents have only string keys");
    let mut reader = serde_json::Deserializer::from_str(&compact);
    reader.disable_recursion_limit();
    Value::deserialize(&mut reader).expect("serde_json reads what it wrote")
}

/// Writes one field to a line, with short values kept on theirs, so that an edit makes a small diff.
pub fn write(value: &impl Serialize) -> Vec<u8> {
    let value = to_value(value);
    let mut out = String::new();
    write_block(&value, 0, &mut out);
    out.push('\n');
    out.into_bytes()
}

/// A value in an array or object, with its key if it has one.
type Member<'a> = (Option<&'a str>, &'a Value);

fn members(value: &Value) -> Option<(char, Vec<Member<'_>>, char)> {
    match value {
        Value::Array(items) => Some(('[', items.iter().map(|item| (None, item)).collect(), ']')),
        Value::Object(map) => Some(('{', map.iter().map(|(key, item)| (Some(&**key), item)).collect(), '}')),
        _ => None,
    }
}

fn write_key(key: Option<&str>, out: &mut String) {
    if let Some(key) = key {
        *out += &Value::from(key).to_string();
        *out += ": ";
    }
}

/// An element's children, the rows of a glyph and the steps of a play test each take a line of their own.
fn is_never_inline(key: Option<&str>, value: &Value) -> bool {
    key == Some("children")
        || (key == Some("pixels") && value.is_array())
        || (key == Some("steps") && value[0].is_object())
}

fn write_block(value: &Value, depth: usize, out: &mut String) {
    let Some((open, items, close)) = members(value).filter(|(_, items, _)| !items.is_empty()) else {
        write_inline(value, usize::MAX, out);
        return;
    };
    out.push(open);
    for (index, (key, item)) in items.into_iter().enumerate() {
        *out += if index == 0 { "\n" } else { ",\n" };
        let line_start = out.len();
        *out += &"  ".repeat(depth + 1);
        write_key(key, out);
        let value_start = out.len();
        if is_never_inline(key, item) || !write_inline(item, line_start + LINE_WIDTH, out) {
            out.truncate(value_start);
            write_block(item, depth + 1, out);
        }
    }
    out.push('\n');
    *out += &"  ".repeat(depth);
    out.push(close);
}

/// Returns false, leaving a partial value behind, if `out` grows past `limit`.
fn write_inline(value: &Value, limit: usize, out: &mut String) -> bool {
    let Some((open, items, close)) = members(value) else {
        let text = value.to_string();
        *out += if text == "-0.0" { "0" } else { text.strip_suffix(".0").unwrap_or(&text) };
        return out.len() <= limit;
    };
    let pad = if open == '{' && !items.is_empty() { " " } else { "" };
    out.push(open);
    for (index, (key, item)) in items.into_iter().enumerate() {
        *out += if index == 0 { pad } else { ", " };
        write_key(key, out);
        if is_never_inline(key, item) || !write_inline(item, limit, out) {
            return false;
        }
    }
    *out += pad;
    out.push(close);
    out.len() <= limit
}

/// What a copy of a value costs, without those inside it: one, and more for long texts and names.
pub fn own_weight(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / 64,
        Value::Object(fields) => fields.keys().map(|name| name.len() / 64).sum(),
        _ => 0,
    }
}

/// The same, with those inside it.
pub(crate) fn weight(value: &Value) -> usize {
    own_weight(value)
        + match value {
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.values().map(weight).sum(),
            _ => 0,
        }
}
