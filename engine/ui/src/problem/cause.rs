//! Everything that can be wrong with an element. A cause becomes a sentence only when someone asks for the problems.

use quoin_draw::internal::PoolError;
use quoin_formats::{
    Edge, Trigger,
    internal::{ExpandError, NoSuch, PropertyError, StyleError},
};

use super::Rule;
use crate::{
    data::DataError,
    error::Error,
    messages::TextError,
    resources::{FontChoiceError, ImageError},
};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Cause {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("its bound {property:?}: {error}")]
    BoundValue { property: String, error: PropertyError },
    #[error("the data has no list {0:?} for its items")]
    NoList(String),
    #[error("an item's kind has no row: {0}")]
    NoRowKind(NoSuch),
    #[error("two of its items have the key {0}, so their rows may be taken for each other")]
    RepeatedKey(String),
    #[error("none of its items has the key {0:?}")]
    NoKey(String),
    #[error("its items get no rows: {0}")]
    NoRows(Error),

    /// The style, or a text style, cannot be had.
    #[error(transparent)]
    NoStyle(StyleError),
    #[error("its style: {0}")]
    InStyle(StyleError),
    #[error("its style: a part's {property:?} is bound to {bound_to:?}: {error}")]
    PartBinding { property: String, bound_to: String, error: PropertyError },
    #[error("a state or a variant sets {property:?}: {error}")]
    StateChange { property: String, error: PropertyError },
    #[error("the variant {name:?}: {error}")]
    Variant { name: String, error: NoSuch },
    /// An instance that could not be expanded.
    #[error(transparent)]
    Component(ExpandError),
    /// An instance that was expanded, without something that it asks for.
    #[error(transparent)]
    Override(ExpandError),

    #[error("its {} anchor: {target}", edge.name())]
    AnchorTarget { edge: Edge, target: NoSuch },
    #[error("its {} anchor closes a cycle, {}; remove one of them", edge.name(), members.join(" -> "))]
    AnchorCycle { edge: Edge, members: Vec<String> },
    #[error("its grid has {rows} rows; the limit is {limit}, and the rest pile up on the last")]
    GridRows { rows: usize, limit: usize },

    #[error("drawn as a box unless the game registers its kind: {0}")]
    UnknownKind(NoSuch),
    /// In a painter's own words.
    #[error("{0}")]
    Warning(String),
    #[error(transparent)]
    Image(#[from] ImageError),
    #[error(transparent)]
    Font(#[from] FontChoiceError),
    #[error(transparent)]
    Glyph(PoolError),
    /// Markup names a text style that is not there.
    #[error(transparent)]
    MarkupStyle(NoSuch),
    #[error("no font of its group has {}{}; add a fallback", listed(characters), needed_by(string))]
    MissingGlyphs {
        characters: Vec<char>,
        /// The key and the locale.
        string: Option<(String, String)>,
    },
    #[error("{file} cannot draw {}: {why}", listed(characters))]
    Undrawable { characters: Vec<char>, file: String, why: &'static str },
    #[error("glyph {glyph} of {face} was not baked, and the bundle has no outlines for it")]
    NotBaked { glyph: u16, face: String },
    #[error(
        "its effects reach {reach:.1} pixels, and the range of {file} allows {room:.1}; bake that with a wider range"
    )]
    EffectRange { reach: f32, room: f32, file: String },

    #[error("on {}: {error}", trigger.name())]
    Action { trigger: Trigger, error: Error },
    #[error("it refers to {0:?}, and there is no element with that id")]
    NoElement(String),
    /// An action, a shortcut or `script` names something that is not there.
    #[error(transparent)]
    NoTarget(NoSuch),
    #[error(transparent)]
    Animation(AnimationError),
}

/// Why an animation cannot be played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum AnimationError {
    #[error(transparent)]
    Unknown(NoSuch),
    #[error("animation {animation:?}: there is no element with the id {id:?}")]
    NoElement { animation: String, id: String },
    #[error("animation {animation:?}: {property}: {error}")]
    Track { animation: String, property: String, error: PropertyError },
}

impl From<DataError> for Cause {
    fn from(error: DataError) -> Self {
        Self::Text(error.into())
    }
}

impl Cause {
    pub(crate) fn rule(&self) -> Rule {
        match self {
            Self::Text(TextError::Data(_))
            | Self::BoundValue { .. }
            | Self::NoList(_)
            | Self::NoRows(_)
            | Self::NoRowKind(_) => Rule::Binding,
            Self::Text(TextError::MissingString { .. }) => Rule::MissingString,
            Self::Text(_) | Self::MarkupStyle(_) => Rule::Markup,
            Self::NoStyle(_) | Self::InStyle(_) | Self::PartBinding { .. } | Self::StateChange { .. } => {
                Rule::Style
            }
            Self::Component(_) => Rule::Component,
            Self::Override(_) | Self::Variant { .. } => Rule::Override,
            Self::AnchorTarget { .. } | Self::AnchorCycle { .. } => Rule::Anchor,
            Self::GridRows { .. }
            | Self::Warning(_)
            | Self::Undrawable { .. }
            | Self::RepeatedKey(_)
            | Self::NoKey(_) => Rule::Look,
            Self::UnknownKind(_) => Rule::UnknownKind,
            Self::Image(_) => Rule::Image,
            Self::Font(_) | Self::Glyph(_) => Rule::Font,
            Self::MissingGlyphs { .. } | Self::NotBaked { .. } => Rule::MissingGlyph,
            Self::EffectRange { .. } => Rule::Effect,
            Self::Action { .. } | Self::NoElement(_) | Self::NoTarget(_) | Self::Animation(_) => Rule::Action,
        }
    }

    /// What it has in common with the same mistake in other rows, if its sentence quotes a value of its own row.
    pub(crate) fn subject(&self) -> Option<&str> {
        match self {
            Self::BoundValue { property, .. } => Some(property),
            Self::Variant { name, .. } => Some(name),
            Self::MissingGlyphs { string: None, .. } => Some("its glyphs"),
            Self::Text(TextError::Data(DataError::NotANumber(_) | DataError::NoField { .. })) => {
                Some("its formula")
            }
            Self::Text(
                TextError::InMessage { message: text, .. } | TextError::InString { key: text, .. },
            ) => Some(text),
            _ => None,
        }
    }

    /// Whether it is a binding to a field of a null, as of an empty slot.
    pub(crate) fn is_in_null(&self) -> bool {
        matches!(self, Self::Text(TextError::Data(crate::data::DataError::Absent { is_in_null: true, .. })))
    }

    /// Whether it is a binding to a path that has no value yet.
    pub(crate) fn is_absent_data(&self) -> bool {
        match self {
            Self::Text(TextError::Data(error)) => error.is_absent(),
            other => matches!(other, Self::NoList(_)),
        }
    }
}

fn listed(characters: &[char]) -> String {
    const MOST_LISTED: usize = 8;
    let named =
        characters.iter().take(MOST_LISTED).map(|found| format!("{found} (U+{:04X})", u32::from(*found)));
    let list = named.collect::<Vec<_>>().join(", ");
    match characters.len().saturating_sub(MOST_LISTED) {
        0 => list,
        more => format!("{list} and {more} more"),
    }
}

fn needed_by(string: &Option<(String, String)>) -> String {
    string
        .as_ref()
        .map_or(String::new(), |(key, locale)| format!(", which the string {key:?} needs in {locale:?}"))
}
