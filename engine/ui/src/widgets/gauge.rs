//! Sliders, progress bars and radials: a number between two others.

use quoin_formats::{AccessRole, Element, Part, Sides, make};

use super::tidy;
use crate::{
    Canvas, Context, ElementId, Error, Key, Painter, Rect, Role, Setting, Signal, Template, Ui, Value,
    WidgetInfo,
};

/// How far a slider's track stops short of its ends, so that its thumb stays inside.
const THUMB_ROOM: f32 = 10.0;
/// Presses that take a slider with no step from end to end.
const PRESSES: f64 = 20.0;

const VALUE: Setting = Setting::new("value").or("The least");
const MIN: Setting = Setting::new("widget.min").or("0");
const MAX: Setting = Setting::new("widget.max").or("1");
const VERTICAL: Setting = Setting::new("widget.vertical");

fn range(element: &Element) -> (f64, f64) {
    (element.widget.min, element.widget.max.unwrap_or(1.0))
}

/// How far the value lies from the least to the greatest.
fn share(element: &Element) -> f32 {
    let (min, max) = range(element);
    let share = (element.value.as_f64().unwrap_or(min) - min) / (max - min);
    if min == max || share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) as f32 }
}

fn check(context: &mut Context<'_>) {
    match (context.element(), &*context.element().value) {
        (_, Value::Null) => {}
        (element, Value::Number(number)) if element.widget.max.is_none() && number.as_f64() > Some(1.0) => {
            context.warn(format!("its value is {number}, and it is full at 1; set its \"max\""));
        }
        (_, Value::Number(_)) => {}
        (_, other) => context.warn(format!("its value is {other}, which is no number")),
    }
}

/// The part of a track from its start up to the value, and the point where that ends.
fn level(context: &Context<'_>, track: Rect) -> [Rect; 2] {
    let (share, [x, y], [width, height]) = (share(context.element()), track.origin, track.size);
    let (across, down) = (width * share, height * share);
    let (level, end) = match (context.element().widget.vertical, context.is_mirrored()) {
        (true, _) => (Rect::new(x, y + height - down, width, down), [x, y + height - down]),
        (_, true) => (Rect::new(x + width - across, y, across, height), [x + width - across, y]),
        _ => (Rect::new(x, y, across, height), [x + across, y]),
    };
    [level, Rect { origin: end, size: [0.0; 2] }]
}

fn upright(context: &Context<'_>, [along, across]: [f32; 2]) -> [f32; 2] {
    if context.element().widget.vertical { [across, along] } else { [along, across] }
}

/// A slider stops at each multiple of its step, and at its end, which need not be one.
fn nearest_stop(along: f64, length: f64, step: Option<f64>) -> f64 {
    let multiple = step.map_or(along, |step| (along / step).round() * step);
    if (length - along).abs() < (multiple - along).abs() { length } else { multiple }
}

fn next_stop(along: f64, length: f64, step: Option<f64>, is_forward: bool) -> f64 {
    // A value that is a multiple may be a hair off.
    const SLACK: f64 = 1e-6;
    match (step, is_forward) {
        (Some(step), true) => ((along / step + SLACK).floor() + 1.0) * step,
        (Some(step), false) => ((along / step - SLACK).ceil() - 1.0) * step,
        (None, true) => along + length / PRESSES,
        (None, false) => along - length / PRESSES,
    }
}

/// Its areas are `track` and `level`, which are lines, and `thumb`, which is a point.
pub(super) struct Slider;

