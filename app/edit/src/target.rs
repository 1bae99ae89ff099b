//! What an edit is aimed at.

use std::collections::BTreeMap;

use quoin_formats::internal::TreeName;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::Edit;

/// A moment of an animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Playhead {
    /// The id of the element that holds the animation.
    pub owner: String,
    /// The animation's name.
    pub animation: String,
    /// The time from its start.
    pub seconds: f32,
    /// Whether changing any animatable property makes a key, or only one that has a track.
    #[serde(default)]
    pub records: bool,
}

/// A control in one of its states.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ControlState {
    /// The control's id.
    pub control: String,
    /// Such as `Hovered`.
    pub name: String,
}

/// The state and the variants that a tree is seen in. The default is the tree as it is designed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Variation {
    /// One control's state.
    pub state: Option<ControlState>,
    /// For a component: the variants that do not have their first value.
    pub variants: BTreeMap<String, String>,
}

impl Variation {
    /// Whether it is the tree as it is designed.
    pub fn is_base(&self) -> bool {
        self.state.is_none() && self.variants.is_empty()
    }
}

/// A screen or a component, perhaps in a state or at a moment of one of its animations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Scope {
    /// Spelled `"screen": NAME` or `"component": NAME`.
    #[serde(flatten)]
    pub tree: TreeName,
    /// With one, a change to what that animation moves becomes a key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub playhead: Option<Playhead>,
    /// A change to how an element looks holds only in this.
    #[serde(default, skip_serializing_if = "Variation::is_base")]
    pub variation: Variation,
}

/// Some elements of one tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Target {
    /// Where they are.
    #[serde(flatten)]
    pub scope: Scope,
    /// Their ids. One alone may be spelled `"element": ID`.
    #[serde(alias = "element", deserialize_with = "one_or_many")]
    #[schemars(with = "Vec<String>")]
    pub elements: Vec<String>,
}

impl Target {
    /// The edit that sets one of their properties.
    pub fn set(self, property: &str, value: impl Into<Value>) -> Edit {
        Edit::Set { target: self, property: property.to_owned(), value: value.into() }
    }

    /// The edit that sets several at once.
    pub fn set_many<'a>(self, values: impl IntoIterator<Item = (&'a str, Value)>) -> Edit {
        let values = values.into_iter().map(|(property, value)| (property.to_owned(), value)).collect();
        Edit::SetMany { target: self, values }
    }

    /// The edit that binds one of their properties to the data, or with `None` unbinds it.
    pub fn bind(self, property: &str, source: Option<String>) -> Edit {
        Edit::Bind { target: self, property: property.to_owned(), source }
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "an element's id, or a list of ids")]
    enum Ids {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Ids::deserialize(deserializer)? {
        Ids::One(id) => vec![id],
        Ids::Many(ids) => ids,
    })
}

/// A place among an element's children.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Slot {
    /// The element's id.
    pub parent: String,
    /// Counted before anything is taken out. One past the end is the end, and so is none.
    #[serde(default = "past_the_end")]
    #[schemars(!default, with = "Option<usize>")]
    pub index: usize,
}

fn past_the_end() -> usize {
    usize::MAX
}
