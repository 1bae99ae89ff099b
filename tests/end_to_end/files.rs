//! Projects and bundles on disk.

use std::{fs, sync::Arc};

use quoin_formats::{Bundle, Project, Source, Strings};

use crate::support::*;

#[test]
fn the_samples_are_in_canonical_form() {
    for folder in
        [showcase_path(""), repository().join("samples/shipyard"), repository().join("app/templates/blank")]
    {
        for (path, bytes) in open(&folder).files() {
            assert_current(&folder.join(&path), &bytes);
        }
    }
}

#[test]
fn a_folder_a_zip_and_memory_give_the_same_project() {
    let project = showcase();
    let in_memory = Source::memory(project.files().into_iter().map(|(path, bytes)| (path, bytes.to_vec())));
    assert!(Project::open(&in_memory).unwrap().whole().unwrap() == project);
    let zipped = Bundle { project: project.clone(), atlas: Default::default() }.to_bytes();
    assert!(
        Project::open(&Source::zip("showcase.zip", &zipped).unwrap()).unwrap().whole().unwrap() == project
    );
}

#[test]
fn a_bundle_that_is_read_back_writes_the_same_bytes() {
    let bytes = quoin_bake::export(&showcase(), &Default::default()).unwrap().bundle.to_bytes();
    assert!(Bundle::from_bytes(&bytes).unwrap().to_bytes() == bytes);
}

#[test]
fn a_save_keeps_unknown_fields_and_leaves_unedited_files_alone() {
    let (folder, untouched) = (Folder::new(), "{\"id\":\n\"root\"}");
    folder.write("quoin.json", r#"{ "format": 1 }"#);
    folder.write("screens/untouched.json", untouched);
    folder.write("screens/edited.json", r#"{ "id": "root", "layout": { "widht": 3 }, "mine": [1, 2] }"#);
    let opened = Project::open(&Source::open(&folder.path("")).unwrap()).unwrap();
    assert!(
        opened
            .warnings
            .iter()
            .any(|warning| warning.cause.contains("\"widht\"") && warning.cause.contains("\"width\""))
    );

    let mut project = opened.project.clone();
    Arc::make_mut(project.screens.get_mut("edited").unwrap()).clip = true;
    project.save(&folder.path(""), Some(&opened.project)).unwrap();
    let expected =
        serde_json::json!({ "id": "root", "layout": { "widht": 3 }, "clip": true, "mine": [1, 2] });
    assert_eq!(read_json(&folder.path("screens/edited.json")), expected);
    assert_eq!(folder.read("screens/untouched.json"), untouched.as_bytes());
}

#[test]
fn strings_read_the_same_however_a_spreadsheet_saved_them() {
    let utf16 = |text: &str| {
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let variants = [
        "key,en,ja\nplay,\"Go, \"\"now\"\"\",遊ぶ\n".into(),
        "\u{feff}Key;EN;JA\r\n;;\r\nplay;\"Go, \"\"now\"\"\";遊ぶ\r\n".into(),
        "key, en, ja\nplay, \"Go, \"\"now\"\"\", 遊ぶ\n".into(),
        utf16("key\ten\tja\r\nplay\t\"Go, \"\"now\"\"\"\t遊ぶ\r\n"),
    ];
    for bytes in variants {
        let strings = Strings::read("strings.csv", &bytes).unwrap();
        assert_eq!(
            [strings.get("play", "en"), strings.get("play", "ja")],
            [Some("Go, \"now\""), Some("遊ぶ")]
        );
    }
}

#[test]
fn a_string_that_looks_like_a_formula_is_written_as_text_and_reads_back() {
    for text in ["=1+1", "+5 gold", "-x", "@home", "'=quoted", "two\nlines"] {
        let mut strings = Strings::default();
        strings.set("k", "en", text);
        let written = strings.write();
        let cell = String::from_utf8(written.clone()).unwrap().split_once("k,").unwrap().1.replace('"', "");
        assert!(!cell.starts_with(['=', '+', '-', '@']), "{cell}");
        assert_eq!(Strings::read("strings.csv", &written).unwrap().get("k", "en"), Some(text));
    }
}

#[test]
fn the_schemas_in_the_docs_are_current() {
    for (name, schema) in quoin_formats::schemas() {
        assert_current(&repository().join(format!("docs/schemas/{name}.json")), &schema);
    }
}

/// `QUOIN_ACCEPT=1` rewrites the file.
fn assert_current(path: &std::path::Path, bytes: &[u8]) {
    if std::env::var_os("QUOIN_ACCEPT").is_some() && fs::read(path).ok().as_deref() != Some(bytes) {
        quoin_formats::write_atomically(path, bytes).unwrap();
    }
    assert!(
        fs::read(path).unwrap() == bytes,
        "run the tests with QUOIN_ACCEPT=1 to rewrite {}",
        path.display()
    );
}
