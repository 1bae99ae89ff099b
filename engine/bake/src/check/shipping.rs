//! What would stop an export, or reach a player by mistake.

use quoin_formats::{FileError, Project, internal::samples_among_start_values};
use quoin_ui::{
    Ui,
    internal::{designed_id, is_absent_data},
};

use super::{Finding, View};
use crate::{export::obstacles, images::Facts, internal::finding_of_file};

/// `needed` is the part of `project` that ships.
pub(super) fn find(project: &Project, needed: &Project, fonts: &Ui) -> Vec<Finding> {
    let mistakes =
        obstacles::mistakes(project, needed).into_iter().map(|error| finding_of_file("reference", error));
    let unlicensed =
        obstacles::unlicensed_fonts(fonts).into_iter().map(|error| finding_of_file("licence", error));
    let damaged =
        obstacles::damaged_fonts(fonts).into_iter().map(|error| finding_of_file("damaged-font", error));
    let samples = samples_among_start_values(project).into_iter().map(|(path, sign)| {
        let cause = format!("holds {sign}, and start values ship to players; move it to data/sample.json");
        finding_of_file("sample-data", FileError::new("data/default.json", cause).at(path))
    });
    mistakes.chain(unlicensed).chain(damaged).chain(samples).collect()
}

/// The images that ship and cannot be drawn, unless a screen's finding among `known` says so already.
pub(super) fn unreadable_images(
    project: &Project,
    facts: Vec<(&str, Result<Facts, FileError>)>,
    known: &[Finding],
) -> Vec<Finding> {
    let is_told = |error: &FileError| {
        known
            .iter()
            .any(|finding| finding.message.contains(&error.file) && finding.message.contains(&error.cause))
    };
    let faults = facts
        .into_iter()
        .filter(|(file, _)| project.assets.contains_key(*file))
        .filter_map(|(_, facts)| facts.err());
    faults.filter(|error| !is_told(error)).map(|error| finding_of_file("reference", error)).collect()
}

impl View<'_> {
    /// A text whose value the game has yet to set shows what the designer typed, or its placeholder's name.
    pub(super) fn start_values(&mut self) {
        if self.set != Some(Project::DEFAULT_DATA) {
            return;
        }
        let waiting: Vec<_> = self.ui.problems().into_iter().filter(is_absent_data).collect();
        for placed in self.ui.elements().filter(|placed| placed.shown) {
            let Some(text) = placed.text.filter(|text| !text.trim().is_empty()) else { continue };
            let id = Some(designed_id(self.ui, placed.id));
            let is_bound = placed.element.bind.contains_key("text") || text.contains('{');
            if let Some(problem) = waiting.iter().find(|problem| is_bound && problem.element == id) {
                let cause = problem.detail.cause.split(';').next().unwrap_or_default();
                let message = format!(
                    "at the start {cause}, so a player sees {text:?} until the game sets it; give it a start value"
                );
                // Its text differs by locale, and a finding with an amount is told once whatever its message.
                let finding = self.about(placed.id, "start-value", 1.0, message);
                self.found.add([finding]);
            }
        }
    }
}
