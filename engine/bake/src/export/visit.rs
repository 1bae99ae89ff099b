//! Runs the screens and the components in one locale, and notes what they draw.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use quoin_formats::{
    Display, Element, Instance, Project, Text, Visibility,
    internal::{Region, cropped},
    make,
};
use quoin_ui::{
    ElementId, Interaction, Problem, Rule, Signal, Ui,
    internal::{
        Camera, EntryContent, blank_glyphs, built_in_painters, designed_id, force_interaction, live_pool,
        pool_entries, pool_entries_of, set_camera, text_records, widget_info,
    },
};

use super::{Cause, Declared, Needs, Reason, unseen::Unseen};
use crate::{Error, Progress, views};

struct Visit<'a> {
    ui: Ui,
    needs: Needs,
    unseen: Unseen<'a>,
    /// The set of data that is being shown.
    set: Option<&'a str>,
    /// Each display with the scale that it is baked for.
    displays: Vec<(Display, f32)>,
}

pub(super) fn locale(
    project: &Project,
    locale: &str,
    declared: &Declared,
    progress: &Progress,
) -> Result<Needs, Error> {
    let mut ui = views::engine(project, locale);
    let needs = Needs { problems: ui.problems().into_iter().collect(), ..Needs::default() };
    let (reference, scales) = (project.manifest.reference_size, super::scales(project));
    // A display of another shape wraps its text elsewhere, and so starts glyphs between other pixels.
    let others = project.manifest.displays().into_iter().filter_map(|display| {
        ui.update(display.size);
        Some((display, *scales.iter().find(|scale| (**scale - ui.scale()).abs() < 1e-4)?))
    });
    let displays = others.chain(scales.iter().map(|scale| (Display::of(reference), *scale))).collect();
    let mut visit = Visit { ui, needs, unseen: Unseen::new(project, locale, declared), set: None, displays };
    for screen in project.screens.keys() {
        for (theme, set) in views::variations(project) {
            views::open(&mut visit.ui, screen, theme, set);
            visit.set = set;
            visit.states();
        }
        progress.step()?;
    }
    // The export fails already, and components that come to too much together may be slow one by one.
    if visit.needs.problems.iter().all(|problem| problem.rule != Rule::Component) {
        visit.components();
    }
    progress.step()?;
    visit.unseen.finish(&visit.ui, &mut visit.needs);
    progress.step().map(|()| visit.needs)
}

