use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use crate::{Bytes, FileError, limits};

/// Where files come from: a folder, a zip archive or memory.
///
/// Paths are relative, with forward slashes, and cannot leave the root.
#[derive(Clone, Debug)]
pub struct Source(Store);

#[derive(Clone, Debug)]
enum Store {
    Folder(PathBuf),
    Memory(BTreeMap<String, Bytes>),
}

impl Source {
    /// The files under a folder.
    pub fn folder(root: impl Into<PathBuf>) -> Self {
        Self(Store::Folder(root.into()))
    }

    /// Files given as pairs of path and contents.
    pub fn memory<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: Into<String>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        Self(Store::Memory(files.into_iter().map(|(path, bytes)| (path.into(), Bytes::new(bytes))).collect()))
    }

    /// The files in a zip archive. `name` stands for the archive in errors.
    pub fn zip(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))
            .map_err(|error| FileError::new(name, format!("not a readable zip archive ({error})")))?;
        let declared = archive.decompressed_size().unwrap_or(0);
        let too_large = |size: u128| {
            FileError::new(
                name,
                format!("unpacks to {size} bytes or more; the limit is {}", limits::UNPACKED_BYTES),
            )
        };
        if declared > limits::UNPACKED_BYTES.into() {
            return Err(too_large(declared));
        }
        let (mut files, mut total) = (BTreeMap::new(), 0);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|error| FileError::new(name, error))?;
            if entry.is_dir() {
                continue;
            }
            let path = String::from_utf8_lossy(entry.name_raw()).into_owned();
            let inside = |error: FileError| FileError::new(name, error.cause).at(&path);
            check_path(&path).map_err(inside)?;
            let size = entry.size();
            let contents = read_limited(Path::new(&path), entry, size).map_err(inside)?;
            total += contents.len() as u64;
            if total > limits::UNPACKED_BYTES {
                return Err(too_large(total.into()));
            }
            files.insert(path, contents);
        }
        Ok(Self(Store::Memory(files)))
    }

    /// A folder or a zip archive on disk, whichever `path` is. A project's `quoin.json` stands for
    /// its folder.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        match path.parent() {
            _ if path.is_dir() => Ok(Self::folder(path)),
            Some(folder) if path.ends_with(crate::project::MANIFEST) => {
                Ok(Self::folder(Path::new(".").join(folder)))
            }
            _ => {
                let bytes = fs::read(path).map_err(|error| FileError::new(path, error))?;
                Self::zip(&path.display().to_string(), &bytes)
            }
        }
    }

    /// The folder on disk, if this source is one.
    pub fn root(&self) -> Option<&Path> {
        match &self.0 {
            Store::Folder(root) => Some(root),
            Store::Memory(_) => None,
        }
    }

    /// Whether there is a file at `path`.
    pub fn contains(&self, path: &str) -> bool {
        match &self.0 {
            Store::Folder(root) => check_path(path).is_ok() && root.join(path).is_file(),
            Store::Memory(files) => files.contains_key(path),
        }
    }

    /// The contents of one file.
    pub fn read(&self, path: &str) -> Result<Bytes, FileError> {
        check_path(path)?;
        match &self.0 {
            _ if !self.contains(path) => Err(FileError::new(path, "there is no such file")),
            Store::Memory(files) => Ok(files[path].clone()),
            Store::Folder(root) => {
                let real = |file: &Path| file.canonicalize().map_err(|error| FileError::new(path, error));
                let file = real(&root.join(path))?;
                if !file.starts_with(real(root)?) {
                    return Err(FileError::new(path, "is a link that leaves the project; copy the file in"));
                }
                read_file(&file).map_err(|error| FileError::new(path, error.cause))
            }
        }
    }

    /// The sorted paths of the files under `folder` at any depth, hidden ones aside.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let mut paths = Vec::new();
        match &self.0 {
            Store::Folder(root) => {
                list_folder(root, folder, &mut paths).map_err(|error| FileError::new(folder, error))?;
            }
            Store::Memory(files) => {
                let prefix = format!("{folder}/");
                paths.extend(files.keys().filter(|path| path.starts_with(&prefix)).cloned());
            }
        }
        paths.retain(|path| !path.contains("/."));
        paths.sort();
        Ok(paths)
    }
}

fn list_folder(root: &Path, folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    if !root.join(folder).is_dir() {
        return Ok(());
    }
    for entry in fs::read_dir(root.join(folder))? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list_folder(root, &path, paths)?;
        } else {
            paths.push(path);
        }
    }
    Ok(())
}

pub(crate) fn check_path(path: &str) -> Result<(), FileError> {
    if path.contains('\\') {
        Err(FileError::new(path, "paths use forward slashes"))
    } else if path.contains([':', '\0']) || path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        Err(FileError::new(path, "paths are relative and stay inside the project, like images/icon.png"))
    } else {
        Ok(())
    }
}

fn read_limited(path: &Path, reader: impl Read, declared: u64) -> Result<Bytes, FileError> {
    let mut bytes = Vec::new();
    if declared <= limits::FILE_BYTES {
        bytes.reserve(declared as usize);
        reader
            .take(limits::FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| FileError::new(path, error))?;
    }
    let size = declared.max(bytes.len() as u64);
    if size > limits::FILE_BYTES {
        return Err(FileError::new(path, format!("has {size} bytes; the limit is {}", limits::FILE_BYTES)));
    }
    Ok(Bytes::new(bytes))
}

/// Reads a file from disk, within [`limits::FILE_BYTES`].
pub fn read_file(path: &Path) -> Result<Bytes, FileError> {
    let file = fs::File::open(path).map_err(|error| FileError::new(path, error))?;
    let size = file.metadata().map_err(|error| FileError::new(path, error))?.len();
    read_limited(path, file, size)
}

/// Decodes UTF-8, or the Unicode encoding that a byte-order mark names.
pub fn decode_text<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|character| character == '\0' || (malformed && character == char::REPLACEMENT_CHARACTER))
    {
        None => Ok(text),
        Some(at) => Err(FileError::new(file, "is not UTF-8 text; save it as UTF-8")
            .at(format!("line {}", text[..at].matches('\n').count() + 1))),
    }
}
