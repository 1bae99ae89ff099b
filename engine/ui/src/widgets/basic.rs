//! Boxes, text, images, buttons, polygons and lines.

use quoin_formats::{Color, Element, Fit, Length, Sides, make};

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
            _ if has_own_slices || element.slice != Sides::default() || element.fit == Fit::Tile => {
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

/// Pixels from a thin line within which the pointer still hits it.
const LINE_REACH: f32 = 6.0;

fn distance_from_origin(from: [f32; 2], to: [f32; 2]) -> f32 {
    let way = [to[0] - from[0], to[1] - from[1]];
    let share = -(from[0] * way[0] + from[1] * way[1]) / (way[0] * way[0] + way[1] * way[1]).max(1e-9);
    let [x, y] = [0, 1].map(|axis| from[axis] + way[axis] * share.clamp(0.0, 1.0));
    x.hypot(y)
}

/// 1 or -1, by its direction, for an edge that crosses the ray from the origin to the right. Any other gives 0.
fn winding(from: [f32; 2], to: [f32; 2]) -> i32 {
    let side = from[0] * to[1] - from[1] * to[0];
    match (from[1] <= 0.0, to[1] <= 0.0) {
        (true, false) if side > 0.0 => 1,
        (false, true) if side < 0.0 => -1,
        _ => 0,
    }
}

/// Draws its points with its fill and its border.
pub(super) struct Path {
    pub is_closed: bool,
}

impl Painter for Path {
    fn info(&self) -> &WidgetInfo {
        static POLYGON: WidgetInfo =
            make!(WidgetInfo { least_points: 3, centers_text: true, ..WidgetInfo::titled("Polygon") });
        static LINE: WidgetInfo =
            make!(WidgetInfo { least_points: 2, centers_text: true, ..WidgetInfo::titled("Line") });
        if self.is_closed { &POLYGON } else { &LINE }
    }

    /// Inside a polygon by the rule that fills it, or on its border, or near a line.
    fn is_hit_at(&self, element: &Element, size: [f32; 2], point: [f32; 2]) -> bool {
        let points: Vec<_> =
            element.points.iter().map(|[x, y]| [x * size[0] - point[0], y * size[1] - point[1]]).collect();
        let closing = points.last().zip(points.first()).filter(|_| self.is_closed);
        let edges = || points.iter().zip(points.iter().skip(1)).chain(closing);
        let half_width = element.border.as_ref().map_or(0.0, |border| border.width / 2.0);
        let reach = if self.is_closed { half_width } else { half_width.max(LINE_REACH) };
        let is_near = edges().any(|(from, to)| distance_from_origin(*from, *to) <= reach);
        is_near || (self.is_closed && edges().map(|(from, to)| winding(*from, *to)).sum::<i32>() != 0)
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (element, bounds) = (canvas.element(), canvas.bounds());
        let points: Vec<_> =
            element.points.iter().map(|[x, y]| [x * bounds.size[0], y * bounds.size[1]]).collect();
        canvas.turned_over(bounds, |canvas| {
            if let Some(fill) = element.fill.as_ref().filter(|_| self.is_closed) {
                canvas.polygon(&points, fill, Color::WHITE);
            }
            if let Some(border) = &element.border {
                canvas.line(&points, self.is_closed, border.width, border.color);
            }
        });
        if let Some(text) = canvas.text() {
            canvas.center_text();
            let look = canvas.text_look(None);
            canvas.draw_text(canvas.padded(), text, &look);
        }

        let kind = element.kind();
        let least = self.info().least_points;
        if points.len() < least {
            canvas.warn(format!("a {kind} needs {least} or more \"points\""));
        }
        if !self.is_closed && element.border.is_none() {
            canvas.warn("a line is drawn with its \"border\", and this one has none");
        }
        let undrawn = [
            ("shadow", element.shadow.is_some()),
            ("image", element.image.is_some()),
            ("texture", element.texture.is_some()),
            ("style", element.style.is_some()),
        ];
        for (field, _) in undrawn.into_iter().filter(|(_, is_set)| *is_set) {
            let cure =
                if field == "shadow" { "put a blurred copy behind it" } else { "only boxes have that" };
            canvas.warn(format!("a {kind} draws no {field}; {cure}"));
        }
    }
}
