//! Connects a [`Ui`] to a winit window, the clipboard and gamepads.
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

use quoin_ui::{Direction, Event, Input, Key, Modifiers, Rect, Ui};
pub use winit;
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    keyboard::{Key as LogicalKey, ModifiersState, NamedKey},
    window::Window,
};

pub use self::gamepads::Gamepads;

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
}

impl Host {
    /// Hands an event to the UI, and returns whether that consumed it. The game should ignore one that it did.
    pub fn window_event(&mut self, ui: &mut Ui, event: &WindowEvent) -> bool {
        let input = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return self.key(ui, event),
            WindowEvent::ModifiersChanged(held) => {
                self.modifiers = modifiers(held.state());
                return false;
            }
            WindowEvent::CursorMoved { position, .. } => Input::PointerMoved((*position).into()),
            WindowEvent::CursorLeft { .. } => Input::PointerLeft,
            WindowEvent::MouseInput { button, state, .. } => match (button, state) {
                (MouseButton::Left, ElementState::Pressed) => Input::PointerDown,
                (MouseButton::Left, ElementState::Released) => Input::PointerUp,
                (_, ElementState::Pressed) => Input::SecondaryDown,
                (_, ElementState::Released) => Input::SecondaryUp,
            },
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

    /// After an update: copies what was copied, and keeps the input method at the caret.
    pub fn follow(&mut self, ui: &Ui, window: &Window, events: &[Event]) {
        for event in events {
            if let Event::Copy(text) = event {
                self.clipboard().map(|clipboard| clipboard.set_text(text));
            }
        }
        let caret = ui.caret();
        if caret.is_some() != self.caret.is_some() {
            window.set_ime_allowed(caret.is_some());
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
        let key = key(&event.logical_key);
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

fn modifiers(state: ModifiersState) -> Modifiers {
    // On Windows, AltGr is Ctrl with Alt, and types.
    let control = state.control_key() && !state.alt_key();
    let (command, word) =
        if cfg!(target_os = "macos") { (state.super_key(), state.alt_key()) } else { (control, control) };
    quoin_ui::formats::make!(Modifiers { shift: state.shift_key(), command, word, ..Modifiers::NONE })
}

fn key(key: &LogicalKey) -> Option<Key> {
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
        LogicalKey::Named(other) => {
            Key::Function(FUNCTIONS.iter().position(|function| function == other)? as u8 + 1)
        }
        _ => return None,
    })
}
