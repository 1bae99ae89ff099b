//! A Lua with nothing that reaches out, and nothing that can run for long where no hook interrupts it.

use mlua::{Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, Value};

use crate::{
    chunks::{CHUNK, Chunks},
    meter::Meter,
    pattern,
    script::is_for_memory,
    world::raise,
};

/// The most steps that one call into Lua's own library may come to.
const STEPS: f64 = 1e9;
const METATABLES: &str = "metatables";
const ITEMS: i64 = 1 << 24;

type Check = fn(&MultiValue) -> Result<(), &'static str>;

/// There are no coroutines, since what closes a stopped one runs without hooks.
pub(crate) fn new() -> mlua::Result<Lua> {
    let lua =
        Lua::new_with(StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8, LuaOptions::default())?;
    let globals = lua.globals();
    let (string, table): (Table, Table) = (globals.get("string")?, globals.get("table")?);
    ["dofile", "loadfile", "load", "warn"].into_iter().try_for_each(|name| globals.raw_remove(name))?;
    string.raw_remove("dump")?;
    watch_metatables(&lua)?;
    guard(&lua, &globals, &["setmetatable"], finalizer)?;
    guard(&lua, &string, &["rep"], repetition)?;
    pattern::install(&lua, &string)?;
    guard(&lua, &table, &["insert", "remove", "sort"], length)?;
    guard(&lua, &table, &["move"], range)?;

    let pcall: Function = globals.get("pcall")?;
    let protected = move |lua: &Lua, arguments: MultiValue| {
        let mut results: MultiValue = pcall.call(arguments)?;
        let has_no_memory = match (results.front(), results.get(1)) {
            (Some(Value::Boolean(false)), Some(Value::String(text))) => *text == "not enough memory",
            (Some(Value::Boolean(false)), Some(Value::Error(error))) => is_for_memory(error),
            _ => false,
        };
        let meter = Meter::of(lua);
        if has_no_memory {
            meter.stop_for_memory();
        }
        meter.charge(0)?;
        // An error from Rust is caught as a text, as Lua's own are.
        if let Some(Value::Error(error)) = results.get(1) {
            results[1] = Value::String(lua.create_string(Chunks::of(lua).located(error).cause)?);
        }
        Ok(results)
    };
    globals.set("pcall", lua.create_function(protected.clone())?)?;
    // Lua's own runs the handler inside the hook that raised the error.
    let xpcall = move |lua: &Lua, (function, handler, mut arguments): (Value, Function, MultiValue)| {
        arguments.push_front(function);
        let mut results = protected(lua, arguments)?;
        match results.front() {
            Some(Value::Boolean(false)) => {
                (false, handler.call::<Value>(results.remove(1))?).into_lua_multi(lua)
            }
            _ => Ok(results),
        }
    };
    globals.set("xpcall", lua.create_function(xpcall)?)?;
    Ok(lua)
}

/// Keeps a weak set of every metatable that a script can change.
fn watch_metatables(lua: &Lua) -> mlua::Result<()> {
    let (all, original): (_, Function) = (lua.create_table()?, lua.globals().get("setmetatable")?);
    all.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
    lua.set_named_registry_value(METATABLES, &all)?;
    lua.type_metatable::<mlua::LuaString>().map_or(Ok(()), |strings| strings.set("__metatable", false))?;
    let set = move |_: &Lua, (table, metatable): (Value, Option<Table>)| {
        metatable.iter().try_for_each(|metatable| all.raw_set(metatable, true))?;
        original.call::<Value>((table, metatable))
    };
    lua.globals().set("setmetatable", lua.create_function(set)?)
}

/// When a hook fails, mlua clears the stack from inside it. That closes variables while no hook can run, so each
/// `__close` is first replaced by a function that does nothing of note.
pub(crate) fn disarm(lua: &Lua) -> mlua::Result<()> {
    lua.set_memory_limit(0)?;
    let harmless = lua.create_function(|_, ()| Ok(()))?;
    lua.named_registry_value::<Table>(METATABLES)?
        .for_each(|metatable: Table, _: bool| metatable.raw_set("__close", &harmless))
}

fn guard(lua: &Lua, library: &Table, names: &[&str], check: Check) -> mlua::Result<()> {
    for &name in names {
        let (original, label): (Function, _) = (library.get(name)?, name.to_owned());
        let guarded = move |lua: &Lua, arguments: MultiValue| {
            check(&arguments).map_err(|cause| raise(lua, format!("{label}: {cause}")))?;
            original.call::<MultiValue>(arguments).map_err(|error| match error {
                mlua::Error::RuntimeError(cause) if !cause.starts_with(CHUNK) => raise(lua, cause),
                other => other,
            })
        };
        library.set(name, lua.create_function(guarded)?)?;
    }
    Ok(())
}

/// Lua takes a string wherever it wants a number.
fn number(arguments: &MultiValue, index: usize) -> f64 {
    match arguments.get(index) {
        Some(Value::Integer(number)) => *number as f64,
        Some(Value::Number(number)) => *number,
        Some(Value::String(text)) => text.to_string_lossy().trim().parse().unwrap_or(f64::INFINITY),
        _ => 0.0,
    }
}

fn finalizer(arguments: &MultiValue) -> Result<(), &'static str> {
    let has_one = arguments
        .get(1)
        .and_then(Value::as_table)
        .is_some_and(|table| table.raw_get::<Value>("__gc").is_ok_and(|gc| !gc.is_nil()));
    if has_one { Err("__gc is not allowed") } else { Ok(()) }
}

fn repetition(arguments: &MultiValue) -> Result<(), &'static str> {
    if number(arguments, 1) > STEPS { Err("too many repeats") } else { Ok(()) }
}

fn range(arguments: &MultiValue) -> Result<(), &'static str> {
    let [first, last] = [1, 2].map(|index| number(arguments, index));
    if first.abs().max(last.abs()) > ITEMS as f64 { Err("too many items") } else { Ok(()) }
}

fn length(arguments: &MultiValue) -> Result<(), &'static str> {
    match arguments.front().and_then(Value::as_table) {
        Some(table) if table.raw_len() as i64 > ITEMS => Err("too many items"),
        Some(table)
            if table
                .metatable()
                .is_some_and(|meta| meta.raw_get::<Value>("__len").is_ok_and(|len| !len.is_nil())) =>
        {
            Err("a table with __len is not allowed")
        }
        _ => Ok(()),
    }
}
