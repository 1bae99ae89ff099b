//! A bundle holds what the game needs, and nothing private.

use quoin_bake::Error;
use quoin_formats::{Bundle, Bytes, internal::samples_among_start_values};

use super::*;

fn shipped(project: &Project) -> Bundle {
    Bundle::from_bytes(&quoin_bake::export(project, &Default::default()).unwrap().bundle.to_bytes()).unwrap()
}

/// The names and contents of the bundle's files, as one text.
fn listing(project: &Project) -> String {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(shipped(project).to_bytes())).unwrap();
    let mut listing = Vec::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        listing.extend_from_slice(file.name_raw());
        std::io::copy(&mut file, &mut listing).unwrap();
    }
    String::from_utf8_lossy(&listing).into_owned()
}

fn refusal(project: &Project) -> String {
    match quoin_bake::export(project, &Default::default()).map(drop) {
        Err(Error::Input(errors)) => errors.iter().map(|error| format!("{error}\n")).collect(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn notes_other_languages_samples_drafts_and_unused_scripts_stay_out() {
    let project = project(json!({
        "quoin.json": { "locales": ["en", "de-AT"], "drafts": ["SECRET_boss"], "keep_scripts": ["scripts/quests"] },
        "strings.csv": "key,notes,en,de,fr\nplay,SECRET,Play,Spielen,SECRET\nboss,,SECRET,SECRET,\ntaunt,,SECRET,SECRET,\n# SECRET\nitem_axe,,Axe,Axt,\ncenter,,Centre,Mitte,\n",
        "data/default.json": { "volume": 37 },
        "data/sample.json": { "name": "SECRET" },
        "data/worst.json": { "name": "SECRET" },
        "scripts/main.lua": "include('scripts/shared.lua')\n-- include('scripts/old.lua')",
        "scripts/shared.lua": "local included = 'item_' .. 1",
        "scripts/quests/first.lua": "local chosen_later",
        "scripts/old.lua": "local SECRET",
        "scripts/boss.lua": "local SECRET = { 'taunt', 'item_axe' }",
        "fonts/todo.txt": "SECRET",
        "components/lair.json": { "id": "lair", "text": "SECRET" },
        "screens/SECRET_boss.json": [
            { "id": "name", "text": { "key": "boss" }, "align": "center", "script": "scripts/boss.lua" },
            { "id": "lair", "instance": { "of": "lair" } },
        ],
        "screens/main.json": [
            { "id": "play", "text": { "key": "play" }, "script": "scripts/main.lua" },
            { "id": "boss", "text": "", "bind": { "text": "name" } },
        ],
    }));
    let listing = listing(&project);
    assert!(!listing.contains("SECRET"), "{:?}", listing.lines().find(|line| line.contains("SECRET")));
    for needed in ["Spielen", "37", "Axt", "Mitte", "local included", "local chosen_later", "fonts/OFL.txt"] {
        assert!(listing.contains(needed), "{needed} is missing");
    }
}

#[test]
fn notes_in_unknown_fields_stay_out() {
    let folder = Folder::new();
    folder.write("quoin.json", r#"{ "format": 1, "_comment": "SECRET" }"#);
    folder.write(
        "screens/main.json",
        r#"{ "id": "root", "children": [{ "id": "a", "note": "SECRET", "data": { "for": "painter" } }] }"#,
    );
    let project = Project::open(&quoin_formats::Source::folder(folder.path(""))).unwrap().project;
    let listing = listing(&project);
    assert!(listing.contains("painter") && !listing.contains("SECRET"), "{listing}");
}

#[test]
fn settings_that_a_bundle_cannot_follow_stop_the_export() {
    let opens_draft = and(button("go", [0, 0]), json!({ "on": { "click": [{ "open": "later" }] } }));
    for (settings, cause) in [
        (json!({ "keep_images": ["art/icons"] }), "keep_images: there is no image at"),
        (json!({ "keep_images": ["Images"] }), "in that letter case"),
        (json!({ "keep_scripts": ["scripts/quests"] }), "keep_scripts: there is no script"),
        (json!({ "drafts": ["latre"] }), "did you mean \"later\""),
        (json!({ "drafts": ["later"] }), "screens/main.json: opens the draft \"later\""),
    ] {
        let files =
            json!({ "quoin.json": settings, "screens/later.json": [], "screens/main.json": [opens_draft] });
        let refusal = refusal(&project(files));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_script_that_opens_a_draft_or_includes_what_is_absent_stops_the_export() {
    let refusal = refusal(&project(json!({
        "quoin.json": { "drafts": ["shop"] },
        "screens/shop.json": [],
        "scripts/util.lua": "",
        "scripts/main.lua": "include('scripts/Util.lua')\nfunction buy() ui.push('shop') end",
        "screens/main.json": [{ "id": "a", "script": "scripts/main.lua" }],
    })));
    assert!(refusal.contains("main.lua, line 1: there is no script \"scripts/Util.lua\""), "{refusal}");
    assert!(refusal.contains("main.lua, line 2: opens the draft \"shop\""), "{refusal}");
}

#[test]
fn kept_images_ship_from_any_folder() {
    let folder = Folder::new();
    folder.write("quoin.json", r#"{ "format": 1, "keep_images": ["art/icons"] }"#);
    folder.write("art/icons/bell.png", std::fs::read(showcase_path("images/bell.png")).unwrap());
    folder.write("art/sketch.png", std::fs::read(showcase_path("images/wind.png")).unwrap());
    let listing = listing(&open(&folder.path("")));
    assert!(listing.contains("art/icons/bell.png") && !listing.contains("sketch"));
}

#[test]
fn only_a_restricted_font_needs_its_licence_recorded() {
    const FONT: &str = "fonts/Inter-Regular.otf";
    let with_fs_type = |fs_type: u16| {
        let mut project = project(json!({ "screens/main.json": [{ "id": "title", "text": "Title" }] }));
        let mut font = project.assets[FONT].to_vec();
        let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
        let table = u32::from_be_bytes(font[record + 8..record + 12].try_into().unwrap()) as usize;
        font[table + 8..table + 10].copy_from_slice(&fs_type.to_be_bytes());
        Arc::make_mut(&mut project.assets).insert(FONT.into(), Bytes::new(font));
        project
    };
    for allowed in [0x0004, 0x0006, 0x000a] {
        assert!(shipped(&with_fs_type(allowed)).project.assets.contains_key(FONT));
    }
    let mut restricted = with_fs_type(0x0102);
    assert!(refusal(&restricted).starts_with("fonts/Inter-Regular.otf: its maker restricts embedding"));
    Arc::make_mut(&mut restricted.manifest).fonts.values_mut().for_each(|group| group.bundle.licensed = true);
    assert!(shipped(&restricted).project.assets.contains_key(FONT));
}

#[test]
fn a_path_that_nothing_knows_is_a_problem_and_a_spare_field_is_not() {
    let project = project(json!({
        "data/sample.json": { "quest": { "step": 1 } },
        "scripts/main.lua": "data.get('for_script')",
        "screens/main.json": [{ "id": "a", "text": "", "bind": { "text": "player.health" }, "script": "scripts/main.lua" }],
    }));
    let mut ui = Ui::new(shipped(&project)).unwrap();
    ui.open("main").unwrap();
    ui.set_data("player", json!({ "health": 3, "spare": 1 })).unwrap();
    ui.set_data("quest.step", 2).unwrap();
    ui.set_data("for_script", 2).unwrap();
    quoin_script::Scripts::default().update(&mut ui, SIZE);
    assert_eq!(problems(&ui), []);
    ui.set_data("player.helth", 2).unwrap();
    assert_problem(&ui, Rule::UnreadData, "did you mean \"player.health\"");
}

#[test]
fn the_showcase_starts_with_no_made_up_values() {
    let project = open(&showcase_path(""));
    assert_eq!(samples_among_start_values(&project), []);
    let ui = Ui::new(shipped(&project)).unwrap();
    assert_eq!([ui.data("cargo"), ui.data("login.name")], [Some(&json!([])), Some(&json!(""))]);
}
