//! Adding, moving and removing elements, and finding one's way among them.

use std::ffi::c_char;

use quoin_ui::{ElementId, Ui, internal::read_element};

use crate::{
    QuoinUi,
    calls::json,
    elements::{QuoinElement, on_element},
    guard::{answer, text, with},
};

fn handle(element: Option<ElementId>) -> QuoinElement {
    element.map_or(0, ElementId::to_bits)
}

/// Adds an element, spelled in JSON as in a screen's file, before a parent's child at `index`, or with SIZE_MAX after
/// the last. It may have children, and be an instance of a component. Each id must be new to the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_add(
    ui: *mut QuoinUi,
    parent: QuoinElement,
    index: usize,
    element: *const c_char,
) -> QuoinElement {
    let add =
        |ui: &mut Ui, parent| Ok(ui.insert(parent, index, read_element(ui, unsafe { json(element) }?)?)?);
    handle(unsafe { on_element(ui, parent, add) })
}

/// Shows a screen that is given as JSON over those that are open, and returns its root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_push_tree(ui: *mut QuoinUi, root: *const c_char) -> QuoinElement {
    handle(unsafe { with(ui, |own| Ok(own.ui.push_tree(read_element(&own.ui, json(root)?)?)?)) })
}

/// Removes an element and all inside it, after any exit that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_remove(ui: *mut QuoinUi, element: QuoinElement) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.remove(element)?)) }.is_some()
}

/// Moves an element to a parent on the same screen, before its child at `index`, or with SIZE_MAX after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_move(
    ui: *mut QuoinUi,
    element: QuoinElement,
    parent: QuoinElement,
    index: usize,
) -> bool {
    unsafe {
        on_element(ui, element, |ui, element| {
            Ok(ui.reparent(element, ElementId::from_bits(parent), index)?)
        })
    }
    .is_some()
}

/// The root of the top screen, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_root(ui: *mut QuoinUi) -> QuoinElement {
    handle(unsafe { with(ui, |own| Ok(own.ui.screens().next_back().map(|(root, _)| root))) }.flatten())
}

/// An element's parent, or 0 for a root.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_parent(ui: *mut QuoinUi, element: QuoinElement) -> QuoinElement {
    handle(unsafe { on_element(ui, element, |ui, element| Ok(ui.parent(element))) }.flatten())
}

/// An element's child, counted from the back, or 0 past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_child(
    ui: *mut QuoinUi,
    element: QuoinElement,
    index: usize,
) -> QuoinElement {
    handle(unsafe { on_element(ui, element, |ui, element| Ok(ui.children(element).nth(index))) }.flatten())
}

/// The name that events and quoin_find know an element by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_name(ui: *mut QuoinUi, element: QuoinElement) -> *const c_char {
    unsafe { answer(ui, |own| Ok(own.ui.element(ElementId::from_bits(element))?.name().to_owned())) }
}

/// What a click on a pixel would reach: a control, or else the element in front that stops the pointer. With 0, the
/// pointer is on the game's own picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_hit_test(ui: *mut QuoinUi, x: f32, y: f32) -> QuoinElement {
    handle(unsafe { with(ui, |own| Ok(own.ui.hit_test([x, y]))) }.flatten())
}

/// The control that has the focus, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_focused(ui: *mut QuoinUi) -> QuoinElement {
    handle(unsafe { with(ui, |own| Ok(own.ui.focused())) }.flatten())
}

/// Stops an animation where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_stop(
    ui: *mut QuoinUi,
    element: QuoinElement,
    animation: *const c_char,
) -> bool {
    let stop = |ui: &mut Ui, element| {
        ui.stop(element, unsafe { text(animation) }?);
        Ok(())
    };
    unsafe { on_element(ui, element, stop) }.is_some()
}
