//! Where the focus goes next: by direction, or in the order of the tree.

use quoin_draw::Rect;

use super::pointer::WHEEL_SECONDS;
use crate::{
    event::{Direction, Event, Key, Modifiers, Signal},
    handle::{ElementId, NodeId},
    tree::Role,
    ui::Ui,
};

/// What straying to the side costs beside distance, on the way across and on the way down. The rows of a form
/// hold controls at either side, and Down should visit each.
const STRAYING: [f32; 2] = [4.0, 0.5];

/// The share of its view that a scroller moves by, where a direction leads to no control in it.
const STRIDE: f32 = 0.6;

/// Where a direction leads.
#[derive(Clone, Copy)]
struct Neighbour {
    node: NodeId,
    /// The element that the focus goes round in on its way there, if it does.
    wraps_in: Option<NodeId>,
}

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

/// How far `to` lies behind `from`, in the same line. Up and Down also go round to a control at the side.
fn way_back(from: Rect, to: Rect, direction: Direction) -> Option<f32> {
    let (axis, across) = (direction.axis(), 1 - direction.axis());
    let behind = (from.center()[axis] - to.center()[axis]) * direction.sign();
    let aside = (from.center()[across] - to.center()[across]).abs();
    let is_in_line = aside < (from.size[across] + to.size[across]) / 2.0;
    (behind > from.size[axis].min(to.size[axis]) / 2.0 && (is_in_line || axis == 1))
        .then_some(behind - aside / 1024.0)
}

impl Ui {
    pub(super) fn bounds(&self, node: NodeId) -> Rect {
        self.describe(node).bounds()
    }

    pub(super) fn navigate(&mut self, from: NodeId, direction: Direction) {
        if let Some(named) = self.named_neighbour(from, direction) {
            return self.go(Some(named));
        }
        let next = self.neighbour(from, direction);
        if !self.scroll_toward(from, next, direction) && !self.wrap_in_list(from, next, direction) {
            self.go(next.map(|next| next.node));
        }
    }

    /// Before the focus leaves a scroller, or passes over more than it shows at once, the scroller shows what lies that
    /// way, such as a heading or a long text. Returns whether one moved.
    fn scroll_toward(&mut self, from: NodeId, next: Option<Neighbour>, direction: Direction) -> bool {
        let axis = direction.axis();
        for scroller in self.scrollers_around(Some(self.tree.handle(from))) {
            let Some(position) = self.scroll_position(scroller).filter(|position| position.range[axis] > 0.0)
            else {
                continue;
            };
            let (view, own) = (self.bounds(scroller.node), self.bounds(from));
            if let Some(next) =
                next.filter(|next| next.wraps_in.is_none() && self.tree.is_within(next.node, scroller.node))
            {
                let next = self.bounds(next.node);
                let beyond = |near: Rect| {
                    if direction.sign() > 0.0 {
                        next.origin[axis] - near.end(axis)
                    } else {
                        near.origin[axis] - next.end(axis)
                    }
                };
                let under_way = position.remaining[axis].abs() * self.graphics.view.pixel_ratio;
                if beyond(own) < view.size[axis] || beyond(view) - under_way < view.size[axis] * STRIDE {
                    return false;
                }
            }
            let mut by = [0.0; 2];
            by[axis] = direction.sign() * STRIDE * self.tree[scroller.node].layout.local.size[axis];
            // Less than a pixel would be a press that seems to do nothing.
            let target = position.offset[axis] + f64::from(position.remaining[axis]);
            let is_forward = (direction.sign() > 0.0) != (axis == 0 && self.tree[scroller.node].is_mirrored);
            let left = if is_forward { position.range[axis] - target } else { target };
            if left >= 1.0 && self.signal(scroller, Signal::Scroll { by, seconds: WHEEL_SECONDS }) {
                return true;
            }
        }
        false
    }

    /// The other end of a long list has no rows yet, so the list is asked to go there. Returns whether it was.
    fn wrap_in_list(&mut self, from: NodeId, next: Option<Neighbour>, direction: Direction) -> bool {
        let Some(area) =
            next.and_then(|next| next.wraps_in).filter(|area| self.tree[*area].role() == Role::Scroller)
        else {
            return false;
        };
        let (list, axis) = (self.tree.handle(area), direction.axis());
        let is_long = self.content.painters.info(self.tree[area].element.kind()).makes_rows_in_view
            && self.scroll_position(list).is_some_and(|position| position.range[axis] > 0.0);
        let is_forward = (direction.sign() > 0.0) != (axis == 0 && self.tree[from].is_mirrored);
        is_long
            && self.signal(list, Signal::Key(if is_forward { Key::Home } else { Key::End }, Modifiers::NONE))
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
            let to = self.tree.handle(named.or_else(|| Some(self.neighbour(from, direction)?.node))?);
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
    fn neighbour(&self, from: NodeId, direction: Direction) -> Option<Neighbour> {
        let is_scroller = |node: &NodeId| self.tree[*node].role() == Role::Scroller;
        let mut start = self.bounds(from);
        let wraps = |node: NodeId| self.tree[node].element.focus.wrap;
        let areas = self.tree.lineage(from).filter(|node| is_scroller(node) || wraps(*node));
        for area in areas.chain(self.scope()) {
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
            let others: Vec<_> = others.filter_map(|node| Some((node, seen(node)?))).collect();
            let ahead =
                others.iter().filter_map(|(node, rect)| Some((cost(start, *rect, direction)?, *node)));
            if let Some((_, node)) = ahead.min_by(|a, b| a.0.total_cmp(&b.0)) {
                return Some(Neighbour { node, wraps_in: None });
            }
            let behind =
                others.iter().filter_map(|(node, rect)| Some((way_back(start, *rect, direction)?, *node)));
            if let Some((_, node)) = behind.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| wraps(area)) {
                return Some(Neighbour { node, wraps_in: Some(area) });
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
            source: self.tree.source(node),
        });
        self.move_focus(to, true);
    }
}
