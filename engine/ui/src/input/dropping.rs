//! Where a carried element may be dropped, and what that does to the data.

use quoin_formats::{DropEffect, Element, Flow, Trigger};
use serde_json::Value;

use crate::{
    data::whole_path,
    error::Error,
    event::Event,
    handle::{ElementId, NodeId},
    problem::Cause,
    ui::{Carry, Ui},
};

/// Where a value lies in the data, or is to go.
enum Place {
    /// A list's path, and an index in that.
    InList(String, usize),
    Slot(String),
}

impl Place {
    fn path(&self) -> String {
        match self {
            Self::InList(list, index) => format!("{list}.{index}"),
            Self::Slot(path) => path.clone(),
        }
    }
}

/// Whether anything at all may be dropped on an element.
fn takes_drops(element: &Element) -> bool {
    !element.drag.accepts.is_empty() || element.on.contains_key(&Trigger::Drop)
}

/// Whether a drop on an element sends the value that is there to where the dropped one came from.
fn displaces(element: &Element) -> bool {
    element.drag.effect == DropEffect::Swap
        || (element.drag.effect == DropEffect::Move && element.drag.path.is_some())
}

/// An element that lists no kinds takes all.
fn takes_kind(element: &Element, kind: Option<&str>) -> bool {
    let accepts = &element.drag.accepts;
    accepts.is_empty() || accepts.iter().any(|accepted| accepted == "*" || Some(accepted.as_str()) == kind)
}

impl Ui {
    fn place(&self, node: NodeId) -> Option<Place> {
        let item = self.tree.item_ref(node);
        match &self.tree[node].element.drag.path {
            Some(path) => Some(Place::Slot(whole_path(item, path.trim()).into_owned())),
            None => item
                .filter(|item| !item.is_gone)
                .map(|item| Place::InList(item.list().to_owned(), item.index)),
        }
    }

    /// The path of the value that an element stands for.
    pub(super) fn place_of(&self, node: NodeId) -> Option<String> {
        self.place(node).map(|place| place.path())
    }

    pub(super) fn accepts(&self, node: NodeId, carry: &Carry) -> bool {
        let (own, element) = (&self.tree[node], self.tree.handle(node));
        if !takes_drops(&own.element) || !takes_kind(&own.element, carry.kind.as_deref()) {
            return false;
        }
        if !own.is_present() || self.tree.is_disabled(node) || !self.takes_input(node) {
            return false;
        }
        if carry.kind.is_some() && self.would_nest(carry.source.node, node) {
            return false;
        }
        // What a drop sends back has to suit the place that it goes to.
        let sent_back = self.carried_kind(element).filter(|_| displaces(&own.element));
        let suits = sent_back.is_none()
            || self.element(carry.source).is_ok_and(|source| takes_kind(source, sent_back));
        suits && (carry.kind.is_none() || !self.tree.is_within(node, carry.source.node))
    }

