use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use quoin_common::font_search;
use quoin_text::internal::is_font;

use super::{json_text, warn, write_table};

#[derive(clap::Args)]
pub struct Arguments {
    /// Font files, or folders to search [default: the installed fonts]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Row {
    family: String,
    style: String,
    path: String,
    index: u32,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let mut files = Vec::new();
    if arguments.paths.is_empty() {
        files = font_search::installed(&font_search::system_database());
    }
    for path in &arguments.paths {
        files.extend(font_search::files_under(path, |file| is_font(file))?);
    }
    let (mut rows, mut errors) = (Vec::new(), Vec::new());
    for path in &files {
        match font_search::open(path) {
            Ok(file) => rows.extend(file.faces().iter().map(|info| Row {
                family: info.family.clone(),
                style: info.style.clone(),
                path: file.name().to_owned(),
                index: info.index,
            })),
            // One bad font in a folder should not hide the others; one asked for by name is a failure.
            Err(error) if arguments.paths.contains(path) => errors.push(error.to_string()),
            Err(error) => warn(error),
        }
    }
    if arguments.json {
        out.write_all(json_text(&rows)?.as_bytes())?;
    } else if !rows.is_empty() {
        let header = ["FAMILY", "STYLE", "INDEX", "PATH"].map(String::from);
        let cells = rows.into_iter().map(|row| [row.family, row.style, row.index.to_string(), row.path]);
        write_table(out, &[header].into_iter().chain(cells).collect::<Vec<_>>())?;
    }
    if !errors.is_empty() {
        bail!(errors.join("\n"));
    }
    if files.is_empty() {
        warn("no font was found");
    }
    Ok(())
}
