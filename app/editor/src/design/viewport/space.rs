//! Between the window's points, the stage's pixels, the root's units and each element's own space.

use egui::{Pos2, Rect, Vec2, vec2};
use quoin_edit::Document;
use quoin_ui::Placed;

#[derive(Clone, Copy, PartialEq)]
pub struct Space {
    /// Where the stage is in the window.
    pub stage: Rect,
    /// Pixels for each point.
    pub scale: f32,
    /// Where the screen's corner is in the window.
    pub origin: Pos2,
    /// Points for each unit of the root's space.
    pub zoom: f32,
}

impl Default for Space {
    fn default() -> Self {
        Self { stage: Rect::ZERO, scale: 1.0, origin: Pos2::ZERO, zoom: 1.0 }
    }
}

impl Space {
    pub fn pixel(self, point: Pos2) -> [f32; 2] {
        ((point - self.stage.min) * self.scale).into()
    }

    pub fn point(self, pixel: [f32; 2]) -> Pos2 {
        self.stage.min + Vec2::from(pixel) / self.scale
    }

    pub fn to_root(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.zoom).to_pos2()
    }

    pub fn to_window(self, place: Pos2) -> Pos2 {
        self.origin + place.to_vec2() * self.zoom
    }

    pub fn rect_to_window(self, rect: Rect) -> Rect {
        Rect { min: self.to_window(rect.min), max: self.to_window(rect.max) }
    }

    /// In the window.
    pub fn corners(self, placed: &Placed<'_>) -> [Pos2; 4] {
        placed.corners().map(|corner| self.point(corner))
    }

    /// The upright rectangle around an element as it is seen, in the root's space.
    pub fn bounds(self, placed: &Placed<'_>) -> Rect {
        let (seen, own) = (
            Rect::from_points(&self.corners(placed).map(|corner| self.to_root(corner))),
            rect_of(placed.rect),
        );
        // The engine rounds to pixels, and those are coarse when zoomed out.
        let is_near = |a: Pos2, b: Pos2| (a - b).abs().max_elem() * self.zoom * self.scale <= 1.01;
        if is_near(seen.min, own.min) && is_near(seen.max, own.max) { own } else { seen }
    }

    /// The same around several.
    pub fn around<'a>(self, document: &Document, ids: impl IntoIterator<Item = &'a String>) -> Option<Rect> {
        ids.into_iter().filter_map(|id| Some(self.bounds(&document.placed(id)?))).reduce(Rect::union)
    }

    pub fn local(self, placed: &Placed<'_>, point: Pos2) -> Option<Vec2> {
        placed.to_local(self.pixel(point)).map(Vec2::from)
    }

    /// How steps in the root's space, near a point of the window, become steps in an element's own.
    pub fn basis(self, placed: &Placed<'_>, point: Pos2) -> Option<Basis> {
        const REACH: f32 = 256.0;
        let step = |by: Vec2| {
            Some((self.local(placed, point + by * REACH)? - self.local(placed, point)?) * self.zoom / REACH)
        };
        let exact = |step: Vec2| if (step - step.round()).length() < 1e-3 { step.round() } else { step };
        Some(Basis([step(Vec2::X)?, step(Vec2::Y)?].map(exact)))
    }
}

pub fn rect_of(rect: quoin_ui::Rect) -> Rect {
    Rect::from_min_size(rect.origin.into(), rect.size.into())
}

/// A linear map, as where it takes each axis. A drag keeps the one that it began with, since the
/// elements move under it.
#[derive(Clone, Copy)]
pub struct Basis(pub [Vec2; 2]);

impl Basis {
    pub fn map(self, step: Vec2) -> Vec2 {
        self.0[0] * step.x + self.0[1] * step.y
    }

    pub fn is_upright(self) -> bool {
        self.0 == [Vec2::X, Vec2::Y]
    }

    pub fn unmap(self, step: Vec2) -> Vec2 {
        let [x, y] = self.0;
        vec2(step.x * y.y - step.y * y.x, step.y * x.x - step.x * x.y) / (x.x * y.y - x.y * y.x)
    }
}

/// Whether an element's x runs from the right, as it does in a parent that is mirrored.
pub fn lies_mirrored(document: &Document, id: &str) -> bool {
    document
        .outline()
        .parent(id)
        .and_then(|parent| document.placed(&parent.id))
        .is_some_and(|parent| parent.is_mirrored)
}
