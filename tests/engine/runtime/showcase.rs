//! The showcase, played from its bundle with nothing but a gamepad.

use std::{cell::RefCell, rc::Rc};

use quoin_formats::Bundle;
use quoin_script::Scripts;

use super::*;

const A: Button = Button::South;
const B: Button = Button::East;

struct Player {
    ui: Ui,
    scripts: Scripts,
    logins: Rc<RefCell<Vec<Vec<Value>>>>,
    /// The way to the next thing in a row, and back.
    onward: [Button; 2],
}

impl Player {
    /// Starts in the main menu, and chooses the language there.
    fn new(language: usize) -> Self {
        let (mut ui, mut scripts, logins) = (
            Ui::new(Bundle::from_bytes(&crate::SHOWCASE_BUNDLE).unwrap()).unwrap(),
            Scripts::default(),
            Rc::<RefCell<Vec<_>>>::default(),
        );
        let calls = logins.clone();
        scripts.register("log_in", move |arguments| {
            calls.borrow_mut().push(arguments.to_vec());
            Ok(Value::Null)
        });
        ui.open("main_menu").unwrap();
        ui.show_focus(true);
        let mut player =
            Self { ui, scripts, logins, onward: if language == 1 { [LEFT, RIGHT] } else { [RIGHT, LEFT] } };
        player.press(&[DOWN, DOWN, DOWN, DOWN, DOWN, LEFT, LEFT]);
        player.press(&[&[RIGHT; 2][..language], &[A], &[UP; 5]].concat());
        assert_eq!((player.ui.locale(), focused(&player.ui)), (["en", "ar", "ja"][language], "continue"));
        player
    }

    fn wait(&mut self, frames: u32) -> Vec<Event> {
        let frame = |_| {
            self.ui.advance(0.1);
            self.scripts.update(&mut self.ui, [1280, 720])
        };
        let events = (0..frames).flat_map(frame).collect();
        assert_eq!((self.scripts.take_messages(), problems(&self.ui)), (vec![], vec![]));
        events
    }

    /// Returns the names of what was clicked.
    fn press(&mut self, buttons: &[Button]) -> String {
        let mut events = self.wait(1);
        for button in buttons {
            self.ui.input(Input::ButtonDown(*button));
            self.ui.input(Input::ButtonUp(*button));
            events.extend(self.wait(3));
        }
        clicked(&events).join(" ")
    }

    #[track_caller]
    fn is_at(&self, screen: &str, control: &str) {
        assert_eq!((self.ui.screen(), focused(&self.ui)), (Some(screen), control));
    }

    #[track_caller]
    fn has(&self, path: &str, value: Value) {
        assert_eq!(self.ui.data(path), Some(&value));
    }
}

fn in_each_language(play: impl Fn(&mut Player)) {
    (0..3).for_each(|language| play(&mut Player::new(language)));
}

#[test]
fn the_main_menu_asks_before_it_quits_and_leads_through_the_opening() {
    in_each_language(|player| {
        player.press(&[B]);
        player.is_at("main_menu", "stay");
        assert_eq!(player.press(&[player.onward[0], A, B]), "quit");
        player.press(&[DOWN, A]);
        player.is_at("opening", "skip");
        player.press(&[A]);
        player.is_at("hud", "");
    });
}

#[test]
fn the_settings_change_the_data_the_theme_and_the_language() {
    in_each_language(|player| {
        let [on, back] = player.onward;
        let turn = if on == RIGHT { Button::RightShoulder } else { Button::LeftShoulder };
        player.press(&[DOWN, DOWN, DOWN, A, DOWN, on, DOWN, back, back, DOWN, DOWN, back, back, A]);
        ["volume", "music", "subtitle_size"]
            .iter()
            .zip([json!(0.85), json!(0.5), json!(14)])
            .for_each(|(name, value)| player.has(&format!("settings.{name}"), value));
        player.press(&[turn, DOWN, on, A]);
        assert_eq!((player.ui.theme(), focused(&player.ui)), (Some("high_contrast"), "high_contrast"));
        player.press(&[turn, DOWN]);
        assert!(rect(&player.ui, "about_game")[1] < rect(&player.ui, "about")[1]);
        player.press(&[DOWN; 5]);
        player.press(&[A, on, A]);
        player.has("settings.volume", json!(0.8));
        player.press(&[turn, turn, A, UP, UP, A]);
        assert_eq!((player.ui.theme(), player.ui.locale()), (None, "en"));
        player.press(&[B]);
        player.is_at("main_menu", "settings");
    });
}

#[test]
fn the_hud_answers_its_shortcuts_and_pauses() {
    in_each_language(|player| {
        assert_eq!(
            player.press(&[A, A, DOWN, Button::West, Button::North, Button::RightShoulder]),
            "continue lamp gust"
        );
        assert_eq!(
            (&*text(&player.ui, "oil/amount"), player.ui.children(id(&player.ui, "toasts")).count()),
            ("41", 1)
        );
        assert!(text(&player.ui, "distance").starts_with("1.3"));
        player.press(&[Button::Start, DOWN, DOWN, A, B]);
        player.is_at("hud", "pause_settings");
        player.press(&[B, B]);
        player.is_at("hud", "");
        assert_eq!(player.ui.children(id(&player.ui, "toasts")).count(), 0);
    });
}

#[test]
fn the_inventory_of_five_thousand_is_paged_sorted_and_thrown_overboard() {
    in_each_language(|player| {
        let [on, _] = player.onward;
        player.press(&[A, Button::Select, on, DOWN, Button::RightTrigger]);
        player.is_at("inventory", "cargo/31/crate");
        player.has("chosen.number", json!(32));
        assert!(text(&player.ui, "total").contains("5,000") && player.ui.elements().count() < 400);
        player.press(&[A]);
        player.is_at("inventory", "drop");
        player.press(&[A, UP]);
        player.has("cargo.31.number", json!(33));
        assert!(text(&player.ui, "total").contains("4,999"));
        player.press(&[A, DOWN, A]);
        player.has("cargo.0.worth", json!(1500));
        player.press(&[B]);
        player.is_at("hud", "");
    });
}

#[test]
fn the_login_calls_the_game_and_reacts_to_its_answer() {
    in_each_language(|player| {
        player.press(&[DOWN, DOWN, A]);
        player.is_at("login", "name");
        player.press(&[DOWN, DOWN, DOWN, A, A]);
        assert_eq!(*player.logins.borrow(), [[json!("Petrel"), json!("lantern")]]);
        assert!(is_shown(&player.ui, "spinner"));

        player.scripts.send("logged_in", json!(false));
        player.wait(8);
        player.is_at("login", "password");
        assert_eq!(
            Some(&*text(&player.ui, "status")),
            player.ui.project().strings.get("login_refused", player.ui.locale())
        );
        player.press(&[DOWN, DOWN, DOWN, A]);
        player.is_at("login", "agree");
        player.press(&[B, UP, A]);
        player.scripts.send("logged_in", json!(true));
        player.wait(2);
        assert!(text(&player.ui, "status").contains("Petrel"));
        player.wait(10);
        player.is_at("hud", "");
    });
}
