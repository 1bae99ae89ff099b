//! Reads images from elsewhere: chosen files, whole folders, the clipboard, and sources that have changed.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::SystemTime,
};

use quoin_common::font_search::files_under;
use quoin_formats::{
    Bytes, Channels, FileError, Picture, Project,
    internal::{ImageContents, Svg, decode_pictures, file_name, is_image, read_file, sheet_image},
};
use rayon::prelude::*;

use crate::{
    action::{Arrival, Arrivals, Destination},
    sources::Sources,
};

/// What file managers leave in folders.
const LITTER: [&str; 2] = ["thumbs.db", "desktop.ini"];

/// A file to import, and its path from the folder that holds what was chosen.
pub struct Found {
    pub file: PathBuf,
    below: PathBuf,
}

/// Every file that was chosen, or lies in a folder that was.
pub fn find(paths: &[PathBuf], refused: &mut Vec<FileError>) -> Vec<Found> {
    let mut found = Vec::new();
    for path in paths {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        // A folder of this name stands for the project's own.
        let is_root =
            path.is_dir() && path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("images"));
        let root = if is_root { &path } else { path.parent().unwrap_or(&path) };
        let is_wanted = |file: &Path| {
            LITTER.iter().all(|name| !file.file_name().unwrap_or_default().eq_ignore_ascii_case(name))
        };
        match files_under(&path, is_wanted) {
            Ok(files) if files.is_empty() => refused.push(FileError::new(&path, "holds no files")),
            Ok(files) => found.extend(
                files
                    .into_iter()
                    .map(|file| Found { below: file.strip_prefix(root).unwrap_or(&file).to_owned(), file }),
            ),
            Err(error) => refused.push(error),
        }
    }
    found
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The image that a JSON file describes, if it describes one.
fn described_by(file: &Path) -> Option<PathBuf> {
    let bytes = has_extension(file, "json").then(|| read_file(file).ok())??;
    // Aseprite writes the path that the image had on the artist's machine.
    let image = sheet_image(&file.display().to_string(), &bytes)?;
    let beside = file.with_file_name(image.rsplit(['/', '\\']).next()?);
    Some(
        Some(file.with_file_name(&image))
            .filter(|named| !beside.is_file() && named.is_file())
            .unwrap_or(beside),
    )
}

/// The description that lies beside an image under its name.
fn description_beside(image: &Path) -> Option<PathBuf> {
    let paths = [image.with_extension("json"), image.with_added_extension("json")];
    paths.into_iter().find(|path| {
        path.is_file() && described_by(path).is_none_or(|other| other == image || !other.is_file())
    })
}

fn last_change(image: &Path) -> Option<SystemTime> {
    let files = [image.to_owned(), image.with_extension("json"), image.with_added_extension("json")];
    files.iter().filter_map(|file| file.metadata().ok()?.modified().ok()).max()
}

/// Fails unless all of it decodes.
fn read_one(
    project: &Project,
    file: &Path,
    path: String,
    description: Option<&Path>,
) -> Result<Arrival, FileError> {
    let modified = last_change(file);
    let (name, bytes) = (file.display().to_string(), read_file(file)?);
    if Svg::is_named(&name) {
        Svg::read_in(project, &name, &bytes)?;
    } else {
        decode_pictures(&name, &bytes)?;
    }
    let description = description.map(Path::to_owned).or_else(|| description_beside(file));
    let description = description.map(|file| Ok((read_file(&file)?, file))).transpose()?;
    if let Some((description, file)) = &description {
        let mut alone = Project::default();
        std::sync::Arc::make_mut(&mut alone.assets)
            .insert(quoin_edit::images::description_path(&path), description.clone());
        if let Some(error) = ImageContents::read(&alone, &path, &bytes)?.description_error {
            // Other JSON may have an image's name by chance.
            return match described_by(file) {
                Some(_) => Err(FileError::new(file, error.cause).at(error.place)),
                None => Ok(Arrival { path, bytes, description: None, source: Some((name.into(), modified)) }),
            };
        }
    }
    Ok(Arrival {
        path,
        bytes,
        description: description.map(|(bytes, _)| bytes),
        source: Some((file.to_owned(), modified)),
    })
}

fn path_in_project(below: &Path) -> String {
    below.iter().fold("images".into(), |path, name| {
        format!("{path}/{}", file_name::portable(&name.to_string_lossy()))
    })
}

/// Reads the images among some files. A sheet's description brings its image along. The rest are refused.
pub fn read(project: &Project, found: Vec<Found>, arrivals: &mut Arrivals) {
    let (mut images, mut others) = (BTreeMap::new(), Vec::new());
    for Found { file, below } in found {
        if is_image(&file) {
            images.entry(file).or_insert((below, None));
        } else if let Some(image) = described_by(&file) {
            let below = below.with_file_name(image.file_name().unwrap_or_default());
            images.entry(image).or_insert((below, None)).1 = Some(file);
        } else {
            others.push(file);
        }
    }
    let read = images.par_iter().map(|(file, (below, description))| {
        read_one(project, file, path_in_project(below), description.as_deref())
    });
    for result in read.collect::<Vec<_>>() {
        match result {
            Ok(arrival) => arrivals.images.push(arrival),
            Err(error) => arrivals.refused.push(error),
        }
    }
    let descriptions: Vec<_> = images.keys().filter_map(|image| description_beside(image)).collect();
    let cause = "is not a PNG, JPEG, SVG, WebP, TGA, BMP, GIF, DDS or Aseprite file, or a sheet's JSON";
    let others = others.into_iter().filter(|file| !descriptions.contains(file));
    arrivals.refused.extend(others.map(|file| FileError::new(file, cause)));
}

/// The sources that have changed since they were imported. One that cannot be read may still be being written.
pub fn changed_sources(project: &Project, sources: &Sources) -> Arrivals {
    let changed =
        sources.iter().filter(|(source, link)| source.is_file() && last_change(source) != link.modified);
    let read = changed
        .filter_map(|(source, link)| read_one(project, source, link.find(project)?.to_owned(), None).ok());
    Arrivals { images: read.collect(), refused: Vec::new(), destination: Destination::InPlace }
}

pub fn pasted(image: &egui::ColorImage) -> Arrivals {
    let mut picture = Picture::blank(image.resolution().map(|side| side as u32), Channels::Four);
    for (texel, color) in picture.pixels_mut().as_chunks_mut().0.iter_mut().zip(image.pixels()) {
        *texel = color.to_srgba_unmultiplied();
    }
    let image = Arrival {
        path: "images/pasted.png".into(),
        bytes: Bytes::new(picture.to_png()),
        description: None,
        source: None,
    };
    Arrivals { images: vec![image], refused: Vec::new(), destination: Destination::Screen }
}
