use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Result, bail};
use quoin_bake::{
    Cache, Finding, Severity,
    internal::{finding_of_file, is_unfounded},
};
use quoin_formats::{
    Display, Opened, Project, Source,
    internal::{is_bundle, write_atomically},
};
use serde_json::json;

use super::{
    cache::CacheChoice, export::explained, html, input::failure, json_text, render::Host, report,
    with_progress_bar,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// Write JSON
    #[arg(long)]
    json: bool,
    /// Also write one page of HTML, with pictures of every screen, locale and display if there is a graphics adapter
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// Check this display in place of the project's
    #[arg(long, value_enum)]
    preset: Option<Preset>,
    /// Check for this kind of engine in place of the project's
    #[arg(long, value_enum)]
    host: Option<Host>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    cache: CacheChoice,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// 1280 x 800, with text of 9 pixels or more
    SteamDeck,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let (path, source) = (&arguments.project, Source::open(&arguments.project)?);
    if is_bundle(&source) {
        bail!("{}: is a bundle; give the project's folder", path.display());
    }
    arguments.report.iter().try_for_each(|file| html::check_path(file, report::TITLE_END))?;
    let mut opened = Project::open(&source).map_err(|error| failure(path, [error]))?;
    let project = &mut opened.project;
    if let Some(Preset::SteamDeck) = arguments.preset {
        Arc::make_mut(&mut project.manifest).displays = vec![Display::steam_deck()];
    }
    if let Some(host) = arguments.host {
        Arc::make_mut(&mut project.manifest).checks.simple_host = host == Host::Simple;
    }
    let findings = findings(path, &opened, &arguments.cache.open(path))?;

    if let Some(file) = &arguments.report {
        write_atomically(file, report::page(&opened.project, &findings).as_bytes())?;
    }
    if arguments.json {
        out.write_all(
            json_text(&json!({ "problems": findings.iter().map(describe).collect::<Vec<_>>() }))?.as_bytes(),
        )?;
    } else {
        findings
            .iter()
            .try_for_each(|finding| writeln!(out, "{}[{}]: {finding}", finding.severity, finding.rule))?;
        writeln!(out, "{}", report::summary(&findings))?;
    }
    if findings.iter().any(|finding| arguments.strict || finding.severity == Severity::Error) {
        bail!("{}: did not pass its checks", path.display());
    }
    Ok(())
}

/// All that is wrong with the project at a path, the files that could not be read included.
pub fn findings(path: &Path, opened: &Opened, cache: &Cache) -> Result<Vec<Finding>> {
    let unread = opened.broken.iter().cloned().chain(quoin_script::check(&opened.project));
    let mut findings: Vec<_> = unread.map(|error| finding_of_file("file", error)).collect();
    findings.extend(opened.warnings.iter().cloned().map(|warning| {
        let mut finding = finding_of_file("file", warning);
        finding.severity = Severity::Warning;
        finding
    }));
    findings.extend(
        with_progress_bar(|progress| quoin_bake::check_with(&opened.project, cache, progress))
            .map_err(|error| explained(path, error))?,
    );
    findings.retain(|finding| !is_unfounded(finding, &opened.broken));
    Ok(findings)
}

pub fn describe(finding: &Finding) -> serde_json::Value {
    json!({
        "rule": finding.rule,
        "severity": finding.severity.to_string(),
        "screen": finding.screen,
        "element": finding.element,
        "locale": finding.locale,
        "size": finding.display.as_ref().map(|display| display.size),
        "message": finding.message,
        "file": finding.file,
        "data": finding.data,
        "theme": finding.theme,
    })
}
