//! Keys and buttons as a test spells them.
//!
//! A test is written as for a language that reads left to right. In a mirrored layout, left and right swap.

use quoin_formats::{internal::no_such, make};
use quoin_ui::{Button, Direction, Input, Key, Modifiers, Role, Ui, internal::input_names};

/// Takes the held keys off the front of a name such as `ctrl+a`.
pub(crate) fn split_modifiers(name: &str) -> (Modifiers, &str) {
    let mut held = Modifiers::NONE;
    let mut rest = name;
    while let Some((first, after)) = rest.split_once('+') {
        held = match first.to_lowercase().as_str() {
            "shift" => make!(Modifiers { shift: true, ..held }),
            "ctrl" => make!(Modifiers { command: true, word: true, ..held }),
            "alt" => make!(Modifiers { word: true, ..held }),
            _ => break,
        };
        rest = after;
    }
    (held, rest)
}

/// The held keys, each followed by a plus sign.
pub(crate) fn spelled_modifiers(held: Modifiers) -> String {
    let keys = [(held.command, "ctrl+"), (held.word && !held.command, "alt+"), (held.shift, "shift+")];
    keys.into_iter().filter_map(|(is_held, name)| is_held.then_some(name)).collect()
}

/// Between a test's direction and the screen's, either way. A caret and a key that is being rebound do not swap.
pub(crate) fn turned(ui: &Ui, direction: Direction) -> Direction {
    let focused = ui.focused();
    let holder = focused.and_then(|control| ui.parent(control)).or_else(|| Some(ui.screens().next_back()?.0));
    let is_mirrored = holder.and_then(|holder| ui.placed(holder)).is_some_and(|placed| placed.is_mirrored);
    match direction {
        _ if !is_mirrored || ui.is_capturing() || is_in_field(ui) => direction,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
        other => other,
    }
}

pub(crate) fn is_in_field(ui: &Ui) -> bool {
    ui.focused().is_some_and(|control| ui.role_of(control) == Role::Field)
}

pub(crate) fn turned_key(ui: &Ui, key: Key) -> Key {
    if let Key::Arrow(direction) = key { Key::Arrow(turned(ui, direction)) } else { key }
}

pub(crate) fn turned_button(ui: &Ui, button: Button) -> Button {
    if let Button::Pad(direction) = button { Button::Pad(turned(ui, direction)) } else { button }
}

/// The press and the release of a key or a button.
pub(crate) fn inputs_for(ui: &Ui, name: &str) -> Result<[Input; 2], String> {
    let (held, rest) = split_modifiers(name);
    if let Some(key) = Key::named(rest).map(|key| turned_key(ui, key)) {
        return Ok([Input::KeyDown(key, held), Input::KeyUp(key)]);
    }
    let button = Button::named(name).map(|button| turned_button(ui, button)).ok_or_else(|| {
        let known = [input_names(false), input_names(true)].concat();
        let pressable = known.iter().map(String::as_str).filter(|name| !name.starts_with("mouse_"));
        no_such("key or button", rest, pressable).to_string()
    })?;
    Ok([Input::ButtonDown(button), Input::ButtonUp(button)])
}
