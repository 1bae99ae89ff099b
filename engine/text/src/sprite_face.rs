//! A face made of pictures: a ready-made atlas, or a group's icons.

use quoin_formats::{
    Channels, FileError, Picture, Raster,
    internal::{AtlasFont, AtlasGlyph, cropped, flipped, raster_channels, single_channel},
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
}

pub(crate) struct SpriteGlyph {
    pub character: char,
    /// In ems, as `vertical` is.
    pub advance: f32,
    pub vertical: Option<[f32; 2]>,
    pub sprite: Option<Sprite>,
}

/// A glyph's id is its index plus one.
#[derive(Default)]
pub(crate) struct SpriteFace {
    /// Sorted by character.
    pub glyphs: Vec<SpriteGlyph>,
    /// In ems.
    pub kerning: FxHashMap<[u16; 2], f32>,
    pub metrics: Metrics,
    /// The kind, size and range, if the pictures are fields.
    pub field: Option<(Raster, f32, f32)>,
    pub are_icons: bool,
}

impl SpriteFace {
    pub(crate) fn from_atlas(
        file: &str,
        font: &AtlasFont,
        pages: &[Picture],
        AtlasOptions { flips, is_nearest }: AtlasOptions,
    ) -> Result<Self, FileError> {
        let readers: Vec<_> = pages.iter().map(|page| Reading::of(font.kind, page)).collect();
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
            })
        };
        let mut face = Self::new(font.glyphs.iter().map(convert).collect::<Result<_, FileError>>()?);
        let pairs = font.kerning.iter().filter_map(|([first, second], amount)| {
            Some(([face.id(*first)?, face.id(*second)?], amount / font.size))
        });
        face.kerning = pairs.collect();
        let [ascent, descent, line_height] =
            [font.ascent, font.descent, font.line_height].map(|length| length / font.size);
        let underline = font.underline.map(|length| length / font.size);
        face.metrics =
            Metrics { ascent, descent, line_gap: (line_height - ascent - descent).max(0.0), underline };
        face.field = font.kind.is_field().then_some((font.kind, font.size, font.range));
        Ok(face)
    }

    /// Each with its height in ems, and whether it keeps hard texels.
    pub(crate) fn from_icons(icons: impl IntoIterator<Item = (char, Picture, f32, bool)>) -> Self {
        let glyph = |(character, picture, height, is_nearest): (char, Picture, f32, bool)| {
            let size = picture.size()[1] as f32 / height;
            let advance = picture.size()[0] as f32 / size + 2.0 * ICON_BEARING;
            let offset = Point::new(ICON_BEARING, -ICON_CENTRE - height / 2.0) * size;
            let sprite =
                Sprite { picture: picture.premultiplied(), kind: Raster::Bitmap, offset, size, is_nearest };
            SpriteGlyph { character, advance, vertical: None, sprite: Some(sprite) }
        };
        Self { are_icons: true, ..Self::new(icons.into_iter().map(glyph).collect()) }
    }

    fn new(mut glyphs: Vec<SpriteGlyph>) -> Self {
        glyphs.sort_by_key(|glyph| glyph.character);
        glyphs.dedup_by_key(|glyph| glyph.character);
        Self { glyphs, ..Self::default() }
    }

    pub(crate) fn id(&self, character: char) -> Option<u16> {
        u16::try_from(self.glyphs.binary_search_by_key(&character, |glyph| glyph.character).ok()? + 1).ok()
    }

    pub(crate) fn get(&self, id: u16) -> Option<&SpriteGlyph> {
        self.glyphs.get(usize::from(id).checked_sub(1)?)
    }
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
