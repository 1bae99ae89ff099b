//! Saves a project so that a crash or a refusal leaves the old files or the new ones, never a mix.
//!
//! A save copies each file's old and new contents to a hidden folder, writes a journal there, and then
//! replaces the files. Until the journal exists nothing has changed. Once it does, whoever opens the
//! project finishes the job, and can tell by the copies which files somebody has changed since.

use std::{collections::BTreeMap, fs, io::Write, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    Bytes, FileError,
    file_name::{self, real_path},
    json,
    lock::lock,
    replace::{self, Change, contents, unwritable},
    source::{check_path, spelling_on_disk},
};

const STAGING: &str = ".quoin-save";
const JOURNAL: &str = "journal.json";
/// The folder within [`STAGING`] that holds each file's old contents under its own path.
const BEFORE: &str = "before";

#[derive(Default, Serialize, Deserialize)]
struct Journal {
    /// Each path's new contents are in the staged file named after its index.
    write: Vec<String>,
    remove: Vec<String>,
}

/// What a save does on meeting a read-only file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadOnly {
    /// It fails, and changes nothing.
    Refuse,
    /// It replaces the file, which stays read-only.
    Replace,
}

/// Writes files of a project, and removes those that are `None`. Either all of them change or none does.
pub fn save_files(
    root: &Path,
    files: &BTreeMap<String, Option<Bytes>>,
    read_only: ReadOnly,
) -> Result<(), FileError> {
    let _turn = lock(root);
    finish(root)?;
    if files.is_empty() {
        return Ok(());
    }
    if read_only == ReadOnly::Refuse
        && let Some(path) = files.keys().map(|path| root.join(path)).find(|path| replace::is_read_only(path))
    {
        return Err(FileError::new(path, "is read-only; make it writable, and save again"));
    }
    let staging = root.join(STAGING);
    let changes = stage(root, files).inspect_err(|_| _ = fs::remove_dir_all(&staging))?;
    match replace::apply(&changes, Some(&staging)) {
        Ok(()) => clear(&staging),
        Err(refusal) if refusal.is_undone => clear(&staging).and(Err(refusal.error)),
        Err(refusal) => Err(refusal.error),
    }
}

/// Removals come first in the result: where names ignore case, a removed path may be a written one's file.
fn stage(root: &Path, files: &BTreeMap<String, Option<Bytes>>) -> Result<Vec<Change>, FileError> {
    let staging = root.join(STAGING);
    // A save that died before its journal may have left copies, which are not this one's.
    _ = fs::remove_dir_all(&staging);
    fs::create_dir_all(staging.join(BEFORE)).map_err(unwritable(root))?;
    let (removed, written): (Vec<_>, Vec<_>) = files.iter().partition(|(_, after)| after.is_none());
    let mut journal = Journal::default();
    let mut changes = Vec::new();
    for (path, after) in removed.into_iter().chain(written) {
        check_target(root, path)?;
        let target = root.join(path);
        if let Some(cause) = path.split('/').find_map(file_name::unportable)
            && after.is_some()
            && !target.exists()
        {
            return Err(FileError::new(path, format!("{cause}; rename it")));
        }
        let is_respelled = !journal.remove.is_empty()
            && spelling_on_disk(root, path).is_some_and(|old| journal.remove.contains(&old));
        let before = if is_respelled { None } else { contents(&target)? };
        if let Some(before) = &before {
            write_durably(&staging.join(BEFORE).join(path), before).map_err(unwritable(&target))?;
        }
        match after {
            Some(after) => {
                write_durably(&staging.join(journal.write.len().to_string()), after)
                    .map_err(unwritable(&target))?;
                journal.write.push(path.clone());
            }
            None => journal.remove.push(path.clone()),
        }
        changes.push(Change { path: target, before, after: after.clone() });
    }
    replace::write_atomically(&staging.join(JOURNAL), &json::write(&journal))?;
    Ok(changes)
}

