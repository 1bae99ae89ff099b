//! The pointer, touches, keys, text and a gamepad.

use std::ffi::c_char;

use quoin_ui::{
    Button, Direction, Input, Key, Modifiers, WorldQuad,
    formats::{Cursor, make},
    internal::target_size,
};

use crate::{
    QuoinUi,
    guard::{Outcome, text, with},
};

/// Keys that type nothing. Any other key is the code point of its character, in lower case.
pub const QUOIN_KEY_UP: u32 = 0x11_0000;
pub const QUOIN_KEY_DOWN: u32 = 0x11_0001;
pub const QUOIN_KEY_LEFT: u32 = 0x11_0002;
pub const QUOIN_KEY_RIGHT: u32 = 0x11_0003;
pub const QUOIN_KEY_TAB: u32 = 0x11_0004;
pub const QUOIN_KEY_ENTER: u32 = 0x11_0005;
pub const QUOIN_KEY_ESCAPE: u32 = 0x11_0006;
pub const QUOIN_KEY_BACKSPACE: u32 = 0x11_0007;
pub const QUOIN_KEY_DELETE: u32 = 0x11_0008;
pub const QUOIN_KEY_HOME: u32 = 0x11_0009;
pub const QUOIN_KEY_END: u32 = 0x11_000a;
pub const QUOIN_KEY_PAGE_UP: u32 = 0x11_000b;
pub const QUOIN_KEY_PAGE_DOWN: u32 = 0x11_000c;
pub const QUOIN_KEY_INSERT: u32 = 0x11_000d;
/// These four matter only to a key capture, a prompt or a shortcut that names them.
pub const QUOIN_KEY_SHIFT: u32 = 0x11_000e;
pub const QUOIN_KEY_CONTROL: u32 = 0x11_000f;
pub const QUOIN_KEY_ALT: u32 = 0x11_0010;
pub const QUOIN_KEY_CAPS_LOCK: u32 = 0x11_0011;
/// F2 to F24 follow it.
pub const QUOIN_KEY_F1: u32 = 0x11_0101;

pub const QUOIN_MODIFIER_SHIFT: u32 = 1;
/// Ctrl, or Cmd on macOS.
pub const QUOIN_MODIFIER_COMMAND: u32 = 2;
/// What moves a caret by words: Ctrl, or Option on macOS.
pub const QUOIN_MODIFIER_WORD: u32 = 4;

pub const QUOIN_BUTTON_UP: u32 = 0;
pub const QUOIN_BUTTON_DOWN: u32 = 1;
pub const QUOIN_BUTTON_LEFT: u32 = 2;
pub const QUOIN_BUTTON_RIGHT: u32 = 3;
/// It presses the control that has the focus.
pub const QUOIN_BUTTON_SOUTH: u32 = 4;
/// It goes back.
pub const QUOIN_BUTTON_EAST: u32 = 5;
pub const QUOIN_BUTTON_WEST: u32 = 6;
pub const QUOIN_BUTTON_NORTH: u32 = 7;
pub const QUOIN_BUTTON_LEFT_SHOULDER: u32 = 8;
pub const QUOIN_BUTTON_RIGHT_SHOULDER: u32 = 9;
pub const QUOIN_BUTTON_LEFT_TRIGGER: u32 = 10;
pub const QUOIN_BUTTON_RIGHT_TRIGGER: u32 = 11;
pub const QUOIN_BUTTON_START: u32 = 12;
pub const QUOIN_BUTTON_SELECT: u32 = 13;
pub const QUOIN_BUTTON_LEFT_STICK: u32 = 14;
pub const QUOIN_BUTTON_RIGHT_STICK: u32 = 15;

