//! Reads the string table, and notes how each row was written.

use super::{
    Column, Row, Strings,
    sheet::{Dialect, Record, is_line_break, records, unclosed_quote, without_spaces},
};
use crate::{FileError, limits, locale::same_spelling, source::decode_text};

impl Strings {
    /// Reads a table separated by commas, semicolons or tabs. Its header is the first row with a cell
    /// named `key`.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let written = decode_text(file, bytes)?;
        if written.trim().is_empty() {
            return Ok(Self::default());
        }
        let no_header = || {
            FileError::new(
                file,
                "has no header row with a cell named key; the first row should read like key,en,ar",
            )
        };
        let (header_row, mut dialect) = find_header(&written).ok_or_else(no_header)?;
        dialect.encoding = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let Dialect { delimiter, key_column, .. } = dialect;
        let text = if dialect.is_spaced {
            without_spaces(&written, delimiter.into()).into()
        } else {
            written.clone()
        };
        let records: Vec<_> = records(&text, delimiter).skip(header_row).collect();
        // A quote that is never closed runs to the end, so the last record tells whether there is one.
        let last = text.get(records.last().map_or(0, |last| last.start)..).unwrap_or(&text);
        if let Some(line) = unclosed_quote(last, delimiter).and_then(|_| unclosed_quote(&text, delimiter)) {
            return Err(FileError::new(file, "a double quote is never closed").at(format!("line {line}")));
        }
        if records.is_empty() {
            return Err(no_header());
        }
        let starts = starts_as_written(&records, &text, &written);
        let mut table = Self { dialect, preamble: written[..starts[0]].to_owned(), ..Self::default() };
        let mut lines = Vec::new();
        for (index, Record { line, mut cells, .. }) in records.into_iter().enumerate() {
            let error = |cause: String| Err(FileError::new(file, cause).at(format!("line {line}")));
            let as_written = written[starts[index]..starts[index + 1]].to_owned();
            cells.resize(cells.len().max(key_column + 1), String::new());
            let key = cells.remove(key_column).trim().to_owned();
            if index == 0 {
                if cells.len() > limits::STRING_COLUMNS {
                    return error(format!(
                        "has {} columns; the limit is {}",
                        cells.len(),
                        limits::STRING_COLUMNS
                    ));
                }
                for name in cells.iter().map(|name| name.trim()) {
                    if !name.is_empty() && table.columns().any(|known| same_spelling(known, name)) {
                        return error(format!("the header has the column {name:?} twice"));
                    }
                    table.columns.push(Column::named(name));
                }
                let mut endings = ["\r\n", "\r", "\n"].into_iter();
                let ending = endings.find(|ending| dialect.after_row(&as_written).starts_with(ending));
                table.dialect.line_ending = ending.unwrap_or("\n");
                table.header = as_written;
                continue;
            }
            if cells.len() > table.columns.len() {
                let separator = char::from(delimiter);
                return error(format!(
                    "has more cells than the header; put text with {separator:?} in double quotes"
                ));
            }
            if let Some(&first) = table.row_of_key.get(&key) {
                return error(format!("the key {key:?} is already on line {}", lines[first]));
            }
            lines.push(line);
            table.push(Row { key, cells, written: as_written });
        }
        Ok(table)
    }
}

/// The header's index among the rows that hold anything, and what it shows of the file's dialect.
fn find_header(text: &str) -> Option<(usize, Dialect)> {
    let mut readers = [b',', b';', b'\t'].map(|delimiter| (delimiter, records(text, delimiter)));
    // Row by row, since a wrong delimiter would find nothing up to the file's end.
    for row in 0.. {
        let each: Vec<_> = readers
            .iter_mut()
            .filter_map(|(delimiter, rows)| Some((*delimiter, rows.next()?.cells)))
            .collect();
        if each.is_empty() {
            break;
        }
        for (delimiter, cells) in each {
            if let Some(key_column) = cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case("key")) {
                let is_spaced = cells.len() > 1 && cells[1..].iter().all(|cell| cell.starts_with(' '));
                return Some((row, Dialect { delimiter, is_spaced, key_column, ..Dialect::default() }));
            }
        }
    }
    None
}

/// Where each record of `text` starts in `written`, and then where that ends. The two differ only in spaces, so
/// their line breaks correspond.
fn starts_as_written(records: &[Record], text: &str, written: &str) -> Vec<usize> {
    let line_starts = |text: &str| -> Vec<usize> {
        let breaks = text.bytes().enumerate().filter(|(_, byte)| is_line_break(byte));
        [0].into_iter().chain(breaks.map(|(at, _)| at + 1)).collect()
    };
    let in_text = line_starts(text);
    let in_written = if text.len() == written.len() { in_text.clone() } else { line_starts(written) };
    let starts =
        records.iter().map(|record| in_written[in_text.partition_point(|start| *start <= record.start) - 1]);
    starts.chain([written.len()]).collect()
}
