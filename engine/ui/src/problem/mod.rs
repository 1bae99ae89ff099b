//! What keeps a screen from looking as it was meant to.

mod cause;
mod store;

use std::fmt;

use quoin_formats::FileError;

pub(crate) use self::{
    cause::{AnimationError, Cause},
    store::{Pass, Problems},
};

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Rule {
    /// A font file, group, family or style that is missing or broken.
    Font,
    /// An image that is missing, broken or larger than a page.
    Image,
    /// A style that does not exist.
    Style,
    /// A component that does not exist, or that holds itself.
    Component,
    /// An override, property or slot of an instance whose target is gone.
    Override,
    /// A binding to a path that the data lacks, or to a value that its property cannot take.
    Binding,
    /// A string or markup that cannot be read.
    Markup,
    /// An action, animation or focus that leads to nothing.
    Action,
    /// An anchor to nothing, or anchors in a circle.
    Anchor,
    /// A key with no text in the current locale.
    MissingString,
    /// A character that no face of the group has.
    MissingGlyph,
    /// An effect that a ready-made field has too little range for.
    Effect,
    /// A field that is set, and is not drawn as it asks.
    Look,
    /// A kind of element with no painter. A game may register one.
    UnknownKind,
    /// A path that the game has set, and that no screen binds, no set of data declares and no script has read.
    UnreadData,
}

impl Rule {
    /// Whether the document itself is broken, as opposed to unfinished.
    pub fn is_error(self) -> bool {
        matches!(self, Self::Font | Self::Image | Self::Style | Self::Component | Self::Anchor)
    }
}

/// Something that keeps the screen from looking as it was meant to. The rest is still drawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub rule: Rule,
    /// The id of the element that shows it, if one does.
    pub element: Option<String>,
    /// The file, the place and the cause.
    pub detail: FileError,
    pub(crate) is_absent_data: bool,
    pub(crate) is_in_null: bool,
}

impl Problem {
    pub(crate) fn new(rule: Rule, element: Option<String>, detail: FileError) -> Self {
        Self { rule, element, detail, is_absent_data: false, is_in_null: false }
    }

    pub(crate) fn caused_by(cause: &Cause, element: Option<String>, detail: FileError) -> Self {
        Self {
            is_absent_data: cause.is_absent_data(),
            is_in_null: cause.is_in_null(),
            ..Self::new(cause.rule(), element, detail)
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.detail.fmt(formatter)
    }
}
