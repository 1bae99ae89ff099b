//! The glyphs that a game may come to draw, and that no screen shows with its sample data.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use quoin_formats::{FileError, Project, internal::nearest_text};
use quoin_text::internal::{Face, Shaper, chain_faces, face_for};
use quoin_ui::{
    Placed, Problem, Role, Rule, Ui,
    internal::{EffectLayer, message_forms, new_problem, numerals, text_records, widget_info},
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Cause, Declared, Needs, Reason,
    needs::Glyphs,
    pen::{Pen, PenRecord, add_pen},
};
use crate::{Characters, faces::ChainName, internal::resolve_characters};

/// Follows up the texts of one screen.
#[derive(Default)]
pub(super) struct Unseen {
    shaper: Shaper,
    pub pens: Vec<PenRecord>,
    /// Each pen's index, by the ids of its faces and the rest of it.
    pen_of: FxHashMap<(Vec<u32>, quoin_text::internal::Shaping, Vec<EffectLayer>, String), usize>,
    /// The keys that elements show.
    pub placed: BTreeSet<String>,
    /// Each text with the pen that it has been followed up for, and whether it gives way.
    followed: FxHashSet<(String, usize, bool)>,
}

fn is_shaping_only(project: &Project, group: &str) -> bool {
    project.manifest.fonts.get(group).is_some_and(|group| group.bundle.shaping_only)
}

fn missing_glyphs(missing: &BTreeSet<char>, key: &str, locale: &str) -> Option<Problem> {
    let list = crate::font::list_characters(&missing.iter().copied().collect::<Vec<_>>());
    let cause = format!("no font of its group has {list}, which it needs in {locale:?}; add a fallback");
    (!missing.is_empty()).then(|| {
        new_problem(Rule::MissingGlyph, None, FileError::new("strings.csv", cause).at(format!("key {key:?}")))
    })
}

impl Unseen {
    /// Adds what an element's text may turn into.
    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        placed: Placed<'_>,
        drawn: &Arc<Reason>,
        is_baked: &dyn Fn(&str) -> bool,
        (glyphs, needs): (&mut Glyphs, &mut Needs),
    ) {
        let (element, key, project) = (placed.element, drawn.key.as_deref(), ui.project());
        let source = element.bind.get("text");
        let string = key.and_then(|key| nearest_text(&project.strings, key, ui.locale()));
        let message = source.map(String::as_str).or(string).filter(|message| message.contains('{'));
        let is_dynamic = message.is_some()
            || source.is_some()
            || ui.role_of(placed.id) == Role::Field
            || widget_info(ui, element).has_dynamic_text;
        let numerals = is_dynamic.then(|| numerals(ui, message.unwrap_or_default()));
        let forms_with = |value: &str| {
            message.map(|message| message_forms(ui, message, value, element.rich)).unwrap_or_default()
        };
        let forms = forms_with("");
        // Digits take the face of the words beside them.
        let numbered = numerals.as_deref().map(forms_with).unwrap_or_default();
        self.placed.extend(drawn.key.clone());
        for record in text_records(ui, placed.id) {
            let (paragraph, mut start) = (&record.paragraph, 0);
            for (span, ink) in paragraph.spans().iter().zip(&record.spans) {
                let own = &paragraph.text()[std::mem::replace(&mut start, span.end)..span.end];
                if !is_baked(&ink.group) || span.object.is_some() {
                    continue;
                }
                let pen = Pen {
                    chain: &span.chain,
                    shaping: paragraph.shaping(),
                    layers: &ink.layers,
                    reason: drawn,
                };
                let index = self.note_pen(&pen, &ink.group, drawn, is_dynamic);
                let cuts = is_shaping_only(project, &ink.group);
                let variants =
                    forms.iter().chain(&numbered).chain(&numerals).map(|form| (form.as_str(), true));
                for (text, is_variant) in variants.chain(cuts.then_some((own, false))) {
                    if !self.followed.insert((text.to_owned(), index, record.gives_way)) {
                        continue;
                    }
                    if is_variant {
                        let missing =
                            pen.write(&mut self.shaper, text, &pen.because(Cause::Variant, key), glyphs);
                        let key = key.filter(|_| forms.iter().any(|form| form == text));
                        needs.problems.extend(key.and_then(|key| missing_glyphs(&missing, key, ui.locale())));
                    }
                    if cuts {
                        let reason = pen.because(Cause::Cut, key);
                        pen.write_cuts(&mut self.shaper, text, record.gives_way, &reason, glyphs);
                    }
                }
            }
        }
    }

    fn note_pen(&mut self, pen: &Pen<'_>, group: &str, reason: &Arc<Reason>, is_dynamic: bool) -> usize {
        let faces = chain_faces(pen.chain).iter().map(Face::id).collect();
        let index = *self
            .pen_of
            .entry((faces, pen.shaping.clone(), pen.layers.to_vec(), group.to_owned()))
            .or_insert_with(|| {
                let (shaping, layers, reason) = (pen.shaping.clone(), pen.layers.to_vec(), reason.clone());
                add_pen(
                    &mut self.pens,
                    PenRecord { fonts: ChainName::of(group, pen.chain), shaping, layers, reason, is_dynamic },
                )
            });
        self.pens[index].is_dynamic |= is_dynamic;
        index
    }
}

