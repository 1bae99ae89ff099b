//! Each rule of the checks, with a case that breaks it and one that keeps to it.

use quoin_bake::{Finding, Severity};

use super::*;

fn findings(files: Value) -> Vec<Finding> {
    let mut all = json!({
        "quoin.json": { "locales": ["en"], "displays": [{ "size": SIZE }], "checks": { "off": ["unused", "no-label"] } },
        "screens/main.json": [],
    });
    for (path, contents) in files.as_object().unwrap() {
        match contents.as_object().filter(|_| path == "quoin.json") {
            Some(fields) => all[path].as_object_mut().unwrap().extend(fields.clone()),
            None => all[path] = contents.clone(),
        }
    }
    quoin_bake::check(&project(all), &Default::default()).unwrap()
}

/// `make` gives a project's files with the mistake, and without it.
#[track_caller]
fn fires(rule: &str, phrase: &str, make: impl Fn(bool) -> Value) -> Finding {
    assert_eq!(findings(make(false)), []);
    let found = findings(make(true));
    let [only] = &found[..] else { panic!("{found:#?}") };
    assert!(only.rule == rule && only.message.contains(phrase), "{only:#?}");
    only.clone()
}

fn either(is_wrong: bool, wrong: impl Into<Value>, right: impl Into<Value>) -> Value {
    if is_wrong { wrong.into() } else { right.into() }
}

fn main_of(children: Value) -> Value {
    json!({ "screens/main.json": children })
}

#[test]
fn overflow_is_measured_in_the_locale_and_the_data_that_have_it() {
    let label = |text: Value, width: u32| json!({ "id": "label", "text": text, "wrap": false, "layout": { "width": width } });
    let width = rect(&screen(json!([{ "id": "label", "text": "Einstellungen", "wrap": false }])), "label")[2];
    let found = fires("overflow", &format!("\"menu\" is {:.0} px too wide", width - 60.0), |wrong| {
        json!({ "quoin.json": { "locales": ["en", "de"] }, "strings.csv": "key,en,de\nmenu,Menu,Einstellungen",
            "screens/main.json": [label(json!({ "key": "menu" }), if wrong { 60 } else { 200 })] })
    });
    assert_eq!(
        (found.locale.as_deref(), found.element.as_deref(), found.severity),
        (Some("de"), Some("label"), Severity::Error)
    );
    let found = fires("overflow", "too tall", |wrong| {
        json!({ "data/default.json": { "name": "Ada" }, "data/worst.json": { "name": either(wrong, "Ada King of Lovelace", "Ada") },
            "screens/main.json": [{ "id": "a", "bind": { "text": "name" }, "layout": { "width": 90, "height": 20 } }] })
    });
    assert_eq!(found.data.as_deref(), Some("worst"));
    fires("overflow", "is split", |wrong| {
        main_of(
            json!([{ "id": "a", "text": "An extraordinary day", "layout": { "width": either(wrong, 60, 120) } }]),
        )
    });
}

#[test]
fn text_is_cut_by_a_clip_or_the_screen_but_not_by_a_scroll_area() {
    let within = |kind: &str, y: u32| {
        main_of(
            json!([{ "id": "card", "kind": kind, "clip": true, "layout": { "width": 200, "height": 50 }, "children": [{ "id": "a", "text": "Hello", "layout": { "y": y } }] }]),
        )
    };
    fires("overflow", "where \"card\" clips it", |wrong| within(if wrong { "box" } else { "scroll" }, 40));
    fires("overflow", "edge of the screen", |wrong| {
        main_of(
            json!([{ "id": "a", "text": "Hello", "wrap": false, "layout": { "x": either(wrong, 380, 300) } }]),
        )
    });
    fires("ellipsis", "ends in an ellipsis", |wrong| {
        main_of(
            json!([{ "id": "a", "text": "A long way home", "overflow": "ellipsis", "wrap": false, "layout": { "width": either(wrong, 60, 200) } }]),
        )
    });
}

