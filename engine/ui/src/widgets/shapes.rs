//! Ellipses, polygons and lines.

use std::f32::consts::TAU;

use quoin_formats::{Color, Element, Paint, Sides, make};

use crate::{Canvas, ImageLook, Matrix, Painter, Rect, WidgetInfo};

/// Pixels by which the steps along a curve may miss it.
const FLATNESS: f32 = 0.1;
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
        let points: Vec<_> = element
            .outline(size, self.is_closed, 1.0)
            .iter()
            .map(|[x, y]| [x - point[0], y - point[1]])
            .collect();
        let closing = points.last().zip(points.first()).filter(|_| self.is_closed);
        let edges = || points.iter().zip(points.iter().skip(1)).chain(closing);
        let half_width = element.border.as_ref().map_or(0.0, |border| border.width / 2.0);
        let reach = if self.is_closed { half_width } else { half_width.max(LINE_REACH) };
        let is_near = edges().any(|(from, to)| distance_from_origin(*from, *to) <= reach);
        is_near || (self.is_closed && edges().map(|(from, to)| winding(*from, *to)).sum::<i32>() != 0)
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (element, bounds) = (canvas.element(), canvas.bounds());
        let points = element.outline(bounds.size, self.is_closed, FLATNESS / canvas.pixel_ratio());
        canvas.turned_over(bounds, |canvas| {
            if let Some(fill) = element.fill.as_ref().filter(|_| self.is_closed) {
                canvas.polygon(&points, fill, Color::WHITE);
            }
            if let Some(border) = &element.border {
                canvas.line(&points, self.is_closed, border.width, border.color);
            }
        });
        draw_centred_text(canvas);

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

fn draw_centred_text(canvas: &mut Canvas<'_>) {
    if let Some(text) = canvas.text() {
        canvas.center_text();
        let look = canvas.text_look(None);
        canvas.draw_text(canvas.padded(), text, &look);
    }
}

/// The ellipse that touches its sides, with a box's shadow, fill, image and border.
pub(super) struct Ellipse;

impl Painter for Ellipse {
    fn info(&self) -> &WidgetInfo {
        static INFO: WidgetInfo = make!(WidgetInfo { centers_text: true, ..WidgetInfo::titled("Ellipse") });
        &INFO
    }

    fn is_hit_at(&self, _: &Element, size: [f32; 2], point: [f32; 2]) -> bool {
        let [x, y] = [0, 1].map(|axis| 2.0 * point[axis] / size[axis] - 1.0);
        x.hypot(y) <= 1.0
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (element, bounds) = (canvas.element(), canvas.bounds());
        let side = bounds.size[0].min(bounds.size[1]);
        if side <= 0.0 {
            return;
        }
        let is_circle = bounds.size == [side; 2];
        let (square, round) = (Rect::new(0.0, 0.0, side, side), Sides::all(side / 2.0));
        let stretched = |canvas: &mut Canvas<'_>, paint: &dyn Fn(&mut Canvas<'_>)| match is_circle {
            true => paint(canvas),
            false => canvas.transformed(Matrix::scale(bounds.size.map(|length| length / side)), paint),
        };
        if let Some(shadow) = &element.shadow {
            stretched(canvas, &|canvas| canvas.shadow(square, shadow, round, Color::WHITE));
        }
        match &element.fill {
            Some(fill) if is_circle => canvas.fill(square, fill, round, None, Color::WHITE),
            Some(fill) => canvas.polygon(&ellipse(bounds, canvas.pixel_ratio()), fill, Color::WHITE),
            None => {}
        }
        if let Some(file) = &element.image {
            let (fit, flip, tint) = (element.fit, element.flip, element.tint.unwrap_or(Color::WHITE));
            let look = make!(ImageLook { fit, flip, tint, radius: round, ..ImageLook::default() });
            stretched(canvas, &|canvas| canvas.image(square, file, &look));
        }
        match &element.border {
            Some(border) if is_circle => {
                canvas.fill(square, &Paint::default(), round, Some(border), Color::WHITE)
            }
            Some(border) => {
                let width = border.width.min(side / 2.0);
                let middle = ellipse(bounds.inset(Sides::all(width / 2.0)), canvas.pixel_ratio());
                canvas.line(&middle, true, width, border.color);
            }
            None => {}
        }
        draw_centred_text(canvas);
        for (field, is_set) in [("texture", element.texture.is_some()), ("style", element.style.is_some())] {
            if is_set {
                canvas.warn(format!("an ellipse draws no {field}; use a box with round corners"));
            }
        }
    }
}

/// Points around the ellipse in a rectangle, with one on each of its sides.
fn ellipse(rect: Rect, pixel_ratio: f32) -> Vec<[f32; 2]> {
    let radius = rect.size[0].max(rect.size[1]) / 2.0 * pixel_ratio;
    let steps = 4 * ((TAU / 4.0 * (radius / (8.0 * FLATNESS)).sqrt()).ceil() as usize).clamp(2, 64);
    let point = |step: usize| {
        let (sine, cosine) = (TAU * step as f32 / steps as f32).sin_cos();
        [rect.center()[0] + cosine * rect.size[0] / 2.0, rect.center()[1] + sine * rect.size[1] / 2.0]
    };
    (0..steps).map(point).collect()
}
