//! Ellipses, lines, the pen, points, gradients, scaling and styled letters.

use serde_json::json;

use super::*;

const EMPTY: &str = r#"{ "id": "root" }"#;
const SQUARE: &str = r##"{ "id": "root", "children": [
    { "id": "square", "fill": "#ff0000", "radius": 10, "layout": { "x": 100, "y": 100, "width": 200, "height": 200 } }] }"##;

impl Desk {
    pub(super) fn get(&self, id: &str, path: &str) -> serde_json::Value {
        self.element(id).get(path).unwrap()
    }
}

#[test]
fn a_path_is_drawn_in_one_step_and_its_box_follows_its_points() {
    let mut desk = Desk::of(EMPTY);
    desk.press(NONE, Key::P);
    for [x, y] in [[100.0, 100.0], [300.0, 100.0], [900.0, 600.0]] {
        desk.click_at(NONE, x, y);
    }
    desk.press(COMMAND, Key::Z);
    desk.click_at(NONE, 300.0, 300.0);
    desk.click_at(NONE, 100.0, 100.0);
    assert_eq!((desk.element("path").kind(), desk.rect("path")), ("polygon", [100.0, 100.0, 200.0, 200.0]));

    desk.press(NONE, Key::Enter);
    desk.drag(NONE, [300.0, 300.0], [500.0, 390.0]);
    desk.press(SHIFT, Key::ArrowDown);
    assert_eq!(desk.rect("path"), [100.0, 100.0, 400.0, 300.0]);
    assert_eq!(desk.get("path", "points"), json!([[0.0, 0.0], [0.5, 0.0], [1.0, 1.0]]));
    desk.click_at(NONE, 200.0, 100.0);
    assert_eq!(desk.element("path").points.len(), 4);
    desk.press(NONE, Key::Delete);
    assert_eq!(desk.element("path").points.len(), 3);
    desk.drag(Modifiers::ALT, [300.0, 100.0], [400.0, 100.0]);
    assert_eq!(desk.element("path").handles[1], [-0.25, 0.0, 0.25, 0.0]);
    assert_eq!(
        desk.steps(),
        ["Add element", "Edit points", "Edit points", "Edit points", "Edit points", "Edit points"]
    );
}

#[test]
fn a_line_runs_the_way_it_was_dragged_and_an_ellipse_fills_its_band() {
    let mut desk = Desk::of(EMPTY);
    desk.press(NONE, Key::L);
    desk.drag(NONE, [100.0, 300.0], [300.0, 200.0]);
    assert_eq!(
        (desk.rect("line"), desk.get("line", "points")),
        ([100.0, 200.0, 200.0, 100.0], json!([[0.0, 1.0], [1.0, 0.0]]))
    );
    desk.press(NONE, Key::O);
    desk.drag(Modifiers::SHIFT, [800.0, 420.0], [900.0, 470.0]);
    assert_eq!(
        (desk.element("ellipse").kind(), desk.rect("ellipse")),
        ("ellipse", [800.0, 420.0, 100.0, 100.0])
    );
}

#[test]
fn a_gradient_is_laid_and_given_a_stop_on_the_canvas() {
    let mut desk = Desk::of(SQUARE);
    desk.select(&["square"]);
    desk.press(NONE, Key::G);
    desk.drag(NONE, [100.0, 150.0], [300.0, 150.0]);
    desk.click_at(NONE, 150.0, 150.0);
    desk.drag(NONE, [300.0, 150.0], [200.0, 300.0]);
    let Some(quoin_formats::Paint::Gradient(gradient)) = &desk.element("square").fill else {
        panic!("no gradient")
    };
    let near =
        |point: Option<[f32; 2]>, expected| Vec2::from(point.unwrap()).to_pos2().distance(expected) < 0.01;
    assert!(near(gradient.start, pos2(0.0, 0.25)) && near(gradient.end, pos2(0.5, 1.0)), "{gradient:?}");
    assert_eq!((gradient.stops[0].at, desk.steps()), (0.25, vec!["Edit gradient"; 3]));
}

#[test]
fn the_scale_tool_scales_corners_too() {
    let mut desk = Desk::of(SQUARE);
    desk.select(&["square"]);
    desk.press(NONE, Key::K);
    desk.drag(NONE, [300.0, 300.0], [500.0, 500.0]);
    assert_eq!(
        (desk.rect("square"), desk.get("square", "radius")),
        ([100.0, 100.0, 400.0, 400.0], json!(20.0))
    );
    assert_eq!(desk.steps(), ["Scale"]);
}

#[test]
fn a_selected_rectangle_takes_nothing_in_and_copies_repeat_their_offset() {
    let mut desk = Desk::of(SQUARE);
    desk.select(&["square"]);
    desk.press(NONE, Key::O);
    desk.click_at(NONE, 150.0, 150.0);
    assert_eq!(desk.children("root"), ["square", "ellipse"]);
    desk.select(&["square"]);
    desk.drag(Modifiers::ALT, [120.0, 120.0], [370.0, 120.0]);
    desk.press(COMMAND, Key::D);
    assert_eq!(desk.rect("square_3"), [600.0, 100.0, 200.0, 200.0]);
}

#[test]
fn selected_letters_are_styled_and_keep_their_style_through_typing() {
    let mut desk = Desk::blank();
    desk.select(&["title"]);
    desk.press(NONE, Key::Enter);
    desk.press(NONE, Key::End);
    (0..4).for_each(|_| desk.press(Modifiers::SHIFT, Key::ArrowLeft));
    ["Shake", "Bold", "Underline", "Shake"].into_iter().for_each(|button| desk.click(button));
    assert_eq!(desk.get("title", "text"), "Your [b][u]game[/u][/b]");
    desk.enter("[world]");
    assert_eq!(
        (desk.get("title", "text"), desk.element("title").rich),
        (json!("Your [b][u][[world][/u][/b]"), true)
    );
}
