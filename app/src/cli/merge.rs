use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use quoin_formats::internal::{count, read_file, write_atomically};
use quoin_merge::{Version, merge_for_git};
use quoin_review::git;

use super::{input::project_folder, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// The version that both sides started from. An empty file means that both added it
    base: PathBuf,
    /// Our version, which the result replaces
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// The file's path in the project, which says what it holds [default: by its contents]
    #[arg(long, value_name = "NAME")]
    path: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { base, ours, theirs, path } = arguments;
    let versions = [read_file(base)?, read_file(ours)?, read_file(theirs)?];
    let name =
        path.clone().unwrap_or_else(|| ours.file_name().unwrap_or_default().to_string_lossy().into_owned());
    let merged = merge_for_git(&name, versions.each_ref())
        .map_err(|error| anyhow!("{error}\nnothing was merged, and our version is as it was"))?;
    if merged.contents != versions[1] {
        write_atomically(ours, &merged.contents)?;
    }
    merged.changes.iter().filter(|change| matches!(change.to, Version::Renamed(_))).for_each(warn);
    if !merged.conflicts.is_empty() {
        merged.conflicts.iter().for_each(|conflict| eprintln!("conflict: {conflict}"));
        bail!(
            "{name}: has {}; open the project in Quoin to choose",
            count(merged.conflicts.len(), "conflict")
        );
    }
    Ok(())
}

pub fn set_up(project: &Path, out: &mut impl Write) -> Result<()> {
    let folder = project_folder(project)?;
    git::set_up_merging(folder, &git::own_program()?)?;
    Ok(writeln!(out, "Git now merges this project with Quoin. Commit its .gitattributes and .gitignore.")?)
}
