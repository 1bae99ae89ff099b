//! Quoin's runtime for C. `include/quoin.h` is made from this crate, and `docs/c.md` says how to use it.

#![expect(unsafe_code, reason = "C hands over raw pointers, under the rules at the top of the header")]

mod access;
mod calls;
mod elements;
mod events;
mod frame;
#[cfg(test)]
mod generated;
mod guard;
mod input;
mod paths;
#[cfg(test)]
mod tests;
mod textures;

use std::ffi::CString;

/// A running user interface.
pub struct QuoinUi {
    ui: quoin_ui::Ui,
    scripts: quoin_script::Scripts,
    events: events::Queue,
    frame: frame::Buffers,
    paths: paths::Paths,
    /// The last string that was handed out.
    answer: CString,
    /// Whether a call has panicked, and may have left it half changed.
    is_broken: bool,
}
