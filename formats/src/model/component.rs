//! Reusable trees, and their uses.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Unknown, is_default};

/// Values by the path of their property, such as `layout.gap`.
pub type Changes = BTreeMap<String, Value>;

/// A use of a component. The element's own fields lie over those of the component's root, and its children go into
/// the component's slots. A component whose root is an instance inherits from the other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an instance, such as { \"of\": \"card\" }")]
#[non_exhaustive]
pub struct Instance {
    /// The name of the component's file under `components/`.
    pub of: String,
    /// Values for the properties that the component exposes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub properties: Changes,
    /// Changes to elements inside it, by id, or by a path of ids for one inside a further instance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overrides: BTreeMap<String, Changes>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Instance {
    /// The component as it is.
    pub fn of(component: impl Into<String>) -> Self {
        Self { of: component.into(), ..Self::default() }
    }
}

/// What a component's root offers to its instances.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Exposes {
    /// Names that an instance can set or bind, each with all that it stands for.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: BTreeMap<String, Vec<Target>>,
    /// The ids of the elements that take an instance's children in place of their own. The first is the default.
    #[serde(skip_serializing_if = "is_default")]
    pub slots: Vec<String>,
    /// The values of each variant, such as `{ "rarity": ["Common", "Rare"] }`. The first is the default.
    #[serde(skip_serializing_if = "is_default")]
    pub variants: BTreeMap<String, Vec<String>>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A property of an element.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Target {
    /// The element's id.
    pub element: String,
    /// The property's path.
    pub property: String,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}
