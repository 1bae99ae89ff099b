//! Properties, components, styles, tokens, assets, data, motion and strings.

use quoin_edit::Edit;
use quoin_formats::{Channels, Color, Display, Paint, Picture, Sides, Text};

use super::*;
use crate::{action::Request, command::Command};

fn solid(red: u8, green: u8, blue: u8) -> Option<Paint> {
    Some(Paint::Solid(Color([red, green, blue, 255])))
}

#[test]
fn every_workspace_and_panel_of_the_showcase_names_its_controls_and_no_preview_is_an_edit() {
    let mut desk = Desk::with(Document::new(Template::Showcase.project(), None), Preferences::default());
    for screen in desk.project().screens.keys().cloned().collect::<Vec<_>>() {
        desk.act(Action::ShowTree(quoin_edit::TreeName::Screen(screen)));
        let mut kinds = std::collections::HashSet::new();
        let elements = desk
            .document()
            .outline()
            .root()
            .unwrap()
            .descendants()
            .filter(|element| kinds.insert(element.kind()));
        elements
            .map(|element| element.id.clone())
            .collect::<Vec<_>>()
            .iter()
            .for_each(|id| desk.select(&[id]));
    }
    desk.act(Action::ShowLocale("ar".into()));
    desk.act(Action::ShowDisplay(Some(Display::of([3440, 1440]))));
    desk.act(Action::ShowData(desk.project().data.keys().next_back().cloned()));
    desk.act(Action::ShowTheme(desk.project().manifest.themes.keys().next().cloned()));
    for command in [Command::FocusArrows, Command::Timeline, Command::SizeGrid, Command::History] {
        desk.act(command);
    }
    desk.click("ja   1280 × 800");
    assert_eq!((desk.document().engine.locale(), desk.document().display().size), ("ja", [1280, 800]));
    Command::all()
        .filter(|command| matches!(command, Command::Side(_) | Command::Show(_)))
        .for_each(|command| desk.act(command));
    assert_eq!((desk.document().has_unsaved_edits(), desk.steps().len()), (false, 0));
}

#[test]
fn a_sum_sets_several_elements_at_once_and_a_scrub_is_one_step() {
    let mut desk = Desk::blank();
    desk.select(&["title", "play"]);
    desk.fill_in("Size W", "1280 / 4 + 20");
    assert_eq!([desk.rect("title")[2], desk.rect("play")[2]], [340.0; 2]);
    let label = desk.control("Size W").rect().left_center() - vec2(10.0, 0.0);
    desk.drag_between(label, label + vec2(40.0, 0.0));
    assert_eq!((desk.rect("play")[2], desk.steps().len()), (360.0, 2));

    desk.press(COMMAND.plus(ALT), Key::Z);
    desk.click("Opened");
    assert!(!desk.document().has_unsaved_edits());
}

#[test]
fn a_colour_becomes_a_token_that_recolours_everything_and_survives_a_new_name() {
    let mut desk = Desk::of(
        r##"{ "id": "root", "children": [{ "id": "a", "fill": "#ff0000" }, { "id": "b", "fill": "#00ff00" }] }"##,
    );
    desk.select(&["a"]);
    desk.right_click("Colour");
    desk.fill_in("Name a new token for this value", "brand");
    desk.select(&["b"]);
    desk.right_click("Colour");
    desk.click("brand");
    desk.press(ALT, Key::Num3);
    desk.double_click("Token brand");
    desk.enter("team");
    desk.fill_in("team", "0000ff");
    assert_eq!(
        ["a", "b"].map(|id| desk.document().placed(id).unwrap().element.fill.clone()),
        [solid(0, 0, 255), solid(0, 0, 255)]
    );
    assert_eq!(
        String::from_utf8_lossy(&desk.project().files()["screens/main.json"]).matches("\"$team\"").count(),
        2
    );
}

