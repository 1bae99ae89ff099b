//! Which source text each translation was made from, so that one can be marked as stale when its source changes.
//!
//! A record holds only while the translation is the one that it was written for. So whoever changes a translation,
//! even in a spreadsheet, has brought it up to date.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{Bytes, FileError, Project, Strings, file_name, json};

pub(crate) const FOLDER: &str = "translations";

/// What `translations/LOCALE.json` holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Translations {
    locale: String,
    records: BTreeMap<String, Record>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    /// The default locale's text when the translation was made.
    source: String,
    /// Of the translation.
    checksum: String,
    /// What the translator wrote beside it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
}

/// What a record or a translator's file keeps in place of a text, to tell later whether that has changed.
pub fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn path_of(locale: &str) -> String {
    format!("{FOLDER}/{}.json", file_name::portable(locale))
}

impl Translations {
    /// Those of one locale. A project with no such file has none.
    pub fn read(project: &Project, locale: &str) -> Result<Self, FileError> {
        let path = path_of(locale);
        let records = project.assets.get(&path).map(|bytes| json::read(&path, bytes)).transpose()?;
        Ok(Self { locale: locale.to_owned(), records: records.unwrap_or_default() })
    }

    /// Puts them into a project, less those whose key is gone.
    pub fn store(mut self, project: &mut Project) {
        self.records.retain(|key, _| project.strings.contains(key));
        let path = path_of(&self.locale);
        let bytes = (!self.records.is_empty()).then(|| Bytes::new(json::write(&self.records)));
        if project.assets.get(&path) != bytes.as_ref() {
            let assets = Arc::make_mut(&mut project.assets);
            assets.remove(&path);
            assets.extend(bytes.map(|bytes| (path, bytes)));
        }
    }

    /// The source that a key's translation was made from, if that is known.
    fn source(&self, strings: &Strings, key: &str) -> Option<&str> {
        let record = self.records.get(key)?;
        (record.checksum == checksum(strings.get(key, &self.locale)?)).then_some(&record.source)
    }

    /// The same, if the source has changed since.
    pub fn stale_source(&self, project: &Project, key: &str) -> Option<&str> {
        let current = project.strings.get(key, project.manifest.default_locale()).unwrap_or_default();
        self.source(&project.strings, key).filter(|source| *source != current)
    }

    /// What the translator wrote beside a key.
    pub fn comment(&self, key: &str) -> &str {
        self.records.get(key).map_or("", |record| &record.comment)
    }

    /// Notes that `translation` was made from `source`.
    pub fn record(&mut self, key: &str, source: &str, translation: &str) {
        let record = self.records.entry(key.to_owned()).or_default();
        record.source = source.to_owned();
        record.checksum = checksum(translation);
    }

    /// Keeps a translator's words about a key.
    pub fn set_comment(&mut self, key: &str, comment: &str) {
        if self.comment(key) != comment {
            self.records.entry(key.to_owned()).or_default().comment = comment.to_owned();
        }
    }
}

/// Brings the records up to date after an edit of the rows of some keys. `before` is the table as it was.
pub fn follow_string_edits(project: &mut Project, before: &Strings, keys: &[&str]) -> Result<(), FileError> {
    let (manifest, after) = (project.manifest.clone(), project.strings.clone());
    let default = manifest.default_locale();
    let has_changed = |key: &str, locale: &str| before.get(key, locale) != after.get(key, locale);
    for locale in manifest.locales.iter().skip(1) {
        let touched = keys.iter().filter(|key| has_changed(key, default) || has_changed(key, locale));
        let translated: Vec<_> = touched.filter_map(|key| Some((*key, after.get(key, locale)?))).collect();
        if translated.is_empty() {
            continue;
        }
        let mut translations = Translations::read(project, locale)?;
        for (key, translation) in translated {
            if has_changed(key, locale) {
                translations.record(key, after.get(key, default).unwrap_or_default(), translation);
            } else if let (None, Some(source)) = (translations.source(before, key), before.get(key, default))
            {
                translations.record(key, source, translation);
            }
        }
        translations.store(project);
    }
    Ok(())
}

/// Has the records follow a row that now has another key.
pub fn rename_translated(project: &mut Project, old: &str, new: &str) -> Result<(), FileError> {
    for locale in project.manifest.clone().locales.iter().skip(1) {
        let mut translations = Translations::read(project, locale)?;
        if let Some(record) = translations.records.remove(old) {
            translations.records.insert(new.to_owned(), record);
            translations.store(project);
        }
    }
    Ok(())
}
