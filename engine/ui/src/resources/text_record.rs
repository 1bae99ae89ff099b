//! How a text was drawn. An export works out from this which glyphs it needs, and the checks measure it.

use std::sync::Arc;

use quoin_draw::Rect;
use quoin_formats::{Color, Hinting, internal::GlyphRecipe};
use quoin_text::internal::{Face, Paragraph};

/// A text that an element drew. Lengths are the element's own.
#[derive(Clone, Debug)]
pub struct TextRecord {
    /// All of it, before any ellipsis.
    pub paragraph: Arc<Paragraph>,
    /// One for each span.
    pub spans: Vec<SpanRecord>,
    /// Around the letters that were drawn.
    pub bounds: Rect,
    /// How much too wide and too high the whole text is for its box.
    pub excess: [f32; 2],
    /// How much too wide its widest word is, if that was split between lines.
    pub split: f32,
    /// Whether it ends in an ellipsis.
    pub is_cut: bool,
    /// Whether it would shrink or end in one if it had to.
    pub gives_way: bool,
}

/// How one span is drawn.
#[derive(Clone, Debug)]
pub struct SpanRecord {
    /// Its font group.
    pub group: String,
    /// The em's height.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// Back to front.
    pub layers: Vec<EffectLayer>,
}

/// What one layer of the effects makes its glyphs with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct EffectLayer {
    pub(crate) recipe: GlyphRecipe,
    /// For a glyph in colour.
    pub(crate) picture: GlyphRecipe,
    /// Places between two pixels at which a bitmap may start.
    pub(crate) phases: u8,
    /// The text's colour, in the layer of the letters themselves.
    pub(crate) fill: Option<Color>,
}

impl EffectLayer {
    /// A glyph's recipe when it starts on a whole pixel, and the number of places at which it may start.
    #[inline]
    pub(crate) fn recipe(&self, face: &Face, glyph: u16) -> (GlyphRecipe, u8) {
        if self.recipe.lettering.is_some() {
            return (self.recipe, 1);
        }
        match (self.fill.filter(|_| face.draws_in_color(glyph)), face.native_recipe()) {
            (Some(color), _) => {
                let mut recipe = self.picture;
                recipe.text_color = face.is_colored(glyph).then(|| face.text_color(glyph, color)).flatten();
                (recipe, 1)
            }
            (None, Some(native)) => (native, 1),
            (None, None) if face.is_pixel_art() => (self.recipe.hinted(Hinting::None, Color::WHITE), 1),
            (None, None) => (self.recipe, self.phases),
        }
    }

    /// Every recipe that a glyph may be wanted in.
    pub fn recipes(&self, face: &Face, glyph: u16) -> impl Iterator<Item = GlyphRecipe> + use<> {
        let (mut recipe, phases) = self.recipe(face, glyph);
        (0..phases).map(move |phase| {
            recipe.phase = phase * (4 / phases);
            recipe
        })
    }
}
