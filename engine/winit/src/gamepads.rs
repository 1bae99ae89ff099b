use gilrs::{Axis, Button as Physical, EventType, Gilrs};
use quoin_ui::{Button, Direction, GamepadFamily, Input, Ui};

/// Every gamepad, read as one. A system that has no way to read them simply has none.
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    /// The left and the right stick, to the right and down.
    sticks: [[f32; 2]; 2],
    was_connected: bool,
    /// That of the gamepad which was last used. A game may have set another since.
    family: Option<GamepadFamily>,
}

impl Default for Gamepads {
    fn default() -> Self {
        Self { gilrs: Gilrs::new().ok(), sticks: Default::default(), was_connected: false, family: None }
    }
}

impl Gamepads {
    /// Whether one is plugged in.
    pub fn is_connected(&self) -> bool {
        self.gilrs.iter().any(|gilrs| gilrs.gamepads().next().is_some())
    }

    /// Hands what has happened to the UI, and returns what that did not consume. The focus shows once one is plugged in.
    pub fn poll(&mut self, ui: &mut Ui) -> Vec<Input> {
        self.poll_with(ui, &mut Ui::input)
    }

    pub(crate) fn poll_with(
        &mut self,
        ui: &mut Ui,
        hand_over: &mut dyn FnMut(&mut Ui, Input) -> bool,
    ) -> Vec<Input> {
        let mut left = Vec::new();
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            if matches!(event.event, EventType::ButtonPressed(..) | EventType::Connected) {
                let family =
                    family(self.gilrs.as_ref().and_then(|gilrs| gilrs.gamepad(event.id).vendor_id()));
                if self.family.replace(family) != Some(family) {
                    ui.set_gamepad_family(family);
                }
            }
            let input = match event.event {
                EventType::ButtonPressed(physical, _) => button(physical).map(Input::ButtonDown),
                EventType::ButtonReleased(physical, _) => button(physical).map(Input::ButtonUp),
                EventType::AxisChanged(axis, lean, _) => self.lean(axis, lean),
                EventType::Disconnected => {
                    self.sticks = Default::default();
                    Some(Input::Interrupted)
                }
                _ => None,
            };
            left.extend(input.filter(|input| !hand_over(ui, input.clone())));
        }
        let is_connected = self.is_connected();
        if !std::mem::replace(&mut self.was_connected, is_connected) && is_connected {
            ui.show_focus(true);
        }
        left
    }

    /// Up is positive for gilrs.
    fn lean(&mut self, axis: Axis, lean: f32) -> Option<Input> {
        let index = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY]
            .iter()
            .position(|known| *known == axis)?;
        self.sticks[index / 2][index % 2] = if index % 2 == 1 { -lean } else { lean };
        Some([Input::Stick, Input::RightStick][index / 2](self.sticks[index / 2]))
    }
}

/// By the USB number of its maker.
fn family(vendor: Option<u16>) -> GamepadFamily {
    match vendor {
        Some(0x054c) => GamepadFamily::PlayStation,
        Some(0x057e) => GamepadFamily::Nintendo,
        _ => GamepadFamily::Xbox,
    }
}

/// gilrs calls the shoulders triggers, and the triggers second triggers.
fn button(physical: Physical) -> Option<Button> {
    Some(match physical {
        Physical::South => Button::South,
        Physical::East => Button::East,
        Physical::West => Button::West,
        Physical::North => Button::North,
        Physical::DPadUp => Button::Pad(Direction::Up),
        Physical::DPadDown => Button::Pad(Direction::Down),
        Physical::DPadLeft => Button::Pad(Direction::Left),
        Physical::DPadRight => Button::Pad(Direction::Right),
        Physical::LeftTrigger => Button::LeftShoulder,
        Physical::RightTrigger => Button::RightShoulder,
        Physical::LeftTrigger2 => Button::LeftTrigger,
        Physical::RightTrigger2 => Button::RightTrigger,
        Physical::Start => Button::Start,
        Physical::Select => Button::Select,
        Physical::LeftThumb => Button::LeftStick,
        Physical::RightThumb => Button::RightStick,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_pushed_up_leans_toward_the_top_and_keeps_its_other_axis() {
        let mut gamepads =
            Gamepads { gilrs: None, sticks: Default::default(), was_connected: false, family: None };
        assert_eq!(gamepads.lean(Axis::LeftStickX, 0.25), Some(Input::Stick([0.25, 0.0])));
        assert_eq!(gamepads.lean(Axis::LeftStickY, 1.0), Some(Input::Stick([0.25, -1.0])));
        assert_eq!(gamepads.lean(Axis::RightStickY, -0.5), Some(Input::RightStick([0.0, 0.5])));
        assert_eq!(gamepads.lean(Axis::LeftZ, 1.0), None);
    }
}
