//! The vertex stage on the CPU. `tables.wgsl` in `quoin-wgpu` is its twin, and tests compare their pictures.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2};
use quoin_formats::Color;

use crate::gpu::{Brush, Frame, Placement, Quad, Spec};

/// A corner of a quad or triangle. All but `position`, `point` and `tint` is the same at each of its corners.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    /// Pixels of the target times w, and then w.
    pub position: [f32; 3],
    /// From the shape's top left corner, in the units of `size`.
    pub point: [f32; 2],
    /// The shape's width and height, and its border's width or its blur.
    pub size: [f32; 3],
    /// The spec, the kind of brush with its flags, the clip, and the clip that stands for the group.
    pub kinds: [u32; 4],
    /// The colour, a gradient's end and the border's colour, premultiplied.
    pub colors: [[u8; 4]; 3],
    /// What the result is multiplied by.
    pub tint: [u8; 4],
    /// The corners' radii, clockwise from the top left.
    pub radius: [f32; 4],
    /// For the shader alone: a gradient's direction, a nine-slice's sides or a glyph's band, by the kind of brush.
    pub shape: [f32; 4],
    /// Likewise: the part of an image that shows, or a light's place.
    pub source: [f32; 4],
}

/// Flags beside the brush's kind. A placement's own lie above them.
const IS_TRIANGLE: u32 = 1 << 8;
const PLACEMENT_FLAGS: u32 = 9;
pub(crate) const JOINTS: u32 = 12;

/// A quad once it has snapped, before it has corners.
pub(crate) struct Shape {
    /// All that its corners have in common.
    pub shared: Vertex,
    /// Its top left and bottom right, in the space that `matrix` takes to the target.
    pub start: Vec2,
    pub end: Vec2,
    pub matrix: Mat3,
    /// Whether that space is the target's own.
    pub is_snapped: bool,
    /// How far it draws past those, beside any smoothing.
    pub margin: Vec2,
}

impl Shape {
    /// From its top left corner, as a vertex's `point` is.
    pub(crate) fn target_from_point(&self) -> Mat3 {
        Mat3 { z_axis: self.matrix * self.start.extend(1.0), ..self.matrix }
    }
}

pub(crate) struct Tables<'a> {
    pub quads: &'a [Quad],
    pub placements: &'a [Placement],
    pub specs: &'a [Spec],
    pub brushes: &'a [Brush],
}

impl<'a> Tables<'a> {
    pub(crate) fn of(frame: &Frame<'a>) -> Self {
        Self {
            quads: bytemuck::cast_slice(frame.quads.bytes),
            placements: bytemuck::cast_slice(frame.placements.bytes),
            specs: bytemuck::cast_slice(frame.specs.bytes),
            brushes: bytemuck::cast_slice(frame.brushes.bytes),
        }
    }

    /// `None` for a record that draws nothing by itself.
    #[inline]
    pub(crate) fn placement_of(&self, quad: &Quad) -> Option<Placement> {
        let [left, top, right, bottom] = quad.rect;
        let has_area = quad.is_triangle() || (right > left && bottom > top);
        (quad.placement != Quad::TAIL && has_area)
            .then(|| self.placements[(quad.placement & !Quad::TRIANGLE) as usize].resolved(self.placements))
    }

    #[inline]
    fn shared(&self, quad: &Quad, placement: &Placement) -> Vertex {
        let brush = &self.brushes[quad.brush as usize];
        let flags = (placement.flags & (Placement::OWNS_CLIP | Placement::ADDS)) << PLACEMENT_FLAGS;
        Vertex {
            kinds: [quad.spec, brush.kind | flags, placement.clip, placement.group],
            colors: [quad.color, brush.gradient_end, brush.border_color],
            tint: placement.tint,
            shape: brush.shape,
            source: brush.source,
            ..Vertex::default()
        }
    }

    #[inline]
    pub(crate) fn shape(&self, quad: &Quad, placement: &Placement) -> Shape {
        let (spec, brush) = (&self.specs[quad.spec as usize], &self.brushes[quad.brush as usize]);
        snapped_shape(self.shared(quad, placement), quad, spec, brush, placement)
    }

    pub(crate) fn triangle(&self, index: usize, placement: &Placement) -> [Vertex; 3] {
        let (head, tail) = (&self.quads[index], &self.quads[index + 1]);
        let (shared, brush) = (self.shared(head, placement), &self.brushes[head.brush as usize]);
        [0, 1, 2].map(|corner| triangle_corner(shared, brush, placement, head.triangle_corner(tail, corner)))
    }

    pub(super) fn vertices(&self, index: usize) -> [Vertex; 4] {
        let quad = &self.quads[index];
        let Some(placement) = self.placement_of(quad) else {
            return [Vertex { position: [0.0, 0.0, 1.0], ..Vertex::default() }; 4];
        };
        if quad.is_triangle() {
            let [first, second, third] = self.triangle(index, &placement);
            return [first, second, third, third];
        }
        let is_glyph = self.specs[quad.spec as usize].kind >= Spec::COVERAGE;
        quad_corners(&self.shape(quad, &placement), &self.brushes[quad.brush as usize], is_glyph)
    }
}

/// How long a pixel is along each axis of a matrix's space, at a point of that.
fn pixel_size(matrix: &Mat3, point: Vec2) -> Vec2 {
    let at = *matrix * point.extend(1.0);
    let steps =
        [matrix.x_axis, matrix.y_axis].map(|axis| (axis.truncate() * at.z - at.truncate() * axis.z).length());
    (at.z * at.z / Vec2::from(steps).max(Vec2::splat(1e-6))).min(Vec2::splat(64.0))
}

