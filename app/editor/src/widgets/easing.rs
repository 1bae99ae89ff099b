//! Choosing an easing, and seeing or bending its curve.

use egui::{Color32, Painter, Rect, Sense, Shape, Ui, vec2};
use quoin_formats::{Easing, internal::NAMED_EASINGS};

use super::Picker;
use crate::theme::{self, Palette};

const NAMES: [&str; 8] =
    ["Linear", "Ease in", "Ease out", "Ease in and out", "Overshoot", "Elastic", "Bounce", "Step"];

fn name(easing: Easing) -> &'static str {
    NAMED_EASINGS.iter().zip(NAMES).find(|(named, _)| **named == easing).map_or("Own curve", |(_, name)| name)
}

pub fn curve(painter: &Painter, rect: Rect, easing: Easing, color: Color32) {
    let points =
        (0..=40).map(|step| step as f32 / 40.0).map(|time| rect.lerp_inside([time, 1.0 - easing.at(time)]));
    painter.add(Shape::line(points.collect(), (1.25, color)));
}

pub fn easing(ui: &mut Ui, current: Easing) -> Option<Easing> {
    let own =
        if matches!(current, Easing::Bezier(_)) { current } else { Easing::Bezier([0.25, 0.1, 0.25, 1.0]) };
    let choices =
        || NAMED_EASINGS.iter().chain([&own]).map(|easing| (*easing, name(*easing).to_owned())).collect();
    let picker = Picker { shown: name(current), name: "Easing", preview_width: 28.0, ..Picker::default() };
    picker.show(ui, Some(&current), choices, |ui, rect, easing| {
        curve(ui.painter(), rect.shrink2(vec2(0.0, 6.0)), *easing, Palette::of(ui).weak)
    })
}

/// The curve, with handles if it is one's own.
pub fn easing_graph(ui: &Ui, area: Rect, current: Easing) -> Option<Easing> {
    let (palette, rect) = (Palette::of(ui), area.shrink2(vec2(theme::MARGIN, area.height() * 0.22)));
    ui.painter().rect_filled(area, theme::RADIUS, palette.field);
    curve(&ui.painter_at(area), rect, current, palette.accent);
    let Easing::Bezier(mut points) = current else { return None };
    for (end, point) in points.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let place = area.clamp(rect.lerp_inside([point[0], 1.0 - point[1]]));
        ui.painter().line_segment([[rect.left_bottom(), rect.right_top()][end], place], (1.0, palette.weak));
        ui.painter().circle_filled(place, 4.0, palette.text);
        let handle = ui.interact(
            Rect::from_center_size(place, vec2(14.0, 14.0)),
            ui.scope_id().with(("control point", end)),
            Sense::DRAG,
        );
        if let Some(pointer) = handle.interact_pointer_pos() {
            let share = (area.clamp(pointer) - rect.min) / rect.size();
            *point = [share.x.clamp(0.0, 1.0), 1.0 - share.y].map(|share| (share * 100.0).round() / 100.0);
        }
    }
    Some(Easing::Bezier(points)).filter(|new| *new != current)
}
