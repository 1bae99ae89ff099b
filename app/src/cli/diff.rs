use std::{io::Write, path::PathBuf};

use anyhow::Result;
use quoin_formats::{
    Project,
    internal::{count, write_atomically},
};
use quoin_merge::{Difference, differences};
use serde_json::{Value, json};

use super::{
    diff_report, html,
    input::{open_project, project_folder},
    json_text,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The earlier version of the project, or with --git a revision such as HEAD, or main... for where the branch left main
    old: PathBuf,
    /// The later version
    new: PathBuf,
    /// Take OLD as a revision of the git repository that NEW lies in
    #[arg(long)]
    git: bool,
    /// Write JSON
    #[arg(long)]
    json: bool,
    /// Also write one page of HTML, with each screen that looks different, before and after
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    arguments.report.iter().try_for_each(|file| html::check_path(file, diff_report::TITLE_END))?;
    let new = open_project(&arguments.new)?;
    let old: Project = match arguments.git {
        true => quoin_review::git::project_at(
            project_folder(&arguments.new)?,
            &arguments.old.to_string_lossy(),
            &new,
        )?,
        false => open_project(&arguments.old)?,
    };
    let changes = differences(&old, &new)?;
    if let Some(file) = &arguments.report {
        write_atomically(file, diff_report::page(&old, &new, &changes)?.as_bytes())?;
    }
    write_changes(&changes, arguments.json, out)
}

pub fn write_changes(changes: &[Difference], as_json: bool, out: &mut impl Write) -> Result<()> {
    if as_json {
        return Ok(out.write_all(json_text(&describe(changes))?.as_bytes())?);
    }
    changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
    Ok(writeln!(out, "{}", summary(changes))?)
}

pub fn summary(changes: &[Difference]) -> String {
    if changes.is_empty() { "No changes".into() } else { count(changes.len(), "change") }
}

pub fn describe(changes: &[Difference]) -> Value {
    let describe_one = |Difference { place, kind, old, new }: &Difference| {
        let tree = place.tree();
        let name_if = |is_component| {
            tree.as_ref().filter(|tree| tree.is_component() == is_component).map(|tree| tree.name())
        };
        json!({
            "screen": name_if(false),
            "element": place.element.as_ref().map(|(id, _)| id),
            "property": Some(&place.property).filter(|property| !property.is_empty()),
            "old": old,
            "new": new,
            "change": kind,
            "component": name_if(true),
            "file": place.file,
        })
    };
    json!({ "changes": changes.iter().map(describe_one).collect::<Vec<_>>() })
}
