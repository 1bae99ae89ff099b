use super::*;

const SCREEN: &str = "ui/screens/main.json";

#[test]
fn edits_apply_in_order_and_change_only_what_they_name() {
    let folder = blank();
    let before = text_of(&folder, SCREEN);
    let ran = folder.edit("ui --dry-run", &[set("play", "layout.width", 320)]).succeeds();
    assert_eq!(ran.out, "screens/main.json, play: layout.width: 200 → 320\n1 change\n");
    assert_eq!(text_of(&folder, SCREEN), before);

    let lines =
        format!("\u{feff}{}\r\n\r\n{}", set("play", "layout.width", 1), set("play", "layout.width", 320));
    folder.quoin_reading("edit ui", lines).succeeds();
    assert_eq!(text_of(&folder, SCREEN), before.replace("200", "320"));
}

#[test]
fn one_bad_edit_names_its_line_and_nothing_is_saved() {
    let folder = blank();
    let before = open(&folder.path("ui")).files();
    let put =
        |name: &str| json!({ "put_files": { "files": [{ "name": name, "bytes": "AA==" }] } }).to_string();
    let script = |path: &str, code: &str| json!({ "set_script": { "path": path, "code": code } }).to_string();
    let string = |key: &str, locale: &str, text: &str| {
        json!({ "set_string": { "key": key, "locale": locale, "text": text } }).to_string()
    };
    for (line, cause) in [
        (string("play", "", "Go"), "empty"),
        (string("play", "en", "G\0o"), "strings.csv"),
        (string("play ", "en", "Go"), "is already on line"),
        ("{ \"set\": ".to_owned(), "line 2"),
        (json!({ "sett": {} }).to_string(), "line 2: there is no edit \"sett\""),
        (json!({ "set": { "screen": "main", "elemnt": "play" } }).to_string(), "did you mean \"element\"?"),
        (set("paly", "clip", true).to_string(), "paly"),
        (set("play", "layout.widht", 1).to_string(), "did you mean \"width\"?"),
        (set("play", "opacity", "half").to_string(), "opacity"),
        (set("play", "clip", true).to_string().replace("main", "menu"), "menu"),
        (put("../outside.png"), "outside"),
        (put(".git/hooks/pre-commit"), ".git"),
        (script("scripts/../../outside.lua", ""), "outside"),
        (script("scripts/a.lua", "if"), "a.lua"),
    ] {
        let lines = format!("{}\n{line}\n", set("title", "text", "Changed"));
        folder.quoin_reading("edit ui", lines).fails_with(&[cause, "nothing was changed"]);
        assert!(open(&folder.path("ui")).files() == before, "{line}");
    }
}
