//! New, open, save, import, export and quit: which dialog each needs, and what its answer does.

mod answering;
mod changes;
mod comparison;
mod conflicts;
mod dialog;
mod importing;
mod path_dialog;
mod paths;
mod placing_art;
mod reading_art;
mod review;
mod saving;
mod transfer;

use std::path::{Path, PathBuf};

use quoin_bake::Progress;
use quoin_edit::Document;
use quoin_formats::{
    FileError,
    internal::{ReadOnly, located_under},
};
use quoin_import::IMPORTERS;
use quoin_merge::Conflict;
use quoin_review::git;

pub use self::paths::file_name;
use self::{
    changes::Changes,
    dialog::Dialog,
    path_dialog::PathDialog,
    paths::{bundle_path, default_folder, font_path, unused_path},
    review::Review,
    transfer::{import_dropped, import_fonts, not_exported},
};
use super::{
    action::{Action, Actions},
    job::Job,
    notice::Notice,
    recovery::{Autosave, Leftover},
};
use crate::{
    action::{Done, Incoming, OnClash, Purpose, Request},
    sources::Sources,
    stage::Draw,
};

#[derive(Default)]
pub struct Files {
    dialog: Option<Dialog>,
    /// What waits for the project's first save.
    after_saving: Option<Request>,
    /// What waits for the open dialog to close.
    waiting: Vec<Request>,
    /// The work that the open dialog waits for.
    awaited: Option<Job<Done>>,
    jobs: Vec<Job<Done>>,
    exports: Vec<(Progress, Job<Done>)>,
    pub sources: Sources,
    pub autosave: Autosave,
    /// Where that writes.
    recovery: Option<PathBuf>,
    /// The conflicts that the designer has been shown.
    offered: Vec<Conflict>,
    pub last_export: Option<PathBuf>,
    last_font_folder: Option<PathBuf>,
}

impl Files {
    pub fn new(recovery: Option<PathBuf>) -> Self {
        Self { recovery, ..Self::default() }
    }

    /// Asks about unsaved work that a crash left behind: this project's, or with `any` whichever.
    pub fn offer_recovery(&mut self, document: &Document, any: bool) {
        let leftover = self.recovery.as_deref().and_then(|root| Leftover::find(root, document.folder(), any));
        self.dialog = leftover.map(|leftover| Dialog::Recovery(Some(Box::new(leftover))));
    }

    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    fn is_waiting(&self) -> bool {
        self.dialog.as_ref().is_some_and(Dialog::is_waiting)
    }

    pub fn export_progress(&self) -> Option<&Progress> {
        self.exports.first().map(|(progress, _)| progress)
    }

    pub fn show(
        &mut self,
        context: &egui::Context,
        document: &Document,
        recent: &[PathBuf],
        actions: &mut Actions,
    ) {
        let failure = self.recovery.as_deref().and_then(|root| self.autosave.follow(context, root, document));
        actions
            .extend(failure.map(|error| Notice::failure(format!("Autosave failed, so save soon.\n{error}"))));
        // Before the jobs are looked at, so that an export that fails has put up its own dialog by now.
        if let Some(Dialog::Exporting(agreed)) = &mut self.dialog {
            if *agreed.get_or_insert(document.revision()) != document.revision() {
                actions.push(Request::Quit);
            } else if self.exports.is_empty() {
                actions.push(Request::Close);
            }
        }
        if self.dialog.is_none() {
            actions.extend(self.waiting.drain(..));
        }
        if !self.is_waiting() {
            self.jobs.extend(self.awaited.take());
        }
        let mut has_ended = |job: &Job<Done>, request: fn(Done) -> Request| {
            job.finished().map(|done| actions.push(request(done.flatten()))).is_some()
        };
        self.awaited.take_if(|job| has_ended(job, Request::Answered));
        self.jobs.retain(|job| !has_ended(job, Request::Finished));
        self.exports.retain(|(_, job)| !has_ended(job, Request::Finished));
        self.offer_conflicts(context, document);
        if let Some(Dialog::Review(review)) = &mut self.dialog {
            review.follow(context, document);
        }
        if let Some(request) = self.dialog.as_mut().and_then(|dialog| dialog.show(context, recent)) {
            actions.push(request);
        }
    }

