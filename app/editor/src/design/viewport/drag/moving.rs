//! A press on an element: a click, or a drag that moves, copies, reorders or reparents.

use egui::{Painter, Rect, Vec2};
use quoin_edit::{
    Edit,
    geometry::{dragged_to, moved},
};

use super::{Gesture, Grabbed, Pointer, Scene};
use crate::{
    action::Action,
    command::Command,
    design::{
        tree::toggled,
        viewport::{
            landing::{Landing, Landings, takes_in},
            pick,
            snap::{ALL, Mark, Snapper},
            space::Space,
        },
    },
};

pub struct Move {
    id: String,
    extends: bool,
    was_selected: bool,
    is_copy: bool,
    lifted: Option<Lifted>,
}

struct Lifted {
    all: Vec<Grabbed>,
    parent: String,
    /// Where the pointer has to stay for the parent to keep them, if it would let them go.
    home: Option<Rect>,
    bounds: Rect,
    snapper: Snapper,
    landings: Landings,
    /// What the last step came to.
    landing: Option<Landing>,
    rects: Vec<(String, quoin_ui::Rect)>,
    step: Vec2,
}

impl Move {
    pub fn new(id: String, extends: bool, scene: &mut Scene<'_>) -> Self {
        let was_selected = scene.document.selection().contains(&id);
        if !was_selected {
            let kept = scene.document.selection().iter().filter(|_| extends);
            scene.document.select(kept.chain([&id]).cloned().collect());
        }
        Self { id, extends, was_selected, is_copy: false, lifted: None }
    }
}

impl Lifted {
    fn new(pointer: Pointer, scene: &Scene<'_>) -> Option<Self> {
        let (document, space, outline) = (&*scene.document, scene.space, scene.document.outline());
        let ids: Vec<_> = outline
            .outermost(document.selection())
            .into_iter()
            .filter(|id| !document.is_locked(id))
            .collect();
        let (parent, bounds) = (outline.parent(ids.first()?)?, space.around(document, &ids)?);
        let is_fixed = ids.iter().any(|id| outline.is_inner(id));
        // A frame that it lay over all along is a background to it, and a smaller one could not hold it.
        let accepts = |frame: &str, rect: Rect| {
            let is_around = outline.is_within(&parent.id, frame);
            !is_fixed
                && !ids.iter().any(|id| outline.is_within(frame, id))
                && (is_around || !rect.contains(pointer.start) && rect.area() >= bounds.area())
        };
        let lets_go = !is_fixed
            && (takes_in(parent) || parent.instance.is_some())
            && outline.parent(&parent.id).is_some();
        Some(Self {
            all: ids
                .iter()
                .filter_map(|id| Grabbed::new(id, space.to_window(pointer.start), document, space))
                .collect(),
            home: document
                .placed(&parent.id)
                .filter(|_| lets_go)
                .map(|placed| space.bounds(&placed))
                .filter(|home| home.contains(pointer.start)),
            parent: parent.id.clone(),
            snapper: scene.snapper(&parent.id, &ids),
            landings: Landings::new(document, space, accepts),
            bounds,
            landing: None,
            rects: Vec::new(),
            step: Vec2::ZERO,
        })
    }

    fn land(&mut self, pointer: Pointer, scene: &Scene<'_>) -> Option<Landing> {
        let (outline, first) = (scene.document.outline(), self.all.first().filter(|first| !first.is_keyed)?);
        let (frame, is_home) = (
            self.landings.frame_at(pointer.now),
            self.home.is_none_or(|home| home.expand(12.0 / scene.space.zoom).contains(pointer.now)),
        );
        let parent = match frame {
            _ if pointer.modifiers.command => &self.parent,
            Some(frame) if !is_home || !first.in_flow && outline.is_within(frame, &self.parent) => frame,
            None if !is_home => &outline.root()?.id,
            _ => &self.parent,
        };
        let parent = Some(parent.to_owned())
            .filter(|parent| *parent != self.parent || first.in_flow && !outline.is_inner(&first.id))?;
        Some(self.landings.within(&parent, pointer.now, scene.document, scene.space))
    }
}

impl Gesture for Move {
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        if self.lifted.is_none() {
            let originals = scene.document.outline().removable(scene.document.selection());
            if pointer.modifiers.alt && !originals.is_empty() && !std::mem::replace(&mut self.is_copy, true) {
                scene
                    .actions
                    .push(Edit::Duplicate { target: scene.document.target(&originals), by: [0.0; 2] });
                return Vec::new();
            }
            self.lifted = Lifted::new(pointer, scene);
        }
        let Some(lifted) = &mut self.lifted else { return Vec::new() };
        lifted.landing = lifted.land(pointer, scene);
        let (mut step, mut edges) = (pointer.step(), [ALL; 2]);
        if pointer.modifiers.shift {
            let lesser = usize::from(step.x.abs() >= step.y.abs());
            (step[lesser], edges[lesser]) = (0.0, &[]);
        }
        let joins_a_flow =
            lifted.landing.as_ref().is_some_and(|landing| scene.document.holds_a_flow(&landing.slot.parent));
        let reach = scene.reach(pointer).filter(|_| !joins_a_flow);
        lifted.step =
            reach.map_or(step.round(), |reach| lifted.snapper.snap(lifted.bounds, step, edges, reach));
        lifted.rects.clear();
        for one in &lifted.all {
            let by = if one.parent.is_upright() { lifted.step } else { one.parent.map(lifted.step).round() };
            if one.in_flow && !one.is_keyed {
                let mut transform = one.transform.clone();
                transform.translate = (Vec2::from(transform.translate)
                    + egui::vec2(if one.is_mirrored { -by.x } else { by.x }, by.y))
                .into();
                scene.document.preview_drag(&one.id, one.layout.clone(), transform);
            } else {
                lifted.rects.push(one.preview(moved(one.rect, by.into()), scene.document));
            }
        }
        reach.map(|_| lifted.snapper.marks(lifted.bounds.translate(lifted.step), edges)).unwrap_or_default()
    }

    fn release(&mut self, pointer: Pointer, scene: &mut Scene<'_>) {
        let document = &*scene.document;
        let id = &self.id;
        // With the same label, the copy and its move are one step.
        let label = if self.is_copy { "Duplicate" } else { "Move" };
        scene.actions.extend(match self.lifted.take() {
            Some(Lifted { landing: Some(landing), all, step, .. }) => {
                let (ids, by) = (
                    all.iter().map(|one| one.id.clone()).collect::<Vec<_>>(),
                    [if all[0].is_mirrored { -step.x } else { step.x }, step.y],
                );
                Some(Edit::Move { target: document.target(&ids), slot: landing.slot, by }.named(label).into())
            }
            Some(lifted) => Some(dragged_to(document, lifted.rects).named(label).into()),
            None if pointer.has_moved || !self.was_selected => None,
            None if self.extends => Some(Action::Select(toggled(document.selection(), id))),
            None if pointer.is_double => {
                let child =
                    pick::child_at(document, id, scene.space.pixel(scene.space.to_window(pointer.start)));
                Some(child.map_or(Command::SelectChildren.into(), |child| Action::Select(vec![child])))
            }
            None => Some(Action::Select(vec![id.clone()])),
        });
    }

    fn paint(&self, painter: &Painter, space: Space) {
        self.lifted
            .iter()
            .flat_map(|lifted| &lifted.landing)
            .for_each(|landing| landing.paint(painter, space));
    }
}
