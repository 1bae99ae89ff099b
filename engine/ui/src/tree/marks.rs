//! What about the nodes is out of date.

use std::{ops::BitOr, sync::Arc};

use quoin_formats::{
    Edge, Element, Layout, Length, Mirror, Text, Visibility,
    internal::{Invalidation, differing_fields, is_unset},
};

use super::{Node, SceneIds, Tree};
use crate::{
    data::Watcher,
    handle::{ElementId, NodeId},
};

const FEW_LEAVES: usize = 8;

/// What has to be worked out again for a node before layout. It is a set of flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Unresolved(u8);

impl Unresolved {
    pub(crate) const NOTHING: Self = Self(0);
    /// Its `bind` has to be parsed.
    pub(crate) const BINDINGS: Self = Self(1);
    /// Its bound properties have to be read from the data.
    pub(crate) const VALUES: Self = Self(2);
    /// Its texts have to be formatted, and its role found.
    pub(crate) const TEXT: Self = Self(4);
    /// Its painter has to hear that it changed.
    pub(crate) const SIGNAL: Self = Self(8);
    /// It may be in other states.
    pub(crate) const STATES: Self = Self(16);
    pub(crate) const EVERYTHING: Self = Self(31);

    /// Whether it has any of these flags.
    pub(crate) fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }
}

impl BitOr for Unresolved {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Work that the next update has to do.
#[derive(Default)]
pub(crate) struct Pending {
    /// Parents, anchor targets or what is collapsed have changed.
    pub graph: bool,
    /// What is drawn, in which order, or what can take the focus has changed.
    pub order: bool,
    /// Lists whose items have changed.
    pub lists: Vec<ElementId>,
    /// Lists that have new items, and the rows that were made for those.
    pub grown_lists: Vec<ElementId>,
    pub new_rows: Vec<ElementId>,
    /// Shown elements whose visibility has changed.
    pub toggled: Vec<ElementId>,
    /// The sounds of the states that elements have entered.
    pub sounds: Vec<(ElementId, String)>,
    pub resolve: Vec<NodeId>,
    pub layout: Vec<NodeId>,
    pub placement: Vec<NodeId>,
    pub paint: Vec<NodeId>,
    /// The nodes around which boxes may have come to touch, or parted.
    pub joints: Vec<NodeId>,
    /// What removed nodes held in the scene, and what they watched in the data.
    pub removed: Vec<(ElementId, SceneIds)>,
    pub unwatched: Vec<(Arc<str>, Watcher)>,
}

impl Pending {
    pub(crate) fn is_empty(&self) -> bool {
        !self.graph
            && !self.order
            && self.resolve.is_empty()
            && self.layout.is_empty()
            && self.placement.is_empty()
            && self.paint.is_empty()
    }

    /// Gives back the room that opening a large screen took.
    pub(crate) fn trim(&mut self, nodes: usize) {
        self.layout.shrink_to(nodes.max(1024) * 2);
        if self.removed.capacity() > 1024 {
            self.removed.shrink_to_fit();
            self.unwatched.shrink_to_fit();
        }
    }
}

/// Whether a node has anything to work out. Plain boxes, labels and images cost nothing here.
fn needs_resolving(Node { element, state, .. }: &Node) -> bool {
    state.is_some()
        || element.style.is_some()
        || element.rich
        || matches!(element.text, Some(Text::Key(_)))
        || !(is_unset(&element.bind) && is_unset(&element.on) && is_unset(&element.script))
        || !(is_unset(&element.motion) && is_unset(&element.drag) && is_unset(&element.pointer))
        || !(is_unset(&element.when) && is_unset(&element.variant))
        || !matches!(element.kind(), "box" | "text" | "image")
}

impl Tree {
    /// Changes one field of a node's element, and marks the work that follows. `change` returns whether it did.
    #[inline]
    pub(crate) fn write<E>(
        &mut self,
        id: NodeId,
        invalidation: Invalidation,
        change: impl FnOnce(&mut Element) -> Result<bool, E>,
    ) -> Result<(), E> {
        let element = self[id].element.make_mut();
        let old_layout = (invalidation == Invalidation::Layout).then(|| element.layout.clone());
        let old_visibility = element.visibility;
        if change(element)? {
            if let Some(old) = old_layout {
                self.note_links(id, &old);
            }
            self.note_collapse(id, old_visibility);
            self.invalidate(id, invalidation);
        }
        Ok(())
    }

