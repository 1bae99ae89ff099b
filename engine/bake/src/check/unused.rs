//! Files that nothing names.

use quoin_formats::{FileError, Project, file_name::same_but_for_case};
use quoin_text::FontFile;
use rustc_hash::FxHashMap;

use super::Finding;
use crate::{
    export::contents::{is_kept_script, is_widget_style},
    lua_literals::literals,
    strings,
};

pub(super) fn find(project: &Project) -> Vec<Finding> {
    let files = project.files();
    let is_text = |path: &str| {
        path != "strings.csv" && (!project.assets.contains_key(path) || Project::is_script(path))
    };
    let texts: Vec<_> = files
        .iter()
        .filter(|(path, _)| is_text(path))
        .map(|(path, bytes)| (path, String::from_utf8_lossy(bytes)))
        .collect();
    // A script or the data may hold a name as well as an element can. So this has whatever lies between two
    // quotes, with its file if only one has it.
    let mut quoted = FxHashMap::<&str, Option<&str>>::default();
    for (path, text) in &texts {
        let file = Some(path.as_str());
        let pieces: Vec<_> = if Project::is_script(path) {
            literals(text).iter().map(|literal| literal.text).collect()
        } else {
            text.split('"').chain(text.split('\'')).collect()
        };
        for piece in pieces {
            let only = quoted.entry(piece).or_insert(file);
            if *only != file {
                *only = None;
            }
        }
    }
    let is_named = |name: &str, own: &str| {
        let is_quoted = |spelling: &str| {
            let mut pieces = spelling.split('"').filter(|piece| !piece.is_empty());
            pieces.all(|piece| quoted.get(piece).is_some_and(|only| *only != Some(own)))
        };
        is_quoted(name) || is_quoted(&format!("{name:?}"))
    };
    let (images, glyphs, fonts) = (project.reachable_images(), project.glyph_images(), project.font_files());
    // Its reference is the mistake, and is told where it stands.
    let scripts = project.elements().filter_map(|element| element.script.as_deref());
    let referred = images.iter().chain(&glyphs).chain(&fonts).copied().chain(scripts);
    let absent: Vec<_> = referred.filter(|path| !project.assets.contains_key(*path)).collect();
    let is_miscased = |path: &str| absent.iter().any(|other| same_but_for_case(other, path));
    let assets = project.assets.keys().filter(|path| match path.as_str() {
        path if is_miscased(path) => false,
        path if FontFile::is_font(path) => !fonts.contains(path),
        path if Project::is_image(path) => {
            !path.starts_with("fonts/") && !images.contains(path) && !glyphs.contains(path)
        }
        path => Project::is_script(path) && !is_named(path, path) && !is_kept_script(project, path),
    });
    let components = project.components.keys().map(|name| (name, format!("components/{name}.json")));
    let styles = project.styles.keys().filter(|name| !is_widget_style(name));
    let named = components.chain(styles.map(|name| (name, format!("styles/{name}.json"))));
    let unused =
        assets.cloned().chain(named.filter(|(name, file)| !is_named(name, file)).map(|(_, file)| file));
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
    unused.chain(columns).map(|problem| Finding::of_file("unused", problem)).collect()
}

/// `id` is more often a column of numbers than Indonesian.
fn looks_like_a_language(column: &str) -> bool {
    let language = column.split(['-', '_']).next().unwrap_or(column);
    language.len() == 2
        && language.bytes().all(|letter| letter.is_ascii_alphabetic())
        && !column.eq_ignore_ascii_case("id")
}
