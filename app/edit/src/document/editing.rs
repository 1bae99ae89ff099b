//! Applies edits, and moves through their history.

use quoin_formats::{
    Project,
    internal::{TreeName, match_string_columns},
};

use super::{Document, GestureId, History, State, is_same_project};
use crate::{
    Edit, EditError, Scope, Target, Variation, dispatch::Needs, draft::Draft, screens, spares::Spares,
};

impl Document {
    /// The open tree, at the moment on show.
    pub fn scope(&self) -> Scope {
        // With none open, an edit is refused for naming a screen that is not there.
        let tree = self.tree().cloned().unwrap_or_else(|| TreeName::Screen(String::new()));
        let playhead = self.playhead().map(|(playhead, _)| playhead.clone());
        Scope { tree, playhead, variation: self.variation().clone() }
    }

    /// Some elements of the open tree, for an edit.
    pub fn target(&self, ids: &[String]) -> Target {
        Target { scope: self.scope(), elements: ids.to_vec() }
    }

    /// The selected elements, for an edit.
    pub fn selected_target(&self) -> Target {
        self.target(self.selection())
    }

    /// The one way in which the project changes. An edit that fails changes nothing.
    pub fn apply(&mut self, edit: Edit, gesture: Option<GestureId>) -> Result<(), EditError> {
        let label = edit.label();
        let before = self.state.clone();
        let revision = self.revision;
        let mut spares = std::mem::take(&mut self.spares);
        let outcome = self.carry_out(edit, &mut spares);
        self.spares = spares;
        if self.revision == revision {
            return outcome;
        }
        if outcome.is_ok() && !is_same_project(&before.project, &self.state.project) {
            self.history.record(label, before, gesture);
        } else {
            self.go_to(before);
        }
        outcome
    }

    fn carry_out(&mut self, edit: Edit, spares: &mut Spares) -> Result<(), EditError> {
        if let Edit::Batch { edits, .. } = edit {
            return edits.into_iter().try_for_each(|edit| self.carry_out(edit, spares));
        }
        let elsewhere = match edit.needs() {
            Needs::Tree(tree) if self.tree() != Some(tree) => Some(self.showing(&Scope {
                tree: tree.clone(),
                playhead: None,
                variation: Variation::default(),
            })?),
            Needs::Scope(scope) | Needs::Elements(Target { scope, .. })
                if *scope != self.scope() || self.tree().is_none() =>
            {
                Some(self.showing(scope)?)
            }
            _ => None,
        };
        let view = elsewhere.as_ref().unwrap_or(self);
        if let Needs::Elements(target) = edit.needs() {
            for id in &target.elements {
                view.outline.known(id)?;
            }
        }
        let mut draft = Draft::new(view.state.clone(), view, spares);
        edit.carry_out(&mut draft)?;
        let mut after = draft.finish()?;
        if elsewhere.is_some() {
            after = State { project: after.project, ..self.state.clone() };
        }
        match_string_columns(&mut after.project);
        if !is_same_project(&after.project, &self.state.project) {
            self.go_to(after);
        }
        Ok(())
    }

    /// A second document, for an edit of a tree or a moment that is not on show. Edits such as Align need its layout.
    fn showing(&self, Scope { tree, playhead, variation }: &Scope) -> Result<Self, EditError> {
        screens::known_root(self.project(), tree)?;
        let mut other = Self::with_tree(self.project().clone(), self.folder.clone(), Some(tree.clone()));
        other.broken.clone_from(&self.broken);
        other.show_playhead(playhead.clone());
        other.show_variation(variation.clone());
        if other.variation() != variation {
            return Err(EditError::NoVariation);
        }
        if playhead.is_some() && other.playhead().is_none() {
            return Err(EditError::NoPlayhead);
        }
        Ok(other)
    }

    fn go_to(&mut self, state: State) {
        self.state = state;
        self.sync_engine();
    }

    /// Takes in work that was recovered, as a step that can be undone. `base` is what that work was made from, so the
    /// next [reload](Self::reload) merges it with whatever has changed on disk since.
    pub fn recover(&mut self, mut base: Project, mut project: Project) {
        match_string_columns(&mut base);
        match_string_columns(&mut project);
        self.saved = base.clone();
        if !is_same_project(&project, &base) {
            self.history.record("Recover".into(), State { project: base, ..self.state.clone() }, None);
        }
        self.go_to(State { project, ..self.state.clone() });
    }

    /// Ends the step that is open, unless it belongs to this gesture.
    pub fn end_gesture_unless(&mut self, gesture: Option<GestureId>) {
        self.history.seal_unless(gesture);
    }

    /// Takes back the gesture that is going on, leaving no step behind.
    pub fn abandon_gesture(&mut self) {
        if let Some(state) = self.history.abandon() {
            self.go_to(state);
        }
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        self.travel(self.history.position().saturating_sub(1));
    }

    /// Makes the next step again, if there is one.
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
        self.sync_engine();
    }
}
