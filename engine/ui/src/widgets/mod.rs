//! The built-in kinds of element. They use only what is public, as a game's own do: a test compiles
//! this folder outside the crate.

mod basic;
mod dialog;
mod dropdown;
mod gauge;
mod input_labels;
mod key_capture;
mod list;
mod particles;
mod prompt;
mod scroll;
mod shapes;
mod stick;
mod text_field;
mod toggle;

use std::sync::Arc;

use quoin_formats::{Anchor, Edge, Element, Layout, make};

pub(crate) use self::text_field::{select_text, text_selection};
use crate::{ElementId, Error, Painter, Ui, Value};

/// In the order of the editor's menus. The first also draws every kind that has no painter.
pub(crate) fn all() -> Vec<(&'static str, Arc<dyn Painter>)> {
    vec![
        ("box", Arc::new(basic::Plain::BOX)),
        ("text", Arc::new(basic::Plain::TEXT)),
        ("image", Arc::new(basic::Image)),
        ("button", Arc::new(basic::Button)),
        ("ellipse", Arc::new(shapes::Ellipse)),
        ("polygon", Arc::new(shapes::Path { is_closed: true })),
        ("line", Arc::new(shapes::Path { is_closed: false })),
        ("checkbox", Arc::new(toggle::Toggle::CHECKBOX)),
        ("switch", Arc::new(toggle::Toggle::SWITCH)),
        ("radio", Arc::new(toggle::Choice { is_tab: false })),
        ("slider", Arc::new(gauge::Slider)),
        ("dropdown", Arc::new(dropdown::Dropdown)),
        ("text_field", Arc::new(text_field::TextField)),
        ("key_capture", Arc::new(key_capture::KeyCapture)),
        ("stick", Arc::new(stick::Stick)),
        ("tab", Arc::new(toggle::Choice { is_tab: true })),
        ("progress", Arc::new(gauge::Progress)),
        ("radial", Arc::new(gauge::Radial)),
        ("prompt", Arc::new(prompt::Prompt)),
        ("particles", Arc::new(particles::Emitter)),
        ("scroll", Arc::new(scroll::Area(None))),
        ("list", Arc::new(list::List)),
        ("modal", Arc::new(dialog::Modal)),
        ("tooltip", Arc::new(dialog::Tooltip)),
        ("popup", Arc::new(dropdown::Popup)),
        ("menu", Arc::new(scroll::Area(Some("@menu")))),
        ("option", Arc::new(dropdown::Item)),
        ("scroll_bar", Arc::new(scroll::ScrollBar)),
    ]
}

fn made(kind: &str, id: String) -> Element {
    make!(Element { kind: Some(kind.into()), ..Element::new(id) })
}

/// Ties these edges to the parent's.
fn tie(layout: &mut Layout, edges: &[Edge]) {
    edges.iter().for_each(|edge| layout.set_anchor(*edge, Some(Anchor::default())));
}

const ALL_SIDES: [Edge; 4] = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom];

/// Lends a painter its memory beside the UI. The element must not be signalled meanwhile.
fn with_memory<T: Default + Send + 'static, R>(
    ui: &mut Ui,
    id: ElementId,
    work: impl FnOnce(&mut T, &mut Ui) -> Result<R, Error>,
) -> Result<R, Error> {
    let mut memory: T = std::mem::take(ui.memory(id)?);
    let outcome = work(&mut memory, ui);
    *ui.memory(id)? = memory;
    outcome
}

/// A number as a value, which is a whole one if it can be. Three steps of 0.1 are 0.3.
fn tidy(number: f64) -> Value {
    let rounded = if number.abs() < 1e6 { (number * 1e9).round() / 1e9 } else { number };
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}

/// Equality in which 1 is 1.0.
fn is_same(a: &Value, b: &Value) -> bool {
    a == b || a.as_f64().is_some_and(|a| Some(a) == b.as_f64())
}
