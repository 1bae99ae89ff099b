//! How what an element draws is cut, shaded and laid over what is behind it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Unknown, is_default};

/// How colours meet those behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blend {
    /// They cover them.
    #[default]
    Normal,
    /// They add to them, as light does. This takes no draw call of its own.
    Add,
    /// They darken them, as a filter does.
    Multiply,
    /// They lighten them, and never past white.
    Screen,
    /// They are taken from them.
    Subtract,
    /// They cut a hole in them, which is most useful inside a group.
    Erase,
}

impl Blend {
    /// Every mode.
    pub const ALL: &[Self] =
        &[Self::Normal, Self::Add, Self::Multiply, Self::Screen, Self::Subtract, Self::Erase];
}

/// A share of an element, outside which nothing is drawn: a cooldown, a round gauge, or the level of a liquid.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a sweep, such as { \"amount\": 0.7 }")]
#[non_exhaustive]
pub struct Sweep {
    /// The share that shows, from -1 to 1. A negative one runs anticlockwise, or fills from the other side.
    pub amount: f32,
    /// In degrees clockwise from the top: where a wedge starts, or the way that a level rises.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: f32,
    /// Whether it turns about the centre, or rises along a line.
    #[serde(default, skip_serializing_if = "is_default")]
    pub shape: SweepShape,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How a sweep's share is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SweepShape {
    /// A share of a whole turn about the centre.
    #[default]
    Wedge,
    /// A share of the way from one side to the other.
    Level,
}

/// A shader that the game registers with its renderer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a material, such as { \"name\": \"grey\" }")]
#[non_exhaustive]
pub struct Material {
    /// The name that it is registered under.
    pub name: String,
    /// Four numbers for it to read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: [f32; 4],
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}
