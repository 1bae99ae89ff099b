//! Resizing, scaling and turning.

use egui::{Modifiers, Pos2, Vec2, vec2};
use quoin_edit::{
    Edit,
    geometry::{dragged_to, moved, transformed},
};
use quoin_ui::Rect;

use super::{Gesture, Grabbed, Pointer, Scene};
use crate::{
    design::viewport::{
        overlay::badge,
        snap::{Mark, Snapper},
        space::{Basis, Space, rect_of},
    },
    theme::Palette,
};

/// Degrees that Shift turns by.
const NOTCH: f32 = 15.0;

pub struct Resize {
    /// Each with its bounds in the root's space.
    all: Vec<(Grabbed, egui::Rect)>,
    bounds: egui::Rect,
    side: Vec2,
    /// The space that the handles lie in.
    own: Basis,
    snapper: Snapper,
    rects: Vec<(String, Rect)>,
}

impl Resize {
    pub fn new(ids: &[String], side: Vec2, at: Pos2, scene: &Scene<'_>) -> Option<Self> {
        let (document, space) = (&*scene.document, scene.space);
        let grab =
            |id: &String| Some((Grabbed::new(id, at, document, space)?, space.bounds(&document.placed(id)?)));
        let own = if let [only] = ids {
            space.basis(&document.placed(only)?, at)?
        } else {
            Basis([Vec2::X, Vec2::Y])
        };
        let snapper = document
            .outline()
            .parent(&ids[0])
            .map(|parent| scene.snapper(&parent.id, ids))
            .unwrap_or_default();
        Some(Self {
            all: ids.iter().filter_map(grab).collect(),
            bounds: space.around(document, ids)?,
            side,
            own,
            snapper,
            rects: Vec::new(),
        })
    }
}

impl Gesture for Resize {
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let edges = [0, 1].map(|axis| [&[0.0][..], &[], &[1.0]][(self.side[axis] + 1.0) as usize]);
        let reach = scene.reach(pointer).filter(|_| self.own.is_upright());
        let step = reach.map_or(self.own.map(pointer.step()).round(), |reach| {
            self.snapper.snap(self.bounds, pointer.step(), edges, reach)
        });
        let old = if let [(only, _)] = &self.all[..] { only.rect.size.into() } else { self.bounds.size() };
        let new = resized(old, self.side, step, pointer.modifiers);
        let place = |(one, bounds): &(Grabbed, egui::Rect)| {
            if self.all.len() > 1 {
                let factor = Vec2::from(new.size) / old.max(Vec2::splat(0.01));
                let shift =
                    Vec2::from(new.origin) + (bounds.min - self.bounds.min) * (factor - Vec2::splat(1.0));
                return Rect {
                    size: (Vec2::from(one.rect.size) * factor).round().into(),
                    ..moved(one.rect, one.parent.map(shift).round().into())
                };
            }
            Rect { size: new.size, ..moved(one.rect, one.shift_to(new, self.own).into()) }
        };
        self.rects = self.all.iter().map(|one| one.0.preview(place(one), scene.document)).collect();
        reach
            .map(|_| self.snapper.marks(rect_of(new).translate(self.bounds.min.to_vec2()), edges))
            .unwrap_or_default()
    }

    fn release(&mut self, _: Pointer, scene: &mut Scene<'_>) {
        scene.actions.push(dragged_to(scene.document, std::mem::take(&mut self.rects)).named("Resize"));
    }
}

/// Scales elements with all that is in them. Until it is let go, only their transforms change.
pub struct Scale {
    all: Vec<Grabbed>,
    /// Around them, as layout has them.
    bounds: egui::Rect,
    side: Vec2,
    factor: f32,
    origin: Pos2,
}

impl Scale {
    pub fn new(ids: &[String], mut side: Vec2, at: Pos2, scene: &Scene<'_>) -> Option<Self> {
        let all: Vec<_> =
            ids.iter().filter_map(|id| Grabbed::new(id, at, scene.document, scene.space)).collect();
        let bounds = all.iter().map(|one| rect_of(one.rect)).reduce(egui::Rect::union)?;
        side.x *= if all[0].is_mirrored { -1.0 } else { 1.0 };
        Some(Self { all, bounds, side, factor: 1.0, origin: bounds.min })
    }

    fn scaled(&self, rect: Rect) -> Rect {
        let origin = self.origin + (Pos2::from(rect.origin) - self.origin) * self.factor;
        Rect { origin: origin.into(), size: rect.size.map(|side| side * self.factor) }
    }
}

impl Gesture for Scale {
    /// Alt keeps the centre in place.
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let (first, from_centre) = (&self.all[0], pointer.modifiers.alt);
        let step = first.parent.map(pointer.step()) * vec2(if first.is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let reach = self.side * self.bounds.size() / 2.0;
        self.origin = self.bounds.center() - if from_centre { Vec2::ZERO } else { reach };
        let arm = self.bounds.center() + reach - self.origin;
        let factor = 1.0 + step.dot(arm) / arm.length_sq().max(1.0);
        self.factor = ((factor * 100.0).round() / 100.0).clamp(0.01, 100.0);
        for one in &self.all {
            let transform = transformed(&one.transform, one.rect, self.scaled(one.rect));
            scene.document.preview_drag(&one.id, one.layout.clone(), transform);
        }
        Vec::new()
    }

