//! Reads files into edits, and writes bundles and fonts out. All of it runs on workers.

use std::path::{Path, PathBuf};

use indicatif::HumanBytes;
use quoin_bake::{BakedFonts, Error, Progress};
use quoin_formats::{FileError, Output, Project, Strings, decode_text, read_file, write_atomically};
use quoin_text::FontFile;

use super::Request;
use crate::{
    editor::{
        action::Action,
        command::Command,
        count,
        edit::{self, Edit, assets::Incoming, fonts::IncomingFont},
        notice::Notice,
        preferences::Sidebar,
    },
    font_search,
};

/// An export that stopped for want of strings or glyphs. It keeps its project, since another may be open by now.
#[derive(Clone)]
pub struct Incomplete {
    pub project: Project,
    pub path: PathBuf,
    pub missing: String,
}

pub fn not_exported(errors: &[FileError]) -> String {
    errors.iter().fold("Nothing was exported.".into(), |text, error| format!("{text}\n{error}"))
}

pub fn export(
    project: &Project,
    path: &Path,
    allow_missing: bool,
    progress: &Progress,
) -> Result<Vec<Action>, String> {
    Output::Bundle.check(path).map_err(|error| not_exported(&[error]))?;
    let mut options = quoin_bake::Options::default();
    options.allow_missing = allow_missing;
    let export = match quoin_bake::export_with(project, &options, progress) {
        Err(error @ Error::Missing(_)) => {
            let stopped =
                Incomplete { project: project.clone(), path: path.into(), missing: error.to_string() };
            return Ok(vec![Request::Incomplete(Box::new(stopped)).into()]);
        }
        Ok(export) => export,
        Err(error) => return failed(error),
    };
    let bytes = export.bundle.to_bytes();
    write_atomically(path, &bytes).map_err(|error| not_exported(&[error]))?;
    let done = format!("Exported {} ({})", path.display(), HumanBytes(bytes.len() as u64));
    Ok(vec![match &export.warnings[..] {
        [] => Notice::done(done).into(),
        [only] => Notice::failure(format!("{done}, with a warning:\n{only}")).into(),
        [first, rest @ ..] => {
            Notice::failure(format!("{done}, with {} warnings. The first:\n{first}", rest.len() + 1)).into()
        }
    }])
}

/// The given files, and those of the wanted kind in the given folders.
fn gather(paths: &[PathBuf], wanted: fn(&Path) -> bool, kind: &str) -> Result<Vec<PathBuf>, FileError> {
    let files = paths
        .iter()
        .map(|path| font_search::files_under(path, wanted))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    match paths.first() {
        Some(folder) if files.is_empty() => Err(FileError::new(folder, format!("holds no {kind}"))),
        _ => Ok(files),
    }
}

pub fn import_fonts(
    group: String,
    paths: &[PathBuf],
    family: Option<&str>,
) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| FontFile::is_font(path), "font")?;
    let fonts = files.iter().map(|path| IncomingFont::read(path, family)).collect::<Result<Vec<_>, _>>()?;
    let done = Notice::done(format!("Added {} to the group {group}", count(fonts.len(), "font file")));
    Ok(vec![edit::fonts::import(group, fonts).into(), done.into()])
}

fn read_images(paths: &[PathBuf]) -> Result<Vec<Incoming>, FileError> {
    gather(paths, |path| Project::is_image(path), "PNG, JPEG or SVG image")?
        .iter()
        .map(|path| Incoming::image(path))
        .collect()
}

pub fn import_images(paths: &[PathBuf], ids: Vec<String>) -> Result<Vec<Action>, FileError> {
    let images = read_images(paths)?;
    let done = Notice::done(format!("Added {} to the project", count(images.len(), "image")));
    let shelf = ids.is_empty().then(|| Command::Side(Sidebar::Assets).into());
    Ok([edit::assets::import_images(images, ids).into(), done.into()].into_iter().chain(shelf).collect())
}

