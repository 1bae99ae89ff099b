//! A zip archive, whose files are unpacked one at a time as they are asked for.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Cursor, Read, Seek},
    ops::Range,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use zip::CompressionMethod;

use crate::{
    Bytes, FileError, limits,
    project::MANIFEST,
    source::{check_path, check_size, read_within},
};

/// Tells a file in one export from another version of it, without reading either.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint {
    checksum: u32,
    size: u64,
}

impl Fingerprint {
    /// That of a file with these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self { checksum: crc32fast::hash(bytes), size: bytes.len() as u64 }
    }

    pub(crate) fn size(self) -> u64 {
        self.size
    }
}

/// A file of an archive.
#[derive(Clone, Debug)]
pub(crate) struct Packed {
    pub fingerprint: Fingerprint,
    /// `None` for one that is encrypted.
    method: Option<CompressionMethod>,
    place: Place,
}

#[derive(Clone, Debug)]
enum Place {
    Memory(Bytes),
    /// Unpacked already, and found to be whole.
    Known(Bytes),
    /// The archive stays open, so replacing it on disk does not disturb this.
    Disk(Arc<Mutex<File>>, Range<u64>),
}

pub(crate) type Files = BTreeMap<String, Packed>;

/// Copies the files out of an archive, still packed. `known` spares that for those whose contents it has.
pub(crate) fn in_memory(
    name: &str,
    bytes: &[u8],
    known: &dyn Fn(Fingerprint) -> Option<Bytes>,
) -> Result<Files, FileError> {
    crate::git::check_not_lfs_pointer(name, bytes)?;
    // Files that overlap could come to far more than the archive.
    let mut left = bytes.len();
    list(name, Cursor::new(bytes), |fingerprint, range| {
        let packed = bytes.get(usize::try_from(range.start).ok()?..usize::try_from(range.end).ok()?)?;
        left = left.checked_sub(packed.len())?;
        Some(known(fingerprint).map_or_else(|| Place::Memory(Bytes::new(packed.to_vec())), Place::Known))
    })
}

/// Reads an archive's directory, and leaves its files on disk.
pub(crate) fn on_disk(path: &Path) -> Result<Files, FileError> {
    let (name, failed) = (path.display().to_string(), |error| FileError::new(path, error));
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    check_size(path, length, limits::UNPACKED_BYTES)?;
    let mut start = Vec::new();
    (&file).take(64).read_to_end(&mut start).map_err(failed)?;
    crate::git::check_not_lfs_pointer(&name, &start)?;
    let shared = Arc::new(Mutex::new(file.try_clone().map_err(failed)?));
    list(&name, io::BufReader::with_capacity(512, file), |_, range| {
        (range.end <= length).then(|| Place::Disk(shared.clone(), range))
    })
}

/// The limits are held against the sizes that the archive declares, and [`Packed::read`] holds each file to its own,
/// so a bomb is refused before any of it is unpacked.
fn list(
    name: &str,
    reader: impl Read + Seek,
    mut place: impl FnMut(Fingerprint, Range<u64>) -> Option<Place>,
) -> Result<Files, FileError> {
    let unreadable = |cause: String| {
        FileError::new(name, format!("not a readable zip archive ({cause}); is it cut short?"))
    };
    let failed = |error: zip::result::ZipError| unreadable(error.to_string());
    let mut archive = zip::ZipArchive::new(reader).map_err(failed)?;
    let (mut listed, mut total) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(failed)?;
        // Many tools write UTF-8 without setting the flag that says so.
        let spelled = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => entry.name().map_err(failed)?.replace('\\', "/"),
        };
        let path = spelled.split('/').filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/");
        if spelled.ends_with('/') || path.is_empty() || path.starts_with("__MACOSX/") {
            continue;
        }
        let inside = |error: FileError| FileError::new(name, error.cause).at(&spelled);
        check_path(if spelled.starts_with('/') { &spelled } else { &path }).map_err(inside)?;
        check_size(Path::new(&path), entry.size(), limits::FILE_BYTES).map_err(inside)?;
        total += entry.size();
        let start = entry.data_start().unwrap_or(u64::MAX);
        let fingerprint = Fingerprint { checksum: entry.crc32(), size: entry.size() };
        let method = (!entry.encrypted()).then(|| entry.compression());
        listed.push((path, fingerprint, method, start..start.saturating_add(entry.compressed_size())));
    }
    if total > limits::UNPACKED_BYTES {
        let cause = format!("unpacks to {total} bytes; the limit is {}", limits::UNPACKED_BYTES);
        return Err(FileError::new(name, cause));
    }
    let files = listed.into_iter().map(|(path, fingerprint, method, range)| {
        let place = place(fingerprint, range).ok_or_else(|| unreadable(format!("{path} lies outside it")))?;
        Ok((path, Packed { fingerprint, method, place }))
    });
    files.collect::<Result<_, _>>().map(without_wrapping_folder)
}

impl Packed {
    pub(crate) fn is_on_disk(&self) -> bool {
        matches!(self.place, Place::Disk(..))
    }

    pub(crate) fn read(&self, path: &str) -> Result<Bytes, FileError> {
        let damaged =
            |cause: &str| FileError::new(path, format!("cannot be unpacked from its archive ({cause})"));
        let within = |reader: &mut dyn Read, size| {
            read_within(Path::new(path), reader, size, size).map_err(|error| damaged(&error.cause))
        };
        let packed = match &self.place {
            Place::Known(bytes) => return Ok(bytes.clone()),
            Place::Memory(bytes) => bytes.clone(),
            Place::Disk(file, range) => {
                let turn = file.lock().unwrap_or_else(PoisonError::into_inner);
                let mut file = &*turn;
                file.seek(io::SeekFrom::Start(range.start)).map_err(|error| damaged(&error.to_string()))?;
                let size = range.end - range.start;
                let mut bytes = Vec::new();
                bytes.try_reserve_exact(size as usize).map_err(|error| damaged(&error.to_string()))?;
                file.take(size).read_to_end(&mut bytes).map_err(|error| damaged(&error.to_string()))?;
                Bytes::new(bytes)
            }
        };
        let bytes = match self.method {
            Some(CompressionMethod::Stored) => packed,
            Some(CompressionMethod::Deflated) => {
                within(&mut flate2::bufread::DeflateDecoder::new(&packed[..]), self.fingerprint.size)?
            }
            Some(_) => return Err(damaged("it is neither stored nor deflated")),
            None => return Err(damaged("it is encrypted")),
        };
        if Fingerprint::of(&bytes) == self.fingerprint {
            Ok(bytes)
        } else {
            Err(damaged("its checksum is wrong"))
        }
    }
}

/// File managers and code hosts put a project's folder in the archive, where Quoin puts the folder's contents.
fn without_wrapping_folder(files: Files) -> Files {
    let mut folders = files.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let folder = match (folders.next(), folders.next()) {
        (Some(only), None) if only.ends_with('/') => only.to_owned(),
        _ => return files,
    };
    let inside = |(path, file): (String, Packed)| Some((path.strip_prefix(&folder)?.to_owned(), file));
    files.into_iter().filter_map(inside).collect()
}
