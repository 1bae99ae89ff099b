use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{
    Bytes, FileError,
    archive::{self, Fingerprint, Packed},
    file_name::{real_path, same_but_for_case},
    git, limits,
};

/// Where files come from: a folder, a zip archive or memory.
///
/// Paths are relative, with forward slashes, and cannot leave the root.
#[derive(Clone, Debug)]
pub struct Source {
    store: Store,
    /// Contents that stand in for those of some files.
    replaced: BTreeMap<String, Bytes>,
}

#[derive(Clone, Debug)]
enum Store {
    Folder(PathBuf),
    Memory(BTreeMap<String, Held>),
}

#[derive(Clone, Debug)]
enum Held {
    Whole(Bytes),
    Packed(Packed),
}

impl Source {
    fn of(store: Store) -> Self {
        Self { store, replaced: BTreeMap::new() }
    }

    /// The files under a folder.
    pub fn folder(root: impl Into<PathBuf>) -> Self {
        Self::of(Store::Folder(root.into()))
    }

    /// Files given as pairs of path and contents.
    pub fn memory<P, B>(files: impl IntoIterator<Item = (P, B)>) -> Self
    where
        P: Into<String>,
        B: AsRef<[u8]> + Send + Sync + 'static,
    {
        Self::of(Store::Memory(
            files.into_iter().map(|(path, bytes)| (path.into(), Held::Whole(Bytes::new(bytes)))).collect(),
        ))
    }

    /// The files in a zip archive. `name` stands for the archive in errors.
    pub fn zip(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        archive::in_memory(name, bytes, &|_| None).map(Self::archive)
    }

    pub(crate) fn archive(files: archive::Files) -> Self {
        Self::of(Store::Memory(files.into_iter().map(|(path, file)| (path, Held::Packed(file))).collect()))
    }

    /// A file of an archive, which need not be read yet.
    pub(crate) fn packed(&self, path: &str) -> Option<&Packed> {
        let Store::Memory(files) = &self.store else { return None };
        if let Held::Packed(file) = files.get(path)? { Some(file) } else { None }
    }

    /// Those of all its files, if it is an archive.
    pub(crate) fn fingerprints(&self) -> BTreeMap<String, Fingerprint> {
        let Store::Memory(files) = &self.store else { return BTreeMap::new() };
        files.keys().filter_map(|path| Some((path.clone(), self.packed(path)?.fingerprint))).collect()
    }

    /// A folder or a zip archive on disk, whichever `path` is. A project's `quoin.json` stands for
    /// its folder. An archive stays open, and each of its files is read when it is asked for.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        match path.parent() {
            _ if path.is_dir() => Ok(Self::folder(path)),
            Some(folder) if path.ends_with(crate::project::MANIFEST) => {
                Ok(Self::folder(Path::new(".").join(folder)))
            }
            _ if path.is_file() => archive::on_disk(path).map(Self::archive),
            // A pipe can be read only once.
            _ => Self::zip(&path.display().to_string(), &read_file_within(path, limits::UNPACKED_BYTES)?),
        }
    }

    /// Whether there is a file at `path`.
    pub fn contains(&self, path: &str) -> bool {
        match &self.store {
            Store::Folder(root) => check_path(path).is_ok() && root.join(path).is_file(),
            Store::Memory(files) => files.contains_key(path),
        }
    }

    /// The contents of one file.
    pub fn read(&self, path: &str) -> Result<Bytes, FileError> {
        check_path(path)?;
        if !self.contains(path) {
            let is_garbled = path.contains(char::REPLACEMENT_CHARACTER);
            let cause = if is_garbled { "its name is not UTF-8; rename it" } else { "there is no such file" };
            return Err(FileError::new(path, cause));
        }
        if let Some(bytes) = self.replaced.get(path) {
            return Ok(bytes.clone());
        }
        match &self.store {
            Store::Memory(files) => match &files[path] {
                Held::Whole(bytes) => check_size(Path::new(path), bytes.len() as u64, limits::FILE_BYTES)
                    .map(|()| bytes.clone()),
                Held::Packed(file) => file.read(path),
            },
            Store::Folder(root) => {
                let real = |file: &Path| real_path(file).map_err(|error| FileError::new(path, error));
                let file = real(&root.join(path))?;
                if !file.starts_with(real(root)?) {
                    return Err(FileError::new(path, "is a link that leaves the project; copy the file in"));
                }
                read_file(&file).map_err(|error| FileError::new(path, error.cause))
            }
        }
    }
}

/// A source in which some of its files read as these contents.
pub fn with_replaced(source: &Source, replaced: BTreeMap<String, Bytes>) -> Source {
    Source { store: source.store.clone(), replaced }
}

/// What the paths inside the project or bundle at `input` start from.
pub fn root_of(input: &Path) -> &Path {
    input.parent().filter(|_| input.ends_with(crate::project::MANIFEST)).unwrap_or(input)
}