impl Visit<'_> {
    /// A game or a script may add any component. Alone, one lacks the data and the neighbours that it will have.
    fn components(&mut self) {
        let (project, known) = (self.ui.project().clone(), self.needs.problems.clone());
        self.set = None;
        self.ui.reset_data(project.preview_data(None).unwrap_or_default());
        _ = self.ui.set_theme(None);
        for name in project.components.keys() {
            while self.ui.close() {}
            let instance =
                make!(Element { instance: Some(Box::new(Instance::of(name))), ..Element::new(name) });
            self.ui.push_tree(instance).expect("no screen is open");
            self.states();
        }
        let all = std::mem::replace(&mut self.needs.problems, known.clone());
        let told: BTreeSet<_> = known.iter().map(|problem| &problem.detail.cause).collect();
        let is_news = |problem: &Problem| {
            (problem.rule.is_error() && problem.rule != Rule::Anchor
                || matches!(problem.rule, Rule::MissingGlyph | Rule::MissingString))
                && !told.contains(&problem.detail.cause)
        };
        self.needs.problems.extend(all.into_iter().filter(is_news));
    }

    /// As designed, and then with all that a game may reveal.
    fn states(&mut self) {
        let reference = self.ui.project().manifest.reference_size;
        let most_marks = built_in_painters().iter().map(|(_, painter)| painter.info().marks.len()).max();
        for round in [None].into_iter().chain((0..most_marks.unwrap_or(0).max(1)).map(Some)) {
            self.ui.update(reference);
            if let Some(round) = round {
                views::all(&self.ui).into_iter().for_each(|element| _ = reveal(&mut self.ui, element, round));
                self.ui.update(reference);
            }
            for (display, scale) in self.displays.clone() {
                let target = reference.map(|side| (side as f32 * scale).ceil() as u32);
                set_camera(
                    &mut self.ui,
                    (display.size == reference).then_some(Camera { target, offset: [0.0; 2], zoom: scale }),
                );
                self.ui.set_safe_area(display.margins());
                for &interaction in Interaction::ALL {
                    views::all(&self.ui)
                        .into_iter()
                        .for_each(|element| _ = force_interaction(&mut self.ui, element, Some(interaction)));
                    self.ui.update(display.size);
                    self.collect(scale);
                }
            }
        }
        self.needs.texts.extend(self.ui.elements().filter_map(|placed| placed.text.map(str::to_owned)));
    }

    fn collect(&mut self, scale: f32) {
        let Self { ui, needs, unseen, set, .. } = self;
        needs.problems.extend(views::problems(ui, *set));
        let fonts = &ui.project().manifest.fonts;
        let is_baked = |group: &str| {
            scale == 1.0 || fonts.get(group).is_some_and(|group| group.bundle.scales.contains(&scale))
        };
        let files: BTreeSet<_> = fonts
            .iter()
            .filter(|(name, _)| is_baked(name))
            .flat_map(|(_, group)| &group.files)
            .map(|source| source.file())
            .collect();
        let entries: HashMap<_, _> =
            pool_entries(ui).filter(|entry| entry.users > 0).map(|entry| (entry.id, entry)).collect();
        let mut last = None;
        for placed in ui.elements().filter(|placed| placed.shown && !text_records(ui, placed.id).is_empty()) {
            let reason = last.insert(Arc::new(Reason {
                cause: Cause::Drawn,
                locale: ui.locale().into(),
                screen: ui.screen().map(str::to_owned),
                element: designed_id(ui, placed.id),
                key: if let Some(Text::Key(key)) = &placed.element.text {
                    Some(key.key.clone())
                } else {
                    None
                },
            }));

            for entry in pool_entries_of(ui, placed.id)
                .collect::<BTreeSet<_>>()
                .iter()
                .filter_map(|id| entries.get(id))
            {
                if let EntryContent::Glyph { face, glyph, .. } = entry.content
                    && (scale == 1.0 || files.contains(face.file()))
                {
                    let (need, Region { page, origin, size }) =
                        (needs.add(face, glyph.id, glyph.recipe, reason), entry.region);
                    need.glyph.offset = glyph.offset;
                    need.picture.get_or_insert_with(|| {
                        Some(cropped(live_pool(ui).pages()[page as usize].picture(), origin, size))
                    });
                }
            }
            unseen.follow(ui, placed, reason, &is_baked, needs);
        }
        for (content, reason) in blank_glyphs(ui).zip(last.iter().cycle()) {
            if let EntryContent::Glyph { face, glyph, .. } = content
                && (scale == 1.0 || files.contains(face.file()))
            {
                needs.add(&face, glyph.id, glyph.recipe, reason).picture = Some(None);
            }
        }
    }
}

/// Shows an element with its tooltip, its menu, and the state that a click would give it.
/// In each further round it takes its next mark.
fn reveal(ui: &mut Ui, id: ElementId, round: usize) -> Result<(), quoin_ui::Error> {
    ui.set_visibility(id, Visibility::Visible)?;
    let (element, root) = (ui.element(id)?.clone(), ui.lineage(id).last().unwrap_or(id));
    let info = *widget_info(ui, &element);
    if info.opens_on_press && round == 0 {
        ui.signal(id, Signal::Activate);
    }
    if let Some(mark) = info.marks.get(round) {
        ui.set_mark(id, Some(mark))?;
    }
    if let Some(text) = Option::clone(&element.tooltip)
        && round == 0
    {
        let mut tooltip = make!(Element {
            kind: Some("tooltip".into()),
            text: Some(text),
            ..Element::new(format!("{}/@tooltip", element.id))
        });
        tooltip.bind.extend(element.bind.get("tooltip").map(|source| ("text".to_owned(), source.clone())));
        ui.add(if ui.item(id).is_some() { id } else { root }, tooltip)?;
    }
    Ok(())
}