/// The mouse is not on the UI, so the cursor is the game's to choose.
pub const QUOIN_CURSOR_NONE: u32 = 0;
pub const QUOIN_CURSOR_DEFAULT: u32 = 1;
pub const QUOIN_CURSOR_POINTER: u32 = 2;
pub const QUOIN_CURSOR_TEXT: u32 = 3;
pub const QUOIN_CURSOR_GRAB: u32 = 4;
pub const QUOIN_CURSOR_GRABBING: u32 = 5;
pub const QUOIN_CURSOR_NOT_ALLOWED: u32 = 6;
pub const QUOIN_CURSOR_MOVE: u32 = 7;
pub const QUOIN_CURSOR_EW_RESIZE: u32 = 8;
pub const QUOIN_CURSOR_NS_RESIZE: u32 = 9;
pub const QUOIN_CURSOR_CROSSHAIR: u32 = 10;
pub const QUOIN_CURSOR_HELP: u32 = 11;
pub const QUOIN_CURSOR_WAIT: u32 = 12;

pub const QUOIN_TOUCH_DOWN: u32 = 0;
pub const QUOIN_TOUCH_MOVED: u32 = 1;
pub const QUOIN_TOUCH_UP: u32 = 2;
pub const QUOIN_TOUCH_CANCELLED: u32 = 3;

fn key(code: u32) -> Outcome<Key> {
    Ok(match code {
        QUOIN_KEY_UP => Key::Arrow(Direction::Up),
        QUOIN_KEY_DOWN => Key::Arrow(Direction::Down),
        QUOIN_KEY_LEFT => Key::Arrow(Direction::Left),
        QUOIN_KEY_RIGHT => Key::Arrow(Direction::Right),
        QUOIN_KEY_TAB => Key::Tab,
        QUOIN_KEY_ENTER => Key::Enter,
        QUOIN_KEY_ESCAPE => Key::Escape,
        QUOIN_KEY_BACKSPACE => Key::Backspace,
        QUOIN_KEY_DELETE => Key::Delete,
        QUOIN_KEY_HOME => Key::Home,
        QUOIN_KEY_END => Key::End,
        QUOIN_KEY_PAGE_UP => Key::PageUp,
        QUOIN_KEY_PAGE_DOWN => Key::PageDown,
        QUOIN_KEY_INSERT => Key::Insert,
        QUOIN_KEY_SHIFT => Key::Shift,
        QUOIN_KEY_CONTROL => Key::Control,
        QUOIN_KEY_ALT => Key::Alt,
        QUOIN_KEY_CAPS_LOCK => Key::CapsLock,
        0x20 => Key::Space,
        _ if (QUOIN_KEY_F1..QUOIN_KEY_F1 + 24).contains(&code) => {
            Key::Function((code - QUOIN_KEY_F1 + 1) as u8)
        }
        _ => Key::Character(char::from_u32(code).ok_or_else(|| format!("there is no key {code:#x}"))?),
    })
}

fn button(code: u32) -> Outcome<Button> {
    Ok(match code {
        QUOIN_BUTTON_UP => Button::Pad(Direction::Up),
        QUOIN_BUTTON_DOWN => Button::Pad(Direction::Down),
        QUOIN_BUTTON_LEFT => Button::Pad(Direction::Left),
        QUOIN_BUTTON_RIGHT => Button::Pad(Direction::Right),
        QUOIN_BUTTON_SOUTH => Button::South,
        QUOIN_BUTTON_EAST => Button::East,
        QUOIN_BUTTON_WEST => Button::West,
        QUOIN_BUTTON_NORTH => Button::North,
        QUOIN_BUTTON_LEFT_SHOULDER => Button::LeftShoulder,
        QUOIN_BUTTON_RIGHT_SHOULDER => Button::RightShoulder,
        QUOIN_BUTTON_LEFT_TRIGGER => Button::LeftTrigger,
        QUOIN_BUTTON_RIGHT_TRIGGER => Button::RightTrigger,
        QUOIN_BUTTON_START => Button::Start,
        QUOIN_BUTTON_SELECT => Button::Select,
        QUOIN_BUTTON_LEFT_STICK => Button::LeftStick,
        QUOIN_BUTTON_RIGHT_STICK => Button::RightStick,
        _ => return Err(format!("there is no button {code}").into()),
    })
}

fn held(modifiers: u32) -> Modifiers {
    let [shift, command, word] =
        [QUOIN_MODIFIER_SHIFT, QUOIN_MODIFIER_COMMAND, QUOIN_MODIFIER_WORD].map(|bit| modifiers & bit != 0);
    make!(Modifiers { shift, command, word, ..Modifiers::NONE })
}

