//! The tables that every TTF has: outlines, metrics and names.

use quoin_formats::internal::{AtlasFont, BAKED_TTF_MARK};
use quoin_text::internal::Face;
use write_fonts::{
    FontBuilder,
    tables::{
        gasp::{Gasp, GaspRange, GaspRangeBehavior},
        glyf::{Bbox, GlyfLocaBuilder},
        head::{Flags, Head, MacStyle},
        hhea::Hhea,
        hmtx::{Hmtx, LongMetric},
        maxp::Maxp,
        name::{Name, NameRecord},
        os2::{Os2, SelectionFlags},
        post::Post,
    },
    types::{Fixed, LongDateTime, NameId, Tag, Version16Dot16},
};

use super::Glyph;

/// A program that turns hinting off. FreeType would hint a font with none, or one of 7 bytes or fewer, by guesswork.
/// It is INSTCTRL(1, 1), SCANCTRL(0).
const NO_HINTING: [u8; 8] = [0xb1, 1, 1, 0x8e, 0xb8, 0, 0, 0x85];
/// The start of 2000, in seconds since 1904. Every bake has this date, so that its bytes follow from its input.
const DATE: i64 = 3_029_529_600;

pub(super) struct Design<'a> {
    pub lead: &'a Face,
    pub font: &'a AtlasFont,
    pub glyphs: &'a [Glyph],
    /// The font units in a pixel.
    pub unit: i32,
}

pub(super) fn point_count(glyph: &Glyph) -> usize {
    glyph.outline.contours.iter().map(|contour| contour.len()).sum()
}

pub(super) fn add_required(
    file: &mut FontBuilder<'_>,
    design: &Design<'_>,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut outlines = GlyfLocaBuilder::new();
    for glyph in design.glyphs {
        outlines.add_glyph(&glyph.outline)?;
    }
    let (glyf, loca, format) = outlines.build();
    let metrics = design.glyphs.iter().map(|glyph| LongMetric::new(glyph.advance, glyph.outline.bbox.x_min));
    let smooth = GaspRange::new(u16::MAX, GaspRangeBehavior::GASP_DOGRAY);
    file.add_table(&glyf)?.add_table(&loca)?.add_table(&Hmtx::new(metrics.collect(), Vec::new()))?;
    file.add_table(&Head { index_to_loc_format: format as i16, ..design.head() })?;
    file.add_table(&design.hhea())?.add_table(&design.maxp())?.add_table(&design.os2())?;
    file.add_table(&design.name())?.add_table(&design.post())?.add_table(&Gasp::new(1, 1, vec![smooth]))?;
    file.add_raw(Tag::new(b"prep"), &NO_HINTING[..]);
    Ok(())
}

