//! The names of keys and buttons, as shortcuts, prompts and key captures spell them.

use std::borrow::Cow;

use super::{Button, Direction, Key};

const KEYS: [(&str, Key); 19] = [
    ("escape", Key::Escape),
    ("enter", Key::Enter),
    ("space", Key::Space),
    ("tab", Key::Tab),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("home", Key::Home),
    ("end", Key::End),
    ("page_down", Key::PageDown),
    ("page_up", Key::PageUp),
    ("up", Key::Arrow(Direction::Up)),
    ("down", Key::Arrow(Direction::Down)),
    ("left", Key::Arrow(Direction::Left)),
    ("right", Key::Arrow(Direction::Right)),
    ("insert", Key::Insert),
    ("shift", Key::Shift),
    ("ctrl", Key::Control),
    ("alt", Key::Alt),
    ("caps_lock", Key::CapsLock),
];

const BUTTONS: [(&str, Button); 16] = [
    ("south", Button::South),
    ("east", Button::East),
    ("west", Button::West),
    ("north", Button::North),
    ("left_shoulder", Button::LeftShoulder),
    ("right_shoulder", Button::RightShoulder),
    ("left_trigger", Button::LeftTrigger),
    ("right_trigger", Button::RightTrigger),
    ("start", Button::Start),
    ("select", Button::Select),
    ("left_stick", Button::LeftStick),
    ("right_stick", Button::RightStick),
    ("pad_up", Button::Pad(Direction::Up)),
    ("pad_down", Button::Pad(Direction::Down)),
    ("pad_left", Button::Pad(Direction::Left)),
    ("pad_right", Button::Pad(Direction::Right)),
];

/// All but the single characters and the function keys.
pub(crate) fn key_and_button_names() -> impl Iterator<Item = &'static str> {
    KEYS.iter().map(|(name, _)| *name).chain(BUTTONS.iter().map(|(name, _)| *name))
}

/// The names that a prompt can show: of a gamepad's buttons, or else of keys and the mouse's buttons.
pub fn input_names(of_gamepad: bool) -> Vec<String> {
    if of_gamepad {
        return BUTTONS.iter().map(|(name, _)| (*name).to_owned()).collect();
    }
    let characters = ('a'..='z').chain('0'..='9').chain("`-=[]\\;',./".chars()).map(String::from);
    let named = KEYS.iter().map(|(name, _)| (*name).to_owned());
    let function_keys = (1..=12).map(|number| format!("f{number}"));
    characters.chain(named).chain(function_keys).chain((1..=5).map(mouse_button_name)).collect()
}

/// The name of the mouse's button with this number, counted from 1.
pub(crate) fn mouse_button_name(number: u8) -> String {
    match number {
        1 => "mouse_left".into(),
        2 => "mouse_right".into(),
        3 => "mouse_middle".into(),
        _ => format!("mouse_{number}"),
    }
}

impl Key {
    /// Its name, such as `e`, `f5` or `page_up`.
    pub fn name(self) -> Cow<'static, str> {
        match self {
            Self::Character(character) => character.to_string().into(),
            Self::Function(number) => format!("f{number}").into(),
            _ => KEYS.iter().find(|(_, key)| *key == self).map_or("", |(name, _)| name).into(),
        }
    }

    /// The key of a name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let function = || name.strip_prefix('f')?.parse().ok().filter(|number| (1..=24).contains(number));
        let listed = || Some(KEYS.iter().find(|(known, _)| *known == name)?.1);
        name.parse().ok().map(Self::Character).or_else(|| function().map(Self::Function)).or_else(listed)
    }
}

impl Button {
    /// Its name, such as `south` or `left_trigger`.
    pub fn name(self) -> &'static str {
        BUTTONS.iter().find(|(_, button)| *button == self).map_or("", |(name, _)| name)
    }

    /// The button of a name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Some(BUTTONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1)
    }
}
