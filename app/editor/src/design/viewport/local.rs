//! Between the window and the pixels of one element, as its file counts them.

use egui::{Pos2, Vec2};
use quoin_ui::Placed;

use super::space::Space;

/// An element's own space as it was at one moment.
#[derive(Clone, Copy)]
pub struct Local {
    /// Its corners in the window, clockwise from the one that its points count from.
    corners: [Pos2; 4],
    pub size: Vec2,
}

impl Local {
    pub fn of(placed: &Placed<'_>, space: Space) -> Self {
        Self { corners: space.corners(placed), size: Vec2::from(placed.rect.size).max(Vec2::splat(1.0)) }
    }

    /// The same counted from the right, as a gradient is in a mirrored element.
    pub fn mirrored_if(self, is_mirrored: bool) -> Self {
        let [a, b, c, d] = self.corners;
        if is_mirrored { Self { corners: [b, a, d, c], ..self } } else { self }
    }

    /// The window's points for each of its pixels, along its two axes.
    fn axes(self) -> [Vec2; 2] {
        let [origin, right, _, below] = self.corners;
        let [x, y] = [(right - origin) / self.size.x, (below - origin) / self.size.y];
        // The engine rounds to pixels, which leaves a straight line no thickness to measure.
        match (self.size.x < 8.0, self.size.y < 8.0) {
            (false, true) => [x, -x.rot90() * if x.x * y.y < x.y * y.x { -1.0 } else { 1.0 }],
            (true, false) => [y.rot90() * if x.x * y.y < x.y * y.x { -1.0 } else { 1.0 }, y],
            _ => [x, y],
        }
    }

    pub fn to_window(self, place: impl Into<Vec2>) -> Pos2 {
        let ([x, y], place) = (self.axes(), place.into());
        self.corners[0] + x * place.x + y * place.y
    }

    pub fn to_local(self, point: Pos2) -> Vec2 {
        let place = super::space::Basis(self.axes()).unmap(point - self.corners[0]);
        if place.is_finite() { place } else { Vec2::ZERO }
    }
}

/// A step turned to the nearest eighth of a circle.
pub fn straightened(step: Vec2) -> Vec2 {
    let eighth = std::f32::consts::FRAC_PI_4;
    let way = Vec2::angled((step.angle() / eighth).round() * eighth);
    (way * way.dot(step)).round()
}
