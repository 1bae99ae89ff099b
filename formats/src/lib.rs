//! Quoin's files as plain data, with their readers and writers.
//!
//! A [`Project`] is what a designer edits: screens of [`Element`]s, [`Style`]s, [`Strings`], fonts
//! and images. A [`Bundle`] is what a game loads: the same document beside packed atlas pages. Both
//! are read through a [`Source`], and every failure is a [`FileError`] that names the file, the place
//! and the cause.
//!
//! ```
//! use quoin_formats::{Project, Source};
//!
//! let source = Source::memory([
//!     ("quoin.json", r#"{ "format": 1, "name": "Hello" }"#),
//!     ("screens/title.json", r##"{ "id": "root", "fill": "#101820" }"##),
//! ]);
//! let project = Project::open(&source)?.whole()?;
//! assert_eq!(project.screens["title"].id, "root");
//! # Ok::<(), quoin_formats::FileError>(())
//! ```

mod archive;
mod art;
mod assets;
mod atlas_font;
mod bundle;
mod bytes;
mod declared;
mod error;
mod expand;
mod file_name;
mod formula;
mod git;
#[doc(hidden)]
pub mod internal;
mod json;
mod kit;
mod limits;
mod locale;
mod lock;
mod look;
mod make;
mod model;
mod output;
mod parallel;
mod picture;
mod picture_names;
mod pixel_font;
mod project;
mod property;
mod recipe;
mod references;
mod replace;
mod sample_data;
mod save;
mod sounds;
mod source;
mod strings;
#[cfg_attr(not(feature = "svg"), path = "svg/left_out.rs")]
mod svg;
mod svg_glyphs;
mod swap;
mod tokens;
mod translations;
mod validate;
mod woff;
mod xml;

pub use bundle::Bundle;
pub use bytes::Bytes;
pub use error::FileError;
pub use look::DrawnPart;
pub use model::{
    Access, AccessRole, Action, Align, Anchor, Anchors, Animation, ArcPart, BakeSettings, Bindings, Blend,
    Border, BundleSettings, Captures, Changes, Checks, Choice, Clock, Color, Columns, Compression, Cursor,
    Data, Display, Drag, DropEffect, Easing, Edge, Effects, Element, Entrance, Exposes, FillPart, Filter,
    Fit, Flip, Flipbook, Flow, Focus, Follow, Font, FontFormat, FontGroup, FontOptions, FontSource,
    GlyphOverride, Gradient, GradientShape, GradientStop, Hinting, ImagePart, ImageRegion, ImageSettings,
    Instance, Justify, Kerning, Keyframe, Layer, Layout, Length, LetteringKind, LetteringLayer, Light,
    LinePart, Manifest, Material, Mirror, Motion, Overflow, Packer, Paint, Part, Particles, Pointer, Rare,
    Raster, Repeat, SAFE_AREA, Scaling, Shadow, ShadowPart, Sides, Snap, Spacing, State, StringKey,
    StrokeJoin, StrokePosition, Style, Sweep, SweepShape, Target, Text, TextAlign, TextEdge, TextPart,
    TextStyle, Track, Transform, Transition, Trigger, Typeface, Unknown, Variant, VerticalAlign, Visibility,
    When, Widget,
};
pub use picture::{Channels, Difference, Picture};
pub use project::{Opened, Project};
pub use source::Source;
pub use strings::Strings;

/// The format number of the projects that this version writes, and the highest that it reads.
pub const FORMAT: u32 = 1;
