//! Each kind of font file.

use quoin_formats::Channels;
use quoin_text::internal::face_for;

use quoin_text::internal::{Lines, Setting, Shaper, chain_faces, font_panics};

use super::*;

fn hues(picture: &Picture) -> usize {
    let solid = pixels(picture).iter().filter(|pixel| pixel[3] == 255);
    solid
        .map(|pixel| [0, 1, 2].map(|channel| pixel[channel] / 64))
        .collect::<std::collections::BTreeSet<_>>()
        .len()
}

fn bake_forged(font: forged::Font, flags: &str) -> Baked {
    let folder = Folder::new();
    folder.write("forged.otf", font.bytes());
    bake(folder.path("forged.otf").to_str().unwrap(), flags)
}

#[test]
#[ignore = "needs the system font DejaVu, and its web fonts"]
fn woff_and_woff2_bake_as_the_font_in_them_does() {
    let plain = bake(DEJAVU, "--kind sdf");
    for kind in ["woff", "woff2"] {
        let packed = bake(&format!("/usr/share/fonts/{kind}/dejavu/DejaVuSans.{kind}"), "--kind sdf");
        assert!(packed.font == plain.font && packed.pages == plain.pages, "{kind}");
    }
}

#[test]
fn cff2_outlines_follow_their_axis() {
    let size = |weight| {
        bake_forged(
            forged::Font::read(&latin()).with_variable_boxes(),
            &format!("--text a --axis wght={weight}"),
        )
        .picture('a')
        .size()
    };
    assert_eq!([400, 650, 900].map(size), [[8, 16], [12, 16], [16, 16]]);
}

#[test]
fn an_sbix_picture_keeps_its_colours_and_place() {
    let mut picture = Picture::blank([10, 20], Channels::Four);
    picture.fill([0, 0], [10, 20], [0, 200, 50, 255]);
    let glyph = face_for(&chain_of(&[&latin()]), 'a').unwrap().1;
    let baked =
        bake_forged(forged::Font::read(&latin()).with_apple_picture(glyph, &picture.to_png()), "--text ab");
    assert_eq!((baked.picture('a'), baked.glyph('a').offset), (picture, [2.0, -23.0]));
    assert_eq!(hues(&baked.picture('b')), 1);
}

#[test]
#[ignore = "needs the system fonts Amiri and Noto Color Emoji"]
fn colr_and_cbdt_glyphs_keep_their_colours_as_bitmaps_and_their_shape_as_fields() {
    for (font, character) in [(AMIRI_COLORED, 'ب'), (EMOJI, '🌈')] {
        let colored = bake(font, &format!("--size 64 --text {character}")).picture(character);
        assert!(hues(&colored) > 1, "{font}");
        let field = bake(font, &format!("--size 64 --text {character} --kind sdf"));
        let inside = pixels(&field.picture(character)).iter().filter(|pixel| pixel[3] > 127).count();
        assert_near(inside as f32 / ink(&colored), 1.0, 0.1);
        assert!(field.warnings.contains("keep only their shape"));
    }
}

#[test]
#[ignore = "needs a graphics adapter and the system font Amiri"]
fn a_colr_layer_with_no_colour_takes_the_texts() {
    let has_both = |picture: &Picture| pixels(picture).contains(&[0, 0, 255, 255]) && hues(picture) > 1;
    assert!(has_both(&bake(AMIRI_COLORED, "--size 96 --text ب --color 0000ff").picture('ب')));
    let mut project = project_of(
        &serde_json::json!({ "id": "root", "text": "ب", "color": "#0000ff", "font": { "size": 96 } }),
    );
    std::sync::Arc::make_mut(&mut project.assets)
        .insert("fonts/Inter-Regular.otf".into(), read_file(Path::new(AMIRI_COLORED)).unwrap());
    assert!(has_both(&capture(&mut run(project))));
}

