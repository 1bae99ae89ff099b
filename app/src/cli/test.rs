use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use quoin_formats::{
    Display, FileError, Project,
    internal::{Output, PLAY_TESTS, count, file_name, located_under, root_of, write_atomically},
};
use quoin_play::{Failure, PlayTest, Player, cases, failures, path_of, test_names};
use quoin_wgpu::Headless;
use serde_json::{Value, json};

use super::{
    input::open_project,
    json_text,
    render::{as_png, quieten_drivers},
    warn,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The project's folder
    project: PathBuf,
    /// The tests to run [default: all]
    names: Vec<String>,
    /// Where to leave the picture of each failure [default: playtests/failures in the project]
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Write JSON
    #[arg(long)]
    json: bool,
}

/// How one test went.
pub struct Outcome {
    name: String,
    /// A failure that several cases share is listed once.
    problems: Vec<Problem>,
}

struct Problem {
    error: FileError,
    step: Option<usize>,
    cases: Vec<(String, Display)>,
    /// Of the first of those.
    picture: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let path = &arguments.project;
    let project = open_project(path)?;
    // An archive has no folder of its own.
    let own_folder =
        Some(root_of(path)).filter(|folder| folder.is_dir()).unwrap_or(Path::new("")).join(PLAY_TESTS);
    let folder = arguments.pictures.clone().unwrap_or_else(|| own_folder.join("failures"));
    quieten_drivers();
    let outcomes = run_tests(&project, &arguments.names, Some(&folder))?;
    let failed = outcomes.iter().filter(|outcome| !outcome.problems.is_empty()).count();
    if arguments.json {
        out.write_all(json_text(&describe(&outcomes))?.as_bytes())?;
    } else {
        outcomes.iter().try_for_each(|outcome| write_outcome(outcome, path, out))?;
        match outcomes.len() {
            0 => writeln!(out, "No play tests. Record one in the editor's Play.")?,
            all => {
                let locales = count(project.manifest.locales.len(), "locale");
                let displays = count(project.manifest.displays().len(), "display");
                writeln!(out, "{} of {all} passed, in {locales} on {displays}", all - failed)?;
            }
        }
    }
    if failed > 0 {
        bail!("{}: {} failed", path.display(), count(failed, "play test"));
    }
    Ok(())
}

/// Runs the tests with some names, or with none all. A folder gets the pictures of failures, in place of earlier ones.
pub fn run_tests(project: &Project, names: &[String], pictures: Option<&Path>) -> Result<Vec<Outcome>> {
    let all = || test_names(project).map(str::to_owned).collect();
    let mut gpu = None;
    let mut outcomes = Vec::new();
    for name in if names.is_empty() { all() } else { names.to_vec() } {
        let picture_of = |(locale, display): &(String, Display)| {
            let [width, height] = display.size;
            Some(pictures?.join(file_name::portable(&format!("{name}.{locale}.{width}x{height}.png"))))
        };
        for earlier in
            cases(project).iter().filter_map(picture_of).filter(|file| Output::Picture.check(file).is_ok())
        {
            _ = std::fs::remove_file(earlier);
        }
        let test = match PlayTest::read(project, &name) {
            Ok(test) => test,
            Err(error) => {
                outcomes.push(Outcome {
                    name,
                    problems: vec![Problem { error, step: None, cases: Vec::new(), picture: None }],
                });
                continue;
            }
        };
        let mut problems = Vec::new();
        for (failure @ Failure { step, .. }, cases) in failures(project, &test) {
            let picture = picture_of(&cases[0]).filter(|file| {
                let drawn = draw_failure(project, &test, &cases[0], file, &mut gpu);
                drawn
                    .inspect_err(|error| warn(format!("{name} has no picture of its failure: {error:#}")))
                    .is_ok()
            });
            problems.push(Problem {
                error: failure.in_file(&path_of(&name), &test.steps),
                step,
                cases,
                picture,
            });
        }
        outcomes.push(Outcome { name, problems });
    }
    Ok(outcomes)
}

/// A run is the same each time, so the one that failed is made again.
fn draw_failure(
    project: &Project,
    test: &PlayTest,
    (locale, display): &(String, Display),
    file: &Path,
    gpu: &mut Option<Headless>,
) -> Result<()> {
    let mut player = Player::new(project, test, locale, display);
    _ = player.run(&test.steps);
    let gpu = match gpu {
        Some(gpu) => gpu,
        None => gpu.insert(Headless::new()?),
    };
    Output::Picture.check(file)?;
    Ok(write_atomically(file, &as_png(gpu.capture(player.ui.draw_list())?))?)
}

fn write_outcome(Outcome { name, problems }: &Outcome, project: &Path, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{:6} {name}", if problems.is_empty() { "ok" } else { "FAILED" })?;
    for Problem { error, cases, picture, .. } in problems {
        writeln!(out, "  {}", located_under(error.clone(), project))?;
        let case = |(locale, Display { size: [width, height], .. }): &(String, Display)| {
            format!("{locale} at {width}x{height}")
        };
        if !cases.is_empty() {
            writeln!(out, "    in {}", Vec::from_iter(cases.iter().map(case)).join(", "))?;
        }
        picture.iter().try_for_each(|file| writeln!(out, "    picture: {}", file.display()))?;
    }
    Ok(())
}

pub fn describe(outcomes: &[Outcome]) -> Value {
    let failure = |Problem { error, step, cases, picture }: &Problem| {
        let cases = cases.iter().map(|(locale, display)| json!({ "locale": locale, "size": display.size }));
        json!({
            "step": step.map(|index| index + 1),
            "message": error.to_string(),
            "cases": Vec::from_iter(cases),
            "picture": picture.as_ref().map(|file| file.to_string_lossy()),
        })
    };
    let test = |Outcome { name, problems }: &Outcome| json!({ "name": name, "passed": problems.is_empty(), "failures": Vec::from_iter(problems.iter().map(failure)) });
    json!({ "tests": Vec::from_iter(outcomes.iter().map(test)) })
}