    /// Whether a drop would put a value inside itself, and so lose it.
    fn would_nest(&self, source: NodeId, target: NodeId) -> bool {
        let drag = &self.tree[target].element.drag;
        let own_list = self.tree.items_path(target).filter(|_| drag.path.is_none());
        let sends_back = own_list.is_none() && displaces(&self.tree[target].element);
        let landing = own_list.map(|list| format!("{list}.0")).or_else(|| self.place_of(target));
        let Some((from, to)) = self.place_of(source).zip(landing) else { return false };
        let holds =
            |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with('.'));
        drag.effect != DropEffect::None && (holds(&from, &to) || (sends_back && holds(&to, &from)))
    }

    /// The nearest element around this one that takes drops, or is what is carried.
    fn drop_zone(&self, under: Option<ElementId>, carry: &Carry) -> Option<NodeId> {
        let is_source = |node: NodeId| carry.kind.is_some() && node == carry.source.node;
        self.tree
            .lineage(self.tree.resolve(under?)?)
            .find(|node| takes_drops(&self.tree[*node].element) || is_source(*node))
    }

    pub(super) fn drop_target(&self, under: Option<ElementId>, carry: &Carry) -> Option<ElementId> {
        self.drop_zone(under, carry)
            .filter(|node| self.accepts(*node, carry))
            .map(|node| self.tree.handle(node))
    }

    /// Whether what is carried is over a place that will not have it.
    pub(super) fn is_refused_at(&self, under: Option<ElementId>) -> bool {
        let Some(carry) = &self.input.carry else { return false };
        self.drop_zone(under, carry)
            .is_some_and(|node| node != carry.source.node && !self.accepts(node, carry))
    }

    /// Drops what is carried. On a place that refuses it, or on itself, it only goes back.
    pub(super) fn drop_at(&mut self, under: Option<ElementId>, pointer: Option<usize>) {
        self.follow_carry();
        let Some(carry) = &self.input.carry else { return };
        let (zone, target) = (self.drop_zone(under, carry), self.drop_target(under, carry));
        let (source, has_kind) = (carry.source, carry.kind.is_some());
        self.end_carry();
        let Some(node) = self.tree.resolve(source).filter(|_| zone.is_none() || target.is_some()) else {
            return;
        };
        let (from, to) = (self.place(node), target.and_then(|target| self.landing(node, target, pointer)));
        let id = Value::from(self.tree[node].element.id.clone());
        if has_kind {
            self.events.push(Event::Dropped {
                source: self.tree.source(node),
                target: target.map(|target| self.tree.source(target.node)),
                from: from.as_ref().map(Place::path),
                to: to.as_ref().map(Place::path),
                is_over_ui: target.is_some()
                    || pointer.is_some_and(|index| self.input.pointers.all[index].is_blocked),
            });
        }
        let Some(target) = target else { return self.fire(source, Trigger::DropOutside) };
        // The target's actions run first, since a change to the data may take its row away.
        let effect = self.tree[target.node].element.drag.effect;
        let places = from.zip(to).filter(|_| has_kind && effect != DropEffect::None);
        let values = |ui: &Self| {
            places.as_ref().map(|(from, to)| [from, to].map(|place| ui.data.get(&place.path()).cloned()))
        };
        let before = values(self);
        self.fire_with(target, Trigger::Drop, id);
        if let Some((from, to)) = places.as_ref().filter(|_| values(self) == before) {
            match self.transfer(from, to, effect) {
                Ok(()) if pointer.is_none() => self.focus_place(to),
                Ok(()) => {}
                Err(error) => {
                    self.problems.add_failed_action(target, Cause::Action { trigger: Trigger::Drop, error })
                }
            }
        }
    }

    /// Where in the data a drop on a target goes. On a list itself, that is its end.
    fn landing(&self, source: NodeId, target: ElementId, pointer: Option<usize>) -> Option<Place> {
        let element = &self.tree[target.node].element;
        let own_list = match self.place(source) {
            Some(Place::InList(list, _)) => Some(list),
            _ => None,
        };
        if let Some(list) = self.tree.items_path(target.node).filter(|_| element.drag.path.is_none()) {
            let count = self.items(target).len() - usize::from(own_list.as_ref() == Some(&list));
            return Some(Place::InList(list, count));
        }
        Some(match self.place(target.node)? {
            // From another list, it goes before or after the row, as the pointer says.
            Place::InList(list, index)
                if element.drag.effect == DropEffect::Move && own_list.as_ref() != Some(&list) =>
            {
                let is_after = pointer.is_some_and(|pointer| self.is_past_middle(pointer, target));
                Place::InList(list, index + usize::from(is_after))
            }
            place => place,
        })
    }

    fn is_past_middle(&self, pointer: usize, target: ElementId) -> bool {
        let list = self
            .tree
            .row_around(target.node)
            .and_then(|row| self.tree[row].parent)
            .map(|list| &self.tree[list]);
        let axis =
            usize::from(!list.is_some_and(|list| matches!(list.element.layout.flow, Flow::Row | Flow::Grid)));
        let is_reversed = axis == 0 && list.is_some_and(|list| list.is_mirrored);
        let middle = self.tree[target.node].layout.local.size[axis] / 2.0;
        self.pointer_in(pointer, target).is_some_and(|at| (at[axis] > middle) != is_reversed)
    }

    fn transfer(&mut self, from: &Place, to: &Place, effect: DropEffect) -> Result<(), Error> {
        let [carried, displaced] = [from, to].map(|place| self.data.get(&place.path()).cloned());
        let carried = carried.unwrap_or_default();
        match (from, to) {
            (Place::InList(own, from), Place::InList(list, to))
                if own == list && effect == DropEffect::Move =>
            {
                self.move_item(list, *from, *to)
            }
            (_, Place::InList(list, to)) if effect == DropEffect::Move || displaced.is_none() => {
                self.insert_item(list, *to, carried)?;
                self.vacate(from, &format!("{list}.{to}"))
            }
            _ => {
                let displaced = displaced.unwrap_or_default();
                self.put_data(&to.path(), carried)?;
                if effect == DropEffect::Move && displaced.is_null() {
                    self.vacate(from, "")
                } else {
                    self.put_data(&from.path(), displaced).map(drop)
                }
            }
        }
    }

    /// Takes a value away from its place, after a copy of it has been inserted at a path.
    fn vacate(&mut self, place: &Place, inserted: &str) -> Result<(), Error> {
        // In a tree of lists, the insertion may have moved the list that the value came from.
        let follow = |path: &str| {
            let moved = || {
                let (list, at) = inserted.rsplit_once('.')?;
                let (index, rest) = path.strip_prefix(list)?.strip_prefix('.')?.split_once('.')?;
                let index = index
                    .parse::<usize>()
                    .ok()
                    .filter(|index| at.parse().is_ok_and(|at: usize| at <= *index))?;
                Some(format!("{list}.{}.{rest}", index + 1))
            };
            moved().unwrap_or_else(|| path.to_owned())
        };
        match place {
            Place::InList(list, index) => self.remove_item(&follow(list), *index).map(drop),
            Place::Slot(path) => self.put_data(&follow(path), Value::Null).map(drop),
        }
    }

    /// Leaves the focus with what a gamepad has put down.
    fn focus_place(&mut self, place: &Place) {
        self.run_passes();
        let path = Some(place.path());
        let holds_it =
            |node: &NodeId| self.tree[*node].element.drag.kind.is_some() && self.place_of(*node) == path;
        let found = self.tree.all().find(holds_it);
        if let Some(node) = found {
            _ = self.set_focus(self.tree.handle(node));
        }
    }
}
