//! New, open, save, import, export and quit: which dialog each needs, and what its answer does.

use std::path::{Path, PathBuf};

use indicatif::HumanBytes;
use quoin_bake::Progress;
use quoin_formats::{FileError, Project, write_atomically};
use quoin_text::FontFile;

use super::{
    action::{Action, Actions},
    dialog::{Dialog, Purpose},
    document::Document,
    edit::{self, assets::Incoming, fonts::IncomingFont},
    job::Job,
    merge::Keep,
    notice::Notice,
};
use crate::font_search;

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
    export: Option<(Progress, Job<Request>)>,
    last_export: Option<PathBuf>,
}

impl Files {
    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub fn export_progress(&self) -> Option<&Progress> {
        self.export.as_ref().map(|(progress, _)| progress)
    }

    pub fn show(&mut self, context: &egui::Context, recent: &[PathBuf], actions: &mut Actions) {
        self.jobs.retain(|job| job.finished().map(|request| actions.push(request)).is_none());
        self.export.take_if(|(_, job)| job.finished().map(|request| actions.push(request)).is_some());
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
            *self = Self { export: self.export.take(), ..Self::default() };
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
                let (path, project, progress) =
                    (bundle_path(path), document.project().clone(), Progress::default());
                (self.dialog, self.last_export) = (None, Some(path.clone()));
                let watched = progress.clone();
                let job = Job::spawn(context, move || Request::Finished(export(&project, &path, &watched)));
                self.export.replace((progress, job)).into_iter().for_each(|(earlier, _)| earlier.cancel());
                Ok(None)
            }
        }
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
    if path.extension().is_some_and(|extension| extension == "quoin") {
        path
    } else {
        path.with_added_extension("quoin")
    }
}

fn not_exported(errors: &[FileError]) -> String {
    errors.iter().fold("Nothing was exported.".into(), |text, error| format!("{text}\n{error}"))
}

fn export(project: &Project, path: &Path, progress: &Progress) -> Result<Vec<Action>, String> {
    let export = match quoin_bake::export(project, progress) {
        Ok(export) => export,
        Err(quoin_bake::Error::Input(errors)) => return Err(not_exported(&errors)),
        Err(_) => return Ok(vec![Notice::done("The export was cancelled").into()]),
    };
    let bytes = export.bundle.to_bytes();
    write_atomically(path, &bytes).map_err(|error| not_exported(&[error]))?;
    let done = format!("Exported {} ({})", path.display(), HumanBytes(bytes.len() as u64));
    Ok(vec![match &export.warnings[..] {
        [] => Notice::done(done).into(),
        [only] => Notice::failure(format!("{done}, with a warning:\n{only}")).into(),
        [first, rest @ ..] => {
            Notice::failure(format!("{done}, with {} warnings. The first:\n{first}", rest.len() + 1)).into()
        }
    }])
}

/// The given files, and those of the wanted kind in the given folders.
fn gather(paths: &[PathBuf], wanted: fn(&Path) -> bool, kind: &str) -> Result<Vec<PathBuf>, FileError> {
    let files = paths
        .iter()
        .map(|path| font_search::files_under(path, wanted))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    match paths.first() {
        Some(folder) if files.is_empty() => Err(FileError::new(folder, format!("holds no {kind}"))),
        _ => Ok(files),
    }
}

fn import_fonts(group: String, paths: &[PathBuf], family: Option<&str>) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| FontFile::is_font(path), "font")?;
    let fonts = files.iter().map(|path| IncomingFont::read(path, family)).collect::<Result<Vec<_>, _>>()?;
    let done = Notice::done(format!("Added {} to the group {group}", count(fonts.len(), "font file")));
    Ok(vec![edit::fonts::import(group, fonts).into(), done.into()])
}

fn import_images(paths: &[PathBuf], ids: Vec<String>) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| Project::is_image(path), "PNG or JPEG image")?;
    let images = files.iter().map(|path| Incoming::image(path)).collect::<Result<Vec<_>, _>>()?;
    let done = Notice::done(format!("Added {} to the project", count(images.len(), "image")));
    Ok(vec![edit::assets::import_images(images, ids).into(), done.into()])
}

fn import_dropped(group: String, paths: &[PathBuf]) -> Result<Vec<Action>, FileError> {
    let files = gather(paths, |path| FontFile::is_font(path) || Project::is_image(path), "font or image")?;
    let (images, fonts): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| Project::is_image(path));
    let mut actions = if images.is_empty() { Vec::new() } else { import_images(&images, Vec::new())? };
    if !fonts.is_empty() {
        actions.extend(import_fonts(group, &fonts, None)?);
    }
    Ok(actions)
}

/// "1 image", or "2 images".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
