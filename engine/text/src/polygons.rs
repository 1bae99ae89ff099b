//! The polygons that glyph images are made from, and the merging of those that overlap.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use i_overlay::{
    core::fill_rule::FillRule,
    float::simplify::SimplifyShape,
    mesh::float::{
        outline::offset::OutlineOffset,
        style::{LineJoin, OutlineStyle},
    },
};
use quoin_formats::StrokeJoin;
use rustc_hash::FxHashSet;

pub(crate) type Point = glam::Vec2;

/// The sine of the least turn that counts as a corner: about 8 degrees.
const CORNER_SINE: f32 = 0.14;
/// Points on this grid come back from merging as they went in, and so can be told from new ones.
const GRID: f32 = 1024.0;
/// Past this many edges, merging costs less than testing every pair for a crossing.
const MOST_EDGES_TO_TEST: usize = 2000;

pub(crate) fn is_corner(arriving: Point, leaving: Point) -> bool {
    let limit = CORNER_SINE * CORNER_SINE * arriving.length_squared() * leaving.length_squared();
    arriving.dot(leaving) <= 0.0 || arriving.perp_dot(leaving).powi(2) > limit
}

/// Closed polygons, filled where their winding is not zero.
#[derive(Clone, Default)]
pub(crate) struct Polygons {
    points: Vec<Point>,
    /// Whether each point is a corner of the outline, and not just a step along a curve.
    corners: Vec<bool>,
    /// Where in `points` each polygon ends.
    ends: Vec<usize>,
}

impl Polygons {
    pub(crate) fn with_capacity(points: usize) -> Self {
        Self { points: Vec::with_capacity(points), corners: Vec::with_capacity(points), ends: Vec::new() }
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn corners(&self) -> usize {
        self.corners.iter().filter(|corner| **corner).count()
    }

    pub(crate) fn push(&mut self, point: Point, is_corner: bool) {
        self.points.push(point);
        self.corners.push(is_corner);
    }

    pub(crate) fn set_corner(&mut self, index: usize, is_corner: bool) {
        self.corners[index] = is_corner;
    }

    pub(crate) fn close(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.points.len() - start < 3 {
            self.points.truncate(start);
            self.corners.truncate(start);
        } else {
            self.ends.push(self.points.len());
        }
    }

    /// Adds a polygon whose every point may be a corner.
    pub(crate) fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        points.into_iter().for_each(|point| self.push(point, true));
        self.close();
    }

    pub(crate) fn append(&mut self, other: &Self) {
        self.ends.extend(other.ends.iter().map(|end| self.points.len() + end));
        self.points.extend(&other.points);
        self.corners.extend(&other.corners);
    }

    fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        [0].into_iter().chain(self.ends.iter().copied()).zip(&self.ends).map(|(start, end)| start..*end)
    }

    /// Each polygon's points, and which of them are corners.
    pub(crate) fn contours(&self) -> impl Iterator<Item = (&[Point], &[bool])> {
        self.ranges().map(|range| (&self.points[range.clone()], &self.corners[range]))
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.contours().flat_map(|(points, _)| edges(points))
    }

    /// The least and greatest corner, unless there is nothing to draw.
    pub(crate) fn bounds(&self) -> Option<[Point; 2]> {
        let first = *self.points.first()?;
        Some(self.points.iter().fold([first; 2], |[min, max], point| [min.min(*point), max.max(*point)]))
    }

    pub(crate) fn transform(&mut self, scale: Point, shift: Point) {
        self.points.iter_mut().for_each(|point| *point = *point * scale + shift);
    }

    /// Leans them to the right by this much for each unit above the baseline.
    pub(crate) fn shear(&mut self, lean: f32) {
        self.points.iter_mut().for_each(|point| point.x -= point.y * lean);
    }

    /// The parts between the origin and a corner.
    pub(crate) fn clipped(self, corner: Point) -> Self {
        if self.bounds().is_none_or(|[min, max]| min.min_element() >= 0.0 && max.cmple(corner).all()) {
            return self;
        }
        let mut clipped = Self::with_capacity(self.len());
        for (points, _) in self.contours().filter(|(points, _)| points.iter().all(|point| point.is_finite()))
        {
            let mut points = points.to_vec();
            for (axis, limit, inward) in
                [(0, 0.0, 1.0), (1, 0.0, 1.0), (0, corner.x, -1.0), (1, corner.y, -1.0)]
            {
                let kept = |[from, to]: [Point; 2]| {
                    let [own, next] = [from, to].map(|point| (point[axis] - limit) * inward);
                    let crossing = (own * next < 0.0).then(|| from.lerp(to, own / (own - next)));
                    (own >= 0.0).then_some(from).into_iter().chain(crossing)
                };
                points = if points.is_empty() { points } else { edges(&points).flat_map(kept).collect() };
            }
            clipped.add(points.into_iter().map(|point| point.clamp(Point::ZERO, corner)));
        }
        clipped
    }

    /// The area of polygons that have been merged, with its edge moved outward, or inward if `distance` is negative.
    pub(crate) fn grown(&self, distance: f32, join: StrokeJoin) -> Self {
        if distance.abs() < 1.0 / GRID || self.points.is_empty() {
            return self.clone();
        }
        let join = match join {
            StrokeJoin::Miter => LineJoin::Miter(30_f32.to_radians()),
            StrokeJoin::Bevel => LineJoin::Bevel,
            // Steps whose chords stay within a fiftieth of a unit of the arc.
            _ => LineJoin::Round((0.16 / distance.abs()).sqrt()),
        };
        Self::of_shapes(
            self.snapped()
                .simplify_shape(FillRule::NonZero)
                .outline(&OutlineStyle::new(distance).line_join(join)),
            |_| false,
        )
    }

    /// The same area with no edge inside it, which a distance field would show as a seam. Ink then lies
    /// on the side of each edge where `perp_dot` with it is positive.
    ///
    /// Most glyphs have no overlap, and finding that out costs a small part of what merging does.
    pub(crate) fn merged(mut self) -> Self {
        let may_cross =
            self.len() > MOST_EDGES_TO_TEST || dispatch!(Level::new(), simd => self.has_crossing(simd));
        match (!may_cross).then(|| self.backward_contours()).flatten() {
            None => self.overlaid(),
            Some(backward) => {
                for range in backward {
                    self.points[range.clone()].reverse();
                    self.corners[range].reverse();
                }
                self
            }
        }
    }

    /// Whether two edges that are not neighbours cross or touch.
    #[inline(always)]
    fn has_crossing<S: Simd>(&self, simd: S) -> bool {
        let count = self.len();
        let mut next: Vec<_> = (1..=count).collect();
        self.ranges().for_each(|range| next[range.end - 1] = range.start);
        // Each edge's left, top, and negated right and bottom, so that one comparison serves all four.
        let stride = count + 8;
        let mut sides = vec![f32::INFINITY; 4 * stride];
        for (index, from) in self.points.iter().enumerate() {
            let (min, max) = (from.min(self.points[next[index]]), from.max(self.points[next[index]]));
            [min.x, min.y, -max.x, -max.y]
                .into_iter()
                .enumerate()
                .for_each(|(side, value)| sides[side * stride + index] = value);
        }
        for first in 0..count {
            let limits = [2, 3, 0, 1].map(|side| -sides[side * stride + first]);
            for start in (first + 2..count).step_by(8) {
                let reaches = |side: usize| {
                    f32x8::from_slice(simd, &sides[side * stride + start..][..8]).simd_le(limits[side])
                };
                let mut near = (reaches(0) & reaches(1) & reaches(2) & reaches(3)).to_bitmask();
                while near != 0 {
                    let second = start + near.trailing_zeros() as usize;
                    near &= near - 1;
                    let [a, b] = [first, second].map(|index| [self.points[index], self.points[next[index]]]);
                    if next[second] != first && straddles(a, b) && straddles(b, a) {
                        return true;
                    }
                }
            }
            // A polygon's last edge is followed by the next one's first, which is no neighbour of it.
            if next[first] != first + 1 && first + 1 < count {
                let [a, b] = [first, first + 1].map(|index| [self.points[index], self.points[next[index]]]);
                if straddles(a, b) && straddles(b, a) {
                    return true;
                }
            }
        }
        false
    }

    /// Of polygons that do not cross, those that have their ink on the wrong side. `None` if one has
    /// ink on both.
    fn backward_contours(&self) -> Option<Vec<std::ops::Range<usize>>> {
        let mut backward = Vec::new();
        for range in self.ranges() {
            let (own, probe) = (&self.points[range.clone()], self.points[range.start]);
            let others = self.ranges().filter(|other| *other != range);
            let outside: i32 = others.map(|other| winding(&self.points[other], probe)).sum();
            let turn = if edges(own).map(|[from, to]| (from - probe).perp_dot(to - probe)).sum::<f32>() > 0.0
            {
                1
            } else {
                -1
            };
            match (outside, outside + turn) {
                (0, 1) | (1, 0) => {}
                (0, -1) | (-1, 0) => backward.push(range),
                _ => return None,
            }
        }
        Some(backward)
    }

    fn overlaid(&self) -> Self {
        let along_curves = self.points.iter().zip(&self.corners).filter(|(_, corner)| !**corner);
        let smooth: FxHashSet<_> = along_curves.map(|(point, _)| cell(*point)).collect();
        Self::of_shapes(self.snapped().simplify_shape(FillRule::NonZero), |point| {
            smooth.contains(&cell(point))
        })
    }

    fn snapped(&self) -> Vec<Vec<[f32; 2]>> {
        let snapped = |point: &Point| cell(*point).map(|steps| steps as f32 / GRID);
        self.contours().map(|(points, _)| points.iter().map(snapped).collect()).collect()
    }

    /// A point is a corner where its polygon turns, unless it `is_smooth`.
    fn of_shapes(shapes: Vec<Vec<Vec<[f32; 2]>>>, is_smooth: impl Fn(Point) -> bool) -> Self {
        let mut polygons = Self::default();
        for contour in shapes.into_iter().flatten() {
            let at = |index: usize| Point::from(contour[index % contour.len()]);
            for index in contour.len()..2 * contour.len() {
                let turns = is_corner(at(index) - at(index - 1), at(index + 1) - at(index));
                polygons.push(at(index), turns && !is_smooth(at(index)));
            }
            polygons.close();
        }
        polygons
    }
}

fn cell(point: Point) -> [i32; 2] {
    (point * GRID).round().to_array().map(|steps| steps as i32)
}

pub(crate) fn edges(points: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    points.iter().zip(points[1..].iter().chain(&points[..1])).map(|(from, to)| [*from, *to])
}

/// Whether the ends of `other` lie on both sides of an edge's line, or on it.
fn straddles([from, to]: [Point; 2], other: [Point; 2]) -> bool {
    let [a, b] = other.map(|point| (to - from).perp_dot(point - from));
    a * b <= 0.0
}

fn winding(points: &[Point], at: Point) -> i32 {
    let crossing = edges(points).filter(|[from, to]| (from.y <= at.y) != (to.y <= at.y));
    crossing
        .map(|[from, to]| match (to.y > from.y, (to - from).perp_dot(at - from) > 0.0) {
            (true, true) => 1,
            (false, false) => -1,
            _ => 0,
        })
        .sum()
}
