//! Rulers, guides and the pixel grid.

use egui::{Align2, Painter, Pos2, Rect, emath::GuiRounding, epaint::TextShape, vec2};
use quoin_edit::Document;

use super::{snap::along, space::Space};
use crate::theme::{self, Palette};

pub const WIDTH: f32 = 18.0;
/// The least points between two numbers, and the size from which a pixel has its own square.
const LABEL_ROOM: f32 = 56.0;
const GRID_ZOOM: f32 = 6.0;

/// The ruler that measures along an axis.
fn strip(stage: Rect, axis: usize) -> Rect {
    let mut strip = stage;
    (strip.min[1 - axis], strip.max[1 - axis]) = (stage.min[1 - axis] - WIDTH, stage.min[1 - axis]);
    strip
}

/// The axis of the guide that a press would drag, with its index unless it is a new one from a ruler.
pub fn guide_at(pointer: Pos2, space: Space, document: &Document) -> Option<(usize, Option<usize>)> {
    let is_near = |axis: usize, place: f32| {
        (space.to_window(Pos2::new(place, place))[axis] - pointer[axis]).abs() <= 3.0
    };
    let new = (0..2).find(|axis| strip(space.stage, 1 - axis).contains(pointer)).map(|axis| (axis, None));
    new.or_else(|| {
        (0..2).find_map(|axis| {
            Some((axis, Some(document.aids().guides[axis].iter().position(|place| is_near(axis, *place))?)))
        })
    })
}

fn across(painter: &Painter, area: Rect, axis: usize, place: f32, color: egui::Color32) {
    let line = along(
        1 - axis,
        [area.min[1 - axis], area.max[1 - axis]],
        place.round_to_pixel_center(painter.pixels_per_point()),
    );
    painter.line_segment(line, (1.0 / painter.pixels_per_point(), color));
}

pub fn guides(painter: &Painter, space: Space, document: &Document) {
    for (axis, guides) in document.aids().guides.iter().enumerate() {
        let places = guides.iter().map(|place| space.to_window(Pos2::new(*place, *place))[axis]);
        places.for_each(|place| {
            across(painter, space.stage, axis, place, Palette::of(painter.ctx()).guide.gamma_multiply(0.7))
        });
    }
}

/// `screen` is in the window, and `pixel` the points that one of its pixels takes.
pub fn pixel_grid(painter: &Painter, screen: Rect, pixel: f32) {
    let area = screen.intersect(painter.clip_rect());
    for axis in (0..2).filter(|_| pixel >= GRID_ZOOM && area.is_positive()) {
        let first = screen.min[axis] + ((area.min[axis] - screen.min[axis]) / pixel).ceil() * pixel;
        let places =
            (0..).map(|index| first + index as f32 * pixel).take_while(|place| *place <= area.max[axis]);
        places.for_each(|place| {
            across(painter, area, axis, place, egui::Color32::from_rgba_unmultiplied(128, 128, 128, 56))
        });
    }
}

/// The least of 1, 2, 5, 10 and so on that is at least this.
pub fn round_step(least: f32) -> f32 {
    let decade = 10.0_f32.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * decade)
        .find(|step| *step >= least)
        .unwrap_or(10.0 * decade)
}

/// `selection` is in the root's space.
pub fn paint(painter: &Painter, space: Space, selection: Option<Rect>) {
    let (palette, step) = (Palette::of(painter.ctx()), round_step(LABEL_ROOM / space.zoom).max(1.0));
    painter.rect_filled(
        Rect::from_min_size(space.stage.min - vec2(WIDTH, WIDTH), vec2(WIDTH, WIDTH)),
        0,
        palette.panel,
    );
    for axis in 0..2 {
        let mut strip = strip(space.stage, axis);
        let painter = painter.with_clip_rect(strip);
        painter.rect_filled(strip, 0, palette.panel);
        if let Some(selection) = selection.map(|rect| space.rect_to_window(rect)) {
            let mut lit = strip;
            (lit.min[axis], lit.max[axis]) = (selection.min[axis], selection.max[axis]);
            painter.rect_filled(lit, 0, palette.selected);
        }
        across(&painter, strip, 1 - axis, strip.max[1 - axis] - 0.5, palette.line);
        let (middle, [first, last]) = (
            strip.min[1 - axis] + 7.0,
            [strip.min, strip.max].map(|end| (space.to_root(end)[axis] / step) as i64),
        );
        strip.min[1 - axis] = strip.max[1 - axis] - 4.0;
        for value in (first - 1..=last + 1).map(|index| index as f32 * step) {
            let place = space.to_window(Pos2::new(value, value))[axis];
            across(&painter, strip, axis, place, palette.weak);
            let label = painter.layout_no_wrap(
                value.to_string(),
                egui::FontId { size: 9.5, ..theme::small() },
                palette.weak,
            );
            let size = label.size();
            painter.add(match axis {
                0 => TextShape::new(
                    Align2::CENTER_CENTER.anchor_size(Pos2::new(place, middle), size).min,
                    label,
                    palette.weak,
                ),
                _ => TextShape::new(
                    Pos2::new(middle - size.y / 2.0, place + size.x / 2.0),
                    label,
                    palette.weak,
                )
                .with_angle(-std::f32::consts::FRAC_PI_2),
            });
        }
    }
}
