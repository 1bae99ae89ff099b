//! What comes in from the player, what goes to painters, and what goes out to the game.

mod input;
mod signal;

use quoin_formats::Trigger;
use serde_json::Value;

pub use self::{
    input::{Button, Direction, Input, Key, Modifiers},
    signal::Signal,
};
use crate::handle::ElementId;

/// Something that the game may want to act on. `name` is the element's name, and `item` the index of the item whose
/// row it lies in.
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
    },
    /// A link in a text was followed.
    #[non_exhaustive]
    Link {
        /// The text.
        element: ElementId,
        /// What its tag says.
        target: String,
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
    },
    /// Back was pressed, and there was nothing to close.
    Back,
    /// An action opened the screen of this name.
    Opened(String),
    /// An action, or Back, closed the screen of this name.
    Closed(String),
    /// An animation that plays once has reached its end.
    #[non_exhaustive]
    AnimationEnded {
        /// The element that holds it.
        element: ElementId,
        /// The animation's name.
        name: String,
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
    /// A gamepad pressed a field. Show the platform's keyboard, and send what is typed as [`Input::Text`].
    #[non_exhaustive]
    KeyboardWanted {
        /// The field.
        element: ElementId,
    },
}
