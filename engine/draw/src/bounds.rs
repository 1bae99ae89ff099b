use glam::{Mat3, Vec2};

use crate::Rect;

/// An upright rectangle by its corners. One with no area is empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.origin.into(), max: Vec2::new(rect.end(0), rect.end(1)) }
    }
}

impl Bounds {
    /// A union with it changes nothing.
    pub const NOTHING: Self = Self { min: Vec2::splat(1e18), max: Vec2::splat(-1e18) };
    pub const EVERYTHING: Self = Self { min: Self::NOTHING.max, max: Self::NOTHING.min };

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    #[inline]
    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    #[inline]
    pub fn area(self) -> f32 {
        self.size().element_product()
    }

    pub fn rect(self) -> Rect {
        if self.is_empty() {
            Rect::default()
        } else {
            Rect { origin: self.min.into(), size: self.size().into() }
        }
    }

    #[inline]
    pub fn corners(self) -> [f32; 4] {
        [self.min.x, self.min.y, self.max.x, self.max.y]
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if shared.is_empty() { Self::NOTHING } else { shared }
    }

    #[cfg(test)]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The part of a rounded box that no corner reaches into.
    #[inline]
    pub fn within_corners(self, radius: [f32; 4]) -> Self {
        let largest = radius.into_iter().fold(0.0, f32::max).min(self.size().min_element() / 2.0);
        self.grown(-0.3 * largest)
    }

    /// The bounds of its corners under a matrix. What reaches behind the eye may be anywhere.
    pub fn transformed(self, matrix: &Mat3) -> Self {
        if self.is_empty() {
            return Self::NOTHING;
        }
        if is_axis_aligned(matrix) {
            let (scale, shift) = (Vec2::new(matrix.x_axis.x, matrix.y_axis.y), matrix.z_axis.truncate());
            let (start, end) = (self.min * scale + shift, self.max * scale + shift);
            return Self { min: start.min(end), max: start.max(end) };
        }
        if [matrix.x_axis.z, matrix.y_axis.z, matrix.z_axis.z] == [0.0, 0.0, 1.0] {
            // With no perspective, each axis adds its own least and greatest share.
            let [across, down, shift] =
                [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(|axis| axis.truncate());
            let [left, right] = [across * self.min.x, across * self.max.x];
            let [top, bottom] = [down * self.min.y, down * self.max.y];
            return Self {
                min: left.min(right) + top.min(bottom) + shift,
                max: left.max(right) + top.max(bottom) + shift,
            };
        }
        let corners = [self.min, self.max.with_y(self.min.y), self.max, self.min.with_y(self.max.y)]
            .map(|corner| *matrix * corner.extend(1.0));
        if corners.iter().any(|corner| corner.z <= 1e-6) {
            return Self::EVERYTHING;
        }
        Self::around(corners.map(|corner| corner.truncate() / corner.z))
    }
}

/// Whether a matrix only scales and moves.
pub fn is_axis_aligned(matrix: &Mat3) -> bool {
    [matrix.x_axis.y, matrix.x_axis.z, matrix.y_axis.x, matrix.y_axis.z] == [0.0; 4] && matrix.z_axis.z == 1.0
}
