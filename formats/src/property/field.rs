//! How the Rust types of an element's fields turn into property values, and back.

use std::{collections::BTreeMap, ops::Deref, sync::Arc};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, value::StrDeserializer},
};
use serde_json::Value;

use super::{PropertyValue, ValueKind, whole_number};
use crate::model::*;

/// A field of an element, whatever its type.
pub(super) trait Field {
    fn get(&self) -> PropertyValue;
    /// Returns whether that was a change, or `None` if the value is not of the field's type.
    fn set(&mut self, value: &PropertyValue) -> Option<bool>;
    fn is_default(&self) -> bool;
    fn to_json(&self) -> Value;
    fn set_json(&mut self, value: &Value) -> serde_json::Result<bool>;
}

impl<T: Typed + DeserializeOwned + PartialEq + Default> Field for T {
    fn get(&self) -> PropertyValue {
        self.to_value()
    }

    fn set(&mut self, value: &PropertyValue) -> Option<bool> {
        Some(replace(self, T::from_value(value)?))
    }

    fn is_default(&self) -> bool {
        *self == T::default()
    }

    fn to_json(&self) -> Value {
        json_of(self)
    }

    fn set_json(&mut self, value: &Value) -> serde_json::Result<bool> {
        Ok(replace(self, crate::json::from_value(value).map_err(|error| error.into_inner())?))
    }
}

fn replace<T: PartialEq>(place: &mut T, value: T) -> bool {
    let is_change = *place != value;
    *place = value;
    is_change
}

fn json_of(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("documents have only string keys")
}

/// A type of field. One that leaves both methods as they are is read and written as JSON.
pub(super) trait Typed: Serialize + Sized {
    fn to_value(&self) -> PropertyValue {
        PropertyValue::Json(Arc::new(json_of(self)))
    }

    fn from_value(_: &PropertyValue) -> Option<Self> {
        None
    }
}

/// Types that are one variant of `PropertyValue`, each with the way there and the way back.
macro_rules! plain {
    ($($type:ty: $variant:ident, |$own:ident| $to:expr, |$value:ident| $from:expr;)+) => {$(
        impl Typed for $type {
            fn to_value(&self) -> PropertyValue {
                let $own = self;
                PropertyValue::$variant($to)
            }

            fn from_value(value: &PropertyValue) -> Option<Self> {
                let PropertyValue::$variant($value) = value else { return None };
                $from
            }
        }
    )+};
}
plain! {
    bool: Bool, |own| *own, |value| Some(*value);
    f32: Number, |own| f64::from(*own), |value| Some(*value as f32);
    f64: Number, |own| *own, |value| Some(*value);
    i16: Number, |own| f64::from(*own), |value| whole_number(*value)?.try_into().ok();
    u8: Number, |own| f64::from(*own), |value| whole_number(*value)?.try_into().ok();
    u16: Number, |own| f64::from(*own), |value| whole_number(*value)?.try_into().ok();
    u32: Number, |own| f64::from(*own), |value| whole_number(*value)?.try_into().ok();
    [f32; 2]: Pair, |own| *own, |value| Some(*value);
    [f32; 4]: Four, |own| *own, |value| Some(*value);
    Sides: Four, |own| own.0, |value| Some(Sides(*value));
    Color: Color, |own| *own, |value| Some(*value);
    String: Text, |own| own.as_str().into(), |value| Some(String::from(&**value));
}

/// Enums whose values are words.
macro_rules! choices {
    ($($type:ty),+) => {$(
        impl Typed for $type {
            fn to_value(&self) -> PropertyValue {
                PropertyValue::from_json(&json_of(self), ValueKind::Text)
            }

            fn from_value(value: &PropertyValue) -> Option<Self> {
                let PropertyValue::Text(word) = value else { return None };
                Self::deserialize(StrDeserializer::<serde::de::value::Error>::new(word)).ok()
            }
        }
    )+};
}
choices!(Align, Blend, Edge, Fit, Flow, GradientShape, Justify, Mirror, Overflow, Raster);
choices!(AccessRole, Captures, Clock, Cursor, DropEffect, Entrance, Snap);
choices!(Flip, Hinting, SweepShape, TextAlign, TextEdge, VerticalAlign, Visibility);

