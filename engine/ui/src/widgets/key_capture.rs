//! A control for rebinding: pressed, it takes the next key or button as its value.

use quoin_formats::{Captures, Element, Text, make};

use super::input_labels::{is_input_name, label};
use crate::{
    Button, Canvas, Context, ElementId, Error, Painter, Role, Setting, Signal, Template, Ui, WidgetInfo,
};

const LEAST_WIDTH: f32 = 160.0;

#[derive(Default)]
struct IsWaiting(bool);

/// Its value is the name of a key or a button. While it waits it is `Capturing`, and shows its placeholder.
pub(super) struct KeyCapture;

impl KeyCapture {
    fn respond(ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> Result<bool, Error> {
        match signal {
            Signal::Changed => ui.follow_device(id),
            Signal::Activate => {
                ui.capture_input(id);
                *ui.memory(id)? = IsWaiting(true);
            }
            Signal::Captured(name) => {
                let is_of_gamepad = name.map(|name| Button::named(name).is_some());
                match (ui.element(id)?.widget.captures, is_of_gamepad) {
                    // A gamepad has no Escape, so its Back gives up where only keys count.
                    (Captures::Keyboard, Some(true)) if name == Some(Button::East.name()) => {}
                    (Captures::Keyboard, Some(true)) | (Captures::Gamepad, Some(false)) => return Ok(false),
                    _ => name.into_iter().try_for_each(|name| ui.change_value(id, name.into()))?,
                }
                *ui.memory(id)? = IsWaiting(false);
            }
            _ => return Ok(false),
        }
        let IsWaiting(is_waiting) = *ui.memory(id)?;
        let element = ui.element(id)?;
        let text = match element.value.as_str().filter(|name| !name.is_empty()) {
            _ if is_waiting => element.widget.placeholder.is_none().then(|| Text::Literal("...".into())),
            // The placeholder asks for a key, and would show in place of an empty text.
            name => Some(name.map_or_else(|| Text::Literal("-".into()), |name| label(ui, name))),
        };
        if element.text != text {
            ui.edit(id, |element| element.text = text)?;
        }
        ui.set_mark(id, is_waiting.then_some("Capturing")).map(|()| true)
    }
}

impl Painter for KeyCapture {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[
            Setting::new("value").or("A key, such as e"),
            Setting::new("widget.captures"),
            Setting::new("widget.placeholder"),
        ];
        const TEMPLATES: &[Template] = &[Template::new(
            "Key capture",
            r#"{ "id": "key_capture", "kind": "key_capture", "value": "space", "widget": { "placeholder": "Press a key" } }"#,
        )];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            marks: &["Capturing"],
            opens_on_press: true,
            centers_text: true,
            has_dynamic_text: true,
            ..WidgetInfo::titled("Key capture")
        });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@key_capture")
    }

    /// Waiting does not change its size, unless its key has a very long name.
    fn measure(&self, context: &mut Context<'_>, _: [f32; 2]) -> [f32; 2] {
        let [own, asking] = [context.text(), context.placeholder()]
            .map(|text| context.measure_label(text.unwrap_or_default(), f32::INFINITY));
        [own[0].max(asking[0]).max(LEAST_WIDTH), own[1].max(asking[1])]
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        if let Some(name) =
            canvas.element().value.as_str().filter(|name| !name.is_empty() && !is_input_name(name))
        {
            canvas.warn(format!("there is no key or button {name:?}"));
        }
        canvas.center_text();
        canvas.draw_look();
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        Self::respond(ui, id, signal).unwrap_or(false)
    }
}
