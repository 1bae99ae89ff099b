//! A view that never jumps, and content that can all be reached.

use super::*;

fn line(number: usize) -> Value {
    json!({ "id": number, "text": "word ".repeat(1 + number * 7 % 23) })
}

fn log(kind: &str, count: usize, widget: Value) -> Ui {
    let row = json!({ "id": "row", "layout": { "width": "fill" }, "bind": { "text": "item.text" } });
    with_data(
        json!({ "items": Value::from_iter((0..count).map(line)) }),
        json!([and(column(kind, json!([row])), json!({ "widget": widget }))]),
    )
}

fn wheel(ui: &mut Ui, by: f32) {
    feed(ui, [Input::PointerMoved([100.0, 100.0]), Input::Wheel([0.0, by])]);
    wait(ui, 1.0);
}

/// The row in the middle of the view, and where it starts.
fn watched(ui: &Ui) -> (quoin_ui::ElementId, f32) {
    let row = ui.elements_at([100.0, 100.0]).find(|placed| placed.element.name() == "row").unwrap();
    (row.id, row.bounds().origin[1])
}

fn bottom_of_last(ui: &Ui) -> Option<f32> {
    let last = data(ui, "items").as_array().unwrap().len() - 1;
    Some(ui.placed(ui.by_id(&format!("list/{last}/row"))?)?.bounds().end(1))
}

#[test]
fn a_log_stays_at_its_end_until_the_player_scrolls_away() {
    for kind in ["list", "scroll"] {
        let mut ui = log(kind, 60, json!({ "stick_to_end": true }));
        let add = |ui: &mut Ui, number| {
            ui.push_item("items", line(number)).unwrap();
            ui.remove_item("items", 0).unwrap();
            ui.update(SIZE);
        };
        for number in 60..70 {
            add(&mut ui, number);
            assert!(
                (bottom_of_last(&ui).unwrap() - 200.0).abs() <= 0.51,
                "{kind}: {:?}",
                bottom_of_last(&ui)
            );
        }
        wheel(&mut ui, -300.0);
        let (row, top) = watched(&ui);
        (70..80).for_each(|number| add(&mut ui, number));
        assert!(
            watched(&ui).0 == row && (watched(&ui).1 - top).abs() <= 1.0,
            "{kind}: {:?} from {top}",
            watched(&ui)
        );
        ui.set_scroll(id(&ui, "list"), [0.0, f64::INFINITY]).unwrap();
        ui.update(SIZE);
        add(&mut ui, 80);
        assert!((bottom_of_last(&ui).unwrap() - 200.0).abs() <= 0.51, "{kind}");
    }
}

#[test]
fn rows_of_different_sizes_move_by_exactly_what_is_scrolled() {
    let mut ui = log("list", 3000, json!({}));
    ui.show_item(id(&ui, "list"), 1500).unwrap();
    ui.update(SIZE);
    for by in [-60.0; 12].into_iter().chain([60.0; 24]) {
        let (row, top) = watched(&ui);
        wheel(&mut ui, by);
        assert!((ui.placed(row).unwrap().bounds().origin[1] - (top - by)).abs() <= 1.0);
        assert!(ui.elements().count() < 30);
    }
}

#[test]
fn the_work_of_a_new_line_does_not_follow_the_length_of_the_log() {
    let work = |count: usize| {
        let mut ui = log("list", count, json!({ "stick_to_end": true }));
        let before = ui.stats();
        ui.push_item("items", json!({ "id": "new", "text": "a new line" })).unwrap();
        ui.remove_item("items", 0).unwrap();
        ui.update(SIZE);
        (ui.stats().layout_steps - before.layout_steps, ui.stats().elements_painted - before.elements_painted)
    };
    // Both end in the same lines.
    assert_eq!(work(23 * 4), work(23 * 200));
}

#[test]
fn a_list_snaps_to_pages_and_its_value_is_the_page() {
    for kind in ["list", "scroll"] {
        let paged = json!({ "widget": { "snap": "pages" }, "bind": { "items": "items", "value": "page" } });
        let mut ui = with_data(
            json!({ "items": people(20), "page": 0 }),
            json!([and(column(kind, json!([plain_row()])), paged)]),
        );
        slide(&mut ui, 1, [100.0, 180.0], [100.0, 110.0]);
        feed(&mut ui, [Input::TouchUp(1)]);
        wait(&mut ui, 2.0);
        assert_eq!((offset(&ui, "list")[1], data(&ui, "page")), (200.0, json!(1)), "{kind}");
        ui.set_data("page", 3).unwrap();
        wait(&mut ui, 2.0);
        assert_eq!(offset(&ui, "list")[1], 600.0, "{kind}");
    }
}

