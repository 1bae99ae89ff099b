use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Border, Color, Shadow, Unknown, is_default};

/// What is done to text beyond colouring it. Lengths are pixels at the text's size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Effects {
    /// How the letters' edge is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub edge: TextEdge,
    /// Moves the edge outward, or inward if negative.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: f32,
    /// How far the edge fades each way.
    #[serde(skip_serializing_if = "is_default")]
    pub softness: f32,
    /// Leaves only a line this thick, just inside the edge.
    #[serde(skip_serializing_if = "is_default")]
    pub hollow: Option<f32>,
    /// The colour at the baseline, which the text's own colour blends down to.
    #[serde(skip_serializing_if = "is_default")]
    pub gradient: Option<Color>,
    /// A line just outside the edge.
    #[serde(skip_serializing_if = "is_default")]
    pub outline: Option<Border>,
    /// A halo around the outline, which fades over its width.
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<Border>,
    /// A copy of the letters and their outline, behind them.
    #[serde(skip_serializing_if = "is_default")]
    pub shadow: Option<Shadow>,
    /// A lamp that lights the letters. It is not baked into exported fonts.
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<Light>,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

/// How the edge of letters is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TextEdge {
    /// Smoothed over a pixel, at any scale.
    #[default]
    Soft,
    /// Each pixel wholly in or out.
    Hard,
    /// The texels as they are stored.
    Raw,
    /// Soft, with each glyph's quad shown.
    Quads,
}

/// A point of light in front of the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Light {
    /// What it is over, in fractions of the element's size.
    pub position: [f32; 2],
    /// Its distance from the text. The lit area grows with it.
    pub height: f32,
    /// Its colour.
    pub color: Color,
    /// How bright unlit text is, from 0 to 1.
    pub ambient: f32,
    /// How far in from the edge field text slopes, so that it catches the light.
    #[serde(skip_serializing_if = "is_default")]
    pub bevel: f32,
    /// Fields that this version does not know.
    #[serde(flatten)]
    #[schemars(skip)]
    pub unknown: Unknown,
}

impl Default for Light {
    fn default() -> Self {
        let unknown = Unknown::default();
        Self { position: [0.5; 2], height: 200.0, color: Color::WHITE, ambient: 0.3, bevel: 0.0, unknown }
    }
}

/// One pass over the glyphs. Every effect is a band of distances from the outline, in a colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextLayer {
    /// Its colour at the top of the letters, and at the baseline.
    pub colors: [Color; 2],
    /// Its shift to the right and down.
    pub offset: [f32; 2],
    /// How far outside the outline the band starts.
    pub grow: f32,
    /// The band's thickness, or 0 if it goes all the way in.
    pub hollow: f32,
    /// How far its edges fade each way.
    pub blur: f32,
    /// Whether it is the letters themselves, which are drawn last.
    pub is_fill: bool,
}

impl TextLayer {
    /// The letters as they are, in one colour.
    pub fn plain(color: Color) -> Self {
        Self { colors: [color; 2], offset: [0.0; 2], grow: 0.0, hollow: 0.0, blur: 0.0, is_fill: true }
    }

    /// How far above the baseline a gradient starts, in ems: about the height of a capital.
    pub const GRADIENT_HEIGHT: f32 = 0.72;

    /// The greatest distance from the outline, in or out, that it depends on.
    pub fn reach(&self) -> f32 {
        self.grow.abs().max((self.grow - self.hollow).abs()) + self.blur
    }

    /// Its colour this many ems below the baseline.
    pub fn color_at(&self, depth: f32) -> Color {
        let ([Color(top), Color(bottom)], share) =
            (self.colors, (1.0 + depth / Self::GRADIENT_HEIGHT).clamp(0.0, 1.0));
        Color(std::array::from_fn(|channel| {
            (f32::from(top[channel]) * (1.0 - share) + f32::from(bottom[channel]) * share).round() as u8
        }))
    }
}

/// The same for text that is `ratio` times as large.
#[must_use]
pub fn scaled_effects(effects: &Effects, ratio: f32) -> Effects {
    let mut scaled = effects.clone();
    let bands = scaled.outline.iter_mut().chain(&mut scaled.glow).map(|band| &mut band.width);
    let shadow =
        scaled.shadow.iter_mut().flat_map(|shadow| shadow.offset.iter_mut().chain([&mut shadow.blur]));
    let light = scaled.light.iter_mut().flat_map(|light| [&mut light.height, &mut light.bevel]);
    let own = [&mut scaled.weight, &mut scaled.softness].into_iter().chain(&mut scaled.hollow);
    own.chain(bands).chain(shadow).chain(light).for_each(|length| *length *= ratio);
    scaled
}

/// The passes that draw text of this colour, back to front.
pub fn effect_layers(
    effects: &Effects,
    color: Color,
    tint: Color,
) -> impl Iterator<Item = TextLayer> + use<> {
    let (colors, hollow) = ([color, effects.gradient.unwrap_or(color)], effects.hollow.unwrap_or(0.0));
    let colors = colors.map(|color| color.tinted(tint));
    let fill = TextLayer {
        colors,
        offset: [0.0; 2],
        grow: effects.weight,
        hollow,
        blur: effects.softness,
        is_fill: true,
    };
    let stroke = effects.outline.as_ref().map_or(0.0, |outline| outline.width);
    let behind = |color: Color| TextLayer {
        colors: [color.tinted(tint); 2],
        grow: effects.weight + stroke,
        hollow: effects.hollow.map_or(0.0, |hollow| hollow + stroke),
        is_fill: false,
        ..fill
    };
    let shadow = effects.shadow.as_ref().map(|shadow| TextLayer {
        offset: shadow.offset,
        blur: shadow.blur,
        ..behind(shadow.color)
    });
    let glow = effects.glow.as_ref().map(|glow| {
        let layer = behind(glow.color);
        let hollow = effects.hollow.map_or(0.0, |_| layer.hollow + glow.width / 2.0);
        TextLayer { grow: layer.grow + glow.width / 4.0, hollow, blur: 0.75 * glow.width, ..layer }
    });
    // An outline runs on under opaque letters, so that no background shows at the seam.
    let is_opaque = colors.iter().all(|color| color.0[3] == 255);
    let outline = effects.outline.as_ref().filter(|_| stroke > 0.0).map(|outline| {
        if is_opaque { behind(outline.color) } else { TextLayer { hollow: stroke, ..behind(outline.color) } }
    });
    [shadow, glow, outline, Some(fill)].into_iter().flatten()
}

/// The greatest distance from the outline, in or out, that a field has to hold for these effects.
pub fn effect_reach(effects: &Effects) -> f32 {
    let bevel = effects.light.as_ref().map_or(0.0, |light| (light.bevel - effects.weight).abs());
    effect_layers(effects, Color::WHITE, Color::WHITE).map(|layer| layer.reach()).fold(bevel, f32::max)
}
