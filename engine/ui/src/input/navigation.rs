//! Where the focus goes next: by direction, or in the order of the tree.

use quoin_draw::Rect;

use crate::{
    event::{Direction, Event},
    handle::{ElementId, NodeId},
    tree::Role,
    ui::Ui,
};

/// What straying to the side costs beside distance, on the way across and on the way down. The rows of a form
/// hold controls at either side, and Down should visit each.
const STRAYING: [f32; 2] = [4.0, 0.5];

/// The controls that can take the focus, and where each direction leads from them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FocusGraph {
    /// The one that has it at first.
    pub entry: Option<ElementId>,
    /// In the order of the tree.
    pub controls: Vec<ElementId>,
    /// Every step that leads somewhere.
    pub links: Vec<FocusLink>,
}

/// One step of the focus.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FocusLink {
    /// Where it starts.
    pub from: ElementId,
    /// What is pressed.
    pub direction: Direction,
    /// Where it ends.
    pub to: ElementId,
    /// Whether the designer named that, as opposed to its being the nearest.
    pub is_named: bool,
}

/// How far `to` lies from `from` in a direction, unless it does not lie that way.
fn cost(from: Rect, to: Rect, direction: Direction) -> Option<f32> {
    let (axis, sign) = (direction.axis(), direction.sign());
    let gap = |axis: usize| (to.origin[axis] - from.end(axis)).max(from.origin[axis] - to.end(axis));
    let shift = |axis: usize| to.center()[axis] - from.center()[axis];
    let (ahead, aside) = (gap(axis), gap(1 - axis));
    let is_beyond = shift(axis) * sign > 0.0 && ahead > -from.size[axis].min(to.size[axis]) / 2.0;
    // Left and Right leave their row only for something that lies further along than aside.
    let is_in_reach = axis == 1 || aside < 0.0 || aside < ahead / 2.0;
    let off_line = if aside >= 0.0 { aside + 1.0 } else { 0.0 };
    (is_beyond && is_in_reach)
        .then(|| ahead.max(0.0) + STRAYING[axis] * off_line + shift(1 - axis).abs() / 1024.0)
}

impl Ui {
    pub(super) fn bounds(&self, node: NodeId) -> Rect {
        self.describe(node).bounds()
    }

    pub(super) fn navigate(&mut self, from: NodeId, direction: Direction) {
        self.go(self.named_neighbour(from, direction).or_else(|| self.neighbour(from, direction)));
    }

    pub(crate) fn find_focus_graph(&mut self) -> FocusGraph {
        let scope = self.top_scope().map(|node| self.tree.handle(node));
        let before = std::mem::replace(&mut self.input.focus.scope, scope);
        let controls: Vec<_> = self.scope().into_iter().flat_map(|scope| self.candidates(scope)).collect();
        let link = |from: NodeId, direction: Direction| {
            let (element, named) = (&self.tree[from].element, self.named_neighbour(from, direction));
            if (self.content.painters.info(element.kind()).steps_along)(element) == Some(direction.axis()) {
                return None;
            }
            let to = self.tree.handle(named.or_else(|| self.neighbour(from, direction))?);
            Some(FocusLink { from: self.tree.handle(from), direction, to, is_named: named.is_some() })
        };
        let directions = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        let graph = FocusGraph {
            entry: self.scope().and_then(|scope| self.entry(scope)).map(|node| self.tree.handle(node)),
            controls: controls.iter().map(|node| self.tree.handle(*node)).collect(),
            links: controls
                .iter()
                .flat_map(|from| directions.map(|direction| link(*from, direction)))
                .flatten()
                .collect(),
        };
        self.input.focus.scope = before;
        graph
    }

    fn named_neighbour(&self, from: NodeId, direction: Direction) -> Option<NodeId> {
        let focus = &self.tree[from].element.focus;
        let is_mirrored = self.tree[from].parent.is_some_and(|parent| self.tree[parent].is_mirrored);
        let named = match direction {
            Direction::Up => &focus.up,
            Direction::Down => &focus.down,
            _ if (direction == Direction::Left) != is_mirrored => &focus.left,
            _ => &focus.right,
        };
        let named = named.as_ref().and_then(|id| self.tree.referred(from, id));
        named.and_then(|node| if self.can_focus(node) { Some(node) } else { self.entry(node) })
    }

    /// All inside the nearest scroller comes first, seen or not. In other scrollers only what is seen counts.
    fn neighbour(&self, from: NodeId, direction: Direction) -> Option<NodeId> {
        let is_scroller = |node: &NodeId| self.tree[*node].role() == Role::Scroller;
        let mut start = self.bounds(from);
        for area in self.tree.lineage(from).filter(is_scroller).chain(self.scope()) {
            let seen = |node: NodeId| {
                let mut between =
                    self.tree.lineage(node).take_while(|other| *other != area).filter(is_scroller);
                between.try_fold(self.bounds(node), |rect, scroller| {
                    rect.within(self.bounds(scroller)).filter(|part| part.size[0].min(part.size[1]) > 1.0)
                })
            };
            let left = self
                .tree
                .lineage(from)
                .take_while(|node| *node != area)
                .filter(is_scroller)
                .last()
                .unwrap_or(from);
            let others = self
                .candidates(area)
                .filter(|node| *node != from && (left == from || !self.tree.is_within(*node, left)));
            let best = others
                .filter_map(|node| Some((cost(start, seen(node)?, direction)?, node)))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, node)) = best {
                return Some(node);
            }
            // A control that has not scrolled in yet leaves from the edge of its scroller.
            let frame = self.bounds(area);
            start.origin = [0, 1].map(|axis| {
                start.origin[axis].min(frame.end(axis) - start.size[axis]).max(frame.origin[axis])
            });
        }
        None
    }

    /// Tab and Shift+Tab. They wrap around.
    pub(super) fn cycle(&mut self, from: NodeId, is_backward: bool) {
        let mut all: Vec<_> = self.scope().into_iter().flat_map(|scope| self.candidates(scope)).collect();
        if is_backward {
            all.reverse();
        }
        self.go(all.iter().skip_while(|node| **node != from).nth(1).or(all.first()).copied());
    }

    fn go(&mut self, to: Option<NodeId>) {
        let Some((node, element)) = to
            .map(|node| (node, self.tree.handle(node)))
            .filter(|(_, id)| self.input.focus.current != Some(*id))
        else {
            return;
        };
        self.events.push(Event::Focused {
            element,
            name: self.tree[node].element.name().to_owned(),
            item: self.item(element),
        });
        self.move_focus(to, true);
    }
}
