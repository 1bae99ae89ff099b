//! Picking an element up, and carrying it: its ghost, the targets that light up, and scrolling at the edge.

use std::sync::Arc;

use glam::Vec2;
use quoin_formats::{Anchor, Edge, Element, Instance, Length, Trigger, internal::with_ids_renamed, make};

use serde_json::Value;

use crate::{
    event::Signal,
    handle::{ElementId, NodeId},
    tree::DropState,
    ui::{Carry, Gesture, PointerId, Ui},
};

/// Reference pixels from a scroller's edge within which carrying scrolls it, and how many it goes in a second at the edge.
const EDGE: f32 = 48.0;
const EDGE_SPEED: f32 = 900.0;
/// Reference pixels by which the ghost lies beside the focus, so that both are seen.
const BESIDE_FOCUS: Vec2 = Vec2::new(14.0, -14.0);
const GHOST_OPACITY: f32 = 0.85;

impl Ui {
    /// The element that the player has picked up.
    pub fn carried(&self) -> Option<ElementId> {
        self.input.carry.as_ref().map(|carry| carry.source)
    }

    /// Puts down what the player has picked up, with no drop.
    pub fn end_carry(&mut self) {
        let Some(carry) = self.input.carry.take() else { return };
        if let Some(ghost) = carry.ghost.and_then(|ghost| self.tree.resolve(ghost)) {
            self.tree.remove(ghost);
        }
        for element in carry.marked {
            self.set_drop_state(element, None);
        }
        for pointer in &mut self.input.pointers.all {
            if let Some(press) = pointer.press.as_mut().filter(|press| press.gesture == Gesture::Carry) {
                press.gesture = Gesture::Spent;
            }
        }
        let under =
            carry.pointer.and_then(|id| self.input.pointers.all[self.input.pointers.index_of(id)?].over);
        self.release_scrollers(under);
        self.tree.pending.order = true;
    }

    /// What an element would be if it were picked up. An empty slot cannot be.
    pub(super) fn carried_kind(&self, element: ElementId) -> Option<&str> {
        let node = self.tree.resolve(element)?;
        let kind = self.tree[node].element.drag.kind.as_deref().filter(|kind| !kind.is_empty())?;
        let is_empty =
            self.place_of(node).is_some_and(|path| self.data.get(&path).is_none_or(|value| value.is_null()));
        (!is_empty).then_some(kind)
    }

    /// The `id` of the value at an element's `drag.path`, or all of a value that has none.
    fn slot_identity(&self, element: ElementId) -> Option<Value> {
        let node = self.tree.resolve(element).filter(|node| self.tree[*node].element.drag.path.is_some())?;
        let value = self.data.get(&self.place_of(node)?)?;
        Some(value.get("id").unwrap_or(value).clone())
    }

    /// The nearest element around this one that can be picked up.
    pub(super) fn draggable(&self, from: Option<ElementId>) -> Option<ElementId> {
        let can_go = |node: &NodeId| {
            let element = &self.tree[*node].element;
            element.drag.kind.is_some() || element.on.contains_key(&Trigger::Drag)
        };
        let node = self.tree.lineage(self.tree.resolve(from?)?).find(can_go)?;
        let (element, own) = (self.tree.handle(node), &self.tree[node]);
        let has_value = own.element.drag.kind.is_none() || self.carried_kind(element).is_some();
        (has_value && own.is_present() && !self.tree.is_disabled(node)).then_some(element)
    }

    /// Has a pointer pick up what it was pressed on. Returns whether it did.
    pub(super) fn carry_with(&mut self, index: usize) -> bool {
        let pointer = &self.input.pointers.all[index];
        let (Some(press), None) = (&pointer.press, &self.input.carry) else { return false };
        let Some(source) = self.draggable(press.over) else { return false };
        let (id, start) = (pointer.id, press.start);
        let grip = self.placed(source).and_then(|placed| {
            Some(
                (Vec2::from(placed.to_local(start.into())?) / Vec2::from(placed.rect.size).max(Vec2::ONE))
                    .clamp(Vec2::ZERO, Vec2::ONE),
            )
        });
        self.turn_press_into(index, Gesture::Carry);
        self.pick_up(source, Some(id), grip.unwrap_or(Vec2::splat(0.5)));
        true
    }

