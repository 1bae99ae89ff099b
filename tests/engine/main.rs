//! Tests that use the engine as a game does, through its public API. They do not need the editor to be built.
//!
//! Those that need a graphics adapter or a system font are ignored by plain `cargo test`, and `tests/run` includes them.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod art;
#[path = "../counting.rs"]
mod counting;
mod drawing;
mod files;
mod frames;
mod frozen;
mod layout;
#[path = "../playing.rs"]
mod playing;
mod pointer;
mod rendering;
mod runtime;

use std::sync::LazyLock;

use quoin_test_support as support;

/// The showcase's bundle, which takes too long to export for each test that plays it.
static SHOWCASE_BUNDLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let export = quoin_bake::export(&support::showcase(), &Default::default()).unwrap();
    assert_eq!(export.warnings, []);
    export.bundle.to_bytes()
});
