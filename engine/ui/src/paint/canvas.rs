use std::ops::{Deref, DerefMut};

use quoin_formats::{Border, Color, Fit, Paint, Shadow, Sides};

use crate::{
    Context, Rect, Rule,
    draw::{
        Scene,
        gpu::{Brush, Quad},
    },
    tree::NodeId,
};

/// How an image is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLook {
    /// Texels at each side that keep their size while the middle stretches.
    pub slice: Sides,
    /// How an image that is not sliced meets a rectangle of another shape.
    pub fit: Fit,
    /// Multiplies its colours.
    pub tint: Color,
    /// The corners' radii.
    pub radius: Sides,
}

impl Default for ImageLook {
    fn default() -> Self {
        Self { slice: Sides::default(), fit: Fit::default(), tint: Color::WHITE, radius: Sides::default() }
    }
}

/// What a painter draws on, in its element's own space: y down from the top left corner, before any
/// transform. Moving, fading or clipping the element needs no new painting.
pub struct Canvas<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) node: NodeId,
    pub(crate) size: [f32; 2],
    pub(crate) scene: &'a mut Scene,
    pub(crate) quads: &'a mut Vec<Quad>,
}

impl<'a> Deref for Canvas<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for Canvas<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}

impl Canvas<'_> {
    /// The element's rectangle.
    pub fn bounds(&self) -> Rect {
        Rect { origin: [0.0; 2], size: self.size }
    }

    /// Draws a box.
    pub fn fill(&mut self, rect: Rect, paint: &Paint, radius: Sides, border: Option<&Border>, tint: Color) {
        let tinted = |color: Color| color.tinted(tint).premultiplied();
        let mut brush = Brush { kind: Brush::BOX, radius: radius.0, ..Brush::default() };
        if let Some(border) = border {
            (brush.width, brush.border_color) = (border.width, tinted(border.color));
        }
        let color = match paint {
            Paint::Solid(color) => *color,
            Paint::Gradient(gradient) => {
                let (sine, cosine) = gradient.angle.to_radians().sin_cos();
                (brush.kind, brush.shape) = (Brush::GRADIENT, [cosine, sine, 0.0, 0.0]);
                brush.gradient_end = tinted(gradient.to);
                gradient.from
            }
        };
        if has_area(rect) {
            self.push(rect, tinted(color), 0, Some(brush));
        }
    }

    /// Draws the shadow of a box.
    pub fn shadow(&mut self, rect: Rect, shadow: &Shadow, radius: Sides, tint: Color) {
        let brush =
            Brush { kind: Brush::SHADOW, radius: radius.0, width: shadow.blur / 2.0, ..Brush::default() };
        let origin = [0, 1].map(|axis| rect.origin[axis] + shadow.offset[axis]);
        if has_area(rect) {
            self.push(Rect { origin, ..rect }, shadow.color.tinted(tint).premultiplied(), 0, Some(brush));
        }
    }

    /// Draws an image of the project.
    pub fn image(&mut self, rect: Rect, file: &str, look: &ImageLook) {
        let Some(size) = self.image_size(file).filter(|_| has_area(rect)) else { return };
        let (rect, brush, scale) = match look.slice {
            Sides([0.0, 0.0, 0.0, 0.0]) => fitted(rect, size, look.fit),
            slice => (rect, sliced(rect, size, slice), 1.0),
        };
        // Filtering reads four texels, so anything drawn at half size or less needs a reduced copy.
        let halvings = (1.001 / (scale * self.pixel_ratio())).min(size[0].max(size[1])).log2() as u8;
        let resources = &mut *self.context.resources;
        match resources.images.hold(file, halvings, &mut resources.entries) {
            Ok(spec) => self.push(
                rect,
                look.tint.premultiplied(),
                spec,
                Some(Brush { radius: look.radius.0, ..brush }),
            ),
            Err(cause) => self.report(Rule::Image, cause),
        }
    }

    fn push(&mut self, rect: Rect, color: [u8; 4], spec: u32, brush: Option<Brush>) {
        let brush = brush.map_or(0, |brush| self.scene.hold_brush(brush));
        let rect = [rect.origin[0], rect.origin[1], rect.end(0), rect.end(1)];
        self.quads.push(Quad { rect, color, spec, brush, placement: self.node.0 });
    }
}

fn has_area(rect: Rect) -> bool {
    rect.size[0] > 0.0 && rect.size[1] > 0.0
}

/// Where the image goes, which part of it shows, and the larger of its two scales.
fn fitted(rect: Rect, size: [f32; 2], fit: Fit) -> (Rect, Brush, f32) {
    let scales = [0, 1].map(|axis| rect.size[axis] / size[axis]);
    let (least, most) = (scales[0].min(scales[1]), scales[0].max(scales[1]));
    let showing =
        |[x, y]: [f32; 2]| Brush { kind: Brush::IMAGE, source: [x, y, 1.0 - x, 1.0 - y], ..Brush::default() };
    match fit {
        Fit::Stretch => (rect, showing([0.0; 2]), most),
        Fit::Cover => (rect, showing(scales.map(|scale| (1.0 - scale / most) / 2.0)), most),
        Fit::Contain => {
            let [x, y] = [0, 1].map(|axis| (rect.size[axis] - size[axis] * least) / 2.0);
            (rect.inset(Sides([y, x, y, x])), showing([0.0; 2]), least)
        }
    }
}

fn sliced(rect: Rect, size: [f32; 2], Sides([top, right, bottom, left]): Sides) -> Brush {
    let sides = [left, top, right, bottom];
    // Opposite sides that would overlap, in the image or in the rectangle, shrink together.
    let squeeze = |room: [f32; 2], axis: usize| (room[axis] / (sides[axis] + sides[axis + 2])).min(1.0);
    let on_screen = (0..2).map(|axis| squeeze(rect.size, axis)).fold(1.0, f32::min);
    Brush {
        kind: Brush::SLICED,
        shape: sides.map(|side| side * on_screen),
        source: std::array::from_fn(|side| sides[side] * squeeze(size, side % 2) / size[side % 2]),
        ..Brush::default()
    }
}
