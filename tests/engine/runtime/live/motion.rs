//! Exits, transitions, waiting, the two clocks, and text that moves.

use super::*;

fn opacity(ui: &Ui, element: &str) -> f64 {
    get(ui, element, "opacity").as_f64().unwrap()
}

fn track(property: &str, from: Value, to: Value) -> Value {
    json!({ "tracks": [{ "property": property, "keys": [{ "at": 0, "value": from }, { "at": 1, "value": to }] }] })
}

#[test]
fn hiding_and_removing_wait_for_an_animation_and_showing_starts_clean() {
    let fades = json!({ "animations": { "out": track("opacity", json!(1), json!(0)) }, "on": { "hide": [{ "play": "out" }] } });
    let mut ui = screen(json!([and(button("toast", [0, 0]), fades)]));
    let toast = id(&ui, "toast");
    for seconds in [0.5, 1.5] {
        ui.set_visible(toast, false).unwrap();
        wait(&mut ui, seconds);
        assert_eq!(is_shown(&ui, "toast"), seconds < 1.0);
        assert!(seconds > 1.0 || (opacity(&ui, "toast") - 0.5).abs() < 0.05);
        assert_eq!(clicked(&click_at(&mut ui, [20.0, 20.0])), [""; 0]);
        ui.set_visible(toast, true).unwrap();
        wait(&mut ui, 0.1);
        assert_eq!((is_shown(&ui, "toast"), opacity(&ui, "toast")), (true, 1.0));
    }
    ui.remove(toast).unwrap();
    wait(&mut ui, 0.5);
    assert!(ui.placed(toast).unwrap().shown && ui.by_id("toast").is_none());
    wait(&mut ui, 1.0);
    assert!(ui.placed(toast).is_none());
}

#[test]
fn one_screen_slides_out_as_the_next_slides_in_and_takes_the_input() {
    let page = |name: &str| json!({ "id": "root", "motion": { "enter": "right", "exit": "left", "seconds": 1 }, "children": [button(name, [0, 0])] });
    let mut ui = run(project(json!({ "screens/main.json": page("old"), "screens/next.json": page("new") })));
    wait(&mut ui, 1.5);
    let old = id(&ui, "old");
    ui.open("next").unwrap();
    wait(&mut ui, 0.5);
    assert!(
        ui.placed(old).unwrap().bounds().origin[0] < 0.0 && (1.0..399.0).contains(&seen_at(&ui, "new")[0])
    );
    assert_eq!((ui.screens().count(), clicked(&press(&mut ui, &[Button::South]))), (1, vec!["new"]));
    wait(&mut ui, 1.0);
    assert_eq!((ui.placed(old).is_none(), seen_at(&ui, "new"), ui.is_animating()), (true, [0.0; 2], false));
}

#[test]
fn an_action_waits() {
    let actions = json!({ "on": { "click": [{ "call": "first" }, { "wait": 1 }, { "call": "second" }] } });
    let mut ui = screen(json!([and(button("go", [0, 0]), actions)]));
    assert_eq!(called(&[click(&mut ui, "go"), wait(&mut ui, 0.9)].concat()), ["first"]);
    assert!(ui.is_animating());
    assert_eq!(called(&wait(&mut ui, 0.2)), ["second"]);
}

#[test]
fn percentages_and_hug_blend() {
    for (from, to, expected) in [
        (json!("0%"), json!("100%"), 200.0),
        (json!(0), json!("hug"), 50.0),
        (json!("hug"), json!("50%"), 150.0),
    ] {
        let animations = json!({ "grow": track("layout.width", from, to) });
        let mut ui = screen(
            json!([{ "id": "bar", "animations": animations, "layout": { "flow": "row" }, "children": [sized("inner", "box", [0, 0, 100, 20])] }]),
        );
        ui.play(id(&ui, "bar"), "grow").unwrap();
        ui.update(SIZE);
        wait(&mut ui, 0.5);
        assert!((rect(&ui, "bar")[2] - expected).abs() <= 1.0, "{:?} for {expected}", rect(&ui, "bar"));
    }
}

