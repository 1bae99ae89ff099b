//! Shapes, gradients, clips, masks, blend modes and groups, against figures worked out by hand.

use std::f64::consts::PI;

use serde_json::{Value, json};

use super::*;

/// A white square of 100 at 100, 100, with these fields over that.
fn square(fields: Value) -> Value {
    and(
        json!({ "id": "square", "fill": "#ffffff", "layout": { "x": 100, "y": 100, "width": 100, "height": 100 } }),
        fields,
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shapes_cover_their_true_area_under_any_transform() {
    let concave = json!([[0, 0], [1, 0], [0.5, 0.5], [1, 1], [0, 1]]);
    let stroke = json!({ "width": 10, "color": "#ffffff" });
    let inside = |clip: Value| json!([{ "id": "inside", "clip": clip, "fill": "#ffffff", "layout": { "x": -100, "y": -100, "width": 300, "height": 300 } }]);
    let cases = [
        (json!({ "kind": "polygon", "points": concave }), 7500.0),
        (json!({ "kind": "polygon", "points": [[0, 0], [1, 1], [1, 0], [0, 1]] }), 5000.0),
        (json!({ "kind": "polygon", "points": [[0, 0], [0, 1], [1, 0]] }), 5000.0),
        (json!({ "kind": "line", "points": [[0, 0], [0.6, 0.8]], "border": stroke }), 1000.0 + 25.0 * PI),
        (
            json!({ "kind": "line", "points": [[0, 0], [0.6, 0.8]], "border": { "width": 0.5, "color": "#ffffff" } }),
            50.0,
        ),
        (
            json!({ "kind": "polygon", "fill": null, "points": [[0, 0], [1, 0], [1, 1], [0, 1]], "border": stroke }),
            4000.0,
        ),
        (json!({ "radius": 50, "sweep": { "amount": 0.3, "start": 20 } }), 750.0 * PI),
        (json!({ "radius": 50, "sweep": { "amount": -0.8 } }), 2000.0 * PI),
        (json!({ "sweep": { "amount": 0 } }), 0.0),
        (json!({ "fill": null, "clip": true, "radius": 50, "children": inside(json!(true)) }), 2500.0 * PI),
        (json!({ "blur": 20 }), 10_000.0),
    ];
    for (fields, area) in cases {
        for (rotate, scale) in [(0.0, 1.0), (33.0, 1.5)] {
            let mut element = square(fields.clone());
            element["transform"] = json!({ "rotate": rotate, "scale": [scale, scale] });
            let found = ink(&draw(json!([element]))) / (scale * scale);
            assert!(
                (found - area).abs() <= 0.005 * area + 2.0,
                "{fields} turned by {rotate} covers {found}, not {area}"
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_translucent_stroke_is_even_through_sharp_corners_and_crossings() {
    let border = json!({ "width": 12, "color": "#ffffff80" });
    for points in [
        json!([[0, 0], [1, 0.2], [0, 0.4]]),
        json!([[0, 1], [1, 0.8], [0, 0.6]]),
        json!([[0, 0], [1, 1], [1, 0], [0, 1]]),
    ] {
        let picture = draw(json!([square(json!({ "kind": "line", "points": points, "border": border }))]));
        assert!(picture.pixels().chunks(4).all(|pixel| pixel[3] <= 130) && ink(&picture) > 1000.0);
    }
}

#[test]
fn what_is_set_and_not_drawn_is_listed() {
    let triangle = json!([[0, 0], [1, 0], [0, 1]]);
    let mut random = fastrand::Rng::with_seed(1);
    let tangle: Vec<_> = (0..200).map(|_| [random.f32(), random.f32()]).collect();
    let cases = [
        (json!({ "kind": "polygon", "points": tangle }), "edges cross"),
        (json!({ "kind": "polygon", "points": [[0, 0], [1, 1]] }), "3 or more"),
        (json!({ "kind": "polygon", "points": triangle, "shadow": { "color": "#000000" } }), "no shadow"),
        (json!({ "kind": "line", "points": triangle }), "border"),
        (json!({ "points": triangle }), "only with the kind"),
        (json!({ "mask": "images/backdrop.png" }), "no transparent part"),
    ];
    for (fields, phrase) in cases {
        let problems = screen(json!([square(fields)])).problems();
        assert!(
            matches!(&problems[..], [only] if only.to_string().contains(phrase) && !only.rule.is_error()),
            "{phrase}: {problems:?}"
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sweep_runs_clockwise_from_the_top_and_a_mask_cuts_children() {
    let quarter = draw(json!([square(json!({ "sweep": { "amount": 0.25 } }))]));
    assert_eq!([[170, 130], [170, 170], [130, 130]].map(|[x, y]| quarter.pixel(x, y)[3]), [255, 0, 0]);
    let child = json!([{ "id": "child", "fill": "#ffffff", "layout": { "x": -50, "y": -50, "width": 200, "height": 200 } }]);
    let masked =
        draw(json!([square(json!({ "fill": null, "mask": "images/heart.png", "children": child }))]));
    assert_same(
        &masked,
        &draw(json!([square(json!({ "fill": null, "image": "images/heart.png" }))])),
        "the mask",
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn gradients_have_shapes_and_stops() {
    let gradient = |more: Value| {
        let fill = and(json!({ "from": "#000000", "to": "#ff0000" }), more);
        draw(json!([square(json!({ "fill": fill }))]))
    };
    assert_near(gradient(json!({ "shape": "radial" })).pixel(174, 150), [125, 0, 0, 255]);
    assert_near(gradient(json!({ "shape": "conic" })).pixel(150, 190), [63, 0, 0, 255]);
    let stopped = gradient(json!({ "stops": [{ "at": 0.205, "color": "#0000ff" }] }));
    assert_near(stopped.pixel(120, 150), BLUE);
    assert_near(stopped.pixel(160, 150), [128, 0, 127, 255]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn blend_modes_follow_their_formulas_and_reach_children() {
    let expected = [
        ("normal", [128, 64, 255, 255]),
        ("add", [255, 192, 255, 255]),
        ("multiply", [96, 32, 64, 255]),
        ("screen", [224, 160, 255, 255]),
        ("subtract", [64, 64, 0, 255]),
        ("erase", CLEAR),
    ];
    for (blend, color) in expected {
        let over = json!({ "id": "parent", "blend": blend, "children": [square(json!({ "id": "over", "fill": "#8040ff" }))] });
        assert_near(draw(json!([square(json!({ "fill": "#c08040" })), over])).pixel(150, 150), color);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_group_fades_as_one_picture_and_is_drawn_again_only_when_its_contents_change() {
    let child = json!([{ "id": "child", "z": 5, "fill": "#0000ff", "layout": { "x": 50, "width": 100, "height": 100 } }]);
    let above = json!({ "id": "above", "fill": "#ff0000", "layout": { "x": 220, "y": 100, "width": 20, "height": 20 } });
    let mut ui = screen(json!([
        square(json!({ "fill": "#ff0000", "group": true, "opacity": 0.5, "children": child })),
        above
    ]));
    with_gpu(|gpu| {
        let (picture, _, calls) = frame(gpu, &mut ui);
        assert_near(picture.pixel(175, 150), [0, 0, 128, 128]);
        assert_eq!((picture.pixel(230, 110), calls), (&RED[..], 2));

        ui.set_opacity(ui.find("square").unwrap(), 0.25).unwrap();
        let (picture, uploads, calls) = frame(gpu, &mut ui);
        assert_near(picture.pixel(175, 150), [0, 0, 64, 64]);
        assert_eq!((calls, uploads.total()), (1, 56));

        ui.edit(ui.find("child").unwrap(), |child| child.opacity = Some(0.5)).unwrap();
        let (picture, _, calls) = frame(gpu, &mut ui);
        assert_near(picture.pixel(175, 150), [32, 0, 32, 64]);
        assert_eq!(calls, 2);
    });
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_blurred_box_is_the_shadow_of_that_box_even_at_the_edge_of_the_screen_and_in_another_group() {
    let layout = json!({ "x": -40, "y": 100, "width": 100, "height": 100 });
    let shadow = draw(json!([square(
        json!({ "layout": and(layout.clone(), json!({ "x": 200 })), "fill": null, "shadow": { "color": "#ffffff", "blur": 24, "offset": [-240, 0] } })
    )]));
    let blurred = json!([square(json!({ "layout": layout, "blur": 24 }))]);
    assert_same(&draw(blurred.clone()), &shadow, "alone");
    let halved = json!({ "layout": { "x": -20, "y": 50, "width": 50, "height": 50 }, "blur": 12 });
    assert_same(
        &draw(
            json!([{ "id": "outer", "transform": { "scale": [2, 2], "pivot": [0, 0] }, "children": [square(halved)] }]),
        ),
        &shadow,
        "scaled",
    );
    assert_same(&draw(json!([{ "id": "outer", "group": true, "children": blurred }])), &shadow, "nested");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn setting_a_sweep_paints_nothing() {
    let mut ui = screen(json!([square(json!({}))]));
    let painted = ui.stats().elements_painted;
    ui.set_sweep(ui.find("square").unwrap(), 0.25).unwrap();
    let picture = with_gpu(|gpu| frame(gpu, &mut ui).0);
    assert!((ink(&picture) - 2500.0).abs() < 2.0 && ui.stats().elements_painted == painted);
}
