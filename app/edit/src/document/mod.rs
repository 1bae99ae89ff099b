//! The open project, with its history, its selection and the engine that shows it.

mod disk;
mod dispute;
mod editing;
mod files;
mod history;
mod outline;
mod preview;
mod staging;
mod variation;
mod weight;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use quoin_formats::{
    Element, FileError, Project,
    internal::{TreeName, differing_fields},
};
use quoin_ui::Ui;
use serde::{Deserialize, Serialize};

use self::preview::Preview;
pub use self::{
    dispute::Dispute,
    files::FileCopier,
    history::{GestureId, History},
    outline::{Outline, Row},
    staging::{staged_name, staged_project, tree_staged_as},
};
use crate::spares::Spares;

/// What undo brings back.
#[derive(Clone)]
pub(crate) struct State {
    pub project: Project,
    /// The open screen or component.
    pub tree: Option<TreeName>,
    /// The ids of the selected elements, in the order in which they were picked.
    pub selection: Vec<String>,
    /// The old and the new name of each tree that was renamed, in order.
    pub renames: Vec<[TreeName; 2]>,
    /// The ids of the elements that were duplicated last, each with that of its copy.
    pub duplicates: Vec<[String; 2]>,
}

/// A designer's own aids on one screen. They are kept with the preferences, not in the project.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ViewAids {
    /// Positions along each axis.
    pub guides: [Vec<f32>; 2],
    /// The ids of the elements that the pointer passes over.
    pub locked: BTreeSet<String>,
    /// A picture behind the screen.
    pub backdrop: Option<PathBuf>,
}

/// A project that is open.
pub struct Document {
    state: State,
    history: History,
    /// The project as it was opened or last saved.
    saved: Project,
    folder: Option<PathBuf>,
    unsaved: bool,
    broken: Vec<FileError>,
    warnings: Vec<FileError>,
    dispute: Option<Dispute>,
    script_errors: Vec<FileError>,
    outline: Outline,
    spares: Spares,
    /// It shows the open tree.
    pub engine: Ui,
    preview: Preview,
    revision: u64,
    /// The aids of each tree, by its [`staged_name`].
    pub all_aids: BTreeMap<String, ViewAids>,
    /// The renames that the aids have followed.
    renames: Vec<[TreeName; 2]>,
}

impl Document {
    /// A project as `folder` holds it, or one that is not on disk yet.
    pub fn new(project: Project, folder: Option<PathBuf>) -> Self {
        let is_start = |name: &&String| name.starts_with("main") || name.starts_with("title");
        let start = project.screens.keys().find(is_start).cloned().map(TreeName::Screen);
        Self::with_tree(project, folder, start)
    }

