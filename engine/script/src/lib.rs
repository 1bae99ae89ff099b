//! Runs a project's Lua scripts. They reach the UI, its data and what the game registers, and nothing else.
//!
//! ```
//! use quoin_script::Scripts;
//! use quoin_ui::{Ui, formats::{Project, Source}, json};
//!
//! let source = Source::memory([
//!     ("quoin.json", r#"{ "format": 1, "name": "Hello" }"#),
//!     ("screens/title.json", r#"{ "id": "root", "script": "scripts/title.lua" }"#),
//!     ("scripts/title.lua", r#"
//!         data.set("best", game.call("best_score"))
//!         game.on("scored", function(score) data.set("best", math.max(score, data.get("best"))) end)
//!     "#),
//! ]);
//! let mut ui = Ui::from_project(Project::open(&source)?.whole()?);
//! let mut scripts = Scripts::default();
//! scripts.register("best_score", |_| Ok(json!(120)));
//! ui.open("title")?;
//!
//! // In place of `ui.update`, each frame.
//! scripts.update(&mut ui, [1280, 720]);
//! assert_eq!(ui.data("best"), Some(&json!(120)));
//! scripts.send("scored", json!(150));
//! scripts.update(&mut ui, [1280, 720]);
//! assert_eq!(ui.data("best"), Some(&json!(150)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chunks;
mod element;
mod globals;
mod inputs;
#[doc(hidden)]
pub mod internal;
mod meter;
mod pattern;
mod sandbox;
mod script;
mod stand_ins;
mod values;
mod world;

use std::{cell::RefCell, collections::BTreeMap, fmt, rc::Rc};

use quoin_formats::{
    FileError, Project,
    internal::{STAND_INS, is_script},
};
use quoin_ui::{
    ElementId, Event, Ui, Value,
    internal::{is_going_for_good, log_inputs, refresh_event},
    json,
};

use crate::{
    inputs::Inputs,
    script::Script,
    world::{Cue, World},
};

/// Scripts answer events with changes that cause events. What is left after this many rounds waits for the next update.
const ROUNDS: usize = 8;

/// Something that a script said, or that went wrong in it. Each has its file and line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Message {
    /// It called `print`.
    Printed(FileError),
    /// One call ended in an error. The script goes on.
    Failed(FileError),
    /// It passed a limit, and does not run again until all its elements have gone.
    Stopped(FileError),
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Printed(detail) | Self::Failed(detail) | Self::Stopped(detail)) = self;
        detail.fmt(formatter)
    }
}

/// The first mistake of syntax in each of a project's scripts, but for Play's stand-ins. None of them is run.
pub fn check(project: &Project) -> Vec<FileError> {
    let scripts = project.assets.iter().filter(|(path, _)| is_script(path) && *path != STAND_INS);
    scripts.filter_map(|(path, bytes)| script::check(path, bytes).err()).collect()
}

/// The running scripts of one [`Ui`].
#[derive(Default)]
pub struct Scripts {
    /// Each file has a Lua of its own, so that one that is stopped takes no other along.
    scripts: BTreeMap<String, Script>,
    world: Rc<RefCell<World>>,
    inputs: Inputs,
    backlog: Vec<Event>,
}

impl Scripts {
    /// Lets scripts call a function as `game.call(name, ...)`. An error that it returns is raised in the script.
    pub fn register(
        &mut self,
        name: &str,
        function: impl FnMut(&[Value]) -> Result<Value, String> + 'static,
    ) {
        self.world.borrow_mut().functions.insert(name.to_owned(), Box::new(function));
    }

    /// Hands a value to each `game.on(event, ...)` at the next update.
    pub fn send(&mut self, event: &str, value: Value) {
        self.world.borrow_mut().inbox.push((event.to_owned(), value));
    }

    /// Whether a script is waiting for time to pass, or has events left to handle.
    pub fn is_busy(&self) -> bool {
        let world = self.world.borrow();
        let has_timer = world.callbacks.iter().any(|callback| matches!(callback.cue, Cue::Time(_)));
        has_timer || !self.backlog.is_empty() || !world.inbox.is_empty()
    }

