//! Asks for a path. One can always be typed, since a Linux desktop may have no file chooser.

use std::{
    future::Future,
    path::{Path, PathBuf},
    pin::Pin,
    time::{Duration, Instant},
};

use egui::{Align, Layout, RichText};
use quoin_formats::{
    FontFormat,
    internal::{IMAGE_EXTENSIONS, font_extension},
};
use quoin_import::{IMPORTERS, Template};
use quoin_text::internal::FONT_EXTENSIONS;

use super::{
    dialog::WIDTH,
    paths::{bundle_path, ending_in, font_path, typed_path},
};
use crate::{
    action::{Purpose, Request},
    job::Job,
    theme::{self, Palette},
    widgets::{self, Face, ListRow, dialog_buttons, icon},
};

/// rfd answers "cancelled" and "no chooser" alike, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub struct PathDialog {
    purpose: Purpose,
    text: String,
    failure: Option<String>,
    wants_focus: bool,
    /// Whether its answer is being acted on.
    pub is_waiting: bool,
    chooser: Option<(Instant, Job<Vec<PathBuf>>)>,
}

impl PathDialog {
    pub fn new(purpose: Purpose, suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        Self { purpose, text, failure: None, wants_focus: true, is_waiting: false, chooser: None }
    }

    /// Says why its answer failed, and takes another.
    pub fn fail(&mut self, reason: String) {
        (self.failure, self.is_waiting, self.wants_focus) = (Some(reason), false, true);
    }

