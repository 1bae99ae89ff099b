//! Notices a new export.

use std::{fs, path::PathBuf, time::SystemTime};

use anyhow::{Context, Result};
use quoin_ui::{Bundle, Ui, formats::Source};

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

    pub fn open(&mut self) -> Result<Bundle> {
        self.read_at = self.modified();
        Bundle::from_file(&self.path).with_context(|| self.path.display().to_string())
    }

    /// An export replaces the file in one step, so it is never read half written.
    pub fn reload_if_new(&mut self, ui: &mut Ui) -> Option<Result<()>> {
        let modified = self.modified();
        (std::mem::replace(&mut self.read_at, modified) != modified).then(|| {
            let reloaded = Source::open(&self.path).and_then(|source| ui.reload_from(&source));
            reloaded.with_context(|| self.path.display().to_string())
        })
    }
}
