//! One file, and each element that runs it.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use mlua::{Function, Lua, Table};
use quoin_formats::{
    FileError,
    internal::{STAND_INS, decode_text},
};
use quoin_ui::{ElementId, Ui, Value};

use crate::{
    Message,
    chunks::{self, Chunks},
    element::Handle,
    globals,
    meter::Meter,
    sandbox, stand_ins,
    values::to_lua,
    world::World,
};

pub(crate) struct Script {
    file: String,
    chunks: Rc<Chunks>,
    /// Each element has globals of its own, over the file's shared ones.
    hosts: HashMap<ElementId, Table>,
    /// The same elements, in the order in which they started.
    order: Vec<ElementId>,
    lua: Lua,
    meter: Rc<Meter>,
    world: Rc<RefCell<World>>,
}

pub(crate) fn root_cause(error: &mlua::Error) -> &mlua::Error {
    match error {
        mlua::Error::CallbackError { cause, .. } | mlua::Error::WithContext { cause, .. } => {
            root_cause(cause)
        }
        other => other,
    }
}

pub(crate) fn is_for_memory(error: &mlua::Error) -> bool {
    matches!(root_cause(error), mlua::Error::MemoryError(_))
}

pub(crate) fn check(file: &str, bytes: &[u8]) -> Result<(), FileError> {
    let source = decode_text(file, bytes)?.into_owned();
    sandbox::new()
        .and_then(|lua| chunks::load(&lua, 0, source).into_function().map(drop))
        .map_err(|error| Chunks::new(file).located(&error))
}

impl Script {
    pub(crate) fn new(file: &str, world: &Rc<RefCell<World>>) -> Option<Self> {
        let chunks = Rc::new(Chunks::new(file));
        let make = || {
            let lua = sandbox::new()?;
            lua.set_app_data(Rc::downgrade(world));
            lua.set_app_data(chunks.clone());
            globals::install(&lua)?;
            let meter = Meter::attach(&lua)?;
            Ok(Self {
                file: file.to_owned(),
                chunks: chunks.clone(),
                hosts: HashMap::new(),
                order: Vec::new(),
                lua,
                meter,
                world: world.clone(),
            })
        };
        make().map_err(|error| world.borrow_mut().tell(Message::Stopped(chunks.located(&error)))).ok()
    }

    /// The elements that run it, if the project's files are no longer those that they run.
    pub(crate) fn outdated_hosts(&mut self, ui: &Ui) -> Option<Vec<ElementId>> {
        self.chunks.have_changed(ui.project()).then(|| self.order.clone())
    }

    pub(crate) fn begin_frame(&self) {
        self.meter.begin_frame();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.meter.verdict.borrow().is_some()
    }

    pub(crate) fn has_host(&self, element: ElementId) -> bool {
        self.hosts.contains_key(&element)
    }

    /// Forgets the elements that have gone, and returns whether any is left.
    pub(crate) fn keep_hosts(&mut self, ui: &Ui) -> bool {
        for gone in self.order.extract_if(.., |host| ui.element(*host).is_err()) {
            self.hosts.remove(&gone);
        }
        !self.hosts.is_empty()
    }

    /// A global function that the script has defined for an element.
    pub(crate) fn function(&self, element: ElementId, name: &str) -> Option<Function> {
        self.hosts.get(&element)?.raw_get(name).ok()
    }

    /// Runs the file for an element that has appeared.
    pub(crate) fn start(&mut self, host: ElementId) {
        let source = self.chunks.read(&self.file, self.world.borrow().ui.project());
        let source = match source {
            Ok((_, source)) => source,
            Err(error) => return self.world.borrow_mut().tell(Message::Failed(error)),
        };
        let world = self.world.borrow();
        let has_stand_ins = world.uses_stand_ins && world.ui.project().assets.contains_key(STAND_INS);
        let has_fixed_seed = world.has_fixed_seed;
        drop(world);
        let mut own = None;
        self.run(host, |lua| {
            if has_fixed_seed {
                lua.globals().get::<Table>("math")?.get::<Function>("randomseed")?.call::<()>(1)?;
            }
            let globals = own.insert(lua.create_table_from([("self", Handle(host))])?);
            let sealed = lua.create_table_from([("__index", lua.globals())])?;
            sealed.set("__metatable", false)?;
            globals.set_metatable(Some(sealed))?;
            globals.raw_set("include", lua.create_function(chunks::include)?.bind(globals.clone())?)?;
            if has_stand_ins { stand_ins::run(lua, globals) } else { Ok(()) }
        });
        if let Some(globals) = own {
            self.run(host, |lua| chunks::load(lua, 0, source).set_environment(globals.clone()).exec());
            self.hosts.entry(host).or_insert(globals);
            self.order.push(host);
        }
    }

    /// Calls a function with a value. A trigger's is a table, which gets its element too.
    pub(crate) fn call(
        &self,
        host: ElementId,
        function: &Function,
        element: Option<ElementId>,
        value: &Value,
    ) {
        self.run(host, |lua| {
            let argument = to_lua(lua, value)?;
            element
                .zip(argument.as_table())
                .map_or(Ok(()), |(element, event)| event.set("element", Handle(element)))?;
            function.call(argument)
        });
    }

    fn run(&self, host: ElementId, work: impl FnOnce(&Lua) -> mlua::Result<()>) {
        if self.is_stopped() {
            return;
        }
        self.world.borrow_mut().host = Some(host);
        self.meter.time(true);
        let outcome = work(&self.lua);
        self.meter.time(false);
        if outcome.as_ref().is_err_and(is_for_memory) {
            self.meter.stop_for_memory();
        }
        let stopped = |(place, cause): &(_, String)| self.chunks.at(*place, format!("stopped: {cause}"));
        let verdict = self.meter.verdict.borrow().as_ref().map(stopped).map(Message::Stopped);
        let message = verdict.or_else(|| Some(Message::Failed(self.chunks.located(&outcome.err()?))));
        message.into_iter().for_each(|message| self.world.borrow_mut().tell(message));
    }
}