fn key_input(key: Key, modifiers: u32, is_down: bool) -> Input {
    if is_down { Input::KeyDown(key, held(modifiers)) } else { Input::KeyUp(key) }
}

fn pair(x: f32, y: f32) -> Outcome<[f32; 2]> {
    (x.is_finite() && y.is_finite())
        .then_some([x, y])
        .ok_or_else(|| "a coordinate is not a finite number".into())
}

unsafe fn feed(ui: *mut QuoinUi, input: impl FnOnce() -> Outcome<Input>) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.input(input()?))) }.unwrap_or(false)
}

/// This and the input functions after it return whether the UI took the input, which the game should then ignore.
/// quoin_failed tells a failure from an input that was not taken.
/// Places are pixels from the target's top left corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_pointer_moved(ui: *mut QuoinUi, x: f32, y: f32) -> bool {
    unsafe { feed(ui, || pair(x, y).map(Input::PointerMoved)) }
}

/// Where the UI's picture lies in a game's world: its top left corner, and from there to its top right and its bottom left.
#[repr(C)]
pub struct QuoinWorldQuad {
    pub corner: [f32; 3],
    pub across: [f32; 3],
    pub down: [f32; 3],
}

/// A ray in the same space, such as the camera's through the mouse, or a controller's.
#[repr(C)]
pub struct QuoinRay {
    pub origin: [f32; 3],
    pub direction: [f32; 3],
}

/// Moves the pointer to where a ray meets a UI that is shown in the world. If it misses that plane, the pointer has left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_pointer_ray(
    ui: *mut QuoinUi,
    quad: *const QuoinWorldQuad,
    ray: *const QuoinRay,
) -> bool {
    let point = |own: &mut QuoinUi| {
        let &QuoinWorldQuad { corner, across, down } = unsafe { quad.as_ref() }.ok_or("the quad is NULL")?;
        let ray = unsafe { ray.as_ref() }.ok_or("the ray is NULL")?;
        let pixel = WorldQuad { corner, across, down }.pixel_under_ray(
            ray.origin,
            ray.direction,
            target_size(&own.ui),
        );
        Ok(own.ui.input(pixel.map_or(Input::PointerLeft, Input::PointerMoved)))
    };
    unsafe { with(ui, point) }.unwrap_or(false)
}

/// The pointer has left the window.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_pointer_left(ui: *mut QuoinUi) -> bool {
    unsafe { feed(ui, || Ok(Input::PointerLeft)) }
}

/// One of the pointer's two buttons.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_pointer_button(ui: *mut QuoinUi, is_secondary: bool, is_down: bool) -> bool {
    let input = match (is_secondary, is_down) {
        (false, true) => Input::PointerDown,
        (false, false) => Input::PointerUp,
        (true, true) => Input::SecondaryDown,
        (true, false) => Input::SecondaryUp,
    };
    unsafe { feed(ui, || Ok(input)) }
}

/// A further button of the mouse: 3 is the middle one, and 4 and 5 are at the side. Only a key capture acts on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_extra_button(ui: *mut QuoinUi, number: u8, is_down: bool) -> bool {
    unsafe { feed(ui, || Ok(if is_down { Input::ExtraDown(number) } else { Input::ExtraUp(number) })) }
}

/// Asks to see this many pixels further right and down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_wheel(ui: *mut QuoinUi, x: f32, y: f32) -> bool {
    unsafe { feed(ui, || pair(x, y).map(Input::Wheel)) }
}

/// `phase` is one of QUOIN_TOUCH_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_touch(ui: *mut QuoinUi, finger: u64, phase: u32, x: f32, y: f32) -> bool {
    let input = || match phase {
        QUOIN_TOUCH_DOWN => Ok(Input::TouchDown(finger, pair(x, y)?)),
        QUOIN_TOUCH_MOVED => Ok(Input::TouchMoved(finger, pair(x, y)?)),
        QUOIN_TOUCH_UP => Ok(Input::TouchUp(finger)),
        QUOIN_TOUCH_CANCELLED => Ok(Input::TouchCancelled(finger)),
        _ => Err(format!("there is no phase {phase}").into()),
    };
    unsafe { feed(ui, input) }
}

