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

// Each module imports only those listed before it in `docs/contributing/architecture.md`, and a test holds them to that.
mod api;
mod content;
mod data;
mod error;
mod event;
mod graphics;
mod handle;
mod input;
#[doc(hidden)]
pub mod internal;
mod matrix;
mod messages;
mod paint;
mod painter;
mod passes;
mod problem;
mod resources;
mod tree;
mod ui;
mod view;
mod widgets;

pub use api::{Accessible, DrawCall, Placed, Reason, SharedUis, Sketch, Stats, WorldQuad};
pub use error::Error;
pub use event::{
    Button, Device, Direction, Event, EventSource, GamepadFamily, Input, Key, Modifiers, Signal,
};
pub use handle::ElementId;
pub use matrix::Matrix;
pub use paint::{Canvas, Context, Corner, GlyphBox, ImageLook, Pooled, TextLayout};
pub use painter::{Painter, Setting, Template, WidgetInfo};
pub use problem::{Problem, Rule};
#[doc(inline)]
pub use quoin_draw::{DrawList, Rect, plain, simple};
pub use quoin_formats as formats;
pub use quoin_formats::Bundle;
#[doc(inline)]
pub use quoin_text::{Cell, graphemes};
pub use resources::{Preload, TextLook};
pub use serde_json::{Value, json};
pub use tree::{Interaction, Role, ScrollPosition};
pub use ui::Ui;
