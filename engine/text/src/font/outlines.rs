//! Outlines and coverage, through ab_glyph.

use ab_glyph::{
    Font, FontRef, GlyphId, OutlineCurve, OutlinedGlyph, PxScaleFactor, Rect, VariableFont, point,
};
use quoin_formats::{Channels, Picture};

use crate::{
    FaceInfo,
    outline::{Curve, Outline},
    polygons::{Point, Polygons},
};

pub(crate) struct OutlineFace<'a>(FontRef<'a>);

impl<'a> OutlineFace<'a> {
    pub(crate) fn new(bytes: &'a [u8], info: &FaceInfo) -> Result<Self, String> {
        let mut font =
            FontRef::try_from_slice_and_index(bytes, info.index).map_err(|error| error.to_string())?;
        for axis in &info.axes {
            font.set_variation(&axis.tag_bytes(), axis.value);
        }
        Ok(Self(font))
    }

    /// The outline with y down, multiplied by `scale` from font units.
    pub(crate) fn outline(&self, glyph: u16, scale: [f32; 2]) -> Option<Outline> {
        let place = |point: ab_glyph::Point| Point::new(point.x * scale[0], -point.y * scale[1]);
        let curves = self.0.outline(GlyphId(glyph))?.curves.into_iter().map(|curve| match curve {
            OutlineCurve::Line(a, b) => Curve::Line([a, b].map(place)),
            OutlineCurve::Quad(a, b, c) => Curve::Quadratic([a, b, c].map(place)),
            OutlineCurve::Cubic(a, b, c, d) => Curve::Cubic([a, b, c, d].map(place)),
        });
        Some(Outline(curves.collect()))
    }
}

/// The same as [`coverage`], for polygons that may overlap, and reach outside `size`.
pub(crate) fn coverage_within(polygons: Polygons, size: [u32; 2]) -> Picture {
    let corner = Point::from(size.map(|side| side as f32));
    coverage(polygons.clipped(corner).merged().edges(), size)
}

/// How much of each pixel the polygons cover. They must lie inside `size`.
pub(crate) fn coverage(edges: impl Iterator<Item = [Point; 2]>, size: [u32; 2]) -> Picture {
    let upward = |place: Point| point(place.x, -place.y);
    let outline = ab_glyph::Outline {
        bounds: Rect { min: point(0.0, 0.0), max: point(size[0] as f32, -(size[1] as f32)) },
        curves: edges.map(|[from, to]| OutlineCurve::Line(upward(from), upward(to))).collect(),
    };
    let unscaled = PxScaleFactor { horizontal: 1.0, vertical: 1.0 };
    let mut picture = Picture::blank(size, Channels::One);
    let pixels = picture.pixels_mut();
    OutlinedGlyph::new(GlyphId(0).with_scale(1.0), outline, unscaled).draw(|x, y, covered| {
        pixels[(y * size[0] + x) as usize] = (covered * 255.0 + 0.5) as u8;
    });
    picture
}
