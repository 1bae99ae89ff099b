//! How an element meets the pointer: what counts as a hit, the cursor, and drag and drop.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Unknown, is_default};

/// What the pointer hits of an element, and how it looks there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Pointer {
    /// Whether the pointer passes through it and through all inside it.
    #[serde(skip_serializing_if = "is_default")]
    pub click_through_all: bool,
    /// Whether the pointer hits it only where its images are at least half opaque.
    #[serde(skip_serializing_if = "is_default")]
    pub follows_alpha: bool,
    /// Whether each element inside it hides what is behind from the pointer, even if it draws nothing, and is hit only
    /// within its parent's box.
    #[serde(skip_serializing_if = "is_default")]
    pub hits_boxes: bool,
    /// The cursor over it and all inside it; one that suits the element if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub cursor: Option<Cursor>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A shape of the mouse cursor. The names are those of CSS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Default,
    /// A pointing hand, as over a link.
    Pointer,
    /// A text caret.
    Text,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// A barred circle.
    NotAllowed,
    /// Arrows in four directions.
    Move,
    /// Arrows to the left and right.
    EwResize,
    /// Arrows up and down.
    NsResize,
    /// A cross.
    Crosshair,
    /// A question mark.
    Help,
    /// An hourglass.
    Wait,
}

/// Makes an element something to pick up, somewhere to drop, or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Drag {
    /// What it is when it is picked up, such as `weapon`. It cannot be picked up while this is absent or empty.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    /// The kinds that may be dropped on it. `*` stands for all.
    #[serde(skip_serializing_if = "is_default")]
    pub accepts: Vec<String>,
    /// What a drop on it does to the data.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: DropEffect,
    /// Where its value lies in the data, such as `equipped.head`; its row's item if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Option<String>,
    /// A component that shows while it is carried; a copy of the element if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub ghost: Option<String>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// What a drop does to the data.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DropEffect {
    /// Nothing. The game hears of the drop, and decides.
    #[default]
    None,
    /// The two values change places.
    Swap,
    /// The value leaves its list, and goes into the list of the target.
    Move,
}
