//! Authoring what happens while a game runs, and trying it in Play.

use serde_json::json;

use super::*;
use crate::action::Request;

const ROW: &str = r#"{ "id": "root", "layout": { "flow": "row" }, "children": [
    { "id": "gem", "kind": "button", "tooltip": "Gem", "layout": { "width": 100, "height": 100 } },
    { "id": "chest", "kind": "button", "tooltip": "Chest", "layout": { "width": "fill", "height": 100 } } ] }"#;

impl Desk {
    fn choose(&mut self, control: &str, option: &str) {
        self.click(control);
        self.click(option);
    }
}

#[test]
fn a_drag_and_its_target_are_set_up_in_the_panel_and_work_in_play() {
    let mut desk = Desk::of(ROW);
    for (id, field, kind) in [("gem", "Item type", "jewel"), ("chest", "Accepts", "jewel, coin")] {
        desk.select(&[id]);
        desk.click("Add: Drag and drop");
        desk.fill_in(field, kind);
    }
    desk.0.key_press(Key::F5);
    desk.0.run_steps(4);
    let [from, to] = [50.0, 300.0].map(|x| desk.at(x, 50.0));
    for (at, is_pressed) in [(from, true), (to, false)] {
        desk.send(Event::PointerMoved(at));
        desk.button(at, PointerButton::Primary, is_pressed);
    }
    desk.0.run_steps(4);
    assert!(desk.says("Dropped gem on chest"));
}

#[test]
fn motion_labels_and_a_place_in_the_flow_are_set_and_removed() {
    let mut desk = Desk::of(ROW);
    desk.select(&["chest"]);
    desk.fill_in("Fill weight", "2");
    desk.choose("Align self", "Bottom");
    desk.click("Add: Motion");
    desk.choose("Enter", "Zoom");
    desk.choose("Time source", "Game");
    desk.click("Add: Screen reader");
    desk.fill_in("Label", "Open the chest");
    let set = |desk: &Desk| {
        let paths = ["layout.weight", "layout.align_self", "motion.enter", "motion.clock", "access.label"];
        json!(paths.map(|path| desk.element("chest").get(path).unwrap()))
    };
    assert_eq!(set(&desk), json!([2.0, "end", "zoom", "game", "Open the chest"]));
    desk.choose("Align self", "Inherit");
    desk.click("Remove: Motion");
    assert_eq!(set(&desk), json!([2.0, null, null, null, "Open the chest"]));
}

#[test]
fn a_dropped_sound_is_imported_and_a_rename_reaches_its_action() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [("Ding.WAV", "RIFF....WAVE"), ("song.ogg", "ID3")].map(|(name, contents)| {
        std::fs::write(folder.path().join(name), contents).unwrap();
        folder.path().join(name)
    });
    let mut desk = Desk::of(ROW);
    desk.act(Request::Dropped { paths: paths[..1].to_vec(), group: "body".into() });
    desk.wait_until("it is imported", |desk| desk.says("Imported 1 sound"));
    desk.select(&["gem"]);
    desk.click("Add an action");
    let verb = desk.0.get_by_value("Call function").rect().center();
    desk.drag_between(verb, verb);
    desk.click("Play sound");
    desk.act(quoin_edit::Edit::Rename {
        kind: quoin_edit::NameKind::Sound,
        old: "Ding".into(),
        new: "bell".into(),
    });
    assert_eq!(desk.element("gem").get("on").unwrap(), json!({ "click": [{ "sound": "bell" }] }));
    assert!(desk.project().assets.contains_key("sounds/bell.WAV"));

    desk.act(Request::Dropped { paths: paths[1..].to_vec(), group: "body".into() });
    desk.wait_until("it is refused", |desk| desk.says("neither a WAV nor an Ogg"));
}

#[test]
fn play_tells_a_swap_by_the_rows_as_they_were() {
    let mut desk = Desk::of(
        r##"{ "id": "root", "bind": { "items": "bag" }, "widget": { "key": "id" }, "layout": { "flow": "row" }, "children": [
            { "id": "slot", "fill": "#ff0000", "layout": { "width": 100, "height": 100 },
              "drag": { "kind": "item", "accepts": ["item"], "effect": "swap" } }] }"##,
    );
    let bag = serde_json::json!([{ "id": 1 }, { "id": 2 }, { "id": 3 }]);
    desk.act(quoin_edit::Edit::AddField { path: "bag".into(), value: bag });
    desk.press(NONE, Key::F5);
    desk.drag(NONE, [50.0, 50.0], [250.0, 50.0]);
    assert!(desk.says("Dropped slot in row 1 of bag on slot in row 3 of bag"));
}
