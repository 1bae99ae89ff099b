//! Holds the manual to the product: each page's opening example runs, and every link leads somewhere.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use quoin_formats::{Source, internal::files_under};
use serde_json::json;

use crate::{designs::figma::frame, support::*};

/// These list other pages or releases, and have no example of their own.
const LISTS: [&str; 2] = ["docs/README.md", "docs/changelog.md"];

fn files_in_docs(extension: &str) -> Vec<String> {
    let mut files = files_under(&Source::folder(repository()), "docs").unwrap();
    files.retain(|file| file.ends_with(extension));
    files
}

fn text_of(file: impl AsRef<Path>) -> String {
    fs::read_to_string(repository().join(file)).unwrap()
}

/// A fenced block of code.
struct Block<'a> {
    language: &'a str,
    /// What follows the language: a file to write, or `from=` and the file that it is quoted from.
    detail: &'a str,
    code: &'a str,
}

fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    text.split("\n```").skip(1).step_by(2).map(|block| {
        let (info, code) = block.split_once('\n').unwrap_or((block, ""));
        let (language, detail) = info.split_once(' ').unwrap_or((info, ""));
        Block { language, detail, code }
    })
}

/// The first line of `quote` that `text` lacks, going through both in order.
fn first_missing_line<'a>(quote: &'a str, text: &str) -> Option<&'a str> {
    let mut lines = text.lines();
    let mut wanted = quote.lines().map(str::trim).filter(|line| !line.is_empty() && !line.contains('…'));
    wanted.find(|wanted| !lines.any(|line| line.contains(wanted)))
}

/// What a reader has at hand: the samples, a font, and a design from Figma and from Photoshop.
fn reader_s_folder() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("samples")).unwrap();
    for sample in ["showcase", "emberfall", "shipyard", "lobby", "frame_ui"] {
        let from = repository().join("samples").join(sample);
        output(Command::new("cp").arg("-rL").arg(from).arg(folder.path("samples")));
    }
    folder.write("MyFont.otf", fs::read(showcase_path("fonts/Inter-Regular.otf")).unwrap());
    let title = fig::text(2, "Play", [10.0, 10.0, 200.0, 20.0], json!({}));
    folder.write("menus.fig", fig::file(&[frame(1, "Main", &[title], json!({}))]));
    let panel = psd::Layer::plain(1, "Panel", [0, 0, 64, 48], RED);
    folder.write("hud.psd", psd::file([64, 48], &[panel], |_, _| RED));
    folder
}

fn shell(folder: &Folder, script: &str) -> Result<String, String> {
    let system = std::env::var_os("PATH").unwrap_or_default();
    let programs = [built().to_owned()].into_iter().chain(std::env::split_paths(&system));
    let mut bash = folder.command("bash");
    bash.env("PATH", std::env::join_paths(programs).unwrap()).env("HOME", folder.path(""));
    for role in ["AUTHOR", "COMMITTER"] {
        bash.env(format!("GIT_{role}_NAME"), "Test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    let ran = bash.args(["-euo", "pipefail", "-c", &format!("exec 2>&1\n{script}")]).output().unwrap();
    let printed = String::from_utf8_lossy(&ran.stdout).into_owned();
    if ran.status.success() { Ok(printed) } else { Err(format!("`{script}` failed:\n{printed}")) }
}

/// Runs the blocks that come before a page's first section. docs/contributing/contributing.md has the rules.
fn run_opening(page: &str) -> Result<(), String> {
    let opening = page.split("\n## ").next().unwrap_or(page);
    if blocks(opening).next().is_none() {
        return Err("it has no example before its first section".into());
    }
    let folder = reader_s_folder();
    if !opening.contains("quoin new my_ui")
        && !opening.contains("--out my_ui ")
        && !opening.contains("--out my_ui\n")
    {
        shell(&folder, "quoin new my_ui")?;
    }
    let mut printed = String::new();
    for Block { language, detail, code } in blocks(opening) {
        match (language, detail) {
            (_, detail) if detail.starts_with("from=") => {}
            ("sh", "") => printed = shell(&folder, code)?,
            ("text", "") => {
                if let Some(line) = first_missing_line(code, &printed) {
                    return Err(format!("{line:?} is not in what was printed:\n{printed}"));
                }
            }
            (_, "") => return Err(format!("its {language} block names no file, so nothing runs it")),
            (_, file) => folder.write(file, format!("{code}\n")),
        }
    }
    if blocks(opening).any(|block| block.detail.starts_with("my_ui/")) {
        let findings = shell(&folder, "quoin check my_ui")?;
        if findings.contains("[file]") {
            return Err(findings);
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs bash, git and a graphics adapter"]
fn each_page_opens_with_an_example_that_runs() {
    let only = std::env::var("QUOIN_PAGE").unwrap_or_default();
    let mut pages = files_in_docs(".md");
    pages.retain(|page| page.contains(&only) && !LISTS.contains(&page.as_str()));
    assert!(!pages.is_empty());
    let failure = |page: &String| Some(format!("{page}: {}", run_opening(&text_of(page)).err()?));
    let failures: Vec<_> = pages.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn quoted_code_is_in_the_file_that_it_names() {
    let mut mistakes = Vec::new();
    for page in files_in_docs(".md") {
        for block in blocks(&text_of(&page)) {
            let Some(file) = block.detail.strip_prefix("from=") else { continue };
            let missing = first_missing_line(block.code, &text_of(file));
            mistakes
                .extend(missing.map(|line| format!("{page}: {file} has no {line:?}, or not in that order")));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

fn prose(page: &str) -> String {
    page.split("\n```").step_by(2).collect()
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept = |letter: &char| letter.is_alphanumeric() || " -_".contains(*letter);
        heading.trim_start_matches('#').trim().to_lowercase().chars().filter(kept).collect::<String>()
    };
    prose(page)
        .lines()
        .filter(|line| line.starts_with('#'))
        .map(|line| anchor(line).replace(' ', "-"))
        .collect()
}

/// Each link within the repository, as its file and its anchor.
fn links(page: &str) -> Vec<(PathBuf, String)> {
    let (text, own) = (prose(&text_of(page)), repository().join(page));
    let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
    let link = |target: &str| {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let file = if file.is_empty() { own.clone() } else { own.parent().unwrap().join(file) };
        (file.canonicalize().unwrap_or(file), anchor.to_owned())
    };
    targets.filter(|target| !target.contains("://")).map(link).collect()
}

#[test]
fn every_link_leads_somewhere_and_every_page_and_picture_is_linked() {
    let (mut mistakes, mut linked) = (Vec::new(), BTreeSet::new());
    for page in files_in_docs(".md").iter().map(String::as_str).chain(["README.md", "samples/README.md"]) {
        for (file, anchor) in links(page) {
            if !file.exists() || !(anchor.is_empty() || anchors(&text_of(&file)).contains(&anchor)) {
                mistakes.push(format!("{page}: there is no {}#{anchor}", file.display()));
            }
            if page == LISTS[0] || file.extension().is_some_and(|extension| extension != "md") {
                linked.insert(file);
            }
        }
    }
    for file in [".md", ".png", ".jpg"].into_iter().flat_map(files_in_docs).filter(|file| file != LISTS[0]) {
        if !linked.contains(&repository().join(&file).canonicalize().unwrap()) {
            mistakes.push(format!("{file} is not in the list of pages, or is a picture that no page shows"));
        }
    }
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}
