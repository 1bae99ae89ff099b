//! The open project, with its history, its selection and the engine that shows it. It needs no window.

mod disk;
mod files;
mod history;
mod merge;
pub mod outline;
mod preview;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use quoin_formats::{Element, FileError, Project};
use quoin_ui::Ui;
use serde::{Deserialize, Serialize};

pub use self::{files::FileCopier, history::Gesture, merge::Keep, preview::Pose};
use self::{history::History, outline::Outline, preview::Preview};
use super::{
    edit::{Draft, Edit},
    trees,
};

/// What undo brings back.
#[derive(Clone)]
pub struct State {
    pub project: Project,
    /// The open screen or component, named as [`trees`] says.
    pub screen: Option<String>,
    /// The ids of the selected elements, in the order in which they were picked.
    pub selection: Vec<String>,
    /// The old and the new name of each tree that was renamed, in order.
    pub renames: Vec<[String; 2]>,
}

/// A designer's own aids on one screen. They are kept with the preferences, not in the project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Aids {
    /// Positions along each axis.
    pub guides: [Vec<f32>; 2],
    pub locked: BTreeSet<String>,
    /// A picture behind the screen.
    pub backdrop: Option<PathBuf>,
}

pub struct Document {
    state: State,
    history: History<State>,
    /// The project as it was opened or last saved.
    saved: Project,
    folder: Option<PathBuf>,
    unsaved: bool,
    /// Files that could not be read. A save never replaces one.
    broken: Vec<FileError>,
    warnings: Vec<FileError>,
    outdated: BTreeSet<String>,
    script_errors: Vec<FileError>,
    outline: Outline,
    pub engine: Ui,
    preview: Preview,
    revision: u64,
    /// By screen.
    pub all_aids: BTreeMap<String, Aids>,
    /// The renames that those have followed.
    renames: Vec<[String; 2]>,
}

