//! Palettes, colour layers and bitmap strikes, through read-fonts.

use quoin_formats::{Channels, Color, Picture, Raster, internal::decode_within};
use read_fonts::{
    FontRef, TableProvider,
    tables::bitmap::{
        BitmapContent, BitmapData, BitmapDataFormat, BitmapLocation, BitmapMetrics, BitmapSize,
    },
    types::{GlyphId, Tag},
};

use skrifa::{
    MetadataProvider,
    color::{ColorGlyph, ColorGlyphFormat},
};

use crate::{polygons::Point, sprite::Sprite};

/// Pixels along a side of a picture in a font: two ems at the largest size.
const LARGEST_PICTURE: u32 = 2 * quoin_formats::internal::limits::FONT_SIZE as u32;

/// Each layer is drawn at the whole glyph's size. A glyph that claims more is drawn by its plain outline.
const MAX_LAYERS: usize = 4096;

pub(crate) struct PictureFace<'a> {
    font: FontRef<'a>,
    /// Whether it has COLR, SVG, CBDT or sbix.
    pub has_color: bool,
    /// Whether its glyphs are bitmap strikes alone, whose advances differ from one size to the next.
    pub has_only_strikes: bool,
    /// Whether it has neither outlines nor bitmaps.
    pub has_no_glyphs: bool,
}

/// A glyph of a strike, not yet decoded.
struct Strike<'a> {
    data: BitmapData<'a>,
    depth: u8,
    size: f32,
}

impl<'a> PictureFace<'a> {
    pub(crate) fn new(font: FontRef<'a>) -> Self {
        let has = |tag: &[u8; 4]| font.table_data(Tag::new(tag)).is_some_and(|table| !table.is_empty());
        let has_color = [b"COLR", b"SVG ", b"CBLC", b"sbix"].into_iter().any(has);
        let has_outlines = [b"glyf", b"CFF ", b"CFF2"].into_iter().any(has);
        let has_no_glyphs = !has_outlines && ![b"EBDT", b"CBDT", b"sbix", b"SVG "].into_iter().any(has);
        Self { has_only_strikes: has(b"EBDT") && !has_outlines, font, has_color, has_no_glyphs }
    }

    /// The colours of a palette, or of the first if there is no such one.
    pub(crate) fn palette(&self, index: u8) -> Vec<Color> {
        let palettes = self.font.color_palettes();
        let palette = palettes.get(index.into()).or_else(|| palettes.get(0));
        let colors = palette.iter().flat_map(|palette| palette.colors());
        colors.map(|color| Color([color.red(), color.green(), color.blue(), color.alpha()])).collect()
    }

