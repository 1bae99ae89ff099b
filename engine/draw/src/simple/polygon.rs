//! Convex polygons, and cutting them with smooth edges.
//!
//! Positions stay homogeneous until the end, so a cut is right under perspective too.

use glam::{Mat3, Vec2, Vec3, Vec4};
use smallvec::SmallVec;

use super::shading::saturate;
use crate::bounds::Bounds;

/// Pixels by which a straight piece of a round corner may miss the curve.
const CURVE_TOLERANCE: f32 = 0.04;
const MOST_CURVE_PIECES: f32 = 24.0;
/// Pixels within which a corner counts as lying on a line.
const ON_LINE: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// Pixels of the target times w, and then w.
    pub position: Vec3,
    /// In texels of the polygon's picture.
    pub texel: Vec2,
    pub color: Vec4,
}

impl Corner {
    pub(super) fn pixel(&self) -> Vec2 {
        self.position.truncate() / self.position.z
    }

    pub(super) fn toward(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            texel: self.texel.lerp(other.texel, share),
            color: self.color.lerp(other.color, share),
        }
    }
}

pub(super) type Polygon = SmallVec<[Corner; 6]>;

pub(super) fn bounds_of(polygon: &[Corner]) -> Bounds {
    Bounds::around(polygon.iter().map(Corner::pixel))
}

/// Keeps the part whose positions have a positive dot product with `plane`.
pub(super) fn cut(polygon: &mut Polygon, plane: Vec3) {
    if polygon.iter().all(|corner| plane.dot(corner.position) >= 0.0) {
        return;
    }
    let whole = std::mem::take(polygon);
    for (index, corner) in whole.iter().enumerate() {
        let next = &whole[(index + 1) % whole.len()];
        let (here, there) = (plane.dot(corner.position), plane.dot(next.position));
        if here >= 0.0 {
            polygon.push(*corner);
        }
        // Going from the inside out gives a neighbour that shares this side the very same point.
        if here > 0.0 && there < 0.0 {
            polygon.push(corner.toward(next, here / (here - there)));
        } else if here < 0.0 && there > 0.0 {
            polygon.push(next.toward(corner, there / (there - here)));
        }
    }
    if polygon.len() < 3 {
        polygon.clear();
    }
}

/// A line of the target, and the side of it that is kept.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// Its dot product with a pixel is the distance inside.
    pub plane: Vec3,
    /// Whether it is not smoothed.
    pub is_hard: bool,
}

impl Edge {
    /// From a line in the space that `local_from_target` leads to.
    pub(super) fn new(local_from_target: &Mat3, inward: Vec2, point: Vec2) -> Self {
        let plane = local_from_target.transpose() * inward.extend(-inward.dot(point));
        let plane = plane / plane.truncate().length().max(1e-20);
        let is_between_pixels = plane.x * plane.y == 0.0 && (plane.z - plane.z.round()).abs() < ON_LINE;
        Self { plane, is_hard: is_between_pixels }
    }

    pub(super) fn distance(&self, corner: &Corner) -> f32 {
        self.plane.dot(corner.position) / corner.position.z
    }

    /// The plane that lies so many pixels further in.
    pub(super) fn inset(&self, pixels: f32) -> Vec3 {
        self.plane - Vec3::Z * pixels
    }
}

/// Adds the edges of a rounded box at the origin: left, top, right and bottom, and then those of its corners.
pub(super) fn add_box_edges(
    edges: &mut Vec<Edge>,
    local_from_target: &Mat3,
    size: Vec2,
    radius: [f32; 4],
    pixel: Vec2,
) {
    let sides = [(Vec2::X, Vec2::ZERO), (Vec2::Y, Vec2::ZERO), (-Vec2::X, size), (-Vec2::Y, size)];
    edges.extend(sides.map(|(inward, point)| Edge::new(local_from_target, inward, point)));
    let shares = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    for (share, radius) in shares.into_iter().zip(radius).filter(|(_, radius)| *radius > 0.0) {
        let radius = radius.min(size.min_element() / 2.0);
        let outward = share * 2.0 - 1.0;
        let centre = share * size - outward * radius;
        // Tangents that are an angle apart meet at about radius * angle² / 8 from the circle.
        let widest = (8.0 * CURVE_TOLERANCE * pixel.min_element() / radius).sqrt();
        let pieces = (std::f32::consts::FRAC_PI_2 / widest).ceil().clamp(2.0, MOST_CURVE_PIECES);
        for piece in 1..pieces as u32 {
            let normal = Vec2::from_angle(piece as f32 / pieces * std::f32::consts::FRAC_PI_2) * outward;
            edges.push(Edge::new(local_from_target, -normal, centre + normal * radius));
        }
    }
}

/// Adds what lies inside all the edges: a part that is whole, and along each smooth edge a strip that fades over a pixel.
pub(super) fn cut_smoothly(mut polygon: Polygon, edges: &[Edge], parts: &mut Vec<Polygon>) {
    for edge in edges.iter().filter(|edge| edge.is_hard) {
        cut(&mut polygon, edge.plane);
    }
    let is_crossed =
        |edge: &&Edge| !edge.is_hard && polygon.iter().any(|corner| edge.distance(corner) < 0.5 - ON_LINE);
    let mut crossing = SmallVec::<[&Edge; 8]>::new();
    for edge in edges.iter().filter(is_crossed) {
        // Boxes that share an edge must not draw its strip twice.
        if !crossing.iter().any(|known| known.plane.abs_diff_eq(edge.plane, ON_LINE)) {
            crossing.push(edge);
        }
    }
    for (index, edge) in crossing.iter().enumerate() {
        let mut strip = polygon.clone();
        cut(&mut strip, -edge.inset(0.5));
        cut(&mut strip, edge.inset(-0.5));
        // Each place belongs to the edge that is nearest to it.
        for other in crossing[..index].iter().chain(&crossing[index + 1..]) {
            cut(&mut strip, other.plane - edge.plane);
        }
        for corner in &mut strip {
            corner.color *= saturate(edge.distance(corner) + 0.5);
        }
        parts.extend((!strip.is_empty()).then_some(strip));
    }
    for edge in crossing {
        cut(&mut polygon, edge.inset(0.5));
    }
    parts.extend((!polygon.is_empty()).then_some(polygon));
}
