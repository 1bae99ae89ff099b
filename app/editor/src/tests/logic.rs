//! Bindings, scripts, the flow of screens and the inspector's search.

use quoin_edit::Edit;

use super::*;

#[test]
fn a_script_is_made_and_typed_with_its_mistake_at_its_line() {
    let mut desk = Desk::of(r#"{ "id": "root" }"#);
    desk.press(NONE, Key::F4);
    desk.click("New script");
    assert_eq!(desk.get("root", "script"), "scripts/main.lua");
    desk.press(COMMAND, Key::A);
    desk.enter("if true then");
    desk.enter("x = = 1");
    assert_eq!(&desk.project().assets["scripts/main.lua"][..], b"if true then\n  x = = 1\n  ");
    assert!(desk.says("line 2: unexpected symbol"));
    assert_eq!(desk.steps(), ["New script", "Edit script"]);
}

#[test]
fn a_click_in_the_flow_opens_that_screen() {
    let mut desk = Desk::with(Document::new(Template::Action.project(), None), Preferences::default());
    desk.press(NONE, Key::F10);
    desk.click("Open inventory");
    assert_eq!(desk.document().screen(), Some("inventory"));
    assert!(!desk.says("Open inventory"));
}

#[test]
fn a_binding_is_completed_and_shows_its_value_before_it_is_made() {
    let mut desk = Desk::blank();
    for (path, value) in [("health", 30), ("most_health", 120)] {
        desk.act(Edit::AddField { path: path.into(), value: value.into() });
    }
    desk.select(&["title"]);
    desk.fill_in("Search properties", "opac");
    assert!(!desk.says("Font size"));
    desk.right_click("Opacity");
    desk.send(Event::Text("health / mos".into()));
    desk.settle();
    desk.press(NONE, Key::Tab);
    assert_eq!(desk.element("title").bind["opacity"], "health / most_health");
    assert_eq!(desk.document().placed("title").unwrap().element.get("opacity").unwrap(), 0.25);
}

#[test]
fn a_new_field_in_a_row_is_made_in_every_sample_item() {
    let mut desk = Desk::of(
        r#"{ "id": "root", "bind": { "items": "things" }, "children": [{ "id": "cell", "opacity": 0.5 }] }"#,
    );
    desk.act(Edit::AddField { path: "things".into(), value: serde_json::json!([{ "id": 1 }, { "id": 2 }]) });
    desk.select(&["cell"]);
    desk.right_click("Opacity");
    desk.enter("item.glow");
    assert_eq!(
        desk.document().sample_data()["things"],
        serde_json::json!([{ "id": 1, "glow": 0.5 }, { "id": 2, "glow": 0.5 }])
    );
}

#[test]
fn a_duplicated_tab_has_a_page_of_its_own() {
    let mut desk = Desk::of(
        r#"{ "id": "root", "children": [{ "id": "tab", "kind": "tab", "value": true, "widget": { "page": "page" } }, { "id": "page" }] }"#,
    );
    desk.select(&["tab"]);
    desk.press(COMMAND, Key::D);
    assert_eq!([desk.get("tab", "widget.page"), desk.get("tab_2", "widget.page")], ["page", "page_2"]);
    assert_eq!(desk.children("root").len(), 4);
}

#[test]
fn the_new_names_of_a_formula_become_fields() {
    let mut desk = Desk::of(r#"{ "id": "root", "children": [{ "id": "orb", "kind": "ellipse" }] }"#);
    desk.select(&["orb"]);
    desk.click("Linear");
    desk.right_click("Fill amount");
    desk.enter("min(hp / hp_max, 0.5)");
    assert_eq!(desk.document().sample_data(), serde_json::json!({ "hp": 100, "hp_max": 100 }));
    let seen = desk.document().placed("orb").unwrap().element.get("sweep").unwrap();
    assert_eq!((&seen["amount"], &seen["shape"]), (&0.5.into(), &"level".into()));
}

#[test]
fn a_button_keeps_its_style_when_it_gets_a_child() {
    let mut desk = Desk::of(
        r#"{ "id": "root", "children": [{ "id": "go", "kind": "button", "layout": { "width": 300, "height": 300 } }] }"#,
    );
    desk.press(NONE, Key::O);
    desk.click_at(NONE, 50.0, 50.0);
    assert_eq!((desk.children("go"), desk.get("go", "style")), (vec!["ellipse"], "@button".into()));
}