/// The folder on disk, if this source is one.
pub fn source_folder(source: &Source) -> Option<&Path> {
    match &source.store {
        Store::Folder(root) => Some(root),
        Store::Memory(_) => None,
    }
}

/// The sorted names in one folder, hidden ones aside. Those of folders end in a slash, and `""` is the root.
pub fn folder_entries(source: &Source, folder: &str) -> Vec<String> {
    let names: BTreeSet<String> = match &source.store {
        _ if !folder.is_empty() && check_path(folder).is_err() => BTreeSet::new(),
        Store::Folder(root) => {
            let name = |entry: fs::DirEntry| {
                let slash = if entry.file_type().ok()?.is_dir() { "/" } else { "" };
                Some(entry.file_name().into_string().ok()? + slash)
            };
            let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
            entries.filter(|entry| !is_respelling(entry)).filter_map(name).collect()
        }
        Store::Memory(files) => {
            let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
            let inside = files.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
            inside.filter_map(|path| path.split_inclusive('/').next()).map(str::to_owned).collect()
        }
    };
    names.into_iter().filter(|name| !name.starts_with('.')).collect()
}

/// The sorted paths of the files under `folder` at any depth, hidden ones aside.
pub fn files_under(source: &Source, folder: &str) -> Result<Vec<String>, FileError> {
    let mut paths = Vec::new();
    match &source.store {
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

/// Whether an entry is a link to its own name in another letter case. It would hide a mistake that fails
/// elsewhere, since Windows and macOS cannot hold both names.
fn is_respelling(entry: &fs::DirEntry) -> bool {
    entry.file_type().is_ok_and(|kind| kind.is_symlink())
        && fs::read_link(entry.path())
            .is_ok_and(|to| same_but_for_case(&to.to_string_lossy(), &entry.file_name().to_string_lossy()))
}

/// The path of the file on disk that `path` names, exactly or else with letter case ignored.
pub(crate) fn spelling_on_disk(root: &Path, path: &str) -> Option<String> {
    let mut found = Vec::new();
    let mut folder = root.to_owned();
    for part in path.split('/') {
        let names =
            fs::read_dir(&folder).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let name = names.filter(|name| same_but_for_case(name, part)).max_by_key(|name| name == part)?;
        folder.push(&name);
        found.push(name);
    }
    Some(found.join("/"))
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
        } else if !is_respelling(&entry) {
            paths.push(path);
        }
    }
    Ok(())
}

/// Fails for a path that could lead out of a project.
pub fn check_path(path: &str) -> Result<(), FileError> {
    if path.contains('\\') {
        Err(FileError::new(path, "paths use forward slashes"))
    } else if path.contains([':', '\0']) || path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        Err(FileError::new(path, "paths are relative and stay inside the project, like images/icon.png"))
    } else {
        Ok(())
    }
}

pub(crate) fn check_size(path: &Path, size: u64, limit: u64) -> Result<(), FileError> {
    let too_large = || FileError::new(path, format!("has {size} bytes; the limit is {limit}"));
    (size <= limit).then_some(()).ok_or_else(too_large)
}

/// A pipe declares nothing, and an archive may lie, so what is read is counted too.
pub(crate) fn read_within(
    path: &Path,
    reader: impl Read,
    declared: u64,
    limit: u64,
) -> Result<Bytes, FileError> {
    check_size(path, declared, limit)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(declared as usize).map_err(|error| FileError::new(path, error))?;
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| FileError::new(path, error))?;
    match bytes.len() as u64 > limit {
        true => Err(FileError::new(path, format!("has more than its limit of {limit} bytes"))),
        false => Ok(Bytes::new(bytes)),
    }
}

fn read_file_within(path: &Path, limit: u64) -> Result<Bytes, FileError> {
    let file = fs::File::open(path).map_err(|error| FileError::new(path, error))?;
    let size = file.metadata().map_err(|error| FileError::new(path, error))?.len();
    read_within(path, file, size, limit)
}

/// Reads a file from disk, within [`limits::FILE_BYTES`].
pub fn read_file(path: &Path) -> Result<Bytes, FileError> {
    read_file_within(path, limits::FILE_BYTES)
}

/// Decodes UTF-8, or the Unicode encoding that a byte-order mark names. It refuses a git conflict or pointer.
pub fn decode_text<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    git::check_not_lfs_pointer(file, bytes)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|character| character == '\0' || (malformed && character == char::REPLACEMENT_CHARACTER))
    {
        None => git::check_no_conflict(file, &text).map(|()| text),
        Some(at) => Err(FileError::new(file, "is not UTF-8 text; save it as UTF-8")
            .at(format!("line {}", text[..at].matches('\n').count() + 1))),
    }
}
