//! The flags that give baked letters their colour, effects and spacing.

use clap::builder::{PossibleValue, PossibleValuesParser};
use quoin_bake::internal::{lettering_presets, with_preset};
use quoin_formats::{Border, Color, Effects, Shadow, TextStyle, internal::limits, make};

use crate::cli::number_in;

#[derive(clap::Args)]
pub struct Look {
    /// The letters' colour, as #rrggbb or #rrggbbaa
    #[arg(long, value_name = "COLOR", default_value = "#ffffff", value_parser = parse_color)]
    color: Color,
    /// The colour at the baseline, which --color blends down to
    #[arg(long, value_name = "COLOR", value_parser = parse_color)]
    gradient: Option<Color>,
    /// Moves the edge outward, or inward if negative
    #[arg(long, value_name = "PX", default_value_t = 0.0, allow_negative_numbers = true, value_parser = parse_weight)]
    weight: f32,
    /// An outline of this width
    #[arg(long, visible_alias = "stroke", value_name = "PX", value_parser = number_in(0.0, limits::EFFECT))]
    outline: Option<f32>,
    /// Its colour
    #[arg(long, value_name = "COLOR", default_value = "#000000", requires = "outline", value_parser = parse_color)]
    outline_color: Color,
    /// A glow of this width
    #[arg(long, value_name = "PX", value_parser = number_in(0.0, limits::EFFECT))]
    glow: Option<f32>,
    /// Its colour
    #[arg(long, value_name = "COLOR", default_value = "#ffffff", requires = "glow", value_parser = parse_color)]
    glow_color: Color,
    /// A shadow, shifted right and down and perhaps blurred, such as 2,2 or 0,3,4
    #[arg(long, value_name = "X,Y[,BLUR]", allow_hyphen_values = true, value_parser = parse_shadow)]
    shadow: Option<[f32; 3]>,
    /// Its colour
    #[arg(long, value_name = "COLOR", default_value = "#000000a0", requires = "shadow", value_parser = parse_color)]
    shadow_color: Color,
    /// A ready-made stack of fills, strokes and shadows, in place of the effects above
    #[arg(long, value_name = "PRESET", value_parser = presets(), conflicts_with_all = ["gradient", "weight", "outline", "glow", "shadow"])]
    lettering: Option<String>,
    /// Added to each glyph's advance [default: 0, or the preset's]
    #[arg(long, value_name = "PX", allow_negative_numbers = true, value_parser = number_in(-limits::FONT_SIZE, limits::FONT_SIZE))]
    letter_spacing: Option<f32>,
    /// The distance between baselines, in ems [default: the font's own]
    #[arg(long, value_name = "EMS", value_parser = number_in(0.05, limits::EMS))]
    line_height: Option<f32>,
}

fn presets() -> PossibleValuesParser {
    lettering_presets()
        .iter()
        .map(|preset| PossibleValue::new(preset.name.as_str()).help(&preset.purpose))
        .into()
}

/// A shell takes a bare `#` for a comment, so it may be left out.
fn parse_color(text: &str) -> Result<Color, String> {
    format!("#{}", text.trim_start_matches('#'))
        .parse()
        .map_err(|_| "expected rrggbb or rrggbbaa in hexadecimal, like ff8800".into())
}

fn parse_weight(text: &str) -> Result<f32, String> {
    number_in(-limits::EFFECT, limits::EFFECT)(text)
        .map_err(|cause| format!("{cause} pixels; for a bold face, use --style or --axis wght=700"))
}

fn parse_shadow(text: &str) -> Result<[f32; 3], String> {
    let numbers = text.split(',').map(str::trim).map(number_in(-limits::EFFECT, limits::EFFECT));
    match numbers.collect::<Result<Vec<_>, _>>()?[..] {
        [x, y] => Ok([x, y, 0.0]),
        [x, y, blur] if blur >= 0.0 => Ok([x, y, blur]),
        _ => Err("expected two numbers and perhaps a blur, like 2,2 or 0,3,4".into()),
    }
}

impl Look {
    /// As a text style of this size.
    pub fn style(&self, size: f32) -> TextStyle {
        let mut style = TextStyle::default();
        style.color = Some(self.color);
        style.font.size = Some(size);
        style.font.effects = Some(Box::new(self.effects()));
        style.font.line_height = self.line_height;
        if let Some(preset) =
            lettering_presets().iter().find(|preset| Some(&preset.name) == self.lettering.as_ref())
        {
            style = with_preset(&style, preset);
        }
        style.font.letter_spacing = self.letter_spacing.or(style.font.letter_spacing);
        style
    }

    fn effects(&self) -> Effects {
        let band = |width: Option<f32>, color| {
            width
                .filter(|width| *width > 0.0)
                .map(|width| make!(Border { width, color, ..Border::default() }))
        };
        make!(Effects {
            weight: self.weight,
            gradient: self.gradient,
            outline: band(self.outline, self.outline_color),
            glow: band(self.glow, self.glow_color),
            shadow: self.shadow.map(|[x, y, blur]| make!(Shadow {
                color: self.shadow_color,
                blur,
                offset: [x, y],
                ..Shadow::default()
            })),
            ..Effects::default()
        })
    }
}
