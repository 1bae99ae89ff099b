//! What panels ask the editor to do.

use super::{command::Command, edit::Edit, files::Request, notice::Notice};

pub enum Action {
    Edit(Edit),
    /// Takes back the edits of the drag that is going on.
    AbandonGesture,
    Select(Vec<String>),
    ShowScreen(String),
    ShowLocale(String),
    Command(Command),
    Files(Request),
    Notify(Notice),
}

#[derive(Default)]
pub struct Actions(Vec<Action>);

impl Actions {
    pub fn push(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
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
