//! Dragging a gap, padding, an anchor or a guide.

use egui::{Painter, Pos2, Rect, Vec2};
use quoin_edit::{Edit, geometry};
use quoin_formats::{Anchor, Edge, Layout, SAFE_AREA, internal::edges_along, make};

use super::{Gesture, Pointer, Scene};
use crate::{
    design::viewport::{
        handles::{Handle, place_of, target_rect},
        overlay::badge,
        pick,
        snap::{Mark, Snapper, along},
        space::{Space, lies_mirrored},
    },
    theme::Palette,
    widgets::number_text,
};

pub struct Spacing {
    id: String,
    handle: Handle,
    direction: Vec2,
    before: Layout,
}

impl Spacing {
    pub fn new(id: String, handle: Handle, direction: Vec2, scene: &Scene<'_>) -> Option<Self> {
        Some(Self { before: scene.document.placed(&id)?.element.layout.clone(), id, handle, direction })
    }
}

impl Gesture for Spacing {
    /// Alt changes the opposite side too, and with Shift all four.
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let grown = |value: f32| (value + pointer.step().dot(self.direction)).round().max(0.0);
        let egui::Modifiers { alt, shift, .. } = pointer.modifiers;
        let target = scene.document.target(std::slice::from_ref(&self.id));
        if let Handle::Padding(side) = self.handle {
            let mut padding = self.before.padding;
            for other in (0..4).filter(|other| *other == side || alt && (shift || other % 2 == side % 2)) {
                padding.0[other] = grown(self.before.padding.0[side]);
            }
            scene.actions.push(target.set("layout.padding", serde_json::json!(padding)));
        } else {
            scene.actions.push(target.set("layout.gap", grown(self.before.gap)));
        }
        Vec::new()
    }
}

/// A click on a pin ties its edge to the parent, or frees it. A drag ties it to the edge that it is dropped on.
pub struct Tie {
    id: String,
    edge: Edge,
    /// With the line of its edge.
    target: Option<(Anchor, [Pos2; 2], String)>,
}

impl Tie {
    pub fn new(id: String, edge: Edge) -> Self {
        Self { id, edge, target: None }
    }
}

impl Gesture for Tie {
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let (document, space, axis) = (&*scene.document, scene.space, self.edge.axis());
        let (outline, is_mirrored) = (document.outline(), lies_mirrored(document, &self.id));
        let under = pick::target(document, space.pixel(space.to_window(pointer.now)), false);
        let under = under.filter(|other| {
            !outline.is_within(other, &self.id)
                && outline.parent(&self.id).is_none_or(|parent| parent.id != *other)
        });
        let safe = (document.display().margin > 0.0).then(|| Some(SAFE_AREA.to_owned()));
        let targets = if under.is_some() { vec![under] } else { [None].into_iter().chain(safe).collect() };
        let rects = targets
            .into_iter()
            .filter_map(|to| Some((target_rect(document, &self.id, to.as_deref(), space)?, to)));
        let edges = rects.flat_map(|(rect, to)| {
            edges_along(axis).map(|edge| (place_of(rect, edge, is_mirrored), rect, to.clone(), edge))
        });
        let nearest =
            edges.min_by(|a, b| (a.0 - pointer.now[axis]).abs().total_cmp(&(b.0 - pointer.now[axis]).abs()));
        self.target = nearest.map(|(place, rect, to, edge)| {
            let name = match to.as_deref() {
                None => "Parent",
                Some(SAFE_AREA) => "Safe area",
                Some(id) => outline.element(id).map_or(id, |element| element.name()),
            };
            let (name, line) =
                (name.to_owned(), along(1 - axis, [rect.min[1 - axis], rect.max[1 - axis]], place));
            (
                make!(Anchor { to, edge: Some(edge).filter(|edge| *edge != self.edge), ..Anchor::default() }),
                line,
                name,
            )
        });
        vec![Mark::Line([pointer.start, pointer.now])]
    }

    fn release(&mut self, _: Pointer, scene: &mut Scene<'_>) {
        let is_free = scene
            .document
            .resolved(&self.id)
            .is_some_and(|element| element.layout.anchor(self.edge).is_none());
        let anchor = self.target.take().map(|(anchor, ..)| anchor).or(is_free.then(Anchor::default));
        // An edge and the centre together would stretch it.
        let centre = anchor.as_ref().map(|_| (edges_along(self.edge.axis())[1], None));
        let anchors = centre.into_iter().chain([(self.edge, anchor)]).collect();
        scene
            .actions
            .push(Edit::Anchor { target: scene.document.target(std::slice::from_ref(&self.id)), anchors });
    }

    fn paint(&self, painter: &Painter, space: Space) {
        if let Some((_, line, name)) = &self.target {
            let (line, accent) = (line.map(|end| space.to_window(end)), Palette::of(painter.ctx()).accent);
            painter.line_segment(line, (2.5, accent));
            badge(painter, space.stage.shrink(30.0).clamp(line[0].lerp(line[1], 0.5)), name.clone(), accent);
        }
    }
}

/// One that is let go over a ruler is removed.
pub struct Guide {
    axis: usize,
    before: Option<f32>,
    now: Option<Pos2>,
    snapper: Snapper,
}

impl Guide {
    /// Picks up the guide at an index, or makes a new one.
    pub fn new(axis: usize, index: Option<usize>, scene: &mut Scene<'_>) -> Self {
        let before = index.map(|index| scene.document.aids_mut().guides[axis].remove(index));
        let snapper =
            scene.document.outline().root().map(|root| scene.snapper(&root.id, &[])).unwrap_or_default();
        Self { axis, before, now: before.map(|place| Pos2::new(place, place)), snapper }
    }
}

impl Gesture for Guide {
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let snapped = scene
            .reach(pointer)
            .map(|reach| self.snapper.snap(Rect::ZERO, pointer.now.to_vec2(), [&[0.0]; 2], reach).to_pos2());
        self.now = Some(snapped.unwrap_or(pointer.now.round()))
            .filter(|_| scene.space.stage.contains(scene.space.to_window(pointer.now)));
        Vec::new()
    }

    fn release(&mut self, _: Pointer, scene: &mut Scene<'_>) {
        scene.document.aids_mut().guides[self.axis]
            .extend(self.now.map(|now| geometry::tidy(now[self.axis])));
    }

    fn cancel(&mut self, scene: &mut Scene<'_>) {
        scene.document.aids_mut().guides[self.axis].extend(self.before);
    }

    fn paint(&self, painter: &Painter, space: Space) {
        if let Some(now) = self.now {
            let (at, across, color) = (space.to_window(now), 1 - self.axis, Palette::of(painter.ctx()).guide);
            let line = along(across, [space.stage.min[across], space.stage.max[across]], at[self.axis]);
            painter.line_segment(line, (1.0, color));
            badge(
                painter,
                line[0] + (line[1] - line[0]).normalized() * 24.0,
                number_text(now[self.axis]),
                color,
            );
        }
    }
}