    /// Marks the work that follows from all that differs between a node's element and what it was.
    pub(crate) fn note_differences(&mut self, id: NodeId, old: &Element) {
        let new = self[id].element.whole().clone();
        self.note_links(id, &old.layout);
        self.note_collapse(id, old.visibility);
        for field in differing_fields(&new, old) {
            match field.invalidates {
                // One change is no sign that the node will go on moving.
                Invalidation::Transform => self.invalidate(id, Invalidation::Placement),
                invalidation => self.invalidate(id, invalidation),
            }
        }
    }

    #[inline]
    pub(crate) fn invalidate(&mut self, id: NodeId, invalidation: Invalidation) {
        if self[id].state.as_ref().is_some_and(|state| state.look_reads_element) {
            self.mark_unresolved(id, Unresolved::STATES);
        }
        match invalidation {
            Invalidation::Transform => self.note_motion(id),
            Invalidation::Placement => self.request_placement(id),
            Invalidation::Visibility => self.pending.order = true,
            Invalidation::Layout => {
                self.request_layout_with_parent(id);
                self.request_paint(id);
            }
            other => self.invalidate_drawing(id, other),
        }
    }

    /// For the changes after which a node is painted again, and its painter hears of them.
    fn invalidate_drawing(&mut self, id: NodeId, invalidation: Invalidation) {
        let mut unresolved = Unresolved::SIGNAL;
        match invalidation {
            Invalidation::Compositing => self.request_placement(id),
            Invalidation::Order | Invalidation::States => {
                self.pending.order = true;
                self.request_placement(id);
            }
            Invalidation::Mirror => self.update_mirroring(id),
            Invalidation::Content => {
                self.request_layout(id);
                unresolved = unresolved | Unresolved::TEXT;
            }
            Invalidation::Bindings => {
                self.remove_rows(id);
                unresolved = Unresolved::EVERYTHING;
            }
            _ => {}
        }
        if invalidation == Invalidation::States {
            self.request_restyle(id);
        }
        self.mark_unresolved(id, unresolved);
        self.request_paint(id);
    }

    /// Has the layout's graph built again if a node now depends on others.
    fn note_links(&mut self, id: NodeId, old: &Layout) {
        let new = &self[id].element.layout;
        let retargeted =
            |edge| old.anchor(edge).map(|anchor| &anchor.to) != new.anchor(edge).map(|anchor| &anchor.to);
        if old.flow != new.flow || Edge::ALL.into_iter().any(retargeted) {
            self.pending.graph = true;
        }
    }

    #[inline]
    fn note_collapse(&mut self, id: NodeId, old: Visibility) {
        let new = self[id].element.visibility;
        if old == new {
            return;
        }
        if self[id].shown {
            self.pending.toggled.push(self.handle(id));
        }
        if old == Visibility::Collapsed || new == Visibility::Collapsed {
            self.note_new_structure();
            self.request_layout_with_parent(id);
        }
    }

    /// Keeps a node as it is although it has been hidden, removed or closed, or ends that.
    pub(crate) fn set_leaving(&mut self, id: NodeId, is_leaving: bool) {
        self[id].is_leaving = is_leaving;
        self.note_new_structure();
        self.request_layout_with_parent(id);
    }

    pub(crate) fn note_new_structure(&mut self) {
        self.pending.graph = true;
        self.pending.order = true;
    }

    /// The node's own layout has changed, which its parent may have to make room for.
    pub(crate) fn request_layout_with_parent(&mut self, id: NodeId) {
        self.request_layout(id);
        if let Some(parent) = self[id].parent {
            self.request_layout(parent);
        }
    }