    pub fn draw(&mut self, draw: &mut Draw<'_>) {
        match &mut self.dialog {
            Some(Dialog::Conflicts(dialog)) => dialog.comparison.draw(draw),
            Some(Dialog::Changes(dialog)) => dialog.comparison.draw(draw),
            _ => {}
        }
    }

    /// Returns a document if one is to replace the open one.
    pub fn handle(
        &mut self,
        context: &egui::Context,
        request: Request,
        document: &mut Document,
        actions: &mut Actions,
    ) -> Option<Document> {
        let name = file_name(&document.project().manifest.name);
        let beside = document.folder().and_then(Path::parent).map_or_else(default_folder, Path::to_owned);
        let is_recovery = matches!(request, Request::Recover(..));
        let result = match request {
            Request::Import(importer) if !IMPORTERS[importer].makes_whole_project() => {
                self.ask(Purpose::Import(importer, String::new()), PathBuf::new())
            }
            _ if request.closes_the_project() && document.has_unsaved_edits() => {
                self.dialog = Some(Dialog::unsaved(&document.project().manifest.name, request));
                Ok(None)
            }
            Request::Leave { save: true, then } => {
                (self.dialog, self.after_saving) = (None, Some(*then));
                return self.handle(context, Request::Save, document, actions);
            }
            Request::Leave { then, .. } => self.leave(context, *then, &beside, actions),
            Request::New
            | Request::Open
            | Request::OpenRecent(_)
            | Request::OpenTemplate(_)
            | Request::Import(_)
            | Request::Converted(_)
            | Request::Quit => self.leave(context, request, &beside, actions),
            Request::Save if document.folder().is_some() => {
                self.save_in_place(context, ReadOnly::Refuse, document, actions)
            }
            Request::Settle { shown, theirs, saves } => match self.settle(&shown, &theirs, document) {
                Ok(()) if saves => self.save_in_place(context, ReadOnly::Refuse, document, actions),
                outcome => outcome.map(|()| None),
            },
            Request::ShowConflicts => {
                self.show_conflicts(context, document, false);
                Ok(None)
            }
            Request::ShowChanges => {
                let changes =
                    |folder: &Path| Changes::new(context, folder.into(), document.project().clone());
                self.dialog = document.folder().map(|folder| Dialog::Changes(Box::new(changes(folder))));
                Ok(None)
            }
            Request::SetUpGit => {
                let folder = document.folder().map(Path::to_owned).unwrap_or_default();
                self.start(context, move || {
                    git::set_up_merging(&folder, &git::own_program()?)?;
                    Ok(vec![Notice::done("Git now merges this project with Quoin").into()])
                })
            }
            Request::SaveOverReadOnly => self.save_in_place(context, ReadOnly::Replace, document, actions),
            Request::Recover(leftover, true) => {
                self.autosave.recover(*leftover).inspect(|_| actions.push(Request::Reload)).map(Some)
            }
            Request::Recover(leftover, false) => {
                leftover.discard();
                self.offer_recovery(document, false);
                Ok(None)
            }
            Request::AskForStrings => self.ask(Purpose::StringsIn, PathBuf::new()),
            Request::AskForTranslations => self.ask(Purpose::TranslationsIn, PathBuf::new()),
            Request::ExportTranslations => self.ask(
                Purpose::TranslationsOut(Default::default()),
                unused_path(&beside, &format!("{name}_translations")),
            ),
            Request::AskForSounds => self.ask(Purpose::Sounds, PathBuf::new()),
            Request::AskForBackdrop => self.ask(Purpose::Backdrop, PathBuf::new()),
            Request::ExportStrings => {
                self.ask(Purpose::StringsOut, beside.join(format!("{name}_strings.csv")))
            }
            Request::Reload => {
                document.reload();
                Ok(None)
            }
            Request::Save | Request::SaveAs => self.ask(Purpose::SaveAs, unused_path(&beside, &name)),
            Request::Export
                if let Some(path) =
                    self.last_export.clone().filter(|path| path.parent().is_some_and(Path::is_dir)) =>
            {
                self.export(context, document, path)
            }
            Request::Export | Request::ExportAs => {
                let first = || document.folder().map_or_else(|| beside.join(&name), Path::to_owned);
                self.ask(Purpose::Export, self.last_export.clone().unwrap_or_else(|| bundle_path(first())))
            }
            Request::Incomplete(export) => {
                self.dialog = Some(Dialog::Incomplete(export));
                Ok(None)
            }
            Request::Review(incoming) => self.review(context, incoming, document),
            Request::Reviewed(results) => {
                self.dialog = None;
                actions.extend(results);
                Ok(None)
            }
            Request::Imported(summary, warnings) => {
                self.dialog = Some(Dialog::Imported(
                    summary,
                    warnings.iter().map(|warning| format!("{warning}\n")).collect(),
                ));
                Ok(None)
            }
            Request::ExportAnyway(export) => self.start_export(context, move |progress| {
                transfer::export(&export.project, &export.path, export.folder.as_deref(), true, progress)
            }),
            Request::AskForFonts(group, target) => self.ask(Purpose::Fonts(group, target), PathBuf::new()),
            Request::AskForImages(target) => self.ask(Purpose::Images(target), PathBuf::new()),
            Request::AskForGlyphImages(group, character) => {
                self.ask(Purpose::GlyphImages(group, character), PathBuf::new())
            }
            Request::AskForSheet => self.ask(Purpose::Sheet, PathBuf::new()),
            Request::AskForPictureFont => self.ask(Purpose::PictureFont, PathBuf::new()),
            Request::AskForCharacters(group) => self.ask(Purpose::Characters(group), PathBuf::new()),
            Request::ExportFont { name, baked, format } => {
                let path = self.last_font_folder.as_ref().unwrap_or(&beside).join(file_name(&name));
                self.ask(Purpose::Font(baked, format), font_path(path, format))
            }
            Request::SavePages(pages) => {
                self.ask(Purpose::Pages(pages), unused_path(&beside, &format!("{name}_pages")))
            }
            Request::AddFonts { group, paths, family, then_set } => {
                self.start(context, move || import_fonts(group, &paths, family.as_deref(), then_set))
            }
            Request::Dropped { paths, group } => match &paths[..] {
                [path] if path.join("quoin.json").is_file() || path.ends_with("quoin.json") => {
                    return self.handle(context, Request::OpenRecent(path.clone()), document, actions);
                }
                [path] if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) => {
                    self.answer(context, Purpose::StringsIn, paths, document, actions)
                }
                [path] if let Some(incoming) = transfer::incoming(path) => {
                    self.review(context, incoming, document)
                }
                _ => {
                    let project = document.project().clone();
                    self.start(context, move || Ok(import_dropped(&project, group, &paths)))
                }
            },
            Request::PastePicture(picture) => self.start(context, move || {
                Ok(vec![Request::Place(Box::new(reading_art::pasted(&picture)), OnClash::KeepBoth).into()])
            }),
            Request::FollowSources if self.sources.iter().next().is_none() => Ok(None),
            Request::FollowSources => {
                let (project, sources) = (document.project().clone(), self.sources.clone());
                self.start(context, move || {
                    Ok(vec![
                        Request::Place(
                            Box::new(reading_art::changed_sources(&project, &sources)),
                            OnClash::Ask,
                        )
                        .into(),
                    ])
                })
            }
            Request::Place(arrivals, on_clash) => {
                self.dialog
                    .take_if(|dialog| on_clash != OnClash::Ask && matches!(dialog, Dialog::Replace(..)));
                if self.dialog.is_some() {
                    self.waiting.push(Request::Place(arrivals, on_clash));
                } else {
                    self.dialog =
                        placing_art::place(*arrivals, on_clash, document, &mut self.sources, actions);
                }
                Ok(None)
            }
            Request::Answer(purpose, paths) => self.answer(context, purpose, paths, document, actions),
            Request::Cancel => {
                (self.dialog, self.after_saving) = (None, None);
                Ok(None)
            }
            Request::Close => {
                self.dialog = None;
                context.send_viewport_cmd(egui::ViewportCommand::Close);
                Ok(None)
            }
            Request::Finished(Ok(results)) => {
                actions.extend(results);
                Ok(None)
            }
            Request::Finished(Err(reason)) if matches!(self.dialog, Some(Dialog::Path(_))) => {
                actions.push(Notice::failure(reason));
                Ok(None)
            }
            Request::Finished(Err(reason)) => Err(reason),
            Request::Answered(done) => done.map(|results| {
                self.dialog.take_if(|dialog| dialog.is_waiting());
                results.into_iter().for_each(|action| actions.push(action));
                None
            }),
        };
        let opened = result.unwrap_or_else(|reason| {
            Dialog::show_failure(&mut self.dialog, reason);
            None
        });
        if let Some(opened) = &opened {
            // An export goes on: it has its own copy of the project.
            let Self { exports, autosave, recovery, .. } = std::mem::take(self);
            *self = Self { exports, autosave, recovery, ..Self::default() };
            if !is_recovery {
                self.autosave.discard();
                self.offer_recovery(opened, false);
            }
        }
        opened
    }

    fn leave(
        &mut self,
        context: &egui::Context,
        request: Request,
        beside: &Path,
        actions: &mut Actions,
    ) -> Handled {
        self.dialog = None;
        match request {
            Request::New => self.ask(Purpose::New(Default::default()), unused_path(beside, "game_ui")),
            Request::OpenRecent(folder) => open(&folder),
            Request::OpenTemplate(template) => Ok(Some(Document::new(template.project(), None))),
            Request::Import(importer) => self.ask(Purpose::Import(importer, String::new()), PathBuf::new()),
            Request::Converted(imported) => {
                actions.push(Request::Imported(imported.summary(), imported.warnings.clone()));
                Ok(Some(Document::new(imported.into_project(), None)))
            }
            Request::Quit if !self.exports.is_empty() => {
                self.dialog = Some(Dialog::Exporting(None));
                Ok(None)
            }
            Request::Quit => {
                context.send_viewport_cmd(egui::ViewportCommand::Close);
                Ok(None)
            }
            _ => self.ask(Purpose::Open, PathBuf::new()),
        }
    }

    fn review(&mut self, context: &egui::Context, incoming: Incoming, document: &Document) -> Handled {
        // A path that leads nowhere is refused where it was typed, so that it can be mended.
        if let Incoming::Design { path, .. } | Incoming::Translations(path) = &incoming {
            path.metadata().map_err(|error| FileError::new(path, error).to_string())?;
        }
        if self.dialog.is_some() && !self.is_waiting() {
            self.waiting.push(Request::Review(incoming));
        } else {
            self.dialog = Some(Dialog::Review(Box::new(Review::new(context, incoming, document))));
        }
        Ok(None)
    }

    fn ask(&mut self, purpose: Purpose, suggestion: PathBuf) -> Handled {
        self.dialog = Some(Dialog::Path(PathDialog::new(purpose, &suggestion)));
        Ok(None)
    }

    fn export(&mut self, context: &egui::Context, document: &Document, path: PathBuf) -> Handled {
        let (mistakes, project) =
            ([document.broken(), document.script_errors()].concat(), document.project().clone());
        mistakes.is_empty().then_some(()).ok_or_else(|| not_exported(&mistakes))?;
        self.last_export = std::path::absolute(&path).ok();
        let folder = document.folder().map(Path::to_owned);
        self.start_export(context, move |progress| {
            transfer::export(&project, &path, folder.as_deref(), false, progress)
        })
    }

    fn start_export(
        &mut self,
        context: &egui::Context,
        work: impl FnOnce(&Progress) -> Done + Send + 'static,
    ) -> Handled {
        let progress = Progress::default();
        let watched = progress.clone();
        self.exports.push((progress, Job::spawn(context, move || work(&watched))));
        self.dialog = None;
        Ok(None)
    }

    fn start(
        &mut self,
        context: &egui::Context,
        work: impl FnOnce() -> Result<Vec<Action>, FileError> + Send + 'static,
    ) -> Handled {
        let job = Job::spawn(context, || work().map_err(|error| error.to_string()));
        if self.is_waiting() && self.awaited.is_none() {
            self.awaited = Some(job);
        } else {
            self.jobs.push(job);
        }
        Ok(None)
    }
}

/// A document that is to replace the open one, or why a request failed.
type Handled = Result<Option<Document>, String>;

fn open(path: &Path) -> Handled {
    Document::open(path).map(Some).map_err(|error| located_under(error, path).to_string())
}
