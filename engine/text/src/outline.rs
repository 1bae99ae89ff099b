//! Glyph outlines as curves, and their flattening into polygons.

use crate::polygons::{Point, Polygons, is_corner};

const MAX_STEPS: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Line([Point; 2]),
    Quadratic([Point; 3]),
    Cubic([Point; 4]),
}

impl Curve {
    fn points(&self) -> &[Point] {
        match self {
            Self::Line(points) => points,
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
        }
    }

    /// The point at `t`, and the second derivative there.
    fn at(&self, t: f32) -> [Point; 2] {
        let s = 1.0 - t;
        match *self {
            Self::Line([a, b]) => [a * s + b * t, Point::ZERO],
            Self::Quadratic([a, b, c]) => {
                [a * (s * s) + b * (2.0 * s * t) + c * (t * t), (a - b * 2.0 + c) * 2.0]
            }
            Self::Cubic([a, b, c, d]) => [
                a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t),
                ((a - b * 2.0 + c) * s + (b - c * 2.0 + d) * t) * 6.0,
            ],
        }
    }

    /// The directions in which it sets out and arrives, unless it is a single point.
    fn tangents(&self) -> Option<[Point; 2]> {
        let (points, last) = (self.points(), self.points()[self.points().len() - 1]);
        let leaving = *points.iter().find(|point| **point != points[0])? - points[0];
        Some([leaving, last - *points.iter().rfind(|point| **point != last)?])
    }

    /// Wang's bound on the equal steps that keep chords within the tolerance. Only bending across the
    /// curve counts, unless it doubles back: a change of pace along it moves no edge.
    fn steps(&self, tolerance: f32) -> u32 {
        let points = self.points();
        let chord = (points[points.len() - 1] - points[0]).normalize_or_zero();
        let is_shallow = points
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .all(|leg| leg.dot(chord) > 2.0 * leg.perp_dot(chord).abs());
        let bend = |three: &[Point]| {
            let bend = three[0] - three[1] * 2.0 + three[2];
            if is_shallow {
                bend.perp_dot(chord).abs() + 0.3 * bend.dot(chord).abs().min(3.0 * bend.perp_dot(chord).abs())
            } else {
                bend.length()
            }
        };
        let (most, degree) = (points.windows(3).map(bend).fold(0.0, f32::max), points.len() as f32 - 1.0);
        (degree * (degree - 1.0) / 8.0 * most / tolerance).sqrt().ceil().clamp(1.0, MAX_STEPS) as u32
    }
}

/// Closed contours, one after another, in pixels with y down.
#[derive(Default)]
pub(crate) struct Outline(pub Vec<Curve>);

impl Outline {
    /// Whether it is all straight lines between the corners of pixels, as a pixel font's is at its own size.
    pub(crate) fn is_on_grid(&self) -> bool {
        let is_corner = |point: &Point| point.distance_squared(point.round()) < 1e-3;
        self.0.iter().all(|curve| matches!(curve, Curve::Line(ends) if ends.iter().all(is_corner)))
    }

    /// The same, with each point moved by an affine map.
    pub(crate) fn mapped(mut self, map: impl Fn(Point) -> Point) -> Self {
        for curve in &mut self.0 {
            *curve = match *curve {
                Curve::Line(points) => Curve::Line(points.map(&map)),
                Curve::Quadratic(points) => Curve::Quadratic(points.map(&map)),
                Curve::Cubic(points) => Curve::Cubic(points.map(&map)),
            };
        }
        self
    }

    /// Polygons that stray from the curves by less than `tolerance`.
    ///
    /// Chords cut inside a curve, which would make round letters thin. So their ends are pushed out by
    /// two thirds of that gap, which keeps the area.
    pub(crate) fn flatten(&self, tolerance: f32) -> Polygons {
        let mut polygons = Polygons::with_capacity(self.0.len() * 4);
        // The open contour's first point, its index and its tangent; and the tangent that came last.
        let mut open: Option<(Point, usize, Point)> = None;
        let mut arriving = Point::ZERO;
        for (curve, [leaving, last]) in self.0.iter().filter_map(|curve| Some((curve, curve.tangents()?))) {
            let (start, end) = (curve.points()[0], curve.points()[curve.points().len() - 1]);
            let (first, index, first_tangent) = *open.get_or_insert((start, polygons.len(), leaving));
            polygons.push(start, is_corner(std::mem::replace(&mut arriving, last), leaving));
            let steps = curve.steps(tolerance);
            let step = (steps as f32).recip();
            for [point, bend] in (1..steps).map(|index| curve.at(index as f32 * step)) {
                polygons.push(point - bend * (step * step / 12.0), false);
            }
            if first == end {
                polygons.set_corner(index, is_corner(last, first_tangent));
                polygons.close();
                open = None;
            }
        }
        polygons.close();
        polygons
    }
}
