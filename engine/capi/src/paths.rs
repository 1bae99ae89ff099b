//! Handles for paths into the data: setting many values in one call, and changing one item of a list.

use std::{collections::HashMap, ffi::c_char, fmt::Write};

use quoin_ui::{Ui, Value};

use crate::{
    QuoinUi,
    calls::{json, set_number},
    guard::{Outcome, array, text, with},
};

/// A path into the data.
pub type QuoinPath = u32;

#[derive(Default)]
pub(crate) struct Paths {
    /// A handle is an index into this, plus one.
    spelled: Vec<String>,
    handles: HashMap<String, QuoinPath>,
}

impl Paths {
    fn handle(&mut self, path: &str) -> QuoinPath {
        *self.handles.entry(path.to_owned()).or_insert_with(|| {
            self.spelled.push(path.to_owned());
            self.spelled.len() as QuoinPath
        })
    }

    pub(crate) fn get(&self, path: QuoinPath) -> Outcome<&str> {
        let spelled = path.checked_sub(1).and_then(|index| self.spelled.get(index as usize));
        Ok(spelled.ok_or_else(|| format!("{path} is no path of this UI"))?)
    }
}

pub(crate) unsafe fn at_path<T>(
    ui: *mut QuoinUi,
    path: QuoinPath,
    work: impl FnOnce(&mut Ui, &str) -> Outcome<T>,
) -> Option<T> {
    unsafe { with(ui, |own| work(&mut own.ui, own.paths.get(path)?)) }
}

fn length(ui: &Ui, list: &str) -> Outcome<usize> {
    Ok(ui
        .data(list)
        .and_then(Value::as_array)
        .ok_or_else(|| format!("the data has no list at {list:?}"))?
        .len())
}

/// The handle for a path such as "party.2.health", which is the same each time. The data need have nothing there yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path(ui: *mut QuoinUi, path: *const c_char) -> QuoinPath {
    unsafe { with(ui, |own| Ok(own.paths.handle(text(path)?))) }.unwrap_or(0)
}

/// Sets the data at a path to some JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_set(ui: *mut QuoinUi, path: QuoinPath, value: *const c_char) -> bool {
    unsafe { at_path(ui, path, |ui, path| Ok(ui.set_data(path, json(value)?)?)) }.is_some()
}

/// The same for a number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_set_number(ui: *mut QuoinUi, path: QuoinPath, value: f64) -> bool {
    unsafe { at_path(ui, path, |ui, path| set_number(ui, path, value)) }.is_some()
}

/// The same for a text, which needs no quotes or escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_set_text(
    ui: *mut QuoinUi,
    path: QuoinPath,
    value: *const c_char,
) -> bool {
    unsafe { at_path(ui, path, |ui, path| Ok(ui.set_data(path, text(value)?)?)) }.is_some()
}

/// Sets each of `count` paths to its number. It stops at the first that fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_numbers(
    ui: *mut QuoinUi,
    paths: *const QuoinPath,
    values: *const f64,
    count: usize,
) -> bool {
    let set = |own: &mut QuoinUi| {
        let mut pairs = unsafe { array(paths, count)?.iter().zip(array(values, count)?) };
        pairs.try_for_each(|(path, value)| set_number(&mut own.ui, own.paths.get(*path)?, *value))
    };
    unsafe { with(ui, set) }.is_some()
}

/// Sets one field, such as "health", in each item of a list. `count` is the list's length. It stops at the first that fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_list_set_numbers(
    ui: *mut QuoinUi,
    list: QuoinPath,
    field: *const c_char,
    values: *const f64,
    count: usize,
) -> bool {
    let set = |ui: &mut Ui, list: &str| {
        let (field, values) = unsafe { (text(field)?, array(values, count)?) };
        let items = length(ui, list)?;
        if items != count {
            return Err(format!("{list:?} has {items} items, and there are {count} numbers").into());
        }
        let mut path = String::new();
        values.iter().enumerate().try_for_each(|(index, value)| {
            path.clear();
            write!(path, "{list}.{index}.{field}")?;
            set_number(ui, &path, *value)
        })
    };
    unsafe { at_path(ui, list, set) }.is_some()
}

/// The number of items in a list, or -1 if the data has no list there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_list_length(ui: *mut QuoinUi, list: QuoinPath) -> i64 {
    unsafe { at_path(ui, list, |ui, list| length(ui, list)) }.map_or(-1, |length| length as i64)
}

/// Puts an item, given as JSON, before the one at `index`. With the list's length, that is at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_list_insert(
    ui: *mut QuoinUi,
    list: QuoinPath,
    index: usize,
    item: *const c_char,
) -> bool {
    unsafe { at_path(ui, list, |ui, list| Ok(ui.insert_item(list, index, json(item)?)?)) }.is_some()
}

/// Adds an item at the end. Where the data has nothing, that starts a list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_list_push(ui: *mut QuoinUi, list: QuoinPath, item: *const c_char) -> bool {
    unsafe { at_path(ui, list, |ui, list| Ok(ui.push_item(list, json(item)?)?)) }.is_some()
}

/// Takes one item out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_list_remove(ui: *mut QuoinUi, list: QuoinPath, index: usize) -> bool {
    unsafe { at_path(ui, list, |ui, list| Ok(ui.remove_item(list, index)?)) }.is_some()
}

/// Moves one item, so that its index is `to` afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_list_move(ui: *mut QuoinUi, list: QuoinPath, from: usize, to: usize) -> bool {
    unsafe { at_path(ui, list, |ui, list| Ok(ui.move_item(list, from, to)?)) }.is_some()
}
