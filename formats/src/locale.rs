//! Language tags: which stands in for which, and what they are called. The facts are CLDR's.

use std::collections::BTreeSet;

use icu_locale::{
    LanguageIdentifier, Locale, LocaleCanonicalizer, LocaleDirectionality, LocaleExpander, LocaleFallbacker,
    names::{LanguageDisplay, LanguageIdentifierDisplayName, LanguageIdentifierDisplayNameOptions},
    subtags::{Script, script},
};

/// Reads a tag, also as a system spells it: `de_DE.UTF-8`, `sr_RS@latin`, `iw`.
pub fn parse(tag: &str) -> Option<Locale> {
    let (tag, modifier) = tag.split_once('@').unwrap_or((tag, ""));
    let tag = tag.split('.').next().unwrap_or(tag);
    let mut locale = Locale::try_from_str(&tag.trim().replace('_', "-")).ok()?;
    match modifier {
        "latin" => locale.id.script = Some(script!("Latn")),
        "cyrillic" => locale.id.script = Some(script!("Cyrl")),
        _ => {}
    }
    LocaleCanonicalizer::new_common().canonicalize(&mut locale);
    Some(locale)
}

/// Whether two tags differ only in letter case, and in `_` for `-`.
pub fn same_spelling(a: &str, b: &str) -> bool {
    let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
    a.bytes().map(fold).eq(b.bytes().map(fold))
}

fn maximized(mut id: LanguageIdentifier) -> LanguageIdentifier {
    LocaleExpander::new_extended().maximize(&mut id);
    id
}

fn script_of(id: &LanguageIdentifier) -> Option<Script> {
    maximized(id.clone()).script
}

/// Whether a locale's script reads right to left.
pub fn reads_right_to_left(tag: &str) -> bool {
    let id = parse(tag).map(|locale| locale.id);
    id.is_some_and(|id| LocaleDirectionality::new_extended().is_right_to_left(&id))
}

/// The tag in its standard form, and then those whose text serves it, nearest first: `zh-TW` gives `zh-Hant-TW`
/// and `zh-Hant`. They are all in one script.
pub fn fallbacks(tag: &str) -> Vec<String> {
    let Some(locale) = parse(tag) else {
        // A project may make up a tag of its own, such as `pirate-old`.
        let shorter = std::iter::successors(Some(tag), |tag| Some(tag.rsplit_once(['-', '_'])?.0));
        return shorter.map(|tag| tag.replace('_', "-").to_ascii_lowercase()).collect();
    };
    let script = script_of(&locale.id);
    let mut tags = Vec::from_iter((!locale.extensions.is_empty()).then(|| locale.to_string()));
    let mut steps = LocaleFallbacker::new().for_config(Default::default()).fallback_for((&locale.id).into());
    while !steps.get().is_unknown() {
        let id = steps.get().into_locale().id;
        if script_of(&id) == script {
            tags.push(id.to_string());
        }
        steps.step();
    }
    tags
}

/// One spelling for all the tags that mean the same, such as `zh-Hans` and `zh`.
pub fn standard_form(tag: &str) -> String {
    fallbacks(tag).into_iter().next().unwrap_or_else(|| tag.to_owned())
}

/// The offered tag that is `wanted`, or else its nearest fallback.
pub fn nearest_fallback<'a>(wanted: &str, offered: &[&'a str]) -> Option<&'a str> {
    offered.iter().copied().find(|tag| same_spelling(tag, wanted)).or_else(|| {
        let forms: Vec<_> = offered.iter().map(|tag| standard_form(tag)).collect();
        let index = fallbacks(wanted).iter().find_map(|tag| forms.iter().position(|form| form == tag))?;
        Some(offered[index])
    })
}

