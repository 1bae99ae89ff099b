//! Opens the project or bundle that a command is given.

use std::path::Path;

use anyhow::{Error, Result, anyhow};
use quoin_formats::{Bundle, FileError, Project, Source};

use super::warn;

pub enum Input {
    Project(Project),
    Bundle(Bundle),
}

impl Input {
    /// Warns of what deserves a look, and fails if any file is broken.
    pub fn open(path: &Path) -> Result<Self> {
        let source = Source::open(path)?;
        if Bundle::is_in(&source) {
            return Bundle::open(&source).map(Self::Bundle).map_err(|error| failure(path, [error]));
        }
        let opened = Project::open(&source).map_err(|error| failure(path, [error]))?;
        opened.warnings.into_iter().for_each(|warning| warn(located(path, warning)));
        if opened.broken.is_empty() {
            Ok(Self::Project(opened.project))
        } else {
            Err(failure(path, opened.broken))
        }
    }
}

/// Turns a path inside the input into one that can be opened from here.
pub fn located(input: &Path, mut error: FileError) -> FileError {
    let root = if input.ends_with("quoin.json") { input.parent().unwrap_or(input) } else { input };
    if !Path::new(&error.file).starts_with(root) {
        error.file = root.join(&error.file).display().to_string();
    }
    error
}

/// One error with a line for each cause.
pub fn failure(input: &Path, errors: impl IntoIterator<Item = FileError>) -> Error {
    let lines: Vec<_> = errors.into_iter().map(|error| located(input, error).to_string()).collect();
    anyhow!(lines.join("\n"))
}
