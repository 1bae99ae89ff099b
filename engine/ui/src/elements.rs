//! Finding and changing the elements of the open screen.

use std::sync::Arc;

use quoin_formats::{Element, Layout, Text, Transform, Visibility};

use crate::{ElementId, Error, Interaction, Ui, tree::NodeId};

impl Ui {
    /// The element with this name, or else with this id. Keep the handle: a search may read every element.
    pub fn find(&self, name: &str) -> Result<ElementId, Error> {
        let by_id = self.tree.by_id(name);
        let is_named = |node: &NodeId| self.tree[*node].element.name() == name;
        let node = by_id.filter(is_named).or_else(|| self.tree.walk().find(is_named)).or(by_id);
        node.map(|node| self.tree.handle(node)).ok_or_else(|| Error::NoElement(name.to_owned()))
    }

    /// The element with this id.
    pub fn by_id(&self, id: &str) -> Option<ElementId> {
        self.tree.by_id(id).map(|node| self.tree.handle(node))
    }

    /// Sets what an element says.
    pub fn set_text(&mut self, id: ElementId, text: impl Into<String>) -> Result<(), Error> {
        let text = Some(Text::Literal(text.into()));
        if let Some((node, _)) =
            self.change(id, text, |element| &element.text, |element| &mut element.text)?
        {
            self.tree.remeasure(node);
            self.tree.repaint(node);
        }
        Ok(())
    }

    /// Changes an element's layout.
    pub fn edit_layout(&mut self, id: ElementId, edit: impl FnOnce(&mut Layout)) -> Result<(), Error> {
        let node = self.node(id)?;
        let mut layout = self.tree[node].element.layout.clone();
        edit(&mut layout);
        if let Some((node, old)) =
            self.change(id, layout, |element| &element.layout, |element| &mut element.layout)?
        {
            self.tree.note_layout(node, &old);
        }
        Ok(())
    }

    /// Changes any of an element's fields but its id and its children.
    pub fn edit(&mut self, id: ElementId, edit: impl FnOnce(&mut Element)) -> Result<(), Error> {
        let node = self.node(id)?;
        let old = self.tree[node].element.clone();
        let mut new = Element::clone(&old);
        edit(&mut new);
        (new.id, new.children) = (old.id.clone(), old.children.clone());
        self.tree[node].element = Arc::new(new);
        self.tree.note_differences(node, &old, &self.tree[node].element.clone());
        Ok(())
    }

    /// Sets the share of a turn that an element's sweep shows, from -1 to 1. That causes no layout and no painting.
    pub fn set_sweep(&mut self, id: ElementId, amount: f32) -> Result<(), Error> {
        let node = self.node(id)?;
        Arc::make_mut(&mut self.tree[node].element).sweep.get_or_insert_default().amount =
            amount.clamp(-1.0, 1.0);
        self.tree.replace(node);
        Ok(())
    }

    /// Sets an element's transform. That causes no layout, and no painting but of images whose scale it changes.
    pub fn set_transform(&mut self, id: ElementId, transform: Transform) -> Result<(), Error> {
        let changed =
            self.change(id, transform, |element| &*element.transform, |element| &mut *element.transform)?;
        changed.into_iter().for_each(|(node, _)| self.tree.note_motion(node));
        Ok(())
    }

    /// Sets an element's opacity, from 0 to 1. That causes no layout and no painting.
    pub fn set_opacity(&mut self, id: ElementId, opacity: f32) -> Result<(), Error> {
        let opacity = Some(opacity.clamp(0.0, 1.0));
        let changed = self.change(id, opacity, |element| &element.opacity, |element| &mut element.opacity)?;
        changed.into_iter().for_each(|(node, _)| self.tree.replace(node));
        Ok(())
    }

    /// Shows, hides or collapses an element.
    pub fn set_visibility(&mut self, id: ElementId, visibility: Visibility) -> Result<(), Error> {
        let changed =
            self.change(id, visibility, |element| &element.visibility, |element| &mut element.visibility)?;
        changed.into_iter().for_each(|(node, old)| self.tree.note_visibility(node, old));
        Ok(())
    }

    /// Disables or enables an element and all inside it.
    pub fn set_disabled(&mut self, id: ElementId, disabled: bool) -> Result<(), Error> {
        let changed =
            self.change(id, disabled, |element| &element.disabled, |element| &mut element.disabled)?;
        changed.into_iter().for_each(|(node, _)| self.tree.replace(node));
        Ok(())
    }

    /// Draws an element as if the pointer were doing this to it, or with `None` as it really is.
    pub fn force_interaction(
        &mut self,
        id: ElementId,
        interaction: Option<Interaction>,
    ) -> Result<(), Error> {
        let node = self.node(id)?;
        if std::mem::replace(&mut self.tree[node].forced, interaction) != interaction {
            self.tree.repaint(node);
        }
        Ok(())
    }

    fn node(&self, id: ElementId) -> Result<NodeId, Error> {
        self.tree.resolve(id).ok_or(Error::Gone)
    }

    /// Sets one field, and returns the node and the old value if that was a change. The element is
    /// copied away from the project only then.
    fn change<T: PartialEq>(
        &mut self,
        id: ElementId,
        value: T,
        field: fn(&Element) -> &T,
        field_mut: fn(&mut Element) -> &mut T,
    ) -> Result<Option<(NodeId, T)>, Error> {
        let node = self.node(id)?;
        let element = &mut self.tree[node].element;
        Ok((*field(element) != value)
            .then(|| (node, std::mem::replace(field_mut(Arc::make_mut(element)), value))))
    }
}
