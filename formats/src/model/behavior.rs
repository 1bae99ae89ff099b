//! What an element does: focus, actions, and the settings of widgets.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Particles, Rare, Text, Unknown, is_default, whole_numbers};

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
    /// Whether the focus goes round inside it, from the last control of a line to the first.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: bool,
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
    /// A press on it ended, wherever the pointer then was.
    Release,
    /// It was clicked or tapped twice in quick succession.
    DoubleClick,
    /// The pointer was held down on it for half a second. No click follows.
    LongPress,
    /// It was clicked with the secondary button, held by a finger, or pressed with the gamepad's north button.
    SecondaryClick,
    /// It was carried, and dropped where nothing accepts it.
    DropOutside,
    /// It is a row, or lies in one, whose item has just been added to its list.
    Add,
    /// It is going for good: its item has left its list, it was removed, or its screen was closed.
    Remove,
    /// The last letter of its text has appeared.
    Typed,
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
        Self::Release,
        Self::DoubleClick,
        Self::LongPress,
        Self::SecondaryClick,
        Self::DropOutside,
        Self::Add,
        Self::Remove,
        Self::Typed,
    ];

    /// Its spelling in files and scripts.
    pub fn name(self) -> &'static str {
        [
            "click",
            "change",
            "submit",
            "link",
            "focus",
            "blur",
            "enter",
            "leave",
            "show",
            "hide",
            "back",
            "press",
            "drag",
            "drop",
            "key",
            "release",
            "double_click",
            "long_press",
            "secondary_click",
            "drop_outside",
            "add",
            "remove",
            "typed",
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
    /// Lets this many seconds pass before the actions after it.
    Wait(f32),
    /// Asks the game to play the sound of this name.
    Sound(String),
    /// Shows the rest of a text that is appearing in the element with this id. If there was any, no later action runs.
    Skip(String),
    /// Has the emitter with this id give off its `burst`.
    Burst(String),
}

/// The settings of the built-in widgets. Each reads those that concern it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Widget {
    /// The least value of a slider, progress bar, radial or number field.
    #[serde(skip_serializing_if = "is_default")]
    pub min: f64,
    /// The greatest; 1 if absent, and for a number field no limit.
    #[serde(skip_serializing_if = "is_default")]
    pub max: Option<f64>,
    /// What the value of a slider or number field is a multiple of, counted from `min`; any value if absent.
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
    /// Whether a text field's value is a number, also while the data has none for it.
    #[serde(skip_serializing_if = "is_default")]
    pub number: bool,
    /// Whether a text field can be selected and copied, and not changed.
    #[serde(skip_serializing_if = "is_default")]
    pub read_only: bool,
    /// The characters that a text field takes, such as `a-z0-9_`; all if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub allowed: Option<String>,
    /// The field that tells a list's items apart, so that each row stays with its item; `id` if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// The field of an item that names the child to repeat for it. If absent, that is the first child for all.
    #[serde(skip_serializing_if = "is_default")]
    pub row_kind: Option<String>,
    /// Whether a list or scroll area starts at its end, and stays there until the player scrolls away.
    #[serde(skip_serializing_if = "is_default")]
    pub stick_to_end: bool,
    /// Where a list or scroll area comes to rest.
    #[serde(skip_serializing_if = "is_default")]
    pub snap: Snap,
    /// The key or mouse button that a prompt shows to a player who uses those, such as `e`.
    #[serde(skip_serializing_if = "is_default")]
    pub keyboard: Option<String>,
    /// The button that it shows to a player with a gamepad, such as `south`.
    #[serde(skip_serializing_if = "is_default")]
    pub gamepad: Option<String>,
    /// An image with a region for each key and button, such as `e` or `xbox_south`, to show in place of its name.
    #[serde(skip_serializing_if = "is_default")]
    pub icons: Option<String>,
    /// What a key capture takes.
    #[serde(skip_serializing_if = "is_default")]
    pub captures: Captures,
    /// What an emitter gives off.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Particles")]
    pub particles: Rare<Particles>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// Where scrolling comes to rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Snap {
    /// Anywhere.
    #[default]
    None,
    /// With a row at the start of the view.
    Rows,
    /// At a whole number of views from the start. The element's `value` is that number.
    Pages,
}

/// What a key capture takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Captures {
    /// Any key or button.
    #[default]
    Any,
    /// A key or a mouse button.
    Keyboard,
    /// A gamepad's button.
    Gamepad,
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
