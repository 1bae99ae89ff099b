//! What reaches the pixels.

use quoin_formats::{Bundle, internal::cropped};
use quoin_ui::{Input, Ui};
use serde_json::json;

use crate::{SHOWCASE_BUNDLE, support::*};

#[test]
fn the_showcase_draws_from_its_bundle_with_no_glyph_rasterised() {
    let (mut bundled, mut live) =
        (Ui::new(Bundle::from_bytes(&SHOWCASE_BUNDLE).unwrap()).unwrap(), Ui::from_project(showcase()));
    for ui in [&mut bundled, &mut live] {
        each_showcase_view(ui, |ui| assert_eq!((ui.stats().draw_calls, ui.problems()), (1, vec![])));
    }
    assert_eq!(bundled.stats().glyphs_rasterised, 0);
    assert!(live.stats().glyphs_rasterised > 300);
}

fn each_showcase_view<T>(ui: &mut Ui, mut look: impl FnMut(&mut Ui) -> T) -> Vec<T> {
    let project = ui.project().clone();
    let views = project
        .screens
        .keys()
        .flat_map(|screen| project.manifest.locales.iter().map(move |locale| (screen, locale)));
    let show = |(screen, locale): (&String, &String)| {
        ui.open(screen).unwrap();
        ui.set_locale(locale).unwrap();
        ui.update(project.manifest.reference_size);
        look(ui)
    };
    views.map(show).collect()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_showcase_and_its_bundle_give_the_same_pixels_in_one_draw_call() {
    let bundle = Bundle::from_bytes(&SHOWCASE_BUNDLE).unwrap();
    let [live, bundled] = [Ui::from_project(showcase()), Ui::new(bundle).unwrap()].map(|mut ui| {
        each_showcase_view(&mut ui, |ui| {
            with_gpu(|gpu| (gpu.capture(ui.draw_list()).unwrap(), gpu.draw_calls()))
        })
    });
    for ((live, _), (bundled, draw_calls)) in live.iter().zip(&bundled) {
        assert!(live.difference(bundled).is_same(), "{:?}", live.difference(bundled));
        assert_eq!(*draw_calls, 1);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_label_moved_by_one_pixel_is_not_the_same() {
    let label = |x| draw(json!([{ "id": "label", "kind": "text", "text": "Hi", "layout": { "x": x } }]));
    assert!(label(10).difference(&label(10)).is_same());
    assert!(!label(10).difference(&label(11)).is_same());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn boxes_have_corners_borders_clips_and_an_order() {
    let picture = draw(json!([
        { "id": "lifted", "z": 1, "fill": "#0000ff", "layout": { "x": 40, "y": 40, "width": 10, "height": 10 } },
        { "id": "box", "fill": "#ff0000", "radius": 20, "border": { "width": 4, "color": "#0000ff" }, "layout": { "width": 100, "height": 100 } },
        { "id": "window", "clip": true, "layout": { "x": 200, "width": 50, "height": 50 }, "children": [
            { "id": "inside", "fill": "#ff0000", "layout": { "x": 20, "width": 100, "height": 100 } } ] }
    ]));
    let expected = [
        ([1, 1], CLEAR),
        ([50, 3], BLUE),
        ([50, 4], RED),
        ([45, 45], BLUE),
        ([100, 50], CLEAR),
        ([249, 49], RED),
        ([250, 49], CLEAR),
        ([249, 50], CLEAR),
    ];
    for ([x, y], color) in expected {
        assert_eq!(picture.pixel(x, y), color, "at {x}, {y}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_nine_slice_keeps_its_corners() {
    let frame = |width: u32| {
        draw(
            json!([{ "id": "frame", "image": "images/frame.png", "slice": 20, "layout": { "width": width, "height": 120 } }]),
        )
    };
    let (narrow, wide) = (cropped(&frame(100), [81, 0], [19, 19]), cropped(&frame(380), [361, 0], [19, 19]));
    assert!(ink(&narrow) > 50.0 && narrow.difference(&wide).is_same());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn field_text_has_the_ink_of_bitmap_text() {
    let text = |raster| {
        ink(&draw(
            json!([{ "id": "text", "kind": "text", "text": "Quoin مرحبا", "font": { "size": 60, "raster": raster } }]),
        ))
    };
    assert!(text("bitmap") > 2000.0 && (text("sdf") / text("bitmap") - 1.0).abs() < 0.02);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_button_draws_the_state_that_the_pointer_puts_it_in() {
    let colors =
        [("normal", "#010000"), ("HOVERED", "#020000"), ("Pushed", "#030000"), ("Disabled", "#040000")];
    let sections: serde_json::Map<_, _> = colors
        .iter()
        .map(|(name, color)| (name.to_lowercase(), json!([{ "fill": { "color": color } }])))
        .collect();
    let states: serde_json::Map<_, _> =
        colors.iter().map(|(name, _)| ((*name).into(), json!([{ "sections": [name] }]))).collect();
    let mut project = project_of(&json!({ "id": "root", "kind": "button", "style": "plain" }));
    project.styles.insert(
        "plain".into(),
        serde_json::from_value(json!({ "sections": sections, "states": states })).unwrap(),
    );
    let mut ui = run(project);
    let mut red_after = |step: &dyn Fn(&mut Ui)| {
        step(&mut ui);
        ui.update(SIZE);
        capture(&mut ui).pixel(9, 9)[0]
    };
    assert_eq!(red_after(&|_| {}), 1);
    assert_eq!(red_after(&|ui| _ = ui.input(Input::PointerMoved([5.0, 5.0]))), 2);
    assert_eq!(red_after(&|ui| _ = ui.input(Input::PointerDown)), 3);
    assert_eq!(red_after(&|ui| ui.set_disabled(ui.find("root").unwrap(), true).unwrap()), 4);
}
