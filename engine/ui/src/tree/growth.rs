//! Adds, removes and moves nodes, and brings them in line with an edited document.

use std::sync::Arc;

use hashbrown::HashTable;
use quoin_formats::{Element, internal::limits};

use super::{Layer, Node, NodeId, Tree, Unresolved, patterns};
use crate::data::Watcher;

impl Tree {
    pub(crate) fn push_layer(&mut self, name: Option<String>, root: &Arc<Element>) -> NodeId {
        let count = root.descendants().count();
        self.nodes.reserve_exact((count + count / 128).saturating_sub(self.vacant.len()));
        self.layers.push(Layer { name, by_id: HashTable::with_capacity(count), ..Layer::default() });
        let index = self.layers.len() - 1;
        self.layers[index].root = self.add(root, None, index as u8);
        self.layers[index].root
    }

    /// Removes a screen at once. Those over it move down.
    pub(crate) fn remove_layer(&mut self, index: usize) {
        self.discard(self.layers[index].root);
        self.layers.remove(index);
        for above in index..self.layers.len() {
            self.for_each_below(self.layers[above].root, &mut |tree, node| tree[node].layer = above as u8);
        }
    }

    /// Makes a layer match `root`, touching only what differs.
    pub(crate) fn show(&mut self, layer: usize, root: &Arc<Element>) {
        let node = self.layers[layer].root;
        if self[node].element.id == root.id {
            self.reconcile(node, root);
        } else {
            self.discard(node);
            self.layers[layer].root = self.add(root, None, layer as u8);
        }
    }

    /// Adds a tree that is not in the document, before the child at `index` or else at the end.
    pub(crate) fn insert(&mut self, parent: NodeId, index: usize, element: &Arc<Element>) -> NodeId {
        let id = self.add(element, Some(parent), self[parent].layer);
        self.attach(id, parent, index);
        id
    }

    pub(crate) fn remove(&mut self, id: NodeId) {
        self.detach(id);
        self.discard(id);
    }

    pub(crate) fn remove_rows(&mut self, list: NodeId) {
        if !self[list].has_other_children {
            return;
        }
        let is_row = |child: &NodeId| self[*child].item().is_some();
        let rows: Vec<_> = self[list].children.iter().copied().filter(is_row).collect();
        rows.into_iter().rev().for_each(|row| self.remove(row));
    }

    /// Moves a node within its layer, to a parent that does not lie inside it.
    pub(crate) fn reparent(&mut self, id: NodeId, parent: NodeId, index: usize) {
        self.detach(id);
        self.attach(id, parent, index);
        for node in self.below(id).collect::<Vec<_>>() {
            self[node].depth = self[node].parent.map_or(1, |parent| self[parent].depth + 1);
            self.mark_unresolved(node, Unresolved::EVERYTHING);
        }
        self.update_mirroring(id);
        self.note_new_structure();
    }

    fn attach(&mut self, id: NodeId, parent: NodeId, index: usize) {
        let children = &mut self[parent].children;
        children.insert(index.min(children.len()), id);
        self[parent].has_other_children = true;
        self[id].parent = Some(parent);
        self[id].is_made = true;
        self.request_layout_with_parent(id);
    }

    fn detach(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else { return };
        let children = &mut self[parent].children;
        children.iter().rposition(|child| *child == id).map(|index| children.remove(index));
        self[parent].has_other_children = true;
        self.request_layout(parent);
    }

    fn add(&mut self, element: &Arc<Element>, parent: Option<NodeId>, layer: u8) -> NodeId {
        self.generation = self.generation.checked_add(1).unwrap_or(1);
        let node = Node::new(element.clone(), self.generation);
        let depth = parent.map_or(1, |parent| self[parent].depth + 1);
        let node = Node { parent, depth, layer, is_mirrored: self.mirrors(parent, element), ..node };
        let id = self.vacant.pop().unwrap_or(NodeId(self.nodes.len() as u32));
        match self.nodes.get_mut(id.index()) {
            Some(vacant) => *vacant = node,
            None => self.nodes.push(node),
        }
        self.list_id(id);
        self.pending.layout.push(id);
        self.mark_unresolved(id, Unresolved::EVERYTHING);
        self.request_placement(id);
        self.request_paint(id);
        self.note_new_structure();
        let children = self.allowed_children(id, element).iter();
        self[id].children = children.map(|child| self.add(child, Some(id), layer)).collect();
        id
    }

