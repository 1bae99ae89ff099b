//! The copy of the state that an edit works on.

use std::sync::Arc;

use quoin_formats::{
    Element, Manifest, Project,
    internal::{
        Property, Tokens, TreeName, bound_path, no_such, paths_overlap, read_property, release_tokens,
        retarget, set_property, validate_element, validate_manifest,
    },
};
use quoin_ui::Rect;
use serde_json::Value;

use crate::{
    EditError, difference,
    document::{Document, State},
    spares::Spares,
    text_styles::stand_in,
};

/// A copy of the state to change, beside the document as it was.
pub(crate) struct Draft<'a> {
    pub state: State,
    /// It shows the tree and the moment that the edit names.
    pub before: &'a Document,
    /// The ids of the elements that were handed out to be changed.
    touched: Vec<String>,
    spares: &'a mut Spares,
}

impl<'a> Draft<'a> {
    pub fn new(state: State, before: &'a Document, spares: &'a mut Spares) -> Self {
        Self { state, before, touched: Vec::new(), spares }
    }

    /// Checks what was changed, as opening the project would. A field that was given a value of its own no longer
    /// follows its token.
    pub fn finish(mut self) -> Result<State, EditError> {
        let manifest = self.state.project.manifest.clone();
        let tokens = Tokens::of(&manifest, None);
        let mut touched = std::mem::take(&mut self.touched);
        touched.sort_unstable();
        touched.dedup();
        for id in touched {
            // The same edit may have taken it out of the tree since.
            if let Some(element) = self.find(&id) {
                release_tokens(element, tokens);
                validate_element(element)?;
            }
        }
        if !Arc::ptr_eq(&manifest, &self.before.project().manifest) {
            validate_manifest(&manifest)?;
            for style in self.manifest().text_styles.values_mut() {
                let mut element = stand_in(style);
                release_tokens(&mut element, tokens);
                style.bind.clone_from(&element.bind);
            }
        }
        Ok(self.state)
    }

    pub fn project(&mut self) -> &mut Project {
        &mut self.state.project
    }

    pub fn manifest(&mut self) -> &mut Manifest {
        Arc::make_mut(&mut self.state.project.manifest)
    }

    /// The root of the tree that the edit names.
    pub fn root(&mut self) -> Option<&mut Arc<Element>> {
        self.state.tree.as_ref()?.root_mut(&mut self.state.project)
    }

