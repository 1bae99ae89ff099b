//! Adds, removes and moves nodes, and brings them in line with an edited document.

use std::sync::Arc;

use quoin_formats::{Element, limits};

use super::{Layer, Node, NodeId, Stale, Tree};

impl Tree {
    pub(crate) fn push_layer(&mut self, name: Option<String>, root: &Arc<Element>) -> NodeId {
        let count = root.descendants().count();
        self.nodes.reserve_exact((count + count / 128).saturating_sub(self.vacant.len()));
        let mut layer = Layer { name, ..Layer::default() };
        layer.by_id.reserve(count);
        self.layers.push(layer);
        let index = self.layers.len() - 1;
        self.layers[index].root = self.add(root, None, index as u8);
        self.layers[index].root
    }

    /// Closes every layer from this one up.
    pub(crate) fn truncate(&mut self, count: usize) {
        while let Some(root) = self.layers.get(count..).and_then(<[_]>::last).map(|layer| layer.root) {
            self.discard(root);
            self.layers.pop();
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
        let is_row = |child: &NodeId| self[*child].live.as_ref().is_some_and(|live| live.item.is_some());
        let rows: Vec<_> = self[list].children.iter().copied().filter(is_row).collect();
        rows.into_iter().rev().for_each(|row| self.remove(row));
    }

    /// Moves a node within its layer, to a parent that does not lie inside it.
    pub(crate) fn reparent(&mut self, id: NodeId, parent: NodeId, index: usize) {
        self.detach(id);
        self.attach(id, parent, index);
        for node in self.below(id).collect::<Vec<_>>() {
            self[node].depth = self[node].parent.map_or(1, |parent| self[parent].depth + 1);
            self.unsettle(node, Stale::Bindings);
        }
        self.mirror(id);
        self.restructure();
    }

    fn attach(&mut self, id: NodeId, parent: NodeId, index: usize) {
        let children = &mut self[parent].children;
        children.insert(index.min(children.len()), id);
        (self[id].parent, self[id].is_made) = (Some(parent), true);
        self.relayout(id);
    }

    fn detach(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else { return };
        let children = &mut self[parent].children;
        children.iter().rposition(|child| *child == id).map(|index| children.remove(index));
        self.remeasure(parent);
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
        self.layers[usize::from(layer)].by_id.insert(element.id.as_str().into(), id);
        self.pending.layout.push(id);
        self.note_source(id, element);
        self.replace(id);
        self.repaint(id);
        self.restructure();
        let children = self.allowed_children(id, element).iter();
        self[id].children = children.map(|child| self.add(child, Some(id), layer)).collect();
        id
    }

    fn note_source(&mut self, id: NodeId, element: &Arc<Element>) {
        self.unsettle(id, Stale::Bindings);
        if self[id].stale != Stale::Nothing {
            let live = self[id].live();
            live.source = Some(element.clone());
            live.unbound.clear();
            live.unstyled.clear();
        }
    }

    /// The first child of a list is only the pattern of its rows. A project that was put together in code has
    /// passed no check, so it is cut at the nesting limit, to bound recursion.
    fn allowed_children<'a>(&self, node: NodeId, element: &'a Element) -> &'a [Arc<Element>] {
        let skipped = usize::from(!element.bind.is_unset() && element.bind.contains_key("items"));
        let children = element.children.get(skipped..).unwrap_or_default();
        if usize::from(self[node].depth) < limits::NESTING { children } else { &[] }
    }

    fn discard(&mut self, id: NodeId) {
        let node = std::mem::take(&mut self[id]);
        if self.by_id(node.layer, &node.element.id) == Some(id) {
            self.layers[usize::from(node.layer)].by_id.remove(node.element.id.as_str());
        }
        self.pending.released.push((id, node.records));
        self.pending
            .unwatched
            .extend(node.live.into_iter().flat_map(|live| live.watched).map(|path| (path, id)));
        self.vacant.push(id);
        self.restructure();
        node.children.into_iter().for_each(|child| self.discard(child));
    }

    fn reconcile(&mut self, id: NodeId, element: &Arc<Element>) {
        let node = &self[id];
        let source = node.live.as_ref().and_then(|live| live.source.as_ref()).unwrap_or(&node.element);
        if Arc::ptr_eq(source, element) {
            return;
        }
        let old = std::mem::replace(&mut self[id].element, element.clone());
        self.remove_rows(id);
        self.note_differences(id, &old);
        self.note_source(id, element);

        let (wanted, layer) = (self.allowed_children(id, element), self[id].layer);
        let all = std::mem::take(&mut self[id].children);
        let (made, mut children): (Vec<_>, Vec<_>) = all.into_iter().partition(|child| self[*child].is_made);
        let is_same = |node: &NodeId, child: &Arc<Element>| {
            Arc::ptr_eq(&self[*node].element, child) || self[*node].element.id == child.id
        };
        if children.len() != wanted.len()
            || !children.iter().zip(wanted).all(|(node, child)| is_same(node, child))
        {
            let mut kept = vec![false; self.capacity()];
            let mut reuse = |child: &Arc<Element>| {
                let node = self
                    .by_id(layer, &child.id)
                    .filter(|node| self[*node].parent == Some(id) && !self[*node].is_made)?;
                (!std::mem::replace(&mut kept[node.index()], true)).then_some(node)
            };
            let reused: Vec<_> = wanted.iter().map(&mut reuse).collect();
            children.into_iter().filter(|node| !kept[node.index()]).for_each(|node| self.discard(node));
            let matched = reused.into_iter().zip(wanted);
            children = matched
                .map(|(node, child)| node.unwrap_or_else(|| self.add(child, Some(id), layer)))
                .collect();
            self.restructure();
            self.remeasure(id);
        }
        children.iter().zip(wanted).for_each(|(node, child)| self.reconcile(*node, child));
        children.extend(made);
        self[id].children = children;
    }
}

impl Node {
    /// `Default` would allocate an element.
    fn new(element: Arc<Element>, generation: u32) -> Self {
        Self {
            element,
            generation,
            parent: None,
            children: Vec::new(),
            depth: 1,
            layer: 0,
            live: None,
            stale: Stale::Nothing,
            is_mirrored: false,
            is_made: false,
            z: 0,
            boxed: Default::default(),
            paragraph: None,
            records: Default::default(),
            carrier: None,
            has_turned_virtual: false,
            is_sealed: false,
            opacity: 1.0,
            blend: Default::default(),
            disabled: false,
            shown: false,
            forced: None,
            needs_placing: false,
            needs_painting: false,
            reads_place: false,
            reads_time: false,
            reads_scale: false,
            scale: 1.0,
            placed_at: 0,
            painted_at: 0,
        }
    }
}
