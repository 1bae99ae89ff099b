//! One press of the pointer in the viewport, from button down to button up.

mod adjusting;
mod bending;
mod drawing;
mod moving;
mod shading;
mod shaping;

use egui::{Key, Modifiers, Painter, PointerButton, Pos2, Rect, Ui, Vec2};
use quoin_edit::{Document, geometry};
use quoin_formats::{Layout, Transform};

pub use self::{
    adjusting::Guide,
    bending::{Bend, Reshaping},
    drawing::{Draw, Marquee},
    moving::Move,
    shading::{GradientLine, Shade},
};
use super::{
    handles::{Frame, Handle},
    overlay,
    snap::{Mark, Snapper},
    space::{Basis, Space, lies_mirrored, rect_of},
};
use crate::{
    action::{Action, Actions},
    preferences::View,
};

/// Points that the pointer has to travel before a press becomes a drag, and from which things snap.
const THRESHOLD: f32 = 4.0;
const SNAP_REACH: f32 = 6.0;

/// What a gesture works with in one frame.
pub struct Scene<'a> {
    pub document: &'a mut Document,
    pub actions: &'a mut Actions,
    pub space: Space,
    pub view: View,
}

/// The pointer, in the root's space.
#[derive(Clone, Copy, PartialEq)]
pub struct Pointer {
    start: Pos2,
    now: Pos2,
    modifiers: Modifiers,
    /// Whether it has ever left the start.
    has_moved: bool,
    is_double: bool,
}

impl Pointer {
    fn step(self) -> Vec2 {
        self.now - self.start
    }
}

impl Scene<'_> {
    /// How far things pull, in the root's space. Ctrl suspends it.
    fn reach(&self, pointer: Pointer) -> Option<f32> {
        (self.view.snapping && !pointer.modifiers.command).then_some(SNAP_REACH / self.space.zoom)
    }

    /// For children of `parent` other than `moving`.
    fn snapper(&self, parent: &str, moving: &[String]) -> Snapper {
        let (document, space) = (&*self.document, self.space);
        let (view, moving) = (
            Rect { min: space.to_root(space.stage.min), max: space.to_root(space.stage.max) },
            moving.iter().collect::<std::collections::HashSet<_>>(),
        );
        let others = document.outline().children(parent).filter(|row| !moving.contains(&row.id));
        let others = others
            .filter_map(|row| document.placed(&row.id))
            .filter(|placed| placed.shown)
            .map(|placed| space.bounds(&placed));
        let around = document.placed(parent).map(|placed| space.bounds(&placed));
        let screen = [document.screen_rect(), document.safe_area()].map(rect_of);
        let guides = if self.view.rulers { document.aids().guides.clone() } else { Default::default() };
        Snapper::new(
            others.filter(|rect| rect.intersects(view)).collect(),
            around.into_iter().chain(screen),
            &guides,
        )
    }
}

pub trait Gesture {
    /// The pointer has moved. Returns what to mark.
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark>;

