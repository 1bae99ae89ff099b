//! Sets of characters, from presets, ranges and text.

use std::{collections::BTreeSet, ops::RangeInclusive};

use quoin_formats::{Project, Text, internal::nearest_name};
use quoin_text::{
    Chain,
    internal::{chain_faces, chain_overrides},
};
use unicode_script::{Script, UnicodeScript};

const PRESETS: &[(&str, &[RangeInclusive<char>])] = &[
    ("ascii", &[' '..='~']),
    ("digits", &[' '..=' ', '%'..='%', '+'..=':']),
    ("latin1", &[' '..='~', '\u{a0}'..='ÿ']),
    ("latin-ext", &[' '..='~', '\u{a0}'..='ſ', 'Ș'..='ț']),
    ("vietnamese", &[' '..='~', 'À'..='ă', 'Đ'..='đ', 'Ĩ'..='ĩ', 'Ũ'..='ũ', 'Ơ'..='ơ', 'Ư'..='ư', 'Ạ'..='ỹ']),
    (
        "punctuation",
        &['–'..='—', '‘'..='‚', '“'..='„', '•'..='•', '…'..='…', '‹'..='›', '€'..='€', '™'..='™'],
    ),
    ("greek", &['Ά'..='ώ']),
    ("cyrillic", &['Ѐ'..='џ', 'Ґ'..='ґ']),
    ("hebrew", &['א'..='ת']),
    ("arabic", &['\u{600}'..='\u{6ff}']),
    ("devanagari", &['\u{900}'..='\u{97f}']),
    ("thai", &['\u{e01}'..='\u{e5b}']),
    ("kana", &['\u{3000}'..='\u{3015}', 'ぁ'..='ゖ', '゛'..='ゞ', 'ァ'..='ヾ', '！'..='～']),
    ("hangul", &['가'..='힣']),
    ("cjk", &['\u{4e00}'..='\u{9fff}']),
];

/// The characters to bake.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Characters {
    listed: BTreeSet<char>,
    /// Whether to take every character that the fonts have, too.
    takes_all: bool,
}

impl Characters {
    /// The names that [`Self::parse`] knows.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|(name, _)| *name).chain(["all"])
    }

    /// Reads presets, code points such as `U+20AC` and ranges such as `U+41-U+5A`, between commas.
    pub fn parse(spec: &str) -> Result<Self, String> {
        let mut set = Self::default();
        for item in spec.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            if item.eq_ignore_ascii_case("all") {
                set.takes_all = true;
            } else if let Some((_, ranges)) =
                PRESETS.iter().find(|(name, _)| quoin_text::internal::same_name(name, item))
            {
                let assigned = ranges
                    .iter()
                    .cloned()
                    .flatten()
                    .filter(|character| character.script() != Script::Unknown);
                set.listed.extend(assigned);
            } else {
                set.listed.extend(
                    range(item)?.filter_map(char::from_u32).filter(|character| !character.is_control()),
                );
            }
        }
        Ok(set)
    }

    /// Adds another set.
    pub fn add(&mut self, other: &Self) {
        self.listed.extend(&other.listed);
        self.takes_all |= other.takes_all;
    }

    /// Adds what a text needs.
    pub fn add_text(&mut self, text: &str) {
        self.listed.extend(text.chars().filter(|character| !quoin_text::internal::is_invisible(*character)));
    }

    /// Adds what a project's screens and components say, and all its strings in all its locales.
    pub fn add_project(&mut self, project: &Project) {
        for element in project.elements() {
            if let Some(Text::Literal(text)) = &element.text {
                self.add_text(text);
            }
        }
        for (key, locale) in project
            .strings
            .keys()
            .flat_map(|key| project.manifest.locales.iter().map(move |locale| (key, locale)))
        {
            self.add_text(project.strings.get(key, locale).unwrap_or_default());
        }
    }

    /// Whether a character is asked for.
    pub fn contains(&self, character: char) -> bool {
        self.takes_all || self.listed.contains(&character)
    }

    /// Whether nothing has been asked for.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && !self.takes_all
    }
}

/// The characters, in order, with those of a chain's icons.
pub fn resolve_characters(characters: &Characters, chain: &Chain) -> Vec<char> {
    let faces =
        chain_faces(chain).iter().filter(|_| characters.takes_all).chain(chain_overrides(chain).icons());
    let own = faces.flat_map(|face| face.characters()).filter(|character| !character.is_control());
    let mut characters: Vec<_> = characters.listed.iter().chain(own).copied().collect();
    characters.sort();
    characters.dedup();
    characters
}

/// One character, written as itself or as `U+XXXX`.
pub fn parse_character(text: &str) -> Option<char> {
    text.parse()
        .ok()
        .or_else(|| char::from_u32(range(text).ok().filter(|range| range.start() == range.end())?.next()?))
}

fn range(item: &str) -> Result<RangeInclusive<u32>, String> {
    let digits = |text: &str| {
        ["U+", "u+", "0x", "0X"].iter().find_map(|start| text.strip_prefix(start)).map(str::to_owned)
    };
    let (first, last) = item.split_once(['-', '–']).or(item.split_once("..")).unwrap_or((item, item));
    let Some(first) = digits(first.trim()) else {
        let hint = nearest_name(item, Characters::presets())
            .map(|name| format!("did you mean {name}? "))
            .unwrap_or_default();
        let presets = Characters::presets().collect::<Vec<_>>().join(", ");
        return Err(format!(
            "{item:?} is no preset or range; {hint}write U+20AC, U+41-U+5A, or one of {presets}. Characters themselves go in the text"
        ));
    };
    let code = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|code| *code <= char::MAX.into());
    match code(&first).zip(code(&digits(last.trim()).unwrap_or(last.trim().into()))) {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some(_) => Err(format!("{item:?} ends before it starts")),
        None => Err(format!("{item:?} is not in hexadecimal from U+0 to U+10FFFF")),
    }
}

/// Sorted characters for a message, with runs as ranges.
pub(crate) fn list(characters: &[char]) -> String {
    const MOST_RUNS: usize = 64;
    let runs = || characters.chunk_by(|a, b| u32::from(*a) + 1 == u32::from(*b));
    let named = runs().take(MOST_RUNS).map(|run| match run {
        [first, _, _, .., last] => format!("U+{:04X}-U+{:04X}", u32::from(*first), u32::from(*last)),
        few => {
            few.iter().map(|one| format!("{one} (U+{:04X})", u32::from(*one))).collect::<Vec<_>>().join(", ")
        }
    });
    let more: usize = runs().skip(MOST_RUNS).map(<[char]>::len).sum();
    named.chain((more > 0).then(|| format!("and {more} more"))).collect::<Vec<_>>().join(", ")
}

/// The first script among the characters whose letters change with their neighbours.
pub(super) fn needs_shaping(characters: &[char]) -> Option<&'static str> {
    use Script::*;
    if characters
        .iter()
        .any(|character| matches!(character, '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f3fb}'..='\u{1f3ff}'))
    {
        return Some("An emoji of several characters, such as a flag,");
    }
    let scripts = characters
        .iter()
        .filter(|character| ('\u{600}'..'\u{1900}').contains(*character))
        .map(UnicodeScript::script);
    let shaped = [
        Arabic, Syriac, Nko, Mongolian, Devanagari, Bengali, Gurmukhi, Gujarati, Oriya, Tamil, Telugu,
        Kannada, Malayalam, Sinhala, Tibetan, Myanmar, Khmer,
    ];
    scripts.into_iter().find(|script| shaped.contains(script)).map(Script::full_name)
}
