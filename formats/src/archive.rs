//! A zip archive, whose files are unpacked one at a time as they are asked for.

use std::{collections::BTreeMap, io::Cursor, path::Path};

use crate::{
    Bytes, FileError, limits,
    project::MANIFEST,
    source::{check_path, check_size, read_within},
};

#[derive(Clone, Debug)]
pub(crate) struct Archive(zip::ZipArchive<Cursor<Bytes>>);

impl Archive {
    /// Also gives each file's index by its path. The limits are held against the sizes that the archive declares, and
    /// [`Self::read`] holds each file to its own, so a bomb is refused before any of it is unpacked.
    pub(crate) fn open(name: &str, bytes: Bytes) -> Result<(Self, BTreeMap<String, usize>), FileError> {
        crate::git::check_not_lfs_pointer(name, &bytes)?;
        let unreadable =
            |error| FileError::new(name, format!("not a readable zip archive ({error}); is it cut short?"));
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (mut files, mut total) = (BTreeMap::new(), 0);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unreadable)?;
            // Many tools write UTF-8 without setting the flag that says so.
            let spelled = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => entry.name().map_err(unreadable)?.replace('\\', "/"),
            };
            let path =
                spelled.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
            if spelled.ends_with('/') || path.is_empty() || path.starts_with("__MACOSX/") {
                continue;
            }
            let inside = |error: FileError| FileError::new(name, error.cause).at(&spelled);
            check_path(if spelled.starts_with('/') { &spelled } else { &path }).map_err(inside)?;
            check_size(Path::new(&path), entry.size(), limits::FILE_BYTES).map_err(inside)?;
            total += entry.size();
            files.insert(path, index);
        }
        if total > limits::UNPACKED_BYTES {
            let cause = format!("unpacks to {total} bytes; the limit is {}", limits::UNPACKED_BYTES);
            return Err(FileError::new(name, cause));
        }
        Ok((Self(archive), without_wrapping_folder(files)))
    }

    pub(crate) fn read(&self, path: &str, index: usize) -> Result<Bytes, FileError> {
        let damaged =
            |cause: String| FileError::new(path, format!("cannot be unpacked from its archive ({cause})"));
        let mut archive = self.0.clone();
        let entry = archive.by_index(index).map_err(|error| damaged(error.to_string()))?;
        let size = entry.size();
        read_within(Path::new(path), entry, size, size).map_err(|error| damaged(error.cause))
    }
}

/// File managers and code hosts put a project's folder in the archive, where Quoin puts the folder's contents.
fn without_wrapping_folder(files: BTreeMap<String, usize>) -> BTreeMap<String, usize> {
    let mut folders = files.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let folder = match (folders.next(), folders.next()) {
        (Some(only), None) if only.ends_with('/') => only.to_owned(),
        _ => return files,
    };
    let inside = |(path, index): (String, usize)| Some((path.strip_prefix(&folder)?.to_owned(), index));
    files.into_iter().filter_map(inside).collect()
}
