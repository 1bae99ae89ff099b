//! Makes projects: from the templates that are built in, and from the files of other tools.
//!
//! An [`Importer`] turns one kind of file into a project's files, which it hands to a [`ProjectBuilder`].
//! `quoin import` and the editor's File menu both read [`IMPORTERS`]. An [`Update`] brings the result
//! into a project that exists.

mod builder;
mod design;
mod figma;
mod frame_ui;
mod importer;
mod names;
mod photoshop;
mod templates;
mod update;

use quoin_formats::FileError;

pub use self::{
    builder::{Imported, ProjectBuilder},
    figma::{import_clipboard, is_from_figma},
    importer::{Importer, Input},
    templates::{Template, showcase_file},
    update::{Target, Update, pasted_into, remembered_font_choices},
};

/// Every importer. The first that recognises an input takes it.
pub const IMPORTERS: &[&dyn Importer] = &[&figma::Figma, &photoshop::Photoshop, &frame_ui::FrameUi];

/// Imports with whichever importer recognises the input.
pub fn import(input: Input<'_>) -> Result<Imported, FileError> {
    import_with(IMPORTERS, input)
}

/// The same, choosing among some importers.
pub fn import_with(importers: &[&dyn Importer], input: Input<'_>) -> Result<Imported, FileError> {
    input.path.metadata().map_err(|error| FileError::new(input.path, error))?;
    if let Some(importer) = importers.iter().find(|importer| importer.recognises(input.path)) {
        return importer.import(input);
    }
    let accepted: Vec<_> = importers.iter().map(|importer| importer.accepts()).collect();
    Err(FileError::new(input.path, format!("is not {}", accepted.join("; nor "))))
}
