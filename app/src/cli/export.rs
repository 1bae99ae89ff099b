use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use indicatif::HumanBytes;
use quoin_formats::{Bundle, Project, Source, write_atomically};

use super::{
    input::{Input, failure, located},
    warn, with_progress_bar,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// The bundle to write, by convention NAME.quoin
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let Input::Project(project) = Input::open(&arguments.project)? else {
        bail!("{}: is a bundle already; give the project's folder", arguments.project.display());
    };
    let (root, out_path) = (Source::open(&arguments.project)?, arguments.out.canonicalize().ok());
    let is_out = |file: &String| root.root().and_then(|root| root.join(file).canonicalize().ok()) == out_path;
    if out_path.is_some() && project.files().keys().any(is_out) {
        bail!(
            "{}: is one of the project's own files; give --out a name like ui.quoin",
            arguments.out.display()
        );
    }
    let bundle = bake(&arguments.project, &project)?;
    let bytes = bundle.to_bytes();
    write_atomically(&arguments.out, &bytes)?;
    let size = HumanBytes(bytes.len() as u64);
    let (screens, pages) = (bundle.project.screens.len(), bundle.atlas.pages.len());
    Ok(writeln!(out, "Wrote {} ({size}; screens: {screens}, pages: {pages})", arguments.out.display())?)
}

pub fn bake(path: &Path, project: &Project) -> Result<Bundle> {
    let result = with_progress_bar(|progress| quoin_bake::export(project, progress));
    let export = result.map_err(|error| match error {
        quoin_bake::Error::Input(errors) => failure(path, errors),
        other => other.into(),
    })?;
    export.warnings.into_iter().for_each(|problem| warn(located(path, problem.detail)));
    Ok(export.bundle)
}
