//! Checks font groups and text styles.

use super::{Checked, Mistake, Validator};
use crate::{limits, model::*, property::Range};

const EMS: Range = Range::new(-limits::EMS, limits::EMS);

impl Validator {
    pub(super) fn text_style(&mut self, field: &str, style: &TextStyle) -> Checked {
        self.unknown::<TextStyle>(field, &style.unknown);
        self.font(&style.font)?;
        if style.lettering.len() > limits::LETTERING_LAYERS {
            return Err(self.invalid("lettering", Mistake::TooManyLayers(style.lettering.len())));
        }
        for (index, layer) in style.lettering.iter().enumerate() {
            let field = format!("lettering.{index}");
            self.unknown::<LetteringLayer>(&field, &layer.unknown);
            layer.paint.iter().try_for_each(|paint| self.paint(&field, paint))?;
            layer.texture.iter().try_for_each(|texture| self.path(&field, texture))?;
            let lengths = layer.offset.into_iter().chain([layer.width]);
            self.numbers(&field, lengths, Range::new(-limits::EFFECT, limits::EFFECT))?;
            self.numbers(&format!("{field}.blur"), [layer.blur], Range::new(0.0, limits::EFFECT))?;
            self.numbers(&format!("{field}.angle"), layer.angle, Range::SIGNED)?;
            self.numbers(&format!("{field}.texture_scale"), layer.texture_scale, Range::new(0.01, 100.0))?;
        }
        Ok(())
    }

    pub(super) fn font_group(&mut self, group: &FontGroup) -> Checked {
        self.unknown::<FontGroup>("", &group.unknown);
        for source in &group.files {
            self.path("files", source.file())?;
            if let FontSource::Options(options) = source {
                self.unknown::<FontOptions>("files", &options.unknown);
                self.numbers(
                    "files, field_range",
                    options.field_range,
                    Range::new(1.0, 2.0 * limits::EFFECT),
                )?;
            }
        }
        for (character, glyph) in &group.glyphs {
            let field = format!("glyphs.{character}");
            self.unknown::<GlyphOverride>(&field, &glyph.unknown);
            glyph.image.iter().try_for_each(|image| self.path(&field, image))?;
            self.numbers(&field, glyph.offset.into_iter().chain(glyph.advance), EMS)?;
            self.numbers(&field, glyph.height, Range::new(0.01, limits::EMS))?;
        }
        if let Some(pair) = group.kerning.keys().find(|pair| pair.chars().count() != 2) {
            return Err(self.invalid("kerning", Mistake::KerningPair(pair.clone())));
        }
        self.numbers("kerning", group.kerning.values().copied(), EMS)?;
        for (style, spacing) in &group.spacing {
            let field = format!("spacing.{style}");
            self.unknown::<Spacing>(&field, &spacing.unknown);
            self.numbers(&field, spacing.bearings.values().flatten().copied(), EMS)?;
            self.kerning(&format!("{field}.kerning"), &spacing.kerning, EMS)?;
        }
        self.numbers("field_size", group.field_size, Range::new(8.0, 256.0))?;
        self.unknown::<BundleSettings>("bundle", &group.bundle.unknown);
        self.numbers(
            "bundle.scales",
            group.bundle.scales.iter().copied(),
            Range::new(*limits::SCALES.start(), *limits::SCALES.end()),
        )?;
        self.bake_settings(&group.bake)
    }

    fn kerning(&mut self, field: &str, kerning: &Kerning, amounts: Range) -> Checked {
        self.unknown::<Kerning>(field, &kerning.unknown);
        check_kerning(kerning).map_err(|error| self.invalid(field, Mistake::Kerning(error)))?;
        self.numbers(field, kerning.pairs.values().flat_map(|seconds| seconds.values().copied()), amounts)
    }

    fn bake_settings(&mut self, bake: &BakeSettings) -> Checked {
        self.unknown::<BakeSettings>("bake", &bake.unknown);
        self.text_style("bake.look", &bake.look)?;
        bake.others.iter().try_for_each(|font| self.font(font))?;
        self.numbers("bake.size", bake.size, Range::new(1.0, limits::FONT_SIZE))?;
        self.numbers("bake.range", bake.range, Range::new(1.0, 2.0 * limits::EFFECT))?;
        let side = bake.page_size.map(|side| side as f32);
        self.numbers("bake.page_size", side, Range::new(1.0, limits::PAGE_SIDE as f32))
    }
}