    /// The paints of a COLR version 1 glyph.
    pub(crate) fn paints(&self, glyph: u16) -> Option<ColorGlyph<'a>> {
        self.font.color_glyphs().get_with_format(glyph.into(), ColorGlyphFormat::ColrV1)
    }

    /// The glyphs that make up a COLR version 0 glyph, back to front, each with its entry in the palette.
    pub(crate) fn layers(&self, glyph: u16) -> Option<Vec<(u16, u16)>> {
        let colr = self.font.colr().ok()?;
        let layer = |index| colr.v0_layer(index).map(|(glyph, entry)| (glyph.to_u16(), entry));
        colr.v0_base_glyph(glyph.into()).filter(|layers| layers.len() <= MAX_LAYERS)?.map(layer).collect()
    }

    /// Whether a glyph has colours of its own, other than as SVG.
    pub(crate) fn is_colored(&self, glyph: u16) -> bool {
        self.has_color
            && (self.paints(glyph).is_some()
                || self.layers(glyph).is_some()
                || self.font.cblc().is_ok_and(|index| {
                    let mut places = index
                        .bitmap_sizes()
                        .iter()
                        .flat_map(|strike| strike.location(index.offset_data(), glyph.into()));
                    places.any(|place| !place.is_empty())
                })
                || self.apple_picture(glyph, 0.0).is_some())
    }

    /// A colour bitmap, or a plain one if the face has nothing else or `wants_exact` and it has this size.
    pub(crate) fn sprite(&self, glyph: u16, size: f32, wants_exact: bool) -> Option<Sprite> {
        let apple = || {
            let (png, [left, bottom], size) = self.apple_picture(glyph, size)?;
            let picture = decode_within("", png, LARGEST_PICTURE).ok()?.premultiplied();
            Some(Sprite {
                is_nearest: false,
                offset: Point::new(left, -bottom - picture.size()[1] as f32),
                picture,
                kind: Raster::Bitmap,
                size,
            })
        };
        let colored = self
            .has_color
            .then(|| self.color_strike(glyph, size).and_then(Strike::decode).or_else(apple))
            .flatten();
        let plain = || {
            self.plain_strike(glyph, size)
                .filter(|strike| self.has_only_strikes || strike.size == size)?
                .decode()
        };
        colored.or_else(|| (self.has_only_strikes || wants_exact).then(plain)?)
    }

    /// In ems, by the strike that would be drawn at this size.
    pub(crate) fn strike_advance(&self, glyph: u16, size: f32) -> Option<f32> {
        let strike = self.plain_strike(glyph, size)?;
        Some(strike.metrics()[4] / strike.size)
    }

    fn color_strike(&self, glyph: u16, size: f32) -> Option<Strike<'a>> {
        let (index, table) = (self.font.cblc().ok()?, self.font.cbdt().ok()?);
        // Reducing a picture looks better than enlarging one.
        let unlikeness = |own: f32| if own >= size { own - size } else { 1000.0 + size - own };
        nearest(
            index.bitmap_sizes(),
            unlikeness,
            |strike| strike.location(index.offset_data(), glyph.into()).ok(),
            |place| table.data(place).ok(),
        )
    }

    fn plain_strike(&self, glyph: u16, size: f32) -> Option<Strike<'a>> {
        let (index, table) = (self.font.eblc().ok()?, self.font.ebdt().ok()?);
        // A whole multiple keeps the pixels crisp.
        let unlikeness = |own: f32| if size % own == 0.0 { size / own - 100.0 } else { (own - size).abs() };
        nearest(
            index.bitmap_sizes(),
            unlikeness,
            |strike| strike.location(index.offset_data(), glyph.into()).ok(),
            |place| table.data(place).ok(),
        )
    }

    /// An sbix glyph's PNG, its left and bottom, and its strike's size.
    fn apple_picture(&self, glyph: u16, size: f32) -> Option<(&'a [u8], [f32; 2], f32)> {
        let pictures = self.font.sbix().ok()?.strikes().iter().flatten().filter_map(|strike| {
            let mut data = strike.glyph_data(glyph.into()).ok()??;
            if data.graphic_type() == Tag::new(b"dupe") {
                data = strike
                    .glyph_data(GlyphId::from(u16::from_be_bytes(*data.data().first_chunk()?)))
                    .ok()??;
            }
            let origin = [data.origin_offset_x(), data.origin_offset_y()].map(f32::from);
            (strike.ppem() > 0).then(|| (data.data(), origin, f32::from(strike.ppem())))
        });
        pictures.min_by_key(|(.., own)| (*own < size, (own - size).abs() as u32))
    }
}

fn nearest<'a>(
    strikes: &[BitmapSize],
    unlikeness: impl Fn(f32) -> f32,
    locate: impl Fn(&BitmapSize) -> Option<BitmapLocation>,
    read: impl Fn(&BitmapLocation) -> Option<BitmapData<'a>>,
) -> Option<Strike<'a>> {
    let found = strikes.iter().filter(|strike| strike.ppem_y() > 0).filter_map(|strike| {
        let place = locate(strike).filter(|place| !place.is_empty())?;
        Some(Strike { data: read(&place)?, depth: strike.bit_depth(), size: strike.ppem_y().into() })
    });
    found.min_by(|a, b| unlikeness(a.size).total_cmp(&unlikeness(b.size)))
}

impl Strike<'_> {
    /// Width, height, left, top and advance.
    fn metrics(&self) -> [f32; 5] {
        match &self.data.metrics {
            BitmapMetrics::Small(small) => [
                small.width().into(),
                small.height().into(),
                small.bearing_x().into(),
                small.bearing_y().into(),
                small.advance().into(),
            ],
            BitmapMetrics::Big(big) => [
                big.width().into(),
                big.height().into(),
                big.hori_bearing_x().into(),
                big.hori_bearing_y().into(),
                big.hori_advance().into(),
            ],
        }
    }

    fn decode(self) -> Option<Sprite> {
        let [width, height, left, top, _] = self.metrics();
        let BitmapContent::Data(format, bytes) = self.data.content else { return None };
        let (depth, row) = (usize::from(self.depth), width as usize);
        let picture = if format == BitmapDataFormat::Png {
            decode_within("", bytes, LARGEST_PICTURE).ok()?.premultiplied()
        } else if matches!(depth, 1 | 2 | 4 | 8) {
            let row_bits = if format == BitmapDataFormat::ByteAligned {
                (row * depth).next_multiple_of(8)
            } else {
                row * depth
            };
            let (mut picture, most) =
                (Picture::blank([width as u32, height as u32], Channels::One), u8::MAX >> (8 - depth));
            for (index, texel) in picture.pixels_mut().iter_mut().enumerate() {
                let bit = index / row * row_bits + index % row * depth;
                *texel = (bytes.get(bit / 8)? >> (8 - depth - bit % 8) & most) * (u8::MAX / most);
            }
            picture
        } else {
            return None;
        };
        (!picture.pixels().is_empty()).then(|| Sprite {
            is_nearest: false,
            picture,
            kind: Raster::Bitmap,
            offset: Point::new(left, -top),
            size: self.size,
        })
    }
}
