//! Small values with a short spelling in JSON.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fmt,
    ops::{Deref, DerefMut},
    str::FromStr,
    sync::{Arc, LazyLock},
};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error},
};
use serde_json::{Map, Value};

use super::{
    Access, Action, Animation, Drag, Exposes, Focus, Follow, Font, Motion, Particles, Pointer, Text,
    Transform, Trigger, Variant, When, Widget,
};

/// Where properties get their values, by the path of each.
pub type Bindings = BTreeMap<String, String>;

/// The fields of an object that this version does not know. They are kept, and written back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unknown(Option<Box<Map<String, Value>>>);

impl Unknown {
    /// The fields' names, in the order of the file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|fields| fields.keys()).map(String::as_str)
    }
}

impl Serialize for Unknown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().flat_map(|fields| fields.iter()))
    }
}

impl<'de> Deserialize<'de> for Unknown {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Map::deserialize(deserializer)?;
        Ok(Self((!fields.is_empty()).then(|| Box::new(fields))))
    }
}

/// A value that is usually its default, and takes one word until it is changed. It is used as the value itself.
///
/// Copies share the value until one of them changes it.
#[derive(Clone, Default)]
pub struct Rare<T>(Option<Arc<T>>);

macro_rules! rare {
    ($($value:ty),+) => {$(
        impl Deref for Rare<$value> {
            type Target = $value;

            #[inline]
            fn deref(&self) -> &$value {
                static DEFAULT: LazyLock<$value> = LazyLock::new(Default::default);
                self.0.as_deref().unwrap_or_else(|| &DEFAULT)
            }
        }
    )+};
}
rare!(Font, Transform, Vec<[f32; 2]>, Option<String>, Option<Text>, Value, Exposes, Focus, Widget, Bindings);
rare!(Access, Drag, Follow, Motion, Particles, Pointer, Sides, Variant, When, Vec<[f32; 4]>);
rare!(BTreeMap<Trigger, Vec<Action>>, BTreeMap<String, Animation>);

/// A rare value to change, unless it was never set. Unlike `&mut`, this makes no default.
pub fn if_set<T: Clone>(rare: &mut Rare<T>) -> Option<&mut T> {
    rare.0.as_mut().map(Arc::make_mut)
}

/// Whether a rare value was never set, and so is its default.
#[inline]
pub fn is_unset<T>(rare: &Rare<T>) -> bool {
    rare.0.is_none()
}

impl<T: Clone + Default> DerefMut for Rare<T>
where
    Self: Deref<Target = T>,
{
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl<T> From<T> for Rare<T> {
    fn from(value: T) -> Self {
        Self(Some(Arc::new(value)))
    }
}

impl<T: PartialEq> PartialEq for Rare<T>
where
    Self: Deref<Target = T>,
{
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr) || **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Rare<T>
where
    Self: Deref<Target = T>,
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl<T: Serialize> Serialize for Rare<T>
where
    Self: Deref<Target = T>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (**self).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Rare<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}

/// A JSON object that Quoin keeps and does not read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Data(#[schemars(with = "Map<String, Value>")] Unknown);

impl Data {
    /// The value of a field, if there is one of this type.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.0.0.as_ref()?.get(name)?).ok()
    }

    /// Sets a field.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.0.0.get_or_insert_default().insert(name.to_owned(), value.into());
    }
}

/// Every field, with its value as JSON.
pub fn data_fields(data: &Data) -> impl Iterator<Item = (&str, String)> {
    data.0.0.iter().flat_map(|fields| fields.iter()).map(|(name, value)| (name.as_str(), value.to_string()))
}

/// A width or a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// As large as the content.
    #[default]
    Hug,
    /// A share of the room that the parent has left.
    Fill,
    /// Pixels of the reference size.
    Pixels(f32),
    /// Hundredths of the parent.
    Percent(f32),
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.strip_suffix('%').map(|number| number.trim().parse())) {
            ("hug", _) => Ok(Self::Hug),
            ("fill", _) => Ok(Self::Fill),
            (_, Some(Ok(percent))) => Ok(Self::Percent(percent)),
            _ => Err(not_a_length(format_args!("{text:?}"))),
        }
    }
}

fn not_a_length(found: impl fmt::Display) -> String {
    format!("{found} is not a length; write a number without quotes, \"50%\", \"fill\" or \"hug\"")
}

impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Hug => serializer.serialize_str("hug"),
            Self::Fill => serializer.serialize_str("fill"),
            Self::Pixels(pixels) => serializer.serialize_f32(pixels),
            Self::Percent(percent) => serializer.collect_str(&format_args!("{percent}%")),
        }
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse(),
            other => f32::deserialize(&other).map(Self::Pixels).map_err(|_| not_a_length(other)),
        }
        .map_err(D::Error::custom)
    }
}

impl JsonSchema for Length {
    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "number" }, { "type": "string", "pattern": "^(hug|fill|[0-9.]+%)$" }] })
    }
}

/// Horizontal and vertical factors. One number sets both.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected one number, or two")]
pub(super) enum OneOrTwo {
    One(f32),
    Two([f32; 2]),
}

pub(super) fn one_or_two<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 2]>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|factors| match factors {
        OneOrTwo::One(both) => [both; 2],
        OneOrTwo::Two(each) => each,
    }))
}

/// Four values, clockwise: sides from the top, or corners from the top left. One number sets all four.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sides(pub [f32; 4]);

impl Sides {
    /// The same value on every side.
    pub const fn all(value: f32) -> Self {
        Self([value; 4])
    }

    /// The one value, if all four are the same.
    pub fn uniform(self) -> Option<f32> {
        (self == Self::all(self.0[0])).then_some(self.0[0])
    }
}

impl Serialize for Sides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.uniform() {
            Some(value) => value.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Sides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        f32::deserialize(&value)
            .map(Self::all)
            .or_else(|_| Deserialize::deserialize(&value).map(Self))
            .map_err(|_| {
                D::Error::custom(format!(
                    "expected one number, or four clockwise from the top, but found {value}"
                ))
            })
    }
}

impl JsonSchema for Sides {
    fn schema_name() -> Cow<'static, str> {
        "Sides".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "number" }, generator.subschema_for::<[f32; 4]>()] })
    }
}

/// The columns of a grid.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Columns {
    /// This many, of equal width.
    Equal(u16),
    /// The width of each.
    Widths(Vec<Length>),
}

impl Columns {
    /// How many columns there are.
    pub fn count(&self) -> usize {
        match self {
            Self::Equal(count) => usize::from(*count),
            Self::Widths(widths) => widths.len(),
        }
    }
}

impl Default for Columns {
    fn default() -> Self {
        Self::Equal(2)
    }
}

impl<'de> Deserialize<'de> for Columns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match whole_numbers(deserializer)? {
            widths @ Value::Array(_) => Vec::deserialize(widths).map(Self::Widths).map_err(D::Error::custom),
            other => u16::deserialize(&other).map(Self::Equal).map_err(|_| {
                D::Error::custom(format!(
                    "expected a number of columns or a list of widths, but found {other}"
                ))
            }),
        }
    }
}

/// Reads a field of whole numbers, which some programs write as `2.0`.
pub(crate) fn whole_numbers<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    let mut value = Value::deserialize(deserializer)?;
    crate::property::normalize_numbers(&mut value);
    T::deserialize(value).map_err(D::Error::custom)
}
