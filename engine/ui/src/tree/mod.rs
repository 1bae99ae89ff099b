//! The open screens as an arena of nodes.

mod element;
mod extras;
mod growth;
mod marks;
mod node;
mod overrides;
mod role;
mod rows;
mod stacking;
mod state;

use std::{
    hash::BuildHasher,
    ops::{Index, IndexMut},
    sync::Arc,
};

use hashbrown::HashTable;
use quoin_formats::{Clock, Element, internal::ExpandError};
use rustc_hash::FxBuildHasher;

pub(crate) use self::{
    element::{Beside, NodeElement},
    extras::{DropState, Extras, Glide, ListEdit, ListState, Typing},
    marks::{Pending, Unresolved},
    node::{LayoutState, Measured, Node, SceneIds, as_label, corners},
    overrides::{Override, Source},
    rows::{key_field, pattern_for, patterns},
    state::{Binding, BindingSource, LookTransition, NodeState, Status},
};
pub use self::{
    extras::ScrollPosition,
    role::{Interaction, Role},
};
use crate::handle::{ElementId, NodeId};

/// One screen of the stack. Ids are unique within it.
#[derive(Default)]
pub(crate) struct Layer {
    pub root: NodeId,
    /// None for a tree that was made in code.
    pub name: Option<String>,
    /// What its instances could not do, each with the instance's id.
    pub instance_errors: Vec<(String, ExpandError)>,
    /// Whether it has been closed, and is only drawn until its exit is over.
    pub is_closing: bool,
    /// By the hash of the id. The ids themselves stay in the elements.
    by_id: HashTable<NodeId>,
}

fn hash_of(id: &str) -> u64 {
    FxBuildHasher.hash_one(id)
}

/// Elements that have asked to hear of something.
#[derive(Default)]
pub(crate) struct Listeners {
    /// Their painters have read the clock, and paint again when it moves.
    pub clock: Vec<ElementId>,
    /// They get `Signal::Tick` then.
    pub tick: Vec<ElementId>,
    /// They get `Signal::LaidOut`.
    pub layout: Vec<ElementId>,
    /// They get `Signal::Changed` when the player takes up another device.
    pub device: Vec<ElementId>,
    /// Their `items` is bound.
    pub lists: Vec<ElementId>,
    /// They read the item of another element's row.
    pub stand_ins: Vec<ElementId>,
    /// They glide when layout moves them, and those of them that are doing so.
    pub gliders: Vec<ElementId>,
    pub gliding: Vec<ElementId>,
    /// Their texts are appearing.
    pub typing: Vec<ElementId>,
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    vacant: Vec<NodeId>,
    /// What vacant nodes hold.
    blank: Arc<Element>,
    generation: u32,
    /// Whether any node has turned, so that joints have to be followed.
    pub has_turned_nodes: bool,
    /// Bottom to top.
    pub layers: Vec<Layer>,
    /// Whether the locale reads right to left.
    pub is_mirrored: bool,
    pub pending: Pending,
    pub listeners: Listeners,
    /// Counts the updates that had work to do.
    pub tick: u32,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}

impl Tree {
    /// One more than the highest index in use.
    pub(crate) fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn count(&self) -> usize {
        self.nodes.len() - self.vacant.len()
    }

    pub(crate) fn is_live(&self, id: NodeId) -> bool {
        self[id].generation != 0
    }

    #[inline]
    pub(crate) fn handle(&self, node: NodeId) -> ElementId {
        ElementId { node, generation: self[node].generation }
    }

    #[inline]
    pub(crate) fn resolve(&self, id: ElementId) -> Option<NodeId> {
        (self.nodes.get(id.node.index())?.generation == id.generation && self.is_live(id.node))
            .then_some(id.node)
    }

    /// The node with this id in a layer.
    pub(crate) fn by_id(&self, layer: u8, id: &str) -> Option<NodeId> {
        self.layers
            .get(usize::from(layer))?
            .by_id
            .find(hash_of(id), |node| self[*node].element.id == id)
            .copied()
    }

    /// The node that another refers to. From inside an instance, an id that the instance lacks is looked for around it.
    pub(crate) fn referred(&self, from: NodeId, id: &str) -> Option<NodeId> {
        let mut outward = std::iter::successors(Some(id), |id| Some(id.split_once('/')?.1));
        outward.find_map(|id| self.by_id(self[from].layer, id))
    }

    /// Every node, parents first, from the bottom screen up.
    pub(crate) fn walk(&self) -> impl Iterator<Item = NodeId> {
        self.layers.iter().flat_map(|layer| self.below(layer.root))
    }

    /// Every node, in no order.
    pub(crate) fn all(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len() as u32).map(NodeId).filter(|id| self.is_live(*id))
    }

    /// A node and all inside it, parents first.
    pub(crate) fn below(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![top];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(self[next].children.iter().rev());
            Some(next)
        })
    }

    /// A node, then each of its ancestors.
    pub(crate) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |node| self[*node].parent)
    }

    pub(crate) fn root_of(&self, node: NodeId) -> NodeId {
        self.layers[usize::from(self[node].layer)].root
    }

    pub(crate) fn is_disabled(&self, node: NodeId) -> bool {
        self.lineage(node).any(|node| self[node].element.disabled)
    }

    /// The same as [`Self::below`], for changes that leave the structure alone.
    pub(crate) fn for_each_below(&mut self, top: NodeId, visit: &mut dyn FnMut(&mut Self, NodeId)) {
        visit(self, top);
        for index in 0..self[top].children.len() {
            self.for_each_below(self[top].children[index], visit);
        }
    }

    /// The screens that have not been closed, from the bottom up, each with its index among the layers.
    pub(crate) fn open_layers(&self) -> impl DoubleEndedIterator<Item = (usize, &Layer)> {
        self.layers.iter().enumerate().filter(|(_, layer)| !layer.is_closing)
    }

    /// The clock that a node follows.
    pub(crate) fn clock_of(&self, node: NodeId) -> Clock {
        self.lineage(node).find_map(|node| self[node].element.motion.clock).unwrap_or_default()
    }

    /// Adds a node to some listeners. Those that are gone are dropped before the list has to grow.
    pub(crate) fn listen(&mut self, node: NodeId, list: fn(&mut Listeners) -> &mut Vec<ElementId>) {
        let mut all = std::mem::take(list(&mut self.listeners));
        if all.len() == all.capacity() {
            all.retain(|element| self.resolve(*element).is_some());
            all.reserve(all.len());
        }
        all.push(self.handle(node));
        *list(&mut self.listeners) = all;
    }

    pub(crate) fn is_within(&self, node: NodeId, top: NodeId) -> bool {
        self.lineage(node).any(|ancestor| ancestor == top)
    }
}