    /// The same for the control with the focus.
    pub(super) fn carry_with_focus(&mut self) -> bool {
        let source = self.draggable(self.focused()).filter(|_| self.input.carry.is_none());
        source.map(|source| self.pick_up(source, None, Vec2::splat(0.5))).is_some()
    }

    /// `grip` is where it is held, in fractions of its size.
    fn pick_up(&mut self, source: ElementId, pointer: Option<PointerId>, grip: Vec2) {
        let kind = self.carried_kind(source).map(str::to_owned);
        let ghost = kind.as_ref().and_then(|_| self.add_ghost(source, grip));
        self.input.carry = Some(Carry {
            source,
            pointer,
            identity: self.slot_identity(source),
            kind,
            ghost,
            marked: Vec::new(),
        });
        self.dismiss_tooltip();
        self.fire(source, Trigger::Drag);
        self.mark_targets();
        self.follow_carry();
    }

    fn add_ghost(&mut self, source: ElementId, grip: Vec2) -> Option<ElementId> {
        let node = self.tree.resolve(source)?;
        let own = &self.tree[node];
        let mut ghost = match &own.element.drag.ghost {
            Some(component) => {
                make!(Element { instance: Some(Box::new(Instance::of(component))), ..Element::new("@ghost") })
            }
            None => {
                let mut copy = with_ids_renamed(own.element.whole(), &|id| format!("@ghost/{id}"));
                drop_behavior(&mut copy);
                let [width, height] = own.layout.local.size;
                (copy.layout.width, copy.layout.height) =
                    (Length::Pixels(width / self.graphics.view.stretch), Length::Pixels(height));
                (copy.layout.anchors, copy.transform) = Default::default();
                copy.state = self
                    .tree
                    .lineage(node)
                    .find_map(|holder| Option::clone(&self.tree[holder].element.state))
                    .into();
                copy.opacity = Some(GHOST_OPACITY);
                copy.follow.pivot = Some(grip.into());
                copy
            }
        };
        ghost.follow.pivot.get_or_insert([0.5; 2]);
        ghost.name = Some("@ghost".into());
        // An anchor takes it out of the root's flow.
        ghost.layout.set_anchor(Edge::Left, Some(Anchor::default()));
        self.add_stand_in(ghost, source)
    }

    /// Puts an element over all of another's screen, where it reads that one's item and takes no input.
    pub(super) fn add_stand_in(&mut self, mut element: Element, owner: ElementId) -> Option<ElementId> {
        (element.z, element.pointer.click_through_all, element.focus.skip) = (i16::MAX, true, true);
        let root = self.tree.root_of(self.tree.resolve(owner)?);
        // A component that cannot be had is listed among the problems of the element that names it.
        let expanded = self.content.expander.expand(&self.content.project, &Arc::new(element));
        let node = self.tree.insert(root, usize::MAX, &expanded.root);
        self.tree[node].extras_mut().stands_for = Some(owner);
        self.tree.listen(node, |listeners| &mut listeners.stand_ins);
        Some(self.tree.handle(node))
    }

    /// What a carry is over: what its pointer is, or else the focus.
    pub(super) fn under_carry(&self, carry: &Carry) -> Option<ElementId> {
        match carry.pointer {
            Some(id) => self.input.pointers.all[self.input.pointers.index_of(id)?].over,
            None => self.focused(),
        }
    }

