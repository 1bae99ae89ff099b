//! Fonts in projects, and what their bundles carry.

use std::sync::Arc;

use quoin_formats::{Bundle, Bytes, Channels, Project};
use quoin_ui::{
    Rule, Ui,
    internal::{EntryContent, pool_entries},
};
use serde_json::{Value, json};

use super::*;

/// A project with one group, `body`, whose fields `group` gives, and these files beside the showcase's.
fn project(group: Value, files: &[(&str, Vec<u8>)], children: Value) -> Project {
    let mut project =
        project_of(&json!({ "id": "root", "layout": { "flow": "column" }, "children": children }));
    project.strings = Default::default();
    let manifest = Arc::make_mut(&mut project.manifest);
    (manifest.fonts, manifest.locales) =
        (serde_json::from_value(json!({ "body": group })).unwrap(), vec!["en".into()]);
    Arc::make_mut(&mut project.assets)
        .extend(files.iter().map(|(path, bytes)| ((*path).to_owned(), Bytes::new(bytes.clone()))));
    project
}

fn system(path: &str) -> Vec<u8> {
    std::fs::read(path).unwrap()
}

fn exported(project: &Project) -> Ui {
    let export = quoin_bake::export(project, &Default::default()).unwrap();
    assert_eq!(export.warnings, []);
    let mut ui = Ui::new(Bundle::from_bytes(&export.bundle.to_bytes()).unwrap()).unwrap();
    ui.open("main").unwrap();
    ui.update(SIZE);
    ui
}

#[track_caller]
pub fn assert_draws_like_its_project(project: &Project) -> Ui {
    let mut bundled = exported(project);
    assert_eq!((bundled.stats().glyphs_rasterised, bundled.problems()), (0, vec![]));
    let picture = capture(&mut bundled);
    assert!(ink(&picture) > 500.0 && picture.difference(&capture(&mut run(project.clone()))).is_same());
    bundled
}

fn text(id: &str, words: &str, font: Value) -> Value {
    json!({ "id": id, "text": words, "font": font })
}

