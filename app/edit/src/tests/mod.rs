//! Edits, applied to documents with no window.

mod animating;
mod components;
mod disk;
mod drawing;
mod merging;
mod names;
mod properties;
mod random;
mod trees;
mod typography;
mod variants;

use quoin_formats::{Project, Source};
use quoin_import::Template;
use quoin_ui::Rect;
use serde_json::{Value, json};

use crate::{Document, Edit, EditError, NameKind, Slot, Target, TreeName};

fn showcase() -> Document {
    Document::new(Template::Showcase.project(), None)
}

/// A project of these files, and of an empty manifest unless they have one.
fn document_with(files: &[(&'static str, &'static str)]) -> Document {
    let manifest = [("quoin.json", r#"{ "format": 1 }"#)];
    let source = Source::memory(manifest.iter().chain(files).copied());
    Document::new(Project::open(&source).unwrap().whole().unwrap(), None)
}

/// A project of one screen.
fn document_of(screen: &'static str) -> Document {
    document_with(&[("screens/main.json", screen)])
}

fn ids(names: &[&str]) -> Vec<String> {
    names.iter().map(|name| (*name).to_owned()).collect()
}

fn slot(parent: &str, index: usize) -> Slot {
    Slot { parent: parent.into(), index }
}

fn rect(document: &Document, id: &str) -> [f32; 4] {
    let Rect { origin, size } = document.placed(id).unwrap().rect;
    [origin[0], origin[1], size[0], size[1]].map(|value| (value * 8.0).round() / 8.0)
}

fn target(document: &Document, names: &[&str]) -> Target {
    document.target(&ids(names))
}

fn nudge(document: &Document, id: &str, by: [f32; 2]) -> Edit {
    crate::geometry::reshaped(document, &ids(&[id]), |rect| crate::geometry::moved(rect, by))
}

fn rename(kind: NameKind, old: &str, new: &str) -> Edit {
    Edit::Rename { kind, old: old.into(), new: new.into() }
}

fn delete(kind: NameKind, name: &str) -> Edit {
    Edit::DeleteNamed { kind, name: name.into() }
}

/// Applies an edit that is spelled as JSON.
fn apply(document: &mut Document, edit: Value) -> Result<(), EditError> {
    document.apply(serde_json::from_value(edit).unwrap(), None)
}

/// Sets a property of an element of the open tree.
fn set(document: &mut Document, id: &str, property: &str, value: impl Into<Value>) -> Result<(), EditError> {
    document.apply(target(document, &[id]).set(property, value), None)
}

/// A file as a save would write it.
fn file(document: &Document, path: &str) -> String {
    String::from_utf8_lossy(&document.project().files()[path]).into_owned()
}
