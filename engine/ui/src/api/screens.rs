//! The stack of screens.

use std::sync::Arc;

use quoin_formats::{Element, internal::limits};

use super::structure::check_fields;
use crate::{error::Error, handle::ElementId, ui::Ui};

impl Ui {
    /// Shows a screen, as it was designed, in place of all that are open.
    pub fn open(&mut self, screen: &str) -> Result<(), Error> {
        let root = self.designed(screen)?;
        self.tree.truncate(0);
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
        self.tree.layers.len().checked_sub(1).map(|count| self.tree.truncate(count)).is_some()
    }

    /// The name of the top screen.
    pub fn screen(&self) -> Option<&str> {
        self.tree.layers.last()?.name.as_deref()
    }

    /// The root of each open screen with its name, from the bottom up. One that was made in code has none.
    pub fn screens(&self) -> impl DoubleEndedIterator<Item = (ElementId, Option<&str>)> {
        self.tree.layers.iter().map(|layer| (self.tree.handle(layer.root), layer.name.as_deref()))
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
        for index in 0..self.tree.layers.len() {
            let Some(name) = &self.tree.layers[index].name else { continue };
            let Some(root) = self.content.project.screens.get(name) else { return self.tree.truncate(index) };
            let expanded = self.content.expander.expand(&self.content.project, root);
            self.tree.show(index, &expanded.root);
            self.tree.layers[index].instance_errors = expanded.errors;
        }
    }
}
