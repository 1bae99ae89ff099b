//! The dialog of an import: its progress, and then what it would change, before it changes anything.

use std::rc::Rc;

use egui::{Align, Layout, RichText, ScrollArea, Ui, UiBuilder, vec2};
use quoin_bake::Progress;
use quoin_edit::Document;
use quoin_formats::{Project, internal::count};
use quoin_merge::Place;

use super::importing::{self, Options, Proposal};
use crate::{
    action::{Done, Incoming, Request},
    job::Job,
    theme::{self, Palette},
    widgets::{self, Face, dialog_buttons},
};

pub const WIDTH: f32 = 680.0;
const CHOICE_WIDTH: f32 = 220.0;

/// A rule and a title over one part of the dialog.
fn section(ui: &mut Ui, title: impl Into<String>) {
    ui.separator();
    ui.label(RichText::new(title).font(theme::strong(theme::body().size)));
}

/// A list in a dialog. Four of them fit a small window.
pub fn list(ui: &Ui, name: &str) -> ScrollArea {
    let height = ((ui.content_rect().height() - 320.0) / 4.0).clamp(2.0 * theme::ROW, 170.0);
    ScrollArea::vertical()
        .id_salt(name)
        .max_height(height)
        .min_scrolled_height(0.0)
        .auto_shrink([false, true])
}

/// Some words, and room at their right for the choice that they are about.
fn choice_row(ui: &mut Ui, name: &str, words: impl Into<RichText>) -> Ui {
    let (mut left, choice) = widgets::split(&mut widgets::full_row(ui, name), CHOICE_WIDTH);
    let rect = left.max_rect().with_min_x(ui.max_rect().left());
    let mut left =
        left.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    left.add(egui::Label::new(words.into()).truncate());
    choice
}

enum Stage {
    Reading(Job<Result<Proposal, String>>),
    Asking(Rc<Proposal>),
    Applying(Job<Done>),
    Failed(String),
}

impl Stage {
    fn reading(
        context: &egui::Context,
        incoming: &Incoming,
        project: &Project,
        options: &Options,
        progress: &Progress,
    ) -> Self {
        let (incoming, project, options, progress) =
            (incoming.clone(), project.clone(), options.clone(), progress.clone());
        Self::Reading(Job::spawn(context, move || {
            importing::propose(&incoming, &project, &options, &progress)
        }))
    }
}

pub struct Review {
    incoming: Incoming,
    options: Options,
    /// The project that the proposal is for, and the document's revision then.
    project: Project,
    revision: u64,
    /// Whether the open project is only a template, which nobody would want a design added to.
    is_untouched: bool,
    /// The conflicts in which the design's side is taken.
    from_design: Vec<Place>,
    progress: Progress,
    stage: Stage,
}

impl Drop for Review {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Review {
    pub fn new(context: &egui::Context, incoming: Incoming, document: &Document) -> Self {
        let project = document.project().clone();
        let options =
            Options { font_choices: quoin_import::remembered_font_choices(&project), is_new: false };
        let progress = Progress::default();
        Self {
            stage: Stage::reading(context, &incoming, &project, &options, &progress),
            incoming,
            options,
            project,
            revision: document.revision(),
            is_untouched: document.folder().is_none() && document.history().undo_label().is_none(),
            from_design: Vec::new(),
            progress,
        }
    }

    fn start(&mut self, context: &egui::Context) {
        std::mem::take(&mut self.progress).cancel();
        self.stage = Stage::reading(context, &self.incoming, &self.project, &self.options, &self.progress);
    }

    /// Starts again if the project has changed meanwhile, as it does when its files do.
    pub fn follow(&mut self, context: &egui::Context, document: &Document) {
        if std::mem::replace(&mut self.revision, document.revision()) != document.revision()
            && self.project != *document.project()
        {
            self.project = document.project().clone();
            self.start(context);
        }
    }

    fn apply(&mut self, context: &egui::Context, proposal: &Proposal) {
        let (outcome, project, from_design) =
            (proposal.outcome.clone(), self.project.clone(), self.from_design.clone());
        self.stage =
            Stage::Applying(Job::spawn(context, move || importing::actions(outcome, &project, &from_design)));
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        match &self.stage {
            Stage::Reading(job) if let Some(done) = job.finished() => {
                match (done.flatten(), &self.incoming) {
                    (
                        Ok(Proposal { imported: Some(imported), .. }),
                        Incoming::Design { opens_at_once: true, .. },
                    ) => {
                        return Some(Request::Leave {
                            save: false,
                            then: Box::new(Request::Converted(imported)),
                        });
                    }
                    // A paste that loses nothing needs no questions.
                    (Ok(proposal), Incoming::Paste { .. })
                        if proposal.warnings.is_empty() && proposal.missing_fonts.is_empty() =>
                    {
                        self.apply(ui, &proposal)
                    }
                    (Ok(proposal), _) => self.stage = Stage::Asking(Rc::new(proposal)),
                    (Err(reason), _) => self.stage = Stage::Failed(reason),
                }
            }
            Stage::Applying(job) if let Some(done) = job.finished() => match done.flatten() {
                Ok(actions) => return Some(Request::Reviewed(actions)),
                Err(reason) => self.stage = Stage::Failed(reason),
            },
            _ => {}
        }
        match &self.stage {
            Stage::Asking(proposal) => self.ask(ui, &proposal.clone()),
            Stage::Failed(reason) => {
                ui.heading("Nothing was imported");
                ui.label(RichText::new(reason).color(Palette::of(ui).error));
                dialog_buttons(ui, &["Close"]).map(|_| Request::Cancel)
            }
            Stage::Reading(_) | Stage::Applying(_) => {
                ui.heading("Importing");
                widgets::progress(ui, &self.progress);
                ui.button("Cancel").clicked().then_some(Request::Cancel)
            }
        }
    }

