//! Opens the project or bundle that a command is given.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use anyhow::{Error, Result, anyhow, bail};
use quoin_formats::{
    Bundle, FileError, Project, Source,
    internal::{Output, file_name::real_path, is_bundle, located_under, root_of},
};

use super::warn;

pub enum Input {
    Project(Project),
    Bundle(Bundle),
}

impl Input {
    /// Warns of what deserves a look, and fails if any file is broken.
    pub fn open(path: &Path) -> Result<Self> {
        let source = Source::open(path)?;
        if is_bundle(&source) {
            return Bundle::open(&source).map(Self::Bundle).map_err(|error| failure(path, [error]));
        }
        let opened = Project::open(&source).map_err(|error| failure(path, [error]))?;
        opened.warnings.into_iter().for_each(|warning| warn(located_under(warning, path)));
        if opened.broken.is_empty() {
            Ok(Self::Project(opened.project))
        } else {
            Err(failure(path, opened.broken))
        }
    }
}

/// The same for a command that has no use for a bundle.
pub fn open_project(path: &Path) -> Result<Project> {
    match Input::open(path)? {
        Input::Project(project) => Ok(project),
        Input::Bundle(_) => {
            bail!("{}: is a bundle; give the project that it was exported from", path.display())
        }
    }
}

/// The folder of a project that need not open, since a command may be what mends it.
pub fn project_folder(path: &Path) -> Result<&Path> {
    let folder =
        Some(root_of(path)).filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    if !folder.join("quoin.json").is_file() {
        bail!("{}: has no quoin.json; give a project's folder", path.display());
    }
    Ok(folder)
}

/// Fails if writing the outputs would replace an input, one another, a project's source or a file of another kind.
pub fn check_outputs<'a>(
    inputs: impl IntoIterator<Item = PathBuf>,
    outputs: impl IntoIterator<Item = (&'a PathBuf, Output)>,
) -> Result<()> {
    let own: BTreeSet<_> = inputs.into_iter().filter_map(|file| real_path(&file).ok()).collect();
    let mut named = BTreeSet::new();
    for (path, kind) in outputs {
        if !named.insert(std::path::absolute(path)?) {
            bail!("{}: is named for two outputs; give each its own file", path.display());
        }
        if real_path(path).is_ok_and(|path| own.contains(&path)) {
            bail!("{}: is one of the files that were read; give the output another name", path.display());
        }
        kind.check(path)?;
    }
    Ok(())
}

/// The project or bundle at `input`, and each of its assets that lies on disk.
pub fn files_of(input: &Path, project: &Project) -> Vec<PathBuf> {
    let root = root_of(input);
    project.assets.keys().map(|file| root.join(file)).chain([input.into()]).collect()
}

/// One error with a line for each cause.
pub fn failure(input: &Path, errors: impl IntoIterator<Item = FileError>) -> Error {
    let lines: Vec<_> = errors.into_iter().map(|error| located_under(error, input).to_string()).collect();
    anyhow!(lines.join("\n"))
}
