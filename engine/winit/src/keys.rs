//! winit's keys as Quoin's.

use quoin_ui::{Direction, Key, Modifiers};
use winit::keyboard::{Key as LogicalKey, KeyCode, ModifiersState, NamedKey, PhysicalKey};

pub(crate) fn modifiers(state: ModifiersState) -> Modifiers {
    // On Windows, AltGr is Ctrl with Alt, and types.
    let control = state.control_key() && !state.alt_key();
    let (command, word) =
        if cfg!(target_os = "macos") { (state.super_key(), state.alt_key()) } else { (control, control) };
    quoin_ui::formats::make!(Modifiers { shift: state.shift_key(), command, word, ..Modifiers::NONE })
}

/// What a key means in the player's layout.
pub(crate) fn typed(key: &LogicalKey) -> Option<Key> {
    use NamedKey as N;
    const FUNCTIONS: [N; 12] =
        [N::F1, N::F2, N::F3, N::F4, N::F5, N::F6, N::F7, N::F8, N::F9, N::F10, N::F11, N::F12];
    Some(match key {
        LogicalKey::Character(text) => Key::Character(text.to_lowercase().chars().next()?),
        LogicalKey::Named(N::ArrowUp) => Key::Arrow(Direction::Up),
        LogicalKey::Named(N::ArrowDown) => Key::Arrow(Direction::Down),
        LogicalKey::Named(N::ArrowLeft) => Key::Arrow(Direction::Left),
        LogicalKey::Named(N::ArrowRight) => Key::Arrow(Direction::Right),
        LogicalKey::Named(N::Tab) => Key::Tab,
        LogicalKey::Named(N::Enter) => Key::Enter,
        LogicalKey::Named(N::Space) => Key::Space,
        LogicalKey::Named(N::Escape) => Key::Escape,
        LogicalKey::Named(N::Backspace) => Key::Backspace,
        LogicalKey::Named(N::Delete) => Key::Delete,
        LogicalKey::Named(N::Home) => Key::Home,
        LogicalKey::Named(N::End) => Key::End,
        LogicalKey::Named(N::PageUp) => Key::PageUp,
        LogicalKey::Named(N::PageDown) => Key::PageDown,
        LogicalKey::Named(N::Insert) => Key::Insert,
        LogicalKey::Named(N::Shift) => Key::Shift,
        LogicalKey::Named(N::Control) => Key::Control,
        LogicalKey::Named(N::Alt) => Key::Alt,
        LogicalKey::Named(N::CapsLock) => Key::CapsLock,
        LogicalKey::Named(other) => {
            Key::Function(FUNCTIONS.iter().position(|function| function == other)? as u8 + 1)
        }
        _ => return None,
    })
}

/// What a key types on a US keyboard, if anything.
pub(crate) fn at_position(key: PhysicalKey) -> Option<Key> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_named_by_what_a_us_keyboard_has_there() {
        let named = [KeyCode::KeyV, KeyCode::Digit1, KeyCode::Backquote, KeyCode::Slash]
            .map(|code| at_position(code.into()));
        assert_eq!(named, ['v', '1', '`', '/'].map(|character| Some(Key::Character(character))));
        assert_eq!(at_position(KeyCode::Numpad1.into()), None);
    }
}
