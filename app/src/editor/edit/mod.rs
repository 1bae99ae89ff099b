//! Every change to a project, as a value that a panel makes and the document applies.

pub mod assets;
pub mod fonts;
pub mod geometry;
pub mod screens;
#[cfg(test)]
pub mod tests;
pub mod text_styles;
pub mod tree;

use std::sync::Arc;

use quoin_formats::{Element, FontGroup, Manifest};
use quoin_ui::Rect;

use super::document::{Document, State};

/// Nothing, or why the edit cannot be made, in words for the designer.
pub type Outcome = Result<(), String>;
type Change = dyn FnOnce(&mut Draft<'_>) -> Outcome + Send;

pub struct Edit {
    /// What the Undo menu calls it.
    label: &'static str,
    change: Box<Change>,
}

impl Edit {
    pub fn new(label: &'static str, change: impl FnOnce(&mut Draft<'_>) -> Outcome + Send + 'static) -> Self {
        Self { label, change: Box::new(change) }
    }

    /// Changes the own fields of elements of the open screen.
    pub fn elements(
        label: &'static str,
        ids: &[String],
        change: impl Fn(&mut Element) + Send + 'static,
    ) -> Self {
        let ids = ids.to_vec();
        Self::new(label, move |draft| ids.iter().try_for_each(|id| draft.element(id).map(&change)))
    }

    pub fn settings(label: &'static str, change: impl FnOnce(&mut Manifest) + Send + 'static) -> Self {
        Self::new(label, |draft| {
            change(draft.manifest());
            Ok(())
        })
    }

    pub fn font_group(
        label: &'static str,
        name: &str,
        change: impl FnOnce(&mut FontGroup) + Send + 'static,
    ) -> Self {
        let name = name.to_owned();
        Self::settings(label, |manifest| change(manifest.fonts.entry(name).or_default()))
    }

    pub fn string(key: String, locale: String, text: String) -> Self {
        Self::new("Edit string", move |draft| {
            Arc::make_mut(&mut draft.state.project.strings).set(&key, &locale, &text);
            Ok(())
        })
    }

    pub fn apply(self, draft: &mut Draft<'_>) -> Result<&'static str, String> {
        (self.change)(draft).map(|()| self.label)
    }
}

/// A copy of the state to change, beside the document as it was.
pub struct Draft<'a> {
    pub state: State,
    pub before: &'a Document,
}

impl Draft<'_> {
    pub fn manifest(&mut self) -> &mut Manifest {
        Arc::make_mut(&mut self.state.project.manifest)
    }

    /// An element of the open screen, copied away from the history.
    pub fn element(&mut self, id: &str) -> Result<&mut Element, String> {
        let gone = || format!("The screen has no element {id:?}");
        let root = self.state.screen.as_ref().and_then(|name| self.state.project.screens.get_mut(name));
        let root = root.ok_or_else(gone)?;
        // The outline's path holds unless this same edit has already moved things.
        let leads_there = |path: &Vec<usize>| {
            let end =
                path.iter().try_fold(&**root, |element, index| element.children.get(*index).map(Arc::as_ref));
            end.is_some_and(|element| element.id == id)
        };
        let path = self
            .before
            .outline()
            .path(id)
            .filter(leads_there)
            .or_else(|| search(root, id))
            .ok_or_else(gone)?;
        Ok(path
            .into_iter()
            .fold(Arc::make_mut(root), |element, index| Arc::make_mut(&mut element.children[index])))
    }

    /// Where an element lay before the edit, in the root's space.
    pub fn rect(&self, id: &str) -> Rect {
        self.before.placed(id).map(|placed| placed.rect).unwrap_or_default()
    }
}

fn search(element: &Element, id: &str) -> Option<Vec<usize>> {
    if element.id == id {
        return Some(Vec::new());
    }
    element.children.iter().enumerate().find_map(|(index, child)| {
        let mut path = search(child, id)?;
        path.insert(0, index);
        Some(path)
    })
}

/// Changes the elements that `wanted` accepts, copying only the paths to them.
fn change_where(
    root: &mut Arc<Element>,
    wanted: &dyn Fn(&Element) -> bool,
    change: &mut dyn FnMut(&mut Element),
) {
    if root.descendants().any(wanted) {
        let element = Arc::make_mut(root);
        if wanted(element) {
            change(element);
        }
        element.children.iter_mut().for_each(|child| change_where(child, wanted, change));
    }
}

/// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken.
pub fn unused_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = stem.map_or(wanted, |(stem, _)| stem);
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [wanted.to_owned()]
        .into_iter()
        .chain(numbered)
        .find(|name| !is_taken(name))
        .expect("the numbers do not end")
}
