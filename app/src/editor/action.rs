//! What panels ask the editor to do.

use quoin_formats::Display;

use super::{
    command::Command,
    document::{Aids, Pose},
    edit::{Edit, names::Kind, styles::Focus},
    files::Request,
    notice::Notice,
    slices::Slices,
};

pub enum Action {
    Edit(Edit),
    /// Takes back the edits of the drag that is going on.
    AbandonGesture,
    /// Undoes or redoes until this many steps are done.
    Travel(usize),
    Select(Vec<String>),
    /// Opens a screen or a component in Design.
    ShowScreen(String),
    ShowLocale(String),
    ShowTheme(Option<String>),
    ShowData(Option<String>),
    ShowDisplay(Option<Display>),
    ShowPose(Option<Pose>),
    ShowStyle(Focus),
    /// Lists what uses a name.
    ShowUses(Kind, String),
    /// Searches the Atlas workspace for these words.
    ShowInAtlas(String),
    EditSlices(Box<Slices>),
    Aid(Box<dyn FnOnce(&mut Aids) + Send>),
    Command(Command),
    Files(Request),
    Notify(Notice),
}

impl Action {
    pub fn aid(change: impl FnOnce(&mut Aids) + Send + 'static) -> Self {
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
