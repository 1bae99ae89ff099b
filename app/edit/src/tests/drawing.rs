//! Paths, scaling, the flow of screens, and the memory that their history takes.

use super::*;
use crate::{flow, paths::Path};

#[test]
fn a_new_point_leaves_a_curve_as_it_was() {
    let ellipse = serde_json::from_value(json!({ "id": "e", "kind": "ellipse" })).unwrap();
    let mut path = Path::of(&ellipse, [100.0, 100.0]).unwrap();
    assert_eq!(path.split(3, 0.3), 4);
    assert!(path.samples().all(|(.., [x, y])| ((x - 50.0).hypot(y - 50.0) - 50.0).abs() < 0.05));
    assert!(path.remove(0) && path.remove(0) && !path.remove(0));
}

#[test]
fn scaling_reaches_everything_inside() {
    let mut document = document_of(
        r##"{ "id": "root", "children": [{ "id": "card", "radius": 4, "border": { "width": 2, "color": "#ffffff" },
            "layout": { "x": 10, "y": 10, "width": 100, "height": 50, "padding": 5, "flow": "row", "gap": 3 }, "children": [
            { "id": "icon", "layout": { "width": 20, "height": 20 } }, { "id": "label", "kind": "text", "text": "A" }] }] }"##,
    );
    document
        .apply(Edit::Scale { target: target(&document, &["card"]), factor: 2.0, origin: [10.0; 2] }, None)
        .unwrap();
    assert_eq!(
        [rect(&document, "card"), rect(&document, "icon")],
        [[10.0, 10.0, 200.0, 100.0], [20.0, 20.0, 40.0, 40.0]]
    );
    let get = |id, path| document.outline().element(id).unwrap().get(path).unwrap();
    assert_eq!(
        [get("card", "radius"), get("card", "border.width"), get("label", "font.size")],
        [8.0, 4.0, 32.0]
    );
}

#[test]
fn the_flow_has_what_actions_instances_and_scripts_open() {
    let document = document_with(&[
        ("components/link.json", r#"{ "id": "link", "on": { "click": [{ "push": "options" }] } }"#),
        (
            "screens/title.json",
            r#"{ "id": "root", "script": "scripts/a.lua", "children": [{ "id": "more", "instance": { "of": "link" } }] }"#,
        ),
        ("scripts/a.lua", "ui.open('hud') -- ui.open('credits')\n--[[\nui.push('credits')\n]]"),
        (
            "screens/hud.json",
            r#"{ "id": "root", "on": { "back": [{ "open": "title" }, { "open": "gone" }] } }"#,
        ),
        ("screens/options.json", r#"{ "id": "root" }"#),
        ("screens/credits.json", r#"{ "id": "root" }"#),
    ]);
    let links = flow::links(document.project());
    let found: Vec<_> =
        links.iter().map(|link| (&*link.from, &*link.to, link.is_overlay, &*link.element)).collect();
    assert_eq!(
        found,
        [
            ("hud", "title", false, "root"),
            ("title", "hud", false, "root"),
            ("title", "options", true, "more")
        ]
    );
    let places = flow::arrange(document.project(), &links);
    assert_eq!(
        ["title", "hud", "options", "credits"].map(|screen| places[screen]),
        [[0, 0], [1, 0], [1, 1], [0, 2]]
    );
}

#[test]
fn the_history_forgets_its_oldest_steps_past_its_bound() {
    let mut document = document_of(r#"{ "id": "root" }"#);
    for step in 0..80 {
        let code = format!("-- {step}{}", " ".repeat(4 << 20));
        document.apply(Edit::SetScript { path: "scripts/large.lua".into(), code }, None).unwrap();
    }
    let history = document.history();
    assert!(
        history.is_cut() && history.bytes() <= 256 << 20 && history.position() > 50,
        "{}",
        history.position()
    );
    document.undo();
    assert!(file(&document, "scripts/large.lua").starts_with("-- 78 "));
}