    fn ask(&mut self, ui: &mut Ui, proposal: &Proposal) -> Option<Request> {
        let before = self.options.clone();
        ui.heading(&proposal.heading);
        self.fonts(ui, proposal);
        self.conflicts(ui, proposal);
        if !proposal.changes.is_empty() {
            section(ui, count(proposal.changes.len(), "change"));
            let height = ui.text_style_height(&egui::TextStyle::Body);
            list(ui, "changes").show_rows(ui, height, proposal.changes.len(), |ui, rows| {
                proposal.changes[rows]
                    .iter()
                    .for_each(|change| _ = ui.add(egui::Label::new(change).truncate()));
            });
        } else if proposal.replaces.is_some() && proposal.conflicts.is_empty() {
            ui.weak("Nothing in the design has changed since it was imported.");
        }
        if !proposal.warnings.is_empty() {
            section(ui, "Not kept as it is");
            let lines = proposal.warnings.iter().map(|warning| {
                format!(
                    "{}: {}",
                    Some(&warning.place).filter(|place| !place.is_empty()).unwrap_or(&warning.file),
                    warning.cause
                )
            });
            let text = lines.collect::<Vec<_>>().join("\n");
            list(ui, "warnings").show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)));
        }
        if proposal.replaces.is_some() || self.options.is_new {
            ui.separator();
            let row = &mut widgets::full_row(ui, "");
            self.options.is_new =
                widgets::check(row, "It is another design: add it beside the first", self.options.is_new)
                    .unwrap_or(self.options.is_new);
        }

        const AS_PROJECT: &str = "Open as a new project";
        let labels: &[&str] = match (&self.incoming, &proposal.imported) {
            (Incoming::Paste { .. }, _) => &["Paste", "Cancel"],
            (_, None) => &["Import", "Cancel"],
            _ if proposal.replaces.is_some() => &["Update", "Cancel"],
            _ if self.is_untouched => &[AS_PROJECT, "Add to this project", "Cancel"],
            _ => &["Add to this project", AS_PROJECT, "Cancel"],
        };
        match dialog_buttons(ui, labels).map(|choice| labels[choice]) {
            _ if self.options != before => self.start(ui),
            Some("Cancel") => return Some(Request::Cancel),
            Some(AS_PROJECT) => return proposal.imported.clone().map(Request::Converted),
            Some(_) => self.apply(ui, proposal),
            None => {}
        }
        None
    }

    /// A row for each font that is missing, or that another has been chosen for.
    fn fonts(&mut self, ui: &mut Ui, proposal: &Proposal) {
        let chosen = self.options.font_choices.keys().map(|family| (family.clone(), String::new()));
        let rows: std::collections::BTreeMap<_, _> =
            chosen.chain(proposal.missing_fonts.iter().cloned()).collect();
        if rows.is_empty() || proposal.families.is_empty() {
            return;
        }
        section(ui, "Fonts that are not installed");
        let families = proposal.families.iter().map(|family| (Some(family.clone()), family.as_str()));
        let choices: Vec<_> = [(None, "A stand-in, at the same size")].into_iter().chain(families).collect();
        list(ui, "fonts").show(ui, |ui| {
            for (family, styles) in rows {
                let words = if styles.is_empty() { family.clone() } else { format!("{family} ({styles})") };
                let mut choice = choice_row(ui, &format!("Font for {family}"), words);
                match widgets::dropdown(
                    &mut choice,
                    Some(&self.options.font_choices.get(&family).cloned()),
                    &choices,
                ) {
                    Some(Some(other)) => _ = self.options.font_choices.insert(family, other),
                    Some(None) => _ = self.options.font_choices.remove(&family),
                    None => {}
                }
            }
        });
    }

    fn conflicts(&mut self, ui: &mut Ui, proposal: &Proposal) {
        if proposal.conflicts.is_empty() {
            return;
        }
        let sides =
            |all: &'static str, others: &'static str| [(false, Face::Text(all)), (true, Face::Text(others))];
        let taken =
            proposal.conflicts.iter().filter(|conflict| self.from_design.contains(&conflict.place)).count();
        let title =
            format!("{}: changed here and in the design", count(proposal.conflicts.len(), "conflict"));
        ui.separator();
        let mut all =
            choice_row(ui, "All conflicts", RichText::new(title).font(theme::strong(theme::body().size)));
        let shared = [(0, false), (proposal.conflicts.len(), true)]
            .into_iter()
            .find(|(number, _)| *number == taken)
            .map(|(_, is_taken)| is_taken);
        if let Some(takes) =
            widgets::segments(&mut all, shared.as_ref(), &sides("All mine", "All the design's"))
        {
            self.from_design =
                proposal.conflicts.iter().filter(|_| takes).map(|conflict| conflict.place.clone()).collect();
        }
        let height = 2.0 * theme::ROW;
        list(ui, "conflicts").show_rows(ui, height, proposal.conflicts.len(), |ui, rows| {
            for conflict in &proposal.conflicts[rows] {
                ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.set_min_height(height);
                    let place = conflict.place.to_string();
                    let mut choice = choice_row(ui, &place, &place);
                    let is_taken = self.from_design.contains(&conflict.place);
                    if let Some(takes) =
                        widgets::segments(&mut choice, Some(&is_taken), &sides("Mine", "The design's"))
                    {
                        self.from_design.retain(|own| *own != conflict.place);
                        self.from_design.extend(takes.then(|| conflict.place.clone()));
                    }
                    let both = RichText::new(format!(
                        "Here it {}. In the design it {}.",
                        conflict.ours, conflict.theirs
                    ))
                    .weak();
                    ui.add(egui::Label::new(both).truncate());
                });
            }
        });
    }
}
