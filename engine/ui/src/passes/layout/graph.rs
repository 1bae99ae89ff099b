//! What depends on what along each axis, and which nodes are waiting to be resolved.

use quoin_formats::{
    Edge, Flow, SAFE_AREA, Visibility,
    internal::{edges_along, no_such},
};
use rustc_hash::FxHashMap;

use crate::{handle::NodeId, problem::Cause, tree::Tree};

/// Members of a cycle that its message names.
const NAMED_MEMBERS: usize = 12;
/// Looking for the id that was meant reads every element, so only the first few mistakes get a hint.
const HINTED_MISTAKES: usize = 16;
const UNRANKED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Parent,
    SafeArea,
    Node(NodeId),
}

#[derive(Default)]
struct Order {
    /// Each node after all that it depends on.
    nodes: Vec<NodeId>,
    /// Each node's position in `nodes`.
    ranks: Vec<u32>,
    /// The nodes anchored to each node.
    followers: FxHashMap<NodeId, Vec<NodeId>>,
    /// A bit for each rank that is waiting, none of them in a word before `first_word`.
    marked: Vec<u64>,
    first_word: usize,
}

#[derive(Default)]
pub(super) struct Graph {
    /// Anchors that are not to the parent. One that is broken falls back to the parent.
    pub targets: FxHashMap<(NodeId, Edge), Target>,
    orders: [Order; 2],
    pub causes: Vec<(NodeId, Cause)>,
}

impl Graph {
    pub(super) fn target(&self, node: NodeId, edge: Edge) -> Target {
        self.targets.get(&(node, edge)).copied().unwrap_or(Target::Parent)
    }

    pub(super) fn mark(&mut self, node: NodeId, axis: usize) {
        let order = &mut self.orders[axis];
        let rank = order.ranks[node.index()] as usize;
        order.marked[rank / 64] |= 1 << (rank % 64);
        order.first_word = order.first_word.min(rank / 64);
    }

    pub(super) fn mark_both(&mut self, node: NodeId) {
        self.mark(node, 0);
        self.mark(node, 1);
    }

    pub(super) fn mark_dependents(&mut self, tree: &Tree, node: NodeId, axis: usize) {
        tree[node].children.iter().for_each(|child| self.mark(*child, axis));
        for index in 0..self.orders[axis].followers.get(&node).map_or(0, Vec::len) {
            self.mark(self.orders[axis].followers[&node][index], axis);
        }
    }

    /// Takes the first node that is waiting.
    pub(super) fn next(&mut self, axis: usize) -> Option<NodeId> {
        let order = &mut self.orders[axis];
        loop {
            let word = order.marked.get_mut(order.first_word)?;
            if *word != 0 {
                let bit = word.trailing_zeros() as usize;
                *word &= *word - 1;
                return Some(order.nodes[order.first_word * 64 + bit]);
            }
            order.first_word += 1;
        }
    }

    pub(super) fn rebuild(&mut self, tree: &mut Tree) {
        let old_targets = std::mem::take(&mut self.targets);
        self.causes.clear();
        let nodes: Vec<_> = tree.walk().collect();
        for &id in &nodes {
            self.classify(tree, id);
        }
        for axis in 0..2 {
            self.sort(tree, &nodes, axis);
        }
        // A target's id may now be another node, or none, with no change to the node that names it.
        tree.pending.layout.extend(old_targets.keys().chain(self.targets.keys()).map(|(node, _)| node));
    }

