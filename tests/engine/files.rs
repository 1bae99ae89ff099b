//! Projects and bundles on disk.

use std::sync::Arc;

use quoin_formats::{Bundle, Project, Source, internal::bundle_of};

use crate::support::*;

#[test]
fn the_samples_are_in_canonical_form() {
    for folder in [
        showcase_path(""),
        repository().join("samples/shipyard"),
        repository().join("app/import/templates/blank"),
    ] {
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
    let zipped = bundle_of(project.clone(), Default::default()).to_bytes();
    assert!(
        Project::open(&Source::zip("showcase.zip", &zipped).unwrap()).unwrap().whole().unwrap() == project
    );
}

#[test]
fn a_bundle_that_is_read_back_writes_the_same_bytes() {
    let bytes = &*crate::SHOWCASE_BUNDLE;
    assert!(Bundle::from_bytes(bytes).unwrap().to_bytes() == *bytes);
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
fn the_schemas_in_the_docs_are_current() {
    for (name, schema) in quoin_formats::internal::schemas() {
        assert_current(&repository().join(format!("docs/schemas/{name}.json")), &schema);
    }
}

#[test]
fn the_list_of_properties_in_the_docs_is_current() {
    let manual = quoin_formats::internal::property_manual();
    assert_current(&repository().join("docs/reference/properties.md"), manual.as_bytes());
}

#[test]
fn the_names_in_the_sample_game_are_current() {
    let names = quoin_bake::rust_constants(&open(&showcase_path("")));
    assert_current(&repository().join("samples/game/src/names.rs"), names.as_bytes());
}

#[test]
fn a_zip_opens_however_its_maker_spells_the_paths() {
    for prefix in ["./", "my game/", "./my game/"] {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (path, contents) in [
            (format!("{prefix}quoin.json"), r#"{ "format": 1 }"#),
            (format!("{prefix}screens/main.json"), r#"{ "id": "root" }"#),
            ("__MACOSX/screens/._main.json".into(), "\0"),
        ] {
            archive.start_file(path, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut archive, contents.as_bytes()).unwrap();
        }
        let source = Source::zip("game.zip", archive.finish().unwrap().get_ref()).unwrap();
        let project = Project::open(&source).unwrap().whole().unwrap();
        assert_eq!(project.screens.keys().collect::<Vec<_>>(), ["main"], "{prefix}");
    }
}

#[test]
fn a_build_script_gets_a_bundle_and_its_names() {
    // The test runs itself again, as Cargo would run a build script.
    if std::env::var_os("QUOIN_AS_BUILD_SCRIPT").is_some() {
        return quoin_bake::build(repository().join("samples/shipyard"), "ui").unwrap();
    }
    let out = Folder::new();
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--nocapture", "a_build_script_gets_a_bundle_and_its_names"])
        .env("QUOIN_AS_BUILD_SCRIPT", "1")
        .env("OUT_DIR", out.path(""))
        .output()
        .unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("cargo::rerun-if-changed="));
    assert!(Bundle::from_bytes(&out.read("ui.quoin")).unwrap().project.screens.contains_key("yard"));
    assert!(String::from_utf8(out.read("ui.rs")).unwrap().contains("YARD"));
}

#[test]
fn one_number_scales_both_ways() {
    let ui =
        screen(serde_json::json!([{ "id": "big", "transform": { "scale": 2 }, "font": { "scale": 0.5 } }]));
    let scales = ["transform.scale", "font.scale"].map(|path| get(&ui, "big", path).to_string());
    assert_eq!(scales, ["[2.0,2.0]", "[0.5,0.5]"]);
}

#[test]
fn a_variable_font_s_spacing_is_the_same_in_the_project_and_in_its_bundle() {
    let mut project = open(&repository().join("tests/format_2/project"));
    let label =
        |id: &str, font| serde_json::json!({ "id": id, "kind": "text", "text": "AAAA", "font": font });
    let labels = [("named", 400), ("moved", 420)]
        .map(|(id, weight)| label(id, serde_json::json!({ "axes": { "wght": weight } })));
    project.screens = project_of(&serde_json::json!({ "id": "root", "children": labels })).screens;
    Arc::make_mut(&mut project.manifest).drafts.clear();
    let widths = |mut ui: quoin_ui::Ui| {
        ui.open("main").unwrap();
        ui.update([480, 320]);
        ["named", "moved"].map(|id| rect(&ui, id)[2])
    };
    let bundle = quoin_bake::export(&project, &Default::default()).unwrap().bundle.to_bytes();
    let spaced = widths(quoin_ui::Ui::from_project(project.clone()));
    assert_eq!(widths(quoin_ui::Ui::new(Bundle::from_bytes(&bundle).unwrap()).unwrap()), spaced);
    Arc::make_mut(&mut project.manifest).fonts.get_mut("body").unwrap().spacing.clear();
    let plain = widths(quoin_ui::Ui::from_project(project));
    assert!(spaced[0] > plain[0] && spaced[1] > plain[1], "{spaced:?} {plain:?}");
}
