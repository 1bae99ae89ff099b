//! Draws lines of text with no GPU.

use quoin_formats::{
    Channels, Color, FileError, Hinting, Picture, Raster,
    internal::{GlyphRecipe, cropped, limits, paint_over},
};
use quoin_text::{
    Chain,
    internal::{Lines, chain_faces},
};

/// How the glyphs are made.
#[derive(Clone, Copy, Default)]
pub struct Ink {
    /// The text's colour.
    pub color: Color,
    /// How they are fitted to the pixels.
    pub hinting: Hinting,
    /// Which of a colour font's palettes they have.
    pub palette: u8,
    /// Whether each starts on a whole pixel.
    pub is_snapped: bool,
}

/// `lines` in premultiplied colour, at an em of this width and height, with a margin on every side for overhanging ink.
pub fn draw(
    chain: &Chain,
    lines: &Lines,
    em: [f32; 2],
    margin: f32,
    Ink { color, hinting, palette, is_snapped }: Ink,
) -> Result<Picture, FileError> {
    let right = lines.lines.iter().map(|line| line.left + line.width).fold(0.0, f32::max);
    let [width, height] = [right, lines.size[1]].map(|side| (side + 2.0 * margin).ceil().max(1.0) as u32);
    if width.max(height) > limits::IMAGE_SIDE {
        let cause = format!("would be {width} x {height} pixels; the limit is {} a side", limits::IMAGE_SIDE);
        return Err(FileError::new("the specimen", cause));
    }
    let mut picture = Picture::blank([width, height], Channels::Four);
    for glyph in &lines.glyphs {
        let (face, [x, y]) =
            (&chain_faces(chain)[usize::from(glyph.face)], glyph.position.map(|position| position + margin));
        let mut recipe = GlyphRecipe::new(Raster::Bitmap, em, 0.0).hinted(hinting, color);
        recipe.palette = palette;
        let x =
            if is_snapped || face.is_pixel_art() || hinting == Hinting::Full { x.round() } else { x + 0.125 };
        recipe.phase = (4.0 * (x - x.floor())) as u8;
        recipe.text_color = face.text_color(glyph.id, color);
        let Some(image) = face.draw(glyph.id, &recipe)? else { continue };
        let corner = [x.floor() + image.offset[0], y.round() + image.offset[1]];
        // Ink that overhangs even the margin is cut off.
        let (skipped, origin) = (corner.map(|side| (-side) as u32), corner.map(|side| side as u32));
        let size = [0, 1].map(|axis| {
            image.picture.size()[axis]
                .saturating_sub(skipped[axis])
                .min(picture.size()[axis].saturating_sub(origin[axis]))
        });
        if !size.contains(&0) {
            paint_over(&mut picture, origin, &cropped(&image.picture, skipped, size), |_| {
                if face.is_colored(glyph.id) { Color::WHITE } else { color }
            });
        }
    }
    Ok(picture)
}
