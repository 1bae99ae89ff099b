//! What every importer says of itself, and does.

use std::path::Path;

use quoin_formats::FileError;

use crate::Imported;

/// What is to be imported.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// A file or a folder.
    pub path: &'a Path,
    /// Where the paths inside it start, if the user has said.
    pub root: Option<&'a Path>,
    /// Files and folders to import though nothing in the input names them, by their paths from the root.
    pub keep: &'a [String],
}

/// Turns the files of another tool into a project.
pub trait Importer: Sync {
    /// What it imports, as that follows the word "Import": `a Frame UI interface`.
    fn title(&self) -> &'static str;

    /// What to give it, as that follows the words "is not": `a .psd file`.
    fn accepts(&self) -> &'static str;

    /// The extensions of its files, in lower case and without their dots.
    fn extensions(&self) -> &'static [&'static str];

    /// What [`Input::keep`] is for, if it reads that.
    fn keeps(&self) -> Option<&'static str> {
        None
    }

    /// Whether a file or a folder is for it.
    fn recognises(&self, path: &Path) -> bool {
        self.has_extension(path)
    }

    /// Whether a path ends in one of its extensions.
    fn has_extension(&self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        self.extensions().iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// Makes the project with a [`ProjectBuilder`](crate::ProjectBuilder). What can be left out is a warning, and not an error.
    fn import(&self, input: Input<'_>) -> Result<Imported, FileError>;
}
