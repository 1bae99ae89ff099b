//! Projects, trees and plays as JSON for a tool to read.

use quoin_formats::{
    Project,
    internal::{Property, read_json},
};
use quoin_play::{Player, test_names};
use quoin_ui::{Event, Ui};
use serde_json::{Value, json};

pub fn project(project: &Project) -> anyhow::Result<Value> {
    let files = project.files();
    Ok(json!({
        "settings": read_json::<Value>("quoin.json", &files["quoin.json"])?,
        "displays": project.manifest.displays(),
        "screens": Vec::from_iter(project.screens.keys()),
        "components": Vec::from_iter(project.components.keys()),
        "styles": Vec::from_iter(project.styles.keys()),
        "data": Vec::from_iter(project.data.keys()),
        "play_tests": Vec::from_iter(test_names(project)),
        "files": Vec::from_iter(files.keys()),
    }))
}

/// An element of a file's JSON.
pub fn find<'a>(element: &'a mut Value, id: &str) -> Option<&'a mut Value> {
    if element["id"] == id {
        return Some(element);
    }
    element.get_mut("children")?.as_array_mut()?.iter_mut().find_map(|child| find(child, id))
}

/// Gives each element of a file's JSON its `@rect`, and below a depth replaces children by their ids.
pub fn add_layout(element: &mut Value, ui: &Ui, depth: usize) {
    let placed = element["id"].as_str().and_then(|id| ui.placed(ui.by_id(id)?));
    let rect = placed.map(|placed| [placed.rect.origin, placed.rect.size].concat());
    let rounded =
        rect.map(|rect| Vec::from_iter(rect.iter().map(|side| (f64::from(*side) * 10.0).round() / 10.0)));
    let Value::Object(fields) = element else { return };
    fields.shift_insert(1, "@rect".into(), json!(rounded));
    for child in fields.get_mut("children").and_then(Value::as_array_mut).into_iter().flatten() {
        match depth.checked_sub(1) {
            Some(below) => add_layout(child, ui, below),
            None => *child = child["id"].take(),
        }
    }
}

/// The rows of the manual's list of properties whose paths contain some words.
pub fn properties(filter: &str) -> String {
    let is_wanted = |line: &&str| match line.strip_prefix("| `").and_then(|row| row.split_once('`')) {
        Some((path, _)) if Property::named(path).is_some() => path.contains(filter),
        _ => true,
    };
    let manual = quoin_formats::internal::property_manual();
    let table = manual.lines().skip_while(|line| !line.starts_with("| Path |"));
    Vec::from_iter(table.filter(is_wanted)).join("\n")
}

/// Where a play has got to.
pub fn play(player: &Player, paths: &[String]) -> Value {
    let ui = &player.ui;
    let id_of = |element| ui.element(element).ok().map(|element| &element.id);
    let shown = ui.accessible_elements().into_iter().map(|own| {
        let value = own.is_checked.map_or(own.value, Value::from);
        json!({ "id": id_of(own.element), "role": own.role, "label": own.label, "value": value, "disabled": own.is_disabled })
    });
    let calls = player.calls().into_iter().map(|(function, with)| json!({ "call": function, "with": with }));
    json!({
        "screens": Vec::from_iter(ui.screens().map(|(_, name)| name)),
        "focus": ui.focused().and_then(id_of),
        "events": Vec::from_iter(player.events.iter().filter_map(event)),
        "last_calls": Vec::from_iter(calls),
        "printed": player.printed,
        "data": serde_json::Map::from_iter(paths.iter().map(|path| (path.clone(), json!(ui.data(path))))),
        "elements": Vec::from_iter(shown),
    })
}

fn event(event: &Event) -> Option<Value> {
    Some(match event {
        Event::Clicked { name, item, .. } => json!({ "clicked": name, "item": item }),
        Event::Changed { name, value, .. } => json!({ "changed": name, "value": value }),
        Event::Submitted { name, .. } => json!({ "submitted": name }),
        Event::Link { target, .. } => json!({ "link": target }),
        Event::Opened(screen) => json!({ "opened": screen }),
        Event::Closed(screen) => json!({ "closed": screen }),
        Event::Call { function, .. } => json!({ "call": function }),
        Event::Sound { name, .. } => json!({ "sound": name }),
        Event::Dropped { from, to, .. } => json!({ "dropped": from, "on": to }),
        Event::Back => json!("back"),
        _ => return None,
    })
}
