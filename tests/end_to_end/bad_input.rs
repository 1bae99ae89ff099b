//! Bad input gets an error that names the file, the place and the cause, and harms nothing.

use proptest::{prelude::*, test_runner::RngSeed};
use quoin_formats::{Bundle, Project, Source};
use quoin_ui::Ui;
use serde_json::json;

use crate::support::*;

#[test]
fn each_kind_of_broken_file_is_named_and_the_last_export_stays_whole() {
    let child = |fields: &str| format!(r#"{{ "id": "root", "children": [{{ "id": "a", {fields} }}] }}"#);
    let nested = (0..70).fold(
        json!({ "id": "leaf" }),
        |inner, level| json!({ "id": format!("n{level}"), "children": [inner] }),
    );
    let main = "screens/main.json";
    let cases: [(&str, String, &[&str]); 14] = [
        ("quoin.json", r#"{ "format": 99 }"#.into(), &["quoin.json", "99", "newer"]),
        ("quoin.json", "{\n  \"format\": 1,\n  oops".into(), &["quoin.json", "line 3"]),
        (
            "quoin.json",
            r#"{ "format": 1, "fonts": { "body": { "files": ["../x.ttf"] } } }"#.into(),
            &["quoin.json", "../x.ttf"],
        ),
        (main, String::new(), &[main]),
        (main, child(r#""fill": "red""#), &[main, "children[0].fill", "#rrggbb"]),
        (main, child(r#""layout": { "width": "wide" }"#), &[main, "width", "\"wide\""]),
        (main, child(r#""font": { "size": 5000 }"#), &[main, "size", "5000", "2048"]),
        (main, child(r#""children": [{ "id": "a" }]"#), &[main, "\"a\"", "id"]),
        (main, child(r#""text": "x", "font": { "style": "Heavy" }"#), &[main, "\"a\"", "Heavy", "Semi Bold"]),
        (main, child(r#""style": "buton""#), &[main, "buton", "did you mean \"button\""]),
        (main, child(r#""image": "images/none.png""#), &[main, "images/none.png"]),
        (main, nested.to_string(), &[main, "64"]),
        ("strings.csv", "name,en\nplay,Play\n".into(), &["strings.csv", "key"]),
        ("fonts/Inter-Regular.otf", "not a font".into(), &["fonts/Inter-Regular.otf", "font"]),
    ];
    for (file, contents, phrases) in cases {
        let folder = Folder::new();
        folder.quoin("new p", &[]).succeeds();
        folder.write("out.quoin", "earlier");
        folder.write(&format!("p/{file}"), contents);
        folder.quoin("export p --out out.quoin", &[]).fails_with(phrases);
        assert_eq!(folder.read("out.quoin"), b"earlier");
    }
}

#[test]
fn what_is_no_project_bundle_or_font_is_refused_by_name() {
    let folder = Folder::new();
    folder.write("junk.quoin", "junk");
    folder.quoin("atlas junk.quoin", &[]).fails_with(&["junk.quoin"]);
    folder.quoin("export nowhere --out a.quoin", &[]).fails_with(&["nowhere"]);
    folder.quoin("export . --out a.quoin", &[]).fails_with(&["quoin.json", "quoin new"]);
    folder.quoin("fonts junk.quoin", &[]).fails_with(&["junk.quoin", "font"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_font_is_reported_or_drawn(damage in prop::collection::vec((0..6000_usize, any::<u8>()), 1..40)) {
        let mut project = project_of(&json!({ "id": "root", "text": "Quoin 123", "font": { "group": "display" } }));
        let path = "fonts/NotoSerifDisplay-Italic.ttf";
        let mut bytes = project.assets[path].to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        std::sync::Arc::make_mut(&mut project.assets).insert(path.into(), quoin_formats::Bytes::new(bytes));
        let ui = run(project);
        prop_assert!(ui.stats().quads > 0 || !ui.problems().is_empty());
    }

    #[test]
    fn a_damaged_bundle_is_refused_or_unchanged(at in any::<prop::sample::Index>(), byte in 1_u8..) {
        let source = Source::memory([("quoin.json", r#"{ "format": 1 }"#), ("screens/main.json", r##"{ "id": "root", "fill": "#ffffff" }"##)]);
        let bundle = quoin_bake::export(&Project::open(&source)?.whole()?, &Default::default())?.bundle;
        let mut bytes = bundle.to_bytes();
        *at.get_mut(&mut bytes) ^= byte;
        // A damaged name in the archive's index reads as a file that is not there.
        if let Ok(mut ui) = Bundle::from_bytes(&bytes).and_then(Ui::new) && ui.open("main").is_ok() {
            prop_assert_eq!(ui.project(), &bundle.project);
        }
    }
}
