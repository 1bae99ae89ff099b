//! Moving, copying and grouping elements, and the history.

use std::{fs, path::Path};

use quoin_formats::{Edge, internal::ReadOnly};

use super::*;
use crate::{GestureId, clipboard::Clipping, data_sets};

fn relocate(document: &mut Document, names: &[&str], slot: Slot) -> Result<(), EditError> {
    document.apply(Edit::Move { target: target(document, names), slot, by: [0.0; 2] }, None)
}

#[test]
fn restructuring_leaves_elements_where_they_are() {
    let edits = [
        ("leave", "move", json!({ "element": "leave", "parent": "root", "index": 0 })),
        ("save_card", "move", json!({ "element": "save_card", "parent": "shade", "index": 0 })),
        ("menu", "delete", json!({ "element": "heading" })),
        ("save_card", "stack", json!({ "element": "save_card" })),
        ("menu", "group", json!({ "element": "menu" })),
        ("leave", "set_flow", json!({ "element": "menu", "flow": "free" })),
        ("save_card", "anchor", json!({ "element": "save_card", "anchors": [["right", null]] })),
        ("leave", "anchor", json!({ "element": "leave", "anchors": [["left", { "to": "title" }]] })),
    ];
    for (id, verb, mut fields) in edits {
        let mut document = showcase();
        let before = rect(&document, id);
        fields["screen"] = "main_menu".into();
        apply(&mut document, json!({ verb: fields })).unwrap();
        assert!(document.has_unsaved_edits());
        assert_eq!(rect(&document, id), before, "{verb}");
        // An animation of what was deleted is kept, and reported.
        assert!(document.engine.problems().iter().all(|problem| problem.rule == quoin_ui::Rule::Action));
    }
}

#[test]
fn moving_an_anchored_element_keeps_its_anchors() {
    let mut document = showcase();
    let [x, y, width, height] = rect(&document, "save_card");
    document.apply(nudge(&document, "save_card", [-10.0, 5.0]), None).unwrap();
    assert_eq!(rect(&document, "save_card"), [x - 10.0, y + 5.0, width, height]);
    assert_eq!(
        document.outline().element("save_card").unwrap().layout.anchor(Edge::Right).unwrap().offset,
        -58.0
    );
}

#[test]
fn reordering_counts_places_as_they_were_shown() {
    let mut document = showcase();
    relocate(&mut document, &["new_voyage", "continue"], slot("menu", 3)).unwrap();
    let children: Vec<_> = document.outline().children("menu").map(|row| row.id.as_str()).collect();
    assert_eq!(children, ["crew", "continue", "new_voyage", "settings", "leave"]);
    assert_eq!(relocate(&mut document, &["menu"], slot("leave", 0)), Err(EditError::MovedIntoItself));
}

#[test]
fn a_copy_has_its_own_ids_and_anchors_to_its_own_parts() {
    let mut document = showcase();
    relocate(&mut document, &["heading", "languages"], slot("shade", 0)).unwrap();
    document
        .apply(Edit::Duplicate { target: target(&document, &["shade", "title"]), by: [0.0; 2] }, None)
        .unwrap();
    assert_eq!(document.selection(), ["shade_2"]);
    let copy = document.outline().element("languages_2").unwrap();
    assert_eq!(copy.layout.anchor(Edge::Left).unwrap().to.as_deref(), Some("heading_2"));
}

#[test]
fn one_gesture_is_one_step_and_can_be_abandoned() {
    let mut document = showcase();
    for gesture in [1, 1, 2, 2] {
        document.apply(nudge(&document, "heading", [1.0, 0.0]), Some(GestureId(gesture))).unwrap();
    }
    document.abandon_gesture();
    assert_eq!(rect(&document, "heading")[0], 90.0);
    document.undo();
    assert!(!document.has_unsaved_edits());
    assert_eq!(document.history().undo_label(), None);
}

