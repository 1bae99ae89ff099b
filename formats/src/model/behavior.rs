//! What an element does: focus, actions, and the settings of widgets.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Text, Unknown, is_default, whole_numbers};

/// How keys and a gamepad reach an element and leave it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Focus {
    /// Whether the focus passes over it and all inside it. On a HUD's root, that leaves keys and sticks to the game.
    #[serde(skip_serializing_if = "is_default")]
    pub skip: bool,
    /// Whether it has the focus when its screen or dialog appears.
    #[serde(skip_serializing_if = "is_default")]
    pub first: bool,
    /// The id that Up leads to; the nearest control that way if absent. Its own id keeps the focus here.
    #[serde(skip_serializing_if = "is_default")]
    pub up: Option<String>,
    /// The same for Down.
    #[serde(skip_serializing_if = "is_default")]
    pub down: Option<String>,
    /// The same for Left. Where the layout is mirrored, it swaps with `right`.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Option<String>,
    /// The same for Right.
    #[serde(skip_serializing_if = "is_default")]
    pub right: Option<String>,
    /// Keys and gamepad buttons that press it wherever the focus is, such as `escape`, `m` or `start`.
    #[serde(skip_serializing_if = "is_default")]
    pub shortcuts: Vec<String>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// Something that happens to an element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Trigger {
    /// It was clicked, tapped, or pressed with a key or a gamepad.
    Click,
    /// The player changed its value.
    Change,
    /// Enter was pressed in its text.
    Submit,
    /// A link in its text was clicked.
    Link,
    /// It took the focus.
    Focus,
    /// It lost the focus.
    Blur,
    /// The pointer came over it.
    Enter,
    /// The pointer left it.
    Leave,
    /// It appeared, by itself or with its screen.
    Show,
    /// It was hidden.
    Hide,
    /// Back was pressed inside it. That then closes nothing by itself.
    Back,
    /// The pointer's button went down over it.
    Press,
    /// The pointer began to drag it.
    Drag,
    /// A drag ended over it. The value is the id of the element that was dragged.
    Drop,
    /// A key that has a name, such as `tab`, went down while the focus was in it. The value is that name.
    Key,
}

impl Trigger {
    /// Every trigger.
    pub const ALL: &[Self] = &[
        Self::Click,
        Self::Change,
        Self::Submit,
        Self::Link,
        Self::Focus,
        Self::Blur,
        Self::Enter,
        Self::Leave,
        Self::Show,
        Self::Hide,
        Self::Back,
        Self::Press,
        Self::Drag,
        Self::Drop,
        Self::Key,
    ];

    /// Its spelling in files and scripts.
    pub fn name(self) -> &'static str {
        [
            "click", "change", "submit", "link", "focus", "blur", "enter", "leave", "show", "hide", "back",
            "press", "drag", "drop", "key",
        ][self as usize]
    }
}

/// What a trigger sets off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Shows this screen in place of all that are open.
    Open(String),
    /// Shows this screen over those that are open.
    Push(String),
    /// Closes the dialog that the element is in, or else its screen if another lies under it.
    Close,
    /// Makes the element with this id visible.
    Show(String),
    /// Collapses the element with this id.
    Hide(String),
    /// Gives the focus to the element with this id.
    Focus(String),
    /// Plays the animation of this name, or else the flipbook.
    Play(String),
    /// Changes the data.
    Set {
        /// Where, such as `settings.music`. `@locale` and `@theme` switch those.
        path: String,
        /// To what.
        value: Value,
    },
    /// Calls the function of this name in the script, or tells the game if there is none.
    Call(String),
}

/// The settings of the built-in widgets. Each reads those that concern it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Widget {
    /// The least value of a slider, progress bar or radial.
    #[serde(skip_serializing_if = "is_default")]
    pub min: f64,
    /// The greatest; 1 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<f64>,
    /// What a slider's value is a multiple of, counted from `min`; any value if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<f64>,
    /// Whether a slider or progress bar runs upward.
    #[serde(skip_serializing_if = "is_default")]
    pub vertical: bool,
    /// The value for which a radio button or tab is checked; its name if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub option: Option<Value>,
    /// The id of the element that shows while a tab is checked.
    #[serde(skip_serializing_if = "is_default")]
    pub page: Option<String>,
    /// What a dropdown offers.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<Choice>,
    /// What an empty text field shows, or a dropdown whose value is none of its options.
    #[serde(skip_serializing_if = "is_default")]
    pub placeholder: Option<Text>,
    /// Whether a text field shows dots, and refuses to copy.
    #[serde(skip_serializing_if = "is_default")]
    pub password: bool,
    /// Whether a text field wraps, and takes Enter as a new line.
    #[serde(skip_serializing_if = "is_default")]
    pub multiline: bool,
    /// The most letters that a text field takes, each counted with its marks.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub max_length: Option<u32>,
    /// The field that tells a list's items apart, so that the focus follows its item through a sort.
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// One option of a dropdown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an option, such as { \"value\": \"low\", \"text\": \"Low\" }")]
#[non_exhaustive]
pub struct Choice {
    /// The dropdown's value while this is chosen.
    pub value: Value,
    /// What it says.
    pub text: Text,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Choice {
    /// One that stands for this value, and says this.
    pub fn new(value: impl Into<Value>, text: Text) -> Self {
        Self { value: value.into(), text, unknown: Unknown::default() }
    }
}

/// What becomes of an element in a language that reads right to left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mirror {
    /// Left and right swap inside it, if they do in its parent.
    #[default]
    Layout,
    /// Nothing swaps inside it: a map, a clock, a row of controller buttons.
    Never,
    /// Its images and points are turned over as well: an arrow.
    Image,
}
