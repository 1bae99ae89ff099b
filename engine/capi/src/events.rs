//! What the game hears.

use std::{
    collections::VecDeque,
    ffi::{CString, c_char},
};

use quoin_script::Message;
use quoin_ui::{Event, Value};

use crate::{
    QuoinUi,
    guard::{c_string, with},
};

/// A control was clicked, tapped or pressed.
pub const QUOIN_EVENT_CLICKED: u32 = 1;
/// The player changed a widget's value.
pub const QUOIN_EVENT_CHANGED: u32 = 2;
/// Enter was pressed in a field, which holds `text`.
pub const QUOIN_EVENT_SUBMITTED: u32 = 3;
/// A link was followed, whose target is `text`.
pub const QUOIN_EVENT_LINK: u32 = 4;
/// Keys or a gamepad moved the focus.
pub const QUOIN_EVENT_FOCUSED: u32 = 5;
/// Back was pressed, and there was nothing to close.
pub const QUOIN_EVENT_BACK: u32 = 6;
/// An action opened the screen `name`.
pub const QUOIN_EVENT_OPENED: u32 = 7;
/// An action, or Back, closed the screen `name`.
pub const QUOIN_EVENT_CLOSED: u32 = 8;
/// The animation `name` has reached its end.
pub const QUOIN_EVENT_ANIMATION_ENDED: u32 = 9;
/// An action calls the function `text`, which no script defines.
pub const QUOIN_EVENT_CALL: u32 = 10;
/// `text` should go to the clipboard.
pub const QUOIN_EVENT_COPY: u32 = 11;
/// A gamepad pressed a field. Show the platform's keyboard.
pub const QUOIN_EVENT_KEYBOARD_WANTED: u32 = 12;
/// A script printed `text`, or failed with it.
pub const QUOIN_EVENT_LOG: u32 = 13;

/// Later versions may add kinds, and fields at the end. No string is NULL.
#[repr(C)]
pub struct QuoinEvent {
    /// One of QUOIN_EVENT_*.
    pub kind: u32,
    /// The element's name.
    pub name: *const c_char,
    /// The index of the item whose row it lies in, or -1.
    pub item: i64,
    /// What its kind says, or else the value if that is a text.
    pub text: *const c_char,
    /// The value as JSON.
    pub value: *const c_char,
    /// The value if it is a number, or 1 if it is true.
    pub number: f64,
}

type Flat = (u32, String, Option<usize>, Option<String>, Value);

#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<Flat>,
    /// With the strings that it points to.
    current: Option<(QuoinEvent, [CString; 3])>,
}

fn flatten(event: Event) -> Option<Flat> {
    let plain = |kind, name, text| (kind, name, None, text, Value::Null);
    Some(match event {
        Event::Clicked { name, item, .. } => (QUOIN_EVENT_CLICKED, name, item, None, Value::Null),
        Event::Changed { name, item, value, .. } => (QUOIN_EVENT_CHANGED, name, item, None, value),
        Event::Focused { name, item, .. } => (QUOIN_EVENT_FOCUSED, name, item, None, Value::Null),
        Event::Call { function, name, item, value, .. } => {
            (QUOIN_EVENT_CALL, name, item, Some(function), value)
        }
        Event::Submitted { name, text, .. } => (QUOIN_EVENT_SUBMITTED, name, None, None, text.into()),
        Event::Link { target, .. } => plain(QUOIN_EVENT_LINK, String::new(), Some(target)),
        Event::Back => plain(QUOIN_EVENT_BACK, String::new(), None),
        Event::Opened(screen) => plain(QUOIN_EVENT_OPENED, screen, None),
        Event::Closed(screen) => plain(QUOIN_EVENT_CLOSED, screen, None),
        Event::AnimationEnded { name, .. } => plain(QUOIN_EVENT_ANIMATION_ENDED, name, None),
        Event::Copy(text) => plain(QUOIN_EVENT_COPY, String::new(), Some(text)),
        Event::KeyboardWanted { .. } => plain(QUOIN_EVENT_KEYBOARD_WANTED, String::new(), None),
        _ => return None,
    })
}

impl Queue {
    pub(crate) fn refill(&mut self, events: Vec<Event>, messages: Vec<Message>) {
        let logged = messages
            .iter()
            .map(|message| (QUOIN_EVENT_LOG, String::new(), None, Some(message.to_string()), Value::Null));
        self.waiting.clear();
        self.waiting.extend(events.into_iter().filter_map(flatten).chain(logged));
    }

    fn next(&mut self) -> Option<&QuoinEvent> {
        let (kind, name, item, text, value) = self.waiting.pop_front()?;
        let strings =
            [&name, text.as_deref().or(value.as_str()).unwrap_or_default(), &value.to_string()].map(c_string);
        let (number, item) =
            (value.as_f64().unwrap_or(f64::from(value == true)), item.map_or(-1, |item| item as i64));
        let [name, text, value] = strings.each_ref().map(|string| string.as_ptr());
        Some(&self.current.insert((QuoinEvent { kind, name, item, text, value, number }, strings)).0)
    }
}

/// The next event of the last update, or NULL after the last. It lasts until this is called again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_next_event(ui: *mut QuoinUi) -> *const QuoinEvent {
    unsafe { with(ui, |own| Ok(own.events.next().map(std::ptr::from_ref))) }.flatten().unwrap_or_default()
}
