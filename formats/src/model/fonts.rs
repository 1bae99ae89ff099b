use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Font, Raster, Spacing, TextStyle, Unknown, is_default, whole_numbers};

/// Font files in the order in which their families are tried, with the designer's changes to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct FontGroup {
    /// The files. Every face and named instance in them is a style of the group.
    pub files: Vec<FontSource>,
    /// For a locale, the families to try first, in order. That gives Japanese and Chinese each their own forms.
    /// Where two files have one family's name, an entry may be the path of one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locales: BTreeMap<String, Vec<String>>,

    /// Images that stand for characters, and changes to the fonts' own glyphs.
    #[serde(skip_serializing_if = "is_default")]
    pub glyphs: BTreeMap<char, GlyphOverride>,
    /// Ems to add between two characters, such as `"AV"`, in place of the fonts' own kerning.
    #[serde(skip_serializing_if = "is_default")]
    pub kerning: BTreeMap<String, f32>,
    /// Changes to the spacing of single styles, each by its family and style, such as `"Inter Bold"`.
    #[serde(skip_serializing_if = "is_default")]
    pub spacing: BTreeMap<String, Spacing>,
    /// Texels per em of the group's distance fields; 48 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub field_size: Option<f32>,
    /// What a bundle carries of the group.
    #[serde(skip_serializing_if = "is_default")]
    pub bundle: BundleSettings,
    /// How the editor and `quoin bake` make the group into a font for another engine.
    #[serde(skip_serializing_if = "is_default")]
    pub bake: BakeSettings,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// What a bundle carries of a font group.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BundleSettings {
    /// Leaves the outlines out. The game can then draw only the glyphs that were baked.
    #[serde(skip_serializing_if = "is_default")]
    pub shaping_only: bool,
    /// The scripts to cut whole fonts down to, such as `Latin` and `Cyrillic`. They are not cut if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub scripts: Vec<String>,
    /// Records that you hold a licence to ship the group's fonts, where their files say that embedding is restricted.
    #[serde(skip_serializing_if = "is_default")]
    pub licensed: bool,
    /// Multiples of the reference size at which bitmaps are baked, besides 1.
    #[serde(skip_serializing_if = "is_default")]
    pub scales: Vec<f32>,
    /// Presets and ranges, such as `latin1,U+20AC`, to bake for text that the game or the player supplies.
    #[serde(skip_serializing_if = "is_default")]
    pub characters: String,
    /// More characters for the same, as themselves.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A designer's change to one character, in every style of a group. Lengths are ems.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct GlyphOverride {
    /// An image to draw in its place, centred 0.35 above the baseline.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<String>,
    /// The image's height; 1 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<f32>,
    /// Whether the image takes the text's colour, and loses its own.
    #[serde(skip_serializing_if = "is_default")]
    pub tinted: bool,
    /// A shift to the right and down.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [f32; 2],
    /// How far the pen moves; the glyph's own if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub advance: Option<f32>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A font file in a group.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum FontSource {
    /// Every face of the file.
    File(String),
    /// A file, and how to read it.
    Options(FontOptions),
}

string_or_object!(FontSource, File, Options, "a path, or an object with a \"file\"");

impl FontSource {
    /// The file's path in the project.
    pub fn file(&self) -> &str {
        match self {
            Self::File(file) | Self::Options(FontOptions { file, .. }) => file,
        }
    }

    /// The one family to take from the file, if it is narrowed to one.
    pub fn family(&self) -> Option<&str> {
        if let Self::Options(options) = self { options.family.as_deref() } else { None }
    }

    /// Whether an atlas's glyphs are to be turned over.
    pub fn is_flipped(&self) -> bool {
        matches!(self, Self::Options(FontOptions { flipped: true, .. }))
    }

    /// The range of an atlas that is a distance field, and does not say so.
    pub fn field_range(&self) -> Option<f32> {
        if let Self::Options(options) = self { options.field_range } else { None }
    }
}

