//! Reads and writes any value of an element or a part by its path, such as `layout.gap` or `transform.scale.0`.
//!
//! Bindings, tokens, overrides, animations and scripts all go through here, so each reaches every field.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use crate::{Element, Part, no_such, validate::Validator};

/// Lists every field but the id, the children and the unknown ones, so that the compiler notices a new one.
macro_rules! properties {
    ($($field:ident $(as $name:literal)?),+ $(,)?) => {
        impl Element {
            /// The fields that a property's path may start with.
            #[doc(hidden)]
            pub const PROPERTIES: &[&str] = &[$(properties!(@name $field $($name)?)),+];

            /// Tells `found` the name of each of those fields in which the two differ.
            #[doc(hidden)]
            pub fn differences(&self, other: &Self, mut found: impl FnMut(&'static str)) {
                let Self { id: _, children: _, unknown: _, $($field),+ } = self;
                $(if *$field != other.$field { found(properties!(@name $field $($name)?)) })+
            }

            fn field(&self, name: &str) -> Option<&dyn Field> {
                match name {
                    $(properties!(@name $field $($name)?) => Some(&self.$field),)+
                    _ => None,
                }
            }

            fn field_mut(&mut self, name: &str) -> Option<&mut dyn Field> {
                match name {
                    $(properties!(@name $field $($name)?) => Some(&mut self.$field),)+
                    _ => None,
                }
            }
        }
    };
    (@name $field:ident) => { stringify!($field) };
    (@name $field:ident $name:literal) => { $name };
}

properties!(
    name, kind, instance, slot, exposes, layout, mirror, transform, z, clip, mask, sweep, opacity, blend, group,
    blur, material, is_virtual as "virtual", visibility, disabled, click_through, snap, style, state, shadow, fill,
    radius, border, points, texture, image, slice, fit, tint, text, rich, text_style, font, color, align,
    vertical_align, wrap, overflow, max_lines, value, widget, tooltip, focus, bind, on, script, animations, data,
);

trait Field {
    fn read(&self) -> Value;
    fn write(&mut self, value: &Value) -> serde_json::Result<()>;
}

impl<T: Serialize + DeserializeOwned> Field for T {
    fn read(&self) -> Value {
        serde_json::to_value(self).expect("documents have only string keys")
    }

    fn write(&mut self, value: &Value) -> serde_json::Result<()> {
        T::deserialize(value).map(|value| *self = value)
    }
}

/// What a field of this name means while files leave it out.
fn implied(name: &str) -> Value {
    match name {
        "translate" | "tilt" | "offset" => json!([0, 0]),
        "scale" => json!([1, 1]),
        "pivot" => json!([0.5, 0.5]),
        "x" | "y" | "gap" | "rotate" | "blur" | "padding" | "radius" | "inset" | "letter_spacing"
        | "angle" | "start" => json!(0),
        "opacity" => json!(1),
        "size" => json!(crate::Font::DEFAULT_SIZE),
        "color" | "tint" => json!("#ffffff"),
        "fill" => json!("#00000000"),
        "border" | "outline" | "glow" => json!({ "width": 0, "color": "#00000000" }),
        "shadow" => json!({ "color": "#00000000" }),
        "sweep" => json!({ "amount": 1 }),
        _ => Value::Null,
    }
}

/// The place that `path` leads to from the field `name`, with what files leave out filled in on the way.
pub(crate) fn descend<'a>(mut value: &'a mut Value, name: &str, path: &str) -> Option<&'a mut Value> {
    let mut name = name;
    for step in path.split('.').filter(|step| !step.is_empty()) {
        if value.is_null() {
            *value = implied(name);
        }
        let index = step.parse::<usize>().ok();
        match value {
            Value::Null => *value = Map::new().into(),
            // One number stands for all four sides.
            Value::Number(_) if index.is_some() => *value = vec![value.clone(); 4].into(),
            _ => {}
        }
        value = match value {
            Value::Object(fields) => fields.entry(step).or_insert(Value::Null),
            Value::Array(items) => items.get_mut(index?)?,
            _ => return None,
        };
        name = step;
    }
    Some(value)
}

