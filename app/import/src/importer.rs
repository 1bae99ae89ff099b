//! What every importer says of itself, and does.

use std::{collections::BTreeMap, path::Path};

use quoin_bake::{Progress, internal::report_progress};
use quoin_formats::{FileError, Project};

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
    /// For a family of fonts that the design names, the one to use in its place.
    pub font_choices: &'a BTreeMap<String, String>,
    /// The project that it goes into, whose fonts are tried before the installed ones.
    pub project: Option<&'a Project>,
    /// What watches the work, and may cancel it.
    pub progress: Option<&'a Progress>,
}

impl<'a> Input<'a> {
    /// A file or a folder, with no options.
    pub fn new(path: &'a Path) -> Self {
        static NO_CHOICES: BTreeMap<String, String> = BTreeMap::new();
        Self { path, root: None, keep: &[], font_choices: &NO_CHOICES, project: None, progress: None }
    }

    /// Says that `done` of `total` steps are done. It fails if the import is to stop.
    pub fn step(&self, done: usize, total: usize) -> Result<(), FileError> {
        let outcome = self.progress.map_or(Ok(()), |progress| report_progress(progress, done, total));
        outcome.map_err(|_| self.error("the import was cancelled"))
    }

    /// An error about the input as a whole.
    pub fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.path, cause)
    }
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

    /// Whether what it makes is a whole interface, which the editor opens as a project of its own.
    fn makes_whole_project(&self) -> bool {
        false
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
