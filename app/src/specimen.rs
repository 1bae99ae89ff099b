//! Draws lines of text with no GPU.

use quoin_formats::{Channels, FileError, Picture, limits};
use quoin_text::{Chain, Lines};

/// The coverage of `lines` at `size` pixels per em, with a margin on every side for overhanging ink.
pub fn draw(chain: &Chain, lines: &Lines, size: f32, margin: f32) -> Result<Picture, FileError> {
    let right = lines.lines.iter().map(|line| line.left + line.width).fold(0.0, f32::max);
    let [width, height] = [right, lines.size[1]].map(|side| (side + 2.0 * margin).ceil().max(1.0) as u32);
    if width.max(height) > limits::IMAGE_SIDE {
        let cause = format!("would be {width} x {height} pixels; the limit is {} a side", limits::IMAGE_SIDE);
        return Err(FileError::new("the specimen", cause));
    }
    let mut picture = Picture::blank([width, height], Channels::One);
    for glyph in &lines.glyphs {
        let [x, y] = glyph.position.map(|position| position + margin);
        let face = &chain.faces()[usize::from(glyph.face)];
        let Some(image) = face.bitmap(glyph.id, size, x - x.floor())? else { continue };
        let corner = [x.floor() as i32 + image.offset[0], y.round() as i32 + image.offset[1]];
        let rows = image.picture.pixels().chunks(image.picture.size()[0] as usize);
        for (y, row) in (corner[1]..).zip(rows).filter(|(y, _)| (0..height as i32).contains(y)) {
            for (x, ink) in (corner[0]..).zip(row).filter(|(x, _)| (0..width as i32).contains(x)) {
                let pixel = &mut picture.pixels_mut()[y as usize * width as usize + x as usize];
                *pixel = pixel.saturating_add(*ink);
            }
        }
    }
    Ok(picture)
}
