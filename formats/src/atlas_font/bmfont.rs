//! BMFont. Its three forms hold the same records, each a tag with named values.

use std::fmt::{Display, Write};

use super::{AtlasFont, AtlasGlyph};
use crate::{FileError, Raster, internal::Region, model::raster_channels};

/// BMFont's bit for each of red, green, blue and alpha.
const CHANNEL_BITS: [i64; 4] = [4, 2, 1, 8];

pub(super) struct Record {
    pub tag: String,
    pub values: Vec<(String, String)>,
    /// Where it is, for errors.
    pub place: String,
}

impl Record {
    fn text(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// Some tools write fractions where the format has integers.
    fn number(&self, name: &str, absent: Option<f32>) -> Result<f32, String> {
        match self.text(name) {
            Some(text) => text.trim().parse().map_err(|_| format!("{name} is {text:?}, which is no number")),
            None => absent.ok_or_else(|| format!("{} has no {name}", self.tag)),
        }
    }

    /// `None` for an id that is no character, such as the -1 of a missing glyph's box.
    fn character(&self, name: &str) -> Result<Option<char>, String> {
        let id = self.number(name, None)?;
        Ok(char::from_u32(id as u32).filter(|_| id >= 0.0))
    }
}

pub(super) fn read_text(text: &str) -> Vec<Record> {
    let record = |(index, line): (usize, &str)| {
        let (tag, mut rest) = line.trim().split_once([' ', '\t'])?;
        let mut values = Vec::new();
        while let Some((key, after)) = rest.split_once('=') {
            // Nothing is escaped, so a quote closes a value only where a space or the line's end follows.
            let (value, next) = match after.strip_prefix('"') {
                Some(quoted) => quoted
                    .split_once("\" ")
                    .or(quoted.split_once("\"\t"))
                    .unwrap_or((quoted.trim_end_matches('"'), "")),
                None => after.trim_start().split_once([' ', '\t']).unwrap_or((after, "")),
            };
            values.push((key.split_whitespace().last().unwrap_or_default().to_owned(), value.to_owned()));
            rest = next;
        }
        Some(Record { tag: tag.to_owned(), values, place: format!("line {}", index + 1) })
    };
    text.replace("\r\n", "\n").split(['\n', '\r']).enumerate().filter_map(record).collect()
}

pub(super) fn read_xml(file: &str, text: &str) -> Result<Vec<Record>, FileError> {
    let document = crate::xml::parse_xml(file, text)?;
    let (mut line, mut counted) = (1, 0);
    let record = |node: roxmltree::Node<'_, '_>| {
        let start = node.range().start.max(counted);
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let values =
            node.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
        Record {
            tag: node.tag_name().name().to_owned(),
            values: values.collect(),
            place: format!("line {line}"),
        }
    };
    Ok(document.descendants().filter(roxmltree::Node::is_element).map(record).collect())
}

pub(super) fn from_records(file: &str, records: &[Record]) -> Result<AtlasFont, FileError> {
    let find = |tag: &str| records.iter().find(|record| record.tag == tag);
    let common =
        find("common").ok_or_else(|| FileError::new(file, "not a BMFont, msdf-atlas JSON or SDFont file"))?;
    let mut font = AtlasFont::default();
    // Glyphs are placed from the base, wherever that line is in the file.
    for record in [common].into_iter().chain(records) {
        add(&mut font, record).map_err(|cause| FileError::new(file, cause).at(&record.place))?;
    }
    let listed = records.iter().filter(|record| record.tag == "char").count();
    // Hiero counts one too few, and some tools one too many.
    if let Some((chars, Ok(count))) = find("chars").map(|chars| (chars, chars.number("count", None)))
        && count > listed as f32 + 1.0
    {
        return Err(FileError::new(
            file,
            format!("it promises {count} characters and has {listed}; is it cut short?"),
        )
        .at(&chars.place));
    }
    font.size = if font.size == 0.0 { font.line_height } else { font.size };
    Ok(font)
}

fn add(font: &mut AtlasFont, record: &Record) -> Result<(), String> {
    let (number, or_zero) = (|name| record.number(name, None), |name| record.number(name, Some(0.0)));
    match record.tag.as_str() {
        "info" => {
            font.name = record.text("face").unwrap_or_default().to_owned();
            (font.size, font.bold, font.italic) =
                (or_zero("size")?.abs(), or_zero("bold")? != 0.0, or_zero("italic")? != 0.0);
        }
        "common" => {
            font.line_height = number("lineHeight")?;
            // Glyphs are placed from the top of the line, so any baseline draws them alike.
            font.ascent = record.number("base", Some((0.8 * font.line_height).round()))?;
            font.descent = font.line_height - font.ascent;
            font.page_size = [or_zero("scaleW")? as u32, or_zero("scaleH")? as u32];
        }
        "page" => {
            let id = usize::from(number("id")? as u16);
            font.pages.resize(font.pages.len().max(id + 1), String::new());
            font.pages[id] = record.text("file").ok_or("page has no file")?.replace('\\', "/");
        }
        "char" => {
            let Some(character) = record.character("id")? else { return Ok(()) };
            let (origin, size) = (
                [number("x")? as u32, number("y")? as u32],
                [number("width")? as u32, number("height")? as u32],
            );
            let bit = or_zero("chnl")? as i64;
            font.glyphs.push(AtlasGlyph {
                character,
                advance: number("xadvance")?,
                region: Some(Region { page: or_zero("page")? as u32, origin, size })
                    .filter(|_| !size.contains(&0)),
                channel: (0..4).find(|channel| CHANNEL_BITS[usize::from(*channel)] == bit),
                offset: [number("xoffset")?, number("yoffset")? - font.ascent],
                ..AtlasGlyph::default()
            });
        }
        "kerning" => {
            let pair = record.character("first")?.zip(record.character("second")?);
            font.kerning.extend(pair.map(<[char; 2]>::from).zip(Some(number("amount")?)));
        }
        "distanceField" => {
            let name = record.text("fieldType").unwrap_or_default();
            font.kind = Raster::ALL.iter().copied().find(|kind| kind.name() == name).unwrap_or(Raster::Sdf);
            font.range = number("distanceRange")?;
        }
        _ => {}
    }
    Ok(())
}

pub(super) const COMMON: [&str; 10] = [
    "lineHeight",
    "base",
    "scaleW",
    "scaleH",
    "pages",
    "packed",
    "alphaChnl",
    "redChnl",
    "greenChnl",
    "blueChnl",
];
pub(super) const CHAR: [&str; 10] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"];
pub(super) const KERNING: [&str; 3] = ["first", "second", "amount"];

/// The values of [`COMMON`].
pub(super) fn common(font: &AtlasFont) -> [i64; 10] {
    let is_packed = font.glyphs.iter().any(|glyph| glyph.channel.is_some());
    // 0 says that a channel holds the glyph, and 4 that it is all ones.
    let color = if is_packed || font.is_colored || raster_channels(font.kind) == crate::Channels::Four {
        0
    } else {
        4
    };
    let [width, height] = font.page_size.map(i64::from);
    [
        font.line_height.round() as i64,
        font.ascent.round() as i64,
        width,
        height,
        font.pages.len() as i64,
        is_packed.into(),
        0,
        color,
        color,
        color,
    ]
}

/// The values of [`CHAR`].
pub(super) fn chars(font: &AtlasFont) -> impl Iterator<Item = [i64; 10]> {
    font.glyphs.iter().map(|glyph| {
        let [page, x, y, width, height] = <[u32; 5]>::from(glyph.region.unwrap_or_default()).map(i64::from);
        let [left, top, advance] = [glyph.offset[0], glyph.offset[1] + font.ascent.round(), glyph.advance]
            .map(|length| length.round() as i64);
        let channel = glyph.channel.map_or(15, |channel| CHANNEL_BITS[usize::from(channel)]);
        [u32::from(glyph.character).into(), x, y, width, height, left, top, advance, page, channel]
    })
}

/// The values of [`KERNING`], for the pairs that do not round to nothing.
pub(super) fn kernings(font: &AtlasFont) -> Vec<[i64; 3]> {
    let pairs = font.kerning.iter().map(|([first, second], amount)| {
        [u32::from(*first).into(), u32::from(*second).into(), amount.round() as i64]
    });
    pairs.filter(|[.., amount]| *amount != 0).collect()
}

/// What the text and XML forms spell differently.
trait Form {
    /// `is_name` marks a value that is not a number.
    fn value(out: &mut String, name: &str, value: &dyn Display, is_name: bool);
    fn record(out: &mut String, tag: &str, values: impl FnOnce(&mut String));
    fn list(out: &mut String, tag: &str, count: Option<usize>, items: impl FnOnce(&mut String));
}

struct Plain;

impl Form for Plain {
    fn value(out: &mut String, name: &str, value: &dyn Display, is_name: bool) {
        // The text form has no escapes, so what would end the value or the line becomes its nearest kin.
        _ = match is_name {
            true => write!(
                out,
                " {name}=\"{}\"",
                value.to_string().replace('"', "'").replace(char::is_control, " ")
            ),
            false => write!(out, " {name}={value}"),
        };
    }