#[test]
fn an_edit_of_a_tree_that_is_not_open_leaves_the_view_and_the_selection_alone() {
    let mut document = document_with(&[
        ("screens/main.json", r#"{ "id": "root", "children": [{ "id": "a" }] }"#),
        ("screens/shop.json", r#"{ "id": "root", "children": [{ "id": "a", "layout": { "width": 80 } }] }"#),
    ]);
    document.select(ids(&["a"]));
    apply(&mut document, json!({ "align": { "screen": "shop", "element": "a", "edge": "right" } })).unwrap();
    let x = |screen: &str| document.project().screens[screen].children[0].layout.x;
    assert_eq!([x("main"), x("shop")], [0.0, 1200.0]);
    assert_eq!(document.screen(), Some("main"));
    assert_eq!(document.selection(), ["a"]);

    let error = apply(&mut document, json!({ "delete": { "screen": "shp", "element": "a" } })).unwrap_err();
    assert_eq!(error.to_string(), r#"There is no screen "shp"; did you mean "shop"?"#);
    let error =
        apply(&mut document, json!({ "delete": { "screen": "main", "element": "roof" } })).unwrap_err();
    assert_eq!(error.to_string(), r#"There is no element "roof"; did you mean "root"?"#);
}

#[test]
fn a_batch_sees_its_own_results_and_is_all_or_nothing() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    let batch = |opacity: f32| {
        let add = json!({ "add": { "screen": "main", "parent": "root", "index": 0, "elements": [{ "id": "new" }] } });
        let fade =
            json!({ "set": { "screen": "main", "element": "new", "property": "opacity", "value": opacity } });
        json!({ "batch": { "edits": [add, fade] } })
    };
    assert_eq!(apply(&mut document, batch(7.0)).unwrap_err().to_string(), "opacity: 7 is outside 0 to 1");
    assert!(!document.has_unsaved_edits() && document.placed("new").is_none());
    apply(&mut document, batch(0.5)).unwrap();
    assert_eq!(document.placed("new").unwrap().element.opacity, Some(0.5));
    assert_eq!(Vec::from_iter(document.history().labels()), ["Add element"]);
}

#[test]
fn an_edit_that_would_leave_a_project_that_does_not_open_is_refused() {
    let edits = [
        json!({ "add": { "screen": "main", "parent": "root", "index": 0, "elements": [{ "id": "a/b" }] } }),
        json!({ "set_setting": { "path": ["reference_size"], "value": [0, 0] } }),
        json!({ "set_setting": { "path": ["locales"], "value": [] } }),
        json!({ "set_setting": { "path": ["format"], "value": 9 } }),
        json!({ "set_setting": { "path": ["nmae"], "value": "Game" } }),
        json!({ "set_animation": { "screen": "main", "element": "root", "name": "in", "animation": { "tracks": [
            { "property": "opacity", "keys": [{ "at": 2 }, { "at": 1 }] } ] } } }),
        json!({ "put_images": { "files": [{ "name": "images/a.png", "bytes": "AAAA" }] } }),
        json!({ "add_style": { "name": "../up", "style": {} } }),
        json!({ "add_data_set": { "name": "odd", "data": 3 } }),
        json!({ "rename_field": { "names": ["a"], "in_item": 4, "new": "b" } }),
    ];
    for edit in edits {
        let mut document = document_of(r#"{ "id": "root" }"#);
        assert!(apply(&mut document, edit.clone()).is_err() && !document.has_unsaved_edits(), "{edit}");
    }
}

#[test]
fn a_file_that_could_not_be_read_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    Template::Blank.create(folder.path()).unwrap();
    let strings = folder.path().join("strings.csv");
    fs::write(&strings, "key,en\nplay,\"Play").unwrap();
    let mut document = Document::open(folder.path()).unwrap();
    apply(&mut document, json!({ "set_string": { "key": "play", "locale": "en", "text": "Go" } })).unwrap();
    let error = document.save(folder.path(), ReadOnly::Refuse).unwrap_err();
    assert_eq!(Path::new(&error.file), Path::new("strings.csv"));
    assert_eq!(fs::read_to_string(strings).unwrap(), "key,en\nplay,\"Play");
}

#[test]
fn the_worst_case_of_lists_in_lists_can_be_written_out() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    apply(&mut document, json!({ "add_field": { "path": "ships", "value": [{ "crew": [1, 2] }] } })).unwrap();
    let (name, data) = data_sets::new_set(document.project(), data_sets::Case::Worst);
    document.apply(Edit::AddDataSet { name: name.clone(), data }, None).unwrap();
    let worst = document.project().sample_data(&name).unwrap();
    assert_eq!(worst["ships"][4999]["crew"].as_array().map(Vec::len), Some(2));
}

#[test]
fn guides_go_with_a_renamed_screen_and_come_back_with_undo() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    document.aids_mut().guides[0].push(40.0);
    document.apply(rename(NameKind::Screen, "main", "hud"), None).unwrap();
    assert_eq!((document.screen(), document.aids().guides[0].len()), (Some("hud"), 1));
    assert!(!document.all_aids.contains_key("main"));
    document.undo();
    assert_eq!((document.screen(), document.aids().guides[0].len()), (Some("main"), 1));
}

#[test]
fn a_pasted_element_keeps_a_field_that_is_not_known_and_the_value_of_a_token_that_is_not_there() {
    let source = document_with(&[
        ("quoin.json", r##"{ "format": 1, "tokens": { "gold": "#ffcc00" } }"##),
        (
            "screens/main.json",
            r#"{ "id": "root", "children": [{ "id": "box", "fill": "$gold", "sparkle": 3 }] }"#,
        ),
    ]);
    let clipping = Clipping::read(&Clipping::of(&source, &ids(&["box"])).spelled());
    let mut document = document_of(r#"{ "id": "root" }"#);
    document.apply(clipping.paste(&document, slot("root", 0)), None).unwrap();
    let saved: Value = serde_json::from_str(&file(&document, "screens/main.json")).unwrap();
    assert_eq!(saved["children"], json!([{ "id": "box", "fill": "#ffcc00", "sparkle": 3 }]));
}