/// `modifiers` is a sum of QUOIN_MODIFIER_*. What a key types goes to quoin_text as well.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_key(ui: *mut QuoinUi, code: u32, modifiers: u32, is_down: bool) -> bool {
    unsafe { feed(ui, || Ok(key_input(key(code)?, modifiers, is_down))) }
}

/// The same for a host that also knows what the key is on a US keyboard. With that, shortcuts work under any layout:
/// a key that types no Latin letter or digit goes by its position. Either code may be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_key_at(
    ui: *mut QuoinUi,
    code: u32,
    position: u32,
    modifiers: u32,
    is_down: bool,
) -> bool {
    let press = |own: &mut QuoinUi| {
        let [typed, at_position] = [code, position].map(|code| key(code).ok().filter(|_| code != 0));
        let key = own.ui.key_for_layout(typed, at_position);
        Ok(key.is_some_and(|key| own.ui.input(key_input(key, modifiers, is_down))))
    };
    unsafe { with(ui, press) }.unwrap_or(false)
}

/// These QUOIN_MODIFIER_* are now held. A click goes by them, as when Shift extends a selection.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_modifiers(ui: *mut QuoinUi, modifiers: u32) -> bool {
    unsafe { feed(ui, || Ok(Input::Modifiers(held(modifiers)))) }
}

/// Text that was typed, pasted or committed by an input method.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_text(ui: *mut QuoinUi, typed: *const c_char) -> bool {
    unsafe { feed(ui, || Ok(Input::Text(text(typed)?.into()))) }
}

/// What an input method has so far, with its caret in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_compose(ui: *mut QuoinUi, composed: *const c_char, caret: usize) -> bool {
    unsafe {
        feed(ui, || {
            text(composed)
                .map(|composed| Input::Compose(composed.into(), composed.floor_char_boundary(caret)))
        })
    }
}

/// `code` is one of QUOIN_BUTTON_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_gamepad_button(ui: *mut QuoinUi, code: u32, is_down: bool) -> bool {
    unsafe { feed(ui, || button(code).map(if is_down { Input::ButtonDown } else { Input::ButtonUp })) }
}

/// From -1 to 1, with y down. The left stick moves the focus, and the right one scrolls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_gamepad_stick(ui: *mut QuoinUi, is_right: bool, x: f32, y: f32) -> bool {
    unsafe { feed(ui, || pair(x, y).map(if is_right { Input::RightStick } else { Input::Stick })) }
}

/// The window has lost the focus, so all that was held is let go.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_interrupt(ui: *mut QuoinUi) -> bool {
    unsafe { feed(ui, || Ok(Input::Interrupted)) }
}

/// The QUOIN_CURSOR_* to show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_cursor(ui: *mut QuoinUi) -> u32 {
    let Some(cursor) = unsafe { with(ui, |own| Ok(own.ui.cursor())) }.flatten() else {
        return QUOIN_CURSOR_NONE;
    };
    match cursor {
        Cursor::Pointer => QUOIN_CURSOR_POINTER,
        Cursor::Text => QUOIN_CURSOR_TEXT,
        Cursor::Grab => QUOIN_CURSOR_GRAB,
        Cursor::Grabbing => QUOIN_CURSOR_GRABBING,
        Cursor::NotAllowed => QUOIN_CURSOR_NOT_ALLOWED,
        Cursor::Move => QUOIN_CURSOR_MOVE,
        Cursor::EwResize => QUOIN_CURSOR_EW_RESIZE,
        Cursor::NsResize => QUOIN_CURSOR_NS_RESIZE,
        Cursor::Crosshair => QUOIN_CURSOR_CROSSHAIR,
        Cursor::Help => QUOIN_CURSOR_HELP,
        Cursor::Wait => QUOIN_CURSOR_WAIT,
        _ => QUOIN_CURSOR_DEFAULT,
    }
}
