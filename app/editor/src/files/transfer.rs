//! Reads files into edits, and writes bundles and fonts out. All of it runs on workers.

use std::path::{Path, PathBuf};

use indicatif::HumanBytes;
use quoin_bake::{BakedFonts, Error, Progress};
use quoin_common::font_search;
use quoin_edit::{Edit, Target, assets::IncomingFile, fonts::IncomingFont};
use quoin_formats::{
    Bytes, FileError, Project, Strings, Typeface,
    internal::{
        AtlasFont, Contents, Output, SOUND_EXTENSIONS, check_sound, count, decode_text, decode_within,
        is_image, limits, match_columns, read_file, write_atomically, write_for_spreadsheets, write_together,
    },
    make,
};
use quoin_import::IMPORTERS;
use quoin_text::internal::{is_font, page_files, same_name};
use quoin_translate::Format;

use super::reading_art::{self, Found};
use crate::{
    action::{Action, Arrivals, Destination, Incoming, Incomplete, OnClash, Request, Sheet},
    fonts::installed::distance_from_regular,
    notice::Notice,
    text_style::face_properties,
};

pub fn not_exported(errors: &[FileError]) -> String {
    errors.iter().fold("Nothing was exported.".into(), |text, error| format!("{text}\n{error}"))
}

pub fn export(
    project: &Project,
    path: &Path,
    folder: Option<&Path>,
    allow_missing: bool,
    progress: &Progress,
) -> Result<Vec<Action>, String> {
    Output::Bundle.check(path).map_err(|error| not_exported(&[error]))?;
    let mut options = quoin_bake::Options::default();
    options.allow_missing = allow_missing;
    options.cache = folder.map(quoin_common::cache::of_project).unwrap_or_default();
    let export = match quoin_bake::export_with(project, &options, progress) {
        Err(error @ Error::Missing(_)) => {
            let stopped = Incomplete {
                project: project.clone(),
                path: path.into(),
                folder: folder.map(Path::to_owned),
                missing: error.to_string(),
            };
            return Ok(vec![Request::Incomplete(Box::new(stopped)).into()]);
        }
        Ok(export) => export,
        Err(error) => return failed(error),
    };
    write_together([(path.to_owned(), Some(Contents::Bundle(export.bundle)))])
        .map_err(|error| not_exported(&[error]))?;
    let done =
        format!("Exported {} ({})", path.display(), HumanBytes(path.metadata().map_or(0, |file| file.len())));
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
    then_set: Option<Target>,
) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| is_font(path), "font")?;
    let fonts = files.iter().map(|path| IncomingFont::read(path, family)).collect::<Result<Vec<_>, _>>()?;
    let Some(target) = then_set else { return Ok(add_fonts(group, fonts, None)) };
    let opened = files.iter().map(|path| font_search::open(path)).collect::<Result<Vec<_>, _>>()?;
    let faces = opened
        .iter()
        .flat_map(|file| file.faces())
        .filter(|info| family.is_none_or(|family| same_name(family, &info.family)));
    let set = faces.min_by_key(|info| distance_from_regular(info)).map(|info| {
        let [group, family, style] = [&group, &info.family, &info.style].map(|name| Some(name.clone()));
        target.set_many(face_properties(
            &make!(Typeface { group, family, style, ..Typeface::default() }),
            serde_json::Value::Null,
        ))
    });
    Ok(add_fonts(group, fonts, set))
}

fn add_fonts(group: String, fonts: Vec<IncomingFont>, then: Option<Edit>) -> Vec<Action> {
    let done = Notice::done(format!("Added {} to the group {group}", count(fonts.len(), "font file")));
    vec![done.into(), then.into_iter().fold(Edit::ImportFonts { group, fonts }, Edit::and).into()]
}

pub fn import_images(
    project: &Project,
    paths: &[PathBuf],
    show_on: Option<Target>,
) -> Result<Vec<Action>, FileError> {
    let mut arrivals = Arrivals {
        destination: show_on.map_or(Destination::Assets, Destination::Elements),
        ..Arrivals::default()
    };
    reading_art::read(project, reading_art::find(paths, &mut arrivals.refused), &mut arrivals);
    match (&arrivals.images[..], &arrivals.refused[..]) {
        ([], [only]) => Err(only.clone()),
        _ => Ok(vec![Request::Place(Box::new(arrivals), OnClash::Ask).into()]),
    }
}

/// Whether a JSON, XML or TXT file describes a ready-made font.
fn is_atlas(file: &Path) -> bool {
    let describes =
        |bytes: Bytes| AtlasFont::read(&file.display().to_string(), &bytes, |_| Ok([1; 2])).is_ok();
    AtlasFont::is_description(file) && read_file(file).is_ok_and(describes)
}

/// What a dropped file is to be imported as, if it is a design or holds translations.
pub fn incoming(path: &Path) -> Option<Incoming> {
    if quoin_translate::is_translation(path) {
        return Some(Incoming::Translations(path.to_owned()));
    }
    let importer = IMPORTERS
        .iter()
        .position(|importer| importer.has_extension(path) && path.is_file() && !is_atlas(path))?;
    Some(Incoming::Design { importer, path: path.to_owned(), keep: Vec::new(), opens_at_once: false })
}

