//! Dragging a point of a shape, or one of its handles.

use egui::{Pos2, Vec2};
use quoin_edit::{
    Document, Edit,
    geometry::{drags_transform, moved, placed_at},
    paths::Path,
};
use quoin_ui::Rect;

use super::{Gesture, Grabbed, Pointer, Scene};
use crate::design::viewport::{
    local::{Local, straightened},
    points::{Grip, Points},
    snap::Mark,
    space::{Basis, Space},
};

/// All the steps of a drag have one label, which makes them one step of the history.
const LABEL: &str = "Edit points";

/// A shape as it was before its points changed.
pub struct Reshaping {
    one: Grabbed,
    own: Basis,
    local: Local,
    pub path: Path,
}

impl Reshaping {
    pub fn new(points: &Points, document: &Document, space: Space) -> Option<Self> {
        let (path, local) = points.path(document, space)?;
        let at = local.to_window(Vec2::ZERO);
        let own = space.basis(&document.placed(&points.id)?, at)?;
        Some(Self { one: Grabbed::new(&points.id, at, document, space)?, own, local, path })
    }

    fn drawn_in(&self, path: &Path, rect: Rect, document: &Document) -> Edit {
        document.target(std::slice::from_ref(&self.one.id)).set_many(path.properties(rect))
    }

    /// The edit that gives it a path, and leaves its box as it is.
    fn in_its_box(&self, path: &Path, document: &Document) -> Edit {
        self.drawn_in(path, Rect { origin: [0.0; 2], size: self.local.size.into() }, document).named(LABEL)
    }

    /// The same with a box that fits the path, unless that would move neighbours or belong to one state or key.
    pub fn fitted(&self, path: &Path, document: &Document) -> Edit {
        let Grabbed { id, in_flow, rect, .. } = &self.one;
        if *in_flow
            || drags_transform(document, id)
            || document.conditions_of(id).is_some()
            || self.one.is_mirrored
        {
            return self.in_its_box(path, document);
        }
        let bounds = path.bounds();
        let shift = self.one.shift_to(bounds, self.own);
        let rect = Rect { size: bounds.size, ..moved(*rect, shift.into()) };
        self.drawn_in(path, bounds, document).and(placed_at(document, [(id.clone(), rect)])).named(LABEL)
    }
}

pub struct Bend {
    shape: Reshaping,
    pub index: usize,
    /// Of the handle, if it holds one.
    side: Option<usize>,
    is_new: bool,
    now: Path,
}

impl Bend {
    /// A press on a curve adds a point there.
    pub fn new(points: &Points, grip: Grip, scene: &Scene<'_>) -> Option<Self> {
        let mut shape = Reshaping::new(points, scene.document, scene.space)?;
        let (index, side) = match grip {
            Grip::Vertex(index) => (index, None),
            Grip::Handle(index, side) => (index, Some(side)),
            Grip::Curve(curve, share) => (shape.path.split(curve, share), None),
        };
        Some(Self { now: shape.path.clone(), shape, index, side, is_new: matches!(grip, Grip::Curve(..)) })
    }
}

impl Gesture for Bend {
    /// Shift keeps to multiples of 45°. Alt moves a handle without its opposite, or pulls new ones out of a point.
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let (before, modifiers) = (self.shape.path.vertices[self.index], pointer.modifiers);
        let tidied = |step: Vec2| if modifiers.shift { straightened(step) } else { step.round() };
        let (step, mut vertex) = (self.shape.own.map(pointer.step()), before);
        match self.side {
            None if modifiers.alt => vertex.handles = [-tidied(step), tidied(step)].map(Into::into),
            None => vertex.at = (Pos2::from(before.at) + tidied(step)).into(),
            Some(side) => {
                let [own, other] = [side, 1 - side].map(|side| Vec2::from(before.handles[side]));
                let handle = tidied(own + step);
                vertex.handles[side] = handle.into();
                let is_smooth = own.normalized().dot(other.normalized()) < -0.99;
                if is_smooth && !modifiers.alt && handle != Vec2::ZERO {
                    vertex.handles[1 - side] = (-handle.normalized() * other.length()).into();
                }
            }
        }
        if std::mem::replace(&mut self.now.vertices[self.index], vertex) != vertex {
            scene.actions.push(self.shape.in_its_box(&self.now, scene.document));
        }
        Vec::new()
    }

    /// A double click makes a corner smooth, or a smooth point a corner.
    fn release(&mut self, pointer: Pointer, scene: &mut Scene<'_>) {
        let toggles = pointer.is_double && !pointer.has_moved && self.side.is_none() && !self.is_new;
        if toggles {
            self.now.toggle_smooth(self.index);
        }
        if toggles || pointer.has_moved || self.is_new {
            scene.actions.push(self.shape.fitted(&self.now, scene.document));
        }
    }
}
