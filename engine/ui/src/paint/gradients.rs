//! Where a gradient lies in its box, and the ramp that holds its colours.

use std::fmt::Write;

use glam::Vec2;
use quoin_draw::internal::{Bounds, Brush, EntryContent};
use quoin_formats::{Channels, Color, Gradient, GradientShape, Paint, Picture, internal::Ramp};

use crate::paint::Canvas;

/// Texels along a gradient with stops. The smallest page is this wide.
const RAMP: u32 = 256;
/// The part of its box that a gradient spans unless it has a start and an end.
const WHOLE: [f32; 2] = [0.0, 1.0];

/// Whether a paint is a radial or conic gradient with a centre of its own, which only triangles can draw.
pub(super) fn is_off_centre(paint: &Paint) -> bool {
    matches!(paint, Paint::Gradient(gradient) if gradient.shape != GradientShape::Linear && ends(gradient).is_some())
}

fn ends(gradient: &Gradient) -> Option<[Vec2; 2]> {
    Some([gradient.start?, gradient.end?].map(Vec2::from)).filter(|[start, end]| start != end)
}

impl Canvas<'_> {
    /// The colour, spec and brush that give a paint in a box of this size. The spec is held for one quad.
    pub(super) fn brush_for(&mut self, paint: &Paint, tint: Color, size: Vec2) -> ([u8; 4], u32, Brush) {
        let tinted = |color: Color| color.tinted(tint).premultiplied();
        let gradient = match paint {
            Paint::Solid(color) => {
                return (tinted(*color), 0, Brush { kind: Brush::BOX, ..Brush::default() });
            }
            Paint::Gradient(gradient) => gradient,
            _ => return Default::default(),
        };
        let is_linear = gradient.shape == GradientShape::Linear;
        let (mut direction, mut span) = (Vec2::from_angle(gradient.angle.to_radians()), WHOLE);
        if let Some([start, end]) = ends(gradient) {
            direction = ((end - start) * size).normalize_or(Vec2::X);
            if is_linear {
                // As the shader measures it, to a texel, so that a box that grows makes few ramps.
                let share =
                    |point: Vec2| ((point - 0.5) * size).dot(direction) / size.dot(direction.abs()) + 0.5;
                span = [start, end].map(|point| (share(point) * RAMP as f32).round() / RAMP as f32);
            }
        }
        if self.is_mirrored() && is_linear {
            direction.x = -direction.x;
        }
        let shape = [direction.x, direction.y, f32::from(gradient.shape as u8), 0.0];
        let brush = Brush { kind: Brush::GRADIENT, shape, ..Brush::default() };
        if gradient.stops.is_empty() && span == WHOLE {
            return (tinted(gradient.from), 0, Brush { gradient_end: tinted(gradient.to), ..brush });
        }
        let mut stops = gradient.from.to_string();
        gradient.stops.iter().for_each(|stop| _ = write!(stops, ", {} at {}", stop.color, stop.at));
        _ = write!(stops, ", {}", gradient.to);
        if span != WHOLE {
            _ = write!(stops, ", from {} to {}", span[0], span[1]);
        }
        let content = EntryContent::Gradient { stops: stops.into() };
        let spec = self.context.resources.entries.hold_picture(content, || Ok(ramp(gradient, span)));
        (tint.premultiplied(), spec.unwrap_or(0), brush)
    }

    /// The box whose middle is a gradient's centre, for a shape with these bounds.
    pub(super) fn gradient_box(&self, paint: &Paint, bounds: Bounds) -> Bounds {
        let Paint::Gradient(gradient) = paint else { return bounds };
        let Some([mut start, end]) = ends(gradient).filter(|_| is_off_centre(paint)) else { return bounds };
        let radius = start.distance(end);
        if self.is_mirrored() {
            start.x = 1.0 - start.x;
        }
        let reach = match gradient.shape {
            GradientShape::Radial => Vec2::splat(radius),
            _ => start.abs().max((1.0 - start).abs()),
        };
        Bounds::around([start - reach, start + reach].map(|corner| bounds.min + corner * bounds.size()))
    }
}

/// `span` is where the first and the last colour lie.
fn ramp(gradient: &Gradient, span: [f32; 2]) -> Picture {
    let colors = Ramp::of(gradient);
    let mut picture = Picture::blank([RAMP, 1], Channels::Four);
    for (index, texel) in picture.pixels_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let at = (index as f32 / (RAMP - 1) as f32 - span[0]) / (span[1] - span[0]).max(1e-6);
        *texel = colors.at(at).map(|channel| (channel * 255.0).round() as u8);
    }
    picture
}
