//! Finding and changing the elements of the open screens.

use std::sync::Arc;

use quoin_formats::{Element, Layout, Text, Transform, Visibility, limits, make};
use serde::Serialize;
use serde_json::Value;

use crate::{
    ElementId, Error, Interaction, Ui,
    data::is_path,
    tree::{Item, NodeId, Stale},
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
        let is_named = |node: &NodeId| self.tree[*node].element.name() == name;
        let node = by_id.filter(is_named).or_else(|| self.tree.below(top).find(is_named)).or(by_id);
        node.map(|node| self.tree.handle(node)).ok_or_else(|| Error::NoElement(name.to_owned()))
    }

    /// The element with this id, on the highest screen that has one.
    pub fn by_id(&self, id: &str) -> Option<ElementId> {
        let node = (0..self.tree.layers.len() as u8).rev().find_map(|layer| self.tree.by_id(layer, id));
        node.map(|node| self.tree.handle(node))
    }

    /// The element that another means by an id in its fields.
    pub fn referred(&self, from: ElementId, id: &str) -> Option<ElementId> {
        Some(self.tree.handle(self.tree.referred(self.tree.resolve(from)?, id)?))
    }

    /// An element's fields as they are now. [`Self::children`] gives its children.
    pub fn element(&self, id: ElementId) -> Result<&Element, Error> {
        Ok(&self.tree[self.node(id)?].element)
    }

    /// Sets a property by its path, such as `layout.gap`, to a value that is spelled as in a file and may be a token.
    /// Whatever was bound to it no longer is.
    pub fn set(&mut self, id: ElementId, property: &str, value: impl Serialize) -> Result<(), Error> {
        let (node, invalid) = (self.node(id)?, |cause| Error::Invalid(format!("{property}: {cause}")));
        let value = serde_json::to_value(value).map_err(|error| invalid(error.to_string()))?;
        let mut new = Element::clone(&self.tree[node].element);
        new.assign(property, &value, self.project.manifest.tokens_in(self.theme())).map_err(invalid)?;
        self.stop_track(id, property);
        let old = std::mem::replace(&mut self.tree[node].element, Arc::new(new));
        self.tree.note_differences(node, &old);
        Ok(())
    }

    /// Sets a widget's value, and the data that this is bound to.
    pub fn set_value(&mut self, id: ElementId, value: impl Into<Value>) -> Result<(), Error> {
        let (node, value) = (self.node(id)?, value.into());
        if let Some(path) = self.bound_path(node, "value") {
            self.put_data(&path, value.clone())?;
        }
        self.write(node, "value", &value).map_err(Error::Invalid)
    }

    /// Shows or collapses an element, and sets the data that its `visible` is bound to.
    pub fn set_visible(&mut self, id: ElementId, is_visible: bool) -> Result<(), Error> {
        if let Some(path) = self.bound_path(self.node(id)?, "visible") {
            self.put_data(&path, is_visible.into())?;
        }
        self.set_visibility(id, if is_visible { Visibility::Visible } else { Visibility::Collapsed })
    }

    fn bound_path(&self, node: NodeId, property: &str) -> Option<String> {
        let source = self.tree[node].element.bind.get(property).filter(|source| is_path(source))?;
        Some(Item::resolve(self.tree.item(node), source.trim()).into_owned())
    }

    /// Writes a property as a binding or an animation does. Only a real change marks any work.
    pub(crate) fn write(&mut self, node: NodeId, property: &str, value: &Value) -> Result<(), String> {
        let (field, element) = (property.split('.').next().unwrap_or_default(), &mut self.tree[node].element);
        let before = element.get(property)?;
        if before == *value {
            return Ok(());
        }
        let (layout, visibility) = ((field == "layout").then(|| element.layout.clone()), element.visibility);
        Arc::make_mut(element).set(property, value)?;
        match (field, layout) {
            _ if element.get(property)? == before => {}
            (_, Some(old)) => self.tree.note_layout(node, &old),
            ("visibility", _) => self.tree.note_visibility(node, visibility),
            ("transform", _) => self.tree.note_motion(node),
            _ => self.tree.note_field(node, field),
        }
        Ok(())
    }

    /// Sets what an element says, in place of any binding. If the element is `rich`, this is markup: bind what a player
    /// has typed instead.
    pub fn set_text(&mut self, id: ElementId, text: impl Into<String>) -> Result<(), Error> {
        let text = Some(Text::Literal(text.into()));
        if let Some((node, _)) =
            self.change(id, text, |element| &element.text, |element| &mut element.text)?
        {
            Arc::make_mut(&mut self.tree[node].element).bind.if_set().map(|bind| bind.remove("text"));
            self.tree.unsettle(node, Stale::Content);
            self.tree.remeasure(node);
            self.tree.repaint(node);
        }
        Ok(())
    }

    /// Changes an element's layout. One that a file could not hold is refused.
    pub fn edit_layout(&mut self, id: ElementId, edit: impl FnOnce(&mut Layout)) -> Result<(), Error> {
        let node = self.node(id)?;
        let mut layout = self.tree[node].element.layout.clone();
        edit(&mut layout);
        if layout == self.tree[node].element.layout {
            return Ok(());
        }
        let probe = make!(Element { layout, ..Element::default() });
        probe.validate().map_err(Error::Invalid)?;
        self.put_layout(id, probe.layout)
    }

    pub(crate) fn put_layout(&mut self, id: ElementId, layout: Layout) -> Result<(), Error> {
        if let Some((node, old)) =
            self.change(id, layout, |element| &element.layout, |element| &mut element.layout)?
        {
            self.tree.note_layout(node, &old);
        }
        Ok(())
    }

    /// Changes any of an element's fields but its id and its children. What a file could not hold is refused.
    pub fn edit(&mut self, id: ElementId, edit: impl FnOnce(&mut Element)) -> Result<(), Error> {
        let node = self.node(id)?;
        let old = self.tree[node].element.clone();
        let mut new = Element::clone(&old);
        edit(&mut new);
        (new.id, new.children) = (old.id.clone(), old.children.clone());
        new.validate().map_err(Error::Invalid)?;
        self.tree[node].element = Arc::new(new);
        self.tree.note_differences(node, &old);
        Ok(())
    }

    /// Sets the share of a turn that an element's sweep shows, from -1 to 1. That causes no layout and no painting.
    pub fn set_sweep(&mut self, id: ElementId, amount: f32) -> Result<(), Error> {
        let (node, amount) = (self.node(id)?, finite("sweep.amount", amount)?);
        Arc::make_mut(&mut self.tree[node].element).sweep.get_or_insert_default().amount =
            amount.clamp(-1.0, 1.0);
        self.tree.replace(node);
        Ok(())
    }

    /// Sets an element's transform. That causes no layout, and no painting but of images whose scale it changes.
    pub fn set_transform(&mut self, id: ElementId, mut transform: Transform) -> Result<(), Error> {
        // Something that spins for an hour passes the limit, and has done no wrong.
        if transform.rotate.abs() > limits::COORDINATE {
            transform.rotate %= 360.0;
        }
        check_transform(&transform)?;
        let changed =
            self.change(id, transform, |element| &*element.transform, |element| &mut *element.transform)?;
        changed.into_iter().for_each(|(node, _)| self.tree.note_motion(node));
        Ok(())
    }

    /// Sets an element's opacity, from 0 to 1. That causes no layout and no painting.
    pub fn set_opacity(&mut self, id: ElementId, opacity: f32) -> Result<(), Error> {
        let opacity = Some(finite("opacity", opacity)?.clamp(0.0, 1.0));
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
        changed.into_iter().for_each(|(node, _)| self.tree.note_field(node, "disabled"));
        Ok(())
    }

    /// Draws an element as if the pointer were doing this to it, or with `None` as it really is.
    #[doc(hidden)]
    pub fn force_interaction(
        &mut self,
        id: ElementId,
        interaction: Option<Interaction>,
    ) -> Result<(), Error> {
        let node = self.node(id)?;
        if std::mem::replace(&mut self.tree[node].forced, interaction) != interaction {
            self.tree.restyle_below(node);
        }
        Ok(())
    }

    pub(crate) fn node(&self, id: ElementId) -> Result<NodeId, Error> {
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

fn finite(property: &str, number: f32) -> Result<f32, Error> {
    if number.is_finite() {
        Ok(number)
    } else {
        Err(Error::Invalid(format!("{property}: {number} is not finite")))
    }
}

/// The ranges are a file's. [`Element::validate`] is too slow for what may be set on every element in every frame.
fn check_transform(transform: &Transform) -> Result<(), Error> {
    let Transform { translate, scale, rotate, tilt, perspective, pivot, .. } = *transform;
    let pairs = [translate, scale.unwrap_or_default(), tilt, pivot.unwrap_or_default(), [rotate, 0.0]];
    if pairs.as_flattened().iter().all(|number| number.abs() <= limits::COORDINATE)
        && perspective.is_none_or(|distance| (1.0..=limits::COORDINATE).contains(&distance))
    {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "transform: each number must be within {} of 0, and a perspective at least 1",
        limits::COORDINATE
    )))
}