#[test]
#[ignore = "needs a graphics adapter, and the system fonts Amiri, DejaVu, Inter and Noto Color Emoji"]
fn every_glyph_that_shaping_yields_is_in_the_bundle_whole_or_not() {
    let files = [
        ("fonts/v.ttf", INTER_VARIABLE),
        ("fonts/a.ttf", AMIRI_COLORED),
        ("fonts/d.ttf", DEJAVU),
        ("fonts/e.ttf", EMOJI),
    ]
    .map(|(name, path)| (name, system(path)));
    let children = json!([
        text("arabic", "بِسْمِ الله لا", json!({ "size": 30 })),
        text(
            "ligature",
            "office",
            json!({ "size": 30, "family": "DejaVu Sans", "effects": { "outline": { "width": 2, "color": "#ff0000" } } })
        ),
        text(
            "axis",
            "Rk 🌈",
            json!({ "size": 40, "raster": "mtsdf", "axes": { "wght": 733 }, "features": { "ss01": 1 } })
        ),
    ]);
    let shipped = |shaping_only: bool| {
        let group = json!({ "files": files.each_ref().map(|(name, _)| name), "bundle": { "shaping_only": shaping_only } });
        let ui = assert_draws_like_its_project(&project(group, &files, children.clone()));
        ui.project().assets.values().map(|bytes| bytes.len()).sum::<usize>()
    };
    assert!(shipped(true) * 15 < shipped(false));
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn a_shaping_only_collection_keeps_only_the_family_in_use() {
    let group = json!({ "files": [{ "file": "fonts/cjk.ttc", "family": "Noto Sans CJK KR" }], "bundle": { "shaping_only": true } });
    let project = project(
        group,
        &[("fonts/cjk.ttc", system(NOTO_CJK))],
        json!([text("text", "한국 直", json!({ "raster": "sdf" }))]),
    );
    let ui = exported(&project);
    assert!(ui.project().assets["fonts/cjk.ttc"].len() < 900_000);
    assert_eq!((ui.problems(), rect(&ui, "text")), (vec![], rect(&run(project), "text")));
}

#[test]
fn a_whole_font_makes_new_glyphs_and_a_shaping_only_one_draws_boxes_and_says_so() {
    for shaping_only in [false, true] {
        let group =
            json!({ "files": ["fonts/Inter-Regular.otf"], "bundle": { "shaping_only": shaping_only } });
        let mut ui = exported(&project(group, &[], json!([text("text", "on", json!({ "size": 30 }))])));
        ui.set_text(ui.by_id("text").unwrap(), "no way").unwrap();
        ui.update(SIZE);
        let rules: Vec<_> = ui.problems().iter().map(|problem| problem.rule).collect();
        assert_eq!(
            (ui.stats().quads, rules),
            (5, vec![Rule::MissingGlyph; if shaping_only { 3 } else { 0 }])
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shaping_only_bitmap_is_drawn_from_the_nearest_declared_scale() {
    let group =
        json!({ "files": ["fonts/Inter-Regular.otf"], "bundle": { "shaping_only": true, "scales": [2] } });
    let project = project(group, &[], json!([text("text", "H", json!({ "size": 44 }))]));
    let (mut ui, mut live) = (exported(&project), run(project));
    for (percent, baked) in [(100, 44.0), (110, 44.0), (170, 88.0), (200, 88.0), (300, 88.0)] {
        let [scaled, exact] = [&mut ui, &mut live].map(|ui| {
            ui.update(SIZE.map(|side| side * percent / 100));
            bounds(&capture(ui), |pixel| pixel[3] > 127)
        });
        let Some(EntryContent::Glyph { glyph, .. }) =
            pool_entries(&ui).find(|entry| entry.users > 0).map(|entry| entry.content)
        else {
            panic!("nothing is drawn")
        };
        assert_eq!((glyph.recipe.size, ui.stats().glyphs_rasterised), ([baked; 2], 0));
        assert!((0..4).all(|side| (scaled[side] - exact[side]).abs() <= 1), "{scaled:?} for {exact:?}");
    }
}

#[test]
#[ignore = "needs the system font DejaVu"]
fn outlines_stay_when_the_shaper_needs_them_to_place_marks() {
    let font = forged::Font::read(DEJAVU).without(b"GPOS").bytes();
    let is_whole = |words| {
        let group = json!({ "files": ["fonts/f.ttf"], "bundle": { "shaping_only": true } });
        exported(&project(group, &[("fonts/f.ttf", font.clone())], json!([text("text", words, json!({}))])))
            .project()
            .assets["fonts/f.ttf"]
            .len()
            == font.len()
    };
    assert_eq!(["Q", "Q\u{30a}"].map(is_whole), [false, true]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_ready_made_atlas_is_a_font_like_any_other() {
    let folder = Folder::new();
    folder.quoin("bake --out f --kind msdf --size 48", &[&latin()]).succeeds();
    let files = [("fonts/f/f.fnt", folder.read("f.fnt")), ("fonts/f/f_0.png", folder.read("f_0.png"))];
    let with = |file: &str, font: Value| {
        project(json!({ "files": [file] }), &files, json!([text("text", "H", font)]))
    };
    let mut ui = assert_draws_like_its_project(&with("fonts/f/f.fnt", json!({ "size": 200 })));
    assert_near(
        ink(&capture(&mut ui))
            / ink(&capture(&mut run(with("fonts/Inter-Regular.otf", json!({ "size": 200 }))))),
        1.0,
        0.01,
    );

    let mut outlined = run(with(
        "fonts/f/f.fnt",
        json!({ "size": 48, "effects": { "outline": { "width": 6, "color": "#ffffff" } } }),
    ));
    assert!(
        matches!(&outlined.problems()[..], [problem] if problem.rule == Rule::Effect && problem.detail.cause.contains("wider range"))
    );
    let picture = capture(&mut outlined);
    let [left, top, right, _] = bounds(&picture, |pixel| pixel[3] > 127).map(|side| side as u32);
    assert_eq!(picture.pixel(left.midpoint(right), top + 3)[3], 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn images_offsets_advances_and_kerning_override_the_font() {
    let mut icon = Picture::blank([8, 4], Channels::Four);
    icon.fill([0, 0], [8, 4], [0, 255, 0, 255]);
    let group = json!({
        "files": ["fonts/Inter-Regular.otf"],
        "glyphs": { "\u{e000}": { "image": "images/a.png", "height": 0.5 }, "H": { "offset": [0.0, -0.1], "advance": 1.0 } },
        "kerning": { "HH": -0.25 }
    });
    let with = |words| {
        project(
            group.clone(),
            &[("images/a.png", icon.to_png())],
            json!([text("text", words, json!({ "size": 110 }))]),
        )
    };
    let picture = capture(&mut assert_draws_like_its_project(&with("\u{e000}")));
    let [left, top, right, bottom] = bounds(&picture, |pixel| pixel == [0, 255, 0, 255]);
    assert_eq!([right - left, bottom - top], [110, 55]);
    let mut moved = run(with("HH"));
    assert_near(rect(&moved, "text")[2], 1.75 * 110.0, 1.0);
    let top_of = |ui: &mut Ui| bounds(&capture(ui), |pixel| pixel[3] > 127)[1];
    assert_eq!(top_of(&mut run(with("I"))) - top_of(&mut moved), 11);
}

#[test]
fn a_broken_font_harms_no_other() {
    let group = json!({ "files": ["fonts/broken.ttf", "fonts/Inter-Regular.otf"] });
    let ui = run(project(
        group,
        &[("fonts/broken.ttf", b"no font".into())],
        json!([text("text", "fine", json!({}))]),
    ));
    assert_eq!(
        (ui.stats().quads, ui.problems().iter().map(|problem| &*problem.detail.file).collect()),
        (4, vec!["fonts/broken.ttf"])
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_group_of_a_pixel_font_or_of_only_pictures_ships() {
    let font = ("fonts/tiny.pixelfont", super::making::pixel_font().to_string().into_bytes());
    let words = json!([text("a", "AVÁVj #", json!({ "size": 35 }))]);
    let ui = assert_draws_like_its_project(&project(json!({ "files": [font.0] }), &[font], words));
    assert_eq!(rect(&ui, "a")[2], 5.0 * (33.0 - 6.0));
    let digits =
        json!({ "glyphs": { "0": { "image": "images/wind.png" }, "1": { "image": "images/check.png" } } });
    assert_draws_like_its_project(&project(digits, &[], json!([text("a", "10 01", json!({ "size": 60 }))])));
}

#[test]
fn spacing_is_for_one_style_and_reaches_the_bundle() {
    let kerning = json!({ "classes": { "tall": "HN" }, "pairs": { "@tall": { "o": -0.25 } } });
    let spacing = json!({ "Inter Black": { "kerning": kerning, "bearings": { "o": [0.125, 0.25] } } });
    let files = ["fonts/Inter-Regular.otf", "fonts/Inter-Black.otf"];
    let words = ["Regular", "Black"].map(|style| text(style, "No", json!({ "size": 80, "style": style })));
    let [plain, spaced] = [json!({ "files": files }), json!({ "files": files, "spacing": spacing })]
        .map(|group| exported(&project(group, &[], json!(words))));
    assert_eq!(rect(&spaced, "Regular"), rect(&plain, "Regular"));
    assert_near(rect(&spaced, "Black")[2] - rect(&plain, "Black")[2], 10.0, 0.02);
}
