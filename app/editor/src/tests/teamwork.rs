//! Conflicts from git, changes since the last commit, and recording play tests.

use std::fs;

use quoin_formats::Bytes;
use quoin_play::PlayTest;
use quoin_test_support::Folder;

use super::*;
use crate::{action::Request, command::Command};

const SCREEN: &str = "screens/main.json";

fn blank_folder() -> Folder {
    let folder = Folder::new();
    Template::Blank.create(&folder.path("")).unwrap();
    folder
}

fn text_of(folder: &Folder, file: &str) -> String {
    fs::read_to_string(folder.path(file)).unwrap()
}

#[test]
fn conflicts_that_git_left_are_decided_one_by_one_and_the_markers_go() {
    let folder = blank_folder();
    let base = text_of(&folder, SCREEN);
    let ours = base.replace("Your game", "Ours").replace("200", "210").replace("#14161c", "#000000");
    let theirs = base.replace("Your game", "Theirs").replace("200", "220").replace("48", "50");
    let merged = quoin_merge::merge_for_git(SCREEN, [base, ours, theirs].map(Bytes::new).each_ref()).unwrap();
    folder.write(SCREEN, &*merged.contents);

    let mut desk = Desk::open(&folder.path(""), None);
    assert!(desk.says("2 conflicts from git"));
    desk.click("Decide later");
    desk.click("Show conflicts");
    desk.click("Picture of Theirs");
    assert!(desk.says("1 left to decide"));
    desk.click("Picture of Ours");
    desk.click("Resolve");
    assert!(desk.document().dispute().is_none() && desk.document().broken().is_empty());
    let saved = Document::open(&folder.path("")).unwrap();
    assert_eq!(saved.placed("title").unwrap().text, Some("Theirs"));
    assert_eq!(saved.placed("play").unwrap().rect.size, [210.0, 50.0]);
    assert!(text_of(&folder, SCREEN).contains("#000000"));
}

#[test]
fn saving_a_screen_that_has_git_s_markers_asks_for_its_conflicts_first() {
    let folder = blank_folder();
    let versions =
        ["200", "210", "220"].map(|width| Bytes::new(text_of(&folder, SCREEN).replace("200", width)));
    folder.write(SCREEN, &*quoin_merge::merge_for_git(SCREEN, versions.each_ref()).unwrap().contents);
    let mut desk = Desk::open(&folder.path(""), None);
    desk.click("Decide later");
    desk.act(desk.document().target(&["play".into()]).set("layout.height", 60));
    desk.press(COMMAND, Key::S);
    desk.click("Picture of Theirs");
    desk.click("Resolve");
    assert_eq!(Document::open(&folder.path("")).unwrap().placed("play").unwrap().rect.size, [220.0, 60.0]);
}

#[test]
fn a_screen_that_names_a_token_which_another_branch_removed_opens_once_the_token_is_back() {
    let folder = blank_folder();
    folder.write(SCREEN, text_of(&folder, SCREEN).replace("#14161c", "$night"));
    let mut desk = Desk::open(&folder.path(""), None);
    assert!(desk.says("A screen cannot be read") && desk.says("there is no token \"night\""));
    desk.act(quoin_edit::Edit::SetToken { theme: None, name: "night".into(), value: "#000010".into() });
    desk.press(COMMAND, Key::S);
    desk.wait_until("the screen is shown", |desk| desk.document().screen() == Some("main"));
    assert_eq!(desk.document().broken(), []);
}

#[test]
#[ignore = "needs git"]
fn changes_since_the_last_commit_include_unsaved_edits_and_lead_to_their_elements() {
    let folder = blank_folder();
    let mut desk = Desk::open(&folder.path(""), None);
    desk.act(Command::Changes);
    desk.wait_until("it says why not", |desk| desk.says("is not in a git repository"));
    desk.click("Close");

    ["init", "add .", "commit -m first"].into_iter().for_each(|line| _ = folder.git(line));
    desk.act(Command::SetUpGit);
    desk.wait_until("the driver is set up", |_| text_of(&folder, ".git/config").contains("recursive"));
    desk.act(desk.document().target(&["play".into()]).set("layout.width", 320));
    desk.act(Command::Changes);
    desk.wait_until("they are listed", |desk| desk.says("1 screen with a different picture"));
    desk.click("screens/main.json, play: layout.width: 200 → 320");
    desk.click("Go to it");
    assert_eq!(desk.document().selection(), ["play"]);
}

