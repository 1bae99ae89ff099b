//! Where elements go.

use std::sync::Arc;

use quoin_formats::{Scaling, Sides};
use quoin_ui::Rule;
use serde_json::json;

use crate::support::*;

#[test]
fn a_row_shares_what_fixed_and_percent_children_leave() {
    let ui = screen(
        json!([{ "id": "row", "layout": { "x": 10, "y": 20, "width": 320, "flow": "row", "gap": 10, "padding": 10, "align": "center" }, "children": [
        { "id": "fixed", "layout": { "width": 50, "height": 40 } },
        { "id": "gone", "visibility": "collapsed", "layout": { "width": 99, "height": 99 } },
        { "id": "percent", "visibility": "hidden", "layout": { "width": "20%", "height": 20 } },
        { "id": "capped", "layout": { "width": "fill", "max_width": 30, "height": "fill" } },
        { "id": "rest", "layout": { "width": "fill", "height": 10 } }
    ] }]),
    );
    assert_eq!(rect(&ui, "row"), [10.0, 20.0, 320.0, 60.0]);
    assert_eq!(rect(&ui, "percent"), [80.0, 40.0, 60.0, 20.0]);
    assert_eq!(rect(&ui, "capped"), [150.0, 30.0, 30.0, 40.0]);
    assert_eq!(rect(&ui, "rest"), [190.0, 45.0, 130.0, 10.0]);
}

#[test]
fn a_grid_has_columns_spans_and_aspects() {
    let ui = screen(
        json!([{ "id": "grid", "layout": { "width": 320, "flow": "grid", "columns": 3, "gap": 10, "line_gap": 5 }, "children": [
        { "id": "wide", "layout": { "span": 2, "width": "fill", "height": 30 } },
        { "id": "square", "layout": { "width": "fill", "aspect": 2 } },
        { "id": "next", "layout": { "width": "fill", "height": 20 } }
    ] }]),
    );
    assert_eq!(rect(&ui, "wide"), [0.0, 0.0, 210.0, 30.0]);
    assert_eq!(rect(&ui, "square"), [220.0, 0.0, 100.0, 50.0]);
    assert_eq!(rect(&ui, "next"), [0.0, 55.0, 100.0, 20.0]);
    assert_eq!(rect(&ui, "grid")[3], 75.0);
}

#[test]
fn wrapped_text_makes_its_column_taller() {
    let ui = screen(json!([{ "id": "column", "layout": { "width": 100, "flow": "column" }, "children": [
        { "id": "text", "kind": "text", "text": "wrapping wrapping wrapping", "font": { "size": 20, "line_height": 1.5 }, "layout": { "width": "fill" } },
        { "id": "after", "layout": { "width": 5, "height": 5 } }
    ] }]));
    assert_eq!(rect(&ui, "after")[1], 90.0);
}

#[test]
fn anchors_tie_edges_to_the_parent_the_safe_area_and_later_elements() {
    let mut ui = screen(json!([
        { "id": "between", "layout": { "height": 10, "anchors": {
            "left": { "offset": 20 }, "right": { "to": "corner", "edge": "left", "offset": -5 }, "center_y": { "to": "corner" } } } },
        { "id": "corner", "layout": { "width": 50, "height": 30, "anchors": { "right": { "to": "@safe" }, "bottom": { "to": "@safe" } } } }
    ]));
    assert_eq!(rect(&ui, "between"), [20.0, 280.0, 325.0, 10.0]);
    ui.set_safe_area(Sides([0.0, 40.0, 20.0, 0.0]));
    ui.update(SIZE);
    assert_eq!(rect(&ui, "between"), [20.0, 260.0, 285.0, 10.0]);
}

#[test]
fn an_anchor_at_a_fraction_scales_with_its_target() {
    let anchors =
        json!({ "left": { "at": 0.25, "offset": 2 }, "right": { "at": 0.5 }, "center_y": { "at": 0.1 } });
    let ui = screen(json!([{ "id": "bar", "layout": { "height": 20, "anchors": anchors } }]));
    assert_eq!(rect(&ui, "bar"), [102.0, 20.0, 98.0, 20.0]);
}

#[test]
fn a_circle_of_anchors_is_reported_with_its_members() {
    let tied = |id, to| json!({ "id": id, "layout": { "anchors": { "left": { "to": to } } } });
    let problems =
        screen(json!([tied("first", "second"), tied("second", "first"), tied("bystander", "root")]))
            .problems();
    let cause = &problems.iter().find(|problem| problem.rule == Rule::Anchor).unwrap().detail.cause;
    assert!(cause.contains("first") && cause.contains("second") && !cause.contains("bystander"), "{cause}");
}

#[test]
fn a_long_chain_of_anchors_and_the_deepest_tree_fit_an_ordinary_stack() {
    let link = |index: usize| json!({ "id": format!("e{index}"), "layout": { "anchors": { "left": { "to": format!("e{}", index + 1), "offset": 1 } } } });
    let chain: Vec<_> = (0..5000).map(link).chain([json!({ "id": "e5000" })]).collect();
    assert_eq!(rect(&screen(json!(chain)), "e0")[0], 5000.0);
    let leaf = json!({ "id": "leaf", "kind": "text", "text": "deep" });
    let wrap = |inner, level: usize| json!({ "id": format!("n{level}"), "layout": { "flow": (["grid", "row", "column"][level % 3]), "columns": 1, "padding": 1 }, "children": [inner] });
    assert_eq!(rect(&screen(json!([(0..62).fold(leaf, wrap)])), "leaf")[..2], [62.0, 62.0]);
}

#[test]
fn a_transform_moves_no_sibling() {
    let ui = screen(json!([{ "id": "row", "layout": { "flow": "row" }, "children": [
        { "id": "turned", "layout": { "width": 100, "height": 20 }, "transform": { "rotate": 90, "translate": [0, 50] } },
        { "id": "still", "layout": { "width": 10, "height": 10 } }
    ] }]));
    assert_eq!(rect(&ui, "turned"), [40.0, 10.0, 20.0, 100.0]);
    assert_eq!(rect(&ui, "still"), [100.0, 0.0, 10.0, 10.0]);
}

#[test]
fn each_scaling_follows_the_screen_in_its_own_way() {
    let cases = [
        (Scaling::Fit, [25.0, 25.0]),
        (Scaling::Height, [40.0, 40.0]),
        (Scaling::Whole, [20.0, 20.0]),
        (Scaling::Stretch, [25.0, 40.0]),
        (Scaling::None, [10.0, 10.0]),
    ];
    for (scaling, size) in cases {
        let mut project = project_of(
            &json!({ "id": "root", "children": [{ "id": "box", "layout": { "width": 10, "height": 10 } }] }),
        );
        Arc::make_mut(&mut project.manifest).scaling = scaling;
        let mut ui = run(project);
        ui.update([1000, 1200]);
        assert_eq!(
            (&rect(&ui, "box")[2..], rect(&ui, "root")),
            (&size[..], [0.0, 0.0, 1000.0, 1200.0]),
            "{scaling:?}"
        );
    }
}
