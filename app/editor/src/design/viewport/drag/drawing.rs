//! Dragging out a band: to select what it touches, or to draw an element.

use std::collections::HashSet;

use egui::{Painter, Pos2, Rect, StrokeKind, Vec2, vec2};
use quoin_edit::{
    geometry::tidy,
    paths::{Path, Vertex},
};
use quoin_formats::Length;

use super::{Gesture, Pointer, Scene};
use crate::{
    command::Command,
    design::viewport::{
        landing::Landings,
        local::straightened,
        pen::add_path,
        pick,
        snap::{Mark, Snapper},
        space::Space,
    },
    theme::Palette,
    tool::Tool,
};

fn paint_band(painter: &Painter, space: Space, band: Option<Rect>) {
    let accent = Palette::of(painter.ctx()).accent;
    band.map(|band| {
        painter.rect(
            space.rect_to_window(band),
            0,
            accent.gamma_multiply(0.12),
            (1.0, accent),
            StrokeKind::Inside,
        )
    });
}

pub struct Marquee {
    /// What was selected before, and stays so.
    kept: Vec<String>,
    candidates: Vec<(String, Rect)>,
    band: Option<Rect>,
}

impl Marquee {
    /// It catches children of `parent`.
    pub fn new(parent: &str, extends: bool, scene: &mut Scene<'_>) -> Self {
        let kept = if extends { scene.document.selection().to_vec() } else { Vec::new() };
        scene.document.select(kept.clone());
        let (document, known) = (&*scene.document, kept.iter().collect::<HashSet<_>>());
        let rows = document
            .outline()
            .children(parent)
            .filter(|row| !known.contains(&row.id) && !document.is_locked(&row.id));
        let candidates = rows.filter_map(|row| {
            Some((
                row.id.clone(),
                scene.space.bounds(&document.placed(&row.id).filter(|placed| placed.shown)?),
            ))
        });
        Self { candidates: candidates.collect(), kept, band: None }
    }
}

impl Gesture for Marquee {
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let band = *self.band.insert(Rect::from_two_pos(pointer.start, pointer.now));
        // One that holds the whole band is only its background.
        let caught = self
            .candidates
            .iter()
            .filter(|(_, bounds)| bounds.intersects(band) && !bounds.contains_rect(band));
        scene.document.select(self.kept.iter().chain(caught.map(|(id, _)| id)).cloned().collect());
        Vec::new()
    }

    fn paint(&self, painter: &Painter, space: Space) {
        paint_band(painter, space, self.band);
    }
}

pub struct Draw {
    tool: Tool,
    parent: String,
    snapper: Snapper,
    /// Two opposite corners, or the ends of a line.
    ends: Option<[Pos2; 2]>,
}

impl Draw {
    pub fn new(tool: Tool, at: Pos2, scene: &Scene<'_>) -> Option<Self> {
        let parent = pick::container(scene.document, scene.space.pixel(at))?.id.clone();
        Some(Self { tool, snapper: scene.snapper(&parent, &[]), parent, ends: None })
    }

    fn snapped(&self, place: Pos2, reach: Option<f32>) -> Pos2 {
        reach.map_or(place.round(), |reach| {
            self.snapper.snap(Rect::ZERO, place.to_vec2(), [&[0.0]; 2], reach).to_pos2()
        })
    }
}

impl Gesture for Draw {
    /// Shift makes a square or a straight line, and Alt draws from the centre.
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let reach = scene.reach(pointer);
        let start = self.snapped(pointer.start, reach);
        let mut step = self.snapped(pointer.now, reach) - start;
        if pointer.modifiers.shift {
            let square = vec2(step.x.signum(), step.y.signum()) * step.abs().max_elem();
            step = if self.tool == Tool::Line { straightened(step) } else { square };
        }
        let ends =
            self.ends.insert([start - if pointer.modifiers.alt { step } else { Vec2::ZERO }, start + step]);
        let band = Rect::from_points(ends);
        reach.map(|_| self.snapper.marks(band, [&[0.0, 1.0]; 2])).unwrap_or_default()
    }

    fn release(&mut self, pointer: Pointer, scene: &mut Scene<'_>) {
        let (document, space) = (&*scene.document, scene.space);
        if let Some(ends) = self.ends.filter(|_| self.tool == Tool::Line) {
            let line = Path { vertices: ends.map(|end| Vertex::corner(end.into())).into(), is_closed: false };
            return scene.actions.extend(add_path(&line, Tool::Line, document, space));
        }
        let mut element = self.tool.element(document.project());
        let band = Rect::from_points(&self.ends.unwrap_or([pointer.start.round(); 2]));
        let Some(rect) = pick::in_parent(document, &self.parent, band, space) else { return };
        [element.layout.x, element.layout.y] = [rect.left(), rect.top()].map(tidy);
        if self.ends.is_some() {
            [element.layout.width, element.layout.height] =
                [rect.width(), rect.height()].map(|side| Length::Pixels(tidy(side.max(1.0))));
        }
        let next = match self.tool {
            Tool::Text => Some(Command::SelectChildren),
            Tool::Image if element.image.is_none() => Some(Command::ImportImages),
            _ => None,
        };
        let landing = Landings::default().within(&self.parent, pointer.start, document, space);
        scene.actions.push(quoin_edit::Edit::Add {
            tree: document.scope().tree,
            slot: landing.slot,
            elements: vec![serde_json::json!(element)],
        });
        scene.actions.extend(next);
    }

    fn paint(&self, painter: &Painter, space: Space) {
        let Some(ends) = self.ends else { return };
        let (accent, seen) = (Palette::of(painter.ctx()).accent, ends.map(|end| space.to_window(end)));
        let band = Rect::from_points(&seen);
        match self.tool {
            Tool::Line => _ = painter.line_segment(seen, (1.5, accent)),
            Tool::Ellipse => {
                _ = painter.add(egui::Shape::ellipse_stroke(band.center(), band.size() / 2.0, (1.5, accent)))
            }
            _ => paint_band(painter, space, Some(Rect::from_points(&ends))),
        }
    }
}