/// Structs that have rows inside them.
macro_rules! groups {
    ($($type:ty),+) => {$(
        impl Typed for $type {}

        impl Holder for $type {
            type Inner = Self;

            fn inner(&self) -> Option<&Self> {
                Some(self)
            }

            fn inner_mut(&mut self) -> Option<&mut Self> {
                Some(self)
            }
        }
    )+};
}
groups!(Anchor, Anchors, Border, Effects, Exposes, Focus, Font, Instance, Layout, Light, Material, Shadow);
groups!(Access, Drag, Follow, Motion, Particles, Pointer, Sweep, Transform, Transition, Typeface, Widget);

impl Typed for Data {}
impl Typed for Easing {}
impl<T: Serialize> Typed for Vec<T> {}
impl<K: Serialize, V: Serialize> Typed for BTreeMap<K, V> {}
impl<T: Serialize> Typed for Box<T> {}

impl Typed for Length {
    fn to_value(&self) -> PropertyValue {
        match self {
            Self::Pixels(pixels) => pixels.to_value(),
            _ => PropertyValue::from_json(&json_of(self), ValueKind::Length),
        }
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        f32::from_value(value).map(Self::Pixels)
    }
}

impl Typed for Columns {
    fn to_value(&self) -> PropertyValue {
        PropertyValue::from_json(&json_of(self), ValueKind::Structure)
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        u16::from_value(value).map(Self::Equal)
    }
}

impl Typed for Paint {
    fn to_value(&self) -> PropertyValue {
        match self {
            Self::Solid(color) => color.to_value(),
            Self::Gradient(gradient) => gradient.to_value(),
        }
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        Color::from_value(value).map(Self::Solid)
    }
}

impl Typed for Text {
    fn to_value(&self) -> PropertyValue {
        match self {
            Self::Literal(text) => text.to_value(),
            Self::Key(key) => key.to_value(),
        }
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        match value {
            PropertyValue::Number(_) => Some(Self::Literal(value.to_json().to_string())),
            value => String::from_value(value).map(Self::Literal),
        }
    }
}

impl Typed for Value {
    fn to_value(&self) -> PropertyValue {
        PropertyValue::from_json(self, ValueKind::Any)
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        Some(value.to_json())
    }
}

impl<T: Typed> Typed for Option<T> {
    fn to_value(&self) -> PropertyValue {
        self.as_ref().map_or(PropertyValue::Unset, T::to_value)
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        match value {
            PropertyValue::Unset => Some(None),
            value => T::from_value(value).map(Some),
        }
    }
}

impl<T: Typed> Typed for Rare<T>
where
    Self: Deref<Target = T>,
{
    fn to_value(&self) -> PropertyValue {
        T::to_value(self)
    }

    fn from_value(value: &PropertyValue) -> Option<Self> {
        T::from_value(value).map(Self::from)
    }
}

/// A field that may hold further fields. An absent one is not made here, since only its row knows its default.
pub(super) trait Holder {
    type Inner;

    fn inner(&self) -> Option<&Self::Inner>;
    fn inner_mut(&mut self) -> Option<&mut Self::Inner>;
}

impl<T: Holder> Holder for Option<T> {
    type Inner = T::Inner;

    fn inner(&self) -> Option<&T::Inner> {
        self.as_ref()?.inner()
    }

    fn inner_mut(&mut self) -> Option<&mut T::Inner> {
        self.as_mut()?.inner_mut()
    }
}

impl<T> Holder for Box<T> {
    type Inner = T;

    fn inner(&self) -> Option<&T> {
        Some(self)
    }

    fn inner_mut(&mut self) -> Option<&mut T> {
        Some(self)
    }
}

impl<T: Clone + Default> Holder for Rare<T>
where
    Self: Deref<Target = T>,
{
    type Inner = T;

    fn inner(&self) -> Option<&T> {
        Some(self)
    }

    fn inner_mut(&mut self) -> Option<&mut T> {
        Some(self)
    }
}

impl Holder for Paint {
    type Inner = Gradient;

    fn inner(&self) -> Option<&Gradient> {
        if let Self::Gradient(gradient) = self { Some(gradient) } else { None }
    }

    fn inner_mut(&mut self) -> Option<&mut Gradient> {
        if let Self::Gradient(gradient) = self { Some(gradient) } else { None }
    }
}
