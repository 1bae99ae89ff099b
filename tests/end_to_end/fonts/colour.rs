//! COLR version 1 and SVG glyphs, their palettes, and glyphs that cannot be drawn.

use super::{forged::words, *};

const GREEN: [u8; 4] = [0, 255, 0, 255];
/// In the showcase's Inter.
const UNITS_PER_EM: i32 = 2816;

/// A record of this format whose one child follows its other fields.
fn parent(format: u8, fields: &[i32], child: Vec<u8>) -> Vec<u8> {
    [vec![format, 0, 0, 4 + 2 * fields.len() as u8], words(fields), child].concat()
}

fn solid(entry: i32) -> Vec<u8> {
    [vec![2], words(&[entry, 0x4000])].concat()
}

/// From the palette's first colour to its second.
fn color_line() -> Vec<u8> {
    [vec![0], words(&[2, 0, 0, 0x4000, 0x4000, 1, 0x4000])].concat()
}

/// A font in which every glyph is a box 1,408 units square, which is half an em, and A is painted thus.
fn painted(paint: Vec<u8>) -> forged::Font {
    forged::Font::read(&latin())
        .with_square_glyphs()
        .with_paint(glyph_of('A'), &paint)
        .with_palettes(&[[RED, BLUE], [GREEN, RED]])
}

fn glyph_of(character: char) -> u16 {
    quoin_text::internal::face_for(&chain_of(&[&latin()]), character).unwrap().1
}

fn boxed(paint: Vec<u8>) -> Vec<u8> {
    parent(10, &[glyph_of('B').into()], paint)
}

fn bake_a(font: &forged::Font, flags: &str) -> Baked {
    let folder = Folder::new();
    folder.write("a.otf", font.bytes());
    bake(folder.path("a.otf").to_str().unwrap(), &format!("--size 200 --text AB {flags}"))
}

/// The colour at a place in pixels from the pen, with y up.
#[track_caller]
fn assert_color(baked: &Baked, [x, y]: [i32; 2], wanted: [u8; 4]) {
    let found = baked.color_at('A', [x, -y - 1]);
    assert!(
        found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 4),
        "{found:?} at {x}, {y} is not {wanted:?}"
    );
}

#[test]
fn gradients_run_between_the_colours_of_the_chosen_palette() {
    let side = UNITS_PER_EM / 2;
    let linear = painted(boxed(parent(4, &[0, 0, side, 0, 0, side], color_line())));
    let baked = bake_a(&linear, "");
    assert_color(&baked, [0, 50], RED);
    assert_color(&baked, [25, 10], [190, 0, 65, 255]);
    assert_color(&baked, [99, 90], BLUE);
    assert_color(&bake_a(&linear, "--palette 1"), [25, 10], [65, 190, 0, 255]);

    let radial = bake_a(
        &painted(boxed(parent(6, &[side / 2, side / 2, 0, side / 2, side / 2, side / 2], color_line()))),
        "",
    );
    assert_color(&radial, [50, 50], RED);
    assert_color(&radial, [74, 50], [130, 0, 125, 255]);
    assert_color(&radial, [2, 2], BLUE);

    // Angles are stored less half a turn. This one goes once around, anticlockwise from the right.
    let sweep = bake_a(&painted(boxed(parent(8, &[side / 2, side / 2, -0x4000, 0x4000], color_line()))), "");
    assert_color(&sweep, [50, 90], [191, 0, 64, 255]);
    assert_color(&sweep, [50, 10], [64, 0, 191, 255]);
}

#[test]
fn layers_are_moved_and_composited_and_may_take_the_texts_colour() {
    const DESTINATION_OUT: u8 = 8;
    let (source, backdrop) = (parent(14, &[UNITS_PER_EM / 4, 0], boxed(solid(0))), boxed(solid(0xffff)));
    let composite =
        [vec![32, 0, 0, 8, DESTINATION_OUT, 0, 0, 8 + source.len() as u8], source, backdrop].concat();
    let baked = bake_a(&painted(composite), "--color 00ff00");
    assert_color(&baked, [25, 50], GREEN);
    assert_color(&baked, [75, 50], CLEAR);
}

#[test]
fn an_svg_glyph_takes_its_palette_and_stands_on_the_baseline() {
    let rects = r#"<rect y="-1408" width="704" height="1408" fill="var(--color0, black)"/><rect x="704" y="-704" width="704" height="704" fill="blue"/>"#;
    let document = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg"><g id="glyph{}">{rects}</g></svg>"#,
        glyph_of('A')
    );
    let font = forged::Font::read(&latin())
        .with_svg(glyph_of('A'), &document)
        .with_palettes(&[[RED, BLUE], [GREEN, RED]]);
    let baked = bake_a(&font, "");
    assert_color(&baked, [25, 90], RED);
    assert_color(&baked, [75, 25], BLUE);
    assert_color(&baked, [75, 75], CLEAR);
    assert_color(&bake_a(&font, "--palette 1"), [25, 90], GREEN);
}

#[test]
fn a_glyph_that_cannot_be_drawn_falls_to_the_next_font_and_is_reported() {
    let endless = painted([vec![11], words(&[glyph_of('A').into()])].concat());
    let unreadable = forged::Font::read(&latin()).with_svg(glyph_of('A'), "<svg><g");
    for font in [endless, unreadable] {
        let (folder, alone) = (Folder::new(), bake_a(&font, ""));
        assert!(
            alone.warnings.contains("cannot draw")
                && alone.font.glyphs.iter().all(|glyph| glyph.character != 'A')
        );
        folder.write("a.otf", font.named("Broken").bytes());
        let ran = folder.quoin("text --text AB --json a.otf", &[&latin()]).succeeds();
        assert!(ran.errors.contains("cannot draw"), "{}", ran.errors);
        let glyphs = ran.json()["lines"][0]["glyphs"].clone();
        assert_eq!([&glyphs[0]["face"], &glyphs[1]["face"]], [1, 0]);
    }
}

#[test]
#[ignore = "needs the system fonts DejaVu and Noto Color Emoji"]
fn emoji_are_in_colour_unless_they_ask_not_to_be() {
    let faces = |text| set(&chain_of(&[DEJAVU, EMOJI]), text, 16.0).glyphs[0].face;
    assert_eq!(["😀", "😀\u{fe0e}", "☺", "☺\u{fe0f}"].map(faces), [1, 0, 0, 1]);
}
