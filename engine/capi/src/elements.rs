//! Handles for elements: properties, rows, scrolling, points in the world and effects.

use std::ffi::c_char;

use quoin_ui::{
    ElementId, Error, ScrollPosition, Ui,
    internal::{match_rows, seen_property},
};

use crate::{
    QuoinUi,
    calls::{QuoinRect, json, write_rect},
    guard::{Outcome, answer, array, text, with, write},
};

/// An element of an open screen. A row's handle stays with its item, wherever that moves in its list.
pub type QuoinElement = u64;

/// Pixels from the target's top left corner.
#[repr(C)]
pub struct QuoinPoint {
    pub x: f32,
    pub y: f32,
}

/// How far a list or a scroll area is scrolled, in the lengths of the design.
#[repr(C)]
pub struct QuoinScroll {
    pub x: f64,
    pub y: f64,
    /// The greatest offsets.
    pub range_x: f64,
    pub range_y: f64,
    /// The index of the first item in view, or -1.
    pub first_item: i64,
}

pub(crate) fn index_or_none(index: Option<usize>) -> i64 {
    index.map_or(-1, |index| index as i64)
}

/// Fails if the element has gone.
pub(crate) unsafe fn on_element<T>(
    ui: *mut QuoinUi,
    element: QuoinElement,
    work: impl FnOnce(&mut Ui, ElementId) -> Outcome<T>,
) -> Option<T> {
    let element = ElementId::from_bits(element);
    let checked = |own: &mut QuoinUi| {
        own.ui.element(element)?;
        work(&mut own.ui, element)
    };
    unsafe { with(ui, checked) }
}

/// The element with a name, on the top screen that has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_find(ui: *mut QuoinUi, name: *const c_char) -> QuoinElement {
    unsafe { with(ui, |own| Ok(own.ui.find(text(name)?)?.to_bits())) }.unwrap_or(0)
}

/// The same inside one element, such as a row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_find_in(
    ui: *mut QuoinUi,
    top: QuoinElement,
    name: *const c_char,
) -> QuoinElement {
    unsafe { on_element(ui, top, |ui, top| Ok(ui.find_in(top, text(name)?)?.to_bits())) }.unwrap_or(0)
}

/// Whether the element is still there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_exists(ui: *mut QuoinUi, element: QuoinElement) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.element(ElementId::from_bits(element)).is_ok())) }.unwrap_or(false)
}

/// Sets a property such as "layout.gap" to some JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_set(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    value: *const c_char,
) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.set(element, text(property)?, json(value)?)?)) }
        .is_some()
}

/// A property's present value, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_get(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
) -> *const c_char {
    unsafe {
        answer(ui, |own| {
            Ok(seen_property(&own.ui, ElementId::from_bits(element), text(property)?)?.to_string())
        })
    }
}

/// Shows or hides it, with any entrance or exit that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_show(
    ui: *mut QuoinUi,
    element: QuoinElement,
    is_visible: bool,
) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.set_visible(element, is_visible)?)) }.is_some()
}

/// Where it lay at the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_bounds(
    ui: *mut QuoinUi,
    element: QuoinElement,
    out: *mut QuoinRect,
) -> bool {
    unsafe {
        on_element(ui, element, |ui, element| {
            write_rect(out, ui.placed(element).ok_or(Error::Gone)?.bounds())
        })
    }
    .is_some()
}

/// Starts an animation that it, or an element around it, holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_play(
    ui: *mut QuoinUi,
    element: QuoinElement,
    animation: *const c_char,
) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.play(element, text(animation)?)?)) }.is_some()
}

/// Gives the focus to it, or to the first control inside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_focus(ui: *mut QuoinUi, element: QuoinElement) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.set_focus(element)?)) }.is_some()
}

/// Presses a control, as a click would.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_click(ui: *mut QuoinUi, element: QuoinElement) -> bool {
    let click = |ui: &mut Ui, element| {
        ui.activate(element);
        Ok(())
    };
    unsafe { on_element(ui, element, click) }.is_some()
}

/// The present index of the item whose row it lies in, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_item(ui: *mut QuoinUi, element: QuoinElement) -> i64 {
    let item = |ui: &mut Ui, element| {
        match_rows(ui);
        Ok(ui.item(element))
    };
    index_or_none(unsafe { on_element(ui, element, item) }.flatten())
}

/// The row of an item, in the element whose "items" is bound. A list keeps only the rows in view past the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_row(ui: *mut QuoinUi, list: QuoinElement, index: usize) -> QuoinElement {
    unsafe { on_element(ui, list, |ui, list| Ok(ui.row(list, index)?.to_bits())) }.unwrap_or(0)
}

/// How far a list or a scroll area was scrolled at the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_scroll(
    ui: *mut QuoinUi,
    scroller: QuoinElement,
    out: *mut QuoinScroll,
) -> bool {
    let read = |ui: &mut Ui, scroller| {
        let ScrollPosition { offset: [x, y], range: [range_x, range_y], first_item, .. } =
            ui.scroll_position(scroller).ok_or("it is no list or scroll area, or has had no update")?;
        unsafe { write(out, QuoinScroll { x, y, range_x, range_y, first_item: index_or_none(first_item) }) }
    };
    unsafe { on_element(ui, scroller, read) }.is_some()
}

/// Scrolls to an offset at once, as far as it goes. INFINITY is the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_scroll(ui: *mut QuoinUi, scroller: QuoinElement, x: f64, y: f64) -> bool {
    unsafe { on_element(ui, scroller, |ui, scroller| Ok(ui.set_scroll(scroller, [x, y])?)) }.is_some()
}

/// Scrolls no further than it takes to show an item's row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_show_item(ui: *mut QuoinUi, list: QuoinElement, index: usize) -> bool {
    unsafe { on_element(ui, list, |ui, list| Ok(ui.show_item(list, index)?)) }.is_some()
}

/// Has each of `count` elements sit on its point, as its "follow" says. A point that is NAN takes its element out of
/// sight. With NULL for the points, they go back to where layout puts them. It stops at the first that has gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_points(
    ui: *mut QuoinUi,
    elements: *const QuoinElement,
    points: *const QuoinPoint,
    count: usize,
) -> bool {
    let set = |own: &mut QuoinUi| {
        let points = unsafe { array(points.cast::<[f32; 2]>(), count) }.unwrap_or_default();
        for (index, element) in unsafe { array(elements, count) }?.iter().enumerate() {
            own.ui.set_point(ElementId::from_bits(*element), points.get(index).copied())?;
        }
        Ok(())
    };
    unsafe { with(ui, set) }.is_some()
}

/// The same for the rows of an element whose "items" is bound. `count` is the list's length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_row_points(
    ui: *mut QuoinUi,
    list: QuoinElement,
    points: *const QuoinPoint,
    count: usize,
) -> bool {
    unsafe { on_element(ui, list, |ui, list| Ok(ui.set_row_points(list, array(points.cast(), count)?)?)) }
        .is_some()
}

/// Whether a text in it has letters still to appear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_is_typing(ui: *mut QuoinUi, element: QuoinElement) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.is_typing(element))) }.unwrap_or(false)
}

/// Shows the rest of each such text, and returns whether there was any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_skip_typing(ui: *mut QuoinUi, element: QuoinElement) -> bool {
    unsafe { on_element(ui, element, |ui, element| Ok(ui.skip_typing(element))) }.unwrap_or(false)
}

/// Has an emitter of particles give off its burst.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_burst(ui: *mut QuoinUi, emitter: QuoinElement) -> bool {
    unsafe { on_element(ui, emitter, |ui, emitter| Ok(ui.burst(emitter)?)) }.is_some()
}
