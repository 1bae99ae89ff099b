//! No work is lost: to a crash, a failed save, or a change on disk.

use std::{fs, path::PathBuf};

use super::*;
use crate::{
    action::{Purpose, Request},
    recovery::Leftover,
};

const SCREEN: &str = "screens/main.json";

/// A project, and a folder for autosaves.
fn folders() -> (tempfile::TempDir, PathBuf, PathBuf) {
    let holder = tempfile::tempdir().unwrap();
    let [project, recovery] = ["game", "recovery"].map(|name| holder.path().join(name));
    Template::Blank.create(&project).unwrap();
    (holder, project, recovery)
}

fn replace_in(file: PathBuf, old: &str, new: &str) {
    fs::write(&file, fs::read_to_string(&file).unwrap().replace(old, new)).unwrap();
}

fn title(desk: &Desk) -> &str {
    desk.document().placed("title").unwrap().text.unwrap()
}

fn retitle(desk: &mut Desk, words: &str) {
    desk.select(&["title"]);
    desk.press(NONE, Key::Enter);
    desk.enter(words);
}

/// Leaves an unsaved title behind, as a crash would.
fn crash_after_retitling(project: &Path, recovery: &Path) {
    let mut first = Desk::open(project, Some(recovery));
    retitle(&mut first, "Unsaved");
    let is_kept = |entry: fs::DirEntry| {
        fs::read_to_string(entry.path().join("project").join(SCREEN))
            .is_ok_and(|text| text.contains("Unsaved"))
    };
    first.wait_until("it is autosaved", |_| {
        fs::read_dir(recovery).is_ok_and(|entries| entries.flatten().any(is_kept))
    });
    let copy = fs::read_dir(recovery).unwrap().next().unwrap().unwrap().path().join("project");
    assert!(!copy.join("fonts").exists(), "only what was edited is kept");
    assert!(!Desk::open(project, Some(recovery)).says("Recover"));
    drop(first);
    // A worker may hold the lock for a moment longer.
    Desk::blank().wait_until("the lock is free", |_| Leftover::find(recovery, None, true).is_some());
}

#[test]
fn recovered_work_replaces_a_newer_file_only_when_told_to() {
    let (_holder, project, recovery) = folders();
    crash_after_retitling(&project, &recovery);
    replace_in(project.join(SCREEN), "Your game", "Pulled");
    let on_disk = || fs::read_to_string(project.join(SCREEN)).unwrap();
    let mut second = Desk::open(&project, Some(&recovery));
    second.click("Recover");
    assert!(second.says("1 conflict with changes on disk"));
    second.click("Decide later");
    second.press(COMMAND, Key::S);
    assert!(on_disk().contains("Pulled") && title(&second) == "Unsaved");
    second.click("Mine");
    second.click("Resolve");
    assert!(on_disk().contains("Unsaved"));
}

