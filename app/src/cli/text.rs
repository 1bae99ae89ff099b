use std::{collections::BTreeSet, io::Write, path::PathBuf};

use anyhow::Result;
use quoin_common::specimen;
use quoin_formats::{
    Channels, Color, Picture, TextAlign,
    internal::{Output, limits, paint_over, write_atomically},
};
use quoin_text::{
    Chain,
    internal::{Lines, Setting, Shaper, Shaping, chain_faces},
};
use serde::Serialize;

use super::{choice::Fonts, input::check_outputs, json_text, number_in, warn, write_table};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    fonts: Fonts,
    /// What to set
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    text: String,
    /// Pixels per em
    #[arg(long, value_name = "PX", default_value_t = 32.0, value_parser = number_in(1.0, limits::FONT_SIZE))]
    size: f32,
    /// The width at which lines break [default: none]
    #[arg(long, value_name = "PX", value_parser = number_in(0.0, limits::COORDINATE))]
    width: Option<f32>,
    /// A style name, as `quoin fonts` lists them [default: the most regular]
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// Draw it to this file, black on white
    #[arg(long, value_name = "PNG", value_parser = super::png_path)]
    out: Option<PathBuf>,
    /// Write the lines and glyphs as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    range: [usize; 2],
    width: f32,
    glyphs: Vec<Glyph>,
}

#[derive(Serialize)]
struct Glyph {
    face: usize,
    id: u16,
    x: f32,
    y: f32,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let (fonts, (files, sources)) = (&arguments.fonts, arguments.fonts.open()?);
    check_outputs(sources, arguments.out.iter().map(|file| (file, Output::Picture)))?;
    let (chain, em) = (
        fonts.chain(&files, arguments.style.as_ref())?,
        [fonts.scale_x, fonts.scale_y].map(|scale| scale * arguments.size),
    );
    let (mut shaper, mut lines, mut shaping) = (Shaper::default(), Lines::default(), Shaping::default());
    shaping.language = fonts.lang.as_deref().map(Into::into);
    fonts.features.iter().for_each(|(tag, value)| shaping.set_feature(tag, *value));
    shaping.set_size(&chain, em[1]);
    let paragraph = shaper.shape(&arguments.text, &chain, &shaping);
    for face in chain_faces(&chain) {
        face.check_shaping()?;
        face.damaged_rules().iter().for_each(warn);
    }
    let mut setting = Setting::new(em[1]).within(arguments.width.unwrap_or(f32::INFINITY));
    setting.stretch = em[0] / em[1];
    shaper.break_lines(&paragraph, &setting, &mut lines);
    lines.align(TextAlign::Start, arguments.width.unwrap_or(0.0).max(lines.size[0]));
    let missing: BTreeSet<_> = paragraph.missing().collect();
    if !missing.is_empty() {
        warn(format!("no face has {}", listed(missing)));
    }
    for (face, why, characters) in paragraph.undrawable() {
        warn(format!("{} cannot draw {}: {why}", face.file(), listed(characters)));
    }
    if let Some(path) = &arguments.out {
        let (hinting, palette) = (fonts.hinting.unwrap_or_default(), fonts.palette.unwrap_or(0));
        let ink = specimen::Ink { color: Color::BLACK, hinting, palette, is_snapped: false };
        let ink = specimen::draw(&chain, &lines, em, (em[1] / 2.0).ceil(), ink)?;
        let mut picture = Picture::blank(ink.size(), Channels::Four);
        picture.fill([0; 2], ink.size(), [255; 4]);
        paint_over(&mut picture, [0; 2], &ink, |_| Color::WHITE);
        write_atomically(path, &picture.to_png())?;
    }
    if arguments.json {
        return Ok(out.write_all(json_text(&report(&arguments.fonts, &chain, &lines))?.as_bytes())?);
    }
    let rows = lines.lines.iter().map(|line| {
        [
            format!("{:.2}", line.width),
            line.glyphs.len().to_string(),
            arguments.text[line.text.clone()].to_owned(),
        ]
    });
    let header = ["WIDTH", "GLYPHS", "TEXT"].map(String::from);
    Ok(write_table(out, &[header].into_iter().chain(rows).collect::<Vec<_>>())?)
}

fn listed(characters: impl IntoIterator<Item = char>) -> String {
    let names =
        characters.into_iter().map(|character| format!("{character} (U+{:04X})", u32::from(character)));
    names.collect::<Vec<_>>().join(", ")
}

fn report(fonts: &Fonts, chain: &Chain, lines: &Lines) -> Report {
    let argument = |face: &quoin_text::internal::Face| {
        fonts.paths.iter().position(|path| path.to_string_lossy() == face.file())
    };
    let arguments: Vec<_> = chain_faces(chain).iter().map(|face| argument(face).unwrap_or(0)).collect();
    let line = |line: &quoin_text::internal::Line| {
        let glyphs = lines.glyphs[line.glyphs.clone()].iter().map(|glyph| {
            let [x, y] = glyph.position;
            Glyph { face: arguments[usize::from(glyph.face)], id: glyph.id, x, y }
        });
        Line { range: [line.text.start, line.text.end], width: line.width, glyphs: glyphs.collect() }
    };
    Report { lines: lines.lines.iter().map(line).collect() }
}
