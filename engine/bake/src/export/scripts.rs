//! The scripts that a font can be cut down to.

use quoin_formats::internal::{NoSuch, no_such};
use unicode_script::{Script, UnicodeScript};

/// ISO 15924's names for the scripts that one language writes together.
const MIXTURES: [(&str, &[Script]); 3] = [
    ("Japanese", &[Script::Han, Script::Hiragana, Script::Katakana]),
    ("Korean", &[Script::Hangul, Script::Han]),
    ("Chinese", &[Script::Han, Script::Bopomofo]),
];

/// The names that are offered first. Any other of Unicode's is taken too.
pub fn script_names() -> [&'static str; 14] {
    [
        "Latin",
        "Cyrillic",
        "Greek",
        "Arabic",
        "Hebrew",
        "Thai",
        "Devanagari",
        "Japanese",
        "Chinese",
        "Korean",
        "Han",
        "Hangul",
        "Hiragana",
        "Katakana",
    ]
}

/// Takes Unicode's name or its four letters, in any letter case.
pub(super) fn parse(name: &str) -> Result<Vec<Script>, NoSuch> {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters
            .next()
            .map(|first| first.to_ascii_uppercase())
            .into_iter()
            .chain(letters.map(|letter| letter.to_ascii_lowercase()))
            .collect()
    };
    let spelled = name.split(['_', ' ']).map(capitalised).collect::<Vec<String>>().join("_");
    let mixture = MIXTURES.iter().find(|(known, _)| *known == spelled).map(|(_, scripts)| scripts.to_vec());
    let single = || {
        Script::from_full_name(&spelled)
            .or_else(|| Script::from_short_name(&spelled))
            .map(|script| vec![script])
    };
    mixture.or_else(single).ok_or_else(|| no_such("script of writing", name, script_names()))
}

/// Whether a character is written with one of some scripts. Digits, punctuation, symbols and marks are with all.
pub(super) fn is_in(character: char, scripts: &[Script]) -> bool {
    matches!(character.script(), Script::Common | Script::Inherited | Script::Unknown)
        || scripts.iter().any(|script| character.script_extension().contains_script(*script))
}
