//! The limits, just under and just over.

mod bombs;
mod documents;
mod files;

use quoin_formats::{FileError, Project, Source, internal::limits};
use serde_json::{Value, json};

use crate::{forged, support::*};

const MAIN: &str = "screens/main.json";

/// These files, with the least `quoin.json` unless they have one.
fn opened(files: impl IntoIterator<Item = (impl Into<String>, impl ToString)>) -> Result<Project, FileError> {
    let files = files.into_iter().map(|(path, contents)| (path.into(), contents.to_string()));
    let manifest = ("quoin.json".to_owned(), json!({ "format": 1 }).to_string());
    Project::open(&Source::memory([manifest].into_iter().chain(files)))?.whole()
}

/// The limit itself passes, and one more is refused with the file and the limit.
#[track_caller]
fn assert_limit<T, E: ToString>(file: &str, limit: u64, attempt: impl Fn(u64) -> Result<T, E>) {
    if let Err(error) = attempt(limit) {
        panic!("{limit} is refused: {}", error.to_string());
    }
    let error = attempt(limit + 1).err().unwrap_or_else(|| panic!("more than {limit} passes")).to_string();
    assert!(error.contains(file) && error.contains(&limit.to_string()), "{error}");
}

/// A tree of this many levels, each with these fields.
fn nested(levels: u64, fields: &str) -> String {
    let opening: String =
        (1..levels).map(|level| format!(r#"{{ "id": "n{level}", {fields} "children": ["#)).collect();
    format!(r#"{opening}{{ "id": "leaf" }}{}"#, "] }".repeat(levels as usize - 1))
}

fn instances(of: &str, count: u64) -> Vec<Value> {
    (0..count).map(|index| json!({ "id": format!("i{index}"), "instance": { "of": of } })).collect()
}
