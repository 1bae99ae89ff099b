//! Random input against lists that change at random.

use std::collections::BTreeMap;

use proptest::prelude::*;
use quoin_ui::Role;

use super::*;

/// A player's hand, and what the game knows of each item.
struct Lobby {
    ui: Ui,
    known: BTreeMap<String, Value>,
    /// The item that the press which is down began on.
    pressed: Option<String>,
    menu_owner: Option<String>,
    /// Where the pointer is, and whether it is down as a finger or as the mouse.
    at: [f32; 2],
    is_finger: Option<bool>,
    made: usize,
    changes: usize,
}

impl Lobby {
    fn new(kind: &str, is_animated: bool) -> Self {
        let options = json!([{ "value": "red", "text": "Red" }, { "value": "blue", "text": "Blue" }]);
        let control = |id: &str, kind: &str, path: &str| {
            and(sized(id, kind, [0, 0, 70, 36]), json!({ "bind": { "value": path } }))
        };
        let motion =
            if is_animated { json!({ "enter": "fade", "exit": "fade", "glide": true }) } else { json!({}) };
        let row = json!({ "id": "row", "motion": motion, "layout": { "flow": "row", "height": 40 }, "bind": { "layout.height": "item.height" }, "children": [
            control("ready", "checkbox", "item.ready"),
            control("level", "slider", "item.level"),
            and(control("team", "dropdown", "item.team"), json!({ "widget": { "options": options } })),
            control("note", "text_field", "item.note"),
        ] });
        let ui = with_data(json!({ "items": [] }), json!([column(kind, json!([row]))]));
        let mut lobby = Self {
            ui,
            known: BTreeMap::new(),
            pressed: None,
            menu_owner: None,
            at: [0.0; 2],
            is_finger: None,
            made: 0,
            changes: 0,
        };
        (0..9).for_each(|_| lobby.change_list(0, 0, 0));
        lobby.ui.update(SIZE);
        lobby
    }

    fn items(&self) -> Vec<Value> {
        data(&self.ui, "items").as_array().unwrap().clone()
    }

    fn change_list(&mut self, kind: usize, first: usize, second: usize) {
        let mut items = self.items();
        let [first, second] = [first, second].map(|pick| pick % items.len().max(1));
        match kind % 5 {
            _ if kind.is_multiple_of(5) || items.len() < 4 => {
                self.made += 1;
                let key = format!("p{}", self.made);
                let item = json!({ "id": key, "ready": false, "level": 0.5, "team": "red", "note": "", "height": 40 + self.made % 3 * 12 });
                self.known.insert(key, item.clone());
                self.ui.insert_item("items", first, item).unwrap();
            }
            1 => _ = self.ui.remove_item("items", first).unwrap(),
            2 => self.ui.move_item("items", first, second).unwrap(),
            other => {
                if other == 3 {
                    items.swap(first, second)
                } else {
                    items.rotate_left(first)
                }
                self.ui.set_data("items", items).unwrap();
            }
        }
    }

    /// As the last frame shows it. An open menu lies in no row, and stands for the item whose dropdown was last pressed.
    fn item_pressed_at(&mut self, at: [f32; 2]) -> Option<String> {
        let ui = &self.ui;
        let top = ui
            .elements_at(at)
            .find(|placed| ui.role_of(placed.id) != Role::Plain && !ui.is_leaving(placed.id))?;
        let key = ui.item_key(top.id).and_then(Value::as_str).map(str::to_owned);
        match top.element.kind() {
            "dropdown" => self.menu_owner.clone_from(&key),
            "option" => return self.menu_owner.clone(),
            _ => {}
        }
        key
    }

    /// Returns the only item that this may change.
    fn act(&mut self, kind: usize, to: [f32; 2]) -> Option<String> {
        let (input, item) = match (kind % 8, self.is_finger) {
            (0..=3, None) => {
                // A press lands on what the player sees.
                self.ui.update(SIZE);
                (self.at, self.is_finger, self.pressed) =
                    (to, Some(kind.is_multiple_of(8)), self.item_pressed_at(to));
                if !kind.is_multiple_of(8) {
                    self.ui.input(Input::PointerMoved(to));
                }
                (
                    if kind.is_multiple_of(8) { Input::TouchDown(1, to) } else { Input::PointerDown },
                    self.pressed.clone(),
                )
            }
            (0..=2, Some(is_finger)) => {
                self.is_finger = None;
                (if is_finger { Input::TouchUp(1) } else { Input::PointerUp }, self.pressed.take())
            }
            (3..=4, Some(is_finger)) => {
                self.at = [0, 1].map(|axis| self.at[axis] + (to[axis] - 100.0) / 5.0);
                (
                    if is_finger { Input::TouchMoved(1, self.at) } else { Input::PointerMoved(self.at) },
                    self.pressed.clone(),
                )
            }
            (5, _) => (Input::Wheel([0.0, to[1] - 100.0]), None),
            _ => {
                let typed_in =
                    self.ui.focused().and_then(|field| Some(self.ui.item_key(field)?.as_str()?.to_owned()));
                (Input::Text("x".into()), typed_in)
            }
        };
        self.ui.input(input);
        item
    }

    fn check(&mut self, in_hand: Option<&String>) -> Result<(), TestCaseError> {
        for item in self.items() {
            let key = item["id"].as_str().unwrap().to_owned();
            if self.known.insert(key.clone(), item.clone()).as_ref() != Some(&item) {
                prop_assert_eq!(Some(&key), in_hand, "{}", item);
                self.changes += 1;
            }
        }
        Ok(())
    }

