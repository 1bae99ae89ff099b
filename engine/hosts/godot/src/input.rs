//! Godot's input events as Quoin's.

use godot::{
    classes::{
        DisplayServer, InputEvent, InputEventJoypadButton, InputEventJoypadMotion, InputEventKey,
        InputEventMouse, InputEventMouseButton, InputEventPanGesture, InputEventScreenDrag,
        InputEventScreenTouch, InputEventWithModifiers, control::CursorShape,
    },
    global::{JoyAxis, JoyButton, Key as GodotKey, MouseButton},
    prelude::*,
};
use quoin_ui::{
    Button, Direction, Input, Key, Modifiers, Ui,
    formats::{Cursor, make},
};

/// Lengths of the design that one notch of the wheel scrolls, and one unit of a trackpad's pan.
const WHEEL_STEP: f32 = 80.0;
const PAN_STEP: f32 = 10.0;
/// The device of a mouse event that Godot has made from a touch, or the other way round.
const EMULATED: i32 = -1;

/// What one event does not say: a stick's other axis, and whether a trigger was pulled before.
#[derive(Default)]
pub(crate) struct Translator {
    sticks: [[f32; 2]; 2],
    triggers: [bool; 2],
}

impl Translator {
    /// `density` is the UI's pixels for each unit of the control. Returns whether the UI took the event.
    pub(crate) fn feed(&mut self, ui: &mut Ui, event: Gd<InputEvent>, density: Vector2) -> bool {
        let pixel = |position: Vector2| (position * density).to_array();
        let (is_down, is_emulated) = (event.is_pressed(), event.get_device() == EMULATED);
        if is_emulated && event.is_class("InputEventMouse") {
            return ui.blocks_pointer_at(pixel(event.cast::<InputEventMouse>().get_position()));
        }
        if let Ok(held) = event.clone().try_cast::<InputEventWithModifiers>() {
            ui.input(Input::Modifiers(modifiers(&held)));
        }
        let input = match_class! { event,
            button @ InputEventMouseButton => {
                ui.input(Input::PointerMoved(pixel(button.get_position())));
                mouse_button(&button, ui.scale())
            },
            motion @ InputEventMouse => Some(Input::PointerMoved(pixel(motion.get_position()))),
            pan @ InputEventPanGesture => Some(Input::Wheel((pan.get_delta() * PAN_STEP * ui.scale()).to_array())),
            touch @ InputEventScreenTouch => {
                let finger = touch.get_index() as u64;
                let lifted = if touch.is_canceled() { Input::TouchCancelled(finger) } else { Input::TouchUp(finger) };
                (!is_emulated).then(|| if is_down { Input::TouchDown(finger, pixel(touch.get_position())) } else { lifted })
            },
            drag @ InputEventScreenDrag => (!is_emulated).then(|| Input::TouchMoved(drag.get_index() as u64, pixel(drag.get_position()))),
            key @ InputEventKey => return feed_key(ui, &key),
            button @ InputEventJoypadButton => {
                gamepad_button(button.get_button_index()).map(if is_down { Input::ButtonDown } else { Input::ButtonUp })
            },
            motion @ InputEventJoypadMotion => self.axis(motion.get_axis(), motion.get_axis_value()),
            _ => None,
        };
        input.is_some_and(|input| ui.input(input))
    }

    fn axis(&mut self, axis: JoyAxis, value: f32) -> Option<Input> {
        let index = axis.ord() as usize;
        if let Some(stick) = self.sticks.get_mut(index / 2) {
            stick[index % 2] = value;
            return Some(if index < 2 { Input::Stick(*stick) } else { Input::RightStick(*stick) });
        }
        let (was_pulled, is_pulled) = (self.triggers.get_mut(index - 4)?, value > 0.5);
        let button = if axis == JoyAxis::TRIGGER_LEFT { Button::LeftTrigger } else { Button::RightTrigger };
        let input = if is_pulled { Input::ButtonDown(button) } else { Input::ButtonUp(button) };
        (std::mem::replace(was_pulled, is_pulled) != is_pulled).then_some(input)
    }
}

fn modifiers(event: &Gd<InputEventWithModifiers>) -> Modifiers {
    let word = if cfg!(target_os = "macos") { event.is_alt_pressed() } else { event.is_ctrl_pressed() };
    make!(Modifiers {
        shift: event.is_shift_pressed(),
        command: event.is_command_or_control_pressed(),
        word,
        ..Modifiers::NONE
    })
}