impl Desk {
    /// Play never comes to rest, so nothing here waits for that.
    fn tap(&mut self, at: Pos2) {
        [true, false].into_iter().for_each(|pressed| self.button(at, PointerButton::Primary, pressed));
        self.0.run_steps(4);
    }

    fn record_a_click_on_play(&mut self) -> Pos2 {
        let [x, y, ..] = self.rect("play");
        self.0.key_press_modifiers(SHIFT, Key::F5);
        self.0.run_steps(8);
        let button = self.at(x + 20.0, y + 20.0);
        self.tap(button);
        button
    }
}

#[test]
fn a_test_is_recorded_in_play_with_expectations_that_are_pointed_at() {
    let mut desk = Desk::blank();
    let button = desk.record_a_click_on_play();
    for expectation in ["play shows the string play", "the game hears a click on play"] {
        desk.tap(desk.place_of("Expect"));
        desk.tap(button);
        desk.tap(desk.place_of(expectation));
    }
    desk.tap(desk.place_of("Save test"));
    let steps = PlayTest::read(desk.project(), "main").unwrap().steps;
    let expected = serde_json::json!([
        { "click": "play" },
        { "expect": { "element": "play", "text": { "key": "play" } } },
        { "expect": { "clicked": "play" } },
    ]);
    assert_eq!(serde_json::json!(steps), expected);
    desk.wait_until("it has been run", |desk| desk.says("passed"));
}

#[test]
fn quitting_asks_about_a_recording_that_is_not_saved() {
    let mut desk = Desk::blank();
    desk.record_a_click_on_play();
    desk.0.key_press(Key::F5);
    desk.act(Request::Quit);
    assert!(desk.says("Save") && desk.document().has_unsaved_edits());
    assert_eq!(PlayTest::read(desk.project(), "main").unwrap().steps.len(), 1);
}

#[test]
fn an_open_test_is_not_saved_over_a_newer_file() {
    const FILE: &str = "playtests/start.json";
    let test = |seconds| format!(r#"{{ "screen": "main", "steps": [{{ "wait": {seconds} }}] }}"#);
    for adds_a_step in [false, true] {
        let folder = blank_folder();
        folder.write(FILE, test(1));
        let mut desk = Desk::open(&folder.path(""), None);
        let [x, y, ..] = desk.rect("play");
        desk.0.key_press(Key::F5);
        desk.0.run_steps(8);
        desk.tap(desk.place_of("start"));
        if adds_a_step {
            desk.tap(desk.at(x + 20.0, y + 20.0));
        }
        desk.0.key_press(Key::F5);
        folder.write(FILE, test(22));
        desk.wait_until("the file is read", |desk| *desk.project().assets[FILE] == *test(22).as_bytes());
        desk.press(COMMAND, Key::S);
        assert_eq!(text_of(&folder, FILE), test(22));
        let copy = PlayTest::read(desk.document().saved(), "start_2");
        assert_eq!(copy.ok().map(|copy| copy.steps.len()), adds_a_step.then_some(2));
    }
}

#[test]
#[ignore = "needs git"]
fn a_script_s_conflict_in_a_rebase_shows_its_lines_and_says_whose_they_are() {
    let folder = blank_folder();
    let commit = |line: &str| {
        folder.write("scripts/hud.lua", format!("local same = 1\n{line}\n"));
        ["add .", "commit -m work"].into_iter().for_each(|line| _ = folder.git(line));
    };
    folder.git("init -b main");
    commit("");
    folder.git("branch mine");
    commit("print('upstream')");
    folder.git("switch mine");
    commit("print('mine')");
    folder.git("rebase main");

    let mut desk = Desk::open(&folder.path(""), None);
    assert!(desk.says("Theirs is your own commit"));
    desk.wait_until("both sides show", |desk| {
        desk.says("2  print('upstream')") && desk.says("2  print('mine')")
    });
}
