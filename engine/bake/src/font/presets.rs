//! Lettering that is ready to use.

use std::sync::LazyLock;

use quoin_formats::{Font, LetteringLayer, TextStyle};
use serde::Deserialize;

/// The size of the text that the presets' lengths are given for.
const SIZE: f32 = 64.0;

/// One ready-made stack.
#[derive(Deserialize)]
pub struct Preset {
    /// Its name on the command line.
    pub name: String,
    /// What a game would use it for.
    pub purpose: String,
    /// Keeps the layers of one letter off the next.
    letter_spacing: f32,
    lettering: Vec<LetteringLayer>,
}

/// Every preset.
pub fn lettering_presets() -> &'static [Preset] {
    static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("presets.json")).expect("a test reads the presets")
    });
    &ALL
}

/// A style with a preset in place of its effects and lettering, in proportion to its size.
pub fn with_preset(style: &TextStyle, preset: &Preset) -> TextStyle {
    let ratio = style.font.size.unwrap_or(Font::DEFAULT_SIZE) / SIZE;
    // To a quarter of a pixel, and never so thin as to vanish.
    let scaled = |length: f32| {
        if length == 0.0 {
            0.0
        } else {
            ((length * ratio * 4.0).round().abs().max(2.0) / 4.0).copysign(length)
        }
    };
    let mut style = style.clone();
    style.font.effects = None;
    style.font.letter_spacing = (preset.letter_spacing != 0.0).then(|| scaled(preset.letter_spacing));
    style.lettering.clone_from(&preset.lettering);
    for layer in &mut style.lettering {
        (layer.width, layer.blur, layer.offset) =
            (scaled(layer.width), scaled(layer.blur), layer.offset.map(scaled));
    }
    style
}
