//! What of a project a game needs.

use std::{collections::BTreeSet, sync::Arc};

use quoin_formats::{
    Checks, Element, Project,
    internal::{
        DeclaredPaths, Mentions, NameKind, References, STAND_INS, is_script, keep_declared_paths, kit,
        lies_in, locale, sound_name, split_name,
    },
};

use crate::Cache;

/// A file that ships only if something leads to it: a screen, a component, a style or a script.
type Document = (NameKind, String);

/// The project without its drafts and what only they use, without scripts and sounds that nothing names, and with only the
/// text that its locales show. It still has its sets of data, which show what a game may come to draw.
pub(crate) fn needed(project: &Project, references: &References, cache: &Cache) -> Project {
    let manifest = &project.manifest;
    let mut by_data = references.of_data.clone();
    by_data.extend(references.of_tokens.clone());
    let is_draft = |name: &String| manifest.drafts.contains(name);
    let drafted =
        follow(references, Mentions::default(), |(kind, name)| *kind == NameKind::Screen && is_draft(name));

    // What no draft leads to stays, since the game's own code may ask for it.
    let always_ships = |(kind, name): &Document| match kind {
        NameKind::Screen => !is_draft(name),
        NameKind::Script => is_kept_script(project, name),
        NameKind::Style if is_widget_style(name) => true,
        _ => !drafted.spells(*kind, name),
    };
    let used = follow(references, by_data, always_ships);
    let ships = |kind, name: &String| always_ships(&(kind, name.clone())) || used.may_name(kind, name);

    let mut needed = project.clone();
    needed.screens.retain(|name, _| !is_draft(name));
    needed.components.retain(|name, _| ships(NameKind::Component, name));
    needed.styles.retain(|name, _| ships(NameKind::Style, name));
    Arc::make_mut(&mut needed.assets).retain(|path, _| !is_script(path) || ships(NameKind::Script, path));
    let is_heard = |name: &str| used.may_name(NameKind::Sound, name);
    Arc::make_mut(&mut needed.assets).retain(|path, _| sound_name(path).is_none_or(is_heard));
    needed.strings = cache.shown_strings(project);
    for key in project.strings.keys() {
        if drafted.spells(NameKind::String, key) && !used.may_name(NameKind::String, key) {
            Arc::make_mut(&mut needed.strings).remove(key);
        }
    }
    needed
}

/// Adds what the documents to start from name, what the components, styles and scripts among that name, and so on.
fn follow(references: &References, mut found: Mentions, is_start: impl Fn(&Document) -> bool) -> Mentions {
    let files = references.documents().filter(|(kind, ..)| *kind != NameKind::String);
    let mut waiting: Vec<_> = files.map(|(kind, name, own)| ((kind, name.to_owned()), own)).collect();
    loop {
        let is_reached = |document: &Document| {
            is_start(document) || (document.0 != NameKind::Screen && found.may_name(document.0, &document.1))
        };
        let reached: Vec<_> = waiting.extract_if(.., |(document, _)| is_reached(document)).collect();
        if reached.is_empty() {
            return found;
        }
        for (_, mentions) in reached {
            found.extend(mentions.clone());
        }
    }
}

/// A style with a widget's name is that widget's, though nothing names it.
pub(crate) fn is_widget_style(name: &str) -> bool {
    kit::styles().contains_key(&format!("@{name}"))
}

pub(crate) fn is_kept_script(project: &Project, path: &str) -> bool {
    path != STAND_INS && project.manifest.keep_scripts.iter().any(|kept| lies_in(path, kept))
}

/// Takes out what was needed only while exporting.
pub(super) fn strip(project: &mut Project, images: &BTreeSet<&str>) {
    let declared = DeclaredPaths::of(project);
    project.data.retain(|name, _| name == Project::DEFAULT_DATA);
    let has_lost_paths = declared != DeclaredPaths::of(project);
    // Fields that Quoin does not know are somebody's notes.
    project.screens.values_mut().chain(project.components.values_mut()).for_each(drop_unknown_fields);
    project.styles.values_mut().for_each(|style| Arc::make_mut(style).unknown = Default::default());
    let manifest = Arc::make_mut(&mut project.manifest);
    manifest.unknown = Default::default();
    if has_lost_paths {
        keep_declared_paths(manifest, declared);
    }
    // The settings of an image that stays out would give its name away.
    let ships = |name: &str| {
        let path = split_name(name).0;
        images.contains(path)
            || project
                .assets
                .keys()
                .map(String::as_str)
                .chain(images.iter().copied())
                .any(|file| lies_in(file, path))
    };
    manifest.images.retain(|name, _| ships(name));
    for settings in manifest.images.values_mut() {
        settings.unknown = Default::default();
        settings.locales.retain(|_, image| ships(image));
    }
    manifest.drafts.clear();
    manifest.checks = Checks::default();
    for group in manifest.fonts.values_mut() {
        let tags: Vec<_> = group.locales.keys().map(String::as_str).collect();
        let nearest = manifest.locales.iter().filter_map(|listed| locale::nearest_fallback(listed, &tags));
        let used: Vec<_> = nearest.map(str::to_owned).collect();
        group.locales.retain(|tag, _| used.contains(tag));
    }
}

fn drop_unknown_fields(root: &mut Arc<Element>) {
    if root.descendants().any(|element| element.unknown != Default::default()) {
        let root = Arc::make_mut(root);
        root.unknown = Default::default();
        root.children.iter_mut().for_each(drop_unknown_fields);
    }
}
