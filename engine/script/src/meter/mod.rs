//! Counts what one script spends, and stops it at its limits.

mod clock;
mod ledger;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use mlua::{HookTriggers, Lua, VmState, debug::DebugEvent};
use quoin_formats::internal::limits::{SCRIPT_BYTES, SCRIPT_INSTRUCTIONS};

use self::ledger::Ledger;
pub(crate) use self::ledger::{ELEMENT_BYTES, Holder};
use crate::{
    chunks::Place,
    sandbox,
    world::{calling_place, with_world},
};

const INSTRUCTIONS_PER_HOOK: u32 = 1000;
/// One instruction can take long, as when it joins two huge strings, so time is limited as well.
const LONGEST_FRAME: Duration = Duration::from_secs(2);
/// Reading the clock takes longer than a usual line does.
const LINES_PER_READING: u32 = 16;
/// Each takes a slot of a stack that mlua cannot grow past a million, and is looked at in every frame.
const MOST_CALLBACKS: usize = 100_000;

#[derive(Default)]
pub(crate) struct Meter {
    instructions: Cell<u64>,
    spent: Cell<Duration>,
    /// When the call that is running began.
    started: Cell<Option<Duration>>,
    lines: Cell<u32>,
    /// The bytes that it has put outside Lua, in the data and in elements.
    ledger: RefCell<Ledger>,
    /// Each of its callbacks holds a copy, so this counts them.
    tickets: Rc<()>,
    /// The last line that began. Lua's own error for memory has none.
    line: Cell<Place>,
    /// Where and why it was stopped.
    pub verdict: RefCell<Option<(Place, String)>>,
}

impl Meter {
    /// Once a script is stopped, each line of it raises the error again. So no `pcall` can keep it alive.
    pub(crate) fn attach(lua: &Lua) -> mlua::Result<Rc<Self>> {
        let meter = Rc::<Self>::default();
        lua.set_app_data(meter.clone());
        lua.set_memory_limit(SCRIPT_BYTES)?;
        let own = meter.clone();
        lua.set_global_hook(
            HookTriggers::new().every_line().every_nth_instruction(INSTRUCTIONS_PER_HOOK),
            move |lua, debug| {
                Place::of(debug).into_iter().for_each(|line| own.line.set(line));
                let outcome = own.charge(if debug.event() == DebugEvent::Count {
                    INSTRUCTIONS_PER_HOOK.into()
                } else {
                    0
                });
                outcome.map(|()| VmState::Continue).or_else(|error| sandbox::disarm(lua).and(Err(error)))
            },
        )?;
        Ok(meter)
    }

    pub(crate) fn of(lua: &Lua) -> Rc<Self> {
        lua.app_data_ref::<Rc<Self>>().map(|meter| meter.clone()).unwrap_or_default()
    }

    pub(crate) fn begin_frame(&self) {
        self.instructions.take();
        self.spent.take();
    }

    /// Starts the clock, or stops it.
    pub(crate) fn time(&self, is_running: bool) {
        let started = self.started.replace(is_running.then(clock::now));
        self.spent.set(self.spent.get() + started.map(clock::since).unwrap_or_default());
    }

    pub(crate) fn charge(&self, instructions: u64) -> mlua::Result<()> {
        self.instructions.set(self.instructions.get() + instructions);
        if self.instructions.get() > SCRIPT_INSTRUCTIONS {
            self.stop(format!("it ran more than {SCRIPT_INSTRUCTIONS} instructions in one frame"));
        } else if self.is_due_for_reading(instructions) && self.is_out_of_time() {
            self.stop(format!("it ran for more than {} seconds in one frame", LONGEST_FRAME.as_secs()));
        }
        self.verdict.borrow().as_ref().map_or(Ok(()), |(_, cause)| Err(mlua::Error::runtime(cause)))
    }

    fn is_due_for_reading(&self, instructions: u64) -> bool {
        self.lines.set((self.lines.get() + 1) % LINES_PER_READING);
        instructions > 0 || self.lines.get() == 0
    }

    fn is_out_of_time(&self) -> bool {
        self.started.get().is_some_and(|started| self.spent.get() + clock::since(started) > LONGEST_FRAME)
    }

    /// Notes bytes that the script puts outside Lua, in place of others that are there.
    pub(crate) fn store(&self, lua: &Lua, holder: Holder, added: usize, replaced: usize) -> mlua::Result<()> {
        let is_over = || {
            let ledger = self.ledger.borrow();
            ledger.total() - replaced.min(ledger.at(&holder)) + added + lua.used_memory() > SCRIPT_BYTES
        };
        if is_over() || self.ledger.borrow().is_due() {
            with_world(lua, |world| {
                self.ledger.borrow_mut().audit(&world.ui);
                Ok(())
            })?;
        }
        if is_over() {
            lua.gc_collect()?;
        }
        if is_over() {
            self.line.set(calling_place(lua));
            self.stop_for_memory();
        }
        self.ledger.borrow_mut().add(holder, added);
        self.charge(0)
    }

    /// Charges for one more callback, which counts until what this returns is dropped.
    pub(crate) fn ticket(&self) -> mlua::Result<Rc<()>> {
        if Rc::strong_count(&self.tickets) > MOST_CALLBACKS {
            self.stop(format!("it has more than {MOST_CALLBACKS} handlers and timers"));
        }
        self.charge(1000).map(|()| self.tickets.clone())
    }

    pub(crate) fn stop_for_memory(&self) {
        self.stop(format!("it needs more than {} MiB of memory", SCRIPT_BYTES >> 20));
    }

    fn stop(&self, cause: String) {
        self.verdict.borrow_mut().get_or_insert_with(|| (self.line.get(), cause));
    }
}
