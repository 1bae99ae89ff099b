use std::{
    io::{self, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};
use quoin_edit::{Document, Edit};
use quoin_formats::{
    FileError,
    internal::{ReadOnly, decode_text, limits, located_under, read_json},
};
use quoin_merge::{Difference, differences};
use serde_json::Value;

use super::{diff, input::failure};

const INPUT: &str = "standard input";

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// List what would change, and save nothing
    #[arg(long)]
    dry_run: bool,
    /// List the changes as JSON, as `diff` does
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!("Reading edits, one JSON object a line, until the input ends.");
    }
    let mut bytes = Vec::new();
    io::stdin().take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        bail!("{INPUT}: has more than its limit of {} bytes", limits::FILE_BYTES);
    }
    let mut edits = Vec::new();
    for (number, line) in
        (1..).zip(decode_text(INPUT, &bytes)?.lines()).filter(|(_, line)| !line.trim().is_empty())
    {
        let place = format!("{INPUT}, line {number}");
        let edit = read_json(INPUT, line.as_bytes()).map_err(|error| {
            let column = error.place.strip_prefix("line 1").unwrap_or_default();
            anyhow!("{place}{column}: {}\nnothing was changed; each edit has to be on one line", error.cause)
        })?;
        edits.push((place, edit));
    }
    diff::write_changes(&apply(&arguments.project, &edits, arguments.dry_run)?, arguments.json, out)
}

/// Applies edits to the project in a folder and saves it, or changes nothing. Each edit comes with where it was given.
pub fn apply(path: &Path, edits: &[(String, Value)], is_dry_run: bool) -> Result<Vec<Difference>> {
    let mut document = Document::open(path).map_err(|error| located_under(error, path))?;
    // A rename could not follow into a file that cannot be read.
    if !document.broken().is_empty() {
        return Err(failure(path, document.broken().iter().cloned()));
    }
    let earlier_errors = document.script_errors().to_vec();
    for (place, edit) in edits {
        let refusal = |cause: String| anyhow!("{place}: {cause}\nnothing was changed");
        let edit = Edit::from_json(edit).map_err(refusal)?;
        // An edit of a tree that is not open has to lay that out anew.
        if let Some(tree) = edit.tree().filter(|tree| tree.root(document.project()).is_some()) {
            document.show_tree(tree.clone());
        }
        document.apply(edit, None).map_err(|error| refusal(error.to_string()))?;
    }
    let changes = differences(document.saved(), document.project())?;
    // Such as git's own settings and hooks, which are no part of a project although they may lie in its folder.
    let is_hidden = |change: &&Difference| change.place.file.split('/').any(|name| name.starts_with('.'));
    let refused = changes
        .iter()
        .find(is_hidden)
        .map(|change| FileError::new(&change.place.file, "is hidden, and no edit may touch it"));
    let new_error = document.script_errors().iter().find(|error| !earlier_errors.contains(error));
    if let Some(error) = refused.or(new_error.cloned()) {
        bail!("{}\nnothing was changed", located_under(error, path));
    }
    if let Some(folder) = document.folder().map(Path::to_owned).filter(|_| !is_dry_run) {
        // An editor or another script may have saved meanwhile.
        document.reload();
        document.save(&folder, ReadOnly::Refuse).map_err(|error| located_under(error, path))?;
    }
    Ok(changes)
}
