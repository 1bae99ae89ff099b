use quoin_formats::{
    FileError,
    internal::{
        Invalid, NameKind, NoSuch, Pattern, PropertyError, ReadError, StyleError, TokenError, limits,
    },
};

use crate::uses::Use;

/// Why an edit cannot be made. It reads as a sentence for the designer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message explains it")]
pub enum EditError {
    #[error("{}", capitalised(.0))]
    Unknown(#[from] NoSuch),
    #[error("{path}: {cause}")]
    Property { path: String, cause: PropertyError },
    #[error("{0:?} takes no token")]
    TakesNoToken(String),
    #[error("{}: {}", .0.place, .0.mistake)]
    Invalid(Invalid),
    #[error("That cannot be added: {0}")]
    NotAnElement(ReadError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Style(#[from] StyleError),
    #[error(transparent)]
    Token(#[from] TokenError),
    #[error("In the theme {theme:?}, {cause}")]
    TokenInTheme { theme: String, cause: TokenError },
    #[error(transparent)]
    File(#[from] FileError),

    #[error("The name {0:?} is taken")]
    NameTaken(String),
    #[error("{name:?} cannot name {what}: {rule}")]
    BadName { name: String, what: &'static str, rule: String },
    #[error("{user} uses {name:?}. Find uses lists them all.")]
    InUse { name: String, user: Box<Use> },
    #[error("{user} finds the {kind} {name:?} through {pattern}, which the new name does not fit")]
    FoundByPattern { kind: NameKind, name: String, pattern: Pattern, user: Box<Use> },
    #[error(
        "{user} fills in {pattern} with {filling:?}, and would no longer find the {kind}. Change that first."
    )]
    FillsPattern { kind: NameKind, filling: String, pattern: Pattern, user: Box<Use> },

    #[error("That is part of a component. Edit the component, or detach the instance.")]
    PartOfComponent,
    #[error("The component of {0:?} is missing or broken")]
    BrokenComponent(String),
    #[error("Only a component can expose something")]
    NotAComponent,
    #[error("A component cannot hold an instance of itself")]
    HoldsItself,
    #[error("An element cannot be moved into itself")]
    MovedIntoItself,
    #[error("An element cannot be anchored to itself or to what it holds")]
    AnchoredToItself,
    #[error("That would nest elements {0} deep; the limit is {limit}", limit = limits::NESTING)]
    TooDeep(usize),
    #[error("Select an element first")]
    NoElement,
    #[error("A key needs an animation, and a time in it")]
    NoPlayhead,
    #[error("A key cannot take {0} away. Give it a key for its opacity or its visibility instead.")]
    KeyOfNothing(String),
    #[error("There is no such control or variant to change")]
    NoVariation,
    #[error(
        "{0:?} is the default, which is the component's own look. Rename it, or delete the whole variant."
    )]
    DefaultVariant(String),
    #[error("{0} is no scale; give a number from 0.001 to 1000")]
    Factor(f32),
    #[error("There is no field {0:?}")]
    NoField(String),
    #[error("There is no room for a field {0:?}")]
    NoRoom(String),
}

impl EditError {
    /// For `map_err`.
    pub(crate) fn at(path: &str) -> impl FnOnce(PropertyError) -> Self {
        move |cause| Self::Property { path: path.to_owned(), cause }
    }
}

impl From<Invalid> for EditError {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

fn capitalised(cause: &NoSuch) -> String {
    cause.to_string().replacen("there", "There", 1)
}
