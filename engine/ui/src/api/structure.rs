//! Adding, moving and removing elements while the UI runs.

use std::{collections::HashSet, sync::Arc};

use quoin_formats::{
    Element,
    internal::{limits, validate_element},
};

use crate::{
    error::Error,
    handle::{ElementId, NodeId},
    ui::Ui,
};

/// Fails if an element that was made in code, or one inside it, holds what a file could not.
pub(crate) fn check_fields(root: &Element) -> Result<(), Error> {
    root.descendants().try_for_each(|element| {
        validate_element(element)
            .map_err(|invalid| Error::invalid_at(format_args!("element {:?}", element.id), invalid))
    })
}

impl Ui {
    /// Adds an element, with all inside it, after a parent's other children. It may be or hold instances.
    /// Each id must be new to the screen.
    pub fn add(&mut self, parent: ElementId, element: Element) -> Result<ElementId, Error> {
        self.insert(parent, usize::MAX, element)
    }

    /// The same, before the child at `index`.
    pub fn insert(&mut self, parent: ElementId, index: usize, element: Element) -> Result<ElementId, Error> {
        let parent = self.node(parent)?;
        check_fields(&element)?;
        let expanded = self.content.expander.expand(&self.content.project, &Arc::new(element));
        if let Some((id, cause)) = expanded.errors.first() {
            return Err(Error::invalid_at(format_args!("element {id:?}"), cause));
        }
        self.check_shape(Some(parent), &expanded.root)?;
        let node = self.tree.insert(parent, index, &expanded.root);
        Ok(self.tree.handle(node))
    }

    /// Moves an element to a parent on the same screen, before the child at `index` or else to the end. Its handle,
    /// focus and state stay.
    pub fn reparent(&mut self, element: ElementId, parent: ElementId, index: usize) -> Result<(), Error> {
        let (node, parent, tree) = (self.node(element)?, self.node(parent)?, &self.tree);
        if tree.is_within(parent, node) || tree[node].layer != tree[parent].layer {
            let [id, parent] = [node, parent].map(|node| &tree[node].element.id);
            return Err(Error::Invalid(format!(
                "{id:?} cannot go into {parent:?}, which lies inside it or on another screen"
            )));
        }
        let deepest = tree.below(node).map(|inner| tree[inner].depth).max().unwrap_or_default();
        self.check_depth(parent, usize::from(deepest + 1 - tree[node].depth))?;
        self.tree.reparent(node, parent, index);
        Ok(())
    }

    /// Removes an element and all inside it. One that has an exit is drawn until that is over, though it is no longer
    /// among its parent's children, and its id is free. A screen's root goes with [`Self::close`].
    pub fn remove(&mut self, element: ElementId) -> Result<(), Error> {
        let node = self.node(element)?;
        match &self.tree[node] {
            own if own.parent.is_none() => {
                return Err(Error::invalid("a screen's root is not removed; close the screen"));
            }
            // Its item is still there, so it has only been scrolled out of view.
            own if own.item().is_some() => self.tree.remove(node),
            _ => self.dismiss(element),
        }
        Ok(())
    }

    /// An element's parent, unless it is a root or is gone.
    pub fn parent(&self, element: ElementId) -> Option<ElementId> {
        Some(self.tree.handle(self.tree[self.tree.resolve(element)?].parent?))
    }

    /// An element, then each of its ancestors.
    pub fn lineage(&self, element: ElementId) -> impl Iterator<Item = ElementId> {
        let nodes = self.tree.resolve(element).into_iter().flat_map(|node| self.tree.lineage(node));
        nodes.map(|node| self.tree.handle(node))
    }

    /// An element's children as they are now, back to front.
    pub fn children(&self, element: ElementId) -> impl Iterator<Item = ElementId> {
        let nodes = self.tree.resolve(element).into_iter().flat_map(|node| &self.tree[node].children);
        let is_there = |node: &&NodeId| !(self.tree[**node].is_leaving && self.tree[**node].is_frozen());
        nodes.filter(is_there).map(|node| self.tree.handle(*node))
    }

    /// An element and all inside it, parents first.
    pub fn descendants(&self, element: ElementId) -> impl Iterator<Item = ElementId> {
        let nodes = self.tree.resolve(element).into_iter().flat_map(|node| self.tree.below(node));
        nodes.map(|node| self.tree.handle(node))
    }

    /// Fails if a tree would repeat an id or pass a limit, under a parent or as a screen of its own.
    pub(crate) fn check_shape(&self, parent: Option<NodeId>, root: &Element) -> Result<(), Error> {
        let (mut ids, mut level, mut levels) = (HashSet::new(), vec![root], 0);
        let is_taken =
            |id: &str| parent.is_some_and(|parent| self.tree.by_id(self.tree[parent].layer, id).is_some());
        while !level.is_empty() {
            self.check_count(ids.len() + level.len())?;
            if let Some(twin) =
                level.iter().find(|element| !ids.insert(element.id.as_str()) || is_taken(&element.id))
            {
                return Err(Error::Invalid(format!(
                    "the screen already has an element with the id {:?}",
                    twin.id
                )));
            }
            level = level.into_iter().flat_map(|element| &element.children).map(Arc::as_ref).collect();
            levels += 1;
        }
        parent.map_or_else(|| check_levels(levels), |parent| self.check_depth(parent, levels))
    }

    pub(crate) fn check_count(&self, more: usize) -> Result<(), Error> {
        let too_many = || {
            Error::Invalid(format!(
                "there would be more than {} elements, which is the limit",
                limits::ELEMENTS
            ))
        };
        (self.tree.count().saturating_add(more) <= limits::ELEMENTS).then_some(()).ok_or_else(too_many)
    }

    pub(crate) fn check_depth(&self, parent: NodeId, levels: usize) -> Result<(), Error> {
        check_levels(usize::from(self.tree[parent].depth) + levels)
    }
}

fn check_levels(depth: usize) -> Result<(), Error> {
    let too_deep = || {
        Error::Invalid(format!("elements would nest {depth} levels deep; the limit is {}", limits::NESTING))
    };
    (depth <= limits::NESTING).then_some(()).ok_or_else(too_deep)
}
