//! `quoin import`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;

use crate::{frame_ui, templates::require_unused};

#[derive(clap::Args)]
pub struct Arguments {
    /// A .toc or .xml file, or a folder or zip archive of them
    input: PathBuf,
    /// A folder for the project that is new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Where font and texture paths start [default: the folder that holds Interface/, or else the input's]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    require_unused(&arguments.out)?;
    let imported = frame_ui::import(&arguments.input, arguments.root.as_deref())?;
    imported.project.save(&arguments.out, None)?;
    imported.warnings.iter().for_each(super::warn);
    let (folder, argument) = (arguments.out.display(), super::as_argument(&arguments.out));
    Ok(writeln!(out, "Wrote {folder}: {}. To open it: quoin {argument}", imported.summary())?)
}
