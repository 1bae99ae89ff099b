//! Modal dialogs. A path can always be typed, since a Linux desktop may have no file chooser.

use std::{
    future::Future,
    path::{Path, PathBuf},
    pin::Pin,
    sync::Arc,
    time::{Duration, Instant},
};

use egui::{Align, Key, Layout, RichText};
use quoin_bake::BakedFonts;
use quoin_formats::FontFormat;

use super::{
    files::{Request, bundle_path, font_path},
    job::Job,
    merge::Keep,
    theme::{self, Palette},
    widgets::{self, Face, ListRow, icon},
};
use crate::{atlas_pages::Page, templates::Template};

const WIDTH: f32 = 480.0;
/// rfd answers "cancelled" and "no chooser" alike, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

/// What a path is wanted for.
#[derive(Clone)]
pub enum Purpose {
    New(Template),
    Open,
    SaveAs,
    Export,
    /// For this group.
    Fonts(String),
    /// For these elements.
    Images(Vec<String>),
    /// For this group, the first to stand for this character.
    GlyphImages(String, Option<char>),
    /// For this group's bake.
    Characters(String),
    Font(Arc<BakedFonts>, FontFormat),
    Pages(Arc<[Page]>),
}

pub enum Dialog {
    Path(PathDialog),
    Unsaved {
        project: String,
        then: Option<Request>,
    },
    /// Files that were changed both in the editor and outside it.
    Disputed(Vec<String>),
    Failure(String),
}

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    failure: Option<String>,
    wants_focus: bool,
    /// Whether its answer is being acted on.
    is_waiting: bool,
    chooser: Option<(Instant, Job<Vec<PathBuf>>)>,
}

impl Dialog {
    pub fn path(purpose: Purpose, suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        Self::Path(PathDialog {
            purpose,
            text,
            failure: None,
            wants_focus: true,
            is_waiting: false,
            chooser: None,
        })
    }

    pub fn unsaved(project: &str, then: Request) -> Self {
        Self::Unsaved { project: project.to_owned(), then: Some(then) }
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self, Self::Path(dialog) if dialog.is_waiting)
    }

    /// In the dialog whose answer failed, so that the path can be mended, or else in one of its own.
    pub fn show_failure(dialog: &mut Option<Self>, reason: String) {
        match dialog {
            Some(Self::Path(dialog)) if dialog.is_waiting => {
                (dialog.failure, dialog.is_waiting, dialog.wants_focus) = (Some(reason), false, true);
            }
            _ => *dialog = Some(Self::Failure(reason)),
        }
    }

    pub fn show(&mut self, context: &egui::Context, recent: &[PathBuf]) -> Option<Request> {
        let frame = egui::Frame::window(&context.global_style()).inner_margin(theme::MARGIN + theme::GAP);
        let shown = egui::Modal::new(egui::Id::unique("dialog")).frame(frame).show(context, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            match self {
                Self::Path(dialog) => dialog.show(ui, recent),
                Self::Unsaved { project, then } => {
                    ui.heading(format!("Save your changes to {project}?"));
                    ui.weak("They will be lost if you don't.");
                    let choice = buttons(ui, &["Save", "Don't save", "Cancel"])?;
                    let leave = |then| Request::Leave { save: choice == 0, then: Box::new(then) };
                    Some(then.take().filter(|_| choice < 2).map_or(Request::Cancel, leave))
                }
                Self::Disputed(files) => {
                    ui.heading("Changed on disk, and here too");
                    ui.label(files.join(", "));
                    ui.weak("Taking the disk's version can be undone. Overwriting it cannot.");
                    let choice = buttons(ui, &["Cancel", "Take the disk's", "Overwrite"])?;
                    Some(
                        [None, Some(Keep::Disk), Some(Keep::Editor)][choice]
                            .map_or(Request::Cancel, Request::Settle),
                    )
                }
                Self::Failure(reason) => {
                    ui.heading("That did not work");
                    egui::ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                        ui.add(egui::Label::new(&*reason).selectable(true));
                    });
                    buttons(ui, &["Close"]).map(|_| Request::Cancel)
                }
            }
        });
        let is_dismissed = shown.should_close();
        shown.inner.or(is_dismissed.then_some(Request::Cancel))
    }
}