#[test]
fn both_ends_can_be_reached_whatever_the_alignment() {
    for justify in ["start", "center", "end"] {
        let rows: Value =
            (0..10).map(|number| sized(&format!("b{number}"), "button", [0, 0, 500, 40])).collect();
        let layout =
            json!({ "flow": "column", "width": 300, "height": 200, "justify": justify, "align": justify });
        let mut ui = screen(json!([{ "id": "area", "kind": "scroll", "layout": layout, "children": rows }]));
        ui.set_scroll(id(&ui, "area"), [0.0; 2]).unwrap();
        ui.update(SIZE);
        assert_eq!(seen_at(&ui, "b0"), [0.0; 2], "{justify}");
        ui.set_scroll(id(&ui, "area"), [f64::INFINITY; 2]).unwrap();
        ui.update(SIZE);
        assert_eq!(seen_at(&ui, "b9"), [-200.0, 160.0], "{justify}");
    }
}

#[test]
fn the_pad_reaches_what_lies_beyond_the_first_and_the_last_control() {
    let children = json!([
        sized("heading", "box", [0, 0, 100, 400]),
        button("a", [0, 0]),
        button("b", [0, 0]),
        sized("notes", "box", [0, 0, 100, 400])
    ]);
    let mut ui = screen(
        json!([{ "id": "area", "kind": "scroll", "layout": { "flow": "column", "width": 300, "height": 200 }, "children": children }]),
    );
    for (direction, end) in [(DOWN, 672.0), (UP, 0.0)] {
        for _ in 0..12 {
            press(&mut ui, &[direction]);
            wait(&mut ui, 0.5);
        }
        assert_eq!(offset(&ui, "area")[1], end);
    }
}

#[test]
fn a_paged_list_opens_on_its_page_with_the_focus_there() {
    for kind in ["list", "scroll"] {
        let page = json!({ "id": "row", "kind": "button", "layout": { "width": "100%", "height": 40 } });
        let paged = json!({ "widget": { "snap": "pages" }, "bind": { "items": "items", "value": "page" },
            "layout": { "flow": "row", "width": 300, "height": 100, "padding": 20, "gap": 20 } });
        let mut ui = with_data(
            json!({ "items": people(5), "page": 3 }),
            json!([and(column(kind, json!([page])), paged)]),
        );
        wait(&mut ui, 1.0);
        assert_eq!(
            (data(&ui, "page"), focused(&ui), rect(&ui, "list/3/row")),
            (json!(3), "list/3/row", [20.0, 20.0, 260.0, 40.0]),
            "{kind}"
        );
    }
}

#[test]
fn a_row_that_the_game_asks_for_does_not_spoil_the_range() {
    let mut ui = with_data(json!({ "items": people(100) }), json!([column("list", json!([plain_row()]))]));
    let list = id(&ui, "list");
    ui.row(list, 50).unwrap();
    ui.push_item("items", json!({ "id": "last" })).unwrap();
    ui.update(SIZE);
    assert_eq!(ui.scroll_position(list).unwrap().range[1], 101.0 * 40.0 - 200.0);
}

#[test]
fn the_wheel_turns_a_shelf_only_where_there_is_no_page_to_turn() {
    for (rest, expected) in [(1000, [0.0, 50.0]), (10, [50.0, 0.0])] {
        let shelf = and(
            sized("shelf", "scroll", [0, 0, 300, 150]),
            json!({ "children": [sized("wide", "button", [0, 0, 900, 140])] }),
        );
        let layout = json!({ "flow": "column", "width": 300, "height": 200 });
        let mut ui = screen(
            json!([{ "id": "page", "kind": "scroll", "layout": layout, "children": [shelf, sized("rest", "box", [0, 0, 10, rest])] }]),
        );
        wheel(&mut ui, 50.0);
        assert_eq!([offset(&ui, "shelf")[0], offset(&ui, "page")[1]], expected);
    }
}
