//! Makes a pixel font from any other font, at one size.

use std::collections::BTreeMap;

use quoin_formats::{
    Color, FileError, Hinting, Raster,
    internal::{GlyphRecipe, PixelFont, PixelGlyph, Pixels},
};
use quoin_text::{
    Chain,
    internal::{Face, chain_faces, chain_overrides, face_for},
};

/// The sign for a colour, or for the one most like it once the font has all that it can.
fn nearest_sign(font: &mut PixelFont, color: Color) -> Option<char> {
    let distance = |other: &Color| {
        (0..4).map(|channel| u32::from(other.0[channel].abs_diff(color.0[channel])).pow(2)).sum::<u32>()
    };
    font.sign_for(color)
        .or_else(|| font.colors.iter().min_by_key(|(_, other)| distance(other)).map(|(sign, _)| *sign))
}

/// An outline becomes pixels that are wholly in or out. Pictures keep their colours.
fn pixels_of(font: &mut PixelFont, face: &Face, glyph: u16) -> Result<Pixels, FileError> {
    let is_picture = face.draws_in_color(glyph) || (face.is_pixel_art() && face.native_recipe().is_none());
    let mut recipe =
        GlyphRecipe::new(if is_picture { Raster::Bitmap } else { Raster::Mono }, [font.size as f32; 2], 0.0);
    recipe.hinting = Hinting::Full;
    let mut pixels = Pixels::default();
    let Some(image) = face.draw(glyph, &recipe)? else { return Ok(pixels) };
    let ([left, top], picture) = (image.offset.map(|side| side as i32), image.picture.unpremultiplied());
    for (x, y) in (0..picture.size()[1]).flat_map(|y| (0..picture.size()[0]).map(move |x| (x, y))) {
        let color = match *picture.pixel(x, y) {
            [alpha @ 1..=255] => Color([255, 255, 255, alpha]),
            [red, green, blue, alpha @ 1..=255] => Color([red, green, blue, alpha]),
            _ => continue,
        };
        pixels.set([left + x as i32, top + y as i32], nearest_sign(font, color));
    }
    Ok(pixels)
}

/// Those of some characters that a chain has, with their spacing and kerning in whole pixels.
pub fn rasterised(
    chain: &Chain,
    family: &str,
    size: i32,
    characters: &[char],
) -> Result<PixelFont, FileError> {
    let (mut font, faces) = (PixelFont::new(family, size), chain_faces(chain));
    let whole = |ems: f32| (ems * size as f32).round() as i32;
    let metrics = faces[0].metrics();
    [font.ascent, font.descent, font.line_gap] =
        [metrics.ascent, metrics.descent, metrics.line_gap].map(|ems| whole(ems).max(0));
    let mut of_lead = BTreeMap::<u16, Vec<char>>::new();
    for &character in characters {
        let Some((index, glyph)) = face_for(chain, character) else { continue };
        let (face, adjustments) = (&faces[index], chain_overrides(chain).of(&faces[index]));
        let pixels = pixels_of(&mut font, face, glyph)?.shifted(adjustments.offset(character).map(whole));
        let advance = whole(adjustments.advance(character, face.advance(glyph, size as f32)));
        font.glyphs.insert(character, PixelGlyph { advance, ..PixelGlyph::default() });
        font.set_pixels(character, &pixels);
        if index == 0 {
            of_lead.entry(glyph).or_default().push(character);
        }
    }
    let mut pairs = BTreeMap::new();
    for ([first, second], ems) in
        faces[0].kerning(of_lead.iter().map(|(glyph, characters)| (characters[0], *glyph)))
    {
        for first in &of_lead[&first] {
            pairs.extend(of_lead[&second].iter().map(|second| ([*first, *second], ems)));
        }
    }
    pairs.extend(chain_overrides(chain).of(&faces[0]).kerning());
    for ([first, second], ems) in pairs {
        if whole(ems) != 0 && font.glyphs.contains_key(&first) && font.glyphs.contains_key(&second) {
            font.kerning.pairs.entry(first.into()).or_default().insert(second.into(), whole(ems) as f32);
        }
    }
    let height = |flat_topped: &str| {
        flat_topped
            .chars()
            .find_map(|character| font.pixels(character).bounds())
            .map(|[first, _]| (-first[1]).max(0))
    };
    let cap_height = height("HEFTIBDA10").unwrap_or(font.cap_height.min(font.ascent));
    (font.cap_height, font.x_height) = (cap_height, height("xzuvnrypg").unwrap_or(cap_height * 3 / 4));
    font.check(family).map(|()| font)
}
