//! Takes what translators send back into a project.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
    sync::Arc,
};

use quoin_bake::{Error, Progress, internal::report_progress};
use quoin_formats::{
    FileError, Project,
    internal::{Translations, count, decode_text, locale, match_string_columns, read_file},
};
use quoin_ui::internal::{mistake_in, placeholders};

use crate::{
    Wording,
    plurals::{Plurals, folded, unfolded},
    po_reading, xliff_reading,
};

/// One string as a file has it.
pub struct Entry {
    pub line: usize,
    pub key: Option<String>,
    /// The source that it was translated from: one text, or one for each form.
    pub sources: Vec<String>,
    pub target: Wording,
    /// Whether it is marked as needing work.
    pub is_draft: bool,
    /// The checksum of the translation that went out.
    pub sent: Option<String>,
    pub comment: String,
}

/// The strings of one locale.
pub struct Returned {
    pub locale: String,
    pub entries: Vec<Entry>,
}

/// What [`import`] made of a file.
#[derive(Clone)]
pub struct Translated {
    /// The project with the translations in it.
    pub project: Project,
    /// A line for each thing that has changed.
    pub changes: Vec<String>,
    /// What was left out, or needs a look.
    pub warnings: Vec<FileError>,
}

impl Translated {
    /// How much it came to, in words.
    pub fn summary(&self) -> String {
        format!("{}, with {}", count(self.changes.len(), "change"), count(self.warnings.len(), "warning"))
    }
}

/// The project's locale for a file's language, or a new one. Without a language, the file's name has to be a tag.
fn find_locale(project: &Project, path: &Path, language: Option<&str>) -> Result<String, FileError> {
    let locales = &project.manifest.locales;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_known = |tag: &&str| locales.iter().any(|own| locale::same_spelling(own, tag));
    let named = language.or(Some(&*stem).filter(|stem| {
        is_known(stem) || stem.split(['-', '_']).next().is_some_and(|language| language.len() == 2)
    }));
    let Some(tag) = named.and_then(locale::parse).map(|tag| tag.to_string()) else {
        return Err(FileError::new(
            path,
            "does not say which language it is in; set that in the translator's tool, or name the file like fr.po",
        ));
    };
    let own = |tag: &str| locales.iter().find(|own| locale::standard_form(own) == locale::standard_form(tag));
    let language_of = |tag: &str| locale::standard_form(tag).split('-').next().map(str::to_owned);
    // Tools add a region, as in fr-FR. Only the file's name can say that it is still the project's fr.
    let found = match own(&stem) {
        Some(named) if language_of(named) != language_of(&tag) => {
            return Err(FileError::new(
                path,
                format!("is named {named}, but says that it is in {tag}; correct one of those"),
            ));
        }
        named => own(&tag).or(named).cloned().unwrap_or(tag),
    };
    if found == project.manifest.default_locale() {
        return Err(FileError::new(
            path,
            format!("is in {found}, which is the language that the project is translated from"),
        ));
    }
    Ok(found)
}

