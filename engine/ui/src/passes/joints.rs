//! Finds the sides along which boxes touch, inside elements that are scaled or turned.
//!
//! Such a side falls between pixels. Two smoothed edges there would each cover half of a pixel, and let a quarter of
//! the background through. So the shader gives it a hard edge, or tucks it under an opaque neighbour.

use quoin_draw::{Rect, internal::Scene};
use quoin_formats::{Part, Sides};
use rustc_hash::FxHashMap;

use crate::{
    handle::NodeId,
    tree::{Node, Tree},
};

/// How a side meets its neighbours. `fragment.wgsl` has the same numbers.
const HARD: u8 = 1;
const UNDER: u8 = 2;
const OVER: u8 = 3;
/// Edges are compared in steps of this many to a pixel.
const STEPS: f32 = 16.0;

struct Filled {
    node: NodeId,
    /// Left, top, right and bottom, in steps from the corner of the turned element.
    edges: [i64; 4],
    is_opaque: bool,
    z: i32,
}

/// Works out again the joints of each turned element in which something has moved, or with `is_reordered` of all.
pub(crate) fn run(tree: &mut Tree, scene: &Scene, is_reordered: bool) {
    if !tree.has_turned_nodes {
        return;
    }
    let moved = std::mem::take(&mut tree.pending.joints);
    let mut roots: Vec<_> = if is_reordered {
        tree.all().filter(|node| tree[*node].has_turned).collect()
    } else {
        let live = moved.into_iter().filter(|node| tree.is_live(*node));
        live.flat_map(|node| tree.lineage(node).filter(|holder| tree[*holder].has_turned).take(2)).collect()
    };
    roots.sort_unstable_by_key(|root| root.0);
    roots.dedup();
    let mut boxes = Vec::new();
    for root in roots {
        boxes.clear();
        gather(tree, scene, root, [0.0; 2], &mut boxes);
        for (filled, joints) in boxes.iter().zip(joints_of(&boxes)) {
            if std::mem::replace(&mut tree[filled.node].joints, joints) != joints {
                tree.request_placement(filled.node);
            }
        }
    }
}

fn has_box(node: &Node) -> bool {
    let mut parts = node.state.iter().flat_map(|state| &state.look).flat_map(|look| &look.parts);
    node.element.fill.is_some()
        || node.element.image.is_some()
        || node.element.texture.is_some()
        || parts.any(|drawn| {
            matches!(drawn.part, Part::Fill(_) | Part::Image(_))
                && drawn.area.is_none()
                && drawn.part.inset() == Sides::default()
        })
}

/// Lists the boxes below a node whose corner lies at `corner`, back to front. Those that turn by themselves meet nothing.
fn gather(tree: &Tree, scene: &Scene, parent: NodeId, corner: [f32; 2], boxes: &mut Vec<Filled>) {
    let holder = &tree[parent];
    for &id in holder.children.iter().filter(|child| tree[**child].shown) {
        let node = &tree[id];
        let transform = node.element.transform();
        let is_still = transform.rotate == 0.0
            && transform.tilt == [0.0; 2]
            && transform.scale.is_none_or(|scale| scale == [1.0; 2]);
        let Rect { mut origin, size } = node.layout.local;
        origin = [0, 1].map(|axis| origin[axis] + transform.translate[axis]);
        if holder.is_mirrored {
            origin[0] = holder.layout.local.size[0] - origin[0] - size[0];
        }
        let [left, top] = [0, 1].map(|axis| corner[axis] + origin[axis]);
        if is_still && has_box(node) {
            boxes.push(Filled {
                node: id,
                edges: [left, top, left + size[0], top + size[1]].map(|edge| (edge * STEPS).round() as i64),
                is_opaque: scene.covers(node.scene_ids.item, size)
                    && node.element.opacity().is_none_or(|own| own == 1.0),
                z: node.z,
            });
        }
        if is_still && !node.has_turned {
            gather(tree, scene, id, [left, top], boxes);
        }
    }
}

/// Two bits for each side of each box. A side counts if neighbours lie along all of it.
fn joints_of(boxes: &[Filled]) -> Vec<u8> {
    if boxes.len() < 2 {
        return vec![0; boxes.len()];
    }
    let along = |filled: &Filled, side: usize| [filled.edges[1 - side % 2], filled.edges[3 - side % 2]];
    let mut by_edge = FxHashMap::<(usize, i64), Vec<usize>>::default();
    for (index, filled) in boxes.iter().enumerate() {
        (0..4).for_each(|side| by_edge.entry((side, filled.edges[side])).or_default().push(index));
    }
    for ((side, _), indices) in &mut by_edge {
        indices.sort_by_key(|index| along(&boxes[*index], *side));
    }
    let joint = |index: usize, side: usize| {
        let own = &boxes[index];
        let [mut reached, end] = along(own, side);
        let facing = by_edge.get(&((side + 2) % 4, own.edges[side])).map_or(&[][..], Vec::as_slice);
        let first =
            facing.partition_point(|other| along(&boxes[*other], side)[0] <= reached).saturating_sub(1);
        let mut kind = None;
        for &other in facing[first..].iter().filter(|other| **other != index) {
            let [from, to] = along(&boxes[other], side);
            if from > reached || reached >= end {
                break;
            }
            let met = match (own.z, index) < (boxes[other].z, other) {
                true if boxes[other].is_opaque => UNDER,
                false if own.is_opaque => OVER,
                _ => HARD,
            };
            if to > reached {
                (kind, reached) = (Some(if kind.is_none_or(|kind| kind == met) { met } else { HARD }), to);
            }
        }
        kind.filter(|_| reached >= end).unwrap_or(0)
    };
    (0..boxes.len()).map(|index| (0..4).map(|side| joint(index, side) << (2 * side)).sum()).collect()
}
