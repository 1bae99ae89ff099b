//! Images, fonts and bundles that a game adds while it runs.

use quoin_formats::{Bundle, Channels};
use quoin_ui::Rule;
use serde_json::{Value, json};

use super::*;
use crate::runtime::project;

fn exported(project: &Project) -> Bundle {
    Bundle::from_bytes(&quoin_bake::export(project, &Default::default()).unwrap().bundle.to_bytes()).unwrap()
}

fn opened(bundle: Bundle) -> Ui {
    let mut ui = Ui::new(bundle).unwrap();
    ui.open("main").unwrap();
    ui.update(SIZE);
    ui
}

fn plain(color: [u8; 4]) -> Picture {
    let mut picture = Picture::blank([16, 16], Channels::Four);
    picture.fill([0; 2], [16, 16], color);
    picture
}

fn picture_of(ui: &mut Ui) -> Picture {
    ui.update(SIZE);
    capture(ui)
}

fn font(name: &str) -> Bytes {
    Bytes::new(std::fs::read(sample(name)).unwrap())
}

/// A project whose one group of fonts has this one, under a path that is the same for all.
fn with_only_font(name: &str, files: Value) -> Project {
    let mut own = with_file(project(files), "fonts/own.otf", font(name));
    let manifest = Arc::make_mut(&mut own.manifest);
    manifest.fonts = serde_json::from_value(json!({ "body": { "files": ["fonts/own.otf"] } })).unwrap();
    own
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hundred_avatars_are_one_call_outlast_a_reload_and_can_be_removed() {
    let avatar = |index: u32| json!({ "id": format!("a{index}"), "layout": { "x": index % 10 * 20, "y": index / 10 * 20, "width": 16, "height": 16 } });
    let heart =
        json!({ "id": "heart", "kind": "image", "image": "images/heart.png", "layout": { "x": 300 } });
    let bundle = exported(&project(
        json!({ "screens/main.json": Value::from_iter((0..100).map(avatar).chain([heart])) }),
    ));
    let mut ui = opened(bundle.clone());
    let before = picture_of(&mut ui);
    for index in 0..100 {
        ui.add_image(&format!("avatars/{index}"), &plain([index, 255, 0, 255])).unwrap();
        ui.set(id(&ui, &format!("a{index}")), "image", format!("avatars/{index}")).unwrap();
    }
    ui.add_image("images/heart.png", &plain(BLUE)).unwrap();
    ui.reload(bundle).unwrap();
    let picture = picture_of(&mut ui);
    assert_eq!((ui.stats().draw_calls, ui.problems()), (1, vec![]));
    assert_eq!([picture.pixel(148, 88), picture.pixel(308, 8)], [[47, 255, 0, 255], BLUE]);

    (0..100).for_each(|index| ui.remove_file(&format!("avatars/{index}")).unwrap());
    ui.remove_file("images/heart.png").unwrap();
    assert_eq!(picture_of(&mut ui), before);
    assert!(ui.remove_file("images/heart.png").unwrap_err().to_string().contains("no added file"));
    assert!(
        ui.add_image("a.svg", &plain(RED)).is_err()
            && ui.add_image("a", &Picture::blank([0, 4], Channels::Four)).is_err()
    );
}

#[test]
fn an_added_font_draws_what_the_others_lack_until_it_is_removed() {
    let name = json!([{ "id": "name", "kind": "text", "bind": { "text": "name" } }]);
    let bundle = exported(&with_only_font(
        "Inter-Regular.otf",
        json!({ "screens/main.json": name, "data/default.json": { "name": "Ann" } }),
    ));
    let mut ui = opened(bundle.clone());
    let width = rect(&ui, "name")[2];
    // A group whose name sorts first must not become that of all text.
    ui.load_font("aside", [("black", font("Inter-Black.otf"))]).unwrap();
    ui.update(SIZE);
    assert_eq!(rect(&ui, "name")[2], width);

    ui.set_data("name", "あい").unwrap();
    let lacks_glyphs = |ui: &mut Ui| {
        ui.update(SIZE);
        ui.problems().iter().any(|problem| problem.rule == Rule::MissingGlyph)
    };
    assert!(lacks_glyphs(&mut ui));
    assert!(ui.load_font("body", [("broken", Bytes::new(*b"no font"))]).is_err());
    ui.load_font("body", [("system", font("NotoSansCJKjp-Regular.otf"))]).unwrap();
    ui.reload(bundle).unwrap();
    assert!(!lacks_glyphs(&mut ui) && ui.remove_file("system").is_err());
    ui.unload_font("system").unwrap();
    assert!(lacks_glyphs(&mut ui) && ui.unload_font("system").is_err() && ui.unload_font("broken").is_err());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_bundle_over_another_replaces_by_name_and_can_be_taken_away() {
    let main = json!([
        { "id": "panel", "fill": "$accent", "layout": { "width": 20, "height": 20 } },
        { "id": "icon", "image": "images/icon.png", "layout": { "x": 30, "width": 16, "height": 16 } },
        { "id": "title", "kind": "text", "text": { "key": "title" }, "layout": { "y": 40 } },
    ]);
    let files = |color: &str, title: &str, locales: Value, screen: &str| {
        let strings = format!("key,en,de\ntitle,{title},Meer\n");
        json!({ "quoin.json": { "tokens": { "accent": color }, "locales": locales }, screen: main, "strings.csv": strings })
    };
    let game =
        with_only_font("Inter-Regular.otf", files("#ff0000", "Sea", json!(["en"]), "screens/main.json"));
    let game = exported(&with_file(game, "images/icon.png", plain(RED).to_png()));
    // Its font has the path of the game's, and other glyphs.
    let extra = with_only_font(
        "NotoSerifDisplay-Bold.ttf",
        files("#0000ff", "Ocean", json!(["en", "de"]), "screens/extra.json"),
    );
    let extra = exported(&with_file(extra, "images/icon.png", plain(BLUE).to_png()));

    let mut alone = Ui::new(extra.clone()).unwrap();
    alone.open("extra").unwrap();
    let mut ui = opened(game.clone());
    let (before, title) = (picture_of(&mut ui), id(&ui, "title"));
    ui.add_bundle("expansion", extra).unwrap();
    assert_eq!(picture_of(&mut ui), picture_of(&mut alone));
    assert_eq!((ui.placed(title).unwrap().text, ui.stats().glyphs_rasterised), (Some("Ocean"), 0));
    ui.reload(game).unwrap();
    ui.set_locale("de").and_then(|()| ui.push("extra")).unwrap();
    assert!(ui.remove_bundle("expansion").unwrap_err().to_string().contains("close it first"));

    ui.close();
    ui.remove_bundle("expansion").unwrap();
    assert_eq!((picture_of(&mut ui), ui.locale()), (before, "en"));
    assert!(ui.open("extra").is_err() && ui.remove_bundle("expansion").is_err());
}

#[test]
fn an_element_that_a_host_gives_without_an_id_is_refused_in_plain_words() {
    let refusal = quoin_ui::internal::read_element(&Ui::default(), json!({})).unwrap_err();
    assert_eq!(refusal.to_string(), "missing field `id`");
}
