//! Quoin's runtime for C. `include/quoin.h` is made from this crate, and `docs/hosts/c.md` says how to use it.

#![expect(unsafe_code, reason = "C hands over raw pointers, under the rules at the top of the header")]

mod access;
mod additions;
mod calls;
mod elements;
mod events;
mod frame;
#[cfg(test)]
mod generated;
mod glsl;
mod guard;
mod input;
#[cfg(not(target_family = "wasm"))]
mod mirror;
mod paths;
mod scripts;
mod sharing;
// A browser has WebGL2 and one thread, so it need not download these two.
#[cfg(not(target_family = "wasm"))]
mod simple;
mod state;
mod structure;
#[cfg(test)]
mod tests;
mod textures;
mod values;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod web;

use std::{ffi::CString, rc::Rc};

/// A running user interface.
pub struct QuoinUi {
    ui: quoin_ui::Ui,
    scripts: scripts::Scripts,
    events: events::Queue,
    frame: frame::Buffers,
    #[cfg(not(target_family = "wasm"))]
    simple: simple::Buffers,
    paths: paths::Paths,
    family: Rc<sharing::Family>,
    /// The last string and statistics that were handed out.
    answer: CString,
    stats: state::QuoinStats,
    /// Whether a call has panicked, and may have left it half changed.
    is_broken: bool,
}
