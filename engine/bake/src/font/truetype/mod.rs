//! Writes a font as TrueType, with each pixel a square. Colours become `COLR` layers.

mod kerning;
mod outline;
mod tables;

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{Picture, internal::AtlasFont};
use quoin_text::internal::Face;
use write_fonts::{
    FontBuilder,
    tables::{
        cmap::Cmap,
        colr::{BaseGlyph, Colr, Layer},
        cpal::{ColorRecord, Cpal},
        glyf::SimpleGlyph,
    },
    types::{GlyphId, GlyphId16, Tag},
};

use self::outline::{Place, traced};
use super::glyphs::Drawn;

/// A pixel's side in font units, if the font is small enough. FreeType's are 64ths of a pixel, so it then rounds nothing.
const UNIT: i32 = 64;
const MOST_UNITS: i32 = 16_384;
const MOST_COLORS: usize = 1024;
/// The colour that stands for the text's, and the palette's index for that.
const WHITE: [u8; 4] = [255; 4];
const TEXT_COLOR: u16 = 0xffff;

/// A glyph in font units.
struct Glyph {
    outline: SimpleGlyph,
    advance: u16,
}

/// The pixels of each colour, with straight alpha. Coverage is white where it is at least half.
fn by_color(picture: &Picture, offset: [f32; 2]) -> BTreeMap<[u8; 4], BTreeSet<Place>> {
    let (picture, [left, top]) = (picture.clone().unpremultiplied(), offset.map(|side| side.round() as i32));
    let mut colors = BTreeMap::<_, BTreeSet<_>>::new();
    for (x, y) in (0..picture.size()[1]).flat_map(|y| (0..picture.size()[0]).map(move |x| (x, y))) {
        let color = match *picture.pixel(x, y) {
            [128..=255] => WHITE,
            [red, green, blue, alpha @ 1..=255] => [red, green, blue, alpha],
            _ => continue,
        };
        colors.entry(color).or_default().insert([left + x as i32, -top - 1 - y as i32]);
    }
    colors
}

/// The font units in a pixel.
fn unit_of(drawn: &Drawn) -> Result<i32, String> {
    let AtlasFont { size, ascent, descent, line_height, ref glyphs, ref kerning, .. } = drawn.font;
    if size.fract() != 0.0 {
        return Err(format!("a TTF's size is a whole number of pixels, and not {size}"));
    }
    let largest_picture = drawn.pictures.iter().flatten().flat_map(Picture::size).max().unwrap_or(0) as f32;
    let lengths = glyphs.iter().flat_map(|glyph| [glyph.advance, glyph.offset[0], glyph.offset[1]]);
    let lengths =
        lengths.chain(kerning.iter().map(|(_, amount)| *amount)).chain([size, ascent, descent, line_height]);
    let reach = lengths.map(f32::abs).fold(1.0, f32::max) + largest_picture;
    let fits = MOST_UNITS / reach.ceil() as i32;
    fits.checked_ilog2()
        .map(|bits| UNIT.min(1 << bits))
        .ok_or_else(|| format!("a TTF cannot reach {reach} pixels from the pen"))
}

/// The box that stands for a character which the font lacks.
fn missing_glyph(font: &AtlasFont, unit: i32) -> Glyph {
    let [width, height] = [font.size / 2.0, font.size * 0.7].map(|side| (side.round() as i32).max(3));
    let all = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let frame = all.filter(|[x, y]| [0, width - 1].contains(x) || [0, height - 1].contains(y)).collect();
    Glyph { outline: traced(&frame, unit), advance: ((width + 1) * unit) as u16 }
}

/// The layers of the glyphs that have colours.
#[derive(Default)]
struct Layers {
    palette: Vec<[u8; 4]>,
    bases: Vec<BaseGlyph>,
    records: Vec<Layer>,
    glyphs: Vec<Glyph>,
}

impl Layers {
    fn index_of(&mut self, color: [u8; 4]) -> u16 {
        if color == WHITE {
            return TEXT_COLOR;
        }
        let known = self.palette.iter().position(|known| *known == color);
        self.palette.extend(known.is_none().then_some(color));
        known.unwrap_or(self.palette.len() - 1) as u16
    }

    fn tables(self) -> (Colr, Cpal) {
        let record = |&[red, green, blue, alpha]: &[u8; 4]| ColorRecord { blue, green, red, alpha };
        let (bases, layers, colors) =
            (self.bases.len() as u16, self.records.len() as u16, self.palette.len() as u16);
        (
            Colr::new(bases, Some(self.bases), Some(self.records), layers),
            Cpal::new(colors, 1, colors, Some(self.palette.iter().map(record).collect()), vec![0]),
        )
    }
}

