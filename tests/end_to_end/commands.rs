//! The command line's contract.

use std::fs;

use quoin_formats::Bundle;
use serde_json::{Value, json};

use crate::support::*;

fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a Value> {
    rows.as_array().unwrap().iter().map(|row| &row[field]).collect()
}

#[test]
fn new_projects_export_as_they_are_and_always_to_the_same_bytes() {
    for template in ["blank", "showcase"] {
        let folder = Folder::new();
        folder.quoin("new game --template", &[template]).succeeds();
        assert_eq!(folder.quoin("export game --out first.quoin", &[]).succeeds().errors, "");
        folder.quoin("export game --out second.quoin", &[]).succeeds();
        assert!(folder.read("first.quoin") == folder.read("second.quoin"));
        assert!(
            !quoin_formats::internal::atlas_of(&Bundle::from_bytes(&folder.read("first.quoin")).unwrap())
                .faces
                .is_empty()
        );
    }
}

#[test]
fn new_replaces_nothing() {
    let folder = Folder::new();
    folder.write("game/quoin.json", "mine");
    folder.quoin("new game", &[]).fails_with(&["game", "new or empty"]);
    assert_eq!(folder.read("game/quoin.json"), b"mine");
}

#[test]
fn export_does_not_replace_the_project() {
    let folder = Folder::new();
    folder.quoin("new game", &[]).succeeds();
    folder.quoin("export game --out game/quoin.json", &[]).fails_with(&["a project's own files"]);
    assert!(folder.quoin("exprot game", &[]).errors.contains("did you mean \"export\""));
}

