//! Has an element slide to the place that layout has given it. Only its placement changes meanwhile.

use glam::Vec2;
use quoin_formats::Easing;

use crate::{
    handle::{ElementId, NodeId},
    tree::{Glide, Role, Tree},
};

/// Where the gliders were before a layout, each with its parent.
pub(crate) type Places = Vec<(ElementId, Option<NodeId>, Vec2)>;

/// Lists a node among the gliders, if it asks to be one.
pub(super) fn follow(tree: &mut Tree, node: NodeId) {
    if tree[node].element.motion.glide && !std::mem::replace(&mut tree[node].extras_mut().is_glider, true) {
        tree.listen(node, |listeners| &mut listeners.gliders);
    }
}

/// In a scroller, that is its place in the view. So a row that the view keeps still does not glide, whatever happens
/// to the rows above it.
fn place_of(tree: &Tree, node: NodeId) -> Vec2 {
    let is_frame =
        |holder: &NodeId| tree[*holder].role() == Role::Scroller || tree[*holder].element.motion.glide;
    let Some(frame) = tree.lineage(node).skip(1).find(is_frame) else {
        return tree[node].layout.local.origin.into();
    };
    let scroll = tree[frame].state.as_ref().map_or([0.0; 2], |state| state.scroll);
    Vec2::from(tree[node].layout.world.origin)
        - Vec2::from(tree[frame].layout.world.origin)
        - Vec2::from(scroll)
}

pub(crate) fn places(tree: &Tree) -> Places {
    let gliders = tree.listeners.gliders.iter().filter_map(|element| tree.resolve(*element));
    let seen = gliders.filter(|node| tree[*node].shown && tree[*node].element.motion.glide);
    seen.map(|node| (tree.handle(node), tree[node].parent, place_of(tree, node))).collect()
}

/// Starts a glide for each that has moved, from where it is seen.
pub(crate) fn start(tree: &mut Tree, before: Places) {
    for (element, parent, place) in before {
        let Some(node) = tree.resolve(element).filter(|node| tree[*node].parent == parent) else { continue };
        let way = place - place_of(tree, node);
        if way.length() < 0.5 || tree[node].layout.collapsed {
            continue;
        }
        let glide = &mut tree[node].extras_mut().glide;
        let from = (way + glide.as_ref().map_or(Vec2::ZERO, |glide| glide.offset.into())).into();
        if glide.replace(Glide { from, offset: from, elapsed: 0.0 }).is_none() {
            tree.listeners.gliding.push(element);
        }
        tree.request_placement(node);
    }
}

/// Moves every glide on by some seconds.
pub(crate) fn run(tree: &mut Tree, seconds: f32) {
    let mut gliding = std::mem::take(&mut tree.listeners.gliding);
    gliding.retain(|element| {
        let Some(node) = tree.resolve(*element) else { return false };
        tree.request_placement(node);
        let length = tree[node].element.motion.seconds();
        let own = &mut tree[node].extras_mut().glide;
        if let Some(glide) = own {
            glide.elapsed += seconds;
            let left = 1.0 - Easing::Out.at(glide.elapsed / length.max(1e-6));
            glide.offset = glide.from.map(|from| from * left);
        }
        own.take_if(|glide| glide.elapsed >= length);
        own.is_some()
    });
    tree.listeners.gliding = gliding;
}
