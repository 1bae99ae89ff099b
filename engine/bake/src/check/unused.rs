//! Files that nothing names, and spacing that is for no style.

use quoin_formats::{
    FileError, Project,
    internal::{
        Holder, NameKind, References, STAND_INS, TreeName, file_name::same_but_for_case, font_files,
        glyph_images, is_image, is_script, no_such, sound_name,
    },
};
use quoin_text::internal::{full_name, is_font, same_name};
use quoin_ui::{Ui, internal::font_groups};

use super::Finding;
use crate::{
    export::contents::{is_kept_script, is_widget_style},
    internal::finding_of_file,
    strings,
};

pub(super) fn find(project: &Project, references: &References) -> Vec<Finding> {
    let mut mentions = references.together();
    mentions.extend(references.of_settings.clone());
    let (images, glyphs, fonts) = (references.images(project), glyph_images(project), font_files(project));
    // Its reference is the mistake, and is told where it stands.
    let scripts = project.elements().filter_map(|element| element.script.as_deref());
    let referred = images.iter().chain(&glyphs).chain(&fonts).copied().chain(scripts);
    let absent: Vec<_> = referred.filter(|path| !project.assets.contains_key(*path)).collect();
    let is_miscased = |path: &str| absent.iter().any(|other| same_but_for_case(other, path));
    let assets = project.assets.keys().filter(|path| match path.as_str() {
        path if is_miscased(path) || path == STAND_INS => false,
        path if let Some(name) = sound_name(path) => !mentions.may_name(NameKind::Sound, name),
        path if is_font(path) => !fonts.contains(path),
        path if is_image(path) => {
            !path.starts_with("fonts/") && !images.contains(path) && !glyphs.contains(path)
        }
        path => {
            is_script(path) && !mentions.may_name(NameKind::Script, path) && !is_kept_script(project, path)
        }
    });
    let components = project.components.keys().filter(|name| !mentions.may_name(NameKind::Component, name));
    let styles = project
        .styles
        .keys()
        .filter(|name| !is_widget_style(name) && !mentions.may_name(NameKind::Style, name));
    let unused = assets
        .cloned()
        .chain(components.map(|name| TreeName::Component(name.clone()).file()))
        .chain(styles.map(|name| Holder::Style(name).file()));
    // A locale that lacks a column is told with the spare ones.
    let spare = if strings::locales_without_column(project).is_empty() {
        strings::unmatched_columns(project)
    } else {
        Vec::new()
    };
    let columns = spare.into_iter().filter(|column| looks_like_a_language(column));
    let columns = columns.map(|column| {
        FileError::new("strings.csv", format!("the column {column:?} is not among the locales of quoin.json"))
    });
    let unused = unused.map(|file| FileError::new(file, "nothing in the project names it"));
    unused.chain(columns).map(|problem| finding_of_file("unused", problem)).collect()
}

pub(super) fn spacing(project: &Project, fonts: &Ui) -> Vec<Finding> {
    let mut found = Vec::new();
    for (name, group) in font_groups(fonts) {
        let styles = group.styles().map(|(_, info)| format!("{} {}", info.family, info.style));
        let known: Vec<_> = styles.chain(group.overrides().icons().map(full_name)).collect();
        let spaced = project.manifest.fonts[name].spacing.keys();
        for style in spaced.filter(|style| !known.iter().any(|known| same_name(known, style))) {
            let unknown = no_such("style", style, known.iter().map(String::as_str));
            found.push(finding_of_file(
                "unused",
                FileError::new("quoin.json", unknown).at(format!("fonts.{name}.spacing")),
            ));
        }
    }
    found
}

/// `id` is more often a column of numbers than Indonesian.
fn looks_like_a_language(column: &str) -> bool {
    let language = column.split(['-', '_']).next().unwrap_or(column);
    language.len() == 2
        && language.bytes().all(|letter| letter.is_ascii_alphabetic())
        && !column.eq_ignore_ascii_case("id")
}
