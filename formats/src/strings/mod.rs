//! The string table.

mod columns;
mod read;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use self::columns::{column_names_for, column_tags, match_columns, match_string_columns};
use self::{
    columns::Column,
    sheet::{Dialect, is_line_break},
};

/// The string table of `strings.csv`: a row for each key and a column for each locale.
///
/// It remembers how its file was written, with notes for translators and rows above the header, so an edit to
/// one cell changes only that cell.
#[derive(Clone, Debug)]
pub struct Strings {
    dialect: Dialect,
    /// The text before the header.
    preamble: String,
    header: String,
    /// Every column but the key's.
    columns: Vec<Column>,
    rows: Vec<Row>,
    row_of_key: HashMap<String, usize>,
}

#[derive(Clone, Debug)]
struct Row {
    key: String,
    /// Up to the last that holds anything.
    cells: Vec<String>,
    /// The file's text from this row up to the next.
    written: String,
}

impl Default for Strings {
    fn default() -> Self {
        Self {
            dialect: Dialect::default(),
            preamble: String::new(),
            header: "key\n".into(),
            columns: Vec::new(),
            rows: Vec::new(),
            row_of_key: HashMap::new(),
        }
    }
}

/// Quotes and blank lines make no difference.
impl PartialEq for Strings {
    fn eq(&self, other: &Self) -> bool {
        self.dialect == other.dialect
            && self.preamble == other.preamble
            && self
                .columns
                .iter()
                .map(|column| &column.name)
                .eq(other.columns.iter().map(|column| &column.name))
            && self.rows.iter().map(Row::contents).eq(other.rows.iter().map(Row::contents))
    }
}

impl Row {
    fn contents(&self) -> (&str, &[String]) {
        (&self.key, &self.cells)
    }

    fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Whether it is a heading or a comment for translators, such as `MAIN MENU` or `# rework these`. A line that is
    /// left of a git conflict is neither.
    fn is_heading(&self) -> bool {
        let is_marker = crate::git::CONFLICT_MARKERS.iter().any(|marker| self.key.starts_with(marker));
        self.cells.is_empty()
            && !is_marker
            && (self.key.contains(' ') || self.key.starts_with(['#', '/', '-', '[']))
    }

    fn trim(&mut self) {
        while self.cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }
}

impl Strings {
    /// The table as its file had it, with its edits. A new table is comma-separated UTF-8. Every cell that was
    /// set stays text in a spreadsheet.
    pub fn write(&self) -> Vec<u8> {
        let mut text = format!("{}{}", self.preamble, self.header);
        for row in &self.rows {
            if !text.as_bytes().last().is_some_and(is_line_break) {
                text += self.dialect.line_ending;
            }
            text += &row.written;
        }
        self.dialect.encode(&text)
    }

    /// The text for a key in a locale, unless that cell is missing or empty.
    pub fn get(&self, key: &str, locale: &str) -> Option<&str> {
        self.row(key)?.cell(self.column(locale)?)
    }

    /// Sets one cell, adding its row and column if needed.
    pub fn set(&mut self, key: &str, locale: &str, text: &str) {
        let column = self.column(locale).unwrap_or_else(|| self.add_column(locale));
        let row = self.row_of_key.get(key).copied().unwrap_or_else(|| self.add_row(key));
        let place = self.place_of(column);
        let row = &mut self.rows[row];
        if row.cell(column).unwrap_or_default() != text {
            row.cells.resize(row.cells.len().max(column + 1), String::new());
            row.cells[column] = text.to_owned();
            row.trim();
            self.dialect.set_cell(&mut row.written, place, text);
        }
    }

    /// Removes a key's row.
    pub fn remove(&mut self, key: &str) {
        let Some(index) = self.row_of_key.remove(key) else { return };
        let gone = self.rows.remove(index);
        self.row_of_key.values_mut().for_each(|row| *row -= usize::from(*row > index));
        let blank_lines = self.dialect.after_row(&gone.written).strip_prefix(self.dialect.line_ending);
        let above = index.checked_sub(1).map_or(&mut self.header, |above| &mut self.rows[above].written);
        *above += blank_lines.unwrap_or_default();
    }

