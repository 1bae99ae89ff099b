//! The glyphs that a game may come to draw, and that no screen shows with its sample data.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    sync::Arc,
};

use quoin_formats::{FileError, Project, internal::nearest_text};
use quoin_text::{
    Chain, graphemes,
    internal::{Face, Lines, Setting, Shaper, Shaping, chain_faces, face_for},
};
use quoin_ui::{
    Placed, Problem, Role, Rule, Ui,
    internal::{EffectLayer, SpanRecord, message_forms, new_problem, numerals, text_records},
};

use super::{Cause, Declared, Needs, Reason};
use crate::internal::resolve_characters;

/// Letters on either side of a cut that may change with it.
const AROUND_A_CUT: usize = 4;

/// A way in which text is drawn.
#[derive(Clone)]
struct Pen {
    group: String,
    chain: Chain,
    shaping: Shaping,
    layers: Vec<EffectLayer>,
    /// The first element that has it.
    reason: Arc<Reason>,
    /// Whether any that has it shows what the game or the player supplies.
    is_dynamic: bool,
}

pub(super) struct Unseen<'a> {
    project: &'a Project,
    locale: &'a str,
    declared: &'a Declared,
    shaper: Shaper,
    pens: Vec<Pen>,
    /// The keys that elements show.
    placed: BTreeSet<String>,
    /// Each text with the pen that it has been followed up for, and whether it gives way.
    followed: HashSet<(String, usize, bool)>,
}

impl Pen {
    fn faces(&self) -> impl Iterator<Item = u32> {
        chain_faces(&self.chain).iter().map(Face::id)
    }

    fn because(&self, cause: Cause, key: Option<&str>) -> Arc<Reason> {
        Arc::new(Reason { cause, key: key.map(str::to_owned), ..Reason::clone(&self.reason) })
    }

    fn add(&self, face: &Face, glyph: u16, reason: &Arc<Reason>, needs: &mut Needs) {
        for recipe in self.layers.iter().flat_map(|layer| layer.recipes(face, glyph)) {
            needs.add(face, glyph, recipe, reason);
        }
    }

    /// The glyphs of a text, each with the index of its face, and the characters that have none.
    fn shape(&self, shaper: &mut Shaper, text: &str) -> (BTreeSet<(u16, u16)>, BTreeSet<char>) {
        let (paragraph, mut lines) = (shaper.shape(text, &self.chain, &self.shaping), Lines::default());
        shaper.break_lines(&paragraph, &Setting::new(1.0), &mut lines);
        (
            lines.glyphs.iter().filter(|glyph| glyph.id != 0).map(|glyph| (glyph.face, glyph.id)).collect(),
            paragraph.missing().collect(),
        )
    }

    /// Returns the characters that it lacks.
    fn write(
        &self,
        shaper: &mut Shaper,
        text: &str,
        reason: &Arc<Reason>,
        needs: &mut Needs,
    ) -> BTreeSet<char> {
        let (glyphs, missing) = self.shape(shaper, text);
        glyphs.into_iter().for_each(|(face, glyph)| {
            self.add(&chain_faces(&self.chain)[usize::from(face)], glyph, reason, needs)
        });
        missing
    }

