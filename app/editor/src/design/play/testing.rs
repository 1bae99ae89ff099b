//! The play tests beside Play's log: the saved ones with their results, or the one that is open.

use std::collections::BTreeMap;

use egui::{Response, Ui, UiBuilder, vec2};
use quoin_edit::{Document, Edit, EditError, unused_name};
use quoin_formats::{Display, Project, internal::count};
use quoin_play::{PlayTest, failures, path_of, test_names};

use super::recording::Recording;
use crate::{
    action::{Action, Actions},
    command::Command,
    job::Job,
    notice::Notice,
    theme::{self, Palette},
    widgets::{self, ListRow, icon},
};

/// Why a test failed, and the first case in which it did. A file that cannot be read has no case.
type Failed = (String, Option<(String, Display)>);
/// By the test's name.
type Results = BTreeMap<String, Option<Failed>>;

/// It outlasts Play, so that leaving that loses no recording.
#[derive(Default)]
pub struct Testing {
    pub recording: Option<Recording>,
    /// A recording that has been handed to the document, which may yet refuse its name.
    saving: Option<Recording>,
    job: Option<Job<(Project, Results)>>,
    /// The last run, and the project that it was of.
    results: Option<(Project, Results)>,
}

fn run_all(project: Project) -> (Project, Results) {
    let failed = |name: &str| match PlayTest::read(&project, name) {
        Err(error) => Some((error.to_string(), None)),
        Ok(test) => failures(&project, &test).into_iter().next().map(|(failure, cases)| {
            (failure.in_file(&path_of(name), &test.steps).to_string(), cases.into_iter().next())
        }),
    };
    let results = test_names(&project).map(|name| (name.to_owned(), failed(name))).collect();
    (project, results)
}

impl Testing {
    /// Starts a test on the open screen, unless one is open.
    pub fn record(&mut self, document: &Document) -> &mut Recording {
        self.recording.get_or_insert_with(|| {
            let screen = document.screen().unwrap_or_default().to_owned();
            let name = unused_name(&screen.replace('/', "_"), |name| {
                test_names(document.project()).any(|own| own == name)
            });
            let [data, theme] =
                [document.data_set(), document.engine.theme()].map(|name| name.map(str::to_owned));
            Recording::new(name, None, PlayTest { screen, data, theme, ..PlayTest::default() })
        })
    }

    /// Stores the open test, and keeps it open. A name that another test has gets a number.
    pub fn store(&mut self, document: &mut Document) -> Result<(), EditError> {
        self.follow(document.project());
        let Some(recording) = self.recording.as_mut().filter(|open| open.has_unsaved_steps()) else {
            return Ok(());
        };
        let is_taken = |name: &str| {
            recording.saved_as() != Some(name) && test_names(document.project()).any(|own| own == name)
        };
        recording.name = unused_name(&recording.name, is_taken);
        document.apply(recording.edit(), None)?;
        recording.mark_as_saved();
        Ok(())
    }

    fn follow(&mut self, project: &Project) {
        self.recording = self.recording.take().and_then(|open| open.following(project));
    }

    fn start_run(&mut self, context: &egui::Context, document: &Document) {
        let project = document.project().clone();
        self.job = Some(Job::spawn(context, move || run_all(project)));
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        match self.saving.take() {
            Some(saved) if test_names(document.project()).any(|name| name == saved.name) => {
                self.start_run(ui, document)
            }
            Some(refused) => self.recording = Some(refused),
            None => {}
        }
        if let Some(results) = self.job.as_ref().and_then(Job::finished) {
            self.job = None;
            self.results = results.map_err(|reason| actions.push(Notice::failure(reason))).ok();
        }
        self.follow(document.project());
        if self.recording.is_some() {
            self.show_recording(ui, document, actions)
        } else {
            self.show_list(ui, document, actions)
        }
    }

