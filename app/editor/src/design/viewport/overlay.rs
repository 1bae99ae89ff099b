//! Outlines, handles and labels over the stage.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, StrokeKind, emath::GuiRounding, vec2};
use quoin_edit::Document;
use quoin_formats::Display;
use quoin_ui::{ElementId, internal::details};

use super::{snap::Mark, space::Space};
use crate::{
    design::inspector::{PAINTED, PLACED},
    theme::{self, Palette},
    widgets::number_text,
};

pub fn screen_label(painter: &Painter, corner: Pos2, document: &Document, playing: Option<&str>) {
    let (palette, [width, height]) = (Palette::of(painter.ctx()), document.display().size);
    let name = document.tree().map_or("", quoin_edit::TreeName::name);
    let (label, color) = match playing {
        Some(screen) => (
            format!("Playing {}. F5 stops.", if document.is_component() { name } else { screen }),
            palette.accent,
        ),
        None if document.is_component() => return,
        None => (format!("{name}   {width} × {height}"), palette.weak),
    };
    painter.text(corner - vec2(0.0, 5.0), Align2::LEFT_BOTTOM, label, theme::small(), color);
}

/// A frame around the stage and a label, while changes go to a state, a variant or an animation.
pub fn mode(painter: &Painter, space: Space, document: &Document) {
    let (palette, variation) = (Palette::of(painter.ctx()), document.variation());
    let (words, color) = match document.playhead() {
        Some((playhead, _)) if playhead.records => (
            format!("Recording {} at {} s", playhead.animation, number_text(playhead.seconds)),
            palette.guide,
        ),
        _ if variation.is_base() => return,
        _ => {
            let state = variation.state.iter().map(|state| state.name.as_str());
            let names: Vec<_> = variation.variants.values().map(String::as_str).chain(state).collect();
            (
                format!("Editing {}. Changes apply only there.", names.join(", ")),
                Color32::from_rgb(122, 63, 224),
            )
        }
    };
    painter.rect_stroke(space.stage, 0, (2.0, color), StrokeKind::Inside);
    hint(painter, space.stage.center_top() + vec2(0.0, 18.0), &words, color);
}

/// A line of white words on a pill.
pub fn hint(painter: &Painter, center: Pos2, words: &str, color: Color32) {
    let text = painter.layout_no_wrap(words.to_owned(), theme::body(), Color32::WHITE);
    let place = Align2::CENTER_CENTER.anchor_size(center, text.size());
    painter.rect_filled(place.expand2(vec2(12.0, 4.0)), 12, color);
    painter.galley(place.min, text, Color32::WHITE);
}

/// What only a game can draw: its own kinds of element, and its textures.
pub fn left_to_the_game(engine: &quoin_ui::Ui) -> Vec<ElementId> {
    engine
        .elements()
        .filter(|placed| !details(engine, placed.id).has_painter || placed.element.texture.is_some())
        .map(|placed| placed.id)
        .collect()
}

/// Only outlines those, so that nothing covers a screen that is being played.
pub fn placeholder_outlines(painter: &Painter, space: Space, engine: &quoin_ui::Ui) {
    let color = Palette::of(painter.ctx()).warning.gamma_multiply(0.3);
    let placed = left_to_the_game(engine).into_iter().filter_map(|id| engine.placed(id));
    for placed in placed.filter(|placed| placed.shown) {
        painter.add(Shape::closed_line(space.corners(&placed).into(), (1.0, color)));
    }
}

/// Labels them.
pub fn placeholders(painter: &Painter, space: Space, engine: &quoin_ui::Ui, ids: &[ElementId]) {
    let color = Palette::of(painter.ctx()).warning;
    for placed in ids.iter().filter_map(|id| engine.placed(*id)).filter(|placed| placed.shown) {
        let label = match &*placed.element.texture {
            _ if !details(engine, placed.id).has_painter => {
                format!("{}: the game draws this", placed.element.kind())
            }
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
            let place = Align2::CENTER_CENTER.anchor_size(bounds.center(), text.size());
            painter.rect_filled(place.expand2(vec2(4.0, 1.5)), 2, Color32::from_rgb(242, 184, 75));
            painter.galley(place.min, text, Color32::BLACK);
        }
    }
}

