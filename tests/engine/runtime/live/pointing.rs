//! What the pointer hits, and what shows there.

use quoin_formats::{Bytes, Channels, Cursor, Picture};

use super::*;

fn is_taken(ui: &mut Ui, at: [f32; 2]) -> bool {
    ui.input(Input::PointerMoved(at));
    [Input::PointerDown, Input::PointerUp].map(|input| ui.input(input))[0]
}

#[test]
fn the_pointer_follows_a_polygon_and_an_alpha_if_asked() {
    let triangle = json!({ "points": [[0, 1], [0.5, 0], [1, 1]], "fill": "#ffffff" });
    let image =
        |follows: bool| json!({ "image": "images/half.png", "pointer": { "follows_alpha": follows } });
    let mut project = project(json!({ "screens/main.json": [
        and(sized("triangle", "polygon", [0, 0, 100, 100]), triangle),
        and(sized("exact", "image", [0, 100, 100, 100]), image(true)),
        and(sized("whole", "image", [0, 200, 100, 100]), image(false)),
    ] }));
    let mut half = Picture::blank([8, 8], Channels::Four);
    half.fill([4, 0], [4, 8], [255; 4]);
    Arc::make_mut(&mut project.assets).insert("images/half.png".into(), Bytes::new(half.to_png()));
    let mut ui = run(project);
    let points = [[10.0, 10.0], [50.0, 60.0], [20.0, 150.0], [80.0, 150.0], [20.0, 250.0]];
    assert_eq!(points.map(|at| is_taken(&mut ui, at)), [false, true, false, true, true]);
}

#[test]
fn click_through_can_cover_all_that_is_inside() {
    for (setting, expected) in [
        (json!({ "click_through": true }), true),
        (json!({ "pointer": { "click_through_all": true } }), false),
    ] {
        let mut ui =
            screen(json!([and(json!({ "id": "toast", "children": [button("inner", [0, 0])] }), setting)]));
        assert_eq!(is_taken(&mut ui, [20.0, 20.0]), expected);
    }
}

#[test]
fn the_host_is_told_the_cursor() {
    let mut ui = screen(json!([
        sized("field", "text_field", [0, 0, 100, 40]),
        and(button("help", [0, 50]), json!({ "pointer": { "cursor": "help" } })),
        and(button("item", [0, 100]), json!({ "drag": { "kind": "item" } })),
    ]));
    let cursors = [20.0, 70.0, 120.0, 250.0].map(|y| {
        feed(&mut ui, [Input::PointerMoved([20.0, y])]);
        ui.cursor()
    });
    assert_eq!(cursors, [Some(Cursor::Text), Some(Cursor::Help), Some(Cursor::Grab), None]);
}

#[test]
fn a_tooltip_can_be_a_component_that_reads_its_row() {
    let mut ui = run(project(json!({
        "data/default.json": { "items": people(3) },
        "components/card.json": { "id": "card", "name": "card", "bind": { "text": "About {item.id}" } },
        "screens/main.json": [column("list", json!([and(plain_row(), json!({ "tooltip_component": "card" }))]))],
    })));
    let is_told = |ui: &Ui| {
        ui.elements().any(|placed| {
            placed.shown && placed.text.is_some_and(|text| text.starts_with("About") && text.contains("p1"))
        })
    };
    feed(&mut ui, [Input::PointerMoved([50.0, 60.0])]);
    wait(&mut ui, 1.5);
    assert!(is_told(&ui) && problems(&ui).is_empty(), "{:?}", problems(&ui));
    feed(&mut ui, [Input::PointerLeft]);
    wait(&mut ui, 0.5);
    assert!(!is_told(&ui));
}

#[test]
fn a_state_and_an_action_ask_for_sounds() {
    let mut ui = run(project(json!({
        "styles/loud.json": { "extends": "@button", "states": { "Hovered": { "sound": "hover" } } },
        "screens/main.json": [and(button("go", [0, 0]), json!({ "style": "loud", "on": { "click": [{ "sound": "accept" }] } }))],
    })));
    let events = [
        feed(&mut ui, [Input::PointerMoved([20.0, 20.0])]),
        feed(&mut ui, [Input::PointerDown]),
        feed(&mut ui, [Input::PointerUp]),
        wait(&mut ui, 0.5),
    ]
    .concat();
    let sounds: Vec<_> = events
        .iter()
        .filter_map(|event| if let Event::Sound { name, .. } = event { Some(name) } else { None })
        .collect();
    assert_eq!(sounds, ["hover", "accept"]);
}

#[test]
fn elements_follow_points_unmirrored_and_stay_on_screen_if_asked() {
    let plate = |id: &str, follow: Value| {
        and(sized(id, "box", [0, 0, 60, 20]), json!({ "fill": "#000000", "follow": follow }))
    };
    let mut ui = screen(json!([
        plate("free", json!({})),
        plate("kept", json!({ "keep_on_screen": true, "margin": 5 }))
    ]));
    for locale in ["en", "ar"] {
        ui.set_locale(locale).unwrap();
        ui.update(SIZE);
        let before = ui.stats();
        for (point, expected) in
            [([100.0, 100.0], [[70.0, 80.0]; 2]), ([500.0, -50.0], [[470.0, -70.0], [335.0, 5.0]])]
        {
            ["free", "kept"].into_iter().for_each(|plate| ui.set_point(id(&ui, plate), Some(point)).unwrap());
            ui.update(SIZE);
            assert_eq!(["free", "kept"].map(|plate| seen_at(&ui, plate)), expected, "{locale}");
        }
        assert_eq!(
            (ui.stats().layout_steps, ui.stats().elements_painted),
            (before.layout_steps, before.elements_painted)
        );
    }
}