    pub fn show(&mut self, ui: &mut egui::Ui, recent: &[PathBuf]) -> Option<Request> {
        let importing;
        let (title, help, verb) = match &self.purpose {
            Purpose::New(_) => ("New project", "A new or empty folder for it.".into(), "Create"),
            Purpose::Open => ("Open a project", "The folder that holds its quoin.json.".into(), "Open"),
            Purpose::Import(index, _) => {
                importing = format!("Import {}", IMPORTERS[*index].title());
                (importing.as_str(), format!("Choose {}.", IMPORTERS[*index].accepts()), "Import")
            }
            Purpose::SaveAs => ("Save the project", "A new or empty folder for it.".into(), "Save"),
            Purpose::Export if bundle_path(typed_path(&self.text)).exists() => {
                ("Export a bundle", "This file exists, and will be replaced.".into(), "Replace")
            }
            Purpose::Export => ("Export a bundle", "The one file that your game loads.".into(), "Export"),
            Purpose::Fonts(group, _) => (
                "Import fonts",
                format!("A font, a ready-made atlas or a folder of them, for the group {group}."),
                "Import",
            ),
            Purpose::Font(_, FontFormat::Ttf) if ending_in(typed_path(&self.text), "ttf").exists() => {
                ("Export the font", "This file exists, and will be replaced.".into(), "Replace")
            }
            Purpose::Font(_, FontFormat::Ttf) => ("Export the font", "A TrueType file, with its kerning.".into(), "Export"),
            Purpose::Sheet => ("Choose a sheet", "A picture with glyphs in a grid, on a transparent background.".into(), "Next"),
            Purpose::PictureFont => (
                "Make a font from pictures",
                "A folder of images or SVG files, each named for its character, such as 7.png, comma.png or U+20AC.svg.".into(),
                "Make",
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
            Purpose::Backdrop => ("Choose a backdrop", "A screenshot of the game. It shows behind this screen, and is no part of the project.".into(), "Show"),
            Purpose::StringsIn => ("Import strings", "A CSV file with a key column. Its words replace the table's; its empty cells change nothing.".into(), "Import"),
            Purpose::StringsOut if ending_in(typed_path(&self.text), "csv").exists() => ("Export strings", "This file exists, and will be replaced.".into(), "Replace"),
            Purpose::StringsOut => ("Export strings", "A CSV file for translators, with a column for each locale.".into(), "Export"),
            Purpose::TranslationsIn => ("Import translations", "A PO or XLIFF file that a translator has sent back.".into(), "Import"),
            Purpose::TranslationsOut(_) => ("Export for translators", "A new or empty folder, for a file in each locale and a picture of each string.".into(), "Export"),
            Purpose::Sounds => ("Import sounds", "A WAV or Ogg file, or a folder of them. Each sound is named after its file.".into(), "Import"),
            Purpose::Characters(_) => ("Add characters", "A text file, or a folder of them.".into(), "Add"),
            Purpose::Images(_) | Purpose::GlyphImages(..) => {
                ("Import images", "An image, an Aseprite file, a sheet's JSON, or a folder of them.".into(), "Import")
            }
        };
        ui.heading(title);
        if let Purpose::New(template) = &mut self.purpose {
            let choices = Template::ALL.map(|template| (template, Face::Text(template.title())));
            *template = widgets::segments(ui, Some(template), &choices).unwrap_or(*template);
        }
        if let Purpose::TranslationsOut(format) = &mut self.purpose {
            let choices = quoin_translate::Format::ALL.map(|format| (format, Face::Text(format.title())));
            *format = widgets::segments(ui, Some(format), &choices).unwrap_or(*format);
        }
        // A file that was refused will not be replaced after all.
        if self.failure.is_none() || verb != "Replace" {
            ui.weak(help);
        }
        self.path_field(ui);
        if let Purpose::Import(index, keep) = &mut self.purpose
            && let Some(help) = IMPORTERS[*index].keeps()
        {
            ui.weak(format!("{help}."));
            ui.allocate_ui(egui::vec2(WIDTH, theme::ROW), |ui| {
                widgets::live_text(ui, keep, "Folders to keep, between commas", None)
            });
        }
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
        match dialog_buttons(ui, &[if self.is_waiting { "Working…" } else { verb }, "Cancel"]) {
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
            Purpose::New(_)
            | Purpose::Open
            | Purpose::SaveAs
            | Purpose::Pages(_)
            | Purpose::PictureFont
            | Purpose::TranslationsOut(_) => paths(chooser.pick_folder()),
            Purpose::Export => {
                paths(chooser.add_filter("Quoin bundle", &["quoin"]).set_file_name(name).save_file())
            }
            Purpose::Font(_, format) => {
                paths(chooser.add_filter("Font", &[font_extension(format)]).set_file_name(name).save_file())
            }
            Purpose::Fonts(..) => several(
                chooser.add_filter("Fonts", &[FONT_EXTENSIONS, &["fnt", "xml", "json", "txt"]].concat()),
            ),
            Purpose::Import(index, _) => {
                let extensions = IMPORTERS[index].extensions();
                paths(chooser.add_filter(extensions.join(", "), extensions).pick_file())
            }
            Purpose::Sounds => {
                several(chooser.add_filter("Sounds", &quoin_formats::internal::SOUND_EXTENSIONS))
            }
            Purpose::TranslationsIn => {
                paths(chooser.add_filter("PO and XLIFF", quoin_translate::EXTENSIONS).pick_file())
            }
            Purpose::Characters(_) => several(chooser),
            Purpose::StringsIn => paths(chooser.add_filter("Tables", &["csv", "tsv", "txt"]).pick_file()),
            Purpose::StringsOut => {
                paths(chooser.add_filter("Tables", &["csv"]).set_file_name(name).save_file())
            }
            Purpose::Images(_) => {
                several(chooser.add_filter("Images and sheets", &[IMAGE_EXTENSIONS, &["json"]].concat()))
            }
            Purpose::GlyphImages(..) | Purpose::Backdrop | Purpose::Sheet => {
                several(chooser.add_filter("Images", IMAGE_EXTENSIONS))
            }
        }
    }

    /// What the system's chooser has just given.
    fn chosen(&mut self) -> Vec<PathBuf> {
        let finished = self
            .chooser
            .as_ref()
            .and_then(|(opened, job)| Some((opened.elapsed(), job.finished()?.unwrap_or_default())));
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
