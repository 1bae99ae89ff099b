//! Saving, and the conflicts that may stand in its way.

use std::path::Path;

use quoin_edit::Document;
use quoin_formats::internal::ReadOnly;
use quoin_merge::{Conflict, Place};

use super::{Files, Handled, conflicts::Conflicts, dialog::Dialog};
use crate::{action::Actions, notice::Notice};

impl Files {
    /// Shows conflicts when they first appear, and not again once they have been put off.
    pub(super) fn offer_conflicts(&mut self, context: &egui::Context, document: &Document) {
        match document.dispute() {
            None => self.offered.clear(),
            Some(dispute) if self.dialog.is_none() && dispute.conflicts != self.offered => {
                self.show_conflicts(context, document, false);
            }
            Some(_) => {}
        }
    }

    pub(super) fn show_conflicts(&mut self, context: &egui::Context, document: &Document, saves: bool) {
        if let Some(dispute) = document.dispute() {
            self.offered.clone_from(&dispute.conflicts);
            self.dialog = Some(Dialog::Conflicts(Box::new(Conflicts::new(
                context,
                dispute.clone(),
                document.folder(),
                saves,
            ))));
        }
    }

    pub(super) fn settle(
        &mut self,
        shown: &[Conflict],
        theirs: &[Place],
        document: &mut Document,
    ) -> Result<(), String> {
        self.dialog = None;
        document.settle(shown, theirs).map_err(|error| format!("The conflicts are still there.\n{error}"))
    }

    pub(super) fn save_in_place(
        &mut self,
        context: &egui::Context,
        read_only: ReadOnly,
        document: &mut Document,
        actions: &mut Actions,
    ) -> Handled {
        document.reload();
        if document.dispute().is_some_and(|dispute| !dispute.is_from_git()) {
            self.show_conflicts(context, document, true);
            return Ok(None);
        }
        let protected = document.read_only_changes();
        if read_only == ReadOnly::Refuse && !protected.is_empty() {
            self.dialog = Some(Dialog::ReadOnly(protected));
            return Ok(None);
        }
        let folder = document.folder().map(Path::to_owned).unwrap_or_default();
        match self.save(document, &folder, read_only, actions) {
            // A file with git's markers cannot be saved until its conflicts are resolved.
            Err(_) if document.dispute().is_some() => {
                self.show_conflicts(context, document, true);
                Ok(None)
            }
            outcome => outcome.inspect_err(|_| self.after_saving = None),
        }
    }

    pub(super) fn save(
        &mut self,
        document: &mut Document,
        folder: &Path,
        read_only: ReadOnly,
        actions: &mut Actions,
    ) -> Handled {
        document.save(folder, read_only).map_err(|error| format!("Nothing was saved.\n{error}"))?;
        self.dialog = None;
        actions.push(Notice::done(format!("Saved to {}", folder.display())));
        self.after_saving.take().into_iter().for_each(|request| actions.push(request));
        Ok(None)
    }
}
