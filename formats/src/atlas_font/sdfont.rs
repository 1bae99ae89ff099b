//! SDFont's TXT: tab-separated sections, in the forms of 2019 and 2024.
//!
//! The first is keyed by character and measures in fractions of the page. The second is keyed by glyph
//! index, measures in ems, and maps characters to glyphs in a section of its own.

use std::{collections::HashMap, fmt::Write};

use super::{AtlasFont, AtlasGlyph, region_around};
use crate::{FileError, Raster, limits};

/// The format stores no em or line height, so ours go in a comment, which other readers skip.
const METRICS_COMMENT: &str = "# Em, ascent, descent and line height in texels:";
/// Several fonts may share a page. With no such comment, the page has the name of the file.
const PAGE_COMMENT: &str = "# Shared page: ";
/// A capital's height in ems, for files with no such comment.
const USUAL_CAP_HEIGHT: f32 = 0.72;

struct Line<'a> {
    number: usize,
    fields: Vec<&'a str>,
}

struct Reader<'a> {
    file: &'a str,
    sections: HashMap<&'a str, Vec<Line<'a>>>,
}

impl<'a> Reader<'a> {
    fn new(file: &'a str, text: &'a str) -> Self {
        let (mut sections, mut section) = (HashMap::<_, Vec<_>>::new(), "");
        for (number, line) in (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        {
            if line.chars().all(|character| character.is_ascii_uppercase() || character == ' ') {
                section = line;
            } else {
                sections
                    .entry(section)
                    .or_default()
                    .push(Line { number, fields: line.split('\t').map(str::trim).collect() });
            }
        }
        Self { file, sections }
    }

    fn lines(&self, section: &str) -> &[Line<'a>] {
        self.sections.get(section).map_or(&[], Vec::as_slice)
    }

    fn field<T>(
        &self,
        line: &Line<'_>,
        index: usize,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, FileError> {
        let cause = match line.fields.get(index) {
            Some(text) => match parse(text) {
                Some(value) => return Ok(value),
                None => format!("field {} is {text:?}, which is no number", index + 1),
            },
            None => format!("it has {} fields between tabs, which is too few", line.fields.len()),
        };
        Err(FileError::new(self.file, cause).at(format!("line {}", line.number)))
    }

    fn number(&self, line: &Line<'_>, index: usize) -> Result<f32, FileError> {
        self.field(line, index, |text| text.parse().ok())
    }

    fn id(&self, line: &Line<'_>, index: usize) -> Result<u32, FileError> {
        self.field(line, index, |text| match text.get(..2) {
            Some("0X" | "0x") => u32::from_str_radix(&text[2..], 16).ok(),
            _ => text.parse().ok(),
        })
    }

    fn single(&self, section: &str) -> Result<f32, FileError> {
        self.number(
            self.lines(section)
                .first()
                .ok_or_else(|| FileError::new(self.file, format!("it has no {section}")))?,
            0,
        )
    }

    /// A glyph may stand for many characters, so a short file can come to any number.
    fn within(&self, line: &Line<'_>, count: usize, most: usize, what: &str) -> Result<(), FileError> {
        let cause = || format!("it comes to {count} {what} or more; the limit is {most}");
        (count <= most)
            .then_some(())
            .ok_or_else(|| FileError::new(self.file, cause()).at(format!("line {}", line.number)))
    }

    /// The characters of each glyph index, by the default map.
    fn characters(&self) -> Result<HashMap<u32, Vec<char>>, FileError> {
        let maps = self.lines("CHAR MAPS");
        let map = maps.iter().find(|line| line.fields.get(3) == Some(&"default")).or(maps.first());
        let map = map.ok_or_else(|| FileError::new(self.file, "it has no CHAR MAPS"))?;
        let mut characters = HashMap::<_, Vec<_>>::new();
        for index in (5..map.fields.len()).step_by(2) {
            characters
                .entry(self.id(map, index + 1)?)
                .or_default()
                .extend(char::from_u32(self.id(map, index)?));
        }
        Ok(characters)
    }
}

pub(super) fn noted_page(text: &str) -> Option<String> {
    text.lines().find_map(|line| Some(line.strip_prefix(PAGE_COMMENT)?.trim().to_owned()))
}

pub(super) fn read(
    file: &str,
    text: &str,
    page_size: [u32; 2],
    page: String,
) -> Result<AtlasFont, FileError> {
    let (reader, side) = (Reader::new(file, text), page_size[1] as f32);
    let is_old = reader.sections.contains_key("MARGIN");
    let margin = reader.single(if is_old { "MARGIN" } else { "SPREAD IN TEXTURE" })? * side;
    // Texels for each unit of the metrics.
    let unit = if is_old { side } else { margin / reader.single("SPREAD IN FONT METRICS")? };
    let by_index = if is_old { None } else { Some(reader.characters()?) };
    let characters = |id: u32| {
        by_index.as_ref().map_or_else(
            || char::from_u32(id).into_iter().collect(),
            |map| map.get(&id).cloned().unwrap_or_default(),
        )
    };

    let mut font = AtlasFont {
        kind: Raster::Sdf,
        range: 2.0 * margin,
        pages: vec![page],
        page_size,
        is_flipped: is_old,
        ..AtlasFont::default()
    };
    for line in reader.lines("GLYPHS") {
        let mut numbers = [0.0; 12];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = reader.number(line, index + if is_old { 1 } else { 2 })?
                * if index < 8 { unit } else { side };
        }
        let [width, height, left, top, advance, _, below, down, x, y, texels_wide, texels_high] = numbers;
        let bottom = side - y + if is_old || y.fract() < 0.25 || y.fract() > 0.75 { 0.0 } else { 0.5 };
        let around = [x - margin, bottom - texels_high - margin, x + texels_wide + margin, bottom + margin];
        let (region, [inset, first_row]) = region_around(around, page_size);
        let last_row = region.map_or(0.0, |region| (region.origin[1] + region.size[1]) as f32 - around[3]);
        let glyph = AtlasGlyph {
            advance,
            region: region.filter(|_| width > 0.0 && height > 0.0),
            offset: [left - margin - inset, -top - margin - if is_old { last_row } else { first_row }],
            ink: [left, -top, left + width, height - top],
            vertical: Some([top + below, down]),
            ..AtlasGlyph::default()
        };
        let own: Vec<char> = characters(reader.id(line, 0)?);
        reader.within(line, font.glyphs.len() + own.len(), limits::ATLAS_GLYPHS, "glyphs")?;
        font.glyphs.extend(own.into_iter().map(|character| AtlasGlyph { character, ..glyph.clone() }));
    }
    for line in reader.lines("KERNINGS") {
        for index in (1..line.fields.len()).step_by(2) {
            let (seconds, amount) =
                (characters(reader.id(line, index)?), reader.number(line, index + 1)? * unit);
            let firsts = characters(reader.id(line, 0)?).into_iter();
            let count = font.kerning.len() + firsts.len().saturating_mul(seconds.len());
            reader.within(line, count, limits::KERNING_PAIRS, "kerning pairs")?;
            font.kerning.extend(
                firsts.flat_map(|first| seconds.iter().map(move |second| ([first, *second], amount))),
            );
        }
    }

    let is_note = |words: &str| words.split_whitespace().eq(METRICS_COMMENT.trim_end_matches(':').split(' '));
    let noted = text.lines().filter_map(|line| line.split_once(':')).find(|(words, _)| is_note(words));
    let noted: Vec<f32> = noted.unwrap_or_default().1.split_whitespace().flat_map(str::parse).collect();
    [font.size, font.ascent, font.descent, font.line_height] = noted.try_into().unwrap_or_else(|_| {
        let tallest = || font.glyphs.iter().map(|glyph| glyph.ink[3] - glyph.ink[1]).fold(1.0, f32::max);
        let capital = font
            .glyphs
            .iter()
            .find(|glyph| glyph.character == 'H')
            .map(|glyph| -glyph.ink[1] / USUAL_CAP_HEIGHT);
        [1.0, 0.95, 0.25, 1.2].map(|ems| ems * if is_old { capital.unwrap_or_else(tallest) } else { unit })
    });
    Ok(font)
}

/// The form of 2019. The glyphs must be upside down on a square page.
pub(super) fn write(font: &AtlasFont) -> String {
    let side = font.page_size[1] as f32;
    let mut out = format!(
        "# {}\n{METRICS_COMMENT} {} {} {} {}\nMARGIN\n{}\nGLYPHS\n",
        font.name.replace(char::is_control, " "),
        font.size,
        font.ascent,
        font.descent,
        font.line_height,
        font.range / 2.0 / side
    );
    font.pages.iter().for_each(|page| out.insert_str(0, &format!("{PAGE_COMMENT}{page}\n")));
    for glyph in &font.glyphs {
        let ([left, top, right, bottom], region) = (glyph.ink, glyph.region.unwrap_or_default());
        let (width, height) = (right - left, bottom - top);
        let [origin, down] = glyph.vertical.unwrap_or([font.ascent, font.ascent + font.descent]);
        let x = region.origin[0] as f32 + left - glyph.offset[0];
        let y = side - (region.origin[1] + region.size[1]) as f32 + top - glyph.offset[1];
        let [x, y] = if glyph.region.is_some() { [x, y] } else { [0.0; 2] };
        _ = write!(out, "{}", u32::from(glyph.character));
        for length in [
            width,
            height,
            left,
            -top,
            glyph.advance,
            left - glyph.advance / 2.0,
            origin + top,
            down,
            x,
            y,
            width,
            height,
        ] {
            _ = write!(out, "\t{}", length / side + 0.0);
        }
        out.push('\n');
    }
    out += "KERNINGS\n";
    for pairs in font.kerning.chunk_by(|a, b| a.0[0] == b.0[0]) {
        _ = write!(out, "{}", u32::from(pairs[0].0[0]));
        pairs
            .iter()
            .for_each(|([_, second], amount)| _ = write!(out, "\t{}\t{}", u32::from(*second), amount / side));
        out.push('\n');
    }
    out
}
