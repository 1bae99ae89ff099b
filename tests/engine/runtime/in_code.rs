//! Screens that a game makes and changes in code.

use quoin_formats::{
    Bytes, Color, Element, FillPart, Flow, Layer, Layout, Length, Paint, Part, Sides, State, Style, Text,
    make,
};

use super::*;

#[test]
fn a_ui_moves_to_another_thread_with_what_its_elements_hold() {
    let mut root = quoin_formats::Element::new("root");
    root.data.set("speed", 3);
    let mut ui = Ui::default();
    let root = ui.push_tree(root).unwrap();
    assert_eq!(
        std::thread::spawn(move || ui.element(root).unwrap().data.get("speed")).join().unwrap(),
        Some(3)
    );
}

#[test]
fn numbers_that_no_file_could_hold_are_refused_and_change_nothing() {
    use quoin_formats::{Element, Transform};
    let mut ui = with_data(json!({}), json!([button("go", [0, 0])]));
    let go = id(&ui, "go");
    let before = ui.element(go).unwrap().clone();
    for number in [f32::NAN, f32::INFINITY, -1e30] {
        let wrong = make!(Element { opacity: Some(number), ..Element::new("wrong") });
        assert!(ui.add(go, wrong.clone()).is_err() && ui.push_tree(wrong).is_err());
        assert!(ui.edit(go, |element| element.opacity = Some(number)).is_err());
        assert!(ui.edit_layout(go, |layout| layout.gap = number).is_err());
        assert!(
            ui.set_transform(go, make!(Transform { translate: [number; 2], ..Transform::default() }))
                .is_err()
        );
    }
    assert!(ui.set_opacity(go, f32::NAN).is_err() && ui.set_sweep(go, f32::NAN).is_err());
    assert_eq!(ui.element(go).unwrap(), &before);

    ui.advance(f32::MAX);
    let then = ui.seconds();
    ui.advance(0.01);
    assert!(ui.seconds() > then);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_screen_built_in_code_has_the_pixels_of_its_json_twin() {
    let mut twin = run(project(json!({
        "styles/plate.json": { "sections": { "plate": [{ "fill": { "color": "#2050c0", "radius": 12 } }] }, "states": { "Enabled": [{ "sections": ["plate"] }] } },
        "screens/main.json": [{ "id": "card", "style": "plate", "layout": { "x": 20, "y": 30, "width": 240, "flow": "column", "gap": 8, "padding": 16 }, "children": [
            { "id": "title", "kind": "text", "text": "Made in code", "font": { "size": 24 } },
            { "id": "icon", "kind": "image", "image": "images/heart.png", "layout": { "width": 32 } },
            { "id": "music", "kind": "checkbox", "text": "Music", "value": true } ] }],
    })));

    let (mut ui, file) =
        (Ui::default(), |path: &str| Bytes::new(std::fs::read(showcase_path(path)).unwrap()));
    ui.load_font("body", [("Inter.otf", file("fonts/Inter-Regular.otf"))]).unwrap();
    ui.add_file("heart.png", file("images/heart.png"));
    let plate = |color| {
        make!(Style {
            sections: [(
                "plate".into(),
                vec![Part::Fill(make!(FillPart {
                    color: Paint::Solid(color),
                    radius: Sides::all(12.0),
                    ..FillPart::default()
                }))],
            )]
            .into(),
            states: [(
                "Enabled".into(),
                State::of(vec![make!(Layer { sections: vec!["plate".into()], ..Layer::default() })]),
            )]
            .into(),
            ..Style::default()
        })
    };
    ui.set_style("plate", Some(plate(Color::BLACK))).unwrap();
    let root = ui.push_tree(Element::new("root")).unwrap();
    let layout = make!(Layout {
        x: 20.0,
        y: 30.0,
        width: Length::Pixels(240.0),
        flow: Flow::Column,
        gap: 8.0,
        padding: Sides::all(16.0),
        ..Layout::default()
    });
    let card =
        ui.add(root, make!(Element { layout, style: Some("plate".into()), ..Element::new("card") })).unwrap();
    let saying = |id, kind: &str, words: &str| {
        make!(Element {
            kind: Some(kind.into()),
            text: Some(Text::Literal(words.into())),
            ..Element::new(id)
        })
    };
    let (title, stray) = (
        ui.add(root, saying("title", "text", "Made in code")).unwrap(),
        ui.add(card, saying("stray", "button", "Stray")).unwrap(),
    );
    let music = ui.add(card, saying("music", "checkbox", "Music")).unwrap();
    let icon = ui
        .insert(
            card,
            0,
            make!(Element {
                kind: Some("image".into()),
                image: Some("heart.png".into()),
                ..Element::new("icon")
            }),
        )
        .unwrap();
    ui.update(SIZE);
    assert_ne!(capture(&mut ui), capture(&mut twin));

    ui.set_style("plate", Some(plate(Color([0x20, 0x50, 0xc0, 255])))).unwrap();
    ui.reparent(title, card, 0).unwrap();
    ui.remove(stray).unwrap();
    ui.set(title, "font.size", 24).unwrap();
    ui.set(icon, "layout.width", 32).unwrap();
    ui.set_value(music, true).unwrap();
    wait(&mut ui, 0.5);
    assert_eq!(problems(&ui), []);
    assert!(capture(&mut ui).difference(&capture(&mut twin)).is_same());

    ui.set_style("plate", None).unwrap();
    ui.update(SIZE);
    assert_problem(&ui, Rule::Style, r#"there is no style "plate""#);
    assert!(
        ui.reparent(card, title, 0).is_err()
            && ui.remove(root).is_err()
            && ui.add(root, Element::new("title")).is_err()
    );
    assert!(
        ui.set(title, "font.size", -1).is_err()
            && ui.set(title, "font.sise", 1).is_err()
            && ui.set(stray, "z", 1).is_err()
    );
}
