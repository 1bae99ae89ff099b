//! The stack of screens.

use std::sync::Arc;

use quoin_formats::{Element, Entrance, internal::limits};

use super::structure::check_fields;
use crate::{error::Error, handle::ElementId, ui::Ui};

impl Ui {
    /// Shows a screen, as it was designed, in place of all that are open. Those stay beneath it until its entrance is
    /// over, unless they have exits of their own.
    pub fn open(&mut self, screen: &str) -> Result<(), Error> {
        let root = self.designed(screen)?;
        self.close_after(0, if root.motion.enter == Entrance::None { 0.0 } else { root.motion.seconds() });
        self.push_layer(Some(screen), &root).map(drop)
    }

    /// Shows a screen over those that are open. They are still drawn, and get no input unless its root skips the focus.
    pub fn push(&mut self, screen: &str) -> Result<(), Error> {
        self.push_layer(Some(screen), &self.designed(screen)?).map(drop)
    }

    /// The same for a tree that was made in code, or a copy of a component.
    pub fn push_tree(&mut self, root: Element) -> Result<ElementId, Error> {
        self.check_shape(None, &root)?;
        check_fields(&root)?;
        self.push_layer(None, &Arc::new(root))
    }

    /// Closes the top screen, and returns whether there was one. The focus goes back to where it was before.
    pub fn close(&mut self) -> bool {
        self.screens().count().checked_sub(1).map(|top| self.close_from(top)).is_some()
    }

    /// Closes the open screen at this position, and all over it. One that has an exit is drawn until that is over.
    pub(crate) fn close_from(&mut self, position: usize) {
        self.close_after(position, 0.0);
    }

    fn close_after(&mut self, position: usize, seconds: f32) {
        let roots: Vec<_> = self.screens().skip(position).map(|(root, _)| root).collect();
        for root in &roots {
            let layer = usize::from(self.tree[root.node].layer);
            self.tree.layers[layer].is_closing = true;
        }
        for root in roots.into_iter().rev() {
            let has_exit = self.element(root).is_ok_and(|element| element.motion.exit != Entrance::None);
            self.dismiss_after(root, if has_exit { 0.0 } else { seconds });
        }
    }

    /// The name of the top screen.
    pub fn screen(&self) -> Option<&str> {
        self.screens().next_back()?.1
    }

    /// The root of each open screen with its name, from the bottom up. One that was made in code has none.
    pub fn screens(&self) -> impl DoubleEndedIterator<Item = (ElementId, Option<&str>)> {
        self.tree.open_layers().map(|(_, layer)| (self.tree.handle(layer.root), layer.name.as_deref()))
    }

    fn designed(&self, screen: &str) -> Result<Arc<Element>, Error> {
        let known = || self.content.project.screens.keys().cloned().collect();
        self.content
            .project
            .screens
            .get(screen)
            .cloned()
            .ok_or_else(|| Error::NoScreen { name: screen.into(), known: known() })
    }

    fn push_layer(&mut self, name: Option<&str>, root: &Arc<Element>) -> Result<ElementId, Error> {
        if self.tree.layers.len() == limits::NESTING
            && let Some(index) = self.tree.layers.iter().position(|layer| layer.is_closing)
        {
            self.tree.remove_layer(index);
        }
        let count = self.tree.layers.len();
        if count == limits::NESTING {
            return Err(Error::Invalid(format!("{count} screens are open, which is the limit")));
        }
        let expanded = self.content.expander.expand(&self.content.project, root);
        let root = self.tree.push_layer(name.map(str::to_owned), &expanded.root);
        self.tree.layers[count].instance_errors = expanded.errors;
        Ok(self.tree.handle(root))
    }

    /// Brings each open screen in line with the document.
    pub(crate) fn follow_screens(&mut self) {
        while let Some(index) = self.tree.layers.iter().position(|layer| layer.is_closing) {
            self.tree.remove_layer(index);
        }
        for index in 0..self.tree.layers.len() {
            let Some(name) = &self.tree.layers[index].name else { continue };
            let Some(root) = self.content.project.screens.get(name) else {
                return (index..self.tree.layers.len()).rev().for_each(|above| self.tree.remove_layer(above));
            };
            let expanded = self.content.expander.expand(&self.content.project, root);
            self.tree.show(index, &expanded.root);
            self.tree.layers[index].instance_errors = expanded.errors;
        }
    }
}