#[test]
fn undo_takes_back_my_edits_and_never_a_pull() {
    let (_holder, project, _) = folders();
    let mut desk = Desk::open(&project, None);
    retitle(&mut desk, "Mine");
    desk.press(COMMAND, Key::S);
    fs::create_dir(project.join("images")).unwrap();
    fs::write(project.join("images/pulled.png"), quoin_import::showcase_file("images/bell.png").contents())
        .unwrap();
    fs::write(project.join("screens/pulled.json"), r#"{ "id": "root" }"#).unwrap();
    replace_in(project.join("strings.csv"), "Play", "Pulled");
    desk.act(crate::action::Request::Reload);
    assert_eq!(desk.steps().len(), 1);

    desk.press(COMMAND, Key::Z);
    desk.press(COMMAND, Key::Z);
    desk.press(COMMAND, Key::S);
    let saved = Document::open(&project).unwrap();
    assert_eq!(saved.placed("title").unwrap().text, Some("Your game"));
    assert_eq!(saved.project().strings.get("play", "en"), Some("Pulled"));
    assert!(project.join("images/pulled.png").exists() && project.join("screens/pulled.json").exists());
    desk.press(COMMAND.plus(SHIFT), Key::Z);
    assert!(title(&desk) == "Mine" && desk.project().screens.contains_key("pulled"));
}

#[test]
fn a_step_that_touched_a_pulled_file_is_never_undone_by_half() {
    let (_holder, project, _) = folders();
    fs::create_dir(project.join("data")).unwrap();
    fs::write(project.join("data/default.json"), r#"{ "health": 120, "bag": ["rope"] }"#).unwrap();
    let mut desk = Desk::open(&project, None);
    retitle(&mut desk, "Mine");
    desk.act(quoin_edit::Edit::MoveField { path: vec!["bag".into()], to_start_values: false });
    desk.press(COMMAND, Key::S);
    replace_in(project.join("data/default.json"), "120", "150");
    desk.act(crate::action::Request::Reload);
    assert_eq!(desk.steps().len(), 1);

    desk.press(COMMAND, Key::Z);
    assert_eq!(title(&desk), "Your game");
    assert_eq!(
        desk.project().preview_data(None).unwrap(),
        serde_json::json!({ "health": 150, "bag": ["rope"] })
    );
}

#[test]
fn a_read_only_file_is_replaced_only_after_asking() {
    let (_holder, project, _) = folders();
    let file = project.join(SCREEN);
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions.clone()).unwrap();
    let mut desk = Desk::open(&project, None);
    retitle(&mut desk, "Mine");
    desk.press(COMMAND, Key::S);
    assert!(desk.says("Replace read-only files?") && !fs::read_to_string(&file).unwrap().contains("Mine"));
    desk.click("Replace");
    assert!(fs::read_to_string(&file).unwrap().contains("Mine"));
    assert_eq!(file.metadata().unwrap().permissions(), permissions);
}

#[test]
fn work_that_was_never_saved_is_offered_once_its_editor_is_gone() {
    let (_holder, project, recovery) = folders();
    crash_after_retitling(&project, &recovery);
    replace_in(project.join("strings.csv"), "Play", "Pulled");
    let mut second = Desk::open(&project, Some(&recovery));
    second.click("Recover");
    assert_eq!((title(&second), second.project().strings.get("play", "en")), ("Unsaved", Some("Pulled")));
    second.press(COMMAND, Key::S);
    assert!(fs::read_to_string(project.join(SCREEN)).unwrap().contains("Unsaved"));
    assert_eq!(fs::read_dir(&recovery).unwrap().count(), 0);
}

#[test]
fn a_save_that_fails_says_so_and_changes_no_file() {
    let (_holder, project, _) = folders();
    let mut desk = Desk::open(&project, None);
    retitle(&mut desk, "Unsaved");
    desk.press(COMMAND.plus(ALT), Key::K);
    // Unlike a read-only folder, this stops root too.
    fs::write(project.join("components"), "").unwrap();
    let before = fs::read(project.join(SCREEN)).unwrap();
    desk.press(COMMAND, Key::S);
    assert!(desk.says("Nothing was saved") && desk.document().has_unsaved_edits());
    assert_eq!(fs::read(project.join(SCREEN)).unwrap(), before);

    fs::remove_file(project.join("components")).unwrap();
    desk.click("Close");
    desk.press(COMMAND, Key::S);
    assert_eq!(Document::open(&project).unwrap().project().files(), desk.project().files());
}

#[test]
fn a_change_on_disk_is_taken_in_or_else_asked_about() {
    let (_holder, project, _) = folders();
    let mut desk = Desk::open(&project, None);
    replace_in(project.join(SCREEN), "Your game", "Pulled");
    desk.wait_until("the screen is read again", |desk| title(desk) == "Pulled");
    assert!(!desk.document().has_unsaved_edits());

    retitle(&mut desk, "Mine");
    replace_in(project.join(SCREEN), "Pulled", "Theirs");
    desk.wait_until("it asks", |desk| desk.says("1 conflict with changes on disk"));
    assert_eq!(title(&desk), "Mine");
    desk.click("Picture of On disk");
    desk.click("Resolve");
    assert_eq!(title(&desk), "Theirs");
    desk.press(COMMAND, Key::Z);
    assert!(title(&desk) == "Theirs" && desk.steps().is_empty());
}

#[test]
fn a_broken_file_is_reported_and_kept_while_the_rest_is_edited() {
    let (_holder, project, _) = folders();
    fs::write(project.join("screens/hud.json"), "{ \"id\": ").unwrap();
    let mut desk = Desk::open(&project, None);
    desk.press(NONE, Key::F9);
    assert!(desk.says("screens/hud.json"));
    let before = fs::read_to_string(project.join(SCREEN)).unwrap();
    retitle(&mut desk, "Saved");
    desk.press(COMMAND, Key::S);
    assert_eq!(fs::read_to_string(project.join("screens/hud.json")).unwrap(), "{ \"id\": ");
    assert_eq!(fs::read_to_string(project.join(SCREEN)).unwrap(), before.replace("Your game", "Saved"));
}

#[test]
fn an_asset_outside_the_usual_folders_is_watched() {
    const ART: &str = "art/logo.svg";
    let (_holder, project, _) = folders();
    fs::create_dir(project.join("art")).unwrap();
    fs::write(project.join(ART), r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#)
        .unwrap();
    fs::write(project.join("screens/hud.json"), r#"{ "id": "root", "image": "art/logo.svg" }"#).unwrap();
    let mut desk = Desk::open(&project, None);
    let before = desk.project().assets[ART].clone();
    replace_in(project.join(ART), "8", "16");
    desk.wait_until("the image is read again", |desk| desk.project().assets[ART] != before);
}

#[test]
fn an_untitled_project_is_named_by_its_first_save_alone() {
    let (holder, taken, _) = folders();
    let mut desk = Desk::blank();
    let mut name_after_saving = |folder: PathBuf| {
        desk.act(Request::Answer(Purpose::SaveAs, vec![folder]));
        desk.project().manifest.name.clone()
    };
    assert_eq!(name_after_saving(taken), "Untitled");
    assert_eq!(name_after_saving(holder.path().join("raid")), "raid");
    assert_eq!(name_after_saving(holder.path().join("backup")), "raid");
    assert_eq!(Document::open(&holder.path().join("raid")).unwrap().project().manifest.name, "raid");
}
