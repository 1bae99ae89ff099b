//! PO and XLIFF, out and in, and through translators' own tools.

use serde_json::json;

use crate::support::*;

/// Each format's name, and its files' extension.
pub const FORMATS: [(&str, &str); 3] = [("po", "po"), ("xliff-1.2", "xlf"), ("xliff-2.0", "xlf")];
const STRINGS: &str = r#"key,en,pl,notes
play,Play,Graj,A verb
greeting,"Hello, [b]{name}[/b]!","Cześć, [b]{name}[/b]!",
coins,"{n, plural, one {# coin} other {# coins}}","{n, plural, one {# moneta} few {# monety} many {# monet} other {# monet}}",
odd key,"</source> & ""so"" \ on
#, fuzzy","]]> <i> ""tak""
msgid ""x""","--> a note
msgstr ""y"""
quit,Quit,,
"#;

/// The folder `project`, whose strings have gone out to `out`.
pub fn sent(format: &str) -> Folder {
    let folder = Folder::new();
    folder.write("project/fonts/Inter.otf", std::fs::read(sample("Inter-Regular.otf")).unwrap());
    let manifest = json!({ "format": 1, "locales": ["en", "pl"], "reference_size": SIZE, "fonts": { "body": { "files": ["fonts/Inter.otf"] } } });
    folder.write("project/quoin.json", manifest.to_string());
    let label = json!({ "id": "label", "kind": "text", "text": { "key": "play" }, "wrap": false,
        "layout": { "x": 100, "y": 100, "width": 110, "height": 30 }, "font": { "size": 20 } });
    folder.write("project/screens/menu.json", json!({ "id": "root", "children": [label] }).to_string());
    folder.write("project/strings.csv", STRINGS);
    folder.quoin(&format!("translations project --out out --format {format}"), &[]).succeeds();
    folder
}

fn text_of(folder: &Folder, file: &str) -> String {
    String::from_utf8(folder.read(file)).unwrap()
}

fn string(folder: &Folder, key: &str, locale: &str) -> Option<String> {
    open(&folder.path("project")).strings.get(key, locale).map(str::to_owned)
}

