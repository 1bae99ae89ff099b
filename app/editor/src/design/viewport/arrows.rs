//! Where a gamepad goes from each control.

use egui::{Painter, Pos2, Rect, Shape, StrokeKind, Vec2};
use quoin_edit::Document;
use quoin_ui::{Direction, internal::FocusGraph};

use super::space::Space;
use crate::theme::Palette;

/// In points: how far an arrow lies beside the one that comes back, and how far it starts inside its control.
const APART: f32 = 7.0;
const INSIDE: f32 = 7.0;

/// With a control selected, only its own arrows are at full strength. Those that the designer named are violet.
pub fn paint(painter: &Painter, space: Space, document: &Document, graph: &FocusGraph) {
    let palette = Palette::of(painter.ctx());
    let rect = |element| Some(Rect::from_points(&space.corners(&document.engine.placed(element)?)));
    let is_selected = |element| {
        document.designed(element).is_some_and(|designed| document.selection().contains(&designed.id))
    };
    let has_selection = graph.controls.iter().any(|control| is_selected(*control));
    for link in &graph.links {
        let Some((from, to)) = rect(link.from).zip(rect(link.to)) else { continue };
        let way = match link.direction {
            Direction::Up => Vec2::UP,
            Direction::Down => Vec2::DOWN,
            Direction::Left => Vec2::LEFT,
            Direction::Right => Vec2::RIGHT,
        };
        let inner = |rect: Rect| rect.shrink2((rect.size() / 4.0).min(Vec2::splat(INSIDE)));
        let side = |rect: Rect, way: Vec2, near: Pos2| inner(rect).clamp(near + way * 1e5);
        let middle = from.center().lerp(from.clamp(to.center()), 0.999) + way.rot90() * APART;
        let (start, end) = (side(from, way, middle), side(to, -way, middle));
        let color = if link.is_named { palette.component } else { palette.data };
        let color = color.gamma_multiply(if has_selection && !is_selected(link.from) { 0.3 } else { 1.0 });
        let back = (start - end).normalized() * 7.0;
        painter
            .line_segment([start, end + back / 2.0], (3.5, egui::Color32::from_black_alpha(color.a() / 2)));
        painter.line_segment([start, end + back / 2.0], (1.5, color));
        painter.add(Shape::convex_polygon(
            vec![end, end + back + back.rot90() * 0.6, end + back - back.rot90() * 0.6],
            color,
            egui::Stroke::NONE,
        ));
    }
    graph
        .entry
        .and_then(rect)
        .map(|entry| painter.rect_stroke(entry.expand(2.0), 4, (1.5, palette.data), StrokeKind::Outside));
}
