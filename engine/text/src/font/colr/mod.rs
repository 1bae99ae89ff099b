//! Paints the glyphs of COLR version 1, whose graphs skrifa walks.

mod blend;
mod brush;

use glam::{Affine2, Vec4};
use quoin_formats::{Channels, Color, Picture};
use read_fonts::types::{BoundingBox, F2Dot14, GlyphId};
use skrifa::color::{Brush, ColorGlyph, ColorPainter, CompositeMode, PaintError, Transform};

use self::brush::Shader;
use super::outlines::coverage_within;
use crate::{
    outline::Outline,
    polygons::{Point, Polygons},
};

/// The palette entry that stands for the text's colour.
const TEXT_COLOR: u16 = u16::MAX;
/// How far a polygon may stray from its curve, in texels.
const TOLERANCE: f32 = 0.024;
/// Texels that the clips and layers of one glyph may hold at once, and that it may paint in all.
const MOST_HELD: usize = 1 << 26;
const MOST_PAINTED: usize = 1 << 31;

/// Why a glyph cannot be painted.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ColrError {
    #[error("its COLR paints are damaged ({0})")]
    Damaged(PaintError),
    #[error("one of its COLR layers has a damaged outline")]
    Outline,
    #[error("its COLR paints have no bounds")]
    Unbounded,
    #[error("its COLR paints have too many layers for this size")]
    TooLarge,
}

/// One glyph, and what it is made of.
pub(crate) struct Graph<'a> {
    pub glyph: ColorGlyph<'a>,
    pub coordinates: &'a [F2Dot14],
    /// A glyph's outline in font units with y up, unless it is damaged.
    pub outline: &'a dyn Fn(u16) -> Option<Outline>,
}

/// What a glyph covers, and whether any of it takes the text's colour.
pub(crate) struct Extent {
    pub bounds: Option<[Point; 2]>,
    pub takes_text_color: bool,
}

impl Graph<'_> {
    /// At `scale` texels for each font unit, with y down.
    pub(crate) fn measure(&self, scale: Point) -> Result<Extent, ColrError> {
        let mut measurer = Measurer {
            geometry: Geometry::new(self, scale, Point::ZERO),
            clips: Vec::new(),
            extent: Extent { bounds: None, takes_text_color: false },
        };
        self.glyph.paint(self.coordinates, &mut measurer).map_err(ColrError::Damaged)?;
        measurer.geometry.error.map_or(Ok(measurer.extent), Err)
    }

    /// The rectangle of this size whose corner is at `origin` from the pen, in premultiplied colour.
    pub(crate) fn paint(
        &self,
        scale: Point,
        (origin, size): (Point, [u32; 2]),
        palette: &[Color],
        text_color: Color,
    ) -> Result<Picture, ColrError> {
        let mut canvas = Canvas {
            geometry: Geometry::new(self, scale, origin),
            size,
            palette,
            text_color,
            clips: Vec::new(),
            layers: vec![vec![Vec4::ZERO; (size[0] * size[1]) as usize]],
            painted: 0,
        };
        self.glyph.paint(self.coordinates, &mut canvas).map_err(ColrError::Damaged)?;
        let mut picture = Picture::blank(size, Channels::Four);
        for (texel, color) in picture.pixels_mut().as_chunks_mut::<4>().0.iter_mut().zip(&canvas.layers[0]) {
            *texel = (color.min(Vec4::splat(color.w)) * 255.0 + 0.5).to_array().map(|channel| channel as u8);
        }
        canvas.geometry.error.map_or(Ok(picture), Err)
    }
}

/// The stack of transforms, and the shapes that they place.
struct Geometry<'a> {
    graph: &'a Graph<'a>,
    current: Affine2,
    outer: Vec<Affine2>,
    error: Option<ColrError>,
}

impl<'a> Geometry<'a> {
    fn new(graph: &'a Graph<'a>, scale: Point, origin: Point) -> Self {
        let current = Affine2::from_translation(-origin) * Affine2::from_scale(Point::new(scale.x, -scale.y));
        Self { graph, current, outer: Vec::new(), error: None }
    }

    fn push(&mut self, Transform { xx, yx, xy, yy, dx, dy }: Transform) {
        self.outer.push(self.current);
        self.current *= Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy]);
    }

    fn pop(&mut self) {
        self.current = self.outer.pop().unwrap_or(self.current);
    }

    fn glyph(&mut self, glyph: GlyphId) -> Polygons {
        let Some(outline) = (self.graph.outline)(glyph.to_u32() as u16) else {
            self.error = Some(ColrError::Outline);
            return Polygons::default();
        };
        outline.mapped(|point| self.current.transform_point2(point)).flatten(TOLERANCE)
    }

    fn rectangle(&self, BoundingBox { x_min, y_min, x_max, y_max }: BoundingBox<f32>) -> Polygons {
        let mut polygons = Polygons::default();
        let corners = [(x_min, y_min), (x_max, y_min), (x_max, y_max), (x_min, y_max)];
        polygons.add(corners.map(|corner| self.current.transform_point2(corner.into())));
        polygons
    }
}

