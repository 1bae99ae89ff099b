//! New, open, save, import, export and quit: which dialog each needs, and what its answer does.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use quoin_bake::{BakedFonts, Progress};
use quoin_formats::{FileError, FontFormat};

use super::{
    action::{Action, Actions},
    dialog::{Dialog, Purpose},
    document::Document,
    edit,
    job::Job,
    merge::Keep,
    notice::Notice,
    transfer::{self, import_dropped, import_fonts, import_images, not_exported},
};
use crate::atlas_pages::Page;

pub enum Request {
    New,
    Open,
    OpenRecent(PathBuf),
    Save,
    SaveAs,
    Export,
    Quit,
    /// Asks for fonts to add to a group.
    AskForFonts(String),
    /// Asks for images, to show on these elements.
    AskForImages(Vec<String>),
    /// Asks for images to make glyphs of in a group, the first for this character.
    AskForGlyphImages(String, Option<char>),
    /// Asks for text files, whose characters a group is to bake.
    AskForCharacters(String),
    ExportFont {
        name: String,
        baked: Arc<BakedFonts>,
        format: FontFormat,
    },
    /// Asks for a folder to write atlas pages into.
    SavePages(Arc<[Page]>),
    /// Copies font files into a group: all of each, or one family.
    AddFonts {
        group: String,
        paths: Vec<PathBuf>,
        family: Option<String>,
    },
    Dropped {
        paths: Vec<PathBuf>,
        group: String,
    },
    /// What was typed or picked in a dialog.
    Answer(Purpose, Vec<PathBuf>),
    /// Goes on with a request that drops the open project, saving that first or not.
    Leave {
        save: bool,
        then: Box<Request>,
    },
    /// Takes in changes that were made to the files outside the editor.
    Reload,
    /// Saves, having decided about the files that were also changed outside.
    Settle(Keep),
    /// Closes the dialog.
    Cancel,
    /// Closes the dialog that started some work, or shows in it why the work failed.
    Finished(Result<Vec<Action>, String>),
}

#[derive(Default)]
pub struct Files {
    dialog: Option<Dialog>,
    /// What waits for the project's first save.
    after_saving: Option<Request>,
    jobs: Vec<Job<Request>>,
    exports: Vec<(Progress, Job<Request>)>,
    last_export: Option<PathBuf>,
    last_font_folder: Option<PathBuf>,
}

impl Files {
    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn export_progress(&self) -> Option<&Progress> {
        self.exports.first().map(|(progress, _)| progress)
    }

