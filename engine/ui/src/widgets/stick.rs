//! A stick on the screen, for a thumb.

use quoin_formats::{AccessRole, Element, make};

use crate::{
    Canvas, Context, ElementId, Error, Painter, Rect, Role, Setting, Signal, Template, Ui, WidgetInfo, json,
};

const SIZE: f32 = 160.0;
/// The knob's share of the stick's width.
const KNOB: f32 = 0.42;

/// Its value is two numbers from -1 to 1, to the right and down, as a gamepad's stick gives. Its area is `knob`.
pub(super) struct Stick;

fn lean(element: &Element) -> [f32; 2] {
    [0, 1].map(|axis| element.value[axis].as_f64().unwrap_or(0.0).clamp(-1.0, 1.0) as f32)
}

/// How far the knob's centre goes from the stick's.
fn reach(size: [f32; 2]) -> f32 {
    (size[0].min(size[1]) * (1.0 - KNOB) / 2.0).max(1.0)
}

impl Stick {
    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        let lean = match signal {
            Signal::Press { at, .. } | Signal::Drag(at) => {
                let (size, dead_zone) =
                    (ui.local_rect(id)?.size, ui.element(id)?.widget.min.clamp(0.0, 0.9) as f32);
                let [x, y] = [0, 1].map(|axis| (at[axis] - size[axis] / 2.0) / reach(size));
                let length = x.hypot(y);
                let strength = ((length.min(1.0) - dead_zone) / (1.0 - dead_zone)).max(0.0);
                [x, y].map(|along| along / length.max(1e-6) * strength)
            }
            Signal::Release => [0.0; 2],
            other => return Ok(other == Signal::Activate),
        };
        // Adding 0 leaves no negative zero.
        ui.change_value(id, json!(lean.map(|along| (f64::from(along) * 1000.0).round() / 1000.0 + 0.0)))
            .map(|()| true)
    }
}

impl Painter for Stick {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[
            Setting::new("widget.min").or("No dead zone"),
            Setting::new("bind.value").or("A path in the data"),
        ];
        const TEMPLATES: &[Template] = &[Template::new(
            "Touch stick",
            r#"{ "id": "stick", "kind": "stick", "focus": { "skip": true }, "access": { "label": "Move" } }"#,
        )];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            drags_along: |_| [true; 2],
            access_role: Some(AccessRole::Group),
            ..WidgetInfo::titled("Touch stick")
        });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@stick")
    }

    fn measure(&self, _: &mut Context<'_>, _: [f32; 2]) -> [f32; 2] {
        [SIZE; 2]
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (size, lean) = (canvas.bounds().size, lean(canvas.element()));
        let side = size[0].min(size[1]) * KNOB;
        let origin = [0, 1].map(|axis| (size[axis] - side) / 2.0 + lean[axis] * reach(size));
        canvas.draw_look_in(&[("knob", Rect { origin, size: [side; 2] })]);
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}
