use quoin_ui::internal::set_project;

use super::*;

fn column(children: Value) -> Value {
    json!([{ "id": "column", "layout": { "flow": "column", "gap": 6 }, "children": children }])
}

#[test]
fn checkboxes_radios_and_sliders_write_to_their_data_and_follow_it() {
    let radio =
        |name: &str| json!({ "id": name, "kind": "radio", "text": name, "bind": { "value": "level" } });
    let slider = json!({ "id": "volume", "kind": "slider", "widget": { "max": 10, "step": 0.1 }, "bind": { "value": "volume" } });
    let check = json!({ "id": "music", "kind": "checkbox", "text": "Music", "bind": { "value": "music" } });
    let mut ui = with_data(
        json!({ "music": false, "level": "easy", "volume": 0 }),
        column(json!([check, radio("easy"), radio("hard"), slider])),
    );
    let events = click(&mut ui, "music");
    assert!(
        matches!(&events[..], [Event::Changed { value: Value::Bool(true), .. }, Event::Clicked { .. }]),
        "{events:?}"
    );
    click(&mut ui, "hard");
    press(&mut ui, &[DOWN, RIGHT, RIGHT, RIGHT]);
    assert_eq!(ui.data(""), Some(&json!({ "music": true, "level": "hard", "volume": 0.3 })));

    let [x, y] = middle(&ui, "volume");
    feed(&mut ui, [Input::PointerMoved([x, y]), Input::PointerDown]);
    assert_eq!(ui.data("volume"), Some(&json!(5)));
    assert!(ui.input(Input::PointerMoved([390.0, 290.0])) && ui.input(Input::PointerUp));
    assert_eq!(ui.data("volume"), Some(&json!(10)));

    wait(&mut ui, 0.5);
    let marks = |ui: &mut Ui| ["easy", "hard"].map(|radio| styles::fills(ui, radio).len());
    assert_eq!(marks(&mut ui), [1, 2]);
    ui.set_data("level", "easy").unwrap();
    assert_eq!(wait(&mut ui, 0.5), []);
    assert_eq!(marks(&mut ui), [2, 1]);
}

#[test]
fn tabs_show_their_pages_and_turn_with_the_shoulders() {
    let tab = |name: &str| json!({ "id": format!("{name}_tab"), "kind": "tab", "text": name, "value": name == "a", "widget": { "page": name } });
    let page = |name: &str| json!({ "id": name, "children": [button(&format!("in_{name}"), [0, 0])] });
    let mut ui = with_data(
        json!({}),
        column(
            json!([{ "id": "tabs", "layout": { "flow": "row" }, "children": [tab("a"), tab("b"), tab("c")] }, page("a"), page("b"), page("c")]),
        ),
    );
    let pages = |ui: &Ui| ["a", "b", "c"].map(|page| is_shown(ui, page));
    let mut edited = ui.project().clone();
    Arc::make_mut(&mut Arc::make_mut(edited.screens.get_mut("main").unwrap()).children[0]).z = 1;
    set_project(&mut ui, &edited);
    ui.update(SIZE);
    assert_eq!(pages(&ui), [true, false, false]);
    click(&mut ui, "b_tab");
    assert_eq!(pages(&ui), [false, true, false]);
    press(&mut ui, &[DOWN, Button::RightShoulder]);
    assert_eq!((pages(&ui), focused(&ui)), ([false, false, true], "in_c"));
    press(&mut ui, &[Button::RightShoulder]);
    assert_eq!((pages(&ui), focused(&ui)), ([true, false, false], "in_a"));
}

#[test]
fn a_dropdown_opens_where_there_is_room_and_closes_on_a_choice_back_or_a_miss() {
    let options: Value =
        (0..3).map(|index| json!({ "value": index, "text": format!("Level {index}") })).collect();
    let dropdown = json!({ "id": "level", "kind": "dropdown", "layout": { "x": 20, "y": 250 }, "widget": { "options": options }, "bind": { "value": "level" } });
    let mut ui = with_data(json!({ "level": 1 }), json!([dropdown, button("other", [300, 0])]));
    assert_eq!(text(&ui, "level"), "Level 1");
    press(&mut ui, &[Button::South]);
    let [left, top, width, height] = rect(&ui, "level/@menu");
    assert_eq!((left, width, top + height, focused(&ui)), (20.0, 200.0, 244.0, "level/@option1"));
    press(&mut ui, &[DOWN, DOWN, Button::South]);
    assert_eq!((ui.data("level"), &*text(&ui, "level"), focused(&ui)), (Some(&json!(2)), "Level 2", "level"));

    assert_eq!(press(&mut ui, &[Button::South, UP, Button::East]).len(), 1);
    click(&mut ui, "level");
    assert!(is_shown(&ui, "level/@menu"));
    assert_eq!(click(&mut ui, "other"), []);
    assert!(!is_shown(&ui, "level/@menu") && ui.data("level") == Some(&json!(2)));
}