#[test]
fn closed_dialogs_and_other_tabs_are_checked_too() {
    let cramped = |wrong| json!({ "id": "a", "text": "Extraordinary", "wrap": false, "layout": { "y": 100, "width": either(wrong, 20, 200) } });
    fires("overflow", "too wide", |wrong| {
        main_of(
            json!([{ "id": "ask", "kind": "modal", "visibility": "collapsed", "children": [cramped(wrong)] }]),
        )
    });
    fires("overflow", "too wide", |wrong| {
        let tab = |page: &str| json!({ "id": format!("to_{page}"), "kind": "tab", "value": page == "one", "widget": { "page": page } });
        main_of(
            json!([{ "id": "bar", "layout": { "flow": "row" }, "children": [tab("one"), tab("two")] }, { "id": "one" }, { "id": "two", "children": [cramped(wrong)] }]),
        )
    });
}

#[test]
fn what_is_missing_or_broken_is_named() {
    let keyed = |table: &str| json!({ "quoin.json": { "locales": ["en", "de"] }, "strings.csv": table, "screens/main.json": [{ "id": "a", "text": { "key": "go" } }] });
    fires("missing-string", "\"go\"", |wrong| {
        keyed(if wrong { "key,en,de\ngo,Go," } else { "key,en,de\ngo,Go,Los" })
    });
    fires("missing-glyph", "U+0E01), which the string \"go\"", |wrong| {
        keyed(if wrong { "key,en,de\ngo,Go,ก" } else { "key,en,de\ngo,Go,Los" })
    });
    fires("reference", "nowhere", |wrong| {
        main_of(
            json!([{ "id": "b" }, { "id": "a", "layout": { "anchors": { "left": { "to": either(wrong, "nowhere", "b") } } } }]),
        )
    });
    fires(
        "binding",
        "nmae",
        |wrong| json!({ "data/default.json": { "name": "Ada" }, "screens/main.json": [{ "id": "a", "bind": { "text": either(wrong, "nmae", "name") } }] }),
    );
    fires("markup", "colour", |wrong| {
        main_of(
            json!([{ "id": "a", "rich": true, "text": either(wrong, "[colour=#ffffff]Hi", "[color=#ffffff]Hi[/color]") }]),
        )
    });
    fires("unknown-kind", "wavy", |wrong| {
        main_of(json!([{ "id": "a", "kind": either(wrong, "wavy", "box") }]))
    });
    fires("look", "its points", |wrong| {
        main_of(
            json!([{ "id": "a", "kind": either(wrong, "box", "polygon"), "fill": "#ffffff", "points": [[0, 0], [1, 0], [1, 1]] }]),
        )
    });
}

#[test]
fn content_keeps_to_the_safe_area_and_text_to_a_size_that_can_be_read() {
    let found = fires("safe-area", "lies 30 px", |wrong| {
        json!({ "quoin.json": { "displays": [{ "size": SIZE }, { "size": [800, 600], "margin": 5 }] }, "screens/main.json": [
            { "id": "a", "kind": "button", "layout": { "width": 80, "height": 40, "anchors": { "center_y": {}, "left": { "to": either(wrong, "root", "@safe"), "offset": 5 } } } }
        ] })
    });
    assert_eq!((found.display.unwrap().size, found.severity), ([800, 600], Severity::Warning));
    fires("small-text", "is 8.0 px", |wrong| {
        json!({ "quoin.json": { "reference_size": [1920, 1080], "displays": [quoin_formats::Display::steam_deck()] },
            "screens/main.json": [{ "id": "a", "text": "Ammo", "font": { "size": either(wrong, 12, 14) } }] })
    });
}

#[test]
fn contrast_is_judged_on_plain_fills_alone() {
    let on = |fill: Value, color: &str| {
        main_of(
            json!([{ "id": "plate", "fill": fill, "layout": { "width": 200, "height": 60 } }, { "id": "a", "text": "Faint", "color": color }]),
        )
    };
    fires("contrast", "4.48 to 1", |wrong| on(json!("#ffffff"), if wrong { "#777777" } else { "#767676" }));
    assert_eq!(findings(on(json!({ "from": "#ffffff", "to": "#000000" }), "#777777")), []);
    assert_eq!(findings(on(json!("#ffffff80"), "#ffffff")), []);
}

