//! Shows an element's tooltip once the pointer or the focus has rested on it.

use quoin_formats::{Element, Instance, make};

use crate::{
    handle::ElementId,
    ui::{MOUSE, Ui},
};

const DELAY: f64 = 0.5;

impl Ui {
    /// The element whose tooltip shows, or soon will.
    pub fn tooltip_owner(&self) -> Option<ElementId> {
        self.input.tooltip.owner
    }

    /// The nearest element around this one that has a tooltip.
    pub(super) fn tooltip_holder(&self, from: Option<ElementId>) -> Option<ElementId> {
        let has_one = |element: &Element| {
            element.tooltip.is_some()
                || element.tooltip_component.as_ref().is_some_and(|name| !name.is_empty())
        };
        self.lineage(from?).find(|id| self.element(*id).is_ok_and(has_one))
    }

    pub(super) fn follow_tooltip(&mut self) {
        let start = if self.input.focus.is_shown {
            self.input.focus.current
        } else {
            self.input.pointers.all[MOUSE].over
        };
        let owner =
            self.tooltip_holder(start).filter(|_| !self.content.is_still && self.input.carry.is_none());
        if std::mem::replace(&mut self.input.tooltip.owner, owner) != owner {
            self.dismiss_tooltip();
            self.input.tooltip.due = owner.map(|_| self.animations.seconds + DELAY);
        }
    }

    /// For a finger that is held on an element.
    pub(super) fn show_tooltip_now(&mut self, over: Option<ElementId>) {
        self.dismiss_tooltip();
        self.input.tooltip.owner = self.tooltip_holder(over);
        self.input.tooltip.due = Some(self.animations.seconds);
    }

    pub(super) fn dismiss_tooltip(&mut self) {
        self.input.tooltip.due = None;
        if let Some(node) = self.input.tooltip.shown.take().and_then(|shown| self.tree.resolve(shown)) {
            self.tree.remove(node);
        }
    }

    pub(crate) fn step_tooltip(&mut self) {
        let is_due = self.input.tooltip.due.take_if(|due| *due <= self.animations.seconds).is_some();
        let Some(owner) = self.input.tooltip.owner.filter(|_| is_due) else { return };
        let Ok(own) = self.element(owner) else { return };
        let mut tooltip = make!(Element { kind: Some("tooltip".into()), ..Element::new("@tooltip") });
        match own.tooltip_component.as_ref().filter(|name| !name.is_empty()) {
            Some(name) => {
                let instance = Some(Box::new(Instance::of(name)));
                tooltip.children.push(make!(Element { instance, ..Element::new("@tooltip/content") }).into());
            }
            None => tooltip.text = Option::clone(&own.tooltip),
        }
        self.input.tooltip.shown = self.add_stand_in(tooltip, owner);
    }
}
