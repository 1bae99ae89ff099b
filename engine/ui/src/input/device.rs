//! What the player last played with.

use glam::Vec2;

use super::keys::PRESSED;
use crate::{
    event::{Device, GamepadFamily, Input},
    handle::ElementId,
    tree::Unresolved,
    ui::{MOUSE, Ui},
};

/// Pixels that a mouse moves at once when it is taken up, and not when its table is knocked.
const DELIBERATE: f32 = 4.0;

impl Ui {
    /// What the player last used. Bindings read it as `@device`.
    pub fn device(&self) -> Device {
        self.input.device
    }

    /// Says what the player uses, for a game that does not hand the UI all of its input.
    pub fn set_device(&mut self, device: Device) {
        if std::mem::replace(&mut self.input.device, device) != device {
            self.announce_device();
        }
    }

    /// Whose names prompts give a gamepad's buttons. Bindings read it as `@gamepad`.
    pub fn gamepad_family(&self) -> GamepadFamily {
        self.input.gamepad_family
    }

    /// Sets that.
    pub fn set_gamepad_family(&mut self, family: GamepadFamily) {
        if std::mem::replace(&mut self.input.gamepad_family, family) != family {
            self.announce_device();
        }
    }

    /// Has [`Signal::Changed`](crate::Signal::Changed) sent to an element whenever either of those changes.
    pub fn follow_device(&mut self, element: ElementId) {
        if let Some(node) = self.tree.resolve(element)
            && !self.tree.listeners.device.contains(&element)
        {
            self.tree.listen(node, |listeners| &mut listeners.device);
        }
    }

    pub(crate) fn announce_device(&mut self) {
        self.publish_setting("@device", self.input.device.name().into());
        self.publish_setting("@gamepad", self.input.gamepad_family.name().into());
        for element in self.tree.listeners.device.clone() {
            self.tree
                .resolve(element)
                .into_iter()
                .for_each(|node| self.tree.mark_unresolved(node, Unresolved::SIGNAL));
        }
    }

    pub(super) fn note_device(&mut self, input: &Input) {
        let mouse = self.input.pointers.all[MOUSE].position;
        self.set_device(match input {
            // A keyboard on the screen sends keys too.
            Input::KeyDown(..) if self.caret().is_some() && self.input.device == Device::Touch => return,
            Input::KeyDown(..)
            | Input::PointerDown
            | Input::SecondaryDown
            | Input::ExtraDown(_)
            | Input::Wheel(_) => Device::Keyboard,
            Input::PointerMoved(at)
                if mouse.is_some_and(|mouse| mouse.distance((*at).into()) >= DELIBERATE) =>
            {
                Device::Keyboard
            }
            Input::ButtonDown(_) => Device::Gamepad,
            Input::Stick(lean) | Input::RightStick(lean) if Vec2::from(*lean).length() >= PRESSED => {
                Device::Gamepad
            }
            Input::TouchDown(..) => Device::Touch,
            _ => return,
        });
    }
}
