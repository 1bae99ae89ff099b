use quoin_formats::make;

use super::*;

const SHIFT: Modifiers = make!(Modifiers { shift: true, ..Modifiers::NONE });
const COMMAND: Modifiers = make!(Modifiers { command: true, word: true, ..Modifiers::NONE });
const TO_LEFT: Key = Key::Arrow(Direction::Left);
const TO_RIGHT: Key = Key::Arrow(Direction::Right);

fn field(text: &str, widget: Value) -> Ui {
    with_data(
        json!({ "text": text }),
        json!([{ "id": "field", "kind": "text_field", "widget": widget, "bind": { "value": "text" } }]),
    )
}

fn value(ui: &Ui) -> &str {
    ui.data("text").unwrap().as_str().unwrap()
}

fn write(ui: &mut Ui, text: &str) {
    feed(ui, [Input::Text(text.into())]);
}

fn copied(ui: &mut Ui, letter: char) -> Option<String> {
    key_with(ui, Key::Character(letter), COMMAND)
        .into_iter()
        .find_map(|event| if let Event::Copy(text) = event { Some(text) } else { None })
}

#[test]
fn typing_selecting_the_clipboard_and_undo() {
    let mut ui = field("old", json!({}));
    write(&mut ui, "far\r\nlantern\n");
    assert_eq!(value(&ui), "far lantern");
    key_with(&mut ui, TO_LEFT, make!(Modifiers { shift: true, ..COMMAND }));
    assert_eq!((copied(&mut ui, 'x').as_deref(), value(&ui)), (Some("lantern"), "far "));
    ["s", "e", "a"].iter().for_each(|letter| write(&mut ui, letter));
    key_with(&mut ui, Key::Character('z'), COMMAND);
    assert_eq!(value(&ui), "far ");
    key_with(&mut ui, Key::Character('y'), COMMAND);
    assert!(matches!(&key(&mut ui, Key::Enter)[..], [Event::Submitted { text, .. }] if text == "far sea"));

    click_at(&mut ui, [20.0, 20.0]);
    click_at(&mut ui, [20.0, 20.0]);
    assert_eq!(copied(&mut ui, 'c').as_deref(), Some("far"));
    assert!(
        ui.input(Input::KeyDown(Key::Character('w'), Modifiers::default())),
        "a letter typed in a field must not steer the game"
    );
    ui.set_data("text", "from the game").unwrap();
    write(&mut ui, "!");
    assert_eq!(value(&ui), "from the game!");
}

#[test]
fn the_caret_moves_and_deletes_by_whole_letters() {
    let mut ui = field("e\u{301}👨\u{200d}👩\u{200d}👧x", json!({ "max_length": 4 }));
    key(&mut ui, Key::End);
    write(&mut ui, "yz");
    write(&mut ui, "\u{308}");
    assert!(value(&ui).ends_with("xy\u{308}"));
    key(&mut ui, TO_LEFT);
    key(&mut ui, TO_LEFT);
    key(&mut ui, Key::Backspace);
    key(&mut ui, Key::Home);
    key(&mut ui, Key::Delete);
    assert_eq!(value(&ui), "xy\u{308}");
}

#[test]
fn in_mixed_directions_each_arrow_moves_the_caret_one_letter_the_way_that_it_points() {
    let mut ui = field("ab سلام cd", json!({}));
    key(&mut ui, Key::Home);
    let walk = |ui: &mut Ui, arrow, steps| {
        (0..steps).map(|_| (key(ui, arrow), ui.caret().unwrap().origin[0]).1).collect::<Vec<_>>()
    };
    let rightward = walk(&mut ui, TO_RIGHT, 11);
    assert!(rightward[..10].is_sorted_by(|a, b| a < b) && rightward[9] == rightward[10], "{rightward:?}");
    let mut leftward = walk(&mut ui, TO_LEFT, 9);
    leftward.reverse();
    assert_eq!(leftward, rightward[..9]);

    // The leftmost Arabic letter is the word's last.
    walk(&mut ui, TO_RIGHT, 3);
    key(&mut ui, Key::Delete);
    assert_eq!(value(&ui), "ab سلا cd");
}

#[test]
fn an_input_method_shows_its_text_before_that_is_entered() {
    let mut ui = field("", json!({}));
    let start = ui.caret().unwrap().origin[0];
    feed(&mut ui, [Input::Compose("うみ".into(), 6)]);
    assert_eq!((value(&ui), ui.caret().unwrap().origin[0] - start), ("うみ", 34.0));
    assert_eq!(key(&mut ui, Key::Enter), []);
    feed(&mut ui, [Input::Compose(String::new(), 0), Input::Text("海".into())]);
    assert_eq!((value(&ui), ui.caret().unwrap().origin[0] - start), ("海", 17.0));
}

#[test]
fn a_password_shows_dots_and_cannot_be_copied() {
    let end = |text| {
        let mut ui = field(text, json!({ "password": true }));
        assert_eq!((copied(&mut ui, 'c'), copied(&mut ui, 'x'), value(&ui)), (None, None, text));
        ui.caret().unwrap().origin[0]
    };
    assert_eq!(end("iii"), end("W海e\u{301}"));
}

#[test]
fn a_long_text_scrolls_to_keep_its_caret_in_view_and_lines_go_up_and_down() {
    let mut ui = field(&"wide ".repeat(40), json!({}));
    assert!((220.0..230.0).contains(&ui.caret().unwrap().origin[0]));
    key(&mut ui, Key::Home);
    assert_eq!(ui.caret().unwrap().origin[0], 14.0);

    let mut ui = field("one", json!({ "multiline": true }));
    key_with(&mut ui, Key::End, COMMAND);
    key(&mut ui, Key::Enter);
    write(&mut ui, "two\n\n\nfive");
    assert!(ui.caret().unwrap().end(1) < rect(&ui, "field")[3]);
    (0..4).for_each(|_| _ = key(&mut ui, Key::Arrow(Direction::Up)));
    key_with(&mut ui, Key::End, SHIFT);
    assert_eq!(copied(&mut ui, 'c').as_deref(), Some("one"));
}

#[test]
fn a_field_that_is_bound_to_a_number_keeps_it_one() {
    let mut ui = with_data(
        json!({ "n": 5 }),
        json!([{ "id": "field", "kind": "text_field", "bind": { "value": "n" } }]),
    );
    let seen =
        ["-", "1", ".", "5", "x"].map(|typed| (write(&mut ui, typed), ui.data("n").cloned().unwrap()).1);
    assert_eq!(seen, [json!(0), json!(-1), json!(-1), json!(-1.5), json!(-1.5)]);
}
