//! The timeline, and states and variants.

use quoin_edit::{Playhead, TreeName};
use serde_json::json;

use super::*;

fn open_timeline(records: bool) -> Desk {
    let mut desk = Desk::of(
        r##"{ "id": "root", "layout": { "flow": "row", "padding": 100 },
            "animations": { "go": { "tracks": [{ "element": "a", "property": "opacity",
                "keys": [{ "at": 0, "value": 0.5 }, { "at": 0.2, "value": 1 }, { "at": 0.4, "value": 0.8 }] }] } },
            "children": [{ "id": "a", "fill": "#ff0000", "layout": { "width": 100, "height": 100 } },
                         { "id": "b", "fill": "#00ff00", "layout": { "width": 100, "height": 100 } }] }"##,
    );
    desk.act(Action::ShowPlayhead(Some(Playhead {
        owner: "root".into(),
        animation: "go".into(),
        seconds: 0.3,
        records,
    })));
    desk
}

fn times(desk: &Desk, track: usize) -> Vec<f32> {
    desk.element("root").animations["go"].tracks[track].keys.iter().map(|key| key.at).collect()
}

fn copy(desk: &mut Desk) -> String {
    desk.send(Event::Copy);
    let copied = desk.0.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    copied.expect("something was copied")
}

#[test]
fn keys_are_selected_copied_to_another_element_and_stretched_in_a_step_each() {
    let mut desk = open_timeline(false);
    let [first, second, last] = [1, 2, 3].map(|number| desk.place_of(&format!("Key {number} of opacity")));
    desk.drag_between(last + vec2(30.0, 40.0), second - vec2(10.0, 4.0));
    desk.hold(Modifiers::SHIFT);
    desk.drag_between(first, first);
    let copied = copy(&mut desk);
    desk.select(&["b"]);
    desk.send(Event::Paste(copied));
    desk.settle();
    assert_eq!((times(&desk, 1), desk.children("root").len()), (vec![0.3, 0.5, 0.7], 2));

    let (handle, tenth) = (
        desk.place_of("Stretch from the end"),
        (desk.place_of("Key 3 of opacity").x - desk.place_of("Key 2 of opacity").x) / 2.0,
    );
    desk.drag_between(handle, handle + vec2(2.0 * tenth, 0.0));
    assert_eq!(times(&desk, 1), [0.3, 0.6, 0.9]);
    desk.press(COMMAND, Key::A);
    desk.click("Apply");
    assert_eq!([times(&desk, 0), times(&desk, 1)], [[0.0, 0.2, 0.4], [0.05, 0.35, 0.65]]);
    desk.press(NONE, Key::Delete);
    assert_eq!(desk.steps(), ["Paste keys", "Stretch keys", "Stagger keys", "Delete keys"]);
    assert_eq!(desk.children("root"), ["a", "b"]);
}

#[test]
fn a_key_passes_over_another_without_taking_it_along() {
    let mut desk = open_timeline(false);
    let [first, second, _] = [1, 2, 3].map(|number| desk.place_of(&format!("Key {number} of opacity")));
    desk.drag_between(first, first + (second - first) * 4.0);
    assert_eq!((times(&desk, 0), desk.steps()), (vec![0.2, 0.4, 0.8], vec!["Move keys"]));
}

#[test]
fn a_recorded_drag_moves_no_neighbour() {
    let mut desk = open_timeline(true);
    desk.drag(COMMAND, [150.0, 150.0], [450.0, 350.0]);
    let track = &desk.element("root").animations["go"].tracks[1];
    assert_eq!((&*track.property, &track.keys[1].value), ("transform.translate", &Some(json!([300, 200]))));
    assert_eq!((desk.children("root"), desk.rect("b")[0]), (vec!["a", "b"], 200.0));
}

#[test]
fn a_component_with_no_style_is_edited_in_a_state_and_a_variant() {
    let mut desk = Desk::of(
        r##"{ "id": "root", "children": [{ "id": "skill", "layout": { "width": 90, "height": 90 }, "children": [
            { "id": "icon", "fill": "#111111", "layout": { "width": 50, "height": 50 } }] }] }"##,
    );
    desk.select(&["skill"]);
    desk.run("Create component");
    desk.act(Action::ShowTree(TreeName::Component("skill".into())));
    desk.click("Make it a button");
    desk.select(&["icon"]);
    desk.click("State Hovered");
    desk.press(Modifiers::SHIFT, Key::ArrowRight);
    desk.click("Add variant");
    desk.fill_in("Opacity", "50");
    let when = json!({ "Hovered": { "layout.x": 10 }, "variant=Variant 2, Hovered": { "opacity": 0.5 } });
    assert_eq!(json!(desk.project().components["skill"].children[0].when), when);
}
