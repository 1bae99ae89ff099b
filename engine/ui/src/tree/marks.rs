//! What about the nodes is out of date.

use std::sync::Arc;

use quoin_formats::{Edge, Element, Layout, Length, Mirror, Text, Visibility};

use super::{Node, NodeId, Tree};
use crate::place::Records;

const FEW_LEAVES: usize = 8;

/// How much of a node has to be worked out again before layout. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stale {
    #[default]
    Nothing,
    Look,
    /// Its widget has to hear of a change, and its words may differ.
    Content,
    Bindings,
}

/// Work that the next update has to do.
#[derive(Default)]
pub(crate) struct Pending {
    /// Parents, anchor targets or what is collapsed have changed.
    pub graph: bool,
    /// What is drawn, in which order, or what can take the focus has changed.
    pub order: bool,
    pub settling: Vec<NodeId>,
    pub layout: Vec<NodeId>,
    pub placement: Vec<NodeId>,
    pub paint: Vec<NodeId>,
    /// What removed nodes held in the scene, and what they watched in the data.
    pub released: Vec<(NodeId, Records)>,
    pub unwatched: Vec<(Arc<str>, NodeId)>,
}

impl Pending {
    pub(crate) fn is_empty(&self) -> bool {
        !self.graph
            && !self.order
            && self.settling.is_empty()
            && self.layout.is_empty()
            && self.placement.is_empty()
            && self.paint.is_empty()
    }
}

/// Whether a node has anything to work out. Plain boxes, labels and images cost nothing here.
fn needs_settling(Node { element, live, .. }: &Node) -> bool {
    live.is_some()
        || element.style.is_some()
        || element.rich
        || matches!(element.text, Some(Text::Key(_)))
        || !(element.bind.is_unset() && element.on.is_unset() && element.script.is_unset())
        || !matches!(element.kind(), "box" | "text" | "image")
}

impl Tree {
    pub(crate) fn note_differences(&mut self, id: NodeId, old: &Element) {
        let new = self[id].element.clone();
        new.differences(old, |field| match field {
            "layout" => self.note_layout(id, &old.layout),
            "visibility" => self.note_visibility(id, old.visibility),
            _ => self.note_field(id, field),
        });
    }

    /// Any field but `layout` and `visibility` has changed.
    pub(crate) fn note_field(&mut self, id: NodeId, field: &str) {
        match field {
            "transform" | "opacity" => return self.replace(id),
            "clip" | "radius" | "snap" | "mask" | "sweep" | "blend" | "group" | "blur" | "material"
            | "virtual" => self.replace(id),
            "z" | "disabled" | "focus" | "click_through" => {
                self.pending.order = true;
                self.replace(id);
            }
            "mirror" => self.mirror(id),
            "kind" | "style" | "text" | "rich" | "text_style" | "font" | "wrap" | "overflow"
            | "max_lines" | "image" | "slice" | "fit" | "widget" | "data" => self.remeasure(id),
            _ => {}
        }
        match field {
            "disabled" | "state" => self.restyle_below(id),
            "bind" => {
                self.remove_rows(id);
                self.unsettle(id, Stale::Bindings);
            }
            _ => {}
        }
        self.unsettle(id, Stale::Content);
        self.repaint(id);
    }

    pub(crate) fn note_layout(&mut self, id: NodeId, old: &Layout) {
        let new = &self[id].element.layout;
        let retargeted =
            |edge| old.anchor(edge).map(|anchor| &anchor.to) != new.anchor(edge).map(|anchor| &anchor.to);
        if old.flow != new.flow || Edge::ALL.into_iter().any(retargeted) {
            self.pending.graph = true;
        }
        self.relayout(id);
        self.repaint(id);
    }

    pub(crate) fn note_visibility(&mut self, id: NodeId, old: Visibility) {
        self.pending.order = true;
        if (old == Visibility::Collapsed) != (self[id].element.visibility == Visibility::Collapsed) {
            self.restructure();
            self.relayout(id);
        }
    }

    pub(super) fn restructure(&mut self) {
        self.pending.graph = true;
        self.pending.order = true;
    }

    /// The node's own layout has changed, which its parent may have to make room for.
    pub(super) fn relayout(&mut self, id: NodeId) {
        self.remeasure(id);
        self[id].parent.into_iter().for_each(|parent| self.remeasure(parent));
    }

    /// The node's content has changed size. That reaches up to the first ancestor that is not sized by it.
    pub(crate) fn remeasure(&mut self, id: NodeId) {
        let mut next = Some(id);
        while let Some(id) = next {
            self[id].boxed.forget_measurements();
            self.pending.layout.push(id);
            let layout = &self[id].element.layout;
            let is_fixed = matches!((layout.width, layout.height), (Length::Pixels(_), Length::Pixels(_)));
            next = self[id].parent.filter(|_| !is_fixed && !layout.is_anchored());
        }
    }

    /// What a game moves once it will move again. A node with a few leaves loses little by being culled as one.
    pub(crate) fn note_motion(&mut self, id: NodeId) {
        let Node { children, has_turned_virtual, .. } = &self[id];
        if !has_turned_virtual
            && (1..=FEW_LEAVES).contains(&children.len())
            && children.iter().all(|child| self[*child].children.is_empty())
        {
            self[id].has_turned_virtual = true;
        }
        self.replace(id);
    }

    /// The node's transform, opacity or clip has changed, and with it those of all below it.
    pub(crate) fn replace(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self[id].needs_placing, true) {
            self.pending.placement.push(id);
        }
    }

    /// Where the node's children lie in it has changed, though their layout has not.
    pub(crate) fn shift_children(&mut self, id: NodeId) {
        self[id].is_sealed = false;
        self.replace(id);
    }

    pub(crate) fn repaint(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self[id].needs_painting, true) {
            self.pending.paint.push(id);
        }
    }

    pub(crate) fn unsettle(&mut self, id: NodeId, stale: Stale) {
        let node = &mut self[id];
        if stale > node.stale
            && needs_settling(node)
            && std::mem::replace(&mut node.stale, stale) == Stale::Nothing
        {
            self.pending.settling.push(id);
        }
    }

    /// The states of a node have changed, which the elements inside it show too.
    pub(crate) fn restyle_below(&mut self, id: NodeId) {
        self.unsettle(id, Stale::Look);
        (0..self[id].children.len()).for_each(|index| self.restyle_below(self[id].children[index]));
    }

    /// Works out anew where left and right swap, from a node down.
    pub(crate) fn mirror(&mut self, id: NodeId) {
        self[id].is_mirrored = self.mirrors(self[id].parent, &self[id].element);
        self[id].boxed.forget_measurements();
        self.pending.layout.push(id);
        self.shift_children(id);
        self.repaint(id);
        (0..self[id].children.len()).for_each(|index| self.mirror(self[id].children[index]));
    }

    pub(super) fn mirrors(&self, parent: Option<NodeId>, element: &Element) -> bool {
        element.mirror != Mirror::Never && parent.map_or(self.is_mirrored, |parent| self[parent].is_mirrored)
    }

    /// Marks every node for painting, and for all else too if `wholly` is set.
    pub(crate) fn invalidate(&mut self, wholly: bool) {
        for id in (0..self.nodes.len() as u32).map(NodeId) {
            if self.is_live(id) {
                self.repaint(id);
                if wholly {
                    self[id].is_sealed = false;
                    self[id].boxed.forget_measurements();
                    self.pending.layout.push(id);
                    self.unsettle(id, Stale::Bindings);
                }
            }
        }
    }
}
