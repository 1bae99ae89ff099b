//! Setting and reading the data and elements' properties by type, with no JSON.

use std::ffi::c_char;

use quoin_ui::{
    ElementId, Error, Ui, Value,
    formats::{Color, Transform, internal::whole_number, make},
    internal::seen_property,
};

use crate::{
    QuoinUi,
    calls::data_at,
    elements::{QuoinElement, on_element},
    guard::{Outcome, answer, text, with, write},
    paths::{QuoinPath, at_path},
};

fn typed<'a, T>(
    place: &str,
    value: &'a Value,
    kind: &str,
    read: impl FnOnce(&'a Value) -> Option<T>,
) -> Outcome<T> {
    Ok(read(value).ok_or_else(|| format!("{place:?} is {value}, which is not {kind}"))?)
}

fn number_in(place: &str, value: &Value) -> Outcome<f64> {
    typed(place, value, "a number", Value::as_f64)
}

fn bool_in(place: &str, value: &Value) -> Outcome<bool> {
    typed(place, value, "true or false", Value::as_bool)
}

fn text_in(place: &str, value: &Value) -> Outcome<String> {
    typed(place, value, "a text", Value::as_str).map(str::to_owned)
}

/// Sets the data at a path to true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_bool(ui: *mut QuoinUi, path: *const c_char, value: bool) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.set_data(text(path)?, value)?)) }.is_some()
}

/// The same by a path's handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_set_bool(ui: *mut QuoinUi, path: QuoinPath, value: bool) -> bool {
    unsafe { at_path(ui, path, |ui, path| Ok(ui.set_data(path, value)?)) }.is_some()
}

/// Reads the number at a path. This and the other typed getters fail on a value of another type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_get_number(ui: *mut QuoinUi, path: QuoinPath, out: *mut f64) -> bool {
    unsafe { at_path(ui, path, |ui, path| write(out, number_in(path, data_at(ui, path)?)?)) }.is_some()
}

/// The same for true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_get_bool(ui: *mut QuoinUi, path: QuoinPath, out: *mut bool) -> bool {
    unsafe { at_path(ui, path, |ui, path| write(out, bool_in(path, data_at(ui, path)?)?)) }.is_some()
}

/// The text at a path, with no quotes or escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_path_get_text(ui: *mut QuoinUi, path: QuoinPath) -> *const c_char {
    let read = |own: &mut QuoinUi| {
        let path = own.paths.get(path)?;
        text_in(path, data_at(&own.ui, path)?)
    };
    unsafe { answer(ui, read) }
}

/// A widget's "value" goes to the data that it is bound to, where any other property loses its binding.
unsafe fn set_property(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    value: impl FnOnce() -> Outcome<Value>,
) -> bool {
    let set = |ui: &mut Ui, element| match (unsafe { text(property) }?, value()?) {
        ("value", value) => Ok(ui.set_value(element, value)?),
        ("text", Value::String(text)) => Ok(ui.set_text(element, text)?),
        (property, value) => Ok(ui.set(element, property, value)?),
    };
    unsafe { on_element(ui, element, set) }.is_some()
}

unsafe fn get_property<T>(
    ui: &Ui,
    element: QuoinElement,
    property: *const c_char,
    read: fn(&str, &Value) -> Outcome<T>,
) -> Outcome<T> {
    let property = unsafe { text(property) }?;
    read(property, &seen_property(ui, ElementId::from_bits(element), property)?)
}

/// Sets a property such as "opacity" to a number. Setting a widget's "value" also sets the data that it is bound to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_set_number(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    value: f64,
) -> bool {
    let number = || match whole_number(value) {
        Some(whole) => Ok(whole.into()),
        None if value.is_finite() => Ok(value.into()),
        None => Err(format!("{value} is not a finite number").into()),
    };
    unsafe { set_property(ui, element, property, number) }
}

/// The same for true or false, as for "disabled".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_set_bool(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    value: bool,
) -> bool {
    unsafe { set_property(ui, element, property, || Ok(value.into())) }
}

/// The same for a text, as for "text" or "image". It needs no quotes or escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_set_text(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    value: *const c_char,
) -> bool {
    unsafe { set_property(ui, element, property, || Ok(text(value)?.into())) }
}

/// The same for a colour, as for "fill", written 0xRRGGBBAA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_set_color(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    rgba: u32,
) -> bool {
    unsafe { set_property(ui, element, property, || Ok(format!("#{rgba:08x}").into())) }
}

/// Moves, scales and turns an element, in the lengths of the design and in degrees. That causes no layout.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_set_transform(
    ui: *mut QuoinUi,
    element: QuoinElement,
    x: f32,
    y: f32,
    scale: f32,
    degrees: f32,
) -> bool {
    let element = ElementId::from_bits(element);
    let set = |own: &mut QuoinUi| {
        let scale = (scale != 1.0).then_some([scale; 2]);
        let old = quoin_ui::internal::transform_of(&own.ui, element)?;
        Ok(own
            .ui
            .set_transform(element, make!(Transform { translate: [x, y], scale, rotate: degrees, ..old }))?)
    };
    unsafe { with(ui, set) }.is_some()
}

/// Reads a property that is a number now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_get_number(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    out: *mut f64,
) -> bool {
    unsafe { with(ui, |own| write(out, get_property(&own.ui, element, property, number_in)?)) }.is_some()
}

/// The same for true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_get_bool(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    out: *mut bool,
) -> bool {
    unsafe { with(ui, |own| write(out, get_property(&own.ui, element, property, bool_in)?)) }.is_some()
}

/// The same for a colour, as 0xRRGGBBAA.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_get_color(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
    out: *mut u32,
) -> bool {
    let color_in = |place: &str, value: &Value| {
        typed(place, value, "a colour", |value| value.as_str()?.parse::<Color>().ok())
            .map(|color| u32::from_be_bytes(color.0))
    };
    unsafe { with(ui, |own| write(out, get_property(&own.ui, element, property, color_in)?)) }.is_some()
}

/// The same for a text, such as a field's "value".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_get_text(
    ui: *mut QuoinUi,
    element: QuoinElement,
    property: *const c_char,
) -> *const c_char {
    unsafe { answer(ui, |own| get_property(&own.ui, element, property, text_in)) }
}

/// What an element said at the last update, in the present locale and with its placeholders filled in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_shown_text(ui: *mut QuoinUi, element: QuoinElement) -> *const c_char {
    let read = |own: &mut QuoinUi| {
        Ok(own
            .ui
            .placed(ElementId::from_bits(element))
            .ok_or(Error::Gone)?
            .text
            .unwrap_or_default()
            .to_owned())
    };
    unsafe { answer(ui, read) }
}
