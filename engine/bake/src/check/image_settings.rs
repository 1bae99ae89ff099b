//! Settings of images that apply to nothing, and parts that cannot be shown. A game may ask for any part.

use std::{collections::HashMap, sync::Arc};

use quoin_formats::{
    FileError, ImageSettings, Project,
    internal::{is_image, lies_in, locale::nearest_fallback, no_such, resolve, split_name},
};

use super::{Finding, finding_of_file};
use crate::images::{Facts, FileFacts};

/// Why the settings at a path, or some of them, do nothing.
fn dead_ends(project: &Project, path: &str, settings: &ImageSettings) -> Vec<String> {
    let (file, images) = (split_name(path).0, project.assets.keys().filter(|path| is_image(path)));
    if !project.assets.keys().any(|known| lies_in(known, file)) {
        let folders = images.clone().filter_map(|image| Some(image.rsplit_once('/')?.0));
        return vec![no_such("image or folder", file, images.map(String::as_str).chain(folders)).to_string()];
    }
    let has_parts = settings.grid.is_some() || !settings.regions.is_empty() || !settings.flipbooks.is_empty();
    if !is_image(file) && (has_parts || !settings.locales.is_empty()) {
        return vec!["a folder takes only filter, density and compression".into()];
    }
    let tags: Vec<_> = settings.locales.keys().map(String::as_str).collect();
    let is_served = |tag: &str| {
        project.manifest.locales.iter().any(|locale| nearest_fallback(locale, &tags) == Some(tag))
    };
    let spare = tags.iter().filter(|tag| !is_served(tag));
    spare
        .map(|tag| format!("its image for {tag:?} is never shown, since that is not among the locales"))
        .collect()
}

/// `known` has the findings so far, which may tell of a part where an element shows it.
pub(super) fn find(project: &Project, facts: &[FileFacts<'_>], known: &[Finding]) -> Vec<Finding> {
    let mut found = Vec::new();
    for (path, settings) in &project.manifest.images {
        let in_manifest = |cause| FileError::new("quoin.json", cause).at(format!("images.{path}"));
        found.extend(
            dead_ends(project, path, settings)
                .into_iter()
                .map(|cause| finding_of_file("unused", in_manifest(cause))),
        );
    }
    let rasters = facts.iter().filter_map(|(file, facts)| match facts {
        Ok(Facts::Raster { contents, .. }) => Some((*file, Arc::new(contents.clone()))),
        _ => None,
    });
    let rasters: HashMap<_, _> = rasters.collect();
    for (file, settings) in
        project.manifest.images.iter().filter(|(file, _)| rasters.contains_key(file.as_str()))
    {
        for part in settings.regions.keys().chain(settings.flipbooks.keys()) {
            // `None` stands for a vector image, or for a file whose own fault is told.
            let mut contents = |file: &str| rasters.get(file).cloned().ok_or(None);
            if let Err(Some(error)) =
                resolve::<Option<FileError>>(&project.manifest, &format!("{file}#{part}"), "", &mut contents)
                && !known.iter().any(|finding| finding.message.contains(&error.cause))
            {
                found.push(finding_of_file("reference", error.at(format!("part {part:?}"))));
            }
        }
    }
    found
}
