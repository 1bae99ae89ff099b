//! A document and its folder: opening, taking in changes, and saving.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use quoin_formats::{
    FileError, Project, Source,
    internal::{ReadOnly, changed_files, save_with, source_folder},
};

use super::{
    Document, State,
    files::HistoryEnder,
    merge::{Keep, Merge},
};

impl Document {
    /// Opens a project's folder.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let source = Source::open(path)?;
        let not_a_folder =
            || FileError::new(path, "is a bundle or an archive; the editor opens a project's folder");
        let folder = source_folder(&source).ok_or_else(not_a_folder)?;
        let opened = Project::open(&source)?;
        let document = Self::new(opened.project, Some(folder.to_owned()));
        Ok(Self { broken: opened.broken, warnings: opened.warnings, ..document })
    }

    /// The project as it was opened or last saved.
    pub fn saved(&self) -> &Project {
        &self.saved
    }

    /// Files that could not be read. A save never replaces one.
    pub fn broken(&self) -> &[FileError] {
        &self.broken
    }

    /// What deserves a look in the files that were read.
    pub fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    /// Files with recovered edits that have changed on disk since, until the user chooses a version.
    pub fn outdated(&self) -> &BTreeSet<String> {
        &self.outdated
    }

    /// Says which files those are.
    pub fn set_outdated(&mut self, files: BTreeSet<String>) {
        self.outdated = files;
    }

    /// Takes in what has changed on disk. That ends the history of those files, so that undo never takes back
    /// somebody else's work. Returns the files that were changed both there and here, unless `keep` settles them.
    pub fn reload(&mut self, keep: Keep) -> Vec<String> {
        let Some(folder) = self.folder().filter(|folder| folder.join("quoin.json").exists()) else {
            return Vec::new();
        };
        let source = Source::folder(folder);
        let mut opened = match Project::open(&source) {
            Ok(opened) => opened,
            Err(error) => {
                self.broken = vec![error];
                self.revision += 1;
                return Vec::new();
            }
        };
        // A file outside the usual folders is opened only while something names it, and is not gone when nothing does.
        for path in self.saved.assets.keys() {
            if !opened.project.assets.contains_key(path)
                && let Ok(bytes) = source.read(path)
            {
                Arc::make_mut(&mut opened.project.assets).insert(path.clone(), bytes);
            }
        }
        let before = self.state.project.clone();
        let merge =
            Merge { saved: &mut self.saved, edited: &mut self.state.project, outdated: &self.outdated };
        let merged = merge.take_in(&opened.project, &opened.broken, keep);
        self.broken = opened.broken;
        self.warnings = opened.warnings;
        self.outdated.retain(|path| !merged.settled.contains(path));
        if !merged.settled.is_empty() {
            let start = || {
                let mut ender = HistoryEnder::new(&before, &self.state.project, &merged.settled);
                move |state: &mut State| ender.rewrite(&mut state.project)
            };
            let is_same = |one: &State, other: &State| super::is_same_project(&one.project, &other.project);
            self.history.rewrite(&self.state, start, is_same);
        }
        self.sync_engine();
        merged.disputed
    }

    /// The read-only files that a save would replace or delete.
    pub fn read_only_changes(&self) -> Vec<String> {
        let Some(folder) = self.folder() else { return Vec::new() };
        let changed = changed_files(self.project(), Some(&self.saved)).into_keys();
        changed.filter(|path| quoin_formats::internal::is_read_only(&folder.join(path))).collect()
    }

    /// Writes the edited files to the project's own folder, or every file to a new one.
    pub fn save(&mut self, folder: &Path, read_only: ReadOnly) -> Result<(), FileError> {
        let folder = std::path::absolute(folder).map_err(|error| FileError::new(folder, error))?;
        if self.folder() == Some(&folder) {
            let changes = changed_files(self.project(), Some(&self.saved));
            if let Some(broken) = self.broken.iter().find(|broken| changes.contains_key(&broken.file)) {
                let cause = format!(
                    "{}\nIt could not be read, and saving would replace it; mend it, or use Save as",
                    broken.cause
                );
                return Err(FileError::new(&broken.file, cause).at(&broken.place));
            }
            // A folder that was deleted meanwhile has none of the unedited files either.
            let saved = folder.join("quoin.json").exists().then_some(&self.saved);
            save_with(self.project(), &folder, saved, read_only)?;
        } else {
            quoin_formats::internal::require_empty_folder(&folder)?;
            self.project().save(&folder, None)?;
            self.broken.clear();
        }
        self.saved = self.project().clone();
        self.folder = Some(folder);
        self.unsaved = false;
        self.outdated.clear();
        self.revision += 1;
        Ok(())
    }
}
