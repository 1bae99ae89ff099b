//! Reads `Locales/Locale_enUS/Localization.txt` and its siblings into the table of strings.

use std::collections::BTreeMap;

use quoin_formats::FileError;

use super::{
    locales::{FIRST, Locale},
    markup,
    output::Output,
};

/// What an empty string becomes, since an empty cell would be a missing one. The layer reads it as empty.
const EMPTY: &str = "\u{200b}";

/// Returns the locales, the default first.
pub fn read(output: &mut Output) -> Vec<String> {
    let mut tables = Vec::new();
    for Locale { tag, folder } in output.locales.clone() {
        let Some(file) = output.files.find(&folder, "Localization.txt") else { continue };
        match output.files.text(&file) {
            Ok(text) => {
                let table = entries(&text, |line, cause| {
                    output.project.warn(FileError::new(&file, cause).at(format!("line {line}")))
                });
                tables.push((tag, file, table));
            }
            Err(error) => output.project.skip(error),
        }
    }
    let all: BTreeMap<_, _> = tables.iter().rev().flat_map(|(.., table)| table).collect();
    for (locale, file, table) in &tables {
        for (key, other) in &all {
            let text = table.get(*key).unwrap_or(other);
            output.wordings.entry((*key).clone()).or_insert_with(|| text.clone());
            output.fonts.characters.extend(text.chars());
            let text = markup::rich(text).replace('{', "\\{").replace('}', "\\}").replace("''", "''''");
            output.project.strings.set(key, locale, if text.is_empty() { EMPTY } else { &text });
        }
        let lacking: Vec<_> = all.keys().filter(|key| !table.contains_key(**key)).collect();
        if let Some(first) = lacking.first() {
            let cause = format!(
                "lacks {} of the keys, such as {first:?}; they take another locale's text",
                lacking.len()
            );
            output.project.warn(FileError::new(file, cause));
        }
    }
    // Where nothing is translated, a locale may still have fonts and textures of its own.
    if !tables.is_empty() {
        output.locales.retain(|locale| tables.iter().any(|(tag, ..)| *tag == locale.tag));
    }
    let tags: Vec<_> = output.locales.iter().map(|locale| locale.tag.clone()).collect();
    if tags.is_empty() { vec![FIRST.into()] } else { tags }
}

/// The pairs of `(key = "K", string = "V")`.
fn entries(text: &str, mut warn: impl FnMut(usize, &str)) -> BTreeMap<String, String> {
    let (mut entries, mut letters, mut line) = (BTreeMap::new(), text.chars().peekable(), 1);
    let mut lines = BTreeMap::new();
    let (mut field, mut key, mut string) = (String::new(), None, None);
    while let Some(letter) = letters.next() {
        match letter {
            '\n' => line += 1,
            '/' if letters.peek() == Some(&'/') => {
                while letters.next_if(|letter| *letter != '\n').is_some() {}
            }
            '"' => {
                let Some(value) = quoted(&mut letters, &mut line) else {
                    warn(line, "the file ends inside a text");
                    break;
                };
                match std::mem::take(&mut field).as_str() {
                    "key" => key = Some(value.trim().to_owned()).filter(|key| !key.is_empty()),
                    "string" => string = Some(value),
                    _ => warn(line, "a text here is neither a key nor a string, so it is ignored"),
                }
            }
            ')' => match (key.take(), string.take()) {
                (Some(key), Some(string)) => {
                    if let Some(first) = lines.insert(key.clone(), line) {
                        warn(
                            line,
                            &format!("line {first} has the key {key:?} too, and this entry replaces it"),
                        );
                    }
                    entries.insert(key, string);
                }
                _ => warn(line, "this entry lacks its key or its string, so it is ignored"),
            },
            '(' | ',' => field.clear(),
            _ => field.extend(letter.is_alphabetic().then_some(letter.to_ascii_lowercase())),
        }
    }
    entries
}

/// The rest of a text whose opening quote has been read.
fn quoted(letters: &mut impl Iterator<Item = char>, line: &mut usize) -> Option<String> {
    let mut text = String::new();
    loop {
        match letters.next()? {
            '"' => return Some(text),
            '\r' => {}
            '\\' => text.push(match letters.next()? {
                'n' => '\n',
                't' => '\t',
                other => other,
            }),
            other => {
                *line += usize::from(other == '\n');
                text.push(other);
            }
        }
    }
}
