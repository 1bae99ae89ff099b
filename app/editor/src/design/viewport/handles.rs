//! What can be grabbed around the selection: edges, corners, anchors, gaps and padding.

use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Shape, StrokeKind, Vec2, vec2};
use quoin_edit::Document;
use quoin_formats::{Edge, Flow, SAFE_AREA};

use super::{
    overlay::badge,
    snap::along,
    space::{Space, lies_mirrored, rect_of},
};
use crate::{theme::Palette, widgets::number_text};

/// In points: how near the pointer has to be to an edge, and to a corner for turning.
const REACH: f32 = 5.0;
const TURNING_REACH: f32 = 20.0;
/// How far an anchor's pin lies outside its edge.
const PIN: f32 = 15.0;
/// A longer flow has handles in its first gaps only.
const MOST_GAPS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// On each axis, -1 for the start, 1 for the end, or 0 if it leaves that axis alone.
    Resize(Vec2),
    Rotate,
    Anchor(Edge),
    /// In the order of files: top, right, bottom, left.
    Padding(usize),
    /// Along an axis.
    Gap(usize),
}

/// The selected elements that can be shaped, and the corners around them in the window.
pub struct Frame {
    pub ids: Vec<String>,
    pub corners: [Pos2; 4],
    size: Vec2,
    /// Each with its place, and the way in which dragging makes it more.
    small: Vec<(Handle, Pos2, Vec2)>,
}

impl Frame {
    pub fn of(document: &Document, space: Space) -> Option<Self> {
        let mut ids = document.outline().outermost(document.selection());
        let root =
            document.outline().root().filter(|root| document.selection() == std::slice::from_ref(&root.id));
        ids.extend(root.filter(|_| document.is_component()).map(|root| root.id.clone()));
        ids.retain(|id| !document.is_locked(id));
        let mut small = Vec::new();
        let (corners, size) = if let [only] = &ids[..] {
            let placed = document.placed(only)?;
            small.extend(pins(document, only, space.corners(&placed)).into_iter().flatten());
            small.extend(spacings(document, only, space).into_iter().flatten());
            (space.corners(&placed), placed.rect.size.into())
        } else {
            let bounds = space.around(document, &ids)?;
            (
                [bounds.left_top(), bounds.right_top(), bounds.right_bottom(), bounds.left_bottom()]
                    .map(|corner| space.to_window(corner)),
                bounds.size(),
            )
        };
        Some(Self { ids, corners, size, small })
    }

    pub fn direction(&self, handle: Handle) -> Vec2 {
        self.small.iter().find(|(own, ..)| *own == handle).map_or(Vec2::ZERO, |(.., direction)| *direction)
    }

    pub fn handle_at(&self, pointer: Pos2) -> Option<(Handle, CursorIcon)> {
        let cursor = |direction: Vec2| {
            let cursors = [
                CursorIcon::ResizeHorizontal,
                CursorIcon::ResizeNwSe,
                CursorIcon::ResizeVertical,
                CursorIcon::ResizeNeSw,
            ];
            cursors[((direction.angle() / std::f32::consts::FRAC_PI_4).round() as i32).rem_euclid(4) as usize]
        };
        if let Some((handle, _, direction)) =
            self.small.iter().find(|(_, place, _)| place.distance(pointer) <= REACH + 1.5)
        {
            return Some((
                *handle,
                if matches!(handle, Handle::Anchor(_)) {
                    CursorIcon::PointingHand
                } else {
                    cursor(*direction)
                },
            ));
        }
        let [corner, right, _, below] = self.corners;
        let (sides, mut side) = ([right - corner, below - corner], Vec2::ZERO);
        let axes = [0, 1].map(|axis| {
            if sides[axis] == Vec2::ZERO { [Vec2::X, Vec2::Y][axis] } else { sides[axis].normalized() }
        });
        let [places, lengths] = [axes.map(|axis| axis.dot(pointer - corner)), sides.map(Vec2::length)];
        if (0..2).any(|axis| !(-REACH..=lengths[axis] + REACH).contains(&places[axis])) {
            let is_beyond = (0..2).all(|axis| !(0.0..=lengths[axis]).contains(&places[axis]));
            let turns = is_beyond
                && self.ids.len() == 1
                && self.corners.iter().any(|corner| corner.distance(pointer) < TURNING_REACH);
            return turns.then_some((Handle::Rotate, CursorIcon::Alias));
        }
        for axis in 0..2 {
            // A small element keeps its middle for moving.
            let inward = REACH.min(lengths[axis] / 4.0);
            side[axis] =
                if places[axis] >= lengths[axis] - inward { 1.0 } else { -f32::from(places[axis] <= inward) };
        }
        (side != Vec2::ZERO).then(|| (Handle::Resize(side), cursor(axes[0] * side.x + axes[1] * side.y)))
    }

