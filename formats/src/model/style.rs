use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Color, Font, Paint, Sides, TextAlign, Unknown, VerticalAlign, is_default};

/// How elements look: states are made of layers, which refer to sections, which list parts.
///
/// The names of states and sections ignore case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Style {
    /// Parts by section name, back to front.
    #[serde(skip_serializing_if = "is_default")]
    pub sections: BTreeMap<String, Vec<Part>>,
    /// Layers by state name, back to front.
    #[serde(skip_serializing_if = "is_default")]
    pub states: BTreeMap<String, Vec<Layer>>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

fn by_name<'a, T>(map: &'a BTreeMap<String, Vec<T>>, name: &str) -> Option<&'a [T]> {
    fn folded(name: &str) -> impl Iterator<Item = char> {
        name.chars().flat_map(char::to_lowercase)
    }
    let loosely = || map.iter().find(|(key, _)| folded(key).eq(folded(name))).map(|(_, items)| items);
    map.get(name).or_else(loosely).map(Vec::as_slice)
}

impl Style {
    /// The layers of a state.
    pub fn state(&self, name: &str) -> Option<&[Layer]> {
        by_name(&self.states, name)
    }

    /// The parts of a section.
    pub fn section(&self, name: &str) -> Option<&[Part]> {
        by_name(&self.sections, name)
    }

    /// What the first of `states` that exists draws, back to front, each part with its layer's tint.
    pub fn parts(&self, states: &[&str]) -> impl Iterator<Item = (&Part, Color)> + use<'_> {
        let layers = states.iter().find_map(|name| self.state(name)).unwrap_or_default();
        layers.iter().flat_map(move |layer| {
            let parts = layer.sections.iter().filter_map(|name| self.section(name)).flatten();
            parts.map(|part| (part, layer.tint.unwrap_or(Color::WHITE)))
        })
    }
}

/// Sections drawn together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Layer {
    /// The sections' names, back to front.
    pub sections: Vec<String>,
    /// Multiplies every colour in the layer.
    #[serde(skip_serializing_if = "is_default")]
    pub tint: Option<Color>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// One thing drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    /// A box, with rounded corners and a border if wanted.
    Fill(FillPart),
    /// An image, whole or nine-sliced.
    Image(ImagePart),
    /// The element's text.
    Text(TextPart),
    /// A blurred box.
    Shadow(ShadowPart),
}

/// A box, with rounded corners and a border if wanted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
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
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A line just inside a box's edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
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
pub struct ImagePart {
    /// A PNG, JPEG or SVG file of the project.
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
    /// The corners' radii.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Sides,
    /// Distance in from the element's edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How an image meets a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
}

/// The element's text. Whatever the element sets itself wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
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
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// The shadow that a box casts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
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
pub struct ShadowPart {
    /// The corners' radii.
    #[serde(default, skip_serializing_if = "is_default")]
    pub radius: Sides,
    /// Distance in from the element's edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inset: Sides,
    /// Its colour, blur and offset.
    #[serde(flatten)]
    pub shadow: Shadow,
}
