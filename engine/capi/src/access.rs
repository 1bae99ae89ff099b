//! What a screen reader is told.

use std::ffi::c_char;

use quoin_ui::{Value, internal::accessible_json};

use crate::{
    QuoinUi,
    guard::{answer, with},
};

/// Each element that a screen reader should present, parents first and in reading order, as a JSON array. An entry has
/// "element" and "parent", which are handles, and "role", "label", "description", "value", "range", "checked",
/// "disabled", "focused", "live" and "bounds".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_accessible(ui: *mut QuoinUi) -> *const c_char {
    let list = |own: &mut QuoinUi| {
        let entries = own.ui.accessible_elements().into_iter().map(|accessible| {
            let mut entry = accessible_json(&own.ui, &accessible);
            entry["element"] = accessible.element.to_bits().into();
            entry["parent"] = accessible.parent.map_or(0, |parent| parent.to_bits()).into();
            entry
        });
        let entries: Value = entries.collect();
        Ok(entries.to_string())
    };
    unsafe { answer(ui, list) }
}

/// A number that changes whenever those may have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_revision(ui: *mut QuoinUi) -> u32 {
    unsafe { with(ui, |own| Ok(own.ui.revision())) }.unwrap_or(0)
}
