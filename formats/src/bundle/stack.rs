//! Lays one bundle over another, as for a mod or an expansion.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{Atlas, Bundle, Region, bundle_of};
use crate::{
    FileError, Manifest, Project,
    internal::{AtlasFont, changed_source, is_image, lay_over, path_beside, refresh_tokens},
};

/// A bundle with all that is in either. Where both have a name, that of `upper` counts. `name` sets its fonts apart.
pub fn stacked(lower: &Bundle, name: &str, upper: &Bundle) -> Result<Bundle, FileError> {
    let (mut project, over) = (lower.project.clone(), &upper.project);
    project.screens.extend(over.screens.clone());
    project.components.extend(over.components.clone());
    project.styles.extend(over.styles.clone());
    for (set, values) in &over.data {
        lay_over(Arc::make_mut(project.data.entry(set.clone()).or_default()), (**values).clone());
    }
    for (key, locale, text) in over.strings.cells() {
        Arc::make_mut(&mut project.strings).set(key, locale, text);
    }

    let moved = moved_fonts(&lower.project, name, over);
    let path_of = |path: &str| moved.get(path).map_or(path, String::as_str).to_owned();
    Arc::make_mut(&mut project.assets)
        .extend(over.assets.iter().map(|(path, bytes)| (path_of(path), bytes.clone())));
    add_settings(Arc::make_mut(&mut project.manifest), &over.manifest, &path_of);
    if project.manifest.tokens != lower.project.manifest.tokens {
        refresh_tokens(&mut project)?;
    }
    Ok(bundle_of(project, stacked_atlas(&lower.atlas, &upper.atlas, &path_of)))
}

/// New paths for the fonts that differ from those of the same path beneath, whose baked glyphs still need their own.
fn moved_fonts(lower: &Project, name: &str, upper: &Project) -> BTreeMap<String, String> {
    let clashes =
        |path: &&str| lower.assets.get(*path).is_some_and(|bytes| Some(bytes) != upper.assets.get(*path));
    let mut moved = BTreeMap::new();
    for font in upper.manifest.fonts.values().flat_map(|group| &group.files).map(|source| source.file()) {
        let folder = path_beside(font, "");
        let is_page =
            |path: &&str| AtlasFont::is_description(font) && is_image(path) && path.starts_with(&folder);
        let files: Vec<_> = upper.assets.keys().map(String::as_str).filter(is_page).chain([font]).collect();
        if files.iter().any(clashes) {
            moved.extend(
                files
                    .into_iter()
                    .map(|path| (path.to_owned(), format!("{folder}{name}/{}", &path[folder.len()..]))),
            );
        }
    }
    moved
}

/// The reference size, the scaling, the size of pages and the default locale stay those of the game.
fn add_settings(manifest: &mut Manifest, upper: &Manifest, path_of: &dyn Fn(&str) -> String) {
    manifest.text_styles.extend(upper.text_styles.clone());
    manifest.tokens.extend(upper.tokens.clone());
    manifest.images.extend(upper.images.clone());
    manifest.declared_paths.extend(&upper.declared_paths);
    for (theme, tokens) in &upper.themes {
        manifest.themes.entry(theme.clone()).or_default().extend(tokens.clone());
    }
    for locale in &upper.locales {
        if !manifest.locales.contains(locale) {
            manifest.locales.push(locale.clone());
        }
    }
    for (name, own) in &upper.fonts {
        let mut group = own.clone();
        for source in &mut group.files {
            *source = changed_source(source, |options| options.file = path_of(&options.file));
        }
        // The fonts beneath stay as fallbacks.
        if let Some(beneath) = manifest.fonts.remove(name) {
            let missing: Vec<_> =
                beneath.files.into_iter().filter(|source| !group.files.contains(source)).collect();
            group.files.extend(missing);
            group.locales = beneath.locales.into_iter().chain(group.locales).collect();
            group.spacing = beneath.spacing.into_iter().chain(group.spacing).collect();
            group.glyphs = beneath.glyphs.into_iter().chain(group.glyphs).collect();
            group.kerning = beneath.kerning.into_iter().chain(group.kerning).collect();
        }
        manifest.fonts.insert(name.clone(), group);
    }
}

fn stacked_atlas(lower: &Atlas, upper: &Atlas, path_of: &dyn Fn(&str) -> String) -> Atlas {
    let (mut atlas, mut upper) = (lower.clone(), upper.clone());
    let follow_lower_pages = |region: &mut Region| region.page += lower.pages.len() as u32;
    upper.images.iter_mut().for_each(|image| follow_lower_pages(&mut image.region));
    for face in &mut upper.faces {
        face.file = path_of(&face.file);
        face.glyphs.iter_mut().flat_map(|glyph| &mut glyph.region).for_each(follow_lower_pages);
    }
    let replaced: BTreeSet<_> = upper.images.iter().map(|image| &image.file).collect();
    atlas.images.retain(|image| !replaced.contains(&image.file));
    atlas.contents.retain(|file, _| !replaced.contains(file));

    atlas.pages.extend(upper.pages);
    atlas.images.extend(upper.images);
    atlas.contents.extend(upper.contents);
    atlas.faces.extend(upper.faces);
    // A group's icons are numbered anew among those of both, and so are drawn from their images.
    atlas.faces.retain(|face| !face.file.starts_with("@icons/"));
    atlas
}