#[test]
fn a_gamepad_reaches_every_control_and_gets_away_again() {
    let row = |first: Value, last: Value| {
        let button =
            |id: &str, focus: Value| json!({ "id": id, "kind": "button", "text": id, "focus": focus });
        main_of(
            json!([{ "id": "row", "layout": { "flow": "row" }, "children": [button("a", first), button("b", json!({})), button("c", last)] }]),
        )
    };
    let found = fires("unreachable", "from \"a\"", |wrong| {
        row(json!({ "right": "c" }), json!({ "left": either(wrong, "a", "b") }))
    });
    assert_eq!(found.element.as_deref(), Some("b"));
    fires("focus-trap", "back to \"a\"", |wrong| row(json!({}), json!({ "left": either(wrong, "c", "b") })));
    fires("focus-trap", "back to \"a\"", |wrong| {
        main_of(
            json!([{ "id": "all", "layout": { "flow": either(wrong, "row", "column") }, "children": [{ "id": "a", "kind": "button", "text": "Go" }, { "id": "b", "kind": "slider", "layout": { "width": 200, "height": 36 } }] }]),
        )
    });
}

#[test]
fn budgets_count_draw_calls_and_texels() {
    let children = json!([{ "id": "a", "kind": "image", "image": "images/backdrop.png" }, { "id": "b", "fill": "#808080", "blend": "multiply", "layout": { "width": 50, "height": 50 } }]);
    let with = |checks: Value| json!({ "quoin.json": { "checks": checks }, "screens/main.json": children });
    fires("draw-calls", "takes 2", |wrong| {
        with(json!({ "off": ["unused"], "max_draw_calls": either(wrong, 1, 2) }))
    });
    fires("texture-memory", "MiB", |wrong| {
        with(json!({ "off": ["unused"], "max_texture_mib": either(wrong, 1, 32) }))
    });
}

#[test]
fn a_file_is_unused_until_something_names_it() {
    let unused = |children: Value| {
        let found = findings(
            json!({ "quoin.json": { "checks": {} }, "components/card.json": { "id": "card" }, "styles/loud.json": {}, "screens/main.json": children }),
        );
        ["images/check.png", "components/card.json", "styles/loud.json"]
            .map(|file| found.iter().any(|found| (found.rule, &*found.file) == ("unused", file)))
    };
    assert_eq!(unused(json!([])), [true; 3]);
    assert_eq!(
        unused(
            json!([{ "id": "a", "instance": { "of": "card" } }, { "id": "b", "style": "loud", "image": "images/check.png" }])
        ),
        [false; 3]
    );
}

#[test]
fn silence_is_for_one_rule_of_one_element() {
    let cramped =
        |id: &str| json!({ "id": id, "text": "Extraordinary", "wrap": false, "layout": { "width": 20 } });
    let with = |silenced: Value| json!({ "quoin.json": { "checks": { "off": ["unused"], "silenced": { "main": silenced } } }, "screens/main.json": [cramped("a"), cramped("b")] });
    let found = findings(with(json!({ "a": ["overflow"], "b": ["contrast"] })));
    assert_eq!(found.iter().map(|found| found.element.as_deref()).collect::<Vec<_>>(), [Some("b")]);
    let misspelt = quoin_bake::check(&project(with(json!({ "a": ["overflw"] }))), &Default::default());
    assert!(misspelt.unwrap_err().to_string().contains("did you mean \"overflow\""));
}

#[test]
fn a_string_that_no_screen_shows_is_checked_too() {
    let with_row = |wrong: bool, bad: &str| {
        let row = if wrong { bad } else { "Sword,Schwert" };
        json!({ "quoin.json": { "locales": ["en", "de"] }, "strings.csv": format!("key,en,de\nitem,{row}\n") })
    };
    fires("missing-string", "item", |wrong| with_row(wrong, "Sword,"));
    fires("missing-glyph", "U+0E01", |wrong| with_row(wrong, "Sword,ก"));
    fires("markup", "item", |wrong| with_row(wrong, "Sword,\"{n, plural, one {Schwert}\""));
    fires("markup", "plain commas", |wrong| with_row(wrong, "Sword,{n，plural，other {Schwert}}"));
    fires("markup", "twice", |wrong| with_row(wrong, "Sword,\"{n, plural, one {a} one {b} other {c}}\""));
    fires("placeholders", "has {anzahl} where", |wrong| with_row(wrong, "{n} swords,{anzahl} Schwerter"));
    fires("damaged-string", "a spreadsheet's error", |wrong| with_row(wrong, "Sword,#NAME?"));
}

