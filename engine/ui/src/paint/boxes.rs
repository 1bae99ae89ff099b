//! Boxes, their shadows, and the gradients that fill them.

use std::fmt::Write;

use quoin_draw::{
    Rect,
    internal::{Brush, EntryContent},
};
use quoin_formats::{Border, Channels, Color, Gradient, GradientShape, Paint, Picture, Shadow, Sides};

use super::canvas::has_area;
use crate::paint::Canvas;

/// Texels along a gradient with stops. The smallest page is this wide.
const RAMP: u32 = 256;

impl Canvas<'_> {
    /// Draws a box.
    pub fn fill(&mut self, rect: Rect, paint: &Paint, radius: Sides, border: Option<&Border>, tint: Color) {
        if !has_area(rect) {
            return;
        }
        let (color, spec, mut brush) = self.brush_for(paint, tint);
        brush.radius = radius.0;
        if let Some(border) = border {
            (brush.width, brush.border_color) = (border.width, border.color.tinted(tint).premultiplied());
        }
        let is_two_colors = brush.kind == Brush::GRADIENT && spec == 0;
        if color[3] == 255
            && (!is_two_colors || brush.gradient_end[3] == 255)
            && (spec == 0 || self.context.resources.entries.is_opaque(spec))
        {
            self.note_solid(rect, radius.0);
        }
        self.push(rect.into(), 0.0, color, spec, Some(brush));
    }

    /// Draws the shadow of a box, which stays out of the box itself, as in CSS.
    pub fn shadow(&mut self, rect: Rect, shadow: &Shadow, radius: Sides, tint: Color) {
        self.blurred_box(rect, shadow, radius, tint, true);
    }

    /// Under an opaque box, a shadow that goes on beneath the box's smoothed edge leaves no light fringe there.
    pub(super) fn blurred_box(
        &mut self,
        rect: Rect,
        shadow: &Shadow,
        radius: Sides,
        tint: Color,
        is_hollow: bool,
    ) {
        let shape = if is_hollow { [-shadow.offset[0], -shadow.offset[1], 1.0, 0.0] } else { [0.0; 4] };
        let brush = Brush {
            kind: Brush::SHADOW,
            radius: radius.0,
            width: shadow.blur / 2.0,
            shape,
            ..Brush::default()
        };
        let origin = [0, 1].map(|axis| rect.origin[axis] + shadow.offset[axis]);
        if has_area(rect) {
            let color = shadow.color.tinted(tint).premultiplied();
            self.push(Rect { origin, ..rect }.into(), 3.0 * brush.width, color, 0, Some(brush));
        }
    }

    /// The colour, spec and brush that give a paint. The spec is held for one quad.
    pub(super) fn brush_for(&mut self, paint: &Paint, tint: Color) -> ([u8; 4], u32, Brush) {
        let tinted = |color: Color| color.tinted(tint).premultiplied();
        let gradient = match paint {
            Paint::Solid(color) => {
                return (tinted(*color), 0, Brush { kind: Brush::BOX, ..Brush::default() });
            }
            Paint::Gradient(gradient) => gradient,
            _ => return Default::default(),
        };
        let (sine, cosine) = gradient.angle.to_radians().sin_cos();
        let cosine =
            if self.is_mirrored() && gradient.shape == GradientShape::Linear { -cosine } else { cosine };
        let brush = Brush {
            kind: Brush::GRADIENT,
            shape: [cosine, sine, f32::from(gradient.shape as u8), 0.0],
            ..Brush::default()
        };
        if gradient.stops.is_empty() {
            return (tinted(gradient.from), 0, Brush { gradient_end: tinted(gradient.to), ..brush });
        }
        let mut stops = gradient.from.to_string();
        gradient.stops.iter().for_each(|stop| _ = write!(stops, ", {} at {}", stop.color, stop.at));
        let content = EntryContent::Gradient { stops: format!("{stops}, {}", gradient.to).into() };
        let spec = self.context.resources.entries.hold_picture(content, || Ok(ramp(gradient)));
        (tint.premultiplied(), spec.unwrap_or(0), brush)
    }
}

fn ramp(gradient: &Gradient) -> Picture {
    let between = gradient.stops.iter().map(|stop| (stop.at, stop.color));
    let mut stops: Vec<_> =
        [(0.0, gradient.from)].into_iter().chain(between).chain([(1.0, gradient.to)]).collect();
    stops.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut picture = Picture::blank([RAMP, 1], Channels::Four);
    for (index, texel) in picture.pixels_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let at = index as f32 / (RAMP - 1) as f32;
        let next = stops.partition_point(|stop| stop.0 <= at).clamp(1, stops.len() - 1);
        let [(start, from), (end, to)] =
            [stops[next - 1], stops[next]].map(|(at, color)| (at, color.premultiplied().map(f32::from)));
        let share = ((at - start) / (end - start).max(1e-6)).clamp(0.0, 1.0);
        *texel = std::array::from_fn(|channel| {
            (from[channel] + (to[channel] - from[channel]) * share).round() as u8
        });
    }
    picture
}

/// Whether a paint hides all that is behind it.
pub(super) fn is_opaque(paint: &Paint) -> bool {
    match paint {
        Paint::Solid(color) => color.0[3] == 255,
        Paint::Gradient(gradient) => {
            let between = gradient.stops.iter().map(|stop| stop.color);
            between.chain([gradient.from, gradient.to]).all(|color| color.0[3] == 255)
        }
        _ => false,
    }
}
