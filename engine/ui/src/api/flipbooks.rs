//! Playing a flipbook by its name, as an animation is.

use quoin_formats::internal::split_name;
use serde_json::Value;

use crate::{
    error::Error,
    handle::{ElementId, NodeId},
    ui::Ui,
};

impl Ui {
    /// The nearest element of a node's screen whose image has a flipbook of this name, and that image's file.
    pub(super) fn flipbook_owner(&self, node: NodeId, name: &str) -> Option<(ElementId, &str)> {
        let mut near = self.tree.lineage(node).flat_map(|holder| self.tree.below(holder));
        near.find_map(|other| {
            let file = split_name(self.tree[other].element.image.as_ref()?).0;
            let has_it = self.graphics.resources.images.has_flipbook(&self.content.project, file, name);
            has_it.then(|| (self.tree.handle(other), file))
        })
    }

    /// Shows a flipbook from its first frame. `None` if there is none of this name.
    pub(super) fn play_flipbook(&mut self, node: NodeId, name: &str) -> Option<Result<(), Error>> {
        let (owner, file) = self.flipbook_owner(node, name)?;
        let changes =
            [("image", format!("{file}#{name}").into()), ("playing", Value::Null), ("frame", Value::Null)];
        self.graphics.resources.images.playheads.forget(owner);
        self.tree.request_paint(self.tree.resolve(owner)?);
        Some(changes.into_iter().try_for_each(|(property, value)| self.set(owner, property, value)))
    }

    /// Holds a flipbook at its present frame, if it is the one that its element shows.
    pub(super) fn stop_flipbook(&mut self, node: NodeId, name: &str) {
        let shows_it = |owner: &ElementId| {
            let image = self.element(*owner).ok().and_then(|element| element.image.as_deref());
            image.is_some_and(|image| {
                split_name(image).1.unwrap_or(quoin_formats::internal::ALL_FRAMES) == name
            })
        };
        if let Some(owner) = self.flipbook_owner(node, name).map(|(owner, _)| owner).filter(shows_it) {
            // The element is there, and the value is one that `playing` takes.
            _ = self.set(owner, "playing", false);
        }
    }
}
