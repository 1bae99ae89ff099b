use quoin_formats::Sides;

/// A rectangle, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub origin: [f32; 2],
    /// Width and height.
    pub size: [f32; 2],
}

impl Rect {
    /// From its left, top, width and height.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { origin: [x, y], size: [width, height] }
    }

    /// The right edge for axis 0, and the bottom for axis 1.
    #[inline]
    pub fn end(self, axis: usize) -> f32 {
        self.origin[axis] + self.size[axis]
    }

    /// Its middle.
    pub fn center(self) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + self.size[axis] / 2.0)
    }

    /// The part that lies in another too, unless there is none.
    pub fn within(self, other: Self) -> Option<Self> {
        let origin = [0, 1].map(|axis| self.origin[axis].max(other.origin[axis]));
        let size = [0, 1].map(|axis| self.end(axis).min(other.end(axis)) - origin[axis]);
        (size[0] >= 0.0 && size[1] >= 0.0).then_some(Self { origin, size })
    }

    /// With each side moved inward, to no less than nothing.
    #[must_use]
    #[inline]
    pub fn inset(self, Sides([top, right, bottom, left]): Sides) -> Self {
        let ([x, y], [width, height]) = (self.origin, self.size);
        Self::new(x + left, y + top, (width - left - right).max(0.0), (height - top - bottom).max(0.0))
    }

    /// Whether a point lies inside. The right and bottom edges do not.
    pub fn contains(self, point: [f32; 2]) -> bool {
        (0..2).all(|axis| point[axis] >= self.origin[axis] && point[axis] < self.end(axis))
    }
}

/// The signed distance from a box at the origin whose corners are rounded, clockwise from the top left.
pub fn rounded_distance(point: glam::Vec2, size: glam::Vec2, radius: [f32; 4]) -> f32 {
    let from_centre = point - size / 2.0;
    let corner = [[0, 1], [3, 2]][usize::from(from_centre.y > 0.0)][usize::from(from_centre.x > 0.0)];
    let radius = radius[corner].min(size.min_element() / 2.0);
    let past = from_centre.abs() - size / 2.0 + radius;
    past.max(glam::Vec2::ZERO).length() + past.max_element().min(0.0) - radius
}
