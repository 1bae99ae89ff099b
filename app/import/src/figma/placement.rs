//! Constraints become anchors.
//!
//! Each edge of a layer moves by some share of what its frame grows by: none for Left, all for Right, half for Centre.
//! An anchor says the same with its `at`. A group's layers are constrained to the frame around the group, so their
//! shares are put in terms of the group's own.

use glam::Vec2;
use quoin_formats::{Edge, internal::edges_along};
use serde_json::{Map, Value};

use super::layer::Layer;
use crate::design::{Node, anchor, fraction, offset};

pub const POSITIONS: [&str; 2] = ["layout.x", "layout.y"];
pub const SIZES: [&str; 2] = ["layout.width", "layout.height"];

/// For a layer's start and end along one axis, the share of its frame's growth by which each moves.
type Shares = [f32; 2];

/// What layers are placed in: a frame, or a group inside one.
#[derive(Clone, Copy)]
pub struct Space {
    size: Vec2,
    /// Its corner in the frame, and the frame's size.
    origin: Vec2,
    frame: Vec2,
    shares: [Shares; 2],
    /// Whether all in it scales with it, whatever its constraints.
    scales_all: bool,
}

impl Space {
    pub fn frame(size: Vec2) -> Self {
        Self { size, origin: Vec2::ZERO, frame: size, shares: [[0.0, 1.0]; 2], scales_all: false }
    }

    /// A group that auto layout sizes. Along an axis where it does not fill, it keeps its size.
    pub fn stacked_group(size: Vec2, fills: [bool; 2]) -> Self {
        Self { shares: fills.map(|fills| [0.0, f32::from(fills)]), scales_all: true, ..Self::frame(size) }
    }

    /// That of a group or a mask, which lies in this one between two corners.
    pub fn inside(&self, layer: &Layer<'_>, [least, most]: [Vec2; 2]) -> Self {
        let shares = [0, 1].map(|axis| self.shares_of(layer, axis));
        if layer.is_group() && !is_upright(layer) {
            return Self::stacked_group(layer.size, shares.map(|[start, end]| start != end));
        }
        Self { size: most - least, origin: self.origin + least, shares, ..*self }
    }

    /// The same, for layers whose positions count from a point that lies this far before its corner.
    pub fn with_layers_at(self, corner: Vec2) -> Self {
        Self { origin: self.origin - corner, ..self }
    }

    fn shares_of(&self, layer: &Layer<'_>, axis: usize) -> Shares {
        let span = layer.bounds().map(|corner| corner[axis]);
        if layer.is_group() && !self.scales_all && !layer.children.is_empty() {
            return self.shares_of_group(layer, axis);
        }
        match layer.text(["horizontalConstraint", "verticalConstraint"][axis]) {
            constraint if self.scales_all || constraint == "SCALE" => {
                span.map(|edge| (self.origin[axis] + edge) / self.frame[axis].max(0.01))
            }
            "STRETCH" => [0.0, 1.0],
            "CENTER" => [0.5; 2],
            "MAX" | "FIXED_MAX" => [1.0; 2],
            _ => [0.0; 2],
        }
    }

    /// A group's edges are those of its outermost layers.
    fn shares_of_group(&self, group: &Layer<'_>, axis: usize) -> Shares {
        let inner = Self { origin: self.origin + group.transform.translation, ..*self };
        let children: Vec<_> =
            group.children.iter().map(|child| (child.bounds(), inner.shares_of(child, axis))).collect();
        let [start, end] = [(0, -1.0), (1, 1.0)].map(|(side, sign)| {
            let reach = |(bounds, _): &&([Vec2; 2], Shares)| sign * bounds[side][axis];
            children
                .iter()
                .max_by(|a, b| reach(a).total_cmp(&reach(b)))
                .map_or(0.0, |(_, shares)| shares[side])
        });
        if !is_upright(group) && children.iter().any(|(_, [start, end])| start != end) {
            return Self { scales_all: true, ..*self }.shares_of(group, axis);
        }
        // A group that keeps its size could not carry layers that move apart.
        let is_torn = start == end && children.iter().any(|(_, shares)| *shares != [start; 2]);
        if is_torn { [0.0, 1.0] } else { [start, end] }
    }