    fn release(&mut self, _: Pointer, scene: &mut Scene<'_>) {
        let ids: Vec<_> = self.all.iter().map(|one| one.id.clone()).collect();
        let edit = match self.all.iter().any(|one| one.is_keyed) {
            true => {
                dragged_to(scene.document, self.all.iter().map(|one| (one.id.clone(), self.scaled(one.rect))))
            }
            false => Edit::Scale {
                target: scene.document.target(&ids),
                factor: self.factor,
                origin: self.origin.into(),
            },
        };
        scene.actions.extend((self.factor != 1.0).then(|| edit.named("Scale")));
    }

    fn paint(&self, painter: &egui::Painter, _: Space) {
        if let Some(pointer) = painter.ctx().pointer_latest_pos() {
            let (words, accent) = (format!("{:.0}%", self.factor * 100.0), Palette::of(painter.ctx()).accent);
            badge(painter, pointer + vec2(30.0, -16.0), words, accent);
        }
    }
}

pub struct Rotate {
    one: Grabbed,
    /// In the root's space.
    pivot: Pos2,
    degrees: f32,
}

impl Rotate {
    pub fn new(id: &str, at: Pos2, scene: &Scene<'_>) -> Option<Self> {
        let (one, placed) = (Grabbed::new(id, at, scene.document, scene.space)?, scene.document.placed(id)?);
        let pivot = Vec2::from(one.transform.pivot.unwrap_or([0.5; 2])) * Vec2::from(placed.rect.size);
        Some(Self {
            pivot: scene.space.to_root(scene.space.point(placed.to_target(pivot.into()))),
            degrees: one.transform.rotate,
            one,
        })
    }
}

impl Gesture for Rotate {
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let turn = ((pointer.now - self.pivot).angle() - (pointer.start - self.pivot).angle()).to_degrees();
        let (mut transform, notch) =
            (self.one.transform.clone(), if pointer.modifiers.shift { NOTCH } else { 1.0 });
        let degrees =
            ((transform.rotate + if self.one.is_mirrored { -turn } else { turn }) / notch).round() * notch;
        self.degrees = 180.0 - (180.0 - degrees).rem_euclid(360.0);
        transform.rotate = self.degrees;
        scene.document.preview_drag(&self.one.id, self.one.layout.clone(), transform);
        Vec::new()
    }

    fn release(&mut self, _: Pointer, scene: &mut Scene<'_>) {
        let target = scene.document.target(std::slice::from_ref(&self.one.id));
        scene.actions.push(target.set("transform.rotate", self.degrees).named("Rotate"));
    }
}

/// The new rectangle, in the element's old space, after a handle has moved by `step`. Shift keeps the
/// proportions, and Alt the centre.
fn resized(old: Vec2, side: Vec2, step: Vec2, modifiers: Modifiers) -> Rect {
    let mut size = (old + side * step * if modifiers.alt { 2.0 } else { 1.0 }).max(vec2(1.0, 1.0));
    if modifiers.shift && old.min_elem() > 0.0 {
        size = old * (size / old * side.abs()).max_elem();
    }
    let (mut origin, mut new) = (Vec2::ZERO, old);
    for axis in (0..2).filter(|axis| side[*axis] != 0.0 || modifiers.shift) {
        new[axis] = if modifiers.shift { size[axis].round() } else { size[axis] };
        let fixed = if modifiers.alt { 0.5 } else { (1.0 - side[axis]) / 2.0 };
        origin[axis] = (old[axis] - new[axis]) * fixed;
    }
    Rect { origin: origin.into(), size: new.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_side_stays_put_unless_alt_holds_the_centre() {
        let drag = |side, step, modifiers| resized(vec2(200.0, 100.0), side, step, modifiers);
        let rect = |origin, size| Rect { origin, size };
        assert_eq!(
            drag(vec2(-1.0, 0.0), vec2(20.0, 50.0), Modifiers::NONE),
            rect([20.0, 0.0], [180.0, 100.0])
        );
        assert_eq!(
            drag(vec2(1.0, 1.0), vec2(10.0, 5.0), Modifiers::ALT),
            rect([-10.0, -5.0], [220.0, 110.0])
        );
        assert_eq!(
            drag(vec2(1.0, 0.0), vec2(200.0, 0.0), Modifiers::SHIFT),
            rect([0.0, -50.0], [400.0, 200.0])
        );
        assert_eq!(drag(vec2(1.0, 0.0), vec2(-900.0, 0.0), Modifiers::NONE), rect([0.0, 0.0], [1.0, 100.0]));
    }
}
