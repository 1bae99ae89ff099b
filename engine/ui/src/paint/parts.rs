//! Draws an element's inline look and the parts of its style.

use std::{f32::consts::TAU, sync::LazyLock};

use quoin_draw::Rect;
use quoin_formats::{ArcPart, Color, DrawnPart, Mirror, Paint, Part, Sides, TextPart};

use super::boxes::is_opaque;
use crate::{
    matrix::Matrix,
    paint::{Canvas, Context, ImageLook},
    tree::as_label,
};

/// What draws the text of an element whose style has no part for it.
static BARE_TEXT: LazyLock<DrawnPart> = LazyLock::new(|| DrawnPart::new(Part::Text(TextPart::default())));

impl<'a> Context<'a> {
    /// The part of the style that draws the element's text. Any before it are its shadows and outlines.
    pub fn label(&self) -> Option<&'a TextPart> {
        self.parts().iter().rev().find_map(as_label)
    }

    /// The size that the element's text, and the parts that stand at its sides, ask for at a width.
    pub fn measure_look(&mut self, width: f32) -> [f32; 2] {
        let text = self.text().map_or([0.0; 2], |text| self.measure_label(text, width));
        let standing = self
            .parts()
            .iter()
            .filter(|drawn| matches!(drawn.area.as_deref(), Some("start" | "end" | "center")));
        standing.fold(text, |[width, height], drawn| {
            let Sides([top, right, bottom, left]) = self.view.stretched(drawn.part.inset());
            [width.max(-left.min(0.0) - right.min(0.0)), height.max(-top - bottom)]
        })
    }

    /// The size of a text as the element's own would be set, with the inset of its part.
    pub fn measure_label(&mut self, text: &str, width: f32) -> [f32; 2] {
        let Sides([top, right, bottom, left]) =
            self.sides(self.label().map_or(Sides::default(), |part| part.inset));
        let look = self.text_look(self.label());
        let size = self.measure_text(text, &look, (width - left - right).max(0.0));
        [size[0] + left + right, size[1] + top + bottom]
    }

    /// Has text that sets no alignment sit in the middle.
    pub fn center_text(&mut self) {
        self.centers_text = true;
    }
}

impl<'a> Canvas<'a> {
    /// Draws the element's inline look, its style and its text.
    pub fn draw_look(&mut self) {
        self.draw_look_with(|_, _| false);
    }

    /// The same, with areas of the painter's own that layers can name, such as `thumb`.
    pub fn draw_look_in(&mut self, areas: &[(&str, Rect)]) {
        self.draw_look_with(|canvas, drawn| {
            let area = areas.iter().find(|(name, _)| drawn.area.as_deref() == Some(name));
            area.map(|(_, area)| canvas.draw_part(drawn, *area)).is_some()
        });
    }

