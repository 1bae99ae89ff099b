//! Loading, screens, data and elements.

use std::ffi::c_char;

use quoin_ui::{
    Bundle, Ui, Value,
    formats::{
        Sides, Source,
        internal::{limits, whole_number},
    },
};

use crate::{
    QuoinUi,
    guard::{Outcome, act, answer, guarded, text, with, write},
};

/// A rectangle of the target, in pixels from its top left corner.
#[repr(C)]
pub struct QuoinRect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl QuoinUi {
    pub(crate) fn new(ui: Ui) -> Self {
        Self {
            ui,
            scripts: Default::default(),
            events: Default::default(),
            frame: Default::default(),
            #[cfg(not(target_family = "wasm"))]
            simple: Default::default(),
            family: Default::default(),
            stats: Default::default(),
            paths: Default::default(),
            answer: Default::default(),
            is_broken: false,
        }
    }
}

pub(crate) unsafe fn bundle<'a>(bytes: *const u8, size: usize) -> Outcome<&'a [u8]> {
    if bytes.is_null() {
        return Err("the bundle's bytes are NULL".into());
    }
    Ok(unsafe { std::slice::from_raw_parts(bytes, size) })
}

fn loaded(bundle: Bundle) -> Outcome<*mut QuoinUi> {
    Ok(Box::into_raw(Box::new(QuoinUi::new(Ui::new(bundle)?))))
}

pub(crate) unsafe fn json(json: *const c_char) -> Outcome<Value> {
    serde_json::from_str(unsafe { text(json) }?)
        .map_err(|error| format!("the value is not JSON: {error}").into())
}

/// Loads the bytes of a .quoin file, which may be freed afterwards. No screen is open yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_load(bytes: *const u8, size: usize) -> *mut QuoinUi {
    guarded(|| loaded(Bundle::from_bytes(unsafe { bundle(bytes, size) }?)?)).unwrap_or_default()
}

/// Opens a .quoin file. Its pages stay on disk until a screen needs them, so the file stays open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_load_file(path: *const c_char) -> *mut QuoinUi {
    guarded(|| loaded(Bundle::from_file(unsafe { text(path) }?)?)).unwrap_or_default()
}

/// Goes on with a new export, keeping the screens, the data, the focus and scrolling. If it fails, nothing has changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_reload(ui: *mut QuoinUi, bytes: *const u8, size: usize) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.reload_from_bytes(bundle(bytes, size)?)?)) }.is_some()
}

/// The same from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_reload_file(ui: *mut QuoinUi, path: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.reload_from(&Source::open(text(path)?.as_ref())?)?)) }.is_some()
}

/// NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_free(ui: *mut QuoinUi) {
    guarded(|| Ok((!ui.is_null()).then(|| unsafe { Box::from_raw(ui) }.leave_family())));
}

/// Shows a screen in place of all that are open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_open(ui: *mut QuoinUi, screen: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.open(text(screen)?)?)) }.is_some()
}

/// Shows a screen over those that are open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_push(ui: *mut QuoinUi, screen: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.push(text(screen)?)?)) }.is_some()
}

/// Closes the top screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_close(ui: *mut QuoinUi) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.close().then_some(()).ok_or("no screen is open")?)) }.is_some()
}

/// Sets how many pixels at each side lie outside the safe area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_safe_area(
    ui: *mut QuoinUi,
    top: u32,
    right: u32,
    bottom: u32,
    left: u32,
) -> bool {
    unsafe { act(ui, |own| own.ui.set_safe_area(Sides([top, right, bottom, left].map(|side| side as f32)))) }
}

/// Sets the data at a path such as "player.health" to some JSON. The paths "@locale", "@theme", "@scale",
/// "@reduced_motion", "@game_speed", "@device" and "@gamepad" switch those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_data(ui: *mut QuoinUi, path: *const c_char, value: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.set_data(text(path)?, json(value)?)?)) }.is_some()
}

/// The same for a number. One with no fraction counts as that whole number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_number(ui: *mut QuoinUi, path: *const c_char, value: f64) -> bool {
    unsafe { with(ui, |own| set_number(&mut own.ui, text(path)?, value)) }.is_some()
}

pub(crate) fn set_number(ui: &mut Ui, path: &str, value: f64) -> Outcome<()> {
    match whole_number(value) {
        Some(whole) => Ok(ui.set_data(path, whole)?),
        None => Ok(ui.set_data(path, value)?),
    }
}