#[test]
fn every_translation_comes_back_as_it_went_out() {
    for (format, extension) in FORMATS {
        let folder = sent(format);
        let before = open(&folder.path("project")).strings;
        let import = format!("import out/pl.{extension} --into project");
        assert!(folder.quoin(&import, &[]).succeeds().out.contains("0 changes, with 0 warnings"), "{format}");

        let original = open(&folder.path("project"));
        let mut without = original.clone();
        before.keys().for_each(|key| std::sync::Arc::make_mut(&mut without.strings).set(key, "pl", ""));
        without.save(&folder.path("project"), Some(&original)).unwrap();
        assert_eq!(string(&folder, "play", "pl"), None);
        assert_eq!(folder.quoin(&import, &[]).succeeds().errors, "");
        assert_eq!(open(&folder.path("project")).strings, before, "{format}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_goes_out_has_the_note_the_screen_the_room_and_a_picture() {
    for (format, extension) in FORMATS {
        let folder = sent(format);
        let text = text_of(&folder, &format!("out/pl.{extension}"));
        for phrase in [
            "A verb",
            "Screen: menu",
            "Room: 110 px, or about 10 letters at 20 px, on 1 line",
            "pictures/play.png",
        ] {
            assert!(text.contains(phrase), "{phrase} in {text}");
        }
        let picture = read_png(&folder.path("out/pictures/play.png"));
        assert_eq!(picture.pixel(150, 96), [255, 40, 120, 255]);
        folder.quoin("translations project --out out", &[]).fails_with(&["out", "empty"]);
    }
}

#[test]
#[ignore = "needs gettext and translate-toolkit"]
fn gettext_and_the_translate_toolkit_read_what_goes_out_and_their_work_comes_back() {
    for (format, extension) in &FORMATS[..2] {
        let folder = sent(format);
        let (file, back) = (format!("out/pl.{extension}"), format!("back.{extension}"));
        if *format == "po" {
            output(folder.command("msgfmt").args(["--check", "--output-file=pl.mo", &file]));
            output(folder.command("msgmerge").args(["--update", &file, "out/template.pot"]));
        }
        // It puts xxx around each translation.
        output(folder.command("podebug").args([
            "--progress=none",
            "--rewrite=xxx",
            "--preserveplaceholders",
            &file,
            &back,
        ]));
        folder.quoin("import --into project", &[&back]).succeeds();
        assert_eq!(string(&folder, "play", "pl").unwrap(), "xxxGrajxxx", "{format}");
        assert_eq!(string(&folder, "quit", "pl").unwrap(), "xxxQuitxxx", "{format}");
        assert!(string(&folder, "coins", "pl").unwrap().contains("few {xxx# monetyxxx}"), "{format}");
    }
}

#[test]
fn a_translation_goes_stale_with_its_source_until_a_translator_has_seen_it() {
    let marks = [
        "#, fuzzy\n#| msgid \"Play\"\n",
        " state=\"needs-review-translation\"",
        " state=\"initial\" subState=\"quoin:stale\"",
    ];
    for ((format, extension), mark) in FORMATS.into_iter().zip(marks) {
        let folder = sent(format);
        let is_stale = || {
            let checked = folder.quoin("check project", &[]);
            [checked.out, checked.errors].concat().contains("stale-translation")
        };
        assert!(!is_stale());
        folder.write("project/strings.csv", STRINGS.replace("Play,", "Play now,"));
        assert!(is_stale());

        folder.quoin(&format!("translations project --out again --format {format}"), &[]).succeeds();
        let file = format!("again/pl.{extension}");
        let text = text_of(&folder, &file);
        assert_eq!(text.matches(mark).count(), 1, "{text}");
        folder.quoin("import --into project", &[&file]).succeeds();
        assert!(is_stale());
        folder.write(&file, text.replace(mark, ""));
        folder.quoin("import --into project", &[&file]).succeeds();
        assert!(!is_stale());
    }
}

#[test]
fn a_file_from_another_tool_adds_its_language_and_says_what_it_leaves_out() {
    let folder = sent("po");
    let po = r#"msgid ""
msgstr "Language: fr_FR\nPlural-Forms: nplurals=2; plural=(n > 1);\n"

# Too long?
msgid "Play"
msgstr "Jou" "er"

msgctxt "coins"
msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "{n} pièce"
msgstr[1] "{n} pièces"

msgctxt "renamed since"
msgid "Quit"
msgstr "Quitter"

msgctxt "greeting"
msgid "Hello, [b]{name}[/b]!"
msgstr "Salut, {name!"

msgctxt "gone"
msgid "Gone"
msgstr "Parti"
"#;
    folder.write("french.po", format!("\u{feff}{}", po.replace('\n', "\r\n")));
    let errors = folder.quoin("import french.po --into project", &[]).succeeds().errors;
    assert_eq!(open(&folder.path("project")).manifest.locales, ["en", "pl", "fr-FR"]);
    assert_eq!(
        ["play", "coins", "quit", "greeting"].map(|key| string(&folder, key, "fr-FR").unwrap_or_default()),
        ["Jouer", "{n, plural, one {# pièce} other {# pièces}}", "Quitter", ""]
    );
    assert!(text_of(&folder, "project/translations/fr-FR.json").contains("Too long?"));
    assert!(
        errors.contains("line 18: \"greeting\" is left out") && errors.contains("no string \"gone\""),
        "{errors}"
    );
}

#[test]
fn a_file_that_comes_back_late_undoes_nothing_that_the_translator_left_alone() {
    for (format, extension) in FORMATS {
        let (folder, file) = (sent(format), format!("out/pl.{extension}"));
        folder.write("project/strings.csv", STRINGS.replace("Graj", "Zagraj").replace("# monety", "# złote"));
        folder.write(&file, text_of(&folder, &file).replace("Cześć", "Witaj"));
        let errors = folder.quoin("import --into project", &[&file]).succeeds().errors;
        assert_eq!(errors.matches("only the project's has changed").count(), 2, "{errors}");
        assert_eq!(string(&folder, "play", "pl").unwrap(), "Zagraj");
        assert!(string(&folder, "coins", "pl").unwrap().contains("złote"));
        assert!(string(&folder, "greeting", "pl").unwrap().starts_with("Witaj"));

        folder.write(&file, text_of(&folder, &file).replace("Graj", "Start"));
        assert!(
            folder.quoin("import --into project", &[&file]).succeeds().errors.contains("replaces \"Zagraj\"")
        );
    }
}

#[test]
fn a_translation_goes_into_no_other_locale_than_the_one_that_is_meant() {
    let folder = sent("po");
    let import = |name: &str, language: &str, text: &str| {
        folder.write(
            name,
            format!("msgid \"\"\nmsgstr \"Language: {language}\"\nmsgid \"Play\"\nmsgstr \"{text}\""),
        );
        folder.quoin("import --into project", &[name])
    };
    import("pl.po", "de", "Spielen").fails_with(&["named pl", "in de"]);
    assert!(import("pl.po", "pl_PL", "Graj {nom}").succeeds().errors.contains("no placeholder {nom}"));
    assert_eq!(string(&folder, "play", "pl").unwrap(), "Graj");
    import("pl.po", "pl_PL", "Zagraj").succeeds();
    assert!(import("pl-PL.po", "pl_PL", "Start").succeeds().errors.contains("added beside pl"));
    assert_eq!(["pl", "pl-PL"].map(|locale| string(&folder, "play", locale).unwrap()), ["Zagraj", "Start"]);
}

#[test]
fn a_damaged_file_is_refused_with_its_place_and_changes_nothing() {
    let folder = sent("po");
    let deep = format!("<xliff>{}", "<group>".repeat(100_000));
    let formula = format!("msgid \"\"\nmsgstr \"Plural-Forms: plural={}n\"", "(".repeat(100_000));
    for (name, text, phrase) in [
        ("pl.po", "msgid \"Play\"\nmsgstr \"Graj", "line 2"),
        ("pl.po", "msgid \"Play\"\n", "no msgstr"),
        ("pl.po", &formula, "Plural-Forms"),
        ("strings.po", "msgid \"Play\"\nmsgstr \"Graj\"", "which language"),
        ("pl.xlf", "<xliff><file>", "malformed XML"),
        ("pl.xlf", "<html/>", "is not XLIFF"),
        ("pl.xlf", &deep, "limit"),
    ] {
        folder.write(name, text);
        folder.quoin_capped(&format!("import {name} --into project")).fails_with(&[name, phrase]);
        assert_eq!(text_of(&folder, "project/strings.csv"), STRINGS);
    }
}
