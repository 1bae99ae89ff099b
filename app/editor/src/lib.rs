//! Quoin's editor. Panels read the [`Document`] and return actions, which `app` carries out. Only `window` knows
//! winit and the GPU.

mod action;
mod app;
mod atlas;
#[cfg(feature = "benchmark")]
#[path = "../../../tests/benchmarks/editor.rs"]
pub mod benchmark;
mod command;
mod design;
mod feed;
mod files;
mod fonts;
mod form;
mod images;
mod job;
mod links;
mod memo;
mod notice;
mod overlays;
mod preferences;
mod project_colors;
mod recovery;
mod slices;
mod sources;
mod speaker;
mod stage;
mod strings;
mod styles;
#[cfg(test)]
mod tests;
mod text_style;
mod theme;
mod thumbnail;
mod tool;
mod top_bar;
mod typing;
mod values;
mod welcome;
mod widgets;
mod window;

use std::{io::IsTerminal, path::Path};

use quoin_edit::Document;
use quoin_formats::internal::located_under;
use quoin_import::Template;

use self::preferences::Preferences;

/// Opens the window on a project. With none, the start screen lies over the last one.
pub fn run(project: Option<&Path>) -> anyhow::Result<()> {
    open_window(project).inspect_err(|error| {
        // Started from Explorer or the Finder, it has nowhere to print.
        if cfg!(any(windows, target_os = "macos")) && !std::io::stderr().is_terminal() {
            let message = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Quoin");
            message.set_description(format!("{error:#}")).show();
        }
    })
}

fn open_window(project: Option<&Path>) -> anyhow::Result<()> {
    let preferences = Preferences::load();
    let document = match project {
        Some(path) => Document::open(path).map_err(|error| located_under(error, path))?,
        None => {
            let last = preferences.recent.first().and_then(|path| Document::open(path).ok());
            last.unwrap_or_else(|| Document::new(Template::Blank.project(), None))
        }
    };
    window::run(document, preferences, project.is_some())
}
