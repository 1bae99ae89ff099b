//! Bad input gets an error that names the file, the place and the cause, and harms nothing.

use proptest::prelude::*;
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
        (main, child(r#""children": [{ "id": "a" }]"#), &[main, "\"a\"", "the same id"]),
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
    #![proptest_config(seeded_for(48))]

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

#[test]
fn no_output_replaces_what_a_person_wrote() {
    let folder = Folder::new();
    folder.quoin("new p", &[]).succeeds();
    folder.quoin("bake p/fonts/Inter-Regular.otf --out f --text a", &[]).succeeds();
    folder.write("mine.json", "{}");
    folder.write("main.rs", "fn main() {}");
    for (line, file) in [
        ("text f.fnt --text a --out f_0.png", "f_0.png"),
        ("text p/fonts/Inter-Regular.otf --text a --out main.rs", "main.rs"),
        ("render p --screen main --out a.png --data mine.json --dump mine.json", "mine.json"),
        ("render p --screen main --out a.png --dump p/quoin.json", "p/quoin.json"),
        ("export p --out p.quoin --rust main.rs", "main.rs"),
    ] {
        let (before, ran) = (folder.read(file), folder.quoin(line, &[]));
        assert!(ran.code != Some(0) && ran.errors.contains(file) && folder.read(file) == before, "{line}");
    }
    folder.quoin("export p --out same --header ./same", &[]).fails_with(&["give each its own file"]);
    (0..2).for_each(|_| _ = folder.quoin("export p --out p.quoin --rust ui.rs", &[]).succeeds());
}

#[test]
fn everyday_slips_are_told_their_cure() {
    let photo = std::fs::read(format_1_path("project/images/photo.jpg")).unwrap();
    let cases: [(&str, &[u8], &str); 4] = [
        ("images/a.jpg", &photo[..photo.len() - 20], "cut short"),
        ("screens/b.json.txt", b"{}", "take .txt off"),
        ("screens/b.json", b"{ // mine\n}", "no comments"),
        (
            "screens/b.json",
            br#"{ "id": "root", "children": [{ "id": "a", "image": "images/a.jpg" }] }"#,
            "no size",
        ),
    ];
    for (file, contents, phrase) in cases {
        let folder = Folder::new();
        folder.write("p/quoin.json", r#"{ "format": 1, "locales": ["pt_BR"] }"#);
        folder.write("p/strings.csv", "key,pt-BR");
        folder.write("p/screens/a.json", r#"{ "id": "root", "image": "images/a.jpg" }"#);
        folder.write("p/images/a.jpg", &photo);
        folder.quoin("check p --strict", &[]).succeeds();
        folder.write(&format!("p/{file}"), contents);
        let ran = folder.quoin("check p --strict", &[]);
        assert!(ran.code == Some(1) && ran.out.contains(file) && ran.out.contains(phrase), "{}", ran.out);
    }
    let folder = Folder::new();
    folder.write("a.zip", crate::forged::zip(&[("game/quoin.json", b"{}"), ("tools/quoin.json", b"{}")]));
    folder.quoin("check a.zip", &[]).fails_with(&["unpack it, and open one such as game/"]);
    assert!(folder.quoin("new", &["my ui"]).succeeds().out.contains("quoin 'my ui'"));
    folder.quoin("check", &["my ui/screens"]).fails_with(&["the folder above"]);
}
