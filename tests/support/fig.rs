//! Writes `.fig` files from layers in JSON, with the names that Figma gives its fields.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Value, json};

use crate::and;

pub fn guid(id: u32) -> Value {
    json!({ "sessionID": 1, "localID": id })
}

/// A layer whose element gets the id `1_ID`. Among its other fields may be `children`.
pub fn layer(id: u32, kind: &str, name: &str, [x, y, width, height]: [f32; 4], more: Value) -> Value {
    let transform = json!({ "m00": 1, "m01": 0, "m02": x, "m10": 0, "m11": 1, "m12": y });
    let size = json!({ "x": width, "y": height });
    and(json!({ "guid": guid(id), "type": kind, "name": name, "size": size, "transform": transform }), more)
}

pub fn color(channels: [u8; 4]) -> Value {
    let [red, green, blue, alpha] = channels.map(|channel| f32::from(channel) / 255.0);
    json!({ "r": red, "g": green, "b": blue, "a": alpha })
}

/// A list of one paint.
pub fn solid(channels: [u8; 4]) -> Value {
    json!([{ "type": "SOLID", "color": color(channels) }])
}

pub fn rectangle(id: u32, rect: [f32; 4], fill: [u8; 4], more: Value) -> Value {
    layer(id, "RECTANGLE", &format!("Box {id}"), rect, and(json!({ "fillPaints": solid(fill) }), more))
}

/// Black text in Inter, which is built in.
pub fn text(id: u32, words: &str, rect: [f32; 4], more: Value) -> Value {
    let look = json!({
        "textData": { "characters": words },
        "fontName": { "family": "Inter", "style": "Regular" },
        "fontSize": 16,
        "fillPaints": solid([0, 0, 0, 255]),
    });
    layer(id, "TEXT", "Label", rect, and(look, more))
}

/// The `fillGeometry` of a polygon.
pub fn polygon(corners: &[[f32; 2]]) -> Value {
    json!([{ "commandsBlob": corners }])
}

pub fn instance(id: u32, of: u32, rect: [f32; 4], overrides: Value) -> Value {
    let data = json!({ "symbolData": { "symbolID": guid(of), "symbolOverrides": overrides } });
    layer(id, "INSTANCE", "Instance", rect, data)
}

/// An override of the layer at the end of a path of instances.
pub fn change(path: &[u32], fields: Value) -> Value {
    and(json!({ "guidPath": { "guids": Vec::from_iter(path.iter().copied().map(guid)) } }), fields)
}

/// A prototype link.
pub fn on_click(action: Value) -> Value {
    json!({ "prototypeInteractions": [{ "event": { "interactionType": "ON_CLICK" }, "actions": [action] }] })
}

/// What a file holds, for one page with these layers.
pub fn message(layers: &[Value]) -> Value {
    let page = json!({ "guid": { "sessionID": 0, "localID": 1 }, "type": "CANVAS", "name": "Page", "children": layers });
    let document =
        json!({ "guid": { "sessionID": 0, "localID": 0 }, "type": "DOCUMENT", "children": [page] });
    let (mut nodes, mut blobs) = (Vec::new(), Vec::new());
    let mut pending = vec![document];
    while let Some(mut node) = pending.pop() {
        let children = node.as_object_mut().unwrap().remove("children");
        let Value::Array(children) = children.unwrap_or(json!([])) else { panic!("children are a list") };
        for (index, mut child) in children.into_iter().enumerate().rev() {
            child["parentIndex"] = json!({ "guid": node["guid"], "position": format!("{index:06}") });
            pending.push(child);
        }
        store_outlines(&mut node, &mut blobs);
        nodes.push(node);
    }
    json!({ "nodeChanges": nodes, "blobs": blobs })
}

fn store_outlines(value: &mut Value, blobs: &mut Vec<Value>) {
    if let Some(corners) = value.get_mut("commandsBlob") {
        let points: Vec<[f32; 2]> = serde_json::from_value(corners.take()).unwrap();
        let steps = points.iter().enumerate().flat_map(|(index, point)| {
            [if index == 0 { 1 } else { 2 }]
                .into_iter()
                .chain(point.iter().flat_map(|along| along.to_le_bytes()))
        });
        *corners = blobs.len().into();
        blobs.push(json!({ "bytes": Vec::from_iter(steps.chain([0])) }));
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| store_outlines(item, blobs)),
        Value::Object(fields) => fields.values_mut().for_each(|field| store_outlines(field, blobs)),
        _ => {}
    }
}

/// A file as Figma saved it before it put that in a zip.
pub fn file(layers: &[Value]) -> Vec<u8> {
    packed(encoded(&message(layers)))
}

