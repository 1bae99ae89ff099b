//! Merges string tables cell by cell.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use quoin_formats::{Bytes, FileError, Strings};

use crate::{Judge, Place, Side, Sides, Version, file::merge_lines};

/// A row's texts, by column.
type Row<'a> = BTreeMap<&'a str, &'a str>;

pub(crate) fn row<'a>(table: &'a Strings, key: &str) -> Option<Row<'a>> {
    let cells = table.columns().filter_map(|column| Some((column, table.get(key, column)?)));
    table.contains(key).then(|| cells.collect())
}

/// The result keeps the way in which ours is written.
pub(crate) fn merge(
    place: &Place,
    base: Option<&Bytes>,
    ours: &Bytes,
    theirs: &Bytes,
    judge: &mut Judge<'_>,
) -> Result<Bytes, FileError> {
    let read = |bytes: Option<&Bytes>| Strings::read(&place.file, bytes.map_or(&[], |bytes| bytes));
    let mut tables = [read(base)?, read(Some(ours))?, read(Some(theirs))?];
    if judge.sides == Sides::Branches {
        follow_renames(&mut tables);
    }
    let merged = merge_tables(place, &tables, judge);
    // A merge of the lines also keeps their order of rows and their headings, so it is used if it comes to the same.
    let has_same_rows =
        |table: Strings| table.keys().chain(merged.keys()).all(|key| row(&table, key) == row(&merged, key));
    let lines = base.and_then(|base| merge_lines([base, ours, theirs]));
    Ok(lines
        .filter(|lines| read(Some(lines)).is_ok_and(has_same_rows))
        .unwrap_or_else(|| Bytes::new(merged.write())))
}

fn merge_tables(place: &Place, tables: &[Strings; 3], judge: &mut Judge<'_>) -> Strings {
    let [_, ours, theirs] = tables;
    let mut merged = ours.clone();
    for key in theirs.keys().chain(ours.keys().filter(|key| !theirs.contains(key))) {
        let rows @ [old_row, our_row, their_row] = &tables.each_ref().map(|table| row(table, key));
        if their_row == our_row || judge.is_unchanged(old_row, their_row) {
            continue;
        }
        let place = place.field(key);
        let mut cells = Row::new();
        if let Some(kept) =
            our_row.as_ref().xor(their_row.as_ref()).filter(|_| !judge.is_unchanged(old_row, our_row))
        {
            let stays = if old_row.is_some() { Version::Changed } else { Version::Kept };
            let [ours, theirs] =
                [our_row, their_row].map(|row| row.as_ref().map_or(Version::Removed, |_| stays.clone()));
            if (judge.dispute(&place, None, ours, theirs) == Side::Ours) != our_row.is_some() {
                merged.remove(key);
                continue;
            }
            cells.clone_from(kept);
        } else {
            for column in rows.iter().flatten().flat_map(Row::keys).copied().collect::<BTreeSet<_>>() {
                let versions = rows.each_ref().map(|row| row.as_ref()?.get(column).copied());
                let describe =
                    |cell: Option<&str>| cell.map_or(Version::Removed, |text| Version::Value(text.into()));
                cells
                    .insert(column, judge.pick(&place.field(column), versions, describe).unwrap_or_default());
            }
            if their_row.is_none() {
                merged.remove(key);
                continue;
            }
        }
        // A row with no text is still a row.
        let first_column = theirs.columns().next().filter(|_| cells.is_empty()).map(|column| (column, ""));
        for (column, text) in cells.into_iter().chain(first_column) {
            merged.set(key, column, text);
        }
    }
    merged
}

/// Gives a row that one side renamed its new key in the other versions too, so that it meets the other side's edits.
fn follow_renames(tables: &mut [Strings; 3]) {
    for (side, other) in [(1, 2), (2, 1)] {
        for (old, new) in renamed_keys(&tables[0], &tables[side]) {
            if tables[other].rename(&old, &new) {
                tables[0].rename(&old, &new);
            }
        }
    }
}

/// Each key that is gone, with the only new key that has the same texts.
pub(crate) fn renamed_keys(base: &Strings, side: &Strings) -> Vec<(String, String)> {
    let mut keys_by_row = HashMap::<Row<'_>, [Vec<&str>; 2]>::new();
    for (index, [own, other]) in [[base, side], [side, base]].into_iter().enumerate() {
        for key in own.keys().filter(|key| !other.contains(key)) {
            keys_by_row.entry(row(own, key).unwrap_or_default()).or_default()[index].push(key);
        }
    }
    let rename = |(row, [gone, new]): (Row<'_>, [Vec<&str>; 2])| match (&gone[..], &new[..]) {
        ([old], [new]) if !row.is_empty() => Some(((*old).to_owned(), (*new).to_owned())),
        _ => None,
    };
    keys_by_row.into_iter().filter_map(rename).collect()
}
