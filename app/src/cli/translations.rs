//! `quoin translations`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use quoin_bake::Progress;
use quoin_formats::internal::{count, root_of};
use quoin_translate::Format;

use super::{input::open_project, render::quieten_drivers, warn};

#[derive(clap::Args)]
pub struct Arguments {
    /// A project's folder
    project: PathBuf,
    /// A folder for the files and their pictures that is new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The kind of file
    #[arg(long, value_enum, default_value = "po")]
    format: FormatName,
    /// A language to write a file for, which may be new. It may be repeated [default: all but the first, and a template]
    #[arg(long, value_name = "TAG")]
    locale: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// gettext PO
    Po,
    /// XLIFF 1.2
    #[value(name = "xliff-1.2")]
    Xliff1,
    /// XLIFF 2.0
    #[value(name = "xliff-2.0")]
    Xliff2,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let project = open_project(&arguments.project)?;
    quieten_drivers();
    let format = Format::ALL[arguments.format as usize];
    let exported =
        quoin_translate::export(&project, &arguments.out, format, &arguments.locale, &Progress::default())?;
    exported.warning.iter().for_each(warn);
    let (folder, recorded) = (root_of(&arguments.project), quoin_translate::with_sources_recorded(&project)?);
    if folder.is_dir() && recorded.assets != project.assets {
        match recorded.save(folder, Some(&project)) {
            Ok(_) => writeln!(
                out,
                "Recorded each translation's source in {}.",
                folder.join("translations").display()
            )?,
            Err(error) => warn(format!("{error}; so translations with no record cannot be marked as stale")),
        }
    }
    let [files, strings, pictures] =
        [(exported.files.len(), "file"), (exported.strings, "string"), (exported.pictures, "picture")]
            .map(|(number, thing)| count(number, thing));
    Ok(writeln!(out, "Wrote {}: {files} of {strings}, and {pictures}.", arguments.out.display())?)
}
