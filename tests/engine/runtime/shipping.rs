//! What a bundle holds, for which locale, and a new one in a running UI.

use quoin_bake::{
    Error, Export, Options,
    internal::{Cause, Sizes, reasons_for},
};
use quoin_formats::{Bundle, Bytes, internal::atlas_of};
use quoin_ui::{
    Signal,
    internal::{EntryContent, pool_entries},
};

use super::*;

fn export(project: &Project) -> Export {
    quoin_bake::export(project, &Default::default()).unwrap()
}

fn bundle(project: &Project) -> Bundle {
    Bundle::from_bytes(&export(project).bundle.to_bytes()).unwrap()
}

fn start(bundle: Bundle) -> Ui {
    let mut ui = Ui::new(bundle).unwrap();
    ui.open("main").unwrap();
    ui.update(SIZE);
    ui
}

fn shaping_only(mut project: Project, characters: &str) -> Project {
    let body = Arc::make_mut(&mut project.manifest).fonts.get_mut("body").unwrap();
    (body.bundle.shaping_only, body.bundle.characters) = (true, characters.into());
    project
}

#[track_caller]
fn assert_all_is_baked(ui: &mut Ui) {
    ui.update(SIZE);
    assert_eq!((ui.problems(), ui.stats().glyphs_rasterised), (vec![], 0));
}

#[test]
fn a_locale_loads_only_its_own_glyphs() {
    let project = project(
        json!({ "strings.csv": "key,en,ar,ja\ngo,Sail 1,أبحر 1,航海 1", "screens/main.json": [{ "id": "a", "text": { "key": "go" }, "font": { "size": 30 } }] }),
    );
    let export = export(&project);
    let locales: Vec<_> =
        atlas_of(&export.bundle).pages.iter().map(|page| page.locales().join(" ")).collect();
    assert!(["en", "ar", "ja"].iter().all(|own| locales.iter().any(|locales| locales == own)), "{locales:?}");

    let mut ui = start(export.bundle.clone());
    let glyphs_of = |ui: &Ui, font: &str| {
        let is_of =
            |content: &_| matches!(content, EntryContent::Glyph { face, .. } if face.file().contains(font));
        pool_entries(ui).filter(|entry| is_of(entry.content)).count()
    };
    // "Sail 1" has five glyphs with ink, and the pool holds nothing else.
    assert_eq!([glyphs_of(&ui, ""), glyphs_of(&ui, "CJK")], [5, 0]);
    ui.set_locale("ja").unwrap();
    assert_all_is_baked(&mut ui);
    assert_eq!([glyphs_of(&ui, "Arabic"), glyphs_of(&ui, "CJK")], [0, 2]);

    let kanji = atlas_of(&export.bundle)
        .faces
        .iter()
        .find(|face| face.file.contains("CJK"))
        .unwrap()
        .glyphs
        .iter()
        .find_map(|glyph| glyph.region)
        .unwrap();
    assert_eq!(
        reasons_for(&export, kanji).map(ToString::to_string).collect::<Vec<_>>(),
        ["In the string go, in ja"]
    );
    let sizes = Sizes::of(&export.bundle);
    let (told, whole) =
        (sizes.fonts.iter().map(|(_, bytes)| *bytes).sum::<u64>(), export.bundle.to_bytes().len() as u64);
    assert!(sizes.locales.len() == 3 && (whole * 9 / 10..whole).contains(&told), "{sizes:?} of {whole}");
}

#[test]
fn many_locales_make_a_bounded_number_of_pages() {
    let letters: Vec<_> = ('!'..='~').filter(|letter| !"{}\\\",".contains(*letter)).collect();
    let locales: Vec<_> = (0..7).map(|bit| format!("l{bit}")).collect();
    let words = (0..7).map(|bit| {
        letters
            .iter()
            .zip(1..)
            .filter(|(_, number)| number >> bit & 1 == 1)
            .map(|(letter, _)| *letter)
            .collect::<String>()
    });
    let table = format!("key,{}\ngo,{}", locales.join(","), words.collect::<Vec<_>>().join(","));
    let project = project(
        json!({ "quoin.json": { "locales": locales }, "strings.csv": table, "screens/main.json": [{ "id": "a", "text": { "key": "go" }, "font": { "size": 24 } }] }),
    );
    let mut ui = start(bundle(&project));
    assert_eq!(atlas_of(&bundle(&project)).pages.len(), 32);
    locales.iter().for_each(|locale| ui.set_locale(locale).map(|()| assert_all_is_baked(&mut ui)).unwrap());
}

