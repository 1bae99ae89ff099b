//! Data that changes under the player's hand, fingers and gamepads, and things that take time.

mod dragging;
mod fields;
mod formulas;
mod keys;
mod layout;
mod motion;
mod pointing;
mod random;
mod rows;
mod scrolling;
mod touch;

use quoin_ui::internal::quad_count;

use super::*;

/// Each of these repeats its children in its own way.
const REPEATERS: [&str; 3] = ["list", "scroll", "box"];

fn people(count: usize) -> Value {
    (0..count)
        .map(|number| json!({ "id": format!("p{number}"), "team": "red", "note": "", "ready": false }))
        .collect()
}

fn sized(id: &str, kind: &str, [x, y, width, height]: [u32; 4]) -> Value {
    json!({ "id": id, "kind": kind, "layout": { "x": x, "y": y, "width": width, "height": height } })
}

/// A column, 300 by 200, with a row for each item of `items`.
fn column(kind: &str, rows: Value) -> Value {
    let layout = json!({ "flow": "column", "width": 300, "height": 200 });
    json!({ "id": "list", "kind": kind, "layout": layout, "bind": { "items": "items" }, "children": rows })
}

fn plain_row() -> Value {
    json!({ "id": "row", "kind": "button", "layout": { "width": "fill", "height": 40 }, "bind": { "text": "item.id" } })
}

/// In pixels of the target, with any transform.
fn seen_at(ui: &Ui, element: &str) -> [f32; 2] {
    ui.placed(id(ui, element)).unwrap().bounds().origin
}

fn offset(ui: &Ui, scroller: &str) -> [f64; 2] {
    ui.scroll_position(id(ui, scroller)).unwrap().offset
}

fn data(ui: &Ui, path: &str) -> Value {
    ui.data(path).cloned().unwrap_or_default()
}

/// Puts a finger down, and moves it over ten frames. It stays down.
fn slide(ui: &mut Ui, finger: u64, from: [f32; 2], to: [f32; 2]) -> Vec<Event> {
    let mut events = feed(ui, [Input::TouchDown(finger, from)]);
    for step in 1..=10 {
        ui.advance(1.0 / 60.0);
        let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / 10.0);
        events.extend(feed(ui, [Input::TouchMoved(finger, at)]));
    }
    events
}

fn tap(ui: &mut Ui, finger: u64, at: [f32; 2]) -> Vec<Event> {
    feed(ui, [Input::TouchDown(finger, at), Input::TouchUp(finger)])
}

fn called(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(
            |event| if let Event::Call { function, .. } = event { Some(function.as_str()) } else { None },
        )
        .collect()
}

/// Actions that call a function named for each trigger.
fn calling(triggers: &[&str]) -> Value {
    json!({ "on": triggers.iter().map(|trigger| ((*trigger).to_owned(), json!([{ "call": trigger }]))).collect::<Value>() })
}

#[test]
fn the_lobby_sample_passes_its_checks_and_runs() {
    let project = open(&repository().join("samples/lobby"));
    assert_eq!(quoin_bake::check(&project, &Default::default()).unwrap(), []);
    let exported = quoin_bake::export(&project, &Default::default()).unwrap();
    assert_eq!(exported.warnings, []);
    let (mut ui, mut scripts) = (Ui::new(exported.bundle).unwrap(), quoin_script::Scripts::default());
    for screen in ["crew", "deck", "bag", "options"] {
        ui.open(screen).unwrap();
        for _ in 0..160 {
            ui.advance(0.125);
            scripts.update(&mut ui, [1280, 720]);
        }
        assert_eq!(
            (scripts.take_messages(), problems(&ui), ui.stats().draw_calls),
            (vec![], vec![], 1),
            "{screen}"
        );
    }
    assert!(data(&ui, "log").as_array().unwrap().len() > 4 && data(&ui, "seconds").as_u64() > Some(15));
}
