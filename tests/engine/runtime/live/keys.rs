//! Keys, the focus, prompts and rebinding.

use quoin_ui::{Device, GamepadFamily};

use super::*;

#[test]
fn a_prompt_follows_the_last_device() {
    let prompt =
        json!({ "id": "prompt", "kind": "prompt", "widget": { "keyboard": "e", "gamepad": "south" } });
    let mut ui = screen(json!([prompt, { "id": "device", "bind": { "text": "@device" } }]));
    let shown = |ui: &Ui| [text(ui, "prompt"), text(ui, "device")];
    assert_eq!(shown(&ui), ["E", "keyboard"]);
    press(&mut ui, &[Button::Start]);
    assert_eq!(shown(&ui), ["A", "gamepad"]);
    ui.set_gamepad_family(GamepadFamily::PlayStation);
    feed(&mut ui, [Input::Stick([0.05, 0.0])]);
    assert_eq!(shown(&ui), ["Cross", "gamepad"]);
    key(&mut ui, Key::Character('q'));
    feed(&mut ui, [Input::Stick([0.0, 0.05])]);
    assert_eq!(
        (shown(&ui), ui.device()),
        (["E".into(), "keyboard".into()], Device::Keyboard),
        "a stick that drifts is not in use"
    );
}

#[test]
fn a_key_capture_takes_the_next_key_or_button_and_nothing_else_does() {
    let capture = and(sized("jump", "key_capture", [0, 0, 120, 40]), json!({ "bind": { "value": "jump" } }));
    let map = and(button("map", [0, 100]), json!({ "focus": { "shortcuts": ["m"] } }));
    let mut ui = with_data(json!({ "jump": "space" }), json!([capture, map]));
    for (inputs, expected) in [
        ([Input::KeyDown(Key::Character('m'), Modifiers::NONE), Input::KeyUp(Key::Character('m'))], "m"),
        ([Input::KeyDown(Key::Escape, Modifiers::NONE), Input::KeyUp(Key::Escape)], "m"),
        ([Input::ButtonDown(DOWN), Input::ButtonUp(DOWN)], "pad_down"),
        ([Input::ExtraDown(3), Input::ExtraUp(3)], "mouse_middle"),
        ([Input::PointerDown, Input::PointerUp], "mouse_left"),
    ] {
        click(&mut ui, "jump");
        assert!(ui.is_capturing());
        let events = feed(&mut ui, inputs);
        assert!(events.iter().all(|event| matches!(event, Event::Changed { .. })), "{events:?}");
        assert_eq!((data(&ui, "jump"), ui.is_capturing()), (json!(expected), false));
    }
}

#[test]
fn a_key_that_types_no_latin_letter_goes_by_its_position() {
    let ui = screen(json!([and(button("own", [0, 0]), json!({ "focus": { "shortcuts": ["ж"] } }))]));
    let sent =
        |typed, position| ui.key_for_layout(Some(Key::Character(typed)), Some(Key::Character(position)));
    let keys = [sent('м', 'v'), sent('a', 'q'), sent('&', '1'), sent('ж', ';')];
    assert_eq!(keys, ['v', 'a', '1', 'ж'].map(|character| Some(Key::Character(character))));
}

#[test]
fn a_dialog_takes_keys_and_a_field_on_a_hud_can_be_focused() {
    let dialog = json!({ "id": "dialog", "kind": "modal", "visibility": "collapsed", "children": [button("ok", [0, 0])] });
    let mut ui = screen(json!([
        and(sized("chat", "text_field", [0, 200, 200, 40]), json!({ "focus": { "skip": true } })),
        dialog
    ]));
    let takes_w = |ui: &mut Ui| {
        [Input::KeyDown(Key::Character('w'), Modifiers::NONE), Input::KeyUp(Key::Character('w'))]
            .map(|input| ui.input(input))[0]
    };
    assert!(!takes_w(&mut ui));
    ui.set_focus(id(&ui, "chat")).unwrap();
    feed(&mut ui, [Input::Text("hi".into())]);
    assert!(takes_w(&mut ui) && get(&ui, "chat", "value") == "hi");
    key(&mut ui, Key::Escape);
    assert!(!takes_w(&mut ui));
    ui.set_visible(id(&ui, "dialog"), true).unwrap();
    ui.update(SIZE);
    assert!(takes_w(&mut ui));
}

#[test]
fn the_focus_wraps_where_it_is_asked_to() {
    for (wraps, expected) in [(true, ["c", "a"]), (false, ["a", "b"])] {
        let buttons = [button("a", [0, 0]), button("b", [0, 0]), button("c", [0, 0])];
        let mut ui = screen(
            json!([{ "id": "menu", "layout": { "flow": "column" }, "focus": { "wrap": wraps }, "children": buttons }]),
        );
        ui.set_focus(id(&ui, "a")).unwrap();
        let visited = [UP, DOWN].map(|direction| {
            press(&mut ui, &[direction]);
            focused(&ui).to_owned()
        });
        assert_eq!(visited, expected);
    }
}

#[test]
fn a_stepped_slider_has_the_same_ends_by_key_and_by_pointer() {
    let slider = and(
        sized("slider", "slider", [20, 0, 200, 40]),
        json!({ "widget": { "max": 10, "step": 3 }, "value": 0 }),
    );
    let mut ui = screen(json!([slider]));
    ui.set_focus(id(&ui, "slider")).unwrap();
    let steps = [RIGHT, RIGHT, RIGHT, RIGHT, RIGHT, LEFT].map(|direction| {
        press(&mut ui, &[direction]);
        get(&ui, "slider", "value").as_f64().unwrap()
    });
    feed(
        &mut ui,
        [
            Input::PointerMoved([100.0, 20.0]),
            Input::PointerDown,
            Input::PointerMoved([390.0, 20.0]),
            Input::PointerUp,
        ],
    );
    assert_eq!((steps, get(&ui, "slider", "value").as_f64()), ([3.0, 6.0, 9.0, 10.0, 10.0, 9.0], Some(10.0)));
}
