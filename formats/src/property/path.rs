//! A path to a property, parsed once so that each write after that is quick.

use std::{fmt, sync::Arc};

use serde_json::Value;

use super::{Property, PropertyError, PropertyValue, Range, ValueKind, json_route, manual};
use crate::{
    Element,
    error::{nearest_name, no_such},
    validate::Mistake,
};

/// A property, or a place inside one: `opacity`, `transform.scale.0` or `data.speed`.
#[derive(Clone, Debug, PartialEq)]
pub struct PropertyPath {
    property: &'static Property,
    inside: Inside,
}

/// Where a path goes on after its row.
#[derive(Clone, Debug, PartialEq)]
enum Inside {
    Nowhere,
    /// To one of the property's two or four numbers.
    Component(usize),
    /// To a place that has no row. This is the whole path.
    Json(Arc<str>),
}

impl PropertyPath {
    /// Fails for a path that no element has.
    pub fn parse(path: &str) -> Result<Self, PropertyError> {
        let Some((property, rest)) = Property::containing(path) else { return Err(unknown(path)) };
        let component = rest.parse().ok().filter(|index| *index < property.kind.components());
        let inside = match component {
            _ if rest.is_empty() => Inside::Nowhere,
            Some(index) => Inside::Component(index),
            None if property.kind == ValueKind::Group => return Err(unknown_field(property, rest).into()),
            None => Inside::Json(path.into()),
        };
        Ok(Self { property, inside })
    }

    /// The deepest row that the path leads through.
    #[inline]
    pub fn property(&self) -> &'static Property {
        self.property
    }

    /// Whether it leads past the table, to a place such as `data.speed`.
    pub fn is_open_ended(&self) -> bool {
        matches!(self.inside, Inside::Json(_))
    }

    /// The values that the place at its end takes.
    #[inline]
    pub fn kind(&self) -> ValueKind {
        match &self.inside {
            Inside::Nowhere => self.property.kind,
            Inside::Component(_) => ValueKind::Number(self.property.kind.range().unwrap_or(Range::FINITE)),
            Inside::Json(path) if self.property.kind == ValueKind::Options && path.ends_with(".text") => {
                ValueKind::Message
            }
            Inside::Json(_) => ValueKind::Any,
        }
    }

    /// Whether one of the two is the other, or leads into it.
    pub fn overlaps(&self, other: &Self) -> bool {
        let [own, others] = [self.property, other.property];
        if own != others {
            return own.index < others.end && others.index < own.end;
        }
        match (&self.inside, &other.inside) {
            (Inside::Component(own), Inside::Component(others)) => own == others,
            (Inside::Json(own), Inside::Json(others)) => paths_overlap(own, others),
            _ => true,
        }
    }

    /// Reads JSON as a value for this path.
    pub fn value_from_json(&self, value: &Value) -> PropertyValue {
        PropertyValue::from_json(value, self.kind())
    }

    /// The value in an element. One that is unset gives its default, if it has one.
    pub fn read(&self, element: &Element) -> PropertyValue {
        match (self.property.read(element), &self.inside) {
            (PropertyValue::Pair(numbers), Inside::Component(index)) => {
                PropertyValue::Number(numbers[*index].into())
            }
            (PropertyValue::Four(numbers), Inside::Component(index)) => {
                PropertyValue::Number(numbers[*index].into())
            }
            (PropertyValue::Unset, _) | (_, Inside::Component(_) | Inside::Json(_)) => self
                .value_from_json(&json_route::read_property(element, &self.to_string()).unwrap_or_default()),
            (value, Inside::Nowhere) => value,
        }
    }

    /// Sets the value in an element, and returns whether that was a change. A wrong one changes nothing.
    #[inline]
    pub fn write(&self, element: &mut Element, value: &PropertyValue) -> Result<bool, PropertyError> {
        match self.write_typed(element, value) {
            Some(is_change) => Ok(is_change),
            None => self.write_json(element, value),
        }
    }

    /// Gives `to` the value that `from` has here, and as little else as it can.
    pub fn copy(&self, from: &Element, to: &mut Element) {
        // Copying a field whose holder `to` lacks would bring the holder's other fields along.
        let is_plain = self.inside == Inside::Nowhere
            && (self.property.has_holder_in(to) || !self.property.has_holder_in(from));
        if is_plain || self.write(to, &self.read(from)).is_err() {
            self.property.copy(from, to);
        }
    }

    /// Gives `None` for all that is unusual: a wrong value, a list or an object, or a holder that has to be made.
    #[inline]
    pub(super) fn write_typed(&self, element: &mut Element, value: &PropertyValue) -> Option<bool> {
        if self.is_open_ended()
            || self.property.has_further_rules
            || self.property.kind.stray_number(value).is_some()
        {
            return None;
        }
        if let (PropertyValue::Text(path), ValueKind::Reference(kind)) = (value, self.property.kind)
            && kind.is_file()
        {
            crate::source::check_path(crate::art::split_name(path).0).ok()?;
        }
        let field = (self.property.field_mut)(element)?;
        let Inside::Component(index) = self.inside else { return field.set(value) };
        let mut whole = field.get();
        match (&mut whole, value) {
            (PropertyValue::Pair(numbers), PropertyValue::Number(number)) => numbers[index] = *number as f32,
            (PropertyValue::Four(numbers), PropertyValue::Number(number)) => numbers[index] = *number as f32,
            _ => return None,
        }
        field.set(&whole)
    }

    #[cold]
    pub(super) fn write_json(
        &self,
        element: &mut Element,
        value: &PropertyValue,
    ) -> Result<bool, PropertyError> {
        let mut json = value.to_json();
        if json.is_number() && self.kind() == ValueKind::Message {
            json = json.to_string().into();
        }
        json_route::write(element, self.property.top(), &self.to_string(), json).map_err(|error| {
            // serde would name a type of Rust's, such as i16.
            let is_numeric = self.inside == Inside::Nowhere && self.property.kind.range().is_some();
            match error {
                PropertyError::WrongType(_) if is_numeric => PropertyError::WrongType(format!(
                    "{} is not {}",
                    value.to_json(),
                    manual::takes(self.property)
                )),
                error => error,
            }
        })
    }
}

