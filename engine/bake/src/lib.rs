//! Checks a project, and turns it into a bundle. It needs no GPU, so a build script can call it.
//!
//! ```
//! use quoin_bake::formats::{Project, Source};
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase");
//! let project = Project::open(&Source::folder(folder))?.whole()?;
//! let export = quoin_bake::export(&project, &quoin_bake::Progress::default())?;
//! let bytes = export.bundle.to_bytes();
//! # assert!(bytes.starts_with(b"PK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It also bakes a font for another engine, as `quoin bake` does.
//!
//! ```
//! use quoin_bake::{Characters, Choice, FontFile, Progress, StyleToBake, bake_fonts};
//! use quoin_bake::formats::{BakeSettings, Bytes, Raster, make};
//!
//! # let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase/fonts/Inter-Black.otf");
//! # let out = std::env::temp_dir().join(format!("quoin-example-{}", std::process::id()));
//! let file = FontFile::read(path, Bytes::new(std::fs::read(path)?))?;
//! let style = StyleToBake::new(Choice::default().chain(&[file])?, 32.0);
//! let settings = make!(BakeSettings { kind: Raster::Sdf, ..BakeSettings::default() });
//! let baked = bake_fonts(&[style], &Characters::parse("ascii")?, &settings, &Progress::default())?;
//! let written = baked.write(&out.join("title"), &[path.into()], &Progress::default())?;
//! assert!(written.contains(&out.join("title.fnt")));
//! # std::fs::remove_dir_all(out)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build_script;
mod cache;
mod check;
mod constants;
mod export;
mod faces;
mod font;
mod images;
mod progress;
mod strings;
mod views;

pub use build_script::build;
pub use cache::Cache;
pub use check::{Finding, Severity, check, check_with};
pub use constants::{c_constants, csharp_constants, rust_constants};
pub use export::{Export, Options, export, export_with};
pub use font::{BakedFonts, Characters, StyleToBake, bake_fonts};
pub use progress::Progress;
pub use quoin_formats as formats;
use quoin_formats::FileError;
#[doc(inline)]
pub use quoin_text::{Axis, Chain, Choice, FaceInfo, FontError, FontFile};

/// What Quoin's own editor and commands need. None of it is promised to games.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        cache::{screens_to_compare, take_made},
        check::{finding_case, finding_of_file, is_unfounded},
        constants::CONSTANTS,
        export::{Cause, Reason, Sizes, reasons_for, script_names},
        font::{
            Coverage, Page, baked_descriptions, baked_pages, characters_for_settings, coverage_of,
            group_look, lettering_presets, look_size, parse_character, read_back, resolve_characters,
            styled_to_bake, styles_of_group, with_preset,
        },
        progress::report_progress,
    };
}

/// Why nothing was baked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What has to be mended first. There is at least one.
    #[error("{}", lines(.0))]
    Input(Vec<FileError>),
    /// Missing strings and glyphs, which [`Options::allow_missing`] lets pass. Nothing else is wrong.
    #[error("{}", lines(.0))]
    Missing(Vec<FileError>),
    /// [`Progress::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
    /// Settings that cannot be met, and the cure.
    #[error("{0}")]
    Settings(String),
}

fn lines(errors: &[FileError]) -> String {
    errors.iter().map(FileError::to_string).collect::<Vec<_>>().join("\n")
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::Input(vec![error])
    }
}
