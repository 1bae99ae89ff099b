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

mod atlas_font;
mod bundle;
mod bytes;
mod error;
mod json;
pub mod limits;
mod model;
mod picture;
mod project;
mod recipe;
mod save;
mod source;
mod strings;
mod svg;
mod validate;

pub use atlas_font::{AtlasFont, AtlasGlyph};
pub use bundle::{Atlas, BakedFace, BakedGlyph, BakedImage, Bundle, Region};
pub use bytes::Bytes;
pub use error::{FileError, nearest_name};
pub use model::*;
pub use picture::{Channels, Difference, Picture};
pub use project::{Opened, Project, schemas};
pub use recipe::GlyphRecipe;
pub use save::write_atomically;
pub use source::{Source, decode_text, read_file};
pub use strings::Strings;
pub use svg::Svg;

/// The format number that this version writes, and the highest that it reads.
pub const FORMAT: u32 = 1;
