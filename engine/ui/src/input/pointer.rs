//! The pointer: what it is over, and what it presses.

use glam::{Mat3, Vec2};
use quoin_formats::Trigger;

use super::touch::Touch;
use crate::{ElementId, Role, Signal, Ui, draw::gpu::Clip, rect::rounded_distance, tree::NodeId};

/// Presses count as one gesture within this many seconds and pixels.
const QUICK: (f64, f32) = (0.4, 6.0);
/// The time in which most of a turn of the wheel is covered.
const WHEEL_SECONDS: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Pointer {
    pub(super) position: Option<Vec2>,
    /// Whether it is over anything that is drawn, or a dialog is up.
    pub(super) is_blocked: bool,
    /// The element on top there, unless it lies behind a dialog or another screen.
    pub(super) over: Option<ElementId>,
    /// The control that this is or lies in.
    pub hovered: Option<ElementId>,
    /// Those of its lineage that have an `enter` or a `leave`.
    entered: Vec<ElementId>,
    pressed: Option<ElementId>,
    /// What was pressed and has a `drag`, and whether that has begun.
    carried: Option<(ElementId, bool)>,
    /// Whether the pressed control's painter took the press.
    pub(super) is_dragging: bool,
    /// While a button is held: whether the press was the UI's. The whole drag belongs to whoever got it.
    pub(super) owns_press: Option<bool>,
    pub(super) owns_secondary: Option<bool>,
    /// The last press's time, place and count.
    last_press: (f64, Vec2, u8),
    pub(super) touch: Touch,
}

impl Pointer {
    pub(crate) fn pushed(&self) -> Option<ElementId> {
        self.pressed.filter(|_| self.is_dragging || self.pressed == self.hovered)
    }
}

impl Ui {
    pub(super) fn move_pointer(&mut self, position: Option<Vec2>) -> bool {
        self.pointer.position = position;
        self.track_pointer();
        if let Some((element, at)) = self
            .pointer
            .pressed
            .filter(|_| self.pointer.is_dragging)
            .and_then(|id| Some((id, self.pointer_in(id)?)))
        {
            self.signal(element, Signal::Drag(at));
        }
        let is_far = position.is_some_and(|position| position.distance(self.pointer.last_press.1) > QUICK.1);
        if let Some((element, false)) = self.pointer.carried.filter(|_| is_far && !self.pointer.is_dragging) {
            self.cancel_press();
            self.pointer.carried = Some((element, true));
            self.fire(element, Trigger::Drag);
        }
        self.pointer.owns_press.unwrap_or(self.pointer.is_blocked)
    }

    /// The nearest enabled element around this one that has actions for a trigger.
    pub(super) fn listener(&self, from: Option<ElementId>, trigger: Trigger) -> Option<ElementId> {
        let listens = |node: &NodeId| self.tree[*node].element.on.contains_key(&trigger);
        let node = self.tree.lineage(self.tree.resolve(from?)?).find(listens)?;
        (!self.is_disabled(node)).then(|| self.tree.handle(node))
    }

    fn pointer_in(&self, element: ElementId) -> Option<[f32; 2]> {
        self.placed(element)?.to_local(self.pointer.position?.into())
    }

    pub(super) fn press(&mut self) -> bool {
        self.cancel_press();
        let (position, (time, place, count)) =
            (self.pointer.position.unwrap_or_default(), self.pointer.last_press);
        let count = if self.seconds - time <= QUICK.0 && place.distance(position) <= QUICK.1 {
            count % 3 + 1
        } else {
            1
        };
        let (is_ours, hovered) = (self.pointer.is_blocked, self.pointer.hovered);
        (self.pointer.last_press, self.pointer.owns_press, self.pointer.pressed) =
            ((self.seconds, position, count), Some(is_ours), hovered);
        self.restyle_each([hovered]);
        self.show_focus(false);
        self.focus_by_pointer(hovered);
        self.dismiss_tooltip();
        let has_role = |id: &ElementId| {
            self.role_of(*id) != Role::Plain
                && !self.tree.resolve(*id).is_some_and(|node| self.is_disabled(node))
        };
        let target = hovered.or_else(|| self.lineage(self.pointer.over?).find(has_role));
        if let Some((element, at)) = target.and_then(|id| Some((id, self.pointer_in(id)?))) {
            self.pointer.is_dragging = self.signal(element, Signal::Press { at, count });
        }
        self.pointer.carried =
            self.listener(self.pointer.over, Trigger::Drag).map(|element| (element, false));
        if let Some(element) = self.listener(self.pointer.over, Trigger::Press) {
            self.fire(element, Trigger::Press);
        }
        is_ours
    }

