//! How the engine shows the document: on which display, with which data, at which moment. None of it is an edit.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use quoin_formats::{
    Animation, Display, Element, Flow, Layout, Project, Sides, Transform, Visibility,
    internal::{TreeName, retarget, screen_file},
    make,
};
use quoin_ui::{
    ElementId, Event, Placed, Problem, Rect, Role, Value,
    internal::{PSEUDO_LOCALES, set_inspected, set_project, show_moment},
};

use super::{Document, staged_name, staged_project};
use crate::{Playhead, Variation, data};

#[derive(Default)]
pub(super) struct Preview {
    display: Option<Display>,
    /// The set of sample data on show, unless that is the usual one, and the files that the engine read them from.
    data_set: Option<String>,
    loaded_data: Vec<(String, Arc<Value>)>,
    /// The tree that it was last given.
    staged: Option<TreeName>,
    pub(super) playhead: Option<Playhead>,
    pub(super) variation: Variation,
    /// Whether the engine's elements have values that the document's do not.
    is_animated: bool,
    /// What a drag has moved in the engine alone, as it was before.
    dragged: HashMap<ElementId, (Layout, Transform)>,
    /// Dialogs that show only because the selection is in them.
    revealed: Vec<ElementId>,
    /// Spent in the engine since the last frame.
    engine_time: Duration,
}

/// A game starts with some data even if no file gives any.
fn has_set(project: &Project, set: &str) -> bool {
    set == Project::DEFAULT_DATA || project.data.contains_key(set)
}

