//! A face made of pictures: a ready-made atlas, a pixel font, or a group's icons.

use std::sync::Arc;

use quoin_formats::{
    Channels, FileError, Picture, Raster,
    internal::{
        AtlasFont, AtlasGlyph, PixelFont, Svg, check_sides, cropped, decode_within, flipped, limits,
        raster_channels, single_channel,
    },
};
use rustc_hash::FxHashMap;

use crate::{internal::Metrics, polygons::Point, sprite::Sprite};

/// How far above the baseline an icon's centre lies, in ems: the middle of a capital.
const ICON_CENTRE: f32 = 0.35;
const ICON_BEARING: f32 = 0.05;

/// How to read a ready-made atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AtlasOptions {
    /// Whether its glyphs are turned over.
    pub flips: bool,
    /// Whether they keep hard texels when they are enlarged.
    pub is_nearest: bool,
    /// The range of a distance field whose file does not say that it is one.
    pub field_range: Option<f32>,
}

/// An image that stands for a character.
pub enum Icon {
    /// Texels with straight alpha, and whether they keep hard edges.
    Picture(Picture, bool),
    /// One that is drawn anew at each size.
    Svg(Svg),
}

impl Icon {
    /// Reads an SVG or a picture.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if !Svg::is_named(file) {
            return decode_within(file, bytes, limits::PAGE_SIDE)
                .map(|picture| Self::Picture(picture, false));
        }
        let svg = Svg::read(file, bytes)?;
        check_sides(file, svg.size(), limits::PAGE_SIDE).map(|()| Self::Svg(svg))
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Picture(picture, _) => picture.size(),
            Self::Svg(image) => image.size(),
        }
    }

    /// Whether it is all of one black, white or grey, and so is meant to take the text's colour.
    pub fn is_colorless(&self) -> bool {
        let is_colorless = |picture: &Picture| {
            let is_grey = |texel: &[u8]| {
                texel[3] < 64 || texel[0].abs_diff(texel[1]).max(texel[1].abs_diff(texel[2])) <= 8
            };
            is_one_color(picture) && picture.pixels().chunks_exact(4).all(is_grey)
        };
        match self {
            Self::Picture(picture, _) => is_colorless(picture),
            Self::Svg(image) => is_colorless(&image.draw([64; 2]).unpremultiplied()),
        }
    }
}

/// An SVG glyph: the image, and its corners from the pen in ems.
pub(crate) struct Drawing {
    pub image: Arc<Svg>,
    pub bounds: [Point; 2],
}

#[derive(Default)]
pub(crate) struct SpriteGlyph {
    pub character: char,
    /// In ems, as `vertical` is.
    pub advance: f32,
    pub vertical: Option<[f32; 2]>,
    pub sprite: Option<Sprite>,
    pub drawing: Option<Drawing>,
    /// Whether the text's colour leaves it alone.
    pub keeps_colors: bool,
}

/// A glyph's id is its index plus one.
#[derive(Default)]
pub(crate) struct SpriteFace {
    /// Sorted by character.
    pub glyphs: Vec<SpriteGlyph>,
    /// In ems.
    pub kerning: FxHashMap<[u16; 2], f32>,
    pub metrics: Metrics,
    /// Texels per em.
    pub size: f32,
    /// The kind and range, if the pictures are fields.
    pub field: Option<(Raster, f32)>,
    pub are_icons: bool,
}

impl SpriteFace {
    pub(crate) fn from_atlas(
        file: &str,
        font: &AtlasFont,
        pages: &[Picture],
        options: AtlasOptions,
    ) -> Result<Self, FileError> {
        let readers: Vec<_> = pages.iter().map(|page| Reading::of(font.kind, page)).collect();
        Self::from_pages(file, font, pages, &readers, options)
    }

    /// Art in one colour becomes coverage, and so takes the text's colour.
    pub(crate) fn from_sheet(
        file: &str,
        font: &AtlasFont,
        sheet: Picture,
        options: AtlasOptions,
    ) -> Result<Self, FileError> {
        let reading = if is_one_color(&sheet) { Reading::Channel(3) } else { Reading::Colors };
        Self::from_pages(file, font, &[sheet], &[reading], options)
    }