#[test]
#[ignore = "needs the system font Terminus"]
fn each_size_takes_its_own_strike() {
    let cell = |size| {
        bake("/usr/share/fonts/opentype/terminus/terminus-normal.otb", &format!("--text M --size {size}"))
            .glyph('M')
            .advance
    };
    assert_eq!([12, 14, 20, 32, 64].map(cell), [6.0, 8.0, 10.0, 16.0, 32.0]);
}

#[test]
#[ignore = "needs the system fonts Inter and Noto Sans CJK"]
fn features_and_languages_choose_the_glyphs() {
    let digits =
        |flags: &str| ['1', '0'].map(|digit| bake(INTER, &format!("--text 10 {flags}")).glyph(digit).advance);
    assert!(digits("")[0] < digits("")[1] && digits("--feature tnum")[0] == digits("--feature tnum")[1]);
    assert!(
        ink(&bake(INTER, "--text 0 --feature zero").picture('0'))
            > 1.1 * ink(&bake(INTER, "--text 0").picture('0'))
    );
    assert!(bake(INTER, "--feature kern=0").font.kerning.is_empty());
    assert!(bake(INTER, "--text a --feature tnun").warnings.contains("no face has the feature tnun"));
    assert_ne!(
        bake(NOTO_CJK, "--text 直 --lang zh-Hans").picture('直'),
        bake(NOTO_CJK, "--text 直").picture('直')
    );
}

#[test]
fn width_and_height_scale_apart() {
    let letter = |flags: &str| {
        let baked = bake(&latin(), &format!("--format msdf-json --size 88 --text H {flags}"));
        let [left, top, right, bottom] = bounds(&baked.picture('H'), |pixel| pixel[0] > 127);
        [(right - left) as f32, (bottom - top) as f32, baked.glyph('H').advance]
    };
    for (found, (plain, factor)) in
        letter("--scale-x 2 --scale-y 0.5").into_iter().zip(letter("").into_iter().zip([2.0, 0.5, 2.0]))
    {
        assert_near(found, plain * factor, 2.0);
    }
}

#[test]
fn a_broken_font_is_refused_by_name() {
    let (folder, whole) = (Folder::new(), std::fs::read(latin()).unwrap());
    let nested = forged::Font::read(&latin()).with_nested_glyphs().bytes();
    let cases = [
        ("empty.ttf", &[][..], "not a readable"),
        ("page.ttf", b"<!doctype html><title>404</title>", "not a readable"),
        ("half.otf", &whole[..whole.len() / 2], "not a readable"),
        ("junk.woff2", b"wOF2 and nothing of the sort", "limit"),
        ("nested.ttf", &nested, "components"),
    ];
    for (name, bytes, cause) in cases {
        folder.write(name, bytes);
        folder.quoin("bake --out f", &[name]).fails_with(&[name, cause]);
    }
}

#[test]
fn a_rule_that_would_make_the_shaper_panic_is_passed_over() {
    let shaped = |font: forged::Font| {
        let chain = opened(font.bytes()).unwrap();
        let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
        let paragraph = shaper.shape("Play", &chain, &Default::default());
        shaper.break_lines(&paragraph, &Setting::new(16.0), &mut lines);
        Vec::from_iter(lines.glyphs.iter().map(|glyph| (glyph.id, glyph.position)))
    };
    let font = || forged::Font::read(&latin());
    assert_eq!(shaped(font().with_dangling_rule()), shaped(font().without(b"GSUB")));
    assert_eq!(font_panics(), 0);
}

