//! The colour that a solid or gradient paint has at each point.

use glam::Vec4;
use quoin_formats::{Color, internal::Ramp};
use skrifa::color::{Brush, ColorStop, Extend};

use crate::polygons::Point;

/// What says how far along its colours a point is.
enum Shape {
    Solid,
    Linear {
        start: Point,
        along: Point,
    },
    /// Between two circles: the first one, and how its centre and radius change on the way to the second.
    Radial {
        centre: Point,
        radius: f32,
        shift: Point,
        growth: f32,
    },
    /// In degrees, clockwise.
    Sweep {
        centre: Point,
        start: f32,
        end: f32,
    },
}

pub(super) struct Shader {
    shape: Shape,
    colors: Ramp,
    extend: Extend,
}

fn stops(brush: &Brush<'_>) -> (Vec<ColorStop>, Extend) {
    match *brush {
        Brush::Solid { palette_index, alpha } => {
            (vec![ColorStop { offset: 0.0, palette_index, alpha }], Extend::Pad)
        }
        Brush::LinearGradient { color_stops, extend, .. }
        | Brush::RadialGradient { color_stops, extend, .. }
        | Brush::SweepGradient { color_stops, extend, .. } => (color_stops.to_vec(), extend),
    }
}

/// The entries of the palette that a brush uses.
pub(super) fn entries(brush: &Brush<'_>) -> impl Iterator<Item = u16> + use<> {
    stops(brush).0.into_iter().map(|stop| stop.palette_index)
}

impl Shader {
    /// `color` gives each entry of the palette.
    pub(super) fn new(brush: &Brush<'_>, color: impl Fn(u16) -> Color) -> Self {
        let point = |point: read_fonts::types::Point<f32>| Point::new(point.x, point.y);
        let shape = match *brush {
            Brush::Solid { .. } => Shape::Solid,
            Brush::LinearGradient { p0, p1, .. } => {
                Shape::Linear { start: point(p0), along: point(p1) - point(p0) }
            }
            Brush::RadialGradient { c0, r0, c1, r1, .. } => {
                Shape::Radial { centre: point(c0), radius: r0, shift: point(c1) - point(c0), growth: r1 - r0 }
            }
            Brush::SweepGradient { c0, start_angle, end_angle, .. } => {
                Shape::Sweep { centre: point(c0), start: start_angle, end: end_angle }
            }
        };
        let (stops, extend) = stops(brush);
        let premultiplied = |stop: &ColorStop| {
            let straight = Vec4::from(color(stop.palette_index).0.map(f32::from)) / 255.0;
            (stop.offset, (straight.with_w(1.0) * straight.w * stop.alpha.clamp(0.0, 1.0)).into())
        };
        Self { shape, colors: Ramp::new(stops.iter().map(premultiplied)), extend }
    }

    /// The premultiplied colour at a point in font units.
    pub(super) fn at(&self, point: Point) -> Vec4 {
        let extended = |place: f32| match self.extend {
            Extend::Repeat => place.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (place.rem_euclid(2.0) - 1.0).abs(),
            _ => place,
        };
        let place = self.shape.place(point).map(extended).filter(|place| !place.is_nan());
        place.map_or(Vec4::ZERO, |place| self.colors.at(place).into())
    }
}

impl Shape {
    /// 0 at the first colour and 1 at the last. `None` where nothing is painted.
    fn place(&self, point: Point) -> Option<f32> {
        match *self {
            Self::Solid => Some(0.0),
            Self::Linear { start, along } => Some((point - start).dot(along) / along.length_squared()),
            Self::Sweep { centre, start, end } => {
                let angle = (-(point - centre).to_angle().to_degrees()).rem_euclid(360.0);
                Some((angle - start) / (end - start))
            }
            // The last of the circles through the point whose radius is not negative.
            Self::Radial { centre, radius, shift, growth } => {
                let a = shift.length_squared() - growth * growth;
                let b = (point - centre).dot(shift) + radius * growth;
                let c = (point - centre).length_squared() - radius * radius;
                // This form of the roots loses no digits when `a` is nearly 0.
                let q = b + (b * b - a * c).sqrt().copysign(b);
                let roots = [q / a, c / q].into_iter();
                roots.filter(|root| root.is_finite() && radius + root * growth >= 0.0).reduce(f32::max)
            }
        }
    }
}
