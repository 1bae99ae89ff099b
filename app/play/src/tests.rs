use std::sync::Arc;

use quoin_formats::{Bytes, Display, Project, internal::write_json};
use quoin_test_support::{assert_current, open, project_of, repository, showcase};
use quoin_ui::{Button, Direction, Input, Key, Modifiers};
use serde_json::{Value, json};

use super::*;

fn test_of(screen: &str, steps: Value) -> PlayTest {
    serde_json::from_value(json!({ "screen": screen, "steps": steps })).unwrap()
}

/// Why a test fails in English at the reference size.
fn cause(project: &Project, steps: Value) -> String {
    let test = test_of("main", steps);
    let failure = Player::new(project, &test, "en", &Display::of([400, 300])).run(&test.steps).unwrap_err();
    failure.in_file("test", &test.steps).to_string()
}

/// A designer's hands on a screen, with a recorder watching.
struct Studio {
    player: Player,
    recorder: Recorder,
    size: [u32; 2],
}

impl Studio {
    fn new(project: &Project, screen: &str, locale: &str) -> Self {
        let size = project.manifest.reference_size;
        let mut player = Player::new(project, &test_of(screen, json!([])), locale, &Display::of(size));
        player.run(&[]).unwrap();
        Self { recorder: Recorder::after(Vec::new(), &player.ui), player, size }
    }

    fn inputs(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.recorder.note_input(&self.player.ui, &input);
            self.player.ui.input(input);
            self.frames(1);
        }
        self.frames(20);
    }

    fn frames(&mut self, number: usize) {
        for _ in 0..number {
            self.player.ui.advance(1.0 / 30.0);
            let events = self.player.scripts.update(&mut self.player.ui, self.size);
            self.recorder.note_frame(&self.player.ui, &events);
        }
    }

    fn pixel(&self, id: &str, across: f32) -> [f32; 2] {
        let ui = &self.player.ui;
        let placed = ui.placed(ui.by_id(id).unwrap_or_else(|| panic!("there is no {id}"))).unwrap();
        placed.to_target([placed.rect.size[0] * across, placed.rect.size[1] / 2.0])
    }

    fn click(&mut self, id: &str) {
        self.inputs([Input::PointerMoved(self.pixel(id, 0.5)), Input::PointerDown, Input::PointerUp]);
    }

    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        let halfway = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
        let moves = [halfway, to].map(Input::PointerMoved);
        self.inputs(
            [Input::PointerMoved(from), Input::PointerDown]
                .into_iter()
                .chain(moves)
                .chain([Input::PointerUp]),
        );
    }

    /// Adds all that the editor would offer for an element.
    fn expect_all_of(&mut self, id: &str) {
        let (_, offered) = expectations_at(&self.player.ui, self.pixel(id, 0.5)).unwrap();
        for expectation in offered.into_iter().chain(self.recorder.other_expectations(&self.player.ui)) {
            self.recorder.expect(&self.player.ui, expectation);
        }
    }

    fn inputs_recorded(&self) -> Vec<String> {
        let inputs = self
            .recorder
            .steps
            .iter()
            .filter(|step| !matches!(step, Step::Expect(_) | Step::Wait(_) | Step::Hover(_)));
        inputs.map(Step::to_string).collect()
    }

    /// Through its file, in every locale and on every display.
    #[track_caller]
    fn assert_replays(self, project: &Project, screen: &str) {
        let locale = Some(self.player.ui.locale().to_owned());
        let test = PlayTest { locale, steps: self.recorder.steps, ..test_of(screen, json!([])) };
        let mut project = project.clone();
        Arc::make_mut(&mut project.assets).insert(path_of("recorded"), test.to_bytes());
        assert_eq!(PlayTest::read(&project, "recorded").as_ref(), Ok(&test));
        assert_eq!(failures(&project, &test), []);
    }
}

#[test]
fn a_recording_in_either_direction_replays_in_every_locale_and_on_every_display() {
    let project = showcase();
    for (locale, across, arrow) in [("en", 0.25, Direction::Right), ("ar", 0.75, Direction::Left)] {
        let mut studio = Studio::new(&project, "main_menu", locale);
        studio.click("settings");
        studio.frames(60);
        studio.drag(studio.pixel("volume", 0.5), studio.pixel("volume", across));
        studio.inputs([Input::KeyDown(Key::Arrow(arrow), Modifiers::NONE), Input::KeyUp(Key::Arrow(arrow))]);
        studio.expect_all_of("volume");
        studio.click("subtitles");
        studio.expect_all_of("small");
        studio.click("display_tab");
        studio.inputs([Input::ButtonDown(Button::East), Input::ButtonUp(Button::East)]);
        studio.expect_all_of("continue");
        assert!(
            !studio.recorder.steps.iter().any(|step| matches!(step, Step::Wait(_))),
            "thinking is no step"
        );
        let drag = "drag volume at 50%, 50% to volume at 25%, 50%";
        assert_eq!(
            studio.inputs_recorded(),
            ["click settings", drag, "press right", "click subtitles", "click display_tab", "press east"]
        );
        studio.assert_replays(&project, "main_menu");
    }
}

