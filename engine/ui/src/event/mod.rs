//! What comes in from the player, what goes to painters, and what goes out to the game.

mod input;
mod names;
mod signal;
mod source;

use quoin_formats::Trigger;
use serde_json::Value;

pub(crate) use self::names::{key_and_button_names, mouse_button_name};
pub use self::{
    input::{Button, Device, Direction, GamepadFamily, Input, Key, Modifiers},
    names::input_names,
    signal::Signal,
    source::EventSource,
};
use crate::handle::ElementId;

/// Something that the game may want to act on. `name` is the element's name, and `item` the index of the item whose
/// row it lies in. [`Event::source`] says the same and more of any event that comes from an element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A control was clicked, tapped, or pressed with a key or a gamepad.
    #[non_exhaustive]
    Clicked {
        /// The control.
        element: ElementId,
        /// Its name.
        name: String,
        /// Its row.
        item: Option<usize>,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// The player changed a widget's value.
    #[non_exhaustive]
    Changed {
        /// The widget.
        element: ElementId,
        /// Its name.
        name: String,
        /// Its row.
        item: Option<usize>,
        /// The new value.
        value: Value,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// Enter was pressed in a field.
    #[non_exhaustive]
    Submitted {
        /// The field.
        element: ElementId,
        /// Its name.
        name: String,
        /// What it holds.
        text: String,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// A link in a text was followed.
    #[non_exhaustive]
    Link {
        /// The text.
        element: ElementId,
        /// What its tag says.
        target: String,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// Keys or a gamepad moved the focus.
    #[non_exhaustive]
    Focused {
        /// The control that has it now.
        element: ElementId,
        /// Its name.
        name: String,
        /// Its row.
        item: Option<usize>,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// Back was pressed, and there was nothing to close.
    Back,
    /// An action or a script opened the screen of this name.
    Opened(String),
    /// An action, a script or Back closed the screen of this name.
    Closed(String),
    /// An animation that plays once has reached its end.
    #[non_exhaustive]
    AnimationEnded {
        /// The element that holds it.
        element: ElementId,
        /// The animation's name.
        name: String,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// An action calls a function. `quoin-script` takes those that a script defines.
    #[non_exhaustive]
    Call {
        /// The function's name.
        function: String,
        /// The element whose trigger it was.
        element: ElementId,
        /// That element's name.
        name: String,
        /// Its row.
        item: Option<usize>,
        /// What happened.
        trigger: Trigger,
        /// Its value, or the target of its link.
        value: Value,
        /// The elements with a script that it lies in, the nearest first.
        scripted: Vec<ElementId>,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// An element with a script has appeared. `quoin-script` runs it.
    #[non_exhaustive]
    Script {
        /// The element.
        element: ElementId,
        /// The script's path among the project's files.
        file: String,
    },
    /// This text should go to the clipboard.
    Copy(String),
    /// A finger or a gamepad pressed a field. Show the platform's keyboard, and send what is typed as [`Input::Text`].
    #[non_exhaustive]
    KeyboardWanted {
        /// The field.
        element: ElementId,
        /// What it holds now, unless that is a password.
        text: String,
        /// Whether it hides what is typed.
        is_password: bool,
        /// Whether it takes a number.
        is_number: bool,
        /// Whether it takes several lines.
        is_multiline: bool,
        /// Where it comes from.
        source: Box<EventSource>,
    },
    /// An element with a `drag.kind` was dropped. Any change to the data has been made.
    #[non_exhaustive]
    Dropped {
        /// What was carried.
        source: Box<EventSource>,
        /// What it was dropped on, or `None` for nothing.
        target: Option<Box<EventSource>>,
        /// Where in the data its value lay.
        from: Option<String>,
        /// Where it was dropped: the path of the target's value, or its place in the target's list.
        to: Option<String>,
        /// Whether the pointer was over any part of the UI, and not over the game's world.
        is_over_ui: bool,
    },
    /// An action, a state or a script asks for a sound. [`Ui::sound_file`](crate::Ui::sound_file) has its file, if any.
    #[non_exhaustive]
    Sound {
        /// The sound's name.
        name: String,
        /// Where it comes from.
        source: Box<EventSource>,
    },
}
