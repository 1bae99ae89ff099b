//! Bakes fonts into the formats that other engines load.

mod cells;
mod characters;
mod coverage;
mod earlier_bake;
mod files;
mod glyphs;
mod pages;
mod png;
mod presets;
mod project;
mod truetype;

use std::collections::BTreeSet;

use quoin_formats::{
    BakeSettings, Channels, Color, Effects, FontFormat, Hinting, Picture, Raster,
    internal::{AtlasFont, GlyphRecipe, effect_reach, flipped, is_bmfont, raster_channels},
};
use quoin_text::{
    Chain,
    internal::{Face, Lettering, chain_faces},
};

pub(crate) use self::characters::list as list_characters;
pub use self::{
    characters::{Characters, parse_character, resolve_characters},
    coverage::{Coverage, coverage_of},
    files::read_back,
    pages::Page,
    presets::{lettering_presets, with_preset},
    project::{characters_for_settings, group_look, look_size, styled_to_bake, styles_of_group},
};
use self::{glyphs::Drawn, pages::Pixels};
use crate::{Error, Progress};

/// One font of a bake. Several share its pages.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StyleToBake {
    /// The face, and its fallbacks.
    pub chain: Chain,
    /// Pixels per em.
    pub size: f32,
    /// What the glyphs' width and height are multiplied by.
    pub scale: [f32; 2],
    /// OpenType features. Those that replace one character's glyph with another take effect.
    pub features: Vec<(String, u32)>,
    /// A language tag, which selects local letter forms.
    pub language: Option<String>,
    /// The colour of a bitmap's letters.
    pub color: Color,
    /// Painted into a bitmap. A field gets a range that is wide enough to draw them.
    pub effects: Effects,
    /// How a bitmap is fitted to its pixels.
    pub hinting: Hinting,
    /// Which of a colour font's palettes it has.
    pub palette: u8,
    /// Pixels that are added to each advance.
    pub letter_spacing: f32,
    /// The distance between baselines in ems; the font's own if absent.
    pub line_height: Option<f32>,
    /// Painted into a bitmap, in place of `effects`.
    lettering: Option<Lettering>,
}

impl StyleToBake {
    /// Plain white letters, lightly hinted.
    pub fn new(chain: Chain, size: f32) -> Self {
        Self {
            chain,
            size,
            scale: [1.0; 2],
            features: Vec::new(),
            language: None,
            color: Color::WHITE,
            effects: Effects::default(),
            hinting: Hinting::Light,
            palette: 0,
            letter_spacing: 0.0,
            line_height: None,
            lettering: None,
        }
    }

    fn is_plain(&self) -> bool {
        self.effects == Effects::default() && self.color == Color::WHITE && self.lettering.is_none()
    }
}

/// Fonts on shared pages, ready to be written.
#[non_exhaustive]
pub struct BakedFonts {
    /// One for each style. Their pages have no names until they are written.
    fonts: Vec<AtlasFont>,
    /// The pages.
    pages: Vec<Page>,
    /// For TrueType, which has no pages, the file of each style.
    truetype: Vec<Vec<u8>>,
    /// What was left out or changed.
    pub warnings: Vec<String>,
    format: FontFormat,
}

/// One description for each style. Their pages have no names until they are written.
pub fn baked_descriptions(baked: &BakedFonts) -> &[AtlasFont] {
    &baked.fonts
}

/// The pages of a bake.
pub fn baked_pages(baked: &BakedFonts) -> &[Page] {
    &baked.pages
}

