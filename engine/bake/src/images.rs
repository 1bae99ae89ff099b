//! What can be known of an image only by decoding it.

use std::collections::BTreeSet;

use quoin_formats::{
    Bytes, FileError, Picture, Project,
    internal::{ImageContents, Svg, cropped, decode_pictures, ink_bounds},
};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Error, Progress,
    cache::{Digest, Inputs, Run},
};

#[derive(Serialize, Deserialize)]
pub(crate) enum Facts {
    Raster {
        contents: ImageContents,
        pictures: Vec<PictureFacts>,
    },
    /// If it has text, the same with outlines for that.
    Vector {
        outlines: Option<String>,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct PictureFacts {
    /// The corner and the size of what is left once its transparent border is trimmed to one texel.
    pub origin: [u32; 2],
    pub size: [u32; 2],
    /// That of what is left.
    pub digest: Digest,
}

pub(crate) fn premultiplied_pictures(file: &str, bytes: &Bytes) -> Result<Vec<Picture>, FileError> {
    Ok(decode_pictures(file, bytes)?.into_iter().map(Picture::premultiplied).collect())
}

/// A file with its facts, or with why it cannot be drawn.
pub(crate) type FileFacts<'a> = (&'a str, Result<Facts, FileError>);

pub(crate) fn facts<'a>(
    project: &Project,
    files: &BTreeSet<&'a str>,
    (inputs, run): (&Inputs<'_>, &Run<'_>),
    progress: &Progress,
) -> Result<Vec<FileFacts<'a>>, Error> {
    let each = files.par_iter().map(|&file| {
        progress.step()?;
        let fonts = Svg::is_named(file).then_some(inputs.fonts);
        run.get("image", &(inputs.image_files(file), fonts), || Ok(read(project, file)))
            .map(|facts| (file, facts))
    });
    each.collect()
}

fn read(project: &Project, file: &str) -> Result<Facts, FileError> {
    let missing = || FileError::new(file, "a style names this image, but there is no such file");
    let bytes = project.assets.get(file).ok_or_else(missing)?;
    if Svg::is_named(file) {
        let svg = Svg::read_in(project, file, bytes)?;
        return Ok(Facts::Vector { outlines: svg.has_text().then(|| svg.to_outlines()) });
    }
    let pictures = premultiplied_pictures(file, bytes)?.into_iter().map(|picture| {
        let (origin, size) = ink_bounds(&picture, [0; 2], picture.size()).unwrap_or(([0; 2], [1; 2]));
        let trimmed = if size == picture.size() { picture } else { cropped(&picture, origin, size) };
        PictureFacts { origin, size, digest: Digest::of(&(size, Digest::of_bytes(trimmed.pixels()))) }
    });
    Ok(Facts::Raster { pictures: pictures.collect(), contents: ImageContents::read(project, file, bytes)? })
}