    fn record(out: &mut String, tag: &str, values: impl FnOnce(&mut String)) {
        *out += tag;
        values(out);
        out.push('\n');
    }

    fn list(out: &mut String, tag: &str, count: Option<usize>, items: impl FnOnce(&mut String)) {
        count.iter().for_each(|count| _ = writeln!(out, "{tag} count={count}"));
        items(out);
    }
}

struct Xml;

impl Form for Xml {
    fn value(out: &mut String, name: &str, value: &dyn Display, is_name: bool) {
        _ = match is_name {
            true => {
                let is_forbidden =
                    |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
                write!(
                    out,
                    " {name}=\"{}\"",
                    quick_xml::escape::escape(value.to_string().replace(is_forbidden, " "))
                )
            }
            false => write!(out, " {name}=\"{value}\""),
        };
    }

    fn record(out: &mut String, tag: &str, values: impl FnOnce(&mut String)) {
        _ = write!(out, "{}<{tag}", if ["page", "char", "kerning"].contains(&tag) { "    " } else { "  " });
        values(out);
        *out += "/>\n";
    }

    fn list(out: &mut String, tag: &str, count: Option<usize>, items: impl FnOnce(&mut String)) {
        _ = writeln!(
            out,
            "  <{tag}{}>",
            count.map(|count| format!(" count=\"{count}\"")).unwrap_or_default()
        );
        items(out);
        _ = writeln!(out, "  </{tag}>");
    }
}

/// Loaders depend on this order, and one crashes unless `distanceField` comes last.
fn write_records<F: Form>(font: &AtlasFont, out: &mut String) {
    let numbers = |out: &mut String, tag: &str, names: &[&str], values: &[i64]| {
        F::record(out, tag, |out| {
            names.iter().zip(values).for_each(|(name, value)| F::value(out, name, value, false))
        });
    };
    F::record(out, "info", |out| {
        let smooth = u8::from(font.kind != Raster::Mono);
        let values: [(&str, &dyn Display); 12] = [
            ("face", &font.name),
            ("size", &font.size.round()),
            ("bold", &u8::from(font.bold)),
            ("italic", &u8::from(font.italic)),
            ("charset", &""),
            ("unicode", &1),
            ("stretchH", &100),
            ("smooth", &smooth),
            ("aa", &1),
            ("padding", &format!("{0},{0},{0},{0}", font.padding)),
            ("spacing", &format!("{0},{0}", font.gap)),
            ("outline", &font.outline),
        ];
        values
            .into_iter()
            .for_each(|(name, value)| F::value(out, name, value, matches!(name, "face" | "charset")));
    });
    numbers(out, "common", &COMMON, &common(font));
    F::list(out, "pages", None, |out| {
        for (id, file) in font.pages.iter().enumerate() {
            F::record(out, "page", |out| {
                F::value(out, "id", &id, false);
                F::value(out, "file", file, true);
            });
        }
    });
    F::list(out, "chars", Some(font.glyphs.len()), |out| {
        chars(font).for_each(|values| numbers(out, "char", &CHAR, &values))
    });
    let pairs = kernings(font);
    F::list(out, "kernings", Some(pairs.len()), |out| {
        pairs.iter().for_each(|values| numbers(out, "kerning", &KERNING, values))
    });
    if font.kind.is_field() {
        F::record(out, "distanceField", |out| {
            F::value(out, "fieldType", &font.kind.name(), false);
            F::value(out, "distanceRange", &font.range, false);
        });
    }
}

pub(super) fn write_text(font: &AtlasFont) -> String {
    let mut out = String::new();
    write_records::<Plain>(font, &mut out);
    out
}

pub(super) fn write_xml(font: &AtlasFont) -> String {
    let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<font>\n".to_owned();
    write_records::<Xml>(font, &mut out);
    out + "</font>\n"
}
