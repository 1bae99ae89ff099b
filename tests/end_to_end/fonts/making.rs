//! Fonts that a designer makes: of pixels, of a sheet and of pictures, and their export.

use quoin_formats::{Channels, internal::PixelFont};
use serde_json::json;

use super::{freetype::FreeType, *};

/// Every way in which pixels can touch, a descender, ink left of the pen, a composed letter and kerning by class.
pub fn pixel_font() -> serde_json::Value {
    json!({
        "format": 1, "family": "Tiny", "style": "Regular", "size": 7, "ascent": 7, "descent": 2,
        "glyphs": {
            " ": { "advance": 3 },
            "A": { "advance": 5, "offset": [0, -5], "pixels": [".##.", "#..#", "####", "#..#", "#..#"] },
            "V": { "advance": 6, "offset": [0, -5], "pixels": ["#...#", "#...#", ".#.#.", ".#.#.", "..#.."] },
            "j": { "advance": 2, "offset": [-1, -5], "pixels": [".#", "..", ".#", ".#", ".#", ".#", "#."] },
            "#": { "advance": 6, "offset": [0, -5], "pixels": ["#####", "#.#.#", "##.##", "#.#.#", "#####"] },
            "\u{301}": { "offset": [0, -7], "pixels": [".#", "#."] },
            "Á": { "parts": "A\u{301}" },
        },
        "kerning": { "classes": { "pointed": "Aj" }, "pairs": { "V": { "@pointed": -1 }, "A": { "V": -2 } } },
    })
}

fn with_pixel_font() -> (Folder, PixelFont) {
    let folder = Folder::new();
    folder.write("tiny.pixelfont", pixel_font().to_string());
    let font = PixelFont::read("tiny.pixelfont", &folder.read("tiny.pixelfont")).unwrap();
    (folder, font)
}

#[test]
#[ignore = "needs FreeType, a C compiler, fontTools and hb-shape"]
fn a_ttf_is_drawn_pixel_for_pixel_with_its_kerning() {
    const TEXT: &str = "AVÁVj #";
    let ((folder, font), freetype) = (with_pixel_font(), FreeType::new());
    folder.quoin("bake tiny.pixelfont --format ttf --out tiny", &[]).succeeds();
    for (times, mode) in
        [1, 2, 3].into_iter().flat_map(|times| ["default", "light", "mono"].map(|mode| (times, mode)))
    {
        let rendered = freetype.render(folder.path("tiny.ttf"), 7 * times, mode, TEXT);
        for ((glyph, character), kerning) in rendered.iter().zip(TEXT.chars()).zip([0, -2, -1, -2, -1, 0, 0])
        {
            let square = |[x, y]: [i32; 2]| {
                (0..times * times).map(move |at| ([x * times + at % times, y * times + at / times], 255))
            };
            let designed = font.pixels(character).iter().flat_map(|(at, _)| square(at)).collect();
            assert_eq!(glyph.pixels, designed, "{character} at {times} times, {mode}");
            assert_eq!(
                [glyph.advance, glyph.kerning],
                [font.advance(character).unwrap() * times, kerning * times]
            );
        }
    }
    let shaped = output(folder.command("hb-shape").args([
        "--font-size=7",
        "--no-glyph-names",
        "--no-clusters",
        "tiny.ttf",
        "AVj",
    ]));
    let advances: Vec<_> = str::from_utf8(&shaped)
        .unwrap()
        .trim_end_matches([']', '\n'])
        .split('|')
        .flat_map(|glyph| glyph.split('+').nth(1))
        .collect();
    assert_eq!(advances, ["3", "5", "2"]);
    for flags in [["-q", "-o", "tiny.ttx", "tiny.ttf"], ["-q", "-o", "again.ttf", "tiny.ttx"]] {
        let ran = folder.command("ttx").args(flags).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{ran:?}");
    }
    assert!(!String::from_utf8(folder.read("tiny.ttx")).unwrap().contains("ERROR"));
}

