//! Font groups and the order of their families.

use std::{path::Path, sync::Arc};

use quoin_formats::{Element, FileError, Font, FontSource, Part, Project};
use quoin_text::{FontFile, same_name};

use super::{Draft, Edit, assets::Incoming, change_where, unused_name};

/// A font that has been read and checked, with the one family wanted from it if it has several.
pub struct IncomingFont {
    file: Incoming,
    family: Option<String>,
}

impl IncomingFont {
    pub fn read(path: &Path, family: Option<&str>) -> Result<Self, FileError> {
        let file = Incoming::read(path)?;
        let font = FontFile::read(&path.display().to_string(), file.bytes.clone())?;
        font.open(&font.faces()[0])?;
        let family = family.filter(|family| font.faces().iter().any(|info| info.family != *family));
        Ok(Self { file, family: family.map(str::to_owned) })
    }
}

/// Copies fonts in, at the end of a group.
pub fn import(group: String, fonts: Vec<IncomingFont>) -> Edit {
    Edit::new("Import fonts", move |draft| {
        keeping_the_default(draft, |draft| {
            for font in fonts {
                let new = FontSource::new(font.file.store(draft, "fonts"), font.family, false);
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
    unused_name("group", |name| project.manifest.fonts.contains_key(name))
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
        regroup(&mut draft.state.project, Some(&old), &new);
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
                let new = FontSource::new(file.name().to_owned(), is_shared.then(|| family.clone()), false);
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

pub fn remove_file(group: String, file: String) -> Edit {
    Edit::settings("Remove font", move |manifest| {
        manifest.fonts.entry(group).or_default().files.retain(|source| source.file() != file);
    })
}

/// Text with no group takes the first by name. If `change` puts another first, that text gets the
/// old one written in.
fn keeping_the_default(draft: &mut Draft<'_>, change: impl FnOnce(&mut Draft<'_>)) {
    let first = |draft: &Draft<'_>| draft.state.project.manifest.fonts.keys().next().cloned();
    let old = first(draft);
    change(draft);
    if let Some(old) = old.filter(|old| Some(old) != first(draft).as_ref()) {
        regroup(&mut draft.state.project, None, &old);
    }
}

fn regroup(project: &mut Project, old: Option<&str>, new: &str) {
    let is_old = |font: &Font| font.group.as_deref() == old;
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
    let wanted = |element: &Element| {
        is_old(&element.font) && (old.is_some() || element.text.is_some() && !takes_its_styles(element))
    };
    for root in project.screens.values_mut() {
        change_where(root, &wanted, &mut |element| element.font.group = Some(new.to_owned()));
    }
    for style in project.styles.values_mut().filter(|style| text_parts(style).iter().any(is_old)) {
        for part in Arc::make_mut(style).sections.values_mut().flatten() {
            match part {
                Part::Text(text) if is_old(&text.font) => text.font.group = Some(new.to_owned()),
                _ => {}
            }
        }
    }
}
