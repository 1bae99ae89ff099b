//! A prompt: the key or the button for something, on whatever the player last used.

use quoin_formats::{Color, Element, Fit, Part, make};

use super::input_labels::{is_input_name, label, own_names};
use crate::{
    Button, Canvas, Context, Device, ElementId, Error, GamepadFamily, ImageLook, Painter, Setting, Signal,
    Template, Ui, WidgetInfo,
};

/// The input that it shows, if the device has one for it.
#[derive(Default)]
struct Shown(Option<(String, GamepadFamily)>);

pub(super) struct Prompt;

/// Its own key or button for a device, or else the first among the shortcuts of a control around it.
fn input_name(ui: &Ui, id: ElementId) -> Result<Option<String>, Error> {
    let (widget, is_gamepad) = (&ui.element(id)?.widget, ui.device() == Device::Gamepad);
    let own = if is_gamepad { &widget.gamepad } else { &widget.keyboard };
    let shortcuts = ui
        .lineage(id)
        .filter_map(|holder| ui.element(holder).ok())
        .flat_map(|holder| &holder.focus.shortcuts);
    let mut names = own.iter().chain(shortcuts.filter(|name| Button::named(name).is_some() == is_gamepad));
    Ok(names.next().filter(|name| !name.is_empty() && ui.device() != Device::Touch).cloned())
}

/// The region of its `icons` for what it shows.
fn icon(context: &mut Context<'_>) -> Option<String> {
    let sheet = context.element().widget.icons.as_ref()?;
    let (name, family) = context.memory::<Shown>()?.0.clone()?;
    own_names(&name, family).map(|region| format!("{sheet}#{region}")).find(|image| context.has_image(image))
}

/// The lines of a PlayStation's sign, which few fonts have, in fractions of its box. Each says whether it is closed.
fn sign(context: &mut Context<'_>) -> Option<Vec<(Vec<[f32; 2]>, bool)>> {
    let (name, _) =
        context.memory::<Shown>()?.0.clone().filter(|(_, family)| *family == GamepadFamily::PlayStation)?;
    let on_circle = |step: u8| (f32::from(step) * std::f32::consts::TAU / 24.0).sin_cos();
    Some(match Button::named(&name)? {
        Button::South => {
            vec![(vec![[0.05, 0.05], [0.95, 0.95]], false), (vec![[0.95, 0.05], [0.05, 0.95]], false)]
        }
        Button::East => {
            vec![((0..24).map(on_circle).map(|(x, y)| [0.5 + 0.55 * x, 0.5 + 0.55 * y]).collect(), true)]
        }
        Button::West => vec![(vec![[0.05, 0.05], [0.95, 0.05], [0.95, 0.95], [0.05, 0.95]], true)],
        Button::North => vec![(vec![[0.5, -0.1], [1.05, 0.85], [-0.05, 0.85]], true)],
        _ => return None,
    })
}

impl Prompt {
    fn follow(ui: &mut Ui, id: ElementId) -> Result<(), Error> {
        ui.follow_device(id);
        let name = input_name(ui, id)?;
        let text = name.as_ref().map(|name| label(ui, name));
        let shown = Shown(name.map(|name| (name, ui.gamepad_family())));
        *ui.memory(id)? = shown;
        ui.set_mark(id, (ui.device() == Device::Gamepad).then_some("Gamepad"))?;
        ui.remeasure(id);
        if ui.element(id)?.text == text { Ok(()) } else { ui.edit(id, |element| element.text = text) }
    }
}

impl Painter for Prompt {
    fn info(&self) -> &WidgetInfo {
        const SETTINGS: &[Setting] = &[
            Setting::new("widget.keyboard").or("Its control's shortcut"),
            Setting::new("widget.gamepad").or("Its control's shortcut"),
            Setting::new("widget.icons").or("Names on a cap"),
        ];
        const TEMPLATES: &[Template] = &[Template::new(
            "Prompt",
            r#"{ "id": "prompt", "kind": "prompt", "widget": { "keyboard": "e", "gamepad": "south" } }"#,
        )];
        static INFO: WidgetInfo = make!(WidgetInfo {
            settings: SETTINGS,
            templates: TEMPLATES,
            marks: &["Gamepad"],
            centers_text: true,
            has_dynamic_text: true,
            ..WidgetInfo::titled("Prompt")
        });
        &INFO
    }

    fn style(&self, _: &Element) -> Option<&str> {
        Some("@prompt")
    }

    /// It is no narrower than it is high. With nothing to show, it takes no room.
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        let Some(text) = context.text() else { return [0.0; 2] };
        let [width, own_height] = context.measure_label(text, f32::INFINITY);
        let height = if room[1].is_finite() { room[1] } else { own_height };
        match icon(context).and_then(|image| context.image_size(&image)) {
            Some([wide, high]) => [height * wide / high, height],
            None if sign(context).is_some() => [height; 2],
            None => [width.max(height), height],
        }
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let widget = &canvas.element().widget;
        let named = |name: &&String| !name.is_empty();
        if let Some(name) = widget.keyboard.as_ref().filter(named).filter(|name| !is_input_name(name)) {
            canvas.warn(format!("there is no key or button {name:?}"));
        }
        if let Some(name) = widget.gamepad.as_ref().filter(named).filter(|name| Button::named(name).is_none())
        {
            canvas.warn(format!(
                "a gamepad has no button {name:?}; those of its face are south, east, west and north"
            ));
        }
        if let Some(sheet) = &widget.icons {
            // This lists the problem if the image is missing.
            canvas.image_size(sheet);
        }
        if canvas.text().is_none() {
            return;
        }
        if let Some(image) = icon(canvas) {
            let tint = canvas.element().tint.unwrap_or(Color::WHITE);
            return canvas.image(
                canvas.bounds(),
                &image,
                &make!(ImageLook { fit: Fit::Contain, tint, ..ImageLook::default() }),
            );
        }
        canvas.center_text();
        let Some(lines) = sign(canvas) else { return canvas.draw_look() };
        canvas.draw_look_with(|_, drawn| matches!(drawn.part, Part::Text(_)));
        let label = canvas.label();
        let (look, centre) = (canvas.text_look(label), canvas.bounds().center());
        let side = look.size * 0.72;
        for (points, is_closed) in lines {
            let points: Vec<_> = points
                .iter()
                .map(|point| [0, 1].map(|axis| centre[axis] + (point[axis] - 0.5) * side))
                .collect();
            canvas.line(&points, is_closed, side / 7.0, look.color);
        }
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        signal == Signal::Changed && Self::follow(ui, id).is_ok()
    }
}
