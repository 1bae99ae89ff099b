//! Makes the programs that read and write one folder take turns.

use std::{
    fs::{File, TryLockError},
    path::Path,
    time::{Duration, Instant},
};

/// On Windows, the file that stands in a folder while that is locked.
pub const LOCK_FILE: &str = ".quoin-lock";
/// A holder that is suspended must not stop a save for good.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// Keeps others waiting while it is held. `None` where the folder cannot be locked, or stays locked for too long.
pub(crate) fn lock(folder: &Path) -> Option<File> {
    let mut start = None;
    loop {
        match try_lock(folder) {
            Ok(held) => return Some(held),
            Err(TryLockError::WouldBlock)
                if start.get_or_insert_with(Instant::now).elapsed() < LONGEST_WAIT =>
            {
                std::thread::sleep(Duration::from_millis(2));
            }
            Err(_) => return None,
        }
    }
}

#[cfg(not(windows))]
fn try_lock(folder: &Path) -> Result<File, TryLockError> {
    let folder = File::open(folder).map_err(TryLockError::Error)?;
    folder.try_lock().map(|()| folder)
}

/// Windows locks ranges of files, and a folder has none. So this opens a file that nobody may share, which the system
/// deletes when it is closed, even by a crash.
#[cfg(windows)]
fn try_lock(folder: &Path) -> Result<File, TryLockError> {
    use std::{io::ErrorKind, os::windows::fs::OpenOptionsExt};

    const FILE_ATTRIBUTE_HIDDEN: u32 = 0x2;
    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;

    let (path, mut options) = (folder.join(LOCK_FILE), File::options());
    options.write(true).create(true).share_mode(0);
    options.attributes(FILE_ATTRIBUTE_HIDDEN).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    // Access is denied both by a folder that is read-only and by a file that is on its way to being deleted.
    let is_going = || !path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let attempt = || {
        options.open(&path).map_err(|error| match error.kind() {
            _ if crate::replace::is_sharing_violation(&error) => TryLockError::WouldBlock,
            ErrorKind::PermissionDenied if is_going() => TryLockError::WouldBlock,
            _ => TryLockError::Error(error),
        })
    };
    // It may have gone between the two looks.
    attempt().or_else(|_| attempt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_one_holder_at_a_time_and_is_left_empty() {
        let folder = tempfile::tempdir().unwrap();
        let held = lock(folder.path()).unwrap();
        assert!(matches!(try_lock(folder.path()), Err(TryLockError::WouldBlock)));
        let path = folder.path().to_owned();
        let next = std::thread::spawn(move || lock(&path).is_some());
        drop(held);
        assert!(next.join().unwrap());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        assert!(lock(&folder.path().join("absent")).is_none());
    }
}
