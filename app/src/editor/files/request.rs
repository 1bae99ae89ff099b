//! What commands, panels and dialogs ask of [`Files`](super::Files).

use std::{path::PathBuf, sync::Arc};

use quoin_bake::BakedFonts;
use quoin_formats::{FileError, FontFormat};

use super::{path_dialog::Purpose, transfer::Incomplete};
use crate::{
    atlas_pages::Page,
    editor::{action::Action, document::Keep, recovery::Leftover},
    frame_ui::Imported,
};

/// What is to follow some work, or why it failed.
pub type Done = Result<Vec<Action>, String>;

pub enum Request {
    New,
    Open,
    OpenRecent(PathBuf),
    ImportFrameUi,
    /// Opens what an import made.
    Converted(Box<Imported>),
    /// Shows what an import made, and its warnings.
    Imported(String, Vec<FileError>),
    Save,
    /// Saves although that replaces read-only files.
    SaveOverReadOnly,
    SaveAs,
    Export,
    Quit,
    /// Quits with no more questions.
    Close,
    /// Asks whether to export although something is missing.
    Incomplete(Box<Incomplete>),
    ExportAnyway(Box<Incomplete>),
    /// Asks for fonts to add to a group.
    AskForFonts(String),
    /// Asks for images, to show on these elements.
    AskForImages(Vec<String>),
    /// Asks for images to make glyphs of in a group, the first for this character.
    AskForGlyphImages(String, Option<char>),
    /// Asks for text files, whose characters a group is to bake.
    AskForCharacters(String),
    /// Asks for a translator's table.
    AskForStrings,
    /// Asks for a picture to show behind the screen.
    AskForBackdrop,
    ExportStrings,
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
    },
    Dropped {
        paths: Vec<PathBuf>,
        group: String,
    },
    /// What was typed or picked in a dialog.
    Answer(Purpose, Vec<PathBuf>),
    /// Goes on with a request that drops the open project, saving that first or not.
    Leave {
        save: bool,
        then: Box<Request>,
    },
    /// Takes in changes that were made to the files outside the editor.
    Reload,
    /// Decides about the files that were also changed outside, and perhaps goes on to save.
    Settle {
        keep: Keep,
        saves: bool,
    },
    /// Opens work that a crash left behind, or with `false` deletes it.
    Recover(Box<Leftover>, bool),
    /// Closes the dialog.
    Cancel,
    /// Closes the dialog that started some work, or shows in it why the work failed.
    Answered(Done),
    /// Work has ended that no dialog waits for.
    Finished(Done),
}