    fn with_tree(project: Project, folder: Option<PathBuf>, tree: Option<TreeName>) -> Self {
        let mut document = Self {
            engine: Ui::from_project(project.clone()),
            saved: project.clone(),
            script_errors: quoin_script::check(&project),
            state: State {
                project,
                tree,
                selection: Vec::new(),
                renames: Vec::new(),
                duplicates: Vec::new(),
            },
            history: History::default(),
            folder: folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder)),
            unsaved: false,
            broken: Vec::new(),
            warnings: Vec::new(),
            dispute: None,
            outline: Outline::default(),
            spares: Spares::default(),
            preview: Preview::default(),
            revision: 0,
            all_aids: BTreeMap::new(),
            renames: Vec::new(),
        };
        document.engine.set_still(true);
        document.sync_engine();
        document
    }

    /// The project, with every edit.
    pub fn project(&self) -> &Project {
        &self.state.project
    }

    /// A number that changes whenever the project, the open tree or its preview does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Where the project is saved, once it has been.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The open screen or component. A project with no screen has none.
    pub fn tree(&self) -> Option<&TreeName> {
        self.state.tree.as_ref()
    }

    /// The name of the open tree, if that is a screen.
    pub fn screen(&self) -> Option<&str> {
        self.tree().filter(|tree| !tree.is_component()).map(TreeName::name)
    }

    /// Whether the open tree is a component.
    pub fn is_component(&self) -> bool {
        self.tree().is_some_and(TreeName::is_component)
    }

    /// The ids of the selected elements, in the order in which they were picked.
    pub fn selection(&self) -> &[String] {
        &self.state.selection
    }

    /// The element that was selected first, as the file has it.
    pub fn selected(&self) -> Option<&Element> {
        self.outline.element(self.selection().first()?)
    }

    /// An index of the open tree.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The steps that can be undone and redone.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// Whether the project differs from what was opened or last saved.
    pub fn has_unsaved_edits(&self) -> bool {
        self.unsaved
    }

    /// The scripts that do not compile.
    pub fn script_errors(&self) -> &[FileError] {
        &self.script_errors
    }

    /// The aids of the open tree.
    pub fn aids(&self) -> &ViewAids {
        static NONE: ViewAids =
            ViewAids { guides: [Vec::new(), Vec::new()], locked: BTreeSet::new(), backdrop: None };
        self.engine.screen().and_then(|name| self.all_aids.get(name)).unwrap_or(&NONE)
    }

    /// The same, to change.
    pub fn aids_mut(&mut self) -> &mut ViewAids {
        self.all_aids.entry(self.engine.screen().unwrap_or_default().to_owned()).or_default()
    }

    /// Whether an element, or something that holds it, is out of the pointer's reach.
    pub fn is_locked(&self, id: &str) -> bool {
        let locked = &self.aids().locked;
        !locked.is_empty() && self.outline.lineage(id).any(|row| locked.contains(&row.id))
    }

    /// Selects those of some ids that the open tree has.
    pub fn select(&mut self, mut ids: Vec<String>) {
        ids.retain(|id| self.outline.position(id).is_some());
        let before = std::mem::replace(&mut self.state.selection, ids);
        if before.first() != self.selection().first() {
            self.reveal_selection();
        }
    }

    /// How far the selection lies from what it was duplicated from, for the next copies to lie as far from it.
    pub fn duplicate_offset(&self) -> [f32; 2] {
        let pairs = &self.state.duplicates;
        match pairs.first() {
            Some([original, copy])
                if pairs.iter().map(|[_, copy]| copy).eq(self.selection())
                    && self.placed(original).is_some() =>
            {
                [0, 1].map(|axis| self.rect(copy).origin[axis] - self.rect(original).origin[axis])
            }
            _ => [0.0; 2],
        }
    }

    /// Opens a screen or a component.
    pub fn show_tree(&mut self, tree: TreeName) {
        if self.tree() == Some(&tree) {
            return;
        }
        self.state.selection = match tree.root(self.project()) {
            // A component's root has what it exposes.
            Some(root) if tree.is_component() => vec![root.id.clone()],
            _ => Vec::new(),
        };
        self.state.tree = Some(tree);
        self.state.duplicates.clear();
        self.sync_engine();
    }

    /// Aids are no part of the history, but go with their tree's name, through undo and redo too.
    fn follow_renames(&mut self) {
        if self.renames == self.state.renames {
            return;
        }
        // A swap is its own inverse, so this takes back the renames that were followed and makes the state's.
        for rename in self.renames.iter().rev().chain(&self.state.renames) {
            let [old, new] = rename.each_ref().map(staged_name);
            let under_old = self.all_aids.remove(&old);
            let under_new = self.all_aids.remove(&new);
            self.all_aids.extend(under_old.map(|aids| (new, aids)));
            self.all_aids.extend(under_new.map(|aids| (old, aids)));
        }
        self.renames.clone_from(&self.state.renames);
    }

    /// Brings the aids, the outline and the engine up to the state.
    fn sync_engine(&mut self) {
        self.follow_renames();
        let State { project, tree, selection, .. } = &mut self.state;
        if tree.as_ref().is_none_or(|tree| tree.root(project).is_none()) {
            *tree = project.screens.keys().next().cloned().map(TreeName::Screen);
        }
        self.outline.follow(project, tree.as_ref().and_then(|tree| tree.root(project)));
        selection.retain(|id| self.outline.position(id).is_some());
        if !Arc::ptr_eq(&self.engine.project().assets, &project.assets) {
            self.script_errors = quoin_script::check(project);
        }
        self.unsaved = !is_same_project(project, &self.saved);
        self.stage();
    }
}

/// As `==`, but what two projects share is not read.
pub fn is_same_project(a: &Project, b: &Project) -> bool {
    fn one<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
        Arc::ptr_eq(a, b) || a == b
    }
    fn all<T>(a: &BTreeMap<String, T>, b: &BTreeMap<String, T>, same: fn(&T, &T) -> bool) -> bool {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
    }
    fn tree(a: &Arc<Element>, b: &Arc<Element>) -> bool {
        Arc::ptr_eq(a, b)
            || (a.id == b.id
                && a.unknown == b.unknown
                && a.children.len() == b.children.len()
                && differing_fields(a, b).next().is_none()
                && a.children.iter().zip(&b.children).all(|(a, b)| Arc::ptr_eq(a, b) || tree(a, b)))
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