impl PathDialog {
    fn show(&mut self, ui: &mut egui::Ui, recent: &[PathBuf]) -> Option<Request> {
        let (title, help, verb) = match &self.purpose {
            Purpose::New(_) => ("New project", "A new or empty folder for it.".into(), "Create"),
            Purpose::Open => ("Open a project", "The folder that holds its quoin.json.".into(), "Open"),
            Purpose::SaveAs => ("Save the project", "A new or empty folder for it.".into(), "Save"),
            Purpose::Export if bundle_path(typed_path(&self.text)).exists() => {
                ("Export a bundle", "This file exists, and will be replaced.".into(), "Replace")
            }
            Purpose::Export => ("Export a bundle", "The one file that your game loads.".into(), "Export"),
            Purpose::Fonts(group) => (
                "Import fonts",
                format!("A font, a ready-made atlas or a folder of them, for the group {group}."),
                "Import",
            ),
            Purpose::Font(_, format) if font_path(typed_path(&self.text), *format).exists() => {
                ("Export the font", "This file exists. It and its pages will be replaced.".into(), "Replace")
            }
            Purpose::Font(..) => ("Export the font", "Its pages are written beside it.".into(), "Export"),
            Purpose::Pages(_) if typed_path(&self.text).join("page_0.png").exists() => {
                ("Save the pages", "This folder has pages, which will be replaced.".into(), "Replace")
            }
            Purpose::Pages(_) => (
                "Save the pages",
                "A folder for a PNG of each page, and a map of its used and free space.".into(),
                "Save",
            ),
            Purpose::Characters(_) => ("Add characters", "A text file, or a folder of them.".into(), "Add"),
            Purpose::Images(_) | Purpose::GlyphImages(..) => {
                ("Import images", "A PNG, JPEG or SVG file, or a folder of them.".into(), "Import")
            }
        };
        ui.heading(title);
        if let Purpose::New(template) = &mut self.purpose {
            let choices = [
                (Template::Blank, Face::Text("Blank")),
                (Template::Showcase, Face::Text("Copy of the showcase")),
            ];
            *template = widgets::segments(ui, Some(template), &choices).unwrap_or(*template);
        }
        ui.weak(help);
        self.path_field(ui);
        if let Some(failure) = &self.failure {
            ui.label(RichText::new(failure).color(Palette::of(ui).error));
        }
        let mut paths = self.chosen();
        if matches!(self.purpose, Purpose::Open) && !recent.is_empty() {
            ui.weak("Recent");
            ui.spacing_mut().item_spacing.y = 0.0;
            for folder in recent {
                if ListRow::new(&folder.display().to_string()).icon(icon::FOLDER).show(ui).clicked() {
                    paths = vec![folder.clone()];
                }
            }
        }
        match buttons(ui, &[if self.is_waiting { "Working…" } else { verb }, "Cancel"]) {
            Some(0) if self.text.trim().is_empty() => self.wants_focus = true,
            Some(0) => paths = vec![typed_path(&self.text)],
            Some(_) => return Some(Request::Cancel),
            None => {}
        }
        if paths.is_empty() || std::mem::replace(&mut self.is_waiting, true) {
            return None;
        }
        Some(Request::Answer(self.purpose.clone(), paths))
    }

    fn path_field(&mut self, ui: &mut egui::Ui) {
        ui.allocate_ui_with_layout(
            egui::vec2(WIDTH, theme::ROW),
            Layout::right_to_left(Align::Center),
            |ui| {
                if ui.add_enabled(self.chooser.is_none(), egui::Button::new("Browse…")).clicked() {
                    let choice = self.open_chooser();
                    self.chooser = Some((Instant::now(), Job::spawn(ui, || pollster::block_on(choice))));
                }
                let field = widgets::live_text(ui, &mut self.text, "Type or paste a path", None);
                // A modal's first frame only measures it, and takes no focus.
                if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                    widgets::focus_and_select(ui, field.id, &self.text);
                }
            },
        );
    }

    fn open_chooser(&self) -> Pin<Box<dyn Future<Output = Vec<PathBuf>> + Send>> {
        fn paths<T: IntoIterator<Item = rfd::FileHandle>>(
            choice: impl Future<Output = T> + Send + 'static,
        ) -> Pin<Box<dyn Future<Output = Vec<PathBuf>> + Send>> {
            Box::pin(async { choice.await.into_iter().map(|file| file.path().to_owned()).collect() })
        }
        let typed = typed_path(&self.text);
        let mut chooser = rfd::AsyncFileDialog::new();
        if let Some(folder) = typed.ancestors().find(|folder| folder.is_dir()) {
            chooser = chooser.set_directory(folder);
        }
        let several = |chooser: rfd::AsyncFileDialog| {
            let choice = chooser.pick_files();
            paths(async { choice.await.unwrap_or_default() })
        };
        let name = typed.file_name().unwrap_or_default().to_string_lossy();
        match self.purpose {
            Purpose::New(_) | Purpose::Open | Purpose::SaveAs | Purpose::Pages(_) => {
                paths(chooser.pick_folder())
            }
            Purpose::Export => {
                paths(chooser.add_filter("Quoin bundle", &["quoin"]).set_file_name(name).save_file())
            }
            Purpose::Font(_, format) => {
                paths(chooser.add_filter("Font", &[format.extension()]).set_file_name(name).save_file())
            }
            Purpose::Fonts(_) => several(chooser.add_filter(
                "Fonts",
                &[quoin_text::FontFile::EXTENSIONS, &["fnt", "xml", "json", "txt"]].concat(),
            )),
            Purpose::Characters(_) => several(chooser),
            Purpose::Images(_) | Purpose::GlyphImages(..) => {
                several(chooser.add_filter("Images", &["png", "jpg", "jpeg", "svg"]))
            }
        }
    }

    /// What the system's chooser has just given.
    fn chosen(&mut self) -> Vec<PathBuf> {
        let finished =
            self.chooser.as_ref().and_then(|(opened, job)| Some((opened.elapsed(), job.finished()?)));
        let Some((took, paths)) = finished else { return Vec::new() };
        (self.chooser, self.wants_focus) = (None, true);
        match paths.first() {
            Some(first) => self.text = first.display().to_string(),
            None if took < QUICKEST_CANCEL => {
                self.failure = Some(
                    "No file chooser opened. Type the path, or install zenity or a desktop portal.".into(),
                );
            }
            None => {}
        }
        paths
    }
}

/// A path as people paste it: perhaps quoted, perhaps starting at `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~")
        .ok()
        .zip(dirs::home_dir())
        .map_or_else(|| path.to_owned(), |(rest, home)| home.join(rest))
}

/// A row of buttons from the right. Enter chooses the first, unless Tab has reached another.
fn buttons(ui: &mut egui::Ui, labels: &[&str]) -> Option<usize> {
    ui.add_space(theme::GAP);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(WIDTH, theme::ROW),
        Layout::right_to_left(Align::Center),
        |ui| {
            let mut add = |index: usize| {
                if index == 0 { widgets::primary_button(ui, labels[0]) } else { ui.button(labels[index]) }
            };
            (0..labels.len()).filter(|index| add(*index).clicked()).last()
        },
    );
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}