    /// What a text shows if it ends, or starts a line, at any of its letters.
    fn write_cuts(
        &self,
        shaper: &mut Shaper,
        text: &str,
        gives_way: bool,
        reason: &Arc<Reason>,
        needs: &mut Needs,
    ) {
        let (ends, ellipsis) = (
            graphemes(text).collect::<Vec<_>>(),
            if face_for(&self.chain, '…').is_some() { "…" } else { "..." },
        );
        let mut glyphs = BTreeSet::new();
        for index in 1..ends.len().saturating_sub(1) {
            let (at, from, to) = (
                ends[index],
                ends[index.saturating_sub(AROUND_A_CUT)],
                ends[(index + AROUND_A_CUT).min(ends.len() - 1)],
            );
            let word_end = text[at..to].find(' ').map_or(to, |space| at + space);
            let word = text[from..at].trim_end().rsplit(' ').next().unwrap_or_default();
            let before = format!("{word}{}", if gives_way { ellipsis } else { "" });
            // A narrow line is cut at both ends.
            let short = ends[index..].iter().skip(1).take(2).map(|end| &text[at..word_end.min(*end)]);
            [&before, &text[at..word_end]]
                .into_iter()
                .chain(short)
                .for_each(|part| glyphs.extend(self.shape(shaper, part).0));
        }
        let whole = self.shape(shaper, text).0;
        glyphs.difference(&whole).for_each(|(face, glyph)| {
            self.add(&chain_faces(&self.chain)[usize::from(*face)], *glyph, reason, needs)
        });
    }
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

impl<'a> Unseen<'a> {
    pub(super) fn new(project: &'a Project, locale: &'a str, declared: &'a Declared) -> Self {
        Self {
            project,
            locale,
            declared,
            shaper: Shaper::default(),
            pens: Vec::new(),
            placed: BTreeSet::new(),
            followed: HashSet::new(),
        }
    }

    fn pen(
        &mut self,
        ink: &SpanRecord,
        chain: &Chain,
        shaping: &Shaping,
        reason: &Arc<Reason>,
        is_dynamic: bool,
    ) -> usize {
        let pen = Pen {
            group: ink.group.clone(),
            chain: chain.clone(),
            shaping: shaping.clone(),
            layers: ink.layers.clone(),
            reason: reason.clone(),
            is_dynamic,
        };
        let is_same = |known: &Pen| {
            (&known.layers, &known.group, &known.shaping) == (&pen.layers, &pen.group, &pen.shaping)
                && known.faces().eq(pen.faces())
        };
        let index = self.pens.iter().position(is_same).unwrap_or(self.pens.len());
        self.pens.extend((index == self.pens.len()).then_some(pen));
        self.pens[index].is_dynamic |= is_dynamic;
        index
    }

    /// Adds what an element's text may turn into.
    pub(super) fn follow(
        &mut self,
        ui: &Ui,
        placed: Placed<'_>,
        drawn: &Arc<Reason>,
        is_baked: &dyn Fn(&str) -> bool,
        needs: &mut Needs,
    ) {
        let (element, key) = (placed.element, drawn.key.as_deref());
        let (source, string) = (
            element.bind.get("text"),
            key.and_then(|key| nearest_text(&self.project.strings, key, self.locale)),
        );
        let message = source.map(String::as_str).or(string).filter(|message| message.contains('{'));
        let is_dynamic = message.is_some() || source.is_some() || ui.role_of(placed.id) == Role::Field;
        // Digits take the face of the words beside them.
        let forms_with = |value: &str| {
            message.map(|message| message_forms(ui, message, value, element.rich)).unwrap_or_default()
        };
        let (forms, numbered) = (forms_with(""), forms_with(&numerals(ui)));
        self.placed.extend(drawn.key.clone());
        for record in text_records(ui, placed.id) {
            let (paragraph, mut start) = (&record.paragraph, 0);
            for (span, ink) in paragraph.spans().iter().zip(&record.spans) {
                let own = &paragraph.text()[std::mem::replace(&mut start, span.end)..span.end];
                if !is_baked(&ink.group) || span.object.is_some() {
                    continue;
                }
                let (index, numerals) = (
                    self.pen(ink, &span.chain, paragraph.shaping(), drawn, is_dynamic),
                    is_dynamic.then(|| numerals(ui)),
                );
                let (pen, cuts) = (
                    Pen { reason: drawn.clone(), ..self.pens[index].clone() },
                    is_shaping_only(self.project, &ink.group),
                );
                for (text, is_variant) in forms
                    .iter()
                    .chain(&numbered)
                    .chain(&numerals)
                    .map(|form| (form.as_str(), true))
                    .chain([(own, false)])
                {
                    if !self.followed.insert((text.to_owned(), index, record.gives_way)) {
                        continue;
                    }

                    if is_variant {
                        let missing =
                            pen.write(&mut self.shaper, text, &pen.because(Cause::Variant, key), needs);
                        needs.problems.extend(
                            key.filter(|_| forms.iter().any(|form| form == text))
                                .and_then(|key| missing_glyphs(&missing, key, self.locale)),
                        );
                    }
                    if cuts {
                        pen.write_cuts(
                            &mut self.shaper,
                            text,
                            record.gives_way,
                            &pen.because(Cause::Cut, key),
                            needs,
                        );
                    }
                }
            }
        }
    }

