//! What the mouse and each finger are over. A pointer goes by its index among those.

use glam::{Mat3, Vec2};
use quoin_draw::internal::{Clip, rounded_distance};
use quoin_formats::{Cursor, Trigger};

use crate::{
    event::Signal,
    handle::{ElementId, NodeId},
    tree::Role,
    ui::{MOUSE, Ui},
};

/// The time in which most of a turn of the wheel is covered.
pub(super) const WHEEL_SECONDS: f32 = 0.05;

impl Ui {
    /// The cursor that the host should show, or `None` while the mouse is not on the UI.
    pub fn cursor(&self) -> Option<Cursor> {
        let mouse = &self.input.pointers.all[MOUSE];
        if self.input.carry.as_ref().is_some_and(|carry| carry.pointer == Some(mouse.id)) {
            return Some(if self.is_refused_at(mouse.over) { Cursor::NotAllowed } else { Cursor::Grabbing });
        }
        // What is being dragged keeps its cursor, however far the mouse strays.
        let over = match &mouse.press {
            Some(press) => press.is_ours.then_some(press.over)?,
            None => mouse.is_blocked.then_some(mouse.over)?,
        };
        let Some(node) = over.and_then(|over| self.tree.resolve(over)) else { return Some(Cursor::Default) };
        let named = self.tree.lineage(node).find_map(|node| self.tree[node].element.pointer.cursor);
        let control = self.tree.lineage(node).find(|node| self.tree[*node].role().is_control());
        let control = control.filter(|node| !self.tree.is_disabled(*node)).map(|node| self.tree.handle(node));
        Some(named.unwrap_or(match control {
            Some(control) if self.role_of(control) == Role::Field => Cursor::Text,
            Some(control) if self.link_under(MOUSE, control).is_some() => Cursor::Pointer,
            Some(control) if self.carried_kind(control).is_some() => Cursor::Grab,
            _ => Cursor::Default,
        }))
    }

    /// What a click on a pixel of the target would reach, as of the last update: a control, or else the element in
    /// front that stops the pointer. With `None` the pointer is on the game's own picture.
    pub fn hit_test(&self, pixel: [f32; 2]) -> Option<ElementId> {
        let (top, true) = self.top_at(pixel.into())? else { return None };
        let control = self.tree.lineage(top).find(|node| self.tree[*node].role().is_control());
        Some(self.tree.handle(control.unwrap_or(top)))
    }

    /// Whether the UI would take a click there. While a dialog is open, it takes them all.
    pub fn blocks_pointer_at(&self, pixel: [f32; 2]) -> bool {
        self.is_in_dialog() || self.hit_test(pixel).is_some()
    }

    /// Returns whether the move was the UI's.
    pub(super) fn move_pointer(&mut self, index: usize, position: Option<Vec2>) -> bool {
        self.input.pointers.all[index].position = position;
        self.track_pointers();
        self.follow_drag(index);
        let pointer = &self.input.pointers.all[index];
        pointer.press.as_ref().map_or(pointer.is_blocked, |press| press.is_ours)
    }

    /// The nearest enabled element around this one that has actions for a trigger.
    pub(super) fn listener(&self, from: Option<ElementId>, trigger: Trigger) -> Option<ElementId> {
        let listens = |node: &NodeId| self.tree[*node].element.on.contains_key(&trigger);
        let node = self.tree.lineage(self.tree.resolve(from?)?).find(listens)?;
        (!self.tree.is_disabled(node) && !self.tree[node].is_inert).then(|| self.tree.handle(node))
    }

    pub(super) fn pointer_in(&self, index: usize, element: ElementId) -> Option<[f32; 2]> {
        self.placed(element)?.to_local(self.input.pointers.all[index].position?.into())
    }

    /// The target of the link that a pointer is on, in an element's text.
    pub(super) fn link_under(&self, index: usize, element: ElementId) -> Option<&str> {
        let (links, at) =
            (&self.tree[self.tree.resolve(element)?].state.as_ref()?.links, self.pointer_in(index, element)?);
        links.iter().find(|(rect, _)| rect.contains(at)).map(|(_, target)| target.as_str())
    }

    pub(super) fn turn_wheel(&mut self, by: [f32; 2]) -> bool {
        let by =
            by.map(|pixels| if pixels.is_finite() { pixels / self.graphics.view.pixel_ratio } else { 0.0 });
        self.bubble(self.input.pointers.all[MOUSE].over, Signal::Scroll { by, seconds: WHEEL_SECONDS });
        self.input.pointers.all[MOUSE].is_blocked
    }

    /// Finds what each pointer is over, after either has moved.
    pub(crate) fn track_pointers(&mut self) {
        let mut has_news = false;
        for index in 0..self.input.pointers.all.len() {
            has_news |= self.track_pointer(index);
        }
        if has_news {
            self.enter_and_leave();
            self.follow_tooltip();
        }
        self.follow_carry();
    }

