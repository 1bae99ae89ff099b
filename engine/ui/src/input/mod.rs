//! Acts on what the player does: moves the pointer and the focus, presses controls and fires triggers.

mod actions;
mod capture;
mod carry;
mod device;
mod dropping;
mod focus;
mod keys;
mod navigation;
mod pointer;
mod press;
mod shortcuts;
mod tooltip;
mod touch;

pub use self::navigation::{FocusGraph, FocusLink};
pub(crate) use self::shortcuts::shortcut_named;
use crate::{
    event::{Input, Signal},
    ui::{HeldInput, LoggedInput, MOUSE, Ui},
};

/// The number of the mouse's secondary button.
const SECONDARY: u8 = 2;
/// Inputs that wait for a script, should the game stop running those.
const MOST_LOGGED: usize = 4096;

impl Ui {
    /// Takes one input, and returns whether the UI consumed it. The game should ignore one that was. A release is
    /// consumed if its press was.
    pub fn input(&mut self, input: Input) -> bool {
        // Several inputs may come in one frame, and each acts on what the last has left.
        self.run_passes();
        self.note_device(&input);
        if self.capture(&input) {
            return true;
        }
        let mouse = self.input.pointers.all[MOUSE].position.map(Into::into);
        let logged = self.input.log.is_some().then(|| input.clone());
        let is_consumed = self.act_on(input);
        if let Some(input) = logged {
            self.log_input(LoggedInput { input, mouse, is_consumed });
        }
        is_consumed
    }

    fn act_on(&mut self, input: Input) -> bool {
        match input {
            Input::PointerMoved(position) => self.move_pointer(MOUSE, Some(position.into())),
            Input::PointerLeft => self.move_pointer(MOUSE, None),
            Input::PointerDown => self.press(MOUSE),
            Input::PointerUp => self.release(MOUSE),
            Input::SecondaryDown => self.other_button_down(SECONDARY),
            Input::SecondaryUp => self.other_button_up(SECONDARY),
            Input::ExtraDown(number) => self.other_button_down(number.max(SECONDARY + 1)),
            Input::ExtraUp(number) => self.other_button_up(number.max(SECONDARY + 1)),
            Input::Modifiers(modifiers) => {
                self.input.pointers.modifiers = modifiers;
                false
            }
            Input::Wheel(by) => self.turn_wheel(by),
            Input::TouchDown(finger, position) => self.touch_down(finger, position.into()),
            Input::TouchMoved(finger, position) => self.touch_moved(finger, position.into()),
            Input::TouchUp(finger) => self.touch_up(finger, true),
            Input::TouchCancelled(finger) => self.touch_up(finger, false),
            Input::KeyDown(key, modifiers) => self.key_down(key, modifiers),
            Input::KeyUp(key) => self.let_go(HeldInput::Key(key)),
            Input::Text(text) => self.type_in(Signal::Text(&text)),
            Input::Compose(text, caret) => self.type_in(Signal::Compose(&text, caret)),
            Input::ButtonDown(button) => self.button_down(button),
            Input::ButtonUp(button) => self.let_go(HeldInput::Button(button)),
            Input::Stick(position) => self.tilt_stick(position),
            Input::RightStick(position) => self.tilt_right_stick(position),
            Input::Interrupted => {
                self.interrupt();
                false
            }
        }
    }

    fn log_input(&mut self, logged: LoggedInput) {
        let Some(log) = &mut self.input.log else { return };
        // Of several moves in a row, only the last counts.
        let is_move = |logged: &LoggedInput| matches!(logged.input, Input::PointerMoved(_));
        log.pop_if(|last| is_move(last) && is_move(&logged));
        if log.len() < MOST_LOGGED {
            log.push(logged);
        }
    }

    fn type_in(&mut self, signal: Signal<'_>) -> bool {
        self.input.focus.is_displaced
            || self.focused().is_some_and(|field| self.signal(field, signal))
            || self.is_in_dialog()
    }

    fn interrupt(&mut self) {
        self.end_carry();
        self.end_capture(None);
        for index in (0..self.input.pointers.all.len()).rev() {
            self.cancel_press(index);
            if index != MOUSE {
                self.forget_finger(index);
            }
        }
        self.push_down(None);
        self.tilt_right_stick([0.0; 2]);
        self.input.held = Default::default();
        self.input.pointers.modifiers = Default::default();
        self.input.pointers.other_buttons.clear();
    }
}