    pub fn show(&mut self, context: &egui::Context, recent: &[PathBuf], actions: &mut Actions) {
        self.jobs.retain(|job| job.finished().map(|request| actions.push(request)).is_none());
        self.exports.retain(|(_, job)| job.finished().map(|request| actions.push(request)).is_none());
        if let Some(request) = self.dialog.as_mut().and_then(|dialog| dialog.show(context, recent)) {
            actions.push(request);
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
        let result = match request {
            Request::New | Request::Open | Request::OpenRecent(_) | Request::Quit
                if document.has_unsaved_edits() =>
            {
                self.dialog = Some(Dialog::unsaved(&document.project().manifest.name, request));
                Ok(None)
            }
            Request::Leave { save: true, then } => {
                (self.dialog, self.after_saving) = (None, Some(*then));
                return self.handle(context, Request::Save, document, actions);
            }
            Request::Leave { then, .. } => self.leave(context, *then, &beside),
            Request::New | Request::Open | Request::OpenRecent(_) | Request::Quit => {
                self.leave(context, request, &beside)
            }
            Request::Save if document.folder().is_some() => {
                self.save_in_place(Keep::Undecided, document, actions)
            }
            Request::Settle(keep) => self.save_in_place(keep, document, actions),
            Request::Reload => {
                if let [file, ..] = &document.reload(Keep::Undecided)[..] {
                    actions.push(Notice::failure(format!(
                        "{file} has changed on disk and here too. Saving will ask which to keep."
                    )));
                }
                Ok(None)
            }
            Request::Save | Request::SaveAs => self.ask(Purpose::SaveAs, unused_path(&beside, &name)),
            Request::Export => {
                let first = || document.folder().map_or_else(|| beside.join(&name), Path::to_owned);
                self.ask(Purpose::Export, self.last_export.clone().unwrap_or_else(|| bundle_path(first())))
            }
            Request::AskForFonts(group) => self.ask(Purpose::Fonts(group), PathBuf::new()),
            Request::AskForImages(ids) => self.ask(Purpose::Images(ids), PathBuf::new()),
            Request::AskForGlyphImages(group, character) => {
                self.ask(Purpose::GlyphImages(group, character), PathBuf::new())
            }
            Request::AskForCharacters(group) => self.ask(Purpose::Characters(group), PathBuf::new()),
            Request::ExportFont { name, baked, format } => {
                let path = self.last_font_folder.as_ref().unwrap_or(&beside).join(file_name(&name));
                self.ask(Purpose::Font(baked, format), font_path(path, format))
            }
            Request::SavePages(pages) => {
                self.ask(Purpose::Pages(pages), unused_path(&beside, &format!("{name}_pages")))
            }
            Request::AddFonts { group, paths, family } => {
                self.start(context, move || import_fonts(group, &paths, family.as_deref()))
            }
            Request::Dropped { paths, group } => match &paths[..] {
                [path] if path.join("quoin.json").is_file() || path.ends_with("quoin.json") => {
                    return self.handle(context, Request::OpenRecent(path.clone()), document, actions);
                }
                _ => self.start(context, move || import_dropped(group, &paths)),
            },
            Request::Answer(purpose, paths) => self.answer(context, purpose, paths, document, actions),
            Request::Cancel => {
                (self.dialog, self.after_saving) = (None, None);
                Ok(None)
            }
            Request::Finished(result) => result.map(|results| {
                self.dialog.take_if(|dialog| dialog.is_waiting());
                results.into_iter().for_each(|action| actions.push(action));
                None
            }),
        };
        let opened = result.unwrap_or_else(|reason| {
            Dialog::show_failure(&mut self.dialog, reason);
            None
        });
        if opened.is_some() {
            // An export goes on: it has its own copy of the project.
            *self = Self { exports: std::mem::take(&mut self.exports), ..Self::default() };
        }
        opened
    }

    fn leave(&mut self, context: &egui::Context, request: Request, beside: &Path) -> Outcome {
        self.dialog = None;
        match request {
            Request::New => self.ask(Purpose::New(Default::default()), unused_path(beside, "game_ui")),
            Request::OpenRecent(folder) => open(&folder),
            Request::Quit => {
                context.send_viewport_cmd(egui::ViewportCommand::Close);
                Ok(None)
            }
            _ => self.ask(Purpose::Open, PathBuf::new()),
        }
    }

    fn ask(&mut self, purpose: Purpose, suggestion: PathBuf) -> Outcome {
        self.dialog = Some(Dialog::path(purpose, &suggestion));
        Ok(None)
    }

    fn answer(
        &mut self,
        context: &egui::Context,
        purpose: Purpose,
        paths: Vec<PathBuf>,
        document: &mut Document,
        actions: &mut Actions,
    ) -> Outcome {
        let Some(path) = paths.first().cloned() else { return Ok(None) };
        match purpose {
            Purpose::New(template) => {
                let project = template.create(&path).map_err(|error| error.to_string())?;
                Ok(Some(Document::new(project, Some(path))))
            }
            Purpose::Open => open(&path),
            Purpose::SaveAs => self.save(document, &path, actions).inspect(|_| self.last_export = None),
            Purpose::Fonts(group) => self.start(context, move || import_fonts(group, &paths, None)),
            Purpose::Images(ids) => self.start(context, move || import_images(&paths, ids)),
            Purpose::Export if !document.broken().is_empty() => Err(not_exported(document.broken())),
            Purpose::Export => {
                let (path, project) =
                    (self.last_export.insert(bundle_path(path)).clone(), document.project().clone());
                self.start_export(context, move |progress| transfer::export(&project, &path, progress))
            }
            Purpose::Font(baked, _) => {
                self.last_font_folder = path.parent().map(Path::to_owned);
                self.start_export(context, move |progress| transfer::export_font(&baked, &path, progress))
            }
            Purpose::Pages(pages) => self.start(context, move || {
                Page::write_all(&pages, &path)?;
                Ok(vec![
                    Notice::done(format!("Wrote {} to {}", count(pages.len(), "page"), path.display()))
                        .into(),
                ])
            }),
            Purpose::GlyphImages(group, character) => {
                self.start(context, move || transfer::import_glyph_images(group, character, &paths))
            }
            Purpose::Characters(group) => {
                self.start(context, move || transfer::import_characters(group, &paths))
            }
        }
    }

    fn start_export(
        &mut self,
        context: &egui::Context,
        work: impl FnOnce(&Progress) -> Result<Vec<Action>, String> + Send + 'static,
    ) -> Outcome {
        let progress = Progress::default();
        let watched = progress.clone();
        self.exports.push((progress, Job::spawn(context, move || Request::Finished(work(&watched)))));
        self.dialog = None;
        Ok(None)
    }

    fn save_in_place(&mut self, keep: Keep, document: &mut Document, actions: &mut Actions) -> Outcome {
        let (disputed, folder) =
            (document.reload(keep), document.folder().map(Path::to_owned).unwrap_or_default());
        if disputed.is_empty() {
            return self.save(document, &folder, actions).inspect_err(|_| self.after_saving = None);
        }
        self.dialog = Some(Dialog::Disputed(disputed));
        Ok(None)
    }

    fn save(&mut self, document: &mut Document, folder: &Path, actions: &mut Actions) -> Outcome {
        document.save(folder).map_err(|error| format!("Nothing was saved.\n{error}"))?;
        self.dialog = None;
        actions.push(Notice::done(format!("Saved to {}", folder.display())));
        self.after_saving.take().into_iter().for_each(|request| actions.push(request));
        Ok(None)
    }

    fn start(
        &mut self,
        context: &egui::Context,
        work: impl FnOnce() -> Result<Vec<Action>, FileError> + Send + 'static,
    ) -> Outcome {
        self.jobs.push(Job::spawn(context, || Request::Finished(work().map_err(|error| error.to_string()))));
        Ok(None)
    }
}

type Outcome = Result<Option<Document>, String>;

fn open(path: &Path) -> Outcome {
    Document::open(path).map(Some).map_err(|error| crate::cli::failure(path, [error]).to_string())
}

fn default_folder() -> PathBuf {
    dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default()
}

fn file_name(title: &str) -> String {
    let words: Vec<_> =
        title.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "untitled".into() } else { words.join("_").to_lowercase() }
}

fn unused_path(folder: &Path, name: &str) -> PathBuf {
    folder.join(edit::unused_name(name, |name| folder.join(name).exists()))
}

/// Ends in `.quoin`, so that a slip of the hand cannot replace another kind of file.
pub fn bundle_path(path: PathBuf) -> PathBuf {
    ending_in(path, "quoin")
}

/// The description that a font's export writes.
pub fn font_path(path: PathBuf, format: FontFormat) -> PathBuf {
    ending_in(path, format.extension())
}

fn ending_in(path: PathBuf, wanted: &str) -> PathBuf {
    if path.extension().is_some_and(|extension| extension == wanted) {
        path
    } else {
        path.with_added_extension(wanted)
    }
}

/// "1 image", or "2 images".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