#[test]
fn dragged_items_menus_and_typing_are_recorded_by_element() {
    let project = open(&repository().join("samples/lobby"));
    let mut studio = Studio::new(&project, "bag", "en");
    studio.drag(studio.pixel("things/0/thing", 0.5), studio.pixel("neck", 0.5));
    studio.expect_all_of("neck");
    studio.click("menu/to_options");
    studio.click("scale");
    let is_option =
        |own: &quoin_ui::Placed<'_>| own.shown && own.element.id.contains('@') && own.text.is_some();
    let option = studio.player.ui.elements().find(is_option).unwrap().element.id.clone();
    studio.click(&option);
    studio.expect_all_of("scale");
    studio.click("frames");
    studio.inputs([Input::Text("1".into()), Input::Text("2".into())]);
    studio.expect_all_of("frames");
    let recorded = studio.inputs_recorded();
    assert_eq!([&recorded[0], &recorded[5]], ["drag things/0/thing to neck", "type \"12\""], "{recorded:?}");
    studio.assert_replays(&project, "bag");
}

#[test]
fn a_step_that_a_player_could_not_take_fails_and_says_why() {
    let button = |id: &str, x: i32| json!({ "id": id, "kind": "button", "layout": { "x": x, "width": 40, "height": 40 } });
    let with = quoin_test_support::and;
    let project = project_of(&json!({ "id": "root", "children": [
        button("under", 0), button("cover", 0), button("far", 900),
        with(button("off", 50), json!({ "disabled": true })),
        with(button("gone", 100), json!({ "visibility": "hidden" })),
        with(button("plain", 150), json!({ "text": "Go" })),
    ] }));
    for (step, expected) in [
        (json!({ "click": "under" }), "step 1 (click under): under is covered by cover"),
        (json!({ "click": "far" }), "far lies outside the display"),
        (json!({ "click": "off" }), "off is disabled"),
        (json!({ "click": "gone" }), "gone is hidden"),
        (json!({ "click": "plian" }), "did you mean \"plain\"?"),
        (json!({ "press": "entr" }), "enter"),
        (json!({ "type": "a" }), "no text field has the focus"),
        (json!({ "wait": -1 }), "a wait is from 0"),
        (json!({ "expect": {} }), "it expects nothing"),
        (json!({ "expect": { "element": "gnoe", "visible": false } }), "there is no element"),
        (json!({ "expect": { "element": "plain", "visible": false } }), "plain is visible"),
        (json!({ "expect": { "element": "plain", "text": "Stop" } }), "plain shows \"Go\""),
        (json!({ "expect": { "element": "plain", "text": { "key": "quit" } } }), "plain shows \"Go\""),
        (json!({ "expect": { "element": "plain", "disabled": true } }), "plain is enabled"),
        (json!({ "expect": { "element": "gone", "visible": false, "focused": true } }), "the focus is on"),
        (json!({ "expect": { "element": "plain", "properties": { "layout.x": 5 } } }), "has layout.x 150"),
        (json!({ "expect": { "data": { "gold": 1 } } }), "the data has no gold"),
        (json!({ "expect": { "clicked": "plain" } }), "clicks since the last input: none"),
        (json!({ "expect": { "call": "quit" } }), "calls since the last input: none"),
        (json!({ "expect": { "sound": "tick" } }), "sounds since the last input: none"),
    ] {
        let found = cause(&project, json!([step]));
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn an_error_in_a_script_fails_the_step_that_caused_it() {
    let mut project = project_of(
        &json!({ "id": "root", "script": "scripts/a.lua", "on": { "click": [{ "call": "go" }] } }),
    );
    Arc::make_mut(&mut project.assets)
        .insert("scripts/a.lua".into(), Bytes::new("function go()\n  error('no way')\nend"));
    let found = cause(&project, json!([{ "wait": 1 }, { "click": "root" }]));
    assert!(["step 2", "scripts/a.lua", "no way"].iter().all(|words| found.contains(words)), "{found}");
}

#[test]
fn a_failure_lists_only_the_locales_and_displays_that_have_it() {
    let hidden_in_arabic =
        json!({ "id": "go", "kind": "button", "text": "Go", "bind": { "visible": "@locale != 'ar'" } });
    let project = project_of(&json!({ "id": "root", "children": [hidden_in_arabic] }));
    let mut expected = cases(&project);
    expected.retain(|(locale, _)| locale == "ar");
    let failure = Failure { step: Some(0), cause: "go is hidden".into() };
    assert_eq!(failures(&project, &test_of("main", json!([{ "click": "go" }]))), [(failure, expected)]);
}

#[test]
fn the_schema_in_the_docs_is_current() {
    assert_current(
        &repository().join("docs/schemas/playtest.json"),
        &write_json(&schemars::schema_for!(PlayTest)),
    );
}
