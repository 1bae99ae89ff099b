//! Importing a design that has changed, into a project that has changed too.

use serde_json::{Value, json};

use super::{Import, figma::frame};
use crate::support::{fig::*, *};

const SCREEN: &str = "project/screens/main.json";

fn panel(x: f32, fill: [u8; 4]) -> Value {
    rectangle(2, [x, 10.0, 100.0, 50.0], fill, json!({}))
}

fn label(words: &str) -> Value {
    text(3, words, [10.0, 80.0, 200.0, 20.0], json!({}))
}

fn badge(id: u32) -> Value {
    rectangle(id, [200.0, 10.0, 20.0, 20.0], RED, json!({}))
}

fn design(children: &[Value]) -> Vec<u8> {
    file(&[frame(1, "Main", children, json!({}))])
}

fn first_version() -> Folder {
    Import::of("menu.fig", &design(&[panel(10.0, RED), label("Play"), badge(4)])).folder
}

fn edit(folder: &Folder, file: &str, change: impl FnOnce(&mut Value)) {
    let mut value = read_json(&folder.path(file));
    change(&mut value);
    folder.write(file, value.to_string());
}

fn ids(parent: &Value) -> Vec<&str> {
    parent["children"].as_array().unwrap().iter().map(|child| child["id"].as_str().unwrap()).collect()
}

#[test]
fn what_was_added_in_quoin_stays_and_what_changed_in_the_design_comes_in() {
    let folder = first_version();
    let added = json!({ "bind": { "visible": "is_open" }, "on": { "click": ["close"] }, "motion": { "enter": "fade" }, "radius": 6 });
    edit(&folder, SCREEN, |root| {
        root["children"][0] = and(root["children"][0].take(), added.clone());
        root["children"][1]["text"] = json!({ "key": "play" });
        root["children"].as_array_mut().unwrap().insert(1, json!({ "id": "extra" }));
    });
    edit(&folder, "project/quoin.json", |manifest| manifest["locales"] = json!(["en", "fr"]));
    folder.write("project/strings.csv", "key,en,fr\nplay,Play,Jouer\n");

    // A later version is known by its layers, whatever its file is called.
    folder.write("menu final.fig", design(&[panel(30.0, BLUE), label("Start"), badge(5)]));
    let before = folder.read(SCREEN);
    let listed = folder.quoin("import --into project --dry-run", &["menu final.fig"]).succeeds().out;
    assert!(listed.contains("later version of menu.fig") && listed.contains("0 conflicts"), "{listed}");
    assert_eq!(folder.read(SCREEN), before);

    folder.quoin("import --into project", &["menu final.fig"]).succeeds();
    let root = read_json(&folder.path(SCREEN));
    assert_eq!(ids(&root), ["1_2", "extra", "1_3", "1_5"]);
    let panel = &root["children"][0];
    assert_eq!((&panel["fill"], &panel["layout"]["x"]), (&json!("#0000ff"), &json!(30)));
    assert_eq!(*panel, and(panel.clone(), added));
    assert_eq!(root["children"][2]["text"], json!({ "key": "play" }));
    let strings = open(&folder.path("project")).strings;
    assert_eq!([strings.get("play", "en"), strings.get("play", "fr")], [Some("Start"), Some("Jouer")]);
    let checked = folder.quoin("check project", &[]);
    assert!([checked.out, checked.errors].concat().contains("stale-translation"));

    let files = open(&folder.path("project")).files();
    assert!(folder.quoin("import --into project", &["menu final.fig"]).succeeds().out.contains("0 changes"));
    assert_eq!(open(&folder.path("project")).files(), files);
}

#[test]
fn where_both_changed_one_thing_nothing_is_written_until_the_user_chooses() {
    for (choice, fill, x) in
        [("project", "#00ff00", 70), ("design", "#0000ff", 30), ("project --except 1", "#00ff00", 30)]
    {
        let folder = first_version();
        edit(&folder, SCREEN, |root| {
            root["children"][0]["fill"] = "#00ff00".into();
            root["children"][0]["layout"]["x"] = 70.into();
        });
        let before = folder.read(SCREEN);
        folder.write("menu.fig", design(&[panel(30.0, BLUE), label("Play"), badge(4)]));
        let undecided = folder.quoin("import menu.fig --into project", &[]);
        assert!(
            undecided.out.lines().any(|line| line.starts_with("Conflict 1") && line.contains("layout.x")),
            "{}",
            undecided.out
        );
        undecided.fails_with(&["--prefer"]);
        assert_eq!(folder.read(SCREEN), before);

        folder.quoin(&format!("import menu.fig --into project --prefer {choice}"), &[]).succeeds();
        let panel = read_json(&folder.path(SCREEN))["children"][0].take();
        assert_eq!((&panel["fill"], &panel["layout"]["x"]), (&json!(fill), &json!(x)), "{choice}");
        // A choice is not asked for again.
        assert!(
            folder
                .quoin("import menu.fig --into project", &[])
                .succeeds()
                .out
                .contains("0 changes and 0 conflicts")
        );
    }
}

