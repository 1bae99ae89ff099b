//! Controls that a screen reader could not name.

use quoin_formats::Project;
use quoin_ui::{ElementId, Role};

use super::{Finding, View};

impl View<'_> {
    pub(super) fn missing_label(&self, element: ElementId) -> Option<Finding> {
        // A text that waits for the game's data is empty among the start values, and is no fault.
        let has_samples = self.ui.project().data.len() > 1;
        let is_waiting = has_samples && self.set == Some(Project::DEFAULT_DATA);
        if is_waiting || !matches!(self.ui.role_of(element), Role::Control | Role::Field) {
            return None;
        }
        let is_bound = |inner| {
            let binds = |bound: &str| self.ui.element(inner).is_ok_and(|own| own.bind.contains_key(bound));
            binds("text") || binds("access.label")
        };
        let control = self.ui.accessible(element)?;
        if !control.label.is_empty() || self.ui.descendants(element).any(is_bound) {
            return None;
        }
        let message = "a screen reader has no name for it; give it a text, a tooltip or an \"access.label\"";
        Some(self.about(element, "no-label", 1.0, message.into()))
    }
}
