//! Works out each element's placement and clip from its rectangle, its transform and its ancestors'.

use glam::{Mat3, Vec2, Vec3};
use quoin_formats::Transform;

use crate::{
    Rect,
    draw::{
        Scene,
        gpu::{Clip, Placement},
    },
    tree::{NodeId, Tree},
    view::View,
};

/// What a node takes over from its parent.
#[derive(Clone, Copy)]
struct Inherited {
    target_from_local: Mat3,
    clip: u32,
    opacity: f32,
    disabled: bool,
}

/// Places every marked node and all below it. Returns how many that was.
pub(crate) fn place_pending(tree: &mut Tree, scene: &mut Scene, view: &View) -> u64 {
    let mut pending = std::mem::take(&mut tree.pending.placement);
    // Ancestors go first, and take their descendants along.
    pending.sort_unstable_by_key(|node| (tree[*node].depth, *node));
    let mut placer = Placer { tree, scene, view, count: 0 };
    for node in pending.drain(..) {
        if placer.tree[node].needs_placing {
            placer.place(node, placer.inherited(node));
        }
    }
    placer.tree.pending.placement = pending;
    placer.count
}

struct Placer<'a> {
    tree: &'a mut Tree,
    scene: &'a mut Scene,
    view: &'a View,
    count: u64,
}

impl Placer<'_> {
    fn inherited(&self, id: NodeId) -> Inherited {
        let Some(parent) = self.tree[id].parent else {
            return Inherited {
                target_from_local: self.view.target_from_layout(),
                clip: 0,
                opacity: 1.0,
                disabled: false,
            };
        };
        let (placement, node) = (self.scene.placement(parent), &self.tree[parent]);
        Inherited {
            target_from_local: Mat3::from_cols_array(&placement.target_from_local),
            clip: placement.clip,
            opacity: node.opacity,
            disabled: node.disabled,
        }
    }

    fn place(&mut self, id: NodeId, parent: Inherited) {
        self.count += 1;
        let node = &mut self.tree[id];
        let (element, local) = (&*node.element, node.boxed.local);
        let matrix =
            parent.target_from_local * parent_from_local(&element.transform, local, self.view.stretch);
        let ratio = self.view.pixel_ratio;
        let is_upright =
            matrix.x_axis == Vec3::X * ratio && matrix.y_axis == Vec3::Y * ratio && matrix.z_axis.z == 1.0;
        let snaps = is_upright && element.snap != Some(false);

        let clips = element.clip || (node.parent.is_none() && self.view.framed);
        let clip =
            clips.then(|| clip(matrix, local.size, element.radius.0, snaps.then_some(ratio), parent.clip));
        self.scene.set_clip(&mut node.clip, clip);
        let own = Inherited {
            target_from_local: matrix,
            clip: if clips { node.clip } else { parent.clip },
            opacity: parent.opacity * element.opacity.unwrap_or(1.0),
            disabled: parent.disabled || element.disabled,
        };
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        self.scene.set_placement(
            id,
            Placement {
                target_from_local: matrix.to_cols_array(),
                clip: own.clip,
                tint: [(own.opacity * 255.0 + 0.5) as u8; 4],
                flags: flag(snaps, Placement::SNAPS) | flag(clips, Placement::OWNS_CLIP),
            },
        );

        (node.needs_placing, node.opacity) = (false, own.opacity);
        if std::mem::replace(&mut node.disabled, own.disabled) != own.disabled {
            self.tree.repaint(id);
        }
        for index in 0..self.tree[id].children.len() {
            self.place(self.tree[id].children[index], own);
        }
    }
}

/// A plane stays a plane under perspective, so a 3 x 3 matrix holds even a tilt.
fn parent_from_local(transform: &Transform, local: Rect, stretch: f32) -> Mat3 {
    let origin = Vec2::from(local.origin) + Vec2::from(transform.translate) * Vec2::new(stretch, 1.0);
    let scale = transform.scale.map_or(Vec2::ONE, Vec2::from);
    if scale == Vec2::ONE && transform.rotate == 0.0 && transform.tilt == [0.0; 2] {
        return Mat3::from_translation(origin);
    }
    let pivot = Vec2::from(transform.pivot.unwrap_or([0.5; 2])) * Vec2::from(local.size);
    let flat = Mat3::from_scale_angle_translation(scale, transform.rotate.to_radians(), Vec2::ZERO);
    // With z pointing away from the eye, a point's depth adds to the divisor.
    let [about_x, about_y] = transform.tilt.map(f32::to_radians);
    let turned = Mat3::from_rotation_y(-about_y) * Mat3::from_rotation_x(-about_x);
    let depth = Vec3::new(1.0, 1.0, transform.perspective.map_or(0.0, f32::recip));
    let tilted = Mat3::from_cols(turned.x_axis * depth, turned.y_axis * depth, Vec3::Z);
    Mat3::from_translation(origin + pivot) * tilted * flat * Mat3::from_translation(-pivot)
}

/// `snapped_ratio` is the pixel ratio of an element whose edges land on whole pixels.
fn clip(
    target_from_local: Mat3,
    size: [f32; 2],
    radius: [f32; 4],
    snapped_ratio: Option<f32>,
    parent: u32,
) -> Clip {
    let (local_from_target, size, radius) = match snapped_ratio {
        Some(ratio) => {
            let corner =
                |local: Vec2| (target_from_local.transform_point2(local) + Placement::SNAP_BIAS).floor();
            let (start, end) = (corner(Vec2::ZERO), corner(size.into()));
            (Mat3::from_translation(-start), (end - start).into(), radius.map(|radius| radius * ratio))
        }
        None if target_from_local.determinant() == 0.0 => (Mat3::IDENTITY, [0.0; 2], radius),
        None => (target_from_local.inverse(), size, radius),
    };
    Clip { radius, size, parent, local_from_target: local_from_target.to_cols_array() }
}
