//! Acts on what the player does: moves the pointer and the focus, presses controls and fires triggers.

mod actions;
mod focus;
mod keys;
mod navigation;
mod pointer;
mod tooltip;
mod touch;

pub(crate) use self::keys::{shortcut_named, shortcut_names};
pub use self::navigation::{FocusGraph, FocusLink};
use crate::{
    event::{Input, Signal},
    ui::{HeldInput, Ui},
};

impl Ui {
    /// Takes one input, and returns whether the UI consumed it. The game should ignore one that was. A release is
    /// consumed if its press was.
    pub fn input(&mut self, input: Input) -> bool {
        // Several inputs may come in one frame, and each acts on what the last has left.
        self.run_passes();
        match input {
            Input::PointerMoved(position) => self.move_pointer(Some(position.into())),
            Input::PointerLeft => self.move_pointer(None),
            Input::PointerDown => self.press(),
            Input::PointerUp => self.release(),
            Input::SecondaryDown => *self.input.pointer.owns_secondary.insert(self.input.pointer.is_blocked),
            Input::SecondaryUp => self.input.pointer.owns_secondary.take().unwrap_or(false),
            Input::Wheel(by) => self.turn_wheel(by),
            Input::TouchDown(finger, position) => self.touch_down(finger, position.into()),
            Input::TouchMoved(finger, position) => self.touch_moved(finger, position.into()),
            Input::TouchUp(finger) => self.touch_up(finger, true),
            Input::TouchCancelled(finger) => self.touch_up(finger, false),
            Input::KeyDown(key, modifiers) => self.key_down(key, modifiers),
            Input::KeyUp(key) => self.let_go(HeldInput::Key(key)),
            Input::Text(text) => {
                self.input.focus.current.is_some_and(|field| self.signal(field, Signal::Text(&text)))
            }
            Input::Compose(text, caret) => self
                .input
                .focus
                .current
                .is_some_and(|field| self.signal(field, Signal::Compose(&text, caret))),
            Input::ButtonDown(button) => self.button_down(button),
            Input::ButtonUp(button) => self.let_go(HeldInput::Button(button)),
            Input::Stick(position) => self.tilt_stick(position),
            Input::RightStick(position) => self.tilt_right_stick(position),
            Input::Interrupted => {
                self.cancel_press();
                self.push_down(None);
                (self.input.held, self.input.pointer.owns_press, self.input.pointer.touch) =
                    Default::default();
                false
            }
        }
    }
}
