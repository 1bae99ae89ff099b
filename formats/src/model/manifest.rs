use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Unknown, is_default};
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
    /// Font groups by name.
    #[serde(skip_serializing_if = "is_default")]
    pub fonts: BTreeMap<String, FontGroup>,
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
            fonts: BTreeMap::new(),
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

/// Font files in the order in which their families are tried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FontGroup {
    /// The files. Every face and named instance in them is a style of the group.
    pub files: Vec<FontSource>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A font file in a group.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum FontSource {
    /// Every face of the file.
    File(String),
    /// One family of a collection.
    Family(FontFamilyFile),
}

string_or_object!(FontSource, File, Family, "a path, or an object with a \"file\" and a \"family\"");

impl FontSource {
    /// The file's path in the project.
    pub fn file(&self) -> &str {
        match self {
            Self::File(file) | Self::Family(FontFamilyFile { file, .. }) => file,
        }
    }

    /// The one family to take from the file, if it is narrowed to one.
    pub fn family(&self) -> Option<&str> {
        match self {
            Self::File(_) => None,
            Self::Family(choice) => Some(&choice.family),
        }
    }
}

/// One family of a font collection.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FontFamilyFile {
    /// The file's path in the project.
    pub file: String,
    /// The family's name.
    pub family: String,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}
