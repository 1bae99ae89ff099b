//! `quoin check`, as a build machine runs it.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn the_showcase_and_a_blank_project_pass() {
    let folder = Folder::new();
    folder.quoin("new blank", &[]).succeeds();
    for project in ["blank".into(), showcase_path("").display().to_string()] {
        assert_eq!(folder.quoin("check --strict", &[&project]).succeeds().out, "No problems\n");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_command_fails_on_an_error_and_its_report_keeps_text_as_text() {
    let folder = Folder::new();
    folder.quoin("new demo", &[]).succeeds();
    let id = "<script>\"&";
    folder.write("demo/screens/main.json", json!({ "id": "root", "children": [{ "id": id, "text": "Extraordinary", "wrap": false, "layout": { "x": 200, "y": 200, "width": 20 } }] }).to_string());
    folder.write("demo/screens/torn.json", "{");
    let ran = folder.quoin("check demo --json --report report.html --preset steam-deck", &[]);
    let problems = serde_json::from_str::<Value>(&ran.out).unwrap()["problems"].take();
    assert_eq!(
        (ran.code, &problems[0]["rule"], &problems[0]["file"]),
        (Some(1), &json!("file"), &json!("screens/torn.json"))
    );
    assert_eq!(
        ["rule", "severity", "screen", "element", "locale", "size"].map(|field| problems[1][field].clone()),
        [json!("overflow"), json!("error"), json!("main"), json!(id), json!("en"), json!([1280, 800])]
    );
    let report = String::from_utf8(folder.read("report.html")).unwrap();
    assert!(!report.contains("<script") && report.contains("&lt;script&gt;&quot;&amp;"));
    assert_eq!((report.matches("data:image/png").count(), report.matches("<i class").count()), (1, 1));
}

#[test]
fn strict_fails_on_an_unknown_field_and_on_a_column_that_is_no_locale() {
    let folder = Folder::new();
    folder.quoin("new ui", &[]).succeeds();
    folder.write("ui/strings.csv", "key,en,notes,id\nplay,Play,,1\n");
    folder.quoin("check ui --strict", &[]).succeeds();
    folder.write("ui/strings.csv", "key,en,de\nplay,Play,Los\n");
    folder.write("ui/screens/other.json", r#"{ "id": "root", "layout": { "widht": 4 } }"#);
    let ran = folder.quoin("check ui --strict", &[]);
    assert!(
        ["warning[file]", "widht", "the column \"de\""].iter().all(|phrase| ran.out.contains(phrase)),
        "{}",
        ran.out
    );
    assert_eq!(ran.code, Some(1));
}
