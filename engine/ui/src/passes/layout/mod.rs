//! Gives every element its rectangle.
//!
//! Widths are resolved first and heights after, each in an order in which a node follows its parent
//! and its anchors' targets. Only marked nodes are visited, and a node marks those that depend on it
//! only if its own result changed.

mod flow;
mod graph;
mod measure;

use quoin_draw::Rect;
use quoin_formats::{Edge, Flow, Layout, Length, internal::edges_along};

pub(crate) use self::flow::overfull_grids;
use self::{
    graph::{Graph, Target},
    measure::Measurer,
};
use crate::{
    content::Content,
    graphics::Graphics,
    handle::NodeId,
    problem::Cause,
    tree::{LayoutState, Measured, Tree},
};

/// A width can follow from a height, through an aspect or a wrapping column. Each such link takes
/// another round, and a layout that feeds back into itself stops here.
const MAX_ROUNDS: usize = 8;

fn length(layout: &Layout, axis: usize) -> Length {
    [layout.width, layout.height][axis]
}

#[derive(Default)]
pub(crate) struct Solver {
    graph: Graph,
    /// How many times a node has been resolved along an axis.
    pub steps: u64,
}

/// Lays out the marked nodes, and those that depend on them.
pub(crate) fn run(tree: &mut Tree, solver: &mut Solver, graphics: &mut Graphics, content: &Content) {
    solver.solve(&mut measurer(tree, graphics, content));
}

/// What a width or a height would come to if a node had it now.
pub(crate) fn in_pixels(
    tree: &mut Tree,
    graphics: &mut Graphics,
    content: &Content,
    (node, axis): (NodeId, usize),
    length: Length,
) -> f32 {
    measurer(tree, graphics, content).in_pixels(node, axis, length)
}

fn measurer<'a>(tree: &'a mut Tree, graphics: &'a mut Graphics, content: &'a Content) -> Measurer<'a> {
    let Graphics { view, resources, .. } = graphics;
    Measurer { tree, view, project: &content.themed_project, painters: &content.painters, resources }
}

impl Solver {
    pub(crate) fn causes(&self) -> &[(NodeId, Cause)] {
        &self.graph.causes
    }

    pub(crate) fn anchored_to_safe_area(&self) -> impl Iterator<Item = NodeId> {
        self.graph
            .targets
            .iter()
            .filter(|(_, target)| **target == Target::SafeArea)
            .map(|((node, _), _)| *node)
    }

    fn solve(&mut self, measurer: &mut Measurer<'_>) {
        let tree = &mut *measurer.tree;
        if std::mem::take(&mut tree.pending.graph) {
            self.graph.rebuild(tree);
        }
        for _ in 0..MAX_ROUNDS {
            while let Some(node) = measurer.tree.pending.layout.pop() {
                if measurer.tree.is_live(node) {
                    self.graph.mark_both(node);
                }
            }
            for axis in 0..2 {
                while let Some(node) = self.graph.next(axis) {
                    self.step(measurer, node, axis);
                }
            }
        }
        while self.graph.next(0).is_some() {}
        measurer.tree.pending.layout.clear();
    }

    fn step(&mut self, measurer: &mut Measurer<'_>, id: NodeId, axis: usize) {
        self.steps += 1;
        let before = measurer.tree[id].layout.local;
        if !measurer.tree[id].layout.in_flow {
            self.place(measurer, id, axis);
            // A flow needs both sizes to arrange its children, so the height is estimated with the width.
            if axis == 0 && measurer.tree[id].element.layout.flow != Flow::Free {
                self.place(measurer, id, 1);
            }
            if note_move(measurer.tree, id, before) && axis == 0 {
                self.graph.mark(id, 1);
            }
        }

        let tree = &mut *measurer.tree;
        let parent_origin = tree[id].parent.map_or(0.0, |parent| tree[parent].layout.world.origin[axis]);
        let LayoutState { local, world, .. } = &mut tree[id].layout;
        let resolved = (parent_origin + local.origin[axis], local.size[axis]);
        if resolved != (world.origin[axis], world.size[axis]) {
            let resized = world.size[axis] != resolved.1;
            (world.origin[axis], world.size[axis]) = resolved;
            self.graph.mark_dependents(tree, id, axis);
            if resized && axis == 1 && tree[id].element.layout.aspect.is_some() {
                self.graph.mark(id, 0);
            }
            if resized && axis == 1 && measurer.follows_height(id) {
                measurer.tree.request_layout(id);
            }
        }
        let tree = &mut *measurer.tree;

        let node = &tree[id];
        let is_stale = node.layout.arranged.0 != node.layout.local.size;
        if is_stale && node.element.layout.flow != Flow::Free && !node.layout.collapsed {
            tree[id].layout.arranged = Measured(node.layout.local.size);
            flow::arrange(measurer, id, &mut |tree, child, rect| {
                let before = std::mem::replace(&mut tree[child].layout.local, rect);
                if note_move(tree, child, before) {
                    self.graph.mark_both(child);
                }
            });
        }
    }

