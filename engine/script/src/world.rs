//! What the scripts of one UI share.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use mlua::{Function, Lua};
use quoin_formats::Trigger;
use quoin_ui::{ElementId, Event, Ui, Value};

use crate::{Message, chunks::Place};

/// Messages that wait to be taken. Later ones are dropped.
const MOST_MESSAGES: usize = 1000;

type Registered = dyn FnMut(&[Value]) -> Result<Value, String>;
type Fallback = dyn FnMut(&str, &[Value]) -> Result<Value, String>;

/// What a callback waits for.
#[derive(Clone, PartialEq)]
pub(crate) enum Cue {
    Trigger(ElementId, Trigger),
    Game(String),
    Time(f64),
    Input,
}

#[derive(Clone)]
pub(crate) struct Callback {
    pub cue: Cue,
    /// The element whose script set it up. It ends when that goes.
    pub host: ElementId,
    pub function: Function,
    /// Counts it against its script's limit.
    _ticket: Rc<()>,
}

#[derive(Default)]
pub(crate) struct World {
    /// The game's during an update, and else an empty one.
    pub ui: Ui,
    /// The size of that update's target.
    pub size: [u32; 2],
    /// What happened while a script had the layout brought up to date.
    pub events: Vec<Event>,
    pub functions: BTreeMap<String, Box<Registered>>,
    pub fallback: Option<Box<Fallback>>,
    /// Whether the project's file of stand-ins answers for the game.
    pub uses_stand_ins: bool,
    pub has_fixed_seed: bool,
    /// What the game has sent, for the next update.
    pub inbox: Vec<(String, Value)>,
    pub callbacks: Vec<Callback>,
    pub messages: Vec<Message>,
    /// The element whose script is running.
    pub host: Option<ElementId>,
}

impl World {
    pub(crate) fn tell(&mut self, message: Message) {
        if self.messages.len() < MOST_MESSAGES || matches!(message, Message::Stopped(_)) {
            self.messages.push(message);
        }
    }

    pub(crate) fn wait_for(&mut self, cue: Cue, function: Function, ticket: Rc<()>) {
        self.callbacks.extend(self.host.map(|host| Callback { cue, host, function, _ticket: ticket }));
    }
}

/// The places in scripts that have led to a call into Rust, innermost first.
pub(crate) fn calling_places(lua: &Lua) -> impl Iterator<Item = Place> {
    (1..).map_while(|level| lua.inspect_stack(level, Place::of)).flatten()
}

pub(crate) fn calling_place(lua: &Lua) -> Place {
    calling_places(lua).next().unwrap_or_default()
}

/// An error that reads as Lua's own do.
pub(crate) fn raise(lua: &Lua, cause: impl std::fmt::Display) -> mlua::Error {
    mlua::Error::runtime(format!("{}: {cause}", calling_place(lua)))
}

/// Does something to the world for a script. No Lua may run meanwhile.
pub(crate) fn with_world<T>(
    lua: &Lua,
    work: impl FnOnce(&mut World) -> Result<T, quoin_ui::Error>,
) -> mlua::Result<T> {
    let world = lua.app_data_ref::<std::rc::Weak<RefCell<World>>>().and_then(|world| world.upgrade());
    let world: Rc<RefCell<World>> = world.ok_or_else(|| raise(lua, "the UI is gone"))?;
    let outcome = work(&mut world.borrow_mut());
    outcome.map_err(|error| raise(lua, error))
}
