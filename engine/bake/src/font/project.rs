//! Bakes that a project's font groups describe.

use quoin_formats::{BakeSettings, Project};
use quoin_text::Chain;

use super::{Characters, StyleToBake};

impl Characters {
    /// What a group's settings ask for.
    pub fn for_settings(settings: &BakeSettings, project: &Project) -> Result<Self, String> {
        let asks_for_text = !settings.text.is_empty() || settings.project_text;
        let mut set =
            Self::parse(settings.chars.as_deref().unwrap_or(if asks_for_text { "" } else { "ascii" }))?;
        set.add_text(&settings.text);
        if settings.project_text {
            set.add_project(project);
        }
        Ok(set)
    }
}

impl StyleToBake {
    /// A chain at the settings' size, with the colour, features and effects of their text style. Effects
    /// keep their proportion to the letters.
    pub fn for_settings(chain: Chain, settings: &BakeSettings, project: &Project) -> Self {
        let mut style = Self::new(chain, settings.size());
        if let Some(look) =
            settings.text_style.as_ref().and_then(|name| project.manifest.text_styles.get(name))
        {
            let ratio = look.font.size.map_or(1.0, |size| style.size / size);
            style.scale = look.font.scale.unwrap_or(style.scale);
            style.features = look.font.features.clone().into_iter().collect();
            style.color = look.color.unwrap_or(style.color);
            style.effects =
                look.font.effects.as_ref().map(|effects| effects.scaled(ratio)).unwrap_or_default();
        }
        style
    }
}
