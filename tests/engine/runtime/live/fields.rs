//! A field holds what it shows.

use quoin_formats::make;

use super::*;

const COMMAND: Modifiers = make!(Modifiers { command: true, ..Modifiers::NONE });

fn field(value: Value, widget: Value) -> Ui {
    let field = and(
        sized("field", "text_field", [0, 0, 300, 80]),
        json!({ "widget": widget, "bind": { "value": "value" } }),
    );
    let mut ui = run(project(json!({
        "quoin.json": { "locales": ["en", "de", "ar"] },
        "data/default.json": { "value": value },
        "screens/main.json": [field, button("other", [0, 200])],
    })));
    ui.set_focus(id(&ui, "field")).unwrap();
    key_with(&mut ui, Key::End, COMMAND);
    ui
}

fn type_in(ui: &mut Ui, text: &str) {
    text.chars().for_each(|letter| _ = feed(ui, [Input::Text(letter.into())]));
}

fn type_over(ui: &mut Ui, text: &str) {
    key_with(ui, Key::Character('a'), COMMAND);
    key(ui, Key::Backspace);
    type_in(ui, text);
}

fn selected(ui: &mut Ui) -> String {
    let events = key_with(ui, Key::Character('c'), COMMAND);
    events
        .into_iter()
        .find_map(|event| if let Event::Copy(text) = event { Some(text) } else { None })
        .unwrap_or_default()
}

#[test]
fn numbers_are_read_as_people_type_them() {
    for (locale, typed, expected) in [
        ("en", "1,500.25", 1500.25),
        ("en", "", 0.0),
        ("en", "１２", 12.0),
        ("en", "1x2", 12.0),
        ("de", "1,5", 1.5),
        ("de", "1.500,5", 1500.5),
        ("ar", "٣٫٥", 3.5),
    ] {
        let mut ui = field(json!(7), json!({}));
        ui.set_locale(locale).unwrap();
        type_over(&mut ui, typed);
        assert_eq!(data(&ui, "value").as_f64(), Some(expected), "{locale}: {typed}");
    }
}

#[test]
fn a_number_is_brought_into_its_range_and_shown_so() {
    let mut ui = field(json!(20), json!({ "min": 10, "max": 99 }));
    for (typed, expected) in [("250", 99), ("3", 10), ("35", 35)] {
        type_over(&mut ui, typed);
        key(&mut ui, Key::Enter);
        key_with(&mut ui, Key::Character('a'), COMMAND);
        assert_eq!(
            (data(&ui, "value").as_f64(), selected(&mut ui)),
            (Some(expected.into()), expected.to_string())
        );
    }
}

#[test]
fn text_that_is_being_composed_is_kept_when_the_focus_goes() {
    let mut ui = field(json!("a"), json!({}));
    feed(&mut ui, [Input::Compose("한".into(), 3)]);
    click(&mut ui, "other");
    assert_eq!(data(&ui, "value"), "a한");
}

#[test]
fn the_caret_survives_a_write_back() {
    let mut ui = field(json!("AD"), json!({}));
    key(&mut ui, Key::Arrow(Direction::Left));
    for letter in ["b", "c"] {
        type_in(&mut ui, letter);
        ui.set_data("value", data(&ui, "value").as_str().unwrap().to_uppercase()).unwrap();
        ui.update(SIZE);
    }
    assert_eq!(data(&ui, "value"), "ABCD");
}

#[test]
fn read_only_and_allowed_characters() {
    let mut ui = field(json!("code"), json!({ "read_only": true }));
    type_over(&mut ui, "x");
    assert_eq!((data(&ui, "value"), selected(&mut ui)), (json!("code"), "code".into()));
    let mut ui = field(json!(""), json!({ "allowed": "a-c0-9_-" }));
    feed(&mut ui, [Input::Text("ab z_9-é".into())]);
    assert_eq!(data(&ui, "value"), "ab_9-");
}

#[test]
fn shift_click_extends_the_selection_and_the_wheel_scrolls_lines() {
    let mut ui = field(json!("one\ntwo\nthree\nfour\nfive\nsix"), json!({ "multiline": true }));
    key_with(&mut ui, Key::Home, COMMAND);
    let shift = Input::Modifiers(make!(Modifiers { shift: true, ..Modifiers::NONE }));
    feed(&mut ui, [shift]);
    click_at(&mut ui, [250.0, 20.0]);
    assert_eq!(selected(&mut ui), "one");
    assert!(ui.input(Input::Wheel([0.0, 500.0])));
    wait(&mut ui, 1.0);
    click_at(&mut ui, [250.0, 62.0]);
    assert!(selected(&mut ui).ends_with("six"));
}
