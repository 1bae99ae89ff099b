//! Finds font files: in folders, and among those installed.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use quoin_formats::{
    Bytes, FileError,
    internal::{characters_named, is_image, read_file},
};
use quoin_text::{
    FontFile,
    internal::{AtlasOptions, Icon, font_of_icons, font_of_pictures, read_with_pages},
};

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
    open_with(path, AtlasOptions::default())
}

/// The same, saying how to read it if it is an atlas.
pub fn open_with(path: &Path, options: AtlasOptions) -> Result<FontFile, FileError> {
    read_with_pages(&path.display().to_string(), map(path)?, options, |page| {
        read_file(&path.with_file_name(page))
    })
}

/// Each picture under a folder, with the character that it is named for.
pub fn named_pictures(folder: &Path) -> Result<Vec<(char, PathBuf)>, FileError> {
    let files = files_under(folder, |path| is_image(path))?;
    if files.is_empty() {
        return Err(FileError::new(folder, "holds no picture; name one for each character, such as 0.png"));
    }
    let stems: Vec<_> =
        files.iter().map(|file| file.file_stem().unwrap_or_default().to_string_lossy()).collect();
    let characters = characters_named(&stems.iter().map(AsRef::as_ref).collect::<Vec<_>>());
    Ok(characters.into_iter().zip(files).collect())
}

/// A font of the pictures of a folder. With an SVG among them it is an icon font, which has no size of its own.
pub fn open_pictures(folder: &Path, pictures: &[(char, PathBuf)]) -> Result<FontFile, FileError> {
    let read = |(character, path): &(char, PathBuf)| {
        Ok((*character, Icon::read(&path.display().to_string(), &read_file(path)?)?))
    };
    let (name, icons) =
        (folder.display().to_string(), pictures.iter().map(read).collect::<Result<Vec<_>, FileError>>()?);
    if icons.iter().any(|(_, icon)| matches!(icon, Icon::Svg(_))) {
        return Ok(font_of_icons(&name, icons));
    }
    let picture = |(character, icon)| {
        if let Icon::Picture(picture, _) = icon { Some((character, picture)) } else { None }
    };
    Ok(font_of_pictures(&name, icons.into_iter().filter_map(picture).collect()))
}

/// The bytes of a font, mapped if they can be.
pub fn map(path: &Path) -> Result<Bytes, FileError> {
    let size = path.metadata().ok().filter(fs::Metadata::is_file).map_or(0, |metadata| metadata.len());
    if !(1..=quoin_formats::internal::limits::FILE_BYTES).contains(&size) {
        return read_file(path);
    }
    let file = fs::File::open(path).map_err(|error| FileError::new(path, error))?;
    #[expect(unsafe_code, reason = "mapping a file has no safe form")]
    // SAFETY: only a font that is rewritten in place while it is open could change under us. Fonts
    // that a project keeps are copied instead.
    unsafe { memmap2::Mmap::map(&file) }.map(Bytes::new).map_err(|error| FileError::new(path, error))
}
