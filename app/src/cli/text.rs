use std::{collections::BTreeSet, io::Write, path::PathBuf};

use anyhow::{Context, Result};
use quoin_formats::{TextAlign, limits, write_atomically};
use quoin_text::{Chain, Choice, Lines, Setting, Shaper, Shaping};
use serde::Serialize;

use super::{json_text, number_in, warn, write_table};
use crate::{font_search, specimen};

/// Font files, and the face to take from them.
#[derive(clap::Args)]
pub struct Fonts {
    /// Font files; later ones are fallbacks
    #[arg(value_name = "FONT", required = true)]
    paths: Vec<PathBuf>,
    /// The family to take from a collection
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
    /// A style name, as `quoin fonts` lists them [default: the most regular]
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// An axis of a variable font, such as wght=650; repeatable
    #[arg(long = "axis", value_name = "TAG=VALUE", value_parser = parse_axis)]
    axes: Vec<(String, f32)>,
}

impl Fonts {
    pub fn chain(&self) -> Result<Chain> {
        let files = self.paths.iter().map(|path| font_search::open(path)).collect::<Result<Vec<_>, _>>()?;
        let mut choice = Choice::default();
        (choice.family, choice.style, choice.axes) =
            (self.family.clone(), self.style.clone(), self.axes.clone());
        for axis in files.iter().flat_map(|file| &file.faces()[0].axes) {
            for (tag, value) in self
                .axes
                .iter()
                .filter(|(tag, value)| *tag == axis.tag && !(axis.min..=axis.max).contains(value))
            {
                warn(format!(
                    "{tag} runs from {} to {}, so {value} is taken as the nearer of those",
                    axis.min, axis.max
                ));
            }
        }
        match choice.chain(&files) {
            Err(quoin_text::FontError::File(error)) => Err(error.into()),
            other => {
                other.with_context(|| files.iter().map(|file| file.name()).collect::<Vec<_>>().join(", "))
            }
        }
    }
}

fn parse_axis(text: &str) -> Result<(String, f32), String> {
    let parsed =
        text.split_once('=').and_then(|(tag, value)| Some((tag.to_owned(), value.parse::<f32>().ok()?)));
    parsed
        .filter(|(_, value)| value.is_finite())
        .ok_or_else(|| "expected a tag and a number, like wght=650".into())
}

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
    /// The text's language, such as ja or tr
    #[arg(long, value_name = "TAG")]
    lang: Option<String>,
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
    let chain = arguments.fonts.chain()?;
    let (mut shaper, mut lines, mut shaping) = (Shaper::default(), Lines::default(), Shaping::default());
    shaping.language = arguments.lang.as_deref().map(Into::into);
    let paragraph = shaper.shape(&arguments.text, &chain, &shaping);
    let setting = Setting::new(arguments.size).within(arguments.width.unwrap_or(f32::INFINITY));
    shaper.break_lines(&paragraph, &setting, &mut lines);
    lines.align(TextAlign::Start, arguments.width.unwrap_or(0.0).max(lines.size[0]));
    let missing: BTreeSet<_> = paragraph.missing().collect();
    if !missing.is_empty() {
        let names: Vec<_> =
            missing.iter().map(|lost| format!("{lost} (U+{:04X})", u32::from(*lost))).collect();
        warn(format!("no face has {}", names.join(", ")));
    }
    if let Some(path) = &arguments.out {
        let mut picture = specimen::draw(&chain, &lines, arguments.size, (arguments.size / 2.0).ceil())?;
        picture.pixels_mut().iter_mut().for_each(|ink| *ink = 255 - *ink);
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

fn report(fonts: &Fonts, chain: &Chain, lines: &Lines) -> Report {
    let argument =
        |face: &quoin_text::Face| fonts.paths.iter().position(|path| path.to_string_lossy() == face.file());
    let arguments: Vec<_> = chain.faces().iter().map(|face| argument(face).unwrap_or(0)).collect();
    let line = |line: &quoin_text::Line| {
        let glyphs = lines.glyphs[line.glyphs.clone()].iter().map(|glyph| {
            let [x, y] = glyph.position;
            Glyph { face: arguments[usize::from(glyph.face)], id: glyph.id, x, y }
        });
        Line { range: [line.text.start, line.text.end], width: line.width, glyphs: glyphs.collect() }
    };
    Report { lines: lines.lines.iter().map(line).collect() }
}