    /// Each row shows its own item, and each event names the item that it has changed.
    fn frame(&mut self, seconds: f32) -> Result<(), TestCaseError> {
        self.ui.advance(seconds);
        let (events, items) = (self.ui.update(SIZE), self.items());
        for source in events.iter().filter_map(Event::source) {
            prop_assert_eq!(source.item, items.iter().position(|item| item["id"] == source.key));
        }
        for (index, row) in self.ui.rows(id(&self.ui, "list")) {
            for field in ["ready", "level", "team", "note"] {
                let shown = &*self.ui.element(self.ui.find_in(row, field).unwrap()).unwrap().value;
                prop_assert_eq!(shown, &items[index][field]);
            }
        }
        self.check(None)
    }
}

proptest! {
    #![proptest_config(seeded_for(18))]

    #[test]
    fn only_the_item_under_the_hand_ever_changes(setup in 0..6_usize, steps in prop::collection::vec(prop::array::uniform4(0..1000_usize), 400)) {
        let mut lobby = Lobby::new(REPEATERS[setup % 3], setup >= 3);
        for [what, kind, first, second] in steps {
            match what % 6 {
                0 => lobby.change_list(kind, first, second),
                1 => lobby.frame(first as f32 / 5000.0)?,
                _ => {
                    let in_hand = lobby.act(kind, [(first % 280) as f32 + 0.5, (second % 200) as f32 + 0.5]);
                    lobby.check(in_hand.as_ref())?;
                }
            }
        }
        prop_assert!(lobby.changes > 5, "the input changed only {} items", lobby.changes);
    }
}

/// Each thing in the sample's bag, or in one of its slots.
fn belongings(ui: &Ui) -> Vec<String> {
    let (bag, worn) = (data(ui, "bag"), data(ui, "worn"));
    let all = bag.as_array().unwrap().iter().chain(worn.as_object().unwrap().values());
    let mut ids: Vec<_> = all.filter_map(|thing| thing["id"].as_str()).map(str::to_owned).collect();
    ids.sort();
    ids
}

fn any_input(kind: usize, pick: usize, at: [f32; 2]) -> Input {
    let finger = pick as u64 % 3;
    let button = [UP, DOWN, LEFT, RIGHT, Button::South, Button::East, Button::West, Button::North][pick % 8];
    let key = [Key::Tab, Key::Enter, Key::Space, Key::Escape, Key::Delete, Key::End, Key::PageUp][pick % 7];
    match kind % 18 {
        0..=2 => Input::PointerMoved(at),
        3 => Input::PointerDown,
        4 => Input::PointerUp,
        5 => Input::TouchDown(finger, at),
        6 => Input::TouchMoved(finger, at),
        7 => Input::TouchUp(finger),
        8 | 9 => Input::ButtonDown(button),
        10 | 11 => Input::ButtonUp(button),
        12 => Input::KeyDown(key, Modifiers::NONE),
        13 => Input::KeyUp(key),
        14 => Input::Text(["7", "é", "ß "][pick % 3].into()),
        15 => Input::Compose(["", "한"][pick % 2].into(), 0),
        16 => Input::Wheel([0.0, at[1] - 300.0]),
        _ => [Input::Interrupted, Input::TouchCancelled(finger), Input::SecondaryDown, Input::SecondaryUp]
            [pick % 4]
            .clone(),
    }
}

proptest! {
    #![proptest_config(seeded_for(6))]

    #[test]
    fn every_device_at_once_loses_nothing_and_leaves_nothing_behind(steps in prop::collection::vec(prop::array::uniform4(0..1000_usize), 1500)) {
        const TARGET: [u32; 2] = [1280, 720];
        let mut ui = Ui::from_project(open(&repository().join("samples/lobby")));
        let mut scripts = quoin_script::Scripts::default();
        ui.open("bag").unwrap();
        scripts.update(&mut ui, TARGET);
        let owned = belongings(&ui);
        for [what, kind, first, second] in steps {
            match what % 100 {
                0 => ui.open(["bag", "bag", "crew", "deck", "options"][kind % 5]).unwrap(),
                1 => ui.set_locale(["en", "ar-XB"][kind % 2]).unwrap(),
                2 if kind < 300 => ui.push("options").unwrap(),
                2..=4 if ui.screens().count() > 1 => _ = ui.close(),
                5..=7 => _ = ui.move_item(["bag", "crew"][kind % 2], first % 5, second % 5),
                8..=30 => {
                    ui.advance(first as f32 / 4000.0);
                    scripts.update(&mut ui, TARGET);
                }
                _ => {
                    let controls: Vec<_> = ui.elements().filter(|placed| placed.shown && ui.role_of(placed.id) != Role::Plain).collect();
                    let at = controls.get(second % controls.len().max(1)).map_or([0.0; 2], |placed| placed.bounds().center());
                    ui.input(any_input(kind, first, at));
                }
            }
            prop_assert_eq!(&belongings(&ui), &owned);
        }
        ui.input(Input::Interrupted);
        ui.open("bag").unwrap();
        for _ in 0..8 {
            ui.advance(0.5);
            scripts.update(&mut ui, TARGET);
        }
        prop_assert_eq!((scripts.take_messages(), problems(&ui)), (vec![], vec![]));
        prop_assert!(ui.carried().is_none() && !ui.is_capturing() && !ui.is_animating());
        prop_assert!(ui.elements().all(|placed| !ui.is_leaving(placed.id)));
    }
}