#[test]
fn overrides_outlast_a_restructured_component_and_can_be_reset_or_detached() {
    let mut desk = Desk::of(
        r##"{ "id": "root", "children": [{ "id": "card", "layout": { "width": 300, "height": 100 }, "children": [
            { "id": "badge", "fill": "#ff0000", "layout": { "width": 40, "height": 40 } },
            { "id": "label", "kind": "text", "text": "Sword", "layout": { "x": 60 } } ] }] }"##,
    );
    let fill = |desk: &Desk, id| desk.document().placed(id).unwrap().element.fill.clone();
    desk.select(&["card"]);
    desk.press(COMMAND.plus(ALT), Key::K);
    desk.press(COMMAND, Key::D);
    desk.select(&["card_2/badge"]);
    desk.fill_in("Colour", "00ff00");
    desk.press(COMMAND, Key::Enter);
    desk.select(&["label"]);
    desk.click("Expose its text");
    desk.select(&["badge", "label"]);
    desk.press(SHIFT, Key::A);
    desk.click("Back to main");
    assert_eq!(
        [fill(&desk, "card/badge"), fill(&desk, "card_2/badge")],
        [solid(255, 0, 0), solid(0, 255, 0)]
    );

    desk.select(&["card"]);
    desk.fill_in("label", "Shield");
    desk.run("detach");
    assert_eq!(
        desk.element("card").descendants().find_map(|element| element.text.clone()),
        Some(Text::Literal("Shield".into()))
    );
    desk.select(&["card_2"]);
    desk.click("Reset override");
    assert_eq!(
        (fill(&desk, "card_2/badge"), desk.element("card").instance.is_some()),
        (solid(255, 0, 0), false)
    );
}

#[test]
fn a_change_to_one_state_of_a_style_is_stored_as_that_alone() {
    let mut desk = Desk::blank();
    desk.select(&["play"]);
    desk.click("Edit the style and its states");
    desk.click("State Pushed");
    assert!(desk.says("Editing Pushed"));
    desk.fill_in("Border", "3");
    desk.fill_in("Scale", "90");
    let style = &desk.project().styles["button"];
    assert_eq!(
        (style.states.keys().collect::<Vec<_>>(), style.sections.len()),
        (vec![&"Pushed".to_owned()], 0)
    );
    let pushed = &style.states["Pushed"];
    assert_eq!(
        (pushed.set.values().flatten().count(), pushed.element["transform.scale"].as_f64()),
        (1, Some(0.9))
    );
}

#[test]
fn an_image_is_dropped_in_dragged_out_sliced_found_and_renamed() {
    let (mut desk, folder) = (Desk::blank(), tempfile::tempdir().unwrap());
    std::fs::write(folder.path().join("plate.png"), Picture::blank([48, 48], Channels::Four).to_png())
        .unwrap();
    desk.act(Request::Dropped { paths: vec![folder.path().join("plate.png")], group: "body".into() });
    desk.wait_until("the image is imported", |desk| desk.project().assets.contains_key("images/plate.png"));
    desk.press(ALT, Key::Num2);
    desk.drag_between(desk.place_of("Asset plate"), desk.at(200.0, 100.0));
    assert_eq!(desk.rect("plate"), [176.0, 76.0, 48.0, 48.0]);

    desk.right_click("Asset plate");
    desk.click("Nine-slice…");
    desk.hold(ALT);
    desk.drag_between(desk.place_of("Left guide"), desk.place_of("Left guide") - vec2(30.0, 0.0));
    desk.click("Apply");
    assert_eq!(desk.element("plate").slice, Sides([16.0, 10.0, 16.0, 10.0]));

    desk.select(&[]);
    desk.right_click("Asset plate");
    desk.click("Find uses");
    desk.click("plate");
    assert_eq!(desk.document().selection(), ["plate"]);
    desk.right_click("Asset plate");
    desk.click("Rename");
    desk.enter("frame");
    assert_eq!(
        (desk.element("plate").image.as_deref(), desk.document().problems()),
        (Some("images/frame.png"), vec![])
    );
}

#[test]
fn a_bound_property_and_a_grid_show_each_set_of_sample_data() {
    let mut desk = Desk::blank();
    desk.select(&["title"]);
    desk.right_click("Text");
    desk.fill_in("Formula", "player.name");
    desk.run("add item grid");
    desk.press(ALT, Key::Num4);
    desk.fill_in("player.name", "Ada");
    let shown = |desk: &Desk| {
        let document = desk.document();
        (document.placed("title").unwrap().text.unwrap_or_default().len(), document.engine.elements().count())
    };
    let typical = shown(&desk);
    desk.click("Add a set");
    desk.click("Worst case: long text, 5,000 items");
    let worst = shown(&desk);
    desk.click("Add a set");
    desk.click("Empty: no text, no items");
    assert!(
        typical.0 == 3 && worst.0 > 6 && worst.1 < 100 && shown(&desk).0 == 0 && shown(&desk).1 < typical.1,
        "{typical:?} {worst:?}"
    );
}