/// Marks the elements that the last change painted or moved.
pub fn rebuilt(painter: &Painter, space: Space, document: &Document) {
    for placed in document.engine.elements().filter(|placed| placed.shown) {
        let color = match details(&document.engine, placed.id) {
            details if details.was_painted => PAINTED,
            details if details.was_placed => PLACED,
            _ => continue,
        };
        painter.add(Shape::convex_polygon(
            space.corners(&placed).into(),
            color.gamma_multiply(0.08),
            (1.5, color),
        ));
    }
}

/// Purple for what comes from a component, as in the tree.
pub fn color_of(painter: &Painter, document: &Document, id: &str) -> Color32 {
    let (palette, row) = (Palette::of(painter.ctx()), document.outline().row(id));
    if row.is_some_and(|row| row.inherited.is_some() || row.depth == 0 && document.is_component()) {
        palette.component
    } else {
        palette.accent
    }
}

pub fn selection(painter: &Painter, space: Space, document: &Document, hovered: Option<&str>) {
    let corners = |id: &str| document.placed(id).map(|placed| space.corners(&placed));
    let outline = |id: &str, width: f32| {
        corners(id).map(|corners| {
            painter.add(Shape::closed_line(corners.into(), (width, color_of(painter, document, id))))
        })
    };
    let parent = document.selection().first().and_then(|id| document.outline().lineage(id).nth(1));
    if let Some(parent) = parent.filter(|row| row.depth > 0 || document.is_component())
        && let Some([a, b, c, d]) =
            corners(&parent.id).filter(|corners| Rect::from_points(corners).size().max_elem() < 8000.0)
    {
        painter.extend(Shape::dashed_line(
            &[a, b, c, d, a],
            (1.0, color_of(painter, document, &parent.id).gamma_multiply(0.6)),
            3.0,
            3.0,
        ));
    }
    hovered
        .filter(|id| !document.selection().iter().any(|selected| selected == id))
        .and_then(|id| outline(id, 2.0));
    document.selection().iter().for_each(|id| _ = outline(id, 1.25));
}

/// White words on a small plate.
pub fn badge(painter: &Painter, center: Pos2, text: String, color: Color32) {
    let text = painter.layout_no_wrap(text, theme::small(), Color32::WHITE);
    let place = Align2::CENTER_CENTER.anchor_size(center, text.size());
    painter.rect_filled(place.expand2(vec2(4.0, 1.5)), 3, color);
    painter.galley(place.min, text, Color32::WHITE);
}

pub fn marks(painter: &Painter, space: Space, marks: &[Mark]) {
    let color = Palette::of(painter.ctx()).guide;
    for mark in marks {
        let (Mark::Line(ends) | Mark::Gap(ends)) = *mark;
        let line @ [from, to] = ends.map(|end| space.to_window(end).round_to_pixel_center(space.scale));
        painter.line_segment(line, (1.0, color));
        if matches!(mark, Mark::Gap(_)) {
            let across = (to - from).normalized().rot90().abs();
            line.into_iter().for_each(|end| {
                _ = painter.line_segment([end - across * 3.0, end + across * 3.0], (1.0, color))
            });
            badge(
                painter,
                from.lerp(to, 0.5) + across * vec2(19.0, 11.0),
                number_text(ends[0].distance(ends[1])),
                color,
            );
        }
    }
}

/// Shades what lies outside the safe area. `screen` is in the window.
pub fn safe_area(painter: &Painter, screen: Rect, display: &Display) {
    let (safe, color) =
        (screen.shrink2(screen.size() * display.margin / 100.0), Palette::of(painter.ctx()).warning);
    let sides = [
        screen.with_max_y(safe.top()),
        screen.with_min_y(safe.bottom()),
        safe.with_min_x(screen.left()).with_max_x(safe.left()),
        safe.with_min_x(safe.right()).with_max_x(screen.right()),
    ];
    if display.margin > 0.0 {
        sides.into_iter().for_each(|side| _ = painter.rect_filled(side, 0, color.gamma_multiply(0.10)));
        painter.rect_stroke(safe, 0, (1.0, color.gamma_multiply(0.6)), StrokeKind::Outside);
    }
}
