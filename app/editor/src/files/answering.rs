//! What is done with the paths that a dialog has asked for.

use std::path::{Path, PathBuf};

use quoin_common::atlas_pages::Page;
use quoin_edit::{Document, Edit};
use quoin_formats::{
    Manifest,
    internal::{ReadOnly, count},
};
use quoin_import::IMPORTERS;

use super::{
    Files, Handled, open,
    paths::{bundle_path, ending_in},
    transfer::{self, import_fonts, import_images},
};
use crate::{
    action::{Actions, Incoming, Purpose},
    notice::Notice,
};

impl Files {
    pub(super) fn answer(
        &mut self,
        context: &egui::Context,
        purpose: Purpose,
        paths: Vec<PathBuf>,
        document: &mut Document,
        actions: &mut Actions,
    ) -> Handled {
        let Some(path) = paths.first().cloned() else { return Ok(None) };
        match purpose {
            Purpose::New(template) => {
                let project = template.create(&path).map_err(|error| error.to_string())?;
                Ok(Some(Document::new(project, Some(path))))
            }
            Purpose::Open => open(&path),
            Purpose::Import(importer, keep) => {
                let (keep, opens_at_once) =
                    (crate::form::list(&keep), IMPORTERS[importer].makes_whole_project());
                self.review(context, Incoming::Design { importer, path, keep, opens_at_once }, document)
            }
            Purpose::TranslationsIn => self.review(context, Incoming::Translations(path), document),
            Purpose::TranslationsOut(format) => {
                let project = document.project().clone();
                self.start_export(context, move |progress| {
                    transfer::export_translations(&project, &path, format, progress)
                })
            }
            Purpose::SaveAs => {
                let is_named = name_after_folder(document, &path);
                let saved = self.save(document, &path, ReadOnly::Refuse, actions);
                if is_named && saved.is_err() {
                    document.undo();
                }
                saved.inspect(|_| self.last_export = None)
            }
            Purpose::Fonts(group, target) => {
                self.start(context, move || import_fonts(group, &paths, None, target))
            }
            Purpose::Images(target) => {
                let project = document.project().clone();
                self.start(context, move || import_images(&project, &paths, target))
            }
            Purpose::Export => self.export(context, document, bundle_path(path)),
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
            Purpose::Sheet => self.start(context, move || transfer::read_sheet(&path)),
            Purpose::PictureFont => {
                let project = document.project().clone();
                self.start(context, move || transfer::import_picture_font(&project, &paths))
            }
            Purpose::Sounds => self.start(context, move || transfer::import_sounds(&paths)),
            Purpose::Backdrop => self.start(context, move || transfer::backdrop(path)),
            Purpose::StringsIn => {
                let project = document.project().clone();
                self.start(context, move || transfer::import_strings(&project, &path))
            }
            Purpose::StringsOut => {
                let project = document.project().clone();
                self.start(context, move || transfer::export_strings(&project, &ending_in(path, "csv")))
            }
            Purpose::Characters(group) => {
                self.start(context, move || transfer::import_characters(group, &paths))
            }
        }
    }
}

/// A project that has no name yet takes that of the folder where it is first saved. Returns whether it did.
fn name_after_folder(document: &mut Document, folder: &Path) -> bool {
    let is_untitled =
        document.folder().is_none() && document.project().manifest.name == Manifest::default().name;
    folder.file_name().filter(|_| is_untitled).is_some_and(|name| {
        let rename = Edit::setting(&["name"], name.to_string_lossy()).named("Rename project");
        name != document.project().manifest.name.as_str() && document.apply(rename, None).is_ok()
    })
}
