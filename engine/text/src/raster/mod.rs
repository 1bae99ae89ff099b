//! Turns a glyph into texels, whatever it is stored as.

mod color;
mod mono;
mod synthesis;

use quoin_formats::{
    Channels, Color, FileError, Picture, Raster,
    internal::{GlyphRecipe, cropped, limits, paint_over, raster_channels},
};

use crate::{
    face::Backend,
    field,
    font::outlines,
    internal::Face,
    polygons::{Point, Polygons},
    sprite::Sprite,
    typeface::Artwork,
};

/// How far a polygon may stray from its curve, in texels. An 8-bit field of range 4 has steps of 0.016,
/// and three channels are magnified further than one.
const TOLERANCE: f32 = 0.024;
const FINE_TOLERANCE: f32 = 0.008;

/// The parts of a texel by which a flawed field is moved, to see whether it comes out better.
const SHIFTS: [[f32; 2]; 8] =
    [[0.0, 0.0], [0.5, 0.5], [0.25, 0.0], [0.75, 0.25], [0.4, 0.75], [0.12, 0.4], [0.62, 0.1], [0.88, 0.6]];
/// A glyph with more corners, as an ideograph has, is flawed somewhere wherever it lies.
const MOST_CORNERS_TO_SHIFT: usize = 24;

/// No glyph has more texels than a square of this side: two ems at the largest size.
const LARGEST_SQUARE: f32 = 2.0 * limits::FONT_SIZE;
/// A field of several channels takes about 60 bytes for each texel while it is made.
const LARGEST_MULTICHANNEL_SQUARE: f32 = 1.5 * limits::FONT_SIZE;

/// A glyph as texels.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GlyphImage {
    /// The texels, with nothing but empty ones around them. A bitmap of four channels is premultiplied colour.
    pub picture: Picture,
    /// From the pen to the top left corner, y down.
    pub offset: [f32; 2],
    /// The outline's left, top, right and bottom, from the pen.
    pub ink: [f32; 4],
}

impl GlyphImage {
    /// What is not clear of a picture whose corner is at `origin` from the pen.
    pub(crate) fn trimmed(picture: &Picture, origin: Point) -> Option<Self> {
        let [start, end] = inked(picture)?;
        let texels = |point: Point| point.to_array().map(|side| side as u32);
        let picture = cropped(picture, texels(start), texels(end - start));
        Some(Self { picture, offset: (origin + start).into(), ink: corners([origin + start, origin + end]) })
    }

    /// Some bitmaps over one another, in premultiplied colour and with the last one's ink. `color` is given the index of
    /// each, and how far below the baseline one of its rows lies.
    pub fn stacked(images: &[Self], color: impl Fn(usize, f32) -> Color) -> Option<Self> {
        let size_of = |image: &Self| Point::from(image.picture.size().map(|side| side as f32));
        let start = images.iter().map(|image| Point::from(image.offset)).reduce(Point::min)?;
        let end = images.iter().map(|image| Point::from(image.offset) + size_of(image)).reduce(Point::max)?;
        let texels = |point: Point| (point - start).to_array().map(|side| side as u32);
        let mut picture = Picture::blank(texels(end), Channels::Four);
        for (index, image) in images.iter().enumerate() {
            let of_row = |row: u32| color(index, image.offset[1] + row as f32 + 0.5);
            paint_over(&mut picture, texels(image.offset.into()), &image.picture, of_row);
        }
        Some(Self { picture, offset: start.into(), ink: images.last()?.ink })
    }
}

/// Blending in gamma space makes a dark pixel of coverage c about 2c - c² dark, so white text is given that coverage.
/// Matching the light that the two let through in full would clog the counters of small letters.
fn thicken_for_light_text(picture: &mut Picture, lightness: u8) {
    for texel in picture.pixels_mut() {
        let covered = u32::from(*texel);
        *texel += (covered * (255 - covered) * u32::from(lightness)
            / (255 * u32::from(GlyphRecipe::LIGHTEST))) as u8;
    }
}

type Drawn = Result<Option<GlyphImage>, FileError>;

impl Face {
    /// A glyph's texels, lined up with the pen. `None` if it has no ink.
    ///
    /// A plain bitmap of a glyph that [has colours](Self::is_colored) keeps them. Any other recipe takes its shape.
    pub fn draw(&self, glyph: u16, recipe: &GlyphRecipe) -> Drawn {
        Job { face: self, glyph, recipe, is_aligned: true }.run()
    }

    /// The same, but a field is shifted by a part of a texel if that makes it smaller or truer.
    pub fn draw_unaligned(&self, glyph: u16, recipe: &GlyphRecipe) -> Drawn {
        Job { face: self, glyph, recipe, is_aligned: !recipe.kind.is_field() }.run()
    }