    /// Places a layer's node, whose box has its corners at `least` and `most` before it is turned.
    pub fn place(&self, node: &mut Node, layer: &Layer<'_>, [least, most]: [Vec2; 2], leaves_flow: bool) {
        let mut anchors = Map::new();
        for axis in 0..2 {
            let [from, to] = self.shares[axis];
            let along = self
                .shares_of(layer, axis)
                .map(|share| if from == to { 0.0 } else { (share - from) / (to - from) });
            let [start, centre, end] = edges_along(axis);
            let mut tie = |edge: Edge, at: f32, place: f32| {
                _ = anchors.insert(edge.name().into(), tied(edge, at, place, self.size[axis]))
            };
            let middle = (least[axis] + most[axis]) / 2.0;
            let keeps_size = (along[0] - along[1]).abs() < 1e-4
                || (!node.fields.contains_key(SIZES[axis]) && along != [0.0, 1.0]);
            match (along[0] + along[1]) / 2.0 {
                _ if !keeps_size => {
                    // A turned layer's box is not the one around it, so its share is taken from the middle.
                    let spread = (along[1] - along[0]) / 2.0 * (most - least)[axis]
                        / (layer.bounds()[1] - layer.bounds()[0])[axis].max(0.01);
                    let share = (along[0] + along[1]) / 2.0;
                    let [first, last] =
                        if is_upright(layer) { along } else { [share - spread, share + spread] };
                    tie(start, first, least[axis]);
                    tie(end, last, most[axis]);
                    node.fields.remove(SIZES[axis]);
                }
                0.0 if leaves_flow => tie(start, 0.0, least[axis]),
                0.0 => node.set_unless_zero(POSITIONS[axis], offset(least[axis])),
                1.0 => tie(end, 1.0, most[axis]),
                share => tie(centre, share, middle),
            }
        }
        if !anchors.is_empty() {
            node.set("layout.anchors", anchors);
        }
    }
}

/// An anchor for an edge that lies at `place`, and moves with the point that is `at` of the way along its parent.
fn tied(edge: Edge, at: f32, place: f32, parent: f32) -> Value {
    let at = fraction(at);
    let share = at.as_f64().unwrap_or_default() as f32;
    let distance = place - share * parent;
    if share == edge.fraction() {
        return anchor(distance);
    }
    // What is left over from rounding the share is not worth an offset.
    let mut tied = anchor(if distance.abs() < 0.1 { 0.0 } else { distance });
    tied["at"] = at;
    tied
}

pub fn is_upright(layer: &Layer<'_>) -> bool {
    layer.transform.matrix2.abs_diff_eq(glam::Mat2::IDENTITY, 1e-4)
}

/// The corners of a layer's box before it is turned about its centre.
pub fn unturned(layer: &Layer<'_>) -> [Vec2; 2] {
    let centre = layer.transform.transform_point2(layer.size / 2.0);
    [centre - layer.size / 2.0, centre + layer.size / 2.0]
}

/// Gives a node its layer's rotation and flip. Returns false if the layer is skewed too, which a node cannot be.
pub fn turn(node: &mut Node, layer: &Layer<'_>) -> bool {
    let matrix = layer.transform.matrix2;
    let mut scale =
        Vec2::new(matrix.x_axis.length(), matrix.determinant() / matrix.x_axis.length().max(1e-6));
    let mut degrees = matrix.x_axis.to_angle().to_degrees();
    if scale.y < 0.0 && degrees.abs() > 90.0 {
        scale = -scale;
        degrees -= 180.0_f32.copysign(degrees);
    }
    node.set_unless_zero("transform.rotate", offset(degrees));
    if !scale.abs_diff_eq(Vec2::ONE, 1e-3) {
        node.set("transform.scale", scale.to_array().map(fraction).to_vec());
    }
    matrix.x_axis.dot(matrix.y_axis).abs() < 0.01
}

/// Moves and sizes a layer as Figma would, for a parent that was designed at another size.
pub fn follow_constraints(layer: &mut Layer<'_>, designed: Vec2, parent: &Layer<'_>) {
    if designed == parent.size || parent.stack_mode().is_some() {
        return;
    }
    let space = Space { scales_all: parent.is_group(), ..Space::frame(designed) };
    for axis in 0..2 {
        let [start, end] = space.shares_of(layer, axis).map(|share| share * (parent.size - designed)[axis]);
        layer.transform.translation[axis] += start;
        layer.size[axis] = (layer.size[axis] + end - start).max(0.0);
    }
}
