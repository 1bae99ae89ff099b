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
        // The data or a script may yet fill an empty text.
        let is_scripted = self
            .ui
            .lineage(element)
            .any(|holder| self.ui.element(holder).is_ok_and(|own| own.script.is_some()));
        let is_bound = |inner| {
            self.ui.element(inner).is_ok_and(|own| {
                let is_left_to_script = is_scripted && inner != element && own.text.is_some();
                is_left_to_script || own.bind.contains_key("text") || own.bind.contains_key("access.label")
            })
        };
        let control = self.ui.accessible(element)?;
        if !control.label.is_empty() || self.ui.descendants(element).any(is_bound) {
            return None;
        }
        let message = "a screen reader has no name for it; give it a text, a tooltip or an \"access.label\"";
        Some(self.about(element, "no-label", 1.0, message.into()))
    }
}
