//! Between Lua's values and JSON. Each value is charged to the script, since a few tables that share others can
//! stand for billions.

use mlua::{Lua, Value as LuaValue};
use quoin_formats::internal::{limits::NESTING, whole_number};
use quoin_ui::Value;

use crate::{meter::Meter, world::raise};

/// What one value costs, in instructions and in bytes outside Lua.
const INSTRUCTIONS: u64 = 8;
const BYTES: usize = 96;

pub(crate) fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<LuaValue> {
    Ok(match value {
        Value::Null => LuaValue::Nil,
        Value::Bool(value) => LuaValue::Boolean(*value),
        Value::Number(number) => {
            let float = number.as_f64().unwrap_or_default();
            number.as_i64().or_else(|| whole_number(float)).map_or(LuaValue::Number(float), LuaValue::Integer)
        }
        Value::String(text) => LuaValue::String(lua.create_string(text)?),
        Value::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            (1..)
                .zip(items)
                .try_for_each(|(index, item): (i64, _)| table.raw_set(index, to_lua(lua, item)?))?;
            LuaValue::Table(table)
        }
        Value::Object(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            fields.iter().try_for_each(|(name, field)| table.raw_set(name.as_str(), to_lua(lua, field)?))?;
            LuaValue::Table(table)
        }
    })
}

/// A table with only the keys 1 to n is a list, and so is an empty one.
pub(crate) fn to_json(lua: &Lua, value: &LuaValue) -> mlua::Result<Value> {
    convert(lua, &Meter::of(lua), value, 0)
}

fn convert(lua: &Lua, meter: &Meter, value: &LuaValue, depth: usize) -> mlua::Result<Value> {
    meter.charge(INSTRUCTIONS + value.as_string().map_or(0, |text| text.as_bytes().len() as u64 / 8))?;
    Ok(match value {
        LuaValue::Nil => Value::Null,
        LuaValue::Boolean(value) => (*value).into(),
        LuaValue::Integer(number) => (*number).into(),
        LuaValue::Number(number) if let Some(whole) = whole_number(*number) => whole.into(),
        LuaValue::Number(number) if number.is_finite() => (*number).into(),
        LuaValue::Number(number) => {
            return Err(raise(lua, format!("{number} is not a number that can be kept")));
        }
        LuaValue::String(text) => text.to_string_lossy().into(),
        LuaValue::Table(_) if depth == NESTING => {
            return Err(raise(lua, format!("a table holds itself, or is more than {NESTING} deep")));
        }
        LuaValue::Table(table) => {
            let mut fields = Vec::new();
            table.for_each(|key: LuaValue, field: LuaValue| {
                let name = if key.is_integer() {
                    String::new()
                } else {
                    convert(lua, meter, &key, NESTING)?
                        .as_str()
                        .map_or_else(|| key.type_name().into(), str::to_owned)
                };
                fields.push((key.as_integer(), name, convert(lua, meter, &field, depth + 1)?));
                Ok(())
            })?;
            fields.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
            if (1..).zip(&fields).all(|(index, field)| field.0 == Some(index)) {
                fields.into_iter().map(|(.., field)| field).collect()
            } else {
                fields
                    .into_iter()
                    .map(|(index, name, field)| (index.map_or(name, |index| index.to_string()), field))
                    .collect()
            }
        }
        other => return Err(raise(lua, format!("a {} is not data", other.type_name()))),
    })
}

/// About the bytes that a value takes.
pub(crate) fn weight(value: &Value) -> usize {
    BYTES
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => fields.iter().map(|(name, field)| name.len() + weight(field)).sum(),
            _ => 0,
        }
}
