//! What keeps a project from shipping as it asks to.

use std::collections::BTreeSet;

use quoin_formats::{FileError, Project, decode_text, no_such};
use quoin_ui::{Ui, Value, json};

use crate::lua_literals::literals;

/// What the settings ask for and a bundle cannot hold. `needed` is the part of `project` that ships.
pub(crate) fn mistakes(project: &Project, needed: &Project) -> Vec<FileError> {
    let manifest = &project.manifest;
    let in_manifest = |place: &str, cause: String| FileError::new("quoin.json", cause).at(place);
    let files_in = |kept| project.assets.keys().filter(move |path| Project::lies_in(path, kept));
    let mut errors = Vec::new();
    for kept in &manifest.keep_images {
        let pictures: Vec<_> = files_in(kept).filter(|path| Project::is_picture(path)).collect();
        if pictures.is_empty() {
            let cause = format!("there is no PNG, JPEG or SVG image at {kept:?}, in that letter case");
            errors.push(in_manifest("keep_images", cause));
        }
        let unread = pictures.into_iter().filter(|path| !Project::is_image(path));
        errors.extend(
            unread.map(|path| FileError::new(path, "is kept by keep_images; save it as PNG, JPEG or SVG")),
        );
    }
    for kept in
        manifest.keep_scripts.iter().filter(|kept| !files_in(kept).any(|path| Project::is_script(path)))
    {
        errors.push(in_manifest(
            "keep_scripts",
            format!("there is no script at {kept:?}, in that letter case"),
        ));
    }
    // A draft that was renamed by hand would otherwise ship.
    for draft in manifest.drafts.iter().filter(|draft| !project.screens.contains_key(*draft)) {
        errors.push(in_manifest(
            "drafts",
            no_such("screen", draft, project.screens.keys().map(String::as_str)),
        ));
    }
    for (folder, trees) in [("screens", &needed.screens), ("components", &needed.components)] {
        for (name, root) in trees.iter().filter(|_| !manifest.drafts.is_empty()) {
            let document = json!(root);
            let opened = manifest.drafts.iter().filter(|draft| opens(&document, draft));
            errors.extend(opened.map(|draft| opens_a_draft(&format!("{folder}/{name}.json"), draft)));
        }
    }
    errors.extend(in_scripts(project, needed));
    errors
}

fn opens(document: &Value, screen: &str) -> bool {
    match document {
        Value::Array(items) => items.iter().any(|item| opens(item, screen)),
        Value::Object(fields) => fields.iter().any(|(name, field)| {
            (matches!(name.as_str(), "open" | "push") && field == screen) || opens(field, screen)
        }),
        _ => false,
    }
}

fn opens_a_draft(file: &str, draft: &str) -> FileError {
    FileError::new(
        file,
        format!("opens the draft {draft:?}, which does not ship; finish it, or do not open it"),
    )
}

/// The drafts that scripts open, and the absent files that they include, where the name is written out.
fn in_scripts(project: &Project, needed: &Project) -> Vec<FileError> {
    let scripts = || project.assets.keys().map(String::as_str).filter(|path| Project::is_script(path));
    let mut errors = Vec::new();
    for (path, code) in needed.assets.iter().filter(|(path, _)| Project::is_script(path)) {
        for literal in literals(&decode_text(path, code).unwrap_or_default()) {
            let is_opened = literal.is_given_to("ui.open") || literal.is_given_to("ui.push");
            let error = if is_opened && project.manifest.drafts.iter().any(|draft| draft == literal.text) {
                opens_a_draft(path, literal.text)
            } else if literal.is_given_to("include") && !project.assets.contains_key(literal.text) {
                FileError::new(path, no_such("script", literal.text, scripts()))
            } else {
                continue;
            };
            errors.push(error.at(format!("line {}", literal.line())));
        }
    }
    errors
}

/// The fonts whose makers forbid embedding, in groups that record no licence.
pub(crate) fn unlicensed_fonts(ui: &Ui) -> BTreeSet<FileError> {
    let mut errors = BTreeSet::new();
    for (name, group) in
        ui.font_groups().iter().filter(|(name, _)| !ui.project().manifest.fonts[*name].bundle.licensed)
    {
        let cause = format!(
            "its maker restricts embedding. If your licence lets you ship it, record that in the Fonts workspace, \
             or with \"bundle\": {{ \"licensed\": true }} in the font group {name:?}"
        );
        let restricted = group.styles().filter(|(_, face)| face.is_restricted);
        errors.extend(restricted.map(|(file, _)| FileError::new(file.name(), &cause)));
    }
    errors
}
