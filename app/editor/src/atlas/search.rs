//! Finds entries by character or by name.

use std::collections::HashMap;

use quoin_common::atlas_pages::{Page, Subject};
use quoin_text::internal::{Face, Lines, Setting, Shaper, Shaping, new_chain};

use super::Place;
use crate::widgets::matches;

/// One character, as itself or as `U+20AC`, finds its glyphs. Anything else is words of a font's name, a size,
/// a kind or a file's name.
pub fn find(pages: &[Page], query: &str) -> Vec<Place> {
    let query = query.trim();
    let coded = || char::from_u32(u32::from_str_radix(query.to_lowercase().strip_prefix("u+")?, 16).ok()?);
    let (character, mut forms) = (query.parse::<char>().ok().or_else(coded), HashMap::new());
    let mut is_match = |subject: &Subject| match (subject, character) {
        (Subject::Glyph(face, glyph), Some(character)) => {
            forms.entry(face.id()).or_insert_with(|| forms_of(face, character)).contains(&glyph.id)
        }
        (Subject::Glyph(face, _), None) => {
            matches(query, &format!("{face:?} {}px {}", subject.size().unwrap_or(0.0), subject.kind()))
        }
        (Subject::Picture(..), Some(_)) => false,
        (Subject::Picture(kind, name), None) => matches(query, &format!("{kind} {name}")),
    };
    let all = pages
        .iter()
        .enumerate()
        .flat_map(|(page, found)| (0..found.entries.len()).map(move |entry| (page, entry)));
    all.filter(|(page, entry)| is_match(&pages[*page].entries[*entry].subject)).collect()
}

/// The glyphs that a character becomes alone, and joined on either side.
fn forms_of(face: &Face, character: char) -> Vec<u16> {
    let Some(plain) = face.glyph(character) else { return Vec::new() };
    let (text, mut shaper, mut lines) = (
        "_ _\u{200d} \u{200d}_\u{200d} \u{200d}_".replace('_', &character.to_string()),
        Shaper::default(),
        Lines::default(),
    );
    let paragraph = shaper.shape(&text, &new_chain(face.clone(), []), &Shaping::default());
    shaper.break_lines(&paragraph, &Setting::new(1.0), &mut lines);
    lines.glyphs.iter().map(|glyph| glyph.id).filter(|id| *id != 0).chain([plain]).collect()
}

#[cfg(test)]
mod tests {
    use quoin_import::Template;

    use super::*;

    #[test]
    fn a_letter_is_found_in_its_joined_forms_and_a_picture_by_its_name() {
        let mut engine = quoin_ui::Ui::from_project(Template::Showcase.project());
        engine.open("main_menu").and_then(|()| engine.set_locale("ar")).unwrap();
        engine.update([1280, 720]);
        let pages = Page::all_in_pool(&engine);
        let subjects = |query| {
            find(&pages, query)
                .into_iter()
                .map(|(page, entry)| &pages[page].entries[entry].subject)
                .collect::<Vec<_>>()
        };
        let is_joined = |subject: &&Subject| matches!(subject, Subject::Glyph(face, glyph) if face.glyph('ل') != Some(glyph.id));
        assert!(subjects("ل").iter().any(is_joined));
        assert_eq!(find(&pages, "u+0644"), find(&pages, "ل"));
        assert_eq!(
            subjects("BACKDROP")
                .iter()
                .map(|subject| subject.name())
                .collect::<std::collections::BTreeSet<_>>(),
            ["backdrop.png".to_owned()].into()
        );
        assert!(subjects("naskh bold").len() > 3 && subjects("naskh italic").is_empty());
    }
}
