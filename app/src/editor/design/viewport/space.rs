//! Between the window's points, the stage's pixels and each element's own space.

use egui::{Pos2, Vec2, vec2};
use quoin_ui::{Placed, Rect};

#[derive(Clone, Copy)]
pub struct Space {
    /// Where the stage is in the window.
    pub stage: egui::Rect,
    /// Pixels for each point.
    pub scale: f32,
}

impl Default for Space {
    fn default() -> Self {
        Self { stage: egui::Rect::ZERO, scale: 1.0 }
    }
}

impl Space {
    pub fn pixel(self, point: Pos2) -> [f32; 2] {
        ((point - self.stage.min) * self.scale).into()
    }

    pub fn point(self, pixel: [f32; 2]) -> Pos2 {
        self.stage.min + Vec2::from(pixel) / self.scale
    }

    pub fn corners(self, placed: &Placed<'_>) -> [Pos2; 4] {
        placed.corners().map(|corner| self.point(corner))
    }

    pub fn local(self, placed: &Placed<'_>, point: Pos2) -> Option<Vec2> {
        placed.to_local(self.pixel(point)).map(Vec2::from)
    }

    /// How steps in the window, near `point`, become steps in an element's own space.
    pub fn basis(self, placed: &Placed<'_>, point: Pos2) -> Option<Basis> {
        const REACH: f32 = 64.0;
        let step =
            |by: Vec2| Some((self.local(placed, point + by * REACH)? - self.local(placed, point)?) / REACH);
        Some(Basis([step(Vec2::X)?, step(Vec2::Y)?]))
    }
}

/// A linear map, as where it takes each axis. A drag keeps the one that it began with, since the
/// elements move under it.
#[derive(Clone, Copy)]
pub struct Basis(pub [Vec2; 2]);

impl Basis {
    pub fn map(self, step: Vec2) -> Vec2 {
        self.0[0] * step.x + self.0[1] * step.y
    }

    pub fn unmap(self, step: Vec2) -> Vec2 {
        let [x, y] = self.0;
        vec2(step.x * y.y - step.y * y.x, step.y * x.x - step.x * x.y) / (x.x * y.y - x.y * y.x)
    }
}

pub fn moved(rect: Rect, by: Vec2) -> Rect {
    Rect { origin: (Vec2::from(rect.origin) + by).into(), ..rect }
}
