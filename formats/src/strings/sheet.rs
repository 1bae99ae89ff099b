//! The text of a table as spreadsheets write it, and changing one cell of it in place.

use std::ops::Range;

/// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// How one file is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dialect {
    /// What its byte-order mark names, if it has one.
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
    pub(super) delimiter: u8,
    /// Typed as `key, en, ar`, the space is part of the separator.
    pub(super) is_spaced: bool,
    pub(super) line_ending: &'static str,
    pub(super) key_column: usize,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { encoding: None, delimiter: b',', is_spaced: false, line_ending: "\n", key_column: 0 }
    }
}

pub(super) fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

impl Dialect {
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.encoding else { return text.into() };
        let marked = format!("\u{feff}{text}");
        match encoding.name() {
            "UTF-16LE" => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => marked.into(),
        }
    }

    /// Where each cell of a row's text lies, with its quotes. The last one ends where the row does.
    fn cells(&self, row: &str) -> Vec<Range<usize>> {
        let bytes = row.as_bytes();
        let mut cells = Vec::new();
        let mut start = 0;
        let mut is_quoted = false;
        for (at, byte) in bytes.iter().enumerate() {
            if *byte == b'"' && bytes[start] == b'"' {
                is_quoted = !is_quoted;
            } else if !is_quoted && is_line_break(byte) {
                cells.push(start..at);
                return cells;
            } else if !is_quoted && *byte == self.delimiter {
                cells.push(start..at);
                start = at + 1 + usize::from(self.is_spaced && bytes.get(at + 1) == Some(&b' '));
            }
        }
        cells.push(start..bytes.len());
        cells
    }

    /// The line ending and the blank lines that follow a row.
    pub(super) fn after_row<'a>(&self, row: &'a str) -> &'a str {
        &row[self.cells(row).last().map_or(0, |cell| cell.end)..]
    }

    /// Adds empty cells to a row's text until it has `count`.
    pub(super) fn widen(&self, row: &mut String, count: usize) {
        let cells = self.cells(row);
        let separator = format!("{}{}", char::from(self.delimiter), if self.is_spaced { " " } else { "" });
        row.insert_str(
            cells.last().map_or(0, |cell| cell.end),
            &separator.repeat(count.saturating_sub(cells.len())),
        );
    }

    /// Puts text in one cell of a row's text, so that it stays text in a spreadsheet. The rest stays as it is.
    pub(super) fn set_cell(&self, row: &mut String, column: usize, text: &str) {
        self.widen(row, column + 1);
        let cell = self.cells(row).swap_remove(column);
        let guarded = if needs_guard(text) { format!("'{text}") } else { text.to_owned() };
        let needs_quotes = row[cell.clone()].starts_with('"')
            || text.contains([char::from(self.delimiter), '"', '\r', '\n'])
            || (self.is_spaced && text.starts_with(' '));
        row.replace_range(
            cell,
            &if needs_quotes { format!("\"{}\"", guarded.replace('"', "\"\"")) } else { guarded },
        );
    }
}

/// Whether a spreadsheet would take a cell for a formula, a number, a date or a truth value, and save it changed.
fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    let is_numeric = cell.contains(|letter: char| letter.is_ascii_digit())
        && cell.chars().all(|letter| letter.is_ascii_digit() || " .,:/-+%eE$€£()".contains(letter));
    cell.starts_with(FORMULA_STARTS)
        || is_numeric
        || ["true", "false"].iter().any(|truth| cell.eq_ignore_ascii_case(truth))
}

pub(super) struct Record {
    /// The offset of its first byte.
    pub(super) start: usize,
    pub(super) line: u64,
    /// Up to the last that holds anything.
    pub(super) cells: Vec<String>,
}

/// The rows that hold anything.
pub(super) fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    // A flexible reader of valid UTF-8 in memory has nothing to fail on.
    reader.into_records().flatten().filter_map(|record| {
        let used = record.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).last()?.0 + 1;
        let cells = record.iter().take(used).map(|cell| {
            let cell = cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell);
            cell.replace("\r\n", "\n")
        });
        let position = record.position()?;
        // The reader's position is where the previous row ended, before any blank lines.
        let skipped = text.bytes().skip(position.byte() as usize).take_while(is_line_break);
        let start = position.byte() as usize + skipped.clone().count();
        let line = position.line() + skipped.filter(|byte| *byte == b'\n').count() as u64;
        let cells: Vec<_> = cells.collect();
        cells.iter().any(|cell| !cell.trim().is_empty()).then_some(Record { start, line, cells })
    })
}

/// The csv crate lets an open quote swallow the rest of the file. One more row shows whether it did.
pub(super) fn unclosed_quote(text: &str, delimiter: u8) -> Option<u64> {
    let Record { line, cells, .. } = records(&format!("{text}\nend"), delimiter).last()?;
    (cells != ["end"]).then_some(line)
}

/// Drops the space after each separator that is outside quotes.
pub(super) fn without_spaces(text: &str, delimiter: char) -> String {
    let spaced = format!("{delimiter} ");
    let pieces = text.split('"').enumerate();
    let pieces = pieces.map(
        |(index, piece)| if index % 2 == 0 { piece.replace(&spaced, &spaced[..1]) } else { piece.into() },
    );
    pieces.collect::<Vec<_>>().join("\"")
}