    /// Gives a row another key, unless that is empty or taken. Returns whether it did.
    pub fn rename(&mut self, old: &str, new: &str) -> bool {
        if new.is_empty() || self.contains(new) {
            return false;
        }
        let Some(index) = self.row_of_key.remove(old) else { return false };
        self.row_of_key.insert(new.to_owned(), index);
        let row = &mut self.rows[index];
        row.key = new.to_owned();
        self.dialect.set_cell(&mut row.written, self.dialect.key_column, new);
        true
    }

    /// Whether a key has a row.
    pub fn contains(&self, key: &str) -> bool {
        self.row_of_key.contains_key(key)
    }

    /// The names of the columns but the key's: locales, and any others.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        column_tags(self).map(|(name, _)| name)
    }

    /// The keys, in the order of the file.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.key.as_str()).filter(|key| !key.is_empty())
    }

    /// Each text with its key and the name of its column.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        self.rows.iter().filter(|row| !row.key.is_empty()).flat_map(|row| {
            let columns = self.columns().enumerate();
            columns.filter_map(|(column, name)| Some((row.key.as_str(), name, row.cell(column)?)))
        })
    }

    fn row(&self, key: &str) -> Option<&Row> {
        Some(&self.rows[*self.row_of_key.get(key)?])
    }

    /// A column's index in the file, where the key's is among them.
    fn place_of(&self, column: usize) -> usize {
        column + usize::from(column >= self.dialect.key_column)
    }

    fn add_column(&mut self, name: &str) -> usize {
        let column = self.columns.len();
        self.columns.push(Column::named(name));
        let place = self.place_of(column);
        self.dialect.set_cell(&mut self.header, place, name);
        self.rows.iter_mut().for_each(|row| self.dialect.widen(&mut row.written, place + 1));
        column
    }

    fn add_row(&mut self, key: &str) -> usize {
        let mut written = self.dialect.line_ending.to_owned();
        self.dialect.widen(&mut written, self.columns.len() + 1);
        self.dialect.set_cell(&mut written, self.dialect.key_column, key);
        self.push(Row { key: key.to_owned(), cells: Vec::new(), written })
    }

    fn push(&mut self, mut row: Row) -> usize {
        row.trim();
        if !row.key.is_empty() {
            self.row_of_key.insert(row.key.clone(), self.rows.len());
        }
        self.rows.push(row);
        self.rows.len() - 1
    }
}

/// The same, or else the text of the nearest locale in the same script: `pt` serves `pt-BR`.
pub fn nearest_text<'a>(strings: &'a Strings, key: &str, locale: &str) -> Option<&'a str> {
    let row = strings.row(key)?;
    strings
        .get(key, locale)
        .or_else(|| strings.columns_for(locale).into_iter().find_map(|column| row.cell(column)))
}

/// A plain table of just the text that these locales show, each column under its tag.
pub fn shown_in(strings: &Strings, locales: &[String]) -> Strings {
    let sources: Vec<_> = locales.iter().map(|locale| strings.columns_for(locale)).collect();
    let mut table = Strings::default();
    for row in strings.rows.iter().filter(|row| !row.key.is_empty() && !row.is_heading()) {
        table.add_row(&row.key);
        for columns in &sources {
            if let Some((column, text)) =
                columns.iter().find_map(|column| Some((*column, row.cell(*column)?)))
            {
                table.set(&row.key, &strings.columns[column].tag, text);
            }
        }
    }
    table
}

/// The whole table as comma-separated UTF-8 with a byte-order mark, without which Excel takes it for the
/// system's code page. Every cell stays text in a spreadsheet.
pub fn write_for_spreadsheets(strings: &Strings) -> Vec<u8> {
    let dialect = Dialect { encoding: Some(encoding_rs::UTF_8), ..Dialect::default() };
    let names: Vec<_> = strings.columns.iter().map(|column| column.name.clone()).collect();
    let preamble = sheet::records(&strings.preamble, strings.dialect.delimiter).map(|record| record.cells);
    let keyed = [("key", &names[..])].into_iter().chain(strings.rows.iter().map(Row::contents)).map(
        |(key, cells)| {
            let mut cells = [&[key.to_owned()], cells].concat();
            cells.resize(names.len() + 1, String::new());
            cells
        },
    );
    let mut text = String::new();
    for cells in preamble.chain(keyed) {
        let mut row = dialect.line_ending.to_owned();
        cells.iter().enumerate().for_each(|(column, cell)| dialect.set_cell(&mut row, column, cell));
        text += &row;
    }
    dialect.encode(&text)
}