/// A file with all its families, or with one of them.
pub fn font_source(file: String, family: Option<String>) -> FontSource {
    changed_source(&FontSource::File(file), |options| options.family = family)
}

/// A source as `change` leaves it, in the shortest form that says so.
pub fn changed_source(source: &FontSource, change: impl FnOnce(&mut FontOptions)) -> FontSource {
    let plain = |file: &str| FontOptions { file: file.to_owned(), ..FontOptions::default() };
    let mut options = match source {
        FontSource::File(file) => plain(file),
        FontSource::Options(options) => options.clone(),
    };
    change(&mut options);
    if options == plain(&options.file) {
        FontSource::File(options.file)
    } else {
        FontSource::Options(options)
    }
}

/// A font file, and how to read it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FontOptions {
    /// The file's path in the project.
    pub file: String,
    /// The one family to take from a collection.
    #[serde(default, skip_serializing_if = "is_default")]
    pub family: Option<String>,
    /// Turns an atlas's glyphs over. SDFont can write them either way up, and does not record which.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flipped: bool,
    /// Reads an atlas as a distance field whose whole width is this many texels, if its file does not say that it is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub field_range: Option<f32>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// A file format for a baked font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FontFormat {
    /// AngelCode's BMFont, as text.
    #[default]
    Bmfont,
    /// BMFont as XML.
    BmfontXml,
    /// BMFont's binary form.
    BmfontBinary,
    /// The JSON of msdf-atlas-gen.
    MsdfJson,
    /// SDFont's TXT of 2019.
    Sdfont,
    /// BMFont as JSON.
    BmfontJson,
    /// TrueType, with each pixel a square. It is for pixel fonts.
    Ttf,
}

/// How to bake a font for another engine.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct BakeSettings {
    /// The group's face to bake, with its colour, spacing, axes, features and effects.
    #[serde(skip_serializing_if = "is_default")]
    pub look: TextStyle,
    /// A text style that takes the place of `look`.
    #[serde(skip_serializing_if = "is_default")]
    pub text_style: Option<String>,
    /// More faces of the group for the same pages, each by its `style` and perhaps its `family`.
    #[serde(skip_serializing_if = "is_default")]
    pub others: Vec<Font>,
    /// The format to write.
    #[serde(skip_serializing_if = "is_default")]
    pub format: FontFormat,
    /// What the texels hold.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Raster,
    /// Pixels per em; the look's if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<f32>,
    /// A field's whole width in pixels; 4 if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<f32>,
    /// Presets and ranges between commas, such as `latin1,U+20AC`; `ascii` if absent.
    #[serde(skip_serializing_if = "is_default")]
    pub chars: Option<String>,
    /// Text whose characters are added.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// Whether the characters of the project's strings and screens are added.
    #[serde(skip_serializing_if = "is_default")]
    pub project_text: bool,
    /// Empty texels around each glyph, counted in its rectangle.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub padding: u8,
    /// Empty texels between glyphs' rectangles; as few as filtering needs if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub gap: Option<u8>,
    /// Whether every glyph has a rectangle of the same size, in a grid in the order of the characters.
    #[serde(skip_serializing_if = "is_default")]
    pub equal_cells: bool,
    /// Whether a page's width and height are powers of two.
    #[serde(skip_serializing_if = "is_default")]
    pub power_of_two: bool,
    /// The side of every page; the smallest single page that fits if absent.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "whole_numbers")]
    pub page_size: Option<u32>,
    /// Whether four pages of one channel share each RGBA page.
    #[serde(skip_serializing_if = "is_default")]
    pub pack_channels: bool,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl BakeSettings {
    /// The presets and ranges.
    pub fn chars(&self) -> &str {
        self.chars.as_deref().unwrap_or("ascii")
    }

    /// A field's whole width in pixels.
    pub fn range(&self) -> f32 {
        self.range.unwrap_or(4.0)
    }
}
