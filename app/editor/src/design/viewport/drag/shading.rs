//! The handles of a gradient: its two ends, and the stops on the line between them.

use egui::{Color32, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};
use quoin_edit::Document;
use quoin_formats::{Color, Gradient, GradientShape, Paint, make};
use serde_json::json;

use super::{Gesture, Pointer, Scene};
use crate::{
    action::Action,
    design::viewport::{
        local::{Local, straightened},
        pick,
        points::REACH,
        snap::Mark,
        space::Space,
    },
    theme::Palette,
    widgets::{self, Stops},
};

/// How far a stop's swatch lies beside the line, in the window.
const ASIDE: f32 = 15.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Knob {
    End(usize),
    Stop(usize),
    /// A place on the line, where there is no stop yet.
    Line(f32),
}

/// The gradient of the one selected element.
pub struct GradientLine {
    id: String,
    gradient: Gradient,
    /// Whether the element has it, or only would after a drag.
    is_real: bool,
    local: Local,
}

impl GradientLine {
    pub fn of(document: &Document, space: Space) -> Option<Self> {
        let [id] = document.selection() else { return None };
        let placed = document.placed(id)?;
        let fading = |from @ Color([red, green, blue, _]): Color| {
            make!(Gradient { from, to: Color([red, green, blue, 0]), ..Gradient::default() })
        };
        let (gradient, is_real) = match &placed.element.fill {
            Some(Paint::Gradient(gradient)) => (Gradient::clone(gradient), true),
            Some(Paint::Solid(color)) => (fading(*color), false),
            _ => (fading(Color::WHITE), false),
        };
        Some(Self {
            id: id.clone(),
            gradient,
            is_real,
            local: Local::of(&placed, space).mirrored_if(placed.is_mirrored),
        })
    }

    /// In the element's pixels.
    fn ends(&self) -> [Vec2; 2] {
        let (size, way) = (self.local.size, Vec2::angled(self.gradient.angle.to_radians()));
        match (self.gradient.start.zip(self.gradient.end), self.gradient.shape) {
            (Some((start, end)), _) => [start, end].map(|share| size * Vec2::from(share)),
            (None, GradientShape::Radial) => [size / 2.0, size * vec2(1.0, 0.5)],
            (None, GradientShape::Conic) => [size / 2.0, (size + way * size.min_elem()) / 2.0],
            (None, _) => [-1.0, 1.0].map(|side| (size + side * way * size.dot(way.abs())) / 2.0),
        }
    }

    fn line(&self) -> [Pos2; 2] {
        self.ends().map(|end| self.local.to_window(end))
    }

    fn swatch(&self, at: f32) -> Pos2 {
        let [start, end] = self.line();
        start.lerp(end, at) + (end - start).normalized().rot90() * ASIDE
    }

    fn share_at(&self, pointer: Pos2) -> f32 {
        let [start, end] = self.line();
        ((pointer - start).dot(end - start) / start.distance_sq(end).max(1.0)).clamp(0.0, 1.0)
    }

    pub fn knob_at(&self, pointer: Pos2) -> Option<Knob> {
        let (line, share) = (self.line(), self.share_at(pointer));
        let is_near = |place: Pos2| self.is_real && place.distance(pointer) <= REACH + 1.0;
        let stop = || {
            Stops::of(&self.gradient).0.iter().rposition(|(at, _)| is_near(self.swatch(*at))).map(Knob::Stop)
        };
        let between = || is_near(line[0].lerp(line[1], share)).then_some(Knob::Line(share));
        line.into_iter().rposition(is_near).map(Knob::End).or_else(stop).or_else(between)
    }

    pub fn paint(&self, painter: &Painter) {
        if !self.is_real {
            return;
        }
        let (line, shadow) = (self.line(), Color32::from_black_alpha(110));
        painter.line_segment(line, (3.5, shadow));
        painter.line_segment(line, (1.5, Color32::WHITE));
        for (index, (at, color)) in Stops::of(&self.gradient).0.into_iter().enumerate() {
            let is_picked = index == widgets::picked_stop(painter.ctx());
            let edge = if is_picked { Palette::of(painter.ctx()).accent } else { Color32::WHITE };
            let swatch = Rect::from_center_size(self.swatch(at), vec2(13.0, 13.0));
            painter.line_segment([line[0].lerp(line[1], at), swatch.center()], (1.5, edge));
            painter.rect_filled(swatch.expand(3.0), 5, shadow);
            painter.rect(swatch, 2, widgets::paint(color).to_opaque(), (2.0, edge), StrokeKind::Outside);
        }
        line.into_iter().for_each(|end| _ = painter.circle(end, 4.5, Color32::WHITE, (1.0, shadow)));
    }
}

/// With no knob, a drag lays the gradient anew and a click selects what is under it.
pub struct Shade {
    before: GradientLine,
    knob: Option<Knob>,
    context: egui::Context,
}

impl Shade {
    pub fn new(before: GradientLine, knob: Option<Knob>, context: &egui::Context) -> Self {
        if let Some(Knob::Stop(index)) = knob {
            widgets::pick_stop(context, index);
        }
        Self { before, knob, context: context.clone() }
    }

    fn put_stop(&self, at: f32, scene: &mut Scene<'_>) {
        let mut stops = Stops::of(&self.before.gradient);
        let index = match self.knob {
            Some(Knob::Line(first)) => stops.add(first),
            Some(Knob::Stop(index)) => index,
            _ => return,
        };
        widgets::pick_stop(&self.context, stops.move_to(index, at));
        let target = scene.document.target(std::slice::from_ref(&self.before.id));
        scene
            .actions
            .push(target.set("fill", json!(stops.applied_to(&self.before.gradient))).named("Edit gradient"));
    }
}

impl Gesture for Shade {
    /// Shift keeps the line to multiples of 45°.
    fn follow(&mut self, pointer: Pointer, scene: &mut Scene<'_>) -> Vec<Mark> {
        let (before, [start, now]) =
            (&self.before, [pointer.start, pointer.now].map(|place| scene.space.to_window(place)));
        let (mut ends, moved) = match self.knob {
            Some(Knob::End(end)) => (before.ends(), end),
            None => ([before.local.to_local(start); 2], 1),
            Some(_) => {
                self.put_stop(before.share_at(now), scene);
                return Vec::new();
            }
        };
        let step = before.local.to_local(now) - ends[1 - moved];
        ends[moved] = ends[1 - moved] + if pointer.modifiers.shift { straightened(step) } else { step };
        let [start, end] =
            ends.map(|end| <[f32; 2]>::from((end / before.local.size * 1000.0).round() / 1000.0));
        let values = match before.is_real {
            true => vec![("fill.start", json!(start)), ("fill.end", json!(end))],
            false => vec![(
                "fill",
                json!(make!(Gradient { start: Some(start), end: Some(end), ..before.gradient.clone() })),
            )],
        };
        let target = scene.document.target(std::slice::from_ref(&before.id));
        scene.actions.push(target.set_many(values).named("Edit gradient"));
        Vec::new()
    }

    fn release(&mut self, pointer: Pointer, scene: &mut Scene<'_>) {
        match self.knob {
            _ if pointer.has_moved => {}
            Some(Knob::Line(at)) => self.put_stop(at, scene),
            Some(_) => {}
            None => {
                let pixel = scene.space.pixel(scene.space.to_window(pointer.start));
                let under = pick::target(scene.document, pixel, pointer.modifiers.command);
                scene.actions.push(Action::Select(under.into_iter().collect()));
            }
        }
    }
}