struct Measurer<'a> {
    geometry: Geometry<'a>,
    /// The bounds that each clip leaves, with those around it.
    clips: Vec<Option<[Point; 2]>>,
    extent: Extent,
}

impl Measurer<'_> {
    fn clip(&mut self, shape: &Polygons) {
        let within = |[min, max]: [Point; 2]| match self.clips.last() {
            Some(outer) => outer.map(|outer| [min.max(outer[0]), max.min(outer[1])]),
            None => Some([min, max]),
        };
        self.clips.push(shape.bounds().and_then(within).filter(|[min, max]| min.cmplt(*max).all()));
    }
}

impl ColorPainter for Measurer<'_> {
    fn push_transform(&mut self, transform: Transform) {
        self.geometry.push(transform);
    }

    fn pop_transform(&mut self) {
        self.geometry.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let shape = self.geometry.glyph(glyph);
        self.clip(&shape);
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        self.clip(&self.geometry.rectangle(bounds));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        self.extent.takes_text_color |= brush::entries(&brush).any(|entry| entry == TEXT_COLOR);
        match self.clips.last() {
            Some(clip) => {
                let both = self.extent.bounds.into_iter().chain(*clip);
                self.extent.bounds = both.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
            }
            None => self.geometry.error = Some(ColrError::Unbounded),
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {}
}

struct Canvas<'a> {
    geometry: Geometry<'a>,
    size: [u32; 2],
    palette: &'a [Color],
    text_color: Color,
    /// The coverage that each clip leaves, with those around it.
    clips: Vec<Picture>,
    /// There is always one.
    layers: Vec<Vec<Vec4>>,
    painted: usize,
}

impl Canvas<'_> {
    /// Counts one more pass over the texels. After an error nothing more is done.
    fn may_go_on(&mut self) -> bool {
        let texels = self.layers[0].len();
        self.painted += texels;
        if self.painted > MOST_PAINTED || (self.clips.len() / 16 + self.layers.len()) * texels > MOST_HELD {
            self.geometry.error = Some(ColrError::TooLarge);
        }
        self.geometry.error.is_none()
    }

    fn clip(&mut self, shape: Polygons) {
        if !self.may_go_on() {
            return;
        }
        let mut clip = coverage_within(shape, self.size);
        if let Some(outer) = self.clips.last() {
            for (own, outer) in clip.pixels_mut().iter_mut().zip(outer.pixels()) {
                *own = ((u16::from(*own) * u16::from(*outer) + 127) / 255) as u8;
            }
        }
        self.clips.push(clip);
    }
}

impl ColorPainter for Canvas<'_> {
    fn push_transform(&mut self, transform: Transform) {
        self.geometry.push(transform);
    }

    fn pop_transform(&mut self) {
        self.geometry.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let shape = self.geometry.glyph(glyph);
        self.clip(shape);
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        self.clip(self.geometry.rectangle(bounds));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        if !self.may_go_on() || self.geometry.current.matrix2.determinant() == 0.0 {
            return;
        }
        let color = |entry: u16| self.palette.get(usize::from(entry)).copied().unwrap_or(self.text_color);
        let (shader, to_font) = (Shader::new(&brush, color), self.geometry.current.inverse());
        let (Some(clip), Some(layer)) = (self.clips.last(), self.layers.last_mut()) else { return };
        for ((index, below), covered) in
            (0..).zip(layer).zip(clip.pixels()).filter(|(_, covered)| **covered > 0)
        {
            let centre = Point::new((index % self.size[0]) as f32, (index / self.size[0]) as f32) + 0.5;
            let above = shader.at(to_font.transform_point2(centre)) * (f32::from(*covered) / 255.0);
            *below = above + *below * (1.0 - above.w);
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        if self.may_go_on() {
            self.layers.push(vec![Vec4::ZERO; self.layers[0].len()]);
        }
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        if self.geometry.error.is_none()
            && let [.., below, above] = &mut self.layers[..]
        {
            below
                .iter_mut()
                .zip(above)
                .for_each(|(below, above)| *below = blend::composite(mode, *above, *below));
            self.layers.pop();
        }
    }
}
