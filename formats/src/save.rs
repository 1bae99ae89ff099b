//! Writes files so that a crash leaves the old ones or the new ones, never a mix.
//!
//! A save stages every new file in a hidden folder, then writes a journal there, then renames. Until
//! the journal exists nothing has changed; once it does, whoever opens the project finishes the job.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::Path,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{Bytes, FileError, json, source::check_path};

const STAGING: &str = ".quoin-save";
const JOURNAL: &str = "journal.json";
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Default, Serialize, Deserialize)]
struct Journal {
    /// Each path's new contents are in the staged file named after its index.
    write: Vec<String>,
    remove: Vec<String>,
}

fn unwritable(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> FileError {
    move |error| FileError::new(path, format!("cannot be written: {error}"))
}

/// Replaces one file in a single step, making its folder if needed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        if path.exists() && !path.is_file() {
            // A pipe or a device has to be written to, not replaced.
            return fs::write(path, bytes);
        }
        let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
        fs::create_dir_all(&folder)?;
        // `File::create_new` gives the usual permissions; tempfile's own are private to the user.
        let mut file =
            tempfile::Builder::new().prefix(".quoin-").make_in(folder, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(unwritable(path))
}

/// Keeps other saves and readers of a project waiting while it is held, where the system can lock a folder. A reader
/// would otherwise see half a save, or finish one that is still running.
pub(crate) fn lock(root: &Path) -> Option<fs::File> {
    let (folder, start) = (fs::File::open(root).ok()?, Instant::now());
    // A holder that is suspended must not stop a save for good.
    while matches!(folder.try_lock(), Err(fs::TryLockError::WouldBlock)) && start.elapsed() < LONGEST_WAIT {
        std::thread::sleep(Duration::from_millis(2));
    }
    Some(folder)
}

pub(crate) fn commit(root: &Path, changes: &BTreeMap<String, Option<Bytes>>) -> Result<(), FileError> {
    let _turn = lock(root);
    finish(root)?;
    if changes.is_empty() {
        return Ok(());
    }
    stage(root, changes).inspect_err(|_| _ = fs::remove_dir_all(root.join(STAGING)))?;
    finish(root)
}

fn stage(root: &Path, changes: &BTreeMap<String, Option<Bytes>>) -> Result<(), FileError> {
    let staging = root.join(STAGING);
    fs::create_dir_all(&staging).map_err(unwritable(root))?;
    let mut journal = Journal::default();
    for (path, contents) in changes {
        check_target(root, path)?;
        let Some(bytes) = contents else {
            journal.remove.push(path.clone());
            continue;
        };
        let target = root.join(path);
        let write = || {
            // Whatever would stop the rename has to stop the save now, while nothing has changed.
            let folder = target.parent().unwrap_or(root);
            fs::create_dir_all(folder)?;
            tempfile::tempfile_in(folder)?;
            if target.is_dir() {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            let mut file = fs::File::create(staging.join(journal.write.len().to_string()))?;
            file.write_all(bytes)?;
            file.sync_all()
        };
        write().map_err(unwritable(&target))?;
        journal.write.push(path.clone());
    }
    write_atomically(&staging.join(JOURNAL), &json::write(&journal))
}

/// Refuses a path that leaves the project, by its spelling or through a linked folder.
fn check_target(root: &Path, path: &str) -> Result<(), FileError> {
    check_path(path)?;
    let real_root = root.canonicalize().map_err(unwritable(root))?;
    match root.join(path).ancestors().skip(1).find_map(|folder| folder.canonicalize().ok()) {
        Some(folder) if folder.starts_with(real_root) => Ok(()),
        _ => Err(FileError::new(path, "lies behind a link that leaves the project")),
    }
}

/// Carries out the journal, if there is one. Every step can be repeated.
pub(crate) fn finish(root: &Path) -> Result<(), FileError> {
    let staging = root.join(STAGING);
    if staging.is_symlink() {
        return Err(FileError::new(staging, "is a link, where Quoin keeps unfinished saves; delete it"));
    }
    let journal_path = staging.join(JOURNAL);
    if !journal_path.is_file() {
        return Ok(());
    }
    let journal: Journal =
        json::read(&journal_path.display().to_string(), &crate::read_file(&journal_path)?)?;
    let unless_done = |result: io::Result<()>, path: &str| match result {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unwritable(root.join(path))(error)),
        _ => Ok(()),
    };
    // Where names ignore case, a removed path may be the same file as a written one. So removals come
    // first, and are not repeated once the renames have begun.
    if journal.write.is_empty() || staging.join("0").exists() {
        for path in &journal.remove {
            check_target(root, path)?;
            unless_done(fs::remove_file(root.join(path)), path)?;
        }
    }
    for (index, path) in journal.write.iter().enumerate() {
        check_target(root, path)?;
        unless_done(fs::rename(staging.join(index.to_string()), root.join(path)), path)?;
    }
    fs::remove_dir_all(&staging).map_err(unwritable(&staging))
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
        fs::rename(root.join(STAGING).join("0"), root.join("a")).unwrap();
        finish(root).unwrap();
        assert_eq!(contents(root), [Some("new".into()), Some("new".into()), None]);
        assert!(!root.join(STAGING).exists());
    }

    #[test]
    fn a_save_that_cannot_write_one_file_writes_none() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a"), "old").unwrap();
        fs::create_dir(folder.path().join("b")).unwrap();
        let changes = ["a", "b"].map(|name| (name.to_owned(), Some(Bytes::new("new")))).into();
        let error = commit(folder.path(), &changes).unwrap_err();
        assert!(error.file.ends_with('b'), "{error}");
        assert_eq!(fs::read_to_string(folder.path().join("a")).unwrap(), "old");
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
