//! The layers that a text is drawn in, and what each makes its glyphs with.

use quoin_formats::{
    Color, Effects, Hinting, Manifest, Raster, TextEdge,
    internal::{GlyphRecipe, LetteringLayers, TextLayer, effect_layers},
};
use quoin_text::internal::Lettering;
use smallvec::SmallVec;

use crate::{
    paint::Context,
    resources::{EffectLayer, TextLook},
};

/// Texels per em of a field, and how many of them it reaches with no effects.
const FIELD_SIZE: f32 = 48.0;
const FIELD_REACH: f32 = 3.0;
/// Past this reach in texels, a coarser field serves as well.
const LONGEST_REACH: f32 = 48.0;
/// Bitmaps larger than this, in real pixels per em, would crowd the pool, so a fine field stands in.
const LARGEST_BITMAP: f32 = 256.0;
const LARGE_FIELD_SIZE: f32 = 128.0;
/// No field can stand in for lettering, so past this size its glyphs are enlarged.
const LARGEST_LETTERING: f32 = 384.0;

static NO_EFFECTS: std::sync::LazyLock<Effects> = std::sync::LazyLock::new(Effects::default);

/// What one layer draws its glyphs from.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub layer: TextLayer,
    pub effects: &'a Effects,
    /// The em's width and height in the element's space.
    pub em: [f32; 2],
    pub effect: EffectLayer,
}

/// Back to front.
pub(super) type Passes<'a> = SmallVec<[Pass<'a>; 1]>;

/// The em in real pixels. Sizes an eighth of a pixel apart look the same, and share their glyphs.
fn real_size(look: &TextLook<'_>, ratio: f32) -> [f32; 2] {
    look.em().map(|side| ((side * ratio * 8.0).round() / 8.0).max(0.125))
}

fn at_most(size: [f32; 2], largest: f32) -> [f32; 2] {
    size.map(|side| side * (largest / size[0].max(size[1])).min(1.0))
}

impl<'a> Pass<'a> {
    fn new(
        layer: TextLayer,
        effects: &'a Effects,
        look: &TextLook<'_>,
        manifest: &Manifest,
        ratio: f32,
    ) -> Self {
        let (em, real) = (look.em(), real_size(look, ratio));
        let hinting = look.hinting.unwrap_or(manifest.hinting);
        let bevel = effects.light.as_ref().filter(|_| layer.is_fill).map_or(0.0, |light| light.bevel);
        let reach = layer.reach().max((bevel - layer.grow).abs()) / em[1];
        let field = |kind, size: f32| {
            let halvings = (reach * size / LONGEST_REACH).log2().ceil().max(0.0);
            let size = (size / halvings.exp2()).max(1.0);
            GlyphRecipe::new(kind, [size; 2], 2.0 * (FIELD_REACH + 2.0 * (reach * size / 2.0).ceil()))
        };
        let recipe = match look.raster {
            kind if kind.is_field() => {
                let group =
                    look.group.map_or(manifest.fonts.values().next(), |name| manifest.fonts.get(name));
                field(kind, group.and_then(|group| group.field_size).unwrap_or(FIELD_SIZE))
            }
            _ if real[0].max(real[1]).max(reach * real[1]) > LARGEST_BITMAP => {
                field(Raster::Mtsdf, LARGE_FIELD_SIZE)
            }
            kind => {
                // Fuller edges would eat into an outline, and a shadow has no edge.
                let is_bare = layer.is_fill && effects.outline.is_none();
                let color = if is_bare { layer.colors[0] } else { Color::BLACK };
                GlyphRecipe::new(kind, real, 0.0).layer(&layer, ratio).hinted(hinting, color)
            }
        };
        let mut picture = GlyphRecipe::new(Raster::Bitmap, at_most(real, LARGEST_BITMAP), 0.0);
        picture.palette = look.palette;
        // Small text needs positions between pixels to keep its spacing even.
        let phases = match (recipe.kind, real[1]) {
            _ if hinting == Hinting::Full => 1,
            (Raster::Bitmap, ..=16.0) => 4,
            (Raster::Bitmap, ..=20.0) => 2,
            _ => 1,
        };
        let fill = layer.is_fill.then_some(layer.colors[0]);
        Self { layer, effects, em, effect: EffectLayer { recipe, picture, phases, fill } }
    }

    /// The colours are in the glyphs, so the quads only tint them.
    fn lettered(
        lettering: &Lettering,
        layers: LetteringLayers,
        look: &TextLook<'_>,
        manifest: &Manifest,
        ratio: f32,
    ) -> Self {
        let kind = if look.raster == Raster::Mono { Raster::Mono } else { Raster::Bitmap };
        let mut plain = GlyphRecipe::new(kind, at_most(real_size(look, ratio), LARGEST_LETTERING), 0.0);
        (plain.hinting, plain.palette) = (look.hinting.unwrap_or(manifest.hinting), look.palette);
        let recipe = lettering.recipe(plain, layers, look.color);
        let mut layer = TextLayer::plain(Color([255, 255, 255, look.color.0[3]]).tinted(look.tint));
        layer.is_fill = layers != LetteringLayers::Behind;
        let effect = EffectLayer { recipe, picture: recipe, phases: 1, fill: None };
        Self { layer, effects: &NO_EFFECTS, em: look.em(), effect }
    }
}

impl Context<'_> {
    /// Each layer that text is drawn in. Lettering is one picture for each letter, as in a baked font, unless the
    /// letters `are_joined`.
    pub(super) fn passes<'b>(&self, look: &TextLook<'b>, are_joined: bool) -> Passes<'b> {
        let (manifest, ratio) = (&*self.project.manifest, self.pixel_ratio());
        let style = look.lettering.and_then(|name| manifest.text_styles.get(name));
        let known = &self.resources.fonts.letterings;
        if let Some(lettering) = style.and_then(|style| known.iter().find(|known| known.is_of(style))) {
            let parts: &[_] = if are_joined {
                &[LetteringLayers::Behind, LetteringLayers::Front]
            } else {
                &[LetteringLayers::All]
            };
            return parts
                .iter()
                .map(|layers| Pass::lettered(lettering, *layers, look, manifest, ratio))
                .collect();
        }
        let Some(effects) = look.effects else {
            let layer = TextLayer::plain(look.color.tinted(look.tint));
            return [Pass::new(layer, &NO_EFFECTS, look, manifest, ratio)].into();
        };
        let layers = effect_layers(effects, look.color, look.tint);
        let drawn = layers.filter(|layer| layer.is_fill || effects.edge != TextEdge::Raw);
        drawn.map(|layer| Pass::new(layer, effects, look, manifest, ratio)).collect()
    }

    /// The passes of each span, with its index. Outlines and shadows go under the letters of all spans.
    pub(super) fn span_passes<'b>(
        &self,
        looks: &[TextLook<'b>],
        are_joined: bool,
    ) -> SmallVec<[(u16, Pass<'b>); 1]> {
        let mut all = SmallVec::new();
        for (span, look) in (0..).zip(looks) {
            all.extend(self.passes(look, are_joined).into_iter().map(|pass| (span, pass)));
        }
        all.sort_by_key(|(_, pass): &(u16, Pass<'b>)| pass.layer.is_fill);
        all
    }
}
