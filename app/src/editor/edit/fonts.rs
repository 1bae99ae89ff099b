//! Font groups and the order of their families.

use std::{path::Path, sync::Arc};

use quoin_formats::{
    Bytes, Element, FileError, Font, FontGroup, FontSource, GlyphOverride, Part, Project, read_file,
};
use quoin_text::{FontFile, same_name};

use super::{
    Draft, Edit,
    assets::Incoming,
    change_where,
    names::{self, Kind},
    unused_name,
};

/// A font that has been read and checked, with the one family wanted from it if it has several.
pub struct IncomingFont {
    file: Incoming,
    /// An atlas's pictures, by their paths from its folder.
    pages: Vec<(String, Bytes)>,
    family: Option<String>,
}

impl IncomingFont {
    pub fn read(path: &Path, family: Option<&str>) -> Result<Self, FileError> {
        let file = Incoming::read(path)?;
        let read_page = |page: &str| {
            if page.contains([':', '\\']) || page.starts_with('/') || page.split('/').any(|part| part == "..")
            {
                return Err(FileError::new(
                    path,
                    "must lie in this file's folder or below it, and be named with forward slashes",
                ));
            }
            read_file(&path.with_file_name(page))
        };
        let font =
            FontFile::read_with_pages(&path.display().to_string(), file.bytes.clone(), false, read_page)?;
        let page = |page: &String| read_page(page).map(|bytes| (page.clone(), bytes));
        let pages = font.pages().iter().map(page).collect::<Result<_, _>>()?;
        font.open(&font.faces()[0])?;
        let family = family.filter(|family| font.faces().iter().any(|info| info.family != *family));
        Ok(Self { file, pages, family: family.map(str::to_owned) })
    }

    /// An atlas gets a folder of its own, so that its pages keep the names that it calls them by.
    fn store(self, draft: &mut Draft<'_>) -> FontSource {
        if self.pages.is_empty() {
            return FontSource::new(self.file.store(draft, "fonts"), self.family, false);
        }
        let (name, assets) = (&self.file.name, &mut draft.state.project.assets);
        let files = || [(name.clone(), self.file.bytes.clone())].into_iter().chain(self.pages.clone());
        let path_in = |folder: &str, file: &str| Project::beside(&format!("fonts/{folder}/"), file);
        let is_taken = |folder: &str| {
            files().any(|(file, bytes)| match assets.get(&path_in(folder, &file)) {
                Some(known) => *known != bytes,
                None => draft.before.folder().is_some_and(|root| root.join(path_in(folder, &file)).exists()),
            })
        };
        let folder = unused_name(name.rsplit_once('.').map_or(name, |(stem, _)| stem), is_taken);
        Arc::make_mut(assets).extend(files().map(|(file, bytes)| (path_in(&folder, &file), bytes)));
        FontSource::new(path_in(&folder, name), None, false)
    }
}

/// Copies fonts in, at the end of a group.
pub fn import(group: String, fonts: Vec<IncomingFont>) -> Edit {
    Edit::new("Import fonts", move |draft| {
        keeping_the_default(draft, |draft| {
            for font in fonts {
                let new = font.store(draft);
                let files = &mut draft.manifest().fonts.entry(group.clone()).or_default().files;
                if !files.iter().any(|old| *old == new || old.file() == new.file() && old.family().is_none())
                {
                    files.push(new);
                }
            }
        });
        Ok(())
    })
}

pub fn unused_group_name(project: &Project) -> String {
    unused_name("fonts", |name| project.manifest.fonts.contains_key(name))
}

pub fn add_group(name: String) -> Edit {
    Edit::new("Add font group", move |draft| {
        keeping_the_default(draft, |draft| _ = draft.manifest().fonts.entry(name).or_default());
        Ok(())
    })
}

/// Renames a group, and every reference to it.
pub fn rename_group(old: String, new: String) -> Edit {
    Edit::new("Rename font group", move |draft| {
        if new.is_empty() || new != old && draft.manifest().fonts.contains_key(&new) {
            return Err(format!("A group needs a name of its own, and {new:?} is not one"));
        }
        keeping_the_default(draft, |draft| {
            let fonts = &mut draft.manifest().fonts;
            fonts.remove(&old).into_iter().for_each(|group| _ = fonts.insert(new.clone(), group));
        });
        names::follow(&mut draft.state.project, Kind::FontGroup, &old, &new);
        Ok(())
    })
}

/// The files stay in the project's folder, and are no longer exported.
pub fn delete_group(name: String) -> Edit {
    Edit::settings("Delete font group", move |manifest| _ = manifest.fonts.remove(&name))
}

/// Keeps only these families in a group, in this order.
pub fn arrange(group: String, families: Vec<String>) -> Edit {
    Edit::new("Change fallbacks", move |draft| {
        let Some(loaded) = draft.before.engine.font_groups().get(&group) else { return Ok(()) };
        let mut files: Vec<FontSource> = Vec::new();
        for family in &families {
            for (file, _) in loaded.styles().filter(|(_, info)| same_name(&info.family, family)) {
                let is_shared = file.faces().iter().any(|info| !same_name(&info.family, family));
                let is_flipped = is_flipped(&draft.before.project().manifest.fonts[&group], file.name());
                let new =
                    FontSource::new(file.name().to_owned(), is_shared.then(|| family.clone()), is_flipped);
                if !files.contains(&new) {
                    files.push(new);
                }
            }
        }
        let sources = &mut draft.manifest().fonts.entry(group).or_default().files;
        // Files that could not be read have no family to be sorted by.
        sources.retain(|source| !loaded.styles().any(|(file, _)| file.name() == source.file()));
        sources.splice(..0, files);
        Ok(())
    })
}

