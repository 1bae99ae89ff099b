//! Shows an element's tooltip once the pointer or the focus has rested on it.

use std::sync::Arc;

use quoin_formats::{Element, make};

use crate::{ElementId, Ui};

const DELAY: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Tooltip {
    owner: Option<ElementId>,
    due: Option<f64>,
    shown: Option<ElementId>,
}

impl Tooltip {
    pub(crate) fn is_waiting(&self) -> bool {
        self.due.is_some()
    }
}

impl Ui {
    /// The element whose tooltip shows, or soon will.
    #[doc(hidden)]
    pub fn tooltip_owner(&self) -> Option<ElementId> {
        self.tooltip.owner
    }

    pub(super) fn follow_tooltip(&mut self) {
        let start = if self.focus.is_shown { self.focus.current } else { self.pointer.over };
        let has_one = |id: &ElementId| self.element(*id).is_ok_and(|element| element.tooltip.is_some());
        let owner = start.filter(|_| !self.is_still).and_then(|start| self.lineage(start).find(has_one));
        if std::mem::replace(&mut self.tooltip.owner, owner) != owner {
            self.dismiss_tooltip();
            self.tooltip.due = owner.map(|_| self.seconds + DELAY);
        }
    }

    pub(super) fn dismiss_tooltip(&mut self) {
        self.tooltip.due = None;
        self.tooltip.shown.take().map(|shown| self.remove(shown));
    }

    pub(crate) fn step_tooltip(&mut self) {
        let is_due = self.tooltip.due.take_if(|due| *due <= self.seconds).is_some();
        let Some(node) = self.tooltip.owner.filter(|_| is_due).and_then(|id| self.tree.resolve(id)) else {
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
        self.tree[tip].live().item = item;
        self.tooltip.shown = Some(self.tree.handle(tip));
    }
}
