//! Finds font files: in folders, and among those installed.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use quoin_formats::{Bytes, FileError};
use quoin_text::{FontFile, internal::read_with_pages};

/// The files of the installed fonts, sorted.
pub fn installed(database: &fontdb::Database) -> Vec<PathBuf> {
    let paths = database.faces().filter_map(|face| match &face.source {
        fontdb::Source::File(path) | fontdb::Source::SharedFile(path, _) => Some(path.clone()),
        fontdb::Source::Binary(_) => None,
    });
    paths.collect::<BTreeSet<_>>().into_iter().collect()
}

/// The installed fonts.
pub fn system_database() -> fontdb::Database {
    let mut database = fontdb::Database::new();
    database.load_system_fonts();
    database
}

/// `path` itself if it is not a folder, or else the files under it that `wanted` accepts, sorted.
pub fn files_under(path: &Path, wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let (mut files, mut folders) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).map_err(|error| FileError::new(&folder, error))?;
        for entry in entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if wanted(&entry.path()) {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Opens a font without reading all of it, which for a large collection takes longer than using it.
pub fn open(path: &Path) -> Result<FontFile, FileError> {
    open_flipped(path, false)
}

/// The same, turning an atlas's glyphs over if asked.
pub fn open_flipped(path: &Path, flips: bool) -> Result<FontFile, FileError> {
    read_with_pages(
        &path.display().to_string(),
        map(path)?,
        quoin_text::internal::AtlasOptions { flips, is_nearest: false },
        |page| quoin_formats::internal::read_file(&path.with_file_name(page)),
    )
}

/// The bytes of a font, mapped if they can be.
pub fn map(path: &Path) -> Result<Bytes, FileError> {
    let size = path.metadata().ok().filter(fs::Metadata::is_file).map_or(0, |metadata| metadata.len());
    if !(1..=quoin_formats::internal::limits::FILE_BYTES).contains(&size) {
        return quoin_formats::internal::read_file(path);
    }
    let file = fs::File::open(path).map_err(|error| FileError::new(path, error))?;
    #[expect(unsafe_code, reason = "mapping a file has no safe form")]
    // SAFETY: only a font that is rewritten in place while it is open could change under us. Fonts
    // that a project keeps are copied instead.
    unsafe { memmap2::Mmap::map(&file) }.map(Bytes::new).map_err(|error| FileError::new(path, error))
}
