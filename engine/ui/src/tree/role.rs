//! How an element takes part in input.

/// What the player is doing to a control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interaction {
    /// Nothing.
    #[default]
    Idle,
    /// The pointer is over it.
    Hovered,
    /// It is held down.
    Pushed,
    /// It or an ancestor is disabled.
    Disabled,
}

impl Interaction {
    /// Every value.
    pub const ALL: &[Self] = &[Self::Idle, Self::Hovered, Self::Pushed, Self::Disabled];

    /// The state that shows it.
    pub(crate) fn state(self) -> Option<&'static str> {
        match self {
            Self::Idle => None,
            Self::Hovered => Some("Hovered"),
            Self::Pushed => Some("Pushed"),
            Self::Disabled => Some("Disabled"),
        }
    }
}

/// The part that a kind of element plays in input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// None, unless the element has a `click` action or a link, which make it a control.
    #[default]
    Plain,
    /// It is hovered, pushed and focused.
    Control,
    /// A control that takes typed text while it has the focus.
    Field,
    /// The focus moves among its contents before it leaves them, and a finger drags them.
    Scroller,
    /// While it shows, all input stays inside it.
    Dialog,
}

impl Role {
    pub(crate) fn is_control(self) -> bool {
        matches!(self, Self::Control | Self::Field)
    }
}
