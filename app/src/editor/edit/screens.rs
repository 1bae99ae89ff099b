//! Adding, renaming and deleting screens and components.

use std::sync::Arc;

use quoin_formats::{Color, Element, Paint, make};

use super::{
    Draft, Edit,
    names::{self, Kind},
    unused_name,
};
use crate::editor::trees;

/// Some file systems ignore case, and a broken file's name is not free either.
pub(super) fn is_taken(draft: &Draft<'_>, tree: &str) -> bool {
    let (file, name) = (trees::file(tree), trees::title(tree).to_lowercase());
    trees::folder(&draft.state.project, tree).keys().any(|known| known.to_lowercase() == name)
        || draft.before.broken().iter().any(|broken| broken.file.eq_ignore_ascii_case(&file))
}

pub fn check_file_name(name: &str) -> Result<(), String> {
    if name.is_empty() || name.len() > 200 || name.starts_with('.') {
        return Err(format!("{name:?} cannot name a file; give 1 to 200 letters, with no dot first"));
    }
    if let Some(cause) = quoin_formats::file_name::unportable(name) {
        return Err(format!("{name:?} cannot name a file: {cause}"));
    }
    Ok(())
}

/// Adds a copy of a screen or a component, or an empty screen, and opens it.
pub fn add(original: Option<String>) -> Edit {
    Edit::new("Add screen", move |draft| {
        let tree = unused_name(original.as_deref().unwrap_or("screen"), |tree| is_taken(draft, tree));
        let empty = || {
            Arc::new(make!(Element {
                fill: Some(Paint::Solid(Color([20, 22, 28, 255]))),
                ..Element::new("root")
            }))
        };
        if original.as_ref().is_some_and(|original| draft.state.project.manifest.drafts.contains(original)) {
            draft.manifest().drafts.push(tree.clone());
        }
        let root =
            original.and_then(|tree| trees::root(&draft.state.project, &tree).cloned()).unwrap_or_else(empty);
        trees::folder_mut(&mut draft.state.project, &tree).insert(trees::title(&tree).to_owned(), root);
        (draft.state.screen, draft.state.selection) = (Some(tree), Vec::new());
        Ok(())
    })
}

/// Actions that open a screen, and instances of a component, follow its name.
pub fn rename(old: String, name: String) -> Edit {
    Edit::new("Rename", move |draft| {
        check_file_name(&name)?;
        let (is_component, old_name) = (trees::component(&old).is_some(), trees::title(&old));
        let new = if is_component { trees::of_component(&name) } else { name.clone() };
        let Some(root) = trees::folder_mut(&mut draft.state.project, &old).remove(old_name) else {
            return Ok(());
        };
        if is_taken(draft, &new) {
            return Err(format!("The name {name:?} is taken"));
        }
        let project = &mut draft.state.project;
        trees::folder_mut(project, &new).insert(name.clone(), root);
        names::follow(project, if is_component { Kind::Component } else { Kind::Screen }, old_name, &name);
        if let Some(silenced) = project.manifest.checks.silenced.get(&old).cloned() {
            draft.manifest().checks.silenced.remove(&old);
            draft.manifest().checks.silenced.insert(name, silenced);
        }
        if let Some(index) = draft.state.project.manifest.drafts.iter().position(|screen| *screen == old) {
            draft.manifest().drafts[index] = new.clone();
        }
        draft.state.renames.push([old.clone(), new.clone()]);
        if draft.state.screen.as_ref() == Some(&old) {
            draft.state.screen = Some(new);
        }
        Ok(())
    })
}

pub fn delete(tree: String) -> Edit {
    Edit::new("Delete", move |draft| {
        if let Some(name) = trees::component(&tree) {
            names::require_unused(&draft.state.project, Kind::Component, name)?;
        }
        trees::folder_mut(&mut draft.state.project, &tree).remove(trees::title(&tree));
        if draft.state.project.manifest.drafts.contains(&tree) {
            draft.manifest().drafts.retain(|screen| *screen != tree);
        }
        if draft.state.screen == Some(tree) {
            draft.state.selection.clear();
        }
        Ok(())
    })
}

/// A draft stays out of bundles.
pub fn set_draft(screen: String, is_draft: bool) -> Edit {
    Edit::settings(if is_draft { "Mark as a draft" } else { "Ship in bundles" }, move |manifest| {
        manifest.drafts.retain(|draft| *draft != screen);
        manifest.drafts.extend(is_draft.then_some(screen));
    })
}
