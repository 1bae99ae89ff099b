use quoin_formats::{FontSource, Strings, internal::read_file};
use quoin_ui::internal::{EntryContent, pool_entries};

use super::*;

fn speaking(strings: &str, data: Value, keys: &[&str]) -> Ui {
    let labels: Value =
        keys.iter().map(|key| json!({ "id": key, "kind": "text", "text": { "key": key } })).collect();
    run(project(
        json!({ "quoin.json": { "locales": ["en", "ar", "ru", "de", "de-AT"] }, "strings.csv": strings, "data/default.json": data, "screens/main.json": labels }),
    ))
}

fn said(ui: &mut Ui, locale: &str, key: &str) -> String {
    ui.set_locale(locale).unwrap();
    ui.update(SIZE);
    text(ui, key)
}

#[test]
fn plurals_follow_cldr_and_numbers_their_locale() {
    let all = "\"{n, plural, zero {zero} one {one} two {two} few {few} many {many} other {other}}\"";
    let strings = format!(
        "key,en,ar,ru,de\nform,{all},{all},{all},\nsum,\"{{n, plural, =0 {{none}} other {{# in all}}}}\",,,\"{{n, number, .00}}\"\n"
    );
    let mut ui = speaking(&strings, json!({}), &["form", "sum"]);
    let mut forms = |locale: &str| {
        [0.0, 1.0, 2.0, 5.0, 11.0, 21.0, 100.0, 1.5]
            .map(|count| (ui.set_data("n", count).unwrap(), said(&mut ui, locale, "form")).1)
            .join(" ")
    };
    assert_eq!(forms("en"), "other one other other other other other other");
    assert_eq!(forms("ar"), "zero one two few many many other other");
    assert_eq!(forms("ru"), "many one few many many one many other");
    ui.set_data("n", 12345.5).unwrap();
    assert_eq!(["en", "de"].map(|locale| said(&mut ui, locale, "sum")), ["12,345.5 in all", "12.345,50"]);
    ui.set_data("n", 0).unwrap();
    assert_eq!(said(&mut ui, "en", "sum"), "none");
}