impl Document {
    /// A project as `folder` holds it, or one that is not on disk yet.
    pub fn new(project: Project, folder: Option<PathBuf>) -> Self {
        let is_start = |name: &&String| name.starts_with("main") || name.starts_with("title");
        let screen = project.screens.keys().find(is_start).or(project.screens.keys().next()).cloned();
        let mut document = Self {
            engine: Ui::from_project(project.clone()),
            saved: project.clone(),
            script_errors: quoin_script::check(&project),
            state: State { project, screen, selection: Vec::new(), renames: Vec::new() },
            history: History::default(),
            folder: folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder)),
            unsaved: false,
            broken: Vec::new(),
            warnings: Vec::new(),
            outdated: BTreeSet::new(),
            outline: Outline::default(),
            preview: Preview::default(),
            revision: 0,
            all_aids: BTreeMap::new(),
            renames: Vec::new(),
        };
        document.engine.set_still(true);
        document.catch_up();
        document
    }

    pub fn project(&self) -> &Project {
        &self.state.project
    }

    /// Changes whenever the project, the open screen or its preview does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn screen(&self) -> Option<&str> {
        self.state.screen.as_deref()
    }

    pub fn is_component(&self) -> bool {
        self.screen().and_then(trees::component).is_some()
    }

    pub fn selection(&self) -> &[String] {
        &self.state.selection
    }

    /// The element that was selected first, as the file has it.
    pub fn selected(&self) -> Option<&Element> {
        self.outline.element(self.selection().first()?)
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn history(&self) -> &History<State> {
        &self.history
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.unsaved
    }

    pub fn script_errors(&self) -> &[FileError] {
        &self.script_errors
    }

    pub fn aids(&self) -> &Aids {
        static NONE: Aids =
            Aids { guides: [Vec::new(), Vec::new()], locked: BTreeSet::new(), backdrop: None };
        self.screen().and_then(|screen| self.all_aids.get(screen)).unwrap_or(&NONE)
    }

    pub fn aids_mut(&mut self) -> &mut Aids {
        self.all_aids.entry(self.state.screen.clone().unwrap_or_default()).or_default()
    }

    /// Whether it, or something that holds it, is out of the pointer's reach.
    pub fn is_locked(&self, id: &str) -> bool {
        let locked = &self.aids().locked;
        !locked.is_empty() && self.outline.lineage(id).any(|row| locked.contains(&row.id))
    }

    pub fn select(&mut self, mut ids: Vec<String>) {
        ids.retain(|id| self.outline.position(id).is_some());
        if std::mem::replace(&mut self.state.selection, ids).first() != self.selection().first() {
            self.reveal_selection();
        }
    }

    pub fn show_screen(&mut self, name: String) {
        if self.screen() != Some(&name) {
            // A component's root has what it exposes.
            let root = trees::component(&name).and_then(|_| trees::root(self.project(), &name));
            (self.state.selection, self.state.screen) =
                (root.map(|root| root.id.clone()).into_iter().collect(), Some(name));
            self.catch_up();
        }
    }

    /// The one way in which the project changes. An edit that fails changes nothing.
    pub fn apply(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), String> {
        let mut draft = Draft::new(self.state.clone(), self);
        let label = edit.apply(&mut draft)?;
        let mut after = draft.state;
        after.project.match_string_columns();
        if !same(&after.project, &self.state.project) {
            self.history.record(label, std::mem::replace(&mut self.state, after), gesture);
            self.catch_up();
        }
        Ok(())
    }

    pub fn end_gesture_unless(&mut self, gesture: Option<Gesture>) {
        self.history.seal_unless(gesture);
    }

    /// Takes back the gesture that is going on, leaving no step behind.
    pub fn abandon_gesture(&mut self) {
        if let Some(state) = self.history.abandon() {
            self.state = state;
            self.catch_up();
        }
    }

    pub fn undo(&mut self) {
        self.travel(self.history.position().saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.travel(self.history.position() + 1);
    }

    /// Undoes or redoes until this many steps are done.
    pub fn travel(&mut self, position: usize) {
        while self.history.position() != position {
            let step = if self.history.position() > position { History::undo } else { History::redo };
            let Some(state) = step(&mut self.history, self.state.clone()) else { break };
            self.state = state;
        }
        self.catch_up();
    }

    /// Aids are no part of the history, but go with their screen's name, through undo and redo too.
    fn follow_renames(&mut self) {
        if self.renames == self.state.renames {
            return;
        }
        // A swap is its own inverse, so this takes back the renames that were followed and makes the state's.
        for [old, new] in self.renames.iter().rev().chain(&self.state.renames) {
            let (first, second) = (self.all_aids.remove(old), self.all_aids.remove(new));
            self.all_aids.extend(first.map(|aids| (new.clone(), aids)));
            self.all_aids.extend(second.map(|aids| (old.clone(), aids)));
        }
        self.renames.clone_from(&self.state.renames);
    }

    /// Brings the aids, the outline and the engine up to the state.
    fn catch_up(&mut self) {
        self.follow_renames();
        let State { project, screen, selection, .. } = &mut self.state;
        if screen.as_ref().is_none_or(|name| trees::root(project, name).is_none()) {
            *screen = project.screens.keys().next().cloned();
        }
        self.outline.follow(project, screen.as_ref().and_then(|name| trees::root(project, name)));
        selection.retain(|id| self.outline.position(id).is_some());
        if !Arc::ptr_eq(&self.engine.project().assets, &project.assets) {
            self.script_errors = quoin_script::check(project);
        }
        self.unsaved = !same(project, &self.saved);
        self.stage();
    }
}

/// As `==`, but what two projects share is not read.
pub fn same(a: &Project, b: &Project) -> bool {
    fn one<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
        Arc::ptr_eq(a, b) || a == b
    }
    fn all<T>(a: &BTreeMap<String, T>, b: &BTreeMap<String, T>, same: fn(&T, &T) -> bool) -> bool {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
    }
    fn tree(a: &Arc<Element>, b: &Arc<Element>) -> bool {
        Arc::ptr_eq(a, b) || {
            let mut is_same = (&a.id, &a.unknown, a.children.len()) == (&b.id, &b.unknown, b.children.len());
            a.differences(b, |_| is_same = false);
            is_same && a.children.iter().zip(&b.children).all(|(a, b)| tree(a, b))
        }
    }
    let Project { manifest, screens, components, data, styles, strings, assets, .. } = a;
    one(manifest, &b.manifest)
        && all(screens, &b.screens, tree)
        && all(components, &b.components, tree)
        && all(data, &b.data, one)
        && all(styles, &b.styles, one)
        && one(strings, &b.strings)
        && one(assets, &b.assets)
}
