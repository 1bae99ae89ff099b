use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::{
    Color, Raster,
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
}

impl GlyphRecipe {
    /// A glyph as its font draws it. A bitmap has no use for `range`.
    pub fn new(kind: Raster, size: [f32; 2], range: f32) -> Self {
        Self {
            kind,
            size,
            phase: 0,
            range: if kind.is_field() { range } else { 0.0 },
            band: [0.0; 3],
            text_color: None,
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

    /// Its fields as integers, which sort and hash.
    #[inline]
    pub fn key(&self) -> [u32; 8] {
        let ([width, height], [grow, hollow, blur]) =
            (self.size.map(f32::to_bits), self.band.map(f32::to_bits));
        [
            (self.kind as u32) << 8 | u32::from(self.phase),
            height,
            width,
            self.range.to_bits(),
            grow,
            hollow,
            blur,
            self.text_color.map_or(0, |Color(channels)| u32::from_be_bytes(channels)),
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
