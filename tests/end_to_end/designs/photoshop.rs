//! What becomes of each thing in a Photoshop document.

use serde_json::{Value, json};

use super::{Import, assert_pixel, is_refused};
use crate::support::{psd::*, *};

const CANVAS: [i32; 2] = [64, 48];
const TARGET: [u32; 2] = [64, 48];
const GREY: [u8; 4] = [200, 200, 200, 255];

fn background() -> Layer {
    Layer::plain(1, "Background", [0, 0, 64, 48], GREY)
}

fn is_in([left, top, width, height]: Rect, x: i32, y: i32) -> bool {
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

/// The stored composite is blank, so nothing can be taken from it.
fn import(layers: &[Layer]) -> Import {
    Import::of("hud.psd", &file(CANVAS, layers, |_, _| [255; 4]))
}

fn grouped() -> Vec<Layer> {
    let gem = |x, y| if is_in([4, 6, 10, 8], x, y) { [8 * x as u8, 0, 0, 255] } else { CLEAR };
    let hidden = Layer { is_hidden: true, ..Layer::plain(4, "Old", [30, 30, 5, 5], RED) };
    group(2, "Größe", vec![Layer::painted(3, "Gem", [10, 10, 30, 30], gem), hidden])
}

#[test]
fn groups_become_frames_and_pixel_layers_trimmed_images() {
    let imported = import(&[vec![background()], grouped()].concat());
    assert_eq!((imported.project.manifest.reference_size, imported.warnings.as_str()), (TARGET, ""));
    let ui = imported.show("hud", TARGET);
    assert_eq!(get(&ui, "layer_1", "fill"), "#c8c8c8");
    assert_eq!(get(&ui, "layer_2", "name"), "Größe");
    assert_eq!(ui.parent(id(&ui, "layer_3")), Some(id(&ui, "layer_2")));
    assert_eq!(rect(&ui, "layer_3"), [14.0, 16.0, 10.0, 8.0]);
    assert_eq!(read_png(&imported.folder.path("project/images/hud/gem.png")).size(), [10, 8]);
    assert_eq!(get(&ui, "layer_4", "visibility"), "collapsed");
}

fn stroke() -> Value {
    json!({ "enab": true, "Sz": 3, "Clr": color(BLUE) })
}

fn blended() -> Vec<Layer> {
    let square = |id, x, y| Layer::plain(id, &format!("Square {id}"), [x, y, 10, 10], RED);
    vec![
        Layer { opacity: 128, ..square(10, 0, 0) },
        Layer { blend: *b"mul ", ..square(11, 12, 0) },
        Layer { blend: *b"diff", ..square(12, 24, 0) },
        Layer { mask: Some([36, 0, 5, 10]), ..square(13, 36, 0) },
        square(14, 0, 20),
        Layer { is_clipped: true, ..Layer::plain(15, "Tint", [5, 20, 10, 10], BLUE) },
        square(16, 30, 20).with_effects(&json!({ "FrFX": stroke() })),
    ]
}

#[test]
#[ignore = "needs a graphics adapter"]
fn opacity_blends_masks_clipping_and_effects_are_kept_or_flattened() {
    let imported = import(&[vec![background()], blended()].concat());
    let mut ui = imported.show("hud", TARGET);
    assert_eq!(get(&ui, "layer_11", "blend"), "multiply");
    let picture = capture(&mut ui);
    for (point, color) in [
        ([5, 5], [228, 100, 100, 255]),
        ([17, 5], [200, 0, 0, 255]),
        ([29, 5], [55, 200, 200, 255]),
        ([38, 5], RED),
        ([43, 5], GREY),
        ([2, 25], RED),
        ([7, 25], BLUE),
        ([12, 25], GREY),
        ([28, 25], BLUE),
        ([35, 25], RED),
        ([25, 25], GREY),
    ] {
        assert_pixel(&picture, point, color);
    }
    imported.warns(&["\"Square 12\"", "Difference is flattened"]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_only_photoshop_can_draw_is_taken_from_the_composite_and_the_layers_stay_apart() {
    const SQUARE: Rect = [10, 10, 20, 20];
    let layers = [
        background(),
        Layer::plain(2, "Square", SQUARE, RED),
        Layer::plain(3, "Invert", [0; 4], CLEAR).with(b"nvrt", []),
    ];
    let inverted = |x, y| if is_in(SQUARE, x, y) { [0, 255, 255, 255] } else { [55, 55, 55, 255] };
    let imported = Import::of("hud.psd", &file(CANVAS, &layers, inverted));
    imported.warns(&["\"Invert\"", "adjustment layer"]);
    let mut ui = imported.show("hud", TARGET);
    assert_pixel(&capture(&mut ui), [15, 15], [0, 255, 255, 255]);
    ui.set_visibility(id(&ui, "layer_2"), quoin_formats::Visibility::Hidden).unwrap();
    ui.update(TARGET);
    assert_pixel(&capture(&mut ui), [15, 15], [55, 55, 55, 255]);
}

#[test]
fn a_result_that_differs_from_the_composite_for_no_known_reason_says_so() {
    let stored = |x, _| if x < 16 { RED } else { GREY };
    Import::of("hud.psd", &file(CANVAS, &[background()], stored)).warns(&["25% of its pixels differ"]);
}

fn text_layer(id: i32, settings: &Value) -> Layer {
    Layer::plain(id, &format!("Text {id}"), [4, 20, 40, 10], [0, 0, 0, 255]).with_text([4.0, 30.0], settings)
}

fn texts() -> Vec<Layer> {
    let missing = text(&[("Play", "NoSuchFace-BoldIt", 12.0)]);
    vec![
        text_layer(20, &text(&[("Score (", "Inter-Regular", 12.0), ("9", "Inter-Regular", 20.0)]))
            .with_effects(&json!({ "FrFX": stroke() })),
        text_layer(21, &missing).with_effects(&json!({ "ebbl": { "enab": true, "blur": 2, "lagl": 90 } })),
        text_layer(22, &and(missing, json!({ "Ornt": "Vrtc" }))),
    ]
}

#[test]
fn text_layers_stay_text_with_their_runs_and_effects() {
    let imported = import(&texts());
    let ui = imported.show("hud", TARGET);
    assert_eq!(get(&ui, "layer_20", "text"), "Score ([size=20]9[/]");
    assert_eq!(get(&ui, "layer_20", "font.effects")["outline"], json!({ "width": 3.0, "color": "#0000ff" }));
    let manifest = read_json(&imported.folder.path("project/quoin.json"));
    let bevel =
        &manifest["text_styles"][get(&ui, "layer_21", "text_style").as_str().unwrap()]["lettering"][1];
    assert_eq!((&bevel["kind"], &bevel["width"]), (&json!("bevel"), &json!(2)));
    assert_eq!(rect(&ui, "layer_21")[2], 42.0);
    imported.warns(&["No Such Face (BoldItalic)"]);
    imported.warns(&["\"Text 22\"", "a picture, since it runs vertically"]);
}

/// A document with all of the above, and one more text and effects.
pub fn everything(settings: impl FnOnce([Value; 2]) -> [Value; 2]) -> Vec<u8> {
    let stop = |at, own| json!({ "Lctn": at, "Mdpn": 50, "Clr": color(own) });
    let cast = json!({ "enab": true, "blur": 3, "Ckmt": 10, "Dstn": 2, "lagl": 30, "Opct": 70, "Md": "Mltp", "Clr": color(BLUE) });
    let gradient = json!({ "enab": true, "Angl": 90, "Scl": 100, "Type": "Lnr", "Grad": { "Clrs": [stop(0, RED), stop(4096, BLUE)] } });
    let effects = json!({ "DrSh": cast, "IrSh": cast, "OrGl": cast, "GrFl": gradient, "FrFX": stroke() });
    let [words, effects] =
        settings([text(&[("One\rtwo ", "Inter-Regular", 12.0), ("3", "Inter-Black", 9.0)]), effects]);
    let more = [text_layer(30, &words), Layer::plain(31, "Badge", [40, 30, 9, 9], RED)]
        .map(|layer| layer.with_effects(&effects));
    file(CANVAS, &[vec![background()], grouped(), blended(), texts(), more.into()].concat(), |_, _| GREY)
}

#[test]
fn a_colour_mode_that_is_not_read_or_a_damaged_file_is_refused_with_the_cause() {
    let sound = file(CANVAS, &[background()], |_, _| GREY);
    let with_byte = |at: usize, byte| [&sound[..at], &[byte], &sound[at + 1..]].concat();
    let nested = (0..61).fold(Vec::new(), |inner, id| group(id, "Deep", inner));
    let huge = Layer { rect: [0, 0, 200_000, 200_000], ..Layer::plain(2, "Huge", [0, 0, 1, 1], RED) };
    for (bytes, phrase) in [
        (with_byte(MODE_AT, 4), "colour mode CMYK"),
        (with_byte(MODE_AT, 9), "colour mode Lab"),
        (with_byte(0, b'P'), "is not a Photoshop file"),
        (with_byte(19, 1), "the limit is 1 to 16384 a side"),
        (sound[..200].into(), "cut short"),
        (sound[..sound.len() - 50].into(), "composite picture"),
        (file(CANVAS, &nested, |_, _| GREY), "nest more than 60 deep"),
        (file(CANVAS, &[huge], |_, _| GREY), "\"Huge\""),
    ] {
        is_refused("hud.psd", &bytes, phrase);
    }
}
