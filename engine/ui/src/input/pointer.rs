//! The pointer: what it is over, and what it presses.

use glam::{Mat3, Vec2};
use quoin_draw::internal::{Clip, rounded_distance};
use quoin_formats::Trigger;

use crate::{
    event::Signal,
    handle::{ElementId, NodeId},
    tree::Role,
    ui::Ui,
};

/// Presses count as one gesture within this many seconds and pixels.
const QUICK: (f64, f32) = (0.4, 6.0);
/// The time in which most of a turn of the wheel is covered.
const WHEEL_SECONDS: f32 = 0.05;

impl Ui {
    pub(super) fn move_pointer(&mut self, position: Option<Vec2>) -> bool {
        self.input.pointer.position = position;
        self.track_pointer();
        if let Some((element, at)) = self
            .input
            .pointer
            .pressed
            .filter(|_| self.input.pointer.is_dragging)
            .and_then(|id| Some((id, self.pointer_in(id)?)))
        {
            self.signal(element, Signal::Drag(at));
        }
        let is_far =
            position.is_some_and(|position| position.distance(self.input.pointer.last_press.1) > QUICK.1);
        if let Some((element, false)) =
            self.input.pointer.carried.filter(|_| is_far && !self.input.pointer.is_dragging)
        {
            self.cancel_press();
            self.input.pointer.carried = Some((element, true));
            self.fire(element, Trigger::Drag);
        }
        self.input.pointer.owns_press.unwrap_or(self.input.pointer.is_blocked)
    }

    /// The nearest enabled element around this one that has actions for a trigger.
    pub(super) fn listener(&self, from: Option<ElementId>, trigger: Trigger) -> Option<ElementId> {
        let listens = |node: &NodeId| self.tree[*node].element.on.contains_key(&trigger);
        let node = self.tree.lineage(self.tree.resolve(from?)?).find(listens)?;
        (!self.tree.is_disabled(node)).then(|| self.tree.handle(node))
    }

    fn pointer_in(&self, element: ElementId) -> Option<[f32; 2]> {
        self.placed(element)?.to_local(self.input.pointer.position?.into())
    }

    pub(super) fn press(&mut self) -> bool {
        self.cancel_press();
        let (position, (time, place, count)) =
            (self.input.pointer.position.unwrap_or_default(), self.input.pointer.last_press);
        let count = if self.animations.seconds - time <= QUICK.0 && place.distance(position) <= QUICK.1 {
            count % 3 + 1
        } else {
            1
        };
        let (is_ours, hovered) = (self.input.pointer.is_blocked, self.input.pointer.hovered);
        (self.input.pointer.last_press, self.input.pointer.owns_press, self.input.pointer.pressed) =
            ((self.animations.seconds, position, count), Some(is_ours), hovered);
        self.restyle_each([hovered]);
        self.show_focus(false);
        self.focus_by_pointer(hovered);
        self.dismiss_tooltip();
        let has_role = |id: &ElementId| {
            self.role_of(*id) != Role::Plain
                && !self.tree.resolve(*id).is_some_and(|node| self.tree.is_disabled(node))
        };
        let target = hovered.or_else(|| self.lineage(self.input.pointer.over?).find(has_role));
        if let Some((element, at)) = target.and_then(|id| Some((id, self.pointer_in(id)?))) {
            self.input.pointer.is_dragging = self.signal(element, Signal::Press { at, count });
        }
        self.input.pointer.carried =
            self.listener(self.input.pointer.over, Trigger::Drag).map(|element| (element, false));
        if let Some(element) = self.listener(self.input.pointer.over, Trigger::Press) {
            self.fire(element, Trigger::Press);
        }
        is_ours
    }

    pub(super) fn release(&mut self) -> bool {
        let clicked = self.input.pointer.pushed().filter(|_| !self.input.pointer.is_dragging);
        let was_ours = self.input.pointer.owns_press.take().unwrap_or(false);
        let carried = self.input.pointer.carried.filter(|(_, has_begun)| *has_begun);
        let carried = carried.and_then(|(element, _)| Some(self.element(element).ok()?.id.clone()));
        self.cancel_press();
        if let Some((id, target)) = carried.zip(self.listener(self.input.pointer.over, Trigger::Drop)) {
            self.fire_with(target, Trigger::Drop, id.into());
        }
        if let Some((element, node)) = clicked.and_then(|id| Some((id, self.tree.resolve(id)?))) {
            let (at, links) =
                (self.pointer_in(element), self.tree[node].state.iter().flat_map(|state| &state.links));
            match links.clone().find(|(rect, _)| at.is_some_and(|at| rect.contains(at))).cloned() {
                Some((_, target)) => self.fire_with(element, Trigger::Link, target.into()),
                None if links.count() > 0 && !self.tree[node].element.on.contains_key(&Trigger::Click) => {}
                None => self.click(element),
            }
        }
        self.track_pointer();
        was_ours
    }

