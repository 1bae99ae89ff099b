//! What stands between C and the engine: no panic passes, and every failure leaves a message.

use std::{
    cell::{Cell, RefCell},
    error::Error,
    ffi::{CStr, CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use crate::QuoinUi;

pub(crate) type Outcome<T> = Result<T, Box<dyn Error>>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// Why the last call that failed on this thread did. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_error() -> *const c_char {
    LAST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Whether the last call on this thread failed. That tells a failure from a false, a 0 or a NULL that is an answer, as
/// when the UI has not taken an input. quoin_error and this leave it as it is.
#[unsafe(no_mangle)]
pub extern "C" fn quoin_failed() -> bool {
    HAS_FAILED.get()
}

/// C's strings cannot hold a zero.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub(crate) fn guarded<T>(work: impl FnOnce() -> Outcome<T>) -> Option<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause =
            panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(format!("Quoin has a bug: {}", cause.unwrap_or("it panicked")).into())
    });
    HAS_FAILED.set(outcome.is_err());
    outcome.map_err(|error| LAST_ERROR.try_with(|last| last.replace(c_string(&error.to_string())))).ok()
}

/// `ui` is null, or came from `quoin_load` and is in no other use.
pub(crate) unsafe fn with<T>(ui: *mut QuoinUi, work: impl FnOnce(&mut QuoinUi) -> Outcome<T>) -> Option<T> {
    guarded(|| {
        // SAFETY: the caller's promise.
        let ui = unsafe { ui.as_mut() }.ok_or("the UI is NULL")?;
        if std::mem::replace(&mut ui.is_broken, true) {
            return Err("an earlier call broke this UI; free it, and load it again".into());
        }
        let outcome = if ui.is_shared() { ui.with_pool(work) } else { work(ui) };
        ui.is_broken = false;
        outcome
    })
}

/// The same for a function that has nothing to return but whether it worked.
pub(crate) unsafe fn act(ui: *mut QuoinUi, work: impl FnOnce(&mut QuoinUi)) -> bool {
    let done = |own: &mut QuoinUi| {
        work(own);
        Ok(())
    };
    // SAFETY: the caller's promise.
    unsafe { with(ui, done) }.is_some()
}

/// The same for a function that returns a string.
pub(crate) unsafe fn answer(
    ui: *mut QuoinUi,
    work: impl FnOnce(&mut QuoinUi) -> Outcome<String>,
) -> *const c_char {
    let kept = |own: &mut QuoinUi| {
        own.answer = c_string(&work(own)?);
        Ok(own.answer.as_ptr())
    };
    // SAFETY: the caller's promise.
    unsafe { with(ui, kept) }.unwrap_or_default()
}

/// `out` is null or may be written to.
pub(crate) unsafe fn write<T>(out: *mut T, value: T) -> Outcome<()> {
    if out.is_null() {
        return Err("the place for the result is NULL".into());
    }
    // SAFETY: the caller's promise.
    unsafe { out.write(value) };
    Ok(())
}

/// `text` is null or ends in a zero.
pub(crate) unsafe fn text<'a>(text: *const c_char) -> Outcome<&'a str> {
    if text.is_null() {
        return Err("a string is NULL".into());
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_str().map_err(|error| format!("a string is not UTF-8: {error}").into())
}

/// `first` is null or points to `count` items.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if first.is_null() => Err("an array is NULL".into()),
        // SAFETY: the caller's promise.
        _ => Ok(unsafe { std::slice::from_raw_parts(first, count) }),
    }
}

#[cfg(test)]
mod tests {
    use quoin_ui::{
        Canvas, Painter,
        formats::{Element, make},
    };

    use super::*;
    use crate::calls::{quoin_open, quoin_update};

    struct Faulty;

    impl Painter for Faulty {
        fn paint(&self, _: &mut Canvas<'_>) {
            panic!("out of paint");
        }
    }

    #[test]
    fn a_panic_becomes_an_error_and_the_ui_refuses_to_go_on() {
        let mut own = QuoinUi::new(quoin_ui::Ui::default());
        own.ui.register("faulty", Faulty);
        own.ui.push_tree(make!(Element { kind: Some("faulty".into()), ..Element::new("root") })).unwrap();
        // SAFETY: each pointer is null or valid.
        unsafe {
            let failure =
                |is_done: bool| (!is_done).then(|| text(quoin_error()).unwrap().to_owned()).unwrap();
            assert!(failure(quoin_open(std::ptr::null_mut(), c"main".as_ptr())).contains("NULL"));
            assert!(failure(quoin_open(&raw mut own, std::ptr::null())).contains("NULL"));
            assert!(failure(quoin_open(&raw mut own, c"\xff".as_ptr())).contains("UTF-8"));
            assert!(failure(quoin_update(&raw mut own, 0.0, 64, 64)).contains("out of paint"));
            assert!(failure(quoin_open(&raw mut own, c"main".as_ptr())).contains("load it again"));
        }
    }
}
