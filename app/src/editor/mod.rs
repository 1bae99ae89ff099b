//! The editor. Panels read the [`document::Document`] and return [`action::Action`]s, which
//! [`app::Editor`] carries out. Only `window` knows winit and the GPU.

mod action;
mod app;
mod atlas;
#[cfg(feature = "benchmark")]
#[path = "../../../tests/benchmarks/editor.rs"]
pub mod benchmark;
mod command;
mod design;
mod document;
mod edit;
mod feed;
mod files;
mod fonts;
mod form;
mod job;
mod lettering;
mod links;
mod memo;
mod notice;
mod overlays;
mod preferences;
mod recovery;
mod slices;
mod stage;
mod strings;
mod styles;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;
mod trees;
mod typing;
mod widgets;
mod window;

use std::path::PathBuf;

use self::{document::Document, preferences::Preferences};
use crate::templates::Template;

/// Opens the window on a project, or on the last one, or on a copy of the showcase.
pub fn run(project: Option<PathBuf>) -> anyhow::Result<()> {
    let (preferences, was_named) = (Preferences::load(), project.is_some());
    let document = match project {
        Some(path) => Document::open(&path).map_err(|error| crate::cli::failure(&path, [error]))?,
        None => {
            let last = preferences.recent.first().and_then(|path| Document::open(path).ok());
            last.unwrap_or_else(|| Document::new(Template::Showcase.project(), None))
        }
    };
    window::run(document, preferences, was_named)
}

/// "1 image", or "2 images".
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