fn write_durably(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = fs::File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// The journal goes first, so that it is never found without its copies.
fn clear(staging: &Path) -> Result<(), FileError> {
    fs::remove_file(staging.join(JOURNAL))
        .and_then(|()| fs::remove_dir_all(staging))
        .map_err(unwritable(staging))
}

/// Refuses a path that leaves the project, by its spelling or through a linked folder.
fn check_target(root: &Path, path: &str) -> Result<(), FileError> {
    check_path(path)?;
    let real_root = real_path(root).map_err(unwritable(root))?;
    match root.join(path).ancestors().skip(1).find_map(|folder| real_path(folder).ok()) {
        Some(folder) if folder.starts_with(real_root) => Ok(()),
        _ => Err(FileError::new(path, "lies behind a link that leaves the project")),
    }
}

/// Finishes a save that was cut short, if there is one, and returns a warning for each file that it could
/// not bring up to date. What the save had for such a file is kept beside it.
pub(crate) fn finish(root: &Path) -> Result<Vec<FileError>, FileError> {
    let staging = root.join(STAGING);
    if staging.is_symlink() {
        return Err(FileError::new(staging, "is a link, where Quoin keeps unfinished saves; delete it"));
    }
    if !staging.join(JOURNAL).is_file() {
        return Ok(Vec::new());
    }
    let mut done = Vec::new();
    let mut pending = Vec::new();
    let mut warnings = Vec::new();
    for change in read_journal(root)? {
        // Where names ignore case, an earlier step may be about to remove this file under its old spelling.
        let is_respelled = pending.iter().any(|removal: &Change| {
            removal.after.is_none() && removal.path.as_os_str().eq_ignore_ascii_case(&change.path)
        });
        match contents(&change.path)? {
            _ if is_respelled && change.before.is_none() => pending.push(change),
            now if now == change.after => done.push(change),
            now if now == change.before => pending.push(change),
            _ => warnings.push(set_aside(root, &change, "has changed since a save was cut short")?),
        }
    }
    if let Err(refusal) = replace::apply(&pending, Some(&staging)) {
        if !refusal.is_undone {
            return Err(refusal.error);
        }
        let cause =
            format!("was part of a save that was cut short and cannot be finished ({})", refusal.error);
        for change in done.iter().chain(&pending) {
            warnings.push(set_aside(root, change, &cause)?);
        }
        let reverse = |Change { path, before, after }| Change { path, before: after, after: before };
        let undoing: Vec<_> = done.into_iter().rev().map(reverse).collect();
        replace::apply(&undoing, Some(&staging)).map_err(|refusal| refusal.error)?;
    }
    clear(&staging).map(|()| warnings)
}

fn read_journal(root: &Path) -> Result<Vec<Change>, FileError> {
    let staging = root.join(STAGING);
    let file = staging.join(JOURNAL);
    let journal: Journal = json::read(&file.display().to_string(), &crate::source::read_file(&file)?)?;
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    let has_copies = staging.join(BEFORE).is_dir();
    let change = |path: &str, after| {
        check_target(root, path)?;
        let target = root.join(path);
        let before = if has_copies {
            contents(&staging.join(BEFORE).join(path))?
        } else if modified(&target) <= modified(&file) {
            // The first release kept no copies, so a file's age has to tell whether it has changed.
            contents(&target)?
        } else {
            None
        };
        Ok(Change { path: target, before, after })
    };
    let mut changes = Vec::new();
    for path in &journal.remove {
        check_target(root, path)?;
        // Under another spelling, this is the file that the save has since written.
        if spelling_on_disk(root, path).is_none_or(|name| !journal.write.contains(&name)) {
            changes.push(change(path, None)?);
        }
    }
    for (index, path) in journal.write.iter().enumerate() {
        if let Some(after) = contents(&staging.join(index.to_string()))? {
            changes.push(change(path, Some(after))?);
        }
    }
    Ok(changes)
}

fn set_aside(root: &Path, change: &Change, cause: &str) -> Result<FileError, FileError> {
    let name = change.path.strip_prefix(root).unwrap_or(&change.path);
    let Some(after) = &change.after else {
        return Ok(FileError::new(name, format!("{cause}, so it was not deleted")));
    };
    let mut kept = change.path.with_added_extension("unsaved");
    while contents(&kept)?.is_some_and(|other| other != *after) {
        kept.add_extension("unsaved");
    }
    write_durably(&kept, after).map_err(unwritable(&kept))?;
    let kept = kept.file_name().unwrap_or_default().display();
    Ok(FileError::new(
        name,
        format!("{cause}, so it stays as it is; the version that was being saved is {kept}"),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn staged_project() -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for name in ["a", "b", "gone"] {
            fs::write(folder.path().join(name), "old").unwrap();
        }
        let new = Some(Bytes::new("new"));
        let changes = [("a".into(), new.clone()), ("b".into(), new), ("gone".into(), None)].into();
        stage(folder.path(), &changes).unwrap();
        folder
    }

    fn contents(root: &Path) -> [Option<String>; 3] {
        ["a", "b", "gone"].map(|name| fs::read_to_string(root.join(name)).ok())
    }

    #[test]
    fn a_save_cut_short_before_its_journal_changes_nothing() {
        let folder = staged_project();
        fs::remove_file(folder.path().join(STAGING).join(JOURNAL)).unwrap();
        finish(folder.path()).unwrap();
        assert_eq!(contents(folder.path()), ["old"; 3].map(|text| Some(text.to_owned())));
    }

    #[test]
    fn a_save_cut_short_between_renames_is_finished() {
        let folder = staged_project();
        let root = folder.path();
        fs::remove_file(root.join("gone")).unwrap();
        fs::write(root.join("a"), "new").unwrap();
        finish(root).unwrap();
        assert_eq!(contents(root), [Some("new".into()), Some("new".into()), None]);
        assert!(!root.join(STAGING).exists());
    }

    #[test]
    fn finishing_a_save_spares_what_has_changed_since_and_keeps_both_versions() {
        let folder = staged_project();
        let root = folder.path();
        fs::write(root.join("b"), "pulled").unwrap();
        fs::write(root.join("gone"), "pulled").unwrap();
        let warnings = finish(root).unwrap();
        assert_eq!(contents(root), ["new", "pulled", "pulled"].map(|text| Some(text.to_owned())));
        assert_eq!(fs::read_to_string(root.join("b.unsaved")).unwrap(), "new");
        assert_eq!(warnings.iter().map(|warning| &warning.file).collect::<Vec<_>>(), ["gone", "b"]);
    }

    #[test]
    fn a_journal_of_the_first_release_is_finished_by_the_ages_of_the_files() {
        let folder = staged_project();
        let root = folder.path();
        fs::remove_dir_all(root.join(STAGING).join(BEFORE)).unwrap();
        fs::write(root.join("b"), "pulled").unwrap();
        let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
        fs::File::options().write(true).open(root.join("b")).unwrap().set_modified(later).unwrap();
        finish(root).unwrap();
        assert_eq!(contents(root), [Some("new".into()), Some("pulled".into()), None]);
    }

    #[test]
    fn a_read_only_file_is_replaced_only_on_request_and_stays_read_only() {
        let folder = tempfile::tempdir().unwrap();
        let (root, file) = (folder.path(), folder.path().join("b"));
        fs::write(&file, "old").unwrap();
        let mut mode = file.metadata().unwrap().permissions();
        mode.set_readonly(true);
        fs::set_permissions(&file, mode).unwrap();
        let changes = ["a", "b"].map(|name| (name.to_owned(), Some(Bytes::new("new")))).into();
        assert!(save_files(root, &changes, ReadOnly::Refuse).unwrap_err().cause.contains("read-only"));
        assert_eq!(contents(root), [None, Some("old".into()), None]);
        save_files(root, &changes, ReadOnly::Replace).unwrap();
        assert_eq!(contents(root), [Some("new".into()), Some("new".into()), None]);
        assert!(replace::is_read_only(&file));
    }

    #[test]
    fn a_save_that_cannot_write_one_file_writes_none() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a"), "old").unwrap();
        fs::create_dir(folder.path().join("b")).unwrap();
        let changes = ["a", "b"].map(|name| (name.to_owned(), Some(Bytes::new("new")))).into();
        let error = save_files(folder.path(), &changes, ReadOnly::Refuse).unwrap_err();
        assert!(error.file.ends_with('b'), "{error}");
        assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "old");
    }

    #[test]
    fn a_file_is_renamed_by_letter_case_alone() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("menu"), "old").unwrap();
        let changes = [("Menu".into(), Some(Bytes::new("new"))), ("menu".into(), None)].into();
        save_files(folder.path(), &changes, ReadOnly::Refuse).unwrap();
        let names: Vec<_> =
            folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(names, ["Menu"]);
        assert_eq!(fs::read_to_string(folder.path().join("Menu")).unwrap(), "new");
    }

    #[test]
    fn a_journal_cannot_reach_outside_the_project() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("project");
        fs::create_dir_all(root.join(STAGING)).unwrap();
        fs::write(folder.path().join("outside"), "kept").unwrap();
        fs::write(root.join(STAGING).join(JOURNAL), r#"{"write": [], "remove": ["../outside"]}"#).unwrap();
        assert!(finish(&root).is_err());
        assert!(folder.path().join("outside").exists());
    }
}
