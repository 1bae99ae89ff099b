use quoin_ui::Signal;

use super::*;

fn list(count: usize, layout: Value) -> Ui {
    let row = json!({ "id": "row", "kind": "button", "layout": { "height": 47.3 }, "bind": { "text": "item.number" } });
    let list = json!({ "id": "list", "kind": "list", "layout": and(json!({ "width": 300, "height": 200 }), layout), "widget": { "key": "number" }, "bind": { "items": "items" }, "children": [row] });
    with_data(json!({ "items": { "$repeat": count, "of": [{ "number": "$number" }] } }), json!([list]))
}

#[test]
fn a_list_of_a_hundred_thousand_builds_only_what_is_seen_and_is_exact_at_its_end() {
    let mut ui = list(100_000, json!({ "flow": "column" }));
    assert!(ui.elements().count() < 12);
    ui.show_focus(true);
    key(&mut ui, Key::End);
    assert_eq!((focused(&ui), &*text(&ui, "list/99999/row")), ("list/99999/row", "100,000"));
    let [above, last] = ["list/99998/row", "list/99999/row"].map(|row| rect(&ui, row));
    assert!(
        (last[1] + last[3] - 200.0).abs() <= 0.5 && (last[1] - above[1] - 47.3).abs() < 0.02,
        "{above:?} {last:?}"
    );
    assert!(matches!(click_at(&mut ui, [50.0, 190.0])[..], [Event::Clicked { item: Some(99_999), .. }]));

    // The row with the focus stays, however far the view goes.
    ui.signal(id(&ui, "list"), Signal::ShowItem(50_000));
    ui.update(SIZE);
    assert!(is_shown(&ui, "list/50000/row") && ui.elements().count() < 16);
    press(&mut ui, &[UP]);
    wait(&mut ui, 1.5);
    assert_eq!(focused(&ui), "list/99998/row");
    assert!((0.0..=153.5).contains(&rect(&ui, "list/99998/row")[1]) && !is_shown(&ui, "list/50000/row"));
}

#[test]
fn scrolling_takes_the_same_work_however_long_the_list_is() {
    let work = |count| {
        let mut ui = list(count, json!({}));
        ui.input(Input::PointerMoved([50.0, 50.0]));
        for _ in 0..60 {
            ui.input(Input::Wheel([0.0, 30.0]));
            wait(&mut ui, 1.0 / 60.0);
        }
        let stats = ui.stats();
        (stats.layout_steps, stats.elements_placed, stats.elements_painted)
    };
    assert_eq!(work(100_000), work(1_000));
}

#[test]
fn a_grid_has_columns_and_the_focus_follows_its_item_through_a_sort() {
    let mut ui = list(1_000, json!({ "flow": "grid", "columns": 3, "gap": 6 }));
    assert_eq!(rect(&ui, "list/4/row"), [102.0, 53.3, 96.0, 47.3]);
    press(&mut ui, &[RIGHT, DOWN, DOWN, DOWN, DOWN, DOWN, DOWN, Button::RightTrigger]);
    assert_eq!(focused(&ui), "list/28/row");
    ui.edit_data("items", |items| items.as_array_mut().unwrap().reverse()).unwrap();
    ui.update(SIZE);
    assert_eq!((focused(&ui), &*text(&ui, "list/971/row")), ("list/971/row", "29"));

    ui.edit_data("items", |items| items.as_array_mut().unwrap().truncate(2)).unwrap();
    ui.update(SIZE);
    assert!(
        focused(&ui).starts_with("list/")
            && rect(&ui, "list/0/row")[1] == 0.0
            && !is_shown(&ui, "list/@bar_y")
    );
}