/// What Figma puts on the clipboard.
pub fn clipboard(layers: &[Value]) -> String {
    format!(r#"<span data-buffer="<!--(figma){}(/figma)-->"></span>"#, STANDARD.encode(file(layers)))
}

/// A file from a schema and a message.
pub fn packed(chunks: [Vec<u8>; 2]) -> Vec<u8> {
    let mut file = b"fig-kiwi\x46\0\0\0".to_vec();
    for chunk in chunks {
        let mut packer = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&chunk).unwrap();
        let chunk = packer.finish().unwrap();
        file.extend((chunk.len() as u32).to_le_bytes().into_iter().chain(chunk));
    }
    file
}

/// Kiwi's numbers for its own types, and then the three that [`encoded`] defines.
const BOOL: i64 = -1;
const BYTE: i64 = -2;
const UINT: i64 = -4;
const FLOAT: i64 = -5;
const STRING: i64 = -6;
const MESSAGE: i64 = 0;
const ENUM: i64 = 1;
const VECTOR: i64 = 2;

/// A name, a type, and whether it is a list.
type Field = (String, i64, bool);

/// One message has every field that a record uses, and one enum every word in capitals.
#[derive(Default)]
struct Encoder {
    fields: Vec<Field>,
    words: Vec<Field>,
    bytes: Vec<u8>,
}

fn number_in(fields: &mut Vec<Field>, field: Field) -> u64 {
    if !fields.contains(&field) {
        fields.push(field.clone());
    }
    1 + fields.iter().position(|own| *own == field).unwrap() as u64
}

fn type_of(name: &str, value: &Value) -> Option<i64> {
    let is_capital = |letter: u8| letter.is_ascii_uppercase() || letter == b'_';
    Some(match value {
        Value::Bool(_) => BOOL,
        Value::Number(_) if matches!(name, "bytes" | "hash") => BYTE,
        Value::Number(number) if number.as_u64().is_some_and(|whole| whole <= u32::MAX.into()) => UINT,
        Value::Number(_) => FLOAT,
        Value::String(word) if word.bytes().all(is_capital) => ENUM,
        Value::String(_) => STRING,
        Value::Object(fields) if fields.keys().eq(["x", "y"]) => VECTOR,
        Value::Object(_) => MESSAGE,
        Value::Null | Value::Array(_) => return None,
    })
}

impl Encoder {
    fn unsigned(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn string(&mut self, text: &str) {
        self.bytes.extend(text.bytes().filter(|byte| *byte != 0).chain([0]));
    }

    fn value(&mut self, kind: i64, value: &Value) {
        match kind {
            BOOL => self.bytes.push((*value == true).into()),
            BYTE => self.bytes.push(value.as_u64().unwrap_or(0) as u8),
            UINT => self.unsigned(value.as_u64().unwrap_or(0)),
            FLOAT => match (value.as_f64().unwrap_or(0.0) as f32).to_bits().rotate_right(23).to_le_bytes() {
                [0, ..] => self.bytes.push(0),
                bytes => self.bytes.extend(bytes),
            },
            STRING => self.string(value.as_str().unwrap_or_default()),
            ENUM => {
                let number =
                    number_in(&mut self.words, (value.as_str().unwrap_or_default().into(), 0, false));
                self.unsigned(number);
            }
            VECTOR => ["x", "y"].into_iter().for_each(|axis| self.value(FLOAT, &value[axis])),
            _ => {
                value.as_object().into_iter().flatten().for_each(|(name, field)| self.field(name, field));
                self.bytes.push(0);
            }
        }
    }

    fn field(&mut self, name: &str, value: &Value) {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let Some(kind) = items.first().map_or(Some(MESSAGE), |first| type_of(name, first)) else { return };
        let number = number_in(&mut self.fields, (name.into(), kind, value.is_array()));
        self.unsigned(number);
        if value.is_array() {
            self.unsigned(items.len() as u64);
        }
        items.iter().for_each(|item| self.value(kind, item));
    }
}

/// A schema that suits a message, and the message.
pub fn encoded(message: &Value) -> [Vec<u8>; 2] {
    let (mut encoder, mut schema) = (Encoder::default(), Encoder::default());
    encoder.value(MESSAGE, message);
    let vector = ["x", "y"].map(|axis| (axis.into(), FLOAT, false)).into();
    let definitions = [("Message", 2, encoder.fields), ("Word", 0, encoder.words), ("Vector", 1, vector)];
    schema.unsigned(definitions.len() as u64);
    for (name, form, fields) in definitions {
        schema.string(name);
        schema.bytes.push(form);
        schema.unsigned(fields.len() as u64);
        for (number, (name, kind, is_list)) in (1..).zip(fields) {
            schema.string(&name);
            schema.unsigned(((kind << 1) ^ (kind >> 63)) as u64);
            schema.bytes.push(is_list.into());
            schema.unsigned(number);
        }
    }
    [schema.bytes, encoder.bytes]
}