/// Takes in the fonts and the images that it can, and lists the rest.
pub fn import_dropped(project: &Project, group: String, paths: &[PathBuf]) -> Vec<Action> {
    let (mut arrivals, mut fonts) = (Arrivals::default(), Vec::new());
    let (files, mut others): (Vec<_>, Vec<_>) = reading_art::find(paths, &mut arrivals.refused)
        .into_iter()
        .partition(|found| is_font(&found.file) || is_atlas(&found.file));
    for Found { file, .. } in files {
        match font_search::open(&file).and_then(|opened| Ok((opened, IncomingFont::read(&file, None)?))) {
            Ok((opened, font)) => {
                // The pages of an atlas come in with it.
                others.retain(|other| {
                    page_files(&opened).iter().all(|page| file.with_file_name(page) != other.file)
                });
                fonts.push(font);
            }
            Err(error) => arrivals.refused.push(error),
        }
    }
    let mut sounds = Vec::new();
    for Found { file, .. } in others.extract_if(.., |found| is_sound(&found.file)) {
        match read_sound(&file) {
            Ok(sound) => sounds.push(sound),
            Err(error) => arrivals.refused.push(error),
        }
    }
    reading_art::read(project, others, &mut arrivals);
    if matches!(paths, [only] if only.is_file()) {
        arrivals.destination = Destination::Pointer;
    }
    let mut actions = if fonts.is_empty() { Vec::new() } else { add_fonts(group, fonts, None) };
    if !sounds.is_empty() {
        actions.extend(add_sounds(sounds));
    }
    if !arrivals.images.is_empty() || !arrivals.refused.is_empty() {
        actions.push(Request::Place(Box::new(arrivals), OnClash::Ask).into());
    }
    actions
}

fn is_sound(path: &Path) -> bool {
    path.extension().is_some_and(|own| SOUND_EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

fn read_sound(path: &Path) -> Result<IncomingFile, FileError> {
    let sound = IncomingFile::read(path)?;
    check_sound(&path.display().to_string(), &sound.bytes).map(|()| sound)
}

fn add_sounds(files: Vec<IncomingFile>) -> Vec<Action> {
    let done = Notice::done(format!("Imported {}", count(files.len(), "sound")));
    vec![Edit::PutSounds { files }.into(), done.into()]
}

pub fn import_sounds(paths: &[PathBuf]) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, is_sound, "WAV or Ogg file")?;
    files.iter().map(|path| read_sound(path)).collect::<Result<_, _>>().map(add_sounds)
}

pub fn import_glyph_images(
    group: String,
    character: Option<char>,
    paths: &[PathBuf],
) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| is_image(path), "image")?;
    let images = files.iter().map(|path| IncomingFile::image(path)).collect::<Result<Vec<_>, _>>()?;
    let done = Notice::done(format!("Added {} to the group {group}", count(images.len(), "image glyph")));
    Ok(vec![Edit::AddGlyphImages { group, character, images }.into(), done.into()])
}

pub fn read_sheet(path: &Path) -> Result<Vec<Action>, FileError> {
    let (name, bytes) =
        (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), read_file(path)?);
    let picture = decode_within(&path.display().to_string(), &bytes, limits::PAGE_SIDE)?.into();
    Ok(vec![Action::StartFontFromSheet(Sheet { name, bytes, picture })])
}

/// The new group is named after the pictures' folder.
pub fn import_picture_font(project: &Project, paths: &[PathBuf]) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| is_image(path), "picture")?;
    let images = files.iter().map(|path| IncomingFile::image(path)).collect::<Result<Vec<_>, _>>()?;
    let folder =
        paths.iter().flat_map(|path| path.ancestors()).find(|path| path.is_dir()).and_then(Path::file_name);
    let name = super::file_name(&folder.unwrap_or_default().to_string_lossy());
    let group = quoin_edit::unused_name(&name, |name| project.manifest.fonts.contains_key(name));
    let done = Notice::done(format!("Made the group {group} of {}", count(images.len(), "picture")));
    Ok(vec![
        Edit::AddPictureFont { group: group.clone(), images }.into(),
        Action::ShowFontGroup(group),
        done.into(),
    ])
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

pub fn export_translations(
    project: &Project,
    folder: &Path,
    format: Format,
    progress: &Progress,
) -> Result<Vec<Action>, String> {
    let exported = match quoin_translate::export(project, folder, format, &[], progress) {
        Ok(exported) => exported,
        Err(error) => return failed(error),
    };
    let done = format!(
        "Wrote {} and {} to {}",
        count(exported.files.len(), "file"),
        count(exported.pictures, "picture"),
        folder.display()
    );
    let notice = match exported.warning {
        Some(warning) => Notice::failure(format!("{done}, but {warning}")),
        None => Notice::done(done),
    };
    let recorded = quoin_translate::with_sources_recorded(project).map_err(|error| error.to_string())?;
    let edit = (recorded.assets != project.assets)
        .then(|| Edit::towards(project, &recorded).named("Record the sources of translations"));
    Ok([notice.into()].into_iter().chain(edit.map(Action::from)).collect())
}

pub fn export_font(baked: &BakedFonts, prefix: &Path, progress: &Progress) -> Result<Vec<Action>, String> {
    match baked.write(prefix, &[], progress) {
        Ok(files) if files.len() == 1 => {
            Ok(vec![Notice::done(format!("Wrote {}", files[0].display())).into()])
        }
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
