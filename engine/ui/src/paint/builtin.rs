//! Boxes, text, images, buttons, polygons and lines.

use quoin_formats::{Color, Fit, Paint, Part, Sides, TextAlign, TextPart, VerticalAlign};

use crate::{Canvas, Context, ImageLook, Interaction, Painter};

/// Draws an element's inline look and its style.
pub(super) struct Plain;

impl Painter for Plain {
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        measure_text(context, room[0])
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        paint_look(canvas, false);
    }
}

/// The same, but it hugs its image and keeps that image's proportions.
pub(super) struct Image;

impl Painter for Image {
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        let element = context.element();
        let Some([width, height]) = element.image.as_ref().and_then(|file| context.image_size(file)) else {
            return [0.0; 2];
        };
        match room {
            _ if element.slice != Sides::default() || element.fit == Fit::Tile => [width, height],
            [across, _] if across.is_finite() && across > 0.0 => [across, across * height / width],
            [_, down] if down.is_finite() => [down * width / height, down],
            _ => [width, height],
        }
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        paint_look(canvas, false);
    }
}

/// Follows the pointer, and centres its text.
pub(super) struct Button;

impl Painter for Button {
    fn states(&self, interaction: Interaction) -> &'static [&'static str] {
        match interaction {
            Interaction::Idle => &["Normal"],
            Interaction::Hovered => &["Hovered", "Normal"],
            Interaction::Pushed => &["Pushed", "Normal"],
            Interaction::Disabled => &["Disabled", "Normal"],
        }
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        measure_text(context, room[0])
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        paint_look(canvas, true);
    }
}

/// Draws its points with its fill and its border.
pub(super) struct Path {
    pub is_closed: bool,
}

impl Painter for Path {
    fn measure(&self, context: &mut Context<'_>, room: [f32; 2]) -> [f32; 2] {
        measure_text(context, room[0])
    }

    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (element, size) = (canvas.element(), canvas.bounds().size);
        let points: Vec<_> = element.points.iter().map(|[x, y]| [x * size[0], y * size[1]]).collect();
        if let Some(fill) = element.fill.as_ref().filter(|_| self.is_closed) {
            canvas.polygon(&points, fill, Color::WHITE);
        }
        if let Some(border) = &element.border {
            canvas.line(&points, self.is_closed, border.width, border.color);
        }
        paint_text(canvas, None, Color::WHITE, true);

        let (kind, least) = (element.kind(), if self.is_closed { 3 } else { 2 });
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

fn measure_text(context: &mut Context<'_>, width: f32) -> [f32; 2] {
    let Some(text) = context.text() else { return [0.0; 2] };
    let parts =
        context.parts().filter_map(|(part, _)| if let Part::Text(part) = part { Some(part) } else { None });
    // Text parts before the last are its shadows and outlines.
    let part = parts.last();
    let Sides([top, right, bottom, left]) = context.sides(part.map_or(Sides::default(), |part| part.inset));
    let look = context.text_look(part);
    let size = context.measure_text(text, &look, (width - left - right).max(0.0));
    [size[0] + left + right, size[1] + top + bottom]
}

fn paint_look(canvas: &mut Canvas<'_>, centred: bool) {
    let (element, bounds) = (canvas.element(), canvas.bounds());
    if !element.points.is_empty() && ["box", "text", "image", "button"].contains(&element.kind()) {
        canvas.warn("its points are drawn only with the kind \"polygon\" or \"line\"");
    }
    if let Some(shadow) = &element.shadow {
        canvas.shadow(bounds, shadow, element.radius, Color::WHITE);
    }
    // An image goes between the fill and the border.
    let (under, over) = if element.image.is_some() || element.texture.is_some() {
        (None, &element.border)
    } else {
        (element.border.as_ref(), &None)
    };
    if element.fill.is_some() || under.is_some() {
        canvas.fill(
            bounds,
            element.fill.as_ref().unwrap_or(&Paint::default()),
            element.radius,
            under,
            Color::WHITE,
        );
    }
    if let Some(slot) = &element.texture {
        canvas.texture(bounds, slot, element.radius, element.tint.unwrap_or(Color::WHITE));
    }
    if let Some(file) = &element.image {
        let tint = element.tint.unwrap_or(Color::WHITE);
        canvas.image(
            bounds,
            file,
            &ImageLook { slice: element.slice, fit: element.fit, tint, radius: element.radius },
        );
    }
    if over.is_some() {
        canvas.fill(bounds, &Paint::default(), element.radius, over.as_ref(), Color::WHITE);
    }

    let mut has_text_part = false;
    for (part, tint) in canvas.parts() {
        match part {
            Part::Fill(fill) => {
                let rect = bounds.inset(canvas.sides(fill.inset));
                canvas.fill(rect, &fill.color, fill.radius, fill.border.as_ref(), tint);
            }
            Part::Shadow(part) => {
                canvas.shadow(bounds.inset(canvas.sides(part.inset)), &part.shadow, part.radius, tint)
            }
            Part::Image(image) => {
                let tint = image.tint.map_or(tint, |own| own.tinted(tint));
                let look = ImageLook { slice: image.slice, fit: image.fit, tint, radius: image.radius };
                canvas.image(bounds.inset(canvas.sides(image.inset)), &image.file, &look);
            }
            Part::Text(part) => {
                has_text_part = true;
                paint_text(canvas, Some(part), tint, centred);
            }
        }
    }
    if !has_text_part {
        paint_text(canvas, None, Color::WHITE, centred);
    }
}

fn paint_text<'a>(canvas: &mut Canvas<'a>, part: Option<&'a TextPart>, tint: Color, centred: bool) {
    let Some(text) = canvas.text() else { return };
    let mut look = canvas.text_look(part);
    look.tint = tint;
    if centred {
        look.align.get_or_insert(TextAlign::Center);
        look.vertical_align.get_or_insert(VerticalAlign::Center);
    }
    let padded = canvas.bounds().inset(canvas.sides(canvas.element().layout.padding));
    canvas.draw_text(
        padded.inset(canvas.sides(part.map_or(Sides::default(), |part| part.inset))),
        text,
        &look,
    );
}
