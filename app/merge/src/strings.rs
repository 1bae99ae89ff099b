//! Merges string tables cell by cell.

use std::collections::BTreeSet;

use quoin_formats::{Bytes, FileError, Strings, internal::column_tags};

use crate::{Judge, Place, Version};

/// The result keeps the way in which ours is written.
pub(crate) fn merge(
    place: &Place,
    base: Option<&Bytes>,
    ours: &Bytes,
    theirs: &Bytes,
    judge: &mut Judge<'_>,
) -> Result<Bytes, FileError> {
    let read = |bytes: Option<&Bytes>| Strings::read(&place.file, bytes.map_or(&[], |bytes| bytes));
    let tables = [read(base)?, read(Some(ours))?, read(Some(theirs))?];
    let [base, ours, theirs] = &tables;
    let columns: BTreeSet<_> = column_tags(base).chain(column_tags(theirs)).map(|(name, _)| name).collect();
    let mut merged = ours.clone();
    for key in theirs.keys().chain(base.keys().filter(|key| !theirs.contains(key))) {
        for column in &columns {
            let cells = tables.each_ref().map(|table| table.get(key, column));
            let describe =
                |cell: Option<&str>| cell.map_or(Version::Removed, |text| Version::Value(text.into()));
            let cell = judge.pick(&place.field(key).field(column), cells, describe);
            if cell != cells[1] {
                merged.set(key, column, cell.unwrap_or_default());
            }
        }
        if !theirs.contains(key) && merged.columns().all(|column| merged.get(key, column).is_none()) {
            merged.remove(key);
        }
    }
    Ok(Bytes::new(merged.write()))
}