    /// Adds the strings that no element names, and the declared characters.
    pub(super) fn finish(&mut self, ui: &Ui, needs: &mut Needs) {
        let (strings, pens) = (&self.project.strings, std::mem::take(&mut self.pens));
        let has_dynamic = pens.iter().any(|pen| pen.is_dynamic);
        let dynamic = || {
            pens.iter()
                .enumerate()
                .filter(|(index, pen)| if has_dynamic { pen.is_dynamic } else { *index == 0 })
                .map(|(_, pen)| pen)
        };
        for key in strings.keys().filter(|key| !self.placed.contains(*key)) {
            let Some(message) = nearest_text(strings, key, self.locale) else {
                let detail = FileError::new(
                    "strings.csv",
                    format!("has no text in {:?}, and no element shows it", self.locale),
                );
                needs.warnings.insert(new_problem(
                    Rule::MissingString,
                    None,
                    detail.at(format!("key {key:?}")),
                ));
                continue;
            };
            for form in message_forms(ui, message, "", false) {
                let lacks = dynamic().map(|pen| match is_shaping_only(self.project, &pen.group) {
                    true => {
                        pen.write(&mut self.shaper, &form, &pen.because(Cause::Unplaced, Some(key)), needs)
                    }
                    false => pen.shape(&mut self.shaper, &form).1,
                });
                let missing = lacks.reduce(|some, others| &some & &others).unwrap_or_default();
                // With no text that the game supplies, nothing can show it.
                if has_dynamic { &mut needs.problems } else { &mut needs.warnings }.extend(missing_glyphs(
                    &missing,
                    key,
                    self.locale,
                ));
            }
        }
        // The game may put any text in any element, and then the nearest baked look of its face is drawn.
        let mut served: HashSet<Vec<_>> =
            pens.iter().filter(|pen| pen.is_dynamic).map(|pen| pen.faces().collect()).collect();
        for pen in pens.iter().filter(|pen| pen.is_dynamic || served.insert(pen.faces().collect())) {
            self.declare(pen, needs);
        }
    }

    fn declare(&mut self, pen: &Pen, needs: &mut Needs) {
        let Some(characters) = self.declared.get(&pen.group).filter(|characters| !characters.is_empty())
        else {
            return;
        };
        let (mut by_face, reason) = (BTreeMap::<_, Vec<_>>::new(), pen.because(Cause::Declared, None));
        for character in resolve_characters(characters, &pen.chain).into_iter().chain(['…']) {
            // A space, a digit or a stop stays with its neighbour's face, whichever that is.
            let own = pen.shape(&mut self.shaper, character.encode_utf8(&mut [0; 4])).0;
            let may_draw = |(_, index): &(_, u16)| {
                !character.is_alphabetic() || own.iter().any(|(face, _)| face == index)
            };
            let faces = chain_faces(&pen.chain).iter().zip(0..).filter(may_draw);
            let nominal = faces.filter_map(|(face, index)| Some((index, face.glyph(character)?)));
            own.iter()
                .copied()
                .chain(nominal)
                .for_each(|(face, glyph)| by_face.entry(face).or_default().push(glyph));
        }
        for (face, glyphs) in by_face {
            let face = &chain_faces(&pen.chain)[usize::from(face)];
            face.closure(glyphs, &pen.shaping)
                .into_iter()
                .for_each(|glyph| pen.add(face, glyph, &reason, needs));
        }
    }
}