    /// What scripts have printed and what has gone wrong since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.world.borrow_mut().messages)
    }

    /// Does what [`Ui::update`] does, and runs the scripts. It returns the events that they leave to the game.
    pub fn update(&mut self, ui: &mut Ui, size: [u32; 2]) -> Vec<Event> {
        let (mut events, mut left) = (std::mem::take(&mut self.backlog), Vec::new());
        events.extend(ui.update(size));
        if events.is_empty() && self.scripts.is_empty() {
            self.world.borrow_mut().inbox.clear();
            return events;
        }
        // Lua's functions outlive any borrow, so they are lent the UI itself.
        std::mem::swap(ui, &mut self.world.borrow_mut().ui);
        self.world.borrow_mut().size = size;
        self.restart_the_changed();
        self.scripts.values().for_each(Script::begin_frame);
        self.deliver_inputs();
        for round in 0..ROUNDS {
            for mut event in events.drain(..) {
                // The handler of an earlier event may have moved its item.
                refresh_event(&mut self.world.borrow_mut().ui, &mut event);
                if !self.handle(&event) {
                    left.push(event);
                }
            }
            self.forget_the_gone();
            if round == 0 {
                self.deliver();
            }
            events = std::mem::take(&mut self.world.borrow_mut().events);
            events.extend(self.world.borrow_mut().ui.update(size));
            if events.is_empty() {
                break;
            }
        }
        self.backlog = events;
        std::mem::swap(ui, &mut self.world.borrow_mut().ui);
        log_inputs(ui, self.world.borrow().callbacks.iter().any(|callback| callback.cue == Cue::Input));
        left.iter_mut().for_each(|event| refresh_event(ui, event));
        left
    }

    /// A script whose file has changed, as by a reload, starts again from its top.
    fn restart_the_changed(&mut self) {
        let mut changed = Vec::new();
        self.scripts.retain(|file, script| {
            script
                .outdated_hosts(&self.world.borrow().ui)
                .map(|hosts| changed.push((file.clone(), hosts)))
                .is_none()
        });
        for (file, hosts) in changed {
            self.forget_the_gone();
            hosts.into_iter().for_each(|host| self.start(&file, host));
        }
    }

    fn start(&mut self, file: &str, host: ElementId) {
        if !self.scripts.contains_key(file) {
            self.scripts.extend(Script::new(file, &self.world).map(|script| (file.to_owned(), script)));
        }
        self.scripts.get_mut(file).into_iter().for_each(|script| script.start(host));
    }

    fn forget_the_gone(&mut self) {
        let World { ui, callbacks, .. } = &mut *self.world.borrow_mut();
        self.scripts.retain(|_, script| script.keep_hosts(ui));
        callbacks.retain(|callback| {
            let is_running =
                self.scripts.values().any(|script| script.has_host(callback.host) && !script.is_stopped());
            // The handlers of an element that is on its way out may still hear of that.
            is_running
                && match callback.cue {
                    Cue::Trigger(element, _) => ui.element(element).is_ok(),
                    Cue::Game(_) | Cue::Time(_) | Cue::Input => !is_going_for_good(ui, callback.host),
                }
        });
    }

    fn deliver_inputs(&mut self) {
        let inputs = self.inputs.take(&mut self.world.borrow_mut().ui);
        for input in inputs {
            self.call_back(&Cue::Input, None, &input);
        }
    }

    /// Calls what waits for the game's events, and for the time.
    fn deliver(&mut self) {
        let inbox = std::mem::take(&mut self.world.borrow_mut().inbox);
        for (event, value) in inbox {
            self.call_back(&Cue::Game(event), None, &value);
        }
        let mut world = self.world.borrow_mut();
        let now = world.ui.seconds();
        let due: Vec<_> = world
            .callbacks
            .extract_if(.., |callback| matches!(callback.cue, Cue::Time(due) if due <= now))
            .collect();
        drop(world);
        due.iter()
            .filter(|timer| !self.is_going(timer.host))
            .for_each(|timer| self.call(timer.host, &timer.function, None, &Value::Null));
    }

    fn is_going(&self, host: ElementId) -> bool {
        is_going_for_good(&self.world.borrow().ui, host)
    }

    /// Returns whether there was anything to call.
    fn call_back(&self, cue: &Cue, element: Option<ElementId>, value: &Value) -> bool {
        let waiting: Vec<_> =
            self.world.borrow().callbacks.iter().filter(|callback| callback.cue == *cue).cloned().collect();
        waiting.iter().for_each(|callback| self.call(callback.host, &callback.function, element, value));
        !waiting.is_empty()
    }

    fn call(&self, host: ElementId, function: &mlua::Function, element: Option<ElementId>, value: &Value) {
        self.scripts
            .values()
            .filter(|script| script.has_host(host))
            .for_each(|script| script.call(host, function, element, value));
    }

    /// Returns whether the event was the scripts' alone.
    fn handle(&mut self, event: &Event) -> bool {
        match event {
            Event::Script { element, file, .. } => {
                if !self.is_going(*element) {
                    self.start(file, *element);
                }
                true
            }
            Event::Call { function, element, item, trigger, value, scripted, source, .. } => {
                let detail = json!({ "trigger": trigger, "value": value, "item": item, "item_key": source.key, "screen": source.screen });
                if function == element::ADDED_HANDLERS {
                    self.call_back(&Cue::Trigger(*element, *trigger), Some(*element), &detail);
                    return true;
                }
                let defined = |host: &ElementId| {
                    Some((*host, self.scripts.values().find_map(|script| script.function(*host, function))?))
                };
                scripted
                    .iter()
                    .find_map(defined)
                    .map(|(host, function)| self.call(host, &function, Some(*element), &detail))
                    .is_some()
            }
            _ => false,
        }
    }
}
