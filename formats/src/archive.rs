//! A zip archive, whose files are unpacked one at a time as they are asked for.

use std::{collections::BTreeMap, io::Cursor, path::Path};

use crate::{
    Bytes, FileError, limits,
    source::{check_path, check_size, read_within},
};

#[derive(Clone, Debug)]
pub(crate) struct Archive(zip::ZipArchive<Cursor<Bytes>>);

impl Archive {
    /// Also gives each file's index by its path. The limits are held against the sizes that the archive declares, and
    /// [`Self::read`] holds each file to its own, so a bomb is refused before any of it is unpacked.
    pub(crate) fn open(name: &str, bytes: Bytes) -> Result<(Self, BTreeMap<String, usize>), FileError> {
        let unreadable =
            |error| FileError::new(name, format!("not a readable zip archive ({error}); is it cut short?"));
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (mut files, mut total) = (BTreeMap::new(), 0);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(unreadable)?;
            if entry.is_dir() {
                continue;
            }
            let path = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
            let inside = |error: FileError| FileError::new(name, error.cause).at(&path);
            check_path(&path).map_err(inside)?;
            check_size(Path::new(&path), entry.size(), limits::FILE_BYTES).map_err(inside)?;
            total += entry.size();
            files.insert(path, index);
        }
        if total > limits::UNPACKED_BYTES {
            let cause = format!("unpacks to {total} bytes; the limit is {}", limits::UNPACKED_BYTES);
            return Err(FileError::new(name, cause));
        }
        Ok((Self(archive), files))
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
