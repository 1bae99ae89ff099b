//! Renaming and deleting what other things name.

use super::*;
use crate::uses;

const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>"#;

fn shop() -> Document {
    document_with(&[
        ("quoin.json", r##"{ "format": 1, "tokens": { "gold": "#ffcc00" }, "text_styles": { "big": {} } }"##),
        ("images/coin.svg", PICTURE),
        ("images/items/sword.svg", PICTURE),
        ("images/items/rope.svg", PICTURE),
        ("images/spare.svg", PICTURE),
        ("data/default.json", r#"{ "icon": "sword" }"#),
        (
            "strings.csv",
            "key,en\nprice,[color=$gold]5[/] [img=images/coin.svg] [text=big]![/]\nhello,Hello\nitem_a,A\n",
        ),
        (
            "scripts/main.lua",
            "ui.push(\"credits\")\nlocal label = { key = \"hello\" }\nlocal key = \"item_\" .. id\n",
        ),
        ("styles/button.json", r#"{ "extends": "@button" }"#),
        ("screens/credits.json", r#"{ "id": "root" }"#),
        ("screens/loop.json", r#"{ "id": "root", "on": { "click": [{ "open": "loop" }] } }"#),
        ("screens/shop.json", r#"{ "id": "root" }"#),
        (
            "screens/main.json",
            r#"{ "id": "root", "script": "scripts/main.lua", "children": [
                { "id": "price", "kind": "text", "rich": true, "text": { "key": "price" } },
                { "id": "icon", "kind": "image", "bind": { "image": "images/items/{icon}.svg" } },
                { "id": "go", "kind": "button", "on": { "click": [{ "open": "shop" }] } }] }"#,
        ),
    ])
}

#[test]
fn what_is_used_anywhere_cannot_be_deleted() {
    let used = [
        (NameKind::Screen, "shop", r#""go" in main"#),
        (NameKind::Screen, "credits", "scripts/main.lua, line 1"),
        (NameKind::Image, "images/items/rope.svg", r#""icon" in main"#),
        (NameKind::Image, "images/coin.svg", "strings.csv, price"),
        (NameKind::Token, "gold", "strings.csv, price"),
        (NameKind::TextStyle, "big", "strings.csv, price"),
        (NameKind::String, "hello", "scripts/main.lua, line 2"),
        (NameKind::String, "item_a", "scripts/main.lua, line 3"),
    ];
    let mut document = shop();
    for (kind, name, user) in used {
        let error = document.apply(delete(kind, name), None).unwrap_err();
        assert_eq!(error.to_string(), format!("{user} uses {name:?}. Find uses lists them all."));
    }
    assert!(!document.has_unsaved_edits());
    document
        .apply(delete(NameKind::Screen, "loop").and(delete(NameKind::Image, "images/spare.svg")), None)
        .unwrap();
    assert!(
        !document.project().screens.contains_key("loop")
            && !document.project().assets.contains_key("images/spare.svg")
    );
}

#[test]
fn a_new_name_reaches_markup_actions_and_scripts() {
    let mut document = shop();
    let renames = [
        (NameKind::Image, "images/coin.svg", "images/money.svg"),
        (NameKind::Token, "gold", "yellow"),
        (NameKind::TextStyle, "big", "large"),
        (NameKind::Screen, "shop", "store"),
        (NameKind::Screen, "credits", "thanks"),
        (NameKind::String, "hello", "greeting"),
    ];
    for (kind, old, new) in renames {
        document.apply(rename(kind, old, new), None).unwrap();
        let uses = uses::all(document.project(), kind);
        assert!(uses.contains_key(new) && !uses.contains_key(old), "{old}");
    }
    let price = document.project().strings.get("price", "en");
    assert_eq!(price, Some("[color=$yellow]5[/] [img=images/money.svg] [text=large]![/]"));
    assert!(
        file(&document, "scripts/main.lua")
            .starts_with("ui.push(\"thanks\")\nlocal label = { key = \"greeting\" }")
    );
}

#[test]
fn an_image_keeps_its_name_where_a_pattern_could_not_follow() {
    let mut document = shop();
    let mut rename_image = |old, new| document.apply(rename(NameKind::Image, old, new), None);
    assert_eq!(
        rename_image("images/items/sword.svg", "images/items/blade.svg").unwrap_err().to_string(),
        r#"data/default.json fills in images/items/{…}.svg with "sword", and would no longer find the image. Change that first."#
    );
    let outcome = rename_image("images/items/rope.svg", "images/rope.svg");
    assert!(matches!(outcome, Err(EditError::FoundByPattern { .. })));
    rename_image("images/items/rope.svg", "images/items/cord.svg").unwrap();
}

#[test]
fn widgets_keep_a_style_that_was_named_after_their_kind() {
    let mut document = shop();
    document.apply(rename(NameKind::Style, "button", "plank"), None).unwrap();
    assert_eq!(document.outline().element("go").unwrap().style.as_deref(), Some("plank"));
}

#[test]
fn a_token_that_only_the_kit_uses_counts_as_used() {
    assert!(uses::all(shop().project(), NameKind::Token).contains_key("ink"));
}

#[test]
fn names_that_the_data_gives_are_kept_and_renamed() {
    let mut document = document_with(&[
        ("quoin.json", r#"{ "format": 1, "text_styles": { "head": {} } }"#),
        ("strings.csv", "key,en\nhello,Hello\n"),
        (
            "data/default.json",
            r#"{ "look": "head", "part": "head", "rows": [{ "label": "hello" }], "label": "hello" }"#,
        ),
        (
            "screens/main.json",
            r#"{ "id": "root", "bind": { "items": "rows" }, "children": [{ "id": "row", "kind": "button",
                "bind": { "text_style": "look", "text.key": "item.label" },
                "on": { "click": [{ "set": { "path": "look", "value": "head" } }] } }] }"#,
        ),
    ]);
    for (kind, old, new) in [(NameKind::TextStyle, "head", "title"), (NameKind::String, "hello", "greeting")]
    {
        assert!(matches!(document.apply(delete(kind, old), None), Err(EditError::InUse { .. })), "{old}");
        document.apply(rename(kind, old, new), None).unwrap();
    }
    let expected =
        json!({ "look": "title", "part": "head", "rows": [{ "label": "greeting" }], "label": "hello" });
    assert_eq!(*document.project().data["default"], expected);
    assert_eq!(document.outline().element("row").unwrap().get("on.click.0.set.value"), Ok(json!("title")));
}

#[test]
fn a_script_that_reads_the_table_of_strings_uses_them() {
    let mut document = document_with(&[
        ("quoin.json", r#"{ "format": 1 }"#),
        ("strings.csv", "key,en\nhello,Hello\nbye,Bye\n"),
        ("screens/main.json", r#"{ "id": "root" }"#),
        (
            "scripts/main.lua",
            "print(ui.strings().hello, ui.strings()['bye'], other.hello) -- ui.strings().hello",
        ),
    ]);
    for (old, new) in [("hello", "menu.hello"), ("bye", "end")] {
        assert!(document.apply(delete(NameKind::String, old), None).is_err(), "{old}");
        document.apply(rename(NameKind::String, old, new), None).unwrap();
    }
    assert_eq!(
        file(&document, "scripts/main.lua"),
        r#"print(ui.strings()["menu.hello"], ui.strings()['end'], other.hello) -- ui.strings().hello"#
    );
}
