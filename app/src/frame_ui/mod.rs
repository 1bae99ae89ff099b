//! Turns a Frame UI interface into a project. docs/frame-ui.md says what becomes of each thing.
//!
//! `toc` loads each screen's files, `frames` resolves their frames, and `elements` writes those as project files.

mod animations;
mod assets;
mod elements;
mod fields;
mod files;
mod frames;
mod markup;
mod output;
mod scripts;
mod strings;
mod toc;
mod visual;
mod xml;

use std::{path::Path, sync::Arc};

use quoin_formats::{FileError, Project, Source, make};
use serde_json::json;

use self::{files::Files, frames::Frames, output::Output};
use crate::editor::count;

pub struct Imported {
    pub project: Project,
    /// What was missing, unknown or bad, each with its file and line.
    pub warnings: Vec<FileError>,
}

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Early,
    Current,
}

impl Dialect {
    fn reference_size(self) -> [u32; 2] {
        match self {
            Self::Early => [1280, 720],
            Self::Current => [3840, 2160],
        }
    }
}

/// `input` is a `.toc` or `.xml` file, a folder or a zip archive. `root` is where font and texture paths start.
pub fn import(input: &Path, root: Option<&Path>) -> Result<Imported, FileError> {
    let (files, start) = Files::open(input, root)?;
    let screens = toc::screens(&files, &start)?;
    if screens.is_empty() {
        return Err(FileError::new(input, "holds no .toc file, and no .xml file whose root is UiLayout"));
    }
    let is_early = screens.iter().all(|screen| screen.dialect() == Dialect::Early);
    let dialect = if is_early { Dialect::Early } else { Dialect::Current };
    let mut output = Output::new(files, dialect);
    let locales = strings::read(&mut output);
    for screen in &screens {
        screen.warnings.iter().for_each(|warning| output.warn(warning.clone()));
        if screen.dialect() != dialect {
            let cause = "is in the early dialect, but takes the others' reference size; import it alone";
            output.warn(FileError::new(&screen.file, cause));
        }
        let frames = Frames::build(screen, &mut output)?;
        if frames.all[frames::TOP].children.is_empty() {
            output.warn(FileError::new(&screen.file, "puts no frame on TopFrame, so its screen is empty"));
        }
        elements::write(screen, &frames, &mut output);
    }

    let name = std::path::absolute(input).unwrap_or_default();
    let mut manifest = json!({
        "format": quoin_formats::FORMAT,
        "name": name.file_stem().unwrap_or_default().to_string_lossy(),
        "reference_size": dialect.reference_size(),
        "scaling": if is_early { "none" } else { "stretch" },
        "locales": locales,
    });
    assets::finish(&mut output, &mut manifest);
    output.put("quoin.json".into(), manifest.to_string());
    let (mut warnings, strings) = (output.warnings, output.strings);
    let mut opened = Project::open(&Source::memory(output.written))?;
    warnings.append(&mut opened.warnings);
    Ok(Imported { project: make!(Project { strings: Arc::new(strings), ..opened.whole()? }), warnings })
}

impl Imported {
    pub fn summary(&self) -> String {
        format!(
            "{}, {} and {}, with {}",
            count(self.project.screens.len(), "screen"),
            count(self.project.components.len(), "component"),
            count(self.project.styles.len(), "style"),
            count(self.warnings.len(), "warning")
        )
    }
}
