//! Exporting as part of a game's own build.

use std::path::{Path, PathBuf};

use quoin_formats::{
    FileError, Project, Source,
    internal::{located_under, write_atomically},
};

use crate::{Error, Progress};

/// For a game's `build.rs`: exports the project in a folder to `NAME.quoin`, and its constants to `NAME.rs`, both in
/// `OUT_DIR`. Cargo is told the warnings, and to do it again when the project changes.
pub fn build(folder: impl AsRef<Path>, name: &str) -> Result<(), Error> {
    let folder = folder.as_ref();
    let out = std::env::var_os("OUT_DIR").map(PathBuf::from);
    let out =
        out.ok_or_else(|| Error::Settings("OUT_DIR is not set; call this from a build script".into()))?;
    println!("cargo::rerun-if-changed={}", folder.display());
    let located = |error: FileError| located_under(error, folder);
    let opened = Project::open(&Source::folder(folder)).map_err(located)?;
    let warn = |error| println!("cargo::warning={}", located(error).to_string().replace(['\r', '\n'], " "));
    opened.warnings.iter().cloned().for_each(warn);
    let project = opened.whole().map_err(located)?;
    let export = crate::export(&project, &Progress::default()).map_err(|error| match error {
        Error::Input(errors) | Error::Missing(errors) => {
            Error::Input(errors.into_iter().map(located).collect())
        }
        other => other,
    })?;
    export.warnings.into_iter().for_each(|problem| warn(problem.detail));
    write_atomically(&out.join(format!("{name}.quoin")), &export.bundle.to_bytes())?;
    Ok(write_atomically(&out.join(format!("{name}.rs")), crate::rust_constants(&project).as_bytes())?)
}
