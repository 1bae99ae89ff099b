use std::{io::Write, path::PathBuf, sync::Arc};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quoin_bake::{Characters, StyleToBake, bake_fonts};
use quoin_formats::{
    BakeSettings, Border, Color, Effects, FontFormat, FontGroup, GlyphOverride, Raster, Shadow,
    internal::{decode_text, decode_within, limits, read_file},
    make,
};
use quoin_text::{
    FontFile,
    internal::{Overrides, chain_with_overrides, page_files},
};

use super::{choice::Fonts, number_in, warn, with_progress_bar};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    fonts: Fonts,
    /// What the files' names start with, such as fonts/title
    #[arg(long, value_name = "PREFIX")]
    out: PathBuf,
    /// A style name, as `quoin fonts` lists them; repeat it for several fonts on shared pages [default: the most regular]
    #[arg(long = "style", value_name = "NAME")]
    styles: Vec<String>,
    /// Make a font of each FONT, on shared pages, and not one font with fallbacks
    #[arg(long)]
    each: bool,
    /// Pixels per em; repeat it for several fonts on shared pages
    #[arg(long = "size", value_name = "PX", default_values_t = [32.0], value_parser = number_in(1.0, limits::FONT_SIZE))]
    sizes: Vec<f32>,
    /// What the texels hold [default: bitmap, or sdf for sdfont]
    #[arg(long, value_parser = one_of(Raster::ALL, Raster::name))]
    kind: Option<Raster>,
    /// A field's whole width: 4 is 2 pixels each side of the edge [default: 4]
    #[arg(long, value_name = "PX", value_parser = number_in(1.0, 2.0 * limits::EFFECT))]
    range: Option<f32>,
    /// The format to write
    #[arg(long, default_value = "bmfont", value_parser = one_of(FontFormat::ALL, FontFormat::name))]
    format: FontFormat,
    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten, next_help_heading = "Characters")]
    characters: Wanted,
    #[command(flatten, next_help_heading = "Pages")]
    pages: Pages,
    #[command(
        flatten,
        next_help_heading = "Effects, which are painted into bitmaps and widen a field's range"
    )]
    look: Look,
}

#[derive(clap::Args)]
struct Wanted {
    #[arg(long, value_name = "SPEC", value_parser = Characters::parse, value_hint = clap::ValueHint::Other, help = chars_help())]
    chars: Vec<Characters>,
    /// Add what this text needs. Without --chars, nothing else is added
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    text: Vec<String>,
    /// The same, for the text of a file
    #[arg(long, value_name = "F")]
    text_file: Vec<PathBuf>,
    /// Draw a character as an image one em high, such as U+E000=button_a.png; repeatable
    #[arg(long = "image", value_name = "CHAR=FILE", value_parser = parse_image)]
    images: Vec<(char, String)>,
}

#[derive(clap::Args)]
struct Pages {
    /// Fixed square pages, as many as needed [default: the smallest single page that fits]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::PAGE_SIDE)))]
    page_size: Option<u32>,
    /// Empty texels around each glyph, counted in its rectangle
    #[arg(long, value_name = "PX", default_value_t = 0)]
    padding: u8,
    /// Put four pages of one channel into each RGBA page
    #[arg(long)]
    pack_channels: bool,
}

#[derive(clap::Args)]
struct Look {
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
}

fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find =
        move |chosen: String| all.iter().copied().find(|value| name(*value) == chosen).ok_or("no such value");
    PossibleValuesParser::new(all.iter().map(|value| name(*value))).try_map(find)
}

