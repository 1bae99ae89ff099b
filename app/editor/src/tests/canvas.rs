//! Direct manipulation.

use egui::{MouseWheelSource, MouseWheelUnit, TouchPhase};
use quoin_formats::{Edge, Flow, Text};

use super::*;

const BOXES: &str = r##"{ "id": "root", "children": [
    { "id": "a", "fill": "#ff0000", "layout": { "x": 100, "y": 100, "width": 100, "height": 80 } },
    { "id": "b", "fill": "#00ff00", "layout": { "x": 240, "y": 130, "width": 100, "height": 80 } },
    { "id": "c", "fill": "#0000ff", "layout": { "x": 500, "y": 160, "width": 100, "height": 80 } },
    { "id": "frame", "fill": "#222222", "clip": true, "layout": { "x": 800, "y": 400, "width": 400, "height": 280 } }
] }"##;

#[test]
fn tools_draw_into_the_frame_under_them_and_text_is_typed_in_place() {
    let mut desk = Desk::blank();
    desk.press(NONE, Key::F);
    desk.drag(NONE, [40.0, 40.0], [440.0, 240.0]);
    desk.press(NONE, Key::R);
    desk.drag(SHIFT, [70.0, 70.0], [170.0, 120.0]);
    desk.press(NONE, Key::T);
    desk.click_at(NONE, 270.0, 70.0);
    desk.enter("مرحبا Ada 12");
    assert_eq!(desk.children("frame"), ["rectangle", "text"]);
    assert_eq!(
        [desk.rect("frame"), desk.rect("rectangle")],
        [[40.0, 40.0, 400.0, 200.0], [70.0, 70.0, 100.0, 100.0]]
    );
    assert_eq!(desk.element("text").text, Some(Text::Literal("مرحبا Ada 12".into())));
    assert_eq!(desk.steps(), ["Add element", "Add element", "Add element", "Change text"]);

    desk.select(&["play"]);
    desk.press(NONE, Key::Enter);
    desk.enter("Begin");
    assert_eq!(desk.project().strings.get("play", "en"), Some("Begin"));
}

#[test]
fn a_drag_snaps_unless_ctrl_is_held_and_is_one_step_unless_escape_ends_it() {
    let mut desk = Desk::of(BOXES);
    desk.drag(NONE, [550.0, 200.0], [433.0, 173.0]);
    assert_eq!(desk.rect("c")[..2], [380.0, 130.0], "the gap that a and b have, and b's top");
    desk.drag(COMMAND, [430.0, 170.0], [443.0, 173.0]);
    assert_eq!(desk.rect("c")[..2], [393.0, 133.0]);
    desk.drag(SHIFT, [440.0, 170.0], [467.0, 470.0]);
    assert_eq!(desk.rect("c")[..2], [393.0, 433.0]);

    desk.pull(desk.at(440.0, 470.0), desk.at(100.0, 600.0));
    assert_ne!(desk.rect("c")[..2], [393.0, 433.0]);
    desk.0.key_press(Key::Escape);
    desk.release(desk.at(100.0, 600.0));
    desk.press(NONE, Key::ArrowRight);
    desk.press(SHIFT, Key::ArrowUp);
    assert_eq!((&desk.rect("c")[..2], desk.steps()), (&[394.0, 423.0][..], vec!["Move"; 5]));
}

#[test]
fn handles_resize_turn_and_anchor() {
    let mut desk = Desk::of(BOXES);
    desk.click_at(NONE, 550.0, 200.0);
    desk.drag(ALT.plus(COMMAND), [600.0, 240.0], [620.0, 250.0]);
    assert_eq!(desk.rect("c"), [480.0, 150.0, 140.0, 100.0]);

    let pin = desk.at(620.0, 200.0) + vec2(15.0, 0.0);
    desk.drag_between(pin, pin);
    assert_eq!(desk.element("c").layout.anchor(Edge::Right).map(|anchor| anchor.offset), Some(-660.0));
    assert_eq!(desk.rect("c"), [480.0, 150.0, 140.0, 100.0]);

    let (center, corner) = (desk.at(550.0, 200.0), desk.at(620.0, 250.0) + vec2(9.0, 9.0));
    desk.hold(SHIFT);
    desk.drag_between(corner, center - (corner - center).rot90());
    assert_eq!((desk.element("c").transform.rotate, desk.steps().len()), (90.0, 3));
}

#[test]
fn a_marquee_is_aligned_distributed_stacked_and_spaced() {
    let mut desk = Desk::of(BOXES);
    desk.drag(NONE, [50.0, 50.0], [520.0, 300.0]);
    assert_eq!(desk.document().selection(), ["a", "b", "c"]);
    desk.press(ALT, Key::W);
    desk.press(ALT.plus(SHIFT), Key::H);
    let spread = [100.0, 300.0, 500.0].map(|x| [x, 100.0, 100.0, 80.0]);
    assert_eq!(["a", "b", "c"].map(|id| desk.rect(id)), spread);

    desk.press(SHIFT, Key::A);
    let stack = desk.document().selection()[0].clone();
    assert_eq!(
        (desk.element(&stack).layout.flow, ["a", "b", "c"].map(|id| desk.rect(id))),
        (Flow::Row, spread)
    );
    desk.drag(NONE, [250.0, 140.0], [210.0, 140.0]);
    assert!(desk.element(&stack).layout.gap < 70.0);

    desk.click_at(COMMAND, 150.0, 140.0);
    desk.drag(NONE, [150.0, 140.0], [desk.rect("c")[0] + 90.0, 140.0]);
    assert_eq!(desk.children(&stack), ["b", "c", "a"]);
}

