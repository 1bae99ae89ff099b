use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FontGroup, TextStyle, Unknown, is_default};
use crate::FORMAT;

/// A project's settings: the contents of `quoin.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Manifest {
    /// The format number.
    pub format: u32,
    /// The project's name.
    pub name: String,
    /// The screen size that every length is given for.
    pub reference_size: [u32; 2],
    /// How lengths follow a screen of another size.
    #[serde(skip_serializing_if = "is_default")]
    pub scaling: Scaling,
    /// Language tags, each a column of `strings.csv`. The first is the default.
    pub locales: Vec<String>,
    /// Texels along the side of an atlas page; 2048 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub page_size: Option<u32>,
    /// How an export arranges glyphs and images on its pages.
    #[serde(skip_serializing_if = "is_default")]
    pub packer: Packer,
    /// Font groups by name.
    #[serde(skip_serializing_if = "is_default")]
    pub fonts: BTreeMap<String, FontGroup>,
    /// Text styles by name.
    #[serde(skip_serializing_if = "is_default")]
    pub text_styles: BTreeMap<String, TextStyle>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Manifest {
    /// Texels along the side of an atlas page.
    pub fn page_size(&self) -> u32 {
        self.page_size.unwrap_or(2048)
    }

    /// The first locale.
    pub fn default_locale(&self) -> &str {
        self.locales.first().map_or("en", String::as_str)
    }
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: FORMAT,
            name: "Untitled".into(),
            reference_size: [1280, 720],
            scaling: Scaling::default(),
            locales: vec!["en".into()],
            page_size: None,
            packer: Packer::default(),
            fonts: BTreeMap::new(),
            text_styles: BTreeMap::new(),
            unknown: Unknown::default(),
        }
    }
}

/// How lengths follow a screen that is not the reference size. The root always fills the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scaling {
    /// The largest scale at which the reference size fits.
    #[default]
    Fit,
    /// The ratio of the heights.
    Height,
    /// As `fit`, rounded down to a whole number of at least 1, for pixel art.
    Whole,
    /// Each axis by its own ratio. Text, corners and borders follow the height.
    Stretch,
    /// One reference pixel is one real pixel.
    None,
}

/// A way to arrange rectangles on pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Packer {
    /// The lowest gap takes the tallest that fits it. Quick, and tight with many small ones.
    #[default]
    Skyline,
    /// Each, largest first, goes as high as any free rectangle allows. Slow, and tight with mixed sizes.
    MaxRects,
    /// Rows of similar height.
    Shelf,
}

impl Packer {
    /// Every packer.
    pub const ALL: &[Self] = &[Self::Skyline, Self::MaxRects, Self::Shelf];
}
