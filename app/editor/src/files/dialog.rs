//! The modal dialog that is open, and the request that its answer makes.

use std::path::PathBuf;

use quoin_formats::{FileError, internal::count};

use super::{
    changes::Changes,
    comparison,
    conflicts::Conflicts,
    path_dialog::PathDialog,
    review::{self, Review},
};
use crate::{
    action::{Arrivals, Destination, Incomplete, OnClash, Request},
    recovery::Leftover,
    theme,
    widgets::{self, dialog_buttons},
};

pub const WIDTH: f32 = 480.0;

pub enum Dialog {
    Path(PathDialog),
    Unsaved {
        project: String,
        then: Option<Request>,
    },
    Conflicts(Box<Conflicts>),
    Changes(Box<Changes>),
    /// Read-only files that a save would replace.
    ReadOnly(Vec<String>),
    Recovery(Option<Box<Leftover>>),
    Incomplete(Box<Incomplete>),
    Review(Box<Review>),
    /// What an import made, and its warnings.
    Imported(String, String),
    /// Quitting waits for an export, with the revision of the document that the user agreed to leave.
    Exporting(Option<u64>),
    /// Images wait to come in, and the project has others at these paths.
    Replace(Box<Arrivals>, Vec<String>),
    /// What an import of images did, and the files that it could not take.
    LeftOut(String, Vec<FileError>),
    Failure(String),
}

impl Dialog {
    pub fn unsaved(project: &str, then: Request) -> Self {
        Self::Unsaved { project: project.to_owned(), then: Some(then) }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self, Self::Path(dialog) if dialog.is_waiting)
    }

    /// In the dialog whose answer failed, so that the path can be mended, or else in one of its own.
    pub fn show_failure(dialog: &mut Option<Self>, reason: String) {
        match dialog {
            Some(Self::Path(dialog)) if dialog.is_waiting => dialog.fail(reason),
            _ => *dialog = Some(Self::Failure(reason)),
        }
    }

    pub fn show(&mut self, context: &egui::Context, recent: &[PathBuf]) -> Option<Request> {
        let shown = widgets::modal(context, "dialog").show(context, |ui| {
            ui.set_width(match self {
                Self::Review(_) => review::WIDTH,
                Self::Conflicts(_) | Self::Changes(_) => comparison::dialog_width(context),
                _ => WIDTH,
            });
            ui.spacing_mut().item_spacing.y = theme::GAP;
            match self {
                Self::Path(dialog) => dialog.show(ui, recent),
                Self::Review(review) => review.show(ui),
                Self::Unsaved { project, then } => {
                    ui.heading(format!("Save your changes to {project}?"));
                    ui.weak("They will be lost if you don't.");
                    let choice = dialog_buttons(ui, &["Save", "Don't save", "Cancel"])?;
                    let leave = |then| Request::Leave { save: choice == 0, then: Box::new(then) };
                    Some(then.take().filter(|_| choice < 2).map_or(Request::Cancel, leave))
                }
                Self::Conflicts(conflicts) => conflicts.show(ui),
                Self::Changes(changes) => changes.show(ui),
                Self::ReadOnly(files) => {
                    ui.heading("Replace read-only files?");
                    ui.label(files.join(", "));
                    ui.weak("Version control may be holding them for somebody else. If you replace them, they stay read-only.");
                    let choice = dialog_buttons(ui, &["Cancel", "Replace"])?;
                    Some(if choice == 0 { Request::Cancel } else { Request::SaveOverReadOnly })
                }
                Self::Recovery(leftover) => {
                    let work = leftover.as_ref()?;
                    let age = indicatif::HumanDuration(work.time.elapsed().unwrap_or_default());
                    ui.heading(format!("Recover your work on {}?", work.name()));
                    ui.label(format!(
                        "Quoin stopped with unsaved edits to {}, made {age} ago.",
                        count(work.files().len(), "file")
                    ));
                    ui.weak(work.files().take(12).collect::<Vec<_>>().join(", "));
                    let choice = dialog_buttons(ui, &["Recover", "Discard", "Ask next time"])?;
                    Some(
                        leftover
                            .take()
                            .filter(|_| choice < 2)
                            .map_or(Request::Cancel, |work| Request::Recover(work, choice == 0)),
                    )
                }
                Self::Incomplete(export) => {
                    ui.heading("Some strings or glyphs are missing");
                    scrolled_text(ui, &export.missing);
                    let choice = dialog_buttons(ui, &["Cancel", "Export anyway"])?;
                    Some(if choice == 0 { Request::Cancel } else { Request::ExportAnyway(export.clone()) })
                }
                Self::Imported(summary, warnings) => {
                    ui.heading(format!("Imported {summary}"));
                    ui.weak("Save it to give it a folder. The files that it came from are unchanged.");
                    if !warnings.is_empty() {
                        scrolled_text(ui, warnings.trim_end());
                    }
                    dialog_buttons(ui, &["Close"]).map(|_| Request::Cancel)
                }
                Self::Exporting(_) => {
                    ui.heading("An export is still running");
                    ui.weak("Quoin quits when it is done.");
                    let choice = dialog_buttons(ui, &["Keep working", "Quit without it"])?;
                    Some(if choice == 0 { Request::Cancel } else { Request::Close })
                }
                Self::Replace(arrivals, paths) => {
                    ui.heading(format!("Replace {}?", count(paths.len(), "image")));
                    scrolled_text(ui, &paths.join("\n"));
                    ui.weak(match arrivals.destination {
                        Destination::InPlace => "The source has changed, and so has the project's copy since it was imported.",
                        _ => "The project has other pictures under these names. Whatever shows one will show the new picture.",
                    });
                    let choice = dialog_buttons(ui, &["Replace", "Keep both", "Cancel"])?;
                    let on_clash = [Some(OnClash::Replace), Some(OnClash::KeepBoth), None][choice];
                    Some(on_clash.map_or(Request::Cancel, |on_clash| Request::Place(std::mem::take(arrivals), on_clash)))
                }
                Self::LeftOut(summary, refused) => {
                    ui.heading(&*summary);
                    ui.weak(format!("Skipped {}:", count(refused.len(), "file")));
                    scrolled_text(ui, &refused.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"));
                    dialog_buttons(ui, &["Close"]).map(|_| Request::Cancel)
                }
                Self::Failure(reason) => {
                    ui.heading("Something went wrong");
                    scrolled_text(ui, reason);
                    dialog_buttons(ui, &["Close"]).map(|_| Request::Cancel)
                }
            }
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Request::Cancel))
    }
}

fn scrolled_text(ui: &mut egui::Ui, text: &str) {
    egui::ScrollArea::vertical()
        .max_height(320.0)
        .show(ui, |ui| ui.add(egui::Label::new(text).selectable(true)));
}