    /// A glyph's area, merged, in texels from the pen. It is empty if the glyph has no ink.
    pub(crate) fn silhouette(&self, glyph: u16, recipe: &GlyphRecipe) -> Result<Polygons, FileError> {
        match (Job { face: self, glyph, recipe, is_aligned: true }).form(false)? {
            Form::Shape(polygons) => Ok(polygons.merged()),
            Form::Image(_) => Ok(Polygons::default()),
        }
    }
}

/// A glyph that is ready, or one that is still an area to be filled.
enum Form {
    Image(Option<GlyphImage>),
    Shape(Polygons),
}

struct Job<'a> {
    face: &'a Face,
    glyph: u16,
    recipe: &'a GlyphRecipe,
    is_aligned: bool,
}

impl Job<'_> {
    fn run(&self) -> Drawn {
        if self.face.native_recipe().as_ref() == Some(self.recipe)
            && let Backend::Sprites(face) = self.face.backend()
            && let Some(sprite) = face.get(self.glyph).and_then(|glyph| glyph.sprite.as_ref())
        {
            let ([min, max], margin) = (sprite.bounds(self.recipe.size.into()), self.recipe.range / 2.0);
            let ink = corners([min + margin, (max - margin).max(min + margin)]);
            return Ok(Some(GlyphImage { picture: sprite.picture.clone(), offset: min.into(), ink }));
        }
        match self.form(self.recipe.kind == Raster::Bitmap && self.recipe.band == [0.0; 3])? {
            Form::Image(image) => Ok(image),
            Form::Shape(polygons) => self.draw_shape(polygons),
        }
    }

    fn error(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::new(self.face.file(), cause).at(format!("glyph {}", self.glyph))
    }

    /// Only a plain bitmap may be a picture as it is stored. Any other recipe needs the glyph's shape.
    fn form(&self, is_plain_bitmap: bool) -> Result<Form, FileError> {
        let missing = || Ok(Form::Shape(missing_box(self.recipe.size.into())));
        let font = match self.face.backend() {
            Backend::Sprites(face) => {
                return match face.get(self.glyph).map(|glyph| (glyph, &glyph.sprite, &glyph.drawing)) {
                    Some((_, Some(sprite), _)) => self.sprite_form(sprite, is_plain_bitmap),
                    Some((glyph, _, Some(drawing))) => {
                        self.icon_form(drawing, glyph.keeps_colors, is_plain_bitmap)
                    }
                    None if self.glyph == 0 => missing(),
                    _ => Ok(Form::Image(None)),
                };
            }
            Backend::Font(_) if let (0, Err(damage)) = (self.glyph, self.face.check_shaping()) => {
                return Err(damage);
            }
            Backend::Font(_) if self.glyph == 0 && self.face.is_shaping_only() => return missing(),
            Backend::Font(_) if self.glyph == crate::run::BLANK.0 => return Ok(Form::Image(None)),
            Backend::Font(font) => font,
        };
        match font.artwork(self.glyph, self.recipe).map_err(|cause| self.error(cause))? {
            Artwork::Outline(outline) => Ok(Form::Shape(self.synthesised(outline.flatten(self.tolerance())))),
            Artwork::Sprite(sprite) => self.sprite_form(&sprite, is_plain_bitmap),
            Artwork::Layers(layers) => self.layers_form(layers, is_plain_bitmap),
            Artwork::Paints(paints) => self.paints_form(font, paints, is_plain_bitmap),
            Artwork::Svg(image, _) => self.svg_form(&image, is_plain_bitmap),
        }
    }

    fn tolerance(&self) -> f32 {
        if raster_channels(self.recipe.kind) == Channels::Four { FINE_TOLERANCE } else { TOLERANCE }
    }

    fn sprite_form(&self, sprite: &Sprite, is_plain_bitmap: bool) -> Result<Form, FileError> {
        let size = self.recipe.size.into();
        if sprite.kind.is_field() {
            return Ok(Form::Shape(self.synthesised(sprite.traced(size))));
        }
        let sprite = &*self.synthesised_sprite(sprite);
        if is_plain_bitmap {
            self.draw_sprite(sprite).map(Form::Image)
        } else {
            Ok(Form::Shape(sprite.traced(size)))
        }
    }

    fn draw_sprite(&self, sprite: &Sprite) -> Drawn {
        let [min, max] = sprite.bounds(self.recipe.size.into());
        let picture = sprite.resized(self.checked((max - min).round().max(Point::ONE))?);
        // A strike often stores each glyph's whole cell.
        Ok(GlyphImage::trimmed(&picture, min.round()))
    }

    fn draw_shape(&self, mut polygons: Polygons) -> Drawn {
        let GlyphRecipe { kind, range, band: [grow, hollow, blur], phase, .. } = *self.recipe;
        polygons.transform(Point::ONE, Point::new(f32::from(phase) / 4.0, 0.0));
        let Some(bounds) = polygons.bounds() else { return Ok(None) };
        // A texel counts if its centre is nearer than this.
        let margin = if kind.is_field() { range / 2.0 } else { (grow + blur.max(0.5)).max(0.5) };
        let (origin, size) = self.frame(bounds, margin)?;
        polygons.transform(Point::ONE, -origin);
        let polygons = polygons.merged();
        let mut picture = match kind {
            Raster::Sdf => field::single(&polygons, size, range),
            Raster::Msdf | Raster::Mtsdf => return self.draw_channels(polygons, origin, bounds),
            _ if self.recipe.band == [0.0; 3] => outlines::coverage(polygons.edges(), size),
            _ => field::shaded(
                &polygons,
                size,
                grow.abs().max((grow - hollow).abs()) + blur.max(0.5),
                |distance| {
                    let inner = if hollow > 0.0 { edge(distance + grow - hollow, blur) } else { 0.0 };
                    ((edge(distance + grow, blur) - inner) * 255.0 + 0.5) as u8
                },
            ),
        };
        if kind == Raster::Mono {
            picture = mono::thresholded(&picture, (self.recipe.band == [0.0; 3]).then_some(&polygons));
        } else if self.recipe.lightness > 0 {
            thicken_for_light_text(&mut picture, self.recipe.lightness);
        }
        Ok(Some(GlyphImage { picture, offset: origin.into(), ink: corners(bounds) }))
    }

    /// Strokes and gaps about a texel wide come out better at some places between texels than at others.
    /// `polygons` are measured from `origin`.
    fn draw_channels(&self, mut polygons: Polygons, mut origin: Point, bounds: [Point; 2]) -> Drawn {
        let (range, has_alpha) = (self.recipe.range, self.recipe.kind == Raster::Mtsdf);
        let may_shift = !self.is_aligned && polygons.corners() <= MOST_CORNERS_TO_SHIFT;
        let mut best = (u32::MAX, None);
        for shift in &SHIFTS[..if may_shift { SHIFTS.len() } else { 1 }] {
            let (corner, size) = self.frame([bounds[0] - Point::from(*shift), bounds[1]], range / 2.0)?;
            polygons.transform(Point::ONE, std::mem::replace(&mut origin, corner) - corner);
            let (picture, flaws) = field::multichannel(&polygons, size, range, has_alpha);
            if flaws < best.0 {
                best = (flaws, Some(GlyphImage { picture, offset: corner.into(), ink: corners(bounds) }));
            }
            if flaws == 0 {
                break;
            }
        }
        Ok(best.1)
    }

    /// The corner and size of the texels whose centres lie within `margin` of `bounds`.
    fn frame(&self, [min, max]: [Point; 2], margin: f32) -> Result<(Point, [u32; 2]), FileError> {
        let first = min - margin + 0.5;
        let origin = if self.is_aligned { first.floor() } else { first };
        Ok((origin, self.checked((max + margin - 0.5 - origin).ceil().max(Point::ONE))?))
    }

    fn checked(&self, size: Point) -> Result<[u32; 2], FileError> {
        let is_multichannel = matches!(self.recipe.kind, Raster::Msdf | Raster::Mtsdf);
        let square = if is_multichannel { LARGEST_MULTICHANNEL_SQUARE } else { LARGEST_SQUARE };
        if !size.is_finite()
            || size.max_element() > limits::PAGE_SIDE as f32
            || size.x * size.y > square * square
        {
            let cause = format!(
                "would be {} x {} pixels; the limit is {} a side, and the area of {square} x {square}",
                size.x,
                size.y,
                limits::PAGE_SIDE
            );
            return Err(self.error(cause));
        }
        Ok([size.x as u32, size.y as u32])
    }
}

