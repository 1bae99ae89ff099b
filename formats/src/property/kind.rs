//! The kinds of value that properties take.

use std::fmt;

use super::PropertyValue;
use crate::{limits, references::NameKind};

/// The numbers that a property takes, with both ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The least.
    pub min: f64,
    /// The greatest.
    pub max: f64,
}

impl Range {
    pub(crate) const SIGNED: Self = Self::new(-limits::COORDINATE, limits::COORDINATE);
    pub(crate) const SIZE: Self = Self::new(0.0, limits::COORDINATE);
    pub(super) const FINITE: Self = Self { min: f64::MIN, max: f64::MAX };
    pub(super) const POSITIVE: Self = Self { min: f64::MIN_POSITIVE, max: f64::MAX };

    pub(crate) const fn new(min: f32, max: f32) -> Self {
        Self { min: min as f64, max: max as f64 }
    }

    /// Whether a number lies in it. NaN lies in none.
    #[inline]
    pub fn contains(self, number: f64) -> bool {
        number >= self.min && number <= self.max
    }
}

impl fmt::Display for Range {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FINITE => formatter.write_str("the finite numbers"),
            Self::POSITIVE => formatter.write_str("the finite numbers above 0"),
            Self { min, max } if min.fract() == 0.0 && max.fract() == 0.0 => {
                write!(formatter, "{min} to {max}")
            }
            Self { min, max } => write!(formatter, "{} to {}", min as f32, max as f32),
        }
    }
}

/// What a property's values are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueKind {
    /// True or false.
    Switch,
    /// A number.
    Number(Range),
    /// A whole number.
    Integer(Range),
    /// Two numbers.
    Pair(Range),
    /// Two numbers, or one for both.
    Scale(Range),
    /// Four numbers.
    Four(Range),
    /// Four numbers clockwise, or one for all.
    Sides(Range),
    /// Pixels, a percentage, `fill` or `hug`.
    Length,
    /// A colour.
    Color,
    /// A colour or a gradient.
    Fill,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// A name that refers to nothing in the project.
    Text,
    /// Words for the player, or a key into `strings.csv`.
    Message,
    /// The name of something in the project.
    Reference(NameKind),
    /// The id of another element.
    ElementId,
    /// An object that has a row for each of its fields.
    Group,
    /// A list or an object that refers to nothing in the project.
    Structure,
    /// The sources of bindings, by property.
    Sources,
    /// Actions by trigger.
    Actions,
    /// Animations by name.
    Animations,
    /// The options of a dropdown.
    Options,
    /// An instance's values for what its component exposes.
    ExposedValues,
    /// An instance's changes to the elements inside it.
    Overrides,
    /// Changes by the states and variants that they hold in.
    Conditional,
    /// Any JSON.
    Any,
}

impl ValueKind {
    /// The range of its numbers, if it has any.
    #[inline]
    pub fn range(self) -> Option<Range> {
        match self {
            Self::Number(range)
            | Self::Integer(range)
            | Self::Pair(range)
            | Self::Scale(range)
            | Self::Four(range)
            | Self::Sides(range) => Some(range),
            Self::Length => Some(Range::SIZE),
            _ => None,
        }
    }

    /// How many numbers it has that a path can name by their position, as in `transform.scale.0`.
    pub fn components(self) -> usize {
        match self {
            Self::Pair(_) | Self::Scale(_) => 2,
            Self::Four(_) | Self::Sides(_) => 4,
            _ => 0,
        }
    }

    /// Whether an animation can pass through values between two keys. Other kinds jump at each key.
    pub fn blends(self) -> bool {
        self.range().is_some()
            || matches!(self, Self::Color | Self::Fill | Self::Group | Self::Structure | Self::Any)
    }

    /// The first number of a value that lies outside this kind's range.
    #[inline]
    pub(crate) fn stray_number(self, value: &PropertyValue) -> Option<f64> {
        let range = self.range()?;
        let stray =
            |numbers: &[f32]| numbers.iter().copied().map(f64::from).find(|number| !range.contains(*number));
        match value {
            PropertyValue::Number(number) if !range.contains(*number) => Some(*number),
            PropertyValue::Pair(numbers) => stray(numbers),
            PropertyValue::Four(numbers) => stray(numbers),
            _ => None,
        }
    }
}
