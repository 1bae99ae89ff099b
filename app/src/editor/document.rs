//! The open project, with its history, its selection and the engine that shows it. It needs no window.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use quoin_formats::{Element, FileError, Project, Source};
use quoin_ui::{Event, Placed, Ui};

use super::{
    edit::{Draft, Edit},
    history::{Gesture, History},
    merge::{Keep, Merge},
    outline::Outline,
};

/// What undo brings back.
#[derive(Clone)]
pub struct State {
    pub project: Project,
    pub screen: Option<String>,
    /// The ids of the selected elements, in the order in which they were picked.
    pub selection: Vec<String>,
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
    outline: Outline,
    pub engine: Ui,
    /// Spent in the engine since the last frame.
    engine_time: Duration,
}

impl Document {
    /// A project as `folder` holds it, or one that is not on disk yet.
    pub fn new(project: Project, folder: Option<PathBuf>) -> Self {
        let is_start = |name: &&String| name.starts_with("main") || name.starts_with("title");
        let screen = project.screens.keys().find(is_start).or(project.screens.keys().next()).cloned();
        let mut document = Self {
            engine: Ui::from_project(project.clone()),
            saved: project.clone(),
            state: State { project, screen, selection: Vec::new() },
            history: History::default(),
            folder: folder.map(|folder| std::path::absolute(&folder).unwrap_or(folder)),
            unsaved: false,
            broken: Vec::new(),
            warnings: Vec::new(),
            outline: Outline::default(),
            engine_time: Duration::ZERO,
        };
        document.catch_up();
        document
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let source = Source::open(path)?;
        let not_a_folder =
            || FileError::new(path, "is a bundle or an archive; the editor opens a project's folder");
        let folder = source.root().ok_or_else(not_a_folder)?;
        let opened = Project::open(&source)?;
        let document = Self::new(opened.project, Some(folder.to_owned()));
        Ok(Self { broken: opened.broken, warnings: opened.warnings, ..document })
    }

    pub fn project(&self) -> &Project {
        &self.state.project
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn screen(&self) -> Option<&str> {
        self.state.screen.as_deref()
    }

    pub fn selection(&self) -> &[String] {
        &self.state.selection
    }

    /// The element that was selected first, whose values the panels show.
    pub fn selected(&self) -> Option<&Element> {
        self.outline.element(self.selection().first()?)
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn placed(&self, id: &str) -> Option<Placed<'_>> {
        self.engine.placed(self.engine.by_id(id)?)
    }

    pub fn history(&self) -> &History<State> {
        &self.history
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.unsaved
    }

    pub fn broken(&self) -> &[FileError] {
        &self.broken
    }

    pub fn warnings(&self) -> &[FileError] {
        &self.warnings
    }

    pub fn select(&mut self, mut ids: Vec<String>) {
        ids.retain(|id| self.outline.position(id).is_some());
        self.state.selection = ids;
    }

    pub fn show_screen(&mut self, name: String) {
        if self.screen() != Some(&name) {
            (self.state.screen, self.state.selection) = (Some(name), Vec::new());
            self.catch_up();
        }
    }

    /// The one way in which the project changes. An edit that fails changes nothing.
    pub fn apply(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), String> {
        let mut draft = Draft { state: self.state.clone(), before: self };
        let label = edit.apply(&mut draft)?;
        let after = draft.state;
        if after.project != self.state.project {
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
        let state = self.history.abandon();
        self.restore(state);
    }

    pub fn undo(&mut self) {
        let state = self.history.undo(self.state.clone());
        self.restore(state);
    }

    pub fn redo(&mut self) {
        let state = self.history.redo(self.state.clone());
        self.restore(state);
    }

    fn restore(&mut self, state: Option<State>) {
        if let Some(state) = state {
            self.state = state;
            self.catch_up();
        }
    }

    /// Takes in what has changed on disk, as a step that can be undone. Returns the files that were
    /// changed both there and here, unless `keep` settles them.
    pub fn reload(&mut self, keep: Keep) -> Vec<String> {
        let Some(folder) = self.folder().filter(|folder| folder.join("quoin.json").exists()) else {
            return Vec::new();
        };
        let opened = match Project::open(&Source::folder(folder)) {
            Ok(opened) => opened,
            Err(error) => {
                self.broken = vec![error];
                return Vec::new();
            }
        };
        let before = self.state.clone();
        let merge = Merge { saved: &mut self.saved, edited: &mut self.state.project };
        let disputed = merge.take_in(&opened.project, &opened.broken, keep);
        (self.broken, self.warnings) = (opened.broken, opened.warnings);
        if before.project != self.state.project {
            self.history.record("Reload", before, None);
        }
        self.catch_up();
        disputed
    }

    /// Writes the edited files to the project's own folder, or every file to a new one.
    pub fn save(&mut self, folder: &Path) -> Result<(), FileError> {
        let folder = std::path::absolute(folder).map_err(|error| FileError::new(folder, error))?;
        if self.folder() == Some(&folder) {
            let changes = self.project().changes(Some(&self.saved));
            if let Some(broken) = self.broken.iter().find(|broken| changes.contains_key(&broken.file)) {
                let cause = "could not be read, and saving would replace it; mend it, or use Save as";
                return Err(FileError::new(&broken.file, cause));
            }
            // A folder that was deleted meanwhile has none of the unedited files either.
            self.project().save(&folder, folder.join("quoin.json").exists().then_some(&self.saved))?;
        } else {
            crate::templates::require_unused(&folder)?;
            self.project().save(&folder, None)?;
            self.broken.clear();
        }
        (self.saved, self.folder, self.unsaved) = (self.project().clone(), Some(folder), false);
        Ok(())
    }

    /// Brings the outline and the engine up to the state.
    fn catch_up(&mut self) {
        let State { project, screen, selection } = &mut self.state;
        if !screen.as_ref().is_some_and(|name| project.screens.contains_key(name)) {
            *screen = project.screens.keys().next().cloned();
        }
        self.outline.follow(screen.as_ref().map(|name| &project.screens[name]));
        selection.retain(|id| self.outline.position(id).is_some());
        self.engine.set_project(project);
        if let Some(name) = screen.as_deref().filter(|name| self.engine.screen() != Some(name)) {
            self.engine.open(name).expect("the screen is one of the project's");
        }
        self.unsaved = *project != self.saved;
        self.update_engine();
    }

    pub fn update_engine(&mut self) -> Vec<Event> {
        let start = Instant::now();
        let events = self.engine.update(self.state.project.manifest.reference_size);
        self.engine_time += start.elapsed();
        events
    }

    pub fn take_engine_time(&mut self) -> Duration {
        std::mem::take(&mut self.engine_time)
    }
}
