//! Fingers.

use super::*;

fn settings() -> Ui {
    let slider = and(sized("volume", "slider", [0, 0, 280, 60]), json!({ "bind": { "value": "volume" } }));
    let cards: Value =
        (0..8).map(|number| sized(&format!("card{number}"), "button", [0, 0, 100, 60])).collect();
    let shelf = json!({ "id": "shelf", "kind": "scroll", "layout": { "flow": "row", "width": 280, "height": 60 }, "children": cards });
    let children = json!([
        sized("top", "box", [0, 0, 280, 80]),
        slider,
        shelf,
        sized("rest", "button", [0, 0, 280, 3000])
    ]);
    let page = json!({ "id": "page", "kind": "scroll", "layout": { "flow": "column", "width": 300, "height": 220 }, "children": children });
    with_data(json!({ "volume": 0.5 }), json!([page]))
}

#[test]
fn a_gesture_goes_to_whoever_wants_its_direction() {
    for (from, to, expected) in [
        ([40.0, 110.0], [44.0, 30.0], [true, false, false]),
        ([140.0, 110.0], [240.0, 116.0], [false, false, true]),
        ([200.0, 170.0], [205.0, 90.0], [true, false, false]),
        ([200.0, 170.0], [100.0, 164.0], [false, true, false]),
    ] {
        let mut ui = settings();
        let mut events = slide(&mut ui, 1, from, to);
        events.extend(feed(&mut ui, [Input::TouchUp(1)]));
        let changed =
            [offset(&ui, "page")[1] > 0.0, offset(&ui, "shelf")[0] > 0.0, data(&ui, "volume") != 0.5];
        assert_eq!((changed, clicked(&events)), (expected, vec![]), "{from:?} to {to:?}");
    }
}

#[test]
fn the_tap_that_stops_a_fling_clicks_nothing() {
    let mut ui = settings();
    slide(&mut ui, 1, [100.0, 210.0], [100.0, 10.0]);
    feed(&mut ui, [Input::TouchUp(1)]);
    wait(&mut ui, 0.1);
    assert_eq!(tap(&mut ui, 2, [100.0, 150.0]), []);
    let stopped = offset(&ui, "page");
    wait(&mut ui, 0.5);
    assert!(stopped[1] > 200.0 && offset(&ui, "page") == stopped);
    assert_eq!(clicked(&tap(&mut ui, 3, [100.0, 150.0])), ["rest"]);
}

#[test]
fn one_thumb_holds_the_stick_while_another_fires() {
    let stick = and(sized("stick", "stick", [0, 100, 160, 160]), json!({ "bind": { "value": "lean" } }));
    let mut ui = with_data(json!({ "lean": [0, 0] }), json!([stick, button("fire", [300, 200])]));
    slide(&mut ui, 1, [80.0, 180.0], [80.0, 20.0]);
    let fire = middle(&ui, "fire");
    assert_eq!(clicked(&tap(&mut ui, 2, fire)), ["fire"]);
    assert!(!ui.input(Input::TouchDown(3, [250.0, 20.0])), "a finger on the world is the game's");
    assert_eq!(data(&ui, "lean"), json!([0.0, -1.0]));
    feed(&mut ui, [Input::TouchCancelled(1)]);
    assert_eq!(data(&ui, "lean"), json!([0.0, 0.0]));
}

#[test]
fn a_tap_on_a_field_asks_for_the_keyboard() {
    let mut ui =
        screen(json!([and(sized("name", "text_field", [0, 0, 200, 40]), json!({ "value": "Ada" }))]));
    assert_eq!(click(&mut ui, "name"), []);
    wait(&mut ui, 1.0);
    let events = tap(&mut ui, 1, [150.0, 20.0]);
    assert!(
        matches!(&events[..], [Event::KeyboardWanted { text, is_password: false, .. }] if text == "Ada"),
        "{events:?}"
    );
}

#[test]
fn long_presses_double_clicks_and_the_secondary_button() {
    let mut ui = screen(json!([
        and(button("a", [0, 0]), calling(&["click", "double_click", "long_press", "secondary_click"])),
        and(button("b", [0, 100]), calling(&["click", "secondary_click"])),
    ]));
    assert_eq!(
        called(&[click(&mut ui, "a"), click(&mut ui, "a")].concat()),
        ["click", "click", "double_click"]
    );
    assert_eq!(called(&feed(&mut ui, [Input::SecondaryDown, Input::SecondaryUp])), ["secondary_click"]);
    for (element, expected) in [("a", "long_press"), ("b", "secondary_click")] {
        wait(&mut ui, 1.0);
        let at = middle(&ui, element);
        let events = [
            feed(&mut ui, [Input::TouchDown(1, at)]),
            wait(&mut ui, 0.7),
            feed(&mut ui, [Input::TouchUp(1)]),
        ];
        assert_eq!(called(&events.concat()), [expected]);
    }
    ui.set_focus(id(&ui, "b")).unwrap();
    assert_eq!(called(&press(&mut ui, &[Button::North])), ["secondary_click"]);
}
