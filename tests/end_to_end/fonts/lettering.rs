//! Stacks of effects: where each layer lies, and that a bake has what the screen shows.

use std::sync::Arc;

use quoin_bake::internal::{lettering_presets, with_preset};
use quoin_formats::{Channels, Project, TextStyle};
use serde_json::{Value, json};

use super::*;

/// Writes a project whose text style `title` has these layers, and whose glyphs are squares 50 pixels a side.
fn baked_square(layers: Value) -> Baked {
    let (folder, mut texture) = (Folder::new(), Picture::blank([2, 1], Channels::Four));
    texture.fill([0, 0], [1, 1], RED);
    texture.fill([1, 0], [1, 1], BLUE);
    folder.write("p/images/stripes.png", texture.to_png());
    folder.write("p/fonts/a.ttf", forged::Font::read(&latin()).with_square_glyphs().bytes());
    let group = json!({ "files": ["fonts/a.ttf"], "bake": { "text_style": "title", "chars": "U+41" } });
    let title = json!({ "font": { "size": 100 }, "lettering": layers });
    folder.write(
        "p/quoin.json",
        json!({ "format": 1, "fonts": { "body": group }, "text_styles": { "title": title } }).to_string(),
    );
    folder.quoin("bake p --out f", &[]).succeeds();
    Baked::read(&folder, "f.fnt")
}

/// From the square's top left corner.
fn at(baked: &Baked, [x, y]: [i32; 2]) -> [u8; 4] {
    baked.color_at('A', [x, y - 50])
}

#[test]
fn a_stroke_lies_where_it_is_put_and_turns_its_corners_as_told() {
    for (position, inked) in [("outside", -8..0), ("center", -4..4), ("inside", 0..8)] {
        let baked =
            baked_square(json!([{ "kind": "stroke", "width": 8, "position": position, "paint": "#ff0000" }]));
        (-10..12).for_each(|x| {
            assert_eq!(at(&baked, [x, 25]), if inked.contains(&x) { RED } else { CLEAR }, "{position} at {x}")
        });
    }
    for (join, corner) in [("miter", 64.0), ("round", 16.0 * std::f32::consts::PI), ("bevel", 32.0)] {
        let baked = baked_square(json!([{ "kind": "stroke", "width": 8, "join": join }]));
        assert_near(ink(&baked.picture('A')), 4.0 * (400.0 + corner), 3.0);
    }
}

#[test]
fn layers_are_painted_in_their_order_and_inner_ones_stay_inside() {
    let [fill, shadow] = [
        json!({ "kind": "fill", "paint": "#ff0000" }),
        json!({ "kind": "shadow", "paint": "#0000ff", "offset": [10, 10] }),
    ];
    let (behind, over) = (baked_square(json!([shadow, fill])), baked_square(json!([fill, shadow])));
    assert_eq!(
        [[5, 5], [25, 25], [55, 55]].map(|place| [at(&behind, place), at(&over, place)]),
        [[RED, RED], [RED, BLUE], [BLUE, BLUE]]
    );

    let cut = baked_square(json!([fill, { "kind": "inner_shadow", "paint": "#0000ff", "offset": [0, 6] }]));
    assert_eq!(
        [[25, -2], [25, 3], [25, 10], [25, 52]].map(|place| at(&cut, place)),
        [CLEAR, BLUE, RED, CLEAR]
    );
    let lit = baked_square(json!([fill, { "kind": "inner_glow", "paint": "#0000ff", "width": 4 }]));
    assert_eq!(
        [[-1, 25], [2, 25], [25, 25], [48, 25]].map(|place| at(&lit, place)),
        [CLEAR, BLUE, RED, BLUE]
    );
    let glowing = baked_square(json!([{ "kind": "glow", "width": 4, "blur": 6 }]));
    let fading = [-1, -4, -7].map(|x| at(&glowing, [x, 25])[3]);
    assert!(fading.is_sorted_by(|near, far| near > far) && fading[2] > 0, "{fading:?}");

    let raised = baked_square(
        json!([{ "kind": "fill", "paint": "#808080" }, { "kind": "bevel", "width": 6, "angle": 90 }]),
    );
    let [top, middle, bottom] = [2, 25, 47].map(|y| at(&raised, [25, y])[0]);
    assert!(top > 160 && middle == 128 && bottom < 110, "{top}, {middle}, {bottom}");
}

