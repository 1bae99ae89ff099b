//! Turns a project into a bundle. It needs no GPU, so a build script can call it.
//!
//! ```
//! use quoin_formats::{Project, Source};
//!
//! # let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/showcase");
//! let project = Project::open(&Source::folder(folder))?.whole()?;
//! let export = quoin_bake::export(&project, &quoin_bake::Progress::default())?;
//! let bytes = export.bundle.to_bytes();
//! # assert!(bytes.starts_with(b"PK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod export;
mod font;
mod progress;
mod shipping;

pub use export::{Export, export};
pub use font::{BakedFonts, Characters, Coverage, Page, StyleToBake, bake_fonts, parse_character};
pub use progress::Progress;
use quoin_formats::FileError;

/// Why nothing was baked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What has to be mended first. There is at least one.
    #[error("{}", .0.iter().map(FileError::to_string).collect::<Vec<_>>().join("\n"))]
    Input(Vec<FileError>),
    /// [`Progress::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
    /// Settings that cannot be met, and the cure.
    #[error("{0}")]
    Settings(String),
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        Self::Input(vec![error])
    }
}
