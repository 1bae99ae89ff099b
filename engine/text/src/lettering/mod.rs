//! Paints a stack of fills, strokes, shadows, glows and bevels into a glyph.

mod mask;
mod paint;

use glam::Vec4;
use quoin_formats::{
    Channels, Color, FileError, Font, LetteringKind, LetteringLayer, Paint, Picture, Raster, StrokePosition,
    TextStyle,
    internal::{GlyphRecipe, LetteringLayers, LetteringPart, lettering_id, limits},
};

use self::{mask::Mask, paint::Source};
use crate::{
    field,
    internal::{Face, GlyphImage},
    polygons::{Point, Polygons},
};

/// The most samples along a side of a texel, and the most in a glyph before fewer are taken.
const FINEST: f32 = 4.0;
const SAMPLES: f32 = 160_000.0;

/// The lettering of one text style, ready to be painted.
#[derive(Clone, Debug)]
pub struct Lettering {
    id: u32,
    /// The size of the text that the lengths are given for.
    size: f32,
    /// Each that is shown, with its texture in premultiplied colour.
    layers: Vec<(LetteringLayer, Option<Picture>)>,
    /// The index of the first fill, or 0 if there is none.
    first_fill: usize,
}

/// Where and how finely one glyph is painted. Lengths are samples from the corner.
struct Sheet {
    size: [u32; 2],
    shape: Polygons,
    pen: Point,
    em: Point,
    /// Samples for each pixel of the layers' lengths.
    unit: f32,
    /// Samples along a side of a texel.
    fineness: u32,
    /// Whether edges are wholly in or out.
    is_hard: bool,
}

impl Lettering {
    /// `None` for a style that shows none. `load` reads a texture.
    pub fn of(
        style: &TextStyle,
        load: impl Fn(&str) -> Result<Picture, FileError>,
    ) -> Result<Option<Self>, FileError> {
        let mut layers = Vec::new();
        for layer in style.lettering.iter().filter(|layer| !layer.hidden) {
            layers.push((
                layer.clone(),
                layer.texture.as_deref().map(&load).transpose()?.map(Picture::premultiplied),
            ));
        }
        let size = style.font.size.unwrap_or(Font::DEFAULT_SIZE);
        let first_fill = layers.iter().position(|(layer, _)| layer.kind == LetteringKind::Fill).unwrap_or(0);
        Ok((!layers.is_empty()).then(|| Self { id: lettering_id(size, &layers), size, layers, first_fill }))
    }

    /// A checksum of all that it paints with.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Whether it was made from a style with these layers and this size.
    pub fn is_of(&self, style: &TextStyle) -> bool {
        let shown = style.lettering.iter().filter(|layer| !layer.hidden);
        self.size == style.font.size.unwrap_or(Font::DEFAULT_SIZE)
            && shown.eq(self.layers.iter().map(|(layer, _)| layer))
    }

    /// A bitmap's recipe with some of its layers painted in, for text of this colour.
    pub fn recipe(&self, mut plain: GlyphRecipe, layers: LetteringLayers, color: Color) -> GlyphRecipe {
        let part = LetteringPart { id: self.id, layers };
        (plain.lettering, plain.text_color, plain.lightness) = (Some(part), self.text_color(part, color), 0);
        plain
    }

    fn layers_of(&self, part: LetteringPart) -> &[(LetteringLayer, Option<Picture>)] {
        match part.layers {
            LetteringLayers::All => &self.layers,
            LetteringLayers::Behind => &self.layers[..self.first_fill],
            LetteringLayers::Front => &self.layers[self.first_fill..],
        }
    }

    /// What [`GlyphRecipe::text_color`] is for a part, in text of this colour.
    fn text_color(&self, part: LetteringPart, Color([red, green, blue, _]): Color) -> Option<Color> {
        let takes_it = |(layer, texture): &(LetteringLayer, Option<Picture>)| {
            layer.kind == LetteringKind::Fill && layer.paint.is_none() && texture.is_none()
        };
        self.layers_of(part).iter().any(takes_it).then_some(Color([red, green, blue, 255]))
    }

    /// How far past the letters it may paint, in ems.
    pub fn reach(&self) -> f32 {
        self.layers.iter().map(|(layer, _)| reach(layer)).fold(0.0, f32::max) / self.size
    }

