//! The clips around an item, as edges and wedges to cut its polygons with.

use std::{
    f32::consts::FRAC_PI_2,
    hash::{Hash, Hasher},
};

use glam::{Mat3, Vec2, Vec3};
use rustc_hash::FxHasher;

use super::{
    masks::Mask,
    polygon::{Corner, Edge, Polygon, add_box_edges, cut, cut_smoothly},
    shading::{pixel_at, saturate},
};
use crate::{
    DrawList,
    bounds::{Bounds, is_axis_aligned},
    gpu::Clip,
};

/// Pixels past the target that are left to the scissor, so that what slides over its edge need not be cut anew.
const GUARD_BAND: f32 = 256.0;

/// The two sides of a sweep.
struct Wedge {
    sides: [Edge; 2],
    /// Whether it is what both sides keep, as opposed to what either does.
    is_narrow: bool,
}

impl Wedge {
    fn new(clip: &Clip) -> Self {
        let [middle, half_angle] = clip.sweep;
        let side = |sign: f32| {
            let inward = -sign * Vec2::from_angle(middle + sign * half_angle);
            Edge::new(&clip.local_from_target(), inward, Vec2::from(clip.size) / 2.0)
        };
        Self { sides: [side(1.0), side(-1.0)], is_narrow: half_angle < FRAC_PI_2 }
    }

    fn coverage(&self, corner: &Corner) -> f32 {
        let both: f32 = self.sides.iter().map(|side| saturate(side.distance(corner) + 0.5)).sum();
        saturate(both - f32::from(self.is_narrow))
    }

    /// Splits polygons wherever the coverage bends, so that colours at their corners can carry it.
    fn cut(&self, parts: &mut Vec<Polygon>) {
        let [first, second] = self.sides;
        let bends = [
            first.inset(0.5),
            first.inset(-0.5),
            second.inset(0.5),
            second.inset(-0.5),
            first.plane + second.plane,
        ];
        for bend in bends {
            for index in 0..parts.len() {
                let reaches =
                    |plane: Vec3| parts[index].iter().any(|corner| plane.dot(corner.position) > 1e-4);
                if reaches(bend) && reaches(-bend) {
                    let mut other = parts[index].clone();
                    cut(&mut parts[index], bend);
                    cut(&mut other, -bend);
                    parts.push(other);
                }
            }
        }
        parts.retain(|part| part.iter().any(|corner| self.coverage(corner) > 1e-3));
        for corner in parts.iter_mut().flatten() {
            corner.color *= self.coverage(corner);
        }
    }
}

/// A clip with all those around it.
pub(super) struct Clipping {
    /// Nothing shows outside this.
    pub visible: Bounds,
    /// Nothing is cut inside this.
    pub untouched: Bounds,
    pub masks: Vec<Mask>,
    /// Equal for clips that cut alike.
    pub digest: u64,
    edges: Vec<Edge>,
    wedges: Vec<Wedge>,
}

impl Clipping {
    pub(super) fn new(list: DrawList<'_>, index: u32) -> Self {
        let target = Bounds { min: Vec2::ZERO, max: list.target_size().map(|side| side as f32).into() };
        let guarded = target.grown(GUARD_BAND);
        let mut own = Self {
            visible: guarded,
            untouched: guarded,
            masks: Vec::new(),
            digest: 0,
            edges: Vec::new(),
            wedges: Vec::new(),
        };
        add_box_edges(
            &mut own.edges,
            &Mat3::from_translation(-guarded.min),
            guarded.size(),
            [0.0; 4],
            Vec2::ONE,
        );
        let mut hasher = FxHasher::default();
        list.target_size().hash(&mut hasher);
        for clip in list.scene.flat_clips(index) {
            (bytemuck::bytes_of(clip), list.entries.serial(clip.mask)).hash(&mut hasher);
            own.add(clip);
        }
        Self { digest: hasher.finish(), ..own }
    }

    fn add(&mut self, clip: &Clip) {
        let (local_from_target, size) = (clip.local_from_target(), Vec2::from(clip.size));
        if clip.flags & Clip::BOX != 0 || clip.mask != 0 {
            let (matrix, own) = (local_from_target.inverse(), Bounds { min: Vec2::ZERO, max: size });
            let radius = if clip.flags & Clip::BOX != 0 { clip.radius } else { [0.0; 4] };
            let first = self.edges.len();
            add_box_edges(&mut self.edges, &local_from_target, size, radius, pixel_at(&matrix, size / 2.0));
            let smoothing = if self.edges[first..].iter().all(|edge| edge.is_hard) { 0.0 } else { 0.5 };
            self.visible = self.visible.intersection(own.transformed(&matrix).grown(smoothing));
            self.untouched = if is_axis_aligned(&matrix) {
                self.untouched.intersection(own.within_corners(radius).transformed(&matrix).grown(-smoothing))
            } else {
                Bounds::NOTHING
            };
        }
        if clip.flags & Clip::SWEEP != 0 {
            self.wedges.push(Wedge::new(clip));
            self.untouched = Bounds::NOTHING;
        }
        if clip.mask != 0 {
            self.masks.push(Mask { spec: clip.mask, local_from_target, size });
            self.untouched = Bounds::NOTHING;
        }
    }

    /// What is left of a polygon, before any mask.
    pub(super) fn cut(&self, polygon: Polygon) -> Vec<Polygon> {
        let mut parts = Vec::new();
        cut_smoothly(polygon, &self.edges, &mut parts);
        self.wedges.iter().for_each(|wedge| wedge.cut(&mut parts));
        parts
    }
}
