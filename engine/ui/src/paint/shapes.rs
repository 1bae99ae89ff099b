//! Triangles, and the polygons and lines that are made of them.
//!
//! An edge is smoothed by a strip that fades out over one pixel. Its corners carry the direction in which they
//! move, and the vertex stage moves them, so the strip is one pixel wide under any transform.

use std::f32::consts::PI;

use glam::Vec2;
use quoin_draw::internal::{Bounds, Brush, Quad};
use quoin_formats::{Color, Paint};

use super::crossings;
use crate::paint::{Canvas, Pooled};

/// Times its width that a mitre may be long. A sharper join is rounded.
const MITRE_LIMIT: f32 = 2.0;
/// Pixels by which the chords of a round join or cap may miss it.
const FLATNESS: f32 = 0.1;

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Where it is.
    pub position: [f32; 2],
    /// Its colour, which multiplies a picture's.
    pub color: Color,
    /// The place in the picture that it shows, in fractions of that.
    pub texel: [f32; 2],
}

impl Corner {
    /// One that shows no picture, or its top left corner.
    pub fn new(position: [f32; 2], color: Color) -> Self {
        Self { position, color, texel: [0.0; 2] }
    }

    /// The same, showing this place.
    #[must_use]
    pub fn showing(self, texel: [f32; 2]) -> Self {
        Self { texel, ..self }
    }
}

/// A corner as the tables hold it.
#[derive(Clone, Copy)]
struct Packed(Vec2, [u8; 4], u32);

impl Packed {
    /// `nudge` is in pixels.
    fn nudged(point: Vec2, nudge: Vec2, coverage: f32) -> Self {
        let halves = (nudge / Quad::NUDGE_RANGE * 32_767.0).to_array().map(|half| half as i16);
        Self(point, [(coverage * 255.0).round() as u8; 4], bytemuck::cast(halves))
    }
}

impl<'a> Canvas<'a> {
    /// Draws triangles, each of three indices into `corners`. Their edges are not smoothed, so that they can meet.
    /// One with an index out of range is left out.
    pub fn triangles(&mut self, corners: &[Corner], indices: &[[u32; 3]], picture: Option<Pooled<'a>>) {
        let pack = |index: u32| {
            let Corner { position, color, texel } = *corners.get(index as usize)?;
            let texel = picture.map_or([0; 2], |_| texel.map(|share| (share * 65_535.0).round() as u16));
            Some(Packed(position.into(), color.premultiplied(), bytemuck::cast(texel)))
        };
        let triangles: Vec<_> =
            indices.iter().filter_map(|[a, b, c]| Some([pack(*a)?, pack(*b)?, pack(*c)?])).collect();
        let kind = if picture.is_some() { Brush::IMAGE } else { Brush::BOX };
        let brush = Brush { kind, source: [0.0, 0.0, 1.0, 1.0], border_color: [255; 4], ..Brush::default() };
        self.push_triangles(&triangles, picture.map_or(0, |picture| picture.spec), brush);
    }

    /// Fills a polygon, by the non-zero rule where its edges cross. A gradient spans its bounds.
    pub fn polygon(&mut self, points: &[[f32; 2]], paint: &Paint, tint: Color) {
        let points = distinct(points, true);
        let shapes = if crossings::can_untangle(&points, true) {
            crossings::enclosed([points.clone()])
        } else {
            vec![vec![points.clone()]]
        };
        match shapes.iter().map(|shape| filled(shape, 1.0)).collect::<Option<Vec<_>>>() {
            Some(triangles) => self.push_painted(&triangles.concat(), Bounds::around(points), paint, tint),
            None => self.warn("the polygon's edges cross, and it has too many to be filled; split it"),
        }
    }

