//! Runs one screen or one component in one locale, and notes what it draws.

use std::{collections::BTreeSet, sync::Arc};

use quoin_formats::{
    Display, Element, Hinting, Instance, Sides, Text, TextStyle, Visibility, internal::TreeName, make,
};
use quoin_ui::{
    ElementId, Interaction, Signal, Ui,
    internal::{
        Assumed, Camera, assume, built_in_painters, designed_id, font_groups, force_interaction, is_in_null,
        set_camera, take_painted, tally_glyphs, widget_info,
    },
};
use serde::{Deserialize, Serialize};

use super::{Cause, Needs, Reason, needs::Glyphs, pen::PenRecord, unseen::Unseen};
use crate::views;

/// What a visit found.
#[derive(Serialize, Deserialize)]
pub(super) struct Seen {
    pub needs: Needs,
    pub pens: Vec<PenRecord>,
    /// The keys that elements show.
    pub placed: BTreeSet<String>,
}

struct Visit<'a> {
    ui: &'a mut Ui,
    needs: Needs,
    glyphs: Glyphs,
    unseen: Unseen,
    /// The set of data that is being shown.
    set: Option<&'a str>,
    /// Whether what the screen hides has been shown.
    is_revealed: bool,
    /// Each display with the scale that it is baked for.
    displays: Vec<(Display, f32)>,
}

/// The result does not depend on what the UI has shown before.
pub(super) fn tree(ui: &mut Ui, tree: &TreeName) -> Seen {
    let project = ui.project().clone();
    let (reference, scales) = (project.manifest.reference_size, super::scales(&project));
    set_camera(ui, None);
    // A display of another shape wraps its text elsewhere, and so starts glyphs between other pixels.
    let others = project.manifest.displays().into_iter().filter_map(|display| {
        ui.update(display.size);
        Some((display, *scales.iter().find(|scale| (**scale - ui.scale()).abs() < 1e-4)?))
    });
    let displays = others.chain(scales.iter().map(|scale| (Display::of(reference), *scale))).collect();
    tally_glyphs(ui);
    let mut visit = Visit {
        ui,
        needs: Needs::default(),
        glyphs: Glyphs::default(),
        unseen: Unseen::default(),
        set: None,
        is_revealed: false,
        displays,
    };
    match tree {
        TreeName::Screen(screen) => {
            // Hinted glyphs, lettering and glyphs of coloured layers are baked for the colour of their text.
            let is_baked_in_color =
                |style: &TextStyle| style.font.hinting.is_some() || !style.lettering.is_empty();
            let follows_color = project.manifest.hinting != Hinting::None
                || project.manifest.text_styles.values().any(is_baked_in_color)
                || font_groups(visit.ui)
                    .values()
                    .any(|group| group.styles().any(|(_, face)| face.has_color_layers));
            for (theme, set) in views::variations(&project) {
                if !follows_color && views::only_recolors(&project, theme) {
                    continue;
                }
                views::open(visit.ui, screen, theme, set);
                visit.set = set;
                visit.states();
            }
        }
        // A game or a script may add any component.
        TreeName::Component(name) => {
            visit.ui.reset_data(project.preview_data(None).unwrap_or_default());
            _ = visit.ui.set_theme(None);
            let instance =
                make!(Element { instance: Some(Box::new(Instance::of(name))), ..Element::new(name) });
            visit.ui.push_tree(instance).expect("no screen is open");
            visit.states();
        }
    }
    let Visit { mut needs, glyphs, unseen, .. } = visit;
    glyphs.put_into(&mut needs);
    Seen { needs, pens: unseen.pens, placed: unseen.placed }
}

impl Visit<'_> {
    /// As designed, and then with all that a game may reveal.
    fn states(&mut self) {
        let reference = self.ui.project().manifest.reference_size;
        let most_marks = built_in_painters().iter().map(|(_, painter)| painter.info().marks.len()).max();
        set_camera(self.ui, None);
        self.ui.set_safe_area(Sides::default());
        self.is_revealed = false;
        self.update(reference, 1.0);
        for round in [None].into_iter().chain((0..most_marks.unwrap_or(0).max(1)).map(Some)) {
            if let Some(round) = round {
                self.is_revealed = true;
                views::all(self.ui).into_iter().for_each(|element| _ = reveal(self.ui, element, round));
            }
            for (display, scale) in self.displays.clone() {
                let target = reference.map(|side| (side as f32 * scale).ceil() as u32);
                let camera = Camera { target, offset: [0.0; 2], zoom: scale };
                set_camera(self.ui, (display.size == reference).then_some(camera));
                self.ui.set_safe_area(display.margins());
                self.update(display.size, scale);
                for &interaction in Interaction::ALL {
                    for element in views::all(self.ui) {
                        _ = force_interaction(self.ui, element, Some(interaction));
                    }
                    self.update(display.size, scale);
                }
                self.conditional_looks(display.size, scale);
            }
        }
        let fonts = &self.ui.project().manifest.fonts;
        if fonts.values().any(|group| group.bundle.shaping_only || !group.bundle.scripts.is_empty()) {
            self.needs.texts.extend(self.ui.elements().filter_map(|placed| placed.text.map(str::to_owned)));
        }
    }

    /// In each state and variant for which some element has changes of its own.
    fn conditional_looks(&mut self, size: [u32; 2], scale: f32) {
        let keys: BTreeSet<_> =
            self.ui.elements().flat_map(|placed| placed.element.when.keys().cloned()).collect();
        if keys.is_empty() {
            return;
        }
        for element in views::all(self.ui) {
            _ = force_interaction(self.ui, element, Some(Interaction::Idle));
        }
        for conditions in keys {
            assume(self.ui, vec![Assumed { at: None, conditions }]);
            self.update(size, scale);
        }
        assume(self.ui, Vec::new());
    }

    /// Notes the problems, and the glyphs of the elements that are painted anew.
    fn update(&mut self, size: [u32; 2], scale: f32) {
        let Self { ui, needs, glyphs, unseen, set, is_revealed, .. } = self;
        let before = ui.stats();
        ui.update(size);
        if ui.stats() == before {
            return;
        }
        needs.problems.extend(
            views::problems(ui, *set).into_iter().filter(|problem| !(*is_revealed && is_in_null(problem))),
        );
        let painted = take_painted(ui);
        let fonts = &ui.project().manifest.fonts;
        let is_baked = |group: &str| {
            scale == 1.0 || fonts.get(group).is_some_and(|group| group.bundle.scales.contains(&scale))
        };
        let groups = fonts.iter().filter(|(name, _)| is_baked(name));
        let files: BTreeSet<_> =
            groups.flat_map(|(_, group)| &group.files).map(|source| source.file()).collect();
        for (element, wanted) in painted {
            let has_text =
                |_: &_| !wanted.is_empty() || !quoin_ui::internal::text_records(ui, element).is_empty();
            let Some(placed) = ui.placed(element).filter(has_text) else { continue };
            let reason = Arc::new(Reason {
                cause: Cause::Drawn,
                locale: ui.locale().into(),
                screen: ui.screen().map(str::to_owned),
                element: designed_id(ui, element),
                key: if let Some(Text::Key(key)) = &placed.element.text {
                    Some(key.key.clone())
                } else {
                    None
                },
            });
            for (face, id, recipe) in
                wanted.iter().filter(|(face, ..)| scale == 1.0 || files.contains(face.file()))
            {
                glyphs.add(face, *id, *recipe, &reason);
            }
            unseen.follow(ui, placed, &reason, &is_baked, (glyphs, needs));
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
