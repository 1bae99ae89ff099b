//! `string.find`, `match`, `gmatch` and `gsub`. No hook can interrupt Lua's own, so these count their work.

mod matcher;
mod substitute;
mod syntax;
#[cfg(test)]
mod tests;

use std::{cell::Cell, ops::Range};

use mlua::{Function, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use self::{
    matcher::Matcher,
    syntax::{CaptureKind, Pattern},
};
use crate::{meter::Meter, world::raise};

/// One match at its limit leaves a script most of its frame, so one odd line of chat does not stop it.
const STEPS_PER_INSTRUCTION: usize = 32;

pub(crate) fn install(lua: &Lua, string: &Table) -> mlua::Result<()> {
    string.set("find", lua.create_function(find)?)?;
    string.set("match", lua.create_function(first_match)?)?;
    string.set("gmatch", lua.create_function(gmatch)?)?;
    string.set("gsub", lua.create_function(substitute::gsub)?)
}

fn find(lua: &Lua, values: MultiValue) -> mlua::Result<MultiValue> {
    let arguments = Arguments { lua, function: "find", values };
    let text = arguments.string(1)?.as_bytes();
    let source = arguments.string(2)?.as_bytes();
    let start = arguments.start(3, text.len())?;
    let is_plain = !matches!(arguments.get(4), Value::Nil | Value::Boolean(false));
    if is_plain || !source.iter().any(|byte| b"^$*+?.([%-".contains(byte)) {
        let Some(rest) = text.get(start..) else { return Value::Nil.into_lua_multi(lua) };
        let found = memchr::memmem::find(rest, &source);
        charge(lua, source.len() + found.unwrap_or(rest.len()))?;
        return match found {
            Some(at) => (start + at + 1, start + at + source.len()).into_lua_multi(lua),
            None => Value::Nil.into_lua_multi(lua),
        };
    }
    let pattern = Pattern::parse(&source);
    let mut search = Search::new(lua, &pattern, &text)?;
    let Some(found) = search.next(start, None)? else { return Value::Nil.into_lua_multi(lua) };
    let captures = if pattern.captures.is_empty() { MultiValue::new() } else { search.captures(&found)? };
    (found.start + 1, found.end, captures).into_lua_multi(lua)
}

fn first_match(lua: &Lua, values: MultiValue) -> mlua::Result<MultiValue> {
    let arguments = Arguments { lua, function: "match", values };
    let text = arguments.string(1)?.as_bytes();
    let pattern = Pattern::parse(&arguments.string(2)?.as_bytes());
    let mut search = Search::new(lua, &pattern, &text)?;
    match search.next(arguments.start(3, text.len())?, None)? {
        Some(found) => search.captures(&found),
        None => Value::Nil.into_lua_multi(lua),
    }
}

fn gmatch(lua: &Lua, values: MultiValue) -> mlua::Result<Function> {
    let arguments = Arguments { lua, function: "gmatch", values };
    let text = arguments.string(1)?;
    let start = arguments.start(3, text.as_bytes().len())?;
    // A script may keep any number of iterators. In the registry, their strings count as its memory.
    lua.expire_registry_values();
    let text = lua.create_registry_value(text)?;
    let source = lua.create_registry_value(arguments.string(2)?)?;
    let last_end = Cell::new(None);
    lua.create_function(move |lua, ()| {
        let text = lua.registry_value::<LuaString>(&text)?.as_bytes();
        let pattern = Pattern::parse_unanchored(&lua.registry_value::<LuaString>(&source)?.as_bytes());
        let mut search = Search::new(lua, &pattern, &text)?;
        let Some(found) = search.next(last_end.get().unwrap_or(start), last_end.get())? else {
            return Ok(MultiValue::new());
        };
        last_end.set(Some(found.end));
        search.captures(&found)
    })
}

fn charge(lua: &Lua, steps: usize) -> mlua::Result<()> {
    Meter::of(lua).charge(steps.div_ceil(STEPS_PER_INSTRUCTION) as u64)
}

/// A matcher whose steps are charged to a script, and whose results are Lua's values.
struct Search<'a> {
    lua: &'a Lua,
    matcher: Matcher<'a>,
}

impl<'a> Search<'a> {
    fn new(lua: &'a Lua, pattern: &'a Pattern, text: &'a [u8]) -> mlua::Result<Self> {
        charge(lua, pattern.items.len())?;
        Ok(Self { lua, matcher: Matcher::new(pattern, text) })
    }

    fn next(&mut self, from: usize, last_end: Option<usize>) -> mlua::Result<Option<Range<usize>>> {
        let before = self.matcher.steps;
        let found = self.matcher.find(from, last_end);
        charge(self.lua, self.matcher.steps - before)?;
        found.map_err(|cause| raise(self.lua, cause))
    }

    /// A pattern without captures has the whole match as its one capture.
    fn capture(&self, index: usize, whole: &Range<usize>) -> mlua::Result<Value> {
        let range = match self.matcher.pattern.captures.get(index) {
            Some(CaptureKind::Text) => &self.matcher.captures[index],
            Some(CaptureKind::Position) => {
                return Ok(Value::Integer(self.matcher.captures[index].start as i64 + 1));
            }
            Some(CaptureKind::Unfinished) => return Err(raise(self.lua, "unfinished capture")),
            None if index == 0 => whole,
            None => return Err(raise(self.lua, format!("invalid capture index %{}", index + 1))),
        };
        self.lua.create_string(&self.matcher.text[range.clone()]).map(Value::String)
    }

    fn captures(&self, whole: &Range<usize>) -> mlua::Result<MultiValue> {
        (0..self.matcher.captures.len().max(1)).map(|index| self.capture(index, whole)).collect()
    }
}

/// Converts arguments as Lua's library does, with its messages. They count from 1.
struct Arguments<'a> {
    lua: &'a Lua,
    function: &'static str,
    values: MultiValue,
}

impl Arguments<'_> {
    fn get(&self, number: usize) -> Value {
        self.values.get(number - 1).cloned().unwrap_or(Value::Nil)
    }

    fn mistake(&self, number: usize, expected: &str) -> mlua::Error {
        let got = self.get(number).type_name();
        raise(
            self.lua,
            format!("bad argument #{number} to '{}' ({expected} expected, got {got})", self.function),
        )
    }

    fn string(&self, number: usize) -> mlua::Result<LuaString> {
        self.lua.coerce_string(self.get(number))?.ok_or_else(|| self.mistake(number, "string"))
    }

    fn integer_or(&self, number: usize, default: i64) -> mlua::Result<i64> {
        match self.get(number) {
            Value::Nil => Ok(default),
            value => self.lua.coerce_integer(value)?.ok_or_else(|| self.mistake(number, "integer")),
        }
    }

    /// An offset into a text, from a position that counts from 1, or back from the end.
    fn start(&self, number: usize, length: usize) -> mlua::Result<usize> {
        let position = self.integer_or(number, 1)?;
        let distance = usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
        Ok(if position < 0 { length.saturating_sub(distance) } else { distance.saturating_sub(1) })
    }
}