    /// The patterns of a list's rows get no nodes. A project that was put together in code has passed no check, so it is
    /// cut at the nesting limit, to bound recursion.
    fn allowed_children<'a>(&self, node: NodeId, element: &'a Element) -> &'a [Arc<Element>] {
        let children = &element.children[patterns(element).len()..];
        if usize::from(self[node].depth) < limits::NESTING { children } else { &[] }
    }

    fn discard(&mut self, id: NodeId) {
        let handle = self.handle(id);
        self.unlist_id(id);
        let vacant = Node::new(self.blank.clone(), 0);
        let node = std::mem::replace(&mut self[id], vacant);
        self.pending.removed.push((handle, node.scene_ids));
        if let Some(state) = node.state {
            let for_values = state.value_paths.into_iter().map(|path| (path, Watcher::Values(handle)));
            let for_text = state.text_paths.into_iter().map(|path| (path, Watcher::Text(handle)));
            self.pending.unwatched.extend(for_values.chain(for_text));
        }
        self.vacant.push(id);
        self.note_new_structure();
        node.children.into_iter().for_each(|child| self.discard(child));
    }

    /// Brings a node in line with its element in an edited document.
    #[inline]
    fn reconcile(&mut self, id: NodeId, element: &Arc<Element>) {
        if !Arc::ptr_eq(self[id].element.designed(), element) {
            self.follow_edit(id, element);
        }
    }

    fn follow_edit(&mut self, id: NodeId, element: &Arc<Element>) {
        let old = self[id].element.designed().clone();
        self.remove_rows(id);
        self.set_beneath(id, element);
        self.mark_unresolved(id, Unresolved::EVERYTHING);

        let wanted = self.allowed_children(id, element);
        let before = self.allowed_children(id, &old);
        let is_same_child =
            |(old, new): (&Arc<Element>, &Arc<Element>)| Arc::ptr_eq(old, new) || old.id == new.id;
        // Most edits leave the children in their order. Then the nodes of those that it shares need not be read.
        if !self[id].has_other_children
            && before.len() == wanted.len()
            && before.iter().zip(wanted).all(is_same_child)
        {
            for (index, (old, new)) in before.iter().zip(wanted).enumerate() {
                if !Arc::ptr_eq(old, new) {
                    self.follow_edit(self[id].children[index], new);
                }
            }
            return;
        }

        let mut children = std::mem::take(&mut self[id].children);
        let made: Vec<_> = children.extract_if(.., |child| self[*child].is_made).collect();
        let is_same = |(node, child): (&NodeId, &Arc<Element>)| {
            Arc::ptr_eq(self[*node].element.designed(), child) || self[*node].element.id == child.id
        };
        if children.len() != wanted.len() || !children.iter().zip(wanted).all(is_same) {
            children = self.match_children(id, children, wanted);
        }
        for (node, child) in children.iter().zip(wanted) {
            self.reconcile(*node, child);
        }
        children.extend(made);
        self[id].children = children;
    }

    /// A node for each wanted child: the old one with its id, or else a new one. The other old ones are discarded.
    fn match_children(&mut self, parent: NodeId, old: Vec<NodeId>, wanted: &[Arc<Element>]) -> Vec<NodeId> {
        let layer = self[parent].layer;
        let mut is_kept = vec![false; self.capacity()];
        let mut reuse = |child: &Arc<Element>| {
            let node = self.by_id(layer, &child.id)?;
            let is_own = self[node].parent == Some(parent) && !self[node].is_made;
            (is_own && !std::mem::replace(&mut is_kept[node.index()], true)).then_some(node)
        };
        let reused: Vec<_> = wanted.iter().map(&mut reuse).collect();
        for node in old.into_iter().filter(|node| !is_kept[node.index()]) {
            self.discard(node);
        }
        self.note_new_structure();
        self.request_layout(parent);
        let matched = reused.into_iter().zip(wanted);
        matched.map(|(node, child)| node.unwrap_or_else(|| self.add(child, Some(parent), layer))).collect()
    }
}
