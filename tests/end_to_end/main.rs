//! Tests that use Quoin as people and games do: through its commands, its window and its public API.
//!
//! They are one binary, since each binary has to link wgpu. Those that need a graphics adapter, a
//! display or a system font are ignored by plain `cargo test`, and `tests/run` includes them.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod bad_input;
mod commands;
#[path = "../counting.rs"]
mod counting;
mod desktop;
mod drawing;
mod editor;
mod files;
mod fonts;
mod frames;
mod layout;
mod pointer;
mod rendering;
mod support;
