//! The projects that are built into the program.

use std::{path::Path, sync::Arc};

use include_dir::{Dir, File, include_dir};
use quoin_formats::{
    FileError, Hinting, Project, Source,
    internal::{require_empty_folder, write_git_files},
};

static SHOWCASE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../samples/showcase");
static ACTION: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/../../samples/emberfall");
static BLANK: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/blank");
/// The blank project takes these from the showcase, so that the program holds one copy.
const BLANK_FONTS: [&str; 3] = ["fonts/Inter-Regular.otf", "fonts/Inter-SemiBold.otf", "fonts/OFL.txt"];

/// What a new project starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Template {
    /// One screen, a font and a button style.
    #[default]
    Blank,
    /// Menus, a HUD, an inventory and a login in English, Arabic and Japanese.
    Showcase,
    /// An action game's UI, heavy with art.
    Action,
}

impl Template {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Action, Self::Showcase, Self::Blank];

    /// What people choose it by.
    pub fn title(self) -> &'static str {
        match self {
            Self::Blank => "Blank",
            Self::Showcase => "Adventure game",
            Self::Action => "Action game",
        }
    }

    /// What it holds.
    pub fn about(self) -> &'static str {
        match self {
            Self::Blank => "One screen, a font and the widget kit.",
            Self::Showcase => "Menus, settings, a HUD and a login, in English, Arabic and Japanese.",
            Self::Action => {
                "Ornate frames, orbs, skills, an inventory with drag and drop, dialogue and chat."
            }
        }
    }

    /// The screen that shows best what it is.
    pub fn cover_screen(self) -> &'static str {
        match self {
            Self::Blank => "main",
            Self::Showcase => "main_menu",
            Self::Action => "hud",
        }
    }

    /// The template as a project that is not on disk.
    pub fn project(self) -> Project {
        let files: Vec<_> = match self {
            Self::Showcase => files(&SHOWCASE),
            Self::Action => files(&ACTION),
            Self::Blank => files(&BLANK).into_iter().chain(BLANK_FONTS.map(showcase_file)).collect(),
        };
        let named =
            files.iter().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
        let mut project = Project::open(&Source::memory(named))
            .and_then(|opened| opened.whole())
            .expect("templates are tested");
        Arc::make_mut(&mut project.manifest).hinting = Hinting::Light;
        project
    }

    /// Writes the template to a folder that is new or empty.
    pub fn create(self, folder: &Path) -> Result<Project, FileError> {
        require_empty_folder(folder)?;
        let mut project = self.project();
        let name = std::path::absolute(folder).ok().and_then(|path| Some(path.file_name()?.to_owned()));
        if let (Self::Blank, Some(name)) = (self, name) {
            Arc::make_mut(&mut project.manifest).name = name.to_string_lossy().into_owned();
        }
        project.save(folder, None)?;
        write_git_files(folder)?;
        Ok(project)
    }
}

/// A file of the showcase, by its path there.
pub fn showcase_file(path: &str) -> &'static File<'static> {
    SHOWCASE.get_file(path).expect("the showcase has this file")
}

fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}
