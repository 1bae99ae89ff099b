//! `quoin import`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use quoin_formats::internal::require_empty_folder;
use quoin_import::{IMPORTERS, Input};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = input_help())]
    input: PathBuf,
    /// A folder for the project that is new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Where font and texture paths start [default: the folder that holds Interface/, or else the input's]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// A folder of textures that only the game names, such as Interface/Icons, to import and to ship. It may be repeated
    #[arg(long, value_name = "PATH")]
    keep: Vec<String>,
}

fn input_help() -> String {
    let describe =
        |importer: &&dyn quoin_import::Importer| format!("For {}, {}", importer.title(), importer.accepts());
    IMPORTERS.iter().map(describe).collect::<Vec<_>>().join(". ")
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    require_empty_folder(&arguments.out)?;
    let imported = quoin_import::import(Input {
        path: &arguments.input,
        root: arguments.root.as_deref(),
        keep: &arguments.keep,
    })?;
    imported.project.save(&arguments.out, None)?;
    imported.warnings.iter().for_each(super::warn);
    let (folder, argument) = (arguments.out.display(), super::as_argument(&arguments.out));
    Ok(writeln!(out, "Wrote {folder}: {}. To open it: quoin {argument}", imported.summary())?)
}