/// The offered tag that suits a player who asks for `wanted`: as [`nearest_fallback`], or else the one in the same
/// language and script that shares the most fallbacks with it.
pub fn best_match<'a>(wanted: &str, offered: &[&'a str]) -> Option<&'a str> {
    nearest_fallback(wanted, offered).or_else(|| {
        let own = fallbacks(wanted);
        let likely = parse(wanted).map(|locale| maximized(locale.id));
        let closeness = |tag: &str| {
            let shared = fallbacks(tag).iter().filter(|tag| own.contains(tag)).count();
            (shared, parse(tag).map(|locale| maximized(locale.id)) == likely)
        };
        // The last of equals wins, and the first listed should.
        let scored = offered.iter().rev().map(|tag| (closeness(tag), *tag));
        scored
            .filter(|((shared, _), _)| *shared > 0)
            .max_by_key(|(closeness, _)| *closeness)
            .map(|(_, tag)| tag)
    })
}

fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|letter: char| letter.is_whitespace() || "(),-_[]（）".contains(letter));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether `name` is what English or the language itself calls a tag: `German`, `Deutsch`, `Chinese (Simplified)`.
pub(crate) fn is_name_of(name: &str, tag: &str) -> bool {
    // The names take a megabyte, and a bundle's columns have tags.
    if !cfg!(feature = "projects") {
        return false;
    }
    let Some(locale) = parse(tag) else { return false };
    let name = words(name);
    let with_script = LanguageIdentifier { script: script_of(&locale.id), ..locale.id.clone() };
    let language = LanguageIdentifier::from(locale.id.language);
    [icu_locale::locale!("en"), locale.clone()].iter().any(|speaker| {
        let called = |id: &LanguageIdentifier, style| {
            let mut options = LanguageIdentifierDisplayNameOptions::default();
            options.language_display = Some(style);
            let name =
                LanguageIdentifierDisplayName::try_new_light(speaker.into(), id.clone(), options).ok()?;
            Some(words(&name.as_borrowed().to_string()))
        };
        let styles = [LanguageDisplay::Dialect, LanguageDisplay::Standard];
        let full =
            [&locale.id, &with_script].into_iter().flat_map(|id| styles.map(|style| called(id, style)));
        // As in `English (US)`.
        let coded =
            called(&language, LanguageDisplay::Standard).zip(locale.id.region).map(|(mut words, region)| {
                words.insert(region.as_str().to_lowercase());
                words
            });
        full.chain([coded]).flatten().any(|known| known == name)
    })
}

/// The tag with the region in which its language is most spoken, unless it has a region.
pub(crate) fn with_likely_region(tag: &str) -> Option<String> {
    let mut id = parse(tag)?.id;
    id.region = maximized(id.clone()).region;
    Some(id.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_players_tag_finds_its_language_and_never_another_script() {
        let offered =
            ["en", "de", "zh", "zh-TW", "pt-BR", "pt-PT", "sr", "he", "es-419", "es", "fr-CA", "fr-FR"];
        for (wanted, expected) in [
            ("de-DE", Some("de")),
            ("de_AT.UTF-8", Some("de")),
            ("zh-Hans-CN", Some("zh")),
            ("zh-HK", Some("zh-TW")),
            ("zh-Hant", Some("zh-TW")),
            ("pt", Some("pt-BR")),
            ("pt-AO", Some("pt-PT")),
            ("es-MX", Some("es-419")),
            ("fr", Some("fr-FR")),
            ("iw-IL", Some("he")),
            ("sr-Cyrl-RS", Some("sr")),
            ("sr-Latn", None),
            ("sr_RS@latin", None),
            ("ja", None),
        ] {
            assert_eq!(best_match(wanted, &offered), expected, "{wanted}");
        }
    }

    #[test]
    fn direction_follows_the_script_whatever_else_a_tag_holds() {
        for tag in ["ar", "ar-u-nu-latn", "he-x-test", "pa-PK", "az-Arab", "ckb", "ar-XB", "iw"] {
            assert!(reads_right_to_left(tag), "{tag}");
        }
        for tag in ["en", "en-u-nu-arab", "ar-Latn", "pa", "sd-Deva", "pirate"] {
            assert!(!reads_right_to_left(tag), "{tag}");
        }
    }
}