    /// The button is up, and all that was previewed is back where it was.
    fn release(&mut self, _: Pointer, _: &mut Scene<'_>) {}

    /// Escape was pressed. Edits that it made are taken back after this.
    fn cancel(&mut self, _: &mut Scene<'_>) {}

    fn paint(&self, _: &Painter, _: Space) {}
}

pub struct Drag {
    gesture: Box<dyn Gesture>,
    pub handle: Option<Handle>,
    pointer: Pointer,
    /// The document's revision when the gesture began, and when it last followed.
    revisions: [u64; 2],
    marks: Vec<Mark>,
}

impl Drag {
    /// `at` is in the window.
    pub fn new(gesture: impl Gesture + 'static, at: Pos2, scene: &Scene<'_>) -> Self {
        let start = scene.space.to_root(at);
        let pointer =
            Pointer { start, now: start, modifiers: Modifiers::NONE, has_moved: false, is_double: false };
        Self {
            gesture: Box::new(gesture),
            handle: None,
            pointer,
            revisions: [scene.document.revision(); 2],
            marks: Vec::new(),
        }
    }

    /// With `scales`, an edge or a corner scales what is inside too.
    pub fn of_handle(
        frame: &Frame,
        handle: Handle,
        scales: bool,
        at: Pos2,
        scene: &Scene<'_>,
    ) -> Option<Self> {
        let id = frame.ids[0].clone();
        let drag = match handle {
            Handle::Resize(side) if scales => {
                Self::new(shaping::Scale::new(&frame.ids, side, at, scene)?, at, scene)
            }
            Handle::Resize(side) => Self::new(shaping::Resize::new(&frame.ids, side, at, scene)?, at, scene),
            Handle::Rotate => Self::new(shaping::Rotate::new(&id, at, scene)?, at, scene),
            Handle::Anchor(edge) => Self::new(adjusting::Tie::new(id, edge), at, scene),
            spacing => {
                Self::new(adjusting::Spacing::new(id, spacing, frame.direction(spacing), scene)?, at, scene)
            }
        };
        Some(Self { handle: Some(handle), ..drag })
    }

    pub fn has_moved(&self) -> bool {
        self.pointer.has_moved
    }

    /// Follows this frame's input, and returns whether the drag goes on.
    pub fn advance(&mut self, ui: &Ui, scene: &mut Scene<'_>) -> bool {
        let (before, revision) = (self.pointer, scene.document.revision());
        let (is_held, is_cancelled) = ui.input(|input| {
            let (own, pointer) = (&mut self.pointer, &input.pointer);
            own.now = pointer.latest_pos().map_or(own.now, |at| scene.space.to_root(at));
            own.has_moved |= own.step().length() * scene.space.zoom >= THRESHOLD;
            own.modifiers = input.modifiers;
            own.is_double = pointer.button_double_clicked(PointerButton::Primary)
                || pointer.button_triple_clicked(PointerButton::Primary);
            (pointer.primary_down(), input.key_pressed(Key::Escape))
        });
        if is_cancelled {
            scene.document.end_drag_preview();
            self.gesture.cancel(scene);
            scene.actions.extend((revision != self.revisions[0]).then_some(Action::AbandonGesture));
            return false;
        }
        if self.pointer.has_moved
            && (self.pointer != before || std::mem::replace(&mut self.revisions[1], revision) != revision)
        {
            self.marks = self.gesture.follow(self.pointer, scene);
            // The panels were drawn before this step.
            ui.request_repaint();
        }
        if !is_held {
            scene.document.end_drag_preview();
            self.gesture.release(self.pointer, scene);
        }
        is_held
    }

    pub fn paint(&self, painter: &Painter, space: Space) {
        self.gesture.paint(painter, space);
        overlay::marks(painter, space, &self.marks);
    }
}

/// An element as the drag found it. Each step starts from this, so that rounding does not add up.
struct Grabbed {
    id: String,
    layout: Layout,
    transform: Transform,
    rect: quoin_ui::Rect,
    in_flow: bool,
    parent: Basis,
    is_mirrored: bool,
    /// Whether the drag becomes a key of its transform, and leaves its layout alone.
    is_keyed: bool,
}

impl Grabbed {
    /// `at` is in the window.
    fn new(id: &str, at: Pos2, document: &Document, space: Space) -> Option<Self> {
        let placed = document.placed(id)?;
        Some(Self {
            id: id.to_owned(),
            layout: placed.element.layout.clone(),
            transform: Transform::clone(&placed.element.transform),
            rect: placed.rect,
            in_flow: document.flows(id),
            is_keyed: geometry::drags_transform(document, id),
            is_mirrored: lies_mirrored(document, id),
            parent: space.basis(&document.engine.placed(document.engine.parent(placed.id)?)?, at)?,
        })
    }

    /// How far its corner has to move for it to cover a rectangle of its `own` space. The transform turns about the
    /// pivot, which moves as the size changes.
    fn shift_to(&self, new: quoin_ui::Rect, own: Basis) -> Vec2 {
        let pivot = Vec2::from(self.transform.pivot.unwrap_or([0.5; 2]));
        let drift = pivot * (Vec2::from(new.size) - Vec2::from(self.rect.size));
        self.parent.map(own.unmap(Vec2::from(new.origin) + drift)) - drift
    }

    /// The rectangle of layout that is seen as this one.
    fn unmirrored(&self, mut rect: quoin_ui::Rect) -> quoin_ui::Rect {
        if self.is_mirrored {
            rect.origin[0] = self.rect.origin[0] - (rect.end(0) - self.rect.end(0));
        }
        rect
    }

    /// Shows it at a rectangle as that is seen, and returns the rectangle to give it in the end.
    fn preview(&self, seen: quoin_ui::Rect, document: &mut Document) -> (String, quoin_ui::Rect) {
        let (mut layout, mut transform, rect) =
            (self.layout.clone(), self.transform.clone(), self.unmirrored(seen));
        if self.is_keyed {
            transform = geometry::transformed(&transform, self.rect, rect);
        } else {
            geometry::place(&mut layout, self.in_flow, self.rect, rect);
        }
        document.preview_drag(&self.id, layout, transform);
        (self.id.clone(), rect)
    }
}