    /// The name of that tree, if it is a component.
    pub fn component(&self) -> Option<&'a str> {
        self.before.tree().filter(|tree| tree.is_component()).map(TreeName::name)
    }

    /// Changes the fields of an element as it is seen. What comes from a component is overridden, what the animation
    /// at the playhead moves gets a key, and in a state or a variant the change holds only there.
    pub fn change(
        &mut self,
        id: &str,
        change: impl FnOnce(&mut Element) -> Result<(), EditError>,
    ) -> Result<(), EditError> {
        let document = self.before;
        let differs_from_file = document.outline().inherits(id)
            || document.playhead().is_some()
            || !document.variation().is_base();
        let seen = if differs_from_file { document.editable(id) } else { None };
        let Some(mut before) = seen else { return change(self.element(id)?) };
        let mut after = before.clone();
        change(&mut after)?;

        // A token that was chosen just now has its value from outside any theme.
        let chosen = difference::bindings(&before, &after);
        release_tokens(&mut after, Tokens::of(&self.state.project.manifest, document.engine.theme()));
        after.bind.extend(chosen.into_iter().filter_map(|(path, source)| Some((path, source?))));

        // Inside a component, elements name one another without their instance.
        if let Some(instance) = document.outline().owner(id).filter(|owner| owner.id != id) {
            let prefix = format!("{}/", instance.id);
            for element in [&mut before, &mut after] {
                retarget(element, &mut |to| *to = to.strip_prefix(&prefix).unwrap_or(to).to_owned());
            }
        }
        self.store_difference(id, &before, &after)
    }

    /// Stores each difference as a key, under `when`, as an override or in the element's own field.
    fn store_difference(&mut self, id: &str, before: &Element, after: &Element) -> Result<(), EditError> {
        let inherits = self.before.outline().inherits(id);
        let mut values = difference::values(before, after);
        let mut bindings = difference::bindings(before, after);
        // A value that stays the same still has to be written where it takes or leaves a token.
        for (key, source) in &bindings {
            // Binding a property to the data, or unbinding it, holds in every state and at every moment.
            let is_of_data =
                before.bind.get(key).is_some_and(|old| !old.starts_with('$')) && source.is_none();
            let is_elsewhere =
                self.takes_key(id, bound_path(key)) || self.conditions_for(id, bound_path(key)).is_some();
            if source.as_ref().is_none_or(|source| source.starts_with('$')) && !(is_of_data && is_elsewhere) {
                let path = bound_path(key);
                values.retain(|(other, _)| other.len() < path.len() || !paths_overlap(other, path));
                if Property::named(path)
                    .is_some_and(|property| property.is_optional() && !property.is_set(after))
                {
                    values.push((path.to_owned(), Value::Null));
                } else if let Ok(value) = read_property(after, path) {
                    values.push((path.to_owned(), value));
                }
            }
        }
        for (path, value) in values {
            if self.takes_key(id, &path) {
                self.record_key(id, &path, before, after)?;
                bindings.retain(|(bound, _)| !paths_overlap(bound, &path));
            } else if let Some(conditions) = self.conditions_for(id, &path) {
                let token = after.bind.get(&path).filter(|source| source.starts_with('$'));
                self.store_conditional(
                    id,
                    conditions,
                    &path,
                    token.map_or(value, |token| token.as_str().into()),
                )?;
                bindings.retain(|(bound, source)| {
                    !paths_overlap(bound, &path)
                        || source.as_ref().is_some_and(|source| !source.starts_with('$'))
                });
            } else if inherits {
                self.override_value(id, &path, value, after)?;
            } else {
                set_property(self.element(id)?, &path, &value).map_err(EditError::at(&path))?;
            }
        }
        for (path, source) in bindings {
            match source {
                _ if inherits => self.override_binding(id, &path, source)?,
                Some(source) => _ = self.element(id)?.bind.insert(path, source),
                None => _ = self.element(id)?.bind.remove(&path),
            }
        }
        Ok(())
    }

    /// As [`Self::change`], for a change that cannot fail.
    pub fn set(&mut self, id: &str, change: impl FnOnce(&mut Element)) -> Result<(), EditError> {
        self.change(id, |element| {
            change(element);
            Ok(())
        })
    }

    /// An element as the tree's file has it, copied away from the history.
    pub fn element(&mut self, id: &str) -> Result<&mut Element, EditError> {
        let outline = self.before.outline();
        if outline.is_inner(id) {
            return Err(EditError::PartOfComponent);
        }
        self.touched.push(id.to_owned());
        let known = outline.rows().iter().map(|row| row.id.as_str());
        self.find(id).ok_or_else(|| no_such("element", id, known).into())
    }

    fn find(&mut self, id: &str) -> Option<&mut Element> {
        let path = self.before.outline().path(id);
        let root = self.state.tree.as_ref()?.root_mut(&mut self.state.project)?;
        // The outline's path holds unless this same edit has already moved things.
        let path = path.filter(|path| leads_to(root, path, id)).or_else(|| search(root, id))?;
        let mut element = self.spares.make_mut(root);
        for index in path {
            element = self.spares.make_mut(&mut element.children[index]);
        }
        Some(element)
    }

    /// Where an element lay before the edit, in the root's space.
    pub fn rect(&self, id: &str) -> Rect {
        self.before.rect(id)
    }
}

fn leads_to(root: &Element, path: &[usize], id: &str) -> bool {
    let end = path.iter().try_fold(root, |element, index| element.children.get(*index).map(Arc::as_ref));
    end.is_some_and(|element| element.id == id)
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
pub(crate) fn change_where(
    root: &mut Arc<Element>,
    wanted: &dyn Fn(&Element) -> bool,
    change: &mut dyn FnMut(&mut Element),
) {
    if !root.descendants().any(wanted) {
        return;
    }
    let element = Arc::make_mut(root);
    if wanted(element) {
        change(element);
    }
    for child in &mut element.children {
        change_where(child, wanted, change);
    }
}

/// The same in every screen and component.
pub(crate) fn change_everywhere(
    project: &mut Project,
    wanted: &dyn Fn(&Element) -> bool,
    change: &mut dyn FnMut(&mut Element),
) {
    for root in project.screens.values_mut().chain(project.components.values_mut()) {
        change_where(root, wanted, change);
    }
}
