//! Text effects, in the pixels that the engine draws.

use serde_json::{Value, json};

use super::*;

const KINDS: [&str; 4] = ["bitmap", "sdf", "msdf", "mtsdf"];

/// A white I of Inter Black, about 25 pixels wide and 93 high.
fn letter(kind: &str, effects: Value) -> Value {
    json!({ "id": "text", "text": "I", "layout": { "x": 150, "y": 60 }, "font": { "style": "Black", "size": 128, "raster": kind, "effects": effects } })
}

fn draw(element: Value) -> Picture {
    let mut ui = screen(json!([element]));
    assert_eq!((ui.problems(), ui.stats().draw_calls), (vec![], 1));
    capture(&mut ui)
}

fn is_solid(pixel: &[u8]) -> bool {
    pixel[3] > 127
}

fn soft_pixels(picture: &Picture) -> usize {
    pixels(picture).iter().filter(|pixel| (8..248).contains(&pixel[3])).count()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_effect_reaches_as_far_as_it_says_in_every_kind() {
    for kind in KINDS {
        let plain = bounds(&draw(letter(kind, json!({}))), is_solid);
        let cases = [
            (json!({ "outline": { "width": 12, "color": "#ff0000" } }), [-12, -12, 12, 12]),
            (json!({ "weight": -4 }), [4, 4, -4, -4]),
            (json!({ "shadow": { "offset": [9, -5], "color": "#000000" } }), [0, -5, 9, 0]),
        ];
        for (effects, growth) in cases {
            let picture = draw(letter(kind, effects.clone()));
            let found = bounds(&picture, is_solid);
            assert!(
                (0..4).all(|side| (found[side] - plain[side] - growth[side]).abs() <= 1),
                "{kind} {effects}: {found:?} from {plain:?}"
            );
            // An outline that ran out of range would fill the quad to its corners. An MSDF's is mitred.
            assert!(
                growth[0] != -12 || kind == "msdf" || picture.pixel(found[0] as u32, found[1] as u32)[3] == 0,
                "{kind}"
            );
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn hollow_glow_gradient_and_light_colour_the_right_places() {
    for kind in KINDS {
        let [left, top, right, bottom] =
            bounds(&draw(letter(kind, json!({}))), is_solid).map(|side| side as u32);
        let (x, y) = (left.midpoint(right), top.midpoint(bottom));
        let hollow = draw(letter(kind, json!({ "hollow": 4 })));
        assert_eq!([hollow.pixel(left + 2, y)[3], hollow.pixel(x, y)[3]], [255, 0], "{kind}");
        let glow = draw(letter(kind, json!({ "glow": { "width": 20, "color": "#00ff00" } })));
        let fading = [2, 8, 14, 22].map(|out| glow.pixel(right + out, y)[1]);
        assert!(
            fading.is_sorted_by(|a, b| a > b) && fading[3] == 0 && glow.pixel(x, y) == [255; 4],
            "{kind}: {fading:?}"
        );
        let blend = draw(letter(kind, json!({ "gradient": "#ff0000" })));
        assert!(
            blend.pixel(x, top + 2)[1] > 240
                && blend.pixel(x, y)[1].abs_diff(128) < 8
                && blend.pixel(x, bottom - 2)[1] < 15,
            "{kind}"
        );
        let lit =
            draw(letter(kind, json!({ "light": { "position": [0.5, 0.2], "height": 30, "ambient": 0.2 } })));
        assert!(
            lit.pixel(x, top + 3)[0] > 230 && (51..128).contains(&lit.pixel(x, bottom - 3)[0]),
            "{kind}: {:?}",
            lit.pixel(x, bottom - 3)
        );
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_edge_is_soft_hard_raw_or_shown_with_its_quad() {
    let with_edge = |edge: &str| draw(letter("sdf", json!({ "edge": edge })));
    let (soft, is_drawn) = (with_edge("soft"), |pixel: &[u8]| pixel[3] > 0);
    assert_eq!(soft_pixels(&with_edge("hard")), 0);
    assert!(
        soft_pixels(&soft) > 50
            && soft_pixels(&draw(letter("sdf", json!({ "softness": 4 })))) > 5 * soft_pixels(&soft)
    );
    let raw = with_edge("raw");
    assert!(pixels(&raw).iter().filter(|pixel| (8..248).contains(&pixel[0])).count() > 2000);
    assert!(bounds(&with_edge("quads"), is_drawn)[0] < bounds(&soft, is_drawn)[0] - 4);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn edges_stay_one_pixel_wide_under_zoom_rotation_and_perspective() {
    for transform in [
        json!({ "scale": [2.5, 2.5], "rotate": 31 }),
        json!({ "scale": [0.5, 0.5], "rotate": 31 }),
        json!({ "scale": [3, 2], "rotate": 10, "tilt": [55, 20], "perspective": 300 }),
    ] {
        let mut element = letter("mtsdf", json!({}));
        element["transform"] = transform.clone();
        let picture = draw(element);
        let [left, top, right, bottom] = bounds(&picture, is_solid).map(|side| side as u32);
        let differs = |a: (u32, u32), b: (u32, u32)| {
            is_solid(picture.pixel(a.0, a.1)) != is_solid(picture.pixel(b.0, b.1))
        };
        let places = (left - 1..=right).flat_map(|x| (top - 1..=bottom).map(move |y| (x, y)));
        let length =
            places.filter(|&(x, y)| differs((x, y), (x + 1, y)) || differs((x, y), (x, y + 1))).count();
        let width = soft_pixels(&picture) as f32 / length as f32;
        assert!((0.6..1.4).contains(&width), "{transform}: {width}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn three_channels_keep_a_magnified_corner_sharp() {
    let cut_off = |kind| {
        let mut element = letter(kind, json!({}));
        element["transform"] = json!({ "scale": [3, 3] });
        let picture = draw(element);
        let [left, top, right, bottom] = bounds(&picture, is_solid);
        (right - left) * (bottom - top)
            - pixels(&picture).iter().filter(|pixel| is_solid(*pixel)).count() as i32
    };
    let pixels = ["sdf", "msdf", "mtsdf"].map(cut_off);
    assert!(pixels[0] > 12 && pixels[1..] == [0, 0], "{pixels:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bitmap_text_snaps_unless_told_not_to() {
    let at = |x: f32, snap: bool| {
        draw(
            json!({ "id": "text", "text": "Hill", "snap": snap, "layout": { "x": x }, "font": { "size": 24 } }),
        )
    };
    assert!(at(10.0, true) == at(10.3, true));
    assert!(!at(10.0, false).difference(&at(10.3, false)).is_same());
}
