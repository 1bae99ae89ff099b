//! Empties glyphs in `CFF ` or `CFF2`. All else stays as it is, and the offsets of what follows the glyphs are moved.

use std::ops::Range;

use super::{Glyphs, is_dropped, offsets};

const CHARSET: u16 = 15;
const ENCODING: u16 = 16;
const CHARSTRINGS: u16 = 17;
const PRIVATE: u16 = 18;
const SUBROUTINES: u16 = 19;
const VARIATIONS: u16 = 24;
const FONT_DICTS: u16 = 12 << 8 | 36;
const FONT_SELECT: u16 = 12 << 8 | 37;
const END_CHARACTER: &[u8] = &[14];

/// An operator, and its last operand with the bytes that hold it.
struct Entry {
    operator: u16,
    value: usize,
    bytes: Range<usize>,
    /// The operand before that.
    previous: usize,
}

struct Table<'a> {
    bytes: &'a [u8],
    /// The bytes that count the items of an INDEX.
    count_width: usize,
}

impl Table<'_> {
    fn number(&self, at: usize, width: usize) -> Option<usize> {
        Some(self.bytes.get(at..at + width)?.iter().fold(0, |sum, byte| sum << 8 | usize::from(*byte)))
    }

    /// The items of an INDEX, and where it ends.
    fn index(&self, start: usize) -> Option<(Vec<Range<usize>>, usize)> {
        let count = self.number(start, self.count_width)?;
        let width = self.number(start + self.count_width, 1).filter(|width| (1..=4).contains(width))?;
        let list = start + self.count_width + 1;
        let offset =
            |item: usize| Some(list + (count + 1) * width - 1 + self.number(list + item * width, width)?);
        let items = (0..count).map(|item| Some(offset(item)?..offset(item + 1)?));
        Some((items.collect::<Option<_>>()?, offset(count)?))
    }

    fn dict(&self, range: Range<usize>) -> Option<Vec<Entry>> {
        let (mut entries, mut at) = (Vec::new(), range.start);
        let (mut value, mut previous, mut bytes) = (0, 0, 0..0);
        while at < range.end {
            let first = self.number(at, 1)?;
            let (length, number) = match first {
                12 => (2, None),
                0..=27 => (1, None),
                28 => (3, Some(self.number(at + 1, 2)?)),
                29 => (5, Some(self.number(at + 1, 4)?)),
                30 => (2 + self.bytes.get(at + 1..)?.iter().position(|byte| byte & 15 == 15)?, Some(0)),
                32..=246 => (1, Some(first.saturating_sub(139))),
                247..=250 => (2, Some((first - 247) * 256 + self.number(at + 1, 1)? + 108)),
                // No offset is negative.
                251..=254 => (2, Some(0)),
                _ => return None,
            };
            match number {
                Some(number) => (previous, value, bytes) = (value, number, at..at + length),
                None => {
                    let operator = self.number(at, length)? as u16;
                    entries.push(Entry { operator, value, previous, bytes: bytes.clone() });
                }
            }
            at += length;
        }
        Some(entries)
    }
}

/// Writes an operand over one of the same width.
fn overwrite(operand: &mut [u8], value: usize) -> Option<()> {
    match operand.len() {
        5 => operand[1..].copy_from_slice(&(value as u32).to_be_bytes()),
        3 => operand[1..].copy_from_slice(&(value as u16).to_be_bytes()),
        2 => operand.copy_from_slice(&(value.checked_sub(108)? as u16 + (247 << 8)).to_be_bytes()),
        _ => operand.fill(u8::try_from(value + 139).ok()?),
    }
    Some(())
}

pub(super) fn without_glyphs(bytes: &[u8], dropped: &Glyphs) -> Option<Vec<u8>> {
    let is_second_version = *bytes.first()? == 2;
    let table = Table { bytes, count_width: if is_second_version { 4 } else { 2 } };
    let header_end = table.number(2, 1)?;
    let top = match is_second_version {
        true => header_end..header_end + table.number(3, 2)?,
        false => table.index(table.index(header_end)?.1)?.0.pop()?,
    };
    let mut entries = table.dict(top)?;
    let value_of =
        |entries: &[Entry], operator| Some(entries.iter().find(|entry| entry.operator == operator)?.value);
    if let Some(start) = value_of(&entries, FONT_DICTS) {
        for dict in table.index(start)?.0 {
            entries.extend(table.dict(dict)?);
        }
    }

    let start = value_of(&entries, CHARSTRINGS)?;
    let (items, end) = table.index(start)?;
    let empty = if is_second_version { &[][..] } else { END_CHARACTER };
    let glyph = |(index, item): (usize, Range<usize>)| {
        if is_dropped(dropped, index) { Some(empty) } else { bytes.get(item) }
    };
    let glyphs: Vec<_> = items.into_iter().enumerate().map(glyph).collect::<Option<_>>()?;
    let head = bytes.get(start..=start + table.count_width)?;
    let index = [head, &offsets(&glyphs, 1, head[table.count_width].into()), &glyphs.concat()].concat();
    let saved = end.checked_sub(start + index.len())?;
    let moved = |offset: usize| if offset >= end { offset - saved } else { offset };

    let mut copy = bytes.to_vec();
    for Entry { operator, value, bytes, previous } in entries {
        if [CHARSET, ENCODING, PRIVATE, VARIATIONS, FONT_DICTS, FONT_SELECT].contains(&operator) {
            overwrite(&mut copy[bytes], moved(value))?;
        }
        // A private DICT gives its subroutines from its own start, and the glyphs may lie between the two.
        let private = if operator == PRIVATE { table.dict(value..value + previous)? } else { Vec::new() };
        for own in private.into_iter().filter(|own| own.operator == SUBROUTINES) {
            overwrite(&mut copy[own.bytes], moved(value + own.value).checked_sub(moved(value))?)?;
        }
    }
    Some([&copy[..start], &index, copy.get(end..)?].concat())
}
