//! Shows an element's tooltip once the pointer or the focus has rested on it.

use std::sync::Arc;

use quoin_formats::{Element, make};

use crate::{handle::ElementId, ui::Ui};

const DELAY: f64 = 0.5;

impl Ui {
    /// The element whose tooltip shows, or soon will.
    pub fn tooltip_owner(&self) -> Option<ElementId> {
        self.input.tooltip.owner
    }

    pub(super) fn follow_tooltip(&mut self) {
        let start =
            if self.input.focus.is_shown { self.input.focus.current } else { self.input.pointer.over };
        let has_one = |id: &ElementId| self.element(*id).is_ok_and(|element| element.tooltip.is_some());
        let owner =
            start.filter(|_| !self.content.is_still).and_then(|start| self.lineage(start).find(has_one));
        if std::mem::replace(&mut self.input.tooltip.owner, owner) != owner {
            self.dismiss_tooltip();
            self.input.tooltip.due = owner.map(|_| self.animations.seconds + DELAY);
        }
    }

    pub(super) fn dismiss_tooltip(&mut self) {
        self.input.tooltip.due = None;
        self.input.tooltip.shown.take().map(|shown| self.remove(shown));
    }

    pub(crate) fn step_tooltip(&mut self) {
        let is_due = self.input.tooltip.due.take_if(|due| *due <= self.animations.seconds).is_some();
        let Some(node) = self.input.tooltip.owner.filter(|_| is_due).and_then(|id| self.tree.resolve(id))
        else {
            return;
        };
        let (text, item) = (Option::clone(&self.tree[node].element.tooltip), self.tree.item(node).cloned());
        let element = make!(Element {
            kind: Some("tooltip".into()),
            text,
            z: i16::MAX,
            click_through: true,
            ..Element::new("@tooltip")
        });
        let root = self.tree.layers[usize::from(self.tree[node].layer)].root;
        let tip = self.tree.insert(root, usize::MAX, &Arc::new(element));
        self.tree[tip].state_mut().item = item;
        self.input.tooltip.shown = Some(self.tree.handle(tip));
    }
}
