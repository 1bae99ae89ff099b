//! The colour of a layer at each sample.

use std::f32::consts::TAU;

use glam::Vec4;
use quoin_formats::{
    Color, Gradient, GradientShape, LetteringLayer, Paint, Picture,
    internal::{Ramp, TextLayer},
};

use super::Sheet;
use crate::polygons::Point;

pub(super) struct Source<'a> {
    color: Vec4,
    gradient: Option<Spread>,
    texture: Option<Tiles<'a>>,
}

/// A gradient over a box.
struct Spread {
    colors: Ramp,
    shape: GradientShape,
    /// Where it starts, or its centre.
    start: Point,
    /// From there to where it ends; for a radial one, its two radii.
    along: Point,
}

struct Tiles<'a> {
    picture: &'a Picture,
    corner: Point,
    /// The side of one of its texels.
    texel: f32,
    is_nearest: bool,
}

fn to_floats(color: [u8; 4]) -> Vec4 {
    Vec4::from(color.map(f32::from)) / 255.0
}

impl<'a> Source<'a> {
    pub(super) fn solid(color: Color) -> Self {
        Self { color: to_floats(color.premultiplied()), gradient: None, texture: None }
    }

    /// A gradient spans the letter's own width, and the height of the capitals, so that it runs level along a line.
    pub(super) fn new(
        layer: &LetteringLayer,
        texture: Option<&'a Picture>,
        text: Color,
        sheet: &Sheet,
    ) -> Self {
        let [min, max] = sheet.shape.bounds().unwrap_or_default();
        let corner = Point::new(min.x, sheet.pen.y - TextLayer::GRADIENT_HEIGHT * sheet.em.y);
        let size = Point::new(max.x, sheet.pen.y) - corner;
        let source = match &layer.paint {
            Some(Paint::Solid(color)) => Self::solid(*color),
            Some(Paint::Gradient(gradient)) => {
                Self { gradient: Some(Spread::new(gradient, corner, size)), ..Self::solid(Color::WHITE) }
            }
            _ => Self::solid(layer.default_color(text)),
        };
        let texel = sheet.unit * layer.texture_scale.unwrap_or(1.0);
        let fineness = sheet.fineness as f32;
        let corner = (corner / fineness).round() * fineness;
        // Averaging the samples is filter enough for a texture that is not enlarged.
        let is_nearest = sheet.is_hard || (sheet.fineness > 1 && texel <= fineness);
        Self { texture: texture.map(|picture| Tiles { picture, corner, texel, is_nearest }), ..source }
    }

    /// Premultiplied.
    pub(super) fn at(&self, point: Point) -> Vec4 {
        let color = self.gradient.as_ref().map_or(self.color, |gradient| gradient.at(point));
        self.texture.as_ref().map_or(color, |texture| color * texture.at(point))
    }
}

impl Spread {
    fn new(gradient: &Gradient, corner: Point, size: Point) -> Self {
        let (centre, direction) = (corner + size / 2.0, Point::from_angle(gradient.angle.to_radians()));
        let ends = gradient.start.zip(gradient.end).filter(|(start, end)| start != end);
        let (start, along) = match (ends.map(|(start, end)| [start, end].map(Point::from)), gradient.shape) {
            (Some([start, end]), GradientShape::Radial) => {
                (corner + start * size, start.distance(end) * size)
            }
            (Some([start, end]), _) => (corner + start * size, (end - start) * size),
            (None, GradientShape::Radial) => (centre, size / 2.0),
            (None, GradientShape::Conic) => (centre, direction),
            (None, _) => {
                let along = direction * size.dot(direction.abs());
                (centre - along / 2.0, along)
            }
        };
        Self { colors: Ramp::of(gradient), shape: gradient.shape, start, along }
    }

    fn at(&self, point: Point) -> Vec4 {
        let from_start = point - self.start;
        let place = match self.shape {
            GradientShape::Radial => (from_start / self.along).length(),
            GradientShape::Conic => ((from_start.to_angle() - self.along.to_angle()) / TAU).rem_euclid(1.0),
            _ => from_start.dot(self.along) / self.along.length_squared(),
        };
        self.colors.at(place).into()
    }
}

impl Tiles<'_> {
    fn at(&self, point: Point) -> Vec4 {
        let texel = |place: Point| {
            let [x, y] =
                [0, 1].map(|axis| (place[axis] as i32).rem_euclid(self.picture.size()[axis] as i32) as u32);
            to_floats(self.picture.pixel(x, y).try_into().unwrap_or_default())
        };
        let place = (point - self.corner) / self.texel;
        if self.is_nearest {
            return texel(place.floor());
        }
        let first = (place - 0.5).floor();
        let share = place - 0.5 - first;
        let row = |first: Point| texel(first).lerp(texel(first + Point::X), share.x);
        row(first).lerp(row(first + Point::Y), share.y)
    }
}
