//! Gathers what a translator needs of each string, and writes the files.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use quoin_bake::{Error, Progress};
use quoin_formats::{
    Bytes, FileError, Project,
    internal::{
        Holder, NameKind, Reference, Translations, column_tags, file_name, for_each_reference, locale,
        require_empty_folder, write_together,
    },
};

use quoin_ui::internal::{MessagePiece, message_pieces};

use crate::{
    CHECKSUM, Format, Wording,
    places::{Place, Survey},
    plurals::{Plurals, unfolded},
    po_writing, xliff_writing,
};

/// The column that the editor writes notes for translators in.
pub const NOTES: &str = "notes";
/// A string that shows in more places lists this many.
const MOST_PLACES: usize = 8;

/// What [`export`] wrote.
pub struct Exported {
    /// One for each locale, and for gettext a template too.
    pub files: Vec<PathBuf>,
    /// How many strings each has.
    pub strings: usize,
    /// How many of those have a picture.
    pub pictures: usize,
    /// Why pictures are missing, if no graphics adapter could draw them.
    pub warning: Option<String>,
}

/// One file's worth of strings.
pub struct Catalog<'a> {
    pub project: &'a str,
    pub source_locale: &'a str,
    /// None for a template.
    pub locale: Option<&'a str>,
    pub plurals: Plurals,
    pub units: Vec<Unit<'a>>,
}

pub struct Unit<'a> {
    pub key: &'a str,
    pub source: Wording,
    /// It has forms if the source has.
    pub target: Option<Wording>,
    /// What the source was when the target was made, if it has changed since.
    pub stale_source: Option<String>,
    pub notes: Vec<String>,
    /// The translator's own.
    pub comment: String,
    pub places: &'a [Place],
    pub picture: Option<&'a str>,
}

/// The columns of the string table whose words are for translators.
pub fn note_columns(project: &Project) -> Vec<&str> {
    let is_note = |name: &&str| {
        ["note", "comment", "context", "description"].iter().any(|word| name.to_lowercase().contains(word))
    };
    column_tags(&project.strings).map(|(name, _)| name).filter(is_note).collect()
}

/// A message as its forms, if each is among `forms`.
pub fn in_forms(message: &str, forms: &[&str]) -> Option<Wording> {
    let (_, wording) = unfolded(message)?;
    let Wording::Forms(own) = &wording else { return None };
    own.iter().all(|(form, _)| forms.contains(&form.as_str()) || form == "other").then_some(wording)
}

/// A string as it goes out: in forms where both sides have only those that the format can hold, and else whole.
fn wordings(
    source: &str,
    target: Option<&str>,
    plurals: &Plurals,
    format: Format,
) -> (Wording, Option<Wording>) {
    let of_source: &[&str] =
        if format == Format::Po { &["one"] } else { &["zero", "one", "two", "few", "many"] };
    let target_forms = target.map(|target| in_forms(target, &plurals.forms));
    match (in_forms(source, of_source), target_forms) {
        (Some(source), None) => (source, None),
        (Some(source), Some(Some(target))) => (source, Some(target)),
        _ => (Wording::Whole(source.to_owned()), target.map(|target| Wording::Whole(target.to_owned()))),
    }
}

fn catalog<'a>(
    project: &'a Project,
    locale: Option<&'a str>,
    format: Format,
    survey: &'a Survey,
    users: &BTreeMap<String, String>,
) -> Result<Catalog<'a>, FileError> {
    let source_locale = project.manifest.default_locale();
    let plurals = Plurals::of(locale.unwrap_or(source_locale));
    let translations = locale.map(|locale| Translations::read(project, locale)).transpose()?;
    let columns = note_columns(project);
    let mut units = Vec::new();
    for key in project.strings.keys() {
        let Some(message) = project.strings.get(key, source_locale) else { continue };
        let (source, target) =
            wordings(message, locale.and_then(|locale| project.strings.get(key, locale)), &plurals, format);
        let places =
            survey.places.get(key).map_or(&[][..], |places| &places[..places.len().min(MOST_PLACES)]);
        let mut notes: Vec<_> =
            columns.iter().filter_map(|column| project.strings.get(key, column)).map(str::to_owned).collect();
        notes.extend(places.iter().map(Place::describe));
        notes.extend(users.get(key).filter(|_| places.is_empty()).map(|file| format!("Used by {file}.")));
        if matches!(source, Wording::Whole(_))
            && message_pieces(message)
                .iter()
                .any(|piece| matches!(piece, MessagePiece::Plural { .. } | MessagePiece::Choice(_)))
        {
            notes.push(
                "This is an ICU message. Translate the words in each choice, and keep the rest as it is."
                    .into(),
            );
        }
        notes.extend(target.as_ref().map(|target| format!("{CHECKSUM}{}", target.checksum(&plurals))));
        units.push(Unit {
            key,
            source,
            target,
            stale_source: translations
                .as_ref()
                .and_then(|own| own.stale_source(project, key))
                .map(str::to_owned),
            notes,
            comment: translations.as_ref().map(|own| own.comment(key).to_owned()).unwrap_or_default(),
            places,
            picture: survey.pictures.get(key).map(|(path, _)| path.as_str()),
        });
    }
    Ok(Catalog { project: &project.manifest.name, source_locale, locale, plurals, units })
}

