//! Which of a project's fonts and images its documents refer to.

use std::{collections::BTreeSet, path::Path};

use super::{Holder, Mentions, NameKind, for_each_reference};
use crate::{Part, Project, project::is_image};

/// Whether a path is the file or lies in the folder that an entry of `keep_images` or `keep_scripts` names.
pub fn lies_in(path: &str, kept: &str) -> bool {
    Path::new(path).starts_with(kept.trim_start_matches("./"))
}

/// The files that the font groups name.
pub fn font_files(project: &Project) -> BTreeSet<&str> {
    project.manifest.fonts.values().flat_map(|group| &group.files).map(|source| source.file()).collect()
}

/// The images that stand for characters.
pub fn glyph_images(project: &Project) -> BTreeSet<&str> {
    project
        .manifest
        .fonts
        .values()
        .flat_map(|group| group.glyphs.values())
        .filter_map(|glyph| glyph.image.as_deref())
        .collect()
}

/// The images that elements and styles name in their own fields.
pub fn image_files(project: &Project) -> BTreeSet<&str> {
    let inline = project.elements().flat_map(|item| item.image.iter().chain(&*item.mask)).map(String::as_str);
    let parts = project.styles.values().flat_map(|style| style.sections.values().flatten());
    let styled =
        parts.filter_map(|part| if let Part::Image(image) = part { Some(&*image.file) } else { None });
    inline.chain(styled).collect()
}

/// The images that may come to be drawn: those that elements, styles, tokens, strings, data and scripts name, those
/// that fit a pattern such as `images/{item.icon}.png`, and those that `keep_images` lists.
pub fn reachable_images(project: &Project) -> BTreeSet<&str> {
    let mut mentions = Mentions::default();
    for_each_reference(project, |holder, reference| {
        // The settings also name the images of glyphs, which are no images of elements.
        if !matches!(holder, Holder::Settings) {
            mentions.add(reference);
        }
    });
    let is_kept = |path: &str| project.manifest.keep_images.iter().any(|kept| lies_in(path, kept));
    let images = project.assets.keys().map(String::as_str).filter(|path| is_image(path));
    let mentioned = images.filter(|path| is_kept(path) || mentions.may_name(NameKind::Image, path));
    image_files(project).into_iter().chain(mentioned).collect()
}
