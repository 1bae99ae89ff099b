//! Heights that reach the content, margins, weights, and alignment for one child.

use super::*;

fn boxes(count: usize) -> Value {
    (0..count).map(|number| sized(&format!("b{number}"), "box", [0, 0, 50, 40])).collect()
}

#[test]
fn any_height_reaches_a_wrapped_column() {
    for height in [json!({ "max_height": 100 }), json!({ "height": "fill" }), json!({ "height": "100%" })] {
        let column = json!({ "id": "column", "layout": and(json!({ "flow": "column", "wrap": true }), height.clone()), "children": boxes(5) });
        let outer = json!({ "id": "outer", "layout": { "flow": "row", "height": 100 }, "children": [column, sized("next", "box", [0, 0, 10, 10])] });
        let ui = screen(json!([outer]));
        assert_eq!(
            [rect(&ui, "b4"), rect(&ui, "next")],
            [[100.0, 0.0, 50.0, 40.0], [150.0, 0.0, 10.0, 10.0]],
            "{height}"
        );
    }
}

#[test]
fn a_scroll_area_gives_way_in_a_column_that_has_a_greatest_height() {
    let area =
        json!({ "id": "area", "kind": "scroll", "layout": { "flow": "column" }, "children": boxes(10) });
    let ui = screen(
        json!([{ "id": "dialog", "layout": { "flow": "column", "max_height": 200 }, "children": [area, button("ok", [0, 0])] }]),
    );
    assert_eq!((rect(&ui, "ok")[1], ui.scroll_position(id(&ui, "area")).unwrap().range[1]), (164.0, 236.0));
}

#[test]
fn margins_weights_and_alignment_for_one_child() {
    let child = |id: &str, layout: Value| json!({ "id": id, "layout": and(json!({ "height": 20 }), layout) });
    let children = json!([
        child("a", json!({ "width": 40, "margin": [5, 20, 0, 10] })),
        child("b", json!({ "width": "fill", "align_self": "end" })),
        child("c", json!({ "width": "fill", "weight": 2, "align_self": "center" })),
    ]);
    let mut ui = screen(
        json!([{ "id": "row", "layout": { "flow": "row", "width": 400, "height": 100 }, "children": children }]),
    );
    assert_eq!(
        ["a", "b", "c"].map(|child| rect(&ui, child)),
        [[10.0, 5.0, 40.0, 20.0], [70.0, 80.0, 110.0, 20.0], [180.0, 40.0, 220.0, 20.0]]
    );
    ui.set_locale("ar").unwrap();
    ui.update(SIZE);
    assert_eq!(["a", "b"].map(|child| rect(&ui, child)[0]), [350.0, 220.0]);
}