/// A key that no element shows, with its text in some locale.
pub(super) type Unplaced<'a> = (&'a str, Option<&'a str>);

/// What the strings that no element names need in a UI's locale, and the declared characters. `records` are the pens of
/// all the screens.
pub(super) fn the_rest(
    ui: &Ui,
    records: &[PenRecord],
    unplaced: &[Unplaced<'_>],
    declared: &Declared,
) -> Needs {
    let (mut needs, mut glyphs, mut shaper) = (Needs::default(), Glyphs::default(), Shaper::default());
    let chains: Vec<_> = records.iter().filter_map(|record| Some((record, record.fonts.open(ui)?))).collect();
    let pens: Vec<_> = chains
        .iter()
        .map(|(record, chain)| {
            (*record, Pen { chain, shaping: &record.shaping, layers: &record.layers, reason: &record.reason })
        })
        .collect();
    let mut dynamic: Vec<_> = pens.iter().filter(|(record, _)| record.is_dynamic).collect();
    let has_dynamic = !dynamic.is_empty();
    if !has_dynamic {
        dynamic.extend(pens.first());
    }
    for &(key, message) in unplaced {
        let Some(message) = message else {
            let cause = format!("has no text in {:?}, and no element shows it", ui.locale());
            let detail = FileError::new("strings.csv", cause).at(format!("key {key:?}"));
            needs.warnings.insert(new_problem(Rule::MissingString, None, detail));
            continue;
        };
        for form in message_forms(ui, message, "", false) {
            let lacks = dynamic.iter().map(|(record, pen)| {
                match is_shaping_only(ui.project(), &record.fonts.group) {
                    true => {
                        pen.write(&mut shaper, &form, &pen.because(Cause::Unplaced, Some(key)), &mut glyphs)
                    }
                    false if form.chars().all(|character| face_for(pen.chain, character).is_some()) => {
                        BTreeSet::new()
                    }
                    false => pen.shape(&mut shaper, &form).1,
                }
            });
            let missing = lacks.reduce(|some, others| &some & &others).unwrap_or_default();
            // With no text that the game supplies, nothing can show it.
            let list = if has_dynamic { &mut needs.problems } else { &mut needs.warnings };
            list.extend(missing_glyphs(&missing, key, ui.locale()));
        }
    }
    // The game may put any text in any element, and then the nearest baked look of its face is drawn.
    let mut served: HashSet<_> =
        records.iter().filter(|record| record.is_dynamic).map(|record| &record.fonts.faces).collect();
    for (record, pen) in
        pens.iter().filter(|(record, _)| record.is_dynamic || served.insert(&record.fonts.faces))
    {
        if let Some(characters) =
            declared.get(&record.fonts.group).filter(|characters| !characters.is_empty())
        {
            declare(pen, characters, &mut shaper, &mut glyphs);
        }
    }
    glyphs.put_into(&mut needs);
    needs
}

fn declare(pen: &Pen<'_>, characters: &Characters, shaper: &mut Shaper, needs: &mut Glyphs) {
    let (mut by_face, reason) = (BTreeMap::<_, Vec<_>>::new(), pen.because(Cause::Declared, None));
    for character in resolve_characters(characters, pen.chain).into_iter().chain(['…']) {
        // A space, a digit or a stop stays with its neighbour's face, whichever that is.
        let own = pen.shape(shaper, character.encode_utf8(&mut [0; 4])).0;
        let may_draw =
            |(_, index): &(_, u16)| !character.is_alphabetic() || own.iter().any(|(face, _)| face == index);
        let faces = chain_faces(pen.chain).iter().zip(0..).filter(may_draw);
        let nominal = faces.filter_map(|(face, index)| Some((index, face.glyph(character)?)));
        own.iter()
            .copied()
            .chain(nominal)
            .for_each(|(face, glyph)| by_face.entry(face).or_default().push(glyph));
    }
    for (face, glyphs) in by_face {
        let face = &chain_faces(pen.chain)[usize::from(face)];
        face.closure(glyphs, pen.shaping).into_iter().for_each(|glyph| pen.add(face, glyph, &reason, needs));
    }
}
