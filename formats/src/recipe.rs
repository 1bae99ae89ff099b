use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{
    Color, Hinting, LetteringLayer, Picture, Raster,
    model::{TextLayer, is_default},
};

/// All that decides a glyph's texels, besides its face and id. Lengths are texels.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GlyphRecipe {
    /// What the texels hold.
    pub kind: Raster,
    /// The em's width and height.
    pub size: [f32; 2],
    /// Quarters of a texel by which a bitmap is shifted right.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: u8,
    /// A field's whole width.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: f32,
    /// For a bitmap, the `grow`, `hollow` and `blur` of a [`TextLayer`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub band: [f32; 3],
    /// For a glyph in colour, that of the layers which take the text's; white if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text_color: Option<Color>,
    /// For a glyph in colour, which of the font's palettes it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub palette: u8,
    /// How a bitmap is fitted to its texels.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hinting: Hinting,
    /// How light the text is, from 0 to [`Self::LIGHTEST`]. A bitmap for light text has fuller edges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lightness: u8,
    /// The lettering that is painted into it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lettering: Option<LetteringPart>,
}

/// The layers of some lettering that one picture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LetteringPart {
    /// The checksum of the lettering.
    pub id: u32,
    /// Which of its layers they are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub layers: LetteringLayers,
}

/// Which layers of some lettering a picture holds. Letters that join need two pictures, so that no stroke cuts a joint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LetteringLayers {
    /// Every one.
    #[default]
    All,
    /// Those behind its first fill.
    Behind,
    /// That fill, and those over it.
    Front,
}

/// The checksum of some layers, each with its texture, for text of this size.
pub fn lettering_id(size: f32, layers: &[(LetteringLayer, Option<Picture>)]) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&size.to_le_bytes());
    for (layer, texture) in layers {
        checksum.update(&serde_json::to_vec(layer).expect("documents have only string keys"));
        if let Some(texture) = texture {
            checksum.update(&texture.size()[0].to_le_bytes());
            checksum.update(texture.pixels());
        }
    }
    checksum.finalize()
}

impl GlyphRecipe {
    /// The `lightness` of white text.
    pub const LIGHTEST: u8 = 2;

    /// A glyph as its font draws it. A bitmap has no use for `range`.
    pub fn new(kind: Raster, size: [f32; 2], range: f32) -> Self {
        Self {
            kind,
            size,
            phase: 0,
            range: if kind.is_field() { range } else { 0.0 },
            band: [0.0; 3],
            text_color: None,
            palette: 0,
            hinting: Hinting::None,
            lightness: 0,
            lettering: None,
        }
    }

    /// The bitmap of one layer of effects, at `scale` texels for each of the layer's pixels.
    #[must_use]
    pub fn layer(self, layer: &TextLayer, scale: f32) -> Self {
        // Bands an eighth of a texel apart look the same, and share their glyphs.
        Self {
            band: [layer.grow, layer.hollow, layer.blur]
                .map(|length| (length * scale * 8.0).round() / 8.0 + 0.0),
            ..self
        }
    }

    /// The same bitmap, hinted. Blending in gamma space thins light text, so hinted text also allows for its colour.
    #[must_use]
    pub fn hinted(self, hinting: Hinting, color: Color) -> Self {
        let [red, green, blue, _] = color.0.map(f32::from);
        let luma = (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255.0;
        let has_edges = hinting != Hinting::None && self.kind == Raster::Bitmap;
        let lightness = if has_edges { (luma * f32::from(Self::LIGHTEST)).round() as u8 } else { 0 };
        Self { hinting, lightness, ..self }
    }

    /// Its fields as integers, which sort and hash.
    #[inline]
    pub fn key(&self) -> [u32; 9] {
        let ([width, height], [grow, hollow, blur]) =
            (self.size.map(f32::to_bits), self.band.map(f32::to_bits));
        let (lettering, part) = self.lettering.map_or((0, 0), |part| (part.id, 1 + part.layers as u8));
        let modes = part << 4 | (self.hinting as u8) << 2 | self.lightness;
        [
            u32::from_be_bytes([modes, self.palette, self.kind as u8, self.phase]),
            height,
            width,
            self.range.to_bits(),
            grow,
            hollow,
            blur,
            self.text_color.map_or(0, |Color(channels)| u32::from_be_bytes(channels)),
            lettering,
        ]
    }
}

impl PartialEq for GlyphRecipe {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key().into_iter().zip(other.key()).fold(0, |bits, (a, b)| bits | (a ^ b)) == 0
    }
}

impl Eq for GlyphRecipe {}

impl Hash for GlyphRecipe {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().into_iter().for_each(|word| state.write_u32(word));
    }
}