    /// Draws a line through points, with round ends, or else back to the first.
    pub fn line(&mut self, points: &[[f32; 2]], is_closed: bool, width: f32, color: Color) {
        let points = distinct(points, is_closed);
        if points.len() < 2 || width <= 0.0 {
            return;
        }
        // A line thinner than a pixel is one pixel wide and fainter.
        let pixels = width * self.pixel_ratio();
        let (half, coverage) = (pixels.max(1.0) / 2.0 / self.pixel_ratio(), pixels.min(1.0));
        let step = 2.0 * (1.0 - FLATNESS / (pixels.max(1.0) / 2.0)).acos().max(PI / 128.0);
        let side = |centre: Vec2, out: Vec2| {
            let nudge = (0.5 * out).clamp_length_max(Quad::NUDGE_RANGE);
            [
                Packed::nudged(centre + out * half, -nudge, coverage),
                Packed::nudged(centre + out * half, nudge, 0.0),
            ]
        };
        // A cut across the line at each point, or several around a bend or an end.
        let mut cuts = Vec::new();
        let mut cut = |centre: Vec2, left: Vec2, right: Vec2| {
            let ([left_in, left_out], [right_in, right_out]) = (side(centre, left), side(centre, right));
            cuts.push([left_out, left_in, right_in, right_out]);
        };
        let count = points.len();
        let normal = |from: usize| (points[(from + 1) % count] - points[from]).normalize().perp();
        for (index, &point) in points.iter().enumerate() {
            let (before, after) = (normal((index + count - 1) % count), normal(index));
            let arc = |angle: f32| {
                let steps = (angle.abs() / step).ceil().max(1.0);
                (0..=steps as u32).map(move |part| Vec2::from_angle(angle * part as f32 / steps))
            };
            if !is_closed && index == 0 {
                arc(PI / 2.0).for_each(|turn| {
                    cut(point, turn.with_y(-turn.y).rotate(after.perp()), turn.rotate(after.perp()))
                });
            } else if !is_closed && index == count - 1 {
                arc(PI / 2.0)
                    .for_each(|turn| cut(point, turn.with_y(-turn.y).rotate(before), turn.rotate(-before)));
            } else if mitre(before, after).length() <= MITRE_LIMIT && before.dot(after) > -0.9 {
                cut(point, mitre(before, after), -mitre(before, after));
            } else {
                // The outside is a fan about the point where the insides meet, if the line's parts reach that far.
                let room = [count - 1, 1].map(|step| point.distance(points[(index + step) % count]) / half);
                let (inside, angle) = (
                    mitre(before, after).clamp_length_max(room[0].min(room[1]).hypot(1.0)),
                    before.angle_to(after),
                );
                for turn in arc(angle) {
                    if angle > 0.0 {
                        cut(point, inside, turn.rotate(-before))
                    } else {
                        cut(point, turn.rotate(before), -inside)
                    }
                }
            }
        }
        let mut triangles = Vec::new();
        cuts.extend(cuts.first().copied().filter(|_| is_closed));
        if color.0[3] < u8::MAX && crossings::can_untangle(&points, is_closed) {
            // Filling its outline paints each pixel once.
            cuts.windows(2).for_each(|pair| join(&pair[0][1..3], &pair[1][1..3], &mut triangles));
            let shapes = crossings::enclosed(triangles.iter().map(wound_one_way));
            triangles = shapes.iter().filter_map(|shape| filled(shape, coverage)).flatten().collect();
        } else {
            cuts.windows(2).for_each(|pair| join(&pair[0], &pair[1], &mut triangles));
        }
        self.push_painted(&triangles, Bounds::around(points), &Paint::Solid(color), Color::WHITE);
    }

    fn push_painted(&mut self, triangles: &[[Packed; 3]], bounds: Bounds, paint: &Paint, tint: Color) {
        let (border_color, spec, brush) = self.brush_for(paint, tint, bounds.size());
        let bounds = self.gradient_box(paint, bounds);
        let source = if brush.kind == Brush::GRADIENT {
            Bounds { max: bounds.size(), ..bounds }.corners()
        } else {
            [0.0; 4]
        };
        self.drawing.borrowed.push(spec);
        self.push_triangles(triangles, spec, Brush { border_color, source, ..brush });
    }

