use serde_json::json;

use super::*;
use crate::Source;

/// Each `@name@` is a use of the image `images/coin.png`, the token `gold`, the screen `shop` or the string `price`.
const FILES: &[(&str, &str)] = &[
    (
        "quoin.json",
        r##"{ "format": 1, "tokens": { "gold": "#ffcc00", "rich": "$@gold@", "icon": "@coin@" },
              "themes": { "dark": { "rich": "$@gold@" } }, "keep_images": ["@coin@"] }"##,
    ),
    (
        "strings.csv",
        "key,en,de\nprice,[color=$@gold@]5[/] [img=@coin@],[[img=images/coin.png] [img=@coin@]\n",
    ),
    (
        "screens/main.json",
        r##"{ "id": "root", "fill": "$@gold@", "mask": "@coin@", "tooltip": { "key": "@price@" }, "children": [
            { "id": "rich", "rich": true, "text": "[img=@coin@][color=$@gold@]", "data": { "icon": "@coin@" } },
            { "id": "plain", "text": "[img=images/coin.png] costs $gold", "name": "shop", "state": "price" },
            { "id": "bound", "rich": true, "bind": { "text": "{n} [img=@coin@]",
              "image": "{rank, select, gold {@coin@} other {images/{rank}.png}}" } },
            { "id": "menu", "widget": { "options": [{ "value": "shop", "text": { "key": "@price@" } }] },
              "on": { "click": [{ "push": "@shop@" }, { "call": "shop" },
                                { "set": { "path": "title", "value": { "key": "@price@" } } }] },
              "animations": { "glow": { "tracks": [
                  { "property": "color", "keys": [{ "at": 0, "value": "$@gold@" }] },
                  { "property": "image", "keys": [{ "at": 0, "value": "@coin@" }] }] } } },
            { "id": "card", "instance": { "of": "card",
              "properties": { "title": { "key": "@price@" }, "go": [{ "open": "@shop@" }], "ink": "$@gold@" },
              "overrides": { "label": { "on.click": [{ "open": "@shop@" }], "text.key": "@price@",
                  "bind.text": "[img=@coin@] {n}", "border": { "width": 1, "color": "$@gold@" } } } } }] }"##,
    ),
    (
        "components/card.json",
        r#"{ "id": "card", "children": [{ "id": "label" }], "exposes": { "properties": {
            "title": [{ "element": "label", "property": "text" }], "ink": [{ "element": "label", "property": "color" }],
            "go": [{ "element": "label", "property": "on.click" }] } } }"#,
    ),
    (
        "styles/plate.json",
        r#"{ "sections": { "back": [{ "image": { "file": "@coin@", "tint": "$@gold@" } }] },
             "states": { "Hovered": { "set": { "back": { "file": "@coin@" } }, "element": { "fill": "$@gold@" } } } }"#,
    ),
    (
        "data/default.json",
        r#"{ "icon": "@coin@", "title": { "key": "@price@" }, "row": { "key": "price", "n": 1 } }"#,
    ),
    (
        "scripts/main.lua",
        r#"ui.open("@shop@") game.call("shop") -- ui.open("shop")
           label:set("color", '$@gold@') label.text = { key = "@price@" } label.text = "\"[img=@coin@]"
           label:set("image", [[@coin@]])"#,
    ),
];

fn project(names: [&str; 4]) -> Project {
    let filled = |text: &str| {
        let marks = ["@coin@", "@gold@", "@shop@", "@price@"].into_iter().zip(names);
        let text = marks.fold(text.to_owned(), |text, (mark, name)| text.replace(mark, name));
        Bytes::new(text.replace(r##""gold": "#ffcc00""##, r##""gold": "#ffcc00", "yellow": "#ffcc00""##))
    };
    Project::open(&Source::memory(FILES.iter().map(|(path, text)| (*path, filled(text)))))
        .unwrap()
        .whole()
        .unwrap()
}

#[test]
fn a_rename_reaches_every_use_and_nothing_else() {
    let kinds = [NameKind::Image, NameKind::Token, NameKind::Screen, NameKind::String];
    let old = ["images/coin.png", "gold", "shop", "price"];
    let new = ["images/money.png", "yellow", "store", "cost"];
    let mut renamed = project(old);
    for ((kind, old), new) in kinds.into_iter().zip(old).zip(new) {
        rename_references(&mut renamed, kind, old, new);
    }
    let expected = project(new).files();
    for (path, bytes) in renamed.files() {
        assert_eq!(String::from_utf8_lossy(&bytes), String::from_utf8_lossy(&expected[&path]), "{path}");
    }
}

#[test]
fn a_pattern_may_name_what_fits_it() {
    let mut mentions = Mentions::default();
    for_each_reference(&project(["a.png", "gold", "shop", "price"]), |_, reference| mentions.add(reference));
    assert!(mentions.may_name(NameKind::Image, "images/tin.png"));
    assert!(!mentions.may_name(NameKind::Image, "art/tin.png"));
    assert!(!mentions.may_name(NameKind::Style, "images/tin.png"));
}

#[test]
fn a_token_that_stands_for_a_style_follows_its_rename() {
    let files = [
        ("quoin.json", r#"{ "format": 1, "tokens": { "heading": "plate", "word": "plate" } }"#),
        ("screens/main.json", r#"{ "id": "root", "style": "$heading" }"#),
    ];
    let mut project = Project::open(&Source::memory(files)).unwrap().whole().unwrap();
    rename_references(&mut project, NameKind::Style, "plate", "slab");
    assert_eq!(json!(project.manifest.tokens), json!({ "heading": "slab", "word": "plate" }));
}
