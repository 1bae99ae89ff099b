use proptest::prelude::*;
use quoin_formats::Sides;

use super::*;

fn dialog() -> Value {
    let close =
        and(button("close", [100, 200]), json!({ "on": { "click": ["close"] }, "focus": { "first": true } }));
    json!({ "id": "dialog", "kind": "modal", "visibility": "collapsed", "children": [button("yes", [0, 200]), close] })
}

fn menu() -> Ui {
    run(project(json!({
        "screens/main.json": [
            button("a", [0, 0]), and(button("b", [100, 0]), json!({ "on": { "click": [{ "show": "dialog" }] } })),
            and(button("c", [0, 50]), json!({ "disabled": true })), and(button("d", [100, 50]), json!({ "focus": { "right": "a" } })),
            and(button("e", [0, 100]), json!({ "on": { "click": [{ "push": "over" }] } })), dialog() ],
        "screens/over.json": [button("x", [200, 0]), button("y", [200, 50])],
        "screens/hud.json": { "id": "root", "focus": { "skip": true }, "children": [and(button("map", [0, 0]), json!({ "focus": { "shortcuts": ["m", "select"] } }))] },
    })))
}

#[test]
fn the_focus_goes_by_place_past_what_is_disabled_unless_it_is_told_where() {
    let mut ui = menu();
    assert_eq!(
        (key(&mut ui, Key::Enter), focused(&ui)),
        (vec![], "a"),
        "the first press only shows the focus"
    );
    let trail: Vec<_> = [DOWN, UP, RIGHT, RIGHT, UP, RIGHT, DOWN, RIGHT]
        .map(|step| (press(&mut ui, &[step]), focused(&ui).to_owned()).1)
        .into();
    assert_eq!(trail, ["d", "b", "b", "b", "b", "b", "d", "a"]);
    assert_eq!([(); 4].map(|()| (key(&mut ui, Key::Tab), focused(&ui).to_owned()).1), ["b", "d", "e", "a"]);
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_a_held_press_does_not() {
    let rows: Value = (0..40).map(|index| button(&index.to_string(), [0, 40 * index])).collect();
    for (hold, release) in [
        (Input::ButtonDown(DOWN), Input::ButtonUp(DOWN)),
        (Input::Stick([0.2, 0.9]), Input::Stick([0.0, 0.1])),
    ] {
        let mut ui = with_data(json!({}), rows.clone());
        ui.show_focus(true);
        assert!(ui.input(hold));
        wait(&mut ui, 0.35);
        assert_eq!(focused(&ui), "1");
        wait(&mut ui, 0.65);
        ui.input(release);
        wait(&mut ui, 1.0);
        assert_eq!(focused(&ui), "7");
        let enter = Input::KeyDown(Key::Enter, Modifiers::default());
        assert_eq!(clicked(&feed(&mut ui, [enter.clone(), enter.clone(), enter])), ["7"]);
    }
}

#[test]
fn a_dialog_traps_the_focus_and_the_pointer_and_gives_the_focus_back() {
    let mut ui = menu();
    press(&mut ui, &[RIGHT, Button::South]);
    assert_eq!(focused(&ui), "close");
    press(&mut ui, &[UP, LEFT, UP]);
    assert_eq!((click(&mut ui, "a"), focused(&ui)), (vec![], "yes"));
    press(&mut ui, &[Button::East]);
    assert_eq!((is_shown(&ui, "dialog"), focused(&ui)), (false, "b"));
    assert!(!ui.input(Input::ButtonDown(Button::East)));
    assert_eq!(ui.update(SIZE), [Event::Back]);
}

#[test]
fn a_screen_over_another_takes_its_input_until_it_closes() {
    let mut ui = menu();
    assert!(click(&mut ui, "e").contains(&Event::Opened("over".into())));
    assert_eq!((ui.screen(), focused(&ui)), (Some("over"), "x"));
    assert_eq!(click(&mut ui, "a"), []);
    assert_eq!((press(&mut ui, &[Button::East]), focused(&ui)), (vec![Event::Closed("over".into())], "e"));
}

#[test]
fn a_hud_leaves_all_but_its_shortcuts_and_its_own_pixels_to_the_game() {
    let mut ui = menu();
    ui.open("hud").unwrap();
    let none = Modifiers::default();
    let the_games = [
        Input::KeyDown(Key::Space, none),
        Input::KeyUp(Key::Space),
        Input::Text("w".into()),
        Input::ButtonDown(Button::South),
        Input::ButtonDown(DOWN),
        Input::Stick([1.0, 0.0]),
        Input::RightStick([1.0, 0.0]),
        Input::PointerMoved([200.0, 200.0]),
        Input::SecondaryDown,
        Input::PointerDown,
        Input::PointerMoved([10.0, 10.0]),
        Input::PointerUp,
        Input::SecondaryUp,
    ];
    the_games.into_iter().for_each(|input| assert!(!ui.input(input.clone()), "{input:?}"));
    let ours = [
        Input::KeyDown(Key::Character('m'), none),
        Input::KeyUp(Key::Character('m')),
        Input::ButtonDown(Button::Select),
        Input::SecondaryDown,
        Input::Wheel([0.0, 9.0]),
    ];
    ours.into_iter().for_each(|input| assert!(ui.input(input.clone()), "{input:?}"));
    assert_eq!(clicked(&ui.update(SIZE)), ["map", "map"]);
}

#[test]
fn the_safe_area_keeps_its_sides_when_the_layout_is_mirrored() {
    let corner = json!({ "id": "a", "layout": { "width": 10, "height": 10, "anchors": { "left": { "to": "@safe" }, "top": { "to": "@safe" } } } });
    let mut ui = with_data(json!({}), json!([corner]));
    ui.set_safe_area(Sides([5.0, 20.0, 0.0, 40.0]));
    for (locale, left) in [("en", 40.0), ("ar", 370.0)] {
        ui.set_locale(locale).unwrap();
        ui.update(SIZE);
        assert_eq!(rect(&ui, "a"), [left, 5.0, 10.0, 10.0]);
    }
}

#[test]
fn a_reference_to_nothing_is_reported_before_it_is_followed() {
    let actions = json!({ "on": { "click": [{ "push": "mian" }, { "play": "spin" }, { "hide": "gone" }] }, "focus": { "shortcuts": ["strat"] },
        "animations": { "fade": { "tracks": [{ "property": "opactiy", "keys": [{ "at": 1 }] }] } } });
    let ui = with_data(json!({}), json!([and(button("a", [0, 0]), actions)]));
    for phrase in [
        r#"did you mean "main""#,
        r#"no animation "spin""#,
        r#"refers to "gone""#,
        r#"did you mean "start""#,
        r#"did you mean "opacity""#,
    ] {
        assert_problem(&ui, Rule::Action, phrase);
    }
}

fn any_input() -> impl Strategy<Value = Vec<Input>> {
    let buttons = [
        UP,
        DOWN,
        LEFT,
        RIGHT,
        Button::South,
        Button::East,
        Button::LeftShoulder,
        Button::RightShoulder,
        Button::RightTrigger,
    ];
    let keys = [
        Key::Tab,
        Key::Enter,
        Key::Escape,
        Key::End,
        Key::Backspace,
        Key::Arrow(Direction::Down),
        Key::Arrow(Direction::Left),
    ];
    let point = || (0.0..1280.0_f32, 0.0..720.0_f32).prop_map(<[f32; 2]>::from);
    prop_oneof![
        6 => prop::sample::select(buttons.to_vec()).prop_map(|button| vec![Input::ButtonDown(button), Input::ButtonUp(button)]),
        2 => prop::sample::select(keys.to_vec()).prop_map(|key| vec![Input::KeyDown(key, Modifiers::default()), Input::KeyUp(key)]),
        2 => point().prop_map(|at| vec![Input::PointerMoved(at), Input::PointerDown, Input::PointerUp]),
        1 => (point(), point()).prop_map(|(from, to)| vec![Input::TouchDown(1, from), Input::TouchMoved(1, to), Input::TouchUp(1)]),
        1 => (-1.0..1.0_f32, -1.0..1.0_f32).prop_map(|(x, y)| vec![Input::Stick([x, y]), Input::Wheel([0.0, 9000.0 * y])]),
        1 => "[a-z ش海]{0,3}".prop_map(|text| vec![Input::Compose(text.clone(), 1), Input::Text(text)]),
    ]
}

proptest! {
    #![proptest_config(seeded_for(8))]

    #[test]
    fn under_random_input_a_menu_never_loses_its_focus(screen in 0..4_usize, inputs in prop::collection::vec(any_input(), 120)) {
        let mut ui = Ui::from_project(showcase());
        ui.open("main_menu").unwrap();
        ["settings", "inventory", "login"].get(screen).into_iter().for_each(|screen| ui.push(screen).unwrap());
        for inputs in inputs {
            inputs.into_iter().for_each(|input| _ = ui.input(input));
            ui.advance(0.15);
            ui.update([1280, 720]);
            if ui.screen() == Some("hud") && !is_shown(&ui, "pause") {
                ui.open("main_menu").unwrap();
                continue;
            }
            let control = ui.focused().and_then(|control| ui.placed(control));
            prop_assert!(control.is_some_and(|control| control.shown));
            let lineage: Vec<_> = ui.lineage(ui.focused().unwrap()).collect();
            prop_assert!(lineage.iter().all(|element| !ui.element(*element).unwrap().disabled));
            prop_assert_eq!(lineage.last().copied(), ui.screens().next_back().map(|(root, _)| root));
        }
    }
}