#[test]
fn the_menu_moves_while_the_game_is_paused_and_reduced_motion_only_fades() {
    let moving = |id: &str, clock: &str| {
        let animations = json!({ "fade": track("opacity", json!(0), json!(1)), "slide": track("transform.translate", json!([0, 0]), json!([100, 0])) });
        and(button(id, [0, 0]), json!({ "animations": animations, "motion": { "clock": clock } }))
    };
    let mut ui = screen(json!([moving("menu", "ui"), moving("cooldown", "game")]));
    ui.set_data("@game_speed", 0).unwrap();
    ui.set_data("@reduced_motion", true).unwrap();
    for (element, animation) in [("menu", "fade"), ("menu", "slide"), ("cooldown", "fade")] {
        ui.play(id(&ui, element), animation).unwrap();
    }
    ui.update(SIZE);
    wait(&mut ui, 0.5);
    assert!(
        (opacity(&ui, "menu") - 0.5).abs() < 0.02
            && opacity(&ui, "cooldown") == 0.0
            && seen_at(&ui, "menu")[0] == 100.0
    );
    ui.set_game_speed(0.5).unwrap();
    wait(&mut ui, 0.5);
    assert!((opacity(&ui, "cooldown") - 0.25).abs() < 0.02);
}

#[test]
fn the_player_scales_everything_and_the_root_still_fills_the_screen() {
    let mut ui = screen(json!([button("a", [10, 10])]));
    ui.set_player_scale(2.0).unwrap();
    ui.update(SIZE);
    assert_eq!(
        ["a", "root"].map(|element| ui.placed(id(&ui, element)).unwrap().bounds().size),
        [[180.0, 72.0], [400.0, 300.0]]
    );
    assert_eq!(clicked(&click_at(&mut ui, [190.0, 80.0])), ["a"]);
    assert!(ui.set_player_scale(f32::NAN).is_err());
}

#[test]
fn text_appears_letter_by_letter_with_pauses_and_can_be_skipped() {
    let line = json!({ "id": "line", "text": "abcde[pause=1]fghij klmno pqrst", "rich": true, "motion": { "typing_speed": 10 }, "layout": { "width": 100 } });
    let next =
        and(button("next", [200, 0]), json!({ "on": { "click": [{ "skip": "line" }, { "call": "next" }] } }));
    let mut ui = screen(json!([and(line, calling(&["typed"])), next]));
    let (line, before) = (id(&ui, "line"), ui.stats());
    let letters = [0.25, 0.3, 0.5, 0.7].map(|seconds| {
        wait(&mut ui, seconds);
        quad_count(&ui, line)
    });
    assert!(letters[0] < 5 && letters[1..3] == [5, 5] && letters[3] > 5, "{letters:?}");
    assert_eq!(
        (ui.stats().layout_steps, ui.stats().runs_shaped),
        (before.layout_steps, before.runs_shaped),
        "nothing is shaped or broken into lines again"
    );
    assert_eq!(called(&click(&mut ui, "next")), ["typed"]);
    assert_eq!((quad_count(&ui, line), ui.is_typing(line)), (20, false));
    assert_eq!(called(&click(&mut ui, "next")), ["next"]);
}

#[test]
fn particles_and_waving_text_move_within_the_one_draw_call() {
    let sparks = json!({ "widget": { "particles": { "rate": 0, "burst": 30, "life": 1 } } });
    let mut ui =
        screen(json!([button("a", [0, 0]), and(sized("sparks", "particles", [200, 150, 10, 10]), sparks)]));
    let count = |ui: &Ui| quad_count(ui, id(ui, "sparks"));
    wait(&mut ui, 0.2);
    assert_eq!((count(&ui), ui.stats().draw_calls), (30, 1));
    wait(&mut ui, 1.5);
    assert_eq!((count(&ui), ui.is_animating()), (0, false));
    ui.burst(id(&ui, "sparks")).unwrap();
    wait(&mut ui, 0.2);
    assert_eq!(count(&ui), 30);

    let mut ui =
        screen(json!([{ "id": "line", "text": "[wave]sea[/wave] [shake]quake[/shake]", "rich": true }]));
    let before = ui.stats();
    wait(&mut ui, 0.1);
    assert!(
        ui.stats().elements_painted > before.elements_painted
            && ui.stats().layout_steps == before.layout_steps
    );
    ui.set_reduced_motion(true);
    wait(&mut ui, 0.1);
    assert!(!ui.is_animating() && problems(&ui).is_empty());
}
