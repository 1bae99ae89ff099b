//! How images, and boxes that touch, come out on a GPU.

use quoin_formats::internal::cropped;

use super::*;

fn shot<const N: usize>(manifest: Value, screen: Value, images: [(&str, Picture); N]) -> Picture {
    let mut ui = run(project(json!({ "quoin.json": manifest, "screens/main.json": screen }), images));
    assert_eq!(ui.problems(), []);
    capture(&mut ui)
}

fn worst(ours: &Picture, theirs: &Picture) -> u8 {
    ours.pixels().iter().zip(theirs.pixels()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_image_in_tiles_draws_as_one_that_fits_a_page() {
    let looks = [
        json!({}),
        json!({ "transform": { "rotate": 17, "scale": [1.3, 1.3] } }),
        json!({ "radius": 40, "opacity": 0.5 }),
        json!({ "slice": 50, "layout": { "width": 390, "height": 280 } }),
        json!({ "flip": "both", "layout": { "x": -33.3, "width": 517, "height": 333 } }),
    ];
    for look in looks {
        let screen = json!([and(image("a", "a.png", [0, 0, 400, 300]), look.clone())]);
        let [tiled, whole] =
            [256, 2048].map(|side| shot(json!({ "page_size": side }), screen.clone(), [("a", waves(SIZE))]));
        assert!(
            worst(&tiled, &whole) <= 2 && ink(&whole) > 40_000.0,
            "{look}: {:?}",
            tiled.difference(&whole)
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn pixel_art_keeps_hard_texels_by_default_where_scaling_is_whole() {
    let has_only_its_colors = |manifest: Value| {
        let shot = shot(manifest, json!([image("a", "a.png", [0, 0, 320, 80])]), [("a", strip())]);
        (0..320).all(|x| shot.pixel(x, 40) == [RED, GREEN, BLUE, WHITE][x as usize / 80])
    };
    assert!(has_only_its_colors(json!({ "scaling": "whole" })));
    assert!(has_only_its_colors(json!({ "images": { "images": { "filter": "nearest" } } })));
    assert!(!has_only_its_colors(json!({})));
    assert!(!has_only_its_colors(
        json!({ "scaling": "whole", "images": { "images/a.png": { "filter": "linear" } } })
    ));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_region_shows_nothing_of_its_neighbours_and_a_flip_turns_it_over() {
    let settings = json!({ "images": { "images/a.png": { "grid": [8, 8], "regions": { "pair": { "rect": [8, 0, 16, 8] } } } } });
    let screen = json!([
        image("cell", "a.png#1", [0, 0, 80, 80]),
        and(image("pair", "a.png#pair", [100, 0, 160, 80]), json!({ "flip": "horizontal" }))
    ]);
    let shot = shot(settings, screen, [("a", strip())]);
    assert_eq!(cropped(&shot, [0, 0], [80, 80]), plain([80, 80], GREEN));
    assert_eq!([shot.pixel(100, 40), shot.pixel(259, 40)], [BLUE, GREEN]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn dense_art_is_laid_out_and_sliced_at_the_size_that_it_stands_for() {
    let frame = || picture([48, 48], |x, y| if x.min(y).min(47 - x.max(y)) < 16 { RED } else { BLUE });
    let manifest = json!({ "images": { "images/a.png": { "density": 2 } } });
    let screen = json!([
        { "id": "natural", "kind": "image", "image": "images/a.png", "layout": { "y": 200 } },
        and(image("sliced", "a.png", [0, 0, 100, 100]), json!({ "slice": 16 })),
    ]);
    let mut ui =
        run(project(json!({ "quoin.json": manifest, "screens/main.json": screen }), [("a", frame())]));
    assert_eq!(rect(&ui, "natural"), [0.0, 200.0, 24.0, 24.0]);
    let shot = capture(&mut ui);
    assert_eq!([shot.pixel(6, 50), shot.pixel(15, 50)], [RED, BLUE]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_level_fills_from_the_bottom_along_a_straight_line() {
    let orb =
        and(image("a", "a.png", [0, 0, 100, 100]), json!({ "sweep": { "shape": "level", "amount": 0.3 } }));
    let shot = shot(json!({}), json!([orb]), [("a", plain([8, 8], RED))]);
    assert_eq!(cropped(&shot, [0, 70], [100, 30]), plain([100, 30], RED));
    assert_eq!(ink(&cropped(&shot, [0, 0], [100, 70])), 0.0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_image_that_shrinks_along_one_axis_averages_along_that_one_only() {
    let stripes = picture([256, 32], |x, y| if y < 16 { [(x % 2 * 255) as u8, 0, 0, 255] } else { BLUE });
    let shot = shot(json!({}), json!([image("a", "a.png", [0, 0, 23, 32])]), [("a", stripes)]);
    assert!((0..23).all(|x| shot.pixel(x, 15)[0].abs_diff(128) <= 4 && shot.pixel(x, 16) == BLUE));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn touching_boxes_show_no_seam_under_a_scale_or_a_rotation() {
    let cells: Vec<_> = (0..16)
        .map(|cell| json!({ "id": format!("cell{cell}"), "fill": "#ffffff", "layout": { "x": cell % 4 * 40, "y": cell / 4 * 40, "width": 40, "height": 40 } }))
        .collect();
    for look in [
        json!({ "transform": { "scale": [1.137, 1.137] } }),
        json!({ "transform": { "rotate": 11 }, "group": true }),
        json!({ "transform": { "rotate": 30, "scale": [0.93, 0.93] } }),
    ] {
        let grid = json!({ "id": "grid", "layout": { "x": 120, "y": 70, "width": 160, "height": 160 }, "children": cells });
        let middle = cropped(&draw(json!([and(grid, look.clone())])), [150, 100], [100, 100]);
        assert!(worst(&middle, &plain([100, 100], WHITE)) <= 1, "{look}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadow_lies_around_its_box_and_not_under_it() {
    let glass = json!({ "id": "a", "fill": "#ffffff40", "radius": 10, "layout": { "x": 50, "y": 50, "width": 100, "height": 100 } });
    let bare = draw(json!([glass]));
    let shadowed =
        draw(json!([and(glass, json!({ "shadow": { "color": "#000000", "blur": 20, "offset": [0, 8] } }))]));
    assert_eq!(cropped(&shadowed, [55, 55], [90, 90]), cropped(&bare, [55, 55], [90, 90]));
    assert!(shadowed.pixel(100, 153)[3] > 100);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bc7_takes_a_quarter_of_the_memory_and_draws_alike_on_a_device_without_it() {
    let manifest = json!({ "page_size": 512, "images": { "images": { "compression": "bc7" } } });
    let files =
        json!({ "quoin.json": manifest, "screens/main.json": [image("a", "a.png", [3, 1, 390, 290])] });
    let project = project(files, [("a", waves([390, 290]))]);
    let exact = capture(&mut run(project.clone()));
    let mut ui = play(bundle(&project), "main");
    let (decoded, decoded_bytes) = (capture(&mut ui), live_pool(&ui).bytes());
    assert!((1..=12).contains(&worst(&decoded, &exact)), "{:?}", decoded.difference(&exact));

    let mut ui = Ui::new(bundle(&project)).unwrap();
    ui.set_bc7(true);
    ui.open("main").unwrap();
    ui.update(SIZE);
    assert_eq!(4 * live_pool(&ui).bytes(), decoded_bytes);
    assert!(worst(&capture(&mut ui), &decoded) <= 1);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_pool_counts_what_the_renderer_allocates() {
    let mut ui = medley();
    let mut gpu = quoin_wgpu::Headless::new().unwrap();
    gpu.capture(ui.draw_list()).unwrap();
    assert_eq!(gpu.renderer().page_bytes(), live_pool(&ui).bytes());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_bundle_draws_what_its_project_does() {
    let sprite = picture([64, 64], |x, y| {
        if (20..40).contains(&x) && (5..30).contains(&y) {
            [x as u8 * 6, y as u8 * 8, 90, 200]
        } else {
            CLEAR
        }
    });
    let screen = json!([
        image("trimmed", "a.png", [0, 0, 100, 130]),
        and(image("sliced", "a.png", [100, 0, 150, 100]), json!({ "slice": 24 })),
        and(image("tiled", "twin.png", [0, 140, 200, 150]), json!({ "fit": "tile" })),
        image("part", "a.png#1", [260, 0, 64, 64]),
        { "id": "vector", "kind": "image", "image": "images/word.svg", "layout": { "x": 220, "y": 150 } },
    ]);
    let files = json!({ "quoin.json": { "images": { "images/a.png": { "grid": [32, 32] } } }, "screens/main.json": screen });
    let mut project = project(files, [("a", sprite.clone()), ("twin", sprite)]);
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="160" height="60"><text y="45" font-family="Inter" font-size="48">Sail</text></svg>"#;
    put(&mut project, "images/word.svg", svg.into());
    let designed = capture(&mut run(project.clone()));
    assert!(ink(&cropped(&designed, [220, 150], [160, 60])) > 400.0);
    assert!(worst(&capture(&mut play(bundle(&project), "main")), &designed) <= 2);
}