#[test]
fn a_layer_that_the_design_removed_is_a_conflict_if_it_has_work_in_it() {
    let folder = first_version();
    edit(&folder, SCREEN, |root| root["children"][2]["children"] = json!([{ "id": "spark" }]));
    folder.write("menu.fig", design(&[panel(10.0, RED), label("Play")]));
    folder.quoin("import menu.fig --into project", &[]).fails_with(&["--prefer"]);
    folder.quoin("import menu.fig --into project --prefer project", &[]).succeeds();
    assert_eq!(ids(&read_json(&folder.path(SCREEN))["children"][2]), ["spark"]);
}

#[test]
fn a_screen_is_followed_when_either_side_renames_it() {
    let folder = first_version();
    std::fs::rename(folder.path(SCREEN), folder.path("project/screens/title.json")).unwrap();
    folder.write(
        "menu.fig",
        file(&[frame(1, "Home", &[panel(10.0, BLUE), label("Play"), badge(4)], json!({}))]),
    );
    folder.quoin("import menu.fig --into project", &[]).succeeds();
    assert_eq!(Vec::from_iter(open(&folder.path("project")).screens.keys()), ["title"]);
    assert_eq!(read_json(&folder.path("project/screens/title.json"))["children"][0]["fill"], "#0000ff");
}

#[test]
fn a_frame_that_was_made_anew_keeps_its_screens_name() {
    let folder = first_version();
    folder.write("menu.fig", file(&[frame(9, "Main", &[badge(4)], json!({}))]));
    folder.quoin("import menu.fig --into project", &[]).succeeds();
    assert_eq!(Vec::from_iter(open(&folder.path("project")).screens.keys()), ["main"]);
    assert_eq!(read_json(&folder.path(SCREEN))["id"], "1_9");
}

#[test]
fn a_number_in_a_documents_name_makes_it_another_unless_it_is_a_version() {
    let document = psd::file([8, 8], &[psd::Layer::plain(1, "Background", [0, 0, 8, 8], RED)], |_, _| RED);
    let folder = Import::of("level_1.psd", &document).folder;
    for (name, phrase) in [("level_2.psd", "new to the project"), ("level_1_v2 (1).psd", "later version")] {
        folder.write(name, &document);
        assert!(
            folder.quoin("import --into project --dry-run", &[name]).succeeds().out.contains(phrase),
            "{name}"
        );
    }
}

#[test]
fn another_design_takes_nothing_over_from_the_project() {
    let folder = first_version();
    let before = folder.read(SCREEN);
    folder.write("shop.fig", file(&[frame(7, "Main", &[badge(8)], json!({}))]));
    assert!(
        folder.quoin("import shop.fig --into project", &[]).succeeds().out.contains("new to the project")
    );
    assert_eq!(open(&folder.path("project")).screens.len(), 2);
    assert_eq!(folder.read(SCREEN), before);
}

#[test]
fn a_repainted_photoshop_layer_replaces_its_image_and_keeps_its_action() {
    let document = |name, shade| {
        let gem = psd::Layer::painted(2, name, [4, 4, 8, 8], |x, _| [shade, x as u8, 0, 255]);
        psd::file([32, 32], &[gem], |_, _| [255; 4])
    };
    let folder = Import::of("main.psd", &document("Gem", 10)).folder;
    edit(&folder, SCREEN, |root| root["children"][0]["on"] = json!({ "click": ["close"] }));
    folder.write("main.psd", document("Ruby", 200));
    folder.quoin("import main.psd --into project", &[]).succeeds();
    let gem = read_json(&folder.path(SCREEN))["children"][0].take();
    assert_eq!((&gem["name"], &gem["on"]), (&json!("Ruby"), &json!({ "click": ["close"] })));
    assert_eq!(read_png(&folder.path("project").join(gem["image"].as_str().unwrap())).pixel(0, 0)[0], 200);
    assert_eq!(
        open(&folder.path("project")).manifest.fonts.len(),
        1,
        "text that is added later needs a font"
    );
    assert_eq!(std::fs::read_dir(folder.path("project/images/main")).unwrap().count(), 1);
}
