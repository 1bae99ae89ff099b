//! What commands, panels and dialogs ask to be done with files.

use std::{path::PathBuf, sync::Arc};

use quoin_bake::BakedFonts;
use quoin_common::atlas_pages::Page;
use quoin_edit::{Slot, Target, TreeName};
use quoin_formats::{FileError, FontFormat, Project};
use quoin_import::{Imported, Template};
use quoin_merge::{Conflict, Place};

use super::{Action, Arrivals, OnClash};
use crate::recovery::Leftover;

/// What a path is wanted for.
#[derive(Clone)]
pub enum Purpose {
    New(Template),
    Open,
    /// For the importer at this place in the list, with the folders to keep between commas.
    Import(usize, String),
    SaveAs,
    Export,
    /// For this group, and then for these elements.
    Fonts(String, Option<Target>),
    /// For these elements.
    Images(Option<Target>),
    /// For this group, the first to stand for this character.
    GlyphImages(String, Option<char>),
    Sheet,
    PictureFont,
    /// For this group's bake.
    Characters(String),
    Font(Arc<BakedFonts>, FontFormat),
    Pages(Arc<[Page]>),
    Backdrop,
    Sounds,
    StringsIn,
    StringsOut,
    TranslationsIn,
    TranslationsOut(quoin_translate::Format),
}

/// What is to be imported once the designer has seen what it changes.
#[derive(Clone)]
pub enum Incoming {
    Design {
        /// Its place in the list.
        importer: usize,
        path: PathBuf,
        keep: Vec<String>,
        /// Whether it becomes the open project, with no more questions.
        opens_at_once: bool,
    },
    /// What Figma has put on the clipboard, and where it goes.
    Paste {
        html: Arc<str>,
        tree: TreeName,
        slot: Slot,
    },
    Translations(PathBuf),
}

/// An export that stopped for want of strings or glyphs. It keeps its project, since another may be open by now.
#[derive(Clone)]
pub struct Incomplete {
    pub project: Project,
    pub path: PathBuf,
    /// The project's own.
    pub folder: Option<PathBuf>,
    pub missing: String,
}

/// What is to follow some work, or why it failed.
pub type Done = Result<Vec<Action>, String>;

pub enum Request {
    New,
    /// Opens a copy of a template, which has no folder until it is saved.
    OpenTemplate(Template),
    Open,
    OpenRecent(PathBuf),
    /// Asks for what the importer at this place in the list takes.
    Import(usize),
    /// Starts an import, and shows what it would change.
    Review(Incoming),
    /// Closes that dialog, and makes the changes.
    Reviewed(Vec<Action>),
    /// Opens what an import made.
    Converted(Box<Imported>),
    /// Shows what an import made, and its warnings.
    Imported(String, Vec<FileError>),
    Save,
    /// Saves although that replaces read-only files.
    SaveOverReadOnly,
    SaveAs,
    /// Exports to where the last export went, or asks.
    Export,
    ExportAs,
    Quit,
    /// Quits with no more questions.
    Close,
    /// Asks whether to export although something is missing.
    Incomplete(Box<Incomplete>),
    ExportAnyway(Box<Incomplete>),
    /// Asks for fonts to add to a group, and perhaps to give to some elements.
    AskForFonts(String, Option<Target>),
    /// Asks for images, to show on these elements.
    AskForImages(Option<Target>),
    /// Asks for images to make glyphs of in a group, the first for this character.
    AskForGlyphImages(String, Option<char>),
    /// Asks for a sheet of glyphs.
    AskForSheet,
    /// Asks for pictures that are named for their characters, to make a group of.
    AskForPictureFont,
    /// Asks for text files, whose characters a group is to bake.
    AskForCharacters(String),
    AskForSounds,
    /// Asks for a translator's table.
    AskForStrings,
    /// Asks for a picture to show behind the screen.
    AskForBackdrop,
    ExportStrings,
    /// Asks for a PO or XLIFF file.
    AskForTranslations,
    ExportTranslations,
    ExportFont {
        name: String,
        baked: Arc<BakedFonts>,
        format: FontFormat,
    },
    /// Asks for a folder to write atlas pages into.
    SavePages(Arc<[Page]>),
    /// Copies font files into a group: all of each, or one family.
    AddFonts {
        group: String,
        paths: Vec<PathBuf>,
        family: Option<String>,
        /// The elements that are then set in it.
        then_set: Option<Target>,
    },
    Dropped {
        paths: Vec<PathBuf>,
        group: String,
    },
    PastePicture(Arc<egui::ColorImage>),
    /// Puts images that have been read into the project.
    Place(Box<Arrivals>, OnClash),
    /// Imports again the images whose sources have changed.
    FollowSources,
    /// What was typed or picked in a dialog.
    Answer(Purpose, Vec<PathBuf>),
    /// Goes on with a request that drops the open project, saving that first or not.
    Leave {
        save: bool,
        then: Box<Request>,
    },
    /// Takes in changes that were made to the files outside the editor.
    Reload,
    /// Shows the conflicts that were put off.
    ShowConflicts,
    /// Decides the conflicts that were on show, for their side at some places, and perhaps goes on to save.
    Settle {
        shown: Vec<Conflict>,
        theirs: Vec<Place>,
        saves: bool,
    },
    /// Shows what has changed since the last commit.
    ShowChanges,
    /// Has git merge the project with Quoin.
    SetUpGit,
    /// Opens work that a crash left behind, or with `false` deletes it.
    Recover(Box<Leftover>, bool),
    /// Closes the dialog.
    Cancel,
    /// Closes the dialog that started some work, or shows in it why the work failed.
    Answered(Done),
    /// Work has ended that no dialog waits for.
    Finished(Done),
}

impl Request {
    /// Whether it puts the open project away.
    pub fn closes_the_project(&self) -> bool {
        match self {
            Self::Import(importer) => quoin_import::IMPORTERS[*importer].makes_whole_project(),
            Self::New
            | Self::Open
            | Self::OpenRecent(_)
            | Self::OpenTemplate(_)
            | Self::Converted(_)
            | Self::Quit => true,
            _ => false,
        }
    }
}
