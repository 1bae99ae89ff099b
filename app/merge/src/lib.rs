//! Compares versions of a project, and joins two sets of changes that were made to one.
//!
//! Screens and components are merged by element id, `strings.csv` by key, other JSON by field, scripts by line, and
//! any other file as a whole. Where both sides changed one thing, a function of the caller's chooses.
//!
//! ```
//! use quoin_formats::Bytes;
//! use quoin_merge::{Files, Side, Sides, merge};
//!
//! let files = |json: &'static str| Files::from([("screens/main.json".to_owned(), Bytes::new(json))]);
//! let base = files(r#"{ "id": "root" }"#);
//! let ours = files(r#"{ "id": "root", "clip": true }"#);
//! let theirs = files(r#"{ "id": "root", "opacity": 0.5 }"#);
//! let merged = merge([&base, &ours, &theirs], Sides::Branches, &|_| Side::Ours)?;
//! assert_eq!(merged.changes[0].to_string(), "screens/main.json, root: opacity becomes 0.5");
//! assert!(merged.conflicts.is_empty());
//! # Ok::<(), quoin_formats::FileError>(())
//! ```
//!
//! [`merge_projects`] also follows what one side renamed or removed into the other side's files. [`merge_for_git`]
//! merges the one file that git hands to a merge driver. [`differences`] lists what changed.

mod clashes;
mod difference;
mod driver;
mod fields;
mod file;
mod ids;
mod lists;
pub mod named;
mod order;
mod project;
pub mod removals;
mod report;
mod strings;
#[cfg(test)]
mod tests;
mod ties;
mod tree;
mod tree_merge;

use std::collections::{BTreeMap, BTreeSet};

use quoin_formats::{Bytes, FileError};

pub use self::{
    difference::{Difference, Kind, differences},
    driver::{MergedFile, merge_for_git},
    project::{MergedProject, merge_projects},
    report::{Change, Conflict, Place, Side, Sides, Version},
};
use self::{file::Format, report::Judge};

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
pub fn merge(
    versions: [&Files; 3],
    sides: Sides,
    choose: &dyn Fn(&Place) -> Side,
) -> Result<Merged, FileError> {
    let mut judge = Judge::new(sides, choose);
    let mut files = BTreeMap::new();
    for path in versions.iter().flat_map(|files| files.keys()).collect::<BTreeSet<_>>() {
        let versions @ [_, ours, _] = versions.map(|files| files.get(path));
        let merged = file::merge(path, Format::of(path), versions, &mut judge)?;
        if merged.as_ref() != ours {
            files.insert(path.clone(), merged);
        }
    }
    Ok(Merged { files, changes: judge.changes, conflicts: judge.conflicts })
}