#[test]
fn a_missing_string_falls_back_and_a_broken_one_is_reported() {
    let strings = "key,en,de\nplay,Play,Spielen\nquit,Quit,\nbad,\"{n, plural, one {x}}\",\nfound,You found {thing}.,{thing} gefunden.\n";
    let mut ui =
        speaking(strings, json!({ "n": 1, "thing": { "key": "play" } }), &["play", "quit", "bad", "found"]);
    assert_problem(&ui, Rule::Markup, r#"the string "bad" in "en": a choice is a list of cases"#);
    assert_eq!(
        ["play", "quit", "found"].map(|key| said(&mut ui, "de-AT", key)),
        ["Spielen", "Quit", "Spielen gefunden."]
    );
    assert_problem(&ui, Rule::MissingString, r#"no text for "quit" in "de-AT""#);
}

#[test]
fn a_pseudo_locale_lengthens_or_mirrors_and_leaves_values_alone() {
    let mut ui = speaking("key,en\nhi,Welcome {name}\n", json!({ "name": "Petrel" }), &["hi"]);
    assert_eq!(said(&mut ui, "en-XA", "hi"), "«Wélçömé Petrel ~~~~»");
    assert!(said(&mut ui, "ar-XB", "hi").starts_with("\u{202e}Welcome"));
    assert!(rect(&ui, "hi")[0] > 200.0 && problems(&ui).is_empty());
}

#[test]
fn right_to_left_mirrors_flows_anchors_and_input_but_not_what_opts_out() {
    let row = |id: &str, more| {
        and(
            json!({ "id": id, "layout": { "x": 10, "flow": "row", "gap": 10, "padding": [0, 0, 0, 5] },
        "children": [button(&format!("{id}1"), [0, 0]), button(&format!("{id}2"), [0, 0])] }),
            more,
        )
    };
    let slider = json!({ "id": "slider", "kind": "slider", "value": 0.5, "layout": { "y": 100 } });
    let mut ui = with_data(
        json!({}),
        json!([row("a", json!({})), row("b", json!({ "mirror": "never", "disabled": true })), slider]),
    );
    let lefts = |ui: &Ui| ["a1", "a2", "b1", "b2"].map(|button| rect(ui, button)[0]);
    assert_eq!(lefts(&ui), [15.0, 115.0, 15.0, 115.0]);
    ui.set_locale("ar").unwrap();
    press(&mut ui, &[LEFT]);
    assert_eq!((lefts(&ui), focused(&ui)), ([295.0, 195.0, 200.0, 300.0], "a2"));
    press(&mut ui, &[DOWN, LEFT]);
    assert_eq!(get(&ui, "slider", "value"), 0.55);
    ui.set_locale("en").unwrap();
    ui.update(SIZE);
    assert_eq!(lefts(&ui), [15.0, 115.0, 15.0, 115.0]);
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn japanese_and_chinese_each_get_their_own_family() {
    let order = json!({ "ja": ["Noto Sans CJK JP"], "zh": ["Noto Sans CJK SC"] });
    let mut project = project(
        json!({ "quoin.json": { "locales": ["ja", "zh-Hans"], "fonts": { "body": { "locales": order } } }, "screens/main.json": [{ "id": "a", "kind": "text", "text": "直" }] }),
    );
    Arc::make_mut(&mut project.assets).insert("cjk.ttc".into(), read_file(NOTO_CJK.as_ref()).unwrap());
    Arc::make_mut(&mut project.manifest)
        .fonts
        .get_mut("body")
        .unwrap()
        .files
        .push(FontSource::File("cjk.ttc".into()));
    let mut ui = run(project);
    let [japanese, chinese] = ["ja", "zh-Hans"].map(|locale| {
        said(&mut ui, locale, "a");
        let drawn = pool_entries(&ui).filter(|entry| entry.users > 0).find_map(|entry| match entry.content {
            EntryContent::Glyph { face, glyph, .. } => Some((face.info().family.clone(), glyph.id)),
            _ => None,
        });
        drawn.unwrap()
    });
    assert_eq!((&*japanese.0, &*chinese.0), ("Noto Sans CJK JP", "Noto Sans CJK SC"));
    assert_ne!(japanese.1, chinese.1);
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    let read = |text: &str| Strings::read("strings.csv", text.as_bytes());
    let clean = read("key,en,de\nplay,\"Play, now\",\"Spiel;\nlos\"\nquit,Quit,Ende\n").unwrap();
    for saved in [
        "\u{feff}Key;EN;De\r\nplay;Play, now;\"Spiel;\r\nlos\"\r\n;;\r\nquit;Quit;Ende\r\n",
        "Far Lantern, all strings\t\t\n\t\t\nKEY\ten\tde\n\nplay\tPlay, now\t\"Spiel;\nlos\"\nquit\tQuit\tEnde",
        "key, en, de\nplay, \"Play, now\", \"Spiel;\nlos\"\nquit, Quit, Ende\n",
        "sep=;\r\n\"key\";\"en\";\"de\";\r\n\"play\";\"Play, now\";\"Spiel;\nlos\";\r\nquit;Quit;Ende;\r\n",
    ] {
        let strings = read(saved).unwrap();
        for (key, locale) in [("play", "en"), ("play", "de"), ("quit", "en"), ("quit", "de")] {
            assert_eq!(strings.get(key, locale), clean.get(key, locale), "{saved:?}");
        }
    }
    assert!(read("name,en\nplay,Play\n").unwrap_err().to_string().contains("key"));
}

#[test]
fn a_cell_that_we_write_stays_text_and_reads_back_unchanged() {
    let texts = [
        "=1+1",
        "+5 gold",
        "-",
        "@all",
        "'=1",
        "3.10",
        "007",
        "1/2",
        "1e5",
        "TRUE",
        "10%",
        " lead",
        "'quoted",
        "a,\"b\"\nc",
    ];
    let mut strings = Strings::default();
    texts.iter().enumerate().for_each(|(index, text)| strings.set(&format!("k{index}"), "en", text));
    let written = String::from_utf8(strings.write()).unwrap();
    for (index, text) in texts.iter().enumerate() {
        assert_eq!(
            Strings::read("strings.csv", written.as_bytes()).unwrap().get(&format!("k{index}"), "en"),
            Some(*text)
        );
        assert!(index > 10 || written.contains(&format!("k{index},'{text}")), "{text:?} in {written}");
    }
}

#[test]
fn a_mistyped_key_gets_a_hint() {
    let ui = run(project(json!({
        "strings.csv": "key,en,ar,ja\nplay,Play,Play,Play\n",
        "screens/main.json": [{ "id": "label", "kind": "text", "text": { "key": "paly" } }],
    })));
    assert_problem(&ui, Rule::MissingString, r#"did you mean "play"?"#);
}

/// What one message comes to in a locale, with its isolates.
fn formatted(locale: &str, message: &str, data: Value) -> String {
    let ui = run(project(json!({
        "quoin.json": { "locales": [locale] },
        "strings.csv": format!("key,{locale}\nit,\"{message}\"\n"),
        "data/default.json": data,
        "screens/main.json": [{ "id": "it", "text": { "key": "it" } }],
    })));
    ui.placed(id(&ui, "it")).unwrap().text.unwrap().to_owned()
}

#[test]
fn messages_read_as_icu_reads_them() {
    let forms = "{n, plural, one {one} few {few} other {other}}";
    let guests = "{n, plural, offset:1 =1 {you} one {you and # other} other {you and # others}}";
    for (locale, message, number, expected) in [
        ("sr-Latn", forms, 3.0, "few"),
        ("sr-Latn-RS", forms, 21.0, "one"),
        ("pt-BR", forms, 0.0, "one"),
        ("pt-PT", forms, 0.0, "other"),
        ("en", guests, 1.0, "you"),
        ("en", guests, 2.0, "you and 1 other"),
        ("en", guests, 4.0, "you and 3 others"),
        ("en", "{n, number, percent}", 0.25, "25%"),
        ("de", "{n, number, percent}", 0.25, "25\u{a0}%"),
        ("tr", "{n, number, percent}", 0.25, "%25"),
        ("en", "It''s {n}", 2.0, "It's 2"),
        ("fr", "l'{n}", 1.0, "l'1"),
    ] {
        assert_eq!(formatted(locale, message, json!({ "n": number })), expected, "{message} in {locale}");
    }
}

#[test]
fn a_name_cannot_reorder_its_sentence_and_a_plain_one_is_left_alone() {
    let with_name = |locale, name: &str| formatted(locale, "{name} wins", json!({ "name": name }));
    assert_eq!(with_name("en", "Petrel"), "Petrel wins");
    for name in ["\u{202e}Petrel", "نورس", "\u{2069}\u{202e}Petrel", "\u{2067}Petrel"] {
        let text = with_name("en", name);
        let value = text.strip_suffix(" wins").unwrap();
        let depths = value.chars().scan(0, |depth, letter| {
            *depth +=
                i32::from(('\u{2066}'..='\u{2068}').contains(&letter)) - i32::from(letter == '\u{2069}');
            Some(*depth)
        });
        let depths: Vec<_> = depths.collect();
        let (last, inside) = depths.split_last().unwrap();
        assert!(*last == 0 && inside.iter().all(|depth| *depth > 0), "{text:?} is not isolated");
    }
}

#[test]
fn the_systems_tag_finds_its_language_and_text_never_comes_from_another_script() {
    let mut ui = run(project(json!({
        "quoin.json": { "locales": ["en", "de", "sr", "sr-Latn"] },
        "strings.csv": "key,en,de,sr,sr-Latn\nplay,Play,Spielen,Играј,\n",
        "screens/main.json": [{ "id": "play", "text": { "key": "play" } }],
    })));
    assert_eq!(
        ["de-DE", "sr-RS", "sr-Latn"].map(|tag| said(&mut ui, tag, "play")),
        ["Spielen", "Играј", "Play"]
    );
}
