//! What is wrong in the string table itself, whether or not a screen shows it.

use quoin_formats::{
    FileError, Project,
    internal::{column_names_for, nearest_text},
};
use quoin_ui::{
    Rule,
    internal::{lacking_plural_forms, mistake_in, placeholders},
};
use rayon::prelude::*;

const FILE: &str = "strings.csv";

/// What Excel, LibreOffice and Google Sheets put in a cell whose text they took for a formula.
const FORMULA_ERRORS: [&str; 10] =
    ["#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!", "Err:5"];

/// A cell that a player must not see as it is.
#[derive(Debug)]
pub(crate) struct Flaw {
    /// The name of the check's rule.
    pub(crate) rule: &'static str,
    pub(crate) key: String,
    pub(crate) locale: String,
    pub(crate) cause: String,
}

impl Flaw {
    pub(crate) fn error(&self) -> FileError {
        FileError::new(FILE, &self.cause).at(format!("key {:?} in {:?}", self.key, self.locale))
    }

    /// Whether a screen's problem says the same.
    pub(crate) fn is_told_by(&self, message: &str) -> bool {
        message.contains(&format!("{:?} in {:?}: {}", self.key, self.locale, self.cause))
    }
}

pub(crate) fn flaws(project: &Project) -> Vec<Flaw> {
    let locales: Vec<_> =
        project.manifest.locales.iter().map(|locale| (locale, lacking_plural_forms(locale))).collect();
    let of_key = |key: &str| {
        let mut flaws = Vec::new();
        let original =
            nearest_text(&project.strings, key, project.manifest.default_locale()).unwrap_or_default();
        for (locale, lacking_forms) in &locales {
            let Some(text) = nearest_text(&project.strings, key, locale) else { continue };
            let damaged = damage(text, original).map(|cause| ("damaged-string", cause.to_owned()));
            let found = damaged
                .or_else(|| Some(("markup", mistake_in(text)?.to_string())))
                .or_else(|| Some(("plural-forms", too_few_forms(&lacking_forms(text))?)))
                .or_else(|| Some(("placeholders", renamed_value(original, text)?)));
            flaws.extend(found.map(|(rule, cause)| Flaw {
                rule,
                key: key.into(),
                locale: locale.to_string(),
                cause,
            }));
        }
        flaws
    };
    project.strings.keys().collect::<Vec<_>>().into_par_iter().flat_map_iter(of_key).collect()
}

/// A name that only one of the two has may be meant: one language needs a gender, and another no number.
fn renamed_value(original: &str, text: &str) -> Option<String> {
    let [first, own] = [original, text].map(placeholders);
    let new = own.difference(&first).next()?;
    let old = first.difference(&own).next()?;
    Some(format!(
        "has {{{new}}} where the first locale has {{{old}}}; the names of values are not translated"
    ))
}

fn too_few_forms(lacking: &[&str]) -> Option<String> {
    (!lacking.is_empty()).then(|| {
        format!("has a plural with only one and other, and the language also needs {}", lacking.join(", "))
    })
}

/// `original` is the default locale's text.
fn damage(text: &str, original: &str) -> Option<&'static str> {
    if is_formula_error(text, original) {
        Some(
            "holds a spreadsheet's error in place of text that it took for a formula; type it after an apostrophe",
        )
    } else if ["<<<<<<< ", ">>>>>>> "].iter().any(|marker| text.contains(marker)) {
        Some("holds the marker of a git conflict")
    } else if text.contains(char::REPLACEMENT_CHARACTER) || has_lost_letters(text, original) {
        Some(
            "has lost letters, as when a spreadsheet saves in another encoding; restore it, and save as CSV UTF-8",
        )
    } else if is_misdecoded(text) {
        Some(
            "is UTF-8 that a spreadsheet opened in another encoding; restore it, and import the file as UTF-8",
        )
    } else {
        None
    }
}

/// Excel also writes its errors in the user's language, as `#WERT!` or `#¿NOMBRE?`.
fn is_formula_error(text: &str, original: &str) -> bool {
    let word = text.strip_prefix('#').and_then(|rest| rest.strip_suffix(['!', '?'])).unwrap_or_default();
    let is_shouted = word.contains(char::is_uppercase)
        && !word.contains(|letter: char| letter.is_lowercase() || letter == ' ');
    FORMULA_ERRORS.iter().any(|error| text.starts_with(error) && text.len() <= error.len() + 2)
        || (is_shouted && (!original.starts_with('#') || (text == original && text.ends_with('?'))))
}