    /// Has each element that would take what is carried show that. New rows need this again.
    pub(crate) fn mark_targets(&mut self) {
        let Some(carry) =
            self.input.carry.as_ref().filter(|carry| carry.kind.is_some() || carry.pointer.is_none())
        else {
            return;
        };
        let source = carry.source;
        let accepting =
            self.tree.all().filter(|node| self.accepts(*node, carry)).map(|node| self.tree.handle(node));
        let marked: Vec<_> = accepting.chain([source]).collect();
        let before =
            self.input.carry.as_mut().map(|carry| std::mem::replace(&mut carry.marked, marked.clone()));
        let kept: rustc_hash::FxHashSet<_> = marked.iter().collect();
        for element in before.into_iter().flatten().filter(|element| !kept.contains(element)) {
            self.set_drop_state(element, None);
        }
    }

    /// Moves the ghost, and finds the target. A carry ends when what it has goes, or becomes another thing.
    pub(super) fn follow_carry(&mut self) {
        let Some(carry) = &self.input.carry else { return };
        // An element may hide itself while it is carried.
        let source = self.tree.resolve(carry.source).filter(|node| !self.tree[*node].is_frozen());
        let is_same = carry.kind.is_none()
            || (self.carried_kind(carry.source) == carry.kind.as_deref()
                && self.slot_identity(carry.source) == carry.identity);
        // A dialog that opens takes the focus, and the buttons with it.
        if !is_same || source.is_none_or(|node| carry.pointer.is_none() && !self.takes_input(node)) {
            return self.end_carry();
        }
        let point = match carry.pointer {
            Some(id) => {
                self.input.pointers.index_of(id).and_then(|index| self.input.pointers.all[index].position)
            }
            None => self
                .focused()
                .map(|focused| self.middle(focused.node) + BESIDE_FOCUS * self.graphics.view.pixel_ratio),
        };
        let target = self.drop_target(self.under_carry(carry), carry);
        let (source, ghost, marked) = (carry.source, carry.ghost, carry.marked.clone());
        if let Some((ghost, point)) = ghost.zip(point) {
            _ = self.set_point(ghost, Some(point.into()));
        }
        for element in marked {
            let state = match element {
                _ if element == source => DropState::Dragged,
                _ if Some(element) == target => DropState::Target,
                _ => DropState::Accepting,
            };
            self.set_drop_state(element, Some(state));
        }
    }

    fn set_drop_state(&mut self, element: ElementId, state: Option<DropState>) {
        if let Some(node) = self.tree.resolve(element)
            && std::mem::replace(&mut self.tree[node].extras_mut().drop_state, state) != state
        {
            self.tree.request_restyle(node);
        }
    }

    /// Scrolls what a carrying pointer is near the edge of.
    pub(crate) fn scroll_at_edges(&mut self, seconds: f32) {
        let pointer =
            self.input.carry.as_ref().and_then(|carry| self.input.pointers.index_of(carry.pointer?));
        let Some(pointer) = pointer.map(|index| &self.input.pointers.all[index]) else { return };
        let Some(position) = pointer.position else { return };
        for scroller in self.scrollers_around(pointer.over) {
            let bounds = self.bounds(scroller.node);
            let by = [0, 1].map(|axis| {
                let reach = (EDGE * self.graphics.view.pixel_ratio).min(bounds.size[axis] / 4.0).max(1.0);
                let nearness = |distance: f32| (1.0 - distance / reach).clamp(0.0, 1.0);
                let lean = nearness(bounds.end(axis) - position[axis])
                    - nearness(position[axis] - bounds.origin[axis]);
                lean * EDGE_SPEED * seconds
            });
            if by != [0.0; 2] && self.signal(scroller, Signal::Scroll { by, seconds: 0.0 }) {
                break;
            }
        }
    }
}

/// Leaves a copy only its look.
fn drop_behavior(element: &mut Element) {
    (element.on, element.script, element.drag, element.motion, element.focus, element.animations) =
        Default::default();
    element.access.hidden = true;
    element.widget.page = None;
    element.bind.retain(|property, _| !property.starts_with("drag"));
    for child in &mut element.children {
        drop_behavior(Arc::make_mut(child));
    }
}
