//! An element while an importer makes it, and numbers as files spell them.

use std::collections::BTreeMap;

use quoin_formats::{Color, internal::limits};
use serde_json::{Map, Value, json};

use crate::names::snake_case;

/// Values by the path of their property, such as `layout.width`. A property that has its default is left out.
pub type Fields = BTreeMap<String, Value>;

/// An element. Its fields are flat, so that two can be compared property by property.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub id: String,
    pub fields: Fields,
    pub children: Vec<Node>,
    /// The id that it was made with, which stays when `id` changes.
    pub source: String,
    /// If it is an instance with its component's elements written out, the importer's index for that component.
    pub main: Option<usize>,
}

impl Node {
    pub fn new(id: impl ToString) -> Self {
        Self { id: id.to_string(), source: id.to_string(), ..Self::default() }
    }

    pub fn set(&mut self, path: &str, value: impl Into<Value>) {
        self.fields.insert(path.to_owned(), value.into());
    }

    /// The same, unless the value is the number 0.
    pub fn set_unless_zero(&mut self, path: &str, value: Value) {
        if value.as_f64() != Some(0.0) {
            self.set(path, value);
        }
    }

    /// A child that covers it, and reaches out by so much at the top, right, bottom and left.
    pub fn cover(&self, name: &str, [top, right, bottom, left]: [f32; 4]) -> Self {
        let mut child = Self::new(format!("{}_{}", self.source, snake_case(name)));
        child.set("name", name);
        let edges = [("left", -left), ("right", right), ("top", -top), ("bottom", bottom)];
        child.set(
            "layout.anchors",
            edges.map(|(edge, distance)| (edge, anchor(distance))).into_iter().collect::<Value>(),
        );
        child
    }

    /// Gives it a fixed rectangle in its parent.
    pub fn place(&mut self, [x, y]: [f32; 2], [width, height]: [f32; 2]) {
        self.set_unless_zero("layout.x", offset(x));
        self.set_unless_zero("layout.y", offset(y));
        self.set("layout.width", pixels(width));
        self.set("layout.height", pixels(height));
    }

    /// As a file spells it.
    pub fn to_json(&self) -> Value {
        let mut element = nested(&self.fields);
        element["id"] = self.id.as_str().into();
        if !self.children.is_empty() {
            element["children"] = self.children.iter().map(Self::to_json).collect();
        }
        element
    }
}

/// A tie to the same edge of the parent.
pub fn anchor(distance: f32) -> Value {
    let distance = offset(distance);
    if distance == 0 { json!({}) } else { json!({ "offset": distance }) }
}

/// An object in which `layout.width` is the field `width` of `layout`.
pub fn nested(fields: &Fields) -> Value {
    let mut object = Value::Object(Map::new());
    for (path, value) in fields {
        match path.split_once('.') {
            Some((outer, inner)) => object[outer][inner] = value.clone(),
            None => object[path] = value.clone(),
        }
    }
    object
}

fn rounded(number: f32, steps: f64) -> Value {
    let number = if number.is_nan() { 0.0 } else { number.clamp(-limits::COORDINATE, limits::COORDINATE) };
    let number = (f64::from(number) * steps).round() / steps;
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

/// A position, to a hundredth of a pixel.
pub fn offset(number: f32) -> Value {
    rounded(number, 100.0)
}

/// The same for a length, which is never negative.
pub fn pixels(number: f32) -> Value {
    offset(number.max(0.0))
}

/// A share or a factor, to four places.
pub fn fraction(number: f32) -> Value {
    rounded(number, 10_000.0)
}

/// Four values, or one if they are the same.
pub fn sides(values: [Value; 4]) -> Value {
    if values.iter().all(|value| *value == values[0]) { values[0].clone() } else { values.to_vec().into() }
}

/// From red, green, blue and alpha between 0 and 1.
pub fn color(channels: [f32; 4]) -> Color {
    Color(channels.map(|channel| (channel * 255.0).round() as u8))
}