#[test]
fn every_plural_form_number_cut_and_unplaced_string_is_baked() {
    let files = json!({
        "quoin.json": { "locales": ["en", "ar"] },
        "strings.csv": "key,en,ar\ncoins,\"{n, plural, one {a penny} other {# whole guineas}}\",\"{n, plural, one {قطعة} two {قطعتان} few {# قطع} other {# ذهبية}}\"\n\
            story,The office of the harbour,المنارة البعيدة تستقبل السفن\nlater,Zebra,ظبي",
        "data/default.json": { "n": 1, "note": "" },
        "screens/main.json": [
            { "id": "coins", "text": { "key": "coins" } },
            { "id": "cut", "text": { "key": "story" }, "overflow": "ellipsis", "wrap": false, "font": { "size": 24 } },
            { "id": "split", "text": { "key": "story" }, "font": { "size": 24, "style": "Semi Bold" } },
            { "id": "note", "bind": { "text": "note" } }
        ]
    });
    let mut ui = start(bundle(&shaping_only(project(files), "")));
    for locale in ["en", "ar"] {
        ui.set_locale(locale).unwrap();
        ui.set_data("note", json!({ "key": "later" })).unwrap();
        for step in 1..60 {
            ui.set_data("n", [step, step * 1847][step % 2]).unwrap();
            ["cut", "split"]
                .into_iter()
                .for_each(|own| ui.set(id(&ui, own), "layout.width", 4 * step).unwrap());
            assert_all_is_baked(&mut ui);
        }
    }
    ui.set_data("note", "Qq").unwrap();
    ui.update(SIZE);
    assert_problem(&ui, Rule::MissingGlyph, "was not baked");
}

#[test]
fn declared_characters_bring_their_joined_forms_and_ligatures() {
    let project = shaping_only(
        project(
            json!({ "screens/main.json": [{ "id": "name", "kind": "text_field" }, { "id": "title", "text": "Hi", "font": { "style": "Black" } }] }),
        ),
        "ascii,U+621-U+64A",
    );
    let export = export(&project);
    let regions =
        atlas_of(&export.bundle).faces.iter().flat_map(|face| &face.glyphs).filter_map(|glyph| glyph.region);
    assert!(
        regions.flat_map(|region| reasons_for(&export, region)).any(|reason| reason.cause == Cause::Declared)
    );
    let mut ui = start(export.bundle);
    ui.set_value(id(&ui, "name"), "Q -> لا سلام, 12").unwrap();
    ui.set_text(id(&ui, "title"), "عبدالله the Zesty").unwrap();
    assert_all_is_baked(&mut ui);
    assert!(
        pool_entries(&ui)
            .filter(|entry| entry.users > 0 && matches!(entry.content, EntryContent::Glyph { .. }))
            .count()
            > 20
    );

    let misspelt =
        quoin_bake::export(&shaping_only(project, "latinn1"), &Default::default()).unwrap_err().to_string();
    assert!(misspelt.contains("fonts.body.bundle.characters") && misspelt.contains("latin1"), "{misspelt}");
}

