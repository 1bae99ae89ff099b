//! Finds the screens whose picture differs between two versions of a project. It needs no GPU.

use std::fmt;

use quoin_bake::{
    Error, Progress,
    internal::{report_progress, screens_to_compare},
};
use quoin_formats::{Display, Project};
use quoin_ui::{Ui, plain::Triangles};
use rayon::prelude::*;

/// A screen in one locale, on one display, and perhaps in a theme or with a set of data.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// The screen's name.
    pub screen: String,
    /// The locale's tag.
    pub locale: String,
    /// The display.
    pub display: Display,
    /// `None` for the project's own tokens.
    pub theme: Option<String>,
    /// `None` for the sample data.
    pub data: Option<String>,
}

impl View {
    /// A screen as the editor first shows it.
    pub fn of(project: &Project, screen: &str) -> Self {
        Self {
            screen: screen.to_owned(),
            locale: project.manifest.default_locale().to_owned(),
            display: Display::of(project.manifest.reference_size),
            theme: None,
            data: None,
        }
    }

    /// A still UI that shows it, unless the project lacks the screen. A locale, a theme or data that it lacks is left out.
    pub fn show(&self, project: &Project) -> Option<Ui> {
        let mut ui = Ui::from_project(project.clone());
        ui.set_still(true);
        ui.reset_data(self.sample_data(project));
        _ = ui.set_locale(&self.locale);
        _ = ui.set_theme(self.theme.as_deref());
        ui.set_safe_area(self.display.margins());
        ui.open(&self.screen).ok()?;
        ui.update(self.display.size);
        Some(ui)
    }

    /// The data that it shows in one version of the project.
    pub fn sample_data(&self, project: &Project) -> quoin_ui::Value {
        let set = self.data.as_deref().filter(|set| project.data.contains_key(*set));
        project.preview_data(set).unwrap_or_default()
    }
}

/// All but the screen's name.
impl fmt::Display for View {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.display.size;
        write!(formatter, "{}, {width} × {height}", self.locale)?;
        self.theme.iter().try_for_each(|theme| write!(formatter, ", theme {theme}"))?;
        self.data.iter().try_for_each(|set| write!(formatter, ", data {set}"))
    }
}

/// Each view that is drawn differently, by screen. A screen that was added or removed has one.
///
/// Every locale is tried on every display. A screen that is the same in all of those is also tried in each theme and
/// with each set of data.
pub fn changed_views(old: &Project, new: &Project, progress: &Progress) -> Result<Vec<View>, Error> {
    search(old, new, usize::MAX, progress)
}

/// The first of those.
pub fn first_changed_view(old: &Project, new: &Project) -> Option<View> {
    search(old, new, 1, &Progress::default()).ok()?.into_iter().next()
}

/// It stops at the screen that brings the views to `enough`.
fn search(old: &Project, new: &Project, enough: usize, progress: &Progress) -> Result<Vec<View>, Error> {
    let mut displays = new.manifest.displays();
    for display in old.manifest.displays().into_iter().chain([Display::of(new.manifest.reference_size)]) {
        if displays.iter().all(|known| known.size != display.size) {
            displays.push(display);
        }
    }
    let suspects = screens_to_compare(old, new);
    let by_screen: Vec<_> = suspects.chunk_by(|one, next| one.0 == next.0).collect();
    let mut changed = Vec::new();
    for (done, locales) in by_screen.iter().enumerate() {
        if changed.len() >= enough {
            break;
        }
        report_progress(progress, done, by_screen.len())?;
        let plain = View::of(new, &locales[0].0);
        if !old.screens.contains_key(&plain.screen) {
            changed.push(plain);
            continue;
        }
        let mut views = Vec::new();
        for (_, locale) in *locales {
            views.extend(displays.iter().map(|display| View {
                locale: locale.clone(),
                display: display.clone(),
                ..plain.clone()
            }));
        }
        let mut differing = those_that_differ(views, old, new);
        if differing.is_empty() {
            let themes =
                new.manifest.themes.keys().map(|theme| View { theme: Some(theme.clone()), ..plain.clone() });
            let sets = new.data.keys().map(|set| View { data: Some(set.clone()), ..plain.clone() });
            differing = those_that_differ(themes.chain(sets).collect(), old, new);
        }
        changed.extend(differing);
    }
    let removed = old.screens.keys().filter(|screen| !new.screens.contains_key(*screen));
    changed.extend(removed.map(|screen| View::of(old, screen)));
    Ok(changed)
}

fn those_that_differ(views: Vec<View>, old: &Project, new: &Project) -> Vec<View> {
    let differs = |view: &View| match [old, new].map(|project| view.show(project)) {
        [Some(old), Some(new)] => !draw_alike([old, new]),
        _ => true,
    };
    views.into_par_iter().filter(differs).collect()
}

/// Two UIs that have just been made hand a renderer the same bytes for the same picture.
fn draw_alike(mut uis: [Ui; 2]) -> bool {
    let lists @ [old_list, new_list] = uis.each_mut().map(Ui::draw_list);
    let [old, new] = lists.map(|list| {
        let mut triangles = Triangles::default();
        triangles.update(list);
        triangles
    });
    let [old_pages, new_pages] = [(&old, old_list), (&new, new_list)]
        .map(|(triangles, list)| triangles.page_updates(list, true).map(|update| update.page));
    old.vertices().bytes == new.vertices().bytes
        && old.specs(old_list).bytes == new.specs(new_list).bytes
        && old.clips(old_list).bytes == new.clips(new_list).bytes
        && old_list.batches() == new_list.batches()
        && old_list.passes() == new_list.passes()
        && old_pages.eq(new_pages)
}