pub fn import_dropped(group: String, paths: &[PathBuf]) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| FontFile::is_font(path) || Project::is_image(path), "font or image")?;
    let (mut images, fonts): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| Project::is_image(path));
    // The pages of an atlas come in with it.
    for font in &fonts {
        let pages = font_search::open(font)?.pages().to_vec();
        images.retain(|image| pages.iter().all(|page| font.with_file_name(page) != *image));
    }
    let mut actions = if images.is_empty() { Vec::new() } else { import_images(&images, Vec::new())? };
    if !fonts.is_empty() {
        actions.extend(import_fonts(group, &fonts, None)?);
    }
    Ok(actions)
}

pub fn import_glyph_images(
    group: String,
    character: Option<char>,
    paths: &[PathBuf],
) -> Result<Vec<Action>, FileError> {
    let images = read_images(paths)?;
    let done = Notice::done(format!("Added {} to the group {group}", count(images.len(), "image glyph")));
    Ok(vec![edit::fonts::add_glyph_images(group, character, images).into(), done.into()])
}

/// Adds each character of some text files, once, to what a group bakes.
pub fn import_characters(group: String, paths: &[PathBuf]) -> Result<Vec<Action>, FileError> {
    let mut characters = std::collections::BTreeSet::new();
    for path in gather(
        paths,
        |path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt")),
        "text file",
    )? {
        let bytes = read_file(&path)?;
        characters.extend(
            decode_text(&path.display().to_string(), &bytes)?
                .chars()
                .filter(|character| !quoin_text::is_invisible(*character)),
        );
    }
    let done = Notice::done(format!("Found {}", count(characters.len(), "character")));
    let edit = Edit::font_group("Add characters", &group, move |group| {
        group.bake.text.chars().for_each(|known| _ = characters.remove(&known));
        group.bake.text.extend(characters);
    });
    Ok(vec![edit.into(), done.into()])
}

pub fn backdrop(path: PathBuf) -> Result<Vec<Action>, FileError> {
    Incoming::image(&path)?;
    let path = std::path::absolute(&path).unwrap_or(path);
    Ok(vec![Action::aid(|aids| aids.backdrop = Some(path))])
}

pub fn import_strings(project: &Project, path: &Path) -> Result<Vec<Action>, FileError> {
    let table = &*project.strings;
    let mut other = Strings::read(&path.display().to_string(), &read_file(path)?)?;
    other.match_columns(&project.manifest.locales);
    let (cells, keys) =
        (edit::strings::news(table, &other).count(), other.keys().filter(|key| !table.contains(key)).count());
    let done = Notice::done(format!("Changed {}, with {}", count(cells, "cell"), count(keys, "new key")));
    Ok(vec![edit::strings::merge(other).into(), done.into()])
}

pub fn export_strings(project: &Project, path: &Path) -> Result<Vec<Action>, FileError> {
    Output::Strings.check(path)?;
    let mut table = Strings::clone(&project.strings);
    if let Some(key) = project.strings.keys().next() {
        // A locale with no words yet still needs its column.
        project
            .manifest
            .locales
            .iter()
            .for_each(|locale| table.set(key, locale, project.strings.get(key, locale).unwrap_or_default()));
    }
    write_atomically(path, &table.write_for_spreadsheets())?;
    Ok(vec![
        Notice::done(format!("Wrote {} to {}", count(table.keys().count(), "key"), path.display())).into(),
    ])
}

pub fn export_font(baked: &BakedFonts, prefix: &Path, progress: &Progress) -> Result<Vec<Action>, String> {
    match baked.write(prefix, &[], progress) {
        Ok(files) => Ok(vec![
            Notice::done(format!("Wrote {} and {}", files[0].display(), count(files.len() - 1, "more file")))
                .into(),
        ]),
        Err(error) => failed(error),
    }
}

fn failed(error: Error) -> Result<Vec<Action>, String> {
    match error {
        Error::Cancelled => Ok(vec![Notice::done("The export was cancelled").into()]),
        error => Err(format!("Nothing was exported.\n{error}")),
    }
}
