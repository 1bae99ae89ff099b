//! `ui`, `data`, `game`, `print` and `attempt`.

use std::collections::BTreeMap;

use mlua::{Function, Lua, MultiValue, Table, Value as LuaValue, Variadic};
use quoin_formats::{
    Project,
    internal::{nearest_text, no_such},
};
use quoin_ui::{
    Error, Event, Ui, Value,
    internal::{leave_field, note_data_read, push_event, put_data, scale},
};

use crate::{
    Message,
    chunks::Chunks,
    element::Handle,
    meter::{Holder, Meter},
    script::is_for_memory,
    stand_ins,
    values::{to_json, to_lua, weight},
    world::{Cue, calling_place, calling_places, with_world},
};

/// The letters of one `print` that are kept.
const LONGEST_LINE: usize = 2000;

pub(crate) fn install(lua: &Lua) -> mlua::Result<()> {
    let globals = lua.globals();
    globals.set("ui", ui(lua)?)?;
    globals.set("data", data(lua)?)?;
    globals.set("game", game(lua)?)?;
    globals.set("print", lua.create_function(print)?)?;
    globals.set("attempt", lua.create_function(attempt)?)
}

fn tell(lua: &Lua, message: Message) -> mlua::Result<()> {
    with_world(lua, |world| {
        world.tell(message);
        Ok(())
    })
}

fn print(lua: &Lua, values: Variadic<LuaValue>) -> mlua::Result<()> {
    let words: Vec<_> = values.iter().map(LuaValue::to_string).collect::<Result<_, _>>()?;
    let text: String = words.join(" ").chars().take(LONGEST_LINE).collect();
    let chunks = Chunks::of(lua);
    let place = chunks.outside_libraries(calling_places(lua)).unwrap_or_else(|| calling_place(lua));
    tell(lua, Message::Printed(chunks.at(place, text)))
}

/// Reports an error of a call, and returns whether there was none. It does not catch a stop.
fn attempt(lua: &Lua, (function, arguments): (Function, MultiValue)) -> mlua::Result<bool> {
    let Err(error) = function.call::<()>(arguments) else { return Ok(true) };
    let meter = Meter::of(lua);
    if is_for_memory(&error) {
        meter.stop_for_memory();
    }
    meter.charge(1000)?;
    tell(lua, Message::Failed(Chunks::of(lua).located(&error))).map(|()| false)
}

/// Each key's text as the table has it, in the current locale or else the first.
fn strings(lua: &Lua, (): ()) -> mlua::Result<BTreeMap<String, String>> {
    with_world(lua, |world| {
        let Project { strings, manifest, .. } = world.ui.project();
        let text = |key| {
            let first = || nearest_text(strings, key, manifest.locales.first()?);
            nearest_text(strings, key, world.ui.locale()).or_else(first)
        };
        Ok(strings.keys().filter_map(|key| Some((key.to_owned(), text(key)?.to_owned()))).collect())
    })
}

pub(crate) fn wait_for(lua: &Lua, cue: Cue, function: Function) -> mlua::Result<()> {
    let ticket = Meter::of(lua).ticket()?;
    with_world(lua, |world| {
        world.wait_for(cue, function, ticket);
        Ok(())
    })
}

/// It lays the screen out, so a loop of these has to run out of instructions soon.
fn preload(lua: &Lua, screen: String) -> mlua::Result<()> {
    Meter::of(lua).charge(quoin_formats::internal::limits::SCRIPT_INSTRUCTIONS / 50)?;
    with_world(lua, |world| world.ui.preload_gradually(&screen))
}

/// Opens a screen in one of the two ways, and tells the game.
fn open(lua: &Lua, name: String, way: fn(&mut Ui, &str) -> Result<(), Error>) -> mlua::Result<()> {
    with_world(lua, |world| {
        way(&mut world.ui, &name).map(|()| push_event(&mut world.ui, Event::Opened(name)))
    })
}

fn close(lua: &Lua, (): ()) -> mlua::Result<bool> {
    with_world(lua, |world| {
        if let Some(name) = world.ui.screen().map(str::to_owned) {
            push_event(&mut world.ui, Event::Closed(name));
        }
        Ok(world.ui.close())
    })
}

fn leave(lua: &Lua, (): ()) -> mlua::Result<()> {
    with_world(lua, |world| {
        leave_field(&mut world.ui);
        Ok(())
    })
}

