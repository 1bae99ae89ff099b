use std::fmt;

use quoin_formats::{FileError, nearest_name};

/// A call that named something which is not there.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No screen has this name.
    #[error("there is no screen {name:?}; {}", if known.is_empty() { "there are none".into() } else { format!("choose from {}", known.join(", ")) })]
    NoScreen {
        /// What was asked for.
        name: String,
        /// The screens that exist.
        known: Vec<String>,
    },
    /// The project has no such locale.
    #[error("there is no locale {name:?}; choose from {}", known.join(", "))]
    NoLocale {
        /// What was asked for.
        name: String,
        /// The locales that exist.
        known: Vec<String>,
    },
    /// The open screen has no element of this name.
    #[error("the open screen has no element {0:?}")]
    NoElement(String),
    /// The element was removed, or its screen was closed.
    #[error("the element is no longer on the screen")]
    Gone,
}

/// The kind of a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// A font file, group, family or style that is missing or broken.
    Font,
    /// An image that is missing, broken or larger than a page.
    Image,
    /// A style that does not exist.
    Style,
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
}

impl Rule {
    /// Whether the document itself is broken, as opposed to unfinished.
    pub fn is_error(self) -> bool {
        matches!(self, Self::Font | Self::Image | Self::Style | Self::Anchor)
    }
}

/// Something that keeps the screen from looking as it was meant to. The rest is still drawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub rule: Rule,
    /// The id of the element that shows it, if one does.
    pub element: Option<String>,
    /// The file, the place and the cause.
    pub detail: FileError,
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.detail.fmt(formatter)
    }
}

/// A problem whose element and file are not filled in yet.
pub(crate) type Fault = (Rule, String);

/// Says that there is no such thing, and what may have been meant.
pub(crate) fn no_such<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match nearest_name(name, known) {
        Some(nearest) => format!("there is no {what} {name:?}; did you mean {nearest:?}?"),
        None => format!("there is no {what} {name:?}"),
    }
}
