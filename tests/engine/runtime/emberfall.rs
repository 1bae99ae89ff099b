//! The action game's template, played as a player would.

use super::*;

const WINDOW: [u32; 2] = [1280, 720];

fn playing(screen: &str) -> Ui {
    let mut ui = Ui::from_project(open(&repository().join("samples/emberfall")));
    ui.open(screen).unwrap();
    play(&mut ui, []);
    ui
}

/// Gives each input a third of a second.
fn play<const N: usize>(ui: &mut Ui, inputs: [Input; N]) -> Vec<Event> {
    let mut events = Vec::new();
    for input in inputs.into_iter().map(Some).chain([None]) {
        input.map(|input| ui.input(input));
        events.extend(ui.update(WINDOW));
        ui.advance(0.33);
        events.extend(ui.update(WINDOW));
    }
    events
}

/// The middle of a row of a list.
fn slot(ui: &Ui, list: &str, index: usize) -> [f32; 2] {
    ui.placed(ui.children(id(ui, list)).nth(index).unwrap()).unwrap().bounds().center()
}

#[test]
fn a_weapon_swaps_with_the_one_in_hand_and_a_helm_does_not() {
    let mut ui = playing("inventory");
    for index in [0, 2] {
        let [from, to] = [slot(&ui, "items", index), slot(&ui, "weapon_place", 0)];
        let beside = Input::PointerMoved([from[0] - 20.0, from[1]]);
        ui.input(Input::PointerMoved(from));
        ui.input(Input::PointerDown);
        play(&mut ui, [beside, Input::PointerMoved(to), Input::PointerUp]);
    }
    let icons =
        ["worn.weapon.0.icon", "bag.0.icon", "bag.2.icon"].map(|path| ui.data(path).cloned().unwrap());
    assert_eq!(icons, ["axe", "sword", "helm"]);
    assert_eq!(problems(&ui), []);
}

#[test]
fn the_second_theme_changes_art_fonts_particles_and_sounds() {
    let mut ui = playing("title");
    let mut seen = Vec::new();
    for theme in [None, Some("frost")] {
        ui.set_theme(theme).unwrap();
        play(&mut ui, [Input::PointerMoved([1.0; 2])]);
        let quit = middle(&ui, "quit");
        let events = play(&mut ui, [Input::PointerMoved(quit), Input::PointerDown, Input::PointerUp]);
        let sounds = events
            .into_iter()
            .filter_map(|event| if let Event::Sound { name, .. } = event { Some(name) } else { None });
        let sounds: Vec<_> = sounds.take(2).collect();
        assert!(sounds.iter().all(|sound| ui.sound_file(sound).is_some()));
        seen.push((
            sounds.join(" "),
            get(&ui, "crest", "image"),
            get(&ui, "embers", "widget.particles.color"),
            rect(&ui, "logo")[2],
        ));
    }
    let [ember, frost] = &seen[..] else { unreachable!() };
    assert_eq!([&ember.0, &frost.0], ["tap anvil", "tink chime"]);
    assert_eq!([&frost.1, &frost.2], ["images/frost/crest.png", "#c8efff"]);
    assert_ne!(ember.3, frost.3);
}

#[test]
fn escape_leaves_the_chat_before_it_is_a_shortcut() {
    let mut ui = playing("hud");
    ui.set_focus(id(&ui, "message")).unwrap();
    for screen in ["hud", "settings"] {
        play(&mut ui, [Input::KeyDown(Key::Escape, Modifiers::default()), Input::KeyUp(Key::Escape)]);
        assert_eq!(ui.screen(), Some(screen));
    }
}
