//! Adding, renaming and deleting screens.

use std::sync::Arc;

use quoin_formats::{Color, Element, Paint};

use super::{Draft, Edit, unused_name};

/// Some file systems ignore case, and a broken file's name is not free either.
fn is_taken(draft: &Draft<'_>, name: &str) -> bool {
    let file = quoin_formats::Project::screen_file(name);
    draft.state.project.screens.keys().any(|known| known.to_lowercase() == name.to_lowercase())
        || draft.before.broken().iter().any(|broken| broken.file.eq_ignore_ascii_case(&file))
}

/// Adds a copy of a screen, or an empty one, and opens it.
pub fn add(original: Option<String>) -> Edit {
    Edit::new("Add screen", move |draft| {
        let name = unused_name(original.as_deref().unwrap_or("screen"), |name| is_taken(draft, name));
        let empty = || {
            Arc::new(Element { fill: Some(Paint::Solid(Color([20, 22, 28, 255]))), ..Element::new("root") })
        };
        let root =
            original.and_then(|name| draft.state.project.screens.get(&name).cloned()).unwrap_or_else(empty);
        draft.state.project.screens.insert(name.clone(), root);
        (draft.state.screen, draft.state.selection) = (Some(name), Vec::new());
        Ok(())
    })
}

pub fn rename(old: String, new: String) -> Edit {
    Edit::new("Rename screen", move |draft| {
        let is_awkward = |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
        if new.is_empty() || new.len() > 200 || new.starts_with('.') || new.contains(is_awkward) {
            return Err(format!(
                r#"{new:?} cannot name a file; leave out a first dot and / \ : * ? " < > |"#
            ));
        }
        let Some(root) = draft.state.project.screens.remove(&old) else { return Ok(()) };
        if is_taken(draft, &new) {
            return Err(format!("There is already a screen named {new:?}"));
        }
        draft.state.project.screens.insert(new.clone(), root);
        if draft.state.screen == Some(old) {
            draft.state.screen = Some(new);
        }
        Ok(())
    })
}

pub fn delete(name: String) -> Edit {
    Edit::new("Delete screen", move |draft| {
        draft.state.project.screens.remove(&name);
        if draft.state.screen == Some(name) {
            draft.state.selection.clear();
        }
        Ok(())
    })
}
