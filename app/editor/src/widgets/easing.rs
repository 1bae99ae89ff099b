//! Choosing an easing, and seeing or bending its curve.

use egui::{Color32, Painter, Rect, Sense, Shape, Ui, vec2};
use quoin_formats::{Easing, Transition, internal::NAMED_EASINGS, make};

use super::{Number, Picker, number_text, row};
use crate::theme::{self, Palette};

const NAMES: [&str; 8] =
    ["Linear", "Ease in", "Ease out", "Ease in and out", "Overshoot", "Elastic", "Bounce", "Step"];

fn name(easing: Easing) -> &'static str {
    NAMED_EASINGS
        .iter()
        .zip(NAMES)
        .find(|(named, _)| **named == easing)
        .map_or("Custom curve", |(_, name)| name)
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

/// A row with a duration and an easing. Clearing the duration gives `Some(None)`.
pub fn transition(
    ui: &mut Ui,
    own: Option<&Transition>,
    inherited: Option<&Transition>,
) -> Option<Option<Transition>> {
    let now = own
        .or(inherited)
        .cloned()
        .unwrap_or(make!(Transition { easing: Easing::Out, ..Transition::default() }));
    let ([mut time, mut pace], hint) = (row(ui, "Transition"), format!("{} s", number_text(now.seconds)));
    let number = Number::new("").range(0.0..=60.0).step(0.01).unit(" s").absent(&hint, now.seconds);
    let seconds = number.show_optional(&mut time, own.map(|own| own.seconds));
    let eased = easing(&mut pace, now.easing).map(|easing| Some(make!(Transition { easing, ..now.clone() })));
    seconds.map(|seconds| seconds.map(|seconds| make!(Transition { seconds, ..now }))).or(eased)
}

/// The handles of the curve that comes nearest to an easing. One that swings or jumps has none.
fn control_points(easing: Easing) -> Option<[f32; 4]> {
    Some(match easing {
        Easing::Bezier(points) => points,
        Easing::Linear => [0.33, 0.33, 0.67, 0.67],
        Easing::In => [0.33, 0.0, 0.67, 0.0],
        Easing::Out => [0.33, 1.0, 0.67, 1.0],
        Easing::InOut => [0.65, 0.0, 0.35, 1.0],
        Easing::Back => [0.33, 1.57, 0.67, 1.0],
        _ => return None,
    })
}

/// The curve, with handles that bend it into a custom one.
pub fn easing_graph(ui: &Ui, area: Rect, current: Easing) -> Option<Easing> {
    let (palette, rect) = (Palette::of(ui), area.shrink2(vec2(theme::MARGIN, area.height() * 0.27)));
    ui.painter().rect_filled(area, theme::RADIUS, palette.field);
    curve(&ui.painter_at(area), rect, current, palette.accent);
    let before = control_points(current)?;
    let mut points = before;
    for (end, point) in points.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let place = area.clamp(rect.lerp_inside([point[0], 1.0 - point[1]]));
        ui.painter().line_segment([[rect.left_bottom(), rect.right_top()][end], place], (1.0, palette.weak));
        ui.painter().circle_filled(place, 4.0, palette.text);
        let handle = ui.interact(
            Rect::from_center_size(place, vec2(14.0, 14.0)),
            ui.scope_id().with(("control point", end)),
            Sense::DRAG,
        );
        handle.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Slider, true, format!("Curve handle {}", end + 1))
        });
        if let Some(pointer) =
            handle.interact_pointer_pos().filter(|_| handle.drag_delta() != egui::Vec2::ZERO)
        {
            let share = (area.clamp(pointer) - rect.min) / rect.size();
            *point = [share.x.clamp(0.0, 1.0), 1.0 - share.y].map(|share| (share * 100.0).round() / 100.0);
        }
    }
    (points != before).then_some(Easing::Bezier(points))
}
