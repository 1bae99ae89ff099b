//! Hyphens, tabs and line breaks, and fonts whose tables are unusual.

use super::*;

fn ids(lines: &Lines) -> Vec<u16> {
    lines.glyphs.iter().map(|glyph| glyph.id).collect()
}

fn broken(chain: &Chain, text: &str, setting: &Setting<'_>) -> Lines {
    let (mut shaper, mut lines) = (Shaper::default(), Lines::default());
    let paragraph = shaper.shape(text, chain, &Shaping::default());
    shaper.break_lines(&paragraph, setting, &mut lines);
    lines
}

/// Where each character stands, in the order of the text.
fn places(lines: &Lines) -> Vec<f32> {
    let mut glyphs = lines.glyphs.clone();
    glyphs.sort_by_key(|glyph| glyph.cluster);
    glyphs.iter().map(|glyph| glyph.position[0]).collect()
}

fn forged_chain(font: &forged::Font) -> Chain {
    let mut group = FontGroup::default();
    group.add(&FontFile::read("forged", quoin_formats::Bytes::new(font.bytes())).unwrap(), None).unwrap();
    group.chain(None, None, []).unwrap()
}

#[test]
fn a_soft_hyphen_shows_only_where_the_line_breaks() {
    let chain = chain_of(&[&latin()]);
    let width = |text| set(&chain, text, 20.0).size[0];
    assert_eq!(width("hun\u{ad}dun"), width("hundun"));
    let lines = broken(&chain, "hun\u{ad}dun", &Setting::new(20.0).within(width("hun-") + 1.0));
    assert_eq!(lines.lines.len(), 2);
    assert_near(lines.lines[0].width, width("hun-"), 0.5);
    assert_eq!(ids(&lines)[lines.lines[0].glyphs.end - 1], ids(&set(&chain, "-", 20.0))[0]);
}

#[test]
fn tabs_end_at_their_stops() {
    let (chain, mut setting) = (chain_of(&[&latin()]), Setting::new(20.0));
    setting.tab_stops = &[50.0, 130.0];
    for text in ["a\tb\tc", "W\tb\tc"] {
        let places = places(&broken(&chain, text, &setting));
        assert_near(places[2], 50.0, 0.01);
        assert_near(places[4], 130.0, 0.01);
    }
}

#[test]
#[ignore = "needs the system font DejaVu"]
fn right_to_left_columns_keep_their_order_and_an_atlas_mirrors_brackets() {
    let places = places(&set(&chain_of(&[DEJAVU]), "a א\tב", 20.0));
    assert!(places.is_sorted(), "{places:?}");
    let folder = Folder::new();
    folder.quoin("bake --text א(ב) --out f", &[DEJAVU]).succeeds();
    let glyphs = |text: &str| {
        let layout = folder.quoin("text f.fnt --json --text", &[text]).json();
        layout["lines"][0]["glyphs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|glyph| glyph["id"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(glyphs("א(ב)"), ["(", "ב", ")", "א"].map(|letter| glyphs(letter).remove(0)));
}

#[test]
#[ignore = "needs the system font Noto Sans CJK"]
fn korean_breaks_between_words() {
    let (chain, text) = (chain_of(&[NOTO_CJK]), "새로운 모험을 시작합니다 계속하시겠습니까");
    for width in [160.0, 190.0, 230.0] {
        let lines = broken(&chain, text, &Setting::new(20.0).within(width)).lines;
        assert!(lines.len() > 1 && lines[1..].iter().all(|line| text[..line.text.start].ends_with(' ')));
    }
}

#[test]
#[ignore = "needs the system font DejaVu"]
fn arabic_joins_in_a_font_with_only_presentation_forms() {
    let (whole, bare) = (chain_of(&[DEJAVU]), forged_chain(&forged::Font::read(DEJAVU).without(b"GSUB")));
    for word in ["سلامكم", "كتب", "عربية"] {
        assert_eq!(ids(&set(&bare, word, 20.0)), ids(&set(&whole, word, 20.0)), "{word}");
    }
}

#[test]
fn a_symbol_font_has_its_characters_under_both_codes() {
    let chain = forged_chain(&forged::Font::read(&latin()).with_symbol(7));
    for character in ['A', '\u{f041}'] {
        assert_eq!(quoin_text::internal::face_for(&chain, character), Some((0, 7)));
        assert_eq!(ids(&set(&chain, &character.to_string(), 20.0)), [7]);
    }
}

#[test]
fn an_axis_may_drive_another_or_come_twice() {
    let boxes = || forged::Font::read(&latin()).with_variable_boxes_on(2);
    for font in [boxes().with_axes(["THCK", "wght"]).with_driven_axis(), boxes().with_axes(["wght", "wght"])]
    {
        let folder = Folder::new();
        folder.write("a.otf", font.bytes());
        let width = |flags| {
            bake(folder.path("a.otf").to_str().unwrap(), &format!("--size 100 --text A {flags}"))
                .picture('A')
                .size()[0]
        };
        assert_eq!([width(""), width("--axis wght=900")], [25, 50]);
    }
}