    /// Returns whether it is over another element now.
    fn track_pointer(&mut self, index: usize) -> bool {
        let pointer = &self.input.pointers.all[index];
        let top = pointer.position.and_then(|position| self.top_at(position));
        let over = top.map(|(node, _)| node).filter(|node| self.takes_input(*node));
        let control =
            over.and_then(|top| self.tree.lineage(top).find(|node| self.tree[*node].role().is_control()));
        let control = control.filter(|node| !self.tree.is_disabled(*node)).map(|node| self.tree.handle(node));
        // While the button is held, only what it was pressed on responds.
        let hovered = control.filter(|_| pointer.press.as_ref().is_none_or(|press| press.control == control));
        let is_blocked = top.is_some_and(|(_, is_stopped)| is_stopped)
            || (pointer.position.is_some() && self.is_in_dialog());
        let over = over.map(|node| self.tree.handle(node));

        let pointer = &mut self.input.pointers.all[index];
        pointer.is_blocked = is_blocked;
        let before = std::mem::replace(&mut pointer.hovered, hovered);
        let has_news = std::mem::replace(&mut pointer.over, over) != over;
        if before != hovered {
            self.restyle_each([before, hovered]);
        }
        has_news
    }

    /// The node that a pointer is on, and whether that or one behind it keeps the pointer from the game.
    fn top_at(&self, position: Vec2) -> Option<(NodeId, bool)> {
        let mut cover = None;
        for node in self.nodes_in_reach(position) {
            if self.stops_pointer(node, position) {
                return Some((cover.unwrap_or(node), true));
            }
            if cover.is_none() && self.is_hit_by_box(node) && !self.lets_pointer_through(node) {
                cover = Some(node);
            }
        }
        cover.map(|node| (node, false))
    }

    fn is_hit_by_box(&self, node: NodeId) -> bool {
        self.tree.lineage(node).skip(1).any(|holder| self.tree[holder].element.pointer.hits_boxes)
    }

    fn lets_pointer_through(&self, node: NodeId) -> bool {
        let is_passed = |holder: NodeId| self.tree[holder].element.pointer.click_through_all;
        self.tree[node].element.click_through
            || self.tree[node].is_inert
            || self.tree.lineage(node).any(is_passed)
    }

    /// The nodes under a pixel, less those that are hit by their boxes and lie outside a parent's there.
    fn nodes_in_reach(&self, position: Vec2) -> impl Iterator<Item = NodeId> {
        self.nodes_at(position).filter(move |node| {
            let inner = self.tree.lineage(*node).take_while(|inner| self.is_hit_by_box(*inner));
            inner.filter_map(|inner| self.tree[inner].parent).all(|parent| self.lies_under(parent, position))
        })
    }

    /// The elements of one's tree that are under a pixel, front to back, down to the first other that stops a pointer.
    pub(crate) fn elements_under(&self, holder: NodeId, position: Vec2) -> impl Iterator<Item = ElementId> {
        let is_inside = move |node: &NodeId| self.tree.is_within(*node, holder);
        self.nodes_in_reach(position)
            .take_while(move |node| is_inside(node) || !self.stops_pointer(*node, position))
            .filter(move |node| is_inside(node) && self.takes_input(*node) && !self.tree[*node].is_inert)
            .map(|node| self.tree.handle(node))
    }

    /// Whether a node keeps a pointer, at a pixel inside its box, from what lies behind.
    fn stops_pointer(&self, node: NodeId, position: Vec2) -> bool {
        let (own, element) = (&self.tree[node], &self.tree[node].element);
        let triggers = [Trigger::Press, Trigger::Release, Trigger::Drag, Trigger::Drop];
        let is_solid = own.role() != Role::Plain
            || self.graphics.scene.has_ink(own.scene_ids.item)
            || element.on.keys().any(|trigger| triggers.contains(trigger))
            || !element.drag.accepts.is_empty();
        if !is_solid || self.lets_pointer_through(node) {
            return false;
        }
        let Some([x, y]) = self.describe(node).to_local(position.into()) else { return false };
        let masks = own.extras().map_or(&[][..], |extras| &extras.hit_masks);
        if element.pointer.follows_alpha && !masks.is_empty() {
            return masks.iter().any(|mask| mask.is_opaque_at([x, y]));
        }
        let size = own.layout.local.size;
        let is_turned_over = own.is_mirrored && element.mirror == quoin_formats::Mirror::Image;
        let point = [if is_turned_over { size[0] - x } else { x }, y];
        self.content
            .painters
            .get(element.kind())
            .is_none_or(|painter| painter.is_hit_at(element, size, point))
    }

    fn enter_and_leave(&mut self) {
        let listens = |id: &ElementId| {
            self.element(*id)
                .is_ok_and(|own| own.on.contains_key(&Trigger::Enter) || own.on.contains_key(&Trigger::Leave))
        };
        let mut now = Vec::new();
        let under = self.input.pointers.all.iter().filter_map(|pointer| pointer.over);
        for element in under.flat_map(|over| self.lineage(over)).filter(listens) {
            if !now.contains(&element) {
                now.push(element);
            }
        }
        let before = std::mem::replace(&mut self.input.pointers.entered, now.clone());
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
        scene_ids.flat_map(|ids| [ids.clip, ids.cut, ids.parent_box]).all(|index| {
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
