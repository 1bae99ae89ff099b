//! Adding, renaming and deleting screens and components.

use std::sync::Arc;

use quoin_formats::{
    Color, Element, Paint,
    internal::{TreeName, no_such},
    make,
};

use crate::{
    EditError,
    draft::Draft,
    names::{check_file_name, check_free, unused_name},
    uses,
};

/// Some file systems ignore case, and a broken file's name is not free either.
pub(crate) fn is_taken(draft: &Draft<'_>, tree: &TreeName) -> bool {
    let name = tree.name().to_lowercase();
    uses::names(&draft.state.project, tree.kind()).iter().any(|known| known.to_lowercase() == name)
        || draft.before.broken().iter().any(|broken| broken.file.eq_ignore_ascii_case(&tree.file()))
}

/// The root of a tree that has to be there.
pub(crate) fn known_root<'a>(
    project: &'a quoin_formats::Project,
    tree: &TreeName,
) -> Result<&'a Arc<Element>, EditError> {
    let unknown = || no_such(tree.kind().noun(), tree.name(), uses::names(project, tree.kind()));
    Ok(tree.root(project).ok_or_else(unknown)?)
}

fn is_draft(draft: &Draft<'_>, tree: &TreeName) -> bool {
    !tree.is_component() && draft.state.project.manifest.drafts.iter().any(|screen| screen == tree.name())
}

pub(crate) fn add(draft: &mut Draft<'_>, copy_of: Option<TreeName>) -> Result<(), EditError> {
    let root = match &copy_of {
        Some(original) => known_root(&draft.state.project, original)?.clone(),
        None => Arc::new(make!(Element {
            fill: Some(Paint::Solid(Color([20, 22, 28, 255]))),
            ..Element::new("root")
        })),
    };
    let copies_a_draft = copy_of.as_ref().is_some_and(|original| is_draft(draft, original));
    let wanted = copy_of.unwrap_or_else(|| TreeName::Screen("screen".into()));
    let named = if wanted.is_component() { TreeName::Component } else { TreeName::Screen };
    let name = unused_name(wanted.name(), |name| is_taken(draft, &named(name.to_owned())));
    if copies_a_draft {
        draft.manifest().drafts.push(name.clone());
    }
    wanted.folder_mut(draft.project()).insert(name.clone(), root);
    draft.state.tree = Some(named(name));
    draft.state.selection.clear();
    Ok(())
}

pub(crate) fn rename(draft: &mut Draft<'_>, old: TreeName, new: TreeName) -> Result<(), EditError> {
    check_file_name(new.name())?;
    let Some(root) = old.folder_mut(draft.project()).remove(old.name()) else { return Ok(()) };
    check_free(new.name(), is_taken(draft, &new))?;
    new.folder_mut(draft.project()).insert(new.name().to_owned(), root);
    if !old.is_component() {
        let manifest = draft.manifest();
        if let Some(silenced) = manifest.checks.silenced.remove(old.name()) {
            manifest.checks.silenced.insert(new.name().to_owned(), silenced);
        }
        for screen in manifest.drafts.iter_mut().filter(|screen| *screen == old.name()) {
            new.name().clone_into(screen);
        }
    }
    if draft.state.tree.as_ref() == Some(&old) {
        draft.state.tree = Some(new.clone());
    }
    draft.state.renames.push([old, new]);
    Ok(())
}

pub(crate) fn delete(draft: &mut Draft<'_>, tree: &TreeName) {
    tree.folder_mut(draft.project()).remove(tree.name());
    if is_draft(draft, tree) {
        draft.manifest().drafts.retain(|screen| screen != tree.name());
    }
    if draft.state.tree.as_ref() == Some(tree) {
        draft.state.selection.clear();
    }
}

pub(crate) fn set_draft(draft: &mut Draft<'_>, screen: String, is_draft: bool) -> Result<(), EditError> {
    known_root(&draft.state.project, &TreeName::Screen(screen.clone()))?;
    let drafts = &mut draft.manifest().drafts;
    drafts.retain(|other| *other != screen);
    if is_draft {
        drafts.push(screen);
    }
    Ok(())
}
