//! Bakes that a project's font groups describe.

use quoin_formats::{
    BakeSettings, Color, Element, FileError, Font, Project, TextStyle,
    internal::{no_such, scaled_effects},
    make,
};
use quoin_text::{Chain, internal::natural_size};
use quoin_ui::{
    Ui,
    internal::{font_groups, lettering_of, moved_axes, text_look_of},
};

use super::{Characters, StyleToBake};
use crate::Error;

/// What a group's settings ask for.
pub fn characters_for_settings(settings: &BakeSettings, project: &Project) -> Result<Characters, String> {
    let mut set = Characters::parse(settings.chars())?;
    set.add_text(&settings.text);
    if settings.project_text {
        set.add_project(project);
    }
    Ok(set)
}

/// The size of a group's own look, if that sets none.
pub fn look_size(chain: &Chain) -> f32 {
    natural_size(chain).unwrap_or(48.0)
}

/// With all that a text style says, and the project's hinting. Lengths keep their proportion to the letters.
pub fn styled_to_bake(
    project: &Project,
    chain: Chain,
    size: f32,
    style: &TextStyle,
) -> Result<StyleToBake, FileError> {
    let font = &style.font;
    let ratio = size / font.size.unwrap_or(Font::DEFAULT_SIZE);
    Ok(StyleToBake {
        scale: font.scale.unwrap_or([1.0; 2]),
        features: font.features.clone().into_iter().collect(),
        color: style.color.unwrap_or(Color::WHITE),
        effects: font.effects.as_ref().map(|effects| scaled_effects(effects, ratio)).unwrap_or_default(),
        hinting: font.hinting.unwrap_or(project.manifest.hinting),
        palette: font.palette.unwrap_or(0),
        letter_spacing: font.letter_spacing.unwrap_or(0.0) * ratio,
        line_height: font.line_height,
        lettering: lettering_of(project, style)?,
        ..StyleToBake::new(chain, size)
    })
}

/// One look in each of some faces, at a size or else at its own.
pub fn styles_of_group(
    project: &Project,
    size: Option<f32>,
    look: &TextStyle,
    chains: &[Chain],
) -> Result<Vec<StyleToBake>, FileError> {
    let size = size.or(look.font.size).unwrap_or(Font::DEFAULT_SIZE);
    chains.iter().map(|chain| styled_to_bake(project, chain.clone(), size, look)).collect()
}

/// The look that a group's bake settings choose, and the faces to bake it in.
pub fn group_look(project: &Project, group: &str) -> Result<(TextStyle, Vec<Chain>), Error> {
    let manifest = &project.manifest;
    let unknown = || {
        Error::Settings(no_such("font group", group, manifest.fonts.keys().map(String::as_str)).to_string())
    };
    let settings = &manifest.fonts.get(group).ok_or_else(unknown)?.bake;
    let ui = Ui::from_project(project.clone());
    if let Some(error) = quoin_ui::internal::font_errors(&ui).first() {
        return Err(error.clone().into());
    }
    let mut faces = font_groups(&ui)[group].clone();
    let mut chain = |font: &Font| {
        let element = make!(Element { font: font.clone().into(), ..Element::default() });
        let look = text_look_of(manifest, &element, None);
        let chain = faces.chain(look.family, look.style, moved_axes(&look));
        chain.map_err(|error| FileError::new("quoin.json", error).at(format!("fonts.{group}.bake")))
    };
    let named = settings.text_style.as_ref().and_then(|name| manifest.text_styles.get(name));
    let mut look = named.unwrap_or(&settings.look).clone();
    let chains =
        [&look.font].into_iter().chain(&settings.others).map(&mut chain).collect::<Result<Vec<_>, _>>()?;
    if named.is_none() {
        look.font.size.get_or_insert(look_size(&chains[0]));
    }
    Ok((look, chains))
}
