//! A document and its folder: opening, taking in changes, and saving.

use std::path::Path;

use quoin_formats::{FileError, Project, Source};

use super::{
    Document,
    merge::{Keep, Merge},
};

impl Document {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let source = Source::open(path)?;
        let not_a_folder =
            || FileError::new(path, "is a bundle or an archive; the editor opens a project's folder");
        let folder = source.root().ok_or_else(not_a_folder)?;
        let opened = Project::open(&source)?;
        let document = Self::new(opened.project, Some(folder.to_owned()));
        Ok(Self { broken: opened.broken, warnings: opened.warnings, ..document })
    }

    /// The project as it was opened or last saved.
    pub fn saved(&self) -> &Project {
        &self.saved
    }

    pub fn broken(&self) -> &[FileError] {
        &self.broken
    }

    pub fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    /// Takes in what has changed on disk, as a step that can be undone. Returns the files that were
    /// changed both there and here, unless `keep` settles them.
    pub fn reload(&mut self, keep: Keep) -> Vec<String> {
        let Some(folder) = self.folder().filter(|folder| folder.join("quoin.json").exists()) else {
            return Vec::new();
        };
        let opened = match Project::open(&Source::folder(folder)) {
            Ok(opened) => opened,
            Err(error) => {
                self.broken = vec![error];
                self.revision += 1;
                return Vec::new();
            }
        };
        let before = self.state.clone();
        let merge = Merge { saved: &mut self.saved, edited: &mut self.state.project };
        let disputed = merge.take_in(&opened.project, &opened.broken, keep);
        (self.broken, self.warnings) = (opened.broken, opened.warnings);
        if !super::same(&before.project, &self.state.project) {
            self.history.record("Reload", before, None);
        }
        self.catch_up();
        disputed
    }

    /// Writes the edited files to the project's own folder, or every file to a new one.
    pub fn save(&mut self, folder: &Path) -> Result<(), FileError> {
        let folder = std::path::absolute(folder).map_err(|error| FileError::new(folder, error))?;
        if self.folder() == Some(&folder) {
            let changes = self.project().changes(Some(&self.saved));
            if let Some(broken) = self.broken.iter().find(|broken| changes.contains_key(&broken.file)) {
                let cause = "could not be read, and saving would replace it; mend it, or use Save as";
                return Err(FileError::new(&broken.file, cause));
            }
            // A folder that was deleted meanwhile has none of the unedited files either.
            self.project().save(&folder, folder.join("quoin.json").exists().then_some(&self.saved))?;
        } else {
            crate::templates::require_unused(&folder)?;
            self.project().save(&folder, None)?;
            self.broken.clear();
        }
        (self.saved, self.folder, self.unsaved) = (self.project().clone(), Some(folder), false);
        self.revision += 1;
        Ok(())
    }
}