    fn push_triangles(&mut self, triangles: &[[Packed; 3]], spec: u32, brush: Brush) {
        if triangles.is_empty() {
            return;
        }
        self.drawing.has_triangles = true;
        let count = triangles.len() as u32;
        let (spec, brush) = (
            self.context.resources.entries.hold_more(spec, count),
            self.scene.geometry.hold_brush(brush, count),
        );
        let head = Quad { spec, brush, placement: self.placement, ..Quad::default() };
        for corners in triangles {
            let (points, colors) = (corners.map(|corner| corner.0.into()), corners.map(|corner| corner.1));
            self.drawing.quads.extend(Quad::triangle(head, points, colors, corners.map(|corner| corner.2)));
        }
        let ink = Bounds::around(triangles.iter().flatten().map(|corner| corner.0));
        self.drawing.ink = self.drawing.ink.union(ink.grown(0.5 / self.pixel_ratio()));
    }
}

/// The triangles of an outer contour with its holes, and of their smoothed edges. `None` if edges cross.
fn filled(contours: &[Vec<Vec2>], coverage: f32) -> Option<Vec<[Packed; 3]>> {
    let points = contours.concat();
    let starts: Vec<usize> =
        (0..contours.len()).map(|index| contours[..index].iter().map(Vec::len).sum()).collect();
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(points.iter().map(Vec2::to_array), &starts[1..], &mut indices);
    let insides = indices.as_chunks::<3>().0;
    let enclosed: f32 = contours.iter().map(|contour| twice_the_area(contour)).sum();
    let covered: f32 =
        insides.iter().map(|three| twice_the_area(&three.map(|index| points[index])).abs()).sum();
    if (covered - enclosed.abs()).abs() > 0.01 * covered {
        return None;
    }
    if insides.is_empty() {
        return Some(Vec::new());
    }

    let mut corners = Vec::new();
    let mut edges = Vec::new();
    for (contour, start) in contours.iter().zip(starts) {
        let next = |index: usize| (index + 1) % contour.len();
        let outward =
            |index: usize| -enclosed.signum() * (contour[next(index)] - contour[index]).normalize().perp();
        for (index, &point) in contour.iter().enumerate() {
            let before = outward((index + contour.len() - 1) % contour.len());
            let half = 0.5 * mitre(before, outward(index)).clamp_length_max(MITRE_LIMIT);
            corners.push([Packed::nudged(point, -half, coverage), Packed::nudged(point, half, 0.0)]);
        }
        (0..contour.len())
            .for_each(|index| join(&corners[start + index], &corners[start + next(index)], &mut edges));
    }
    Some(insides.iter().map(|three| three.map(|index| corners[index][0])).chain(edges).collect())
}

/// With the sign of the contour's winding.
fn twice_the_area(contour: &[Vec2]) -> f32 {
    contour.windows(2).map(|edge| (edge[0] - contour[0]).perp_dot(edge[1] - contour[0])).sum()
}

/// Triangles that wind alike do not cancel where they overlap.
fn wound_one_way(triangle: &[Packed; 3]) -> Vec<Vec2> {
    let mut points = triangle.map(|corner| corner.0).to_vec();
    if twice_the_area(&points) < 0.0 {
        points.reverse();
    }
    points
}

/// The points, less those that are not numbers or repeat the one before.
fn distinct(points: &[[f32; 2]], is_closed: bool) -> Vec<Vec2> {
    let mut points: Vec<_> =
        points.iter().map(|point| Vec2::from(*point)).filter(|point| point.is_finite()).collect();
    points.dedup_by(|a, b| a.distance(*b) < 1e-3);
    if is_closed && points.len() > 1 && points[0].distance(points[points.len() - 1]) < 1e-3 {
        points.pop();
    }
    points
}

/// The shift that moves two edges by one along their normals.
fn mitre(before: Vec2, after: Vec2) -> Vec2 {
    (before + after) / (1.0 + before.dot(after)).max(1e-3)
}

/// Fills the strips between two rows of corners.
fn join(from: &[Packed], to: &[Packed], triangles: &mut Vec<[Packed; 3]>) {
    for (from, to) in from.windows(2).zip(to.windows(2)) {
        triangles.extend([[from[0], from[1], to[0]], [to[0], from[1], to[1]]]);
    }
}
