//! What panels ask the editor to do. It names no panel.

mod arrivals;
mod request;

use quoin_edit::{
    Edit, NameKind, Playhead, Target, TreeName, Variation, ViewAids,
    styles::{PartId, StyleState},
};
use quoin_formats::{Bytes, Display, Fit, Picture, Sides};

pub use self::{
    arrivals::{Arrival, Arrivals, Destination, OnClash},
    request::{Done, Incoming, Incomplete, Purpose, Request},
};
use crate::{command::Command, notice::Notice};

/// What the nine-slice editor starts from, and what it changes.
pub struct Slicing {
    pub image: String,
    pub slice: Sides,
    pub fit: Fit,
    pub subject: Sliced,
}

pub enum Sliced {
    Elements(Target),
    Part(StyleState, PartId),
    /// Every use of the image. If it has none, it is put on the screen.
    Everywhere,
}

/// A picture with a grid of glyphs, which is to become a font.
#[derive(Clone)]
pub struct Sheet {
    pub name: String,
    pub bytes: Bytes,
    pub picture: std::sync::Arc<Picture>,
}

pub enum Action {
    Edit(Edit),
    /// Takes back the edits of the drag that is going on.
    AbandonGesture,
    /// Undoes or redoes until this many steps are done.
    Travel(usize),
    Select(Vec<String>),
    /// Opens a screen or a component in Design.
    ShowTree(TreeName),
    ShowLocale(String),
    ShowTheme(Option<String>),
    ShowData(Option<String>),
    ShowDisplay(Option<Display>),
    ShowPlayhead(Option<Playhead>),
    ShowVariation(Variation),
    /// Opens a script in its panel, at a line if one is given.
    ShowScript(String, Option<usize>),
    ShowStyle(StyleState),
    /// Opens a group in Fonts.
    ShowFontGroup(String),
    /// Asks how the glyphs lie on a sheet.
    StartFontFromSheet(Sheet),
    /// Lists what uses a name.
    ShowUses(NameKind, String),
    /// Searches the Atlas workspace for these words.
    ShowInAtlas(String),
    /// Adds an image to the open screen.
    AddImage(String),
    /// Adds an image that was dropped on the window, if that was over the viewport.
    DropImage(String),
    EditSlices(Slicing),
    /// Opens the settings of an image.
    EditImage(String),
    Aid(Box<dyn FnOnce(&mut ViewAids) + Send>),
    Command(Command),
    Files(Request),
    Notify(Notice),
}

impl Action {
    pub fn aid(change: impl FnOnce(&mut ViewAids) + Send + 'static) -> Self {
        Self::Aid(Box::new(change))
    }
}

#[derive(Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    pub fn extend<T: Into<Action>>(&mut self, actions: impl IntoIterator<Item = T>) {
        self.0.extend(actions.into_iter().map(Into::into));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn take(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.0)
    }
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Files(request)
    }
}

impl From<Notice> for Action {
    fn from(notice: Notice) -> Self {
        Self::Notify(notice)
    }
}
