//! `quoin import`.

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use quoin_formats::{
    Project,
    internal::{changed_files, count, located_under, require_empty_folder, root_of},
};
use quoin_import::{IMPORTERS, Imported, Input, Target, Update};
use quoin_merge::{Place, Side};

use super::{as_argument, input::open_project, warn};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true))]
pub struct Arguments {
    #[arg(help = input_help())]
    input: PathBuf,
    /// A folder for the project that is new or empty
    #[arg(long, value_name = "DIR", group = "destination")]
    out: Option<PathBuf>,
    /// A project to add it to. An earlier import of the same design is brought up to date
    #[arg(long, value_name = "PROJECT", group = "destination")]
    into: Option<PathBuf>,
    /// An installed family to use in place of one that the design names, such as "SF Pro=Inter". It may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = parse_font)]
    font: Vec<(String, String)>,
    /// Which to keep where the project and the design have both changed one thing [default: list those, and stop]
    #[arg(long, value_enum, requires = "into", conflicts_with = "out")]
    prefer: Option<Preference>,
    /// The numbers of the conflicts in which to keep the other, such as 2,5
    #[arg(long, value_name = "N", value_delimiter = ',', requires = "prefer")]
    except: Vec<usize>,
    /// The earlier import that this is a version of, by its name under imports/ [default: the one that it is most like]
    #[arg(long, value_name = "NAME", conflicts_with = "out")]
    replaces: Option<String>,
    /// Add it as a new design, even if it is like an earlier one
    #[arg(long, conflicts_with_all = ["out", "replaces"])]
    as_new: bool,
    /// List the changes to the project, and make none
    #[arg(long, conflicts_with = "out")]
    dry_run: bool,
    /// Where Frame UI's font and texture paths start [default: the folder that holds Interface/, or else the input's]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// A folder of textures that only the game names, such as Interface/Icons, to import and to ship. It may be repeated
    #[arg(long, value_name = "PATH")]
    keep: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Preference {
    /// What was changed in Quoin
    Project,
    /// What was changed in the imported file
    Design,
}

fn input_help() -> String {
    let describe =
        |importer: &&dyn quoin_import::Importer| format!("For {}, {}", importer.title(), importer.accepts());
    IMPORTERS.iter().map(describe).collect::<Vec<_>>().join(". ") + ". For translations, a .po or .xlf file"
}

fn parse_font(text: &str) -> Result<(String, String), &'static str> {
    let (old, new) =
        text.split_once('=').ok_or("expected two families with = between them, like \"SF Pro=Inter\"")?;
    Ok((old.trim().to_owned(), new.trim().to_owned()))
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    match (&arguments.out, &arguments.into) {
        (Some(folder), _) => make_project(arguments, folder, out),
        (_, into) => add_to_project(arguments, root_of(into.as_deref().unwrap_or(Path::new("."))), out),
    }
}

fn import(arguments: &Arguments, project: Option<&Project>) -> Result<Imported> {
    let mut font_choices: BTreeMap<_, _> =
        project.map(quoin_import::remembered_font_choices).unwrap_or_default();
    font_choices.extend(arguments.font.iter().cloned());
    let imported = quoin_import::import(Input {
        root: arguments.root.as_deref(),
        keep: &arguments.keep,
        font_choices: &font_choices,
        project,
        ..Input::new(&arguments.input)
    })?;
    imported.warnings.iter().for_each(warn);
    for (family, _) in arguments.font.iter().filter(|(family, _)| !imported.uses_choice_for(family)) {
        warn(format!("{}: has no text in {family}, so --font changes nothing", arguments.input.display()));
    }
    for (family, styles) in &imported.missing_fonts {
        let styles = Vec::from_iter(styles.iter().map(String::as_str)).join(", ");
        warn(format!(
            "{}: the font {family} ({styles}) is not installed, so another stands in; install it and import again, or \
             choose one with --font \"{family}=FAMILY\"",
            arguments.input.display()
        ));
    }
    Ok(imported)
}

