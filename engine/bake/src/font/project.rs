//! Bakes that a project's font groups describe.

use quoin_formats::{BakeSettings, Color, Font, Project, TextStyle};
use quoin_text::Chain;

use super::{Characters, StyleToBake};

impl Characters {
    /// What a group's settings ask for.
    #[doc(hidden)]
    pub fn for_settings(settings: &BakeSettings, project: &Project) -> Result<Self, String> {
        let mut set = Self::parse(settings.chars())?;
        set.add_text(&settings.text);
        if settings.project_text {
            set.add_project(project);
        }
        Ok(set)
    }
}

impl StyleToBake {
    /// With the colour, scale, features and effects of a text style. Effects keep their proportion to the letters.
    #[doc(hidden)]
    pub fn styled(chain: Chain, size: f32, TextStyle { font, color, .. }: &TextStyle) -> Self {
        let ratio = size / font.size.unwrap_or(Font::DEFAULT_SIZE);
        Self {
            scale: font.scale.unwrap_or([1.0; 2]),
            features: font.features.clone().into_iter().collect(),
            color: color.unwrap_or(Color::WHITE),
            effects: font.effects.as_ref().map(|effects| effects.scaled(ratio)).unwrap_or_default(),
            ..Self::new(chain, size)
        }
    }
}