pub fn remove_file(group: &str, file: String) -> Edit {
    Edit::font_group("Remove font", group, move |group| group.files.retain(|source| source.file() != file))
}

pub fn is_flipped(group: &FontGroup, file: &str) -> bool {
    group.files.iter().any(|source| source.file() == file && source.is_flipped())
}

/// Turns an atlas's glyphs over, or back.
pub fn flip(group: &str, file: String, is_flipped: bool) -> Edit {
    Edit::font_group("Flip glyphs", group, move |group| {
        for source in group.files.iter_mut().filter(|source| source.file() == file) {
            *source = FontSource::new(file.clone(), None, is_flipped);
        }
    })
}

/// One that changes nothing is removed.
pub fn override_glyph(group: &str, character: char, glyph: GlyphOverride) -> Edit {
    Edit::font_group("Change glyph", group, move |group| {
        group.glyphs.insert(character, glyph);
        group.glyphs.retain(|_, glyph| *glyph != GlyphOverride::default());
    })
}

/// With `None`, the fonts' own kerning comes back.
pub fn kern(group: &str, pair: [char; 2], ems: Option<f32>) -> Edit {
    Edit::font_group("Change kerning", group, move |group| {
        _ = match ems {
            Some(ems) => group.kerning.insert(pair.iter().collect(), ems),
            None => group.kerning.remove(&String::from_iter(pair)),
        }
    })
}

/// Makes the first image stand for `character`, if there is one, and the others for unused private ones.
pub fn add_glyph_images(group: String, character: Option<char>, images: Vec<Incoming>) -> Edit {
    Edit::new("Add image glyphs", move |draft| {
        let paths: Vec<_> = images.into_iter().map(|image| image.store(draft, "images")).collect();
        let styles =
            draft.before.engine.font_groups().get(&group).into_iter().flat_map(|group| group.styles());
        let faces: Vec<_> = styles.filter_map(|(file, info)| file.open(info).ok()).collect();
        let glyphs = &mut draft.manifest().fonts.entry(group).or_default().glyphs;
        let is_free = |private: &char| {
            !glyphs.contains_key(private) && faces.iter().all(|face| face.glyph(*private).is_none())
        };
        let private = ('\u{e000}'..='\u{f8ff}').chain('\u{f0000}'..='\u{ffffd}').filter(is_free);
        let pairs: Vec<_> = paths.into_iter().zip(character.into_iter().chain(private)).collect();
        pairs
            .into_iter()
            .for_each(|(path, character)| glyphs.entry(character).or_default().image = Some(path));
        Ok(())
    })
}

/// Text with no group takes the first by name. If `change` puts another first, that text gets the
/// old one written in.
fn keeping_the_default(draft: &mut Draft<'_>, change: impl FnOnce(&mut Draft<'_>)) {
    let first = |draft: &Draft<'_>| draft.state.project.manifest.fonts.keys().next().cloned();
    let old = first(draft);
    change(draft);
    if let Some(old) = old.filter(|old| Some(old) != first(draft).as_ref()) {
        write_in_group(&mut draft.state.project, &old);
    }
}

fn write_in_group(project: &mut Project, group: &str) {
    let lacks_group = |font: &Font| font.group.is_none();
    let text_parts = |style: &quoin_formats::Style| -> Vec<Font> {
        let parts = style.sections.values().flatten();
        parts
            .filter_map(|part| if let Part::Text(text) = part { Some(text.font.clone()) } else { None })
            .collect()
    };
    let styles = &project.styles;
    let takes_its_styles = |element: &Element| {
        element
            .style
            .as_ref()
            .and_then(|name| styles.get(name))
            .is_some_and(|style| !text_parts(style).is_empty())
    };
    let text_styles = &project.manifest.text_styles;
    let has_group = |name: &Option<String>| {
        name.as_ref().and_then(|name| text_styles.get(name)).is_some_and(|style| style.font.group.is_some())
    };
    let wanted = |element: &Element| {
        let takes_the_default =
            element.text.is_some() && !takes_its_styles(element) && !has_group(&element.text_style);
        lacks_group(&element.font) && takes_the_default
    };
    for root in project.screens.values_mut().chain(project.components.values_mut()) {
        change_where(root, &wanted, &mut |element| element.font.group = Some(group.to_owned()));
    }
    for style in project.styles.values_mut().filter(|style| text_parts(style).iter().any(lacks_group)) {
        for part in Arc::make_mut(style).sections.values_mut().flatten() {
            match part {
                Part::Text(text) if lacks_group(&text.font) && !has_group(&text.text_style) => {
                    text.font.group = Some(group.to_owned())
                }
                _ => {}
            }
        }
    }
}
