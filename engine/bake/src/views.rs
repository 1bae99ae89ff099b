//! The ways in which exporting and checking look at a project.

use std::sync::Mutex;

use quoin_formats::{Color, Project, internal::kit};
use quoin_ui::{
    ElementId, Problem, Ui,
    internal::{is_absent_data, record_texts},
};
use serde::Deserialize;

use crate::cache::lock;

/// UIs that show screens as they are designed, and record their text. Each is made when a thread first needs one.
pub(crate) struct Engines<'a> {
    project: &'a Project,
    idle: Mutex<Vec<Ui>>,
}

impl<'a> Engines<'a> {
    pub(crate) fn new(project: &'a Project) -> Self {
        Self { project, idle: Mutex::default() }
    }

    /// Lends one with no screen open, in a locale of the project.
    pub(crate) fn with<T>(&self, locale: &str, work: impl FnOnce(&mut Ui) -> T) -> T {
        let idle = {
            let mut idle = lock(&self.idle);
            let nearest = idle.iter().position(|ui| ui.locale() == locale).or(idle.len().checked_sub(1));
            nearest.map(|index| idle.swap_remove(index))
        };
        let mut ui = idle.unwrap_or_else(|| {
            let mut ui = Ui::from_project(self.project.clone());
            // Over a budget, what is out of view would give up its glyphs.
            ui.set_pool_budget(u64::MAX);
            ui.set_still(true);
            record_texts(&mut ui);
            ui
        });
        ui.set_locale(locale).expect("the locale is the project's");
        let result = work(&mut ui);
        while ui.close() {}
        lock(&self.idle).push(ui);
        result
    }
}

/// Themes and sets of data, each with the other as it usually is. Where sample values usually cover the start values,
/// those come alone too, since they make the player's first frame.
pub(crate) fn variations(project: &Project) -> impl Iterator<Item = (Option<&str>, Option<&str>)> {
    let others = project.data.keys().map(String::as_str);
    let others = others.filter(|set| ![Project::DEFAULT_DATA, Project::SAMPLE_DATA].contains(set));
    let start = project.data.contains_key(Project::SAMPLE_DATA).then_some(Project::DEFAULT_DATA);
    let sets = others.chain(start).map(|set| (None, Some(set)));
    [(None, None)]
        .into_iter()
        .chain(sets)
        .chain(project.manifest.themes.keys().map(|theme| (Some(theme.as_str()), None)))
}

/// Whether a theme changes only colours, and none of them in its alpha. Then it moves nothing, and hides nothing.
pub(crate) fn only_recolors(project: &Project, theme: Option<&str>) -> bool {
    let manifest = &project.manifest;
    let alpha = |value: &serde_json::Value| {
        value
            .as_str()
            .filter(|text| text.starts_with('#'))
            .and_then(|_| Color::deserialize(value).ok())
            .map(|color| color.0[3])
    };
    theme.and_then(|name| manifest.themes.get(name)).is_some_and(|tokens| {
        tokens.iter().all(|(name, value)| {
            let usual = manifest.tokens.get(name).or(kit::tokens().get(name));
            alpha(value).is_some() && alpha(value) == usual.and_then(alpha)
        })
    })
}

/// The screen is one of the project's.
pub(crate) fn open(ui: &mut Ui, screen: &str, theme: Option<&str>, set: Option<&str>) {
    // A theme or a set that cannot be used was refused when the project was read.
    _ = ui.set_theme(theme);
    ui.reset_data(ui.project().preview_data(set).unwrap_or_default());
    ui.open(screen).expect("the screen is the project's");
}

pub(crate) fn all(ui: &Ui) -> Vec<ElementId> {
    ui.elements().map(|placed| placed.id).collect()
}

/// The engine's problems with a set of data. Start values need not be whole, so what only follows from a value that
/// the game has yet to set is left out. The views with sample values find the paths that are mistakes.
pub(crate) fn problems(ui: &Ui, set: Option<&str>) -> Vec<Problem> {
    let mut problems = ui.problems();
    if set == Some(Project::DEFAULT_DATA) {
        let waiting: Vec<_> = problems
            .iter()
            .filter(|problem| is_absent_data(problem))
            .map(|problem| problem.element.clone())
            .collect();
        problems.retain(|problem| !waiting.contains(&problem.element));
    }
    problems
}