/// Glyph 0 stands for missing characters, and those of the font follow in order.
fn glyphs_of(drawn: &Drawn, unit: i32) -> Result<(Vec<Glyph>, Layers), String> {
    let (mut glyphs, mut layers) = (vec![missing_glyph(&drawn.font, unit)], Layers::default());
    let first_layer = 1 + drawn.font.glyphs.len();
    for (glyph, index) in drawn.font.glyphs.iter().zip(&drawn.indices) {
        let colors = drawn.pictures[*index]
            .as_ref()
            .map(|picture| by_color(picture, glyph.offset))
            .unwrap_or_default();
        let advance = (glyph.advance.round().max(0.0) as i32 * unit) as u16;
        if colors.keys().any(|color| *color != WHITE) {
            let id = GlyphId16::new(glyphs.len() as u16);
            layers.bases.push(BaseGlyph::new(id, layers.records.len() as u16, colors.len() as u16));
            for (color, pixels) in &colors {
                let (id, index) = (first_layer + layers.glyphs.len(), layers.index_of(*color));
                layers.records.push(Layer::new(GlyphId16::new(id as u16), index));
                layers.glyphs.push(Glyph { outline: traced(pixels, unit), advance });
            }
        }
        if layers.palette.len() > MOST_COLORS {
            return Err(format!(
                "a TTF takes pixel art of up to {MOST_COLORS} colours, and this has more; bake it as BMFont"
            ));
        }
        let solid = colors.into_iter().filter(|(color, _)| color[3] >= 128).flat_map(|(_, pixels)| pixels);
        glyphs.push(Glyph { outline: traced(&solid.collect(), unit), advance });
    }
    glyphs.append(&mut layers.glyphs);
    if glyphs.len() > usize::from(u16::MAX) {
        return Err(format!("this takes {} glyphs, and a TTF holds {}", glyphs.len(), u16::MAX));
    }
    if glyphs.iter().any(|glyph| tables::point_count(glyph) > i16::MAX as usize) {
        return Err("a glyph has more corners than a TTF holds; bake it smaller".to_owned());
    }
    Ok((glyphs, layers))
}

/// `lead` gives it its names.
pub(super) fn write(lead: &Face, drawn: &Drawn, warnings: &mut Vec<String>) -> Result<Vec<u8>, String> {
    let (font, unit) = (&drawn.font, unit_of(drawn)?);
    let (glyphs, layers) = glyphs_of(drawn, unit)?;
    let is_soft = |picture: &Picture| picture.pixels().iter().any(|texel| (1..255).contains(texel));
    if drawn
        .pictures
        .iter()
        .flatten()
        .any(|picture| picture.channels() == quoin_formats::Channels::One && is_soft(picture))
    {
        warnings.push("A TTF's pixels are wholly in or out, so soft edges became hard.".to_owned());
    }
    let id_of = |character: char| font.glyphs.partition_point(|glyph| glyph.character < character) as u16 + 1;
    let pairs =
        font.kerning.iter().map(|(pair, amount)| (pair.map(id_of), (amount.round() as i32 * unit) as i16));
    let pairs: Vec<_> = pairs.filter(|(_, amount)| *amount != 0).collect();
    if pairs.len() > kerning::MOST_PLAIN_PAIRS {
        let most = kerning::MOST_PLAIN_PAIRS;
        warnings.push(format!(
            "Engines with no shaper read only the first {most} of its {} kerning pairs.",
            pairs.len()
        ));
    }

    let build = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let mut file = FontBuilder::new();
        tables::add_required(&mut file, &tables::Design { lead, font, glyphs: &glyphs, unit })?;
        let characters = font.glyphs.iter().zip(1..).map(|(glyph, id)| (glyph.character, GlyphId::new(id)));
        file.add_table(&Cmap::from_mappings(characters)?)?;
        if !pairs.is_empty() {
            file.add_table(&kerning::gpos(&pairs))?.add_raw(Tag::new(b"kern"), kerning::kern(&pairs));
        }
        if !layers.bases.is_empty() {
            let (colr, cpal) = layers.tables();
            file.add_table(&colr)?.add_table(&cpal)?;
        }
        Ok(file.build())
    };
    build().map_err(|error| format!("this cannot be written as a TTF: {error}"))
}