    fn classify(&mut self, tree: &mut Tree, id: NodeId) {
        let (element, parent) = (&tree[id].element, tree[id].parent.map(|parent| &tree[parent]));
        let is_collapsed = tree[id].visibility() == Visibility::Collapsed;
        let collapsed = parent.is_some_and(|parent| parent.layout.collapsed || is_collapsed);
        let flows = parent.is_some_and(|parent| parent.element.layout.flow != Flow::Free);
        let in_flow = flows && !collapsed && !element.layout.is_anchored();
        let state = &mut tree[id].layout;
        if (state.collapsed, state.in_flow) != (collapsed, in_flow) {
            (state.collapsed, state.in_flow) = (collapsed, in_flow);
            state.forget_measurements();
            tree.pending.layout.push(id);
        }

        // The root fills the screen whatever it says.
        let element = &tree[id].element;
        for edge in
            Edge::ALL.into_iter().filter(|_| element.layout.anchors.is_some() && tree[id].parent.is_some())
        {
            let Some(to) = element.layout.anchor(edge).and_then(|anchor| anchor.to.as_deref()) else {
                continue;
            };
            match tree.referred(id, to) {
                _ if to == SAFE_AREA => _ = self.targets.insert((id, edge), Target::SafeArea),
                Some(target) => _ = self.targets.insert((id, edge), Target::Node(target)),
                None => {
                    let hints = if self.causes.len() < HINTED_MISTAKES { usize::MAX } else { 0 };
                    let ids = tree.walk().take(hints).map(|node| tree[node].element.id.as_str());
                    let target = no_such("element with the id", to, ids.chain([SAFE_AREA]));
                    self.causes.push((id, Cause::AnchorTarget { edge, target }));
                }
            }
        }
    }

    /// A depth-first search with its own stack, since a chain of anchors can be as long as the screen.
    fn sort(&mut self, tree: &Tree, nodes: &[NodeId], axis: usize) {
        let mut order = std::mem::take(&mut self.orders[axis]);
        order.nodes.clear();
        order.followers.clear();
        order.ranks.clear();
        order.ranks.resize(tree.capacity(), UNRANKED);
        order.marked.clear();
        order.marked.resize(nodes.len().div_ceil(64), 0);

        if self.targets.is_empty() {
            // Parents already come first.
            order.nodes.extend(nodes);
            (0..).zip(nodes).for_each(|(rank, node)| order.ranks[node.index()] = rank);
            self.orders[axis] = order;
            return;
        }
        let mut on_path = vec![false; tree.capacity()];
        let mut path = Vec::new();
        for &start in nodes {
            path.extend(Some(start).filter(|start| order.ranks[start.index()] == UNRANKED));
            while let Some(&node) = path.last() {
                on_path[node.index()] = true;
                let mut needs =
                    tree[node].parent.into_iter().chain(self.anchored_to(node, axis).map(|(_, to)| to));
                let waiting = needs.find(|need| order.ranks[need.index()] == UNRANKED);
                drop(needs);
                match waiting {
                    Some(need) if on_path[need.index()] => {
                        let cycle = path.iter().rposition(|member| *member == need).unwrap_or(0);
                        let cut = cycle + self.cut(tree, &path[cycle..], axis);
                        path.drain(cut + 1..).for_each(|member| on_path[member.index()] = false);
                    }
                    Some(need) => path.push(need),
                    None => {
                        order.ranks[node.index()] = order.nodes.len() as u32;
                        order.nodes.push(node);
                        for (_, target) in self.anchored_to(node, axis) {
                            order.followers.entry(target).or_default().push(node);
                        }
                        on_path[node.index()] = false;
                        path.pop();
                    }
                }
            }
        }
        self.orders[axis] = order;
    }

    fn anchored_to(&self, node: NodeId, axis: usize) -> impl Iterator<Item = (Edge, NodeId)> {
        edges_along(axis).into_iter().filter_map(move |edge| match self.target(node, edge) {
            Target::Node(target) => Some((edge, target)),
            Target::Parent | Target::SafeArea => None,
        })
    }

    /// Reports a cycle and removes its last anchor. Returns which member lost one.
    fn cut(&mut self, tree: &Tree, cycle: &[NodeId], axis: usize) -> usize {
        let link = (0..cycle.len()).rev().find_map(|index| {
            let next = cycle[(index + 1) % cycle.len()];
            Some((index, self.anchored_to(cycle[index], axis).find(|(_, target)| *target == next)?.0))
        });
        let (index, edge) = link.expect("parents alone form no cycle");
        self.targets.remove(&(cycle[index], edge));
        let mut names: Vec<_> =
            cycle.iter().take(NAMED_MEMBERS).map(|node| tree[*node].element.id.clone()).collect();
        names.push(match cycle.len().saturating_sub(NAMED_MEMBERS) {
            0 => names[0].clone(),
            more => format!("{more} more"),
        });
        self.causes.push((cycle[index], Cause::AnchorCycle { edge, members: names }));
        index
    }
}
