//! Boxes and their shadows.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use quoin_draw::{Rect, internal::Brush};
use quoin_formats::{Border, Color, Paint, Shadow, Sides};

use super::{canvas::has_area, gradients::is_off_centre};
use crate::paint::Canvas;

/// Steps around a corner of a box that is drawn as a polygon.
const CORNER_STEPS: usize = 16;

impl Canvas<'_> {
    /// Draws a box.
    pub fn fill(&mut self, rect: Rect, paint: &Paint, radius: Sides, border: Option<&Border>, tint: Color) {
        if !has_area(rect) {
            return;
        }
        if is_off_centre(paint) {
            self.polygon(&rounded_outline(rect, radius), paint, tint);
            if border.is_some() {
                self.fill(rect, &Paint::default(), radius, border, tint);
            }
            return;
        }
        let (color, spec, mut brush) = self.brush_for(paint, tint, rect.size.into());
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
}

/// Clockwise from the top left corner.
fn rounded_outline(rect: Rect, radius: Sides) -> Vec<[f32; 2]> {
    let size = Vec2::from(rect.size);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().zip(radius.0).enumerate();
    let arcs = corners.flat_map(|(index, (corner, radius))| {
        let radius = radius.min(size.min_element() / 2.0);
        let centre = Vec2::from(rect.origin) + corner * size + (1.0 - 2.0 * corner) * radius;
        (0..=CORNER_STEPS).map(move |step| {
            let quarters = 2.0 + index as f32 + step as f32 / CORNER_STEPS as f32;
            (centre + Vec2::from_angle(quarters * FRAC_PI_2) * radius).to_array()
        })
    });
    arcs.collect()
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
