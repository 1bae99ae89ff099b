//! The lettering of a project's text styles, ready to be painted.

use quoin_formats::{
    FileError, Manifest, Project, TextStyle,
    internal::{decode_within, limits, themed_manifest},
};
use quoin_text::internal::Lettering;

use super::fonts::asset;

fn lettered(manifest: &Manifest) -> impl Iterator<Item = &TextStyle> {
    manifest.text_styles.values().filter(|style| !style.lettering.is_empty())
}

/// That of one style, with its textures read from a project. `None` if it shows none.
pub fn lettering_of(project: &Project, style: &TextStyle) -> Result<Option<Lettering>, FileError> {
    Lettering::of(style, |path| decode_within(path, asset(project, path)?, limits::PAGE_SIDE))
}

/// That of every style, in every theme.
pub(super) fn load(project: &Project, errors: &mut Vec<FileError>) -> Vec<Lettering> {
    let manifest = &*project.manifest;
    let mut themed = Vec::new();
    if lettered(manifest).any(|style| !style.bind.is_empty()) {
        themed.extend(manifest.themes.keys().flat_map(|theme| themed_manifest(manifest, Some(theme))));
    }
    let mut all: Vec<Lettering> = Vec::new();
    for style in [manifest].into_iter().chain(&themed).flat_map(lettered) {
        if !all.iter().any(|known| known.is_of(style)) {
            match lettering_of(project, style) {
                Ok(lettering) => all.extend(lettering),
                Err(error) if errors.contains(&error) => {}
                Err(error) => errors.push(error),
            }
        }
    }
    all
}

/// Whether two manifests may have different lettering.
pub(crate) fn differ(old: &Manifest, new: &Manifest) -> bool {
    !lettered(old).eq(lettered(new)) || (lettered(new).next().is_some() && old.themes != new.themes)
}
