//! The command line. Its names, flags and JSON fields are a contract with build scripts.

mod atlas;
mod bake;
mod cache;
mod check;
mod choice;
mod diff;
mod diff_report;
mod differing_areas;
mod edit;
mod export;
mod fonts;
mod html;
mod import;
mod input;
mod mcp;
mod merge;
mod render;
mod report;
mod test;
mod text;
mod translations;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use quoin_formats::internal::is_image;

/// A desktop designer for game UI and game fonts.
#[derive(Parser)]
#[command(name = "quoin", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The project to open in the editor [default: the start screen, over the last one]
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a new project
    New {
        /// A folder that is new or empty
        dir: PathBuf,
        /// What to start from
        #[arg(long, value_enum, default_value_t)]
        template: Template,
    },
    /// Bring in a Figma or Photoshop design, a Frame UI interface, or translations
    Import(import::Arguments),
    /// Write PO or XLIFF files for translators
    Translations(translations::Arguments),
    /// List faces by their style names
    Fonts(fonts::Arguments),
    /// Lay out a specimen of text
    Text(text::Arguments),
    /// Bake a font atlas for another engine
    Bake(Box<bake::Arguments>),
    /// Write the bundle that a game loads
    Export(export::Arguments),
    /// Check every screen, locale and display, with no GPU
    Check(check::Arguments),
    /// Replay the play tests in every locale and on every display
    Test(test::Arguments),
    /// List what changed between two versions of a project
    Diff(diff::Arguments),
    /// Merge one file of a project, as git's merge driver
    Merge(merge::Arguments),
    /// Have git merge a project's files with Quoin. Run it once in each clone
    SetupGit {
        /// The project's folder
        #[arg(default_value = ".")]
        project: PathBuf,
    },
    /// Apply edits from standard input, one JSON object a line, all or none
    Edit(edit::Arguments),
    /// Serve a project to a tool over the Model Context Protocol, on standard input and output
    Mcp {
        /// The project's folder
        project: PathBuf,
    },
    /// Draw a screen of a project or bundle to a PNG
    Render(render::Arguments),
    /// Report the occupancy and fragmentation of each atlas page
    Atlas(atlas::Arguments),
    /// Print a shell's completions
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Time the editor's frames
    #[cfg(feature = "benchmark")]
    Benchmark,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Template {
    /// One screen, a font and a button style
    #[default]
    Blank,
    /// Menus, a HUD, an inventory and a login in English, Arabic and Japanese
    Showcase,
    /// An action game's UI: ornate frames, orbs, skills, an inventory, dialogue and chat
    Action,
}

pub fn run() -> ExitCode {
    let given = Arguments::command()
        .try_get_matches()
        .unwrap_or_else(|error| misspelt_command().unwrap_or(error).exit());
    let arguments = Arguments::from_arg_matches(&given).unwrap_or_else(|error| error.exit());
    let out = &mut io::stdout();
    let result = match arguments.command {
        None => quoin_editor::run(arguments.project.as_deref()),
        Some(Command::New { dir, template }) => new(&dir, template, out),
        Some(Command::Import(arguments)) => import::run(&arguments, out),
        Some(Command::Translations(arguments)) => translations::run(&arguments, out),
        Some(Command::Fonts(arguments)) => fonts::run(&arguments, out),
        Some(Command::Text(arguments)) => text::run(&arguments, out),
        Some(Command::Bake(arguments)) => {
            bake::run(&arguments, given.subcommand_matches("bake").unwrap_or(&given), out)
        }
        Some(Command::Export(arguments)) => export::run(&arguments, out),
        Some(Command::Check(arguments)) => check::run(&arguments, out),
        Some(Command::Test(arguments)) => test::run(&arguments, out),
        Some(Command::Diff(arguments)) => diff::run(&arguments, out),
        Some(Command::Merge(arguments)) => merge::run(&arguments),
        Some(Command::SetupGit { project }) => merge::set_up(&project, out),
        Some(Command::Edit(arguments)) => edit::run(&arguments, out),
        Some(Command::Mcp { project }) => mcp::run(&project),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Atlas(arguments)) => atlas::run(&arguments, out),
        Some(Command::Completions { shell }) => completions(shell, out),
        #[cfg(feature = "benchmark")]
        Some(Command::Benchmark) => quoin_editor::benchmark::run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}

/// clap takes a misspelt command for a project's folder, and blames the word after it.
fn misspelt_command() -> Option<clap::Error> {
    let (mut command, word) = (Arguments::command(), std::env::args_os().nth(1)?.into_string().ok()?);
    let names = command.get_subcommands().map(clap::Command::get_name);
    let nearest = quoin_formats::internal::nearest_name(&word, names)
        .filter(|name| *name != word && !word.starts_with('-'))?;
    let message = format!("there is no command {word:?}; did you mean {nearest:?}?");
    Some(command.error(clap::error::ErrorKind::InvalidSubcommand, message))
}

fn png_path(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_taken = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let is_other = (is_taken || is_image(&path)) && !text.to_lowercase().ends_with(".png");
    if is_other { Err("Quoin writes PNG; name the file so".into()) } else { Ok(path) }
}

fn new(folder: &std::path::Path, template: Template, out: &mut impl Write) -> Result<()> {
    let template = match template {
        Template::Blank => quoin_import::Template::Blank,
        Template::Showcase => quoin_import::Template::Showcase,
        Template::Action => quoin_import::Template::Action,
    };
    template.create(folder)?;
    Ok(writeln!(out, "Wrote {}. To open it: quoin {}", folder.display(), as_argument(folder))?)
}

/// A path as it is typed in a shell.
fn as_argument(path: &std::path::Path) -> String {
    let path = path.display().to_string();
    let is_plain = path.chars().all(|letter| letter.is_alphanumeric() || "_-./:\\".contains(letter));
    if is_plain {
        path
    } else if cfg!(windows) {
        format!("\"{path}\"")
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "quoin", &mut script);
    Ok(out.write_all(&script)?)
}

/// The bar hides itself off a terminal.
fn with_progress_bar<T>(work: impl FnOnce(&quoin_bake::Progress) -> T) -> T {
    let (progress, bar) = (&quoin_bake::Progress::default(), &indicatif::ProgressBar::new(100));
    let result = std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(80)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * 100.0) as u64);
            }
        });
        work(progress)
    });
    bar.finish_and_clear();
    result
}

fn complain(error: &anyhow::Error) {
    format!("{error:#}").lines().for_each(|line| eprintln!("error: {line}"));
}

fn warn(message: impl std::fmt::Display) {
    eprintln!("warning: {message}");
}

fn json_text(value: &impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(value)? + "\n")
}

/// Writes rows with their columns lined up.
fn write_table<const N: usize>(out: &mut impl Write, rows: &[[String; N]]) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    rows.iter().try_for_each(|row| {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())
    })
}

/// A parser of numbers within a range.
fn number_in(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least} to {most}"))
    }
}

fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find =
        move |chosen: String| all.iter().copied().find(|value| name(*value) == chosen).ok_or("no such value");
    PossibleValuesParser::new(all.iter().map(|value| name(*value))).try_map(find)
}