#[test]
fn a_missing_string_or_glyph_fails_the_export_by_its_key_unless_that_is_allowed() {
    let tables = [
        "key,en,ar,ja\ngo,Go,,海",
        "key,en,ar,ja\ngo,Go,ก,海",
        "key,en,ar,ja\ngo,\"{n, plural, one {Go} other {ก}}\",Go,Go",
        "key,en,ar,ja\ngo,{n},Go,Go\ngo_on,ก,Go,Go",
    ];
    for table in tables {
        let project = project(
            json!({ "strings.csv": table, "data/default.json": { "n": 1 }, "screens/main.json": [{ "id": "a", "text": { "key": "go" } }] }),
        );
        let refused = quoin_bake::export(&project, &Default::default()).unwrap_err();
        assert!(
            matches!(&refused, Error::Missing(all) if all.len() == 1) && refused.to_string().contains("\"go"),
            "{refused}"
        );
        let mut options = Options::default();
        options.allow_missing = true;
        assert_eq!(
            quoin_bake::export_with(&project, &options, &Default::default()).unwrap().warnings.len(),
            1
        );
    }
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn eight_hundred_japanese_characters_ship_in_under_1200_kilobytes() {
    let characters: Vec<_> =
        ('ぁ'..='ん').chain('ァ'..='ン').chain(('一'..='龠').step_by(31)).take(800).collect();
    let lines: Vec<_> = characters.chunks(20).map(String::from_iter).collect();
    let table = lines
        .iter()
        .enumerate()
        .fold("key,ja\n".to_owned(), |table, (number, line)| format!("{table}line_{number},{line}\n"));
    let children: Vec<_> = (0..lines.len()).map(|number| json!({ "id": format!("line_{number}"), "text": { "key": format!("line_{number}") }, "font": { "size": 32, "raster": "sdf" } })).collect();
    let group = json!({ "files": [{ "file": "fonts/cjk.ttc", "family": "Noto Sans CJK JP" }], "field_size": 32, "bundle": { "shaping_only": true } });
    let mut project = project(
        json!({ "quoin.json": { "locales": ["ja"], "fonts": { "body": group } }, "strings.csv": table, "screens/main.json": children }),
    );
    project.assets =
        Arc::new([("fonts/cjk.ttc".to_owned(), Bytes::new(std::fs::read(NOTO_CJK).unwrap()))].into());
    let bytes = export(&project).bundle.to_bytes();
    let mut ui = start(Bundle::from_bytes(&bytes).unwrap());
    assert_all_is_baked(&mut ui);
    assert!(bytes.len() < 1_200_000 && pool_entries(&ui).count() == 800, "{} bytes", bytes.len());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_showcase_and_its_bundle_agree_on_every_display() {
    let mut project = showcase();
    for group in Arc::make_mut(&mut project.manifest).fonts.values_mut() {
        (group.bundle.shaping_only, group.bundle.scales) = (true, vec![1.5]);
    }
    let mut both = [Ui::from_project(project.clone()), Ui::new(bundle(&project)).unwrap()];
    for (screen, locale) in project
        .screens
        .keys()
        .flat_map(|screen| project.manifest.locales.iter().map(move |locale| (screen, locale)))
    {
        for display in project.manifest.displays() {
            let [live, bundled] = both.each_mut().map(|ui| {
                ui.set_still(true);
                ui.open(screen).and_then(|()| ui.set_locale(locale)).unwrap();
                ui.set_safe_area(display.margins());
                ui.update(display.size);
                assert_eq!(ui.problems(), []);
                let layout: Vec<_> = ui
                    .elements()
                    .map(|placed| {
                        (placed.element.id.clone(), placed.corners(), placed.text.map(str::to_owned))
                    })
                    .collect();
                (layout, (ui.scale() <= 1.5).then(|| capture(ui)))
            });
            assert_eq!(live.0, bundled.0, "{screen} {locale} {display:?}");
            let difference = live.1.zip(bundled.1).map(|(live, bundled)| live.difference(&bundled));
            assert!(
                difference.is_none_or(|difference| difference.is_same()),
                "{screen} {locale} {display:?} {difference:?}"
            );
        }
    }
}

fn shop(title: &str, greeting: &str) -> Project {
    project(json!({
        "data/default.json": { "gold": 1, "items": { "$repeat": 200, "of": [{ "name": "Rope" }] }, format!("new_in_{title}"): true },
        "scripts/shop.lua": format!("data.set('greeting', '{greeting}')"),
        "screens/main.json": { "id": "root", "script": "scripts/shop.lua", "layout": { "flow": "column" }, "children": [
            { "id": "title", "text": title, "mask": "images/check.png" },
            { "id": "name", "kind": "text_field" },
            { "id": "wares", "kind": "list", "layout": { "width": 200, "height": 150, "flow": "column" }, "bind": { "items": "items" },
              "fill": if title == "Old" { "#202020" } else { "#303050" },
              "children": [{ "id": "ware", "kind": "button", "layout": { "height": 30 }, "bind": { "text": "item.name" } }] }
        ] }
    }))
}

#[test]
fn a_reload_keeps_the_focus_the_scrolling_the_data_and_what_was_typed() {
    let (mut ui, mut scripts) =
        (Ui::new(bundle(&shop("Old", "Hi"))).unwrap(), quoin_script::Scripts::default());
    ui.open("main").unwrap();
    scripts.update(&mut ui, SIZE);
    ui.set_data("gold", 75).unwrap();
    feed(&mut ui, [Input::Text("Ada".into())]);
    ui.signal(id(&ui, "wares"), Signal::ShowItem(120));
    ui.advance(5.0);
    ui.update(SIZE);
    ui.set_focus(id(&ui, "wares/120/ware")).unwrap();
    ui.update(SIZE);
    let state = |ui: &Ui| {
        (
            focused(ui).to_owned(),
            middle(ui, "wares/120/ware"),
            get(ui, "name", "value"),
            ui.data("gold").cloned(),
        )
    };
    let before = state(&ui);
    assert_eq!((&*before.0, &before.2), ("wares/120/ware", &json!("Ada")));

    let mut gutted = bundle(&shop("New", "Hello"));
    gutted.project.screens.clear();
    assert!(ui.reload(gutted).unwrap_err().to_string().contains("screens/main.json"));
    scripts.update(&mut ui, SIZE);
    assert_eq!(text(&ui, "title"), "Old");

    ui.reload(bundle(&shop("New", "Hello"))).unwrap();
    scripts.update(&mut ui, SIZE);
    assert_eq!((state(&ui), text(&ui, "title"), ui.problems()), (before, "New".into(), vec![]));
    assert_eq!([ui.data("greeting"), ui.data("new_in_New")], [Some(&json!("Hello")), Some(&json!(true))]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_reloaded_ui_draws_as_a_fresh_one() {
    let mut ui = start(bundle(&shop("Old", "Hi")));
    let old = capture(&mut ui);
    ui.reload(bundle(&shop("New", "Hi"))).unwrap();
    ui.update(SIZE);
    let new = capture(&mut ui);
    assert!(
        new.difference(&capture(&mut start(bundle(&shop("New", "Hi"))))).is_same()
            && !new.difference(&old).is_same()
    );
}
