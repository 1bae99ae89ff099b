use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::mpsc,
};

use anyhow::{Result, anyhow, bail};
use indicatif::HumanBytes;
use quoin_bake::{Cache, Error, Options};
use quoin_common::watch::{QUIET, Watch};
use quoin_formats::{
    Bundle, Bytes, FileError, Project, Source,
    internal::{Contents, Output, located_under, source_folder, write_together},
};

use super::{
    cache::CacheChoice,
    complain,
    input::{Input, check_outputs, failure, files_of},
    warn, with_progress_bar,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// The bundle to write, by convention NAME.quoin
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only warn of missing strings and glyphs
    #[arg(long)]
    allow_missing: bool,
    /// Also write the project's names as Rust constants
    #[arg(long, value_name = "FILE")]
    rust: Option<PathBuf>,
    /// Also write them as a C header
    #[arg(long, value_name = "FILE")]
    header: Option<PathBuf>,
    /// Also write them as C# constants
    #[arg(long, value_name = "FILE")]
    csharp: Option<PathBuf>,
    /// Export again whenever the project changes, until stopped. A failure leaves the last bundle as it is
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    cache: CacheChoice,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    if !arguments.watch {
        return export(arguments, &mut None, out);
    }
    let (source, (sender, changes), mut last) = (Source::open(&arguments.project)?, mpsc::channel(), None);
    let folder = source_folder(&source)
        .ok_or_else(|| anyhow!("{}: only a folder can be watched", arguments.project.display()))?;
    let mut watch = Watch::new(folder, move || _ = sender.send(()))?;
    loop {
        if let Err(error) = export(arguments, &mut last, out) {
            complain(&error);
        }
        last.iter().for_each(|project| watch.follow_assets(project));
        while !watch.has_news() {
            if watch.is_settling() { std::thread::sleep(QUIET / 4) } else { changes.recv()? }
        }
    }
}

/// It does nothing if the project is the `last` one again, as it is when the bundle was written into its folder.
fn export(arguments: &Arguments, last: &mut Option<Project>, out: &mut impl Write) -> Result<()> {
    let before = last.take();
    let Input::Project(project) = Input::open(&arguments.project)? else {
        bail!("{}: is a bundle already; give the project's folder", arguments.project.display());
    };
    let project = &*last.insert(project);
    if before.as_ref() == Some(project) { Ok(()) } else { write(arguments, project, out) }
}

fn write(arguments: &Arguments, project: &Project, out: &mut impl Write) -> Result<()> {
    let constants = arguments
        .rust
        .iter()
        .chain(&arguments.header)
        .chain(&arguments.csharp)
        .map(|file| (file, quoin_bake::internal::CONSTANTS));
    check_outputs(
        files_of(&arguments.project, project),
        constants.chain([(&arguments.out, Output::Bundle)]),
    )?;
    let bundle =
        bake(&arguments.project, project, arguments.allow_missing, arguments.cache.open(&arguments.project))?;
    let mut files = Vec::new();
    for (file, code) in [
        (&arguments.rust, quoin_bake::rust_constants as fn(&Project) -> String),
        (&arguments.header, quoin_bake::c_constants),
        (&arguments.csharp, quoin_bake::csharp_constants),
    ] {
        let Some((file, code)) = file.as_ref().map(|file| (file, code(project))) else { continue };
        // A file that is written again is compiled again.
        if !std::fs::read(file).is_ok_and(|old| old == code.as_bytes()) {
            files.push((file.clone(), Some(Bytes::new(code).into())));
        }
    }
    // The last file is never taken back, so the old bundle need not be read.
    files.push((arguments.out.clone(), Some(Contents::Bundle(bundle.clone()))));
    write_together(files)?;
    let size = HumanBytes(arguments.out.metadata().map_or(0, |file| file.len()));
    let (screens, pages) =
        (bundle.project.screens.len(), quoin_formats::internal::atlas_of(&bundle).pages.len());
    Ok(writeln!(out, "Wrote {} ({size}; screens: {screens}, pages: {pages})", arguments.out.display())?)
}

pub fn bake(path: &Path, project: &Project, allow_missing: bool, cache: Cache) -> Result<Bundle> {
    let (bundle, warnings) = bake_quietly(path, project, allow_missing, cache)?;
    warnings.into_iter().for_each(warn);
    Ok(bundle)
}

/// The same, returning its warnings.
pub fn bake_quietly(
    path: &Path,
    project: &Project,
    allow_missing: bool,
    cache: Cache,
) -> Result<(Bundle, Vec<FileError>)> {
    // The export itself compiles only the scripts that ship.
    let script_errors = quoin_script::check(project);
    if !script_errors.is_empty() {
        return Err(failure(path, script_errors));
    }
    let mut options = Options::default();
    options.allow_missing = allow_missing;
    options.cache = cache;
    let export = with_progress_bar(|progress| quoin_bake::export_with(project, &options, progress))
        .map_err(|error| explained(path, error))?;
    Ok((
        export.bundle,
        export.warnings.into_iter().map(|problem| located_under(problem.detail, path)).collect(),
    ))
}

pub fn explained(path: &Path, error: Error) -> anyhow::Error {
    match error {
        Error::Input(errors) => failure(path, errors),
        Error::Missing(errors) => {
            anyhow!("{}\nnothing was exported; --allow-missing ships it as it is", failure(path, errors))
        }
        other => other.into(),
    }
}