#[test]
fn alt_drags_a_copy_and_a_frame_takes_it_in_where_it_is_let_go() {
    let mut desk = Desk::of(BOXES);
    desk.drag(ALT, [150.0, 140.0], [920.0, 477.0]);
    assert_eq!((desk.children("frame"), desk.steps()), (vec!["a_2"], vec!["Duplicate"]));
    assert_eq!(
        [desk.rect("a"), desk.rect("a_2")],
        [[100.0, 100.0, 100.0, 80.0], [870.0, 437.0, 100.0, 80.0]]
    );

    desk.drag_between(desk.place_of("b"), desk.place_of("frame"));
    assert_eq!((desk.children("frame"), desk.rect("b")), (vec!["a_2", "b"], [240.0, 130.0, 100.0, 80.0]));
}

#[test]
fn what_is_locked_is_out_of_reach_and_a_guide_pulls_without_touching_the_project() {
    let mut desk = Desk::of(BOXES);
    desk.click_at(NONE, 150.0, 140.0);
    desk.press(COMMAND.plus(SHIFT), Key::L);
    desk.click_at(NONE, 150.0, 140.0);
    assert!(desk.document().selection().is_empty());

    let ruler = pos2(desk.editor().space().stage.left() - 8.0, desk.at(0.0, 500.0).y);
    desk.drag_between(ruler, desk.at(417.0, 500.0));
    assert!(!desk.document().has_unsaved_edits());
    desk.drag(NONE, [550.0, 200.0], [470.0, 570.0]);
    assert_eq!(desk.rect("c")[0], 417.0);
}

#[test]
fn elements_are_copied_between_screens() {
    let mut desk = Desk::blank();
    desk.select(&["title", "play"]);
    let before = desk.rect("play");
    desk.send(Event::Copy);
    let [egui::OutputCommand::CopyText(text)] = &desk.0.output().platform_output.commands.clone()[..] else {
        panic!("nothing was copied")
    };
    desk.run("add a screen");
    desk.enter("pause");
    desk.send(Event::Paste(text.clone()));
    assert_eq!(
        (desk.document().screen(), desk.children("root"), desk.rect("play")),
        (Some("pause"), vec!["title", "play"], before)
    );
}

#[test]
fn a_closed_dialog_and_another_tabs_page_show_while_the_selection_is_in_them() {
    let mut desk = Desk::blank();
    ["add tabs", "add dialog"].into_iter().for_each(|words| desk.run(words));
    let shown = |desk: &Desk| {
        ["first_text", "second_text", "question"].map(|id| desk.document().placed(id).unwrap().shown)
    };
    assert_eq!(shown(&desk), [true, false, true]);
    desk.select(&["second_text"]);
    desk.fill_in("Size W", "300");
    assert_eq!(shown(&desk), [false, true, false]);
    desk.select(&[]);
    assert_eq!(shown(&desk), [true, false, false]);
    let tabs = desk.project().elements().filter(|element| element.kind() == "tab");
    let second_tab = tabs.last().unwrap().id.clone();
    desk.select(&[&second_tab]);
    assert_eq!(shown(&desk), [false, true, false]);
}

#[test]
fn a_trackpad_pinches_about_the_pointer_and_pans_with_two_fingers() {
    let mut desk = Desk::of(BOXES);
    let ends = |desk: &Desk| {
        [pos2(100.0, 100.0), pos2(600.0, 400.0)].map(|point| desk.editor().space().to_window(point))
    };
    let [pointer, far] = ends(&desk);
    desk.0.event(Event::PointerMoved(pointer));
    desk.settle();
    desk.0.event(Event::Zoom(1.5));
    desk.settle();
    let [fixed, zoomed] = ends(&desk);
    assert!(fixed.distance(pointer) < 1.0 && zoomed.distance(pointer + 1.5 * (far - pointer)) < 1.5);

    for (phase, delta) in [
        (TouchPhase::Start, Vec2::ZERO),
        (TouchPhase::Move, vec2(-30.0, 20.0)),
        (TouchPhase::End, Vec2::ZERO),
    ] {
        let (unit, source) = (MouseWheelUnit::Point, MouseWheelSource::Trackpad);
        desk.0.event(Event::MouseWheel { unit, delta, phase, source, modifiers: NONE });
    }
    desk.settle();
    assert_eq!(ends(&desk), [fixed, zoomed].map(|point| point + vec2(-30.0, 20.0)));
    assert!(desk.steps().is_empty());
}