#[test]
fn wrong_usage_exits_with_2() {
    for line in
        ["export", "render x --screen a --out b --size 0x0", "text a.ttf --text x --size nan", "--frobnicate"]
    {
        assert_eq!(Folder::new().quoin(line, &[]).code, Some(2), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_editor_says_what_to_do() {
    Folder::new().quoin("", &[]).fails_with(&["no display", "xvfb-run"]);
}

#[test]
#[ignore = "needs the system fonts Lato, Inter and Noto Sans CJK"]
fn fonts_lists_real_style_names_collections_and_named_instances() {
    let list = |path| Folder::new().quoin("fonts --json", &[path]).json();
    let lato = list(LATO);
    assert!(
        ["Hairline", "Heavy", "Semibold Italic"]
            .iter()
            .all(|style| column(&lato, "style").contains(&&json!(style)))
    );
    assert!(column(&lato, "family").iter().all(|family| *family == "Lato"));
    let variable = list(INTER_VARIABLE);
    assert_eq!(column(&variable, "index"), [&json!(0); 18]);
    assert!(column(&variable, "style").contains(&&json!("Extra Bold Italic")));
    let collection = list(NOTO_CJK);
    assert_eq!(json!(column(&collection, "index")), json!((0..10).collect::<Vec<_>>()));
    assert_eq!(collection[0]["family"], "Noto Sans CJK JP");
}

#[test]
fn text_falls_back_reorders_and_wraps() {
    let (folder, text) = (Folder::new(), "Go مرحبا now");
    let fonts = [sample("Inter-Regular.otf"), sample("NotoSansArabic-Regular.ttf")];
    let lines = |line| folder.quoin(line, &[&fonts[0], &fonts[1], "--text", text]).json()["lines"].take();
    let one = lines("text --json --out specimen.png");
    assert_eq!(column(&one, "range"), [&json!([0, text.len()])]);
    let mut faces = column(&one[0]["glyphs"], "face");
    faces.dedup();
    assert_eq!(json!(faces), json!([0, 1, 0]));
    assert!(column(&one[0]["glyphs"], "id").iter().all(|id| **id != 0));
    assert!(read_png(&folder.path("specimen.png")).pixels().contains(&0));
    assert_eq!(json!(column(&lines("text --json --width 80"), "range")), json!([[0, 3], [3, 14], [14, 17]]));
}

#[test]
fn an_unknown_style_or_axis_lists_what_exists() {
    let fonts = [sample("Inter-Regular.otf"), sample("Inter-SemiBold.otf")];
    let run = |line| Folder::new().quoin(line, &[&fonts[0], &fonts[1]]);
    run("text --text a --style semi-BOLD").succeeds();
    run("text --text a --style Heavy").fails_with(&["Heavy", "Regular, Semi Bold"]);
    run("text --text a --axis wght=500").fails_with(&["wght", "has none"]);
}

#[test]
fn atlas_accounts_for_every_texel() {
    let folder = Folder::new();
    let report = folder.quoin("atlas --json --out pages", &[showcase_path("").to_str().unwrap()]).json();
    assert!(
        ["en", "ar", "ja"].iter().all(|locale| column(&report["pages"], "locales").iter().any(|own| json!(
            own
        ) == json!(
            [locale]
        )))
    );
    for (index, page) in report["pages"].as_array().unwrap().iter().enumerate() {
        let number = |value: &Value| value.as_u64().unwrap();
        let texels = number(&page["size"][0]) * number(&page["size"][1]);
        assert_eq!(number(&page["used"]) + number(&page["gutters"]) + number(&page["free"]), texels);
        for name in [format!("pages/page_{index}.png"), format!("pages/page_{index}_map.png")] {
            assert_eq!(json!(read_png(&folder.path(&name)).size()), page["size"]);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_smallest_project_renders_as_written() {
    let folder = Folder::new();
    folder.write(
        "p/quoin.json",
        r#"{ "format": 1, "name": "Hello", "reference_size": [1280, 720], "locales": ["en", "ar"],
        "fonts": { "body": { "files": ["fonts/Latin.otf", "fonts/Arabic.ttf"] } } }"#,
    );
    folder.write("p/screens/title.json", json!({ "id": "root", "fill": "#101820", "children": [
        { "id": "card", "fill": "#ff000080", "clip": true,
          "layout": { "x": 40, "y": 40, "width": 400, "height": 200, "flow": "column", "gap": 8, "padding": 16 },
          "children": [
            { "id": "hello", "kind": "text", "text": "Hello", "color": "#ffffff", "font": { "group": "body", "style": "Semi Bold", "size": 48 } },
            { "id": "play", "kind": "text", "text": { "key": "play" }, "font": { "group": "body", "size": 24 } }
        ] } ] }).to_string());
    folder.write("p/strings.csv", "key,en,ar\nplay,Play,العب\n");
    folder.write("p/fonts/Latin.otf", fs::read(sample("Inter-SemiBold.otf")).unwrap());
    folder.write("p/fonts/Arabic.ttf", fs::read(sample("NotoSansArabic-Regular.ttf")).unwrap());

    let ran = folder
        .quoin("render p --screen title --out a.png --size 2560x1440 --locale ar --dump a.json", &[])
        .succeeds();
    assert_eq!(ran.errors, "");
    let (dump, picture) = (read_json(&folder.path("a.json")), read_png(&folder.path("a.png")));
    assert_eq!(
        dump["elements"][1],
        json!({ "id": "card", "rect": [1680.0, 80.0, 800.0, 400.0] }),
        "Arabic mirrors it"
    );
    assert_eq!((&dump["elements"][3]["text"], &dump["stats"]["draw_calls"]), (&json!("العب"), &json!(1)));
    assert_eq!(picture.pixel(5, 5), [0x10, 0x18, 0x20, 255]);
    assert!(
        picture
            .pixel(1690, 470)
            .iter()
            .zip([136, 12, 16, 255])
            .all(|(found, wanted)| found.abs_diff(wanted) <= 1)
    );
    folder.quoin("render p --screen titel --out a.png", &[]).fails_with(&["titel", "choose from title"]);
    folder.quoin("render p --screen title --locale fr --out a.png", &[]).fails_with(&["fr", "en, ar"]);
}

#[test]
fn bash_completes_commands_and_their_flags() {
    let folder = Folder::new();
    folder.write("completions", folder.quoin("completions bash", &[]).succeeds().out);
    let complete = |words: &str| {
        let script = format!(
            "source ./completions; COMP_WORDS=(quoin {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _quoin quoin ${{COMP_WORDS[-1]}} ${{COMP_WORDS[-2]}}; echo -n ${{COMPREPLY[*]}}"
        );
        String::from_utf8(folder.command("bash").args(["-c", &script]).output().unwrap().stdout).unwrap()
    };
    assert_eq!([complete("exp"), complete("export --wa")], ["export", "--watch"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_takes_a_set_of_sample_data_or_a_file() {
    let (folder, showcase) = (Folder::new(), showcase_path("").display().to_string());
    folder.write("mine.json", r#"{ "ship": { "hull": 33, "oil": 1, "heading": 0, "distance": 2 } }"#);
    for (data, hull) in [("", "82"), ("--data wrecked", "9"), ("--data mine.json", "33")] {
        folder
            .quoin(&format!("render --screen hud --out a.png --dump a.json {data}"), &[&showcase])
            .succeeds();
        let dump = read_json(&folder.path("a.json"));
        assert_eq!(
            dump["elements"]
                .as_array()
                .unwrap()
                .iter()
                .find(|element| element["id"] == "hull/amount")
                .unwrap()["text"],
            hull
        );
    }
    folder
        .quoin("render --screen hud --out a.png --data wreked", &[&showcase])
        .fails_with(&["did you mean \"wrecked\""]);
    folder.write("bad.json", "{ \"a\": }");
    folder
        .quoin("render --screen hud --out a.png --data bad.json", &[&showcase])
        .fails_with(&["bad.json", "line 1"]);
}

#[test]
fn export_refuses_a_script_that_does_not_compile() {
    let folder = Folder::new();
    folder.quoin("new p", &[]).succeeds();
    folder.write("p/scripts/shop.lua", "error('not run')\nfunction x( end");
    folder.quoin("export p --out p.quoin", &[]).fails_with(&["scripts/shop.lua, line 2"]);
}
