//! BMFont's binary form, version 3: blocks of little-endian integers.

use super::{
    AtlasFont,
    bmfont::{self, CHAR, COMMON, KERNING, Record},
};
use crate::{FileError, Raster};

/// The bytes of each value of a record, negative where it is signed.
const COMMON_WIDTHS: [i8; 10] = [2, 2, 2, 2, 2, 1, 1, 1, 1, 1];
const CHAR_WIDTHS: [i8; 10] = [4, 2, 2, 2, 2, -2, -2, -2, 1, 1];
const KERNING_WIDTHS: [i8; 3] = [4, 4, -2];
const INFO_BYTES: usize = 14;

/// The format counts its flags' bits from the highest. Godot 4 counts from the lowest, so it takes
/// this for "unicode"; to others it is reserved.
const GODOT_UNICODE: u8 = 0x02;
const SMOOTH: u8 = 0x80;
const UNICODE: u8 = 0x40;
const ITALIC: u8 = 0x20;
const BOLD: u8 = 0x10;

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Vec<Record>, FileError> {
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        return Err(FileError::new(file, "is binary BMFont of a version other than 3; export it again"));
    };
    let mut records = Vec::new();
    while let [kind, after @ ..] = rest {
        let place = format!("byte {}", bytes.len() - rest.len());
        let split = after
            .split_first_chunk()
            .and_then(|(length, after)| after.split_at_checked(u32::from_le_bytes(*length) as usize));
        let (block, next) =
            split.ok_or_else(|| FileError::new(file, "the file is cut short in this block").at(&place))?;
        let mut add = |tag: &str, values: Vec<(&str, String)>| {
            let values = values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
            records.push(Record { tag: tag.to_owned(), values, place: place.clone() });
        };
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches('\0').to_owned();
        match (kind, block) {
            (1, [low, high, flags, ..]) => {
                let flag = |bit: u8| u8::from(flags & bit != 0).to_string();
                let (size, face) = (
                    i16::from_le_bytes([*low, *high]).to_string(),
                    text(block.get(INFO_BYTES..).unwrap_or_default()),
                );
                add(
                    "info",
                    vec![("size", size), ("face", face), ("bold", flag(BOLD)), ("italic", flag(ITALIC))],
                );
            }
            (2, _) => decode(block, &COMMON, &COMMON_WIDTHS).for_each(|values| add("common", values)),
            (3, _) => {
                let names = block.split(|byte| *byte == 0).filter(|name| !name.is_empty());
                names
                    .enumerate()
                    .for_each(|(id, name)| add("page", vec![("id", id.to_string()), ("file", text(name))]));
            }
            (4, _) => decode(block, &CHAR, &CHAR_WIDTHS).for_each(|values| add("char", values)),
            (5, _) => decode(block, &KERNING, &KERNING_WIDTHS).for_each(|values| add("kerning", values)),
            _ => {}
        }
        rest = next;
    }
    Ok(records)
}

fn decode<'a>(
    block: &[u8],
    names: &[&'a str],
    widths: &[i8],
) -> impl Iterator<Item = Vec<(&'a str, String)>> {
    block.chunks_exact(widths.iter().map(|width| usize::from(width.unsigned_abs())).sum()).map(
        move |mut record| {
            let values = widths.iter().map(|width| {
                let bytes = record.split_off(..usize::from(width.unsigned_abs())).unwrap_or_default();
                let value = bytes.iter().rev().fold(0, |sum, byte| sum << 8 | i64::from(*byte));
                if *width < 0 { i64::from(value as i16) } else { value }.to_string()
            });
            names.iter().copied().zip(values).collect()
        },
    )
}

fn encode<const N: usize>(records: impl IntoIterator<Item = [i64; N]>, widths: [i8; N]) -> Vec<u8> {
    let values = records.into_iter().flat_map(|record| record.into_iter().zip(widths));
    values
        .flat_map(|(value, width)| value.to_le_bytes().into_iter().take(width.unsigned_abs().into()))
        .collect()
}

pub(super) fn write(font: &AtlasFont) -> Vec<u8> {
    let flags = [
        (font.kind != Raster::Mono, SMOOTH),
        (true, UNICODE | GODOT_UNICODE),
        (font.italic, ITALIC),
        (font.bold, BOLD),
    ];
    let flags = flags.into_iter().filter(|(is_set, _)| *is_set).fold(0, |all, (_, bit)| all | bit);
    let ([low, high], pad) = ((font.size.round() as i16).to_le_bytes(), font.padding);
    let info: [u8; INFO_BYTES] =
        [low, high, flags, 0, 100, 0, 1, pad, pad, pad, pad, font.gap, font.gap, font.outline];
    let terminated = |text: &String| text.replace('\0', " ").into_bytes().into_iter().chain([0]);
    let blocks = [
        info.into_iter().chain(terminated(&font.name)).collect(),
        encode([bmfont::common(font)], COMMON_WIDTHS),
        font.pages.iter().flat_map(terminated).collect(),
        encode(bmfont::chars(font), CHAR_WIDTHS),
        encode(bmfont::kernings(font), KERNING_WIDTHS),
    ];
    let mut out = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks).filter(|(_, block)| !block.is_empty()) {
        out.push(kind);
        out.extend((block.len() as u32).to_le_bytes());
        out.extend(block);
    }
    out
}
