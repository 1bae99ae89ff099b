//! What the editor remembers about its user, outside any project.

use std::path::{Path, PathBuf};

use quoin_formats::{FileError, write_atomically};
use serde::{Deserialize, Serialize};

const RECENT_PROJECTS: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Project folders, latest first.
    pub recent: Vec<PathBuf>,
    pub light_theme: bool,
    #[serde(skip)]
    file: Option<PathBuf>,
}

impl Preferences {
    /// Preferences that cannot be read start afresh: they hold no work.
    pub fn load() -> Self {
        let file = dirs::config_dir().map(|folder| folder.join("quoin/preferences.json"));
        let stored = file.as_ref().and_then(|file| serde_json::from_slice(&std::fs::read(file).ok()?).ok());
        Self { file, ..stored.unwrap_or_default() }
    }

    pub fn note_project(&mut self, folder: &Path) {
        // JSON has no spelling for a path that is not Unicode.
        if folder.to_str().is_some() {
            self.recent.retain(|known| known != folder);
            self.recent.insert(0, folder.to_owned());
            self.recent.truncate(RECENT_PROJECTS);
        }
    }

    pub fn store(&self) -> Result<(), FileError> {
        let Some(file) = &self.file else { return Ok(()) };
        write_atomically(file, &serde_json::to_vec_pretty(self).map_err(|error| FileError::new(file, error))?)
    }
}
