//! Checks every string, since the game's data can show those that no screen does.

use std::{
    collections::{BTreeMap, BTreeSet},
    convert::Infallible,
};

use quoin_formats::{
    FileError, Project, Text,
    internal::{Translations, nearest_text},
};
use quoin_text::{
    Chain,
    internal::{Face, Shaper, Shaping, Span, chain_faces, face_for},
};
use quoin_ui::{
    Rule, Ui,
    internal::{SpanRecord, font_groups, message_forms, text_records},
};
use serde::{Deserialize, Serialize};

use super::Finding;
use crate::{
    Cache,
    cache::{Inputs, Run},
    faces::ChainName,
    font::list_characters,
    internal::finding_of_file,
    strings,
    views::Engines,
};

fn finding(rule: &'static str, locale: &str, error: FileError) -> Finding {
    Finding { locale: Some(locale.to_owned()), ..finding_of_file(rule, error) }
}

/// Adds what the screens' own findings do not say already. `needed` is the part of `project` that ships.
pub(super) fn add_findings(project: &Project, needed: &Project, cache: &Cache, found: &mut Vec<Finding>) {
    let mut news = Vec::new();
    for flaw in &*cache.flaws(needed) {
        if !found.iter().any(|known| flaw.is_told_by(&known.message)) {
            news.push(finding(flaw.rule, &flaw.locale, flaw.error()));
        }
    }
    for locale in &project.manifest.locales {
        let told: Vec<_> = found.iter().filter(|known| known.rule == "missing-string").collect();
        for key in needed.strings.keys().filter(|key| nearest_text(&needed.strings, key, locale).is_none()) {
            let words = format!("has no text for {key:?} in {locale:?}");
            if !told.iter().any(|known| known.message.contains(&words)) {
                news.push(finding("missing-string", locale, FileError::new("strings.csv", words)));
            }
        }
    }
    found.extend(news);
    found.extend(project.manifest.locales.iter().skip(1).flat_map(|locale| stale(project, needed, locale)));
    for (locale, error) in strings::locales_without_column(project) {
        found.retain(|known| {
            known.rule != "missing-string"
                || !strings::is_untranslated(Rule::MissingString, &known.message, locale)
        });
        found.push(finding("missing-string", locale, error));
    }
}

/// The translations whose source has changed since they were made.
fn stale(project: &Project, needed: &Project, locale: &str) -> Vec<Finding> {
    let errors = match Translations::read(project, locale) {
        Ok(translations) => {
            let stale = |key| {
                let source = translations.stale_source(project, key)?;
                let cause = format!("its translation was made when the source read {source:?}; review it");
                Some(FileError::new("strings.csv", cause).at(format!("key {key:?}")))
            };
            needed.strings.keys().filter_map(stale).collect()
        }
        Err(error) => vec![error],
    };
    errors.into_iter().map(|error| finding("stale-translation", locale, error)).collect()
}

/// The fonts that one screen's texts were seen in.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct FontsInUse {
    chains: Vec<ChainName>,
    /// By key, the indices of its chains.
    by_key: BTreeMap<String, BTreeSet<usize>>,
    /// Those of texts that show what the data holds.
    bound: BTreeSet<usize>,
    /// Each chain's index, by the ids of its faces.
    #[serde(skip)]
    index_of: BTreeMap<Vec<u32>, usize>,
}

impl FontsInUse {
    pub(super) fn note(&mut self, ui: &Ui) {
        for placed in ui.elements() {
            let spans = text_records(ui, placed.id)
                .iter()
                .flat_map(|record| record.paragraph.spans().iter().zip(&record.spans));
            let mut index = |(span, ink): (&Span, &SpanRecord)| {
                *self.index_of.entry(chain_faces(&span.chain).iter().map(Face::id).collect()).or_insert_with(
                    || {
                        self.chains.push(ChainName::of(&ink.group, &span.chain));
                        self.chains.len() - 1
                    },
                )
            };
            let chains: Vec<_> = spans.map(&mut index).collect();
            match &placed.element.text {
                _ if placed.element.bind.contains_key("text") => self.bound.extend(chains),
                Some(Text::Key(key)) => {
                    let message = nearest_text(&ui.project().strings, &key.key, ui.locale());
                    if message.is_some_and(|message| message.contains('{')) {
                        self.bound.extend(&chains);
                    }
                    self.by_key.entry(key.key.clone()).or_default().extend(chains);
                }
                _ => {}
            }
        }
    }
}

/// A key, its text, and the fonts that elements show it in, if any does.
type Doubtful<'a> = (&'a str, &'a str, Option<BTreeSet<&'a ChainName>>);

/// The characters that no font which might show a string has, in any case of its choices.
pub(super) fn missing_glyphs(
    screens: &[&FontsInUse],
    locale: &str,
    (project, engines): (&Project, &Engines<'_>),
    (inputs, run): (&Inputs<'_>, &Run<'_>),
) -> Vec<Finding> {
    let (mut by_key, mut bound) = (BTreeMap::<&str, BTreeSet<_>>::new(), BTreeSet::new());
    for screen in screens {
        bound.extend(screen.bound.iter().map(|index| &screen.chains[*index]));
        for (key, chains) in &screen.by_key {
            by_key.entry(key).or_default().extend(chains.iter().map(|index| &screen.chains[*index]));
        }
    }
    let doubtful = project.strings.keys().filter_map(|key| {
        let (message, chains) = (nearest_text(&project.strings, key, locale)?, by_key.remove(key));
        // A screen has shown all of it, and told what it lacks.
        (chains.is_none() || message.contains("other")).then_some((key, message, chains))
    });
    let doubtful: Vec<_> = doubtful.collect();
    let search = || Ok::<_, Infallible>(engines.with(locale, |ui| lacking(ui, &bound, &doubtful)));
    let Ok(errors) = run.get("unplaced strings", &(inputs.settings(locale), &bound, &doubtful), search);
    errors.into_iter().map(|error| finding("missing-glyph", locale, error)).collect()
}

fn lacking(ui: &Ui, bound: &BTreeSet<&ChainName>, strings: &[Doubtful<'_>]) -> Vec<FileError> {
    let mut opened = BTreeMap::new();
    let mut open = |names: &BTreeSet<&ChainName>| -> Vec<Chain> {
        names
            .iter()
            .filter_map(|name| opened.entry((*name).clone()).or_insert_with(|| name.open(ui)).clone())
            .collect()
    };
    let of_groups = font_groups(ui).values().filter_map(|group| group.clone().chain(None, None, []).ok());
    let for_data = if bound.is_empty() { of_groups.collect() } else { open(bound) };
    let mut shaper = Shaper::default();
    let mut found = Vec::new();
    for (key, message, own) in strings {
        let own = own.as_ref().map(&mut open);
        let text = message_forms(ui, message, "", true).join(" ");
        let lacking = own.as_ref().unwrap_or(&for_data).iter().map(|chain| {
            let has_all = text.chars().all(|character| face_for(chain, character).is_some());
            if has_all {
                BTreeSet::new()
            } else {
                shaper.shape(&text, chain, &Shaping::default()).missing().collect()
            }
        });
        let missing: Vec<_> = lacking.reduce(|some, others| &some & &others).into_iter().flatten().collect();
        if !missing.is_empty() {
            let cause = format!("no font that may show it has {}; add a fallback", list_characters(&missing));
            found.push(FileError::new("strings.csv", cause).at(format!("key {key:?}")));
        }
    }
    found
}
