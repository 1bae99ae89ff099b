//! Tests that use Quoin as people and games do: through its commands, its window and its public API.
//!
//! They are one binary, since each binary has to link wgpu. Those that need a graphics adapter, a
//! display or a system font are ignored by plain `cargo test`, and `tests/run` includes them.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod as_saved;
mod bad_input;
mod commands;
#[path = "../counting.rs"]
mod counting;
mod desktop;
mod drawing;
mod editor;
mod embedding;
mod files;
mod fonts;
mod forged;
mod format_1;
mod frame_ui;
mod frames;
mod fuzzing;
mod kills;
mod layout;
mod limits;
#[path = "../playing.rs"]
mod playing;
mod pointer;
mod rendering;
mod runtime;
mod support;
