//! The things that a style draws.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bindings, Color, Flip, Font, Paint, Sides, TextAlign, Unknown, VerticalAlign, is_default};

/// One thing drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// A box, with rounded corners and a border if wanted.
    Fill(FillPart),
    /// An image, whole or nine-sliced.
    Image(ImagePart),
    /// The element's text.
    Text(TextPart),
    /// A blurred box.
    Shadow(ShadowPart),
    /// A stroke through points, such as a tick or an arrow.
    Line(LinePart),
    /// A ring, or as much of it as a radial's value.
    Arc(ArcPart),
}

/// Does the same to a field that every kind of part has.
macro_rules! in_any {
    ($part:expr, $inner:ident => $body:expr) => {
        match $part {
            Part::Fill($inner) => $body,
            Part::Image($inner) => $body,
            Part::Text($inner) => $body,
            Part::Shadow($inner) => $body,
            Part::Line($inner) => $body,
            Part::Arc($inner) => $body,
        }
    };
}

impl Part {
    /// Its kind, as files spell it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Fill(_) => "fill",
            Self::Image(_) => "image",
            Self::Text(_) => "text",
            Self::Shadow(_) => "shadow",
            Self::Line(_) => "line",
            Self::Arc(_) => "arc",
        }
    }

    /// Its distance in from the edges of its area. A negative one reaches out.
    pub fn inset(&self) -> Sides {
        in_any!(self, part => part.inset)
    }

    /// Where its fields get their values.
    pub fn bind(&self) -> &Bindings {
        in_any!(self, part => &part.bind)
    }
}

/// The same, to change.
pub fn part_bindings_mut(part: &mut Part) -> &mut Bindings {
    in_any!(part, part => &mut part.bind)
}

/// A stroke through points, with round ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LinePart {
    /// In fractions of its area.
    pub points: Vec<[f32; 2]>,
    /// Its thickness.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// An image to stretch from each point to the next, with square ends. The colour tints it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub file: Option<String>,
    /// Distance in from the element's edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Where its fields get their values: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A ring that runs clockwise from the top.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ArcPart {
    /// Its thickness.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// Distance in from the element's edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Where its fields get their values: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A box, with rounded corners and a border if wanted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct FillPart {
    /// The inside.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Paint,
    /// The corners' radii.
    #[serde(skip_serializing_if = "is_default")]
    pub radius: Sides,
    /// A line just inside the edge.
    #[serde(skip_serializing_if = "is_default")]
    pub border: Option<Border>,
    /// Distance in from the element's edges.
    #[serde(skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Where its fields get their values: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A line just inside a box's edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Border {
    /// Its thickness.
    pub width: f32,
    /// Its colour.
    pub color: Color,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// An image, whole or nine-sliced.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ImagePart {
    /// An image file of the project, or a region or a flipbook in one, as in `images/sheet.png#sword`.
    pub file: String,
    /// Texels at each side that keep their size while the middle stretches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slice: Sides,
    /// How the image meets a box of another shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fit: Fit,
    /// Multiplies the image's colours.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// The axes along which it is turned over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flip: Flip,
    /// The corners' radii.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Sides,
    /// Distance in from the element's edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Where its fields get their values: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How an image meets a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fit {
    /// Distorted to match.
    #[default]
    Stretch,
    /// Shown whole, leaving part of the box empty.
    Contain,
    /// Filling the box, with the excess cut off.
    Cover,
    /// Repeated at its own size. With slices, the sides and the middle repeat a whole number of times.
    Tile,
    /// Repeated across, and stretched down.
    TileX,
    /// Repeated down, and stretched across.
    TileY,
}

impl Fit {
    /// Whether the image repeats across, and whether it repeats down.
    pub fn repeats(self) -> [bool; 2] {
        [matches!(self, Self::Tile | Self::TileX), matches!(self, Self::Tile | Self::TileY)]
    }
}

/// The element's text. Whatever the element sets itself wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TextPart {
    /// The name of a text style, which gives what `font` and `color` leave out.
    #[serde(skip_serializing_if = "is_default")]
    pub text_style: Option<String>,
    /// How it is set.
    #[serde(skip_serializing_if = "is_default")]
    pub font: Font,
    /// Its colour; white if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Where lines sit horizontally.
    #[serde(skip_serializing_if = "is_default")]
    pub align: Option<TextAlign>,
    /// Where the paragraph sits vertically.
    #[serde(skip_serializing_if = "is_default")]
    pub vertical_align: Option<VerticalAlign>,
    /// Distance in from the element's padding.
    #[serde(skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Where its fields get their values: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// The shadow that a box casts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Shadow {
    /// Its colour.
    pub color: Color,
    /// How far the edge fades each way: two standard deviations, as in CSS.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blur: f32,
    /// Its shift to the right and down.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: [f32; 2],
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A blurred box.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ShadowPart {
    /// The corners' radii.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Sides,
    /// Distance in from the element's edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Where its fields get their values: `$token`, or `@property` of the element.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,
    /// Its colour, blur and offset.
    #[serde(flatten)]
    pub shadow: Shadow,
}
