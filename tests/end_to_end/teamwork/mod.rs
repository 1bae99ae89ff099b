//! The commands for teams and tools: merge, diff, test, edit and mcp.

mod editing;
mod mcp;
mod merging;
mod play_tests;
mod reviewing;

use serde_json::{Value, json};

use crate::support::*;

/// A folder with a blank project in `ui`.
fn blank() -> Folder {
    let folder = Folder::new();
    folder.quoin("new ui", &[]).succeeds();
    folder
}

fn set(element: &str, property: &str, value: impl Into<Value>) -> Value {
    json!({ "set": { "screen": "main", "element": element, "property": property, "value": value.into() } })
}

fn add(parent: &str, element: Value) -> Value {
    json!({ "add": { "screen": "main", "parent": parent, "elements": [element] } })
}

fn text_of(folder: &Folder, file: &str) -> String {
    String::from_utf8(folder.read(file)).unwrap()
}
