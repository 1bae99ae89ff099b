//! Setting properties, with their tokens, bindings and keys.

use super::*;

fn saved_child(document: &Document) -> Value {
    serde_json::from_str::<Value>(&file(document, "screens/main.json")).unwrap()["children"][0].take()
}

#[test]
fn a_value_of_its_own_releases_a_field_from_its_token() {
    let mut document = showcase();
    let uses = |document: &Document| file(document, "screens/main_menu.json").matches("\"$ink\"").count();
    let before = uses(&document);
    document.apply(nudge(&document, "title", [1.0, 0.0]), None).unwrap();
    assert_eq!(uses(&document), before);
    set(&mut document, "title", "color", "#010203").unwrap();
    assert_eq!(uses(&document), before - 1);
    assert!(file(&document, "screens/main_menu.json").contains("#010203"));
    assert!(set(&mut document, "title", "color", "$inc").unwrap_err().to_string().contains("did you mean"));
}

#[test]
fn setting_a_property_keeps_its_binding_and_the_tokens_inside_it() {
    let mut document = document_of(
        r#"{ "id": "root", "children": [{ "id": "a", "border": { "width": 1, "color": "$ink" }, "bind": { "visible": "alive" } }] }"#,
    );
    set(&mut document, "a", "visibility", "hidden").unwrap();
    let mut border = document.outline().element("a").unwrap().get("border").unwrap();
    border["width"] = 3.into();
    set(&mut document, "a", "border", border).unwrap();
    assert_eq!(
        saved_child(&document),
        json!({ "id": "a", "visibility": "hidden", "border": { "width": 3, "color": "$ink" }, "bind": { "visible": "alive" } })
    );
}

#[test]
fn null_and_default_numbers_leave_nothing_in_the_file() {
    let mut document = document_of(
        r#"{ "id": "root", "children": [{ "id": "a", "opacity": 0.5, "clip": true, "layout": { "gap": 4 },
            "transform": { "scale": [2, 1] }, "widget": { "min": 2 } }] }"#,
    );
    for property in ["clip", "layout.gap", "widget.min"] {
        set(&mut document, "a", property, Value::Null).unwrap();
    }
    for property in ["opacity", "transform.scale.0"] {
        set(&mut document, "a", property, 1).unwrap();
    }
    assert_eq!(saved_child(&document), json!({ "id": "a" }));
}

#[test]
fn an_edit_says_whether_it_records_a_key() {
    let mut document = document_of(
        r#"{ "id": "root", "animations": { "in": { "tracks": [] } }, "children": [{ "id": "a" }] }"#,
    );
    let playhead = json!({ "owner": "root", "animation": "in", "seconds": 1, "records": true });
    let values = json!({ "opacity": 0.25, "name": "first" });
    apply(
        &mut document,
        json!({ "set_many": { "screen": "main", "element": "a", "playhead": playhead, "values": values } }),
    )
    .unwrap();
    assert_eq!(saved_child(&document), json!({ "id": "a", "name": "first" }));
    let [track] = &document.outline().root().unwrap().animations["in"].tracks[..] else {
        panic!("one track is expected")
    };
    let keys: Vec<_> = track.keys.iter().map(|key| (key.at, key.value.clone().unwrap())).collect();
    assert_eq!(keys, [(0.0, json!(1)), (1.0, json!(0.25))]);
    assert!(document.playhead().is_none());
}

#[test]
fn tokens_cannot_close_a_circle_in_a_theme() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    let mut set_token = |theme: Option<&str>, name: &str, value: &str| {
        apply(&mut document, json!({ "set_token": { "theme": theme, "name": name, "value": value } }))
    };
    set_token(None, "a", "#111111").unwrap();
    set_token(None, "b", "#222222").unwrap();
    set_token(Some("dark"), "b", "$a").unwrap();
    assert!(matches!(set_token(None, "a", "$b"), Err(EditError::TokenInTheme { .. })));
}

#[test]
fn a_style_with_a_field_that_is_not_known_can_be_edited_and_keeps_it() {
    let mut document = document_with(&[
        ("screens/main.json", r#"{ "id": "root" }"#),
        ("styles/plate.json", r#"{ "sparkle": 3 }"#),
    ]);
    apply(&mut document, json!({ "set_parent_style": { "style": "plate", "extends": "@panel" } })).unwrap();
    let saved: Value = serde_json::from_str(&file(&document, "styles/plate.json")).unwrap();
    assert_eq!((&saved["extends"], &saved["sparkle"]), (&json!("@panel"), &json!(3)));
}
