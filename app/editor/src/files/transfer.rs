//! Reads files into edits, and writes bundles and fonts out. All of it runs on workers.

use std::path::{Path, PathBuf};

use indicatif::HumanBytes;
use quoin_bake::{BakedFonts, Error, Progress};
use quoin_common::font_search;
use quoin_edit::{Edit, Target, assets::IncomingFile, fonts::IncomingFont};
use quoin_formats::{
    FileError, Project, Strings,
    internal::{
        Output, count, decode_text, is_image, match_columns, read_file, write_atomically,
        write_for_spreadsheets,
    },
};
use quoin_text::internal::{is_font, page_files};

use crate::{
    action::{Action, Incomplete, Request},
    command::Command,
    notice::Notice,
    preferences::Sidebar,
};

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
    let files = gather(paths, |path| is_font(path), "font")?;
    let fonts = files.iter().map(|path| IncomingFont::read(path, family)).collect::<Result<Vec<_>, _>>()?;
    let done = Notice::done(format!("Added {} to the group {group}", count(fonts.len(), "font file")));
    Ok(vec![Edit::ImportFonts { group, fonts }.into(), done.into()])
}

fn read_images(paths: &[PathBuf]) -> Result<Vec<IncomingFile>, FileError> {
    gather(paths, |path| is_image(path), "PNG, JPEG or SVG image")?
        .iter()
        .map(|path| IncomingFile::image(path))
        .collect()
}

pub fn import_images(paths: &[PathBuf], show_on: Option<Target>) -> Result<Vec<Action>, FileError> {
    let images = read_images(paths)?;
    let done = Notice::done(format!("Added {} to the project", count(images.len(), "image")));
    let shelf = show_on.is_none().then(|| Command::Side(Sidebar::Assets).into());
    Ok([Edit::ImportImages { images, show_on }.into(), done.into()].into_iter().chain(shelf).collect())
}

pub fn import_dropped(group: String, paths: &[PathBuf]) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| is_font(path) || is_image(path), "font or image")?;
    let (mut images, fonts): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| is_image(path));
    // The pages of an atlas come in with it.
    for font in &fonts {
        let pages = page_files(&font_search::open(font)?).to_vec();
        images.retain(|image| pages.iter().all(|page| font.with_file_name(page) != *image));
    }
    let mut actions = if images.is_empty() { Vec::new() } else { import_images(&images, None)? };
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
    Ok(vec![Edit::AddGlyphImages { group, character, images }.into(), done.into()])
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
                .filter(|character| !quoin_text::internal::is_invisible(*character)),
        );
    }
    let done = Notice::done(format!("Found {}", count(characters.len(), "character")));
    let edit = Edit::AddCharacters { group, characters: characters.into_iter().collect() };
    Ok(vec![edit.into(), done.into()])
}

pub fn backdrop(path: PathBuf) -> Result<Vec<Action>, FileError> {
    IncomingFile::image(&path)?;
    let path = std::path::absolute(&path).unwrap_or(path);
    Ok(vec![Action::aid(|aids| aids.backdrop = Some(path))])
}

pub fn import_strings(project: &Project, path: &Path) -> Result<Vec<Action>, FileError> {
    let table = &*project.strings;
    let mut other = Strings::read(&path.display().to_string(), &read_file(path)?)?;
    match_columns(&mut other, &project.manifest.locales);
    let cells = quoin_edit::strings::filled_cells(&other);
    let changed = cells.iter().filter(|[key, column, words]| table.get(key, column) != Some(words)).count();
    let new_keys = other.keys().filter(|key| !table.contains(key)).count();
    let done =
        Notice::done(format!("Changed {}, with {}", count(changed, "cell"), count(new_keys, "new key")));
    Ok(vec![Edit::MergeStrings { cells }.into(), done.into()])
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
    write_atomically(path, &write_for_spreadsheets(&table))?;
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