    /// Positions and sizes a node that no flow places.
    fn place(&self, measurer: &mut Measurer<'_>, id: NodeId, axis: usize) {
        let (origin, size) = match measurer.tree[id].parent {
            None => (0.0, measurer.view.root[axis]),
            Some(parent) => self.span_within(measurer, id, measurer.tree[parent].layout.world, axis),
        };
        let local = &mut measurer.tree[id].layout.local;
        (local.origin[axis], local.size[axis]) = (origin, size);
    }

    fn span_within(&self, measurer: &mut Measurer<'_>, id: NodeId, parent: Rect, axis: usize) -> (f32, f32) {
        let (tree, view) = (&*measurer.tree, measurer.view);
        let (layout, state) = (&tree[id].element.layout, &tree[id].layout);
        let [start, centre, end] = edges_along(axis).map(|edge| {
            let anchor = layout.anchor(edge)?;
            let target = match self.graph.target(id, edge) {
                Target::Parent => parent,
                Target::SafeArea => view.safe_area,
                Target::Node(node) => tree[node].layout.world,
            };
            let line = target.size[axis] * anchor.fraction(edge);
            Some(target.origin[axis] - parent.origin[axis] + line + anchor.offset * view.factor(axis))
        });
        let free = start.or(centre).or(end).map_or([layout.x, layout.y][axis] * view.factor(axis), |_| 0.0);
        let [before, after] = measurer.margins(id, axis);
        let (start, end, free) =
            (start.map(|start| start + before), end.map(|end| end - after), free + before);
        let height_is_given = layout.height != Length::Hug
            || (layout.anchor(Edge::Top).is_some() && layout.anchor(Edge::Bottom).is_some());
        let (collapsed, [width, height]) = (state.collapsed, state.local.size);

        let size = match (start, end, length(layout, axis), layout.aspect) {
            _ if collapsed => 0.0,
            (Some(start), Some(end), ..) => end - start,
            (_, _, Length::Pixels(pixels), _) => pixels * view.factor(axis),
            (_, _, Length::Percent(percent), _) => parent.size[axis] * percent / 100.0,
            (_, _, Length::Fill, _) => end.unwrap_or(parent.size[axis] - after) - start.unwrap_or(free),
            (_, _, Length::Hug, Some(aspect)) if axis == 0 && height_is_given => height * aspect,
            _ if axis == 0 => measurer.natural_width(id),
            _ => measurer.content_height(id, width),
        };
        let size = if collapsed { 0.0 } else { measurer.clamp(id, axis, size) };
        let origin = centre.map(|centre| centre - size / 2.0).or(start).or(end.map(|end| end - size));
        (origin.unwrap_or(free), size)
    }
}

/// Marks the work that follows from a node's new rectangle, and returns whether it changed.
fn note_move(tree: &mut Tree, id: NodeId, before: Rect) -> bool {
    let now = tree[id].layout.local;
    if now.size != before.size {
        // Mirrored children are placed from the right edge.
        tree[id].moves_as_one &= !tree[id].is_mirrored;
        tree.request_paint(id);
    }
    if now != before {
        tree.request_placement(id);
        if tree.has_turned_nodes {
            tree.pending.joints.push(id);
        }
    }
    now != before
}