/// A code page turns each letter that it lacks into a question mark. An author's own `???` is in the original too.
fn has_lost_letters(text: &str, original: &str) -> bool {
    let splits = |word: &str| {
        let letters: Vec<_> = word.chars().collect();
        letters.windows(3).any(|run| run[1] == '?' && run[0].is_alphabetic() && run[2].is_lowercase())
    };
    // An address has a question mark before its query.
    let splits_a_word = text.split_whitespace().any(|word| splits(word) && !word.contains(['/', '=']));
    // French, among others, sets the marks that end a question apart from its last word.
    let asked = text.strip_suffix("??").filter(|start| {
        start.ends_with(char::is_whitespace) && start.trim_end().ends_with(char::is_lowercase)
    });
    let text = asked.unwrap_or(text);
    let is_run = |(at, _): (usize, &str)| {
        !text[..at].ends_with(|before: char| before.is_alphabetic() || before == '?')
    };
    let has_run = text.match_indices("??").any(is_run);
    (has_run && !original.contains("??")) || (splits_a_word && !original.contains('?'))
}

/// Whether the text turns into other, valid UTF-8 when it is written in a Western or Cyrillic code page.
fn is_misdecoded(text: &str) -> bool {
    let is_misread_as = |code_page: &'static encoding_rs::Encoding| {
        let (bytes, _, has_unmappable) = code_page.encode(text);
        // `É…` and `ß“` are valid by chance, and give letters that no game is written in.
        let is_likely = |letter: char| !matches!(letter, '\u{220}'..='\u{36f}' | '\u{700}'..='\u{8ff}');
        !has_unmappable && str::from_utf8(&bytes).is_ok_and(|meant| meant.chars().all(is_likely))
    };
    // Two Cyrillic letters, as in `Ні`, are often valid by chance too.
    let has_two_leads = text.matches(['Р', 'С', 'Г']).count() > 1;
    !text.is_ascii()
        && (is_misread_as(encoding_rs::WINDOWS_1252)
            || (has_two_leads && is_misread_as(encoding_rs::WINDOWS_1251))
            || ((text.contains('√') || text.contains("‚Ä")) && is_misread_as(encoding_rs::MACINTOSH)))
}

/// The columns that no listed locale takes its text from.
pub(crate) fn unmatched_columns(project: &Project) -> Vec<&str> {
    let strings = &project.strings;
    let matched: Vec<_> =
        project.manifest.locales.iter().flat_map(|locale| column_names_for(strings, locale)).collect();
    strings.columns().filter(|column| !matched.contains(column)).collect()
}

/// Each locale that has no column while some column has no locale. One error then stands for all its strings.
pub(crate) fn locales_without_column(project: &Project) -> Vec<(&str, FileError)> {
    let spare: Vec<_> = unmatched_columns(project).iter().map(|column| format!("{column:?}")).collect();
    if spare.is_empty() || project.strings.keys().next().is_none() {
        return Vec::new();
    }
    let lacking = project
        .manifest
        .locales
        .iter()
        .filter(|locale| column_names_for(&project.strings, locale).is_empty());
    let error = |locale: &str| {
        let cause = format!(
            "has no column for the locale {locale:?}, and no locale for {}; head its column {locale}",
            spare.join(", ")
        );
        FileError::new(FILE, cause).at("the header")
    };
    lacking.map(|locale| (locale.as_str(), error(locale))).collect()
}

/// Whether a problem is that one string has no text in a locale.
pub(crate) fn is_untranslated(rule: Rule, cause: &str, locale: &str) -> bool {
    rule == Rule::MissingString && cause.contains(&format!(" in {locale:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_told_from_what_authors_write() {
        for text in [
            "????",
            "?? {n} ??",
            "Gr??e ????",
            "Zako?cz",
            "GrÃ¶ÃŸe",
            "Itâ€™s",
            "ÐŸÑƒÑ\u{81}Ðº",
            "РџСѓСЃРє",
            "#NAME?",
            "Err:509",
            "#WERT!",
            "#¿NOMBRE?",
            "Gr√∂√üe",
            "Gr\u{fffd}e",
        ] {
            assert!(damage(text, "Size").is_some(), "{text}");
        }
        for text in [
            "Größe",
            "Was?",
            "Was???",
            "„Spaß“",
            "CAFÉ…",
            "À\u{a0}vous\u{a0}?",
            "Ні",
            "Пуск",
            "NÃO",
            "#1",
            "# COINS!",
            "Wirklich ??",
            "example.com/help?lang=de",
            "l’école",
            "剣",
        ] {
            assert_eq!(damage(text, "Size"), None, "{text}");
        }
        assert_eq!(damage("???", "???"), None);
    }
}
