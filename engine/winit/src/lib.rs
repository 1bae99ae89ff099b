//! Connects a [`Ui`] to a winit window, the clipboard and gamepads. [`ScreenReader`] connects it to those.
//!
//! ```no_run
//! # fn frame(ui: &mut quoin_ui::Ui, window: &winit::window::Window, event: &winit::event::WindowEvent) {
//! let mut host = quoin_winit::Host::default();
//! // For each event of the window:
//! if !host.window_event(ui, event) {
//!     // It is the game's.
//! }
//! // In each frame:
//! let for_the_game = host.poll_gamepads(ui);
//! let events = ui.update(window.inner_size().into());
//! host.follow(ui, window, &events);
//! # }
//! ```

mod gamepads;
mod keys;
mod screen_reader;

use quoin_ui::{ElementId, Event, Input, Key, Modifiers, Rect, Ui, formats::Cursor};
pub use winit;
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    window::{CursorIcon, Window},
};

pub use self::{gamepads::Gamepads, screen_reader::ScreenReader};

/// What Quoin's own editor needs. None of it is promised to games.
#[doc(hidden)]
pub mod internal {
    use quoin_ui::{Input, Ui};

    /// As [`Gamepads::poll`](crate::Gamepads::poll), with each input going through a function in place of `Ui::input`.
    pub fn poll_gamepads(
        gamepads: &mut crate::Gamepads,
        ui: &mut Ui,
        hand_over: &mut dyn FnMut(&mut Ui, Input) -> bool,
    ) {
        gamepads.poll_with(ui, hand_over);
    }
}

/// Pixels that one notch of a wheel scrolls.
const NOTCH: f32 = 80.0;

/// What lies between a window and a UI.
#[derive(Default)]
pub struct Host {
    gamepads: Gamepads,
    /// Opened when it is first needed. On Linux what was copied lasts only as long as this does.
    clipboard: Option<arboard::Clipboard>,
    modifiers: Modifiers,
    /// What each key that is down meant when it was pressed. A modifier may have changed that by its release.
    held: Vec<(winit::keyboard::PhysicalKey, Key)>,
    caret: Option<Rect>,
    /// The field that the input method is on for.
    field: Option<ElementId>,
    /// The one that this has last set.
    cursor: Cursor,
    leaves_cursor: bool,
}

impl Host {
    /// Leaves the window's cursor to the game, which may go by [`Ui::cursor`] with pictures of its own.
    pub fn leave_cursor_to_game(&mut self) {
        self.leaves_cursor = true;
    }