#[test]
fn a_plural_with_only_the_forms_of_english_is_found() {
    for (locale, lacking, enough) in [
        ("pl", "needs few, many", "one {a} few {b} other {c}"),
        ("sr-Latn", "needs few", "other {c}"),
        ("cs", "needs few", "one {a} =2 {b} =3 {b} =4 {b} other {c}"),
    ] {
        fires("plural-forms", lacking, |wrong| {
            let two = "one {a} other {c}";
            let cells = [two, two, if wrong { two } else { enough }]
                .map(|cases| format!("\"{{n, plural, {cases}}}\""));
            let table = format!("key,en,fr,{locale}\ncoins,{}\n", cells.join(","));
            json!({ "quoin.json": { "locales": ["en", "fr", locale] }, "strings.csv": table })
        });
    }
}

#[test]
fn an_image_that_ships_and_that_no_screen_shows_is_read_too() {
    fires("reference", "links to", |wrong| {
        let content = if wrong { "<image href='other.png'/>" } else { "" };
        let image =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{content}</svg>"#);
        json!({ "quoin.json": { "keep_images": ["images/icons"] }, "images/icons/a.svg": image })
    });
}

#[test]
fn samples_among_the_start_values_are_found() {
    fires("sample-data", "$repeat", |wrong| {
        let file = if wrong { "data/default.json" } else { "data/sample.json" };
        json!({ file: { "rows": { "$repeat": 3, "of": [1] } } })
    });
}

#[test]
fn the_start_values_are_checked_alone() {
    let label = json!({ "id": "name", "text": "Petrel", "bind": { "text": "name" } });
    fires("start-value", "a player sees \"Petrel\"", |wrong| {
        let start = either(wrong, json!({}), json!({ "name": "" }));
        json!({ "data/default.json": start, "data/sample.json": { "name": "Tern" }, "screens/main.json": [label] })
    });
}

#[test]
fn a_control_needs_a_name_for_screen_readers() {
    let checked = |children: Value| json!({ "quoin.json": { "checks": { "off": ["unused"] } }, "screens/main.json": children });
    let icon = json!({ "id": "icon", "kind": "button", "layout": { "width": 40, "height": 40 } });
    for cure in [
        json!({ "tooltip": "Map" }),
        json!({ "access": { "label": "Map" } }),
        json!({ "access": { "hidden": true } }),
    ] {
        fires("no-label", "screen reader", |wrong| {
            checked(json!([and(icon.clone(), either(wrong, json!({}), cure.clone()))]))
        });
    }
    let slider = json!({ "id": "holder", "children": [{ "id": "volume", "kind": "slider", "layout": { "width": 90, "height": 20 } }] });
    fires("no-label", "screen reader", |wrong| {
        checked(json!([{ "id": "caption", "text": either(wrong, "", "Volume") }, slider]))
    });
}

#[test]
fn a_sound_that_is_named_is_checked_and_ships() {
    let files = |contents: &str| {
        let button = and(
            button("go", [0, 0]),
            json!({ "on": { "click": [{ "sound": "tick" }, { "sound": "fileless" }] } }),
        );
        json!({ "screens/main.json": [button], "sounds/tick.wav": contents, "sounds/spare.ogg": "OggS" })
    };
    fires("reference", "neither a WAV nor an Ogg", |wrong| files(if wrong { "ID3" } else { "RIFF....WAVE" }));
    let exported = quoin_bake::export(&project(files("RIFF....WAVE")), &Default::default()).unwrap();
    let ui = Ui::new(exported.bundle).unwrap();
    assert_eq!(
        ["tick", "spare", "fileless"].map(|name| ui.sound_file(name).map(|(_, bytes)| bytes.len())),
        [Some(12), None, None]
    );
}
