use super::Strings;
use crate::strings::{match_columns, nearest_text, shown_in};

fn read(text: &str) -> Strings {
    Strings::read("strings.csv", text.as_bytes()).unwrap()
}

fn written(table: &Strings) -> String {
    String::from_utf8(table.write()).unwrap()
}

#[test]
fn an_edit_changes_its_own_cell_and_no_other_byte() {
    for text in [
        "\u{feff}Send back by Friday;;\r\nnotes;Key;en;;\r\n20;a;\"One\";;\r\n;;;;\r\n\r\n=x;b;OLD;;\r\n;c;\"two\nlines\";;",
        "\"key\",\"en\"\n\"a\",\"say \"\"hi\"\", then go\"\n\"b\",\"OLD\"\n",
        "key, de, en\ra, \"x, y\", One\rb, \"z, z\", OLD\r",
        "key\ten\tmax\nb\tOLD\t12\n",
        "key,de,en\nb,5\" wide,OLD\n",
    ] {
        let mut table = read(text);
        assert_eq!(written(&table), text);
        table.set("b", "en", "New");
        assert_eq!(written(&table), text.replace("OLD", "New"));
        assert_eq!(read(&written(&table)), table);
    }
}

#[test]
fn new_rows_and_columns_follow_the_files_ways() {
    let mut table = read("en;key\r\nOne;a\r\n\r\nTwo;b");
    table.set("c", "de", "=1;2");
    table.rename("b", "z");
    table.remove("a");
    assert_eq!(written(&table), "en;key;de\r\n\r\nTwo;z;\r\n;c;\"'=1;2\"\r\n");
    assert_eq!(read(&written(&table)), table);
}

#[test]
fn utf_16_stays_utf_16() {
    let encoded = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let mut table = Strings::read("strings.csv", &encoded("\u{feff}key\ten\r\na\tOne\r\n")).unwrap();
    table.set("a", "en", "Één");
    assert_eq!(table.write(), encoded("\u{feff}key\ten\r\na\tÉén\r\n"));
}

#[test]
fn a_column_is_found_by_any_name_that_can_mean_only_that_locale() {
    let found = |header: &str, locales: &[&str]| {
        let mut table = read(&format!("key,{header}\na,{header}\n"));
        match_columns(&mut table, &locales.iter().map(|tag| (*tag).to_owned()).collect::<Vec<_>>());
        nearest_text(&table, "a", locales[0]).map(str::to_owned)
    };
    for (name, locale) in [
        ("en-US", "en"),
        ("English", "en"),
        ("English(en)", "en"),
        ("English (US)", "en"),
        ("English (United States)(en-US)", "en"),
        ("german", "de-DE"),
        ("Deutsch", "de"),
        ("Portuguese (Brazil)", "pt-BR"),
        ("Chinese (Simplified)", "zh-CN"),
        ("Chinese (Traditional)", "zh-TW"),
        ("zh-Hant", "zh-TW"),
    ] {
        assert_eq!(found(&format!("notes,{name}"), &[locale]).as_deref(), Some(name), "{locale}");
    }
    assert_eq!(found("English,en", &["en"]).as_deref(), Some("en"));
    assert_eq!(found("en-US,en-GB", &["en"]), None);
    assert_eq!(found("pt-BR", &["pt", "pt-BR"]), None);
    assert_eq!(found("Notes (en),English notes", &["en"]), None);
    assert_eq!(found("zh,Chinese (Simplified)", &["zh-TW"]), None);
    assert_eq!(found("sr", &["sr-Latn"]), None);
}

#[test]
fn what_locales_show_leaves_out_notes_other_languages_and_unused_fallbacks() {
    let mut table =
        read("Secret\nkey;English;notes;pt;pt-BR;ko\na;One;n;Um;;k\n;;a comment\nb;Two;n;Dois;Dôis;k\n");
    let locales = ["en".to_owned(), "pt-BR".to_owned()];
    match_columns(&mut table, &locales);
    assert_eq!(written(&shown_in(&table, &locales)), "key,en,pt,pt-BR\na,One,Um,\nb,Two,,Dôis\n");
}

#[test]
fn a_conflict_and_a_pointer_are_named_as_such() {
    let conflict = "key,en\n<<<<<<< HEAD\na,One\n=======\na,Uno\n>>>>>>> theirs\n";
    let error = Strings::read("strings.csv", conflict.as_bytes()).unwrap_err();
    assert!(error.cause.contains("git conflict") && error.place == "line 2", "{error}");
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    assert!(Strings::read("strings.csv", pointer).unwrap_err().cause.contains("Git LFS"));
}