#[test]
fn a_fill_may_have_many_stops_or_a_texture() {
    let stops = json!([{ "at": 0.5, "color": "#ff0000" }, { "at": 0.51, "color": "#0000ff" }]);
    let banded = baked_square(
        json!([{ "kind": "fill", "paint": { "from": "#ff0000", "to": "#0000ff", "angle": 90, "stops": stops } }]),
    );
    assert_eq!([5, 45].map(|y| at(&banded, [25, y])), [RED, BLUE]);
    let round = baked_square(
        json!([{ "kind": "fill", "paint": { "from": "#ff0000", "to": "#0000ff", "shape": "radial" } }]),
    );
    assert!(at(&round, [25, 15])[0] > 220 && at(&round, [1, 48]) == BLUE && at(&round, [48, 48]) == BLUE);
    let striped = baked_square(json!([{ "kind": "fill", "texture": "images/stripes.png" }]));
    assert_eq!([10, 11, 12, 13].map(|x| at(&striped, [x, 25])), [RED, BLUE, RED, BLUE]);
}

fn titled(style: TextStyle, more: Value) -> Project {
    let text = json!({ "id": "a", "kind": "text", "text": "R", "text_style": "title", "layout": { "x": 40, "y": 40 } });
    let mut project = project_of(&json!({ "id": "root", "children": [and(text, more)] }));
    let manifest = Arc::make_mut(&mut project.manifest);
    manifest.text_styles.insert("title".into(), style);
    let bake = &mut manifest.fonts.get_mut("body").unwrap().bake;
    (bake.text_style, bake.chars) = (Some("title".into()), Some("U+52".into()));
    project
}

fn trimmed(picture: &Picture) -> Picture {
    let [left, top, right, bottom] = bounds(picture, |pixel| pixel[3] > 8).map(|side| side as u32);
    cropped(picture, [left, top], [right - left, bottom - top])
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_preset_is_baked_and_bundled_as_the_screen_shows_it() {
    let plain: TextStyle =
        serde_json::from_value(json!({ "font": { "group": "body", "style": "Black", "size": 64 } })).unwrap();
    let mut seen = Vec::new();
    for preset in lettering_presets() {
        let (project, folder) = (titled(with_preset(&plain, preset), json!({})), Folder::new());
        project.save(&folder.path("p"), None).unwrap();
        folder.quoin("bake p --group body --out f", &[]).succeeds();
        let (shown, baked) = (capture(&mut run(project.clone())), Baked::read(&folder, "f.fnt").picture('R'));
        let (a, mut b) = (trimmed(&shown), trimmed(&baked));
        b.pixels_mut()
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(|pixel| *pixel = quoin_formats::Color(*pixel).premultiplied());
        assert!(
            a.size() == b.size() && a.pixels().iter().zip(b.pixels()).all(|(a, b)| a.abs_diff(*b) <= 2),
            "{}",
            preset.name
        );
        super::bundles::assert_draws_like_its_project(&project);
        assert!(!seen.contains(&a));
        seen.push(a);
    }
    assert!(seen.len() >= 12);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn faded_text_does_not_show_its_outline_through_its_letters() {
    let font = json!({ "group": "body", "style": "Black", "size": 120 });
    let outlined = json!({ "font": and(font.clone(), json!({ "effects": { "outline": { "width": 4, "color": "#000000" } } })) });
    let lettered =
        json!({ "font": font, "lettering": [{ "kind": "shadow", "width": 4 }, { "kind": "fill" }] });
    for style in [outlined, lettered] {
        let style: TextStyle = serde_json::from_value(style).unwrap();
        let [whole, faded] =
            [1.0, 0.5].map(|opacity| capture(&mut run(titled(style.clone(), json!({ "opacity": opacity })))));
        let inside: Vec<_> =
            pixels(&whole).iter().zip(pixels(&faded)).filter(|(whole, _)| **whole == [255; 4]).collect();
        assert!(
            inside.len() > 1000
                && inside.iter().all(|(_, faded)| faded.iter().all(|channel| channel.abs_diff(128) <= 1))
        );
    }
}
