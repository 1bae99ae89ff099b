use quoin_ui::internal::pool_entries;

use super::*;

fn animated(property: &str, from: Value, to: Value, more: Value) -> Ui {
    let track =
        json!({ "property": property, "keys": [{ "at": 0, "value": from }, { "at": 1, "value": to }] });
    let element = json!({ "id": "a", "kind": "text", "text": "Tailwind", "animations": { "go": { "tracks": [track] } } });
    with_data(
        json!({}),
        json!([{ "id": "row", "layout": { "flow": "row" }, "children": [and(element, more), button("b", [0, 0])] }]),
    )
}

#[test]
fn a_transition_that_is_cut_short_turns_back_from_where_it_is() {
    let mut ui = run(project(json!({
        "styles/glow.json": { "transition": { "seconds": 1 }, "sections": { "plate": [{ "fill": { "color": "#000000" } }] },
            "states": { "Normal": [{ "sections": ["plate"] }], "Hovered": { "set": { "plate": { "radius": 60 } }, "element": { "transform.translate": [0, 6] } } } },
        "screens/main.json": [and(button("a", [0, 0]), json!({ "style": "glow" }))],
    })));
    let mut trail = Vec::new();
    for (input, frames) in [
        (Input::PointerMoved([20.0, 20.0]), 30),
        (Input::PointerLeft, 15),
        (Input::PointerMoved([20.0, 20.0]), 70),
        (Input::PointerLeft, 70),
    ] {
        feed(&mut ui, [input]);
        for _ in 0..frames {
            wait(&mut ui, 1.0 / 60.0);
            trail.push((
                styles::fills(&mut ui, "a")[0].1,
                get(&ui, "a", "transform.translate.1").as_f64().unwrap() as f32 * 10.0,
            ));
        }
    }
    assert!(trail.iter().all(|(radius, shift)| (radius - shift).abs() < 0.01));
    assert!(trail.windows(2).all(|pair| (pair[0].0 - pair[1].0).abs() < 1.01));
    assert_eq!(
        [29, 44, 114, 184].map(|frame| (trail[frame].0 * 10.0).round() / 10.0),
        [30.0, 22.5, 60.0, 0.0]
    );
    assert!(!ui.is_animating());
}

#[test]
fn keys_are_eased_loops_repeat_and_an_end_is_told() {
    let keys = json!([{ "at": 0 }, { "at": 1, "value": "#ffffff", "easing": "in" }]);
    let animations = json!({ "once": { "tracks": [{ "element": "b", "property": "fill", "keys": keys }] },
        "swing": { "repeat": "alternate", "tracks": [{ "property": "layout.x", "keys": [{ "at": 0, "value": 0 }, { "at": 1, "value": 100 }] }] } });
    let mut ui = with_data(
        json!({}),
        json!([{ "id": "a", "animations": animations, "on": { "show": [{ "play": "swing" }] } }, { "id": "b", "fill": "#000000" }]),
    );
    ui.play(id(&ui, "b"), "once").unwrap();
    assert_eq!(
        (wait(&mut ui, 0.5), get(&ui, "b", "fill"), rect(&ui, "a")[0]),
        (vec![], json!("#202020"), 50.0)
    );
    assert!(matches!(&wait(&mut ui, 0.75)[..], [Event::AnimationEnded { name, .. }] if name == "once"));
    assert_eq!((get(&ui, "b", "fill"), rect(&ui, "a")[0]), (json!("#ffffff"), 75.0));
    ui.stop(id(&ui, "a"), "swing");
    assert!(
        !ui.is_animating()
            && ui.play(id(&ui, "a"), "swign").unwrap_err().to_string().contains("did you mean")
    );
}

#[test]
fn animating_a_transform_or_opacity_causes_no_layout_and_no_painting() {
    for (property, from, to) in [
        ("opacity", json!(0.1), json!(0.9)),
        ("transform.translate", json!([0, 0]), json!([50, 9])),
        ("transform.rotate", json!(1), json!(90)),
        ("transform.scale", json!(2), json!(3)),
    ] {
        let mut ui = animated(property, from, to, json!({}));
        let before = ui.stats();
        ui.play(id(&ui, "a"), "go").unwrap();
        wait(&mut ui, 1.1);
        let after = ui.stats();
        assert_eq!(
            (after.layout_steps, after.elements_painted),
            (before.layout_steps, before.elements_painted),
            "{property}"
        );
        assert!(after.elements_placed - before.elements_placed >= 60);
    }
}

#[test]
fn animating_the_size_of_field_text_takes_no_room_in_the_atlas() {
    let made = |raster: &str| {
        let font = json!({ "font": { "size": 20, "raster": raster, "effects": { "outline": { "width": 1.5, "color": "#000000" } } } });
        let mut ui = animated("font.size", json!(10), json!(90), font);
        let before = (ui.stats().glyphs_rasterised, pool_entries(&ui).count(), rect(&ui, "a")[2]);
        ui.play(id(&ui, "a"), "go").unwrap();
        wait(&mut ui, 1.1);
        assert!((rect(&ui, "a")[2] / before.2 - 4.5).abs() < 0.01);
        (ui.stats().glyphs_rasterised - before.0, pool_entries(&ui).count() - before.1)
    };
    assert_eq!([made("sdf"), made("mtsdf")], [(0, 0); 2]);
    assert!(made("bitmap").0 > 100);
}
