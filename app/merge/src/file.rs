//! Merges one file, in the way that suits what it holds.

use quoin_formats::{
    Bytes, FileError, Strings,
    internal::{PIXEL_FONT_EXTENSION, is_script, read_json, write_json},
};
use serde_json::Value;

use crate::{Judge, Place, Sides, Version, fields, strings, tree::Tree, tree_merge};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Format {
    /// A screen or a component.
    Tree,
    Strings,
    /// Which source each translation was made from.
    TranslationRecords,
    Json,
    Script,
    Other,
}

impl Format {
    /// By a path in the project.
    pub fn of(path: &str) -> Self {
        let folder = path.split_once('/').map_or("", |(folder, _)| folder);
        match (folder, path.rsplit_once('.').map_or("", |(_, extension)| extension)) {
            _ if path == "strings.csv" => Self::Strings,
            _ if is_script(path) => Self::Script,
            ("screens" | "components", "json") => Self::Tree,
            ("translations", "json") => Self::TranslationRecords,
            ("" | "styles" | "data" | "imports" | "playtests", "json") => Self::Json,
            (_, extension) if extension == PIXEL_FONT_EXTENSION => Self::Json,
            _ => Self::Other,
        }
    }

    /// Fails if a file cannot be read as this.
    pub fn check(self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        match self {
            Self::Tree => Tree::new(path, &read_json(path, bytes)?).map(drop),
            Self::Strings => Strings::read(path, bytes).map(drop),
            Self::TranslationRecords | Self::Json => read_json::<Value>(path, bytes).map(drop),
            Self::Script | Self::Other => Ok(()),
        }
    }
}

/// `None` stands for a file that is absent.
pub(crate) fn merge(
    path: &str,
    format: Format,
    versions: [Option<&Bytes>; 3],
    judge: &mut Judge<'_>,
) -> Result<Option<Bytes>, FileError> {
    let [base, ours, theirs] = versions;
    if theirs == ours || judge.is_unchanged(base, theirs) {
        return Ok(ours.cloned());
    }
    let place = Place::of_file(path);
    // A version that cannot be read has no parts to merge, but may still be chosen.
    let is_readable = || versions.iter().flatten().all(|bytes| format.check(path, bytes).is_ok());
    let merged = match (ours, theirs, format) {
        (None, ..) | (_, None, _) | (.., Format::Other) => None,
        _ if !is_readable() => None,
        (Some(ours), Some(theirs), Format::Strings) => {
            Some(strings::merge(&place, base, ours, theirs, judge)?)
        }
        (Some(ours), Some(theirs), Format::Script) => {
            let merged = base.and_then(|base| merge_lines([base, ours, theirs]));
            merged.inspect(|_| judge.note(&place, Version::Changed))
        }
        (Some(ours), Some(theirs), _) => merge_json(&place, format, base, [ours, theirs], judge)?,
    };
    Ok(merged.or_else(|| judge.whole(&place, versions).cloned()))
}

/// As git merges text. `None` if that gives a conflict.
pub(crate) fn merge_lines([base, ours, theirs]: [&Bytes; 3]) -> Option<Bytes> {
    diffy::merge_bytes(base, ours, theirs).ok().map(Bytes::new)
}

/// `None` if the versions have too little in common to be merged by their parts.
fn merge_json(
    place: &Place,
    format: Format,
    base: Option<&Bytes>,
    [ours, theirs]: [&Bytes; 2],
    judge: &mut Judge<'_>,
) -> Result<Option<Bytes>, FileError> {
    let read = |bytes: &Bytes| {
        let mut value = read_json::<Value>(&place.file, bytes)?;
        // Only in the data does a script see the difference.
        if !place.file.starts_with("data/") {
            drop_empty_fractions(&mut value);
        }
        Ok::<_, FileError>(value)
    };
    let (base_value, our_value, their_value) = (base.map(read).transpose()?, read(ours)?, read(theirs)?);
    let earlier_conflicts = judge.conflicts.len();
    let merged = match (format, &base_value) {
        (Format::Tree, _) => tree_merge::merge(place, base_value.as_ref(), &our_value, &their_value, judge)?,
        // Two people each made a style or a set of data, and happened to give them one name.
        (Format::Json, None) if judge.sides == Sides::Branches => None,
        _ => fields::merge(place, [base_value.as_ref(), Some(&our_value), Some(&their_value)], judge),
    };
    if format == Format::TranslationRecords {
        // The conflict is in `strings.csv` too, and a record that does not fit the translation there is ignored.
        let own = judge.conflicts.split_off(earlier_conflicts).into_iter();
        judge.conflicts.extend(own.filter(|conflict| conflict.place.property.ends_with(".comment")));
    }
    // A merge of the lines keeps the way in which people wrote the file, so it is used if it comes to the same.
    let as_written = |merged: &Value| {
        let lines = merge_lines([base?, ours, theirs])?;
        read(&lines).is_ok_and(|value| value == *merged).then_some(lines)
    };
    Ok(merged.map(|merged| match merged == our_value {
        true => ours.clone(),
        false => as_written(&merged).unwrap_or_else(|| Bytes::new(write_json(&merged))),
    }))
}

/// Turns `200.0` into `200`, as a save does, so that saving a file which a script wrote changes no value.
fn drop_empty_fractions(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_empty_fractions),
        Value::Object(fields) => fields.values_mut().for_each(drop_empty_fractions),
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|number| f64::from(*number as i32) == *number) {
                *number = (whole as i32).into();
            }
        }
        _ => {}
    }
}