fn ui(lua: &Lua) -> mlua::Result<Table> {
    let after = |lua: &Lua, (seconds, function): (f64, Function)| {
        wait_for(
            lua,
            Cue::Time(with_world(lua, |world| Ok(world.ui.seconds()))? + seconds.max(0.0)),
            function,
        )
    };
    lua.create_table_from([
        (
            "find",
            lua.create_function(|lua, name: String| {
                with_world(lua, |world| world.ui.find(&name).map(Handle))
            })?,
        ),
        (
            "focused",
            lua.create_function(|lua, ()| with_world(lua, |world| Ok(world.ui.focused().map(Handle))))?,
        ),
        ("open", lua.create_function(|lua, name: String| open(lua, name, Ui::open))?),
        ("push", lua.create_function(|lua, name: String| open(lua, name, Ui::push))?),
        ("preload", lua.create_function(preload)?),
        ("preloading", lua.create_function(|lua, ()| with_world(lua, |world| Ok(world.ui.is_preloading())))?),
        ("close", lua.create_function(close)?),
        ("seconds", lua.create_function(|lua, ()| with_world(lua, |world| Ok(world.ui.seconds())))?),
        ("strings", lua.create_function(strings)?),
        ("on_input", lua.create_function(|lua, function: Function| wait_for(lua, Cue::Input, function))?),
        (
            "scale",
            lua.create_function(|lua, ()| with_world(lua, |world| Ok(<(f32, f32)>::from(scale(&world.ui)))))?,
        ),
        ("leave_field", lua.create_function(leave)?),
        ("after", lua.create_function(after)?),
    ])
}

fn data(lua: &Lua) -> mlua::Result<Table> {
    let read = |lua: &Lua, path: &str| {
        with_world(lua, |world| {
            Ok(match path {
                "@locale" => world.ui.locale().into(),
                "@theme" => world.ui.theme().into(),
                _ => {
                    note_data_read(&mut world.ui, path);
                    let length =
                        || Some(world.ui.data(path.strip_suffix(".length")?)?.as_array()?.len().into());
                    world.ui.data(path).cloned().or_else(length).unwrap_or_default()
                }
            })
        })
    };
    let set = |lua: &Lua, (path, value): (String, LuaValue)| {
        let value = to_json(lua, &value)?;
        let holder = Holder::Data(path.clone());
        let replaced = with_world(lua, |world| Ok(holder.held(&world.ui)))?;
        Meter::of(lua).store(lua, holder, path.len() + weight(&value), replaced)?;
        with_world(lua, |world| put_data(&mut world.ui, &path, value))
    };
    lua.create_table_from([
        ("get", lua.create_function(move |lua, path: String| to_lua(lua, &read(lua, &path)?))?),
        ("set", lua.create_function(set)?),
        (
            "insert",
            lua.create_function(|lua, (list, index, item): (String, usize, LuaValue)| {
                insert(lua, &list, Some(index), &item)
            })?,
        ),
        (
            "push",
            lua.create_function(|lua, (list, item): (String, LuaValue)| insert(lua, &list, None, &item))?,
        ),
        (
            "remove",
            lua.create_function(|lua, (list, index): (String, usize)| {
                to_lua(lua, &edit_list(lua, &list, |ui| ui.remove_item(&list, index))?)
            })?,
        ),
        (
            "move",
            lua.create_function(|lua, (list, from, to): (String, usize, usize)| {
                edit_list(lua, &list, |ui| ui.move_item(&list, from, to))
            })?,
        ),
    ])
}

fn edit_list<T>(lua: &Lua, list: &str, edit: impl FnOnce(&mut Ui) -> Result<T, Error>) -> mlua::Result<T> {
    // Each list that shows it keeps a note of the edit until the update.
    Meter::of(lua).charge(100)?;
    with_world(lua, |world| {
        note_data_read(&mut world.ui, list);
        edit(&mut world.ui)
    })
}

/// With no index, the item goes to the end.
fn insert(lua: &Lua, list: &str, index: Option<usize>, item: &LuaValue) -> mlua::Result<()> {
    let item = to_json(lua, item)?;
    Meter::of(lua).store(lua, Holder::Data(list.to_owned()), list.len() + weight(&item), 0)?;
    edit_list(lua, list, |ui| match index {
        Some(index) => ui.insert_item(list, index, item),
        None => ui.push_item(list, item),
    })
}

fn game(lua: &Lua) -> mlua::Result<Table> {
    let call = |lua: &Lua, (name, arguments): (String, Variadic<LuaValue>)| {
        if let Some(stand_in) = stand_ins::function(lua, &name) {
            return stand_in.call(arguments);
        }
        let arguments: Vec<Value> =
            arguments.iter().map(|argument| to_json(lua, argument)).collect::<Result<_, _>>()?;
        // The game's time is not the script's.
        let meter = Meter::of(lua);
        meter.time(false);
        let answer = with_world(lua, |world| {
            match (world.functions.get_mut(&name), &mut world.fallback) {
                (Some(function), _) => function(&arguments),
                (None, Some(fallback)) => fallback(&name, &arguments),
                (None, None) => {
                    Err(no_such("function of the game", &name, world.functions.keys().map(String::as_str))
                        .to_string())
                }
            }
            .map_err(Error::Invalid)
        });
        meter.time(true);
        to_lua(lua, &answer?).map(|answer| MultiValue::from_vec(vec![answer]))
    };
    let on = |lua: &Lua, (event, function): (String, Function)| wait_for(lua, Cue::Game(event), function);
    lua.create_table_from([("call", lua.create_function(call)?), ("on", lua.create_function(on)?)])
}
