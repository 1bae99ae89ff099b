use std::fmt::Display;

/// A call that named something which is not there, or asked for what cannot be.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No screen has this name.
    #[error("there is no screen {name:?}; {}", if known.is_empty() { "there are none".into() } else { format!("choose from {}", known.join(", ")) })]
    #[non_exhaustive]
    NoScreen {
        /// What was asked for.
        name: String,
        /// The screens that exist.
        known: Vec<String>,
    },
    /// The project has no such locale.
    #[error("there is no locale {name:?}; choose from {}", known.join(", "))]
    #[non_exhaustive]
    NoLocale {
        /// What was asked for.
        name: String,
        /// The locales that exist.
        known: Vec<String>,
    },
    /// No open screen has an element of this name.
    #[error("no open screen has an element {0:?}")]
    NoElement(String),
    /// The element was removed, or its screen was closed.
    #[error("the element is no longer on the screen")]
    Gone,
    /// A property, value, path or name that is wrong, and why.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    /// Inside this crate each cause has a type. It becomes a sentence here, where it leaves.
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// The same, after the property or the element that it is about.
    pub(crate) fn invalid_at(place: impl Display, cause: impl Display) -> Self {
        Self::Invalid(format!("{place}: {cause}"))
    }
}
