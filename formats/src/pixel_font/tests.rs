use serde_json::{Value, json};

use super::*;

fn read(glyphs: Value, kerning: Value) -> Result<PixelFont, FileError> {
    let font = json!({
        "format": 1, "family": "Test", "style": "Regular", "size": 8, "ascent": 7, "descent": 1,
        "glyphs": glyphs, "kerning": kerning,
    });
    PixelFont::read("test.pixelfont", font.to_string().as_bytes())
}

fn accented() -> PixelFont {
    let glyphs = json!({
        "o": { "advance": 4, "offset": [0, -3], "pixels": ["###", "#.#", "###"] },
        "i": { "advance": 2, "offset": [0, -5], "pixels": ["#", ".", "#", "#", "#"] },
        "\u{308}": { "offset": [0, -7], "pixels": ["#.#"] },
        "ö": { "parts": "o\u{308}" },
        "ï": { "parts": "i\u{308}" },
    });
    read(glyphs, json!({ "pairs": { "o": { "i": -1 }, "ö": { "ï": 1 } } })).unwrap()
}

#[test]
fn a_composed_letter_follows_its_parts() {
    let mut font = accented();
    assert_eq!(font.pixels('ö').rows().1, ["#.#", "...", "###", "#.#", "###"]);
    assert_eq!(font.pixels('ï').rows().1, ["#.#", "...", ".#.", ".#.", ".#."]);
    let mut taller = font.pixels('o');
    taller.set([1, -4], Some(INK));
    font.set_pixels('o', &taller);
    assert_eq!(
        font.pixels('ö').rows(),
        ([0, -6], ["#.#", "...", ".#.", "###", "#.#", "###"].map(String::from).into())
    );
    assert_eq!(font.advance('ö'), Some(4));
}

#[test]
fn a_composed_letter_is_kerned_as_its_base_unless_it_has_a_pair() {
    let expected = [(['o', 'i'], -1.0), (['o', 'ï'], -1.0), (['ö', 'i'], -1.0), (['ö', 'ï'], 1.0)];
    assert_eq!(accented().kerning_pairs(), BTreeMap::from(expected));
}

#[test]
fn removing_a_part_leaves_what_was_made_of_it() {
    let (before, mut font) = (accented(), accented());
    font.remove('o');
    assert_eq!((font.pixels('ö'), font.advance('ö')), (before.pixels('ö'), Some(4)));
    assert_eq!(font.check("test.pixelfont"), Ok(()));
}

#[test]
fn one_pixel_changes_one_line_of_the_file() {
    let (before, mut font) = (accented(), accented());
    let mut filled = font.pixels('o');
    filled.set([1, -2], Some(INK));
    font.set_pixels('o', &filled);
    let [old, new] = [&before, &font].map(|font| String::from_utf8(font.write()).unwrap());
    let changed: Vec<_> = old.lines().zip(new.lines()).filter(|(old, new)| old != new).collect();
    assert_eq!(changed, [("        \"#.#\",", "        \"###\",")]);
    assert_eq!(PixelFont::read("test.pixelfont", new.as_bytes()), Ok(font));
}

#[test]
fn mistakes_name_their_glyph() {
    for (glyph, cause) in [
        (json!({ "pixels": ["#x"] }), "'x' is not among the colors"),
        (json!({ "parts": "A" }), "its part 'A' is not a drawn glyph"),
        (json!({ "parts": "B" }), "its part 'B' is not a drawn glyph"),
        (json!({ "advance": 9000 }), "9000 must be from"),
    ] {
        let error = read(json!({ "A": glyph }), json!({})).unwrap_err();
        assert!(error.place == "glyph 'A'" && error.cause.starts_with(cause), "{error}");
    }
}

const BDF: &str = "STARTFONT 2.1\nFONTBOUNDINGBOX 6 8 0 -2\nSTARTPROPERTIES 3\nFAMILY_NAME \"Tiny Type\"\n\
    CHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\nENDPROPERTIES\nCHARS 1\n\
    STARTCHAR de\nENCODING 196\nDWIDTH 7 0\nBBX 5 2 1 -1\nBITMAP\nF8\n88\nENDCHAR\nENDFONT\n";

#[test]
fn bdf_is_read_in_its_own_encoding() {
    let font = PixelFont::read("a.bdf", BDF.replace('\n', "\r\n").as_bytes()).unwrap();
    assert_eq!(
        (font.family.as_str(), font.size, font.ascent, font.advance('д')),
        ("Tiny Type", 8, 6, Some(7))
    );
    assert_eq!(font.pixels('д').rows(), ([1, -1], vec!["#####".to_owned(), "#...#".to_owned()]));
}

#[test]
fn a_damaged_bdf_names_its_line() {
    for (good, bad, place) in
        [("F8", "G8", "line 14"), ("88\n", "", "line 9"), ("BBX 5", "BBX 99999", "line 12")]
    {
        assert_eq!(PixelFont::read("a.bdf", BDF.replace(good, bad).as_bytes()).unwrap_err().place, place);
    }
}
