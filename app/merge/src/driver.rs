//! Merges one file for git, and writes its conflicts as git's own markers.
//!
//! All else is merged on both sides of the markers. So taking either side throughout gives a valid file, and the
//! two differ only where somebody has to choose.

use quoin_formats::{
    Bytes, FileError,
    internal::{CONFLICT_MARKERS, decode_text, read_json},
};
use serde_json::Value;

use crate::{Change, Conflict, Judge, Side, Sides, file, file::Format};

/// What a merge driver writes, and has to say.
pub struct MergedFile {
    /// The file, with any conflicts between markers.
    pub contents: Bytes,
    /// What only they changed.
    pub changes: Vec<Change>,
    /// What both changed.
    pub conflicts: Vec<Conflict>,
}

/// Merges the base, our and their version of a file. `path` ends in its path in the project, if that is known. An
/// empty base means that both sides added the file.
pub fn merge_for_git(path: &str, versions: [&Bytes; 3]) -> Result<MergedFile, FileError> {
    let format = format_of(path, versions);
    let [base, ours, theirs] = versions;
    let base = Some(base).filter(|base| !base.is_empty());
    for (side, bytes) in
        [("the common ancestor", base), ("our version", Some(ours)), ("their version", Some(theirs))]
    {
        bytes
            .map_or(Ok(()), |bytes| format.check(path, bytes))
            .map_err(|error| FileError::new(path, format!("in {side}, {}", error.cause)).at(error.place))?;
    }
    let merge = |side| {
        let choose = |_: &_| side;
        let mut judge = Judge::new(Sides::Branches, &choose);
        let merged = file::merge(path, format, [base, Some(ours), Some(theirs)], &mut judge)?;
        let contents = merged.unwrap_or_else(|| ours.clone());
        Ok::<_, FileError>(MergedFile { contents, changes: judge.changes, conflicts: judge.conflicts })
    };
    let mut merged = merge(Side::Ours)?;
    if !merged.conflicts.is_empty() {
        let sides = [merged.contents.clone(), merge(Side::Theirs)?.contents];
        let [ours, theirs] = sides.each_ref().map(|bytes| text_of(path, format, bytes));
        // A spreadsheet needs the mark in order to read the table as UTF-8.
        let has_mark = format == Format::Strings && matches!(sides[0].first(), Some(0xef | 0xfe | 0xff));
        let mark = if has_mark { "\u{feff}" } else { "" };
        merged.contents = Bytes::new(mark.to_owned() + &with_markers(&ours?, &theirs?));
    }
    Ok(merged)
}

/// Git gives the path from the top of the repository, where the project may lie in any folder. With no path, the
/// contents have to tell.
fn format_of(path: &str, versions: [&Bytes; 3]) -> Format {
    let path = path.replace('\\', "/");
    let tails =
        path.match_indices('/').map(|(slash, _)| &path[slash + 1..]).filter(|tail| tail.contains('/'));
    let mut formats = tails.rev().chain([path.as_str()]).map(Format::of);
    let is_element = |bytes: &&Bytes| {
        read_json::<Value>(&path, bytes).is_ok_and(|root| root["id"].is_string() && root["format"].is_null())
    };
    let is_json = |bytes: &&Bytes| {
        decode_text(&path, bytes).is_ok_and(|text| text.trim_start().starts_with(['{', '[']))
    };
    match formats.find(|format| *format != Format::Other) {
        Some(format) if path.contains('/') || format != Format::Json => format,
        _ if versions.iter().any(is_element) => Format::Tree,
        _ if path.ends_with(".json") || versions.iter().any(is_json) => Format::Json,
        _ => Format::Strings,
    }
}

/// JSON is written anew, so that the two sides differ in nothing but their conflicts.
fn text_of(path: &str, format: Format, bytes: &[u8]) -> Result<String, FileError> {
    let mut text = match format {
        Format::Tree | Format::Json | Format::TranslationRecords => {
            let written = quoin_formats::internal::write_json(&read_json::<Value>(path, bytes)?);
            decode_text(path, &written)?.into_owned()
        }
        _ => decode_text(path, bytes)?.into_owned(),
    };
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// Both texts in one, with each run of lines that differ between markers.
fn with_markers(ours: &str, theirs: &str) -> String {
    let [opening, divider, closing] = CONFLICT_MARKERS;
    let whole_file = ours.len() + theirs.len();
    let patch = diffy::DiffOptions::new().set_context_len(whole_file).create_patch(ours, theirs);
    let lines: Vec<_> = patch.hunks().iter().flat_map(diffy::Hunk::lines).collect();
    if lines.is_empty() {
        return ours.to_owned();
    }
    let is_common = |line: &&diffy::Line<'_, str>| matches!(line, diffy::Line::Context(_));
    let mut text = String::new();
    for run in lines.chunk_by(|one, next| is_common(one) == is_common(next)) {
        let [mut ours, mut theirs] = [String::new(), String::new()];
        for line in run {
            match line {
                diffy::Line::Context(line) => text += line,
                diffy::Line::Delete(line) => ours += line,
                diffy::Line::Insert(line) => theirs += line,
            }
        }
        if !is_common(&run[0]) {
            text += &format!("{opening} ours\n{ours}{divider}\n{theirs}{closing} theirs\n");
        }
    }
    text
}
