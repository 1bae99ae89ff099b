//! Font groups, their files and the order of their families.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use quoin_formats::{
    Element, FileError, Font, FontGroup, FontSource, GlyphOverride, Manifest, Part, Project, Style, TextPart,
    internal::{
        changed_source, characters_named, check_path, file_name, font_source, limits, no_such, path_beside,
        private_characters, read_file,
    },
    make,
};
use quoin_text::internal::{Icon, open_face, page_files, raised, read_with_pages, same_name};
use quoin_ui::internal::font_groups;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Edit, EditError,
    assets::{self, IncomingFile},
    draft::{Draft, change_everywhere},
    names::{check_free, unused_name},
};

/// A font that has been read and checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct IncomingFont {
    file: IncomingFile,
    /// An atlas's pictures, named by their paths from its folder.
    #[serde(default)]
    pages: Vec<IncomingFile>,
    /// The one family that is wanted from a file with several.
    family: Option<String>,
}

impl IncomingFont {
    /// Reads a font, or an atlas with its pages.
    pub fn read(path: &Path, family: Option<&str>) -> Result<Self, FileError> {
        let file = IncomingFile::read(path)?;
        let read_page = |page: &str| {
            if page.contains([':', '\\']) || page.starts_with('/') || page.split('/').any(|part| part == "..")
            {
                let cause = "must lie in this file's folder or below it, and be named with forward slashes";
                return Err(FileError::new(path, cause));
            }
            read_file(&path.with_file_name(page))
        };
        let font =
            read_with_pages(&path.display().to_string(), file.bytes.clone(), Default::default(), read_page)?;
        let mut pages = Vec::new();
        for name in page_files(&font) {
            pages.push(IncomingFile { name: name.clone(), bytes: read_page(name)? });
        }
        open_face(&font, &font.faces()[0])?;
        let family = family.filter(|family| font.faces().iter().any(|info| info.family != *family));
        Ok(Self { file, pages, family: family.map(str::to_owned) })
    }

    /// An atlas gets a folder of its own, so that its pages keep the names that it calls them by.
    fn store(mut self, draft: &mut Draft<'_>) -> Result<FontSource, EditError> {
        if self.pages.is_empty() {
            return Ok(font_source(self.file.store(draft, "fonts"), self.family));
        }
        self.file.name = file_name::portable(&self.file.name);
        let name = &self.file.name;
        let files = || [&self.file].into_iter().chain(&self.pages);
        let assets = &mut draft.state.project.assets;
        let path_in = |folder: &str, file: &str| path_beside(&format!("fonts/{folder}/"), file);
        let is_taken = |folder: &str| {
            files().any(|file| match assets.get(&path_in(folder, &file.name)) {
                Some(known) => *known != file.bytes,
                None => {
                    draft.before.folder().is_some_and(|root| root.join(path_in(folder, &file.name)).exists())
                }
            })
        };
        let folder = unused_name(name.rsplit_once('.').map_or(name, |(stem, _)| stem), is_taken);
        for file in files() {
            check_path(file.name.trim_start_matches("./"))?;
            Arc::make_mut(assets).insert(path_in(&folder, &file.name), file.bytes.clone());
        }
        Ok(font_source(path_in(&folder, name), None))
    }
}

pub(crate) fn group_mut<'a>(manifest: &'a mut Manifest, name: &str) -> Result<&'a mut FontGroup, EditError> {
    let unknown = no_such("font group", name, manifest.fonts.keys().map(String::as_str));
    Ok(manifest.fonts.get_mut(name).ok_or(unknown)?)
}

pub(crate) fn import(
    draft: &mut Draft<'_>,
    group: String,
    fonts: Vec<IncomingFont>,
) -> Result<(), EditError> {
    if !draft.state.project.manifest.fonts.contains_key(&group) {
        add_group(draft.project(), group.clone())?;
    }
    for font in fonts {
        let new = font.store(draft)?;
        let files = &mut group_mut(draft.manifest(), &group)?.files;
        let has_it = |old: &FontSource| *old == new || (old.file() == new.file() && old.family().is_none());
        if !files.iter().any(has_it) {
            files.push(new);
        }
    }
    Ok(())
}

pub(crate) fn add_group(project: &mut Project, name: String) -> Result<(), EditError> {
    check_free(&name, project.manifest.fonts.contains_key(&name))?;
    let default = project.manifest.fonts.keys().next().cloned();
    Arc::make_mut(&mut project.manifest).fonts.insert(name, FontGroup::default());
    keep_default_group(project, default.as_deref());
    Ok(())
}

pub(crate) fn rename_group(project: &mut Project, old: &str, new: &str) -> Result<(), EditError> {
    let fonts = &mut Arc::make_mut(&mut project.manifest).fonts;
    check_free(new, fonts.contains_key(new))?;
    let default = fonts.keys().next().map(|first| if first == old { new } else { first }.to_owned());
    if let Some(group) = fonts.remove(old) {
        fonts.insert(new.to_owned(), group);
    }
    keep_default_group(project, default.as_deref());
    Ok(())
}

