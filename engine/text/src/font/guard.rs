//! Contains the panics of rustybuzz and ttf-parser, which trust parts of a font and are no longer mended.
//! `soundness` keeps from them what is known to cause one. This is for any that it misses, where panics unwind.

use std::{cell::Cell, panic::AssertUnwindSafe};

pub(crate) const DAMAGED: &str = "its tables are damaged";

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: Cell<u32> = const { Cell::new(0) };
}

/// Returns `None` if the work panics. It must only read a font, or change what the caller then throws away.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    let before = IS_GUARDED.replace(true);
    let outcome = std::panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(before);
    outcome.inspect_err(|_| CAUGHT.set(CAUGHT.get().saturating_add(1))).ok()
}

/// How many panics have been caught on this thread.
pub fn font_panics() -> u32 {
    CAUGHT.get()
}

/// Keeps those panics out of standard error, since each is reported as an error in its font. The hook belongs to the
/// whole program, so only a program calls this.
pub fn silence_font_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IS_GUARDED.get() {
            usual(panic);
        }
    }));
}
