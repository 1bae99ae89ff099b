//! Keys and buttons that press a control wherever the focus is.

use crate::{
    event::{Button, Key},
    handle::NodeId,
    ui::{HeldInput, Ui},
};

pub(crate) fn shortcut_named(name: &str) -> Option<HeldInput> {
    Key::named(name).map(HeldInput::Key).or_else(|| Button::named(name).map(HeldInput::Button))
}

impl Ui {
    /// The key to send for one that types `typed` in the player's layout, and `at_position` on a US keyboard.
    ///
    /// That is what it types, if this is a Latin letter or a digit, or a control has it as a shortcut. Otherwise it goes
    /// by its position, so that Ctrl+V pastes on a Russian keyboard, and the 1 of a French one needs no Shift.
    pub fn key_for_layout(&self, typed: Option<Key>, at_position: Option<Key>) -> Option<Key> {
        let Some(Key::Character(position)) = at_position else { return typed.or(at_position) };
        let stands = match typed {
            Some(key @ Key::Character(character)) => {
                character.is_ascii_alphanumeric()
                    || (character.is_ascii() && !position.is_ascii_digit())
                    || self.shortcut_owner(HeldInput::Key(key)).is_some()
            }
            other => other.is_some(),
        };
        if stands { typed } else { at_position }
    }

    /// The front control that names a key or a button.
    fn shortcut_owner(&self, source: HeldInput) -> Option<NodeId> {
        let names = |node: NodeId| {
            self.tree[node].element.focus.shortcuts.iter().any(|name| shortcut_named(name) == Some(source))
        };
        self.front_to_back().find(|node| {
            self.tree.is_live(*node) && names(*node) && self.is_usable(*node) && self.takes_input(*node)
        })
    }

    /// Presses that control, and returns whether there is one.
    pub(super) fn shortcut(&mut self, source: HeldInput) -> bool {
        self.shortcut_owner(source).map(|node| self.press_control(self.tree.handle(node))).is_some()
    }
}
