//! What git leaves in a file in place of its real contents.

use crate::FileError;

/// The starts of the lines that open, divide and close a conflict.
pub(crate) const CONFLICT_MARKERS: [&str; 3] = ["<<<<<<<", "=======", ">>>>>>>"];

/// Fails if the file is the pointer that Git LFS checks out when it has not fetched the contents.
pub fn check_not_lfs_pointer(file: &str, bytes: &[u8]) -> Result<(), FileError> {
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(FileError::new(file, "is a Git LFS pointer, not the file itself; run `git lfs pull`"));
    }
    Ok(())
}

/// Fails if the text holds the three markers of a conflict, in order and each at the start of a line.
pub(crate) fn check_no_conflict(file: &str, text: &str) -> Result<(), FileError> {
    if !text.contains(CONFLICT_MARKERS[0]) {
        return Ok(());
    }
    let mut lines = text.lines().enumerate();
    let find = |marker| lines.find(|(_, line)| line.starts_with(marker));
    match CONFLICT_MARKERS.map(find) {
        [Some((start, _)), Some(_), Some(_)] => {
            let cause = "has an unresolved git conflict; keep one side, and delete the markers";
            Err(FileError::new(file, cause).at(format!("line {}", start + 1)))
        }
        _ => Ok(()),
    }
}
