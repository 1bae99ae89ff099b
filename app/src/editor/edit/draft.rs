//! The copy of the state that an edit works on.

use std::sync::Arc;

use quoin_formats::{Element, Manifest, make};
use quoin_ui::Rect;

use super::{Outcome, difference};
use crate::editor::{
    document::{Document, State},
    form::stand_in,
    trees,
};

/// A copy of the state to change, beside the document as it was.
pub struct Draft<'a> {
    pub state: State,
    pub before: &'a Document,
    /// The ids of the elements with bindings that were handed out.
    bound: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(state: State, before: &'a Document) -> Self {
        Self { state, before, bound: Vec::new() }
    }

    /// A field that was given a value of its own no longer follows its token.
    pub(super) fn release_tokens(&mut self) {
        let manifest = self.state.project.manifest.clone();
        for id in std::mem::take(&mut self.bound) {
            _ = self.element(&id).map(|element| element.release_tokens(manifest.tokens_in(None)));
        }
        for (name, style) in manifest.text_styles.iter().filter(|(_, style)| !style.bind.is_empty()) {
            let mut element = make!(Element { bind: style.bind.clone().into(), ..stand_in(style) });
            element.release_tokens(manifest.tokens_in(None));
            if *element.bind != style.bind {
                self.manifest().text_styles.entry(name.clone()).or_default().bind.clone_from(&element.bind);
            }
        }
    }

    pub fn manifest(&mut self) -> &mut Manifest {
        Arc::make_mut(&mut self.state.project.manifest)
    }

    /// Changes the fields of an element as it is seen. What comes from a component is overridden, and what the
    /// animation on show moves gets a key.
    pub fn change(&mut self, id: &str, change: impl FnOnce(&mut Element) -> Outcome) -> Outcome {
        let document = self.before;
        let inherits = document.outline().row(id).is_some_and(|row| row.inherited.is_some());
        let Some(mut before) =
            (inherits || document.pose().is_some()).then(|| document.editable(id)).flatten()
        else {
            return change(self.element(id)?);
        };
        let mut after = before.clone();
        change(&mut after)?;
        let tokens = self.state.project.manifest.tokens_in(document.engine.theme());
        // A token that was chosen just now has its value from outside any theme.
        let chosen: Vec<_> = difference::bindings(&before, &after)
            .into_iter()
            .filter_map(|(path, source)| Some((path, source?)))
            .collect();
        after.release_tokens(tokens);
        after.bind.extend(chosen);
        // Inside a component, elements name one another without their instance.
        let prefix = document
            .outline()
            .owner(id)
            .filter(|own| own.id != id)
            .map(|own| format!("{}/", own.id))
            .unwrap_or_default();
        for element in [&mut before, &mut after] {
            element.retarget(&mut |to| *to = to.strip_prefix(&prefix).unwrap_or(to).to_owned());
        }
        let (mut values, mut bindings) =
            (difference::values(&before, &after), difference::bindings(&before, &after));
        // A value that stays the same still has to be written where it takes or leaves a token.
        for (path, source) in
            bindings.iter().filter(|(_, source)| source.as_ref().is_none_or(|source| source.starts_with('$')))
        {
            let path = if path == "visible" && source.is_none() { "visibility" } else { path };
            values
                .retain(|(other, _)| other.len() < path.len() || !quoin_formats::paths_overlap(other, path));
            values.extend(after.get(path).ok().map(|value| (path.to_owned(), value)));
        }
        for (path, value) in values {
            if self.record(id, &path, &before, &after, false)? {
                bindings.retain(|(bound, _)| !quoin_formats::paths_overlap(bound, &path));
            } else if inherits {
                self.override_value(id, &path, value, &after)?;
            } else {
                self.element(id)?.set(&path, &value)?;
            }
        }
        bindings.into_iter().try_for_each(|(path, source)| match (inherits, source) {
            (true, source) => self.override_binding(id, &path, source),
            (false, Some(source)) => self.element(id).map(|element| _ = element.bind.insert(path, source)),
            (false, None) => self.element(id).map(|element| _ = element.bind.remove(&path)),
        })
    }

    /// The same for a change that cannot fail.
    pub fn set(&mut self, id: &str, change: impl FnOnce(&mut Element)) -> Outcome {
        self.change(id, |element| {
            change(element);
            Ok(())
        })
    }

    /// An element as the open screen's file has it, copied away from the history.
    pub fn element(&mut self, id: &str) -> Result<&mut Element, String> {
        let gone = || match self.before.outline().is_inner(id) {
            true => "That is part of a component. Edit the component, or detach the instance.".to_owned(),
            false => format!("The screen has no element {id:?}"),
        };
        let root =
            self.state.screen.as_ref().and_then(|name| {
                trees::folder_mut(&mut self.state.project, name).get_mut(trees::title(name))
            });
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
        let element = path
            .into_iter()
            .fold(Arc::make_mut(root), |element, index| Arc::make_mut(&mut element.children[index]));
        self.bound.extend((!element.bind.is_empty()).then(|| id.to_owned()));
        Ok(element)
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
