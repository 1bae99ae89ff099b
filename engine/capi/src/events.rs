//! What the game hears.

use std::{
    collections::VecDeque,
    ffi::{CString, c_char},
};

use quoin_ui::{Event, EventSource, Value, json};

use crate::{
    QuoinUi,
    elements::{QuoinElement, index_or_none},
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
/// An action or a script opened the screen `name`.
pub const QUOIN_EVENT_OPENED: u32 = 7;
/// An action, a script or Back closed the screen `name`.
pub const QUOIN_EVENT_CLOSED: u32 = 8;
/// The animation `name` of the element `text` has reached its end.
pub const QUOIN_EVENT_ANIMATION_ENDED: u32 = 9;
/// An action calls the function `text`, which no script defines.
pub const QUOIN_EVENT_CALL: u32 = 10;
/// `text` should go to the clipboard.
pub const QUOIN_EVENT_COPY: u32 = 11;
/// A finger or a gamepad pressed a field that holds `text`. Show the platform's keyboard. `value` is an object with
/// "password", "number" and "multiline".
pub const QUOIN_EVENT_KEYBOARD_WANTED: u32 = 12;
/// A script printed `text`, or failed with it.
pub const QUOIN_EVENT_LOG: u32 = 13;
/// The element was dropped on `target`, or on nothing. `value` is an object with the data's paths "from" and "to", and
/// "over_ui", which is false over the game's world.
pub const QUOIN_EVENT_DROPPED: u32 = 14;
/// The element asks for the sound `text`. quoin_sound has its file, if any.
pub const QUOIN_EVENT_SOUND: u32 = 15;

/// The screen, the element and the item that an event names. All of it is empty, 0 or -1 if it names none.
#[repr(C)]
pub struct QuoinSource {
    pub screen: *const c_char,
    pub element: QuoinElement,
    pub id: *const c_char,
    pub name: *const c_char,
    /// In a row: the list's path in the data, the item's index as of the update, and the item's key as JSON.
    pub list: *const c_char,
    pub item: i64,
    pub key: *const c_char,
}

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
    /// Where it comes from.
    pub source: QuoinSource,
    /// What a drop was on.
    pub target: QuoinSource,
    /// For a call, what happened, such as "click".
    pub trigger: *const c_char,
}

/// An event before its strings are C's.
#[derive(Default)]
struct Flat {
    kind: u32,
    /// In place of the element's.
    name: Option<String>,
    text: Option<String>,
    value: Value,
    source: Option<EventSource>,
    target: Option<EventSource>,
    trigger: &'static str,
}

#[derive(Default)]
pub(crate) struct Queue {
    waiting: VecDeque<Flat>,
    current: Option<QuoinEvent>,
    /// What that points to.
    strings: Vec<CString>,
}

fn flatten(event: Event) -> Option<Flat> {
    let source = event.source().cloned();
    let of = |kind| Flat { kind, source, ..Flat::default() };
    Some(match event {
        Event::Clicked { .. } => of(QUOIN_EVENT_CLICKED),
        Event::Changed { value, .. } => Flat { value, ..of(QUOIN_EVENT_CHANGED) },
        Event::Focused { .. } => of(QUOIN_EVENT_FOCUSED),
        Event::Call { function, value, trigger, .. } => {
            Flat { text: Some(function), value, trigger: trigger.name(), ..of(QUOIN_EVENT_CALL) }
        }
        Event::Submitted { text, .. } => Flat { value: text.into(), ..of(QUOIN_EVENT_SUBMITTED) },
        Event::Link { target, .. } => Flat { text: Some(target), ..of(QUOIN_EVENT_LINK) },
        Event::Back => of(QUOIN_EVENT_BACK),
        Event::Opened(screen) => Flat { name: Some(screen), ..of(QUOIN_EVENT_OPENED) },
        Event::Closed(screen) => Flat { name: Some(screen), ..of(QUOIN_EVENT_CLOSED) },
        Event::AnimationEnded { name, source, .. } => {
            Flat { name: Some(name), text: Some(source.name), ..of(QUOIN_EVENT_ANIMATION_ENDED) }
        }
        Event::Copy(text) => Flat { text: Some(text), ..of(QUOIN_EVENT_COPY) },
        Event::KeyboardWanted { text, is_password, is_number, is_multiline, .. } => {
            let value = json!({ "password": is_password, "number": is_number, "multiline": is_multiline });
            Flat { text: Some(text), value, ..of(QUOIN_EVENT_KEYBOARD_WANTED) }
        }
        Event::Dropped { target, from, to, is_over_ui, .. } => {
            let value = json!({ "from": from, "to": to, "over_ui": is_over_ui });
            Flat { value, target: target.map(|target| *target), ..of(QUOIN_EVENT_DROPPED) }
        }
        Event::Sound { name, .. } => Flat { text: Some(name), ..of(QUOIN_EVENT_SOUND) },
        _ => return None,
    })
}

impl Queue {
    pub(crate) fn refill(&mut self, events: Vec<Event>, log: Vec<String>) {
        let logged = |line| Flat { kind: QUOIN_EVENT_LOG, text: Some(line), ..Flat::default() };
        self.waiting.clear();
        self.waiting.extend(events.into_iter().filter_map(flatten).chain(log.into_iter().map(logged)));
    }

    fn keep(&mut self, text: &str) -> *const c_char {
        self.strings.push_mut(c_string(text)).as_ptr()
    }

    fn keep_source(&mut self, source: Option<&EventSource>) -> QuoinSource {
        let list = source.and_then(|source| source.list.as_deref());
        QuoinSource {
            screen: self.keep(source.and_then(|source| source.screen.as_deref()).unwrap_or_default()),
            element: source.map_or(0, |source| source.element.to_bits()),
            id: self.keep(source.map_or("", |source| &source.id)),
            name: self.keep(source.map_or("", |source| &source.name)),
            list: self.keep(list.unwrap_or_default()),
            item: index_or_none(source.and_then(|source| source.item)),
            key: self.keep(&list.and(source).map(|source| source.key.to_string()).unwrap_or_default()),
        }
    }

    fn next(&mut self) -> Option<&QuoinEvent> {
        let Flat { kind, name, text, value, source, target, trigger } = self.waiting.pop_front()?;
        self.strings.clear();
        let source = self.keep_source(source.as_ref());
        let event = QuoinEvent {
            kind,
            name: name.map_or(source.name, |name| self.keep(&name)),
            item: source.item,
            text: self.keep(text.as_deref().or(value.as_str()).unwrap_or_default()),
            value: self.keep(&value.to_string()),
            number: value.as_f64().unwrap_or(f64::from(value == true)),
            source,
            target: self.keep_source(target.as_ref()),
            trigger: self.keep(trigger),
        };
        Some(self.current.insert(event))
    }
}

/// The next event of the last update, or NULL after the last. It lasts until this is called again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_next_event(ui: *mut QuoinUi) -> *const QuoinEvent {
    unsafe { with(ui, |own| Ok(own.events.next().map(std::ptr::from_ref))) }.flatten().unwrap_or_default()
}
