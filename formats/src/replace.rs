//! Replaces several files together: all of them change, or none does.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use tempfile::TempPath;

use crate::{Bundle, Bytes, FileError, file_name::real_path, lock::lock};

/// Six random letters and digits follow it in a temporary file's name.
const TEMPORARY: &str = ".quoin-";
/// On Windows a virus scanner, an indexer or a sync client often has a file open for a moment. These come to two seconds.
const WAITS_FOR_A_FILE_IN_USE: [u64; 8] = [10, 20, 40, 80, 150, 300, 500, 900];
/// No write takes this long, so an older temporary file was left by a program that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

/// One file's contents before and after a change. `None` means that there is no such file.
pub(crate) struct Change<T = Bytes> {
    pub(crate) path: PathBuf,
    pub(crate) before: Option<Bytes>,
    pub(crate) after: Option<T>,
}

/// What to write to a file.
#[derive(Clone)]
pub enum Contents {
    /// These bytes.
    Bytes(Bytes),
    /// A bundle, which goes straight to disk, since its bytes would double the memory in use.
    Bundle(Bundle),
}

impl From<Bytes> for Contents {
    fn from(bytes: Bytes) -> Self {
        Self::Bytes(bytes)
    }
}

impl Contents {
    fn write(&self, file: &mut fs::File) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => file.write_all(bytes),
            Self::Bundle(bundle) if file.metadata()?.is_file() => bundle.write(io::BufWriter::new(file)),
            // A pipe cannot be sought in.
            Self::Bundle(bundle) => file.write_all(&bundle.to_bytes()),
        }
    }
}

/// Why a change was not made.
pub(crate) struct Refusal {
    pub(crate) error: FileError,
    /// Whether every file is as it was before.
    pub(crate) is_undone: bool,
}

pub(crate) fn unwritable(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> FileError {
    move |error| FileError::new(path, format!("cannot be written: {error}"))
}

/// What a file holds, if there is one.
pub(crate) fn contents(path: &Path) -> Result<Option<Bytes>, FileError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(Bytes::new(bytes))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(unwritable(path)(error)),
    }
}

/// Whether there is a file that is marked read-only.
pub fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly())
}

/// Replaces one file in a single step, making its folder if needed.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_together([(path.to_owned(), Some(Bytes::new(bytes.to_vec())))])
}

/// Gives each file its contents, or removes it if it has none. If one is refused, none changes.
///
/// It also clears the temporary files that a killed writer left in the same folders.
pub fn write_together<T: Clone + Into<Contents>>(
    files: impl IntoIterator<Item = (PathBuf, Option<T>)>,
) -> Result<(), FileError> {
    let mut changes = Vec::new();
    let mut devices = Vec::new();
    for (path, after) in files {
        match after {
            // A pipe or a device has to be written to, not replaced.
            Some(bytes) if path.exists() && !path.is_file() && !path.is_dir() => devices.push((path, bytes)),
            _ if is_read_only(&path) => {
                return Err(FileError::new(path, "is read-only; make it writable, or choose another name"));
            }
            _ => {
                let is_written_through = after.is_some() && path.is_symlink();
                let path = if is_written_through { real_path(&path).unwrap_or(path) } else { path };
                changes.push(Change { before: None, path, after });
            }
        }
    }
    // Nothing can be refused after the last, so that one is never taken back.
    for change in changes.iter_mut().rev().skip(1) {
        change.before = contents(&change.path)?;
    }
    let mut folders = Vec::new();
    for Change { path, .. } in &changes {
        let folder = folder_of(path);
        folders
            .push(fs::create_dir_all(&folder).and_then(|()| real_path(&folder)).map_err(unwritable(path))?);
    }
    folders.sort();
    folders.dedup();
    let turns: Vec<_> = folders.iter().map(|folder| lock(folder)).collect();
    for (folder, turn) in folders.iter().zip(&turns) {
        clear_abandoned(folder, turn.is_some());
    }
    apply(&changes, None).map_err(|refusal| refusal.error)?;
    devices.into_iter().try_for_each(|(path, contents)| {
        fs::File::create(&path)
            .and_then(|mut file| contents.into().write(&mut file))
            .map_err(unwritable(&path))
    })
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(Path::new("")))
}

/// While the folder is locked, nobody else is writing in it.
fn clear_abandoned(folder: &Path, is_locked: bool) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(random) = name.to_str().and_then(|name| name.strip_prefix(TEMPORARY)) else { continue };
        let is_temporary = random.len() == 6 && random.bytes().all(|letter| letter.is_ascii_alphanumeric());
        let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|time| time.elapsed().ok());
        if is_temporary && (is_locked || age.is_some_and(|age| age > ABANDONED_AFTER)) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Makes the changes in order, and takes them back if the system refuses one.
///
/// New contents are all written first, to `scratch` or else beside their files, so a full disk changes nothing.
pub(crate) fn apply<T: Clone + Into<Contents>>(
    changes: &[Change<T>],
    scratch: Option<&Path>,
) -> Result<(), Refusal> {
    let prepare = |path: &Path, contents: Option<Contents>| {
        contents
            .map(|contents| write_temporary(path, &contents, scratch))
            .transpose()
            .map_err(unwritable(path))
    };
    let prepared: Result<Vec<_>, _> =
        changes.iter().map(|change| prepare(&change.path, change.after.clone().map(T::into))).collect();
    let prepared = prepared.map_err(|error| Refusal { error, is_undone: true })?;
    for (index, (change, temporary)) in changes.iter().zip(prepared).enumerate() {
        if let Err(error) = put_in_place(&change.path, temporary) {
            let mut is_undone = true;
            for Change { path, before, .. } in changes[..index].iter().rev() {
                is_undone &= prepare(path, before.clone().map(Contents::Bytes))
                    .and_then(|old| put_in_place(path, old))
                    .is_ok();
            }
            return Err(Refusal { error, is_undone });
        }
    }
    Ok(())
}