#[test]
fn a_tooltip_waits_stays_on_the_screen_and_takes_no_input() {
    let mut ui = with_data(
        json!({}),
        json!([and(button("a", [310, 264]), json!({ "tooltip": "Words that need some room" }))]),
    );
    feed(&mut ui, [Input::PointerMoved([350.0, 280.0])]);
    wait(&mut ui, 0.4);
    assert!(!is_shown(&ui, "@tooltip") && ui.is_animating());
    wait(&mut ui, 0.2);
    let [left, top, width, height] = rect(&ui, "@tooltip");
    assert!(left + width <= 400.0 && top + height <= 264.0 && !ui.is_animating());
    let over_it = middle(&ui, "@tooltip");
    assert!(!ui.input(Input::PointerMoved(over_it)));
    ui.update(SIZE);
    assert!(!is_shown(&ui, "@tooltip"));
}

fn area() -> Ui {
    let rows: Value = (0..20).map(|index| button(&format!("row{index}"), [0, 0])).collect();
    with_data(
        json!({}),
        json!([{ "id": "area", "kind": "scroll", "layout": { "width": 200, "height": 144, "flow": "column" }, "children": rows }]),
    )
}

#[test]
fn a_scroll_area_follows_the_wheel_its_bar_and_the_focus_with_no_layout() {
    let mut ui = area();
    let before = ui.stats().layout_steps;
    assert!(ui.input(Input::PointerMoved([150.0, 50.0])) && ui.input(Input::Wheel([0.0, 100.0])));
    wait(&mut ui, 1.0);
    assert_eq!((rect(&ui, "row0")[1], rect(&ui, "area/@bar_y")), (-100.0, [189.0, 0.0, 11.0, 144.0]));
    assert_eq!(clicked(&click_at(&mut ui, [20.0, 20.0])), ["row3"]);
    assert!(!ui.input(Input::PointerMoved([20.0, 200.0])) && !ui.input(Input::Wheel([0.0, 100.0])));

    feed(
        &mut ui,
        [
            Input::PointerMoved([195.0, 30.0]),
            Input::PointerDown,
            Input::PointerMoved([195.0, 290.0]),
            Input::PointerUp,
        ],
    );
    assert_eq!(rect(&ui, "row19")[1], 108.0);
    press(&mut ui, &[DOWN]);
    wait(&mut ui, 1.0);
    assert_eq!((focused(&ui), rect(&ui, "row4")[1]), ("row4", 0.0));
    assert_eq!(ui.stats().layout_steps, before);
}

#[test]
fn a_finger_taps_or_drags_and_flings_and_one_beside_the_ui_is_the_games() {
    let mut ui = area();
    assert!(!ui.input(Input::TouchDown(7, [300.0, 250.0])));
    assert_eq!(
        clicked(&feed(
            &mut ui,
            [Input::TouchDown(1, [20.0, 50.0]), Input::TouchMoved(1, [22.0, 53.0]), Input::TouchUp(1)]
        )),
        ["row1"]
    );
    assert!(!ui.input(Input::TouchMoved(7, [20.0, 50.0])) && !ui.input(Input::TouchUp(7)));
    assert_eq!(feed(&mut ui, [Input::TouchDown(2, [20.0, 50.0]), Input::TouchCancelled(2)]), []);

    ui.input(Input::TouchDown(3, [20.0, 130.0]));
    for step in 1..=5 {
        ui.advance(0.02);
        assert!(ui.input(Input::TouchMoved(3, [20.0, 130.0 - 12.0 * step as f32])));
    }
    assert_eq!((feed(&mut ui, [Input::TouchUp(3)]), rect(&ui, "row0")[1]), (vec![], -60.0));
    wait(&mut ui, 3.0);
    assert_eq!(rect(&ui, "row0")[1], -258.0);
}

#[test]
fn text_that_scrolls_can_be_read_with_a_gamepad() {
    let page = json!({ "id": "page", "kind": "text", "text": "line\n".repeat(10) });
    let area = json!({ "id": "area", "kind": "scroll", "layout": { "width": 200, "height": 100 }, "children": [page] });
    let mut ui = with_data(json!({}), json!([area, button("next", [100, 120])]));
    press(&mut ui, &[DOWN]);
    wait(&mut ui, 1.0);
    assert_eq!((focused(&ui), rect(&ui, "page")[1]), ("area/@bar_y", -60.0));
    press(&mut ui, &[DOWN, DOWN]);
    assert_eq!(focused(&ui), "next");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_bar_and_a_radial_are_as_full_as_their_value() {
    let full = |kind: &str, value: f32| {
        let picture = capture(&mut with_data(
            json!({}),
            json!([{ "id": "a", "kind": kind, "value": value, "layout": { "width": 200, "height": 200 } }]),
        ));
        picture.pixels().chunks(4).filter(|pixel| pixel[3] > 140).count() as f32
    };
    for kind in ["progress", "radial"] {
        assert_eq!(full(kind, 0.0), 0.0);
        assert!((full(kind, 0.25) / full(kind, 1.0) - 0.25).abs() < 0.02, "{kind}");
    }
}