impl Document {
    /// An element as the engine has placed it. The pattern of a list is seen as its first row.
    pub fn placed(&self, id: &str) -> Option<Placed<'_>> {
        let in_first_row = || {
            let list = self.outline.lineage(id).skip(1).find_map(|row| self.engine.by_id(&row.id))?;
            let list_id = &self.engine.element(list).ok()?.id;
            let in_row = |index: usize| self.engine.by_id(&format!("{list_id}/{index}/{id}"));
            // The first row that has been built may be of another kind, or lie further on, as in a log.
            in_row(0).or_else(|| self.engine.rows(list).find_map(|(index, _)| in_row(index)))
        };
        self.engine.placed(self.engine.by_id(id).or_else(in_first_row)?)
    }

    /// Where an element lies, in the root's space. One that is not on show has an empty rectangle.
    pub fn rect(&self, id: &str) -> Rect {
        self.placed(id).map(|placed| placed.rect).unwrap_or_default()
    }

    /// An element with the values that it inherits, that an animation gives it, or that a drag has reached.
    pub fn resolved(&self, id: &str) -> Option<&Element> {
        let row = self.outline.row(id)?;
        let differs = |placed: &Placed<'_>| {
            row.inherited.is_some()
                || self.preview.is_animated
                || !self.preview.variation.is_base()
                || self.preview.dragged.contains_key(&placed.id)
        };
        self.placed(id).filter(differs).map(|placed| placed.element).or_else(|| self.outline.element(id))
    }

    /// The same without its children, and with the id, the instance and the bindings that the file gives it.
    pub fn editable(&self, id: &str) -> Option<Element> {
        let seen = self.resolved(id)?;
        let own = self.outline.owner(id)?;
        let mut element = make!(Element { id: id.to_owned(), children: Vec::new(), ..seen.clone() });
        // In a list's row, ids have a prefix.
        let row = seen.id.strip_suffix(id).unwrap_or_default();
        retarget(&mut element, &mut |to| *to = to.strip_prefix(row).unwrap_or(to).to_owned());
        if own.id == id {
            element.instance.clone_from(&own.instance);
            element.slot.clone_from(&own.slot);
            element.exposes.clone_from(&own.exposes);
            for (path, source) in own.bind.iter() {
                element.bind.insert(path.clone(), source.clone());
            }
        }
        self.follow_changed_tokens(&mut element);
        Some(element)
    }

    /// The element of the outline that stands for one on screen: itself, its widget, or the pattern of its row.
    pub fn designed(&self, element: ElementId) -> Option<&Element> {
        self.engine.lineage(element).find_map(|element| {
            let id = self.engine.element(element).ok()?.id.as_str();
            let in_row =
                self.engine.item(element).and_then(|index| Some(id.split_once(&format!("/{index}/"))?.1));
            self.outline.element(in_row.unwrap_or(id))
        })
    }

    /// Whether an element's parent decides where it goes. For a child of an instance, that is the slot that it has gone into.
    pub fn flows(&self, id: &str) -> bool {
        let on_screen =
            self.placed(id).and_then(|placed| self.engine.element(self.engine.parent(placed.id)?).ok());
        on_screen.or(self.outline.parent(id)).is_some_and(|parent| parent.layout.flow != Flow::Free)
            && self.resolved(id).is_some_and(|element| !element.layout.is_anchored())
    }

    /// What lays out the children that are put into an element: itself, or an instance's first slot.
    pub fn holder(&self, id: &str) -> Option<&Element> {
        let element = self.resolved(id)?;
        match element.exposes.slots.first() {
            Some(slot) if self.outline.inherits(id) => self.resolved(slot).or(Some(element)),
            _ => Some(element),
        }
    }

    /// Whether it is an instance whose component takes children.
    pub fn has_slot(&self, element: &Element) -> bool {
        element.instance.is_some()
            && self.resolved(&element.id).is_some_and(|seen| !seen.exposes.slots.is_empty())
    }

    /// Whether an element lays out the children that are put into it.
    pub fn holds_a_flow(&self, id: &str) -> bool {
        self.holder(id).is_some_and(|holder| holder.layout.flow != Flow::Free)
    }

    /// The whole screen, in the root's space.
    pub fn screen_rect(&self) -> Rect {
        let root = self.engine.screens().next().and_then(|(root, _)| self.engine.placed(root));
        root.map_or(Rect { origin: [0.0; 2], size: self.display().size.map(|side| side as f32) }, |root| {
            root.rect
        })
    }

    /// The part of the screen that the display is sure to show, in the root's space.
    pub fn safe_area(&self) -> Rect {
        let screen = self.screen_rect();
        let display = self.display();
        screen.inset(Sides(display.margins().0.map(|side| side * screen.size[1] / display.size[1] as f32)))
    }

    /// What the engine knows of the open tree's problems, with a component's under its own file.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = self.engine.problems();
        if let Some(tree) = self.tree() {
            let staged = screen_file(&staged_name(tree));
            for problem in problems.iter_mut().filter(|problem| problem.detail.file == staged) {
                problem.detail.file = tree.file();
            }
        }
        problems
    }

    /// The display on show, which at first has the reference size.
    pub fn display(&self) -> Display {
        self.preview.display.clone().unwrap_or_else(|| Display::of(self.project().manifest.reference_size))
    }

    /// Shows another display, or with `None` the reference size.
    pub fn show_display(&mut self, display: Option<Display>) {
        self.preview.display = display;
        self.restage();
    }

    /// Shows another locale.
    pub fn show_locale(&mut self, locale: &str) -> Result<(), quoin_ui::Error> {
        self.engine.set_locale(locale).map(|()| self.restage())
    }

    /// The column of the string table that typing goes to. A pseudo-locale is made from the default one.
    pub fn written_locale(&self) -> &str {
        let locale = self.engine.locale();
        if PSEUDO_LOCALES.contains(&locale) { self.project().manifest.default_locale() } else { locale }
    }

    /// Shows a theme, or none.
    pub fn show_theme(&mut self, theme: Option<&str>) -> Result<(), quoin_ui::Error> {
        self.engine.set_theme(theme).map(|()| self.restage())
    }

    /// The set of data on show, unless that is the sample data.
    pub fn data_set(&self) -> Option<&str> {
        self.preview.data_set.as_deref()
    }

    /// The data on show. A component that is open is given an `item` of the list that it is most likely a row of.
    pub fn sample_data(&self) -> Value {
        let mut sample = self.project().preview_data(self.data_set()).unwrap_or_default();
        if let Some(TreeName::Component(name)) = self.tree()
            && let Some(item) = data::first_item_for(self.project(), name, &sample)
            && let Some(fields) = sample.as_object_mut()
        {
            fields.entry("item").or_insert(item);
        }
        sample
    }

    /// `None` shows the sample values. A name that no set has, as after a rename that was refused, changes nothing.
    pub fn show_data(&mut self, mut set: Option<String>) {
        set.take_if(|set| set == Project::SAMPLE_DATA);
        if set.as_ref().is_some_and(|set| !has_set(self.project(), set)) {
            return;
        }
        self.preview.data_set = set;
        self.engine.reset_data(self.sample_data());
        self.restage();
    }

    /// The moment on show, with its animation.
    pub fn playhead(&self) -> Option<(&Playhead, &Animation)> {
        let playhead = self.preview.playhead.as_ref()?;
        Some((playhead, self.outline.element(&playhead.owner)?.animations.get(&playhead.animation)?))
    }

    /// Shows a moment of an animation, or with `None` the design.
    pub fn show_playhead(&mut self, playhead: Option<Playhead>) {
        if playhead != self.preview.playhead {
            if playhead.is_some() {
                self.preview.variation = Variation::default();
            }
            self.preview.playhead = playhead;
            self.restage();
        }
    }

    /// Shows an element elsewhere while it is being dragged. That costs the same in a screen of any size.
    pub fn preview_drag(&mut self, id: &str, layout: Layout, transform: Transform) {
        let Some(Placed { id, element, .. }) = self.placed(id) else { return };
        let before = (element.layout.clone(), Transform::clone(&element.transform));
        self.preview.dragged.entry(id).or_insert(before);
        self.put(id, layout, transform);
    }

    /// Puts back all that was moved so.
    pub fn end_drag_preview(&mut self) {
        let dragged = std::mem::take(&mut self.preview.dragged);
        let lay_over_changes =
            dragged.keys().any(|id| self.engine.element(*id).is_ok_and(|own| !own.when.is_empty()));
        if !dragged.is_empty() && (self.preview.is_animated || lay_over_changes) {
            // What was seen before the drag is not what lay beneath.
            self.engine.close();
            return self.restage();
        }
        for (id, (layout, transform)) in dragged {
            self.put(id, layout, transform);
        }
        self.update_engine();
    }

    fn put(&mut self, id: ElementId, layout: Layout, transform: Transform) {
        // An element that is gone has nothing to show.
        _ = self.engine.edit_layout(id, |own| *own = layout);
        _ = self.engine.set_transform(id, transform);
    }

    /// Shows the collapsed dialogs and the other tabs' pages that the selection lies in, so that they can be designed.
    pub(super) fn reveal_selection(&mut self) {
        self.close_dialogs();
        let lineage = self.selection().first().into_iter().flat_map(|id| self.outline.lineage(id));
        let placed: Vec<_> = lineage.filter_map(|row| self.placed(&row.id)).collect();
        let is_closed = |placed: &&Placed<'_>| {
            self.engine.role_of(placed.id) == Role::Dialog
                && placed.element.visibility == Visibility::Collapsed
        };
        let first = placed.first().map(|placed| placed.id);
        self.preview.revealed = placed.iter().filter(is_closed).map(|placed| placed.id).collect();
        for dialog in &self.preview.revealed {
            _ = self.engine.set_visibility(*dialog, Visibility::Visible);
        }
        set_inspected(&mut self.engine, first);
        self.update_engine();
    }

    fn close_dialogs(&mut self) {
        for dialog in self.preview.revealed.drain(..) {
            _ = self.engine.set_visibility(dialog, Visibility::Collapsed);
        }
    }

    /// Gives the engine the project as it is now.
    pub(super) fn stage(&mut self) {
        self.close_dialogs();
        let project = &self.state.project;
        set_project(&mut self.engine, &staged_project(project, self.state.tree.as_ref()));
        let loaded = self.preview.loaded_data.iter().map(|(name, set)| (name, Arc::as_ptr(set)));
        let left = std::mem::replace(&mut self.preview.staged, self.state.tree.clone());
        let is_other_tree = left != self.state.tree;
        if is_other_tree {
            self.preview.variation = Variation::default();
        }
        let has_other_item = is_other_tree && left.iter().chain(self.tree()).any(TreeName::is_component);
        if has_other_item || !loaded.eq(project.data.iter().map(|(name, set)| (name, Arc::as_ptr(set)))) {
            self.preview.loaded_data = project.data.clone().into_iter().collect();
            self.preview.data_set.take_if(|set| !has_set(project, set));
            self.engine.reset_data(self.sample_data());
        }
        self.restage();
    }

    pub(super) fn restage(&mut self) {
        self.revision += 1;
        if let Some(name) = self.tree().map(staged_name)
            && self.engine.screen() != Some(&name)
        {
            self.engine.open(&name).expect("the screen is one of the project's");
        }
        self.engine.set_safe_area(self.display().margins());
        self.update_engine();
        self.stage_variation();
        self.reveal_selection();
        let moment = self.playhead().and_then(|(playhead, _)| {
            let animations = self.outline.element(&playhead.owner)?.animations.clone();
            Some((self.placed(&playhead.owner)?.id, animations, playhead.clone()))
        });
        if std::mem::replace(&mut self.preview.is_animated, moment.is_some()) || moment.is_some() {
            let moment = moment.as_ref().map(|(owner, all, at)| (*owner, &all[&at.animation], at.seconds));
            show_moment(&mut self.engine, moment);
            self.update_engine();
        }
    }

    /// Has the engine lay out and paint what has changed.
    pub fn update_engine(&mut self) -> Vec<Event> {
        let start = Instant::now();
        let events = self.engine.update(self.display().size);
        self.preview.engine_time += start.elapsed();
        events
    }

    /// The time spent in the engine since this was last called.
    pub fn take_engine_time(&mut self) -> Duration {
        std::mem::take(&mut self.preview.engine_time)
    }
}
