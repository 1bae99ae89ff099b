//! Glyph outlines as curves, and as the polygons that images are made from.

use i_overlay::{core::fill_rule::FillRule, float::simplify::SimplifyShape};

pub(crate) type Point = glam::Vec2;

/// How far a polygon may stray from its curve, in pixels: under a step of an 8-bit field of range 4.
const TOLERANCE: f32 = 0.012;
const MAX_STEPS: f32 = 256.0;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Curve {
    Line([Point; 2]),
    Quadratic([Point; 3]),
    Cubic([Point; 4]),
}

impl Curve {
    pub(crate) fn points(&self) -> &[Point] {
        match self {
            Self::Line(points) => points,
            Self::Quadratic(points) => points,
            Self::Cubic(points) => points,
        }
    }

    fn at(&self, t: f32) -> Point {
        let s = 1.0 - t;
        match *self {
            Self::Line([a, b]) => a * s + b * t,
            Self::Quadratic([a, b, c]) => a * (s * s) + b * (2.0 * s * t) + c * (t * t),
            Self::Cubic([a, b, c, d]) => {
                a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
            }
        }
    }

    /// Wang's bound on the equal steps that keep chords within the tolerance.
    fn steps(&self) -> u32 {
        let points = self.points();
        let bend = points
            .windows(3)
            .map(|three| (three[0] - three[1] * 2.0 + three[2]).length())
            .fold(0.0, f32::max);
        let degree = points.len() as f32 - 1.0;
        (degree * (degree - 1.0) / 8.0 * bend / TOLERANCE).sqrt().ceil().clamp(1.0, MAX_STEPS) as u32
    }
}

/// Closed contours, one after another, in pixels with y down.
pub(crate) struct Outline(pub Vec<Curve>);

impl Outline {
    pub(crate) fn flatten(&self) -> Polygons {
        let mut polygons = Polygons::default();
        let mut first = None;
        for curve in &self.0 {
            let (start, end) = (curve.points()[0], curve.points()[curve.points().len() - 1]);
            if curve.points().iter().all(|point| *point == start) {
                continue;
            }
            let steps = curve.steps();
            polygons.points.push(start);
            polygons.points.extend((1..steps).map(|step| curve.at(step as f32 / steps as f32)));
            if *first.get_or_insert(start) == end {
                polygons.close();
                first = None;
            }
        }
        polygons.close();
        polygons
    }
}

/// Closed polygons, filled where their winding is not zero.
#[derive(Default)]
pub(crate) struct Polygons {
    points: Vec<Point>,
    /// Where in `points` each polygon ends.
    ends: Vec<usize>,
}

impl Polygons {
    fn close(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.points.len() - start < 3 {
            self.points.truncate(start);
        } else {
            self.ends.push(self.points.len());
        }
    }

    pub(crate) fn contours(&self) -> impl Iterator<Item = &[Point]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, end)| &self.points[start..*end])
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.contours().flat_map(|points| {
            points.iter().zip(points[1..].iter().chain(&points[..1])).map(|(from, to)| [*from, *to])
        })
    }

    /// The least and greatest corner, unless there is nothing to draw.
    pub(crate) fn bounds(&self) -> Option<[Point; 2]> {
        let first = *self.points.first()?;
        Some(self.points.iter().fold([first; 2], |[min, max], point| [min.min(*point), max.max(*point)]))
    }

    pub(crate) fn translate(&mut self, by: Point) {
        self.points.iter_mut().for_each(|point| *point += by);
    }

    /// The same area with no edge inside it, which a distance field would show as a seam.
    pub(crate) fn merged(&self) -> Self {
        let contours: Vec<Vec<[f32; 2]>> =
            self.contours().map(|points| points.iter().map(Point::to_array).collect()).collect();
        let mut merged = Self::default();
        for contour in contours.simplify_shape(FillRule::NonZero).into_iter().flatten() {
            merged.points.extend(contour.into_iter().map(Point::from));
            merged.close();
        }
        merged
    }
}

#[cfg(test)]
impl Polygons {
    pub(crate) fn from_contours(contours: &[Vec<(f32, f32)>]) -> Self {
        let mut polygons = Self::default();
        for contour in contours {
            polygons.points.extend(contour.iter().map(|point| Point::from(*point)));
            polygons.close();
        }
        polygons
    }
}
