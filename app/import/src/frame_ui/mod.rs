//! Turns a Frame UI interface into a project. docs/designing/frame-ui.md says what becomes of each thing.
//!
//! `toc` loads each screen's files, `frames` resolves their frames, and `elements` writes those as project files.

mod animations;
mod elements;
mod fields;
mod files;
mod fonts;
mod frames;
mod htex;
mod locales;
mod lua;
mod markup;
mod output;
mod parts;
mod scripts;
mod strings;
mod textures;
mod toc;
mod visual;
mod vocabulary;
mod xml;

use std::path::Path;

use quoin_formats::FileError;
use serde_json::json;

use self::{files::Files, frames::Frames, output::Output};
use crate::{Imported, Importer, Input, ProjectBuilder};

pub struct FrameUi;

impl Importer for FrameUi {
    fn title(&self) -> &'static str {
        "a Frame UI interface"
    }

    fn accepts(&self) -> &'static str {
        "a .toc, .xml or .zip file, or a folder"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["toc", "xml", "zip"]
    }

    fn keeps(&self) -> Option<&'static str> {
        Some("Folders of textures that only the game names, such as Interface/Icons")
    }

    fn makes_whole_project(&self) -> bool {
        true
    }

    fn recognises(&self, path: &Path) -> bool {
        path.is_dir() || self.has_extension(path)
    }

    fn import(&self, input: Input<'_>) -> Result<Imported, FileError> {
        import(input)
    }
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

fn import(input: Input<'_>) -> Result<Imported, FileError> {
    let (files, start) = Files::open(input.path, input.root)?;
    let screens = toc::screens(&files, &start)?;
    if screens.is_empty() {
        return Err(FileError::new(
            input.path,
            "holds no .toc file, and no .xml file whose root is UiLayout",
        ));
    }
    let is_early = screens.iter().all(|screen| screen.dialect() == Dialect::Early);
    let dialect = if is_early { Dialect::Early } else { Dialect::Current };
    let mut output = Output::new(ProjectBuilder::new(input.path), files, dialect);
    let locales = strings::read(&mut output);
    for path in input.keep {
        let path = path.trim_end_matches(['/', '\\']);
        let start = if textures::is_texture(path) { path.to_owned() } else { format!("{path}/") };
        if textures::keep_all(&mut output, &start) == 0 {
            let cause = format!(
                "has no texture to keep at {path:?}; name a folder as the XML would, such as Interface/Icons"
            );
            return Err(FileError::new(input.path, cause));
        }
    }
    for (done, screen) in screens.iter().enumerate() {
        input.step(done, screens.len())?;
        for warning in &screen.warnings {
            output.project.warn(warning.clone());
        }
        if screen.dialect() != dialect {
            let cause = "is in the early dialect, but takes the others' reference size; import it alone";
            output.project.warn(FileError::new(&screen.file, cause));
        }
        let frames = Frames::build(screen, &mut output)?;
        if frames.all[frames::TOP].children.is_empty() {
            output
                .project
                .warn(FileError::new(&screen.file, "puts no frame on TopFrame, so its screen is empty"));
        }
        elements::write(screen, &frames, &mut output);
    }

    let manifest = &mut output.project.manifest;
    manifest["reference_size"] = json!(dialect.reference_size());
    manifest["scaling"] = json!(if is_early { "none" } else { "stretch" });
    if !is_early {
        // Widgets that are added later take their text's size from this.
        manifest["tokens"]["text_size"] = 40.into();
    }
    manifest["locales"] = json!(locales);
    fonts::finish(&mut output);
    textures::finish(&mut output);
    scripts::finish(&mut output);
    output.project.finish()
}
