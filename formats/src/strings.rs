use std::collections::HashMap;

use crate::{FileError, decode_text, limits};

/// A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The string table of `strings.csv`: a row for each key and a column for each locale.
///
/// Other columns, such as notes for translators, and rows above the header are kept.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strings {
    preamble: Vec<Vec<String>>,
    /// Every column but the key's.
    columns: Vec<String>,
    /// A key, and its cells up to the last that holds anything.
    rows: Vec<(String, Vec<String>)>,
    row_of_key: HashMap<String, usize>,
}

impl Strings {
    /// Reads a table separated by commas, semicolons or tabs. Its header is the first row with a cell
    /// named `key`.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let text = decode_text(file, bytes)?;
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let is_key = |cell: &str| cell.trim().eq_ignore_ascii_case("key");
        let (delimiter, header_row, key_column) = [b',', b';', b'\t']
            .into_iter()
            .filter_map(|delimiter| {
                let mut rows = records(&text, delimiter).enumerate();
                rows.find_map(|(row, (_, cells))| {
                    let column = cells.iter().position(|cell| is_key(cell))?;
                    Some((delimiter, row, column))
                })
            })
            .min_by_key(|(_, row, _)| *row)
            .ok_or_else(|| {
                FileError::new(file, "has no header row; the first row should read like key,en,ar")
            })?;

        // Typed as `key, en, ar`, the space is part of the separator.
        let header = records(&text, delimiter).nth(header_row).map(|(_, cells)| cells).unwrap_or_default();
        let is_spaced = header.len() > 1 && header[1..].iter().all(|cell| cell.starts_with(' '));
        let text = if is_spaced { without_spaces(&text, delimiter.into()).into() } else { text };

        let mut table = Self::default();
        let mut lines = Vec::new();
        for (row, (line, mut cells)) in records(&text, delimiter).enumerate() {
            let error = |cause: String| Err(FileError::new(file, cause).at(format!("line {line}")));
            if row < header_row {
                table.preamble.push(cells);
                continue;
            }
            cells.resize(cells.len().max(key_column + 1), String::new());
            let key = cells.remove(key_column).trim().to_owned();
            if row == header_row {
                if cells.len() > limits::STRING_COLUMNS {
                    return error(format!(
                        "has {} columns; the limit is {}",
                        cells.len(),
                        limits::STRING_COLUMNS
                    ));
                }
                for name in cells.iter().map(|name| name.trim()) {
                    if !name.is_empty() && table.column(name).is_some() {
                        return error(format!("the header has the column {name:?} twice"));
                    }
                    table.columns.push(name.to_owned());
                }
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
            table.push(key, cells);
        }
        match unclosed_quote(&text, delimiter) {
            Some(line) => {
                Err(FileError::new(file, "a double quote is never closed").at(format!("line {line}")))
            }
            None => Ok(table),
        }
    }

    /// The table as comma-separated UTF-8, in which every cell stays text in a spreadsheet.
    pub fn write(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut write_row = |first: Option<&str>, rest: &[String]| {
            let cells = first.into_iter().chain(rest.iter().map(String::as_str));
            let guarded =
                cells.map(|cell| if needs_guard(cell) { format!("'{cell}") } else { cell.to_owned() });
            writer.write_record(guarded).expect("writing to memory cannot fail");
        };
        self.preamble.iter().for_each(|cells| write_row(None, cells));
        write_row(Some("key"), &self.columns);
        for (key, cells) in &self.rows {
            let mut cells = cells.clone();
            cells.resize(self.columns.len(), String::new());
            write_row(Some(key), &cells);
        }
        writer.into_inner().expect("writing to memory cannot fail")
    }

    /// The text for a key in a locale, unless that cell is missing or empty.
    pub fn get(&self, key: &str, locale: &str) -> Option<&str> {
        let cell = self.rows[*self.row_of_key.get(key)?].1.get(self.column(locale)?)?;
        (!cell.is_empty()).then_some(cell)
    }

    /// The same, or else the text for the locale's language: `pt` serves `pt-BR`.
    #[doc(hidden)]
    pub fn get_nearest(&self, key: &str, locale: &str) -> Option<&str> {
        let mut shorter =
            std::iter::successors(Some(locale), |tag| tag.rsplit_once(['-', '_']).map(|(rest, _)| rest));
        shorter.find_map(|tag| self.get(key, tag))
    }

    /// Sets one cell, adding its row and column if needed.
    pub fn set(&mut self, key: &str, locale: &str, text: &str) {
        let column = self.column(locale).unwrap_or_else(|| {
            self.columns.push(locale.to_owned());
            self.columns.len() - 1
        });
        let row = self.row_of_key.get(key).copied().unwrap_or_else(|| self.push(key.to_owned(), Vec::new()));
        let cells = &mut self.rows[row].1;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text.to_owned();
        trim(cells);
    }

    /// Removes a key's row.
    pub fn remove(&mut self, key: &str) {
        if let Some(gone) = self.row_of_key.remove(key) {
            self.rows.remove(gone);
            self.row_of_key.values_mut().for_each(|row| *row -= usize::from(*row > gone));
        }
    }

    /// Gives a row another key, unless that is empty or taken. Returns whether it did.
    pub fn rename(&mut self, old: &str, new: &str) -> bool {
        let row = (!new.is_empty() && !self.contains(new)).then(|| self.row_of_key.remove(old)).flatten();
        row.inspect(|row| {
            self.rows[*row].0 = new.to_owned();
            self.row_of_key.insert(new.to_owned(), *row);
        })
        .is_some()
    }

    /// Whether a key has a row.
    pub fn contains(&self, key: &str) -> bool {
        self.row_of_key.contains_key(key)
    }

    /// The names of the columns but the key's: locales, and any others.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The keys, in the order of the file.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|(key, _)| key.as_str()).filter(|key| !key.is_empty())
    }

    fn column(&self, locale: &str) -> Option<usize> {
        let fold = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        self.columns.iter().position(|name| name.bytes().map(fold).eq(locale.bytes().map(fold)))
    }

    fn push(&mut self, key: String, mut cells: Vec<String>) -> usize {
        trim(&mut cells);
        if !key.is_empty() {
            self.row_of_key.insert(key.clone(), self.rows.len());
        }
        self.rows.push((key, cells));
        self.rows.len() - 1
    }
}

fn trim(cells: &mut Vec<String>) {
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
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

/// The rows that hold anything, each with its line and without its empty last cells.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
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
        let skipped = text.bytes().skip(position.byte() as usize).take_while(|byte| b"\r\n".contains(byte));
        let line = position.line() + skipped.filter(|byte| *byte == b'\n').count() as u64;
        let cells: Vec<_> = cells.collect();
        cells.iter().any(|cell| !cell.trim().is_empty()).then_some((line, cells))
    })
}

/// The csv crate lets an open quote swallow the rest of the file. One more row shows whether it did.
fn unclosed_quote(text: &str, delimiter: u8) -> Option<u64> {
    let (line, cells) = records(&format!("{text}\nend"), delimiter).last()?;
    (cells != ["end"]).then_some(line)
}

/// Drops the space after each separator that is outside quotes.
fn without_spaces(text: &str, delimiter: char) -> String {
    let spaced = format!("{delimiter} ");
    let pieces = text.split('"').enumerate();
    let pieces = pieces.map(
        |(index, piece)| if index % 2 == 0 { piece.replace(&spaced, &spaced[..1]) } else { piece.into() },
    );
    pieces.collect::<Vec<_>>().join("\"")
}
