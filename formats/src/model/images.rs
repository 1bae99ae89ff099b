//! What `quoin.json` says of images.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{Repeat, Sides, Unknown, is_default, whole_numbers};

/// The settings of an image, or of all the images in a folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ImageSettings {
    /// How it is enlarged. If absent, as its folder says, or else `nearest` where `scaling` is `whole`.
    #[serde(skip_serializing_if = "is_default")]
    pub filter: Option<Filter>,
    /// Texels for each reference pixel: 2 for art drawn at twice its size. If absent, as its folder says, or else 1.
    #[serde(skip_serializing_if = "is_default")]
    pub density: Option<f32>,
    /// How a bundle stores it for the GPU. If absent, as its folder says, or else `none`.
    #[serde(skip_serializing_if = "is_default")]
    pub compression: Option<Compression>,
    /// For a locale, the image to show in its place.
    #[serde(skip_serializing_if = "is_default")]
    pub locales: BTreeMap<String, String>,
    /// The width and height of a cell. Cells are numbered from 0, row by row, and named like `sheet.png#3`.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub grid: Option<[u32; 2]>,
    /// Rectangles of it, each named like `sheet.png#sword`.
    #[serde(skip_serializing_if = "is_default")]
    pub regions: BTreeMap<String, ImageRegion>,
    /// Sequences of frames, each named like `sheet.png#burn`.
    #[serde(skip_serializing_if = "is_default")]
    pub flipbooks: BTreeMap<String, Flipbook>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How an image is enlarged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Filter {
    /// Texels blend into one another.
    #[default]
    Linear,
    /// Texels keep hard edges, for pixel art.
    Nearest,
}

/// How a bundle stores an image for the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Compression {
    /// Four bytes a texel, exactly as drawn.
    #[default]
    None,
    /// One byte a texel, with a small loss.
    Bc7,
}

/// A rectangle of an image.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a region, such as { \"rect\": [0, 0, 32, 32] }")]
#[non_exhaustive]
pub struct ImageRegion {
    /// X, y, width and height, in texels from the top left corner.
    #[serde(deserialize_with = "whole_numbers")]
    pub rect: [u32; 4],
    /// Its nine-slice, for the elements that set none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slice: Sides,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// Frames that show one after another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Flipbook {
    /// Each is a cell's number, a range such as `"4-7"`, a region's name or another image's path. Every cell if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "names_or_numbers")]
    #[schemars(with = "Vec<Value>")]
    pub frames: Vec<String>,
    /// Frames a second; 12 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub fps: Option<f32>,
    /// How long each frame shows. Frames past the end of this list go by `fps`.
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: Vec<f32>,
    /// What follows the last frame; `loop` if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub repeat: Option<Repeat>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Flipbook {
    /// Frames a second.
    pub fn fps(&self) -> f32 {
        self.fps.unwrap_or(12.0)
    }

    /// What follows the last frame.
    pub fn repeat(&self) -> Repeat {
        self.repeat.unwrap_or(Repeat::Loop)
    }
}

fn names_or_numbers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let name = |value: Value| match value {
        Value::String(name) => Ok(name),
        Value::Number(number) => Ok(number.to_string()),
        other => Err(serde::de::Error::custom(format!("a frame is a number or a name, not {other}"))),
    };
    Vec::<Value>::deserialize(deserializer)?.into_iter().map(name).collect()
}

/// The axes along which an image is turned over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flip {
    /// As it was drawn.
    #[default]
    None,
    /// Left and right swap.
    Horizontal,
    /// Top and bottom swap.
    Vertical,
    /// Both swap.
    Both,
}

impl Flip {
    /// Whether it swaps left and right, and whether top and bottom.
    pub fn axes(self) -> [bool; 2] {
        [matches!(self, Self::Horizontal | Self::Both), matches!(self, Self::Vertical | Self::Both)]
    }
}
