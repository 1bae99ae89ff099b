//! The open screen as an arena of nodes, and what about them is out of date.

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use quoin_formats::{Blend, Edge, Element, Layout, Length, Visibility, limits};
use quoin_text::Paragraph;
use rustc_hash::FxHashMap;

use crate::{Interaction, layout::Boxed, place::Records};

const FEW_LEAVES: usize = 8;

/// A handle to an element of the open screen.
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

    pub(crate) fn is_virtual(&self) -> bool {
        self.has_turned_virtual || self.element.is_virtual
    }
}

/// Work that the next update has to do.
#[derive(Default)]
pub(crate) struct Pending {
    /// Parents, anchor targets or what is collapsed have changed.
    pub graph: bool,
    /// What is drawn, or in which order, has changed.
    pub order: bool,
    pub layout: Vec<NodeId>,
    pub placement: Vec<NodeId>,
    pub paint: Vec<NodeId>,
    /// What removed nodes held.
    pub released: Vec<(NodeId, Records)>,
}

impl Pending {
    pub(crate) fn is_empty(&self) -> bool {
        !self.graph
            && !self.order
            && self.layout.is_empty()
            && self.placement.is_empty()
            && self.paint.is_empty()
    }
}

#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    vacant: Vec<NodeId>,
    generation: u32,
    by_id: FxHashMap<Box<str>, NodeId>,
    pub root: Option<NodeId>,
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

    pub(crate) fn is_live(&self, id: NodeId) -> bool {
        self[id].generation != 0
    }

    pub(crate) fn handle(&self, node: NodeId) -> ElementId {
        ElementId { node, generation: self[node].generation }
    }

    pub(crate) fn resolve(&self, id: ElementId) -> Option<NodeId> {
        (self.nodes.get(id.node.index())?.generation == id.generation).then_some(id.node)
    }

    pub(crate) fn by_id(&self, id: &str) -> Option<NodeId> {
        self.by_id.get(id).copied()
    }

    /// Every node, parents first.
    pub(crate) fn walk(&self) -> impl Iterator<Item = NodeId> {
        let mut pending = Vec::from_iter(self.root);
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

    /// Makes the tree match `root`, touching only what differs.
    pub(crate) fn show(&mut self, root: Option<&Arc<Element>>) {
        match (self.root, root) {
            (Some(node), Some(element)) if self[node].element.id == element.id => {
                self.reconcile(node, element)
            }
            (old, new) => {
                old.into_iter().for_each(|node| self.remove(node));
                let count = new.map_or(0, |root| root.descendants().count());
                self.nodes.reserve_exact((count + count / 32).saturating_sub(self.nodes.len()));
                self.by_id.reserve(count);
                self.root = new.map(|element| self.add(element, None));
            }
        }
    }

    fn add(&mut self, element: &Arc<Element>, parent: Option<NodeId>) -> NodeId {
        self.generation = self.generation.checked_add(1).unwrap_or(1);
        let depth = parent.map_or(1, |parent| self[parent].depth + 1);
        let node = Node {
            element: element.clone(),
            generation: self.generation,
            parent,
            children: Vec::new(),
            depth,
            z: 0,
            boxed: Boxed::default(),
            paragraph: None,
            records: Records::default(),
            carrier: None,
            has_turned_virtual: false,
            is_sealed: false,
            opacity: 1.0,
            blend: Blend::Normal,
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
        };
        let id = self.vacant.pop().unwrap_or(NodeId(self.nodes.len() as u32));
        match self.nodes.get_mut(id.index()) {
            Some(vacant) => *vacant = node,
            None => self.nodes.push(node),
        }
        self.by_id.insert(element.id.as_str().into(), id);
        self.pending.layout.push(id);
        self.replace(id);
        self.repaint(id);
        self.restructure();
        self[id].children =
            self.allowed_children(id, element).iter().map(|child| self.add(child, Some(id))).collect();
        id
    }

    /// Files are refused past the nesting limit. A tree made in code is cut there, to bound recursion.
    fn allowed_children<'a>(&self, node: NodeId, element: &'a Element) -> &'a [Arc<Element>] {
        if usize::from(self[node].depth) < limits::NESTING { &element.children } else { &[] }
    }

    fn remove(&mut self, id: NodeId) {
        let node = std::mem::take(&mut self[id]);
        if self.by_id(&node.element.id) == Some(id) {
            self.by_id.remove(node.element.id.as_str());
        }
        self.pending.released.push((id, node.records));
        self.vacant.push(id);
        self.restructure();
        node.children.into_iter().for_each(|child| self.remove(child));
    }

    fn reconcile(&mut self, id: NodeId, element: &Arc<Element>) {
        if Arc::ptr_eq(&self[id].element, element) {
            return;
        }
        let old = std::mem::replace(&mut self[id].element, element.clone());
        self.note_differences(id, &old, element);

        let wanted = self.allowed_children(id, element);
        let mut children = std::mem::take(&mut self[id].children);
        let is_same = |node: &NodeId, child: &Arc<Element>| {
            Arc::ptr_eq(&self[*node].element, child) || self[*node].element.id == child.id
        };
        if children.len() != wanted.len()
            || !children.iter().zip(wanted).all(|(node, child)| is_same(node, child))
        {
            let mut kept = vec![false; self.capacity()];
            let mut reuse = |child: &Arc<Element>| {
                let node = self.by_id(&child.id).filter(|node| self[*node].parent == Some(id))?;
                (!std::mem::replace(&mut kept[node.index()], true)).then_some(node)
            };
            let reused: Vec<_> = wanted.iter().map(&mut reuse).collect();
            children.into_iter().filter(|node| !kept[node.index()]).for_each(|node| self.remove(node));
            let matched = reused.into_iter().zip(wanted);
            children =
                matched.map(|(node, child)| node.unwrap_or_else(|| self.add(child, Some(id)))).collect();
            self.restructure();
            self.remeasure(id);
        }
        children.iter().zip(wanted).for_each(|(node, child)| self.reconcile(*node, child));
        self[id].children = children;
    }

    pub(crate) fn note_differences(&mut self, id: NodeId, old: &Element, new: &Element) {
        macro_rules! differ {
            ($($field:ident),+) => { $(old.$field != new.$field)||+ };
        }
        if differ!(layout) {
            self.note_layout(id, &old.layout);
        } else if differ!(kind, style, text, text_style, font, wrap, image, slice, fit, data) {
            self.remeasure(id);
        }
        if differ!(visibility) {
            self.note_visibility(id, old.visibility);
        }
        if differ!(transform, opacity, clip, radius, snap, disabled, z)
            || differ!(mask, sweep, blend, group, blur, material, is_virtual)
        {
            self.replace(id);
        }
        self.pending.order |= differ!(z);
        // An edit copies each ancestor of its target, and changes nothing in them but their children.
        macro_rules! any_but_children {
 ($($field:ident),+) => {{ let Element { children: _, $($field),+ } = new; $(old.$field != *$field)||+ }};
 }
        if any_but_children!(
            id,
            name,
            kind,
            layout,
            transform,
            z,
            clip,
            mask,
            sweep,
            opacity,
            blend,
            group,
            blur,
            material,
            is_virtual,
            visibility,
            disabled,
            click_through,
            snap,
            style,
            shadow,
            fill,
            radius,
            border,
            points,
            texture,
            image,
            slice,
            fit,
            tint,
            text,
            text_style,
            font,
            color,
            align,
            vertical_align,
            wrap,
            data,
            unknown
        ) {
            self.repaint(id);
        }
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

    fn restructure(&mut self) {
        self.pending.graph = true;
        self.pending.order = true;
    }

    /// The node's own layout has changed, which its parent may have to make room for.
    fn relayout(&mut self, id: NodeId) {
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

    pub(crate) fn repaint(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self[id].needs_painting, true) {
            self.pending.paint.push(id);
        }
    }

    /// Marks every node for painting, and for measuring too if `measure` is set.
    pub(crate) fn invalidate(&mut self, measure: bool) {
        for id in (0..self.nodes.len() as u32).map(NodeId) {
            if self.is_live(id) {
                self.repaint(id);
                if measure {
                    self[id].is_sealed = false;
                    self[id].boxed.forget_measurements();
                    self.pending.layout.push(id);
                }
            }
        }
    }
}
