//! Exporting as part of a game's own build.

use std::path::{Path, PathBuf};

use quoin_formats::{
    FileError, Project, Source,
    internal::{Contents, located_under, write_atomically, write_together},
};

use crate::{Cache, Error, Options, Progress};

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
    let options =
        Options { cache: Cache::in_folder(out.join(format!("{name}-cache"))), ..Options::default() };
    let export =
        crate::export_with(&project, &options, &Progress::default()).map_err(|error| match error {
            Error::Input(errors) | Error::Missing(errors) => {
                Error::Input(errors.into_iter().map(located).collect())
            }
            other => other,
        })?;
    export.warnings.into_iter().for_each(|problem| warn(problem.detail));
    write_together([(out.join(format!("{name}.quoin")), Some(Contents::Bundle(export.bundle)))])?;
    Ok(write_atomically(&out.join(format!("{name}.rs")), crate::rust_constants(&project).as_bytes())?)
}
