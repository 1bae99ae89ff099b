use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Checks, FontGroup, Hinting, ImageSettings, Sides, TextStyle, Unknown, is_default, whole_numbers,
};
use crate::{FORMAT, internal::DeclaredPaths};

/// A project's settings: the contents of `quoin.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Manifest {
    /// The format number.
    #[serde(deserialize_with = "whole_numbers")]
    pub format: u32,
    /// The project's name.
    pub name: String,
    /// The screen size that every length is given for.
    #[serde(deserialize_with = "whole_numbers")]
    pub reference_size: [u32; 2],
    /// How lengths follow a screen of another size.
    #[serde(skip_serializing_if = "is_default")]
    pub scaling: Scaling,
    /// The screens that the game is made for; a Steam Deck, a television and an ultrawide monitor if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub displays: Vec<Display>,
    /// Language tags, each a column of `strings.csv`. The first is the default.
    pub locales: Vec<String>,
    /// Texels along the side of an atlas page; 2048 if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub page_size: Option<u32>,
    /// How an export arranges glyphs and images on its pages.
    #[serde(skip_serializing_if = "is_default")]
    pub packer: Packer,
    /// How bitmap text is fitted to the pixels, unless it says otherwise; not at all if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub hinting: Hinting,
    /// Font groups by name.
    #[serde(skip_serializing_if = "is_default")]
    pub fonts: BTreeMap<String, FontGroup>,
    /// Text styles by name.
    #[serde(skip_serializing_if = "is_default")]
    pub text_styles: BTreeMap<String, TextStyle>,
    /// Colours, lengths, fonts and other values by name. A field takes one as `"$name"`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tokens: BTreeMap<String, Value>,
    /// Themes by name, each with the tokens that it changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub themes: BTreeMap<String, BTreeMap<String, Value>>,
    /// The settings of images and of folders of them, by path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub images: BTreeMap<String, ImageSettings>,
    /// Images and folders that a bundle carries although nothing names them, for the game to bind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_images: Vec<String>,
    /// Scripts and folders of them that a bundle carries although nothing names them, to be chosen at run time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep_scripts: Vec<String>,
    /// Screens that are unfinished, and stay out of bundles.
    #[serde(default, skip_serializing_if = "is_default")]
    pub drafts: Vec<String>,
    /// What `quoin check` holds the project to.
    #[serde(skip_serializing_if = "is_default")]
    pub checks: Checks,
    /// In a bundle, what the sets of data that stayed out of it declare.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(skip)]
    pub(crate) declared_paths: DeclaredPaths,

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

    /// The screens that the game is made for.
    pub fn displays(&self) -> Vec<Display> {
        let television = Display { margin: 5.0, ..Display::of([1920, 1080]) };
        match self.displays.is_empty() {
            true => vec![Display::steam_deck(), television, Display::of([3440, 1440])],
            false => self.displays.clone(),
        }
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
            displays: Vec::new(),
            locales: vec!["en".into()],
            page_size: None,
            packer: Packer::default(),
            hinting: Hinting::default(),
            fonts: BTreeMap::new(),
            text_styles: BTreeMap::new(),
            tokens: BTreeMap::new(),
            themes: BTreeMap::new(),
            images: BTreeMap::new(),
            keep_images: Vec::new(),
            keep_scripts: Vec::new(),
            drafts: Vec::new(),
            checks: Checks::default(),
            declared_paths: DeclaredPaths::default(),
            unknown: Unknown::default(),
        }
    }
}

/// A screen that a game runs on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Display {
    /// In pixels.
    #[serde(deserialize_with = "whole_numbers")]
    pub size: [u32; 2],
    /// The percentage of its width and height, at each side, that lies outside the safe area.
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: f32,
    /// The least font size that can be read on it, in its own pixels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_text: f32,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Display {
    /// One that is safe up to its edges.
    pub fn of(size: [u32; 2]) -> Self {
        Self { size, margin: 0.0, min_text: 0.0, unknown: Unknown::default() }
    }

    /// 1280 by 800, with text of 9 pixels or more.
    pub fn steam_deck() -> Self {
        Self { min_text: 9.0, ..Self::of([1280, 800]) }
    }

    /// The pixels at each side that lie outside the safe area.
    pub fn margins(&self) -> Sides {
        let [across, down] = self.size.map(|side| side as f32 * self.margin / 100.0);
        Sides([down, across, down, across])
    }
}

/// How lengths follow a screen that is not the reference size. The root always fills the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