fn triangle_corner(
    mut out: Vertex,
    brush: &Brush,
    placement: &Placement,
    corner: ([f32; 2], [u8; 4], u32),
) -> Vertex {
    let (matrix, mut local, (_, color, extra)) = (placement.matrix(), Vec2::from(corner.0), corner);
    let halves = [extra as u16, (extra >> 16) as u16];
    if brush.kind == Brush::IMAGE {
        (out.point, out.size) = (halves.map(|half| f32::from(half) / 65_535.0), [1.0, 1.0, 0.0]);
    } else {
        let nudge = Vec2::from(halves.map(|half| f32::from(half as i16) / 32_767.0));
        local += nudge * Quad::NUDGE_RANGE * pixel_size(&matrix, local);
        let [x, y, width, height] = brush.source;
        (out.point, out.size) = ((local - Vec2::new(x, y)).into(), [width, height, 0.0]);
    }
    out.position = (matrix * local.extend(1.0)).into();
    out.kinds[1] |= IS_TRIANGLE;
    out.colors[0] = brush.border_color;
    out.tint = Color(color).tinted(Color(placement.tint)).0;
    out
}

#[inline]
fn snapped_shape(mut out: Vertex, quad: &Quad, spec: &Spec, brush: &Brush, placement: &Placement) -> Shape {
    let [left, top, right, bottom] = quad.rect;
    let (mut start, mut end, mut matrix) =
        (Vec2::new(left, top), Vec2::new(right, bottom), placement.matrix());
    let (is_glyph, snaps) = (spec.kind >= Spec::COVERAGE, placement.flags & Placement::SNAPS != 0);
    let is_snapped = snaps && spec.kind < Spec::SDF;
    let round = |value: Vec2| value.map(f32::round_ties_even);

    let unit = if is_snapped { matrix.x_axis.x } else { 1.0 };
    let mut margin = Vec2::splat(if brush.kind == Brush::SHADOW { 3.0 * brush.width * unit } else { 0.0 });
    if is_snapped {
        let origin = matrix.z_axis.truncate();
        if is_glyph {
            let size = round((end - start) * unit);
            start = (origin + Placement::SNAP_BIAS).floor() + round(start * unit);
            end = start + size;
        } else {
            start = (origin + start * unit + Placement::SNAP_BIAS).floor();
            end = (origin + end * unit + Placement::SNAP_BIAS).floor().max(start + 1.0);
        }
        matrix = Mat3::IDENTITY;
    } else if is_glyph {
        margin = 0.5 * (end - start) / Vec2::from(spec.size.map(f32::from));
    }

    let size = end - start;
    if is_glyph {
        let ([from, to, edge, is_true], [x, y, height, _]) = (brush.shape, brush.source);
        (out.size, out.radius) = ([size.x, size.y, brush.width], brush.radius);
        out.shape = [(from - top) * unit, (to - top) * unit, edge, is_true];
        out.source = [x - left, y - top, height, 0.0].map(|length| length * unit);
    } else {
        let whole = |length: f32| if snaps { (length * unit).round_ties_even() } else { length };
        let width = match brush.kind {
            Brush::SHADOW => brush.width * unit,
            _ if snaps && brush.width > 0.0 => whole(brush.width).max(1.0),
            _ => brush.width,
        };
        out.size = [size.x, size.y, width];
        out.radius = brush.radius.map(|radius| (radius * unit).min(size.min_element() / 2.0));
        match brush.kind {
            Brush::SLICED => out.shape = brush.shape.map(whole),
            Brush::SHADOW if is_snapped => {
                // The box has snapped by itself.
                let corner = Vec2::new(left + brush.shape[0], top + brush.shape[1]);
                let origin = placement.matrix().z_axis.truncate();
                let shift = (origin + corner * unit + Placement::SNAP_BIAS).floor() - start;
                out.shape = [shift.x, shift.y, brush.shape[2], 0.0];
            }
            _ => {}
        }
        if !snaps {
            out.kinds[1] |= (placement.flags >> Placement::FIRST_JOINT_BIT) << JOINTS;
        }
    }
    Shape { shared: out, start, end, matrix, is_snapped, margin }
}

fn quad_corners(shape: &Shape, brush: &Brush, is_glyph: bool) -> [Vertex; 4] {
    let Shape { shared, start, end, matrix, is_snapped, margin } = *shape;
    let has_window = brush.kind == Brush::IMAGE && brush.shape[2] > 0.0;
    let [from_x, from_y, to_x, to_y] = if has_window { brush.shape } else { [0.0, 0.0, 1.0, 1.0] };
    [[from_x, from_y], [to_x, from_y], [from_x, to_y], [to_x, to_y]].map(Vec2::from).map(|share| {
        let inside = start * (1.0 - share) + end * share;
        let margin = if is_snapped || is_glyph { margin } else { margin + pixel_size(&matrix, inside) };
        // Only the shape's own edges are smoothed. The tiles of an image meet exactly.
        let outward = share.map(|share| f32::from(share >= 1.0) - f32::from(share <= 0.0));
        let local = inside + margin * outward;
        Vertex { position: (matrix * local.extend(1.0)).into(), point: (local - start).into(), ..shared }
    })
}
