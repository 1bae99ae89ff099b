//! Glyphs that are vector art in colour.

use quoin_formats::{
    Channels, Color, FileError, Picture, Raster,
    internal::{Svg, paint_over, single_channel},
};
use skrifa::color::ColorGlyph;

use super::{Form, GlyphImage, Job, corners};
use crate::{
    font::{
        guard::{DAMAGED, guarded},
        outlines,
    },
    outline::Outline,
    polygons::{Point, Polygons},
    sprite::Sprite,
    sprite_face::Drawing,
    typeface::Typeface,
};

/// The least and the most texels per em at which art is drawn to find its shape.
const TRACING_SIZES: [f32; 2] = [64.0, 512.0];

/// A picture, and its corner from the pen.
type Painted = Result<Option<(Picture, Point)>, FileError>;

impl Job<'_> {
    /// `paint` draws the glyph at an em of some width and height.
    fn painted_form(
        &self,
        is_plain_bitmap: bool,
        paint: impl Fn(Point) -> Painted,
    ) -> Result<Form, FileError> {
        let wanted = Point::from(self.recipe.size);
        if is_plain_bitmap {
            return Ok(Form::Image(
                paint(wanted)?.and_then(|(picture, origin)| GlyphImage::trimmed(&picture, origin)),
            ));
        }
        let size = (2.0 * wanted.max_element()).clamp(TRACING_SIZES[0], TRACING_SIZES[1]);
        let sprite =
            |(picture, offset)| Sprite { picture, kind: Raster::Bitmap, offset, size, is_nearest: false };
        Ok(Form::Shape(
            paint(Point::splat(size))?.map(|painted| sprite(painted).traced(wanted)).unwrap_or_default(),
        ))
    }

    pub(super) fn layers_form(
        &self,
        layers: Vec<(Outline, Option<Color>)>,
        is_plain_bitmap: bool,
    ) -> Result<Form, FileError> {
        let text_color = self.recipe.text_color.unwrap_or(Color::WHITE);
        let flatten = |(outline, color): (Outline, Option<Color>)| {
            (outline.flatten(self.tolerance()).merged(), color.unwrap_or(text_color))
        };
        let layers: Vec<_> = layers.into_iter().map(flatten).collect();
        let mut whole = Polygons::default();
        layers.iter().for_each(|(layer, _)| whole.append(layer));
        let Some(bounds) = whole.bounds().filter(|_| is_plain_bitmap) else { return Ok(Form::Shape(whole)) };
        let (origin, size) = self.frame(bounds, 0.5)?;
        let mut picture = Picture::blank(size, Channels::Four);
        for (mut polygons, color) in layers {
            polygons.transform(Point::ONE, -origin);
            paint_over(&mut picture, [0; 2], &outlines::coverage(polygons.edges(), size), |_| color);
        }
        Ok(Form::Image(Some(GlyphImage { picture, offset: origin.into(), ink: corners(bounds) })))
    }

    pub(super) fn paints_form(
        &self,
        font: &Typeface,
        paints: ColorGlyph<'_>,
        is_plain_bitmap: bool,
    ) -> Result<Form, FileError> {
        let (palette, text_color) =
            (font.pictures().palette(self.recipe.palette), self.recipe.text_color.unwrap_or(Color::WHITE));
        let form = guarded(|| {
            font.with_graph(paints, |graph| {
                self.painted_form(is_plain_bitmap, |em| {
                    let scale = em / font.shaping().units_per_em();
                    let extent = graph.measure(scale).map_err(|error| self.error(error))?;
                    let Some(bounds) = extent.bounds else { return Ok(None) };
                    let frame = self.whole_texels(bounds)?;
                    let picture =
                        graph.paint(scale, frame, &palette, text_color).map_err(|error| self.error(error))?;
                    Ok(Some((picture, frame.0)))
                })
            })
        });
        form.ok_or_else(|| self.error(DAMAGED))?
    }

    pub(super) fn svg_form(&self, image: &Svg, is_plain_bitmap: bool) -> Result<Form, FileError> {
        self.painted_form(is_plain_bitmap, |em| {
            let Some([left, top, right, bottom]) = image.ink() else { return Ok(None) };
            let (origin, size) =
                self.whole_texels([Point::new(left, top) * em, Point::new(right, bottom) * em])?;
            Ok(Some((image.draw_part(em.into(), origin.into(), size), origin)))
        })
    }

    /// An icon's corners lie on texels, so that what was drawn on a grid stays sharp.
    pub(super) fn icon_form(
        &self,
        icon: &Drawing,
        keeps_colors: bool,
        is_plain_bitmap: bool,
    ) -> Result<Form, FileError> {
        self.painted_form(is_plain_bitmap, |em| {
            let [min, max] = icon.bounds.map(|corner| corner * em);
            let picture = icon.image.draw(self.checked((max - min).round().max(Point::ONE))?);
            Ok(Some((
                if keeps_colors { picture } else { single_channel(&picture, |texel| texel[3]) },
                min.round(),
            )))
        })
    }

    fn whole_texels(&self, [min, max]: [Point; 2]) -> Result<(Point, [u32; 2]), FileError> {
        Ok((min.floor(), self.checked((max.ceil() - min.floor()).max(Point::ONE))?))
    }
}
