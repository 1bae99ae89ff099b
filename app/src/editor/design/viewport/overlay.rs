//! Outlines, handles and labels over the stage.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, StrokeKind, vec2};

use super::{resize, space::Space};
use crate::editor::{
    design::inspector::{PAINTED, PLACED},
    document::Document,
    theme::{self, Palette},
    widgets::number_text,
};

pub fn screen_label(painter: &Painter, corner: Pos2, document: &Document, is_playing: bool) {
    let (palette, [width, height]) = (Palette::of(painter.ctx()), document.project().manifest.reference_size);
    let name = document.screen().unwrap_or_default();
    let (label, color) = match is_playing {
        true => (format!("Playing {name}. Esc stops."), palette.accent),
        false => (format!("{name}   {width} × {height}"), palette.weak),
    };
    painter.text(corner - vec2(0.0, 5.0), Align2::LEFT_BOTTOM, label, theme::small(), color);
}

/// Labels what only a game can draw: its own kinds of element, and its textures.
pub fn placeholders(painter: &Painter, space: Space, document: &Document) {
    let color = Palette::of(painter.ctx()).warning;
    for placed in document.engine.elements().filter(|placed| placed.shown) {
        let label = match &placed.element.texture {
            _ if !placed.has_painter => format!("{}: the game draws this", placed.element.kind()),
            Some(slot) => format!("{slot}: the game's texture"),
            None => continue,
        };
        let corners @ [a, b, c, d] = space.corners(&placed);
        let bounds = Rect::from_points(&corners);
        if bounds.expand(1.0).intersects(painter.clip_rect()) {
            painter.add(Shape::convex_polygon(
                corners.into(),
                color.gamma_multiply(0.06),
                (1.0, color.gamma_multiply(0.8)),
            ));
            [[a, c], [b, d]]
                .into_iter()
                .for_each(|diagonal| _ = painter.line_segment(diagonal, (1.0, color.gamma_multiply(0.25))));
            let text = painter.layout_no_wrap(label, theme::small(), Color32::BLACK);
            let place = Align2::LEFT_BOTTOM.anchor_size(bounds.min + vec2(4.0, -1.5), text.size());
            painter.rect_filled(place.expand2(vec2(4.0, 1.5)), 2, Color32::from_rgb(242, 184, 75));
            painter.galley(place.min, text, Color32::BLACK);
        }
    }
}

/// Marks the elements that the last change painted or moved.
pub fn rebuilt(painter: &Painter, space: Space, document: &Document) {
    for placed in
        document.engine.elements().filter(|placed| placed.shown && (placed.was_painted || placed.was_placed))
    {
        let color = if placed.was_painted { PAINTED } else { PLACED };
        painter.add(Shape::convex_polygon(
            space.corners(&placed).into(),
            color.gamma_multiply(0.08),
            (1.5, color),
        ));
    }
}

pub fn selection(painter: &Painter, space: Space, document: &Document, hovered: Option<&str>) {
    let accent = Palette::of(painter.ctx()).accent;
    let corners = |id: &str| document.placed(id).map(|placed| space.corners(&placed));
    let outline = |id: &str, width: f32| {
        corners(id).map(|corners| painter.add(Shape::closed_line(corners.into(), (width, accent))))
    };
    if let Some(parent) = document
        .selection()
        .first()
        .and_then(|id| document.outline().lineage(id).nth(1))
        .filter(|row| row.depth > 0)
        && let Some([a, b, c, d]) =
            corners(&parent.id).filter(|corners| Rect::from_points(corners).size().max_elem() < 8000.0)
    {
        painter.extend(Shape::dashed_line(&[a, b, c, d, a], (1.0, accent.gamma_multiply(0.6)), 3.0, 3.0));
    }
    hovered
        .filter(|id| !document.selection().iter().any(|selected| selected == id))
        .and_then(|id| outline(id, 2.0));
    document.selection().iter().for_each(|id| _ = outline(id, 1.25));

    let Some(placed) = resize::resizable(document).and_then(|id| document.placed(id)) else { return };
    let corners = space.corners(&placed);
    for corner in corners {
        painter.rect(
            Rect::from_center_size(corner, vec2(7.0, 7.0)),
            1,
            Color32::WHITE,
            (1.0, accent),
            StrokeKind::Inside,
        );
    }
    let size = placed.rect.size.map(|side| number_text((side * 10.0).round() / 10.0)).join(" × ");
    let text = painter.layout_no_wrap(size, theme::small(), Color32::WHITE);
    let place = Align2::CENTER_TOP
        .anchor_size(Rect::from_points(&corners).center_bottom() + vec2(0.0, 9.0), text.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.5)), 3, accent);
    painter.galley(place.min, text, Color32::WHITE);
}
