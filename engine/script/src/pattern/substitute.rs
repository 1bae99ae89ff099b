//! `string.gsub`.

use std::ops::Range;

use mlua::{Lua, LuaString, MultiValue, Value};

use super::{Arguments, Search, charge, syntax::Pattern};
use crate::world::raise;

const PIECE_BYTES: usize = 1 << 16;

pub(super) fn gsub(lua: &Lua, values: MultiValue) -> mlua::Result<(LuaString, i64)> {
    let arguments = Arguments { lua, function: "gsub", values };
    let text = arguments.string(1)?.as_bytes();
    let pattern = Pattern::parse(&arguments.string(2)?.as_bytes());
    let replacement = match arguments.get(3) {
        given @ (Value::Function(_) | Value::Table(_)) => given,
        _ => Value::String(arguments.string(3).map_err(|_| arguments.mistake(3, "string/function/table"))?),
    };
    let most = arguments.integer_or(4, i64::MAX)?.min(if pattern.is_anchored { 1 } else { i64::MAX });

    let mut search = Search::new(lua, &pattern, &text)?;
    let mut output = Output { lua, pieces: Vec::new(), tail: Vec::new() };
    let mut last_end = None;
    let mut count = 0;
    while count < most
        && let Some(found) = search.next(last_end.unwrap_or(0), last_end)?
    {
        output.add(&text[last_end.unwrap_or(0)..found.start])?;
        replace(&search, &found, &replacement, &mut output)?;
        last_end = Some(found.end);
        count += 1;
    }
    output.add(&text[last_end.unwrap_or(0)..])?;
    Ok((output.finish()?, count))
}

fn replace(
    search: &Search,
    found: &Range<usize>,
    replacement: &Value,
    output: &mut Output,
) -> mlua::Result<()> {
    let value = match replacement {
        Value::Function(function) => function.call(search.captures(found)?)?,
        Value::Table(table) => table.get(search.capture(0, found)?)?,
        Value::String(template) => return expand(search, found, &template.as_bytes(), output),
        _ => Value::Nil,
    };
    match value {
        Value::Nil | Value::Boolean(false) => output.add(&search.matcher.text[found.clone()]),
        value => output.add_value(value),
    }
}

fn expand(
    search: &Search,
    found: &Range<usize>,
    mut template: &[u8],
    output: &mut Output,
) -> mlua::Result<()> {
    while let Some(escape) = memchr::memchr(b'%', template) {
        charge(search.lua, 1)?;
        output.add(&template[..escape])?;
        match template.get(escape + 1) {
            Some(b'%') => output.add(b"%")?,
            Some(b'0') => output.add(&search.matcher.text[found.clone()])?,
            Some(digit @ b'1'..=b'9') => {
                output.add_value(search.capture(usize::from(digit - b'1'), found)?)?
            }
            _ => return Err(raise(search.lua, "invalid use of '%' in replacement string")),
        }
        template = &template[escape + 2..];
    }
    output.add(template)
}

/// The result so far. All but its tail is kept in Lua, where it counts as the script's memory.
struct Output<'a> {
    lua: &'a Lua,
    pieces: Vec<LuaString>,
    tail: Vec<u8>,
}

impl Output<'_> {
    fn add(&mut self, bytes: &[u8]) -> mlua::Result<()> {
        self.tail.extend_from_slice(bytes);
        if self.tail.len() >= PIECE_BYTES {
            self.pieces.push(self.lua.create_string(std::mem::take(&mut self.tail))?);
        }
        Ok(())
    }

    fn add_value(&mut self, value: Value) -> mlua::Result<()> {
        let kind = value.type_name();
        match self.lua.coerce_string(value)? {
            Some(text) => self.add(&text.as_bytes()),
            None => Err(raise(self.lua, format!("invalid replacement value (a {kind})"))),
        }
    }

    fn finish(self) -> mlua::Result<LuaString> {
        let mut whole = Vec::new();
        for piece in self.pieces {
            whole.extend_from_slice(&piece.as_bytes());
        }
        whole.extend(self.tail);
        self.lua.create_string(whole)
    }
}
