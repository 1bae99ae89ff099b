//! What the pointer hits, and what a game hears of it.

use quoin_ui::{Event, Input, Ui};
use serde_json::{Value, json};

use crate::support::*;

fn button(id: &str, more: Value) -> Value {
    and(
        json!({ "id": id, "kind": "button", "fill": "#ffffff", "layout": { "width": 100, "height": 20 } }),
        more,
    )
}

/// Whether the press was consumed, and the names of the buttons that were clicked.
fn drag(ui: &mut Ui, from: [f32; 2], to: [f32; 2]) -> (bool, Vec<String>) {
    let inputs = [Input::PointerMoved(from), Input::PointerDown, Input::PointerMoved(to), Input::PointerUp];
    let is_consumed = inputs.map(|input| ui.input(input))[1];
    let name = |event| if let Event::Clicked { name, .. } = event { Some(name) } else { None };
    (is_consumed, ui.update(SIZE).into_iter().filter_map(name).collect())
}

fn click(ui: &mut Ui, at: [f32; 2]) -> Vec<String> {
    drag(ui, at, at).1
}

#[test]
fn a_click_needs_both_press_and_release_on_the_button() {
    let (mut ui, on, off) =
        (screen(json!([button("play", json!({ "name": "Play" }))])), [5.0, 5.0], [200.0, 200.0]);
    assert_eq!(drag(&mut ui, on, on), (true, vec!["Play".into()]));
    assert_eq!(drag(&mut ui, on, off), (true, vec![]));
    assert_eq!(drag(&mut ui, off, on), (false, vec![]));
}

#[test]
fn a_disabled_button_stops_the_click_and_a_click_through_one_does_not() {
    let over = |more| screen(json!([button("under", json!({})), button("over", more)]));
    assert_eq!(drag(&mut over(json!({ "disabled": true })), [5.0, 5.0], [5.0, 5.0]), (true, vec![]));
    assert_eq!(click(&mut over(json!({ "click_through": true })), [5.0, 5.0]), ["under"]);
    assert_eq!(click(&mut over(json!({ "z": -1 })), [5.0, 5.0]), ["under"]);
}

#[test]
fn hits_follow_transforms_and_clips() {
    let turned = button("turned", json!({ "transform": { "rotate": 90, "translate": [0, 40] } }));
    let mut ui = screen(
        json!([{ "id": "window", "clip": true, "layout": { "width": 100, "height": 70 }, "children": [turned] }]),
    );
    assert_eq!(click(&mut ui, [50.0, 60.0]), ["turned"]);
    assert!(click(&mut ui, [5.0, 5.0]).is_empty() && click(&mut ui, [50.0, 90.0]).is_empty());
}
