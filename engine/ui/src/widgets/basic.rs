//! Boxes, text, images and buttons.

use quoin_formats::{Element, Length, Sides, make};

use crate::{Canvas, Context, ElementId, Painter, Role, Signal, Template, Ui, WidgetInfo};

/// Draws an element's inline look and its style, and has a row for each of any `items`.
pub(super) struct Plain(WidgetInfo);

const GAME_SLOT: &[Template] = &[Template::new("Game slot", include_str!("templates/game_slot.json"))];

impl Plain {
    pub(super) const BOX: Self =
        Self(make!(WidgetInfo { templates: GAME_SLOT, ..WidgetInfo::titled("Box") }));
    pub(super) const TEXT: Self = Self(WidgetInfo::titled("Text"));
}

impl Painter for Plain {
    fn info(&self) -> &WidgetInfo {
        &self.0
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        paint_plain(canvas);
    }

    fn handle(&self, ui: &mut Ui, id: ElementId, signal: Signal<'_>) -> bool {
        matches!(signal, Signal::Changed) && ui.make_all_rows(id).is_ok()
    }
}

fn paint_plain(canvas: &mut Canvas<'_>) {
    let element = canvas.element();
    if !element.points.is_empty() && ["box", "text", "image", "button"].contains(&element.kind()) {
        canvas.warn("its points are drawn only with the kind \"polygon\" or \"line\"");
    }
    let hugs = || [element.layout.width, element.layout.height] == [Length::Hug; 2];
    if element.image.is_some() && element.kind.is_none() && canvas.bounds().size == [0.0; 2] && hugs() {
        canvas.warn("it has no size, so its image does not show; give it one, or the kind \"image\"");
    }
    canvas.draw_look();
}

/// As a box, but it hugs its image and keeps that image's proportions.
pub(super) struct Image;

impl Painter for Image {
    fn info(&self) -> &WidgetInfo {
        static INFO: WidgetInfo = WidgetInfo::titled("Image");
        &INFO
    }

    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        let element = context.element();
        let Some([width, height]) = element.image.as_ref().and_then(|file| context.image_size(file)) else {
            return [0.0; 2];
        };
        let has_own_slices = element.image.as_ref().is_some_and(|file| context.has_own_slices(file));
        match room {
            _ if has_own_slices
                || element.slice != Sides::default()
                || element.fit.repeats().contains(&true) =>
            {
                [width, height]
            }
            [across, _] if across.is_finite() && across > 0.0 => [across, across * height / width],
            [_, down] if down.is_finite() => [down * width / height, down],
            _ => [width, height],
        }
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        paint_plain(canvas);
    }
}

/// A control that centres its text.
pub(super) struct Button;

impl Painter for Button {
    fn info(&self) -> &WidgetInfo {
        const TEMPLATES: &[Template] =
            &[Template::new("Button", r#"{ "id": "button", "kind": "button", "text": "Button" }"#)];
        static INFO: WidgetInfo =
            make!(WidgetInfo { templates: TEMPLATES, centers_text: true, ..WidgetInfo::titled("Button") });
        &INFO
    }

    fn role(&self) -> Role {
        Role::Control
    }

    /// One with a look or contents of its own gets only the ring that shows the focus.
    fn style(&self, element: &Element) -> Option<&str> {
        let has_look = element.fill.is_some()
            || element.border.is_some()
            || element.image.is_some()
            || element.texture.is_some();
        Some(if has_look || !element.children.is_empty() { "@ring" } else { "@button" })
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.center_text();
        paint_plain(canvas);
    }
}