/// Writes a file for each of some locales into a folder that is new or empty, so that no translator's work is replaced.
/// With no locales it is for all but the project's first, and adds a template for a new language.
pub fn export(
    project: &Project,
    folder: &Path,
    format: Format,
    locales: &[String],
    progress: &Progress,
) -> Result<Exported, Error> {
    require_empty_folder(folder)?;
    let source_locale = project.manifest.default_locale();
    if let Some(tag) =
        locales.iter().find(|tag| locale::parse(tag).is_none() || locale::same_spelling(tag, source_locale))
    {
        return Err(Error::Settings(format!(
            "{tag:?} is not the tag of a language to translate {source_locale} into, such as fr or pt-BR"
        )));
    }
    let strings =
        project.strings.keys().filter(|key| project.strings.get(key, source_locale).is_some()).count();
    if strings == 0 {
        let cause = format!(
            "has no text in {source_locale}; in the editor, Edit > Extract string keys gives every text a row"
        );
        return Err(FileError::new("strings.csv", cause).into());
    }
    let mut wanted: Vec<_> = locales.iter().map(|locale| Some(locale.as_str())).collect();
    if wanted.is_empty() {
        wanted.extend(
            project.manifest.locales.iter().skip(1).map(|locale| Some(locale.as_str())).chain([None]),
        );
    }

    let survey = Survey::of(project, progress)?;
    let mut users = BTreeMap::new();
    for_each_reference(project, |holder, reference| {
        if let Reference::Name(NameKind::String, key) | Reference::Word(key) = reference
            && project.strings.contains(key)
            && !matches!(holder, Holder::String(_))
        {
            users.entry(key.to_owned()).or_insert_with(|| holder.file());
        }
    });
    let mut files = Vec::new();
    for locale in wanted {
        let catalog = catalog(project, locale, format, &survey, &users)?;
        let (extension, text) = match format {
            Format::Po => (if locale.is_some() { "po" } else { "pot" }, po_writing::write(&catalog)),
            Format::Xliff1 => ("xlf", xliff_writing::version_1(&catalog)),
            Format::Xliff2 => ("xlf", xliff_writing::version_2(&catalog)),
        };
        files.push((
            folder.join(format!("{}.{extension}", file_name::portable(locale.unwrap_or("template")))),
            text.into_bytes(),
        ));
    }
    let exported = Exported {
        files: files.iter().map(|(path, _)| path.clone()).collect(),
        strings,
        pictures: survey.pictures.len(),
        warning: survey.failure.map(|failure| format!("pictures are missing: {failure}")),
    };
    files.extend(survey.pictures.into_values().map(|(path, png)| (folder.join(path), png)));
    write_together(files.into_iter().map(|(path, bytes)| (path, Some(Bytes::new(bytes)))))?;
    Ok(exported)
}

/// A project in which each translation with no record is taken to be of today's source. It can then go stale, wherever
/// its source is edited.
pub fn with_sources_recorded(project: &Project) -> Result<Project, FileError> {
    let mut recorded = project.clone();
    for locale in project.manifest.locales.iter().skip(1) {
        let mut translations = Translations::read(project, locale)?;
        for key in project.strings.keys() {
            let [source, translation] =
                [project.manifest.default_locale(), locale].map(|own| project.strings.get(key, own));
            if let Some((source, translation)) =
                source.zip(translation).filter(|_| translations.stale_source(project, key).is_none())
            {
                translations.record(key, source, translation);
            }
        }
        translations.store(&mut recorded);
    }
    Ok(recorded)
}