impl Slider {
    fn track(context: &Context<'_>, size: [f32; 2]) -> Rect {
        let inner = Rect { origin: [0.0; 2], size }.inset(context.sides(context.element().layout.padding));
        let [x, y] = match context.element().widget.vertical {
            true => [inner.size[0] / 2.0, THUMB_ROOM],
            false => [THUMB_ROOM, inner.size[1] / 2.0],
        };
        inner.inset(Sides([y, x, y, x]))
    }

    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let element = ui.element(id)?;
        let ((min, max), step, axis) = (
            range(element),
            element.widget.step.filter(|step| *step > 0.0),
            usize::from(element.widget.vertical),
        );
        let now = element.value.as_f64().unwrap_or(min);
        let is_reversed = axis == 1 || ui.placed(id).is_some_and(|placed| placed.is_mirrored);
        // Both are counted from `min` toward `max`, which may be the lower of the two.
        let (length, sign) = ((max - min).abs(), (max - min).signum());
        let along = match signal {
            Signal::Press { at, .. } | Signal::Drag(at) => {
                let track = ui.with_context(id, |context, size| Self::track(context, size))?;
                let share = f64::from((at[axis] - track.origin[axis]) / track.size[axis].max(1.0));
                nearest_stop(length * if is_reversed { 1.0 - share } else { share }, length, step)
            }
            Signal::Step(direction) if direction.axis() == axis => {
                let is_forward = (direction.sign() > 0.0) != is_reversed;
                next_stop(((now - min) * sign).max(0.0).min(length), length, step, is_forward)
            }
            Signal::Key(Key::Home, _) => 0.0,
            Signal::Key(Key::End, _) => length,
            other => return Ok(other == Signal::Activate),
        };
        ui.change_value(id, tidy(min + sign * along.max(0.0).min(length))).map(|()| true)
    }
}

impl Painter for Slider {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] =
            &[VALUE, MIN, MAX, Setting::new("widget.step").or("Any value"), VERTICAL];
        const TEMPLATES: &[Template] =
            &[Template::new("Slider", r#"{ "id": "slider", "kind": "slider", "value": 0.6 }"#)];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            steps_along: |element| Some(usize::from(element.widget.vertical)),
            access_role: Some(AccessRole::Slider),
            ..WidgetInfo::titled("Slider")
        });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@slider")
    }

    fn measure(&self, context: &mut Context<'_>, _: [f32; 2]) -> [f32; 2] {
        upright(context, [200.0, 28.0])
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        check(canvas);
        let track = Self::track(canvas, canvas.bounds().size);
        let [level, thumb] = level(canvas, track);
        canvas.draw_look_in(&[("track", track), ("level", level), ("thumb", thumb)]);
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}

/// Its areas are `track`, inside its padding, and `level`, the share of that which is full.
pub(super) struct Progress;

impl Painter for Progress {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] =
            &[Template::new("Progress bar", r#"{ "id": "progress", "kind": "progress", "value": 0.6 }"#)];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: &[VALUE, MIN, MAX, VERTICAL],
            templates: TEMPLATES,
            fills_partly: true,
            access_role: Some(AccessRole::Progress),
            ..WidgetInfo::titled("Progress bar")
        });
        &INFO
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@progress")
    }

    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        let (own, text) = (upright(context, [200.0, 8.0]), context.measure_look(room[0]));
        [own[0].max(text[0]), own[1].max(text[1])]
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        check(canvas);
        let track = canvas.padded();
        canvas.draw_look_in(&[("track", track), ("level", level(canvas, track)[0])]);
    }
}

/// An arc in its area `level` goes as far round as its value.
pub(super) struct Radial;

impl Painter for Radial {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] =
            &[Template::new("Radial", r#"{ "id": "radial", "kind": "radial", "value": 0.6 }"#)];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: &[VALUE, MIN, MAX],
            templates: TEMPLATES,
            fills_partly: true,
            access_role: Some(AccessRole::Progress),
            ..WidgetInfo::titled("Radial")
        });
        &INFO
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@radial")
    }

    fn measure(&self, _: &mut Context<'_>, _: [f32; 2]) -> [f32; 2] {
        [56.0; 2]
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        check(canvas);
        canvas.draw_look_with(|canvas, drawn| match (&drawn.part, drawn.area.as_deref()) {
            (Part::Arc(arc), Some("level")) => {
                canvas.arc(canvas.bounds().inset(arc.inset), arc, share(canvas.element()), drawn.tint);
                true
            }
            _ => false,
        });
    }
}
