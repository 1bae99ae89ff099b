//! The paths that dialogs suggest, and what a typed one stands for.

use std::path::{Path, PathBuf};

use quoin_formats::{FontFormat, internal::font_extension};

pub fn default_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
}

pub fn file_name(title: &str) -> String {
    let words: Vec<_> =
        title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("_").to_lowercase() }
}

pub fn unused_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(quoin_edit::unused_name(name, |name| folder.join(name).exists()))
}

/// Ends in `.quoin`, so that a slip of the hand cannot replace another kind of file.
pub fn bundle_path(path: PathBuf) -> PathBuf {
    ending_in(path, "quoin")
}

/// The description that a font's export writes.
pub fn font_path(path: PathBuf, format: FontFormat) -> PathBuf {
    ending_in(path, font_extension(format))
}

pub fn ending_in(path: PathBuf, wanted: &str) -> PathBuf {
    if path.extension().is_some_and(|extension| extension == wanted) {
        path
    } else {
        path.with_added_extension(wanted)
    }
}

/// A path as people paste it: perhaps quoted, perhaps starting at `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~")
        .ok()
        .zip(dirs::home_dir())
        .map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}
