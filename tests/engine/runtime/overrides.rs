//! A state, a binding or an animation that lets go uncovers what was beneath it.

use super::*;

const OVER: Input = Input::PointerMoved([10.0, 10.0]);

/// A button with a title's text, whose Hovered state makes these changes.
fn hoverable(hovered: Value, transition: Value, more: Value) -> Ui {
    let mut style = json!({ "states": { "Normal": [], "Hovered": { "element": hovered } } });
    if !transition.is_null() {
        style["transition"] = transition;
    }
    let element = json!({ "id": "a", "kind": "button", "style": "lively", "text": "Go", "text_style": "title",
        "layout": { "width": 100 } });
    run(project(json!({
        "quoin.json": { "text_styles": { "title": { "font": { "size": 40 } } } },
        "styles/lively.json": style,
        "data/default.json": { "card": { "size": 48, "width": 150 } },
        "screens/main.json": [and(element, more)],
    })))
}

fn transitions() -> [Value; 2] {
    [Value::Null, json!({ "seconds": 0.2 })]
}

/// The button's size once an input has had its whole effect.
fn size_after(ui: &mut Ui, input: Input) -> [f32; 2] {
    feed(ui, [input]);
    wait(ui, 0.3);
    let [_, _, width, height] = rect(ui, "a");
    [width, height]
}

#[test]
fn a_label_has_its_text_styles_size_again_after_a_hover() {
    for transition in transitions() {
        let mut ui = hoverable(json!({ "font.size": 48 }), transition, json!({}));
        let resting = size_after(&mut ui, Input::PointerLeft)[1];
        assert!((size_after(&mut ui, OVER)[1] / resting - 1.2).abs() < 0.01);
        assert_eq!(size_after(&mut ui, Input::PointerLeft)[1], resting);
        assert_eq!(ui.element(id(&ui, "a")).unwrap().font.size, None);
    }
}

#[test]
fn a_binding_whose_data_goes_leaves_the_property_unset() {
    let mut ui = hoverable(json!({}), Value::Null, json!({ "bind": { "font.size": "card.size" } }));
    let bound = rect(&ui, "a")[3];
    ui.set_data("card", json!({})).unwrap();
    ui.update(SIZE);
    assert!((bound / rect(&ui, "a")[3] - 1.2).abs() < 0.01);
    assert_eq!(ui.element(id(&ui, "a")).unwrap().font.size, None);
}

#[test]
fn what_a_game_sets_outlasts_every_hover() {
    for transition in transitions() {
        let mut ui = hoverable(json!({ "layout.width": 120 }), transition, json!({}));
        let button = id(&ui, "a");
        assert_eq!(size_after(&mut ui, OVER)[0], 120.0);
        assert_eq!(size_after(&mut ui, Input::PointerLeft)[0], 100.0);

        ui.set(button, "layout.width", 300).unwrap();
        assert_eq!(size_after(&mut ui, OVER)[0], 120.0);
        assert_eq!(size_after(&mut ui, Input::PointerLeft)[0], 300.0);

        // The latest write wins, even during a hover.
        size_after(&mut ui, OVER);
        ui.set(button, "layout.width", 200).unwrap();
        assert_eq!(size_after(&mut ui, OVER)[0], 200.0);
        assert_eq!(size_after(&mut ui, Input::PointerLeft)[0], 200.0);
    }
}

#[test]
fn a_typed_setter_leaves_a_state_its_hold_on_other_properties() {
    let mut ui = hoverable(json!({ "layout.width": 120 }), Value::Null, json!({}));
    size_after(&mut ui, OVER);
    ui.edit_layout(id(&ui, "a"), |layout| layout.height = quoin_formats::Length::Pixels(70.0)).unwrap();
    assert_eq!(size_after(&mut ui, OVER), [120.0, 70.0]);
    assert_eq!(size_after(&mut ui, Input::PointerLeft), [100.0, 70.0]);
}

#[test]
fn a_state_that_lets_go_uncovers_the_present_value_of_a_binding() {
    for transition in transitions() {
        let bind = json!({ "bind": { "layout.width": "card.width" } });
        let mut ui = hoverable(json!({ "layout.width": 120 }), transition, bind);
        assert_eq!(size_after(&mut ui, OVER)[0], 120.0);
        assert_eq!(size_after(&mut ui, Input::PointerLeft)[0], 150.0);

        size_after(&mut ui, OVER);
        ui.set_data("card.width", 180).unwrap();
        ui.update(SIZE);
        assert_eq!(size_after(&mut ui, Input::PointerLeft)[0], 180.0);
    }
}