/// How much of a texel lies inside an edge that fades over `blur` each way. The shader has its twin.
fn edge(distance: f32, blur: f32) -> f32 {
    let share = (distance / (2.0 * blur.max(0.5)) + 0.5).clamp(0.0, 1.0);
    if blur > 0.5 { share * share * (3.0 - 2.0 * share) } else { share }
}

/// The corners of the texels that are not clear.
fn inked(picture: &Picture) -> Option<[Point; 2]> {
    let [width, height] = picture.size();
    let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let inked = places.filter(|[x, y]| picture.pixel(*x, *y).last() != Some(&0));
    inked
        .map(|at| Point::from(at.map(|side| side as f32)))
        .map(|at| [at, at + 1.0])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

fn corners([min, max]: [Point; 2]) -> [f32; 4] {
    [min.x, min.y, max.x, max.y]
}

/// What stands for a character that an atlas or a bundle lacks.
fn missing_box(em: Point) -> Polygons {
    let mut polygons = Polygons::default();
    polygons.add([(0.05, -0.7), (0.45, -0.7), (0.45, 0.0), (0.05, 0.0)].map(Point::from));
    polygons.add([(0.11, -0.06), (0.39, -0.06), (0.39, -0.64), (0.11, -0.64)].map(Point::from));
    polygons.transform(em, Point::ZERO);
    polygons
}
