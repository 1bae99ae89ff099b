//! Checks `quoin.json`.

use super::{Checked, Mistake, Validator};
use crate::{limits, model::*, property::Range, tokens::Tokens};

impl Validator {
    pub(crate) fn manifest(&mut self, manifest: &Manifest) -> Checked {
        self.unknown::<Manifest>("", &manifest.unknown);
        let sides = manifest.reference_size.map(|side| side as f32);
        self.numbers("reference_size", sides, Range::new(1.0, limits::IMAGE_SIDE as f32))?;
        for display in &manifest.displays {
            self.unknown::<crate::Display>("displays", &display.unknown);
            self.numbers(
                "displays, size",
                display.size.map(|side| side as f32),
                Range::new(1.0, limits::IMAGE_SIDE as f32),
            )?;
            self.numbers("displays, margin", [display.margin], Range::new(0.0, 40.0))?;
            self.numbers("displays, min_text", [display.min_text], Range::new(0.0, limits::FONT_SIZE))?;
        }
        self.unknown::<crate::Checks>("checks", &manifest.checks.unknown);
        self.numbers("checks.min_contrast", manifest.checks.min_contrast, Range::new(1.0, 21.0))?;
        self.numbers("checks.max_texture_mib", manifest.checks.max_texture_mib, Range::new(0.0, 1e6))?;
        self.numbers(
            "page_size",
            [manifest.page_size() as f32],
            Range::new(256.0, limits::PAGE_SIDE as f32),
        )?;
        if manifest.locales.is_empty() || manifest.locales.iter().any(|locale| locale.trim().is_empty()) {
            return Err(self.invalid("locales", Mistake::NoLocale));
        }
        for (name, group) in &manifest.fonts {
            self.within = format!("font group {name:?}, ");
            self.font_group(group)?;
        }
        for (path, settings) in &manifest.images {
            self.within = format!("images, {path:?}, ");
            self.path("", path)?;
            self.image_settings(settings)?;
        }
        for (name, style) in &manifest.text_styles {
            self.within = format!("text style {name:?}, ");
            self.text_style("", style)?;
        }
        for (theme, tokens) in [("", &manifest.tokens)]
            .into_iter()
            .chain(manifest.themes.iter().map(|(name, tokens)| (name.as_str(), tokens)))
        {
            self.within = if theme.is_empty() { String::new() } else { format!("theme {theme:?}, ") };
            for name in tokens.keys() {
                let place = format!("token {name:?}");
                Tokens::of(manifest, Some(theme))
                    .get(name)
                    .map_err(|error| self.invalid(&place, Mistake::Token(error)))?;
                if let Err(error) = Tokens::of(manifest, None).get(name) {
                    self.warnings.push(self.invalid(&place, Mistake::OnlyInTheme(error)));
                }
            }
        }
        Ok(())
    }

    fn image_settings(&mut self, settings: &ImageSettings) -> Checked {
        let sides = Range::new(1.0, limits::IMAGE_SIDE as f32);
        self.unknown::<ImageSettings>("", &settings.unknown);
        self.numbers("density", settings.density, Range::new(1.0 / 16.0, 16.0))?;
        self.numbers("grid", settings.grid.into_iter().flatten().map(|side| side as f32), sides)?;
        settings.locales.values().try_for_each(|image| self.path("locales", image))?;
        for (name, region) in &settings.regions {
            let field = format!("regions.{name}");
            let [x, y, width, height] = region.rect.map(|length| length as f32);
            self.unknown::<ImageRegion>(&field, &region.unknown);
            self.numbers(&field, [x, y], Range::new(0.0, limits::IMAGE_SIDE as f32))?;
            self.numbers(&field, [width, height], sides)?;
            self.numbers(&field, region.slice.0, Range::SIZE)?;
        }
        for (name, flipbook) in &settings.flipbooks {
            let field = format!("flipbooks.{name}");
            self.unknown::<Flipbook>(&field, &flipbook.unknown);
            self.numbers(&field, flipbook.fps, Range::new(0.01, 1000.0))?;
            self.numbers(&field, flipbook.seconds.iter().copied(), Range::new(0.001, 86_400.0))?;
        }
        Ok(())
    }
}
