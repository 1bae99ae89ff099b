use quoin_edit::Document;

use super::*;

/// A repository whose project lies in `ui`, with two branches of edits. Returns whether git merged them by itself.
fn merged(ours: &[Value], theirs: &[Value]) -> (Folder, bool) {
    let folder = blank();
    folder.edit("ui", &[add("root", json!({ "id": "panel" }))]).succeeds();
    assert!(["init", "add .", "commit -m base"].iter().all(|line| folder.git(line)));
    folder.quoin("setup-git ui", &[]).succeeds();
    for (switch, edits) in [("switch -c other", theirs), ("switch main", ours)] {
        assert!(folder.git(switch));
        folder.edit("ui", edits).succeeds();
        assert!(folder.git("add .") && folder.git("commit -m edit"));
    }
    let is_clean = folder.git("merge other");
    (folder, is_clean)
}

#[test]
#[ignore = "needs git"]
fn git_merges_additions_properties_moves_and_strings_with_no_conflict() {
    let string = |key: &str| json!({ "set_string": { "key": key, "locale": "en", "text": key } });
    let moved = json!({ "move": { "screen": "main", "element": "title", "parent": "panel" } });
    let (folder, is_clean) = merged(
        &[add("root", json!({ "id": "mine" })), set("play", "layout.width", 300), moved, string("one")],
        &[
            add("root", json!({ "id": "yours" })),
            set("play", "layout.height", 60),
            set("title", "text", "New"),
            string("two"),
        ],
    );
    assert!(is_clean);
    let document = Document::open(&folder.path("ui")).unwrap();
    let ids = Vec::from_iter(document.outline().rows().iter().map(|row| row.id.as_str()));
    assert_eq!(ids, ["root", "play", "panel", "title", "yours", "mine"]);
    assert_eq!(document.placed("play").unwrap().rect.size, [300.0, 60.0]);
    assert_eq!(document.placed("title").unwrap().text, Some("New"));
    assert!(["one", "two"].iter().all(|key| document.project().strings.contains(key)));
}

#[test]
#[ignore = "needs git"]
fn a_real_conflict_stops_git_and_every_command_and_keeps_both_sides() {
    let (folder, is_clean) = merged(
        &[set("title", "text", "Mine")],
        &[set("title", "text", "Yours"), set("play", "opacity", 0.5)],
    );
    assert!(!is_clean);
    for line in ["export ui --out ui.quoin", "test ui"] {
        folder.quoin(line, &[]).fails_with(&["main.json", "unresolved git conflict"]);
    }
    folder.edit("ui", &[set("play", "clip", true)]).fails_with(&["unresolved git conflict"]);

    let mut document = Document::open(&folder.path("ui")).unwrap();
    let conflicts = document.dispute().unwrap().conflicts.clone();
    let expected =
        r#"screens/main.json, title: text becomes "Mine" on our side, and becomes "Yours" on theirs"#;
    assert_eq!(Vec::from_iter(conflicts.iter().map(ToString::to_string)), [expected]);
    document.settle(&conflicts, &[]).unwrap();
    assert!(["Mine", "0.5"].iter().all(|words| text_of(&folder, "ui/screens/main.json").contains(words)));
    folder.quoin("export ui --out ui.quoin", &[]).succeeds();
}

#[test]
fn the_driver_merges_files_as_people_save_them_and_leaves_ours_alone_if_one_is_damaged() {
    let folder = Folder::new();
    let ours = "\u{feff}{\r\n\t\"id\": \"root\", \"clip\": true }";
    let merge = |theirs: &str| {
        for (name, text) in [("base", r#"{ "id": "root" }"#), ("ours", ours), ("theirs", theirs)] {
            folder.write(name, text);
        }
        folder.quoin("merge base ours theirs --path game/ui/screens/main.json", &[])
    };
    merge(r#"{ "id": "root", "mine": [1] }"#).succeeds();
    assert_eq!(read_json(&folder.path("ours")), json!({ "id": "root", "clip": true, "mine": [1] }));
    for (theirs, cause) in
        [("{ \"id\": ", "line 1"), (r#"{ "id": "root", "children": [{ "id": "root" }] }"#, "same id")]
    {
        merge(theirs).fails_with(&["screens/main.json", "their version", cause]);
        assert_eq!(text_of(&folder, "ours"), ours);
    }
}

#[test]
fn two_new_elements_with_one_id_are_both_kept_with_what_refers_to_them() {
    let folder = Folder::new();
    let screen = |fill: &str| {
        let label = json!({ "id": format!("label{fill}"), "focus": { "up": "box" } });
        json!({ "id": "root", "children": [{ "id": "box", "fill": fill }, label] }).to_string()
    };
    for (name, text) in [
        ("base", r#"{ "id": "root" }"#.to_owned()),
        ("ours", screen("#111111")),
        ("theirs", screen("#222222")),
    ] {
        folder.write(name, text);
    }
    assert!(folder.quoin("merge base ours theirs", &[]).succeeds().errors.contains("gets the id box_merged"));
    let expected = json!([
        { "id": "box_merged", "name": "box", "fill": "#222222" }, { "id": "label#222222", "focus": { "up": "box_merged" } },
        { "id": "box", "fill": "#111111" }, { "id": "label#111111", "focus": { "up": "box" } },
    ]);
    assert_eq!(read_json(&folder.path("ours"))["children"], expected);
}
