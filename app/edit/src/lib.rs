//! A project that is open, and every change that can be made to it. It needs no window.
//!
//! An [`Edit`] is a value: it can be logged, sent as JSON and replayed. A [`Document`] applies edits, keeps their
//! history, and runs the engine that shows the result.
//!
//! ```
//! use quoin_edit::{Document, Edit};
//!
//! let mut document = Document::new(quoin_import::Template::Blank.project(), None);
//! let line = r#"{ "set": { "screen": "main", "element": "title", "property": "opacity", "value": 0.5 } }"#;
//! document.apply(serde_json::from_str::<Edit>(line)?, None)?;
//! assert_eq!(document.outline().element("title").unwrap().opacity, Some(0.5));
//! assert_eq!(document.history().undo_label(), Some("Change opacity"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `edit.rs` lists the edits, and `dispatch.rs` leads each to the module that carries it out. Those modules also
//! have what a panel needs in order to make an edit.

pub mod animations;
mod arrange;
pub mod assets;
pub mod clipboard;
pub mod components;
pub mod data;
pub mod data_sets;
mod difference;
mod dispatch;
mod document;
mod draft;
mod edit;
mod error;
pub mod flow;
pub mod fonts;
pub mod geometry;
pub mod images;
pub mod keys;
pub mod kinds;
mod label;
mod manual;
mod names;
pub mod overrides;
pub mod paths;
pub mod pixel_fonts;
mod play_tests;
pub mod presets;
mod properties;
mod reading;
mod rename;
pub mod rich_text;
mod scaling;
mod screens;
pub mod scripts;
mod settings;
pub mod spacing;
mod spares;
pub mod strings;
pub mod styles;
mod tabs;
mod target;
#[cfg(test)]
mod tests;
pub mod text_styles;
mod tokens;
mod tree;
pub mod uses;
pub mod variants;

pub use quoin_formats::internal::{NameKind, TreeName};

pub use self::{
    document::{
        Dispute, Document, FileCopier, GestureId, History, Outline, Row, ViewAids, is_same_project,
        staged_name, staged_project, tree_staged_as,
    },
    edit::Edit,
    error::EditError,
    manual::{edit_manual, edit_schema},
    names::unused_name,
    properties::set_value,
    target::{ControlState, Playhead, Scope, Slot, Target, Variation},
};