    pub(super) fn release(&mut self) -> bool {
        let clicked = self.pointer.pushed().filter(|_| !self.pointer.is_dragging);
        let was_ours = self.pointer.owns_press.take().unwrap_or(false);
        let carried = self.pointer.carried.filter(|(_, has_begun)| *has_begun);
        let carried = carried.and_then(|(element, _)| Some(self.element(element).ok()?.id.clone()));
        self.cancel_press();
        if let Some((id, target)) = carried.zip(self.listener(self.pointer.over, Trigger::Drop)) {
            self.fire_with(target, Trigger::Drop, id.into());
        }
        if let Some((element, node)) = clicked.and_then(|id| Some((id, self.tree.resolve(id)?))) {
            let (at, links) =
                (self.pointer_in(element), self.tree[node].live.iter().flat_map(|live| &live.links));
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
        (self.pointer.is_dragging, self.pointer.carried) = (false, None);
        let pressed = self.pointer.pressed.take();
        self.restyle_each([pressed]);
    }

    pub(super) fn turn_wheel(&mut self, by: [f32; 2]) -> bool {
        let by = by.map(|pixels| if pixels.is_finite() { pixels / self.view.pixel_ratio } else { 0.0 });
        self.bubble(self.pointer.over, Signal::Scroll { by, seconds: WHEEL_SECONDS });
        self.pointer.is_blocked
    }

    /// Finds what the pointer is over, after either has moved.
    pub(crate) fn track_pointer(&mut self) {
        let stops = |node: &NodeId| {
            let (own, is_plain) = (&self.tree[*node], self.role(*node) == Role::Plain);
            let listens = || {
                [Trigger::Press, Trigger::Drag, Trigger::Drop]
                    .iter()
                    .any(|trigger| own.element.on.contains_key(trigger))
            };
            !own.element.click_through && (!is_plain || self.scene.has_ink(own.records.item) || listens())
        };
        let top = self.pointer.position.and_then(|position| self.nodes_at(position).find(stops));
        let over = top.filter(|node| self.takes_input(*node));
        let hovered = over.and_then(|top| self.tree.lineage(top).find(|node| self.role(*node).is_control()));
        let hovered = hovered.filter(|node| !self.is_disabled(*node)).map(|node| self.tree.handle(node));
        // While the button is held, only what it was pressed on responds.
        let hovered =
            hovered.filter(|id| self.pointer.owns_press.is_none() || self.pointer.pressed == Some(*id));
        self.pointer.is_blocked = top.is_some() || (self.pointer.position.is_some() && self.is_in_dialog());
        let before = std::mem::replace(&mut self.pointer.hovered, hovered);
        if before != hovered {
            self.restyle_each([before, hovered]);
        }
        let over = over.map(|node| self.tree.handle(node));
        if std::mem::replace(&mut self.pointer.over, over) != over {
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
            self.pointer.over.into_iter().flat_map(|over| self.lineage(over)).filter(listens).collect();
        let before = std::mem::replace(&mut self.pointer.entered, now.clone());
        before.iter().filter(|id| !now.contains(id)).for_each(|id| self.fire(*id, Trigger::Leave));
        now.iter().rev().filter(|id| !before.contains(id)).for_each(|id| self.fire(*id, Trigger::Enter));
    }

    pub(super) fn restyle_each<const N: usize>(&mut self, elements: [Option<ElementId>; N]) {
        for element in elements.into_iter().flatten() {
            self.tree.resolve(element).into_iter().for_each(|node| self.tree.restyle_below(node));
        }
    }

    /// The shown nodes under a pixel of the target, front to back.
    pub(crate) fn nodes_at(&self, position: Vec2) -> impl Iterator<Item = NodeId> {
        let is_inside = move |local_from_target: Mat3, size: [f32; 2], radius: [f32; 4]| {
            let local = local_from_target * position.extend(1.0);
            local.z > 0.0 && rounded_distance(local.truncate() / local.z, size.into(), radius) <= 0.0
        };
        let nodes = self.stack.iter().rev().filter(|(_, is_picture)| !is_picture).map(|(node, _)| *node);
        nodes.filter(move |id| {
            let node = &self.tree[*id];
            let matrix = || {
                Some(self.scene.placement(node.records.item).matrix())
                    .filter(|matrix| matrix.determinant() != 0.0)
            };
            // A mask cuts the pointer to its box.
            let clips = self
                .tree
                .lineage(*id)
                .map(|node| &self.tree[node].records)
                .flat_map(|records| [records.clip, records.cut]);
            let mut clips = clips
                .map(|index| &self.scene.clips[index as usize])
                .filter(|clip| clip.flags & Clip::BOX != 0 || clip.mask != 0);
            let radius = |clip: &Clip| if clip.flags & Clip::BOX != 0 { clip.radius } else { [0.0; 4] };
            node.shown
                && matrix()
                    .is_some_and(|matrix| is_inside(matrix.inverse(), node.boxed.local.size, node.radius().0))
                && clips.all(|clip| is_inside(clip.local_from_target(), clip.size, radius(clip)))
        })
    }
}
