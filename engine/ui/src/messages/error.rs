use quoin_formats::internal::{NoSuch, TokenError, limits};
use quoin_text::internal::Span;

use super::{placeholders::MOST_NAMED, syntax::DEEPEST};
use crate::data::{DataError, did_you_mean};

/// Why a text is not shown as it was meant.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum TextError {
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("strings.csv has no text for {key:?} in {locale:?}{}", did_you_mean(nearest))]
    MissingString { key: String, locale: String, nearest: Option<String> },
    #[error("the string {key:?} in {locale:?}: {error}")]
    InString { key: String, locale: String, error: MessageError },
    #[error("{message:?}: {error}")]
    InMessage { message: String, error: MessageError },
    #[error("its values name more than {MOST_NAMED} strings")]
    TooManyStrings,
    #[error("its markup: {0}; write [[ for a bracket")]
    Markup(MarkupError),
    #[error("its markup has more than {} spans", Span::MOST)]
    TooManySpans,
}

/// Why the placeholders of a message cannot be filled in.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum MessageError {
    /// A brace is not closed.
    #[error("a {{ has no }}; write \\{{ for the character itself")]
    Unclosed,
    /// A choice lacks its last case.
    #[error("a choice is a list of cases, one of which is other {{...}}")]
    NoOther,
    /// Choices lie too deep in one another.
    #[error("placeholders lie more than {DEEPEST} deep in one another")]
    TooDeep,
    /// There is no such kind of placeholder, plural form or format of a number.
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    /// A plural's offset cannot be read.
    #[error("an offset is a whole number, as in offset:1")]
    Offset,
    /// A choice was written with another script's commas.
    #[error("a choice needs plain commas, as in {{n, plural, other {{...}}}}")]
    Commas,
    /// A choice has two cases of this name.
    #[error("a choice has the case {0:?} twice")]
    RepeatedCase(String),
    /// A placeholder that counts is given something else.
    #[error("{name:?} is {value}, and a {kind} needs a number")]
    NotANumber {
        /// The placeholder's name.
        name: String,
        /// Its value, as JSON.
        value: String,
        /// Its kind, such as `plural`.
        kind: &'static str,
    },
}

/// Why a tag cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum MarkupError {
    #[error("a [ has no ]")]
    Unclosed,
    #[error("tags nest at most {} deep", limits::NESTING)]
    TooDeep,
    #[error("[{0}] closes no tag, or not the last that was opened")]
    ClosesNothing(String),
    #[error(transparent)]
    Unknown(#[from] NoSuch),
    #[error("[{0}] needs a value, as in [{0}=...]")]
    NoValue(String),
    #[error("{0:?} is not a colour; write #rrggbb or #rrggbbaa")]
    NotAColor(String),
    #[error("{0:?} is not a size, such as 24 or 150%")]
    NotASize(String),
    #[error("{0:?} is not a number of pixels, such as 2 or -0.5")]
    NotASpacing(String),
    #[error("{0:?} is not a number from 0 to 60")]
    NotAnAmount(String),
    #[error(transparent)]
    Token(#[from] TokenError),
}
