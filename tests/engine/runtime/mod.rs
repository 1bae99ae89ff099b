//! The runtime as a game uses it: components, styles, widgets, input, data, motion, languages and scripts.

mod checks;
mod components;
mod contents;
mod data;
mod emberfall;
mod fields;
mod focus;
mod in_code;
mod languages;
mod lists;
mod live;
mod motion;
mod overrides;
mod scripts;
mod shipping;
mod showcase;
mod styles;
mod text;
mod variants;
mod widgets;

use std::sync::Arc;

use quoin_formats::{Project, Source};
use quoin_ui::{Button, Direction, Event, Input, Key, Modifiers, Rule, Ui};
use serde_json::{Value, json};

use crate::support::*;

const UP: Button = Button::Pad(Direction::Up);
const DOWN: Button = Button::Pad(Direction::Down);
const LEFT: Button = Button::Pad(Direction::Left);
const RIGHT: Button = Button::Pad(Direction::Right);

/// A project of these files, with the showcase's fonts and images. A text is written as it is, and all else as JSON.
pub fn project(files: Value) -> Project {
    let base = project_of(&json!({ "id": "root" }));
    let mut manifest = json!({ "format": 1, "reference_size": SIZE, "locales": ["en", "ar", "ja"], "fonts": base.manifest.fonts });
    let mut all = std::collections::BTreeMap::new();
    for (path, contents) in files.as_object().unwrap() {
        match contents {
            Value::Object(fields) if path == "quoin.json" => {
                manifest.as_object_mut().unwrap().extend(fields.clone())
            }
            Value::Array(_) => {
                _ = all.insert(path.as_str(), json!({ "id": "root", "children": contents }).to_string())
            }
            _ => {
                _ = all.insert(
                    path.as_str(),
                    contents.as_str().map_or_else(|| contents.to_string(), str::to_owned),
                )
            }
        }
    }
    all.insert("quoin.json", manifest.to_string());
    let opened = Project::open(&Source::memory(all)).unwrap();
    assert_eq!(opened.warnings, []);
    let mut project = opened.whole().unwrap();
    let own = std::mem::replace(&mut project.assets, base.assets);
    Arc::make_mut(&mut project.assets).extend(own.iter().map(|(path, bytes)| (path.clone(), bytes.clone())));
    project
}

/// A screen whose root holds these elements, with this data.
fn with_data(data: Value, children: Value) -> Ui {
    run(project(json!({ "data/default.json": data, "screens/main.json": children })))
}

fn text(ui: &Ui, element: &str) -> String {
    ui.placed(id(ui, element)).unwrap().text.unwrap_or_default().replace(['\u{2068}', '\u{2069}'], "")
}

fn is_shown(ui: &Ui, element: &str) -> bool {
    ui.by_id(element).is_some_and(|element| ui.placed(element).unwrap().shown)
}

fn focused(ui: &Ui) -> &str {
    ui.focused().map_or("", |element| &ui.element(element).unwrap().id)
}

fn problems(ui: &Ui) -> Vec<(Rule, String)> {
    ui.problems().into_iter().map(|problem| (problem.rule, problem.to_string())).collect()
}

#[track_caller]
fn assert_problem(ui: &Ui, rule: Rule, phrase: &str) {
    assert!(
        problems(ui).iter().any(|(found, text)| *found == rule && text.contains(phrase)),
        "{:?}",
        problems(ui)
    );
}

fn middle(ui: &Ui, element: &str) -> [f32; 2] {
    ui.placed(id(ui, element)).unwrap().bounds().center()
}

fn feed(ui: &mut Ui, inputs: impl IntoIterator<Item = Input>) -> Vec<Event> {
    inputs.into_iter().for_each(|input| _ = ui.input(input));
    ui.update(SIZE)
}

fn click_at(ui: &mut Ui, at: [f32; 2]) -> Vec<Event> {
    feed(ui, [Input::PointerMoved(at), Input::PointerDown, Input::PointerUp])
}

fn click(ui: &mut Ui, element: &str) -> Vec<Event> {
    click_at(ui, middle(ui, element))
}

fn press(ui: &mut Ui, buttons: &[Button]) -> Vec<Event> {
    ui.show_focus(true);
    feed(ui, buttons.iter().flat_map(|button| [Input::ButtonDown(*button), Input::ButtonUp(*button)]))
}

fn key_with(ui: &mut Ui, key: Key, held: Modifiers) -> Vec<Event> {
    feed(ui, [Input::KeyDown(key, held), Input::KeyUp(key)])
}

fn key(ui: &mut Ui, key: Key) -> Vec<Event> {
    key_with(ui, key, Modifiers::default())
}

/// Runs frames of a sixtieth of a second.
fn wait(ui: &mut Ui, seconds: f32) -> Vec<Event> {
    let frame = |_| {
        ui.advance(1.0 / 60.0);
        ui.update(SIZE)
    };
    (0..(seconds * 60.0).round() as u32).flat_map(frame).collect()
}

fn clicked(events: &[Event]) -> Vec<&str> {
    events
        .iter()
        .filter_map(|event| if let Event::Clicked { name, .. } = event { Some(name.as_str()) } else { None })
        .collect()
}

fn button(id: &str, [x, y]: [u32; 2]) -> Value {
    json!({ "id": id, "kind": "button", "text": id, "layout": { "x": x, "y": y, "width": 90, "height": 36 } })
}
