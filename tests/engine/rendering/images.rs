//! Nine-slices, tiles and vector images.

use quoin_formats::{Bundle, Channels, internal::cropped, make};
use quoin_ui::{
    Rule,
    internal::{Camera, set_camera},
};
use serde_json::{Value, json};

use super::*;

const GREEN: [u8; 4] = [0, 255, 0, 255];

fn at_scale(ui: &mut Ui, zoom: f32) -> Picture {
    set_camera(ui, Some(Camera { target: SIZE, offset: [0.3, 0.0], zoom }));
    ui.update(SIZE);
    capture(ui)
}

/// `image.png` is red with a blue middle, and lies among green neighbours in the pool.
fn among_neighbours(element: Value) -> Ui {
    let (mut image, mut neighbour) =
        (Picture::blank([24, 24], Channels::Four), Picture::blank([24, 24], Channels::Four));
    image.fill([0; 2], [24; 2], RED);
    image.fill([8; 2], [8; 2], BLUE);
    neighbour.fill([0; 2], [24; 2], GREEN);
    let hidden = |index| json!({ "id": format!("n{index}"), "kind": "image", "image": format!("n{index}.png"), "opacity": 0 });
    let children: Vec<_> = (0..12).map(hidden).chain([element]).chain((12..24).map(hidden)).collect();
    let mut project =
        with_file(project_of(&json!({ "id": "root", "children": children })), "image.png", image.to_png());
    Arc::make_mut(&mut project.manifest).page_size = Some(256);
    run((0..24)
        .fold(project, |project, index| with_file(project, &format!("n{index}.png"), neighbour.to_png())))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_nine_slice_shows_no_seam_and_no_neighbour_at_any_scale() {
    for (snap, fit) in [(true, "stretch"), (false, "stretch"), (true, "tile")] {
        let layout = json!({ "x": 5.3, "y": 4.6, "width": 81.4, "height": 57.7 });
        let mut ui = among_neighbours(
            json!({ "id": "frame", "image": "image.png", "slice": 8, "snap": snap, "fit": fit, "layout": layout }),
        );
        for scale in [0.5, 0.63, 0.75, 1.0, 1.25, 1.5, 1.87, 2.0, 2.5, 3.33, 4.0] {
            let (picture, [left, top, width, height]) = (at_scale(&mut ui, scale), rect(&ui, "frame"));
            assert!(picture.pixels().chunks(4).all(|pixel| pixel[1] == 0), "a neighbour shows at {scale}");
            for (x, y) in (0..SIZE[0]).flat_map(|x| (0..SIZE[1]).map(move |y| (x, y))) {
                let (across, down) = (x as f32 + 0.5 - left, y as f32 + 0.5 - top);
                let depth = across.min(down).min(width - across).min(height - down);
                // Snapping may move an edge, and then a slice, by half a pixel each.
                let allowed =
                    [(depth < 8.0 * scale + 1.0).then_some(RED), (depth > 8.0 * scale - 1.0).then_some(BLUE)];
                let pixel = picture.pixel(x, y);
                assert!(
                    depth < 0.6 || allowed.iter().flatten().any(|color| color == pixel),
                    "{pixel:?} at {x}, {y}: {fit} at {scale}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_tiled_image_repeats_at_its_own_size() {
    let mut ui = among_neighbours(
        json!({ "id": "floor", "image": "image.png", "fit": "tile", "layout": { "width": 100, "height": 60 } }),
    );
    let picture = at_scale(&mut ui, 2.0);
    assert_same(&cropped(&picture, [0, 0], [48, 48]), &cropped(&picture, [144, 48], [48, 48]), "two tiles");
    assert_eq!(
        [[24, 24], [47, 24], [199, 119], [200, 119]].map(|[x, y]| picture.pixel(x, y)),
        [BLUE, RED, RED, CLEAR]
    );
    assert!(picture.pixels().chunks(4).all(|pixel| pixel[1] == 0));
}

fn with_svg(body: &str) -> Project {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'>\n{body}</svg>");
    with_file(
        project_of(
            &json!({ "id": "root", "children": [{ "id": "icon", "kind": "image", "image": "images/icon.svg" }] }),
        ),
        "images/icon.svg",
        svg,
    )
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_vector_image_stays_sharp_at_any_scale_in_a_project_and_in_its_bundle() {
    let project = with_svg("<circle cx='10' cy='10' r='9' fill='#fff'/>");
    let bytes = quoin_bake::export(&project, &Default::default()).unwrap().bundle.to_bytes();
    let mut bundled = Ui::new(Bundle::from_bytes(&bytes).unwrap()).unwrap();
    bundled.open("main").unwrap();
    for (scale, ui) in [(1.0, &mut run(project.clone())), (12.0, &mut run(project)), (7.0, &mut bundled)] {
        let (picture, radius) = (at_scale(ui, scale), 9.0 * f64::from(scale));
        let soft = picture.pixels().chunks(4).filter(|pixel| (1..255).contains(&pixel[3])).count();
        assert!((ink(&picture) / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.02);
        assert!((soft as f64) < 9.0 * radius, "{soft} soft pixels at {scale}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_vector_image_follows_the_scale_of_a_transform_above_it() {
    let mut ui = run(with_svg("<circle cx='10' cy='10' r='9' fill='#fff'/>"));
    let zoomed = at_scale(&mut ui, 8.0);
    at_scale(&mut ui, 1.0);
    for scale in [1.1, 8.0] {
        ui.set_transform(
            ui.find("root").unwrap(),
            make!(Transform {
                scale: Some([scale; 2]),
                pivot: Some([0.0; 2]),
                translate: [-0.3, 0.0],
                ..Default::default()
            }),
        )
        .unwrap();
        ui.update(SIZE);
    }
    assert_same(&capture(&mut ui), &zoomed, "scaled");
}

#[test]
fn a_vector_image_that_cannot_be_drawn_whole_is_refused_with_the_reason() {
    let cases = [("<image href='other.png'/>", "line 2: links to"), ("<g>", "line 2, column 4: malformed")];
    for (body, phrase) in cases {
        let problems = run(with_svg(body)).problems();
        assert!(
            matches!(&problems[..], [found] if found.rule == Rule::Image && found.to_string().contains(phrase)),
            "{problems:?}"
        );
    }
}