    /// The same, but each part goes to `draw` first, which returns whether it has dealt with it.
    pub fn draw_look_with(&mut self, mut draw: impl FnMut(&mut Self, &'a DrawnPart) -> bool) {
        self.draw_inline();
        let bare = self.label().is_none().then(|| &*BARE_TEXT);
        for drawn in self.parts().iter().chain(bare) {
            if draw(self, drawn) {
                continue;
            }
            match self.area(drawn) {
                Some(area) => self.draw_part(drawn, area),
                None => {
                    let (area, kind) = (drawn.area.as_deref().unwrap_or_default(), self.element().kind());
                    self.warn(format!("its style draws in the area {area:?}, which a {kind} does not have"));
                }
            }
        }
    }

    /// The element's rectangle less its padding.
    pub fn padded(&self) -> Rect {
        self.bounds().inset(self.sides(self.element().layout.padding))
    }

    /// Where a part is drawn before its inset, if its area is one that every element has.
    pub fn area(&self, drawn: &DrawnPart) -> Option<Rect> {
        let (bounds, padded) = (self.bounds(), self.padded());
        let point = |share: f32| {
            let share = if self.is_mirrored() { 1.0 - share } else { share };
            Rect::new(
                padded.origin[0] + padded.size[0] * share,
                padded.origin[1] + padded.size[1] / 2.0,
                0.0,
                0.0,
            )
        };
        Some(match drawn.area.as_deref() {
            None | Some("placeholder") if matches!(drawn.part, Part::Text(_)) => padded,
            None => bounds,
            Some("start") => point(0.0),
            Some("center") => point(0.5),
            Some("end") => point(1.0),
            Some("corner") => Rect::new(if self.is_mirrored() { bounds.size[0] } else { 0.0 }, 0.0, 0.0, 0.0),
            Some("top") => Rect::new(0.0, 0.0, bounds.size[0], 0.0),
            Some("bottom") => Rect::new(0.0, bounds.size[1], bounds.size[0], 0.0),
            Some(_) => return None,
        })
    }

    /// Draws one part, at its inset from an area.
    pub fn draw_part(&mut self, drawn: &'a DrawnPart, area: Rect) {
        let (rect, tint) = (area.inset(self.sides(drawn.part.inset())), drawn.tint);
        match &drawn.part {
            Part::Fill(fill) => {
                self.fill(rect, &fill.color, self.corners(fill.radius), fill.border.as_ref(), tint)
            }
            Part::Shadow(part) => {
                let is_hollow = self.is_under_glass(drawn);
                self.blurred_box(rect, &part.shadow, self.corners(part.radius), tint, is_hollow);
            }
            Part::Image(image) => {
                let tint = image.tint.map_or(tint, |own| own.tinted(tint));
                let look = ImageLook {
                    slice: image.slice,
                    fit: image.fit,
                    tint,
                    radius: image.radius,
                    flip: image.flip,
                };
                self.turned_over(rect, |canvas| canvas.image(rect, &image.file, &look));
            }
            Part::Line(line) => {
                let place =
                    |point: &[f32; 2]| [0, 1].map(|axis| rect.origin[axis] + point[axis] * rect.size[axis]);
                let points: Vec<_> = line.points.iter().map(place).collect();
                let color = line.color.tinted(tint);
                self.turned_over(rect, |canvas| match &line.file {
                    Some(file) => canvas.image_line(&points, line.width, file, color),
                    None => canvas.line(&points, false, line.width, color),
                });
            }
            Part::Arc(arc) => self.arc(rect, arc, 1.0, tint),
            Part::Text(part) => {
                let text = match as_label(drawn) {
                    Some(_) => self.text(),
                    None => self.placeholder().filter(|_| self.text().is_none_or(str::is_empty)),
                };
                let Some(text) = text else { return };
                let mut look = self.text_look(Some(part));
                look.tint = tint;
                if let (None, Some(faint)) = (as_label(drawn), part.color) {
                    look.color = faint;
                }
                self.draw_text(rect, text, &look);
            }
            other => self.warn(format!("this version draws no {} part", other.kind())),
        }
    }

    /// Stretches an image from each point to the next.
    fn image_line(&mut self, points: &[[f32; 2]], width: f32, file: &str, tint: Color) {
        for [from, to] in points.array_windows() {
            let [across, down] = [0, 1].map(|axis| to[axis] - from[axis]);
            let along = Matrix::rotation(down.atan2(across).to_degrees()).then(Matrix::translation(*from));
            let rect = Rect::new(0.0, -width / 2.0, across.hypot(down), width);
            self.transformed(along, |canvas| {
                canvas.image(rect, file, &ImageLook { tint, ..ImageLook::default() })
            });
        }
    }

    /// Whether a shadow part is that of a fill which lets it through. With no fill in its place, it is a glow.
    fn is_under_glass(&self, shadow: &DrawnPart) -> bool {
        let is_in_its_place =
            |drawn: &&DrawnPart| (&drawn.area, drawn.part.inset()) == (&shadow.area, shadow.part.inset());
        let fills = self.parts().iter().filter(is_in_its_place).filter_map(|drawn| match &drawn.part {
            Part::Fill(fill) => Some(is_opaque(&fill.color) && drawn.tint.0[3] == 255),
            _ => None,
        });
        fills.reduce(|any, is_opaque| any || is_opaque) == Some(false)
    }

    /// Draws a share of the largest ring that fits a rectangle, clockwise from its top.
    pub fn arc(&mut self, rect: Rect, arc: &ArcPart, share: f32, tint: Color) {
        let radius = (rect.size[0].min(rect.size[1]) - arc.width) / 2.0;
        // A chord of this angle strays from the circle by a tenth of a pixel.
        let step = (0.8 / (radius * self.pixel_ratio()).max(1.0)).sqrt().max(TAU / 256.0);
        let (angle, centre) = (share.clamp(0.0, 1.0) * TAU, rect.center());
        let steps = (angle / step).ceil() as usize;
        let point = |index: usize| {
            let (sine, cosine) = (angle * index as f32 / steps as f32).sin_cos();
            [centre[0] + radius * sine, centre[1] - radius * cosine]
        };
        if steps > 0 && radius > 0.0 {
            let points: Vec<_> = (0..steps + usize::from(share < 1.0)).map(point).collect();
            self.line(&points, share >= 1.0, arc.width, arc.color.tinted(tint));
        }
    }

    /// Has `paint` draw turned over in a rectangle, if the element asks for that where the layout is mirrored.
    pub fn turned_over(&mut self, rect: Rect, paint: impl FnOnce(&mut Self)) {
        if self.is_mirrored() && self.element().mirror == Mirror::Image {
            let back = Matrix::translation([2.0 * rect.center()[0], 0.0]);
            self.transformed(Matrix::scale([-1.0, 1.0]).then(back), paint);
        } else {
            paint(self);
        }
    }

    fn draw_inline(&mut self) {
        let (element, bounds) = (self.element(), self.bounds());
        let (radius, tint) = (self.corners(element.radius), element.tint.unwrap_or(Color::WHITE));
        if let Some(shadow) = &element.shadow {
            let is_hollow = !element.fill.as_ref().is_some_and(is_opaque);
            self.blurred_box(bounds, shadow, radius, Color::WHITE, is_hollow);
        }
        // An image goes between the fill and the border.
        let (border, has_picture) =
            (element.border.as_ref(), element.image.is_some() || element.texture.is_some());
        let (under, over) = if has_picture { (None, border) } else { (border, None) };
        if element.fill.is_some() || under.is_some() {
            self.fill(
                bounds,
                element.fill.as_ref().unwrap_or(&Paint::default()),
                radius,
                under,
                Color::WHITE,
            );
        }
        if let Some(slot) = &*element.texture {
            self.texture(bounds, slot, radius, tint);
        }
        if let Some(file) = &element.image {
            let radius = if element.mirror == Mirror::Image { element.radius } else { radius };
            let look = ImageLook { slice: element.slice, fit: element.fit, tint, radius, flip: element.flip };
            self.turned_over(bounds, |canvas| canvas.image(bounds, file, &look));
        }
        if over.is_some() {
            self.fill(bounds, &Paint::default(), radius, over, Color::WHITE);
        }
    }
}
