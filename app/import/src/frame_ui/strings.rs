//! Reads `Locales/Locale_enUS/Localization.txt` and its siblings into the table of strings.

use std::collections::BTreeMap;

use quoin_formats::FileError;

use super::{markup, output::Output};

const FIRST: &str = "en-US";

/// Returns the locales, the default first.
pub fn read(output: &mut Output) -> Vec<String> {
    let mut tables = Vec::new();
    for folder in output.files.inside("Locales") {
        let code = folder.trim_end_matches('/').to_lowercase();
        let code = code
            .strip_prefix("locale_")
            .filter(|code| code.len() == 4 && code.bytes().all(|letter| letter.is_ascii_alphabetic()));
        let Some((code, file)) = code.zip(output.files.find("Locales", &format!("{folder}Localization.txt")))
        else {
            continue;
        };
        match output.files.text(&file) {
            Ok(text) => {
                let table = entries(&text, |line, cause| {
                    output.project.warn(FileError::new(&file, cause).at(format!("line {line}")))
                });
                tables.push((format!("{}-{}", &code[..2], code[2..].to_uppercase()), file, table));
            }
            Err(error) => output.project.skip(error),
        }
    }
    tables.sort_by_key(|(locale, ..)| (locale != FIRST, locale.clone()));
    tables.dedup_by(|a, b| a.0 == b.0);
    let all: BTreeMap<_, _> = tables.iter().rev().flat_map(|(.., table)| table).collect();
    for (locale, file, table) in &tables {
        let own = |key: &str| table.get(key).filter(|text| !text.is_empty());
        for (key, other) in &all {
            let text = own(key).unwrap_or(other);
            output.wordings.entry((*key).clone()).or_insert_with(|| text.clone());
            output.assets.characters.extend(text.chars());
            let text = markup::rich(text).replace('{', "\\{").replace('}', "\\}");
            // An empty cell would be a missing string.
            output.project.strings.set(key, locale, if text.is_empty() { " " } else { &text });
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
    if tables.is_empty() {
        vec![FIRST.into()]
    } else {
        tables.into_iter().map(|(locale, ..)| locale).collect()
    }
}

/// The pairs of `(key = "K", string = "V")`.
fn entries(text: &str, mut warn: impl FnMut(usize, &str)) -> BTreeMap<String, String> {
    let (mut entries, mut letters, mut line) = (BTreeMap::new(), text.chars().peekable(), 1);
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
                    if entries.insert(key, string).is_some() {
                        warn(line, "an earlier entry has this key, and is replaced");
                    }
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
