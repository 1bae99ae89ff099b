//! What an image's name stands for: a file, a region of a sheet or a flipbook.
//!
//! A file has [`ImageContents`], which come from its own data, such as Aseprite's tags, and from a description
//! beside it. `quoin.json` lays its grid, regions and flipbooks over those. [`resolve`] puts the two together.

#[cfg(feature = "source-art")]
mod aseprite;
mod cut;
#[cfg(feature = "source-art")]
mod other_formats;
mod resolve;
mod sheet_json;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

pub(crate) use self::sheet_json::{description_paths, related_sheets};
pub use self::{
    cut::Cut,
    resolve::{Frame, Shown, image_setting, is_nearest, part_names, resolve},
    sheet_json::{sheet_description, sheet_image},
};
use crate::{
    FileError, Flipbook, Picture, Project, Sides, limits,
    model::is_default,
    picture::{decode_size, decode_still},
};

/// The extensions of the images that Quoin reads.
pub const IMAGE_EXTENSIONS: &[&str] =
    &["png", "jpg", "jpeg", "svg", "webp", "tga", "bmp", "gif", "dds", "ase", "aseprite"];
/// The flipbook of all the frames of a file or a sheet.
pub const ALL_FRAMES: &str = "all";

/// Whether a file's name says that it is an image which Quoin reads.
pub fn is_image(path: impl AsRef<Path>) -> bool {
    let extension = path.as_ref().extension().unwrap_or_default();
    IMAGE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// The file and the part in a name such as `images/sheet.png#sword`.
pub fn split_name(name: &str) -> (&str, Option<&str>) {
    match name.match_indices('#').find(|(at, _)| is_image(&name[..*at])) {
        Some((at, _)) => (&name[..at], Some(&name[at + 1..])),
        None => (name, None),
    }
}

/// What an image file holds, before `quoin.json` adds to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImageContents {
    /// The width and height of each of its pictures.
    pub size: [u32; 2],
    /// How many pictures it has. An animated file has one for each frame.
    pub pictures: u32,
    /// The frames that have numbers.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Vec<Cut>,
    /// Each region with its nine-slice.
    #[serde(skip_serializing_if = "is_default")]
    pub regions: BTreeMap<String, (Cut, Sides)>,
    /// Its tags, or a sheet's animations.
    #[serde(skip_serializing_if = "is_default")]
    pub flipbooks: BTreeMap<String, Flipbook>,
    /// What is wrong with the description beside it. That matters only to one who asks for a part.
    #[serde(skip)]
    pub description_error: Option<FileError>,
}

impl ImageContents {
    /// Those of a file with one picture and no parts.
    pub fn still(size: [u32; 2]) -> Self {
        Self { size, pictures: 1, ..Self::default() }
    }

    /// Those of a file with a picture for each of these durations.
    #[cfg(feature = "source-art")]
    fn animated(size: [u32; 2], seconds: Vec<f32>, repeat: crate::Repeat) -> Self {
        let pictures = seconds.len() as u32;
        let frames = (0..pictures).map(|picture| Cut { picture, ..Cut::whole(size) }).collect();
        let all = Flipbook { seconds, repeat: Some(repeat), ..Flipbook::default() };
        let flipbooks = (pictures > 1).then(|| (ALL_FRAMES.to_owned(), all)).into_iter().collect();
        Self { size, pictures, frames, flipbooks, ..Self::default() }
    }

    /// Reads those of a raster image, and of the description beside it. A PNG or a JPEG is not decoded for that.
    pub fn read(project: &Project, file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        #[cfg(feature = "source-art")]
        if let Some(contents) = other_formats::contents(file, bytes)? {
            return Ok(contents);
        }
        let still = Self::still(decode_size(file, bytes)?);
        Ok(match sheet_json::describe(project, file, still.size) {
            Ok(described) => described.unwrap_or(still),
            Err(error) => Self { description_error: Some(error), ..still },
        })
    }
}

/// Every picture of a raster image, in sRGB with straight alpha. There is at least one.
pub fn decode_pictures(file: &str, bytes: &[u8]) -> Result<Vec<Picture>, FileError> {
    #[cfg(feature = "source-art")]
    if let Some(pictures) = other_formats::pictures(file, bytes, limits::FRAMES)? {
        return Ok(pictures);
    }
    decode_still(file, bytes, limits::IMAGE_SIDE).map(|picture| vec![picture])
}

/// The first picture of a file that the `image` crate does not read, if it is such a one.
pub(crate) fn decode_other(file: &str, bytes: &[u8]) -> Result<Option<Picture>, FileError> {
    #[cfg(feature = "source-art")]
    if other_formats::is_beyond_image_crate(bytes) {
        return Ok(other_formats::pictures(file, bytes, 1)?.and_then(|mut pictures| pictures.pop()));
    }
    crate::git::check_not_lfs_pointer(file, bytes).map(|()| None)
}