/// The blank project, with this as its only font.
fn project_with_font(font: forged::Font) -> Folder {
    let folder = Folder::new();
    folder.write(
        "game/quoin.json",
        r#"{ "format": 1, "fonts": { "body": { "files": ["fonts/forged.otf"] } } }"#,
    );
    folder.write("game/screens/main.json", r#"{ "id": "root", "text": "Keep the last light burning" }"#);
    folder.write("game/fonts/forged.otf", font.bytes());
    folder
}

#[test]
fn a_rule_that_is_passed_over_is_told_of() {
    let warning = "forged.otf: some of its shaping rules are damaged";
    let damaged = project_with_font(forged::Font::read(&latin()).with_dangling_rule());
    let sound = project_with_font(forged::Font::read(&latin()));
    for command in [
        "check game",
        "export game --out game.quoin",
        "bake game/fonts/forged.otf --text a --out a",
        "text game/fonts/forged.otf --text a",
    ] {
        let tells = |folder: &Folder| {
            let run = folder.quoin(command, &[]).succeeds();
            run.out.contains(warning) || run.errors.contains(warning)
        };
        assert!(tells(&damaged) && !tells(&sound), "{command}");
    }
}

#[test]
fn a_font_that_makes_the_shaper_panic_is_named_in_the_error() {
    let folder = project_with_font(forged::Font::read(&latin()).with_endless_insertion());
    let cause = ["forged.otf", "some text cannot be shaped"];
    folder.quoin("export game --out game.quoin", &[]).fails_with(&cause);
    folder.quoin("text game/fonts/forged.otf --text", &["Keep the last light burning"]).fails_with(&cause);
}

#[test]
fn a_font_may_have_200_000_subtables_and_no_more() {
    let with_subtables =
        |lookups| opened(forged::Font::read(&latin()).with_repeated_rules(lookups, 1000).bytes());
    assert!(with_subtables(200).is_ok());
    assert!(with_subtables(201).err().unwrap().contains("over 200000 subtables"));
}

#[test]
fn a_game_that_adds_a_font_which_cannot_be_opened_is_told_at_once_and_keeps_its_text() {
    let folder = project_with_font(forged::Font::read(&latin()));
    let mut ui = quoin_ui::Ui::from_project(open(&folder.path("game")));
    let font = forged::Font::read(&latin()).named("Added").with_repeated_rules(201, 1000);
    let refusal = ui.load_font("body", [("added.otf", quoin_formats::Bytes::new(font.bytes()))]).unwrap_err();
    assert!(refusal.file == "added.otf" && refusal.cause.contains("subtables"), "{refusal}");
    ui.open("main").unwrap();
    ui.update([400, 300]);
    assert_eq!(ui.problems(), []);
}

#[test]
#[ignore = "needs the system font Lohit Devanagari"]
fn an_indic_syllable_that_ends_a_text_is_shaped_with_no_panic() {
    let path = "/usr/share/fonts/truetype/lohit-devanagari/Lohit-Devanagari.ttf";
    let face = chain_faces(&opened(std::fs::read(path).unwrap()).unwrap())[0].clone();
    let glyphs = ['क', '\u{94d}', 'र'].map(|letter| face.glyph(letter).unwrap());
    let chain = opened(forged::Font::read(path).with_unformed_pre_base_form(glyphs).bytes()).unwrap();
    assert_eq!(Shaper::default().shape("क्र", &chain, &Default::default()).missing().count(), 0);
    assert_eq!(font_panics(), 0);
}

fn opened(font: Vec<u8>) -> Result<quoin_text::Chain, String> {
    let file = quoin_text::FontFile::read("font", quoin_formats::Bytes::new(font)).unwrap();
    quoin_text::Choice::default().chain(&[file]).map_err(|error| error.to_string())
}

#[test]
fn a_woff_is_held_to_the_sizes_of_its_tables() {
    let header = [
        *b"wOFF",
        [0, 1, 0, 0],
        [0, 0, 0, 68],
        [0, 1, 0, 0],
        [0, 0, 0, 32],
        [0; 4],
        [0; 4],
        [0; 4],
        [0; 4],
        [0; 4],
        [0; 4],
    ];
    let table = [*b"glyf", [0, 0, 0, 64], [0, 0, 0, 4], [255; 4], [0; 4], [0; 4]];
    let folder = Folder::new();
    folder.write("a.woff", [header.as_flattened(), table.as_flattened()].concat());
    folder.quoin_capped("bake a.woff --out f").fails_with(&["a.woff", "4294967295", "268435456"]);
}
