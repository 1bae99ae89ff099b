//! Joins two sets of changes that were made to the same files of a project.
//!
//! Screens and components are merged by element id, `strings.csv` by key, other JSON by field, and any other file as
//! a whole. Where both sides changed one thing, a function of the caller's chooses.
//!
//! ```
//! use quoin_formats::Bytes;
//! use quoin_merge::{Files, Side, merge};
//!
//! let files = |json: &'static str| Files::from([("screens/main.json".to_owned(), Bytes::new(json))]);
//! let base = files(r#"{ "id": "root" }"#);
//! let ours = files(r#"{ "id": "root", "clip": true }"#);
//! let theirs = files(r#"{ "id": "root", "opacity": 0.5 }"#);
//! let merged = merge([&base, &ours, &theirs], &|_| Side::Ours)?;
//! assert_eq!(merged.changes[0].to_string(), "screens/main.json, root: opacity becomes 0.5");
//! assert!(merged.conflicts.is_empty());
//! # Ok::<(), quoin_formats::FileError>(())
//! ```

mod fields;
mod order;
mod report;
mod strings;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{
    Bytes, FileError,
    internal::{read_json, write_json},
};
use serde_json::Value;

use self::report::Judge;
pub use self::report::{Change, Conflict, Place, Side, Version};

/// A project's files, by path.
pub type Files = BTreeMap<String, Bytes>;

/// What a merge came to.
pub struct Merged {
    /// The files that now differ from ours: their contents, or `None` for one that is gone.
    pub files: BTreeMap<String, Option<Bytes>>,
    /// What only they changed, and so was taken.
    pub changes: Vec<Change>,
    /// What both changed.
    pub conflicts: Vec<Conflict>,
}

/// Merges three versions: the common base, ours and theirs.
pub fn merge(versions: [&Files; 3], choose: &dyn Fn(&Place) -> Side) -> Result<Merged, FileError> {
    let mut judge = Judge::new(choose);
    let mut files = BTreeMap::new();
    for path in versions.iter().flat_map(|files| files.keys()).collect::<BTreeSet<_>>() {
        let [base, ours, theirs] = versions.map(|files| files.get(path));
        if theirs == base || theirs == ours {
            continue;
        }
        let merged = merge_file(path, [base, ours, theirs], &mut judge)?;
        if merged.as_ref() != ours {
            files.insert(path.clone(), merged);
        }
    }
    Ok(Merged { files, changes: judge.changes, conflicts: judge.conflicts })
}

fn merge_file(
    path: &str,
    versions: [Option<&Bytes>; 3],
    judge: &mut Judge<'_>,
) -> Result<Option<Bytes>, FileError> {
    let place = Place::of_file(path);
    let [base, ours, theirs] = versions;
    if let (Some(ours), Some(theirs)) = (ours, theirs) {
        if path == "strings.csv" {
            return strings::merge(&place, base, ours, theirs, judge).map(Some);
        }
        let folder = path.split_once('/').map_or("", |(folder, _)| folder);
        let is_tree = matches!(folder, "screens" | "components");
        if path.ends_with(".json") && (is_tree || matches!(folder, "" | "styles" | "data")) {
            let base: Option<Value> = base.map(|bytes| read_json(path, bytes)).transpose()?;
            let (ours, theirs): (Value, Value) = (read_json(path, ours)?, read_json(path, theirs)?);
            let merged = match &base {
                Some(base) if is_tree => tree::merge(&place, [base, &ours, &theirs], judge),
                None if is_tree => None,
                _ => fields::merge(&place, [base.as_ref(), Some(&ours), Some(&theirs)], judge),
            };
            if let Some(merged) = merged {
                return Ok(Some(Bytes::new(write_json(&merged))));
            }
        }
    }
    Ok(judge.whole(&place, versions).cloned())
}
