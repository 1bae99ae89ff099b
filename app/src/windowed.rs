//! The editor alone, which `app/package` ships for Windows. There a program either always has a console or never
//! does, so `quoin` keeps its console for the commands, and this one opens from Explorer without one.

#![windows_subsystem = "windows"]

use std::{path::PathBuf, process::ExitCode};

fn main() -> ExitCode {
    quoin_text::internal::silence_font_panics();
    let project = std::env::args_os().nth(1).map(PathBuf::from);
    quoin_editor::run(project.as_deref()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
