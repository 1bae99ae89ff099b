//! Bakes that a project's font groups describe.

use quoin_formats::{BakeSettings, Color, Font, Project, TextStyle, internal::scaled_effects};
use quoin_text::Chain;

use super::{Characters, StyleToBake};

/// What a group's settings ask for.
pub fn characters_for_settings(settings: &BakeSettings, project: &Project) -> Result<Characters, String> {
    let mut set = Characters::parse(settings.chars())?;
    set.add_text(&settings.text);
    if settings.project_text {
        set.add_project(project);
    }
    Ok(set)
}

/// With the colour, scale, features and effects of a text style. Effects keep their proportion to the letters.
pub fn styled_to_bake(chain: Chain, size: f32, TextStyle { font, color, .. }: &TextStyle) -> StyleToBake {
    let ratio = size / font.size.unwrap_or(Font::DEFAULT_SIZE);
    StyleToBake {
        scale: font.scale.unwrap_or([1.0; 2]),
        features: font.features.clone().into_iter().collect(),
        color: color.unwrap_or(Color::WHITE),
        effects: font.effects.as_ref().map(|effects| scaled_effects(effects, ratio)).unwrap_or_default(),
        ..StyleToBake::new(chain, size)
    }
}
