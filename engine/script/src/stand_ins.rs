//! A file of Lua that answers for the game, while a tool plays a screen.

use mlua::{Function, Lua, Table, Value as LuaValue};
use quoin_formats::internal::STAND_INS;

use crate::{chunks, values::to_json, world::with_world};

/// The key under which a Lua's registry has the functions that the file defined.
const FUNCTIONS: &str = "stand-ins";

/// Runs the file with the globals that an element's script is about to have.
pub(crate) fn run(lua: &Lua, globals: &Table) -> mlua::Result<()> {
    let send = |lua: &Lua, (event, value): (String, LuaValue)| {
        let value = to_json(lua, &value)?;
        crate::meter::Meter::of(lua).charge(1000)?;
        with_world(lua, |world| {
            world.inbox.push((event, value));
            Ok(())
        })
    };
    lua.globals().get::<Table>("game")?.set("send", lua.create_function(send)?)?;
    let outcome = chunks::include(lua, (globals.clone(), STAND_INS.to_owned(), None));
    // The script may go on to define functions of the same names, as for its actions.
    let functions = globals.pairs::<LuaValue, LuaValue>().flatten().filter(|(_, value)| value.is_function());
    lua.set_named_registry_value(FUNCTIONS, lua.create_table_from(functions)?)?;
    outcome.map(drop)
}

/// The stand-in for a function of the game.
pub(crate) fn function(lua: &Lua, name: &str) -> Option<Function> {
    lua.named_registry_value::<Option<Table>>(FUNCTIONS).ok()??.raw_get(name).ok()
}