fn make_project(arguments: &Arguments, folder: &Path, out: &mut impl Write) -> Result<()> {
    if quoin_translate::is_translation(&arguments.input) {
        bail!(
            "{}: translations go into a project that exists; give that with --into",
            arguments.input.display()
        );
    }
    require_empty_folder(folder)?;
    let imported = import(arguments, None)?;
    let summary = imported.summary();
    imported.into_project().save(folder, None)?;
    quoin_formats::internal::write_git_files(folder)?;
    Ok(writeln!(out, "Wrote {}: {summary}. To open it: quoin {}", folder.display(), as_argument(folder))?)
}

fn add_to_project(arguments: &Arguments, folder: &Path, out: &mut impl Write) -> Result<()> {
    if folder.is_file() {
        bail!("{}: is a file; give the folder of a project", folder.display());
    }
    if quoin_translate::holds_translations(&arguments.input) {
        bail!("{}: is a folder; import its translations one file at a time", arguments.input.display());
    }
    let project = open_project(folder)?;
    let updated = match quoin_translate::is_translation(&arguments.input) {
        true => translate(&arguments.input, &project, out)?,
        false => update(arguments, &project, folder, out)?,
    };
    if arguments.dry_run {
        return Ok(writeln!(out, "Nothing was written, since this is a dry run.")?);
    }
    if changed_files(&updated, Some(&project)).is_empty() {
        return Ok(writeln!(out, "{} is up to date.", folder.display())?);
    }
    updated.save(folder, Some(&project)).map_err(|error| located_under(error, folder))?;
    Ok(writeln!(out, "Wrote {}.", folder.display())?)
}

fn translate(file: &Path, project: &Project, out: &mut impl Write) -> Result<Project> {
    let translated = quoin_translate::import(project, file, &quoin_bake::Progress::default())?;
    translated.warnings.iter().for_each(warn);
    translated.changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
    writeln!(out, "It makes {}.", translated.summary())?;
    Ok(translated.project)
}

fn update(arguments: &Arguments, project: &Project, folder: &Path, out: &mut impl Write) -> Result<Project> {
    let imported = import(arguments, Some(project))?;
    let target = match &arguments.replaces {
        Some(name) => Target::Named(name),
        None if arguments.as_new => Target::New,
        None => Target::Likeliest,
    };
    let located = |error| located_under(error, folder);
    let update = Update::new(&imported, project, target).map_err(located)?;
    let usual = if arguments.prefer == Some(Preference::Design) { Side::Theirs } else { Side::Ours };
    let mut updated = update.apply(&|_| usual).map_err(located)?;
    // Conflicts are numbered as they are first listed, where the project is kept.
    let listed = if usual == Side::Ours {
        updated.conflicts.clone()
    } else {
        update.apply(&|_| Side::Ours).map_err(located)?.conflicts
    };
    if let Some(number) = arguments.except.iter().find(|number| !(1..=listed.len()).contains(number)) {
        bail!("there is no conflict {number}; this import has {}", count(listed.len(), "conflict"));
    }
    let choose = |place: &Place| match (
        usual,
        arguments.except.iter().any(|number| listed[number - 1].place == *place),
    ) {
        (Side::Ours, false) | (Side::Theirs, true) => Side::Ours,
        _ => Side::Theirs,
    };
    if !arguments.except.is_empty() {
        updated = update.apply(&choose).map_err(located)?;
    }

    let quoin_merge::MergedProject { project, changes, .. } = updated;
    changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
    for (number, conflict) in (1..).zip(&listed) {
        let kept = match arguments.prefer.map(|_| choose(&conflict.place)) {
            Some(Side::Ours) => "; the project's is kept",
            Some(Side::Theirs) => "; the design's is taken",
            None => "",
        };
        writeln!(
            out,
            "Conflict {number}: {} {} in the project, and {} in the design{kept}",
            conflict.place, conflict.ours, conflict.theirs
        )?;
    }
    let totals = format!("{} and {}", count(changes.len(), "change"), count(listed.len(), "conflict"));
    match &update.replaces {
        Some(earlier) => writeln!(
            out,
            "It is a later version of {earlier}, with {totals}. If it is another design, use --as-new."
        )?,
        None => writeln!(out, "It is new to the project: {}.", imported.summary())?,
    }
    if !listed.is_empty() && arguments.prefer.is_none() && !arguments.dry_run {
        bail!(
            "nothing was written, since both sides have changed the same things; choose with --prefer project or --prefer \
             design, and list any exceptions with --except"
        );
    }
    Ok(project)
}