pub(crate) fn order_families(
    draft: &mut Draft<'_>,
    group: &str,
    families: &[String],
) -> Result<(), EditError> {
    let loaded = font_groups(&draft.before.engine).get(group);
    let settings = group_mut(draft.manifest(), group)?;
    let Some(loaded) = loaded else { return Ok(()) };
    let mut files: Vec<FontSource> = Vec::new();
    for family in families {
        for (file, _) in loaded.styles().filter(|(_, info)| same_name(&info.family, family)) {
            let is_shared = file.faces().iter().any(|info| !same_name(&info.family, family));
            let Some(old) = settings.files.iter().find(|source| source.file() == file.name()) else {
                continue;
            };
            let source = changed_source(old, |options| options.family = is_shared.then(|| family.clone()));
            if !files.contains(&source) {
                files.push(source);
            }
        }
    }
    // Files that could not be read have no family to be sorted by.
    settings.files.retain(|source| !loaded.styles().any(|(file, _)| file.name() == source.file()));
    settings.files.splice(..0, files);
    Ok(())
}

/// The edit that leaves a group's list of files as `change` makes it.
pub fn changed_files(project: &Project, group: &str, change: impl FnOnce(&mut Vec<FontSource>)) -> Edit {
    let mut files = project.manifest.fonts.get(group).map(|group| group.files.clone()).unwrap_or_default();
    change(&mut files);
    Edit::setting(&["fonts", group, "files"], files)
}

pub(crate) fn add_glyph_images(
    draft: &mut Draft<'_>,
    group: &str,
    character: Option<char>,
    images: Vec<IncomingFile>,
) -> Result<(), EditError> {
    let paths = assets::store_images(draft, images)?;
    let styles = font_groups(&draft.before.engine).get(group).into_iter().flat_map(|group| group.styles());
    let faces: Vec<_> = styles.filter_map(|(file, info)| open_face(file, info).ok()).collect();
    let glyphs = &mut group_mut(draft.manifest(), group)?.glyphs;
    let is_free = |private: &char| {
        !glyphs.contains_key(private) && faces.iter().all(|face| face.glyph(*private).is_none())
    };
    let private = private_characters().filter(is_free);
    let characters: Vec<_> = character.into_iter().chain(private).take(paths.len()).collect();
    for (character, path) in characters.into_iter().zip(paths) {
        glyphs.entry(character).or_default().image = Some(path);
    }
    Ok(())
}

pub(crate) fn add_picture_font(
    draft: &mut Draft<'_>,
    group: String,
    images: Vec<IncomingFile>,
) -> Result<(), EditError> {
    add_group(draft.project(), group.clone())?;
    let stems: Vec<_> = images
        .iter()
        .map(|image| image.name.rsplit_once('.').map_or(&*image.name, |(stem, _)| stem))
        .collect();
    let characters = characters_named(&stems);
    let icons =
        images.iter().map(|image| Icon::read(&image.name, &image.bytes)).collect::<Result<Vec<_>, _>>()?;
    // An SVG's size says nothing of how large it is meant to be.
    let height_of = |icon: &Icon| matches!(icon, Icon::Picture(..)).then(|| icon.size()[1] as f32);
    let tallest = icons.iter().filter_map(height_of).fold(1.0, f32::max);
    let folder = format!("images/{}", file_name::portable(&group));
    for ((character, icon), image) in characters.into_iter().zip(&icons).zip(images) {
        let height = height_of(icon).map_or(1.0, |own| (own / tallest).max(0.05));
        let glyph = make!(GlyphOverride {
            image: Some(image.store(draft, &folder)),
            height: (height != 1.0).then_some(height),
            tinted: icon.is_colorless(),
            offset: [0.0, (1.0 - height) * (0.5 - raised(character))],
            ..GlyphOverride::default()
        });
        group_mut(draft.manifest(), &group)?.glyphs.insert(character, glyph);
    }
    let bake = &mut group_mut(draft.manifest(), &group)?.bake;
    (bake.chars, bake.size) =
        (Some("all".to_owned()), (tallest > 1.0).then_some(tallest.min(limits::FONT_SIZE)));
    Ok(())
}

pub(crate) fn add_characters(
    manifest: &mut Manifest,
    group: &str,
    characters: &str,
) -> Result<(), EditError> {
    let text = &mut group_mut(manifest, group)?.bake.text;
    let mut known: BTreeSet<_> = text.chars().collect();
    text.extend(characters.chars().filter(|character| known.insert(*character)));
    Ok(())
}

/// Text with no group takes the first by name. If that is no longer `default`, such text gets it written in.
fn keep_default_group(project: &mut Project, default: Option<&str>) {
    let first = project.manifest.fonts.keys().next().map(String::as_str);
    let Some(group) = default.filter(|_| default != first) else { return };
    let manifest = project.manifest.clone();
    let styles = project.styles.clone();
    let lacks_group = |font: &Font, text_style: &Option<String>| {
        let text_style = text_style.as_ref().and_then(|name| manifest.text_styles.get(name));
        font.group.is_none() && text_style.is_none_or(|style| style.font.group.is_none())
    };
    let takes_default = |element: &Element| {
        let style = element.style.as_ref().and_then(|name| styles.get(name));
        let has_text_part = style.is_some_and(|style| text_parts(style).next().is_some());
        element.text.is_some() && !has_text_part && lacks_group(&element.font, &element.text_style)
    };
    change_everywhere(project, &takes_default, &mut |element| element.font.group = Some(group.to_owned()));
    for style in project.styles.values_mut() {
        if !text_parts(style).any(|text| lacks_group(&text.font, &text.text_style)) {
            continue;
        }
        for part in Arc::make_mut(style).sections.values_mut().flatten() {
            if let Part::Text(text) = part
                && lacks_group(&text.font, &text.text_style)
            {
                text.font.group = Some(group.to_owned());
            }
        }
    }
}

fn text_parts(style: &Style) -> impl Iterator<Item = &TextPart> {
    style
        .sections
        .values()
        .flatten()
        .filter_map(|part| if let Part::Text(text) = part { Some(text) } else { None })
}