    /// `active` is under the pointer or being dragged.
    pub fn paint(
        &self,
        painter: &Painter,
        document: &Document,
        space: Space,
        pointer: Option<Pos2>,
        active: Option<Handle>,
    ) {
        let (palette, bounds) = (Palette::of(painter.ctx()), Rect::from_points(&self.corners));
        let Some(first) = document.resolved(&self.ids[0]) else { return };
        let color = super::overlay::color_of(painter, document, &self.ids[0]);
        if self.ids.len() > 1 {
            painter.add(Shape::closed_line(self.corners.into(), (1.0, color)));
        } else {
            anchor_lines(painter, document, &self.ids[0], space);
        }
        for (handle, place, direction) in &self.small {
            let is_active = active == Some(*handle);
            let value = match *handle {
                Handle::Anchor(edge) => {
                    let fill = if first.layout.anchor(edge).is_some() { color } else { palette.panel };
                    painter.circle(*place, if is_active { 5.0 } else { 3.5 }, fill, (1.0, color));
                    continue;
                }
                Handle::Padding(side) => first.layout.padding.0[side],
                _ => first.layout.gap,
            };
            if is_active || pointer.is_some_and(|pointer| bounds.contains(pointer)) {
                let (line, ink) = (
                    [-6.0, 6.0].map(|reach| *place + direction.rot90() * reach),
                    if matches!(handle, Handle::Gap(_)) { palette.guide } else { color },
                );
                painter.line_segment(line, (4.0, Color32::WHITE));
                painter.line_segment(line, (2.0, ink));
                is_active.then(|| {
                    pointer
                        .map(|pointer| badge(painter, pointer + vec2(26.0, -16.0), number_text(value), ink))
                });
            }
        }
        for corner in self.corners {
            painter.rect(
                Rect::from_center_size(corner, vec2(7.0, 7.0)),
                1,
                Color32::WHITE,
                (1.0, color),
                StrokeKind::Inside,
            );
        }
        let label = match active {
            Some(Handle::Rotate) => format!("{}°", number_text(first.transform.rotate)),
            _ => {
                <[f32; 2]>::from(self.size).map(|side| number_text((side * 10.0).round() / 10.0)).join(" × ")
            }
        };
        let has_pins = self.small.iter().any(|(handle, ..)| matches!(handle, Handle::Anchor(_)));
        badge(painter, bounds.center_bottom() + vec2(0.0, if has_pins { 32.0 } else { 16.0 }), label, color);
    }
}

/// Edges of files as they are seen, clockwise from the top.
fn seen_edges(is_mirrored: bool) -> [Edge; 4] {
    if is_mirrored {
        [Edge::Top, Edge::Left, Edge::Bottom, Edge::Right]
    } else {
        [Edge::Top, Edge::Right, Edge::Bottom, Edge::Left]
    }
}

/// The middle of each side, and the way out through it.
fn sides(corners: [Pos2; 4]) -> [(Pos2, Vec2); 4] {
    [0, 1, 2, 3].map(|side| {
        (
            corners[side].lerp(corners[(side + 1) % 4], 0.5),
            (corners[side] - corners[(side + 3) % 4]).normalized(),
        )
    })
}

