//! Finding the elements of the open screens.

use quoin_formats::Element;

use crate::{
    error::Error,
    handle::{ElementId, NodeId},
    ui::Ui,
};

impl Ui {
    /// The element with this name, or else with this id, on the highest screen that has one. Keep the handle: a search
    /// may read every element.
    pub fn find(&self, name: &str) -> Result<ElementId, Error> {
        let found = self.screens().rev().find_map(|(root, _)| self.find_in(root, name).ok());
        found.ok_or_else(|| Error::NoElement(name.to_owned()))
    }

    /// The same among an element and all inside it.
    pub fn find_in(&self, top: ElementId, name: &str) -> Result<ElementId, Error> {
        let top = self.node(top)?;
        let by_id =
            self.tree.by_id(self.tree[top].layer, name).filter(|node| self.tree.is_within(*node, top));
        let is_named =
            |node: &NodeId| self.tree[*node].element.name() == name && !self.tree[*node].is_frozen();
        let node = by_id.filter(is_named).or_else(|| self.tree.below(top).find(is_named)).or(by_id);
        node.map(|node| self.tree.handle(node)).ok_or_else(|| Error::NoElement(name.to_owned()))
    }

    /// The element with this id, on the highest screen that has one.
    pub fn by_id(&self, id: &str) -> Option<ElementId> {
        let node = self.tree.open_layers().rev().find_map(|(layer, _)| self.tree.by_id(layer as u8, id));
        node.map(|node| self.tree.handle(node))
    }

    /// The element that another means by an id in its fields.
    pub fn referred(&self, from: ElementId, id: &str) -> Option<ElementId> {
        Some(self.tree.handle(self.tree.referred(self.tree.resolve(from)?, id)?))
    }

    /// An element's fields as they are now. [`Self::children`] gives its children.
    pub fn element(&self, id: ElementId) -> Result<&Element, Error> {
        Ok(self.tree[self.node(id)?].element.whole())
    }

    #[inline]
    pub(crate) fn node(&self, id: ElementId) -> Result<NodeId, Error> {
        self.tree.resolve(id).ok_or(Error::Gone)
    }
}