#[test]
fn recording_makes_keys_that_scrub_and_leaves_the_element_as_it_was() {
    let mut desk = Desk::blank();
    desk.press(NONE, Key::F7);
    desk.click("Add an animation");
    desk.select(&["title"]);
    desk.fill_in("At", "1");
    desk.fill_in("Opacity", "20");
    let keys = |desk: &Desk| {
        desk.element("root").animations["animation"].tracks[0]
            .keys
            .iter()
            .map(|key| key.at)
            .collect::<Vec<_>>()
    };
    assert_eq!((keys(&desk), desk.element("title").opacity), (vec![0.0, 1.0], None));

    let [first, second] = ["Key 1 of opacity", "Key 2 of opacity"].map(|name| desk.place_of(name));
    desk.drag_between(second, first.lerp(second, 0.8));
    desk.click("Easing");
    desk.click("Linear");
    desk.fill_in("At", "0.4");
    assert_eq!(keys(&desk), [0.0, 0.8]);
    assert!((desk.document().resolved("title").unwrap().opacity.unwrap() - 0.6).abs() < 0.01);
    let top = desk.rect("title")[1];
    desk.press(SHIFT, Key::ArrowUp);
    let shift = desk.document().resolved("title").unwrap().transform.translate;
    assert_eq!((desk.rect("title")[1], shift, desk.document().problems()), (top, [0.0, -10.0], vec![]));
    desk.press(NONE, Key::F7);
    assert_eq!((desk.document().resolved("title").unwrap().opacity, desk.rect("title")[1]), (None, top));
}

#[test]
fn strings_are_extracted_translated_renamed_and_sent_round_a_translator() {
    let (mut desk, folder) = (Desk::blank(), tempfile::tempdir().unwrap());
    desk.press(COMMAND, Key::Num3);
    desk.click("Extract 1 text");
    desk.fill_in("Add a locale", "ar");
    desk.click("play in ar");
    desk.enter("العب 3 مرات");
    desk.press(NONE, Key::Escape);
    desk.double_click("Key your_game");
    desk.enter("title");
    assert_eq!(
        (desk.project().strings.get("play", "ar"), &desk.element("title").text),
        (Some("العب 3 مرات"), &Some(Text::key("title")))
    );

    let file = folder.path().join("out.csv");
    desk.click("Export CSV…");
    desk.enter(file.to_str().unwrap());
    desk.wait_until("the table is written", |desk| desk.says("Wrote"));
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("Your game,", "Your game,لعبتك"))
        .unwrap();
    desk.click("Import CSV…");
    desk.enter(file.to_str().unwrap());
    desk.wait_until("the translation is in", |desk| {
        desk.project().strings.get("title", "ar") == Some("لعبتك")
    });
}

#[test]
fn a_problem_leads_to_its_element_in_its_locale_and_can_be_silenced() {
    let mut desk = Desk::blank();
    desk.act(crate::design::set_locales("en, de"));
    desk.act(Edit::SetString {
        key: "play".into(),
        locale: "de".into(),
        text: "Donaudampfschifffahrtsgesellschaft".into(),
    });
    desk.run("add a screen");
    desk.enter("other");
    desk.press(NONE, Key::F9);
    desk.wait_until("the overflow is found", |desk| desk.says("main › play: a word"));
    let row = desk.0.get_by_label_contains("main › play: a word").rect().left_center() + vec2(60.0, 0.0);
    desk.drag_between(row, row);
    assert_eq!(
        (desk.document().screen(), desk.document().engine.locale(), desk.document().selection()),
        (Some("main"), "de", &["play".to_owned()][..])
    );
    desk.click("Ignore overflow for play");
    desk.wait_until("it is gone", |desk| !desk.says("main › play: a word"));
    assert_eq!(desk.project().manifest.checks.silenced["main"]["play"], ["overflow"]);
}

#[test]
fn an_export_that_lacks_a_string_asks_first() {
    let (mut desk, folder) = (Desk::blank(), tempfile::tempdir().unwrap());
    let file = folder.path().join("ui.quoin");
    desk.act(crate::design::set_locales("en, de"));
    desk.press(COMMAND, Key::E);
    desk.send(Event::Text(file.to_str().unwrap().into()));
    desk.0.key_press(Key::Enter);
    desk.wait_until("it asks", |desk| desk.says("no text for \"play\""));
    assert!(!file.exists());
    let button = desk.place_of("Export anyway");
    [true, false].into_iter().for_each(|pressed| desk.button(button, PointerButton::Primary, pressed));
    desk.wait_until("the bundle is written", |_| file.exists());
}

#[test]
fn a_property_that_was_changed_can_be_reset() {
    let mut desk = Desk::blank();
    desk.select(&["play"]);
    desk.fill_in("Opacity", "40");
    assert_eq!(desk.element("play").opacity, Some(0.4));
    desk.right_click("Opacity");
    desk.click("Reset");
    assert_eq!(desk.element("play").opacity, None);
}
