//! Adobe's Glyph Bitmap Distribution Format, version 2.1.

use std::{collections::BTreeMap, path::Path};

use encoding_rs::Encoding;

use super::{INK, PixelFont, PixelGlyph, Pixels};
use crate::{FileError, limits};

/// A line's number, its keyword and the rest.
type Line<'a> = (usize, &'a str, &'a str);

pub(super) fn read(file: &str, text: &str) -> Result<PixelFont, FileError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let lines: Vec<Line<'_>> = lines
        .map(|(number, line)| {
            let (keyword, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
            (number, keyword, rest.trim())
        })
        .filter(|(_, keyword, _)| *keyword != "COMMENT")
        .collect();
    if lines.first().is_none_or(|(_, keyword, _)| *keyword != "STARTFONT") {
        return Err(FileError::new(file, "not a BDF font: it does not begin with STARTFONT"));
    }
    let mut sections = lines.chunk_by(|_, (_, keyword, _)| *keyword != "STARTCHAR");
    let header = Section::new(file, sections.next().unwrap_or_default());
    let mut font = described(&header)?;
    let encoding = encoding(&header)?;
    for lines in sections {
        let section = Section::new(file, lines);
        let [code] = section.numbers("ENCODING")?;
        let character = match (u8::try_from(code), encoding) {
            (Ok(byte), Some(encoding)) => encoding.decode_without_bom_handling(&[byte]).0.chars().next(),
            _ => u32::try_from(code).ok().and_then(char::from_u32),
        };
        let Some(character) = character.filter(|character| !character.is_control()) else { continue };
        let [advance] = section.numbers("DWIDTH").or_else(|error| header.numbers("DWIDTH").or(Err(error)))?;
        font.glyphs.insert(character, PixelGlyph { advance, ..PixelGlyph::default() });
        font.set_pixels(character, &bitmap(&section, lines)?);
    }
    if lines.last().is_some_and(|(_, keyword, _)| *keyword != "ENDFONT") {
        return Err(FileError::new(file, "it does not end with ENDFONT; is it cut short?"));
    }
    let height = |character| font.pixels(character).bounds().map(|[first, _]| (-first[1]).max(0));
    (font.cap_height, font.x_height) =
        (height('H').unwrap_or(font.cap_height), height('x').unwrap_or(font.x_height));
    Ok(font)
}

/// The header, or one glyph.
struct Section<'a> {
    file: &'a str,
    first_line: usize,
    lines: BTreeMap<&'a str, (usize, &'a str)>,
}

impl<'a> Section<'a> {
    fn new(file: &'a str, lines: &[Line<'a>]) -> Self {
        let first_line = lines.first().map_or(1, |(number, ..)| *number);
        Self {
            file,
            first_line,
            lines: lines.iter().map(|(number, keyword, rest)| (*keyword, (*number, *rest))).collect(),
        }
    }

    fn error(&self, line: usize, cause: String) -> FileError {
        FileError::new(self.file, cause).at(format!("line {line}"))
    }

    fn text(&self, keyword: &str) -> Option<&'a str> {
        self.lines.get(keyword).map(|(_, rest)| rest.trim_matches('"')).filter(|text| !text.is_empty())
    }

    /// The first numbers after a keyword.
    fn numbers<const N: usize>(&self, keyword: &str) -> Result<[i32; N], FileError> {
        let missing = || self.error(self.first_line, format!("{keyword} is missing"));
        let (line, rest) = self.lines.get(keyword).ok_or_else(missing)?;
        let numbers: Vec<_> = rest.split_whitespace().take(N).map_while(|word| word.parse().ok()).collect();
        let numbers: [i32; N] = numbers
            .try_into()
            .map_err(|_| self.error(*line, format!("{keyword} needs whole numbers, and has {rest:?}")))?;
        match numbers
            .iter()
            .find(|number| keyword != "ENCODING" && number.unsigned_abs() > limits::PIXEL_GLYPH as u32)
        {
            Some(number) => {
                Err(self
                    .error(*line, format!("{number} is past the limit of {} pixels", limits::PIXEL_GLYPH)))
            }
            None => Ok(numbers),
        }
    }
}

/// The font with its names and metrics, and no glyphs.
fn described(header: &Section<'_>) -> Result<PixelFont, FileError> {
    let [_, height, _, bottom] = header.numbers("FONTBOUNDINGBOX")?;
    let number = |keyword, absent: i32| header.numbers(keyword).map_or(absent, |[number]| number);
    let ascent = number("FONT_ASCENT", height + bottom).max(0);
    let descent = number("FONT_DESCENT", -bottom).max(0);
    let stem = Path::new(header.file).file_stem().unwrap_or_default().to_string_lossy();
    let is_bold = header.text("WEIGHT_NAME").is_some_and(|weight| weight.to_lowercase().contains("bold"));
    let is_italic = header.text("SLANT").is_some_and(|slant| slant.starts_with(['I', 'O', 'i', 'o']));
    let size = number("PIXEL_SIZE", ascent + descent).max(1);
    Ok(PixelFont {
        style: ["Regular", "Bold", "Italic", "Bold Italic"]
            [usize::from(is_bold) + 2 * usize::from(is_italic)]
        .into(),
        ascent,
        descent,
        glyphs: BTreeMap::new(),
        ..PixelFont::new(header.text("FAMILY_NAME").unwrap_or(&stem), size)
    })
}

/// The encoding of a font whose codes are bytes. `None` if they are Unicode's.
fn encoding(header: &Section<'_>) -> Result<Option<&'static Encoding>, FileError> {
    let registry = header.text("CHARSET_REGISTRY").unwrap_or("ISO10646").to_uppercase();
    let part = header.text("CHARSET_ENCODING").unwrap_or("1");
    let name = format!("{registry}-{part}");
    if ["JIS", "GB", "KSC", "BIG5", "CNS"].iter().any(|wide| registry.starts_with(wide)) {
        let cause = format!("its characters are in {name}; use the font's ISO10646 version");
        return Err(FileError::new(header.file, cause).at("CHARSET_REGISTRY"));
    }
    let known = [name.as_str(), part].into_iter().find_map(|label| Encoding::for_label(label.as_bytes()));
    Ok(known.filter(|encoding| encoding.is_single_byte()))
}

fn bitmap(section: &Section<'_>, lines: &[Line<'_>]) -> Result<Pixels, FileError> {
    let [width, height, left, bottom] = section.numbers("BBX")?;
    let after = lines.iter().skip_while(|(_, keyword, _)| *keyword != "BITMAP").skip(1);
    let rows: Vec<_> = after.take_while(|(_, keyword, _)| *keyword != "ENDCHAR").collect();
    if (rows.len() as i32) < height && width > 0 {
        return Err(
            section.error(section.first_line, format!("the glyph has {} of its {height} rows", rows.len()))
        );
    }
    let mut pixels = Pixels::default();
    for (y, (line, row, _)) in (-bottom - height..-bottom).zip(rows) {
        for (first, digit) in (0..width).step_by(4).zip(row.chars()) {
            let bits = digit
                .to_digit(16)
                .ok_or_else(|| section.error(*line, format!("{row:?} is not hexadecimal")))?;
            for x in (first..width.min(first + 4)).filter(|x| bits >> (3 - x % 4) & 1 == 1) {
                pixels.set([left + x, y], Some(INK));
            }
        }
    }
    Ok(pixels)
}
