//! A document and its folder: opening, taking in changes, and saving.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use quoin_formats::{
    FileError, Project, Source,
    internal::{ReadOnly, changed_files, save_files, save_with, source_folder, write_git_files},
};
use quoin_merge::{Conflict, Place, Side, merge_projects};

use super::{
    Dispute, Document, FileCopier, State,
    dispute::{OnDisk, choosing},
    files::HistoryEnder,
};

impl Document {
    /// Opens a project's folder.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let source = Source::open(path)?;
        let not_a_folder =
            || FileError::new(path, "is a bundle or an archive; the editor opens a project's folder");
        let folder = source_folder(&source).ok_or_else(not_a_folder)?;
        let OnDisk { opened, conflicted, dispute } = OnDisk::read(folder)?;
        let document = Self::new(opened.project, Some(folder.to_owned()));
        Ok(Self {
            broken: [conflicted, opened.broken].concat(),
            warnings: opened.warnings,
            dispute,
            ..document
        })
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

    /// The conflicts that wait for a choice.
    pub fn dispute(&self) -> Option<&Dispute> {
        self.dispute.as_ref()
    }

    /// Merges in what has changed on disk. That ends the history of those files, so that undo never takes back
    /// somebody else's work. A file with a conflict stays as it is here, and is in [dispute](Self::dispute).
    pub fn reload(&mut self) {
        self.take_in(None);
    }

    /// Decides the conflicts that were on show: for their side at some places, and for ours elsewhere. If the files have
    /// changed again meanwhile and the conflicts are now others, those stay in dispute.
    pub fn settle(&mut self, shown: &[Conflict], theirs: &[Place]) -> Result<(), FileError> {
        self.take_in(Some((shown, theirs)));
        let of_git = self.dispute().filter(|dispute| dispute.is_from_git() && dispute.conflicts == shown);
        if let (Some(dispute), Some(folder)) = (of_git, self.folder()) {
            save_files(folder, &dispute.resolved_files(theirs)?, ReadOnly::Refuse)?;
            self.reload();
        }
        Ok(())
    }

    fn take_in(&mut self, decided: Option<(&[Conflict], &[Place])>) {
        let Some(folder) =
            self.folder().filter(|folder| folder.join("quoin.json").exists()).map(Path::to_owned)
        else {
            self.dispute = None;
            return;
        };
        if let Err(error) = self.merge_with_disk(&folder, decided) {
            self.broken = vec![error];
        }
        self.sync_engine();
    }

    fn merge_with_disk(
        &mut self,
        folder: &Path,
        decided: Option<(&[Conflict], &[Place])>,
    ) -> Result<(), FileError> {
        let OnDisk { opened, conflicted, dispute } = OnDisk::read(folder)?;
        let mut disk = opened.project;
        // A file outside the usual folders is opened only while something names it, and is not gone when nothing does.
        for path in self.saved.assets.keys() {
            if !disk.assets.contains_key(path)
                && let Ok(bytes) = Source::folder(folder).read(path)
            {
                Arc::make_mut(&mut disk.assets).insert(path.clone(), bytes);
            }
        }
        // Nor is a file gone that cannot be read.
        FileCopier::new(&self.saved, &opened.broken.iter().map(|error| error.file.clone()).collect())
            .copy_to(&mut disk);
        (self.broken, self.warnings, self.dispute) =
            ([conflicted, opened.broken].concat(), opened.warnings, dispute);
        let mut changed = differing_files(&disk, &self.saved);
        if changed.is_empty() {
            return Ok(());
        }

        let mut merged = disk.clone();
        if self.unsaved {
            let versions = [self.saved.clone(), self.project().clone(), disk.clone()];
            let outcome = merge_projects(versions.each_ref(), &|_| Side::Ours)?;
            merged = outcome.project;
            match decided.filter(|(shown, _)| *shown == outcome.conflicts) {
                Some((_, theirs)) => merged = merge_projects(versions.each_ref(), &choosing(theirs))?.project,
                None if outcome.conflicts.is_empty() => {}
                // The other files may depend on the settings, so none is taken in without those.
                None if outcome.conflicts.iter().any(|conflict| conflict.place.file == "quoin.json") => {
                    self.dispute = Some(Dispute::with_disk(outcome.conflicts, versions));
                    return Ok(());
                }
                None => {
                    let disputed =
                        outcome.conflicts.iter().map(|conflict| conflict.place.file.clone()).collect();
                    FileCopier::new(self.project(), &disputed).copy_to(&mut merged);
                    changed = &changed - &disputed;
                    self.dispute = Some(Dispute::with_disk(outcome.conflicts, versions));
                }
            }
        }
        let before = self.project().clone();
        let settled = &changed | &differing_files(&merged, &before);
        FileCopier::new(&disk, &changed).copy_to(&mut self.saved);
        FileCopier::new(&merged, &settled).copy_to(&mut self.state.project);
        let start = || {
            let mut ender = HistoryEnder::new(&before, &self.state.project, &settled);
            move |state: &mut State| ender.rewrite(&mut state.project)
        };
        let is_same = |one: &State, other: &State| super::is_same_project(&one.project, &other.project);
        self.history.rewrite(&self.state, start, is_same);
        Ok(())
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
            if let Some(dispute) = self.dispute().filter(|dispute| !dispute.is_from_git()) {
                let place = &dispute.conflicts[0].place;
                return Err(FileError::new(
                    &place.file,
                    "has been changed on disk too, in a way that conflicts",
                ));
            }
            // A folder that was deleted meanwhile has none of the unedited files either.
            let saved = folder.join("quoin.json").exists().then_some(&self.saved);
            save_with(self.project(), &folder, saved, read_only)?;
        } else {
            quoin_formats::internal::require_empty_folder(&folder)?;
            self.project().save(&folder, None)?;
            write_git_files(&folder)?;
            self.broken.clear();
            self.dispute = None;
        }
        self.saved = self.project().clone();
        self.folder = Some(folder);
        self.unsaved = false;
        self.revision += 1;
        Ok(())
    }
}

/// Two versions of a file that differ only in what a save leaves out count as one, unless a token's value is why.
fn differing_files(one: &Project, other: &Project) -> BTreeSet<String> {
    let has_same_tokens = one.manifest.tokens == other.manifest.tokens;
    let others = changed_files(other, Some(one));
    let mut files = changed_files(one, Some(other));
    files.retain(|path, bytes| !has_same_tokens || others.get(path) != Some(bytes));
    files.into_keys().collect()
}