impl From<&'static Property> for PropertyPath {
    fn from(property: &'static Property) -> Self {
        Self { property, inside: Inside::Nowhere }
    }
}

impl fmt::Display for PropertyPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.inside {
            Inside::Nowhere => formatter.write_str(self.property.path),
            Inside::Component(index) => write!(formatter, "{}.{index}", self.property.path),
            Inside::Json(path) => formatter.write_str(path),
        }
    }
}

fn first_step(path: &str) -> &str {
    path.split_once('.').map_or(path, |(first, _)| first)
}

pub(super) fn unknown(path: &str) -> PropertyError {
    let name = first_step(path);
    let mut error = no_such("property", name, Property::fields().map(|field| field.path));
    // Whoever writes `width` means `layout.width`.
    if let Some(inner) =
        Property::all().iter().find(|row| row.path.split_once('.').is_some_and(|(_, rest)| rest == name))
    {
        error.nearest = Some(inner.path.to_owned());
    }
    error.into()
}

fn unknown_field(group: &Property, rest: &str) -> Mistake {
    let name = first_step(rest);
    let known = group.children().map(|child| &child.path[group.path.len() + 1..]);
    Mistake::UnknownField { name: name.to_owned(), nearest: nearest_name(name, known).map(str::to_owned) }
}

/// Whether one path is the other, or leads into it.
pub fn paths_overlap(a: &str, b: &str) -> bool {
    let leads_into = |long: &str, short: &str| {
        long.strip_prefix(short).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    leads_into(a, b) || leads_into(b, a)
}