fn chars_help() -> String {
    let presets = Characters::presets().collect::<Vec<_>>().join(", ");
    format!("Ranges such as U+4E00-U+59B7 and presets, between commas: {presets} [default: ascii]")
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

fn parse_image(text: &str) -> Result<(char, String), String> {
    let split = text.char_indices().skip(1).find(|(_, character)| *character == '=');
    let parsed = split.and_then(|(at, _)| {
        Some((quoin_bake::internal::parse_character(&text[..at])?, text[at + 1..].to_owned()))
    });
    parsed.ok_or_else(|| "expected one character or U+XXXX, then = and a file".into())
}

impl Wanted {
    fn characters(&self) -> Result<Characters> {
        let is_default = self.chars.is_empty() && self.text.is_empty() && self.text_file.is_empty();
        let mut set = Characters::parse(if is_default { "ascii" } else { "" }).map_err(anyhow::Error::msg)?;
        self.chars.iter().for_each(|more| set.add(more));
        self.text.iter().for_each(|text| set.add_text(text));
        for path in &self.text_file {
            set.add_text(&decode_text(&path.display().to_string(), &read_file(path)?)?);
        }
        Ok(set)
    }

    fn overrides(&self) -> Result<Overrides> {
        let image = |(character, file): &(char, String)| {
            (*character, make!(GlyphOverride { image: Some(file.clone()), ..Default::default() }))
        };
        let group =
            make!(FontGroup { glyphs: self.images.iter().map(image).collect(), ..Default::default() });
        Ok(Overrides::new("--image", &group, |file| {
            Ok((decode_within(file, &read_file(file.as_ref())?, limits::PAGE_SIDE)?, false))
        })?)
    }
}

impl Look {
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

impl Arguments {
    /// Every file that the bake reads.
    fn sources(&self, files: &[FontFile]) -> Vec<PathBuf> {
        let Wanted { text_file, images, .. } = &self.characters;
        let pages = self
            .fonts
            .paths
            .iter()
            .zip(files)
            .flat_map(|(path, file)| page_files(file).iter().map(|page| path.with_file_name(page)));
        self.fonts
            .paths
            .iter()
            .chain(text_file)
            .cloned()
            .chain(pages)
            .chain(images.iter().map(|(_, file)| file.into()))
            .collect()
    }

    fn styles(&self, files: &[FontFile]) -> Result<Vec<StyleToBake>> {
        let (overrides, fonts) = (Arc::new(self.characters.overrides()?), &self.fonts);
        let names: Vec<_> =
            if self.styles.is_empty() { vec![None] } else { self.styles.iter().map(Some).collect() };
        let mut styles = Vec::new();
        for (files, name) in files
            .chunks(if self.each { 1 } else { files.len() })
            .flat_map(|files| names.iter().map(move |name| (files, name)))
        {
            let chain = chain_with_overrides(&fonts.chain(files, *name)?, overrides.clone());
            styles.extend(self.sizes.iter().map(|size| {
                let mut style = StyleToBake::new(chain.clone(), *size);
                (style.scale, style.features, style.language) =
                    ([fonts.scale_x, fonts.scale_y], fonts.features.clone(), fonts.lang.clone());
                (style.color, style.effects) = (self.look.color, self.look.effects());
                style
            }));
        }
        Ok(styles)
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let Pages { page_size, padding, pack_channels } = arguments.pages;
    let (format, range) = (arguments.format, arguments.range);
    let kind =
        arguments.kind.unwrap_or(if format == FontFormat::Sdfont { Raster::Sdf } else { Raster::Bitmap });
    let settings = make!(BakeSettings {
        format,
        kind,
        range,
        page_size,
        padding,
        pack_channels,
        ..BakeSettings::default()
    });
    if range.is_some() && !kind.is_field() {
        warn("--range is for fields; add --kind sdf, msdf or mtsdf");
    }
    let files = arguments.fonts.open()?;
    let sources = arguments.sources(&files);
    let (styles, characters) = (arguments.styles(&files)?, arguments.characters.characters()?);
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.map_or(0, usize::from)).build()?;
    let (baked, files) = with_progress_bar(|progress| {
        pool.install(|| {
            let baked = bake_fonts(&styles, &characters, &settings, progress)?;
            baked.write(&arguments.out, &sources, progress).map(|files| (baked, files))
        })
    })?;
    baked.warnings.iter().for_each(warn);
    let total = |count: fn(&quoin_formats::internal::AtlasFont) -> usize| {
        quoin_bake::internal::baked_descriptions(&baked).iter().map(count).sum::<usize>()
    };
    let ([width, height], glyphs) =
        (quoin_bake::internal::baked_pages(&baked)[0].size(), total(|font| font.glyphs.len()));
    let names: Vec<_> = files
        .iter()
        .filter(|path| path.extension().is_some_and(|extension| extension != "png"))
        .map(|path| path.display().to_string())
        .collect();
    Ok(writeln!(
        out,
        "Wrote {} (glyphs: {glyphs}, pages: {} of {width} x {height})",
        names.join(", "),
        quoin_bake::internal::baked_pages(&baked).len()
    )?)
}