fn pins(document: &Document, id: &str, corners: [Pos2; 4]) -> Option<[(Handle, Pos2, Vec2); 4]> {
    document.outline().parent(id).filter(|_| !document.flows(id))?;
    let (edges, sides) = (seen_edges(lies_mirrored(document, id)), sides(corners));
    Some(
        [0, 1, 2, 3]
            .map(|side| (Handle::Anchor(edges[side]), sides[side].0 + sides[side].1 * PIN, sides[side].1)),
    )
}

fn spacings(document: &Document, id: &str, space: Space) -> Option<Vec<(Handle, Pos2, Vec2)>> {
    let placed = document.placed(id).filter(|placed| placed.element.layout.flow != Flow::Free)?;
    let (layout, corners) = (&placed.element.layout, space.corners(&placed));
    // They would cover a small one.
    (Rect::from_points(&corners).size().min_elem() > 44.0).then_some(())?;
    let sides = sides(corners);
    let padding = [0, 1, 2, 3].map(|seen| {
        let (side, (middle, outward)) = (if placed.is_mirrored { (4 - seen) % 4 } else { seen }, sides[seen]);
        (
            Handle::Padding(side),
            middle - outward * (layout.padding.0[side] * space.zoom / 2.0).max(12.0),
            -outward,
        )
    });
    let children = document.engine.children(placed.id).filter_map(|child| document.engine.placed(child));
    let children: Vec<_> = children
        .filter(|child| child.shown && !child.element.layout.is_anchored())
        .take(MOST_GAPS)
        .map(|child| space.corners(&child))
        .collect();
    let axis = usize::from(layout.flow == Flow::Column);
    let end = if axis == 1 {
        2
    } else if placed.is_mirrored {
        3
    } else {
        1
    };
    let gaps = children.windows(2).filter_map(|pair| {
        let ((from, outward), (to, _)) = (self::sides(pair[0])[end], self::sides(pair[1])[(end + 2) % 4]);
        ((to - from).dot(outward) > -1.0)
            .then(|| (Handle::Gap(axis), from + outward * (to - from).dot(outward) / 2.0, outward))
    });
    Some(gaps.chain(padding).collect())
}

/// What an anchor is tied to, as it is seen.
pub fn target_rect(document: &Document, id: &str, to: Option<&str>, space: Space) -> Option<Rect> {
    match to {
        Some(SAFE_AREA) => Some(rect_of(document.safe_area())),
        other => {
            Some(space.bounds(
                &document.placed(other.or(document.outline().parent(id).map(|parent| &*parent.id))?)?,
            ))
        }
    }
}

/// Where an edge of a rectangle is seen.
pub fn place_of(rect: Rect, edge: Edge, is_mirrored: bool) -> f32 {
    place_along(rect, edge.axis(), edge.fraction(), is_mirrored)
}

fn place_along(rect: Rect, axis: usize, fraction: f32, is_mirrored: bool) -> f32 {
    let share = if is_mirrored && axis == 0 { 1.0 - fraction } else { fraction };
    egui::lerp(rect.min[axis]..=rect.max[axis], share)
}

fn anchor_lines(painter: &Painter, document: &Document, id: &str, space: Space) {
    let Some(placed) = document.placed(id) else { return };
    let (own, is_mirrored, color) =
        (space.bounds(&placed), lies_mirrored(document, id), Palette::of(painter.ctx()).accent);
    for (edge, anchor) in
        Edge::ALL.into_iter().filter_map(|edge| Some((edge, placed.element.layout.anchor(edge)?)))
    {
        let Some(target) = target_rect(document, id, anchor.to.as_deref(), space) else { continue };
        let axis = edge.axis();
        let end = place_along(target, axis, anchor.fraction(edge), is_mirrored);
        let line = along(axis, [place_of(own, edge, is_mirrored), end], own.center()[1 - axis])
            .map(|place| space.stage.expand(8.0).clamp(space.to_window(place)));
        let across = [Vec2::Y, Vec2::X][axis] * 5.0;
        painter.extend(Shape::dashed_line(&line, (1.0, color), 3.0, 3.0));
        painter.line_segment([line[1] - across, line[1] + across], (1.5, color));
    }
}
