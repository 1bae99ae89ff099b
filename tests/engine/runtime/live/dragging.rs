//! Drag and drop, by mouse, finger and gamepad.

use super::*;

/// A bag in rows of 40, and at its right a slot for a weapon.
fn inventory(count: usize, effect: &str) -> Ui {
    let drag = json!({ "drag": { "accepts": ["*"], "effect": effect }, "bind": { "text": "item.id", "drag.kind": "item.kind" } });
    let hand =
        json!({ "drag": { "kind": "weapon", "accepts": ["weapon"], "effect": "swap", "path": "hand" } });
    let items: Value = (0..count).map(|number| json!({ "id": format!("p{number}"), "kind": if number == 1 { "food" } else { "weapon" } })).collect();
    let children = json!([
        column("list", json!([and(plain_row(), drag)])),
        and(sized("hand", "button", [310, 0, 80, 40]), hand)
    ]);
    with_data(json!({ "items": items, "hand": { "id": "axe", "kind": "weapon" } }), children)
}

fn order(ui: &Ui) -> String {
    let items = data(ui, "items");
    items.as_array().unwrap().iter().map(|item| item["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn carry(ui: &mut Ui, from: [f32; 2], to: [f32; 2]) {
    feed(
        ui,
        [
            Input::PointerMoved(from),
            Input::PointerDown,
            Input::PointerMoved([from[0] + 9.0, from[1]]),
            Input::PointerMoved(to),
        ],
    );
}

#[test]
fn each_device_moves_or_swaps_the_same_items() {
    let by_mouse: fn(&mut Ui) -> Vec<Event> = |ui| {
        carry(ui, [50.0, 20.0], [50.0, 100.0]);
        feed(ui, [Input::PointerUp])
    };
    let by_finger = |ui: &mut Ui| {
        feed(ui, [Input::TouchDown(1, [50.0, 20.0])]);
        wait(ui, 0.7);
        feed(ui, [Input::TouchMoved(1, [50.0, 100.0]), Input::TouchUp(1)])
    };
    let by_pad = |ui: &mut Ui| {
        ui.set_focus(id(ui, "list/0/row")).unwrap();
        press(ui, &[Button::West, DOWN, DOWN, Button::South])
    };
    for (device, drag) in [by_mouse, by_finger, by_pad].into_iter().enumerate() {
        for (effect, expected) in [("move", "p1 p2 p0 p3"), ("swap", "p2 p1 p0 p3"), ("none", "p0 p1 p2 p3")]
        {
            let mut ui = inventory(4, effect);
            let events = drag(&mut ui);
            let drops: Vec<_> = events
                .iter()
                .filter_map(|event| match event {
                    Event::Dropped { source, target, .. } => {
                        Some([source.key.clone(), target.as_ref()?.key.clone()])
                    }
                    _ => None,
                })
                .collect();
            assert_eq!(
                (&*order(&ui), clicked(&events), drops),
                (expected, vec![], vec![[json!("p0"), json!("p2")]]),
                "{device}"
            );
            assert!(ui.carried().is_none() && ui.find("@ghost").is_err());
        }
    }
}

#[test]
fn a_ghost_follows_and_only_a_target_that_accepts_lights_up() {
    let mut ui = inventory(4, "swap");
    let hand_quads = |ui: &mut Ui| quad_count(ui, id(ui, "hand"));
    let at_rest = hand_quads(&mut ui);
    carry(&mut ui, [50.0, 60.0], [350.0, 20.0]);
    wait(&mut ui, 0.5);
    let ghost = ui.placed(ui.find("@ghost").unwrap()).unwrap();
    assert_eq!((ghost.bounds().origin, ghost.text), ([300.0, 0.0], Some("p1")));
    assert_eq!((hand_quads(&mut ui), ui.cursor()), (at_rest, Some(quoin_formats::Cursor::NotAllowed)));
    assert_eq!((feed(&mut ui, [Input::PointerUp]), &*order(&ui)), (vec![], "p0 p1 p2 p3"));

    carry(&mut ui, [50.0, 20.0], [350.0, 20.0]);
    // What is carried is still the same item when its list changes.
    ui.move_item("items", 0, 3).unwrap();
    wait(&mut ui, 0.5);
    assert!(hand_quads(&mut ui) > at_rest);
    feed(&mut ui, [Input::PointerUp]);
    assert_eq!((&*order(&ui), data(&ui, "hand.id")), ("p1 p2 p3 axe", json!("p0")));
}

#[test]
fn a_drop_on_nothing_is_an_event_and_escape_is_none() {
    let mut ui = inventory(4, "move");
    carry(&mut ui, [50.0, 20.0], [350.0, 250.0]);
    let events = feed(&mut ui, [Input::PointerUp]);
    assert!(
        matches!(&events[..], [Event::Dropped { target: None, is_over_ui: false, from: Some(from), .. }] if from == "items.0"),
        "{events:?}"
    );
    carry(&mut ui, [50.0, 20.0], [50.0, 100.0]);
    assert_eq!([key(&mut ui, Key::Escape), feed(&mut ui, [Input::PointerUp])].concat(), []);
    assert_eq!(order(&ui), "p0 p1 p2 p3");
}

#[test]
fn carrying_to_the_edge_scrolls_however_far_the_row_is_left_behind() {
    let mut ui = inventory(40, "move");
    carry(&mut ui, [50.0, 20.0], [50.0, 198.0]);
    wait(&mut ui, 4.0);
    assert_eq!(offset(&ui, "list")[1], 1400.0);
    feed(&mut ui, [Input::PointerUp]);
    assert!(order(&ui).ends_with("p38 p39 p0"), "{}", order(&ui));
}

#[test]
fn an_empty_slot_is_no_problem_while_what_reads_it_is_hidden() {
    for (visible, count) in [("hand", 0), ("!hand", 1)] {
        let ui = with_data(
            json!({ "hand": null }),
            json!([{ "id": "name", "bind": { "text": "hand.name", "visible": visible } }]),
        );
        assert_eq!(problems(&ui).len(), count);
    }
}

#[test]
fn nothing_is_dropped_inside_itself() {
    let inner = json!({ "drag": { "accepts": ["group"], "effect": "move" }, "bind": { "items": "item.inner" }, "fill": "#000000" });
    let children = json!([
        and(sized("header", "button", [0, 0, 100, 40]), json!({ "drag": { "kind": "group" } })),
        and(sized("inner", "box", [100, 0, 100, 40]), inner),
    ]);
    let groups = json!([{ "id": "a", "inner": [] }, { "id": "b", "inner": [] }]);
    let mut ui = with_data(
        json!({ "items": groups }),
        json!([column("box", json!([{ "id": "row", "children": children }]))]),
    );
    carry(&mut ui, [50.0, 20.0], [150.0, 20.0]);
    assert_eq!((feed(&mut ui, [Input::PointerUp]), data(&ui, "items")), (vec![], groups));
    carry(&mut ui, [50.0, 20.0], [150.0, 60.0]);
    feed(&mut ui, [Input::PointerUp]);
    assert_eq!(data(&ui, "items"), json!([{ "id": "b", "inner": [{ "id": "a", "inner": [] }] }]));
}

#[test]
fn a_carry_ends_when_its_slot_gets_another_thing_or_a_dialog_takes_the_pad() {
    for (path, value, expected) in [
        ("hand", json!(null), "p0 p1"),
        ("hand.id", json!("bow"), "p0 p1"),
        ("hand.wear", json!(3), "axe p0 p1"),
    ] {
        let mut ui = inventory(2, "move");
        carry(&mut ui, [350.0, 20.0], [50.0, 5.0]);
        ui.set_data(path, value).unwrap();
        feed(&mut ui, [Input::PointerUp]);
        assert_eq!(order(&ui), expected);
    }
    let mut ui = inventory(2, "move");
    press(&mut ui, &[Button::West]);
    assert!(ui.carried().is_some());
    ui.push_tree(
        serde_json::from_value(json!({ "id": "pause", "children": [button("resume", [0, 0])] })).unwrap(),
    )
    .unwrap();
    ui.update(SIZE);
    assert_eq!(clicked(&press(&mut ui, &[Button::South])), ["resume"]);
}