/// The same for a text, which needs no quotes or escapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_text(ui: *mut QuoinUi, path: *const c_char, value: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.set_data(text(path)?, text(value)?)?)) }.is_some()
}

/// The data at a path, as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_data(ui: *mut QuoinUi, path: *const c_char) -> *const c_char {
    unsafe { answer(ui, |own| Ok(data_at(&own.ui, text(path)?)?.to_string())) }
}

pub(crate) fn data_at<'a>(ui: &'a Ui, path: &str) -> Outcome<&'a Value> {
    Ok(ui.data(path).ok_or_else(|| format!("the data has no {path:?}"))?)
}

/// Sets a property such as "layout.gap", of the element with a name, to some JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_set_property(
    ui: *mut QuoinUi,
    element: *const c_char,
    property: *const c_char,
    value: *const c_char,
) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.set(own.ui.find(text(element)?)?, text(property)?, json(value)?)?)) }
        .is_some()
}

/// Starts an animation that an element, or one around it, holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_play(
    ui: *mut QuoinUi,
    element: *const c_char,
    animation: *const c_char,
) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.play(own.ui.find(text(element)?)?, text(animation)?)?)) }.is_some()
}

/// Gives the focus to a control, or to the first one inside an element.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_focus(ui: *mut QuoinUi, element: *const c_char) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.set_focus(own.ui.find(text(element)?)?)?)) }.is_some()
}

pub(crate) unsafe fn write_rect(
    out: *mut QuoinRect,
    quoin_ui::Rect { origin: [x, y], size: [width, height] }: quoin_ui::Rect,
) -> Outcome<()> {
    unsafe { write(out, QuoinRect { x, y, width, height }) }
}

/// Where an element lay at the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_element_rect(
    ui: *mut QuoinUi,
    element: *const c_char,
    out: *mut QuoinRect,
) -> bool {
    unsafe {
        with(ui, |own| {
            write_rect(
                out,
                own.ui.placed(own.ui.find(text(element)?)?).ok_or("the element is gone")?.bounds(),
            )
        })
    }
    .is_some()
}

/// Where the caret is. It returns false while no field takes text, which is when to turn the input method off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_caret(ui: *mut QuoinUi, out: *mut QuoinRect) -> bool {
    unsafe { with(ui, |own| own.ui.caret().map(|caret| write_rect(out, caret)).transpose()) }
        .flatten()
        .is_some()
}

/// The contents of a sound's WAV or Ogg file, with their size, or NULL if it has none. They last until the UI is reloaded or freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_sound(ui: *mut QuoinUi, name: *const c_char, size: *mut usize) -> *const u8 {
    let find = |own: &mut QuoinUi| {
        let name = unsafe { text(name) }?;
        let (_, bytes) = own.ui.sound_file(name).ok_or_else(|| format!("the sound {name:?} has no file"))?;
        *unsafe { size.as_mut() }.ok_or("the size is NULL")? = bytes.len();
        Ok(bytes.as_ptr())
    };
    unsafe { with(ui, find) }.unwrap_or_default()
}

/// Moves the clock, runs the scripts, and brings the screens up to date for a size in pixels. Events of the update before are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_update(ui: *mut QuoinUi, seconds: f32, width: u32, height: u32) -> bool {
    let update = |own: &mut QuoinUi| {
        if width.max(height) > limits::IMAGE_SIDE {
            return Err(format!(
                "the size is {width} x {height}; the limit is {} a side",
                limits::IMAGE_SIDE
            )
            .into());
        }
        own.ui.advance(seconds);
        let (events, log) = own.scripts.update(&mut own.ui, [width, height]);
        own.events.refill(events, log);
        Ok(())
    };
    unsafe { with(ui, update) }.is_some()
}

/// Whether time would change anything. A game that sleeps until there is input must not while this holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_is_animating(ui: *mut QuoinUi) -> bool {
    unsafe { with(ui, |own| Ok(own.ui.is_animating() || own.scripts.is_busy())) }.unwrap_or(false)
}

/// What is wrong with the open screens, one to a line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quoin_problems(ui: *mut QuoinUi) -> *const c_char {
    unsafe { answer(ui, |own| Ok(own.ui.problems().iter().map(|problem| format!("{problem}\n")).collect())) }
}