fn widening(keys: Value) -> Value {
    json!({ "animations": { "go": { "tracks": [{ "property": "layout.width", "keys": keys }] } } })
}

#[test]
fn an_animation_goes_on_beneath_a_state() {
    let keys = json!([{ "at": 0, "value": 100 }, { "at": 1, "value": 200 }]);
    let mut ui = hoverable(json!({ "layout.width": 120 }), Value::Null, widening(keys));
    ui.play(id(&ui, "a"), "go").unwrap();
    assert_eq!(size_after(&mut ui, OVER)[0], 120.0);
    assert!((size_after(&mut ui, Input::PointerLeft)[0] - 160.0).abs() < 0.01);

    size_after(&mut ui, OVER);
    wait(&mut ui, 0.5);
    assert_eq!(rect(&ui, "a")[2], 120.0);
    assert_eq!(size_after(&mut ui, Input::PointerLeft)[0], 200.0);
}

#[test]
fn a_pulse_that_is_started_again_halfway_ends_where_the_first_began() {
    let keys = json!([{ "at": 0 }, { "at": 0.5, "value": 200 }, { "at": 1 }]);
    let mut ui = hoverable(json!({}), Value::Null, widening(keys));
    for _ in 0..3 {
        ui.play(id(&ui, "a"), "go").unwrap();
        wait(&mut ui, 0.4);
        assert!(rect(&ui, "a")[2] > 170.0);
    }
    wait(&mut ui, 1.0);
    assert_eq!(rect(&ui, "a")[2], 100.0);
}

#[test]
fn a_pulse_of_an_inherited_size_starts_from_that_and_leaves_it_inherited() {
    let keys = json!([{ "at": 0 }, { "at": 0.5, "value": 80 }, { "at": 1 }]);
    let animations = json!({ "go": { "tracks": [{ "property": "font.size", "keys": keys }] } });
    let mut ui = hoverable(json!({}), Value::Null, json!({ "animations": animations }));
    let button = id(&ui, "a");
    ui.play(button, "go").unwrap();
    wait(&mut ui, 0.25);
    assert!((ui.element(button).unwrap().font.size.unwrap() - 60.0).abs() < 0.01);
    wait(&mut ui, 1.0);
    assert_eq!(ui.element(button).unwrap().font.size, None);
}

#[test]
fn setting_a_property_stops_its_animation() {
    let keys = json!([{ "at": 0, "value": 100 }, { "at": 1, "value": 200 }]);
    let mut ui = hoverable(json!({}), Value::Null, widening(keys));
    let button = id(&ui, "a");
    ui.play(button, "go").unwrap();
    wait(&mut ui, 0.25);
    ui.set(button, "layout.width", 50).unwrap();
    wait(&mut ui, 0.25);
    assert_eq!(rect(&ui, "a")[2], 50.0);
    assert!(!ui.is_animating());
}

#[test]
fn setting_one_field_of_a_border_that_a_state_made_keeps_no_other() {
    let mut ui = hoverable(json!({ "border.width": 4 }), Value::Null, json!({}));
    size_after(&mut ui, OVER);
    ui.set(id(&ui, "a"), "border.color", "#00ff00").unwrap();
    let border = |ui: &Ui| ui.element(id(ui, "a")).unwrap().get("border").unwrap();
    assert_eq!(border(&ui)["width"].as_f64(), Some(4.0));
    size_after(&mut ui, Input::PointerLeft);
    assert_eq!(border(&ui)["width"].as_f64(), Some(0.0));
    assert_eq!(border(&ui)["color"], "#00ff00");
}

#[test]
fn setting_part_of_what_a_pulse_moves_takes_the_rest_back() {
    let keys = json!([{ "at": 0 }, { "at": 0.5, "value": 2 }, { "at": 1 }]);
    let pulse =
        json!({ "animations": { "go": { "tracks": [{ "property": "transform.scale", "keys": keys }] } } });
    let mut ui = hoverable(json!({}), Value::Null, pulse);
    ui.play(id(&ui, "a"), "go").unwrap();
    wait(&mut ui, 0.3);
    ui.set(id(&ui, "a"), "transform.scale.0", 3).unwrap();
    wait(&mut ui, 1.0);
    assert_eq!(ui.element(id(&ui, "a")).unwrap().transform.scale, Some([3.0, 1.0]));
}
