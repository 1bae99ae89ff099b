//! Notices a new export.

use std::{fs, path::PathBuf, time::SystemTime};

use anyhow::{Context, Result};
use quoin_ui::Bundle;

pub struct BundleFile {
    path: PathBuf,
    read_at: Option<SystemTime>,
}

impl BundleFile {
    pub fn new(path: PathBuf) -> Self {
        Self { path, read_at: None }
    }

    fn modified(&self) -> Option<SystemTime> {
        fs::metadata(&self.path).ok()?.modified().ok()
    }

    pub fn read(&mut self) -> Result<Bundle> {
        self.read_at = self.modified();
        let read = || anyhow::Ok(Bundle::from_bytes(&fs::read(&self.path)?)?);
        read().with_context(|| self.path.display().to_string())
    }

    /// An export replaces the file in one step, so it is never read half written.
    pub fn read_if_new(&mut self) -> Option<Result<Bundle>> {
        (self.modified() != self.read_at).then(|| self.read())
    }
}
