//! Rows of the string table, and the texts that have none yet.

use std::{collections::HashMap, sync::Arc};

use quoin_formats::{
    Element, FileError, Project, Strings, Text,
    internal::{
        PropertyPath, Translations, ValueKind, column_tags, follow_string_edits, if_set, is_unset, no_such,
    },
};
use serde_json::json;

use crate::{
    EditError,
    draft::change_everywhere,
    names::{check_free, unused_name},
};

/// Longer words make a key from their start.
const KEY_WORDS: usize = 4;

/// Sets cells, each given as a key, a column and the words.
pub(crate) fn set(project: &mut Project, cells: &[[String; 3]]) -> Result<(), EditError> {
    let before = project.strings.clone();
    let mut edited = Strings::default();
    for [key, column, words] in cells {
        check_free(key, false)?;
        check_free(column.trim(), false)?;
        Arc::make_mut(&mut project.strings).set(key, column, words);
        edited.set(key, column, words);
    }
    // Reading a whole table is too slow for each keystroke, and only a new row or column can clash with the rest.
    let has_grown = project.strings.columns().count() > before.columns().count()
        || cells.iter().any(|[key, ..]| !before.contains(key));
    check_readable(if has_grown { &project.strings } else { &edited })?;
    let keys: Vec<_> = cells.iter().map(|[key, ..]| key.as_str()).collect();
    Ok(follow_string_edits(project, &before, &keys)?)
}

/// Fails if a saved table could not be read again, as when a cell has a null character or git's conflict markers.
pub(crate) fn check_readable(table: &Strings) -> Result<(), EditError> {
    let Err(error) = Strings::read("strings.csv", &table.write()) else { return Ok(()) };
    let cause = format!("could not be opened again after this edit ({})", error.cause);
    Err(FileError::new(error.file, cause).into())
}

pub(crate) fn confirm(project: &mut Project, key: &str, locale: &str) -> Result<(), EditError> {
    let strings = project.strings.clone();
    let translation =
        strings.get(key, locale).ok_or_else(|| no_such("translated string", key, strings.keys()))?;
    let mut translations = Translations::read(project, locale)?;
    translations.record(
        key,
        strings.get(key, project.manifest.default_locale()).unwrap_or_default(),
        translation,
    );
    translations.store(project);
    Ok(())
}

/// The cells of a table that hold words, each as a key, a column and the words.
pub fn filled_cells(table: &Strings) -> Vec<[String; 3]> {
    let mut cells = Vec::new();
    for key in table.keys() {
        for (name, tag) in column_tags(table) {
            if let Some(words) = table.get(key, name) {
                cells.push([key, tag, words].map(str::to_owned));
            }
        }
    }
    cells
}

pub(crate) fn merge(project: &mut Project, cells: &[[String; 3]]) -> Result<(), EditError> {
    let is_new = |[key, column, words]: &&[String; 3]| project.strings.get(key, column) != Some(words);
    let changed: Vec<_> = cells.iter().filter(is_new).cloned().collect();
    set(project, &changed)
}

/// Whether there is anything in a text to translate.
fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_message(path: &str) -> bool {
    PropertyPath::parse(path).is_ok_and(|path| path.kind() == ValueKind::Message)
}

/// Lets `key_for` at the words of an element that a player reads, and that no key or binding gives. If it answers
/// with a key, that takes their place.
fn literals(project: &Project, element: &mut Element, key_for: &mut dyn FnMut(&str) -> Option<String>) {
    let mut key_for = |words: &str| if has_words(words) { key_for(words) } else { None };
    let mut texts = Vec::new();
    if !element.bind.contains_key("text") {
        texts.extend(&mut element.text);
    }
    texts.extend(if_set(&mut element.tooltip).into_iter().flatten());
    if let Some(widget) = if_set(&mut element.widget) {
        texts.extend(widget.options.iter_mut().map(|choice| &mut choice.text).chain(&mut widget.placeholder));
    }
    for text in texts {
        if let Text::Literal(words) = text
            && let Some(key) = key_for(words)
        {
            *text = Text::key(key);
        }
    }

    let Some(instance) = &mut element.instance else { return };
    let exposed = project.components.get(&instance.of).map(|root| &root.exposes.properties);
    let stands_for_message = |name: &str| {
        exposed
            .and_then(|all| all.get(name))
            .is_some_and(|targets| targets.iter().all(|target| is_message(&target.property)))
    };
    let overrides = instance.overrides.values_mut().flatten().filter(|(path, _)| is_message(path));
    let properties = instance.properties.iter_mut().filter(|(name, _)| stands_for_message(name));
    for (_, value) in overrides.chain(properties) {
        if let Some(key) = value.as_str().and_then(&mut key_for) {
            *value = json!({ "key": key });
        }
    }
}

fn count_in(project: &Project, element: &Element) -> usize {
    let has_no_text = element.text.is_none() && is_unset(&element.tooltip) && is_unset(&element.widget);
    if has_no_text && element.instance.is_none() {
        return 0;
    }
    let mut count = 0;
    literals(project, &mut element.clone(), &mut |_| {
        count += 1;
        None
    });
    count
}

/// How many texts have no key yet.
pub fn untranslated(project: &Project) -> usize {
    project.elements().map(|element| count_in(project, element)).sum()
}

pub(crate) fn extract(project: &mut Project) -> Result<(), EditError> {
    let before = project.clone();
    let locale = before.manifest.default_locale();
    let mut strings = Strings::clone(&before.strings);
    let known = before
        .strings
        .keys()
        .filter_map(|key| Some((before.strings.get(key, locale)?.to_owned(), key.to_owned())));
    let mut keys_by_words: HashMap<_, _> = known.collect();
    let mut key_for = |words: &str| {
        // A string reads braces as placeholders, and plain words do not.
        let words = words.replace('{', "\\{").replace('}', "\\}");
        let key = keys_by_words.entry(words).or_insert_with_key(|words| {
            let stem = words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
            let stem = stem.take(KEY_WORDS).collect::<Vec<_>>().join("_").to_lowercase();
            let key = unused_name(&stem, |key| strings.contains(key));
            strings.set(&key, locale, words);
            key
        });
        Some(key.clone())
    };
    change_everywhere(project, &|element| count_in(&before, element) > 0, &mut |element| {
        literals(&before, element, &mut key_for)
    });
    project.strings = Arc::new(strings);
    Ok(())
}
