use crate::{Edge, FileError, property::Range, tokens::TokenError};

/// Something that a document's types allow, and its files do not.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Mistake {
    /// A number that is too small, too large or not a number.
    #[error("{} is outside {range}", shortest(*number))]
    OutOfRange {
        /// The number.
        number: f64,
        /// Where it has to lie.
        range: Range,
    },
    /// A field that Quoin does not know.
    #[error("unknown field {name:?}{}", hint(nearest))]
    UnknownField {
        /// Its name.
        name: String,
        /// The field that may have been meant.
        nearest: Option<String>,
    },
    /// A path that leads out of the project.
    #[error("{:?}: {}", .0.file, .0.cause)]
    Path(FileError),
    /// A token that has no value.
    #[error(transparent)]
    Token(TokenError),
    /// A theme's token that the project itself lacks.
    #[error("it changes nothing: {0}")]
    OnlyInTheme(TokenError),
    /// An empty list of locales, or a blank one in it.
    #[error("needs one or more language tags, such as [\"en\"]")]
    NoLocale,
    /// A key of `kerning`.
    #[error("{0:?} is not two characters")]
    KerningPair(String),
    /// The kerning of a style.
    #[error(transparent)]
    Kerning(crate::model::KerningError),
    /// A text style's lettering.
    #[error("it has {0} layers; the limit is {most}", most = crate::limits::LETTERING_LAYERS)]
    TooManyLayers(usize),
    /// A key of `font.features`.
    #[error("{0:?} is not a tag of four letters, such as \"tnum\"")]
    FeatureTag(String),
    /// An id that could be taken for a path, or for a widget's own part.
    #[error("an id is not empty, has no \"/\" and does not start with \"@\"")]
    Id,
    /// An id that its file has twice.
    #[error("another element has the same id; give one of them a new one")]
    RepeatedId,
    /// More elements than one file may have.
    #[error("is past the limit of {} elements", crate::limits::ELEMENTS)]
    TooManyElements,
    /// An element at this depth.
    #[error("is {0} levels deep; the limit is {limit}", limit = crate::limits::NESTING)]
    TooDeep(usize),
    /// This many points.
    #[error("there are {0}; the limit is {limit}", limit = crate::limits::POINTS)]
    TooManyPoints(usize),
    /// The anchor of this edge is tied to an edge across it.
    #[error("its edge is on the other axis; use one of {}", crate::model::edges_along(.0.axis()).map(Edge::name).join(", "))]
    AnchorAxis(Edge),
    /// A key of `when` with an empty part.
    #[error(
        "{0:?} is no condition; write a state such as \"Hovered\", a variant such as \"rarity=Rare\", or both with a comma"
    )]
    Condition(String),
    /// A path under `when` that names no property, or one that is no part of a look.
    #[error("a state or a variant cannot change {0:?}")]
    NeverVaries(String),
    /// The name of a variant, or of one of its values.
    #[error(
        "{0:?} cannot name a variant: a name is not empty, and has no \".\", \",\", \"=\" or space at its ends"
    )]
    VariantName(String),
    /// The variant of this name.
    #[error("the variant {0:?} needs one or more values, each once")]
    VariantValues(String),
    /// The track of this property.
    #[error("the keys of {0:?} are not in order of time")]
    KeyOrder(String),
}

/// Most numbers come from an `f32`, and widening gives them a tail that the user never wrote.
fn shortest(number: f64) -> String {
    if f64::from(number as f32) == number { (number as f32).to_string() } else { number.to_string() }
}

fn hint(nearest: &Option<String>) -> String {
    nearest.as_ref().map_or(String::new(), |nearest| format!("; did you mean {nearest:?}?"))
}

/// A mistake, and where in its document it is.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{place}: {mistake}")]
pub struct Invalid {
    /// The element or section, and the field.
    pub place: String,
    /// What is wrong there.
    pub mistake: Mistake,
}

impl Invalid {
    pub(super) fn in_file(self, file: &str) -> FileError {
        let cause = match &self.mistake {
            Mistake::UnknownField { name, nearest } => {
                format!("unknown field {name:?} is kept but has no effect{}", hint(nearest))
            }
            mistake => mistake.to_string(),
        };
        FileError::new(file, cause).at(self.place)
    }
}
