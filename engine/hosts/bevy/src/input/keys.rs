//! Bevy's keys and buttons as Quoin's.

use bevy::{input::keyboard::Key as LogicalKey, prelude::*};
use quoin_ui::{Button, Direction, Input, Key, Modifiers, formats::make};

/// `held` has the keys that are down.
pub(super) fn modifiers<'a>(held: impl Iterator<Item = &'a LogicalKey> + Clone) -> Modifiers {
    let is_down = |key: LogicalKey| held.clone().any(|own| *own == key);
    // On Windows, AltGr is Ctrl with Alt, and types.
    let control = is_down(LogicalKey::Control) && !is_down(LogicalKey::Alt) && !is_down(LogicalKey::AltGraph);
    let (command, word) = if cfg!(target_os = "macos") {
        (is_down(LogicalKey::Super), is_down(LogicalKey::Alt))
    } else {
        (control, control)
    };
    make!(Modifiers { shift: is_down(LogicalKey::Shift), command, word, ..Modifiers::NONE })
}

/// What a key means in the player's layout.
pub(super) fn typed(key: &LogicalKey) -> Option<Key> {
    use LogicalKey as L;
    const FUNCTIONS: [L; 12] =
        [L::F1, L::F2, L::F3, L::F4, L::F5, L::F6, L::F7, L::F8, L::F9, L::F10, L::F11, L::F12];
    Some(match key {
        L::Character(text) => Key::Character(text.to_lowercase().chars().next()?),
        L::ArrowUp => Key::Arrow(Direction::Up),
        L::ArrowDown => Key::Arrow(Direction::Down),
        L::ArrowLeft => Key::Arrow(Direction::Left),
        L::ArrowRight => Key::Arrow(Direction::Right),
        L::Tab => Key::Tab,
        L::Enter => Key::Enter,
        L::Space => Key::Space,
        L::Escape => Key::Escape,
        L::Backspace => Key::Backspace,
        L::Delete => Key::Delete,
        L::Home => Key::Home,
        L::End => Key::End,
        L::PageUp => Key::PageUp,
        L::PageDown => Key::PageDown,
        L::Insert => Key::Insert,
        L::Shift => Key::Shift,
        L::Control => Key::Control,
        L::Alt => Key::Alt,
        L::CapsLock => Key::CapsLock,
        other => Key::Function(FUNCTIONS.iter().position(|function| function == other)? as u8 + 1),
    })
}

/// What a key types on a US keyboard, if anything.
pub(super) fn at_position(key: KeyCode) -> Option<Key> {
    use KeyCode as C;
    #[rustfmt::skip]
    const CODES: [C; 47] = [
        C::KeyA, C::KeyB, C::KeyC, C::KeyD, C::KeyE, C::KeyF, C::KeyG, C::KeyH, C::KeyI,
        C::KeyJ, C::KeyK, C::KeyL, C::KeyM, C::KeyN, C::KeyO, C::KeyP, C::KeyQ, C::KeyR,
        C::KeyS, C::KeyT, C::KeyU, C::KeyV, C::KeyW, C::KeyX, C::KeyY, C::KeyZ,
        C::Digit0, C::Digit1, C::Digit2, C::Digit3, C::Digit4,
        C::Digit5, C::Digit6, C::Digit7, C::Digit8, C::Digit9,
        C::Backquote, C::Minus, C::Equal, C::BracketLeft, C::BracketRight, C::Backslash,
        C::Semicolon, C::Quote, C::Comma, C::Period, C::Slash,
    ];
    let index = CODES.iter().position(|code| key == *code)?;
    r"abcdefghijklmnopqrstuvwxyz0123456789`-=[]\;',./".chars().nth(index).map(Key::Character)
}

pub(super) fn mouse_button(button: MouseButton, is_down: bool) -> Input {
    let [down, up] = match button {
        MouseButton::Left => [Input::PointerDown, Input::PointerUp],
        MouseButton::Right => [Input::SecondaryDown, Input::SecondaryUp],
        MouseButton::Middle => extra(3),
        MouseButton::Back => extra(4),
        MouseButton::Forward => extra(5),
        MouseButton::Other(number) => extra(number.clamp(6, 255) as u8),
    };
    if is_down { down } else { up }
}

fn extra(number: u8) -> [Input; 2] {
    [Input::ExtraDown(number), Input::ExtraUp(number)]
}

/// Bevy calls the shoulders triggers, and the triggers second triggers.
pub(super) fn gamepad_button(button: GamepadButton) -> Option<Button> {
    Some(match button {
        GamepadButton::South => Button::South,
        GamepadButton::East => Button::East,
        GamepadButton::West => Button::West,
        GamepadButton::North => Button::North,
        GamepadButton::DPadUp => Button::Pad(Direction::Up),
        GamepadButton::DPadDown => Button::Pad(Direction::Down),
        GamepadButton::DPadLeft => Button::Pad(Direction::Left),
        GamepadButton::DPadRight => Button::Pad(Direction::Right),
        GamepadButton::LeftTrigger => Button::LeftShoulder,
        GamepadButton::RightTrigger => Button::RightShoulder,
        GamepadButton::LeftTrigger2 => Button::LeftTrigger,
        GamepadButton::RightTrigger2 => Button::RightTrigger,
        GamepadButton::Start => Button::Start,
        GamepadButton::Select => Button::Select,
        GamepadButton::LeftThumb => Button::LeftStick,
        GamepadButton::RightThumb => Button::RightStick,
        _ => return None,
    })
}
