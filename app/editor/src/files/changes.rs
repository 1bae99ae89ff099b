//! The dialog of what has changed since the last commit, unsaved edits included.

use std::path::PathBuf;

use egui::{RichText, ScrollArea, Ui};
use quoin_bake::Progress;
use quoin_formats::{Project, internal::count};
use quoin_merge::{Difference, Kind, differences};
use quoin_review::{View, changed_views, git};

use super::comparison::{Compared, Comparison};
use crate::{
    action::{Action, Request},
    job::Job,
    theme::{self, Palette},
    widgets::{self, ListRow, dialog_buttons, icon},
};

const SCREENS_WIDTH: f32 = 300.0;

struct Found {
    /// As it was committed, and as it is now.
    projects: [Project; 2],
    changes: Vec<Difference>,
    views: Vec<View>,
}

#[derive(Clone, Copy, PartialEq)]
enum Selected {
    View(usize),
    Change(usize),
}

pub struct Changes {
    job: Job<Result<Found, String>>,
    progress: Progress,
    found: Option<Result<Found, String>>,
    selected: Option<Selected>,
    pub comparison: Comparison,
}

impl Drop for Changes {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

fn find(folder: &std::path::Path, now: Project, progress: &Progress) -> anyhow::Result<Found> {
    let committed = git::project_at(folder, "HEAD", &now)?;
    let (changes, views) = (differences(&committed, &now)?, changed_views(&committed, &now, progress)?);
    Ok(Found { projects: [committed, now], changes, views })
}

impl Changes {
    pub fn new(context: &egui::Context, folder: PathBuf, now: Project) -> Self {
        let progress = Progress::default();
        let watched = progress.clone();
        let job =
            Job::spawn(context, move || find(&folder, now, &watched).map_err(|error| error.to_string()));
        Self { job, progress, found: None, selected: None, comparison: Comparison::default() }
    }

    fn select(&mut self, context: &egui::Context, selected: Selected) {
        let Some(Ok(Found { projects, changes, views })) = &self.found else { return };
        let projects = projects.clone();
        match selected {
            Selected::View(index) if let Some(view) = views.get(index).cloned() => {
                self.comparison.start(context, move || Ok(Compared::of_view(projects, view)));
            }
            Selected::Change(index) if let Some(change) = changes.get(index).cloned() => {
                self.comparison.start(context, move || Compared::of_place(projects, &change.place));
            }
            _ => return,
        }
        self.selected = Some(selected);
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        if let Some(found) = self.job.finished() {
            let has_views = found.iter().flatten().any(|found| !found.views.is_empty());
            self.found = Some(found.flatten());
            self.select(ui, if has_views { Selected::View(0) } else { Selected::Change(0) });
        }
        ui.heading("Changes since the last commit");
        let found = match &self.found {
            Some(Ok(found)) if !found.changes.is_empty() => found,
            other => {
                match other {
                    None => widgets::progress(ui, &self.progress),
                    Some(Ok(_)) => _ = ui.weak("Nothing has changed."),
                    Some(Err(reason)) => _ = ui.label(RichText::new(reason).color(Palette::of(ui).error)),
                }
                return dialog_buttons(ui, &["Close"]).map(|_| Request::Cancel);
            }
        };
        self.comparison.show(ui, ["Last commit", "Now"], None);
        let height = (ui.content_rect().height() * 0.28).max(3.0 * theme::ROW);
        let lists = ui.horizontal_top(|ui| {
            let screens = ui.allocate_ui(egui::vec2(SCREENS_WIDTH, height), |ui| {
                ui.vertical(|ui| found.screens(ui, self.selected, height)).inner
            });
            screens.inner.or(ui.vertical(|ui| found.list(ui, self.selected, height)).inner)
        });
        let way_there = match self.selected {
            Some(Selected::Change(index)) => found.way_to(&found.changes[index]),
            _ => None,
        };
        let labels: &[_] = if way_there.is_some() { &["Close", "Go to it"] } else { &["Close"] };
        lists.inner.into_iter().for_each(|selected| self.select(ui, selected));
        let choice = dialog_buttons(ui, labels)?;
        Some(way_there.filter(|_| choice == 1).map_or(Request::Cancel, Request::Reviewed))
    }
}

impl Found {
    fn screens(&self, ui: &mut Ui, selected: Option<Selected>, height: f32) -> Option<Selected> {
        let screens = self.views.chunk_by(|one, next| one.screen == next.screen).count();
        rows(
            ui,
            &format!("{} with a different picture", count(screens, "screen")),
            self.views.len(),
            height,
            |ui, index| {
                let View { screen, .. } = &self.views[index];
                let row = ListRow {
                    detail: &self.views[index].to_string(),
                    is_selected: selected == Some(Selected::View(index)),
                    ..ListRow::new(screen).icon(icon::SCREEN)
                };
                row.show(ui).clicked().then_some(Selected::View(index))
            },
        )
    }

    fn list(&self, ui: &mut Ui, selected: Option<Selected>, height: f32) -> Option<Selected> {
        rows(ui, &count(self.changes.len(), "change"), self.changes.len(), height, |ui, index| {
            let change = &self.changes[index];
            let mark = match change.kind {
                Kind::Added => icon::PLUS,
                Kind::Removed => icon::MINUS,
                _ => icon::PENCIL,
            };
            let words = change.to_string();
            let row = ListRow {
                is_selected: selected == Some(Selected::Change(index)),
                ..ListRow::new(&words).icon(mark)
            };
            row.show(ui).on_hover_text(&words).clicked().then_some(Selected::Change(index))
        })
    }

    /// Opens the tree that a change is in, and selects its element.
    fn way_to(&self, change: &Difference) -> Option<Vec<Action>> {
        let tree = change.place.tree().filter(|tree| tree.root(&self.projects[1]).is_some())?;
        Some(vec![
            Action::ShowTree(tree),
            Action::Select(change.place.element.iter().map(|(id, _)| id.clone()).collect()),
        ])
    }
}

/// A title over a list. Returns what the row that was clicked gave.
fn rows(
    ui: &mut Ui,
    title: &str,
    number: usize,
    height: f32,
    row: impl Fn(&mut Ui, usize) -> Option<Selected>,
) -> Option<Selected> {
    ui.label(RichText::new(title).font(theme::strong(theme::body().size)));
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .id_salt(title)
        .min_scrolled_height(height)
        .max_height(height)
        .auto_shrink(false);
    list.show_rows(ui, theme::ROW, number, |ui, range| range.filter_map(|index| row(ui, index)).last()).inner
}
