use crate::{error::NoSuch, tokens::TokenError, validate::Mistake};

/// Why a property could not be read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PropertyError {
    /// The path starts with no field of an element.
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    /// The path leads into a value that has no such field or item.
    #[error("{field:?} has no part {part:?}")]
    NoPart {
        /// The field that the path starts with.
        field: String,
        /// The rest of the path.
        part: String,
    },
    /// The value is of another type, as serde describes that.
    #[error("{0}")]
    WrongType(String),
    /// The value is one that a file could not hold.
    #[error(transparent)]
    Invalid(#[from] Mistake),
    /// A token in the value has none of its own.
    #[error(transparent)]
    Token(#[from] TokenError),
}

impl From<serde_json::Error> for PropertyError {
    fn from(error: serde_json::Error) -> Self {
        Self::WrongType(error.to_string())
    }
}
