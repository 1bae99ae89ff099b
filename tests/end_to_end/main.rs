//! Tests that use Quoin as people do: through its commands and its window.
//!
//! They are one binary, since each binary has to link wgpu. Those that need a graphics adapter, a
//! display or a system font are ignored by plain `cargo test`, and `tests/run` includes them.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking")]

mod as_saved;
mod bad_input;
mod checking;
mod commands;
#[path = "../damaged_fonts.rs"]
mod damaged_fonts;
mod designs;
mod desktop;
mod editor;
mod embedding;
mod fonts;
mod forged;
mod frame_ui;
mod fuzzing;
mod hosts;
mod kills;
mod limits;
mod manual;
mod outputs;
mod platforms;
mod support;
mod teamwork;