/// Reads a PO or XLIFF file into a copy of a project. A locale that the project lacks is added.
pub fn import(project: &Project, path: &Path, progress: &Progress) -> Result<Translated, Error> {
    let file = path.display().to_string();
    let bytes = read_file(path)?;
    let text = decode_text(&file, &bytes)?;
    let find_locale = |language: Option<&str>| find_locale(project, path, language);
    let all = match path
        .extension()
        .is_some_and(|extension| ["po", "pot"].iter().any(|own| extension.eq_ignore_ascii_case(own)))
    {
        true => vec![po_reading::read(&file, &text, find_locale)?],
        false => xliff_reading::read(&file, &text, find_locale, |name| project.strings.contains(name))?,
    };
    let total = all.iter().map(|returned| returned.entries.len()).sum();
    if total == 0 {
        return Err(FileError::new(path, "holds no strings").into());
    }

    let mut by_source = HashMap::<_, Vec<_>>::new();
    for key in project.strings.keys() {
        by_source.entry(project.strings.get(key, project.manifest.default_locale())).or_default().push(key);
    }
    let mut translated = Translated { project: project.clone(), changes: Vec::new(), warnings: Vec::new() };
    let mut done = 0;
    for Returned { locale, entries } in all {
        let mut intake = Intake {
            file: &file,
            locale: &locale,
            plurals: Plurals::of(&locale),
            taken: HashSet::new(),
            records: Translations::read(&translated.project, &locale)?,
            translated,
        };
        let named: HashSet<_> = entries.iter().filter_map(|entry| entry.key.as_deref()).collect();
        for entry in &entries {
            done += 1;
            report_progress(progress, done, total)?;
            // Some engines make the key the source, and plain gettext has no key at all.
            let source = entry.sources.first().map(String::as_str);
            let own = [entry.key.as_deref(), source]
                .into_iter()
                .flatten()
                .find(|key| project.strings.contains(key));
            // A key may have been renamed since, or numbered by a converter.
            let is_unnamed = |key: &&str| !named.contains(key);
            let keys = own.map(|key| vec![key]).or_else(|| {
                let alike: Vec<_> = by_source.get(&source)?.iter().copied().filter(is_unnamed).collect();
                Some(alike).filter(|alike| alike.len() == 1 || (entry.key.is_none() && !alike.is_empty()))
            });
            match keys {
                _ if entry.target.texts().iter().all(|text| text.is_empty()) && entry.comment.is_empty() => {}
                Some(keys) => keys.into_iter().for_each(|key| intake.take(key, entry)),
                None => intake.warn(
                    entry,
                    format!(
                        "the project has no string {:?}, so it is left out",
                        entry.key.as_deref().or(source).unwrap_or_default()
                    ),
                ),
            }
        }
        translated = intake.finish();
    }
    Ok(translated)
}

/// One locale's entries on their way in.
struct Intake<'a> {
    file: &'a str,
    locale: &'a str,
    plurals: Plurals,
    /// The keys that have had an entry.
    taken: HashSet<String>,
    records: Translations,
    translated: Translated,
}

impl Intake<'_> {
    fn warn(&mut self, entry: &Entry, cause: String) {
        self.translated.warnings.push(FileError::new(self.file, cause).at(format!("line {}", entry.line)));
    }

    fn take(&mut self, key: &str, entry: &Entry) {
        if !self.taken.insert(key.to_owned()) {
            return self.warn(entry, format!("{key:?} is left out here, since the file has it earlier too"));
        }
        if !entry.comment.is_empty() && self.records.comment(key) != entry.comment {
            self.records.set_comment(key, &entry.comment);
            self.translated
                .changes
                .push(format!("{key} in {} has the comment {:?}", self.locale, entry.comment));
        }
        if let Err(cause) = self.take_translation(key, entry) {
            self.warn(entry, format!("{key:?} is left out, since {cause}"));
        }
    }

    /// An error says why the translation is left out.
    fn take_translation(&mut self, key: &str, entry: &Entry) -> Result<(), String> {
        let project = &self.translated.project;
        let source =
            project.strings.get(key, project.manifest.default_locale()).unwrap_or_default().to_owned();
        let current = project.strings.get(key, self.locale).map(str::to_owned);
        let was_stale = self.records.stale_source(project, key).is_some();
        let Some(message) = message(&entry.target, &source, current.as_deref())? else { return Ok(()) };
        let is_new = current.as_ref() != Some(&message);
        if entry.is_draft {
            return if is_new { Err("it is marked as fuzzy or as needing review".into()) } else { Ok(()) };
        }

        let is_as_sent = |wording: Wording| Some(wording.checksum(&self.plurals)) == entry.sent;
        let is_project_as_sent = current.iter().any(|own| {
            is_as_sent(Wording::Whole(own.clone()))
                || unfolded(own).is_some_and(|(_, forms)| is_as_sent(forms))
        });
        if is_new && current.is_some() && is_as_sent(entry.target.clone()) {
            return Err("only the project's has changed since it went out".into());
        }
        let known = &placeholders(&source) | &placeholders(current.as_deref().unwrap_or_default());
        if let Some(name) = placeholders(&message).into_iter().find(|name| !known.contains(name)) {
            return Err(format!("its source has no placeholder {{{name}}}"));
        }

        let source_forms = unfolded(&source).map(|(_, forms)| forms);
        let is_current = |text: &String| {
            *text == source
                || text == key
                || source_forms.iter().any(|forms| forms.texts().contains(&text.as_str()))
        };
        let outdated = entry.sources.iter().rfind(|text| !is_current(text));
        if outdated.is_some() && current.is_some() && !is_new {
            return Ok(());
        }
        if let Some(current) = current.filter(|_| !is_project_as_sent && is_new) {
            if outdated.is_some() && !was_stale {
                return Err("it was made for an earlier source than the project's".into());
            } else if entry.sent.is_some() {
                self.warn(entry, format!("{key:?} has changed in the project too, and replaces {current:?}"));
            }
        }
        self.records.record(key, outdated.unwrap_or(&source), &message);
        if outdated.is_some() {
            self.warn(
                entry,
                format!(
                    "the source of {key:?} has changed since this was translated, so it is marked as stale"
                ),
            );
        }
        if is_new && placeholders(&message) != placeholders(&source) {
            self.warn(entry, format!("{key:?} lacks a placeholder of its source, {source:?}"));
        }
        if is_new {
            self.translated.changes.push(format!("{key} in {} becomes {message:?}", self.locale));
            Arc::make_mut(&mut self.translated.project.strings).set(key, self.locale, &message);
        } else if was_stale {
            self.translated.changes.push(format!("{key} in {} is no longer stale", self.locale));
        }
        Ok(())
    }

    fn finish(mut self) -> Translated {
        let project = &mut self.translated.project;
        let has_text = project.strings.keys().any(|key| project.strings.get(key, self.locale).is_some());
        if has_text && !project.manifest.locales.iter().any(|own| own == self.locale) {
            let language = self.locale.split('-').next();
            if let Some(near) =
                project.manifest.locales.iter().skip(1).find(|own| own.split('-').next() == language)
            {
                let cause = format!(
                    "is in {}, which is added beside {near}; to put it into {near}, give the file that name",
                    self.locale
                );
                self.translated.warnings.push(FileError::new(self.file, cause));
            }
            Arc::make_mut(&mut project.manifest).locales.push(self.locale.to_owned());
            match_string_columns(project);
            self.translated.changes.insert(0, format!("{} is added to the project's locales", self.locale));
        }
        self.records.store(project);
        self.translated
    }
}

