//! Hands the next key or button to one element, for rebinding.

use super::SECONDARY;
use crate::{
    event::{Input, Key, Signal, mouse_button_name},
    handle::ElementId,
    ui::{HeldInput, MOUSE, Ui},
};

/// Seconds after which it gives up, since every button of a gamepad is one that it would take.
const PATIENCE: f64 = 6.0;

impl Ui {
    /// Has the next key or button that goes down sent to an element as [`Signal::Captured`], and do nothing else.
    /// Escape, a tap, a click elsewhere or six seconds end that.
    pub fn capture_input(&mut self, element: ElementId) {
        self.end_capture(None);
        self.input.capture = Some((element, self.animations.seconds + PATIENCE));
    }

    /// Whether an element is waiting for a key or a button.
    pub fn is_capturing(&self) -> bool {
        self.input.capture.is_some()
    }

    /// Returns whether the input was captured.
    pub(super) fn capture(&mut self, input: &Input) -> bool {
        self.step_capture();
        let Some((element, _)) = self.input.capture else { return false };
        let name = match *input {
            // The key that started it may still repeat.
            Input::KeyDown(key, _) if self.input.held.consumed(HeldInput::Key(key)).is_some() => return true,
            Input::KeyDown(key, _) => {
                self.input.held.note(HeldInput::Key(key), true);
                self.input.held.captured = Some(key);
                (key != Key::Escape).then(|| key.name().into_owned())
            }
            Input::ButtonDown(button) => {
                self.input.held.note(HeldInput::Button(button), true);
                Some(button.name().to_owned())
            }
            Input::PointerDown => {
                let is_on_it = self.input.pointers.all[MOUSE].hovered == Some(element);
                self.spend_mouse_press();
                is_on_it.then(|| mouse_button_name(1))
            }
            Input::SecondaryDown | Input::ExtraDown(_) => {
                let number =
                    if let Input::ExtraDown(number) = *input { number.max(SECONDARY + 1) } else { SECONDARY };
                self.note_other_button(number, true);
                Some(mouse_button_name(number))
            }
            Input::TouchDown(..) => {
                self.end_capture(None);
                return false;
            }
            Input::Text(_) | Input::Compose(..) | Input::Stick(_) | Input::RightStick(_) => return true,
            _ => return false,
        };
        self.end_capture(name.as_deref());
        true
    }

    /// It goes on if the element leaves the name.
    pub(super) fn end_capture(&mut self, name: Option<&str>) {
        if let Some(capture @ (element, _)) = self.input.capture.take()
            && !self.signal(element, Signal::Captured(name))
            && name.is_some()
        {
            self.input.capture = Some(capture);
        }
    }

    /// Gives up when the time is over, or the element can no longer be used.
    pub(crate) fn step_capture(&mut self) {
        let Some((element, due)) = self.input.capture else { return };
        let is_usable =
            self.tree.resolve(element).is_some_and(|node| self.is_usable(node) && self.takes_input(node));
        if !is_usable || due <= self.animations.seconds {
            self.end_capture(None);
        }
    }
}
