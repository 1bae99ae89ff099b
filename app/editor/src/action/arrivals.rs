//! Images that have been read from elsewhere, and are not in the project yet.

use std::{path::PathBuf, time::SystemTime};

use quoin_edit::Target;
use quoin_formats::{Bytes, FileError};

#[derive(Clone)]
pub struct Arrival {
    /// The path that it is to have in the project, if that is free.
    pub path: String,
    pub bytes: Bytes,
    /// The JSON that describes it, if it is a sheet.
    pub description: Option<Bytes>,
    /// The file that it came from, and when that last changed.
    pub source: Option<(PathBuf, Option<SystemTime>)>,
}

/// What to do with the first of the images.
#[derive(Clone, Default)]
pub enum Destination {
    /// Show it among the assets.
    #[default]
    Assets,
    Elements(Target),
    /// Add it to the open screen.
    Screen,
    /// Add it where it was dropped, if it came alone.
    Pointer,
    /// Nothing: they are new versions of images that follow their sources.
    InPlace,
}

#[derive(Clone, Default)]
pub struct Arrivals {
    pub images: Vec<Arrival>,
    /// The files that cannot be imported, and why.
    pub refused: Vec<FileError>,
    pub destination: Destination,
}

/// What to do where the project has another image at the same path.
#[derive(Clone, Copy, PartialEq)]
pub enum OnClash {
    Ask,
    Replace,
    KeepBoth,
}
