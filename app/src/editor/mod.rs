//! The editor. Panels read the [`document::Document`] and return [`action::Action`]s, which
//! [`app::Editor`] carries out. Only `window` knows winit and the GPU.

mod action;
mod app;
mod atlas;
mod command;
mod design;
mod dialog;
mod document;
mod edit;
mod files;
mod fonts;
mod form;
mod history;
mod job;
mod lettering;
mod merge;
mod notice;
mod outline;
mod preferences;
mod theme;
mod top_bar;
mod transfer;
mod widgets;
mod window;

use std::path::PathBuf;

use self::{document::Document, preferences::Preferences};
use crate::templates::Template;

/// Opens the window on a project, or on the last one, or on a copy of the showcase.
pub fn run(project: Option<PathBuf>) -> anyhow::Result<()> {
    let preferences = Preferences::load();
    let document = match project {
        Some(path) => Document::open(&path).map_err(|error| crate::cli::failure(&path, [error]))?,
        None => {
            let last = preferences.recent.first().and_then(|path| Document::open(path).ok());
            last.unwrap_or_else(|| Document::new(Template::Showcase.project(), None))
        }
    };
    window::run(document, preferences)
}