    /// The part of a glyph that a recipe names, in premultiplied colour. `None` if it has no ink.
    fn draw(
        &self,
        face: &Face,
        glyph: u16,
        recipe: &GlyphRecipe,
        part: LetteringPart,
    ) -> Result<Option<GlyphImage>, FileError> {
        let mut plain = *recipe;
        (plain.lettering, plain.kind) = (None, Raster::Bitmap);
        // A glyph in colour is its own fill.
        match part.layers {
            LetteringLayers::Front if face.draws_in_color(glyph) => return face.draw(glyph, &plain),
            LetteringLayers::All if face.draws_in_color(glyph) => {
                let behind = self.draw(
                    face,
                    glyph,
                    recipe,
                    LetteringPart { layers: LetteringLayers::Behind, ..part },
                )?;
                let images: Vec<_> = behind.into_iter().chain(face.draw(glyph, &plain)?).collect();
                return Ok(GlyphImage::stacked(&images, |_, _| Color::WHITE));
            }
            _ => {}
        }
        let is_hard = recipe.kind == Raster::Mono;
        let mut shape = match is_hard {
            true => hard_shape(face, glyph, plain)?,
            false => face.silhouette(glyph, &plain)?,
        };
        let Some([min, max]) = shape.bounds() else { return Ok(None) };
        let (layers, unit) = (self.layers_of(part), recipe.size[1] / self.size);
        let margin = layers.iter().map(|(layer, _)| reach(layer)).fold(0.0, f32::max) * unit + 1.0;
        let (origin, end) = ((min - margin).floor(), (max + margin).ceil());
        let texels = end - origin;
        if !texels.is_finite() || texels.max_element() > limits::FONT_SIZE {
            let cause = format!(
                "would be {} x {} pixels with its lettering; the limit is {} a side",
                texels.x,
                texels.y,
                limits::FONT_SIZE
            );
            return Err(FileError::new(face.file(), cause).at(format!("glyph {glyph}")));
        }
        let fineness = if is_hard {
            1.0
        } else {
            (SAMPLES / texels.element_product()).sqrt().floor().clamp(1.0, FINEST)
        };
        shape.transform(Point::splat(fineness), -origin * fineness);
        let sheet = Sheet {
            size: (texels * fineness).to_array().map(|side| side as u32),
            shape,
            pen: -origin * fineness,
            em: Point::from(recipe.size) * fineness,
            unit: unit * fineness,
            fineness: fineness as u32,
            is_hard,
        };
        let mut samples = vec![Vec4::ZERO; (sheet.size[0] * sheet.size[1]) as usize];
        // A stroke runs on under an opaque fill, so that no background shows at the seam.
        let has_opaque_fill =
            part.layers != LetteringLayers::Front && is_opaque(&self.layers[self.first_fill]);
        for (index, (layer, texture)) in layers.iter().enumerate() {
            let is_covered = has_opaque_fill && index < self.first_fill;
            let source =
                Source::new(layer, texture.as_ref(), recipe.text_color.unwrap_or(Color::WHITE), &sheet);
            sheet.paint(&mut samples, layer, &source, is_covered);
        }
        Ok(GlyphImage::trimmed(&sheet.averaged(&samples), origin))
    }
}

/// A glyph's texels, with the one of `letterings` that its recipe names, if it names any. `None` if it has no ink.
pub fn draw_glyph(
    face: &Face,
    glyph: u16,
    recipe: &GlyphRecipe,
    letterings: &[Lettering],
) -> Result<Option<GlyphImage>, FileError> {
    let Some(part) = recipe.lettering else { return face.draw(glyph, recipe) };
    let gone =
        || FileError::new(face.file(), "no text style has the lettering that a glyph was to be painted with");
    letterings
        .iter()
        .find(|lettering| lettering.id == part.id)
        .ok_or_else(gone)?
        .draw(face, glyph, recipe, part)
}

/// The pixels of a glyph's `mono` bitmap, as squares.
fn hard_shape(face: &Face, glyph: u16, mut recipe: GlyphRecipe) -> Result<Polygons, FileError> {
    recipe.kind = Raster::Mono;
    let squares = |GlyphImage { picture, offset, .. }| {
        let sprite = crate::sprite::Sprite {
            picture,
            kind: Raster::Bitmap,
            offset: offset.into(),
            size: 1.0,
            is_nearest: true,
        };
        sprite.traced(Point::ONE).merged()
    };
    Ok(face.draw(glyph, &recipe)?.map(squares).unwrap_or_default())
}

fn is_opaque((layer, texture): &(LetteringLayer, Option<Picture>)) -> bool {
    let is_solid = |color: &Color| color.0[3] == 255;
    let has_solid_paint = match &layer.paint {
        Some(Paint::Solid(color)) => is_solid(color),
        Some(Paint::Gradient(gradient)) => {
            gradient.stops.iter().map(|stop| &stop.color).chain([&gradient.from, &gradient.to]).all(is_solid)
        }
        _ => true,
    };
    let is_in_place = layer.offset == [0.0; 2] && layer.width >= 0.0;
    has_solid_paint && is_in_place && texture.as_ref().is_none_or(quoin_formats::internal::is_opaque)
}