/// `field` with a new value at `path`.
fn patched(field: impl FnOnce() -> Value, name: &str, path: &str, value: &Value) -> Result<Value, String> {
    let (mut whole, last) = match path.rsplit('.').next().filter(|last| !last.is_empty()) {
        Some(last) => (field(), last),
        None => (Value::Null, name),
    };
    let place = descend(&mut whole, name, path).ok_or_else(|| format!("{name:?} has no part {path:?}"))?;
    *place = if last == "scale" && value.is_number() && name != "data" {
        json!([value, value])
    } else if ["text", "tooltip", "placeholder"].contains(&last) && value.is_number() && name != "data" {
        value.to_string().into()
    } else {
        value.clone()
    };
    Ok(whole)
}

fn split(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// Whether one path is the other, or leads into it.
pub fn paths_overlap(a: &str, b: &str) -> bool {
    let leads_into = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    leads_into(a, b) || leads_into(b, a)
}

/// Fails for a value that a file could not hold, and for a path that ends in no known field.
fn checked(
    path: &str,
    check: impl FnOnce(&mut Validator<'_>) -> Result<(), crate::FileError>,
) -> Result<(), String> {
    let mut warnings = Vec::new();
    check(&mut Validator::new("", &mut warnings)).map_err(|error| error.cause)?;
    let is_about_path =
        |cause: &String| path.split('.').any(|step| cause.starts_with(&format!("unknown field {step:?}")));
    match warnings.into_iter().map(|warning| warning.cause).find(is_about_path) {
        Some(cause) => Err(cause.replace(" is kept but has no effect", "")),
        None => Ok(()),
    }
}

impl Element {
    /// The value of a property, as a file would spell it. One that is not set gives what that means, or null.
    pub fn get(&self, path: &str) -> Result<Value, String> {
        let (name, rest) = split(path);
        let mut field = self.field(name).ok_or_else(|| no_property(name))?.read();
        let value = descend(&mut field, name, rest).map(Value::take).unwrap_or_default();
        let is_unset = value.is_null() && name != "data";
        Ok(match path.rsplit('.').next().unwrap_or(name) {
            _ if !is_unset => value,
            // An anchor's is one length, and a shadow's two.
            "offset" if name == "layout" => json!(0),
            last => implied(last),
        })
    }

    /// Sets a property to a value that is spelled as in a file. A wrong one changes nothing.
    pub fn set(&mut self, path: &str, value: &Value) -> Result<(), String> {
        let (name, rest) = split(path);
        let field = self.field_mut(name).ok_or_else(|| no_property(name))?;
        let old = field.read();
        field.write(&patched(|| old.clone(), name, rest, value)?).map_err(|error| error.to_string())?;
        checked(path, |validator| validator.element(self)).inspect_err(|_| {
            // Only a number that no file can hold does not read back.
            _ = self.field_mut(name).map(|field| field.write(&old));
        })
    }

    /// Removes the bindings and tokens that would write over a property.
    #[doc(hidden)]
    pub fn unbind(&mut self, path: &str) {
        let path = if path == "visible" { "visibility" } else { path };
        let stays =
            |bound: &String| !paths_overlap(if bound == "visible" { "visibility" } else { bound }, path);
        if !self.bind.keys().all(stays) {
            self.bind.retain(|bound, _| stays(bound));
        }
    }
}

fn no_property(name: &str) -> String {
    no_such("property", name, Element::PROPERTIES.iter().copied())
}

impl Part {
    /// Sets a property, such as `color` or `border.width`, to a value that is spelled as in a file.
    #[doc(hidden)]
    pub fn set(&mut self, path: &str, value: &Value) -> Result<(), String> {
        let mut part = self.clone();
        let path = format!("{}.{path}", self.kind());
        part.write(&patched(|| self.read(), "part", &path, value)?).map_err(|error| error.to_string())?;
        checked(&path, |validator| validator.part(&part)).map(|()| *self = part)
    }
}
