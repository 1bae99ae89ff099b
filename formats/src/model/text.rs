use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bindings, Color, Effects, LetteringLayer, Rare, Unknown, is_default, whole_numbers};
use crate::Channels;

/// What an element says.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Text {
    /// The same words in every locale.
    Literal(String),
    /// A row of `strings.csv`.
    Key(Box<StringKey>),
}

string_or_object!(Text, Literal, Key, "a string, or an object with a \"key\" into strings.csv");

impl Text {
    /// The row of `strings.csv` with this key.
    pub fn key(key: impl Into<String>) -> Self {
        Self::Key(Box::new(StringKey {
            key: key.into(),
            values: Rare::default(),
            unknown: Unknown::default(),
        }))
    }
}

/// A reference to a row of `strings.csv`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StringKey {
    /// The row's key.
    pub key: String,
    /// The data's path for each `{name}` in the string. Any other name is a path itself.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(with = "Bindings")]
    pub values: Rare<Bindings>,

    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How text is set. What an element leaves out comes from its text style, and then from its style's text part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Font {
    /// A group, a family and a style as one value, for a token to give. The three fields below lie over it.
    #[serde(skip_serializing_if = "is_default")]
    pub typeface: Option<Box<Typeface>>,
    /// A font group of the project; the first by name if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub group: Option<String>,
    /// The family to try first, where several in the group have the same style names.
    #[serde(skip_serializing_if = "is_default")]
    pub family: Option<String>,
    /// A style name such as "Heavy"; the group's most regular one if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub style: Option<String>,
    /// Pixels per em; 16 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<f32>,
    /// The least size that `shrink` goes down to; half the size if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_size: Option<f32>,

    /// How glyphs are stored; as bitmaps if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub raster: Option<Raster>,
    /// How bitmaps are fitted to the pixels; the project's setting if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub hinting: Option<Hinting>,
    /// Which of a colour font's palettes to use; the first, 0, if absent or if the font lacks it.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub palette: Option<u8>,
    /// Where tabs end, in pixels from the start of the line. Past the last, they end at multiples of four spaces.
    #[serde(skip_serializing_if = "is_default")]
    pub tab_stops: Vec<f32>,
    /// The distance between baselines, in ems; the font's own if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub line_height: Option<f32>,
    /// Pixels added between letters.
    #[serde(skip_serializing_if = "is_default")]
    pub letter_spacing: Option<f32>,
    /// What the glyphs' width and height are multiplied by; 1 if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "super::values::one_or_two")]
    #[schemars(with = "Option<super::values::OneOrTwo>")]
    pub scale: Option<[f32; 2]>,
    /// Values for the axes of a variable font, by tag, in place of the style's own.
    #[serde(skip_serializing_if = "is_default")]
    pub axes: BTreeMap<String, f32>,
    /// OpenType features by tag: 0 turns one off, 1 on, and more picks an alternate.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub features: BTreeMap<String, u32>,
    /// Outline, glow, shadow and the like.
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Option<Box<Effects>>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Font {
    /// The size of text that sets none.
    pub const DEFAULT_SIZE: f32 = 16.0;
}

/// One face of a font group.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, expecting = "a typeface, such as { \"group\": \"body\", \"style\": \"Bold\" }")]
#[non_exhaustive]
pub struct Typeface {
    /// A font group of the project; the first by name if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub group: Option<String>,
    /// The family to try first.
    #[serde(skip_serializing_if = "is_default")]
    pub family: Option<String>,
    /// A style name; the most regular one if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub style: Option<String>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A font, a colour and effects that many elements can share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct TextStyle {
    /// How the text is set.
    #[serde(skip_serializing_if = "is_default")]
    pub font: Font,
    /// Its colour.
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Fills, strokes, shadows, glows and bevels, back to front. They take the place of the font's `effects`.
    #[serde(skip_serializing_if = "is_default")]
    pub lettering: Vec<LetteringLayer>,
    /// The tokens that its fields came from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bind: Bindings,

    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How glyphs are stored in the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Raster {
    /// Coverage at the real pixel size: the sharpest for small text.
    #[default]
    Bitmap,
    /// A bitmap whose pixels are wholly in or out, for pixel fonts.
    Mono,
    /// A distance field: one entry for every size and transform. Corners round off when it is magnified.
    Sdf,
    /// A field in three channels, whose median keeps corners sharp.
    Msdf,
    /// The same, with the plain field in alpha, which keeps outlines and glows round.
    Mtsdf,
}

impl Raster {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Bitmap, Self::Mono, Self::Sdf, Self::Msdf, Self::Mtsdf];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        ["bitmap", "mono", "sdf", "msdf", "mtsdf"][self as usize]
    }

    /// Whether its texels hold distances: a half on the outline, and more inside.
    pub fn is_field(self) -> bool {
        !matches!(self, Self::Bitmap | Self::Mono)
    }
}

/// How outlines are fitted to the pixels of a bitmap. It never changes where glyphs stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hinting {
    /// As they were drawn.
    #[default]
    None,
    /// Tops, bottoms and horizontal strokes move onto pixels. Letters keep their shapes and their even spacing.
    Light,
    /// Vertical strokes do too, by the font's own instructions if it has any. Letters start on whole pixels.
    Full,
}

impl Hinting {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::None, Self::Light, Self::Full];

    /// Its name in files and on the command line.
    pub fn name(self) -> &'static str {
        ["none", "light", "full"][self as usize]
    }
}

/// The channels of a glyph that has no colours of its own.
pub fn raster_channels(raster: Raster) -> Channels {
    if matches!(raster, Raster::Msdf | Raster::Mtsdf) { Channels::Four } else { Channels::One }
}

/// Where lines sit between the left and right of their box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TextAlign {
    /// Left for left-to-right text, and right for right-to-left text.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Opposite the start.
    End,
    /// Left, whatever the direction.
    Left,
    /// Right, whatever the direction.
    Right,
    /// Spread from side to side, but for each paragraph's last line, which sits at the start.
    Justify,
}

/// What becomes of text that does not fit its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Overflow {
    /// It reaches out of it.
    #[default]
    Visible,
    /// It ends early, in an ellipsis.
    Ellipsis,
    /// It gets smaller, down to the font's `min_size`, and then ends in an ellipsis.
    Shrink,
}

/// Where a paragraph sits between the top and bottom of its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VerticalAlign {
    /// At the top.
    #[default]
    Top,
    /// In the middle.
    Center,
    /// At the bottom.
    Bottom,
}
