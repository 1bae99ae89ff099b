//! The list of problems, which a worker keeps up with the project.

use std::{collections::BTreeSet, sync::Arc};

use egui::{Context, Rect, Ui, UiBuilder, vec2};
use quoin_bake::{
    Cache, Finding, Progress, Severity,
    internal::{finding_case, finding_of_file, is_unfounded},
};
use quoin_edit::{Document, Edit, TreeName, is_same_project};
use quoin_formats::{FileError, Project, internal::is_image};

use crate::{
    action::{Action, Actions},
    job::Job,
    memo::Memo,
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

/// Seconds without an edit after which the project is checked.
const DELAY: f64 = 0.4;

/// Work that stops when it is dropped.
struct Run(Progress, Job<Vec<Finding>>);

impl Drop for Run {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[derive(Default)]
pub struct Problems {
    /// The project that was seen last, with its revision, and when it is due to be checked.
    seen: Option<(Project, u64)>,
    due: Option<f64>,
    run: Option<Run>,
    /// What the last check to end found, and how many have.
    found: (Vec<Finding>, u64),
    all: Memo<(u64, u64), Arc<[Finding]>>,
    /// Spares each check what the edits since the last did not touch.
    cache: Option<Cache>,
    /// The last revision outside a drag.
    settled: u64,
    /// The files that the project had when it was opened. An image that came later has had no time to be used.
    first_assets: Option<BTreeSet<String>>,
    pub is_open: bool,
}

pub fn color(ui: &Ui, severity: Severity) -> egui::Color32 {
    if severity == Severity::Error { Palette::of(ui).error } else { Palette::of(ui).warning }
}

fn unchecked(cause: impl std::fmt::Display) -> Vec<Finding> {
    vec![finding_of_file("file", FileError::new("The checks", cause))]
}

impl Problems {
    /// Whether the list is of an earlier state of the project.
    pub fn is_behind(&self) -> bool {
        self.due.is_some() || self.run.is_some()
    }

    /// What the last check to end found.
    pub fn checked(&self) -> &[Finding] {
        &self.found.0
    }

    /// Files that cannot be read come first, and the open component's own problems last.
    pub fn follow(&mut self, context: &Context, document: &Document) -> Arc<[Finding]> {
        let (now, is_pressing) = context.input(|input| (input.time, input.pointer.any_down()));
        let first_assets =
            self.first_assets.get_or_insert_with(|| document.project().assets.keys().cloned().collect());
        if self.seen.as_ref().is_none_or(|(_, revision)| *revision != document.revision()) {
            let before = self.seen.replace((document.project().clone(), document.revision()));
            if before.is_none_or(|(before, _)| !is_same_project(&before, document.project())) {
                (self.due, self.run) = (Some(now + DELAY), None);
            }
        }
        if self.due.take_if(|due| *due <= now && !is_pressing).is_some() {
            let (project, progress) = (document.project().clone(), Progress::default());
            let cache = self.cache.get_or_insert_with(Cache::in_memory).clone();
            let check = move |progress: Progress| {
                quoin_bake::check_with(&project, &cache, &progress).unwrap_or_else(unchecked)
            };
            self.run = Some(Run(progress.clone(), Job::spawn(context, move || check(progress))));
        }
        self.due
            .iter()
            .filter(|_| !is_pressing)
            .for_each(|due| context.request_repaint_after_secs((due - now) as f32));
        if let Some(found) = self.run.as_ref().and_then(|run| run.1.finished()) {
            let mut found = found.unwrap_or_else(unchecked);
            found.retain(|found| {
                found.rule != "unused" || !is_image(&found.file) || first_assets.contains(&found.file)
            });
            (self.run, self.found) = (None, (found, self.found.1 + 1));
        }
        let gather = || {
            let unread =
                document.broken().iter().chain(document.script_errors()).map(|error| ("file", error.clone()));
            let own = document
                .is_component()
                .then(|| document.problems())
                .into_iter()
                .flatten()
                .filter(|problem| problem.rule.is_error());
            let others = own
                .map(|problem| ("reference", problem.detail))
                .chain(document.warnings().iter().map(|warning| ("look", warning.clone())));
            let finding = |(rule, error)| finding_of_file(rule, error);
            let found = self.found.0.iter().filter(|found| !is_unfounded(found, document.broken()));
            unread.map(finding).chain(found.cloned()).chain(others.map(finding)).collect()
        };
        // A drag may make a revision in every frame, and there may be thousands of findings to copy.
        if !is_pressing {
            self.settled = document.revision();
        }
        self.all.get((self.settled, self.found.1), gather).clone()
    }

    pub fn show(
        &self,
        ui: &mut Ui,
        findings: &[Finding],
        document: &Document,
        shows_grid: bool,
        actions: &mut Actions,
    ) {
        if !self.is_open || findings.is_empty() {
            return;
        }
        widgets::dock(ui, widgets::Side::Bottom, "problems", 150.0, 60.0..=480.0, |ui| {
            ui.add_space(theme::TIGHT);
            ui.spacing_mut().item_spacing.y = 0.0;
            egui::ScrollArea::vertical().auto_shrink(false).show_rows(
                ui,
                theme::ROW,
                findings.len(),
                |ui, range| {
                    findings[range]
                        .iter()
                        .for_each(|finding| row(ui, finding, document, shows_grid, actions));
                },
            );
        });
    }
}

fn row(ui: &mut Ui, finding: &Finding, document: &Document, shows_grid: bool, actions: &mut Actions) {
    let place = [&finding.screen, &finding.element]
        .into_iter()
        .flatten()
        .map(String::as_str)
        .collect::<Vec<_>>()
        .join(" › ");
    let (label, case) = (
        format!("{}: {}", if place.is_empty() { &finding.file } else { &place }, finding.message),
        finding_case(finding),
    );
    let is_selected = finding.screen.is_some()
        && finding.screen.as_deref() == document.screen()
        && finding.element.as_ref().is_some_and(|id| document.selection().contains(id));
    let row = ListRow {
        icon_color: Some(color(ui, finding.severity)),
        detail: &case,
        reserved: theme::ROW,
        is_selected,
        ..ListRow::new(&label).icon(icon::WARNING)
    };
    let response = row.show(ui).on_hover_text(format!("{finding}\nThe rule is {}.", finding.rule));
    if response.clicked() {
        actions.extend(shows_grid.then_some(crate::command::Command::SizeGrid));
        actions.extend(way_to(finding, document));
    }
    let rect = Rect::from_min_size(
        response.rect.right_top() - vec2(theme::ROW + theme::GAP, 0.0),
        vec2(theme::ROW, theme::ROW),
    );
    let mut cell = ui.new_child(UiBuilder::new().id_salt(response.id).max_rect(rect));
    let rule = finding.rule;
    if rule == "sample-data"
        && widgets::icon_button(&mut cell, icon::EYE, "Move to the sample data", false).clicked()
    {
        actions.push(Edit::MovePlainSamples);
    }
    let Some((screen, element)) = finding.screen.clone().zip(finding.element.clone()) else { return };
    if widgets::icon_button(&mut cell, icon::EYE_SHUT, &format!("Ignore {rule} for {element}"), false)
        .clicked()
    {
        let silenced =
            document.project().manifest.checks.silenced.get(&screen).and_then(|all| all.get(&element));
        let mut rules = silenced.cloned().unwrap_or_default();
        if !rules.iter().any(|known| known == rule) {
            rules.push(rule.to_owned());
        }
        actions
            .push(Edit::setting(&["checks", "silenced", &screen, &element], rules).named("Ignore a problem"));
    }
}

/// Shows the case in which a problem is at its worst.
fn way_to(finding: &Finding, document: &Document) -> Vec<Action> {
    if quoin_formats::internal::is_script(&finding.file) {
        return vec![Action::ShowScript(finding.file.clone(), super::script::line_of(&finding.to_string()))];
    }
    let component = finding
        .file
        .strip_prefix("components/")
        .and_then(|file| file.strip_suffix(".json"))
        .map(|name| TreeName::Component(name.to_owned()));
    let tree = finding
        .screen
        .clone()
        .map(TreeName::Screen)
        .or(component)
        .filter(|tree| tree.root(document.project()).is_some());
    let mut way: Vec<_> = tree.map(Action::ShowTree).into_iter().collect();
    if let Some(locale) = finding.locale.clone() {
        way.extend([
            Action::ShowLocale(locale),
            Action::ShowDisplay(finding.display.clone()),
            Action::ShowData(finding.data.clone()),
            Action::ShowTheme(finding.theme.clone()),
        ]);
    }
    // A part that a widget made is not in the tree, and its id starts with the widget's.
    way.extend(
        finding
            .element
            .as_deref()
            .map(|id| Action::Select(vec![id.split("/@").next().unwrap_or(id).to_owned()])),
    );
    way
}