    fn show_recording(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let Some(recording) = &mut self.recording else { return };
        let (mut saves, mut discards) = (false, false);
        widgets::heading(ui, "", |ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            discards = widgets::icon_button(ui, icon::CROSS, "Close without saving", false).clicked();
            saves = ui.add_enabled(!recording.is_empty(), egui::Button::new("Save test")).clicked();
            let expect = widgets::labelled_button(ui, icon::EYE, "Expect", recording.is_pointing);
            actions.extend(
                expect.on_hover_text(Command::Expect.tooltip(ui)).clicked().then_some(Command::Expect),
            );
            widgets::live_text(ui, &mut recording.name, "Test name", Some(icon::RECORD));
        });
        recording.show_steps(ui);
        let is_taken = |name: &str| Some(name) != recording.saved_as() && name == recording.name;
        if saves && test_names(document.project()).any(is_taken) {
            actions.push(Notice::failure(format!("There is a play test {:?} already", recording.name)));
        } else if saves {
            actions.push(recording.edit());
            self.saving = self.recording.take();
        } else if discards {
            self.recording = None;
        }
    }

    fn show_list(&mut self, ui: &mut Ui, document: &Document, actions: &mut Actions) {
        let (project, palette) = (document.project(), Palette::of(ui));
        let names: Vec<_> = test_names(project).collect();
        widgets::heading(ui, "Play tests", |ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            let record = ui.add_enabled_ui(!document.is_component(), |ui| {
                widgets::labelled_button(ui, icon::RECORD, "Record", false)
            });
            actions.extend(
                record.inner.on_hover_text(Command::Record.tooltip(ui)).clicked().then_some(Command::Record),
            );
            let run = egui::Button::new(if self.job.is_some() { "Running…" } else { "Run all" });
            let cases = count(quoin_play::cases(project).len(), "case");
            let run = ui.add_enabled(self.job.is_none() && !names.is_empty(), run);
            if run.on_hover_text(format!("In every locale and on every display: {cases}")).clicked() {
                self.start_run(ui, document);
            }
        });
        if names.is_empty() {
            return widgets::note(
                ui,
                "Record a run, and it can be replayed in every locale and on every display.",
            );
        }
        let is_current =
            self.results.as_ref().is_some_and(|(tested, _)| quoin_edit::is_same_project(tested, project));
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().id_salt("tests").auto_shrink(false).show_rows(
            ui,
            theme::ROW,
            names.len(),
            |ui, range| {
                for &name in &names[range] {
                    let result = self
                        .results
                        .as_ref()
                        .filter(|_| is_current)
                        .and_then(|(_, results)| results.get(name))
                        .cloned();
                    let (mark, detail, icon_color) = match &result {
                        None => (icon::PLAY, "", None),
                        Some(None) => (icon::CHECK, "passed", None),
                        Some(Some(_)) => (icon::WARNING, "failed", Some(palette.error)),
                    };
                    let row = ListRow { detail, icon_color, ..ListRow::new(name).icon(mark) };
                    let (response, is_deleted) = deletable_row(ui, row, &format!("Delete the test {name}"));
                    actions.extend(is_deleted.then(|| Edit::SetPlayTest { name: name.into(), test: None }));
                    let (hint, case) = result
                        .flatten()
                        .unwrap_or(("Click to replay it here, and to go on recording.".into(), None));
                    if response.on_hover_text(hint).clicked() {
                        self.open(project, name, case, actions);
                    }
                }
            },
        );
    }

    /// A test that failed is replayed in the case where it did.
    fn open(
        &mut self,
        project: &Project,
        name: &str,
        case: Option<(String, Display)>,
        actions: &mut Actions,
    ) {
        match PlayTest::read(project, name) {
            Ok(test) => self.recording = Some(Recording::new(name.into(), Some(name.into()), test)),
            Err(error) => actions.push(Notice::failure(error)),
        }
        if let Some((locale, display)) = case {
            actions.extend([Action::ShowLocale(locale), Action::ShowDisplay(Some(display))]);
        }
    }
}

/// A row with a button at its right. Returns the row, and whether that was clicked.
pub(super) fn deletable_row(ui: &mut Ui, row: ListRow<'_>, label: &str) -> (Response, bool) {
    let response = ListRow { reserved: theme::ROW, ..row }.show(ui);
    let button = egui::Rect::from_min_size(
        response.rect.right_top() - vec2(theme::ROW + theme::GAP, 0.0),
        vec2(theme::ROW, theme::ROW),
    );
    let cell = &mut ui.new_child(UiBuilder::new().id_salt(label).max_rect(button));
    (response, widgets::icon_button(cell, icon::MINUS, label, false).clicked())
}