/// How far past the letters a layer may paint, in its own pixels. An inner one needs that room to work in.
fn reach(layer: &LetteringLayer) -> f32 {
    // The point of a corner of 30 degrees lies nearly four widths out.
    let point = if layer.join == quoin_formats::StrokeJoin::Miter { 4.0 } else { 1.0 };
    let spread = match layer.kind {
        LetteringKind::Bevel | LetteringKind::InnerGlow | LetteringKind::InnerShadow => 0.0,
        LetteringKind::Stroke => layer.width.abs() * point,
        _ => layer.width.max(0.0) * point,
    };
    spread + Point::from(layer.offset).abs().max_element() + 1.5 * layer.blur
}

impl Sheet {
    /// The letter with its edge moved out by this many pixels, and shifted as a layer says.
    fn grown(&self, layer: &LetteringLayer, distance: f32) -> Mask {
        let mut shape = self.shape.grown(distance * self.unit, layer.join);
        let offset = Point::from(layer.offset) * self.unit;
        shape.transform(Point::ONE, if self.is_hard { offset.round() } else { offset });
        let mask = Mask::of(shape, self.size);
        if self.is_hard { mask.map(|covered| (covered + 0.001).round()) } else { mask }
    }

    fn paint(&self, samples: &mut [Vec4], layer: &LetteringLayer, source: &Source<'_>, is_covered: bool) {
        let (width, blur) = (layer.width, layer.blur * self.unit);
        let letter = || Mask::of(self.shape.clone(), self.size);
        let mask = match layer.kind {
            LetteringKind::Stroke => {
                let [outer, inner] = match layer.position {
                    StrokePosition::Inside => [0.0, -width.abs()],
                    StrokePosition::Center => [width.abs() / 2.0, -width.abs() / 2.0],
                    _ => [width.abs(), 0.0],
                };
                let whole = self.grown(layer, outer);
                let is_filled = is_covered && layer.offset == [0.0; 2];
                if is_filled {
                    whole
                } else {
                    whole.zip(&self.grown(layer, inner), |outer, inner| outer - inner)
                }
                .blurred(blur)
            }
            LetteringKind::InnerShadow | LetteringKind::InnerGlow => {
                self.grown(layer, -width).blurred(blur).zip(&letter(), |lit, letter| (1.0 - lit) * letter)
            }
            LetteringKind::Bevel => {
                let (light, letter) = (self.bevel(layer), letter());
                let shade = Source::solid(layer.shade());
                self.paint_over(
                    samples,
                    &light.clone().zip(&letter, |light, letter| -light * letter),
                    &shade,
                );
                light.zip(&letter, |light, letter| light * letter)
            }
            _ => self.grown(layer, width).blurred(blur),
        };
        self.paint_over(samples, &mask, source);
    }

    /// How much each sample faces the light, from -1 to 1. It is 0 where the letter is flat.
    fn bevel(&self, layer: &LetteringLayer) -> Mask {
        let width = (layer.width.abs() * self.unit).max(0.5);
        let depths = field::distances(&self.shape, self.size, width + 2.0);
        let heights = Mask::new(self.size, depths).map(|depth| depth.min(width));
        let softening = layer.blur * self.unit + self.fineness as f32 - 1.0;
        heights.slopes_along(Point::from_angle(layer.angle().to_radians())).blurred(softening)
    }

    fn paint_over(&self, samples: &mut [Vec4], mask: &Mask, source: &Source<'_>) {
        for ((index, below), covered) in
            (0..).zip(samples).zip(mask.values()).filter(|(_, covered)| **covered > 0.0)
        {
            let centre = Point::new((index % self.size[0]) as f32, (index / self.size[0]) as f32) + 0.5;
            let above = source.at(centre) * covered.min(1.0);
            *below = above + *below * (1.0 - above.w);
        }
    }

    fn averaged(&self, samples: &[Vec4]) -> Picture {
        let (fineness, size) = (self.fineness as usize, self.size.map(|side| side / self.fineness));
        let mut picture = Picture::blank(size, Channels::Four);
        let rows = picture.pixels_mut().as_chunks_mut::<4>().0.chunks_exact_mut(size[0] as usize);
        for (row, band) in rows.zip(samples.chunks_exact(fineness * self.size[0] as usize)) {
            for (x, texel) in row.iter_mut().enumerate() {
                let own = band
                    .chunks_exact(self.size[0] as usize)
                    .flat_map(|line| &line[x * fineness..][..fineness]);
                let mean = own.sum::<Vec4>() / (fineness * fineness) as f32;
                *texel = (mean * 255.0 + 0.5).to_array().map(|channel| channel as u8);
            }
        }
        picture
    }
}
