//! Photoshop's two notations for settings, read as JSON: descriptors, and the engine data of text.

use serde_json::{Map, Value};

use super::reader::{Read, Reader, utf16};

const DEEPEST: usize = 64;

/// A descriptor that follows its version. Keys lose the spaces that pad them to four letters.
pub fn read(reader: &mut Reader<'_>) -> Read<Value> {
    reader.take(4)?;
    object(reader, 0)
}

fn key(reader: &mut Reader<'_>) -> Read<String> {
    let length = reader.length(false)?;
    Ok(String::from_utf8_lossy(reader.take(if length == 0 { 4 } else { length })?).trim_end().to_owned())
}

fn object(reader: &mut Reader<'_>, depth: usize) -> Read<Value> {
    reader.unicode_string()?;
    key(reader)?;
    let mut fields = Map::new();
    for _ in 0..reader.length(false)? {
        let name = key(reader)?;
        let value = value(reader, &name, depth + 1)?;
        fields.insert(name, value);
    }
    Ok(fields.into())
}

fn value(reader: &mut Reader<'_>, name: &str, depth: usize) -> Read<Value> {
    if depth > DEEPEST {
        return Err(reader.damage(format!("its settings nest more than {DEEPEST} deep, which is the limit")));
    }
    Ok(match &reader.array()? {
        b"Objc" | b"GlbO" => object(reader, depth)?,
        b"VlLs" => (0..reader.length(false)?).map(|_| value(reader, name, depth + 1)).collect::<Read<_>>()?,
        b"doub" => reader.f64()?.into(),
        b"UntF" => reader.take(4).and_then(|_| reader.f64())?.into(),
        b"long" => reader.i32()?.into(),
        b"comp" => i64::from_be_bytes(reader.array()?).into(),
        b"bool" => (reader.u8()? != 0).into(),
        b"TEXT" => reader.unicode_string()?.into(),
        b"enum" => key(reader).and_then(|_| key(reader))?.into(),
        b"type" | b"GlbC" => reader.unicode_string().and_then(|_| key(reader))?.into(),
        b"tdta" if name == "EngineData" => {
            engine_value(&mut reader.section(false)?.rest(), 0).unwrap_or_default()
        }
        b"tdta" | b"alis" | b"Pth " => reader.section(false).map(|_| Value::Null)?,
        b"UnFl" => {
            let count = reader.take(4).and_then(|_| reader.length(false))?;
            (0..count).map(|_| reader.f64()).collect::<Read<_>>()?
        }
        b"ObAr" => reader.take(4).and_then(|_| object(reader, depth))?,
        other => {
            return Err(reader
                .damage(format!("has a setting of the unknown type {:?}", String::from_utf8_lossy(other))));
        }
    })
}

/// It is spelled much as PDF is: `<< /Name value >>`, `[ values ]`, `(text)`, numbers and truth values.
fn engine_value(bytes: &mut &[u8], depth: usize) -> Option<Value> {
    let starts_with = |bytes: &mut &[u8], sign: &[u8]| {
        bytes.trim_ascii_start().strip_prefix(sign).map(|rest| *bytes = rest).is_some()
    };
    if depth > DEEPEST {
        return None;
    }
    if starts_with(bytes, b"<<") {
        let mut fields = Map::new();
        while !starts_with(bytes, b">>") {
            let name = word(bytes)?.strip_prefix('/')?.to_owned();
            fields.insert(name, engine_value(bytes, depth + 1)?);
        }
        return Some(fields.into());
    }
    if starts_with(bytes, b"[") {
        let mut items = Vec::new();
        while !starts_with(bytes, b"]") {
            items.push(engine_value(bytes, depth + 1)?);
        }
        return Some(items.into());
    }
    if starts_with(bytes, b"(") {
        let mut text = Vec::new();
        loop {
            match *bytes.split_off_first()? {
                b')' => return Some(utf16(text.strip_prefix(b"\xfe\xff").unwrap_or(&text)).into()),
                b'\\' => text.push(*bytes.split_off_first()?),
                byte => text.push(byte),
            }
        }
    }
    let word = word(bytes)?;
    Some(word.parse::<f64>().map_or_else(|_| (word == "true").into(), Value::from))
}

fn word<'a>(bytes: &mut &'a [u8]) -> Option<&'a str> {
    *bytes = bytes.trim_ascii_start();
    let length = bytes
        .iter()
        .position(|byte| byte.is_ascii_whitespace() || b"[]<>(".contains(byte))
        .unwrap_or(bytes.len());
    str::from_utf8(bytes.split_off(..length)?).ok().filter(|word| !word.is_empty())
}

/// A number of a descriptor, or else the usual one.
pub fn number(value: &Value, usual: f32) -> f32 {
    value.as_f64().map_or(usual, |number| number.clamp(-1e6, 1e6) as f32)
}

/// A list's items.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
