//! Components, and what their instances override.

use super::*;
use crate::overrides;

/// A screen with an instance of the component `card`, which holds an instance of `badge`.
fn document_of_components() -> Document {
    document_with(&[
        (
            "quoin.json",
            r#"{ "format": 1, "fonts": { "old": { "files": [] } }, "text_styles": { "old": {} } }"#,
        ),
        (
            "screens/main.json",
            r#"{ "id": "root", "children": [{ "id": "one", "instance": { "of": "card",
                "properties": { "look": "old" },
                "overrides": { "label": { "font.group": "old" }, "card": { "font": { "group": "old" } } } } }] }"#,
        ),
        (
            "components/card.json",
            r#"{ "id": "card", "clip": true, "opacity": 0.1, "layout": { "gap": 4 },
                "exposes": { "properties": { "look": [{ "element": "label", "property": "text_style" }] } },
                "children": [{ "id": "label", "radius": 2 }, { "id": "mark", "instance": { "of": "badge" } }] }"#,
        ),
        ("components/badge.json", r#"{ "id": "badge" }"#),
    ])
}

#[test]
fn a_component_is_made_in_place_edited_like_a_screen_and_followed_when_renamed() {
    let mut document = showcase();
    let before = rect(&document, "save_card");
    set(&mut document, "languages", "layout.anchors.left.to", "summary").unwrap();
    document.apply(Edit::MakeComponent(target(&document, &["save_card"])), None).unwrap();
    assert_eq!((rect(&document, "save_card"), document.problems()), (before, vec![]));
    assert!(matches!(
        document.apply(delete(NameKind::Component, "save_card"), None),
        Err(EditError::InUse { .. })
    ));

    document.show_tree(TreeName::Component("save_card".into()));
    set(&mut document, "chapter", "text", "Edited").unwrap();
    document.apply(rename(NameKind::Component, "save_card", "card"), None).unwrap();
    document.apply(rename(NameKind::Screen, "settings", "options"), None).unwrap();
    document.show_tree(TreeName::Screen("main_menu".into()));
    assert_eq!(
        (document.placed("save_card/chapter").unwrap().text, document.problems()),
        (Some("Edited"), vec![])
    );
}

#[test]
fn instances_follow_a_renamed_text_style_and_font_group() {
    let mut document = document_of_components();
    document.apply(rename(NameKind::TextStyle, "old", "title"), None).unwrap();
    document.apply(rename(NameKind::FontGroup, "old", "serif"), None).unwrap();
    let instance = document.project().screens["main"].children[0].instance.as_ref().unwrap();
    assert_eq!(instance.properties["look"], "title");
    assert_eq!(instance.overrides["label"]["font.group"], "serif");
    assert_eq!(instance.overrides["card"]["font"]["group"], "serif");
}

#[test]
fn an_instance_cannot_be_swapped_for_the_component_that_holds_it() {
    let mut document = document_of_components();
    apply(&mut document, json!({ "swap_component": { "screen": "main", "element": "one", "of": "badge" } }))
        .unwrap();
    let swap = json!({ "swap_component": { "component": "card", "element": "mark", "of": "card" } });
    assert_eq!(apply(&mut document, swap), Err(EditError::HoldsItself));
}

#[test]
fn a_value_is_an_override_until_it_is_the_components_again() {
    let cases = [
        ("one", "clip", json!(false), json!(true)),
        ("one", "opacity", json!(1), json!(0.1)),
        ("one", "layout.gap", json!(0), json!(4)),
        ("one", "layout.gap", json!(9), json!(4)),
        ("one/label", "radius", json!(0), json!(2)),
        ("one/label", "font.size", json!(16), Value::Null),
        ("one/label", "fill", json!("$ink"), Value::Null),
    ];
    for (id, property, own, inherited) in cases {
        let mut document = document_of_components();
        let seen = |document: &Document| document.resolved(id).unwrap().clone();
        let before = seen(&document);
        set(&mut document, id, property, own).unwrap();
        assert!(
            seen(&document) != before && overrides::of(&document, id).contains(&property.to_owned()),
            "{property}"
        );
        set(&mut document, id, property, inherited).unwrap();
        assert!(!document.has_unsaved_edits(), "{property}: {}", file(&document, "screens/main.json"));
    }
}