    fn from_pages(
        file: &str,
        font: &AtlasFont,
        pages: &[Picture],
        readers: &[Reading],
        AtlasOptions { flips, is_nearest, .. }: AtlasOptions,
    ) -> Result<Self, FileError> {
        let convert = |glyph: &AtlasGlyph| {
            let sprite = glyph.region.map(|region| {
                let fits = |page: &&Picture| {
                    (0..2).all(|axis| {
                        region.origin[axis].saturating_add(region.size[axis]) <= page.size()[axis]
                    })
                };
                let page = pages.get(region.page as usize).filter(fits).ok_or_else(|| {
                    FileError::new(
                        file,
                        "its rectangle is not on any page; do the pictures belong to this file?",
                    )
                    .at(format!("character {:?}", glyph.character))
                })?;
                let reading = glyph
                    .channel
                    .map_or(readers[region.page as usize], |channel| Reading::Channel(channel.into()));
                let picture = reading.apply(cropped(page, region.origin, region.size));
                let picture = if font.is_flipped == flips { picture } else { flipped(picture) };
                Ok(Sprite {
                    picture,
                    kind: font.kind,
                    offset: glyph.offset.into(),
                    size: font.size,
                    is_nearest,
                })
            });
            let vertical = glyph.vertical.map(|lengths| lengths.map(|length| length / font.size));
            Ok(SpriteGlyph {
                character: glyph.character,
                advance: glyph.advance / font.size,
                vertical,
                sprite: sprite.transpose()?,
                ..SpriteGlyph::default()
            })
        };
        let glyphs = font.glyphs.iter().map(convert).collect::<Result<_, FileError>>()?;
        let line_gap = (font.line_height - font.ascent - font.descent).max(0.0);
        let mut face = Self::new(glyphs, font.size, [font.ascent, font.descent, line_gap]);
        face.set_kerning(font.kerning.iter().copied());
        face.metrics.underline = font.underline.map(|length| length / font.size);
        face.field = font.kind.is_field().then_some((font.kind, font.range));
        Ok(face)
    }

    pub(crate) fn from_pixel_font(font: &PixelFont) -> Self {
        let size = font.size as f32;
        let glyph = |character: &char| SpriteGlyph {
            character: *character,
            advance: font.advance(*character).unwrap_or(0) as f32 / size,
            sprite: font.picture(*character).map(|(picture, offset)| {
                let offset = offset.map(|pixels| pixels as f32).into();
                Sprite { picture, kind: Raster::Bitmap, offset, size, is_nearest: true }
            }),
            ..SpriteGlyph::default()
        };
        let room = [font.ascent, font.descent, font.line_gap].map(|pixels| pixels as f32);
        let mut face = Self::new(font.glyphs.keys().map(glyph).collect(), size, room);
        face.set_kerning(font.kerning_pairs());
        face.metrics.underline = [1.5 / size, 1.0 / size];
        face.metrics.x_height = font.x_height as f32 / size;
        face
    }

    pub(crate) fn from_pictures(pictures: Vec<(char, Picture)>) -> Self {
        let size = pictures.iter().map(|(_, picture)| picture.size()[1]).max().unwrap_or(1) as f32;
        let glyph = |(character, picture): (char, Picture)| {
            let [width, height] = picture.size().map(|side| side as f32);
            let offset = Point::new(0.0, -height - raised(character) * (size - height)).round();
            let sprite = Sprite {
                picture: picture.premultiplied(),
                kind: Raster::Bitmap,
                offset,
                size,
                is_nearest: false,
            };
            SpriteGlyph { character, advance: width / size, sprite: Some(sprite), ..SpriteGlyph::default() }
        };
        Self::new(pictures.into_iter().map(glyph).collect(), size, [size, 0.0, 0.0])
    }