    /// The node's content has changed size. That reaches up to the first ancestor that is not sized by it.
    pub(crate) fn request_layout(&mut self, mut id: NodeId) {
        loop {
            self[id].layout.forget_measurements();
            self.pending.layout.push(id);
            let layout = &self[id].element.layout;
            let is_fixed = matches!((layout.width, layout.height), (Length::Pixels(_), Length::Pixels(_)));
            match self[id].parent {
                Some(parent) if !is_fixed && !layout.is_anchored() => id = parent,
                _ => break,
            }
        }
    }

    /// What a game moves once it will move again. A node with a few leaves loses little by being culled as one.
    #[inline]
    fn note_motion(&mut self, id: NodeId) {
        let Node { children, has_turned_virtual, .. } = &self[id];
        if !has_turned_virtual
            && (1..=FEW_LEAVES).contains(&children.len())
            && children.iter().all(|child| self[*child].children.is_empty())
        {
            self[id].has_turned_virtual = true;
        }
        self.request_placement(id);
    }

    /// The node's transform, opacity or clip has changed, and with it those of all below it.
    #[cold]
    pub(crate) fn start_turning(&mut self, id: NodeId) {
        (self[id].has_turned, self.has_turned_nodes) = (true, true);
        self.pending.joints.push(id);
    }

    #[inline]
    pub(crate) fn request_placement(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self[id].needs_placing, true) {
            self.pending.placement.push(id);
        }
    }

    /// Where the node's children lie in it has changed, though their layout has not.
    pub(crate) fn request_placement_of_children(&mut self, id: NodeId) {
        self[id].moves_as_one = false;
        self.request_placement(id);
    }

    #[inline]
    pub(crate) fn request_paint(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self[id].needs_painting, true) {
            self.pending.paint.push(id);
        }
    }

    #[inline]
    pub(crate) fn mark_unresolved(&mut self, id: NodeId, flags: Unresolved) {
        let node = &mut self[id];
        if node.unresolved != Unresolved::NOTHING {
            node.unresolved = node.unresolved | flags;
        } else if node.state.is_some() {
            node.unresolved = flags;
            self.pending.resolve.push(id);
        } else if needs_resolving(node) {
            node.state_mut();
            node.unresolved = Unresolved::EVERYTHING;
            self.pending.resolve.push(id);
        }
    }

    /// The states of a node have changed, which the elements inside it show too.
    pub(crate) fn request_restyle(&mut self, id: NodeId) {
        self.mark_unresolved(id, Unresolved::STATES);
        for index in 0..self[id].children.len() {
            self.request_restyle(self[id].children[index]);
        }
    }

    /// Works out anew where left and right swap, from a node down.
    pub(crate) fn update_mirroring(&mut self, id: NodeId) {
        self[id].is_mirrored = self.mirrors(self[id].parent, &self[id].element);
        self[id].layout.forget_measurements();
        self.pending.layout.push(id);
        self.request_placement_of_children(id);
        self.request_paint(id);
        for index in 0..self[id].children.len() {
            self.update_mirroring(self[id].children[index]);
        }
    }

    pub(super) fn mirrors(&self, parent: Option<NodeId>, element: &Element) -> bool {
        element.mirror != Mirror::Never && parent.map_or(self.is_mirrored, |parent| self[parent].is_mirrored)
    }

    pub(crate) fn request_paint_of_all(&mut self) {
        for id in self.all().collect::<Vec<_>>() {
            self.request_paint(id);
        }
    }

    /// Has every node resolved, laid out and painted again.
    pub(crate) fn invalidate_all(&mut self) {
        for id in self.all().collect::<Vec<_>>() {
            self[id].moves_as_one = false;
            self[id].layout.forget_measurements();
            self.pending.layout.push(id);
            self.request_paint(id);
            self.mark_unresolved(id, Unresolved::EVERYTHING);
        }
    }
}
