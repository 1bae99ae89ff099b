//! The ways in which exporting and checking look at a project.

use quoin_formats::Project;
use quoin_ui::{ElementId, Ui};

/// One that shows screens as they are designed, and records their text. The locale is one that it knows.
pub(crate) fn engine(project: &Project, locale: &str) -> Ui {
    let mut ui = Ui::from_project(project.clone());
    // Over a budget, what is out of view would give up its glyphs.
    ui.set_pool_budget(u64::MAX);
    ui.set_still(true);
    ui.record_letterings();
    ui.set_locale(locale).expect("the locale is the project's");
    ui
}

/// Themes and sets of sample data, each with the other at its default.
pub(crate) fn variations(project: &Project) -> impl Iterator<Item = (Option<&str>, Option<&str>)> {
    let sets =
        project.data.keys().filter(|set| *set != Project::DEFAULT_DATA).map(|set| (None, Some(set.as_str())));
    [(None, None)]
        .into_iter()
        .chain(sets)
        .chain(project.manifest.themes.keys().map(|theme| (Some(theme.as_str()), None)))
}

/// The screen is one of the project's.
pub(crate) fn open(ui: &mut Ui, screen: &str, theme: Option<&str>, set: Option<&str>) {
    // A theme or a set that cannot be used was refused when the project was read.
    _ = ui.set_theme(theme);
    ui.reset_data(set.and_then(|set| ui.project().sample_data(set).ok()).unwrap_or_default());
    ui.open(screen).expect("the screen is the project's");
}

pub(crate) fn all(ui: &Ui) -> Vec<ElementId> {
    ui.elements().map(|placed| placed.id).collect()
}