fn mouse_button(event: &Gd<InputEventMouseButton>, scale: f32) -> Option<Input> {
    let is_down = event.is_pressed();
    let step = WHEEL_STEP * scale * if event.get_factor() > 0.0 { event.get_factor() } else { 1.0 };
    // A notch comes as a press and a release.
    let wheel = |x: f32, y: f32| Input::Wheel(if is_down { [x * step, y * step] } else { [0.0; 2] });
    let extra = |number| if is_down { Input::ExtraDown(number) } else { Input::ExtraUp(number) };
    Some(match event.get_button_index() {
        MouseButton::LEFT if is_down => Input::PointerDown,
        MouseButton::LEFT => Input::PointerUp,
        MouseButton::RIGHT if is_down => Input::SecondaryDown,
        MouseButton::RIGHT => Input::SecondaryUp,
        MouseButton::MIDDLE => extra(3),
        MouseButton::XBUTTON1 => extra(4),
        MouseButton::XBUTTON2 => extra(5),
        MouseButton::WHEEL_UP => wheel(0.0, -1.0),
        MouseButton::WHEEL_DOWN => wheel(0.0, 1.0),
        MouseButton::WHEEL_LEFT => wheel(-1.0, 0.0),
        MouseButton::WHEEL_RIGHT => wheel(1.0, 0.0),
        _ => return None,
    })
}

fn feed_key(ui: &mut Ui, event: &Gd<InputEventKey>) -> bool {
    let key = ui.key_for_layout(key_of(event.get_keycode()), key_of(event.get_physical_keycode()));
    let held = modifiers(&event.clone().upcast());
    if !event.is_pressed() {
        return key.is_some_and(|key| ui.input(Input::KeyUp(key)));
    }
    if held.command && key == Some(Key::Character('v')) && ui.caret().is_some() {
        return ui.input(Input::Text(DisplayServer::singleton().clipboard_get().to_string()));
    }
    let is_taken = key.is_some_and(|key| ui.input(Input::KeyDown(key, held)));
    // AltGr comes as Ctrl and Alt on Windows.
    let is_shortcut = held.command && !event.is_alt_pressed();
    let typed =
        char::from_u32(event.get_unicode()).filter(|character| !character.is_control() && !is_shortcut);
    typed.is_some_and(|character| ui.input(Input::Text(character.into()))) || is_taken
}

fn key_of(key: GodotKey) -> Option<Key> {
    let function = key.ord() - GodotKey::F1.ord() + 1;
    Some(match key {
        GodotKey::UP => Key::Arrow(Direction::Up),
        GodotKey::DOWN => Key::Arrow(Direction::Down),
        GodotKey::LEFT => Key::Arrow(Direction::Left),
        GodotKey::RIGHT => Key::Arrow(Direction::Right),
        GodotKey::TAB | GodotKey::BACKTAB => Key::Tab,
        GodotKey::ENTER | GodotKey::KP_ENTER => Key::Enter,
        GodotKey::SPACE => Key::Space,
        GodotKey::ESCAPE => Key::Escape,
        GodotKey::BACKSPACE => Key::Backspace,
        GodotKey::DELETE => Key::Delete,
        GodotKey::HOME => Key::Home,
        GodotKey::END => Key::End,
        GodotKey::PAGEUP => Key::PageUp,
        GodotKey::PAGEDOWN => Key::PageDown,
        GodotKey::INSERT => Key::Insert,
        GodotKey::SHIFT => Key::Shift,
        GodotKey::CTRL => Key::Control,
        GodotKey::ALT => Key::Alt,
        GodotKey::CAPSLOCK => Key::CapsLock,
        GodotKey::NONE => return None,
        _ if (1..=24).contains(&function) => Key::Function(function as u8),
        // The codes of the keys that type nothing lie past Unicode.
        _ => Key::Character(char::from_u32(key.ord() as u32)?.to_lowercase().next()?),
    })
}

fn gamepad_button(button: JoyButton) -> Option<Button> {
    Some(match button {
        JoyButton::DPAD_UP => Button::Pad(Direction::Up),
        JoyButton::DPAD_DOWN => Button::Pad(Direction::Down),
        JoyButton::DPAD_LEFT => Button::Pad(Direction::Left),
        JoyButton::DPAD_RIGHT => Button::Pad(Direction::Right),
        JoyButton::A => Button::South,
        JoyButton::B => Button::East,
        JoyButton::X => Button::West,
        JoyButton::Y => Button::North,
        JoyButton::LEFT_SHOULDER => Button::LeftShoulder,
        JoyButton::RIGHT_SHOULDER => Button::RightShoulder,
        JoyButton::LEFT_STICK => Button::LeftStick,
        JoyButton::RIGHT_STICK => Button::RightStick,
        JoyButton::START => Button::Start,
        JoyButton::BACK => Button::Select,
        _ => return None,
    })
}

pub(crate) fn cursor_shape(cursor: Option<Cursor>) -> CursorShape {
    match cursor {
        Some(Cursor::Pointer | Cursor::Grab) => CursorShape::POINTING_HAND,
        Some(Cursor::Text) => CursorShape::IBEAM,
        Some(Cursor::Grabbing) => CursorShape::DRAG,
        Some(Cursor::NotAllowed) => CursorShape::FORBIDDEN,
        Some(Cursor::Move) => CursorShape::MOVE,
        Some(Cursor::EwResize) => CursorShape::HSIZE,
        Some(Cursor::NsResize) => CursorShape::VSIZE,
        Some(Cursor::Crosshair) => CursorShape::CROSS,
        Some(Cursor::Help) => CursorShape::HELP,
        Some(Cursor::Wait) => CursorShape::WAIT,
        _ => CursorShape::ARROW,
    }
}