/// The temporary file gets the mode of the one that it will replace.
fn write_temporary(path: &Path, contents: &Contents, scratch: Option<&Path>) -> io::Result<TempPath> {
    let folder = folder_of(path);
    fs::create_dir_all(&folder)?;
    // `File::create_new` gives the usual permissions; tempfile's own are private to the user.
    let (mut file, temporary) = tempfile::Builder::new()
        .prefix(TEMPORARY)
        .make_in(scratch.unwrap_or(&folder), |path| fs::File::create_new(path))?
        .into_parts();
    contents.write(&mut file)?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no modes to set.
        _ = file.set_permissions(old.permissions());
    }
    file.sync_all()?;
    Ok(temporary)
}

/// Renames the temporary file to `path`, or removes `path` if there is none.
fn put_in_place(path: &Path, temporary: Option<TempPath>) -> Result<(), FileError> {
    let attempt = || match &temporary {
        Some(temporary) => rename_over(temporary, path),
        None if path.symlink_metadata().is_err() => Ok(()),
        None => fs::remove_file(path),
    };
    let step = || {
        for wait in WAITS_FOR_A_FILE_IN_USE {
            match attempt() {
                Err(error) if is_sharing_violation(&error) => std::thread::sleep(Duration::from_millis(wait)),
                outcome => return outcome,
            }
        }
        Err(io::Error::other("another program has it open; close it there, and try again"))
    };
    // Windows will not replace a file while it is read-only.
    let old_mode = path.metadata().map(|file| file.permissions());
    let result = match old_mode {
        Ok(mode) if cfg!(windows) && mode.readonly() => {
            let mut writable = mode.clone();
            #[expect(clippy::permissions_set_readonly_false, reason = "on Windows it clears one attribute")]
            writable.set_readonly(false);
            fs::set_permissions(path, writable)
                .and_then(|()| step())
                .inspect_err(|_| _ = fs::set_permissions(path, mode))
        }
        _ => step(),
    };
    result.map_err(unwritable(path))
}

/// Whether Windows refused something because the file is open in a program that does not share it.
pub(crate) fn is_sharing_violation(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Unlike tempfile's `persist`, this keeps the file's attributes on Windows.
///
/// There, only NTFS replaces a file that is open, as a bundle is in a running game, and none replaces one that is mapped.
/// But such a file can be renamed and then deleted, and it goes when it is closed.
fn rename_over(new: &Path, path: &Path) -> io::Result<()> {
    match fs::rename(new, path) {
        Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied && path.is_file() => {
            let mut names = tempfile::Builder::new();
            let aside = names.prefix(TEMPORARY).make_in(folder_of(path), |aside| fs::rename(path, aside))?;
            fs::rename(new, path).inspect_err(|_| {
                // The old file must outlive even a failure to put it back.
                _ = aside.into_temp_path().keep().map(|old| fs::rename(old, path));
            })
        }
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_refused_rename_takes_back_what_was_replaced_added_and_removed() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        fs::write(root.join("removed"), "old").unwrap();
        fs::write(root.join("replaced"), "old").unwrap();
        // No file can be renamed onto a folder.
        fs::create_dir(root.join("refused")).unwrap();
        let change = |name, before: Option<&'static str>, after: Option<&'static str>| Change {
            path: root.join(name),
            before: before.map(Bytes::new),
            after: after.map(Bytes::new),
        };
        let changes = [
            change("removed", Some("old"), None),
            change("replaced", Some("old"), Some("new")),
            change("added", None, Some("new")),
            change("refused", None, Some("new")),
        ];
        let refusal = apply(&changes, None).unwrap_err();
        assert!(refusal.is_undone && refusal.error.file.ends_with("refused"));
        assert_eq!(names(root), ["refused", "removed", "replaced"]);
        assert_eq!(fs::read_to_string(root.join("removed")).unwrap(), "old");
        assert_eq!(fs::read_to_string(root.join("replaced")).unwrap(), "old");
    }

    #[test]
    fn a_file_is_replaced_while_a_reader_goes_on_with_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ui.quoin");
        fs::write(&path, "old").unwrap();
        let reader = fs::File::open(&path).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        assert_eq!(names(folder.path()), ["ui.quoin"]);
    }

    #[test]
    #[cfg(windows)]
    fn a_file_that_is_not_shared_is_waited_for_and_then_named() {
        use std::os::windows::fs::OpenOptionsExt;

        const FILE_SHARE_READ: u32 = 1;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ui.quoin");
        fs::write(&path, "old").unwrap();
        let scanner = fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(&path).unwrap();
        let error = write_atomically(&path, b"new").unwrap_err();
        assert!(error.file.ends_with("ui.quoin") && error.cause.contains("another program"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");

        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(50));
            drop(scanner);
        });
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(names(folder.path()), ["ui.quoin"]);
    }

    #[test]
    #[cfg(unix)]
    fn a_write_keeps_the_mode_and_clears_what_a_killed_one_left() {
        use std::os::unix::fs::PermissionsExt;

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ui.quoin");
        for name in ["ui.quoin", ".quoin-aB3xYz", ".quoin-notes.txt"] {
            fs::write(folder.path().join(name), "old").unwrap();
        }
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(names(folder.path()), [".quoin-notes.txt", "ui.quoin"]);
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);

        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(write_atomically(&path, b"newer").unwrap_err().cause.contains("read-only"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }
}