/// A translation as the string table spells it, if there is one. `current` keeps its spelling if it says the same.
fn message(target: &Wording, source: &str, current: Option<&str>) -> Result<Option<String>, String> {
    let message = match target {
        _ if target
            .texts()
            .iter()
            .all(|text| text.is_empty() || (text.trim().is_empty() && !source.trim().is_empty())) =>
        {
            return Ok(None);
        }
        Wording::Whole(text) => text.clone(),
        Wording::Forms(forms) => {
            if let Some((form, _)) = forms.iter().find(|(_, text)| text.is_empty()) {
                return Err(format!("its plural form {form} is empty"));
            }
            let known = current.and_then(unfolded);
            let is_known = |(form, text): &(String, String)| {
                known.as_ref().is_some_and(|(_, own)| own.form(form) == text)
            };
            if forms.iter().all(is_known) {
                return Ok(current.map(str::to_owned));
            }
            let name = unfolded(source)
                .or(known.clone())
                .map(|(name, _)| name)
                .or(placeholders(source).first().copied());
            // A form that the file could not hold, such as that for fractions, stays as it is.
            let mut forms = forms.clone();
            if let Some((_, Wording::Forms(own))) = &known {
                let kept: Vec<_> = own
                    .iter()
                    .filter(|(form, text)| {
                        forms.iter().all(|(given, _)| given != form)
                            && own.iter().filter(|(_, other)| other == text).count() == 1
                    })
                    .cloned()
                    .collect();
                forms.extend(kept);
            }
            folded(name.ok_or("it has plural forms, and its source counts nothing")?, &forms)
        }
    };
    // Words that were never a sound message, such as a lone brace, need not become one.
    match mistake_in(&message).filter(|_| mistake_in(source).is_none()) {
        Some(mistake) => Err(format!("it cannot be filled in: {mistake}")),
        None => Ok(Some(message.replace("\r\n", "\n"))),
    }
}
