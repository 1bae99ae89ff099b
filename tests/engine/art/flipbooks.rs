//! Flipbooks, and images that differ by locale.

use quoin_ui::Event;

use super::*;

fn flipbooks(more: Value) -> Project {
    let flipbooks = json!({
        "spin": { "fps": 10 },
        "hit": { "frames": [3, "1-0"], "seconds": [0.5], "fps": 10, "repeat": "once" },
    });
    let screen = json!([
        and(image("a", "a.png#spin", [0, 0, 8, 8]), more),
        { "id": "button", "kind": "button", "text": "Hit", "layout": { "y": 100 }, "on": { "click": [{ "play": "hit" }] } },
    ]);
    let manifest = json!({ "images": { "images/a.png": { "grid": [8, 8], "flipbooks": flipbooks } } });
    project(
        json!({ "quoin.json": manifest, "screens/main.json": screen, "data/default.json": { "step": 2, "runs": false } }),
        [("a", strip())],
    )
}

fn after(ui: &mut Ui, seconds: f32) -> [u8; 4] {
    ui.advance(seconds);
    ui.update(SIZE);
    color_of(ui, "a")
}

#[test]
fn a_flipbook_loops_at_its_own_pace_and_paints_only_when_its_frame_changes() {
    let project = flipbooks(json!({}));
    for mut ui in [play(bundle(&project), "main"), run(project)] {
        assert_eq!(
            [0.05, 0.1, 0.1, 0.1, 0.1].map(|seconds| after(&mut ui, seconds)),
            [RED, GREEN, BLUE, WHITE, RED]
        );
        let painted = ui.stats().elements_painted;
        after(&mut ui, 0.01);
        assert_eq!(ui.stats().elements_painted, painted);
    }
}

#[test]
fn an_action_plays_a_flipbook_once_and_the_game_hears_of_its_end() {
    let mut ui = run(flipbooks(json!({})));
    ui.activate(id(&ui, "button"));
    assert_eq!([0.0, 0.45, 0.1, 0.1].map(|seconds| after(&mut ui, seconds)), [WHITE, WHITE, GREEN, RED]);
    ui.advance(5.0);
    let events = ui.update(SIZE);
    assert_eq!(color_of(&ui, "a"), RED);
    let ends =
        events.iter().filter(|event| matches!(event, Event::AnimationEnded { name, .. } if name == "hit"));
    assert_eq!(ends.count(), 1);
}

#[test]
fn the_data_holds_and_runs_a_flipbook() {
    let mut ui = run(flipbooks(json!({ "bind": { "frame": "step" } })));
    assert_eq!(after(&mut ui, 1.35), BLUE);
    ui.set_data("step", 1).unwrap();
    assert_eq!(after(&mut ui, 0.0), GREEN);

    let mut ui = run(flipbooks(json!({ "bind": { "playing": "runs" } })));
    assert_eq!(after(&mut ui, 1.35), RED);
    ui.set_data("runs", true).unwrap();
    assert_eq!([0.0, 0.15].map(|seconds| after(&mut ui, seconds)), [RED, GREEN]);
}

#[test]
fn a_locale_shows_its_own_image_and_loads_no_other() {
    let manifest = json!({ "images": { "images/logo.png": { "locales": { "ja": "images/logo_ja.png" } } } });
    let files = json!({ "quoin.json": manifest, "screens/main.json": [{ "id": "a", "kind": "image", "image": "images/logo.png" }] });
    let mut ui = play(
        bundle(&project(files, [("logo", plain([8, 8], RED)), ("logo_ja", plain([20, 8], BLUE))])),
        "main",
    );
    assert_eq!((color_of(&ui, "a"), pooled(&ui)), (RED, vec!["logo.png".into()]));
    ui.set_locale("ja").unwrap();
    ui.update(SIZE);
    assert_eq!((color_of(&ui, "a"), rect(&ui, "a")[2]), (BLUE, 20.0));
}

#[test]
fn the_check_finds_settings_that_do_nothing_and_parts_that_no_element_shows() {
    for (settings, phrase) in [
        (json!({ "images/A.png": { "density": 2 } }), "did you mean \"images/a.png\""),
        (json!({ "images": { "grid": [8, 8] } }), "a folder takes only"),
        (json!({ "images/a.png": { "locales": { "jp": "images/a.png" } } }), "\"jp\" is never shown"),
        (
            json!({ "images/a.png": { "regions": { "far": { "rect": [30, 0, 8, 8] } } } }),
            "\"far\" reaches outside",
        ),
        (
            json!({ "images/a.png": { "grid": [8, 8], "flipbooks": { "hit": { "frames": [1, 77] } } } }),
            "no cell 77",
        ),
        (
            json!({ "images/a.png": { "grid": [64, 8], "flipbooks": { "hit": { "frames": [0] } } } }),
            "larger than its 32 x 8",
        ),
    ] {
        let files = json!({ "quoin.json": { "images": settings }, "screens/main.json": [image("a", "a.png", [0, 0, 8, 8])] });
        let findings = quoin_bake::check(&project(files, [("a", strip())]), &Default::default()).unwrap();
        assert_eq!(
            findings.iter().filter(|finding| finding.message.contains(phrase)).count(),
            1,
            "{phrase}: {findings:?}"
        );
    }
}

#[test]
fn a_part_that_a_sheet_lacks_is_named_with_the_nearest() {
    let ui = run(flipbooks(json!({ "image": "images/a.png#spun" })));
    let problems: Vec<_> = ui.problems().iter().map(ToString::to_string).collect();
    assert!(
        problems.len() == 1 && problems[0].contains("\"spun\"") && problems[0].contains("\"spin\""),
        "{problems:?}"
    );
}
