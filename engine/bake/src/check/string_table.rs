//! Checks every string, since the game's data can show those that no screen does.

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{FileError, Project, Text, internal::nearest_text};
use quoin_text::{
    Chain,
    internal::{Face, Shaper, Shaping, chain_faces, face_for},
};
use quoin_ui::{
    Rule, Ui,
    internal::{font_groups, message_forms, text_records},
};

use super::Finding;
use crate::{font::list_characters, internal::finding_of_file, strings};

fn finding(rule: &'static str, locale: &str, error: FileError) -> Finding {
    Finding { locale: Some(locale.to_owned()), ..finding_of_file(rule, error) }
}

/// Adds what the screens' own findings do not say already. `needed` is the part of `project` that ships.
pub(super) fn add_findings(project: &Project, needed: &Project, found: &mut Vec<Finding>) {
    let mut news = Vec::new();
    for flaw in strings::flaws(needed) {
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
    for (locale, error) in strings::locales_without_column(project) {
        found.retain(|known| {
            known.rule != "missing-string"
                || !strings::is_untranslated(Rule::MissingString, &known.message, locale)
        });
        found.push(finding("missing-string", locale, error));
    }
}

/// Each distinct chain of fonts, by the ids of its faces.
type Chains = BTreeMap<Vec<u32>, Chain>;

/// The fonts that one locale's texts were seen in.
#[derive(Default)]
pub(super) struct FontsInUse {
    by_key: BTreeMap<String, Chains>,
    /// Those of texts that show what the data holds.
    bound: Chains,
}

impl FontsInUse {
    pub(super) fn note(&mut self, ui: &Ui) {
        for placed in ui.elements() {
            let spans = text_records(ui, placed.id).iter().flat_map(|record| record.paragraph.spans());
            let chains = spans
                .map(|span| (chain_faces(&span.chain).iter().map(Face::id).collect(), span.chain.clone()));
            match &placed.element.text {
                _ if placed.element.bind.contains_key("text") => self.bound.extend(chains),
                Some(Text::Key(key)) => {
                    let message = nearest_text(&ui.project().strings, &key.key, ui.locale());
                    if message.is_some_and(|message| message.contains('{')) {
                        self.bound.extend(chains.clone());
                    }
                    self.by_key.entry(key.key.clone()).or_default().extend(chains);
                }
                _ => {}
            }
        }
    }

    /// The characters that no font which might show a string has, in any case of its choices.
    pub(super) fn missing_glyphs(&self, ui: &Ui) -> Vec<Finding> {
        let project = ui.project();
        let of_groups = font_groups(ui).values().filter_map(|group| group.clone().chain(None, None, []).ok());
        let for_data: Vec<_> =
            if self.bound.is_empty() { of_groups.collect() } else { self.bound.values().cloned().collect() };
        let mut shaper = Shaper::default();
        let mut found = Vec::new();
        for key in project.strings.keys() {
            let Some(message) = nearest_text(&project.strings, key, ui.locale()) else { continue };
            let chains: Vec<_> = match self.by_key.get(key) {
                // A screen has shown all of it, and told what it lacks.
                Some(_) if !message.contains("other") => continue,
                Some(own) => own.values().collect(),
                None => for_data.iter().collect(),
            };
            let text = message_forms(ui, message, "", true).join(" ");
            let lacking = chains.into_iter().map(|chain| {
                let has_all = text.chars().all(|character| face_for(chain, character).is_some());
                if has_all {
                    BTreeSet::new()
                } else {
                    shaper.shape(&text, chain, &Shaping::default()).missing().collect()
                }
            });
            let missing: Vec<_> =
                lacking.reduce(|some, others| &some & &others).into_iter().flatten().collect();
            if !missing.is_empty() {
                let cause =
                    format!("no font that may show it has {}; add a fallback", list_characters(&missing));
                let error = FileError::new("strings.csv", cause).at(format!("key {key:?}"));
                found.push(finding("missing-glyph", ui.locale(), error));
            }
        }
        found
    }
}
