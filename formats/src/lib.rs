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
mod assets;
mod atlas_font;
mod bundle;
mod bytes;
mod declared;
mod error;
mod expand;
#[doc(hidden)]
pub mod file_name;
mod git;
mod json;
#[doc(hidden)]
pub mod kit;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod locale;
mod look;
mod make;
mod model;
mod output;
mod picture;
mod project;
mod property;
mod recipe;
mod references;
mod replace;
mod sample_data;
mod save;
mod source;
mod strings;
mod svg;
mod tokens;
mod validate;
mod xml;

pub use bundle::Bundle;
pub use bytes::Bytes;
pub use error::FileError;
pub use look::DrawnPart;
pub use model::*;
pub use picture::{Channels, Difference, Picture};
pub use project::{Opened, Project};
pub use source::Source;
pub use strings::Strings;

// For Quoin's own crates.
#[doc(hidden)]
pub use crate::{
    atlas_font::{AtlasFont, AtlasGlyph},
    bundle::{Atlas, AtlasPage, BakedFace, BakedGlyph, BakedImage, Region},
    declared::DeclaredPaths,
    error::{nearest_name, no_such},
    expand::{Expanded, Expander},
    git::check_not_lfs_pointer,
    json::own_weight,
    look::Look,
    output::{Output, check_no_sources},
    project::schemas,
    property::paths_overlap,
    recipe::GlyphRecipe,
    replace::{is_read_only, write_atomically, write_together},
    sample_data::{is_group_of_fields, lay_over, read_sample_data},
    save::ReadOnly,
    source::{decode_text, read_file},
    svg::Svg,
    tokens::Tokens,
    xml::parse_xml,
};

/// The format number that this version writes, and the highest that it reads.
pub const FORMAT: u32 = 1;
