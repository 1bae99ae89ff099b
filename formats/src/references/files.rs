//! Which of a project's fonts and images its documents refer to.

use std::{
    collections::BTreeSet,
    ops::Bound::{Included, Unbounded},
    path::Path,
};

use crate::{
    ImageSettings, Manifest, Part, Project,
    art::{is_image, related_sheets, split_name},
    locale::nearest_fallback,
};

/// Whether a path is the file or lies in the folder that an entry of `keep_images` or `keep_scripts` names.
pub fn lies_in(path: &str, kept: &str) -> bool {
    Path::new(path).starts_with(kept.trim_start_matches("./"))
}

/// The files that the font groups name.
pub fn font_files(project: &Project) -> BTreeSet<&str> {
    project.manifest.fonts.values().flat_map(|group| &group.files).map(|source| source.file()).collect()
}

/// The images that glyphs are made from: those that stand for characters, and the textures of lettering.
pub fn glyph_images(project: &Project) -> BTreeSet<&str> {
    let Manifest { fonts, text_styles, .. } = &*project.manifest;
    let icons = fonts.values().flat_map(|group| group.glyphs.values()).map(|glyph| &glyph.image);
    let styles = text_styles.values().chain(fonts.values().map(|group| &group.bake.look));
    let textures = styles.flat_map(|style| &style.lettering).map(|layer| &layer.texture);
    icons.chain(textures).filter_map(Option::as_deref).collect()
}

/// The images that elements and styles name in their own fields.
pub fn image_files(project: &Project) -> BTreeSet<&str> {
    let inline = project.elements().flat_map(|item| item.image.iter().chain(&*item.mask)).map(String::as_str);
    let parts = project.styles.values().flat_map(|style| style.sections.values().flatten());
    let styled =
        parts.filter_map(|part| if let Part::Image(image) = part { Some(&*image.file) } else { None });
    inline.chain(styled).map(|name| split_name(name).0).collect()
}

/// The files of the images that stand in for one in some locales, and of the frames of its flipbooks.
pub(crate) fn images_in_settings(settings: &ImageSettings) -> impl Iterator<Item = &str> {
    let frames = settings.flipbooks.values().flat_map(|flipbook| &flipbook.frames);
    let names = frames.filter(|name| !settings.regions.contains_key(*name)).chain(settings.locales.values());
    names.map(|name| split_name(name).0).filter(|file| is_image(file))
}

/// Some image files, and all that may be drawn in their place: for one of the project's locales, or as their frames.
pub fn with_linked_images<'a>(
    project: &'a Project,
    files: impl IntoIterator<Item = &'a str>,
) -> BTreeSet<&'a str> {
    let manifest = &project.manifest;
    let mut waiting: Vec<_> = files.into_iter().collect();
    let mut found = BTreeSet::new();
    while let Some(file) = waiting.pop() {
        if !found.insert(file) {
            continue;
        }
        let nearby = manifest.images.range::<str, _>((Included(file), Unbounded));
        let nearby = nearby.take_while(|(name, _)| name.starts_with(file));
        let existing = |path: &str| project.assets.get_key_value(path).map(|(path, _)| path.as_str());
        for (_, settings) in nearby.filter(|(name, _)| split_name(name).0 == file) {
            let tags: Vec<_> = settings.locales.keys().map(String::as_str).collect();
            let shown = manifest.locales.iter().filter_map(|locale| nearest_fallback(locale, &tags));
            let stand_ins = shown.map(|tag| &settings.locales[tag]);
            let frames = settings.flipbooks.values().flat_map(|flipbook| &flipbook.frames);
            waiting.extend(stand_ins.chain(frames).filter_map(|name| existing(split_name(name).0)));
        }
        waiting.extend(related_sheets(project, file).iter().filter_map(|sheet| existing(sheet)));
    }
    found
}
