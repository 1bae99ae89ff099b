//! The pointer: what it is over, and what it clicks.

use glam::{Mat3, Vec2};

use crate::{ElementId, Interaction, Ui, draw::gpu::Clip, rect::rounded_distance, tree::NodeId};

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The pointer is at this pixel of the target.
    PointerMoved([f32; 2]),
    /// The pointer left the window.
    PointerLeft,
    /// The primary button was pressed.
    PointerDown,
    /// The primary button was released.
    PointerUp,
}

/// Something that the game may want to act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The pointer was pressed and released on a button.
    #[non_exhaustive]
    Clicked {
        /// The button.
        element: ElementId,
        /// Its name.
        name: String,
    },
}

#[derive(Default)]
pub(crate) struct Pointer {
    position: Option<Vec2>,
    /// Whether it is over anything that is drawn.
    blocked: bool,
    hovered: Option<ElementId>,
    pressed: Option<ElementId>,
    /// While the button is held: whether the press was the UI's. The whole drag belongs to whoever got it.
    owns_press: Option<bool>,
}

impl Ui {
    /// Takes one input, and returns whether the UI consumed it. The game should ignore one that was.
    pub fn input(&mut self, input: Input) -> bool {
        let before = [self.pointer.hovered, self.pointer.pressed];
        let mut consumed = self.pointer.owns_press;
        match input {
            Input::PointerMoved(position) => self.pointer.position = Some(position.into()),
            Input::PointerLeft => self.pointer.position = None,
            Input::PointerDown => {
                self.pointer.pressed = self.pointer.hovered;
                self.pointer.owns_press = Some(self.pointer.blocked);
                consumed = self.pointer.owns_press;
            }
            Input::PointerUp => {
                self.pointer.owns_press = None;
                let clicked =
                    self.pointer.pressed.take().filter(|pressed| self.pointer.hovered == Some(*pressed));
                if let Some((element, node)) = clicked.and_then(|id| Some((id, self.tree.resolve(id)?))) {
                    self.events
                        .push(Event::Clicked { element, name: self.tree[node].element.name().to_owned() });
                }
            }
        }
        self.track_pointer();
        if before[1] != self.pointer.pressed {
            self.repaint_each([before[1], self.pointer.pressed]);
        }
        consumed.unwrap_or(self.pointer.blocked)
    }

    /// Finds what the pointer is over, after either has moved.
    pub(crate) fn track_pointer(&mut self) {
        let is_interactive = |node: &NodeId| {
            self.painters.get(self.tree[*node].element.kind()).is_some_and(|painter| painter.is_interactive())
        };
        let stops = |node: &NodeId| {
            !self.tree[*node].element.click_through
                && (self.scene.has_ink(self.tree[*node].records.item) || is_interactive(node))
        };
        let top = self.pointer.position.and_then(|position| self.nodes_at(position).find(stops));
        let hovered = top.and_then(|top| self.tree.lineage(top).find(is_interactive));
        let hovered = hovered.filter(|node| !self.tree[*node].disabled).map(|node| self.tree.handle(node));
        // While the button is held, only what it was pressed on responds.
        let hovered =
            hovered.filter(|id| self.pointer.owns_press.is_none() || self.pointer.pressed == Some(*id));
        self.pointer.blocked = top.is_some();
        let before = std::mem::replace(&mut self.pointer.hovered, hovered);
        if before != hovered {
            self.repaint_each([before, hovered]);
        }
    }

    fn repaint_each(&mut self, elements: [Option<ElementId>; 2]) {
        for element in elements.into_iter().flatten() {
            self.tree.resolve(element).into_iter().for_each(|node| self.tree.repaint(node));
        }
    }

    pub(crate) fn interaction(&self, id: NodeId) -> Interaction {
        let (node, handle) = (&self.tree[id], Some(self.tree.handle(id)));
        node.forced.unwrap_or(match (self.pointer.hovered == handle, self.pointer.pressed == handle) {
            _ if node.disabled => Interaction::Disabled,
            (true, true) => Interaction::Pushed,
            (true, false) => Interaction::Hovered,
            (false, _) => Interaction::Idle,
        })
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
                && matrix().is_some_and(|matrix| {
                    is_inside(matrix.inverse(), node.boxed.local.size, node.element.radius.0)
                })
                && clips.all(|clip| is_inside(clip.local_from_target(), clip.size, radius(clip)))
        })
    }
}