/// Bakes characters in each style, on the current rayon pool. The result does not depend on its size.
///
/// Of `settings` it takes the format, kind, range and all that concerns pages.
pub fn bake_fonts(
    styles: &[StyleToBake],
    characters: &Characters,
    settings: &BakeSettings,
    progress: &Progress,
) -> Result<BakedFonts, Error> {
    check(settings).map_err(|cause| Error::Settings(cause.into()))?;
    let mut warnings = Vec::new();
    let recipe = GlyphRecipe::new(settings.kind, [0.0; 2], range(styles, settings, &mut warnings));
    let wanted: Vec<_> = styles.iter().map(|style| resolve_characters(characters, &style.chain)).collect();
    if wanted.iter().any(Vec::is_empty) {
        return Err(Error::Settings(
            "no characters were asked for; add a preset, a range or text that is not empty".into(),
        ));
    }
    let faces = styles.iter().flat_map(|style| chain_faces(&style.chain));
    let damaged: BTreeSet<_> = faces.filter_map(Face::damaged_rules).collect();
    warnings.extend(damaged.iter().map(ToString::to_string));
    progress.start(wanted.iter().map(Vec::len).sum());
    let mut drawn = Vec::new();
    for (style, wanted) in styles.iter().zip(&wanted) {
        let found = find(style, wanted, settings, &mut warnings)?;
        let (kerning, glyphs) =
            rayon::join(|| style.kerning(&found), || style.draw(&found, recipe, settings, progress));
        let mut glyphs = glyphs?;
        warnings.extend(style.undrawable(wanted));
        let is_blank = |picture: &&Picture| picture.pixels().iter().all(|texel| *texel == 0);
        if let erased @ 1.. =
            glyphs.pictures.iter().flatten().filter(|_| style.effects.weight < 0.0).filter(is_blank).count()
        {
            warnings.push(format!("A weight of {} leaves nothing of {erased} glyphs.", style.effects.weight));
        }
        glyphs.font.kerning = kerning;
        drawn.push(glyphs);
    }
    let mut truetype = Vec::new();
    let (fonts, pages) = if settings.format == FontFormat::Ttf {
        for (style, drawn) in styles.iter().zip(&drawn) {
            let lead = &chain_faces(&style.chain)[0];
            truetype.push(truetype::write(lead, drawn, &mut warnings).map_err(Error::Settings)?);
        }
        (drawn.into_iter().map(|style| style.font).collect(), Vec::new())
    } else {
        place(drawn, settings)?
    };
    warnings.dedup();
    Ok(BakedFonts { fonts, pages, truetype, warnings, format: settings.format })
}

fn check(settings: &BakeSettings) -> Result<(), &'static str> {
    let is_sdfont = settings.format == FontFormat::Sdfont;
    match settings {
        BakeSettings { kind, .. } if is_sdfont && *kind != Raster::Sdf => {
            Err("SDFont holds plain distance fields alone; choose the kind sdf")
        }
        BakeSettings { page_size: Some(side), .. } if is_sdfont && !side.is_power_of_two() => {
            Err("an SDFont page's size is a power of two, such as 512")
        }
        BakeSettings { format: FontFormat::Ttf, kind, .. } if kind.is_field() => {
            Err("a TTF is made of pixels, and holds no field; choose the kind bitmap or mono")
        }
        BakeSettings { format: FontFormat::Ttf, .. } => Ok(()),
        BakeSettings { page_size: Some(side), power_of_two: true, .. } if !side.is_power_of_two() => {
            Err("the pages' size is no power of two; choose one such as 512")
        }
        BakeSettings { pack_channels: true, format, .. } if !is_bmfont(*format) => {
            Err("only BMFont can say which channel holds a glyph")
        }
        BakeSettings { pack_channels: true, kind, .. } if raster_channels(*kind) == Channels::Four => {
            Err("msdf and mtsdf need every channel, so channels cannot be packed")
        }
        _ => Ok(()),
    }
}

/// The range that was asked for, or as much more as the effects need.
fn range(styles: &[StyleToBake], settings: &BakeSettings, warnings: &mut Vec<String>) -> f32 {
    let reach = styles.iter().map(|style| effect_reach(&style.effects)).fold(0.0, f32::max);
    let (asked, needed) = (settings.range(), if reach > 0.0 { 2.0 * (reach + 1.0).ceil() } else { 0.0 });
    if settings.kind.is_field() && !styles.iter().all(StyleToBake::is_plain) {
        let widened = if needed > asked {
            format!(" Its range was widened from {asked} to {needed}, so that they fit.")
        } else {
            String::new()
        };
        warnings.push(format!("A field holds no colours or effects: your shader draws them.{widened}"));
    }
    if settings.kind.is_field() && settings.format == FontFormat::BmfontBinary {
        warnings.push(format!(
            "Binary BMFont cannot say that it is a field, or that its range is {}; tell your engine.",
            asked.max(needed)
        ));
    }
    asked.max(needed)
}

