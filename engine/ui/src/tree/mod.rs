//! The open screens as an arena of nodes.

mod growth;
mod live;
mod marks;
mod stacking;

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use quoin_formats::{Blend, Element, Sides};
use quoin_text::Paragraph;
use rustc_hash::FxHashMap;

pub(crate) use self::{
    live::{Item, Live, Status},
    marks::{Pending, Stale},
};
use crate::{Interaction, layout::Boxed, place::Records};

/// A handle to an element of an open screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ElementId {
    node: NodeId,
    generation: u32,
}

/// An index into the arena.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(crate) struct Node {
    /// Shared with the project until the game changes it. Its own `children` are not consulted.
    pub element: Arc<Element>,
    /// Zero for a vacant node.
    generation: u32,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub depth: u8,
    pub layer: u8,
    /// What an element with a style, bindings or behaviour has besides.
    pub live: Option<Box<Live>>,
    pub stale: Stale,
    /// Whether left and right swap inside it.
    pub is_mirrored: bool,
    /// Whether it was added while the UI ran, and so is not among its parent element's children.
    pub is_made: bool,
    /// The sum of its own and its ancestors', up to its group.
    pub z: i32,
    pub boxed: Boxed,
    /// The last text that it shaped, kept from measuring for painting, and after that if it is long.
    pub paragraph: Option<Arc<Paragraph>>,
    pub records: Records,
    /// The virtual element whose placement it rides on.
    pub carrier: Option<NodeId>,
    /// Whether it became a virtual element by being small and moved.
    pub has_turned_virtual: bool,
    /// Whether it is a virtual element and all below it rides on it, so that moving it ends here.
    pub is_sealed: bool,
    /// With its ancestors' multiplied in, up to its carrier or group.
    pub opacity: f32,
    /// What its own transform and its ancestors' scale it by.
    pub scale: f32,
    pub blend: Blend,
    /// Whether it or an ancestor is disabled.
    pub disabled: bool,
    /// Whether it and all its ancestors are visible.
    pub shown: bool,
    pub forced: Option<Interaction>,
    pub needs_placing: bool,
    pub needs_painting: bool,
    /// Whether its painter asked where it is, and what time it is.
    pub reads_place: bool,
    pub reads_time: bool,
    /// Whether it draws an image, which has to follow its magnification.
    pub reads_scale: bool,
    /// The ticks at which it was last placed and painted.
    pub placed_at: u32,
    pub painted_at: u32,
}

impl Node {
    /// Its scale, rounded up to half an octave, so that an animation makes few copies of an image.
    pub(crate) fn magnification(&self) -> f32 {
        if self.scale == 1.0 {
            1.0
        } else {
            ((self.scale.clamp(1.0 / 64.0, 64.0).log2() * 2.0).ceil() / 2.0).exp2()
        }
    }

    pub(crate) fn radius(&self) -> Sides {
        corners(self.element.radius, self.is_mirrored)
    }

    pub(crate) fn live(&mut self) -> &mut Live {
        self.live.get_or_insert_default()
    }

    pub(crate) fn is_virtual(&self) -> bool {
        self.has_turned_virtual || self.element.is_virtual
    }
}

pub(crate) fn corners(radius: Sides, is_mirrored: bool) -> Sides {
    if is_mirrored { Sides([1, 0, 3, 2].map(|corner| radius.0[corner])) } else { radius }
}

/// One screen of the stack. Ids are unique within it.
#[derive(Default)]
pub(crate) struct Layer {
    pub root: NodeId,
    /// None for a tree that was made in code.
    pub name: Option<String>,
    /// What its instances could not do, each with the instance's id.
    pub faults: Vec<(String, String)>,
    by_id: FxHashMap<Box<str>, NodeId>,
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    vacant: Vec<NodeId>,
    generation: u32,
    /// Bottom to top.
    pub layers: Vec<Layer>,
    /// Whether the locale reads right to left.
    pub is_mirrored: bool,
    pub pending: Pending,
    /// Counts the updates that had work to do.
    pub tick: u32,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Tree {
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

    pub(crate) fn handle(&self, node: NodeId) -> ElementId {
        ElementId { node, generation: self[node].generation }
    }

    pub(crate) fn resolve(&self, id: ElementId) -> Option<NodeId> {
        (self.nodes.get(id.node.index())?.generation == id.generation && self.is_live(id.node))
            .then_some(id.node)
    }

    /// The node with this id in a layer.
    pub(crate) fn by_id(&self, layer: u8, id: &str) -> Option<NodeId> {
        self.layers.get(usize::from(layer))?.by_id.get(id).copied()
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

    pub(crate) fn is_within(&self, node: NodeId, top: NodeId) -> bool {
        self.lineage(node).any(|ancestor| ancestor == top)
    }
}
