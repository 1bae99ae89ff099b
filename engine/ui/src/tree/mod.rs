//! The open screens as an arena of nodes.

mod element;
mod growth;
mod marks;
mod node;
mod overrides;
mod role;
mod stacking;
mod state;

use std::{
    hash::BuildHasher,
    ops::{Index, IndexMut},
    sync::Arc,
};

use hashbrown::HashTable;
use quoin_formats::{Element, internal::ExpandError};
use rustc_hash::FxBuildHasher;

pub use self::role::{Interaction, Role};
pub(crate) use self::{
    element::{Beside, NodeElement},
    marks::{Pending, Unresolved},
    node::{LayoutState, Measured, Node, SceneIds, as_label, corners},
    overrides::{Override, Source},
    state::{Binding, BindingSource, LookTransition, NodeState, Status},
};
use crate::{
    data::{Item, whole_path},
    handle::{ElementId, NodeId},
};

/// One screen of the stack. Ids are unique within it.
#[derive(Default)]
pub(crate) struct Layer {
    pub root: NodeId,
    /// None for a tree that was made in code.
    pub name: Option<String>,
    /// What its instances could not do, each with the instance's id.
    pub instance_errors: Vec<(String, ExpandError)>,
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

    /// The item of the nearest row that a node lies in.
    pub(crate) fn item(&self, node: NodeId) -> Option<&Item> {
        self.lineage(node).find_map(|node| self[node].state.as_ref()?.item.as_ref())
    }

    /// The whole path of the list that a node's `items` is bound to.
    pub(crate) fn items_path(&self, list: NodeId) -> Option<String> {
        let source = self[list].element.bind.get("items")?;
        Some(whole_path(self.item(list), source.trim()).into_owned())
    }

    /// The id that a node has outside the rows that it lies in, so that a mistake in a list is reported once.
    pub(crate) fn designed_id(&self, node: NodeId) -> &str {
        let id = &self[node].element.id;
        let row = self
            .lineage(node)
            .find_map(|row| Some((self[row].parent?, self[row].state.as_ref()?.item.as_ref()?)));
        let prefix = row.map(|(list, item)| format!("{}/{}/", self[list].element.id, item.index));
        prefix.and_then(|prefix| id.strip_prefix(&prefix)).unwrap_or(id)
    }

    pub(crate) fn is_within(&self, node: NodeId, top: NodeId) -> bool {
        self.lineage(node).any(|ancestor| ancestor == top)
    }
}