    /// Hands an event to the UI, and returns whether that consumed it. The game should ignore one that it did.
    pub fn window_event(&mut self, ui: &mut Ui, event: &WindowEvent) -> bool {
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return self.key(ui, event),
            WindowEvent::ModifiersChanged(held) => {
                self.modifiers = keys::modifiers(held.state());
                ui.input(Input::Modifiers(self.modifiers));
                return false;
            }
            WindowEvent::CursorMoved { position, .. } => Input::PointerMoved((*position).into()),
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { button, state, .. } => button_input(*button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => Input::Wheel(match *delta {
                MouseScrollDelta::LineDelta(x, y) => [-x * NOTCH, -y * NOTCH],
                MouseScrollDelta::PixelDelta(pixels) => <[f32; 2]>::from(pixels).map(|pixels| -pixels),
            }),
            &WindowEvent::Touch(Touch { id, location, phase, .. }) => match phase {
                TouchPhase::Started => Input::TouchDown(id, location.into()),
                TouchPhase::Moved => Input::TouchMoved(id, location.into()),
                TouchPhase::Ended => Input::TouchUp(id),
                TouchPhase::Cancelled => Input::TouchCancelled(id),
            },
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                Input::Compose(text.clone(), caret.map_or(text.len(), |(_, end)| end))
            }
            WindowEvent::Ime(Ime::Commit(text)) => Input::Text(text.clone()),
            WindowEvent::Focused(false) => {
                self.held.clear();
                Input::Interrupted
            }
            _ => return false,
        };
        ui.input(input)
    }

    /// Hands the gamepads' input to the UI, and returns what that did not consume.
    pub fn poll_gamepads(&mut self, ui: &mut Ui) -> Vec<Input> {
        self.gamepads.poll(ui)
    }

    /// After an update: copies what was copied, sets the cursor, and keeps the input method at the caret.
    pub fn follow(&mut self, ui: &Ui, window: &Window, events: &[Event]) {
        for event in events {
            if let Event::Copy(text) = event {
                self.clipboard().map(|clipboard| clipboard.set_text(text));
            }
        }
        let cursor = ui.cursor().unwrap_or_default();
        if std::mem::replace(&mut self.cursor, cursor) != cursor && !self.leaves_cursor {
            window.set_cursor(cursor_icon(cursor));
        }
        let caret = ui.caret();
        let field = caret.and(ui.focused());
        if std::mem::replace(&mut self.field, field) != field {
            // Turning it off drops what it was composing, which the old field has kept.
            if self.caret.take().is_some() {
                window.set_ime_allowed(false);
            }
            if field.is_some() {
                window.set_ime_allowed(true);
            }
        }
        if let Some(Rect { origin, size }) = caret.filter(|_| caret != self.caret) {
            window
                .set_ime_cursor_area(PhysicalPosition::<f32>::from(origin), PhysicalSize::<f32>::from(size));
        }
        self.caret = caret;
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    fn key(&mut self, ui: &mut Ui, event: &KeyEvent) -> bool {
        let key = ui.key_for_layout(keys::typed(&event.logical_key), keys::at_position(event.physical_key));
        let index = self.held.iter().position(|(physical, _)| *physical == event.physical_key);
        let pressed_as = index.map(|index| self.held.swap_remove(index).1);
        if !event.state.is_pressed() {
            return pressed_as.or(key).is_some_and(|key| ui.input(Input::KeyUp(key)));
        }
        if let Some(old) = pressed_as.filter(|old| Some(*old) != key) {
            ui.input(Input::KeyUp(old));
        }
        self.held.extend(key.map(|key| (event.physical_key, key)));
        // A key that takes the focus into a field is not typed there.
        let typing_in = ui.caret().and(ui.focused());
        let is_consumed = key.is_some_and(|key| ui.input(Input::KeyDown(key, self.modifiers)));
        let text = match (typing_in.is_some() && typing_in == ui.focused(), self.modifiers.command) {
            (true, true) if key == Some(Key::Character('v')) => {
                self.clipboard().and_then(|clipboard| clipboard.get_text().ok())
            }
            (true, false) => {
                event.text.as_deref().filter(|text| !text.contains(char::is_control)).map(str::to_owned)
            }
            _ => None,
        };
        text.is_some_and(|text| ui.input(Input::Text(text))) || is_consumed
    }
}

fn button_input(button: MouseButton, is_down: bool) -> Input {
    let extra = |number| if is_down { Input::ExtraDown(number) } else { Input::ExtraUp(number) };
    match button {
        MouseButton::Left if is_down => Input::PointerDown,
        MouseButton::Left => Input::PointerUp,
        MouseButton::Right if is_down => Input::SecondaryDown,
        MouseButton::Right => Input::SecondaryUp,
        MouseButton::Middle => extra(3),
        MouseButton::Back => extra(4),
        MouseButton::Forward => extra(5),
        MouseButton::Other(number) => extra(number.clamp(6, 255) as u8),
    }
}

fn cursor_icon(cursor: Cursor) -> CursorIcon {
    match cursor {
        Cursor::Pointer => CursorIcon::Pointer,
        Cursor::Text => CursorIcon::Text,
        Cursor::Grab => CursorIcon::Grab,
        Cursor::Grabbing => CursorIcon::Grabbing,
        Cursor::NotAllowed => CursorIcon::NotAllowed,
        Cursor::Move => CursorIcon::Move,
        Cursor::EwResize => CursorIcon::EwResize,
        Cursor::NsResize => CursorIcon::NsResize,
        Cursor::Crosshair => CursorIcon::Crosshair,
        Cursor::Help => CursorIcon::Help,
        Cursor::Wait => CursorIcon::Wait,
        _ => CursorIcon::Default,
    }
}
