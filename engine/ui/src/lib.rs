//! Quoin's runtime: what a game depends on.
//!
//! A [`Ui`] takes a bundle, [`Input`] and a screen size, and gives back [`Event`]s and a [`DrawList`].
//! It reads no file or clock and touches no GPU: `quoin-wgpu` draws the list. Every kind of element,
//! built in or a game's own, is a [`Painter`]. A [`Sketch`] draws text and shapes with no elements at all.
//!
//! ```
//! use quoin_ui::{Event, Input, Ui, formats::{Project, Source}};
//!
//! let source = Source::memory([
//!     ("quoin.json", r#"{ "format": 1, "name": "Hello" }"#),
//!     ("screens/title.json", r##"{ "id": "root", "children": [
//!         { "id": "play", "kind": "button", "fill": "#ff8800", "layout": { "width": 200, "height": 60 } }
//!     ] }"##),
//! ]);
//! // A game calls `Ui::new(Bundle::from_bytes(..)?)` instead.
//! let mut ui = Ui::from_project(Project::open(&source)?.whole()?);
//! ui.open("title")?;
//! ui.update([1280, 720]);
//!
//! assert!(ui.input(Input::PointerMoved([100.0, 30.0])));
//! ui.input(Input::PointerDown);
//! ui.input(Input::PointerUp);
//! assert!(matches!(&ui.update([1280, 720])[..], [Event::Clicked { name, .. }] if name == "play"));
//! assert_eq!(ui.stats().draw_calls, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod audit;
mod controls;
mod data;
mod draw;
mod elements;
mod frame;
mod input;
mod inspect;
mod layout;
mod matrix;
mod motion;
mod paint;
mod painter;
mod place;
pub mod plain;
mod pooling;
mod problem;
mod rect;
mod reload;
mod resources;
mod screens;
mod settle;
mod sketch;
mod structure;
mod styling;
mod tree;
mod ui;
mod view;
mod widgets;
mod words;

pub use draw::DrawList;
pub use input::{Button, Direction, Event, Input, Key, Modifiers};
pub use inspect::{DrawCall, Placed, Reason, Stats};
pub use matrix::Matrix;
pub use paint::{Canvas, Context, Corner, GlyphBox, ImageLook, Pooled, TextLayout, TextLook};
pub use painter::{Interaction, Painter, Role, Signal};
pub use problem::{Error, Problem, Rule};
pub use quoin_formats as formats;
pub use quoin_formats::Bundle;
#[doc(inline)]
pub use quoin_text::{Cell, graphemes};
pub use rect::Rect;
pub use serde_json::{Value, json};
pub use sketch::Sketch;
pub use tree::ElementId;
pub use ui::Ui;

// For Quoin's own renderer, editor and export.
#[doc(hidden)]
pub use crate::{
    draw::gpu,
    input::{FocusGraph, FocusLink},
    resources::{Content, PoolEntry},
    view::Camera,
};