impl Design<'_> {
    /// A length in whole pixels, as font units.
    fn units(&self, pixels: f32) -> i16 {
        (pixels.round() as i32 * self.unit) as i16
    }

    fn inked(&self) -> impl Iterator<Item = &Glyph> {
        self.glyphs.iter().filter(|glyph| !glyph.outline.contours.is_empty())
    }

    fn bounds(&self) -> Bbox {
        self.inked().map(|glyph| glyph.outline.bbox).reduce(Bbox::union).unwrap_or_default()
    }

    fn line_gap(&self) -> i16 {
        (self.units(self.font.line_height) - self.units(self.font.ascent) - self.units(self.font.descent))
            .max(0)
    }

    fn head(&self) -> Head {
        let Bbox { x_min, y_min, x_max, y_max } = self.bounds();
        Head {
            font_revision: Fixed::ONE,
            // The baseline is at y = 0, and the left side bearing is x_min.
            flags: Flags::from_bits_truncate(0b11),
            units_per_em: self.units(self.font.size) as u16,
            created: LongDateTime::new(DATE),
            modified: LongDateTime::new(DATE),
            x_min,
            y_min,
            x_max,
            y_max,
            mac_style: MacStyle::from_bits_truncate(
                u16::from(self.font.bold) | u16::from(self.font.italic) << 1,
            ),
            lowest_rec_ppem: self.font.size as u16,
            ..Head::default()
        }
    }

    fn hhea(&self) -> Hhea {
        let right_bearings = self.inked().map(|glyph| glyph.advance as i16 - glyph.outline.bbox.x_max);
        Hhea {
            ascender: self.units(self.font.ascent).into(),
            descender: (-self.units(self.font.descent)).into(),
            line_gap: self.line_gap().into(),
            advance_width_max: self.glyphs.iter().map(|glyph| glyph.advance).max().unwrap_or(0).into(),
            min_left_side_bearing: self.bounds().x_min.into(),
            min_right_side_bearing: right_bearings.min().unwrap_or(0).into(),
            x_max_extent: self.bounds().x_max.into(),
            caret_slope_rise: 1,
            number_of_h_metrics: self.glyphs.len() as u16,
            ..Hhea::default()
        }
    }

    fn maxp(&self) -> Maxp {
        let most = |count: fn(&Glyph) -> usize| self.glyphs.iter().map(count).max().map(|most| most as u16);
        Maxp {
            num_glyphs: self.glyphs.len() as u16,
            max_points: most(point_count),
            max_contours: most(|glyph| glyph.outline.contours.len()),
            max_composite_points: Some(0),
            max_composite_contours: Some(0),
            max_zones: Some(1),
            max_twilight_points: Some(0),
            max_storage: Some(0),
            max_function_defs: Some(0),
            max_instruction_defs: Some(0),
            max_stack_elements: Some(2),
            max_size_of_instructions: Some(NO_HINTING.len() as u16),
            max_component_elements: Some(0),
            max_component_depth: Some(0),
        }
    }

    /// The top of a character's ink.
    fn height_of(&self, character: char) -> i16 {
        let index = self.font.glyphs.iter().position(|glyph| glyph.character == character);
        index.map_or(0, |index| self.glyphs[index + 1].outline.bbox.y_max)
    }

    fn os2(&self) -> Os2 {
        let (font, bounds) = (self.font, self.bounds());
        let advances: Vec<_> =
            self.glyphs.iter().map(|glyph| u64::from(glyph.advance)).filter(|advance| *advance > 0).collect();
        let mut selection = SelectionFlags::USE_TYPO_METRICS;
        for (is_set, flag) in [
            (font.bold, SelectionFlags::BOLD),
            (font.italic, SelectionFlags::ITALIC),
            (!font.bold && !font.italic, SelectionFlags::REGULAR),
        ] {
            if is_set {
                selection |= flag;
            }
        }
        let code = |index: usize| u32::from(font.glyphs[index].character).min(0xffff) as u16;
        let script_size = self.units(font.size * 0.65);
        Os2 {
            x_avg_char_width: (advances.iter().sum::<u64>() as f64 / advances.len() as f64).round() as i16,
            us_weight_class: self.lead.info().weight.clamp(1.0, 1000.0) as u16,
            us_width_class: 5,
            // A font that may not be embedded stays so.
            fs_type: if self.lead.info().is_restricted { 2 } else { 0 },
            y_subscript_x_size: script_size,
            y_subscript_y_size: script_size,
            y_subscript_y_offset: self.units(font.size * 0.16),
            y_superscript_x_size: script_size,
            y_superscript_y_size: script_size,
            y_superscript_y_offset: self.units(font.size * 0.36),
            y_strikeout_size: self.units(1.0),
            y_strikeout_position: self.units(font.size * 0.35),
            ul_unicode_range_1: 1,
            ach_vend_id: Tag::new(b"NONE"),
            fs_selection: selection,
            us_first_char_index: code(0),
            us_last_char_index: code(font.glyphs.len() - 1),
            s_typo_ascender: self.units(font.ascent),
            s_typo_descender: -self.units(font.descent),
            s_typo_line_gap: self.line_gap(),
            us_win_ascent: self.units(font.ascent).max(bounds.y_max).max(0) as u16,
            us_win_descent: self.units(font.descent).max(-bounds.y_min).max(0) as u16,
            // Windows lists no font that claims no code page.
            ul_code_page_range_1: Some(1),
            ul_code_page_range_2: Some(0),
            sx_height: Some(self.height_of('x')),
            s_cap_height: Some(self.height_of('H')),
            us_default_char: Some(0),
            us_break_char: Some(32),
            us_max_context: Some(2),
            ..Os2::default()
        }
    }

    fn name(&self) -> Name {
        let (family, style) = (&self.lead.info().family, &self.lead.info().style);
        // Older programs know four styles to a family, so any other style is part of the family's name there.
        let plain = ["Regular", "Bold", "Italic", "Bold Italic"]
            [usize::from(self.font.bold) + 2 * usize::from(self.font.italic)];
        let letters =
            |name: &str| name.chars().filter(char::is_ascii_alphanumeric).take(31).collect::<String>();
        let postscript = format!(
            "{}-{}",
            Some(letters(family)).filter(|name| !name.is_empty()).unwrap_or("Pixels".into()),
            letters(style)
        );
        let names = [
            (NameId::FAMILY_NAME, if style == plain { family.clone() } else { self.font.name.clone() }),
            (NameId::SUBFAMILY_NAME, plain.to_owned()),
            (NameId::UNIQUE_ID, format!("{postscript} {} px", self.font.size)),
            (NameId::FULL_NAME, self.font.name.clone()),
            (NameId::VERSION_STRING, format!("Version 1.000; {BAKED_TTF_MARK}")),
            (NameId::POSTSCRIPT_NAME, postscript),
            (NameId::TYPOGRAPHIC_FAMILY_NAME, family.clone()),
            (NameId::TYPOGRAPHIC_SUBFAMILY_NAME, style.clone()),
        ];
        // Windows, Unicode, American English.
        Name::new(names.into_iter().map(|(id, text)| NameRecord::new(3, 1, 0x409, id, text.into())).collect())
    }

    fn post(&self) -> Post {
        let own = || self.glyphs[1..].iter().map(|glyph| glyph.advance).filter(|advance| *advance > 0);
        Post {
            version: Version16Dot16::VERSION_3_0,
            underline_position: (-self.units(1.0)).into(),
            underline_thickness: self.units(1.0).into(),
            is_fixed_pitch: (own().min() == own().max()).into(),
            ..Post::default()
        }
    }
}
