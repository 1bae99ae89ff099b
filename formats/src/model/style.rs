use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Bindings, Changes, Color, Part, Transition, Unknown, is_default};

/// How elements look: states are made of layers, which refer to sections, which list parts.
///
/// The names of states and sections ignore case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Style {
    /// The style that it inherits from. A section replaces the other's of its name, and a state adds to it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extends: Option<String>,
    /// How one state turns into another; at once if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transition: Option<Transition>,

    /// Parts by section name, back to front.
    #[serde(skip_serializing_if = "is_default")]
    pub sections: BTreeMap<String, Vec<Part>>,
    /// States by name.
    #[serde(
        skip_serializing_if = "is_default",
        serialize_with = "write_states",
        deserialize_with = "read_states"
    )]
    pub states: BTreeMap<String, State>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// Whether two names of a state or section are the same but for case.
pub fn same_style_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn by_name<'a, T>(map: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    map.get(name).or_else(|| map.iter().find(|(key, _)| same_style_name(key, name)).map(|(_, found)| found))
}

impl Style {
    /// A state of its own.
    pub fn state(&self, name: &str) -> Option<&State> {
        by_name(&self.states, name)
    }

    /// The parts of a section of its own.
    pub fn section(&self, name: &str) -> Option<&[Part]> {
        by_name(&self.sections, name).map(Vec::as_slice)
    }
}

/// How a state differs from those under it. One that has only `layers` is written as that list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = or_only_layers)]
#[non_exhaustive]
pub struct State {
    /// What is drawn, back to front, in place of the layers of the states under it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: Option<Vec<Layer>>,
    /// Layers that are drawn over those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub add: Vec<Layer>,
    /// Changes to parts, by section. `plate` is the first part of that section, and `plate/2` the second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set: BTreeMap<String, Changes>,
    /// Multiplies every colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// Changes to the element itself, such as `transform.scale`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub element: Changes,
    /// How the look turns into this state's; as the style says if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transition: Option<Transition>,
    /// The name of a sound, which the game is asked to play when an element enters this state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sound: Option<String>,
    /// The token that `tint` came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl State {
    /// One that draws these layers, and changes nothing else.
    pub fn of(layers: Vec<Layer>) -> Self {
        Self { layers: Some(layers), ..Self::default() }
    }

    pub(crate) fn is_only_layers(&self) -> bool {
        self.layers.clone().is_some_and(|layers| *self == Self::of(layers))
    }
}

fn or_only_layers(schema: &mut Schema) {
    *schema = json_schema!({ "anyOf": [{ "type": "array", "items": { "$ref": "#/$defs/Layer" } }, schema] });
}

fn write_states<S: Serializer>(states: &BTreeMap<String, State>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Spelling<'a> {
        Layers(&'a Option<Vec<Layer>>),
        Whole(&'a State),
    }
    serializer.collect_map(states.iter().map(|(name, state)| {
        (name, if state.is_only_layers() { Spelling::Layers(&state.layers) } else { Spelling::Whole(state) })
    }))
}

fn read_states<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<String, State>, D::Error> {
    let states = BTreeMap::<String, EitherSpelling>::deserialize(deserializer)?;
    Ok(states.into_iter().map(|(name, EitherSpelling(state))| (name, state)).collect())
}

struct EitherSpelling(State);

impl<'de> Deserialize<'de> for EitherSpelling {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = State;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("a list of layers, or an object with what the state changes")
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, layers: A) -> Result<State, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(layers)).map(State::of)
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<State, A::Error> {
                State::deserialize(de::value::MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Visitor).map(Self)
    }
}

/// Sections drawn together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Layer {
    /// The sections' names, back to front.
    pub sections: Vec<String>,
    /// Where they are drawn, if not over the whole element: `start`, `end`, `center`, `top`, `bottom`, or an area that
    /// its widget has, such as `thumb`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Option<String>,

    /// Multiplies every colour in the layer.
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// Where `tint` gets its value: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}