fn find(
    style: &StyleToBake,
    wanted: &[char],
    settings: &BakeSettings,
    warnings: &mut Vec<String>,
) -> Result<Vec<glyphs::Found>, Error> {
    let (found, lead) = (style.find(wanted), &chain_faces(&style.chain)[0]);
    let missing: Vec<_> = wanted
        .iter()
        .zip(&found)
        .filter(|(_, found)| found.is_none())
        .map(|(character, _)| *character)
        .collect();
    let found: Vec<_> = found.into_iter().flatten().collect();
    if found.is_empty() {
        return Err(Error::Settings(format!(
            "{lead:?} has none of the {} characters that were asked for",
            wanted.len()
        )));
    }
    if !missing.is_empty() {
        warnings.push(format!("{lead:?}: no face has {}", characters::list(&missing)));
    }
    if let Some(script) =
        characters::needs_shaping(&found.iter().map(|found| found.character).collect::<Vec<_>>())
    {
        warnings.push(format!("{script} needs shaping, and this format has one glyph for each character. A Quoin bundle (`quoin export`) draws it correctly."));
    }
    if settings.kind != Raster::Bitmap
        && found.iter().any(|found| chain_faces(&style.chain)[found.face].draws_in_color(found.id))
    {
        warnings.push(format!(
            "Glyphs in colour keep only their shape as {}; the kind bitmap keeps their colours.",
            settings.kind.name()
        ));
    }
    Ok(found)
}

fn place(mut drawn: Vec<Drawn>, settings: &BakeSettings) -> Result<(Vec<AtlasFont>, Vec<Page>), Error> {
    if settings.equal_cells {
        cells::equalise(&mut drawn)?;
    }
    let is_flipped = settings.format == FontFormat::Sdfont;
    let (mut pictures, mut slots) = (Vec::<Picture>::new(), Vec::new());
    for style in &mut drawn {
        let slot = |picture: Option<Picture>| {
            pictures.push(picture.map(|picture| if is_flipped { flipped(picture) } else { picture })?);
            Some(pictures.len() - 1)
        };
        let own: Vec<_> = style.pictures.drain(..).map(slot).collect();
        slots.extend(style.indices.iter().map(|index| own[*index]));
    }
    let is_colored =
        !settings.kind.is_field() && pictures.iter().any(|picture| picture.channels() == Channels::Four);
    if is_colored && settings.pack_channels {
        return Err(Error::Settings(
            "colours and effects need every channel, so channels cannot be packed".into(),
        ));
    }
    // The other formats' quads end at the centres of a ring of empty texels.
    let border = u32::from(settings.padding) + u32::from(!is_bmfont(settings.format));
    let pixels = Pixels::of(settings, is_colored);
    let gap = pages::gap(border, pixels, settings);
    let (pages, places) = pages::arrange(pictures, border, pixels, settings).map_err(|error| {
        let mut glyphs = drawn.iter().flat_map(|style| &style.font.glyphs).zip(&slots);
        let character =
            glyphs.find(|(_, slot)| **slot == Some(error.index)).map_or(' ', |(glyph, _)| glyph.character);
        Error::Settings(format!("the glyph of {character:?} {error}; use larger pages or a smaller size"))
    })?;
    if settings.format == FontFormat::BmfontBinary && pages.len() > 256 {
        return Err(Error::Settings(format!(
            "this takes {} pages, and binary BMFont holds 256; use larger pages",
            pages.len()
        )));
    }
    let mut fonts: Vec<_> = drawn.into_iter().map(|style| style.font).collect();
    for font in &mut fonts {
        (font.page_size, font.padding, font.is_colored, font.is_flipped) =
            (pages[0].size, settings.padding, is_colored, is_flipped);
        font.gap = gap as u8;
    }
    for (glyph, slot) in fonts.iter_mut().flat_map(|font| &mut font.glyphs).zip(slots) {
        if let Some((region, channel)) = slot.map(|slot| places[slot]) {
            (glyph.region, glyph.channel, glyph.offset) =
                (Some(region), channel, glyph.offset.map(|side| side - border as f32));
        }
    }
    Ok((fonts, pages))
}