    /// Lets go of the pressed control without a click.
    pub(super) fn cancel_press(&mut self) {
        (self.input.pointer.is_dragging, self.input.pointer.carried) = (false, None);
        let pressed = self.input.pointer.pressed.take();
        self.restyle_each([pressed]);
    }

    pub(super) fn turn_wheel(&mut self, by: [f32; 2]) -> bool {
        let by =
            by.map(|pixels| if pixels.is_finite() { pixels / self.graphics.view.pixel_ratio } else { 0.0 });
        self.bubble(self.input.pointer.over, Signal::Scroll { by, seconds: WHEEL_SECONDS });
        self.input.pointer.is_blocked
    }

    /// Finds what the pointer is over, after either has moved.
    pub(crate) fn track_pointer(&mut self) {
        let stops = |node: &NodeId| {
            let (own, is_plain) = (&self.tree[*node], self.tree[*node].role() == Role::Plain);
            let listens = || {
                [Trigger::Press, Trigger::Drag, Trigger::Drop]
                    .iter()
                    .any(|trigger| own.element.on.contains_key(trigger))
            };
            !own.element.click_through
                && (!is_plain || self.graphics.scene.has_ink(own.scene_ids.item) || listens())
        };
        let top = self.input.pointer.position.and_then(|position| self.nodes_at(position).find(stops));
        let over = top.filter(|node| self.takes_input(*node));
        let hovered =
            over.and_then(|top| self.tree.lineage(top).find(|node| self.tree[*node].role().is_control()));
        let hovered = hovered.filter(|node| !self.tree.is_disabled(*node)).map(|node| self.tree.handle(node));
        // While the button is held, only what it was pressed on responds.
        let hovered = hovered
            .filter(|id| self.input.pointer.owns_press.is_none() || self.input.pointer.pressed == Some(*id));
        self.input.pointer.is_blocked =
            top.is_some() || (self.input.pointer.position.is_some() && self.is_in_dialog());
        let before = std::mem::replace(&mut self.input.pointer.hovered, hovered);
        if before != hovered {
            self.restyle_each([before, hovered]);
        }
        let over = over.map(|node| self.tree.handle(node));
        if std::mem::replace(&mut self.input.pointer.over, over) != over {
            self.enter_and_leave();
            self.follow_tooltip();
        }
    }

    fn enter_and_leave(&mut self) {
        let listens = |id: &ElementId| {
            self.element(*id)
                .is_ok_and(|own| own.on.contains_key(&Trigger::Enter) || own.on.contains_key(&Trigger::Leave))
        };
        let now: Vec<_> =
            self.input.pointer.over.into_iter().flat_map(|over| self.lineage(over)).filter(listens).collect();
        let before = std::mem::replace(&mut self.input.pointer.entered, now.clone());
        before.iter().filter(|id| !now.contains(id)).for_each(|id| self.fire(*id, Trigger::Leave));
        now.iter().rev().filter(|id| !before.contains(id)).for_each(|id| self.fire(*id, Trigger::Enter));
    }

    pub(super) fn restyle_each<const N: usize>(&mut self, elements: [Option<ElementId>; N]) {
        for element in elements.into_iter().flatten() {
            self.tree.resolve(element).into_iter().for_each(|node| self.tree.request_restyle(node));
        }
    }

    /// The shown nodes under a pixel of the target, front to back.
    pub(crate) fn nodes_at(&self, position: Vec2) -> impl Iterator<Item = NodeId> {
        self.front_to_back().filter(move |node| self.lies_under(*node, position))
    }

    pub(crate) fn front_to_back(&self) -> impl Iterator<Item = NodeId> {
        self.graphics.stack.iter().rev().filter(|(_, is_picture)| !is_picture).map(|(node, _)| *node)
    }

    /// Whether a pixel of the target is in a shown node's box, and in each clip around that.
    pub(crate) fn lies_under(&self, id: NodeId, position: Vec2) -> bool {
        let is_inside = |local_from_target: Mat3, size: [f32; 2], radius: [f32; 4]| {
            let local = local_from_target * position.extend(1.0);
            local.z > 0.0 && rounded_distance(local.truncate() / local.z, size.into(), radius) <= 0.0
        };
        let node = &self.tree[id];
        if !node.shown {
            return false;
        }
        let matrix = self.graphics.scene.placement(node.scene_ids.item).matrix();
        if matrix.determinant() == 0.0
            || !is_inside(matrix.inverse(), node.layout.local.size, node.radius().0)
        {
            return false;
        }
        let scene_ids = self.tree.lineage(id).map(|node| &self.tree[node].scene_ids);
        scene_ids.flat_map(|ids| [ids.clip, ids.cut]).all(|index| {
            let clip = &self.graphics.scene.clips[index as usize];
            if clip.flags & Clip::BOX != 0 {
                is_inside(clip.local_from_target(), clip.size, clip.radius)
            } else {
                // A mask cuts the pointer to its box.
                clip.mask == 0 || is_inside(clip.local_from_target(), clip.size, [0.0; 4])
            }
        })
    }
}
