//! Runs Quoin's commands in a temporary folder.

use std::{ffi::OsStr, process::Command};

pub use quoin_test_support::*;
use serde_json::Value;

pub const QUOIN: &str = env!("CARGO_BIN_EXE_quoin");

pub trait Commands {
    /// A program that runs here, with no display and with preferences of its own.
    fn command(&self, program: impl AsRef<OsStr>) -> Command;

    /// Runs `quoin` with the words of `line`, and then `more` as they are.
    fn quoin(&self, line: &str, more: &[&str]) -> Ran {
        Ran::of(self.command(QUOIN).args(line.split_whitespace()).args(more))
    }

    /// Runs `quoin edit` with the words of `line`, and these edits on its standard input.
    fn edit(&self, line: &str, edits: &[Value]) -> Ran {
        self.quoin_reading(
            &format!("edit {line}"),
            String::from_iter(edits.iter().map(|edit| format!("{edit}\n"))),
        )
    }

    fn quoin_reading(&self, line: &str, input: impl AsRef<[u8]>) -> Ran {
        let holder = Folder::new();
        holder.write("input", input);
        let input = std::fs::File::open(holder.path("input")).unwrap();
        Ran::of(self.command(QUOIN).args(line.split_whitespace()).stdin(input))
    }

    /// Runs `quoin` with 2 GB of address space, and stopped after a minute of processor time, which only a hang takes.
    fn quoin_capped(&self, line: &str) -> Ran {
        let capped = ["-c", "ulimit -v 1953125 && ulimit -t 60 && exec \"$0\" \"$@\"", QUOIN];
        // Each thread reserves address space, so their number may not depend on the machine.
        Ran::of(self.command("sh").env("RAYON_NUM_THREADS", "2").args(capped).args(line.split_whitespace()))
    }
}

impl Commands for Folder {
    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("config"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, errors }
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.errors);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().out).unwrap()
    }

    /// Exits with 1, and says each of these things.
    #[track_caller]
    pub fn fails_with(self, phrases: &[&str]) {
        assert_eq!(self.code, Some(1), "{}", self.errors);
        assert!(
            phrases.iter().all(|phrase| self.errors.contains(phrase)),
            "{phrases:?} are not all in: {}",
            self.errors
        );
    }
}

/// Runs a program that has to succeed, and returns what it printed.
#[track_caller]
pub fn output(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    let printed = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}", printed.concat());
    output.stdout
}

/// The folder with the programs and the C library.
pub fn built() -> &'static std::path::Path {
    std::path::Path::new(QUOIN).parent().unwrap()
}