    /// Each with its height in ems, and whether it takes the text's colour.
    pub(crate) fn from_icons(icons: Vec<(char, Icon, f32, bool)>) -> Self {
        let tallest = icons.iter().map(|(_, _, height, _)| *height).fold(1.0, f32::max);
        let glyph = |(character, icon, height, is_tinted): (char, Icon, f32, bool)| {
            let [across, down] = icon.size();
            let (size, corner) =
                (down as f32 / height, Point::new(ICON_BEARING, -ICON_CENTRE - height / 2.0));
            let width = across as f32 / size;
            let mut glyph = SpriteGlyph {
                character,
                advance: width + 2.0 * ICON_BEARING,
                keeps_colors: !is_tinted,
                ..SpriteGlyph::default()
            };
            match icon {
                Icon::Picture(picture, is_nearest) => {
                    let picture =
                        if is_tinted { Reading::Channel(3) } else { Reading::Colors }.apply(picture);
                    glyph.sprite = Some(Sprite {
                        picture,
                        kind: Raster::Bitmap,
                        offset: corner * size,
                        size,
                        is_nearest,
                    });
                }
                Icon::Svg(image) => {
                    glyph.drawing = Some(Drawing {
                        image: Arc::new(image),
                        bounds: [corner, corner + Point::new(width, height)],
                    });
                }
            }
            glyph
        };
        let room = [ICON_CENTRE + tallest / 2.0, tallest / 2.0 - ICON_CENTRE, 0.0];
        Self { are_icons: true, ..Self::new(icons.into_iter().map(glyph).collect(), 1.0, room) }
    }

    /// `room` is the ascent, the descent and the gap between lines, in texels.
    fn new(mut glyphs: Vec<SpriteGlyph>, size: f32, room: [f32; 3]) -> Self {
        glyphs.sort_by_key(|glyph| glyph.character);
        glyphs.dedup_by_key(|glyph| glyph.character);
        let [ascent, descent, line_gap] = room.map(|length| length / size);
        let metrics =
            Metrics { ascent, descent, line_gap, x_height: Metrics::USUAL_X_HEIGHT, ..Metrics::default() };
        Self { glyphs, size, metrics, ..Self::default() }
    }

    /// From amounts in texels.
    fn set_kerning(&mut self, pairs: impl IntoIterator<Item = ([char; 2], f32)>) {
        let pairs = pairs.into_iter().filter_map(|([first, second], amount)| {
            Some(([self.id(first)?, self.id(second)?], amount / self.size))
        });
        self.kerning = pairs.collect();
    }

    pub(crate) fn id(&self, character: char) -> Option<u16> {
        u16::try_from(self.glyphs.binary_search_by_key(&character, |glyph| glyph.character).ok()? + 1).ok()
    }

    pub(crate) fn get(&self, id: u16) -> Option<&SpriteGlyph> {
        self.glyphs.get(usize::from(id).checked_sub(1)?)
    }
}

/// How far up a line a picture lies that is not as tall as the line: 0 on the baseline, and 1 at the top.
pub fn raised(character: char) -> f32 {
    match character {
        '\'' | '"' | '`' | '^' | '*' | '°' | '‘' | '’' | '“' | '”' => 1.0,
        '+' | '-' | '−' | '=' | '×' | '÷' | '~' | '<' | '>' | ':' | '·' => 0.5,
        _ => 0.0,
    }
}

/// Whether all that is seen of a picture with straight alpha is of nearly one colour, as black or white icons are.
fn is_one_color(picture: &Picture) -> bool {
    let mut seen = picture.pixels().chunks_exact(4).filter(|texel| texel[3] >= 64);
    let first = seen.next().unwrap_or(&[0; 4]);
    seen.all(|texel| (0..3).all(|channel| texel[channel].abs_diff(first[channel]) <= 4))
}

/// Where on a page the glyphs are. Files say that unreliably or not at all, so the texels decide.
#[derive(Clone, Copy)]
enum Reading {
    Channel(usize),
    Colors,
    Distances,
}

impl Reading {
    fn of(kind: Raster, page: &Picture) -> Self {
        let mut texels = page.pixels().chunks_exact(4);
        if raster_channels(kind) == Channels::Four {
            Self::Distances
        } else if texels.clone().all(|texel| texel[3] == 255 && texel[0] == texel[1] && texel[1] == texel[2])
        {
            Self::Channel(0)
        } else if kind.is_field()
            || texels.all(|texel| texel[3] == 0 || texel[..3] == [255; 3] || texel[..3] == [texel[3]; 3])
        {
            Self::Channel(3)
        } else {
            Self::Colors
        }
    }

    fn apply(self, picture: Picture) -> Picture {
        match self {
            Self::Channel(channel) => single_channel(&picture, |texel| texel[channel]),
            Self::Colors => picture.premultiplied(),
            Self::Distances => picture,
        }
    }
}