#[test]
fn a_pixel_font_sets_the_same_text_as_its_ttf_and_its_bmfont() {
    let (folder, _) = with_pixel_font();
    let specimen = |font: &str| {
        folder.quoin("text --size 7 --out a.png --text", &["AVÁVj #", font]).succeeds();
        read_png(&folder.path("a.png"))
    };
    for (format, file) in [("ttf", "tiny.ttf"), ("bmfont", "tiny.fnt"), ("bmfont-json", "tiny.json")] {
        folder.quoin(&format!("bake tiny.pixelfont --format {format} --out tiny"), &[]).succeeds();
        assert!(specimen(file).difference(&specimen("tiny.pixelfont")).is_same(), "{format}");
    }
    // Kerning lays two pixels over others.
    assert_eq!(
        pixels(&specimen("tiny.pixelfont")).iter().filter(|pixel| pixel[0] == 0).count(),
        12 + 9 + 14 + 9 + 6 + 20 - 2
    );
}

/// A transparent PNG with rectangles of one colour, each a corner and a size.
fn png(size: [u32; 2], color: [u8; 4], rectangles: &[[u32; 4]]) -> Vec<u8> {
    let mut picture = Picture::blank(size, Channels::Four);
    rectangles.iter().for_each(|&[x, y, width, height]| picture.fill([x, y], [width, height], color));
    picture.to_png()
}

#[test]
fn a_sheet_is_cut_into_cells_that_stand_on_one_baseline() {
    let folder = Folder::new();
    folder.write("sheet.png", png([16, 16], RED, &[[1, 1, 3, 5], [10, 1, 5, 5], [2, 11, 2, 5]]));
    let sheet = folder.path("sheet.png").display().to_string();
    let (fixed, fitted) =
        (bake(&sheet, "--cell 8x8 --order ABg"), bake(&sheet, "--cell 8x8 --order ABg --proportional"));
    let places = |baked: &Baked| {
        ['A', 'B', 'g'].map(|letter| (baked.glyph(letter).offset, baked.glyph(letter).advance))
    };
    assert_eq!(places(&fixed), [([1.0, -5.0], 8.0), ([2.0, -5.0], 8.0), ([2.0, -3.0], 8.0)]);
    assert_eq!(places(&fitted), [([0.0, -5.0], 4.0), ([0.0, -5.0], 6.0), ([0.0, -3.0], 3.0)]);
    // A sheet of one colour takes the text's.
    assert_eq!(pixels(&fixed.picture('A')), [[255; 4]; 15]);
    folder.quoin("bake sheet.png --cell 8x8 --order ABCDE --out a", &[]).fails_with(&[
        "sheet.png",
        "4 cells",
        "needs 5",
    ]);
}

#[test]
fn pictures_and_icons_stand_for_the_characters_that_they_are_named_for() {
    let folder = Folder::new();
    folder.write("score/7.png", png([9, 20], BLUE, &[[0, 0, 9, 20]]));
    folder.write("score/comma.png", png([4, 6], RED, &[[0, 0, 4, 6]]));
    let score = bake(folder.path("score").to_str().unwrap(), "");
    assert_eq!(
        (score.font.size, score.picture('7').size(), score.picture(',').size()),
        (20.0, [9, 20], [4, 6])
    );

    let svg = |fill: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><rect width="4" height="4" fill="{fill}"/></svg>"#
        )
    };
    folder.write("icons/U+E010.svg", svg("red"));
    folder.write("icons/sword.svg", svg("black"));
    let icons = bake(folder.path("icons").to_str().unwrap(), "--size 40");
    let middle = |character| <[u8; 4]>::try_from(icons.picture(character).pixel(20, 20)).unwrap();
    // One with no colour takes the text's, and one with no character's name gets a private one.
    assert_eq!([middle('\u{e010}'), middle('\u{f10f}')], [RED, [255; 4]]);
}
